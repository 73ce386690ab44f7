//! Giving a world its look in the editor.

use crate::prelude::*;

fn hall() -> Window {
    let world = r#"World(title: "The Hall", stages: [Stage(name: "hall", picture: "lost.png")])"#;
    Window::on(ron(world))
}

#[test]
fn a_theme_a_colour_and_a_font_are_chosen_in_the_worlds_form() {
    let folder = tempdir().unwrap();
    let font = fs::read("fonts/JetBrainsMono-Regular.ttf").unwrap();
    let [whole, cut] = ["mono.ttf", "cut.ttf"].map(|name| folder.path().join(name));
    fs::write(&whole, &font).unwrap();
    fs::write(&cut, &font[..9000]).unwrap();
    let mut window = hall();
    window.go("World").click("Midnight").click("Your own colours, typeface and style sheet");
    assert!(!window.fill("Accent", "#c33").shows("is not a colour"));
    window.click("Choose a font…").give_path(&cut);
    assert!(window.shows("cut.ttf is damaged"));
    window.click("Close").click("Choose a font…").give_path(&whole);
    let look = window.world().presentation.look.clone();
    assert_eq!((look.theme, &*look.accent), (Theme::Midnight, "#c33"));
    assert_eq!(look.font.as_deref(), Some("fonts/mono.ttf"));

    window.press(Modifiers::COMMAND, Key::S).give_path(&folder.path().join("hall.ron"));
    assert_eq!(fs::read(folder.path().join("fonts/mono.ttf")).unwrap(), font);
    assert!(window.fill("Accent", "reddish").shows("“reddish” is not a colour"));
}

#[test]
fn the_editor_names_what_an_export_left_out() {
    let (folder, mut window) = (tempdir().unwrap(), hall());
    window.click("Export…").click("Export…").give_path(&folder.path().join("hall"));
    assert!(window.shows("The picture “lost.png” was left out: it is missing."));
    assert!(folder.path().join("hall.html").is_file());
}
