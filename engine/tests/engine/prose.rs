//! Templates, told through real stories.

use greenroom_authoring::edit::{rename, rename_socket};
use greenroom_engine::preview::preview;
use greenroom_engine::prose::Prose;
use greenroom_engine::template;

use crate::prelude::*;

const PARLOUR: &str = r#"World(
    traits: [Trait(name: "Fearful_Angry")],
    actors: [
        Actor(name: "Nora", pronouns: She, stage: "parlour", traits: {"Fearful_Angry": 0.7}),
        Actor(name: "Tom", pronouns: He, stage: "parlour"),
        Actor(name: "Sam", stage: "parlour"),
        Actor(name: "Edith", pronouns: She, stage: "attic"),
    ],
    stages: [Stage(name: "parlour"), Stage(name: "attic"), Stage(name: "upper floor", called: "upstairs")],
    props: [Prop(name: "the letter", owner: "Nora"), Prop(name: "apple"), Prop(name: "pearls", plural: true)],
    settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom]),
    verbs: [
        Verb(name: "accuse", sockets: [Actor("object"), Prop("item")]),
        Verb(name: "tell", sockets: [Actor("object"), Event("news")], audience: "from afar",
             text: "{subject} tells {object} that {news}.",
             consequences: ["tell(this.subject, this.object, this.news)"]),
        Verb(name: "nod", sockets: [Event("news")], audience: "known to all", text: "{subject} nods.",
             consequences: ["tell(this.subject, Edith, this.news)"]),
    ],
)"#;
const ACCUSE: VerbId = VerbId::new(0);

fn world(text: &str) -> World {
    let mut world = ron(PARLOUR);
    Arc::make_mut(&mut world.verbs[0]).text = text.into();
    world
}

fn word(program: &Program, name: &str) -> Value {
    let kinds = [WordKind::Actor, WordKind::Prop, WordKind::Event];
    kinds.into_iter().find_map(|kind| program.word(kind, name)).unwrap()
}

fn story(world: World, reader: &str) -> Story {
    let world = World { protagonist: Some(reader.into()), ..world };
    Story::new(Program::new(world), Luck::Seed(0), Detail::Narrated)
}

/// Performs a Verb. The first name is the Subject's.
fn perform(story: &mut Story, verb: usize, names: &[&str]) -> EventId {
    let words: Vec<_> = names.iter().map(|name| word(story.program(), name)).collect();
    story.stage_plan(words[0].actor().unwrap(), VerbId::new(verb), &words[1..]);
    let event = std::iter::repeat_with(|| story.step()).take(500).find_map(|step| match step {
        Step::Event(event) => Some(event),
        _ => None,
    });
    while !matches!(story.step(), Step::Minute(_) | Step::Over) {}
    event.unwrap()
}

fn told(world: World, reader: &str, names: &[&str]) -> Prose {
    let mut story = story(world, reader);
    let event = perform(&mut story, 0, names);
    story.text(event).unwrap().as_read.clone()
}

/// Each template as Nora reads it, who is its Subject, and as Tom does, who is its object.
fn readings(templates: &[&str]) -> String {
    let lines = templates.iter().map(|template| {
        assert!(!Program::new(world(template)).has_errors(), "{template}");
        let read = |reader| told(world(template), reader, &["Nora", "Tom", "the letter"]);
        format!("{} / {}\n", read("Nora"), read("Tom"))
    });
    lines.collect()
}

#[test]
fn verbs_agree_with_the_reader() {
    let found = readings(&[
        "{subject} accuses {object} of taking {item}.",
        "{subject} is tired, but rises and goes out.",
        "{subject} quietly tries the door, then watches {object} and sighs.",
        "{subject} doesn’t know what {object} has done.",
        "{subject}, shaking, unbuttons {their} coat.",
        "{subject} turns to {object}, who shrugs and leaves.",
        "{subject} stands before {object} and bows.",
        "When {object} speaks, {subject} flinches.",
        "{subject} says {object} is lying.",
        "A bell means {object} is wanted.",
        "Somewhere past the gates {subject} remembers the dog, and stops.",
        "{subject} takes {item}, a thin thing, and pockets it.",
        "{subject} greets Mr. Ash and sits. Then {they} waits.",
        "{subject} and {object} are alone.",
        "{subject} kneels and {subject: genuflects|genuflect}.",
        "{they} are late, and {object: they}'re cross.",
    ]);
    expect![[r#"
        You accuse Tom of taking the letter. / Nora accuses you of taking the letter.
        You are tired, but rise and go out. / Nora is tired, but rises and goes out.
        You quietly try the door, then watch Tom and sigh. / Nora quietly tries the door, then watches you and sighs.
        You don’t know what Tom has done. / Nora doesn’t know what you have done.
        You, shaking, unbutton your coat. / Nora, shaking, unbuttons her coat.
        You turn to Tom, who shrugs and leaves. / Nora turns to you, who shrug and leave.
        You stand before Tom and bow. / Nora stands before you and bows.
        When Tom speaks, you flinch. / When you speak, Nora flinches.
        You say Tom is lying. / Nora says you are lying.
        A bell means Tom is wanted. / A bell means you are wanted.
        Somewhere past the gates you remember the dog, and stop. / Somewhere past the gates Nora remembers the dog, and stops.
        You take the letter, a thin thing, and pocket it. / Nora takes the letter, a thin thing, and pockets it.
        You greet Mr. Ash and sit. Then you wait. / Nora greets Mr. Ash and sits. Then she waits.
        You and Tom are alone. / Nora and you are alone.
        You kneel and genuflect. / Nora kneels and genuflects.
        You are late, and he's cross. / She is late, and you're cross.
    "#]].assert_eq(&found);
}

#[test]
fn nouns_and_other_subjects_are_left_alone() {
    let found = readings(&[
        "{subject} gives {object} flowers.",
        "The sight of {subject} calms the dog, and a maid brings {object} towels.",
        "Having thrown {object} crumbs, {subject} sleeps.",
        "{subject} gathers the cups and saucers.",
        "{subject} waits, hands on hips, eyes blazing.",
        "{subject} knocks, and the door opens and swings wide.",
        "{subject} listens while the clock whirs and strikes.",
        "{subject} pats the dog, which barks and runs.",
        "{subject}'s hand shakes and drops.",
        "{subject} offers hugs and {\"kisses\"}.",
    ]);
    expect![[r#"
        You give Tom flowers. / Nora gives you flowers.
        The sight of you calms the dog, and a maid brings Tom towels. / The sight of Nora calms the dog, and a maid brings you towels.
        Having thrown Tom crumbs, you sleep. / Having thrown you crumbs, Nora sleeps.
        You gather the cups and saucers. / Nora gathers the cups and saucers.
        You wait, hands on hips, eyes blazing. / Nora waits, hands on hips, eyes blazing.
        You knock, and the door opens and swings wide. / Nora knocks, and the door opens and swings wide.
        You listen while the clock whirs and strikes. / Nora listens while the clock whirs and strikes.
        You pat the dog, which barks and runs. / Nora pats the dog, which barks and runs.
        Your hand shakes and drops. / Nora's hand shakes and drops.
        You offer hugs and kisses. / Nora offers hugs and kisses.
    "#]].assert_eq(&found);
}

#[test]
fn pronouns_possessives_articles_and_capitals() {
    let found = readings(&[
        "{subject} takes {object}'s hand in {theirs}, and steadies {themself}.",
        "{object: their} eyes follow {them}.",
        "{subject} reads {item.owner}’s {item}.",
        "{subject} blames {item.owner}.",
        "{item} is gone. {pearls} is gone too, and {pearls: they} was new.",
        "A {apple}, an {item}, a {pearls}, {their} old {item: noun}, a [odd|odd] smell.",
        "{subject} goes from {this.stage} to {`upper floor`}.",
        "{all(a in cast where a.stage == parlour)} is here.",
        "{subject: name} is {Fearful_Angry}: {subject.Fearful_Angry}.",
    ]);
    expect![[r#"
        You take Tom's hand in yours, and steady yourself. / Nora takes your hand in hers, and steadies herself.
        His eyes follow you. / Your eyes follow her.
        You read your letter. / Nora reads her letter.
        You blame yourself. / Nora blames herself.
        The letter is gone. The pearls are gone too, and they were new. / The letter is gone. The pearls are gone too, and they were new.
        An apple, a letter, some pearls, your old letter, an odd smell. / An apple, a letter, some pearls, her old letter, an odd smell.
        You go from the parlour upstairs. / Nora goes from the parlour upstairs.
        You, Tom and Sam are here. / Nora, you and Sam are here.
        Nora is angry: 0.7. / Nora is angry: 0.7.
    "#]].assert_eq(&found);
    let text = "{subject} is here, but {they} is leaving and takes {their} time.";
    let sam = told(world(text), "Tom", &["Sam", "Tom", "apple"]);
    assert_eq!(sam.as_str(), "Sam is here, but they are leaving and take their time.");
}

#[test]
fn speech_keeps_names_and_turns_its_tag() {
    let found = readings(&[
        "“Sit down, {object},” says {subject}, and turns {their} back.",
        "\"Why?\" {subject} asks. \"Why?\" {subject} looks away.",
        "{subject} says, “{item} is {object}'s,” and leaves.",
    ]);
    expect![[r#"
        “Sit down, Tom,” you say, and turn your back. / “Sit down, Tom,” says Nora, and turns her back.
        "Why?" you ask. "Why?" You look away. / "Why?" Nora asks. "Why?" Nora looks away.
        You say, “The letter is Tom's,” and leave. / Nora says, “The letter is Tom's,” and leaves.
    "#]].assert_eq(&found);
}

#[test]
fn passages_follow_conditions_and_numbers() {
    let found = readings(&[
        "{subject} {if subject.Fearful_Angry > 0: glares|smiles} {if object.Fearful_Angry > 0: too}.",
        "{subject} is {subject.Fearful_Angry: afraid|calm|annoyed|furious}.",
        "{object} is {object.Fearful_Angry: afraid|calm|annoyed|furious}.",
        "{if me == object: It stings.|{if item.owner == subject: Fair enough.}}",
        "{if item.carrier.Fearful_Angry > 0: Yes|No}, {item.carrier} has it.",
        "{if now > 5 then \"late\" else \"early\"} days.",
    ]);
    expect![[r#"
        You glare. / Nora glares.
        You are furious. / Nora is furious.
        Tom is calm. / You are calm.
        Fair enough. / It stings.
        No, someone has it. / No, someone has it.
        Early days. / Early days.
    "#]]
    .assert_eq(&found);
}

#[test]
fn emphasis_and_paragraphs_leave_no_marks() {
    let text = "  One *soft {object}*,\r\n\r\n\r\n**two**\n  2*3*4 * 5 [sic] a|b \\n </script>";
    let prose = told(world(text), "Nora", &["Nora", "Tom", "apple"]);
    let runs = prose.paragraphs().into_iter().map(|runs| {
        runs.iter().map(|it| (it.text, it.style.emphasis, it.style.strong)).collect::<Vec<_>>()
    });
    let first = vec![("One ", false, false), ("soft Tom", true, false), (",", false, false)];
    let second = vec![("two\n", false, true), ("2*3*4 * 5 [sic] a|b \\n </script>", false, false)];
    assert_eq!(runs.collect::<Vec<_>>(), [first, second]);
}

#[test]
fn english_can_be_turned_off_and_labels_reworded() {
    let mut german =
        world("{subject: Who} {subject: gibt|geben|gibst} {object} {item}. {subject} sees");
    german.presentation.english = false;
    german.presentation.labels =
        [("you", "du"), ("you_as_object", "dir")].map(|(key, it)| (key.into(), it.into())).into();
    let read = |reader| told(german.clone(), reader, &["Nora", "Tom", "apple"]).to_string();
    assert_eq!(read("Nora"), "Du gibst Tom apple. du sees");
    assert_eq!(read("Tom"), "Nora gibt dir apple. Nora sees");
}

#[test]
fn menus_summaries_and_clauses_come_from_the_text() {
    let lines = [
        "{subject} accuses {object} of taking {item}. Nobody stirs.",
        "{subject} [snatches|grabs] {item}{if now > 0: at last} and hides it from {object}.",
        "{subject} is sorry, and begs {object}'s pardon.",
        "{subject} {if item.visible: finds|misses} {item}.",
        "“Thief!” cries {subject}.",
        "",
    ]
    .map(|text| {
        let mut story = story(world(text), "Nora");
        let event = perform(&mut story, 0, &["Tom", "Nora", "apple"]);
        let words = ["Tom", "apple"].map(|name| word(story.program(), name));
        let (blank, full) = (story.menu_entry(ACCUSE, &[]), story.menu_entry(ACCUSE, &words));
        let summary = story.summary(&story.history()[event].sentence);
        format!("{blank} / {full} / {summary} / {}\n", story.clause(event))
    });
    expect![[r#"
        Accuse someone of taking something / Accuse Tom of taking the apple / Tom accuses Nora of taking the apple / Tom accused you of taking the apple
        Snatch something and hide it from someone / Snatch the apple and hide it from Tom / Tom snatches the apple and hides it from Nora / Tom snatched the apple and hid it from you
        Be sorry, and beg someone's pardon / Be sorry, and beg Tom's pardon / Tom is sorry, and begs Nora's pardon / Tom was sorry, and begged your pardon
        Accuse someone / Accuse Tom (the apple) / Tom accuses Nora (the apple) / Tom accused you (the apple)
        Accuse someone / Accuse Tom (the apple) / Tom accuses Nora (the apple) / Tom accused you (the apple)
        Accuse someone / Accuse Tom (the apple) / Tom accuses Nora (the apple) / Tom accused you (the apple)
    "#]].assert_eq(&lines.concat());
}

#[test]
fn the_player_reads_only_what_reaches_her() {
    let mut story = story(world("{subject} steals {item} from {object}."), "Edith");
    perform(&mut story, 0, &["Tom", "Nora", "apple"]);
    perform(&mut story, 0, &["Sam", "Nora", "pearls"]);
    assert_eq!(passages(&story), [""; 0]);
    let telling = perform(&mut story, 1, &["Nora", "Edith", "Event 1"]);
    perform(&mut story, 1, &["Nora", "Tom", "Event 2"]);
    assert_eq!(passages(&story), ["Nora tells you that Tom stole the apple from Nora."]);
    let overview = story.text(telling).unwrap().overview.as_str();
    assert_eq!(overview, "Nora tells Edith that Tom stole the apple from Nora.");
    perform(&mut story, 2, &["Nora", "Event 2"]);
    let learnt = "You learn that Sam stole the pearls from Nora.";
    assert_eq!(passages(&story)[1..], ["Nora nods.", learnt]);
}

#[test]
fn variants_are_all_used_and_never_twice_running() {
    let mut story = story(world("[a|b|c]"), "Nora");
    for round in 0..40 {
        let event = perform(&mut story, 0, &[["Tom", "Edith"][round % 2], "Sam", "apple"]);
        let text = story.text(event).unwrap();
        assert_eq!(text.as_read, text.overview);
    }
    let page = passages(&story);
    assert_eq!(page.len(), 20);
    assert!(page.windows(2).all(|pair| pair[0] != pair[1]), "{page:?}");
    assert!(page.chunks_exact(3).all(|round| round[0] != round[2]), "{page:?}");
}

#[test]
fn mistakes_are_listed_and_the_rest_still_shows() {
    let lines = [
        "{subjct} waves.",
        "{subject waves.",
        "{subject} [waves|nods.",
        "{subject} waves}.",
        "{subject} waves {her} hand at {object: thier} dog{}.",
        "{if subject.Fearful_Angry: Grr.} {now > 1} {if now > 1: a|b|c}",
        "{raise(subject.Fearful_Angry, 1)}{subject.name: a|b}",
    ]
    .map(|text| {
        let program = Program::new(world(text));
        let problems = program.problems().iter().filter(|it| it.span.is_some()).map(|it| {
            let (at, hint) = (&text[it.span.unwrap().range()], it.hint.as_deref().unwrap_or(""));
            format!("  `{at}`: {}. {hint}\n", it.message)
        });
        let shown = told(world(text), "Tom", &["Nora", "Tom", "apple"]);
        format!("> {shown}\n{}", problems.collect::<String>())
    });
    expect![[r#"
        > waves.
          `subjct`: nothing is called “subjct”. Did you mean subject?
        > {subject waves.
          `{`: this `{` is not closed. Add a `}`, or write `{"{"}` to show a brace.
        > Nora waves
          `[`: these variants have no end. Add a `]` after the last.
        > Nora waves}.
          `}`: this `}` closes nothing. Remove it, or write `{"}"}` to show one.
        > Nora waves hand at dog.
          `her`: pronouns go by their forms in “they”. Did you mean their?
          `thier`: this is not a form of a word. Did you mean their?
          `{`: a script is missing. Name something, as in `{subject}`.
        > 
          `subject.Fearful_Angry`: expected a condition, found a number. Compare it with something, as in `… > 0`.
          `now > 1`: a condition has no words of its own. Follow it with a colon and a passage: `{if …: this|that}`.
          `c`: a condition chooses between two passages at most. Put variants in square brackets.
        > 
          `raise(subject.Fearful_Angry, 1)`: text cannot change the story. Make this a Consequence.
          `subject.name`: a text cannot choose a passage. Put a condition or a number before the colon.
    "#]].assert_eq(&lines.concat());
}

#[test]
fn renaming_reaches_every_template() {
    let mut world = world("{if Tom.Fearful_Angry > 0: [{item}|item]} Tom");
    Arc::make_mut(&mut world.verbs[0]).menu_text = "Give {item: noun} to {Tom}".into();
    let world = rename(&Program::new(world), ItemKind::Actor.at(1), "Old Tom").unwrap();
    let world = rename_socket(&Program::new(world), ItemKind::Verb.at(0), 1, "gift").unwrap();
    assert_eq!(world.verbs[0].text, "{if `Old Tom`.Fearful_Angry > 0: [{gift}|item]} Tom");
    assert_eq!(world.verbs[0].menu_text, "Give {gift: noun} to {`Old Tom`}");
}

#[test]
fn a_preview_reads_from_each_side() {
    let program = Program::new(world("{subject} hands {object} {item}."));
    let texts = |verb, wording| -> Vec<_> {
        let previews = preview(&program, VerbId::new(verb), wording, 0);
        previews.iter().map(|reading| reading.prose.to_string()).collect()
    };
    assert_eq!(
        texts(0, Wording::Text),
        ["Nora hands Tom the letter.", "You hand Tom the letter.", "Nora hands you the letter."]
    );
    assert_eq!(texts(0, Wording::HalfPerceived), ["You notice something going on in the parlour."]);
    assert_eq!(texts(1, Wording::Menu), ["Tell Tom that Sam handed Edith the pearls"]);
}

fn any_template() -> impl Strategy<Value = String> {
    let pieces = "{ } [ ] | * ** : \" “ ” ' 's , . \n subject object item if they chance(0.5) is \
        and who a é {subject} {object} {they} {item} {cast} says";
    let pieces: Vec<_> = pieces.split(' ').chain([" "; 8]).collect();
    prop::collection::vec(select(pieces), 0..24).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(seeded(7, 200))]

    #[test]
    fn any_template_is_told_without_changing_the_story(text in any_template()) {
        let program = Program::new(World { protagonist: Some("Nora".into()), ..world(&text) });
        let [bare, narrated] = [Detail::Bare, Detail::Narrated].map(|detail| {
            let mut story = Story::new(program.clone(), Luck::Seed(1), detail);
            perform(&mut story, 0, &["Nora", "Tom", "apple"]);
            story.finish(StandIn::Random);
            story
        });
        prop_assert_eq!(bare.history().events(), narrated.history().events());
        prop_assert!(bare.text(EventId::new(0)).is_none());
        for wording in Wording::ALL {
            preview(&program, ACCUSE, wording, 1).iter().for_each(|it| drop(it.prose.paragraphs()));
        }
        prop_assert!(template::regions(&text).windows(2).all(|it| it[0].0.end <= it[1].0.start));
    }

    #[test]
    fn quoted_text_comes_out_as_typed(text in "[a-z{}\\[\\]|*:\"\\\\<>/]{1,20}") {
        let shown = told(world(&template::quote(&text)), "Tom", &["Nora", "Tom", "apple"]);
        prop_assert_eq!(shown.as_str(), text);
    }
}

#[test]
fn a_place_that_goes_by_a_number_or_a_letter_takes_no_article() {
    for (name, place) in [
        ("cabin 2", "in cabin 2"),
        ("hotel room 101b", "in hotel room 101b"),
        ("platform 9", "on platform 9"),
        ("deck B", "on deck B"),
        ("Deck B", "on Deck B"),
        ("number 9 bus", "in the number 9 bus"),
        ("chapel of 1620", "in the chapel of 1620"),
    ] {
        let program = Program::new(ron(&format!("World(stages: [Stage(name: {name:?})])")));
        assert_eq!(greenroom_engine::prose::located(&program, StageId::new(1)), place);
    }
}
