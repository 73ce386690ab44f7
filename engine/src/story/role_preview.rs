//! Previewing what an Actor would do in a Role, by making up an Event for her to react to.

use std::sync::Arc;

use super::{Bindings, Step, Story};
use crate::ids::{ActorId, EventId, OptionId, RoleId, VerbId};
use crate::luck::Purpose;
use crate::record::{Detail, Note, Weighed};
use crate::script::Shown;
use crate::state::{Learnt, Origin, Sentence, Words};
use crate::value::{Value, word_for};
use crate::world::{Field, ItemKind, WordKind};
use crate::{Luck, Program};

/// What one Actor would do in a Role.
#[derive(Clone, Debug)]
pub struct RolePreview {
    /// Whom it is for.
    pub actor: ActorId,
    /// The Event that was made up for her to react to. A Habit needs none.
    pub premise: Option<String>,
    /// Whether she would assume the Role. If not, the rest is what she would do if she did.
    pub fits: bool,
    /// How she would weigh each Option.
    pub options: Vec<OptionPreview>,
    /// The Option that she would pick.
    pub chosen: Option<OptionId>,
}

/// How an Actor would weigh one Option.
#[derive(Clone, Debug)]
pub struct OptionPreview {
    /// The Option.
    pub option: OptionId,
    /// Its Inclination, or why it is not valid.
    pub weighed: Weighed,
    /// Its Inclination, or if it is closed, what that would have been.
    pub inclination: Option<f32>,
    /// The words that she would fill its sockets with.
    pub words: Words,
    /// The score of each Acceptable word, with its socket.
    pub scores: Vec<(usize, Value, f32)>,
}

impl Story {
    /// A story that stands just after its opening Event, whose Consequences may set the scene.
    pub fn for_role_previews(program: Arc<Program>) -> Self {
        let opening = program.rules.opening;
        let mut story = Self::new(program, Luck::Seed(0), Detail::Bare);
        // An alibi, and much else, depends on the backstory.
        while story.run.is_in_the_past() && story.step() != Step::Over {}
        if let Some(verb) = opening {
            let sentence =
                story.run.sentence(&story.program, ActorId::FATE, verb, [ActorId::FATE.into()]);
            story.enter_made_up_event(sentence);
        }
        story
    }

    /// Those who could play a Role, by Priority.
    pub fn players_of(&self, role: RoleId) -> Vec<ActorId> {
        let (facts, played_by) = (self.facts(), self.program.roles[role].played_by);
        let cast = facts.cast().filter(|&actor| facts.actors[actor].active);
        std::iter::once(ActorId::FATE).chain(cast).filter(|&it| played_by.admits(it)).collect()
    }

    /// Makes up an Event in which an Actor has the part that a Role asks for, runs its Consequences
    /// and the Role's emotional reactions, and weighs the Options.
    pub fn preview_role(&self, role: RoleId, actor: ActorId) -> RolePreview {
        let item = self.program.role_path(role).item;
        let sentences = match word_for(item) {
            Value::Verb(verb) => self.possible_events(verb, actor).into_iter().map(Some).collect(),
            _ => vec![None],
        };
        let mut best: Option<(usize, Self, Option<EventId>)> = None;
        for sentence in sentences {
            let mut story = self.clone();
            let event = sentence.map(|sentence| story.enter_made_up_event(sentence));
            let closeness_of_fit = story.closeness_of_fit(role, actor, event);
            if best.as_ref().is_none_or(|best| closeness_of_fit > best.0) {
                best = Some((closeness_of_fit, story, event));
            }
            if closeness_of_fit == usize::MAX {
                break;
            }
        }
        let (closeness_of_fit, mut story, event) = best.unwrap_or_else(|| (0, self.clone(), None));
        let rule = &self.program.roles[role];
        story.run.run_effects(&self.program, actor, event, &rule.feels);
        let bindings = Bindings { me: actor, this: event.into(), ..Bindings::default() };
        let (decision, notes) =
            story.peek(&bindings, Purpose::Display, Detail::Explained, |agent| {
                agent.decide(&rule.options)
            });
        let mut options = self.weighings(notes);
        for closed in options.iter_mut().filter(|it| it.weighed == Weighed::Closed) {
            let (inclination, notes) =
                story.peek(&bindings, Purpose::Display, Detail::Explained, |agent| {
                    agent.start_draft(self.program.verb_of(closed.option).unwrap_or_default());
                    let inclination = agent.fill_and_score(closed.option).ok();
                    closed.words.clone_from(&agent.scratch.draft.words);
                    inclination
                });
            (closed.inclination, closed.scores) = (inclination, self.scores(&notes));
        }
        RolePreview {
            actor,
            premise: event.map(|event| story.summary(&story.history()[event].sentence)),
            fits: closeness_of_fit == usize::MAX,
            options,
            chosen: decision.map(|decision| decision.option),
        }
    }

    /// Events of a Verb that put an Actor in each part in turn: each Actor socket, Subject, bystander.
    fn possible_events(&self, verb: VerbId, actor: ActorId) -> Vec<Sentence> {
        let (facts, sockets) = (self.facts(), &self.program.verbs[verb].sockets);
        let mut others: Vec<_> = facts.cast().filter(|&it| it != actor).collect();
        let stage = facts.actors[actor].stage;
        others.sort_by_key(|&it| (!facts.actors[it].active, facts.actors[it].stage != stage));
        let parts = 1 + sockets.iter().filter(|&&kind| kind == WordKind::Actor).count();
        let event_with_part = |part: usize| {
            let mut others = others.iter().copied();
            let mut players =
                (0..parts).map(|at| if at == part { Some(actor) } else { others.next() });
            let subject = players.next().flatten().unwrap_or(ActorId::FATE);
            let word = |&kind: &WordKind| {
                let first = |kind: ItemKind| {
                    (self.program.world().count(kind) > 0).then(|| word_for(kind.at(0))).into()
                };
                match kind {
                    WordKind::Actor => players.next().flatten().into(),
                    WordKind::Prop => facts.props_in_play().next().into(),
                    WordKind::Stage => stage.into(),
                    WordKind::Verb => verb.into(),
                    WordKind::Trait => first(ItemKind::Trait),
                    WordKind::Quantifier => first(ItemKind::Quantifier),
                    WordKind::Event => self.history().ids().next_back().into(),
                }
            };
            let words = sockets.iter().map(word).collect();
            Sentence { subject, verb, words, minute: facts.minute, cause: None }
        };
        (1..parts).chain([0, parts]).map(event_with_part).collect()
    }

    /// Enters an Event that everyone knows of, and runs its Consequences. Nobody reacts.
    fn enter_made_up_event(&mut self, sentence: Sentence) -> EventId {
        let (subject, verb) = (sentence.subject, sentence.verb);
        let stage = self.program.venue(self.facts(), &sentence);
        let state = &mut *self.run.state;
        let event = state.history.enter(sentence, stage, Origin::Staged);
        for actor in state.facts.cast() {
            state.history.learn(event, &[(actor, Learnt::Known)]);
        }
        let consequences = &self.program.verbs[verb].consequences;
        self.run.run_effects(&self.program, subject, Some(event), consequences);
        event
    }

    /// `usize::MAX` if she would assume a Role, and otherwise how many parts of its condition ran.
    fn closeness_of_fit(&self, role: RoleId, me: ActorId, event: Option<EventId>) -> usize {
        let (roles, rule) = (&self.program.roles, &self.program.roles[role]);
        let siblings =
            event.map_or(&[][..], |it| self.program.roles_of(self.history()[it].sentence.verb));
        let earlier =
            siblings.iter().take_while(|&&other| other != role).map(|&other| &roles[other]);
        let mut rivals = earlier.filter(|it| {
            !it.non_exclusive && it.open_to == rule.open_to && it.played_by.admits(me)
        });
        let bindings = Bindings { me, this: event.into(), ..Bindings::default() };
        let measure = self.peek(&bindings, Purpose::Display, Detail::Bare, |agent| {
            match rule.assume_if.as_ref().map(|script| agent.explain(script)) {
                Some((outcome, run)) if outcome != Ok(true.into()) => run.parts.len(),
                _ => usize::MAX - usize::from(rivals.any(|rival| agent.holds(&rival.assume_if))),
            }
        });
        measure.0
    }

    fn weighings(&self, notes: Vec<Note>) -> Vec<OptionPreview> {
        let each = notes.split_inclusive(|note| matches!(note, Note::OptionWeighed(..)));
        let weighing = |notes: &[Note]| {
            let &Note::OptionWeighed(option, ref words, weighed) = notes.last()? else {
                return None;
            };
            let inclination = if let Weighed::Inclination(it) = weighed { Some(it) } else { None };
            let (words, scores) = (words.clone(), self.scores(notes));
            Some(OptionPreview { option, weighed, inclination, words, scores })
        };
        each.filter_map(weighing).collect()
    }

    fn scores(&self, notes: &[Note]) -> Vec<(usize, Value, f32)> {
        let score = |note: &Note| {
            let Note::Ran(run) = note else { return None };
            match (self.program.script_path(run.script).field, &run.result) {
                (Field::Desirable(socket), &Shown::Value(Value::Number(score))) => {
                    Some((socket, run.candidate, score))
                }
                _ => None,
            }
        };
        notes.iter().filter_map(score).collect()
    }
}
