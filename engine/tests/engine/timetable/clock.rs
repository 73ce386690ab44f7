//! Reading and wording times of day.

use greenroom_engine::clock::{BadTime, Clock, DAY, TimeOfDay};

use super::*;

#[test]
fn times_are_read_as_people_type_them() {
    let read = |text: &str| text.parse::<TimeOfDay>().map(TimeOfDay::digital);
    for (typed, meant) in [
        ("2am", "02:00"),
        ("2:20 pm", "14:20"),
        ("14.20", "14:20"),
        (" Midnight ", "00:00"),
        ("noon", "12:00"),
        ("12am", "00:00"),
        ("12:05 P.M.", "12:05"),
        ("9:05", "09:05"),
        ("24:00", "00:00"),
        ("23", "23:00"),
        ("2\u{202f}AM", "02:00"),
    ] {
        assert_eq!(read(typed).as_deref(), Ok(meant), "{typed}");
    }
    assert_eq!(read("7"), Err(BadTime::Ambiguous(7)));
    for typed in
        ["", "25:00", "9:60", "9:5", "13pm", "0am", "-1:00", "+1:00", "1:00:00", "teatime", "٩:٠٠"]
    {
        assert_eq!(read(typed), Err(BadTime::Unreadable(typed.into())));
    }
}

#[test]
fn scripts_turn_times_into_minutes_and_back() {
    play(inn("")).holds(&[
        r#"time("02:00") == 240 and time("10pm") == 0 and time("21:59") == 1439"#,
        r#"time("23:50", -1) == -1330 and time("21:00", 0) == -60 and time("0:00", 2) == 1560"#,
        r#"time("2" + "am") == 240"#,
        r#"clock(110) == "11:50 pm" and clock(120) == "12:00 am" and clock(-600) == "12:00 pm""#,
    ]);
}

#[test]
fn a_time_that_cannot_be_read_is_a_problem_with_its_place() {
    let mut world = inn_with(
        r#"Appointment(who: "Ada", at: "half ten", until: "7", stage: "bar"), Appointment(who: "Ada", at: "1am", day: 99999)"#,
        "",
        r#""sleep(Ada, time(\"25:00\"))""#,
    );
    world.settings.starts_at = Some("dusk".into());
    expect![[r#"
        Error: World > Starts at: “dusk” is not a time of day. Write it like 14:20, 2:20 pm, 2am, noon or midnight.
        Error: act > Consequence 1: “25:00” is not a time of day. Write it like 14:20, 2:20 pm, 2am, noon or midnight.
        Error: Ada at half ten > At: “half ten” is not a time of day. Write it like 14:20, 2:20 pm, 2am, noon or midnight.
        Error: Ada at half ten > Until: “7” could be morning or evening. Write 7 am or 7 pm.
        Error: Ada at 1am > At: day 99999 is more than 10000 days from the start. Choose a nearer day. The story starts on day 0."#]].assert_eq(&problems(world).join("\n"));
}

proptest! {
    #![proptest_config(seeded(1, 256))]

    #[test]
    fn a_worded_moment_reads_back(start in prop::option::of(0..DAY), minute in -9 * DAY..9 * DAY) {
        let clock = Clock { start: start.map(|it| Clock::default().time_at(it)) };
        prop_assert_eq!(clock.read(&clock.word(minute)), Ok(minute));
    }
}

#[test]
fn a_moment_before_the_start_says_so() {
    assert_eq!(inn("").settings.clock().word(-60), "9:00 pm earlier that day");
}
