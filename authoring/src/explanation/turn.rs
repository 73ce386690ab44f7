//! Explains one Actor's turn.

use greenroom_engine::Story;
use greenroom_engine::ids::{ActorId, EventId, OptionId, PropId, RoleId};
use greenroom_engine::record::{Fit, Note, Repeat, Weighed};
use greenroom_engine::script::Run;
use greenroom_engine::state::{Learnt, Origin, Plan};
use greenroom_engine::world::{Onlookers, PlayedBy, Role};

use super::line::{StyledLine, say};
use super::option::OptionRuns;
use super::{RoleAttempt, Turn, Voice, option, reasons};

pub(super) struct TurnNotes {
    pub actor: ActorId,
    pub to: Option<(EventId, Learnt)>,
    /// What she sensed the Event through.
    pub through: Vec<PropId>,
    pub position: usize,
    pub notes: Vec<Note>,
}

impl TurnNotes {
    pub fn has_planned(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::Planned(_)))
    }

    /// The player's Options are not weighed, so this notes what rules out each that she is not offered.
    /// Those of the Roles noted from `first` on are looked at.
    pub fn note_what_is_not_on_offer(&mut self, story: &Story, first: usize) {
        let is_settled = |note: &Note| matches!(note, Note::CannotPlan(_) | Note::Chose { .. });
        let fresh = &self.notes[first.min(self.notes.len())..];
        if story.facts().protagonist != Some(self.actor) || fresh.iter().any(is_settled) {
            return;
        }
        let (program, offered) =
            (story.program(), story.offer().map(|it| it.verbs).unwrap_or_default());
        let options = fresh.iter().flat_map(|note| match *note {
            Note::RoleTried(role, Fit::Assumed) => program.options_of(role),
            _ => &[],
        });
        let missing =
            options.filter(|&&it| program.verb_of(it).is_some_and(|verb| !offered.contains(&verb)));
        let weighed =
            missing.map(|&option| story.weigh(self.actor, self.to.map(|it| it.0), option));
        let is_valid = |notes: &Vec<Note>| {
            matches!(notes.last(), Some(Note::OptionWeighed(.., Weighed::Inclination(_))))
        };
        let notes: Vec<_> = weighed.filter(|notes| !is_valid(notes)).flatten().collect();
        self.notes.extend(notes);
    }

    /// `is_asked` is whether the story now waits for her choice.
    pub fn read(self, is_asked: bool, story: &Story) -> Turn {
        let Self { actor, to, through, position, notes } = self;
        let voice = Voice::new(story).about(actor);
        let mut turn = Turn { actor, to, position, is_asked, ..Turn::default() };
        // The runs from here on belong to the Role or Option that is noted next.
        let (mut first_run, mut repeats) = (0, Vec::new());
        for note in notes {
            let is_verdict = matches!(note, Note::RoleTried(..) | Note::OptionWeighed(..));
            match note {
                Note::Repeats(repeat) => repeats.push(repeat),
                note => turn.add_note(voice, note, first_run, &repeats),
            }
            if is_verdict {
                repeats.clear();
                first_run = turn.workings.runs.len();
            }
        }
        turn.summary = turn.summary(voice, &through);
        turn
    }
}

impl RoleAttempt {
    fn new(role: RoleId, fit: Fit, why: StyledLine) -> Self {
        let (feelings, options, chosen, hijacker, outcome) = Default::default();
        Self { role, fit, why, feelings, options, chosen, hijacker, outcome }
    }
}

impl Turn {
    fn add_note(&mut self, voice: Voice, note: Note, first_run: usize, repeats: &[Repeat]) {
        let (program, runs) = (voice.program(), &self.workings.runs[first_run..]);
        match note {
            Note::RoleTried(role, fit) => {
                let condition = program.role_path(role).with(Role::assume_if);
                let run = runs.iter().rfind(|(place, _)| *place == condition).map(|(_, run)| run);
                let why = say![voice.role(role), ": ", why_fit(voice, role, fit, run)];
                self.roles.push(RoleAttempt::new(role, fit, why));
            }
            Note::OptionWeighed(option, words, weighed) => {
                let of = OptionRuns { voice, actor: self.actor, option, runs, repeats };
                let weighing = option::read(&of, &words, weighed);
                if let Some(attempt) = self.attempt_for(Some(program.role_of(option))) {
                    attempt.options.retain(|earlier| earlier.option != option);
                    attempt.options.push(weighing);
                }
            }
            Note::CannotPlan(hijacker) => {
                if let Some(attempt) = self.attempt_for(None) {
                    attempt.hijacker = Some(hijacker);
                    let line =
                        say!["cannot plan: ", voice.subject(hijacker), " hijacked the Event"];
                    attempt.outcome.push(line);
                }
            }
            Note::Chose { option, by_player } => self.choose(voice, option, by_player),
            Note::Planned(plan) => {
                let whose = self.is_played.then(|| ", by the player's choice".into());
                self.conclude(say![planned(voice, &plan), whose]);
            }
            Note::AlreadyPlanned(_) => self.conclude("that very Plan was waiting already".into()),
            note => {
                let feeling = match &note {
                    Note::Ran(run) => Some(voice.place_of(run.script)),
                    _ => self.workings.runs.last().map(|&(place, _)| place),
                };
                let feeling = feeling.filter(|place| place.field.is_entry_of(Role::feels));
                let line = self.workings.add_note(voice, note);
                let is_felt_in = |attempt: &&mut RoleAttempt| {
                    feeling.is_some_and(|it| program.role_path(attempt.role).with(it.field) == it)
                };
                if let Some(attempt) = self.roles.iter_mut().rfind(is_felt_in) {
                    attempt.feelings.extend(line);
                }
            }
        }
    }

    /// Her attempt at this Role if she assumed it, or else at the last Role that she assumed.
    fn attempt_for(&mut self, role: Option<RoleId>) -> Option<&mut RoleAttempt> {
        let is_assumed = |attempt: &RoleAttempt| attempt.fit == Fit::Assumed;
        let own = self.roles.iter().rposition(|it| Some(it.role) == role && is_assumed(it));
        let position = own.or_else(|| self.roles.iter().rposition(is_assumed))?;
        self.roles.get_mut(position)
    }

    fn choose(&mut self, voice: Voice, option: Option<OptionId>, by_player: bool) {
        let program = voice.program();
        self.is_played |= by_player;
        let has_valid = self.weighings().any(|it| it.inclination().is_some());
        let Some(attempt) = self.attempt_for(option.map(|it| program.role_of(it))) else { return };
        attempt.chosen = option;
        let line = match option.map(|it| (it, program.verb_of(it))) {
            Some((_, Some(_))) => return,
            _ if by_player => "the player chose to do nothing".into(),
            Some((option, None)) => say!["chose to ", voice.option(option, &[])],
            None if has_valid => "plans nothing: no Inclination is above −1".into(),
            None => "plans nothing: no Option is valid".into(),
        };
        attempt.outcome.push(line);
    }

    fn conclude(&mut self, line: StyledLine) {
        let chosen = self.roles.iter_mut().rfind(|attempt| attempt.chosen.is_some());
        chosen.into_iter().for_each(|attempt| attempt.outcome.push(line.clone()));
    }

    fn summary(&self, voice: Voice, through: &[PropId]) -> StyledLine {
        let has_role = self.assumed().next().is_some();
        match self.to {
            None if self.is_asked => "is idle, and is asked what to do".into(),
            None if self.roles.iter().any(|attempt| !attempt.outcome.is_empty()) => {
                "was idle".into()
            }
            None if has_role => "was idle, and planned nothing".into(),
            None => "was idle: no Habit fits".into(),
            // The lines of a conversation have no Roles.
            Some((event, learnt)) if voice.story.history()[event].line().is_some() => {
                reasons::learning(voice, event, self.actor, learnt, through)
            }
            Some(_) if !has_role && self.actor == ActorId::FATE => "passes: no Role fits".into(),
            Some((event, learnt)) => {
                let learning = reasons::learning(voice, event, self.actor, learnt, through);
                say![learning, if has_role { "" } else { ", and passes: no Role fits" }]
            }
        }
    }
}

fn why_fit(voice: Voice, role: RoleId, fit: Fit, condition: Option<&Run>) -> StyledLine {
    let (rule, place) = (voice.program().role(role), voice.program().role_path(role));
    let (words, field) = match (fit, condition) {
        (Fit::WrongPlayer, _) => return wrong_player(voice, role),
        (Fit::WrongOnlooker, _) => {
            let words = match rule.map(|it| it.open_to).unwrap_or_default() {
                Onlookers::Told => "it is for those who were told of the Event",
                Onlookers::HalfNoticed => "it is for those who half noticed the Event",
                Onlookers::Witnesses | Onlookers::Any => "it is for those who witnessed the Event",
            };
            (words, Role::open_to)
        }
        (_, Some(run)) => return voice.why(run),
        (_, None) => ("it has no condition", Role::assume_if),
    };
    StyledLine::from(words).leading_to(place.with(field))
}

pub(super) fn wrong_player(voice: Voice, role: RoleId) -> StyledLine {
    let is_fates = voice.program().role(role).is_some_and(|it| it.played_by == PlayedBy::Fate);
    say!["only ", if is_fates { "Fate" } else { "the cast" }, " plays it"]
        .leading_to(voice.program().role_path(role).with(Role::played_by))
}

fn planned(voice: Voice, plan: &Plan) -> StyledLine {
    let Origin::Option(option) = plan.origin else { return StyledLine::default() };
    let (program, minute) = (voice.program(), plan.sentence.minute);
    let when = match program.verb(plan.sentence.verb).prepare.is_none() {
        true => ", at once".into(),
        false => say![", due at ", voice.time(minute)],
    };
    let hijacks = program.option(option).is_some_and(|it| it.hijacks);
    let hijacks = if hijacks { ", and hijacks the Event" } else { "" };
    say!["plans ", voice.option(option, &plan.sentence.words), when, hijacks]
}
