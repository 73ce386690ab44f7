//! Tells an account as a clause, from anyone's mouth: "I was on deck at midnight".
//!
//! In a world that uses belief, real Events are told here too, so that wording never shows which is which.

use super::{Draft, Topic, Writer};
use crate::clock::{DAY, Minute};
use crate::ids::{ActorId, EventId, StageId};
use crate::perception::Grasp;
use crate::prose::atom::{self, Atom};
use crate::prose::inflection::Tense;
use crate::prose::naming::{Mention, located, usual_preposition};
use crate::prose::{Prose, called, english};
use crate::state::Claim;
use crate::template::Form;
use crate::value::Value;
use crate::world::{Label, WordKind, Wording};

/// Who gives an account, and to whom.
#[derive(Clone, Copy)]
pub(super) struct Speaker {
    actor: ActorId,
    listener: Option<ActorId>,
}

impl Writer<'_> {
    /// Who gives an account in the course of a deed: whoever told it then, or else the Subject.
    pub(super) fn speaker(&self, outer: &Draft<'_>, account: EventId) -> Option<Speaker> {
        let (subject, object) = (outer.sentence.subject, self.program.object(outer.sentence));
        let during = if let Topic::Event(event) = outer.topic { Some(event) } else { None };
        let tellings = self.state.history.tellings().iter().rev();
        let mut tellings = tellings.take_while(|it| it.during == during && during.is_some());
        let actor = tellings.find(|it| it.account == account).map_or(subject, |it| it.teller);
        let listener = if actor == subject { object } else { Some(subject) };
        // "She" would give away someone whom the reader could not make out.
        (outer.grasp == Grasp::Whole || outer.is_in_speech()).then_some(Speaker { actor, listener })
    }

    /// What an Event or a claim says, if it is to be told as an account.
    pub(super) fn account_in(&self, draft: &Draft<'_>) -> Option<Claim> {
        let Topic::Event(id) = draft.topic else { return None };
        let is_account =
            id.is_claim() || (self.program.uses_belief() && draft.grasp > Grasp::Vague);
        is_account.then(|| self.state.history.account(id, draft.grasp).into_owned())
    }

    pub(super) fn account(&mut self, outer: Draft<'_>, account: &Claim) -> Prose {
        // An account inside this one keeps its own.
        let has_setting = !std::mem::take(&mut self.omits_setting);
        let affirmed = Claim { is_denial: false, ..account.clone() };
        let denied = account.is_denial.then(|| self.state.history.claims().intern(affirmed).ok());
        let mut draft = match denied.flatten() {
            Some(id) => {
                let (in_speech, speaker) = (outer.is_in_speech(), outer.speaker);
                Draft { in_speech, speaker, ..self.draft(Topic::Event(id)) }
            }
            None => outer,
        };
        draft.grasp = if account.subject.is_some() { Grasp::Whole } else { Grasp::Anonymous };
        let mut tense = Tense::Present;
        match draft.sentence.verb().map(|_| self.template(&draft, Wording::Clause)) {
            Some(Some(template)) => self.pieces(&mut draft, template),
            Some(None) => {
                self.brief(&mut draft);
                tense = Tense::Past;
            }
            None => {
                let subject = self.mention(&draft, account.subject.into(), WordKind::Actor);
                let label = self.program.world().presentation.label(Label::WasThere);
                for (position, words) in label.split("{}").enumerate() {
                    let subject = Atom::Mention(Mention { is_subject: true, ..subject });
                    draft.atoms.extend((position > 0).then_some(subject));
                    draft.atoms.extend(atom::split(words));
                }
            }
        }
        if has_setting {
            self.add_setting(&mut draft, account);
        }
        let speaker = draft.speaker.filter(|_| self.is_english());
        if let Some(speaker) = speaker {
            use_pronouns(&mut draft, speaker, account.subject);
        }
        if self.is_english() {
            english::apply(self.program, &mut draft.atoms, tense, false);
        }
        if account.is_denial {
            self.negate(&mut draft.atoms);
        }
        if let Some(speaker) = speaker.filter(|_| draft.in_speech) {
            use_first_person(&mut draft.atoms, speaker.actor);
        }
        Prose::from_atoms(self.program, &draft.atoms)
    }

    /// Adds where and when, unless the author's own clause has said so.
    fn add_setting(&mut self, draft: &mut Draft<'_>, account: &Claim) {
        let is_named = |stage: &StageId| {
            draft
                .atoms
                .iter()
                .any(|it| matches!(it, Atom::Mention(it) if it.word == (*stage).into()))
        };
        if let Some(stage) = account.stage.filter(|stage| !is_named(stage)) {
            draft.atoms.push(Atom::Mark(' '));
            self.add_place(draft, stage, account.subject);
        }
        let is_said = |&minute: &Minute| {
            let time = self.program.time_of_day(minute);
            draft.atoms.iter().any(|it| matches!(it, Atom::Computed(text) if *text == time))
        };
        if let Some(minute) = account.minute.filter(|minute| !is_said(minute)) {
            let (time, spoken) = (self.time(minute), self.spoken_time(minute));
            let at = self.program.world().presentation.fill(Label::AtTime, &time);
            let at = at.replace("{words}", spoken.as_ref().unwrap_or(&time));
            draft.atoms.extend([Atom::Mark(' '), Atom::Exact(at)]);
        }
    }

    /// A moment as people speak of it, with no day if it lies within the last 24 hours.
    fn time(&self, minute: Minute) -> String {
        let (clock, ago) = (self.program.clock(), self.state.facts.minute.saturating_sub(minute));
        match clock.time_at(minute).minutes() {
            _ if clock.start.is_none() || !(0..DAY).contains(&ago) => self.program.moment(minute),
            0 if self.is_english() => "midnight".into(),
            720 if self.is_english() => "noon".into(),
            _ => self.program.time_of_day(minute),
        }
    }

    /// "twenty to twelve", for a multiple of five minutes within the last twelve hours.
    fn spoken_time(&self, minute: Minute) -> Option<String> {
        const HOURS: [&str; 12] = [
            "twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
            "ten", "eleven",
        ];
        const FIVES: [&str; 6] = ["five", "ten", "a quarter", "twenty", "twenty-five", "half"];
        let (clock, ago) = (self.program.clock(), self.state.facts.minute.saturating_sub(minute));
        let time = clock.time_at(minute).minutes() as usize;
        let is_clear = self.is_english() && clock.start.is_some() && (0..12 * 60).contains(&ago);
        let (hour, fives) = (time / 60, time % 60 / 5);
        (is_clear && time.is_multiple_of(5) && !time.is_multiple_of(12 * 60)).then(|| match fives {
            0 => format!("{} o'clock", HOURS[hour % 12]),
            1..=6 => format!("{} past {}", FIVES[fives - 1], HOURS[hour % 12]),
            _ => format!("{} to {}", FIVES[11 - fives], HOURS[(hour + 1) % 12]),
        })
    }

    /// "on deck", "in the saloon", "in her cabin".
    fn add_place(&mut self, draft: &mut Draft<'_>, stage: StageId, subject: Option<ActorId>) {
        let (program, name) = (self.program, called(self.program, stage.into()));
        let own = program.stage(stage).map_or("", |stage| &stage.being_there);
        let presentation = &program.world().presentation;
        let usual = if self.is_english() { usual_preposition(&name) } else { "in" };
        let is_surface = usual == "on";
        let hers = subject.filter(|_| self.is_english()).and_then(|subject| {
            let rest = name.strip_prefix(&*program.name(subject));
            let rest = rest.and_then(|it| it.strip_prefix("'s ").or(it.strip_prefix("’s ")));
            let is_owner = program.start().stages[stage].owner == Some(subject);
            let bare =
                name.strip_prefix("the ").filter(|it| is_owner && !it.contains(char::is_numeric));
            Some((subject, rest.or(bare)?))
        });
        let words = match hers {
            _ if !own.is_empty() => own.into(),
            Some((subject, noun)) => {
                let owner = self.mention(draft, subject.into(), WordKind::Actor);
                draft.atoms.push(Atom::Exact(if is_surface { "on " } else { "in " }.into()));
                draft.atoms.push(Atom::Mention(Mention { form: Form::Their, ..owner }));
                format!(" {noun}")
            }
            None if is_surface && name == "the deck" => "on deck".into(),
            None if usual != "in" => located(program, stage),
            None => presentation.fill(Label::InPlace, &name),
        };
        draft.atoms.push(Atom::Exact(words));
    }

    /// "was not", "never pushed", or if the clause does not begin with its Subject, a label.
    fn negate(&self, atoms: &mut Vec<Atom>) {
        let mut solid = (0..atoms.len()).filter(|&at| !atoms[at].is_blank());
        let is_named =
            |at| matches!(&atoms[at], Atom::Mention(it) if it.is_subject && it.word != Value::None);
        let verb = solid.next().filter(|&at| is_named(at) && self.is_english()).and(solid.next());
        let word = |at: usize| match &atoms[at] {
            Atom::Word(word) | Atom::Verb(word) if word.starts_with(char::is_alphabetic) => {
                Some(&**word)
            }
            _ => None,
        };
        match verb.and_then(|at| Some((at, word(at)?))) {
            Some((at, "was" | "were" | "is" | "are")) => {
                atoms.insert(at + 1, Atom::Exact(" not".into()))
            }
            Some((at, _)) => atoms.insert(at, Atom::Exact("never ".into())),
            None => {
                let label = self.program.world().presentation.label(Label::Denial);
                let (before, after) = label.split_once("{}").unwrap_or((label, ""));
                atoms.insert(0, Atom::Exact(before.into()));
                atoms.push(Atom::Exact(after.into()));
            }
        }
    }
}

/// In speech, the speaker and her listener agree as "you" does. In a report, she is "she" if it is
/// about her.
fn use_pronouns(draft: &mut Draft<'_>, speaker: Speaker, subject: Option<ActorId>) {
    for at in 0..draft.atoms.len() {
        let Atom::Mention(mention) = draft.atoms[at] else { continue };
        let is_speaker = mention.word == speaker.actor.into();
        let changed = if draft.in_speech {
            let is_listener = speaker.listener.is_some_and(|it| mention.word == it.into());
            Mention { is_reader: is_speaker || is_listener, ..mention }
        } else if is_speaker && !mention.is_reader && mention.form == Form::Who {
            let is_owner =
                draft.atoms.get(at + 1).is_some_and(|it| it.is_word("'s") || it.is_word("’s"));
            if is_owner {
                draft.atoms[at + 1] = Atom::Boundary;
            }
            let form = match (is_owner, mention.is_subject, subject == Some(speaker.actor)) {
                (true, ..) => Form::Their,
                (_, true, _) => Form::They,
                (.., true) => Form::Themself,
                _ => Form::Them,
            };
            Mention { form, ..mention }
        } else {
            mention
        };
        draft.atoms[at] = Atom::Mention(changed);
    }
}

fn use_first_person(atoms: &mut [Atom], speaker: ActorId) {
    let mut follows_i = false;
    for atom in atoms.iter_mut().filter(|atom| !atom.is_blank()) {
        let word = match &*atom {
            Atom::Mention(it) if it.word == speaker.into() && it.is_addressed() => match it.form {
                Form::Who if it.is_subject => "I",
                Form::They => "I",
                Form::Their => "my",
                Form::Theirs => "mine",
                Form::Themself => "myself",
                _ => "me",
            },
            Atom::Word(verb) | Atom::Verb(verb) if follows_i && verb == "were" => "was",
            Atom::Word(verb) | Atom::Verb(verb) if follows_i && verb == "are" => "am",
            _ => "",
        };
        follows_i = word == "I";
        if !word.is_empty() {
            *atom = Atom::Exact(word.into());
        }
    }
}
