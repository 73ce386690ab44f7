//! Conversations: their flow, their place in the simulation, and pages with mistakes.

use greenroom_engine::record::CutShort;
use greenroom_engine::{template, weave};

use crate::prelude::*;

fn talk(world: &mut World) -> &mut Verb {
    Arc::make_mut(&mut world.verbs[0])
}

fn line(name: &str) -> NamedChoice {
    NamedChoice { verb: Some("sit down by".into()), line: Some(name.into()), ..Default::default() }
}

/// Makes some choices. Gives what the player reads, with each menu between the paragraphs.
fn read(program: Arc<Program>, choices: &[&str]) -> (Story, String) {
    let mut story = Story::new(program, Luck::Seed(0), Detail::Explained);
    let (mut text, mut shown, mut choices) = (String::new(), 0, choices.iter());
    loop {
        story.advance();
        text.extend(story.record().passages[shown..].iter().map(|it| format!("{}\n", it.prose)));
        shown = story.record().passages.len();
        let menu: Vec<_> =
            story.lines_on_offer().iter().map(|&it| story.line_entry(it).to_string()).collect();
        text.extend((!menu.is_empty()).then(|| format!("  > {}\n", menu.join(" / "))));
        let Some(choice) = choices.next() else { return (story, text) };
        story.choose_named(&line(choice)).unwrap_or_else(|_| panic!("{choice} after\n{text}"));
    }
}

/// A story after some choices, and what the player has read of it.
struct Reading(Story, String);

/// Plays a world that has been saved and opened again.
fn after(world: World, choices: &[&str]) -> Reading {
    let reloaded = ron(&file::to_ron(&world));
    assert_eq!(reloaded, world);
    let (story, text) = read(stories::program(reloaded), choices);
    Reading(story, text)
}

impl Reading {
    #[track_caller]
    fn reads(self, expected: Expect) -> Story {
        expected.assert_eq(&self.1);
        self.0
    }
}

const PAGE: &str = "\
“You again,” says {object}.
- (topics)
* Ask about the tea.
  “Stewed.”
  * * (pressed) [Press her] {subject} leans closer.
      ~ raise(cups, 1)
  * * “Never mind[.”],” {subject} says.
  - - -> topics
* {pressed} {cups > 0} Ask about {teapot}.
  “Cracked.” -> topics
+ [Leave]
- {object} pours again.";

#[test]
fn choices_nest_gather_jump_and_are_used_up() {
    let choices = ["Ask about the tea.", "pressed", "Ask about the teapot.", "Leave"];
    let story = after(tearoom(PAGE), &choices).reads(expect![[r#"
    You sit down by Bea.
    “You again,” says Bea.
      > Ask about the tea. / Leave
    Ask about the tea.
    “Stewed.”
      > Press her / “Never mind.”
    You lean closer.
      > Ask about the teapot. / Leave
    Ask about the teapot.
    “Cracked.”
      > Leave
    Bea pours again.
"#]]);
    // Five Events of lines took no time, and the Verb was done once.
    assert_eq!(story.history().events().iter().filter(|it| it.line().is_some()).count(), 5);
    let events = story.history().events();
    assert!(events.iter().all(|it| it.sentence.minute == events[0].sentence.minute));
    assert_holds(&story, "count(e in events where e.verb == `sit down by`) == 1");
    assert_holds(&story, "count(e in events where e.minute >= 0) == 1 and cups == 1");
}

#[test]
fn marks_count_only_before_a_space_and_the_rest_of_inks_flow_works() {
    let page = "\
*softly* she hums // to herself
{\"-\"} a dash, in cabin #4 # sound: hum #mood
TODO: more
We went on -> on
/* not
   this */
- (on) to the end <>
, as one does.
{cups > 0: -> DONE}
{cups == 0: -> last}
Never.
- (last)
* {cups > 0} Closed
* ->
  Nothing was open.
- * {teapot} is[ hot] cold.
  -> END";
    let story = after(tearoom(page), &["The teapot is hot"]).reads(expect![[r#"
    You sit down by Bea.
    softly she hums
    - a dash, in cabin #4
    We went on to the end, as one does.
    Nothing was open.
      > The teapot is hot
    The teapot is cold.
"#]]);
    assert_eq!(story.record().passages[2].tags, ["sound: hum", "mood"]);
}

#[test]
fn a_choice_is_used_up_for_one_pair_and_for_the_whole_story() {
    let mut world = tearoom("* Once\n+ Always\n- {if met: Again.|First.}\n- (met)");
    Arc::make_mut(&mut world.habits[0]).once = false;
    let habit = parse_role(
        r#"Role(assume_if: "me == Ada and now < 3", options: [Option(verb: "sit down by", words: {"object": Is("if now == 2 then Cal else Bea")})])"#,
    );
    Arc::make_mut(&mut world.habits[0]).role = habit;
    after(world, &["Once", "Always"]).reads(expect![[r#"
    You sit down by Bea.
      > Once / Always
    Once
    First.
    You sit down by Bea.
      > Always
    Always
    Again.
    You sit down by Cal.
      > Once / Always
"#]]);
}

#[test]
fn an_eavesdropper_learns_each_line_and_someone_outside_does_not() {
    let mut world = tearoom("“Listen.”\n+ [Go on] “It is cracked.”");
    talk(&mut world).audience = "in a whisper".into();
    let dov = Arc::make_mut(&mut world.actors[3]);
    (dov.stage, dov.spying_on) = (Some("tearoom".into()), Some("Ada".into()));
    let (story, _) = read(stories::program(world.clone()), &["Go on"]);
    for event in [1, 2].map(EventId::new) {
        let knows = |name| story.history().learnt(event, actor(&story, name)).is_some();
        assert_eq!(["Bea", "Cal", "Dov"].map(knows), [true, false, true]);
    }
    world.protagonist = Some("Dov".into());
    after(world, &[]).reads(expect![[r#"
    Ada sits down by Bea.
    “Listen.”
    “It is cracked.”
"#]]);
}

#[test]
fn a_lie_that_is_told_to_all_on_one_line_reaches_those_who_hear_that_line() {
    let page = "~ tell_all(object, claim(Dov, cough))\n* {believes(Cal, claim(Dov, cough))} So Cal believes it.";
    let (story, text) = read(stories::program(tearoom(page)), &["So Cal believes it."]);
    assert!(text.contains("Dov coughed"), "{text}");
    story.holds(&["believes(Ada, claim(Dov, cough))", "count(e in heard(Dov) where true) == 0"]);
}

#[test]
fn intended_plans_interrupt_before_the_next_choice_even_if_the_talk_occupies_her() {
    let page = "\
“Well,” says {object}.
~ intend(Cal, cough)
~ intend(object, cough)
* {has_done(Cal, cough)} Offer Cal some water.
  ~ intend(Cal, cough)
* Ignore him.
- + Go on.";
    after(tearoom(page), &["Offer Cal some water."]).reads(expect![[r#"
    You sit down by Bea.
    “Well,” says Bea.
    Cal coughs.
    Bea coughs.
      > Offer Cal some water. / Ignore him.
    Offer Cal some water.
    Cal coughs.
      > Go on.
"#]]);
}

#[test]
fn a_conversation_that_interrupts_another_is_played_first() {
    let mut world = tearoom("One.\n~ intend(Cal, cough)\n+ Four.");
    Arc::make_mut(&mut world.verbs[1]).conversation = "Two.\n+ Three.".into();
    after(world, &["Four."]).reads(expect![[r#"
    You sit down by Bea.
    One.
    Cal coughs.
    Two.
    Three.
      > Four.
    Four.
"#]]);
}

#[test]
fn a_listener_who_walks_out_ends_it() {
    let page = "+ Insult her.\n  ~ intend(this.object, `storm out`, yard)\n- + Apologise.";
    let story = after(tearoom(page), &["Insult her."]).reads(expect![[r#"
    You sit down by Bea.
      > Insult her.
    Insult her.
    Bea storms out.
"#]]);
    let lost = Note::ConversationCutShort(EventId::new(0), CutShort::AudienceLost);
    assert!(story.record().notes.contains(&lost));
}

#[test]
fn it_begins_after_the_replies_unless_one_hijacks_the_event() {
    let mut world = tearoom("“Now then.”");
    talk(&mut world).roles =
        vec![parse_role(r#"Role(assume_if: "me == Cal", options: [Option(verb: "cough")])"#)];
    let story = after(world.clone(), &[]).reads(expect![[r#"
    You sit down by Bea.
    Cal coughs.
    “Now then.”
"#]]);
    assert_eq!(story.record().reactions.iter().filter(|it| it.to.is_some()).count(), 1);
    talk(&mut world).hijackable = true;
    after(world, &[]).reads(expect![[r#"
    You sit down by Bea.
    Cal coughs.
"#]]);
}

#[test]
fn two_of_the_cast_talk_with_no_player_and_go_by_their_inclinations() {
    let page = "\
* {subject} asks.
  ? 0.2
* {subject} demands.
  ? me.Timid_Bold
- @ object
* {object} gives in.
  ? -me.Timid_Bold
* {object} refuses.
  ? me.Timid_Bold
- + Heads.
+ Tails.";
    let mut world = tearoom(page);
    world.protagonist = None;
    let program = stories::program(world);
    let told = |seed, detail| {
        let story = finish(&program, seed, detail);
        let lines = story.history().events().iter().filter_map(|event| event.line());
        lines.map(|line| program.line_title(line)).collect::<Vec<_>>().join(" ")
    };
    let all: std::collections::BTreeSet<_> = (0..12).map(|seed| told(seed, Detail::Bare)).collect();
    let start = "{subject} asks. {object} refuses.";
    assert_eq!(Vec::from_iter(all), [format!("{start} Heads."), format!("{start} Tails.")]);
    assert!((0..12).all(|seed| told(seed, Detail::Bare) == told(seed, Detail::Explained)));
}

#[test]
fn the_player_is_offered_only_its_choices_and_can_save_and_undo_among_them() {
    let program = stories::program(tearoom(PAGE));
    let version = fingerprint(program.world());
    let mut game = Playthrough::new(program.clone(), version.clone(), 1);
    game.act(Action::Pick(0));
    assert_eq!(menu(&game), ["Press her", "“Never mind.”"]);
    assert_eq!(game.story().clone().choose_named(&NamedChoice::default()).ok(), None);
    let mut resumed = Playthrough::resume(program, version, &game.save()).unwrap();
    assert_eq!(resumed.view(), game.view());
    resumed.act(Action::Pick(0));
    assert_eq!(menu(&resumed), ["Ask about the teapot.", "Leave"]);
    resumed.act(Action::Undo);
    assert_eq!(resumed.view(), game.view());
}

#[test]
fn a_loop_that_runs_out_of_choices_and_talk_that_never_ends_are_stopped() {
    let failures =
        |story: &Story| Vec::from_iter(story.record().failures.iter().map(|it| it.failure));
    let story = after(tearoom("- (top) Well?\n* Tea.\n- -> top"), &["Tea."]).reads(expect![[r#"
    You sit down by Bea.
    Well?
      > Tea.
    Tea.
    Well?
"#]]);
    assert_eq!(failures(&story), [Failure::LoopWithoutChoice]);
    let mut world = tearoom("- (top)\n+ More. -> top");
    world.protagonist = None;
    let story = finish(&stories::program(world), 0, Detail::Bare);
    assert_eq!(failures(&story), [Failure::EndlessConversation]);
}

#[test]
fn each_mistake_is_a_problem_with_its_line_and_the_rest_still_plays() {
    let deep = "* ".repeat(weave::MAX_DEPTH + 1);
    let page = format!(
        "\
VAR met = false
One. -> nowere
- (nowhere) Two.
- (nowhere) Three. {{hot|cold}}
- (again) Four. -> again
~ met = true
-> aside ->
? 1
~ intend(Cal, cough, Bea)
{deep}Five.
  -> DONE
  Never.
=== aside ===
* {{nobody}} Six."
    );
    let program = Program::new(tearoom(&page));
    let problems =
        program.problems().iter().map(|it| format!("{:?}, {}\n", it.severity, it.message));
    expect![[r#"
        Error, line 1: a conversation declares no variables
        Error, line 2: no label “nowere”
        Error, line 4: the label “nowhere” is used twice
        Error, line 4: variants go in square brackets
        Error, line 5: this jump makes a loop with no choice in it
        Error, line 6: a value is changed by an effect, and not by an operator
        Error, line 7: a conversation has no tunnels
        Error, line 8: an Inclination goes under a choice
        Error, line 9: “cough” takes 0 words
        Error, line 10: choices can nest 32 deep, and this is 33 deep
        Error, line 13: a conversation has no knots or stitches
        Error, line 14: nothing is called “nobody”
        Warning, line 12: this can never be reached
    "#]]
    .assert_eq(&problems.collect::<String>());
    expect![[r#"
        You sit down by Bea.
        One.
        Two.
        Three.
        Four.
          > Five.
        Five.
    "#]]
    .assert_eq(&read(program, &["Five."]).1);
}

#[test]
fn a_page_is_saved_a_line_to_a_line_and_exported_without_its_comments() {
    let world = tearoom("One \\n \"two\". // secret\n+ Three.");
    let saved = "conversation: \"One \\\\n \\\"two\\\". // secret\n+ Three.\",\n";
    assert_contains(&file::to_ron(&world), saved);
    assert_eq!(world.for_players(|_, _| None).verbs[0].conversation, "One \\n \"two\". \n+ Three.");
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = "\n,\n,\n,\n* ,\n+ ,\n- ,* ,- ,(a),(b),-> a,-> b,->,-> DONE,{,},{a},{not b},{subject},\
        {teapot},[,],|,:,\",`,é,tea , ,\n~ ,\n@ ,\n? ,object,1, # , // ,/*,*/,<>,=== a,\r";
    let scraps: Vec<_> = scraps.split(',').chain(["intend(Cal, cough)"]).collect();
    proptest::collection::vec(select(scraps), 0..60).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(seeded(18, 400))]

    #[test]
    fn any_page_is_read_and_plays_the_same_explained_or_not(page in scraps()) {
        let mut end = 0;
        for (span, _) in template::regions_in(Content::Conversation, &page) {
            prop_assert!(page.get(span.range()).is_some() && span.start >= end);
            end = span.end;
        }
        let mut world = tearoom(&page);
        world.settings.event_limit = 30;
        let program = Program::new(world);
        for span in program.problems().iter().filter_map(|it| it.span) {
            prop_assert!(page.get(span.range()).is_some());
        }
        let told = |detail| finish(&program, 3, detail).history().events().to_vec();
        prop_assert_eq!(told(Detail::Bare), told(Detail::Explained));
    }

    #[test]
    fn escaped_text_is_never_read_as_flow(text in scraps()) {
        let page = weave::escape(&template::quote(&text));
        let read = weave::parse(&page);
        prop_assert!(read.diagnostics.is_empty() && read.comments.is_empty(), "{}", page);
        prop_assert!(read.lines.iter().all(|line| line.text.range() == (0..page.len())), "{}", page);
    }
}

#[test]
fn a_label_may_be_a_word_that_scripts_reserve() {
    let page = "-> where\nSkipped.\n- (where) Found.";
    let (_, text) = read(stories::program(tearoom(page)), &[]);
    assert!(text.ends_with("Found.\n"), "{text}");
    assert!(!text.contains("Skipped") && !text.contains("where"), "{text}");
}

#[test]
fn inks_counts_of_visits_and_turns_say_what_to_use() {
    for condition in ["top > 1", "TURNS_SINCE(-> top) > 1"] {
        let program =
            Program::new(tearoom(&format!("- (top) One.\n* {{{condition}}} Two.\n* Three.")));
        let [problem] = program.problems() else { panic!("{:?}", program.problems()) };
        assert!(problem.hint.as_ref().unwrap().contains("To count visits"), "{problem:?}");
    }
}

#[test]
fn a_comment_that_is_never_closed_is_a_problem_where_it_begins() {
    let program = Program::new(tearoom("/* one\n*/ Hello.\n/* two\nLost."));
    let [problem] = program.problems() else { panic!("{:?}", program.problems()) };
    assert_contains(&problem.message, "line 3: this comment is not closed");
}
