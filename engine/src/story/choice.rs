//! What a host sees of the player's turn: her offer, its words, and her choice.

use indexmap::IndexSet;

use super::question::Question;
use super::{Agent, Bindings, Choice, Story};
use crate::ids::{ActorId, EventId, OptionId, RoleId, VerbId};
use crate::luck::Purpose;
use crate::program::Program;
use crate::record::{Detail, Note};
use crate::script::Packed;
use crate::state::Words;
use crate::value::Value;
use crate::world::{NamedChoice, WordKind};

/// The first word of a [`NamedChoice`] with no Verb that is a long wait. A time may follow.
const WAIT: &str = "wait";

/// What the player may pick from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The Actor whom she plays.
    pub actor: ActorId,
    /// What she is replying to, and in which Role, unless she is idle.
    pub reply: Option<(EventId, RoleId)>,
    /// Her replies, and then what she can do of her own accord. In a conversation it is that Verb
    /// alone, and its [sentences](Story::sentences) are the choices.
    pub verbs: Vec<VerbId>,
    /// Whether she may decline them all.
    pub may_do_nothing: bool,
}

/// A choice was not among those offered, or the player was not being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not on offer")]
pub struct NotOnOffer;

impl Story {
    /// What the player may pick from, while the story waits for her.
    pub fn offer(&self) -> Option<Offer> {
        if let [first, ..] = self.lines_on_offer() {
            let (actor, verbs) = (self.run.question.actor, vec![first.verb()]);
            return Some(Offer { actor, reply: None, verbs, may_do_nothing: false });
        }
        let (offer, _) = self.peek_at_menu(Detail::Bare, |agent, question| {
            let mut verbs = Vec::new();
            for &option in &question.options {
                if let Some(verb) = self.program.verb_of(option)
                    && !verbs.contains(&verb)
                    && agent.can_offer(question, option)
                {
                    verbs.push(verb);
                }
            }
            let may_do_nothing = question.may_do_nothing(agent);
            Offer { actor: question.actor, reply: question.reply, verbs, may_do_nothing }
        })?;
        Some(offer)
    }

    /// The words that can follow those already picked for an offered Verb. A full sentence has none.
    pub fn next_words(&self, verb: VerbId, picked: &[Value]) -> Vec<Value> {
        let words = self.peek_at_menu(Detail::Bare, |agent, question| {
            let mut words = IndexSet::new();
            for option in question.options_for(&self.program, verb) {
                if agent.admits(question, option, picked) {
                    agent.add_next_words(option, &mut words);
                }
            }
            words.into_iter().map(Packed::value).collect()
        });
        words.unwrap_or_default().0
    }

    /// Every way to complete an offered Verb, found only as each is asked for.
    pub fn sentences(&self, verb: VerbId) -> impl Iterator<Item = Choice> {
        let lines = self.lines_on_offer();
        let mut begun = Vec::from_iter(lines.is_empty().then(Words::new));
        let lines = lines.iter().filter(move |line| line.verb() == verb).map(|&line| line.into());
        lines.chain(std::iter::from_fn(move || {
            loop {
                let words = begun.pop()?;
                if words.len() == self.program.verbs[verb].sockets.len() {
                    return Some(Choice { verb: Some(verb), words, line: None });
                }
                let next = self.next_words(verb, &words).into_iter().rev();
                begun.extend(next.map(|word| words.iter().copied().chain([word]).collect()));
            }
        }))
    }

    /// Makes the player's choice. The story then goes on when it is next advanced.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), NotOnOffer> {
        if !self.run.question.is_open {
            return Err(NotOnOffer);
        }
        if choice.line.is_some() || !self.lines_on_offer().is_empty() {
            return self.run.choose_line(choice.line);
        }
        if let Some(until) = choice.as_wait() {
            self.run.question.reply.map_or(Ok(()), |_| Err(NotOnOffer))?;
            self.choose(&Choice::default())?;
            self.run.begin_wait(&self.program, until);
            if self.run.record.narrates() {
                self.run.record.choices.pop();
                self.run.record.choices.push(choice.clone());
            }
            return Ok(());
        }
        let decision = self
            .run
            .run_menu_scripts(&self.program, |agent, question| question.resolve(agent, choice))?;
        self.run.answer(&self.program, decision);
        Ok(())
    }

    /// The same, for a choice by names.
    pub fn choose_named(&mut self, choice: &NamedChoice) -> Result<(), NotOnOffer> {
        self.choose(&self.resolve(choice).ok_or(NotOnOffer)?)
    }

    /// The choice that some names mean at this moment.
    pub(crate) fn resolve(&self, choice: &NamedChoice) -> Option<Choice> {
        match choice.line {
            Some(_) => self.line_named(choice).map(Choice::from),
            None => choice.resolve(&self.program),
        }
    }

    /// The first of the player's Options that plans a choice's Verb, and the notes on putting the
    /// choice's words to it.
    pub fn notes_on_choosing(&self, choice: &Choice) -> Option<(OptionId, Vec<Note>)> {
        let option = self.run.question.options_for(&self.program, choice.verb?).next()?;
        let (_, notes) = self.peek_at_menu(Detail::Explained, |agent, question| {
            agent.admits(question, option, &choice.words)
        })?;
        Some((option, notes))
    }

    /// Runs the scripts of the player's menu, if she is being asked.
    fn peek_at_menu<T>(
        &self,
        detail: Detail,
        work: impl FnOnce(&mut Agent<'_>, &Question) -> T,
    ) -> Option<(T, Vec<Note>)> {
        let question = &self.run.question;
        let bindings = Bindings { me: question.actor, ..Bindings::default() };
        let work = |agent: &mut Agent<'_>| work(agent, question);
        question.is_open.then(|| self.peek(&bindings, Purpose::Menu, detail, work))
    }
}

impl Choice {
    /// The choice by names, as files keep it.
    /// A claim gets a name that holds only in this Program: [`Story::named`] gives a lasting one.
    pub fn named(&self, program: &Program) -> NamedChoice {
        if let Some(until) = self.as_wait() {
            let until = until.map(|minute| program.clock().word(minute));
            let words = [WAIT.into()].into_iter().chain(until).collect();
            return NamedChoice { words, ..NamedChoice::default() };
        }
        let name = |&word: &Value| match word {
            Value::Event(claim) if claim.is_claim() => format!("Claim {}", claim.index()),
            _ => program.name(word).into_owned(),
        };
        NamedChoice {
            verb: self.verb.map(|verb| program.name(verb).into_owned()),
            words: self.words.iter().map(name).collect(),
            line: self.line.map(|line| program.line_name(line).into()),
        }
    }
}

impl NamedChoice {
    /// The choice that these names mean, if they all mean something.
    pub fn resolve(&self, program: &Program) -> Option<Choice> {
        let Some(verb) = &self.verb else {
            return match &self.words[..] {
                [] => Some(Choice::default()),
                [wait] if wait == WAIT => Some(Choice::wait(None)),
                [wait, until] if wait == WAIT => {
                    Some(Choice::wait(Some(program.clock().read(until).ok()?)))
                }
                _ => None,
            };
        };
        let verb = program.word(WordKind::Verb, verb)?.verb().ok()?;
        if let Some(line) = &self.line {
            return program.find_line(verb, line).map(Choice::from);
        }
        let sockets =
            Some(&program.verbs[verb].sockets).filter(|it| it.len() == self.words.len())?;
        let words = sockets.iter().zip(&self.words).map(|(&kind, name)| program.word(kind, name));
        Some(Choice { verb: Some(verb), words: words.collect::<Option<_>>()?, line: None })
    }
}
