//! Trying a Verb's text on the real cast, with no story to take an Event from.

mod question;

use std::sync::Arc;

use crate::ids::{ActorId, EventId, PropId, QuantifierId, StageId, TraitId, VerbId};
pub use question::{Answer, Question};

use crate::luck::{Dice, Purpose};
use crate::perception::Grasp;
use crate::prose::{Prose, Topic, Variants, Writer};
use crate::state::{Origin, Sentence, State};
use crate::value::{Value, word_for};
use crate::world::{Field, FieldPath, Item, ItemKind, Trait, WordKind, Wording};
use crate::{Detail, Luck, Program, Story};

const VARIANTS_TRIED: usize = 6;

/// A text as one Actor reads it, or with none, as an onlooker does.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub reader: Option<ActorId>,
    pub prose: Prose,
}

/// The different ways in which a sample Event would read. Each `take` has other words and variants.
pub fn preview(
    program: &Arc<Program>,
    verb: VerbId,
    wording: Wording,
    take: usize,
) -> Vec<Reading> {
    preview_with_questions(program, verb, wording, take).0
}

/// [`preview`], and what English needs the author to say about the text.
pub fn preview_with_questions(
    program: &Arc<Program>,
    verb: VerbId,
    wording: Wording,
    take: usize,
) -> (Vec<Reading>, Vec<Question>) {
    // The text is for those with no voice of their own.
    let is_fit =
        |&actor: &ActorId| wording != Wording::Text || program.verbs[verb].voice(actor).is_none();
    let subjects: Vec<_> = program.start().cast().filter(is_fit).collect();
    preview_as(program, verb, wording, nth_round(&subjects, take).unwrap_or(ActorId::FATE), take)
}

/// The readings of the template in a field: one of a Verb's, a voice, or a text Trait's.
pub fn preview_field(
    program: &Arc<Program>,
    place: FieldPath,
    take: usize,
) -> Option<(Vec<Reading>, Vec<Question>)> {
    let (world, item) = (program.world(), place.item);
    let verb = VerbId::new(item.index);
    if place.field == Trait::default_text {
        // It is tried on those who use it, if any do.
        let (id, of) = (TraitId::new(item.index), world.traits.get(item.index)?.of);
        let bearers: Vec<_> = world.items(of.item_kind()).map(word_for).collect();
        let mut users = bearers.clone();
        users.retain(|&it| program.own_text(it, id) == Ok(None));
        let owner = nth_round(&users, take).or(nth_round(&bearers, take))?;
        return preview_trait(program, owner, (item, id), take);
    }
    let Field::Entry(_, index) = place.field else {
        return Some(preview_with_questions(program, verb, Wording::in_field(place.field)?, take));
    };
    let texts = match item.kind {
        ItemKind::Verb => {
            let (name, _) = world.verbs.get(item.index)?.voices.get_index(index)?;
            let subject = program.word(WordKind::Actor, name)?.actor().ok()?;
            return Some(preview_as(program, verb, Wording::Text, subject, take));
        }
        ItemKind::Actor => &world.actors.get(item.index)?.texts,
        ItemKind::Prop => &world.props.get(item.index)?.texts,
        ItemKind::Stage => &world.stages.get(item.index)?.texts,
        _ => &world.fate.texts,
    };
    let (name, _) = texts.get_index(index)?;
    let is_named =
        |it: &(TraitId, &Trait)| it.1.name == *name && Some(it.1.of) == item.kind.bearer();
    preview_trait(program, word_for(item), (item, program.traits().find(is_named)?.0), take)
}

fn preview_trait(
    program: &Arc<Program>,
    owner: Value,
    key: (Item, TraitId),
    take: usize,
) -> Option<(Vec<Reading>, Vec<Question>)> {
    let template = program.trait_templates.get(&key)?;
    let mut story = Story::new(program.clone(), Luck::Seed(take as u64), Detail::Bare);
    story.play_backstory();
    let dice = Dice::new(story.luck(), Purpose::Display, 0, ActorId::FATE);
    let (mut writer, mut variants) =
        (Writer::new(program, story.state(), dice, None), Variants::default());
    writer.variants = Some(&mut variants);
    Some((vec![Reading { reader: None, prose: writer.write_alone(owner, template) }], Vec::new()))
}

/// [`preview_with_questions`], with one Actor as the Subject.
pub fn preview_as(
    program: &Arc<Program>,
    verb: VerbId,
    wording: Wording,
    subject: ActorId,
    take: usize,
) -> (Vec<Reading>, Vec<Question>) {
    let luck = Luck::Seed(take as u64);
    let mut state = Story::new(program.clone(), luck, Detail::Bare).state().clone();
    let has_object = |&other: &VerbId| {
        let rule = &program.verbs[other];
        rule.object.is_some() && !rule.sockets.contains(&WordKind::Event)
    };
    let news = VerbId::up_to(program.verbs.len()).filter(has_object).collect::<Vec<_>>();
    let cast: Vec<_> = state.facts.cast().collect();
    let teller = nth_round(&cast, take + 2).unwrap_or(ActorId::FATE);
    let news = nth_round(&news, take)
        .map(|verb| stage(program, &mut state, (teller, verb), None, take + 2));
    let event = stage(program, &mut state, (subject, verb), news, take);

    let sentence = &state.history[event].sentence;
    let (subject, object) = (Some(sentence.subject), program.object(sentence));
    let readers = match wording {
        Wording::Text | Wording::Clause => vec![None, subject, object],
        Wording::Menu => vec![subject],
        Wording::HalfPerceived | Wording::HeardOf => vec![None],
    };
    let dice = Dice { luck, purpose: Purpose::Display, minute: 0, actor: ActorId::FATE, draws: 0 };
    let (mut variants, mut readings) = (Variants::default(), Vec::<Reading>::new());
    for reader in readers {
        let mut writer = Writer::new(program, &state, dice, reader);
        writer.variants = (wording != Wording::Menu).then_some(&mut variants);
        writer.grasp = (wording == Wording::HalfPerceived).then_some(Grasp::Vague);
        let prose = writer.write(Topic::Event(event), wording);
        if readings.iter().all(|earlier| earlier.prose != prose) {
            readings.push(Reading { reader, prose });
        }
    }
    // A word in any variant may be the ambiguous one.
    let mut questions = Vec::new();
    for _ in 0..VARIANTS_TRIED {
        let mut writer = Writer::new(program, &state, dice, None);
        variants.begin_text(false);
        writer.variants = Some(&mut variants);
        writer.write(Topic::Event(event), wording);
        for question in
            writer.ambiguities.iter().filter_map(|it| Question::new(program, sentence, it))
        {
            if !questions.contains(&question) {
                questions.push(question);
            }
        }
    }
    (readings, questions)
}

/// How the Ending at a position would read to the player, if the story ended as it began.
pub fn preview_ending(program: &Arc<Program>, index: usize, take: usize) -> Vec<Reading> {
    let story = Story::new(program.clone(), Luck::Seed(take as u64), Detail::Bare);
    let reader = story.facts().protagonist;
    Vec::from_iter(story.text_of_ending(index, reader).map(|prose| Reading { reader, prose }))
}

fn nth_round<T: Copy>(list: &[T], position: usize) -> Option<T> {
    position.checked_rem(list.len()).map(|at| list[at])
}

/// Enters an Event whose words all differ, as far as the world has enough of them.
fn stage(
    program: &Program,
    state: &mut State,
    (subject, verb): (ActorId, VerbId),
    news: Option<EventId>,
    take: usize,
) -> EventId {
    let (world, facts) = (program.world(), &state.facts);
    let words_of = |kind| -> Vec<Value> {
        match kind {
            WordKind::Actor => facts.cast().map(Into::into).collect(),
            WordKind::Stage => facts.places().map(Into::into).collect(),
            WordKind::Prop => PropId::up_to(world.props.len()).map(Into::into).collect(),
            WordKind::Verb => VerbId::up_to(world.verbs.len()).map(Into::into).collect(),
            WordKind::Trait => {
                let numbers = program.traits().filter(|(_, it)| it.kind.is_number());
                numbers.map(|(id, _)| id.into()).collect()
            }
            WordKind::Quantifier => {
                QuantifierId::up_to(world.quantifiers.len()).map(Into::into).collect()
            }
            WordKind::Event => news.into_iter().map(Into::into).collect(),
        }
    };
    let sockets = &program.verbs[verb].sockets;
    let words = sockets.iter().enumerate().map(|(position, &kind)| {
        let earlier = sockets[..position].iter().filter(|&&it| it == kind).count();
        // The cast follow on from the Subject.
        let skip = earlier + if kind == WordKind::Actor { subject.index() } else { take };
        nth_round(&words_of(kind), skip).unwrap_or_default()
    });
    let sentence = Sentence { subject, verb, words: words.collect(), minute: 0, cause: news };
    let here = Some(facts.actors[subject].stage).filter(|&it| it != StageId::NOWHERE);
    let place = here.or(facts.places().next()).unwrap_or(StageId::NOWHERE);
    state.history.enter(sentence, place, Origin::Staged)
}
