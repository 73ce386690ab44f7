//! What a translator is sent, and the world that her translation makes.

use std::fmt;
use std::sync::Arc;

use greenroom_engine::grammar::{capitalised, plural};
use greenroom_engine::names::normal_form;
use greenroom_engine::player::identity;
use greenroom_engine::prose::{called, located};
use greenroom_engine::syntax::Name;
use greenroom_engine::value::word_for;
use greenroom_engine::world::{
    Item, ItemKind, Namespace, PronounForms, Pronouns, Prop, Stage, WordKind, Wording,
};
use greenroom_engine::{Detail, Luck, Program, Story, World};
use rustc_hash::FxHashMap;

use super::casting::play_at_random;
use super::files::new_mistake;
use super::po::Message;
use super::texts::texts_by_line;
use super::{Casting, Readings, Text, set_texts};
use crate::edit::rename_all;

/// The kinds of thing whose names a player can meet.
const NAMED: [ItemKind; 8] = {
    use ItemKind::{Actor, Ending, Fate, Prop, Quantifier, Stage, Trait, Verb};
    [Fate, Actor, Stage, Prop, Trait, Quantifier, Verb, Ending]
};

const PRONOUNS: [Pronouns; 4] = [Pronouns::She, Pronouns::He, Pronouns::They, Pronouns::It];
const PRONOUN_USES: [&str; 5] = ["they", "them", "their", "theirs", "themself"];

const GUIDE: &str = "Leave the names and scripts in braces as they are: {subject}, {item.owner}.
English grammar is off in a translation, so nothing is conjugated or capitalised for you.
{subject: Who} gives a name with a capital.
{subject: geht|gehen|gehst} gives the form for one person, for several, and for the reader.";

/// How many stories, and how many steps of each, are compared with the original's.
const COMPARED: (u64, usize) = (8, 2_000);

/// Something to translate.
struct Unit {
    id: String,
    source: String,
    note: &'static str,
    target: Translatable,
}

enum Translatable {
    Text(Box<Text>),
    Name(Item),
    /// One form of some usual pronouns, by their positions in [`PRONOUNS`] and [`PRONOUN_USES`].
    Pronoun(usize, usize),
}

fn units(program: &Program) -> Vec<Unit> {
    let (world, mut units) = (program.world(), Vec::new());
    for item in NAMED.into_iter().flat_map(|kind| world.items(kind)) {
        let name = world.name_of(item).unwrap_or_default();
        // The engine finds this Ending by its name, which the player never sees.
        if (item.kind, name) == (ItemKind::Ending, "timeout") {
            continue;
        }
        let id = format!("{}/{name}/name", item.kind.label());
        let note = "A name. Scripts that use it will follow.";
        units.push(Unit { id, source: name.into(), note, target: Translatable::Name(item) });
    }
    for (set, pronouns) in PRONOUNS.iter().enumerate() {
        let is_used = world.actors.iter().any(|actor| actor.pronouns == *pronouns);
        for (form, source) in pronouns.forms().into_iter().enumerate().filter(|_| is_used) {
            let id = format!("pronouns/{}/{}", pronouns.subject(), PRONOUN_USES[form]);
            let target = Translatable::Pronoun(set, form);
            units.push(Unit { id, source: source.into(), note: "A pronoun.", target });
        }
    }
    let mut sockets = world.verbs.iter().flat_map(|verb| &verb.sockets);
    let has_clauses = sockets.any(|socket| socket.kind() == WordKind::Event);
    for text in texts_by_line(program) {
        let (source, note) = match text.text.trim().is_empty() {
            true => {
                (made_up(program, &text, has_clauses), "Left blank, this is made up in English.")
            }
            false => (text.text.clone(), ""),
        };
        let id = text.id.clone();
        units.push(Unit { id, source, note, target: Translatable::Text(text.into()) });
    }
    units.retain(|unit| !unit.source.is_empty());
    units
}

/// What stands for a blank text that English grammar fills in, since a translation must spell it out.
fn made_up(program: &Program, text: &Text, has_clauses: bool) -> String {
    let (world, place) = (program.world(), text.address.place);
    if [Prop::called, Stage::called].contains(&place.field) {
        let called = called(program, word_for(place.item));
        return if called == text.owner { String::new() } else { called.into() };
    }
    if place.field == Stage::being_there {
        return word_for(place.item).stage().map_or(String::new(), |it| located(program, it));
    }
    let Some(wording) = text.address.wording() else { return String::new() };
    let verb = &world.verbs[place.item.index];
    let slot =
        |name| format!(" {{{}}}", Name { quoted: !Name::is_plain(name), ..Name::bare(name) });
    let slots: String = verb.sockets.iter().map(|socket| slot(socket.name())).collect();
    match wording {
        Wording::Menu if world.protagonist.is_some() => capitalised(&verb.name) + &slots,
        Wording::Clause if has_clauses => format!("{{subject}} {}{slots}", verb.name),
        _ => String::new(),
    }
}

/// The messages for a translator, with the work that an earlier file holds.
pub(super) fn messages(
    program: &Arc<Program>,
    language: &str,
    earlier: Vec<Message>,
) -> Vec<Message> {
    let new_header = || Message {
        comments: GUIDE.lines().map(String::from).collect(),
        translation: format!(
            "Language: {language}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n\
             Content-Transfer-Encoding: 8bit\n"
        ),
        ..Message::default()
    };
    let mut messages =
        vec![earlier.iter().find(|it| it.is_header()).cloned().unwrap_or_else(new_header)];
    let earlier: Vec<_> = earlier.into_iter().filter(|it| !it.is_header()).collect();
    let by_id: FxHashMap<_, _> = earlier.iter().rev().map(|it| (&*it.context, it)).collect();
    let unchanged: FxHashMap<_, _> =
        earlier.iter().map(|it| ((&*it.context, &*it.source), it)).collect();
    let translated = || earlier.iter().filter(|it| !it.translation.is_empty());
    let by_source: FxHashMap<_, _> = translated().map(|it| (&*it.source, it)).collect();
    let mut unused: FxHashMap<_, _> = translated().map(|it| (it.line, it)).collect();
    let casting = Casting::of(program, None);
    let mut readings = Readings::new(program, &casting);
    for Unit { id, source, note, target } in units(program) {
        let mut notes = Vec::from_iter(Some(note.to_owned()).filter(|it| !it.is_empty()));
        if let Translatable::Text(text) = target {
            let reading = readings.of(&text, None).into_iter().next();
            notes.extend(reading.map(|it| format!("For example: {}", it.prose.as_str())));
        }
        // A renamed thing's texts and a conversation's moved lines have new ids, and are known by their words.
        let old = unchanged.get(&(&*id, &*source)).or(by_source.get(&*source)).or(by_id.get(&*id));
        let mut message = old.map_or_else(Message::default, |&old| old.clone());
        unused.remove(&message.line);
        message.is_fuzzy |= !message.translation.is_empty() && message.source != source;
        messages.push(Message { notes, context: id, source, ..message });
    }
    // A translation is never thrown away, though its text has gone.
    let unused = translated().filter(|it| unused.contains_key(&it.line));
    messages.extend(
        unused.map(|it| Message { notes: vec!["No longer in the world.".into()], ..it.clone() }),
    );
    messages
}

/// A world in another language.
#[derive(Debug)]
pub struct Translated {
    pub world: World,
    /// How many texts, names and labels there are to translate.
    pub total: usize,
    /// How many of them stay in the original language.
    pub untranslated: usize,
    /// Why each translation that could not be used could not, as a sentence.
    pub refusals: Vec<String>,
}

impl fmt::Display for Translated {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = plural(self.total, "text");
        match self.untranslated {
            0 => write!(out, "All {total} are translated."),
            left => {
                let share = (100 * left).div_ceil(self.total);
                write!(out, "Untranslated: {left} of {total} ({share}%).")
            }
        }
    }
}

impl Translated {
    /// Translates a world, unless that would change what happens in its stories.
    pub(super) fn new(
        program: &Arc<Program>,
        language: &str,
        messages: &[Message],
    ) -> Result<Self, String> {
        let mut by_id = FxHashMap::<_, Vec<_>>::default();
        messages.iter().for_each(|it| by_id.entry(normal_form(&it.context)).or_default().push(it));
        let (units, mut refusals) = (units(program), Vec::new());
        let (mut changes, mut names) = (Vec::new(), Vec::new());
        let mut pronouns = PRONOUNS.map(|it| it.forms().map(String::from));
        let mut translated = 0;
        for Unit { id, source, target, .. } in &units {
            let Some(same_id) = by_id.get(&normal_form(id)) else { continue };
            // A deleted line's translation keeps its id, which a later line may have taken.
            let is_current = |it: &Message| normal_form(&it.source) == normal_form(source);
            let has_current = same_id.iter().any(|it| is_current(it));
            let mut found = same_id
                .iter()
                .filter(|it| is_current(it) == has_current && !it.translation.trim().is_empty());
            let Some(message) = found.next() else { continue };
            if let Some(other) = found.next().filter(|_| has_current) {
                return Err(format!(
                    "line {}: line {} has the same msgctxt",
                    other.line, message.line
                ));
            }
            let new = message.translation.clone();
            let why = match target {
                _ if !has_current => {
                    Some("this text has changed in the world since it was translated".into())
                }
                _ if message.is_fuzzy => Some("it is marked as needing work".into()),
                Translatable::Text(text) => new_mistake(program, text, &new),
                _ => None,
            };
            translated += usize::from(why.is_none());
            match (why, target) {
                (Some(why), _) => refusals.push(format!("Line {} ({id}): {why}.", message.line)),
                (None, Translatable::Text(text)) => changes.push((text.address.clone(), new)),
                (None, &Translatable::Name(item)) if new != *source => {
                    names.push((item, new.trim().into()))
                }
                (None, Translatable::Name(_)) => {}
                (None, &Translatable::Pronoun(set, form)) => pronouns[set][form] = new,
            }
        }
        let mut world = World::clone(program.world());
        set_texts(&mut world, changes);
        set_pronouns(&mut world, &pronouns);
        world.presentation.english &= language.split('-').next() == Some("en");
        world.presentation.language = language.into();
        // Saves name things, so each language keeps its own.
        world.id = format!("{}-{language}", identity(program.world()));
        let clashes = remove_clashes(&world, &mut names);
        translated -= clashes.len();
        refusals.extend(clashes);
        let (world, total) = (rename_all(&Program::new(world), &names), units.len());
        match first_different_story(program, &Program::new(world.clone())) {
            Some(seed) => Err(format!(
                "the story with seed {seed} goes differently in translation. \
                 A script that compares a name or a text with words in quotes would do that"
            )),
            None => Ok(Self { world, total, untranslated: total - translated, refusals }),
        }
    }
}

fn set_pronouns(world: &mut World, translated: &[[String; 5]]) {
    for actor in &mut world.actors {
        let set = PRONOUNS.iter().zip(translated).find(|(usual, _)| **usual == actor.pronouns);
        if let Some((usual, forms)) = set.filter(|(usual, forms)| **forms != usual.forms()) {
            let [they, them, their, theirs, themself] = forms.clone();
            let forms =
                PronounForms { they, them, their, theirs, themself, plural: usual.is_plural() };
            Arc::make_mut(actor).pronouns = Pronouns::Own(forms.into());
        }
    }
}

/// Drops each new name that another thing would have too, and says why.
fn remove_clashes(world: &World, names: &mut Vec<(Item, String)>) -> Vec<String> {
    let mut refusals = Vec::new();
    let key = |item: Item, name: &str| {
        let is_apart = !matches!(item.kind.namespace(), Namespace::Scripts(_));
        (is_apart.then_some(item.kind), normal_form(name).into_owned())
    };
    // A name that stays in the original language can clash in its turn.
    loop {
        let renamed: FxHashMap<_, _> = names.iter().cloned().collect();
        let mut uses = FxHashMap::<_, usize>::default();
        for item in ItemKind::ALL.iter().flat_map(|&kind| world.items(kind)) {
            let name = renamed.get(&item).map(String::as_str).or(world.name_of(item));
            *uses.entry(key(item, name.unwrap_or_default())).or_default() += 1;
        }
        let before = refusals.len();
        for (item, new) in names.extract_if(.., |(item, new)| uses[&key(*item, new)] > 1) {
            let (kind, old) = (item.kind.label(), world.name_of(item).unwrap_or_default());
            refusals.push(format!("{kind}/{old}/name: something else is called “{new}” too."));
        }
        if refusals.len() == before {
            return refusals;
        }
    }
}

fn first_different_story(original: &Arc<Program>, translated: &Arc<Program>) -> Option<u64> {
    let play = |program: &Arc<Program>, seed| {
        let mut story = Story::new(program.clone(), Luck::Seed(seed), Detail::Bare);
        play_at_random(&mut story, &mut (0..COMPARED.1), |_| {});
        story
    };
    let differs = |&seed: &u64| {
        play(original, seed).history().events() != play(translated, seed).history().events()
    };
    (1..=COMPARED.0).find(differs)
}
