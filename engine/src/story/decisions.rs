//! How scripts choose: the best word for each socket, and then the best Option.

use super::{Agent, StoryState};
use crate::ids::{ActorId, EventId, OptionId, QuantifierId, VerbId};
use crate::program::{Program, WordRule};
use crate::record::{Note, Weighed};
use crate::script::{Context, Packed, Script};
use crate::state::{Learnt, Origin, Sentence, Words};
use crate::value::{Failure, Value};
use crate::world::WordKind;

/// What a word scores when its Desirable script fails.
const FAILED_SCORE: f32 = -0.99;
/// The sentences that `would_be` may be asked about in choosing the word for one socket.
const MAX_SENTENCES_JUDGED: usize = 100_000;

/// An Option, and the words for its sockets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Decision {
    pub option: OptionId,
    pub words: Words,
}

impl Agent<'_> {
    /// The valid Option with the greatest Inclination above -1. The first listed wins a tie.
    pub(super) fn decide(&mut self, options: &[OptionId]) -> Option<Decision> {
        let (mut greatest, mut best) = (-1.0, None);
        for &option in options {
            if let Weighed::Inclination(inclination) = self.weigh(option)
                && self.program.precision().beats(inclination, greatest)
            {
                greatest = inclination;
                best =
                    Some(Decision { option, words: std::mem::take(&mut self.scratch.draft.words) });
            }
        }
        best
    }

    /// Weighs an Option, and leaves its words in the draft.
    #[inline(always)]
    pub(super) fn weigh(&mut self, option: OptionId) -> Weighed {
        let weighed = match self.open(option) {
            Ok(()) => {
                self.fill_and_score(option).map_or_else(|invalid| invalid, Weighed::Inclination)
            }
            Err(closed) => closed,
        };
        self.note(|it| Note::OptionWeighed(option, it.scratch.draft.words.clone(), weighed));
        weighed
    }

    #[inline(always)]
    pub(super) fn fill_and_score(&mut self, id: OptionId) -> Result<f32, Weighed> {
        let option = &self.program.options[id];
        for socket in 0..option.words.len() {
            let word =
                self.best_word(&option.words[socket..], &mut 0).ok_or(Weighed::NoWord(socket))?;
            self.scratch.draft.words.push(word);
        }
        let inclination = option
            .inclination
            .as_ref()
            .map_or(Some(0.0), |it| self.answer(it)?.value().number().ok());
        inclination.ok_or(Weighed::Failed)
    }

    /// Starts an Option's draft, if the Option is open.
    pub(super) fn open(&mut self, id: OptionId) -> Result<(), Weighed> {
        let option = &self.program.options[id];
        self.start_draft(option.verb.unwrap_or_default());
        self.once = self.program.once_of(id).map(|once| (id, once));
        match option.is_broken {
            true => Err(Weighed::Failed),
            false if self.once.is_some_and(|(_, once)| self.is_spent(once)) => Err(Weighed::Closed),
            false => self.holds(&option.only_if).then_some(()).ok_or(Weighed::Closed),
        }
    }

    pub(super) fn start_draft(&mut self, verb: VerbId) {
        let (subject, cause) = (self.me(), self.context(Context::This).event().ok());
        let minute = self.facts.minute;
        let draft = &mut self.scratch.draft;
        (draft.subject, draft.verb, draft.minute, draft.cause) = (subject, verb, minute, cause);
        draft.words.clear();
    }

    /// The word for the first of the sockets that are left. `judged` counts the sentences that
    /// have been looked ahead to.
    #[inline(always)]
    fn best_word(&mut self, rules: &[WordRule], judged: &mut usize) -> Option<Value> {
        match &rules[0] {
            WordRule::Is(script) if self.once.is_none() => self.answer(script)?.as_word(),
            rule @ WordRule::Is(_) => self.most_desirable(rule, &None)?.as_word(),
            WordRule::Choose { desirable: Some(script), .. }
                if script.looks_ahead && rules.len() > 1 =>
            {
                self.best_word_in_whole_sentence(rules, script, judged)
            }
            rule @ WordRule::Choose { desirable, .. } => {
                self.most_desirable(rule, desirable)?.as_word()
            }
        }
    }

    /// `would_be` needs a whole Plan, so each word is scored with the later sockets filled as she
    /// would fill them. A word that leaves one of them empty loses to any that does not.
    #[inline(never)]
    fn best_word_in_whole_sentence(
        &mut self,
        rules: &[WordRule],
        desirable: &Script,
        judged: &mut usize,
    ) -> Option<Value> {
        let (socket, first) = (self.scratch.draft.words.len(), self.push_words_to_score(&rules[0]));
        let candidates = self.scratch.candidates.split_off(first);
        let (mut best, mut greatest) = (*candidates.first()?, f32::NEG_INFINITY);
        for word in candidates {
            *judged += 1;
            if *judged > MAX_SENTENCES_JUDGED {
                self.report_failure(desirable, Failure::TooManySentences);
                break;
            }
            self.scratch.draft.words.push(word.value());
            if self.fill_provisionally(&rules[1..], judged) {
                self.bind(Context::Candidate, word);
                let score = self.answer(desirable).and_then(|it| it.number().ok());
                let score = score.unwrap_or(FAILED_SCORE);
                if self.program.precision().beats(score, greatest) {
                    (best, greatest) = (word, score);
                }
                self.bind(Context::Candidate, Packed::NONE);
            }
            self.scratch.draft.words.truncate(socket);
        }
        best.as_word()
    }

    /// Fills the draft's remaining sockets without making notes or using up luck. Says whether it could.
    fn fill_provisionally(&mut self, rules: &[WordRule], judged: &mut usize) -> bool {
        let dice = self.dice;
        let is_filled = self.without_notes(|agent| {
            (0..rules.len()).all(|next| {
                let word = agent.best_word(&rules[next..], judged);
                agent.scratch.draft.words.extend(word);
                word.is_some()
            })
        });
        self.dice = dice;
        is_filled
    }

    #[inline(never)]
    fn most_desirable(&mut self, rule: &WordRule, desirable: &Option<Script>) -> Option<Packed> {
        let first = self.push_words_to_score(rule);
        let (mut best, mut greatest) = (*self.scratch.candidates.get(first)?, f32::NEG_INFINITY);
        if let Some(script) = desirable {
            let precision = self.program.precision();
            self.filter_candidates(script, first, |word, answer| {
                let score = answer.and_then(|it| it.number().ok()).unwrap_or(FAILED_SCORE);
                if precision.beats(score, greatest) {
                    (best, greatest) = (word, score);
                }
                false
            });
        }
        self.scratch.candidates.truncate(first);
        Some(best)
    }

    /// Like [`Self::push_acceptable_words`], for a choice that will not be gone back on.
    fn push_words_to_score(&mut self, rule: &WordRule) -> usize {
        let first = self.push_acceptable_words(rule);
        if let Some((option, once)) = self.once {
            self.drop_dead_ends(option, once, first);
        }
        first
    }

    /// Pushes the Acceptable words for the draft's next socket onto the candidates, and gives the
    /// position of the first.
    pub(super) fn push_acceptable_words(&mut self, rule: &WordRule) -> usize {
        let first = self.push_candidates(rule);
        self.keep_acceptable(rule, first);
        first
    }

    /// Pushes the words that a socket chooses among, and gives the position of the first.
    pub(super) fn push_candidates(&mut self, rule: &WordRule) -> usize {
        let first = self.scratch.candidates.len();
        match rule {
            WordRule::Is(script) => {
                let word = self.answer(script).filter(|it| it.is_word());
                self.scratch.candidates.extend(word);
            }
            // A list that fails has no words, and its failure is already on record.
            WordRule::Choose { among: Some(script), .. } => {
                _ = self.answer(script).map(|list| self.push_words_of(list));
            }
            WordRule::Choose { kind, .. } => self.push_known_words(*kind),
        }
        first
    }

    /// Drops the candidates from `first` on that are not Acceptable, or would make a repeat.
    pub(super) fn keep_acceptable(&mut self, rule: &WordRule, first: usize) {
        if let WordRule::Choose { acceptable: Some(script), .. } = rule {
            self.filter_candidates(script, first, |_, answer| answer == Some(Packed::TRUE));
        }
        if let Some((_, once)) = self.once {
            self.drop_repeats(once, first);
        }
    }

    /// The words of a kind that `me` knows of or notices.
    fn push_known_words(&mut self, kind: WordKind) {
        let (me, facts, program, state) = (self.me(), self.facts, self.program, self.state);
        let history = &state.history;
        let known = |word: Value| -> Option<Packed> {
            (facts.knows(me, word) || facts.notices(me, word)).then(|| word.into())
        };
        let words = &mut self.scratch.candidates;
        match kind {
            WordKind::Actor => {
                let others = facts.active_cast().filter(|&actor| actor != me);
                words.extend(others.filter_map(|it| known(it.into())));
            }
            WordKind::Prop => words.extend(facts.props_in_play().filter_map(|it| known(it.into()))),
            WordKind::Stage => words.extend(facts.places().filter_map(|it| known(it.into()))),
            WordKind::Verb => words.extend(VerbId::up_to(program.verbs.len()).map(Packed::from)),
            WordKind::Trait => {
                let numbers = program.traits().filter(|(_, it)| it.kind.is_number());
                words.extend(numbers.map(|(id, _)| Packed::from(id)));
            }
            WordKind::Quantifier => {
                words.extend(
                    QuantifierId::up_to(program.world().quantifiers.len()).map(Packed::from),
                );
            }
            // Her menu's order must not tell claims from Events.
            WordKind::Event if program.belief.in_use => {
                let heard = history.heard(me).iter().copied();
                let own = history.deeds().filter(|&it| history.perceived(it, me).is_some());
                let told = heard.filter(|&it| {
                    matches!(history.learnt(it, me), Some(Learnt::Told(..)))
                        && history.perceived(it, me).is_none()
                });
                let started = history.told().started_by(me);
                let started = started.filter(|&it| history.learnt(it, me) == Some(Learnt::Known));
                words.extend(own.chain(told).chain(started).map(Packed::from));
            }
            WordKind::Event => {
                let is_known = |&event: &EventId| history.learnt(event, me).is_some();
                words.extend(history.deeds().filter(is_known).map(Packed::from));
            }
        }
    }
}

impl StoryState {
    /// Has an Actor's scripts pick one of some Options.
    pub(super) fn decide(
        &mut self,
        program: &Program,
        actor: ActorId,
        this: Option<EventId>,
        options: &[OptionId],
    ) -> Option<Decision> {
        let decision = self.run_as(program, actor, this, |agent| agent.decide(options));
        let option = decision.as_ref().map(|decision| decision.option);
        self.record.note(|| Note::Chose { option, by_player: false });
        decision
    }

    /// Makes the Plan that a decision calls for, and gives a copy if the story is narrated.
    pub(super) fn plan_decision(
        &mut self,
        program: &Program,
        actor: ActorId,
        this: Option<EventId>,
        decision: Decision,
    ) -> Option<Box<Sentence>> {
        let Decision { option: id, words } = decision;
        let option = &program.options[id];
        // A choice to do nothing is recorded too, so its minute must not be skipped as idle.
        self.agenda.decisions_made += 1;
        let verb = option.verb?;
        let mut sentence = Sentence { subject: actor, verb, words, minute: 0, cause: this };
        if let Some(script) = &option.cause {
            sentence.cause = self.run_as(program, actor, this, |agent| {
                agent.start_draft(verb);
                agent.scratch.draft.words.extend_from_slice(&sentence.words);
                let cause = agent.answer(script)?.event().ok()?;
                agent.state.history[cause].sentence.verb().map(|_| cause)
            });
        }
        sentence.minute = self.due(program, &sentence);
        let copy = self.record.narrates().then(|| Box::new(sentence.clone()));
        self.add_plan(program, sentence, Origin::Option(id));
        copy
    }
}
