//! How scripts choose: the best word for each socket, and then the best Option.

use super::Telling;
use crate::ids::{ActorId, EventId, OptionId, QuantifierId, VerbId};
use crate::program::{Program, WordRule};
use crate::record::{Note, Weighed};
use crate::script::{Context, Machine, Packed, Script, Value};
use crate::state::{Deed, Origin, Words};
use crate::world::{TraitKind, WordKind};

/// What a word scores when its Desirable script fails.
const FAILED_SCORE: f32 = -0.99;

/// An Option, and the words for its sockets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Decision {
    pub option: OptionId,
    pub words: Words,
}

impl Machine<'_> {
    /// The valid Option with the greatest Inclination above -1. The first listed wins a tie.
    #[inline(never)]
    pub(super) fn decide(&mut self, options: &[OptionId]) -> Option<Decision> {
        let (mut greatest, mut best) = (-1.0, None);
        for &option in options {
            if let Weighed::Inclination(inclination) = self.weigh(option)
                && inclination > greatest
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
        let score = self.open(option).and_then(|()| self.fill_and_score(option));
        let weighed = score.map_or_else(|invalid| invalid, Weighed::Inclination);
        self.record.note(|| Note::OptionWeighed(option, self.scratch.draft.words.clone(), weighed));
        weighed
    }

    #[inline(always)]
    pub(super) fn fill_and_score(&mut self, id: OptionId) -> Result<f32, Weighed> {
        let option = &self.program.options[id];
        for (socket, rule) in option.words.iter().enumerate() {
            let word = self.best_word(rule).ok_or(Weighed::NoWord(socket))?;
            self.scratch.draft.words.push(word);
        }
        let inclination = option
            .inclination
            .as_ref()
            .map_or(Some(0.0), |it| self.answer(it)?.value().number().ok());
        inclination.ok_or(Weighed::Failed)
    }

    /// Starts an Option's draft, if the Option is open.
    #[inline]
    pub(super) fn open(&mut self, id: OptionId) -> Result<(), Weighed> {
        let option = &self.program.options[id];
        self.start_draft(option.verb.unwrap_or_default());
        match option.is_broken {
            true => Err(Weighed::Failed),
            false => self.holds(&option.only_if).then_some(()).ok_or(Weighed::Closed),
        }
    }

    #[inline(always)]
    pub(super) fn start_draft(&mut self, verb: VerbId) {
        let (subject, cause) = (self.me(), self.context(Context::This).event().ok());
        let draft = &mut self.scratch.draft;
        (draft.subject, draft.verb, draft.minute, draft.cause) =
            (subject, verb, self.facts.minute, cause);
        draft.words.clear();
    }

    #[inline(always)]
    fn best_word(&mut self, rule: &WordRule) -> Option<Value> {
        match rule {
            WordRule::Is(script) => self.answer(script)?.as_word(),
            WordRule::Choose { desirable, .. } => self.most_desirable(rule, desirable)?.as_word(),
        }
    }

    #[inline(never)]
    fn most_desirable(&mut self, rule: &WordRule, desirable: &Option<Script>) -> Option<Packed> {
        let first = self.push_acceptable_words(rule);
        let (mut best, mut greatest) = (*self.scratch.candidates.get(first)?, f32::NEG_INFINITY);
        if let Some(script) = desirable {
            self.sift_candidates(script, first, |word, answer| {
                let score = answer.and_then(|it| it.number().ok()).unwrap_or(FAILED_SCORE);
                (best, greatest) = if score > greatest { (word, score) } else { (best, greatest) };
                false
            });
        }
        self.scratch.candidates.truncate(first);
        Some(best)
    }

    /// Pushes the Acceptable words for the draft's next socket onto the candidates, and gives the
    /// position of the first.
    pub(super) fn push_acceptable_words(&mut self, rule: &WordRule) -> usize {
        let first = self.scratch.candidates.len();
        match rule {
            WordRule::Is(script) => {
                let word = self.answer(script).filter(|it| it.is_word());
                self.scratch.candidates.extend(word);
            }
            WordRule::Choose { kind, among, acceptable, .. } => {
                match among {
                    // A list that fails has no words, and its failure is already on record.
                    Some(script) => _ = self.answer(script).map(|list| self.push_words_of(list)),
                    None => self.push_familiar_words(*kind),
                }
                if let Some(script) = acceptable {
                    self.sift_candidates(script, first, |_, answer| answer == Some(Packed::TRUE));
                }
            }
        }
        first
    }

    /// The words of a kind that `me` knows of or notices.
    fn push_familiar_words(&mut self, kind: WordKind) {
        let (me, facts, program, history) =
            (self.me(), self.facts, self.program, &self.state.history);
        let familiar = |word: Value| -> Option<Packed> {
            (facts.knows(me, word) || facts.notices(me, word)).then(|| word.into())
        };
        let words = &mut self.scratch.candidates;
        match kind {
            WordKind::Actor => {
                let others = facts.active_cast().filter(|&actor| actor != me);
                words.extend(others.filter_map(|it| familiar(it.into())));
            }
            WordKind::Prop => {
                words.extend(facts.props_in_play().filter_map(|it| familiar(it.into())))
            }
            WordKind::Stage => words.extend(facts.places().filter_map(|it| familiar(it.into()))),
            WordKind::Verb => words.extend(VerbId::up_to(program.verbs.len()).map(Packed::from)),
            WordKind::Trait => {
                let numbers = program.traits().filter(|(_, it)| it.kind != TraitKind::Text);
                words.extend(numbers.map(|(id, _)| Packed::from(id)));
            }
            WordKind::Quantifier => {
                words.extend(
                    QuantifierId::up_to(program.world().quantifiers.len()).map(Packed::from),
                );
            }
            WordKind::Event => {
                words.extend(
                    history
                        .ids()
                        .filter(|&event| history.learnt(event, me).is_some())
                        .map(Packed::from),
                );
            }
        }
    }
}

impl Telling {
    /// Makes the Plan that a decision calls for, and enters both in the latest reaction.
    pub(super) fn commit(
        &mut self,
        program: &Program,
        actor: ActorId,
        this: Option<EventId>,
        decision: Decision,
    ) {
        let Decision { option: id, words } = decision;
        let option = &program.options[id];
        if let Some(reaction) = self.record.reactions.last_mut() {
            reaction.option = Some(id);
        }
        let Some(verb) = option.verb else { return };
        let mut deed = Deed { subject: actor, verb, words, minute: 0, cause: this };
        if let Some(script) = &option.cause {
            deed.cause = self.think(program, actor, this, |machine| {
                machine.start_draft(verb);
                machine.scratch.draft.words.extend_from_slice(&deed.words);
                machine.answer(script)?.event().ok()
            });
        }
        deed.minute = self.due(program, &deed);
        if self.record.narrates()
            && let Some(reaction) = self.record.reactions.last_mut()
        {
            reaction.plan = Some(Box::new(deed.clone()));
        }
        self.add_plan(program, deed, Origin::Option(id));
    }
}
