//! The editor at 200% zoom in a window of 800×600.

use crate::prelude::*;

fn resize(window: &mut Window, width: f32, height: f32) {
    window.set_size(vec2(width, height));
    window.settle();
}

#[test]
fn the_menu_bar_fits_and_nothing_in_it_overlaps() {
    let mut window = Window::on(quarrel());
    for width in (400..900).step_by(20) {
        resize(&mut window, width as f32, 300.0);
        let names = ["Help", "Go to anything", "Export…", "Show or hide the side panel"];
        let shown = names.into_iter().filter(|name| window.shows(name));
        let rects: Vec<_> = shown.map(|name| window.control(name).rect()).collect();
        assert!(window.shows("Help") && window.ctx.content_rect().contains_rect(rects[0]));
        assert!(rects.is_sorted_by(|left, right| left.right() <= right.left()), "{width}");
    }
}

#[test]
fn the_buttons_of_a_tall_dialog_can_be_reached() {
    let mut window = Window::on(quarrel());
    resize(&mut window, 400.0, 300.0);
    assert!(window.press(CTRL, Key::E).shows("Export for players"));
    assert!(!window.click("Cancel").shows("Export for players"));
}

#[test]
fn panels_get_their_widths_back() {
    let mut window = Window::on(quarrel());
    let places = |window: &Window| ["Problems", "Name"].map(|name| window.control(name).rect());
    let before = places(&window);
    for width in [1360.0, 1130.0, 400.0, 1130.0, 1500.0] {
        resize(&mut window, width, 1600.0);
    }
    assert_eq!(places(&window), before);
}
