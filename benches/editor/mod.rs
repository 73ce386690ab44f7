//! The time that the editor takes over a frame, from its input to the triangles that it would draw.

use std::fmt;

use divan::Bencher;
use eframe::App;
use egui::{
    Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2,
};
use greenroom::Editor;
use greenroom::document::Document;
use greenroom::preferences::Preferences;
use greenroom::script_field::{self, Face};
use greenroom::views::View;
use greenroom_engine::world::{Field, ItemKind};

use crate::large_world::large_world;

struct Window {
    context: Context,
    editor: Editor,
    frames: u32,
}

impl Window {
    fn new(scale: usize) -> Self {
        let (context, document) =
            (Context::default(), Document::new(large_world(scale, 0), None, Default::default()));
        let preferences = Preferences { surveys_on_request: true, ..Preferences::default() };
        let editor = Editor::new(&context, document, preferences);
        let mut window = Self { context, editor, frames: 0 };
        window.editor.cx.navigation.open(ItemKind::Verb.at(10));
        window.settle();
        window
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1600.0, 940.0)));
        let input = RawInput {
            screen_rect,
            events,
            time: Some(f64::from(self.frames) / 60.0),
            ..RawInput::default()
        };
        let mut output =
            self.context.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()));
        divan::black_box(
            self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.drop_without_applying_deltas();
    }

    fn settle(&mut self) {
        (0..10).for_each(|_| self.frame(Vec::new()));
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }]);
    }
}

struct Case(usize, View);

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at scale {}", self.1.title(), self.0)
    }
}

#[divan::bench(args = [1, 10].into_iter().flat_map(|scale| View::ALL.iter().map(move |&view| Case(scale, view))))]
fn scrolling(bencher: Bencher, &Case(scale, view): &Case) {
    let mut window = Window::new(scale);
    window.editor.cx.navigation.show(view);
    window.settle();
    bencher.bench_local(|| {
        let delta = vec2(0.0, if window.frames % 40 < 20 { -20.0 } else { 20.0 });
        let wheel = Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            source: egui::MouseWheelSource::Trackpad,
            delta,
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        };
        window.frame(vec![Event::PointerMoved(pos2(700.0, 500.0)), wheel]);
    });
}

#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn typing(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.editor.cx.navigation.go(ItemKind::Verb.at(10).field(Field::Text));
    window.settle();
    bencher.bench_local(|| window.frame(vec![Event::Text("a".into())]));
    assert!(window.editor.cx.document.is_modified());
}

#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn searching(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.press(Key::K, Modifiers::COMMAND);
    window.settle();
    window.frame(vec![Event::Text("verb1".into())]);
    bencher.bench_local(|| match window.frames % 2 {
        0 => window.frame(vec![Event::Text("2".into())]),
        _ => window.press(Key::Backspace, Modifiers::NONE),
    });
}

#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn undoing(bencher: Bencher, scale: usize) {
    let mut window = Window::new(scale);
    window.editor.cx.document.edit("Delete", |world| world.verbs.pop());
    window.settle();
    bencher.bench_local(|| {
        let redo = if window.editor.cx.document.is_modified() {
            Modifiers::NONE
        } else {
            Modifiers::SHIFT
        };
        window.press(Key::Z, Modifiers::COMMAND | redo);
    });
}

/// The keyboard is on the base value of an Inclination, whose Role has just been drawn.
fn at_an_inclination(scale: usize, face: Face) -> Window {
    let mut window = Window::new(scale);
    script_field::prefer(&mut window.editor.cx, face);
    let place = ItemKind::Verb.at(10).field(Field::Inclination).in_role(0).in_option(0);
    window.editor.cx.navigation.go(place);
    window.settle();
    window
}

#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn moving_a_weight(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, Face::Form);
    bencher.bench_local(|| {
        let key = if window.frames % 20 < 10 { Key::ArrowLeft } else { Key::ArrowRight };
        window.press(key, Modifiers::NONE);
    });
    assert!(window.editor.cx.document.is_modified());
}

/// The frame in which the menu of factors opens, and those in which it fills and closes.
#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn opening_a_menu(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, Face::Form);
    for _ in 0..2 {
        window.press(Key::Tab, Modifiers::NONE);
        window.settle();
    }
    let mut has_opened = false;
    bencher.bench_local(|| {
        match window.frames % 5 {
            0 => window.press(Key::Enter, Modifiers::NONE),
            3 if has_opened => window.press(Key::Escape, Modifiers::NONE),
            _ => window.frame(Vec::new()),
        }
        has_opened |= egui::Popup::is_any_open(&window.context);
    });
    assert!(has_opened);
}

#[divan::bench(args = [1, 10], sample_count = 40, sample_size = 1)]
fn completing_a_name(bencher: Bencher, scale: usize) {
    let mut window = at_an_inclination(scale, Face::Text);
    window.frame(vec![Event::Text(" + v".into())]);
    bencher.bench_local(|| match window.frames % 2 {
        0 => window.frame(vec![Event::Text("e".into())]),
        _ => window.press(Key::Backspace, Modifiers::NONE),
    });
    assert!(window.editor.cx.document.is_modified());
}
