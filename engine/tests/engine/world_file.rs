//! How a world is written and read.

use greenroom_engine::World;
use greenroom_engine::file::{from_ron, to_ron};

const ACCUSE: &str = r#"World(
    format: 1,
    title: "Zoë's \"day\"\nनमस्ते \\u{41} \u{7}",
    protagonist: "Nora",
    verbs: [
        Verb(
            name: "accuse",
            sockets: [Actor("object"), Prop("item")],
            consequences: ["lower(this.object.Obscure_Respected, 0.2)"],
            roles: [
                Role(
                    name: "loyal friend",
                    options: [
                        Option(
                            verb: "defend",
                            hijacks: true,
                            words: {"object": Is("this.object")},
                        ),
                    ],
                ),
            ],
        ),
    ],
)
"#;

#[test]
fn a_file_has_one_field_a_line_and_plain_quotes() {
    assert_eq!(to_ron(&from_ron(ACCUSE).unwrap()), ACCUSE);
}

#[test]
fn the_starter_reloads_exactly() {
    assert_eq!(from_ron(&to_ron(&World::starter())), Ok(World::starter()));
}
