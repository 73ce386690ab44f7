//! What a survey shows that an author would want to look into, in words.

use greenroom_engine::Program;
use greenroom_engine::grammar::plural;
use greenroom_engine::ids::{OptionId, RoleId, VerbId};
use greenroom_engine::state::Ending;
use greenroom_engine::world::{Appointment, Field, FieldPath, Item, ItemKind, Settings};

use self::FindingKind::*;
use super::{Example, Survey, Tally};
use crate::chain::Chain;
use crate::explanation::Goal;

/// A Role must have been decided this often before an Option is said to always or never win.
const ENOUGH_DECISIONS: u64 = 20;

greenroom_engine::labelled_enum! {
    /// In order of how much they matter.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum FindingKind {
        ScriptFails = "Scripts that fail",
        NeverEnds = "Stories that never end",
        Loop = "Loops",
        WaitsForEver = "Plans that wait for ever",
        AppointmentBroken = "Appointments that are missed, or kept late",
        UnknownName = "Names that the player does not know",
        SilentChoice = "Choices after which she reads nothing",
        AbsentSpeaker = "Speakers who are not there",
        SilentExit = "People who leave without a word",
        RepeatedSentence = "The same sentence twice close together",
        NothingToDo = "Long runs in which she can only wait or walk",
        EndingNeverReached = "Endings that no story reaches",
        VerbNeverHappens = "Verbs that never happen",
        RoleNeverAssumed = "Roles that nobody assumes",
        OptionNeverChosen = "Options that nobody chooses",
        OptionNeverWins = "Options that only the player chooses",
        OptionAlwaysWins = "Options that always win",
        Unanswered = "Events that nobody answers",
    }
    fn heading;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub place: FieldPath,
    /// What it is about, such as `accuse > loyal friend`.
    pub subject: String,
    pub detail: String,
    /// The stories that show it. For what never happens, those in which it had the chance.
    pub stories: u64,
    pub example: Option<Example>,
}

impl Survey {
    /// The findings by kind, and within a kind the commonest first. The program must be the one surveyed.
    pub fn findings(&self, program: &Program) -> Vec<Finding> {
        let mut findings = Findings { survey: self, program, found: Vec::new() };
        for (&(script, failure), tally) in &self.failures {
            let place = program.script_path(script);
            findings.add(ScriptFails, place, program.world().describe(place), failure, tally);
        }
        if let Some(tally) = self.endings.get(&Ending::Limit) {
            let place = Item::WORLD.field(Settings::event_limit);
            let subject = format!("{} of {}", tally.stories, self.stories);
            let detail = "cut off at a limit, with no ending or timeout";
            findings.add(NeverEnds, place, subject, detail, tally);
        }
        for (index, ending) in program.world().endings.iter().enumerate() {
            if self.ending(&ending.name).is_none() {
                let place = ItemKind::Ending.at(index).field(Field::Name);
                findings.add(EndingNeverReached, place, ending.name.clone(), "", &Tally::default());
            }
        }
        for (item, tally) in program.world().items(ItemKind::Appointment).zip(&self.appointments) {
            let (missed, late) = (tally.broken.times, tally.late.times);
            if missed + late > 0 {
                let title = program.world().title_of(item).unwrap_or_default().into();
                let all = plural((missed + late + tally.on_time.times) as usize, "time");
                let detail = format!("of {all}, {missed} missed and {late} late");
                let shown_by = if missed > 0 { &tally.broken } else { &tally.late };
                let place = item.field(Appointment::at);
                findings.add(AppointmentBroken, place, title, detail, shown_by);
            }
        }
        for (verbs, tally) in &self.loops {
            let names: Vec<_> = verbs.iter().map(|&verb| program.name(verb)).collect();
            findings.add(Loop, verb_place(verbs[0]), names.join(", then "), "over and over", tally);
        }
        for verb in VerbId::up_to(self.verbs.len()) {
            findings.about_verb(verb);
        }
        for role in program.habit_roles() {
            findings.about_role(role, &Tally::default());
        }
        findings.found.retain(|it| {
            it.kind == ScriptFails || !program.world().is_unused_travel(it.place.item)
        });
        findings.found.extend(self.continuity.findings(program));
        findings.found.sort_by_key(|finding| (finding.kind, std::cmp::Reverse(finding.stories)));
        findings.found
    }
}

fn verb_place(verb: VerbId) -> FieldPath {
    ItemKind::Verb.at(verb.index()).field(Field::Name)
}

struct Findings<'s> {
    survey: &'s Survey,
    program: &'s Program,
    found: Vec<Finding>,
}

impl Findings<'_> {
    fn about_verb(&mut self, verb: VerbId) {
        let (program, tally) = (self.program, &self.survey.verbs[verb]);
        let (place, name) = (verb_place(verb), || program.name(verb).into_owned());
        if tally.left_waiting.times > 0 {
            self.add(WaitsForEver, place, name(), "still waiting at the end", &tally.left_waiting);
        }
        if tally.performed.times == 0 {
            let offers = program.options_planning(verb);
            let planned = offers.iter().map(|&option| &self.survey.options[option].chosen);
            let offered =
                offers.iter().map(|&option| &self.survey.roles[program.role_of(option)].assumed);
            let commonest = |tallies: Vec<&Tally>| {
                tallies.into_iter().max_by_key(|it| it.stories).copied().filter(|it| it.times > 0)
            };
            let (detail, chance) =
                match (commonest(planned.collect()), commonest(offered.collect())) {
                    (Some(planned), _) => ("it is planned, but never performed", planned),
                    (_, Some(offered)) => ("it is offered, but never chosen", offered),
                    _ if program.scheduled_verbs().any(|it| it.1 == verb) => {
                        ("its appointment is never kept", Tally::default())
                    }
                    _ if offers.is_empty() => ("no Option offers it", Tally::default()),
                    _ => ("nobody assumes a Role that offers it", self.last_chance(verb)),
                };
            return self.add(VerbNeverHappens, place, name(), detail, &chance);
        }
        let roles = program.roles_of(verb);
        let expects_replies = roles.iter().any(|&role| !program.options_of(role).is_empty());
        if expects_replies && tally.unanswered.times * 2 > tally.performed.times {
            let detail = format!("{} times of {}", tally.unanswered.times, tally.performed.times);
            self.add(Unanswered, place, name(), detail, &tally.unanswered);
        }
        for &role in roles {
            self.about_role(role, &tally.performed);
        }
    }

    /// The nearest thing that does happen, on the way to a Verb that does not.
    fn last_chance(&self, verb: VerbId) -> Tally {
        let chain = Chain::of(self.program, Goal::Verb(verb), |it| self.survey.tally(it).times > 0);
        chain.last_met.map(|it| *self.survey.tally(it)).unwrap_or_default()
    }

    fn about_role(&mut self, role: RoleId, chance: &Tally) {
        let place = self.program.role_path(role);
        if self.survey.roles[role].assumed.times == 0 {
            let subject = self.program.world().trail(place).join(" > ");
            return self.add(RoleNeverAssumed, place, subject, "never", chance);
        }
        for &option in self.program.options_of(role) {
            self.about_option(option, role);
        }
    }

    fn about_option(&mut self, option: OptionId, role: RoleId) {
        let (program, survey) = (self.program, self.survey);
        let (tally, of_role, place) =
            (&survey.options[option], &survey.roles[role], program.option_path(option));
        let (assumed, decided) = (&of_role.assumed, &of_role.decided);
        let decisions = decided.times;
        let is_contest = decisions >= ENOUGH_DECISIONS && program.options_of(role).len() > 1;
        let (kind, detail, shown_by) = match tally.won {
            _ if tally.chosen.times == 0 => {
                (OptionNeverChosen, format!("0 times of {}", assumed.times), assumed)
            }
            0 if is_contest => {
                let detail = format!("passed over in all {decisions} choices by scripts");
                (OptionNeverWins, detail, decided)
            }
            won if is_contest && won == decisions => {
                (OptionAlwaysWins, format!("all {decisions} times"), decided)
            }
            _ => return,
        };
        self.add(kind, place, program.world().trail(place).join(" > "), detail, shown_by);
    }

    fn add(
        &mut self,
        kind: FindingKind,
        place: FieldPath,
        subject: String,
        detail: impl ToString,
        tally: &Tally,
    ) {
        let (detail, stories, example) = (detail.to_string(), tally.stories, tally.example);
        self.found.push(Finding { kind, place, subject, detail, stories, example });
    }
}
