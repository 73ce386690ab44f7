//! Each sample is one frame, so the slowest is the worst frame.

use std::fmt;
use std::sync::Arc;

use divan::Bencher;
use egui::{Event, Key, Modifiers, pos2, vec2};
use greenroom::Command;
use greenroom::context::preferences::ScriptMode;
use greenroom::context::{View, ViewLocation};
use greenroom_authoring::{disk, edit};
use greenroom_engine::World;
use greenroom_engine::world::{Field, ItemKind, PropKind, Reply, Trait, Verb};

use super::window::{Window, key, plain, scroll, text};
use super::{SCALES, at_an_inclination};

struct Case(usize, View);

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at scale {}", self.1.title(), self.0)
    }
}

fn every_view() -> impl Iterator<Item = Case> {
    SCALES.into_iter().flat_map(|scale| View::ALL.iter().map(move |&view| Case(scale, view)))
}

/// From -1 to 1 and back, in forty frames.
fn triangle_wave(frame: usize) -> f32 {
    (frame % 40).abs_diff(20) as f32 / 10.0 - 1.0
}

/// Includes the frames that switch to the view.
#[divan::bench(args = every_view(), sample_count = 60, sample_size = 1)]
fn scrolling(bencher: Bencher, &Case(scale, view): &Case) {
    let mut window = Window::new(scale);
    window.editor.cx.navigation.show(view);
    let x = if view.location() == ViewLocation::Side { 1400.0 } else { 700.0 };
    window.time_frames(bencher, &format!("scrolling {}", view.title()), |_, frame| {
        scroll(x, if frame < 40 { -40.0 } else { 40.0 })
    });
}

/// A rehearsed month of a hundred Actors. The view zooms from all of it in to some hours, and back.
#[divan::bench(sample_count = 120, sample_size = 1)]
fn zooming_the_timetable(bencher: Bencher) {
    let mut window = Window::showing(1, View::Timetable);
    window.editor.cx.document.edit("Fill", |world| *world = crate::timetable::busy_town(30));
    window.settle();
    while window.editor.cx.rehearsal.snapshot().is_none_or(|it| !it.is_at_the_end()) {
        if window.editor.cx.rehearsal.can_go_on() {
            window.editor.cx.send(Command::Run);
        }
        window.settle();
    }
    window.click("Fit");
    window.time_frames(bencher, "zooming the Timetable", |_, frame| {
        let factor = if frame < 60 { 1.08 } else { 1.0 / 1.08 };
        vec![Event::PointerMoved(pos2(600.0, 300.0)), Event::Zoom(factor)]
    });
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn typing(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.go(ItemKind::Verb.at(10).field(Verb::text));
    window.time_frames(bencher, "typing", |_, _| vec![text("a")]);
    assert!(window.document().is_modified());
}

fn type_and_delete(frame: usize, letter: &str) -> Vec<Event> {
    vec![if frame.is_multiple_of(2) { text(letter) } else { plain(Key::Backspace) }]
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn completing_a_name(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, ScriptMode::Text);
    window.frame([text(" + v")]);
    window.time_frames(bencher, "completing a name", |_, frame| type_and_delete(frame, "e"));
    assert!(window.document().is_modified());
}

/// A world that uses senses, shares a Role among all its Verbs, and has lost a Trait that a
/// thousand scripts name.
#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn typing_in_a_tangled_world(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, ScriptMode::Text);
    window.editor.cx.document.edit("Tangle", |world| {
        Arc::make_mut(&mut world.props[0]).kind = PropKind::Container;
        world.shared_roles.insert("onlooker".into(), world.verbs[10].roles[3].clone().into());
        for verb in &mut world.verbs {
            Arc::make_mut(verb).roles.insert(0, edit::role_link("onlooker", "onlooker"));
        }
        world.traits.pop();
    });
    window.go(ItemKind::Verb.at(10).field(Reply::inclination).in_role(0).in_option(0));
    window.act([text(" + 0.1")]);
    window
        .time_frames(bencher, "typing in a tangled world", |_, frame| type_and_delete(frame, "1"));
    assert!(window.editor.cx.program().start().space().is_some());
    assert!(window.document().history().position() > 1);
}

/// The first frames are those that open the palette.
#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn searching(bencher: Bencher, scale: usize) {
    Window::new(scale).time_frames(bencher, "searching", |_, frame| match frame {
        0 => vec![key(Key::K, Modifiers::COMMAND)],
        1..9 => Vec::new(),
        9 => vec![text("verb1")],
        _ => type_and_delete(frame, "2"),
    });
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn undoing(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.editor.cx.document.edit("Delete", |world| world.verbs.pop());
    window.settle();
    window.time_frames(bencher, "undoing", |window, _| {
        let redo = if window.document().is_modified() { Modifiers::NONE } else { Modifiers::SHIFT };
        vec![key(Key::Z, Modifiers::COMMAND | redo)]
    });
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn moving_a_weight(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, ScriptMode::Form);
    window.time_frames(bencher, "moving a weight", |_, frame| {
        vec![plain(if frame % 20 < 10 { Key::ArrowLeft } else { Key::ArrowRight })]
    });
    assert!(window.document().is_modified());
}

/// The frame in which the menu of factors opens, and those in which it fills and closes.
#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn opening_a_menu(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, ScriptMode::Form);
    (0..2).for_each(|_| window.act([plain(Key::Tab)]));
    let mut has_opened = false;
    window.time_frames(bencher, "opening a menu", |window, frame| {
        has_opened |= egui::Popup::is_any_open(&window.context);
        match frame % 10 {
            0 => vec![plain(Key::Enter)],
            7 => vec![plain(Key::Escape)],
            _ => Vec::new(),
        }
    });
    assert!(has_opened);
}

/// Drags a control to and fro, and says whether that changed the world.
fn drag(bencher: Bencher, mut window: Window, control: &str) -> bool {
    let from = window.grab(control);
    window.time_frames(bencher, &format!("dragging “{control}”"), |_, frame| {
        vec![Event::PointerMoved(from + vec2(60.0, 60.0) * (1.0 + triangle_wave(frame)))]
    });
    assert!(window.context.dragged_id().is_some());
    window.document().is_modified()
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn dragging_a_trait(bencher: Bencher, scale: usize) {
    assert!(drag(bencher, Window::showing(scale, View::Actors), "Low_High1"));
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn dragging_a_stage(bencher: Bencher, scale: usize) {
    let last = format!("stage{} on the map", 80 * scale - 1);
    assert!(drag(bencher, Window::showing(scale, View::StageMap), &last));
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn dragging_the_verb_web(bencher: Bencher, scale: usize) {
    let mut window = Window::showing(scale, View::VerbWeb);
    for control in ["Categories", "Unfold all"] {
        window.click(control);
    }
    window.act([plain(Key::Escape)]);
    drag(bencher, window, "Verb web");
}

#[divan::bench(args = SCALES, sample_count = 100, sample_size = 1)]
fn dragging_in_the_list(bencher: Bencher, scale: usize) {
    drag(bencher, Window::new(scale), "verb3");
}

/// A Trait that most Verbs use, twice a second.
#[divan::bench(args = SCALES, sample_count = 120, sample_size = 1)]
fn renaming(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.go(ItemKind::Trait.at(1).field(Trait::notes));
    window.time_frames(bencher, "renaming", |_, frame| match frame % 30 {
        0 => vec![plain(Key::F2)],
        5 => vec![text(&format!("Meek_Proud{frame}")), plain(Key::Enter)],
        _ => Vec::new(),
    });
    assert!(window.document().is_modified());
}

/// Copying a Verb, duplicating it, finding its uses and deleting it.
#[divan::bench(args = SCALES, sample_count = 300, sample_size = 1)]
fn copying_and_deleting(bencher: Bencher, scale: usize) {
    let is_deleted = |window: &Window| {
        window.document().history().undo_name().is_some_and(|step| step.starts_with("Delete"))
    };
    let mut window = Window::new(scale);
    window.time_frames(bencher, "copying and deleting", |window, frame| {
        match frame {
            0 => window.editor.cx.send(Command::Copy),
            30 => window.editor.cx.send(Command::Duplicate),
            60 => window.editor.cx.send(Command::Delete),
            // The dialog opens after an unknown number of frames.
            _ if frame.is_multiple_of(30) && !is_deleted(window) => return vec![plain(Key::Enter)],
            _ => {}
        }
        Vec::new()
    });
    window.settle();
    assert!(is_deleted(&window));
}

#[divan::bench(args = SCALES, sample_count = 180, sample_size = 1)]
fn opening_a_file(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    let path = window.folder.path().join("world.ron");
    disk::save(window.document().world(), &path).unwrap();
    window.act([key(Key::O, Modifiers::COMMAND)]);
    window.act([text(path.to_str().unwrap())]);
    window.time_frames(bencher, "opening a file", |_, frame| {
        Vec::from_iter((frame == 0).then(|| plain(Key::Enter)))
    });
    window.settle();
    assert_eq!(window.document().path(), Some(&*path));
}

/// Another program changes the file, and the editor notices within half a second.
#[divan::bench(args = SCALES, sample_count = 180, sample_size = 1)]
fn reloading_a_file(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    let path = window.folder.path().join("world.ron");
    window.act([key(Key::S, Modifiers::COMMAND)]);
    window.act([key(Key::A, Modifiers::COMMAND), text(path.to_str().unwrap())]);
    window.act([plain(Key::Enter)]);
    let changed = World { title: "Changed".into(), ..World::clone(window.document().world()) };
    disk::save(&changed, &path).unwrap();
    window.time_frames(bencher, "reloading a file", |_, _| Vec::new());
    assert_eq!(window.document().world().title, "Changed");
}

/// The dialog opens, and fits its first pack to the world.
#[divan::bench(args = SCALES, sample_count = 30, sample_size = 1)]
fn previewing_a_pack(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.editor.cx.send(Command::AddPack);
    window.time_frames(bencher, "previewing a pack", |_, _| Vec::new());
    window.click("Add");
    assert!(window.document().is_modified());
}

/// A survey starts by itself, keeps every core busy, and brings its results.
#[divan::bench(args = SCALES, sample_count = 360, sample_size = 1)]
fn surveying(bencher: Bencher, scale: usize) {
    let mut window = Window::showing(scale, View::Survey);
    window.editor.cx.preferences.surveys_on_request = false;
    window.time_frames(bencher, "surveying", |_, _| Vec::new());
    let marks = &window.editor.cx.marks;
    assert!(marks.at(ItemKind::Verb.at(10).field(Field::Name)).next().is_some());
}
