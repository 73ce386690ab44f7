//! The page's colours.

use greenroom_authoring::look::{Colour, Palette, THEMES};

use crate::prelude::*;

proptest! {
    #![proptest_config(seeded(1, 256))]

    #[test]
    fn text_can_be_read_on_any_paper_with_any_accent(
        theme in 0..THEMES.len(),
        paper in any::<Option<[u8; 3]>>(),
        accent: [u8; 3],
        prefers_dark: bool,
    ) {
        let paper = paper.map(|it| Colour(it).to_string()).unwrap_or_default();
        let accent = Colour(accent).to_string();
        let look = Look { theme: THEMES[theme].0, paper, accent, ..Look::default() };
        let Palette { paper, ink, read, faint, accent, .. } = Palette::of(&look, prefers_dark);
        prop_assert!([ink, read, faint, accent].iter().all(|it| it.contrast(paper) >= 4.5));
    }
}

#[test]
fn mistakes_in_the_look_get_warnings() {
    let messages = |look: &str| {
        let world = ron(&format!("World(presentation: (look: ({look})))"));
        let all = Vec::from_iter(compile(world).problems().iter().map(|it| it.message.clone()));
        all.join("; ")
    };
    let plain = messages("");
    let untidy = r##"paper: " FFF ", ink: "#1a1A1a", style_sheet: "url('data:,')""##;
    assert_eq!(messages(untidy), plain);
    assert!(messages(r#"accent: "reddish""#).contains("“reddish” is not a colour"));
    assert!(messages(r##"paper: "#fff", ink: "#ccc""##).contains("hard to read"));
    assert!(messages(r#"style_sheet: "a { background: url(a.png) }""#).contains("other files"));
}
