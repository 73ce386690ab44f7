//! The editor on a generated world, with no display.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use divan::Bencher;
use eframe::App;
use egui::{
    Context, Event, FullOutput, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2,
};
use greenroom::Editor;
use greenroom::context::View;
use greenroom::context::preferences::Preferences;
use greenroom::document::Document;
use greenroom_engine::world::{FieldPath, ItemKind};
use tempfile::TempDir;

use crate::large_world::large_world;

const FRAME: Duration = Duration::from_micros(16_667);

/// Divan reports wall-clock time, which includes waiting for other threads and for a core.
static CPU_TIMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn print_cpu_times() {
    let lines = CPU_TIMES.lock().unwrap();
    if !lines.is_empty() {
        println!("{:<44}{:>10}{:>10}", "CPU time of a frame, on its own thread", "median", "worst");
        println!("{}", lines.join("\n"));
    }
}

pub struct Window {
    pub context: Context,
    pub editor: Editor,
    scale: usize,
    frames: u32,
    /// The data directory, so that autosave runs as it does in the real window.
    pub folder: TempDir,
}

pub fn key(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

pub fn plain(plain: Key) -> Event {
    key(plain, Modifiers::NONE)
}

pub fn text(text: &str) -> Event {
    Event::Text(text.into())
}

/// The pointer at a height of 500, and a turn of the wheel there.
pub fn scroll(x: f32, distance: f32) -> Vec<Event> {
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        source: egui::MouseWheelSource::Trackpad,
        delta: vec2(0.0, distance),
        phase: egui::TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    vec![Event::PointerMoved(pos2(x, 500.0)), wheel]
}

fn button(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}

impl Window {
    /// It shows a Verb.
    pub fn new(scale: usize) -> Self {
        let (context, folder) = (Context::default(), TempDir::new().unwrap());
        // Built on another thread, as when a file is opened, since that decides which allocator
        // arena holds it.
        let open = move || Document::new(large_world(scale, 0), None, Default::default());
        let document = std::thread::spawn(open).join().unwrap();
        let preferences = Preferences {
            surveys_on_request: true,
            own_file_dialog: true,
            ..Preferences::default()
        };
        let mut editor = Editor::new(&context, document, preferences);
        editor.set_data_dir(folder.path().into());
        editor.cx.navigation.open(ItemKind::Verb.at(10));
        let mut window = Self { context, editor, scale, frames: 0, folder };
        window.settle();
        window
    }

    pub fn showing(scale: usize, view: View) -> Self {
        let mut window = Self::new(scale);
        window.editor.cx.navigation.show(view);
        window.settle();
        window
    }

    pub fn go(&mut self, place: FieldPath) {
        self.editor.cx.navigation.go(place);
        self.settle();
    }

    pub fn document(&self) -> &Document {
        &self.editor.cx.document
    }

    fn run(&mut self, events: Vec<Event>) -> FullOutput {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 940.0))),
            events,
            time: Some((FRAME * self.frames).as_secs_f64()),
            ..RawInput::default()
        };
        self.context.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()))
    }

    /// One frame, from its input to the triangles that it would draw.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let mut output = self.run(Vec::from_iter(events));
        let shapes = std::mem::take(&mut output.shapes);
        divan::black_box(self.context.tessellate(shapes, output.pixels_per_point));
        output.drop_without_applying_deltas();
    }

    /// Draws frames that wait for all work on other threads.
    pub fn settle(&mut self) {
        let budget = std::mem::replace(&mut self.editor.frame_budget, Duration::MAX);
        (0..20).for_each(|_| self.frame([]));
        self.editor.frame_budget = budget;
    }

    pub fn act(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(events);
        self.settle();
    }

    /// A point just inside the control with this accessible name. Of several, it takes the largest.
    fn point_inside(&mut self, name: &str) -> Pos2 {
        self.context.enable_accesskit();
        let mut output = self.run(Vec::new());
        self.context.disable_accesskit();
        let nodes = output.platform_output.accesskit_update.take().unwrap().nodes;
        output.drop_without_applying_deltas();
        let named = nodes.iter().filter(|(_, node)| node.label() == Some(name));
        let bounds = named.filter_map(|(_, node)| node.bounds());
        let bounds = bounds.max_by(|a, b| a.area().total_cmp(&b.area())).expect(name);
        pos2((bounds.x0 + 12.0) as f32, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    /// Presses the mouse button on a control, and returns the point.
    pub fn grab(&mut self, name: &str) -> Pos2 {
        let spot = self.point_inside(name);
        self.frame([Event::PointerMoved(spot)]);
        self.frame([button(spot, true)]);
        spot
    }

    pub fn click(&mut self, name: &str) {
        let spot = self.grab(name);
        self.act([button(spot, false)]);
    }

    /// Times frames that come sixty to the second. `input` is given the number of each.
    pub fn time_frames(
        &mut self,
        bencher: Bencher,
        name: &str,
        mut input: impl FnMut(&mut Self, usize) -> Vec<Event>,
    ) {
        let (mut due, mut numbers) = (Instant::now(), 0..);
        let next_frame = || {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            due = Instant::now() + FRAME;
            numbers.next().unwrap()
        };
        let mut times = Vec::new();
        bencher.with_inputs(next_frame).bench_local_values(|number| {
            let started = ThreadTime::now();
            let events = input(self, number);
            self.frame(events);
            times.push(started.elapsed());
        });
        times.sort();
        let name = format!("{name} at scale {}", self.scale);
        let [median, worst] = [times[times.len() / 2], times[times.len() - 1]];
        CPU_TIMES.lock().unwrap().push(format!("{name:<44}{median:>10.1?}{worst:>10.1?}"));
    }
}
