//! Answers "Why not?": finds the step that ruled out a Role, an Option or a Verb.

use greenroom_engine::ids::{ActorId, OptionId, RoleId, VerbId};
use greenroom_engine::record::{Fit, Note, Weighed};
use greenroom_engine::script::{Run, Shown};
use greenroom_engine::story::{Choice, HabitObstacle};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Field, FieldPath, Habit, ItemKind, Reply, WordKind};
use greenroom_engine::{NamedChoice, Program, Story};

use super::line::{SpanStyle, StyledLine, say};
use super::option::{OptionRuns, is_true};
use super::{Explanation, RoleAttempt, Turn, Voice, WeighedOption, option, reasons};
use crate::verb_graph::{VerbEdge, planned_by_scripts};

/// Something that an Actor might have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Role(RoleId),
    Option(OptionId),
    Verb(VerbId),
}

impl Explanation {
    /// Why an Actor did not assume a Role, choose an Option or plan a Verb here; or that she did.
    pub fn why_not(&self, story: &Story, actor: ActorId, goal: Goal) -> Vec<StyledLine> {
        let voice = Voice::new(story).about(actor);
        match goal {
            Goal::Role(role) => vec![match self.attempt(voice, actor, role) {
                Ok(_) => say![voice.subject(actor), " did assume ", voice.role(role)].capitalised(),
                Err(why) => why,
            }],
            Goal::Option(option) => self.why_not_option(voice, actor, option),
            Goal::Verb(verb) => self.why_not_verb(voice, actor, verb),
        }
    }

    /// The index of the turn on which an Actor missed a goal, if other values might have changed that.
    pub fn turn_that_missed(&self, story: &Story, actor: ActorId, goal: Goal) -> Option<usize> {
        let program = story.program();
        let is_goal = |option| {
            goal == Goal::Option(option) || program.verb_of(option).map(Goal::Verb) == Some(goal)
        };
        let mut roles = program.role_ids().filter(|&role| {
            goal == Goal::Role(role) || program.options_of(role).iter().any(|&it| is_goal(it))
        });
        let is_reached = |turn: &Turn| {
            turn.assumed().any(|it| goal == Goal::Role(it.role) || it.chosen.is_some_and(is_goal))
        };
        let is_hers_to_weigh =
            |turn: &&Turn| !(turn.is_played || turn.is_asked) || matches!(goal, Goal::Role(_));
        let has_reached = self.turns().any(|turn| turn.actor == actor && is_reached(turn));
        let turn =
            roles.find_map(|role| self.turn_for(story, actor, role).filter(is_hers_to_weigh))?;
        self.turns().position(|it| std::ptr::eq(it, turn)).filter(|_| !has_reached)
    }

    /// The turn on which an Actor tried a Role, or would have come to it.
    fn turn_for(&self, story: &Story, actor: ActorId, role: RoleId) -> Option<&Turn> {
        let verb = verb_of_role(story.program(), role);
        let answers = |turn: &Turn| turn.to.map(|(event, _)| story.history()[event].sentence.verb);
        self.turns().rfind(|turn| turn.actor == actor && answers(turn) == verb)
    }

    /// The turn and the attempt in which she assumed a Role, or why she did not assume it.
    fn attempt(
        &self,
        voice: Voice,
        actor: ActorId,
        role: RoleId,
    ) -> Result<(&Turn, &RoleAttempt), StyledLine> {
        let Some(turn) = self.turn_for(voice.story, actor, role) else {
            return Err(self.why_no_turn(voice, actor, role).capitalised());
        };
        let missed = say![voice.subject(actor), " did not assume "].capitalised();
        match (turn.roles.iter().find(|attempt| attempt.role == role), turn.assumed().last()) {
            (Some(attempt), _) if attempt.fit == Fit::Assumed => Ok((turn, attempt)),
            (Some(attempt), _) => Err(say![missed, attempt.why.clone()]),
            (None, Some(RoleAttempt { why, .. })) if turn.to.is_some() => {
                Err(say![missed, voice.role(role), ": an earlier Role fitted, ", why.clone()])
            }
            (None, _) => Err(why_habit_was_not_tried(voice, actor, role)),
        }
    }

    fn why_no_turn(&self, voice: Voice, actor: ActorId, role: RoleId) -> StyledLine {
        let Some(verb) = verb_of_role(voice.program(), role) else {
            return why_habit_was_not_tried(voice, actor, role);
        };
        let history = voice.story.history();
        let Some(cycle) = self.cycles.iter().rfind(|it| history[it.event].sentence.verb == verb)
        else {
            let role = voice.role(role);
            return say![role, " is a Role of ", voice.value(verb), ", which did not happen here"];
        };
        match cycle.absences.iter().find(|absence| absence.actor == actor) {
            Some(absence) => say![voice.subject(actor), " ", absence.after("had no turn: ")],
            None if cycle.is_news => say![voice.does(actor, "was"), " not told"],
            None => say![voice.possessive(actor), " turn has not come yet"],
        }
    }

    fn why_not_option(&self, voice: Voice, actor: ActorId, option: OptionId) -> Vec<StyledLine> {
        let (turn, attempt) = match self.attempt(voice, actor, voice.program().role_of(option)) {
            Ok(found) => found,
            Err(why) => return why_habit_would_lose(voice, actor, option).unwrap_or(vec![why]),
        };
        let weighing = attempt.options.iter().find(|it| it.option == option);
        let name = weighing.map_or_else(|| voice.option(option, &[]), |it| it.sentence.clone());
        // An idle Actor weighs the Options of all her Habits together.
        let rivals = turn.roles.iter().filter(|it| turn.to.is_none() || it.role == attempt.role);
        let chosen = rivals.filter_map(|it| it.chosen).next_back();
        let winner = turn.weighings().find(|it| Some(it.option) == chosen);
        let line = match (attempt.hijacker, weighing) {
            _ if chosen == Some(option) => say![voice.subject(actor), " did choose ", name],
            (Some(hijacker), _) => {
                let hijacker = voice.subject(hijacker);
                say![voice.subject(actor), " could not plan: ", hijacker, " hijacked the Event"]
            }
            (None, None) if turn.is_played => "The player chose otherwise".into(),
            (None, None) if turn.is_asked => {
                "It is on offer, and the player has yet to choose".into()
            }
            (None, None) => {
                "The player was not asked, having chosen to wait, or because the story was over"
                    .into()
            }
            (None, Some(weighing)) if weighing.inclination().is_none() => {
                return why_invalid(weighing);
            }
            (None, Some(weighing)) => say![name, outscored(voice, weighing, winner)],
        };
        vec![line.capitalised()]
    }

    fn why_not_verb(&self, voice: Voice, actor: ActorId, verb: VerbId) -> Vec<StyledLine> {
        let (story, program) = (voice.story, voice.program());
        let plans = story.state().plans[actor].iter();
        if let Some(position) = plans.map(|plan| plan.sentence.verb).position(|it| it == verb) {
            let waiting = reasons::waiting_plan(story, actor, position);
            return vec![say![voice.does(actor, "has"), " that Plan: ", waiting.why].capitalised()];
        }
        let options = program.options_planning(verb);
        let answered = |option| verb_of_role(program, program.role_of(option));
        let is_here =
            |verb| self.cycles.iter().any(|it| story.history()[it.event].sentence.verb == verb);
        let mut lines = Vec::new();
        for option in options.iter().copied().filter(|&it| answered(it).is_none_or(is_here)) {
            let why = self.why_not_option(voice, actor, option);
            lines.extend(why.into_iter().filter(|line| !lines.contains(line)).collect::<Vec<_>>());
        }
        for (place, _) in program.scheduled_verbs().filter(|it| it.1 == verb).take(3) {
            let title = program.world().title_of(place.item).unwrap_or_default();
            lines.push(say![format!("The Timetable has it for “{title}”")].leading_to(place));
        }
        let world = program.world();
        let is_intend = |edge: &VerbEdge| {
            edge.to == verb && world.script_at(edge.from).is_some_and(|it| it.contains("intend"))
        };
        for edge in planned_by_scripts(program).into_iter().filter(is_intend).take(3) {
            let place = world.describe(edge.from);
            lines.push(say![format!("An effect can plan it: {place}")].leading_to(edge.from));
        }
        if lines.is_empty() {
            let mut answers: Vec<_> = options.iter().copied().filter_map(answered).collect();
            answers.dedup();
            let answers = StyledLine::listing(answers.into_iter().map(|verb| voice.value(verb)));
            lines.push(match answers.is_empty() {
                true => say!["No Option anywhere plans ", voice.value(verb)],
                false => {
                    say!["No Option here plans ", voice.value(verb), ". It is a reply to ", answers]
                }
            });
        }
        lines
    }
}

/// Why an Actor who has not tried a Habit here did not assume it, going by how things stand.
fn why_habit_was_not_tried(voice: Voice, actor: ActorId, role: RoleId) -> StyledLine {
    use HabitObstacle::*;
    let (story, place) = (voice.story, voice.program().role_path(role));
    let is = |words: &str| voice.is(actor, words);
    let setting = |words: &str, field| StyledLine::from(words).leading_to(place.item.field(field));
    let unmet = story.try_habit(actor, role).filter(|run| !is_true(run));
    let why = match (story.habit_obstacle(actor, role), unmet) {
        (Some(WrongPlayer), _) => super::turn::wrong_player(voice, role),
        (Some(Spent), _) if !voice.program().world().habits[place.item.index].once => {
            setting("it happens once for each Actor, and has for this one", Habit::once)
        }
        (Some(Spent), _) => setting("it happens only once, and already has", Habit::once),
        (Some(TooEarly(minute)), _) => {
            setting(&format!("it does not start until {}", voice.time(minute)), Habit::from_minute)
        }
        (Some(Inactive), _) => is("inactive"),
        (Some(Unconscious), _) => is("unconscious"),
        (Some(OnTheWay), _) => is("on the way elsewhere"),
        (Some(OccupiedUntil(minute)), _) => is(&format!("occupied until {}", voice.time(minute))),
        (_, Some(run)) => voice.why(&run),
        (Some(HasActed), None) => {
            say![voice.does(actor, "has"), " done something else in this minute"]
        }
        (Some(RestsUntil(minute)), None) => {
            format!("the player chose to wait, and is not asked again until {}", voice.time(minute))
                .into()
        }
        (None, None) if story.state().ending.is_some() => {
            "it fits, but the story ends first".into()
        }
        (None, None) => {
            say!["it fits, but ", voice.possessive(actor), " next turn has not come yet"]
        }
    };
    say![voice.subject(actor), " did not assume ", voice.role(role), ": ", why].capitalised()
}

/// If a Habit fits an Actor who has yet to try it, what would keep her from one of its Options even so.
fn why_habit_would_lose(voice: Voice, actor: ActorId, option: OptionId) -> Option<Vec<StyledLine>> {
    let (story, role) = (voice.story, voice.program().role_of(option));
    let fits = verb_of_role(story.program(), role).is_none()
        && story.habit_obstacle(actor, role).is_none()
        && story.try_habit(actor, role).is_none_or(|run| is_true(&run));
    let mut notes = fits.then(|| story.weigh(actor, None, option))?;
    let Note::OptionWeighed(_, words, weighed) = notes.pop()? else { return None };
    let (repeats, runs) = (&option::repeats_in(&notes), &runs_in(voice, notes));
    let weighing =
        option::read(&OptionRuns { voice, actor, option, runs, repeats }, &words, weighed);
    let is_played = story.facts().protagonist == Some(actor);
    match weighing.inclination() {
        None => Some(why_invalid(&weighing)),
        Some(score) if score > -1.0 || is_played => None,
        Some(_) => {
            let why = outscored(voice, &weighing, None);
            Some(vec![say![weighing.sentence, why].capitalised()])
        }
    }
}

fn why_invalid(weighing: &WeighedOption) -> Vec<StyledLine> {
    let was = if weighing.weighed == Weighed::Closed { " was " } else { " was not valid: " };
    let line = say![weighing.sentence.clone(), was, weighing.why.clone()];
    [line].into_iter().chain(weighing.words.clone()).collect()
}

fn runs_in(voice: Voice, notes: Vec<Note>) -> Vec<(FieldPath, Run)> {
    let runs = notes.into_iter().filter_map(|note| match note {
        Note::Ran(run) => Some((voice.place_of(run.script), run)),
        _ => None,
    });
    runs.collect()
}

fn outscored(voice: Voice, loser: &WeighedOption, winner: Option<&WeighedOption>) -> StyledLine {
    let score = loser.inclination().unwrap_or_default();
    let shown = voice.value(score);
    match winner.and_then(|it| Some((it.sentence.clone(), it.inclination()?))) {
        None => say![" has an Inclination of ", shown, ", and only one above −1 can win"],
        Some((winner, best)) if best == score => {
            say![" tied at ", shown, " with ", winner, ", which is listed first"]
        }
        Some((winner, best)) => {
            let scores = say![" (", shown, " against ", voice.value(best), "): "];
            say![" was outscored by ", voice.value(best - score), scores, winner, " won"]
        }
    }
}

/// Why the player, who is being asked, cannot make a choice.
pub fn refusal(story: &Story, named: &NamedChoice) -> StyledLine {
    let (program, Some(offer)) = (story.program(), story.offer()) else {
        return StyledLine::default();
    };
    let voice = Voice::new(story).about(offer.actor);
    if let Some(why) = super::conversation::refusal(voice, story, named) {
        return why;
    }
    let Some(name) = &named.verb else {
        return match named.resolve(program).map(|choice| choice.as_wait()) {
            None => {
                "with no Verb, the words can only be “wait” and a time such as “2:20 pm”".into()
            }
            Some(Some(_)) if offer.reply.is_some() => {
                "the player can wait only when idle, and is being asked for a reply".into()
            }
            Some(_) => "the Role demands an answer".into(),
        };
    };
    let Some(Value::Verb(verb)) = program.word(WordKind::Verb, name) else {
        return format!("there is no Verb “{name}”").into();
    };
    let Some(choice) = named.resolve(program) else {
        let sockets = &program.verb(verb).sockets;
        let mut words = sockets.iter().zip(&named.words);
        return match words.find(|(socket, word)| program.word(socket.kind(), word).is_none()) {
            Some((socket, word)) => {
                format!("there is no {} “{word}”", socket.kind().label()).into()
            }
            None => {
                let names = StyledLine::listing(sockets.iter().map(|socket| socket.name().into()));
                let words = if names.is_empty() { "no words".into() } else { names };
                say![voice.value(verb), " takes ", words]
            }
        };
    };
    let (she_is, verb) = (voice.does(offer.actor, "is"), voice.value(verb));
    match (story.notes_on_choosing(&choice), offer.reply) {
        (Some((option, notes)), _) => objection(voice, offer.actor, option, &choice, notes),
        (None, Some((event, role))) => {
            let replying = say![" replying to ", voice.event(event), " as ", voice.role(role)];
            say![she_is, replying, ", and no Option there plans ", verb]
        }
        (None, None) => say![she_is, " idle, and no Habit that fits offers ", verb],
    }
}

/// Why an Option rejects the words that the player chose.
fn objection(
    voice: Voice,
    actor: ActorId,
    option: OptionId,
    choice: &Choice,
    notes: Vec<Note>,
) -> StyledLine {
    let (repeats, runs) = (&option::repeats_in(&notes), &runs_in(voice, notes));
    let of = OptionRuns { voice, actor, option, runs, repeats };
    let is_hers = |(socket, word)| choice.words.get(socket) == Some(&word);
    if let Some(repeat) = repeats.iter().find(|it| it.word.is_none_or(is_hers)) {
        return say!["it would be a repeat: ", of.repeat(repeat)];
    }
    if of.at(Reply::only_if).any(|run| !is_true(run)) {
        return say!["the Option is ", of.closed()];
    }
    let mut objections = choice.words.iter().enumerate().filter_map(|(socket, &word)| {
        let name = SpanStyle::Plain.write(of.socket_name(socket));
        if let Some(run) = of.at(Field::Is(socket)).find(|run| run.result != Shown::Value(word)) {
            let line =
                say!["its ", name, " is ", voice.shown(&run.result), ", not ", voice.value(word)];
            return Some(line.leading_to(voice.place_of(run.script)));
        }
        let run =
            of.at(Field::Acceptable(socket)).find(|it| it.candidate == word && !is_true(it))?;
        Some(say![voice.value(word), " is not Acceptable as its ", name, ": ", voice.why(run)])
    });
    objections.next().unwrap_or_else(|| {
        let line =
            say!["it names something that is not among the words open to ", voice.object(actor)];
        line.leading_to(voice.program().option_path(option))
    })
}

/// The Verb that a Role answers, unless it is a Habit's.
pub(crate) fn verb_of_role(program: &Program, role: RoleId) -> Option<VerbId> {
    let item = program.role_path(role).item;
    (item.kind == ItemKind::Verb).then(|| VerbId::new(item.index))
}
