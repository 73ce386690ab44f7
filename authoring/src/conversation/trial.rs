//! Playing one conversation alone, with the same choices after each edit.

use std::sync::Arc;

use greenroom_engine::ids::{ActorId, LineId, StageId, VerbId};
use greenroom_engine::prose::Prose;
use greenroom_engine::record::{CutShort, Note};
use greenroom_engine::state::{ActorField, Cell, Origin, Sentence};
use greenroom_engine::value::{Failure, Value, word_for};
use greenroom_engine::world::{ItemKind, WordChoice, WordKind};
use greenroom_engine::{Detail, Luck, Program, StandIn, Step, Story, syntax};

use crate::explanation::{StyledLine, closed_choices};

/// A choice that the author has made in a trial.
#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    /// Its [name](Program::line_name).
    pub name: String,
    /// Its position in its menu and that menu's length, which find it while it is being reworded.
    pub position: (usize, usize),
}

#[derive(Clone, Debug)]
pub enum TrialEntry {
    Paragraph(Prose, Vec<String>),
    /// A choice, by its text in the menu.
    Chosen(Prose),
}

/// A conversation, played as far as some choices take it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub program: Arc<Program>,
    pub entries: Vec<TrialEntry>,
    /// Those of the choices that could be made, under their present names.
    pub picks: Vec<Picked>,
    /// Empty once it is over.
    pub menu: Vec<(LineId, Prose)>,
    /// The choices that were found closed since the last was made, and why.
    pub closed: Vec<(LineId, StyledLine)>,
    pub chooser: Option<ActorId>,
    /// Why it stopped before its end.
    pub cut_short: Option<CutShort>,
    /// Each script that failed, and how, unless it has a listed problem.
    pub failures: Vec<String>,
}

impl Trial {
    /// Plays from [the start](Self::start), with the object brought to the Subject, who is the reader.
    pub fn play(
        program: &Arc<Program>,
        verb: VerbId,
        pair: [ActorId; 2],
        picks: &[Picked],
    ) -> Self {
        Self::play_from(Self::start(program), verb, pair, picks, false)
    }

    /// The story after the backstory, the opening, and the appointments' deeds that come with it.
    pub fn start(program: &Arc<Program>) -> Story {
        let mut story = Story::new(program.clone(), Luck::Seed(0), Detail::Narrated);
        while story.facts().minute < 0 && story.step() != Step::Over {}
        let mut settled = story.checkpoint();
        loop {
            match story.step() {
                Step::Event(event) => {
                    let origin = story.history()[event].origin;
                    if !matches!(origin, Origin::Opening | Origin::Appointment(_)) {
                        return settled;
                    }
                }
                Step::Reacted(_) if !story.is_reacting() => settled = story.checkpoint(),
                Step::Turn(..) | Step::Reacted(_) => {}
                Step::Minute(_) | Step::Choice | Step::Over => return settled,
            }
        }
    }

    /// Plays from any point of a story. With `opens_all`, no condition closes a choice.
    pub fn play_from(
        mut story: Story,
        verb: VerbId,
        pair: [ActorId; 2],
        picks: &[Picked],
        opens_all: bool,
    ) -> Self {
        let (program, mut story) = (&story.program().clone(), story.checkpoint());
        story.set_detail(Detail::Explained);
        set_scene(&mut story, verb, pair, opens_all);
        let (mut entries, mut made, mut read) = (Vec::new(), Vec::new(), 0);
        let mut picks = picks.iter();
        loop {
            // Her replies to an interruption are no part of the page.
            while story.advance() == Step::Choice && story.lines_on_offer().is_empty() {
                story.let_stand_in_choose(StandIn::Scripts);
            }
            let passages = &story.record().passages[read..];
            entries.extend(
                passages.iter().map(|it| TrialEntry::Paragraph(it.prose.clone(), it.tags.clone())),
            );
            read += passages.len();
            let menu = story.lines_on_offer();
            let Some(at) = picks.next().and_then(|picked| picked.find(program, menu)) else {
                break;
            };
            let line = menu[at];
            made.push(Picked::new(program, line, (at, menu.len())));
            entries.push(TrialEntry::Chosen(story.line_entry(line)));
            story.take_notes();
            _ = story.choose(&line.into());
        }
        let menu = story.lines_on_offer().iter().map(|&line| (line, story.line_entry(line)));
        let failures = story.record().failures.iter().filter(|it| it.failure != Failure::Broken);
        let failures = failures.map(|failed| {
            let place = program.world().describe(program.script_path(failed.script));
            format!("{place}: {}", failed.why(program))
        });
        let cut_short = story.record().notes.iter().rev().find_map(|note| match note {
            Note::ConversationCutShort(_, why) => Some(*why),
            _ => None,
        });
        Self {
            program: program.clone(),
            closed: closed_choices(&story, &story.record().notes, made.is_empty()),
            entries,
            picks: made,
            menu: menu.collect(),
            chooser: story.offer().map(|offer| offer.actor),
            cut_short,
            failures: failures.collect(),
        }
    }
}

impl Picked {
    pub fn new(program: &Program, line: LineId, position: (usize, usize)) -> Self {
        Self { name: program.line_name(line).into(), position }
    }

    fn find(&self, program: &Program, menu: &[LineId]) -> Option<usize> {
        let (at, length) = self.position;
        let is_reworded =
            || menu.len() == length && program.find_line(menu[0].verb(), &self.name).is_none();
        let named = menu.iter().position(|&line| program.line_name(line) == self.name);
        named.or_else(|| is_reworded().then_some(at))
    }
}

fn set_scene(story: &mut Story, verb: VerbId, [subject, object]: [ActorId; 2], opens_all: bool) {
    let program = story.program().clone();
    let stages = [subject, object].map(|actor| story.facts().actors[actor].stage);
    let mut stages = stages.into_iter().chain(story.facts().places());
    let stage = stages.find(|&it| it != StageId::NOWHERE).unwrap_or(StageId::NOWHERE);
    drop(stages);
    for actor in [subject, object].into_iter().filter(|&it| it != ActorId::FATE) {
        story.set(Cell::Actor(actor, ActorField::Active), true.into());
        story.set(Cell::Actor(actor, ActorField::Conscious), true.into());
        if story.facts().actors[actor].stage != stage {
            story.set(Cell::Actor(actor, ActorField::Stage), stage.into());
        }
    }
    story.play_as(Some(if subject == ActorId::FATE { object } else { subject }));
    let others = story.facts().cast().filter(|it| ![subject, object].contains(it));
    let mut actors = std::iter::once(object).chain(others.collect::<Vec<_>>());
    let words = program.verb(verb).sockets.iter().map(|socket| match socket.kind() {
        WordKind::Actor => actors.next().into(),
        WordKind::Event => story.history().ids().next_back().into(),
        kind => {
            let first = kind.item_kind().and_then(|kind| program.world().items(kind).next());
            first.map_or(Value::None, word_for)
        }
    });
    let minute = story.facts().minute;
    let sentence = Sentence { subject, verb, words: words.collect(), minute, cause: None };
    story.stage_conversation(sentence, opens_all);
}

/// Whom to try a Verb's conversation with at first: the Protagonist, and whoever an Option names
/// as its object. A world with no cast has only Fate.
pub fn likely_pair(program: &Program, verb: VerbId) -> [ActorId; 2] {
    let (definition, start) = (program.verb(verb), program.start());
    let socket = definition.object().map(|at| definition.sockets[at].name());
    let named = program.options_planning(verb).iter().find_map(|&option| {
        let WordChoice::Is(script) = program.option(option)?.words.get(socket?)? else {
            return None;
        };
        let syntax::ExprKind::Name(name) = syntax::parse(script).0.expr?.kind else { return None };
        word_for(program.find(ItemKind::Actor, &name.text)?).actor().ok()
    });
    let is_fates = program.system_verbs()[..2].contains(&Some(verb));
    let mut cast = start.protagonist.into_iter().chain(start.cast());
    let subject = cast.find(|&it| Some(it) != named).filter(|_| !is_fates).unwrap_or(ActorId::FATE);
    let mut cast = start.protagonist.into_iter().chain(start.cast());
    [subject, named.or_else(|| cast.find(|&it| it != subject)).unwrap_or(subject)]
}
