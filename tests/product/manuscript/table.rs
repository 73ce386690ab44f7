//! `greenroom text`, with a table for a proofreader and a page to read.

use greenroom_authoring::manuscript::{read_corrections, set_texts, texts, write_texts};

use super::FERRY;
use crate::prelude::*;

/// A folder with the world, and the rows of its table.
fn sent_out() -> (Scratch, Vec<Vec<String>>) {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    assert_eq!(scratch.run(&["text", "ferry.ron", "-o", "out.csv"]).status, 0);
    let table = scratch.read("out.csv").unwrap();
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&*table);
    let rows = reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect());
    (scratch, rows.collect())
}

fn saved(rows: &[Vec<String>], separator: u8) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut table = builder.delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| table.write_record(row).unwrap());
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

fn apply(scratch: &Scratch, world: &str, table: impl AsRef<[u8]>) -> (Ran, String) {
    scratch.write("ferry.ron", world);
    scratch.write("back.csv", table);
    let ran = scratch.run(&["text", "ferry.ron", "--apply", "back.csv"]);
    (ran, scratch.text("ferry.ron"))
}

#[test]
fn each_text_is_in_one_cell_and_stays_text() {
    let (_, rows) = sent_out();
    let listed: String =
        rows.iter().map(|row| format!("{} | {} | {:?}\n", row[0], row[1], row[2])).collect();
    expect![[r#"
        id | chapter | "text"
        World/title | Title page | "The Night Ferry"
        World/blurb | Title page | "It is a quater to nine and and the ferry is late."
        Verb/warn/text | Talk | "{subject} warns {object} about {item}, and lowers {their} voice."
        Verb/thank/text | Talk | "{subject} thanks {object}. The voice carries."
        Verb/shrug/menu_text | Gestures | "Shrug it off"
        Actor/Joost/description | Actors | "A \"purser\"; thin, <i>very</i> thin."
        Actor/Marit/description | Actors | "Back from Zürich.\n\nShe can’t sleep."
        Stage/saloon/description | Stages | "'1-2"
        Prop/lantern/appearances/text | Props | "A glow."
        Prop/lantern/appearances/text#2 | Props | "''Tis oil, Joost’s oil."
        World/labels/by | Labels | "from {}"
        World/labels/prompt | Labels | "'=What now?"
    "#]]
    .assert_eq(&listed);
}

#[test]
fn corrections_change_no_other_byte_however_the_table_was_saved() {
    let (scratch, mut rows) = sent_out();
    let corrections = [
        ("quater", "quarter"),
        ("lowers", "drops"),
        ("What now", "What next"),
        ("oil,", "tar,"),
        ("sleep", "rest"),
    ];
    let correct = |text: &str| {
        corrections.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    rows.iter_mut().for_each(|row| row[2] = correct(&row[2]));
    let with = |change: &dyn Fn(&mut Vec<Vec<String>>)| {
        let mut rows = rows.clone();
        change(&mut rows);
        saved(&rows, b',').into_bytes()
    };
    let tabbed = format!("\u{feff}{}", saved(&rows, b'\t'));
    let ways = [
        ("commas", with(&|_| {})),
        ("semicolons and a mark", format!("\u{feff}{}", saved(&rows, b';')).into()),
        ("a separator line", format!("sep=;\n{}", saved(&rows, b';')).into()),
        ("Windows", saved(&rows, b',').replace('\n', "\r\n").into()),
        ("old Macs", saved(&rows, b',').replace('\n', "\r").into()),
        ("Unicode text", tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("sorted", with(&|rows| rows[1..].sort_by_key(|row| row[2].clone()))),
        ("sorted with its header", with(&|rows| rows.sort_by_key(|row| row[2].clone()))),
        ("rows left out", with(&|rows| rows.retain(|row| !row[0].contains("title")))),
        ("columns moved", with(&|rows| rows.iter_mut().for_each(|row| row.reverse()))),
        (
            "a column of remarks",
            with(&|rows| rows.iter_mut().for_each(|row| row.insert(1, "ok?".into()))),
        ),
        (
            "a title and empty rows",
            with(&|rows| {
                rows.insert(0, vec!["Proofs".into(), String::new()]);
                rows.push(vec![String::new(); 4]);
            }),
        ),
        (
            "apostrophes dropped",
            with(&|rows| {
                rows.iter_mut()
                    .for_each(|row| row[2] = row[2].strip_prefix('\'').unwrap_or(&row[2]).into());
            }),
        ),
    ];
    for (way, table) in ways {
        let (ran, world) = apply(&scratch, FERRY, table);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "Corrected 5 texts.\n", ""), "{way}");
        assert_eq!(world, correct(FERRY), "{way}");
    }
    let from_windows = format!("\u{feff}{}", FERRY.replace('\n', "\r\n"));
    assert_eq!(apply(&scratch, &from_windows, with(&|_| {})).1, correct(&from_windows));
    let (again, world) = apply(&scratch, &correct(FERRY), with(&|_| {}));
    assert_eq!((again.status, &*again.out, world), (0, "Corrected 0 texts.\n", correct(FERRY)));
}

#[test]
fn a_row_that_cannot_be_trusted_is_reported_and_the_rest_are_applied() {
    let (scratch, mut rows) = sent_out();
    let twin = rows.iter().find(|row| row[2] == "A glow.").unwrap().clone();
    rows.push([&twin[0], &twin[1], "A gleam.", &twin[3]].map(String::from).into());
    rows.push(["Verb/hum/text", "", "La.", "k00000000"].map(String::from).into());
    let table = saved(&rows, b',')
        .replace("quater", "quarter")
        .replace("warns {object}", "warns {object")
        .replace("thanks {object}", "thanks {objekt}")
        .replace("Shrug it off", "")
        .replace("from {}", "from")
        .replace("A glow.", "A glimmer.")
        .replace(['ü', '’'], "?")
        .replace("Night", "Last");
    let edited = FERRY.replace("nine", "ten");
    let (ran, world) = apply(&scratch, &edited, table);
    assert_eq!((ran.status, world), (1, edited.replace("Night", "Last")));
    expect![[r#"
        Corrected 1 text.
        Row 3 (World/blurb): this text has changed in the world since the table was made.
        Row 4 (Verb/warn/text): this `{` is not closed, at “{subject} warns {object about {item}, and lowers {their} voice.”.
        Row 5 (Verb/thank/text): nothing is called “objekt”, at “{subject} thanks {objekt}. The voice carries.”.
        Row 6 (Verb/shrug/menu_text): its text is empty. To delete a text, use the editor.
        Row 8 (Actor/Marit/description): some of its letters were lost in saving. Save the table as CSV UTF-8.
        Row 11 (Prop/lantern/appearances/text#2): some of its letters were lost in saving. Save the table as CSV UTF-8.
        Row 12 (World/labels/by): it has lost its {}, where Greenroom puts some words.
        Row 15 (Verb/hum/text): the world has no such text. It may have been renamed or deleted.
        Row 10 (Prop/lantern/appearances/text): another row corrects the same text differently.
        Row 14 (Prop/lantern/appearances/text): another row corrects the same text differently.
        Not applied: 10 rows.
    "#]].assert_eq(&(ran.out + &ran.err));

    for (table, why) in [
        (&b"id,text,checksum\nx,Z\xfcrich,k"[..], "not UTF-8"),
        (b"a,b\n", "id, text and checksum"),
    ] {
        let (ran, world) = apply(&scratch, FERRY, table);
        assert!(ran.status == 1 && ran.err.contains(why) && world == FERRY, "{ran:?}");
    }
}

#[test]
fn a_table_is_not_written_over_corrections_that_are_not_applied() {
    let (scratch, rows) = sent_out();
    let corrected = saved(&rows, b';').replace("quater", "quarter");
    scratch.write("out.csv", &corrected);
    scratch.run(&["text", "ferry.ron", "-o", "out.csv"]).assert_fails(1, "1 corrected row");
    assert_eq!(scratch.read("out.csv").unwrap(), corrected.as_bytes());
    assert_eq!(scratch.run(&["text", "ferry.ron", "--apply", "out.csv"]).status, 0);
    assert_eq!(scratch.run(&["text", "ferry.ron", "-o", "out.csv"]).status, 0);
    assert_eq!(scratch.run(&["text", "ferry.ron", "-o", "ferry.ron"]).status, 2);
    assert_eq!(scratch.run(&["text", "ferry.ron"]).status, 2);
}

#[test]
fn the_page_shows_each_text_as_text_with_its_readings_and_no_notes() {
    let scratch = Scratch::with(&[("ferry.ron", FERRY)]);
    assert_eq!(scratch.run(&["text", "ferry.ron", "-o", "read.html"]).status, 0);
    let page = scratch.text("read.html");
    let reading = "<dt>Marit</dt><dd>Oduya warns you about the lantern, and lowers her voice.";
    assert_contains(&page, reading);
    assert!(page.contains("&lt;i>very") && !page.contains("<i>") && !page.contains("Secretly"));
}

proptest! {
    #![proptest_config(seeded(1, 48))]

    /// The corrected cell is one that Greenroom wrote for the new text, beside the old checksum.
    #[test]
    fn any_text_goes_out_and_comes_back(old in "['=+@ \t\",;\\\\é1a-c\n-]{0,6}x", new in "['=+@\",;\\\\é1a-c-][ \n\",'a]{0,6}y") {
        let folder = tempdir().unwrap();
        let sent = |text: &str, name: &str| {
            let mut world = ron(r#"World(blurb: "-")"#);
            let blurb = texts(&world).into_iter().find(|it| it.id == "World/blurb").unwrap();
            set_texts(&mut world, [(blurb.address, text.to_owned())]);
            let (program, path) = (Program::new(world), folder.path().join(name));
            write_texts(&program, &path).unwrap();
            let corrections = read_corrections(&program, &path).unwrap();
            assert_eq!((corrections.count(), corrections.refusals), (0, Vec::new()));
            (program, fs::read_to_string(path).unwrap())
        };
        let ((program, before), (_, after)) = (sent(&old, "old.csv"), sent(&new, "new.csv"));
        let path = folder.path().join("back.csv");
        fs::write(&path, [after.rsplit_once(',').unwrap().0, before.rsplit_once(',').unwrap().1].join(",")).unwrap();
        let mut world = World::clone(program.world());
        read_corrections(&program, &path).unwrap().apply(&mut world);
        prop_assert_eq!(&world.blurb, &new);
        let patched = file::patch_texts(&file::to_ron(program.world()), program.world(), &world);
        prop_assert_eq!(patched, Some(file::to_ron(&world)));
    }
}
