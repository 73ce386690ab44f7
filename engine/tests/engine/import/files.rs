//! Whole files: what comes across, older versions, and damage.

use expect_test::expect_file;
use greenroom_engine::file::Assets;
use greenroom_engine::import::{ImportError, Imported, import};

use super::stw::*;
use crate::prelude::*;

const FERRY: &str = include_str!("../../../../tests/worlds/ferry.stw");

fn imported(text: &str) -> Result<Imported, ImportError> {
    import(text.as_bytes(), "ferry", &Assets::default())
}

/// The report on an altered ferry, and where the world then has errors.
fn altered(old: &str, new: &str) -> String {
    assert!(FERRY.contains(old));
    let (clean, Imported { world, report }) =
        (imported(FERRY).unwrap(), imported(&FERRY.replacen(old, new, 1)).unwrap());
    let remarks = report.remarks().filter(|remark| clean.report.remarks().all(|it| it != *remark));
    let program = Program::new(world);
    let errors = program.problems().iter().filter(|it| it.severity == Severity::Error);
    let errors = errors.map(|it| format!("error in {}", program.world().describe(it.place)));
    remarks.map(ToString::to_string).chain(errors).collect::<Vec<_>>().join("\n")
}

#[test]
fn everything_comes_across_and_what_was_shared_stays_shared() {
    let Imported { world, report } = imported(FERRY).unwrap();
    expect_file!["../../../../tests/worlds/ferry.ron"].assert_eq(&file::to_ron(&world));
    expect![[r#"
        Dropped: Wren: the starting occupiedUntil, which Storytron ignores
        Dropped: Wren: its picture, since ferry_rsc/image1.png is missing
        Dropped: Mean_Generous: the Actors' weights for it, which no script reads
        Dropped: pay > Consequence 2: StartEpilogue, which does nothing in Storytron
    "#]]
    .assert_eq(&report.to_string());
    expect![[r#"
        0 Fate once upon a time [Odo: ferryman]
        1 Odo name a fare Wren medium-large [Wren: passenger]
        2 Wren pay Odo
        12 Fate penultimate verb Wren
    "#]]
    .assert_eq(&stories::transcript(&stories::play(world)));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_world() {
    let clean = imported(FERRY).unwrap().world;
    for variant in [
        FERRY.replace('\n', "\r\n"),
        format!("\u{feff}{FERRY}"),
        FERRY.replace(">true<", "> TRUE <"),
    ] {
        assert_eq!(imported(&variant).unwrap().world, clean);
    }
}

#[test]
fn older_versions_are_brought_up_to_date() {
    let old = r#"<option Label="nod"><script><token Label="Inclination"><token Label="Maxi"/></token></script></option>"#;
    let label = worded_socket(0, "Subject", "NominativePronoun", r#""""#);
    let stw = Stw::opening(&[role("", "true", &[option("OK", &[]), old.into()])])
        .verb("OK", &[])
        .verb("nod", &[label]);
    let Imported { world, report } = imported(&stw.xml().replace("0.936", "0.935")).unwrap();
    let options = &world.verbs[0].roles[0].options;
    assert_eq!((options.len(), &*options[0].inclination, &*options[0].only_if), (1, "0.9999", ""));
    assert_eq!((world.verb("OK"), &*world.verb("nod").unwrap().text), (None, "{subject: Who} nod"));
    assert!(report.to_string().starts_with("Dropped: OK:"), "{report}");
    assert!(imported(&stw.xml().replace("0.936", "0.938")).unwrap().world.verb("OK").is_some());
}

#[test]
fn a_file_that_cannot_be_imported_is_refused_with_its_cause() {
    let actors = r#"<actor Label="x"/>"#.repeat(1000);
    let refusals = [
        FERRY.replace("0.939", "0.934"),
        FERRY.replace("0.939", "1.0"),
        FERRY.lines().take(20).collect::<Vec<_>>().join("\n"),
        FERRY.replacen("</actorSet>", "</actorset>", 1),
        FERRY.replace("actorSet", "cast"),
        FERRY.replace("</actorSet>", &format!("{actors}</actorSet>")),
        "<html/>".into(),
        "World()".into(),
        String::new(),
        r#"<a b="/>">"#.repeat(100_000),
    ];
    let mut refusals = refusals.map(|text| imported(&text).unwrap_err().to_string()).join("\n");
    refusals += &format!("\n{}", import(b"<\xff", "", &Assets::default()).unwrap_err());
    expect![[r#"
        it is of Storytron's version 0.934, and only 0.935 to 0.939 can be read. The last release of SWAT can save an older file as 0.939
        it is of Storytron's version 1.0, and only 0.935 to 0.939 can be read. The last release of SWAT can save an older file as 0.939
        its XML is damaged: the file is cut short at line 20
        its XML is damaged: expected 'actorSet' tag, not 'actorset' at 33:3
        it is damaged: its <actorSet>, which begins with Fate, is missing
        it has more Actors than the limit of 1000
        it is XML, but not a Storytron storyworld: its outermost element is <html>
        its XML is damaged: unknown token at 1:1
        its XML is damaged: the document does not have a root node
        it has more elements within elements than the limit of 120
        it is not UTF-8 text, as Storytron's files are: invalid utf-8 sequence of 1 bytes from index 1"#]].assert_eq(&refusals);
}

#[test]
fn a_fault_in_one_place_is_named_and_marked_and_the_rest_is_imported() {
    let faults = [
        (r#"Label="Blend""#, r#"Label="Blender""#),
        (r#"Label="Blend""#, r#"Label="BSum""#),
        (r#"Arg="Odo""#, r#"Arg="Otto""#),
        (r#"<option Label="pay">"#, r#"<option Label="bribe">"#),
        (r#"<optionlink Index="0"/>"#, r#"<optionlink Index="9"/>"#),
        (r#""location">jetty"#, r#""location">pier"#),
        (">0.6<", ">0,6<"),
        ("</categorySet>", r#"<category Label="Spare"/></categorySet>"#),
        (r#"Notes="the fare""#, r#"Visible="false""#),
        (r#"<prop Label="coin">"#, r#"<prop Label="coin"/><prop Label="coin">"#),
    ];
    expect![[r#"
        Problem: fair price: “Blender” is an unknown operator, or one that cannot stand here
        error in fair price > Script

        Problem: fair price: BSum takes 2 arguments, and has 3
        error in fair price > Script

        Problem: once upon a time > ferryman > Assume if: there is no Actor “Otto”
        error in once upon a time > ferryman > Assume if

        Problem: name a fare > passenger > bribe: the file has no Verb of this name
        Problem: insist > debtor > bribe: the file has no Verb of this name
        error in name a fare > passenger > bribe > Verb
        error in insist > debtor > bribe > Verb

        Problem: the file's Role 1: it links to Option 9, which the file does not have

        Problem: Wren: its location is “pier”, and there is no such Stage
        Changed: coin: it is carried, and so starts where its owner does
        error in Wren > stage

        Problem: Wren: its Mean_Generous is “0,6”, which is not a usable number

        Dropped: Spare: the category, which has no Verbs

        Dropped: name a fare > socket 5: the wording of an invisible socket, which is never shown

        Changed: coin 2: renamed, as another is called “coin”"#]]
    .assert_eq(&faults.map(|(old, new)| altered(old, new)).join("\n\n"));
}

#[test]
fn names_that_scripts_use_for_themselves_stay_the_authors() {
    let renamed = ["a", "e", "me", "cast", "and", "Score", "x`y\\", ""].map(|name| {
        let condition = "AND(>(Actor@Tally(AreSameProp(Prop:lamp, Prop:lamp)), Score), EventHappened(Visible(Prop:lamp)))";
        let stw = Stw::opening(&[effect("SetScore(0)"), role("asker", condition, &[])]);
        imported(&stw.xml().replace("lamp", name)).unwrap().world
    });
    for world in renamed {
        assert!(stories::transcript(&stories::play(world)).contains("[Ann: asker]"));
    }
}

proptest! {
    #![proptest_config(seeded(1, 200))]

    /// Swaps one quoted value for another from the same file.
    #[test]
    fn no_damage_causes_a_panic(swaps: Vec<(prop::sample::Index, prop::sample::Index)>) {
        let mut pieces: Vec<_> = FERRY.split('"').collect();
        let values: Vec<_> = (7..pieces.len()).step_by(2).collect();
        for (to, from) in swaps.iter().take(12) {
            pieces[*to.get(&values)] = pieces[*from.get(&values)];
        }
        if let Ok(Imported { world, .. }) = imported(&pieces.join("\"")) {
            prop_assert_eq!(&ron(&file::to_ron(&world)), &world);
            let mut story = Story::new(Program::new(world), Luck::Seed(0), Detail::Narrated);
            story.advance();
        }
    }
}

#[test]
fn script_tokens_are_counted_before_the_file_is_parsed() {
    let refusal = imported(&"<token/>".repeat(5_000_001)).unwrap_err().to_string();
    assert_eq!(refusal, "it has more script tokens than the limit of 5000000");
}
