//! `greenroom survey`

mod questions;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use greenroom::views::survey::extent;
use greenroom_authoring::condition::kept_questions;
use greenroom_authoring::search::{SearchProgress, why_never};
use greenroom_authoring::survey::{Finding, LieTally, Method, Progress, Sample, Survey, Tally};
use greenroom_engine::Program;
use greenroom_engine::world::ItemKind;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use self::questions::{Asked, goal_named};
use super::find::{diagnosis_json, diagnosis_text};
use super::rehearse::Player;
use super::{CliResult, Failure, LoadedWorld, Output, with_progress};

/// How many findings of one kind the plain report lists.
const MOST_LISTED: usize = 12;
/// The longest that `--why` reads stories for.
const WHY_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// A .greenroom, .ron, .stw or .storyworld file
    world: PathBuf,
    /// How many stories to play
    #[arg(long, default_value = "2000")]
    stories: NonZero<u64>,
    /// The first story's seed; the rest count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Who stands in for the player
    #[arg(long, value_enum, default_value_t = Player::Random)]
    player: Player,
    /// Count the stories in which this is ever true, such as 'ending == "Bees"'
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    ask: Option<String>,
    /// Say why a Verb, Role or Option never happens: "kiss", "kiss > husband" or "kiss > husband > duel"
    #[arg(long, value_name = "NAME")]
    why: Option<String>,
    /// Read the first N stories as the player would, for slips of continuity
    #[arg(long, value_name = "N", num_args = 0..=1, default_value_t = 0, default_missing_value = "100")]
    continuity: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> CliResult {
    let loaded = LoadedWorld::open(&args.world)?;
    let program = &loaded.program;
    let asked = args.ask.as_deref().map(|source| loaded.condition(source)).transpose()?;
    let goal = args.why.as_deref().map(|name| goal_named(program, name)).transpose()?;
    loaded.print_problems();
    // Those that the world keeps have names, and the one that was asked here has none.
    let kept = kept_questions(program)
        .map(|(index, it)| (Some(&*program.world().questions[index].name), it));
    let (names, questions): (Vec<_>, _) = kept.chain(asked.map(|it| (None, it))).unzip();
    let method =
        Method { stand_in: args.player.into(), questions, stories_to_read: args.continuity };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Failure::Usage(format!("Cannot start the jobs: {error}")))?;
    let (sample, progress) =
        (Sample { stories: args.stories.get(), first_seed: args.seed }, &Progress::default());
    let update = |bar: &ProgressBar| bar.set_position(progress.stories());
    let play = || pool.install(|| Survey::run_with(program, sample, &method, progress));
    let survey = with_progress(ProgressBar::new(sample.stories), update, play);
    let why =
        goal.map(|goal| why_never(program, &survey, goal, WHY_TIME, &SearchProgress::default()));
    let answers = names.into_iter().zip(&method.questions).zip(&survey.answers);
    let answers = answers.map(|((name, question), answer)| Asked { name, question, answer });
    if args.json {
        let mut json = as_json(&survey, program);
        let (kept, asked): (Vec<_>, Vec<_>) = answers.partition(|it| it.name.is_some());
        json["questions"] = kept.iter().map(|it| it.as_json(program)).collect();
        asked.iter().for_each(|it| json["asked"] = it.as_json(program));
        why.iter().for_each(|it| json["why"] = diagnosis_json(it));
        return Ok(out.json(&json)?);
    }
    if args.continuity > 0 || (args.ask.is_none() && why.is_none()) {
        report(&survey, program, out)?;
        if args.continuity == 0 && program.start().protagonist.is_some() {
            let hint = "To have the stories read for slips that a player would catch";
            writeln!(out, "\n{hint}, add --continuity.")?;
        }
    } else {
        writeln!(out, "{}.", extent(&survey))?;
    }
    for answer in answers.filter(|it| it.name.is_none() || args.ask.is_none()) {
        answer.print(&survey, program, out)?;
    }
    if let Some(why) = &why {
        writeln!(out, "\n{}", diagnosis_text(why))?;
    }
    Ok(())
}

fn report(survey: &Survey, program: &Program, out: &mut Output) -> io::Result<()> {
    let share = |tally: &Tally| format!("{:>5.1}%", 100.0 * survey.share(tally));
    let seed =
        |tally: &Tally| tally.example.map(|it| format!(" (seed {})", it.seed)).unwrap_or_default();
    writeln!(out, "{}.", extent(survey))?;
    let [shortest, median, longest] = [0.0, 0.5, 1.0].map(|share| survey.length_at(share));
    writeln!(out, "Lengths in Events: shortest {shortest}, median {median}, longest {longest}.")?;
    writeln!(out, "\nEndings")?;
    for (ending, tally) in &survey.endings {
        writeln!(out, "  {}  {}{}", share(tally), ending.name(), seed(tally))?;
    }
    writeln!(out, "\nVerbs, by the share of stories that have them")?;
    for (verb, tally) in program.world().verbs.iter().zip(&survey.verbs) {
        writeln!(out, "  {}  {}{}", share(&tally.performed), verb.name, seed(&tally.performed))?;
    }
    if !survey.lies.is_empty() {
        let stages = "told, believed at the end, and found out";
        writeln!(out, "\nLies, by the share of stories in which they are {stages}")?;
    }
    for (lie, LieTally { told, believed, found_out, .. }) in survey.commonest_lies() {
        writeln!(
            out,
            "  {}  {lie}{}",
            [told, believed, found_out].map(share).join(" "),
            seed(told)
        )?;
    }
    for findings in survey.findings(program).chunk_by(|one, next| one.kind == next.kind) {
        writeln!(out, "\n{}", findings[0].kind.heading())?;
        for Finding { subject, detail, example, .. } in findings.iter().take(MOST_LISTED) {
            let example = example.map(|it| format!(" (seed {}, Event {})", it.seed, it.event + 1));
            writeln!(out, "  {subject}: {detail}{}", example.unwrap_or_default())?;
        }
        if findings.len() > MOST_LISTED {
            writeln!(out, "  and {} more, which --json lists", findings.len() - MOST_LISTED)?;
        }
    }
    Ok(())
}

fn as_json(survey: &Survey, program: &Program) -> Value {
    let world = program.world();
    let entry = |mut about: Value, tally: &Tally| {
        about["stories"] = tally.stories.into();
        about["times"] = tally.times.into();
        about["example_seed"] = tally.example.map(|moment| moment.seed).into();
        about["example_event"] = tally.example.map(|moment| moment.event).into();
        about
    };
    let at = |place| json!({"where": world.trail(place).join(" > ")});
    let verbs = world.verbs.iter().zip(&survey.verbs);
    let verbs = verbs.map(|(verb, it)| entry(json!({"name": verb.name}), &it.performed));
    let roles =
        program.role_ids().map(|id| entry(at(program.role_path(id)), &survey.roles[id].assumed));
    let options = program
        .option_ids()
        .map(|id| entry(at(program.option_path(id)), &survey.options[id].chosen));
    let endings =
        survey.endings.iter().map(|(ending, tally)| entry(json!({"name": ending.name()}), tally));
    let lengths =
        survey.lengths.iter().map(|(events, tally)| entry(json!({"events": events}), tally));
    let failures = survey.failures.iter().map(|(&(script, failure), tally)| {
        entry(json!({"where": world.describe(program.script_path(script)), "why": failure.to_string()}), tally)
    });
    let findings = survey.findings(program).into_iter().map(|finding| {
        json!({
            "kind": finding.kind.heading(),
            "where": finding.subject,
            "detail": finding.detail,
            "stories": finding.stories,
            "example_seed": finding.example.map(|moment| moment.seed),
            "example_event": finding.example.map(|moment| moment.event),
        })
    });
    let lies = survey.commonest_lies().into_iter().map(|(lie, tally)| {
        let (believed, found_out) = (tally.believed.stories, tally.found_out.stories);
        entry(json!({"lie": lie, "believed": believed, "found_out": found_out}), &tally.told)
    });
    let appointments =
        world.items(ItemKind::Appointment).zip(&survey.appointments).map(|(item, it)| {
            json!({
                "where": world.title_of(item),
                "on_time": it.on_time.times,
                "late": it.late.times,
                "missed": it.broken.times,
                "excused": it.excused.times,
            })
        });
    json!({
        "stories": survey.stories,
        "events": survey.events,
        "verbs": Value::from_iter(verbs),
        "roles": Value::from_iter(roles),
        "options": Value::from_iter(options),
        "endings": Value::from_iter(endings),
        "appointments": Value::from_iter(appointments),
        "lengths": Value::from_iter(lengths),
        "lies": Value::from_iter(lies),
        "failures": Value::from_iter(failures),
        "findings": Value::from_iter(findings),
    })
}
