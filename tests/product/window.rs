//! Works the editor as an author would, with no display. Every control must have an accessible
//! name and every character a glyph, or the test fails.

use std::ops::{Deref, DerefMut};
use std::time::Instant;

use egui::{OutputCommand, PointerButton, Pos2, Role, ViewportEvent, ViewportId};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};
use greenroom::Editor;
use greenroom::document::Document;

use crate::prelude::*;

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Window(Harness<'static, Editor>);

impl Window {
    /// The editor on a world that has no file.
    pub fn on(world: World) -> Self {
        let document = Document::new(world, None, Default::default());
        Self::with(|ctx| Editor::new(ctx, document, Preferences::default()))
    }

    /// The editor on a world, at the thing or view that the palette finds by a name.
    pub fn at(world: World, name: &str) -> Self {
        let mut window = Self::on(world);
        window.go(name);
        window
    }

    /// The editor as the program starts it. With no preferences, this is its first run.
    pub fn launch(path: Option<&Path>, preferences: Option<Preferences>) -> Self {
        Self::with(|ctx| Editor::launch(ctx, path.map(Into::into), preferences))
    }

    /// An editor made by the caller, in a window that is tall enough for a whole form.
    pub fn with(editor: impl FnOnce(&egui::Context) -> Editor) -> Self {
        let builder =
            Harness::builder().with_size([1500.0, 1600.0]).with_step_dt(0.05).with_max_steps(60);
        let mut window = Self(builder.build_eframe(|creation| {
            let mut editor = editor(&creation.egui_ctx);
            editor.frame_budget = Duration::MAX;
            editor.cx.preferences.own_file_dialog = true;
            editor.cx.preferences.surveys_on_request = true;
            editor
        }));
        window.run();
        window
    }

    pub fn world(&self) -> Arc<World> {
        self.state().cx.world()
    }

    /// Changes the world as a form would.
    pub fn edit(&mut self, change: impl FnOnce(&mut World)) -> &mut Self {
        self.state_mut().cx.document.edit("Edit", change);
        self.settle()
    }

    /// The rehearsal's story, at the selected moment.
    pub fn rehearsed(&self) -> &Story {
        self.state().cx.rehearsal.story().unwrap()
    }

    pub fn is_modified(&self) -> bool {
        self.state().cx.document.is_modified()
    }

    /// The control with exactly this accessible name. Of several, it is the last drawn.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| egui::accessibility::is_input(node.accesskit_node().role());
        match self.query_all_by_label(name).rfind(is_control) {
            Some(node) => node,
            None => {
                let controls = self.root().children_recursive().filter(is_control);
                let names: Vec<_> =
                    controls.filter_map(|node| node.accesskit_node().label()).collect();
                panic!("no control is called {name:?}. There are: {names:?}")
            }
        }
    }

    /// Whether any label or control's name holds these words.
    pub fn shows(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, texts: &[&str]) -> &mut Self {
        for text in texts {
            assert!(self.shows(text), "{text:?} is not shown");
        }
        self
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        if !self.ctx.content_rect().contains(self.control(name).rect().center()) {
            self.control(name).scroll_to_me();
            self.run();
        }
        self.control(name).click();
        self.remove_cursor();
        self.settle()
    }

    /// Clicks the one label or control whose name holds these words.
    #[track_caller]
    pub fn click_containing(&mut self, words: &str) -> &mut Self {
        self.get_by_label_contains(words).click();
        self.settle()
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) -> &mut Self {
        self.hover_at(pos);
        for pressed in [true, false] {
            self.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self
    }

    /// Presses a button that copies, and gives what went to the clipboard.
    pub fn copy_by(&mut self, button: &str) -> String {
        self.control(button).click_accesskit();
        self.step();
        let copied = self.output().platform_output.commands.iter().find_map(|it| match it {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.expect("something was copied")
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.event(Event::Paste(text.into()));
        self.settle()
    }

    /// Asks the window to close, as its title bar would, and draws one frame.
    pub fn request_close(&mut self) {
        let viewport = self.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        self.step();
    }

    /// Types wherever the keyboard is.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.event(egui::Event::Text(text.into()));
        self.settle()
    }

    /// Types one key at a time, so that quotes are curled.
    pub fn type_keys(&mut self, text: &str) -> &mut Self {
        self.input_mut().events.extend(text.chars().map(|key| Event::Text(key.into())));
        self.settle()
    }

    /// Replaces what a field holds. A name or a number then needs [`Self::enter`].
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) -> &mut Self {
        self.control(field).focus();
        self.settle().press(CTRL, Key::A).type_text(text)
    }

    pub fn enter(&mut self) -> &mut Self {
        self.key(Key::Enter)
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Opens a drop-down list or a menu, and chooses an entry, searching for it if the list is long.
    #[track_caller]
    pub fn choose(&mut self, list: &str, entry: &str) -> &mut Self {
        self.click(list);
        if self.query_by_role_and_label(Role::TextInput, "Search").is_some() {
            self.type_text(entry).enter()
        } else {
            self.click(entry)
        }
    }

    /// Unfolds the rare settings of the last Option, which come just before its Role's.
    pub fn more_for_option(&mut self) -> &mut Self {
        if !self.shows("nobody else gets a turn") {
            self.query_all_by_label_contains("More settings").nth_back(1).unwrap().click();
        }
        self.settle()
    }

    /// Goes to a thing or a view, or runs a command, through the palette.
    pub fn go(&mut self, name: &str) -> &mut Self {
        self.press(CTRL, Key::K).type_text(name).enter()
    }

    /// Answers the dialog that asks for a file.
    pub fn give_path(&mut self, path: &Path) -> &mut Self {
        self.fill("File name", path.to_str().unwrap()).enter()
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hover_at(from);
        self.drag_at(from);
        for part in [0.3, 0.6, 1.0] {
            self.hover_at(from.lerp(to, part));
        }
        self.drop_at(to);
        self.settle()
    }

    /// Drags from the middle of one control to the middle of another.
    pub fn drag_between(&mut self, from: &str, to: &str) -> &mut Self {
        let [from, to] = [from, to].map(|name| self.control(name).rect().center());
        self.drag(from, to)
    }

    /// Draws frames until another thread has done its part.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self.settle()) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.until(|window| window.shows(words))
    }

    /// Draws frames until nothing more changes.
    pub fn settle(&mut self) -> &mut Self {
        self.run();
        self
    }
}

impl Deref for Window {
    type Target = Harness<'static, Editor>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
