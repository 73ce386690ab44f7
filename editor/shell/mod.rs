//! The window: what happens in each frame, and in what order.

mod commands;
mod dialogs;
mod files;
mod menu_bar;
mod panels;
mod rail;
mod status_bar;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;

use egui::{Ui, ViewportCommand};
use greenroom_desktop::{self as desktop, Request};
use greenroom_engine::World;
use greenroom_engine::file::Assets;

use self::dialogs::start;
use crate::context::dialogs::{report, show_dialogs};
use crate::context::preferences::Preferences;
use crate::context::{View, ViewLocation, blocking_tasks, clipboard};
use crate::document::history::Gesture;
use crate::document::samples::SAMPLES;
use crate::document::stable_ids::StableIds;
use crate::document::{Document, Revision};
use crate::help::guide::Guide;
use crate::help::manual::Manual;
use crate::player::PlayerWindow;
use crate::task::{self, FRAME_BUDGET};
use crate::ui::widgets::NumberFields;
use crate::ui::window::{APP_ID, viewport};
use crate::ui::{Theme, Tone, focus, theme};
use crate::views::item_list::ItemList;
use crate::views::{Page, new_page};
use crate::{Command, Cx};

/// Opens the editor, on a world's file if one is given.
pub fn run(path: Option<PathBuf>) -> eframe::Result {
    let viewport = viewport([1440.0, 820.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    desktop::listen();
    eframe::run_native(
        "Greenroom",
        options,
        Box::new(|creation| {
            let ctx = creation.egui_ctx.clone();
            desktop::wake_with(move || ctx.request_repaint_of(egui::ViewportId::ROOT));
            let from_finder = desktop::take_requests().into_iter().find_map(|it| match it {
                Request::Open(path) => Some(path),
                Request::Quit => None,
            });
            let path = path.or(from_finder);
            let preferences =
                creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
            let mut editor = Editor::launch(&creation.egui_ctx, path, preferences);
            if let Some(folder) = eframe::storage_dir(APP_ID) {
                editor.set_data_dir(folder);
            }
            Ok(Box::new(editor))
        }),
    )
}

/// The state of the views, which belongs to one document.
struct Views {
    document: Revision,
    pages: BTreeMap<View, Box<dyn Page>>,
    list: ItemList,
}

impl Views {
    fn new(document: &Document) -> Self {
        let make = |&view: &View| Some((view, new_page(view)?));
        Self {
            document: document.identity(),
            pages: View::ALL.iter().filter_map(make).collect(),
            list: ItemList::default(),
        }
    }
}

pub struct Editor {
    pub cx: Cx,
    /// How long a frame may wait for other threads.
    pub frame_budget: Duration,
    /// For tests: lets the Program lag, as a large world's does, until an action needs it.
    pub is_compiler_paused: bool,
    pub guide: Guide,
    manual: Manual,
    player: PlayerWindow,
    views: Views,
    title: String,
    /// The revision and the ids that the last frame began with.
    drawn: (Revision, StableIds),
    focus: focus::FocusMemory,
    /// The panics that the author has been told of.
    panics: HashSet<String>,
    /// Whether the first world has yet to open, so that there is nothing to draw.
    is_launching: bool,
}

impl Editor {
    pub fn new(ctx: &egui::Context, document: Document, preferences: Preferences) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (views, drawn) = (Views::new(&document), (document.revision(), document.ids().clone()));
        let mut cx = Cx::new(ctx.clone(), document, preferences);
        cx.navigation.side_open = !cx.preferences.side_closed;
        if let Some(tab) =
            View::located(ViewLocation::Side).find(|tab| tab.title() == cx.preferences.side_tab)
        {
            cx.navigation.tab = tab;
        }
        Self {
            cx,
            frame_budget: FRAME_BUDGET,
            guide: Guide::default(),
            manual: Manual::default(),
            player: PlayerWindow::default(),
            is_compiler_paused: false,
            views,
            title: String::new(),
            drawn,
            focus: focus::FocusMemory::default(),
            panics: HashSet::new(),
            is_launching: false,
        }
    }

    /// The editor as the program starts it. Only on its first run are there no preferences.
    pub fn launch(
        ctx: &egui::Context,
        path: Option<PathBuf>,
        preferences: Option<Preferences>,
    ) -> Self {
        let is_first_run = preferences.is_none();
        let document = Document::new(World::starter().with_new_identity(), None, Assets::default());
        let mut editor = Self::new(ctx, document, preferences.unwrap_or_default());
        editor.is_launching = true;
        editor.guide.is_offered = is_first_run && path.is_none();
        match path {
            Some(path) => files::open_path(&mut editor.cx, path),
            None if is_first_run => files::open_sample(&mut editor.cx, SAMPLES[0]),
            None => start::show(&mut editor.cx),
        }
        editor
    }

    /// Keeps unsaved work and earlier versions in a folder, and offers what a crash has left there.
    pub fn set_data_dir(&mut self, folder: PathBuf) {
        self.cx.persistence.data_dir = Some(folder);
        files::offer_recovery(&mut self.cx);
    }

    fn begin_frame(&mut self, ctx: &egui::Context) {
        let cx = &mut self.cx;
        cx.begin_frame(self.frame_budget);
        if self.views.document != cx.document.identity() {
            self.views = Views::new(&cx.document);
            self.player = PlayerWindow::default();
        }
        cx.theme = Theme::of(ctx);
        cx.document.set_gesture(Gesture::current(ctx));
        if !self.is_compiler_paused {
            cx.compile();
        }
        let is_blocked =
            cx.dialogs.is_empty() && ctx.memory(|memory| memory.top_modal_layer().is_some());
        cx.navigation.begin_frame(&cx.document, is_blocked);
        if self.drawn.0 != cx.document.revision() && self.drawn.1 != *cx.document.ids() {
            // These name positions in lists, which have changed.
            egui::DragAndDrop::clear_payload(ctx);
            cx.navigation.paste_into = None;
        }
        self.drawn = (cx.document.revision(), cx.document.ids().clone());
        self.focus.begin_frame(ctx);
        // A rehearsal opens at the Verb that is showing, which is only now known.
        crate::context::rehearsal::poll(cx);
        let is_clicking = ctx.input(|input| input.pointer.any_pressed());
        cx.status.notice.take_if(|(_, _, revision)| is_clicking || *revision != self.drawn.0);
        if cx.dialogs.is_empty() {
            Command::listen(cx, self.focus.is_typing(ctx));
            clipboard::listen(cx);
            listen_to_the_system(ctx, cx);
        }
        NumberFields::with(ctx, |fields| fields.must_commit = cx.has_deferred());
        for page in self.views.pages.values_mut() {
            page.update(cx);
        }
    }

    fn end_frame(&mut self, ctx: &egui::Context) {
        let cx = &mut self.cx;
        self.focus.end_frame(ctx);
        if cx.has_deferred() {
            self.focus.stop_typing();
        }
        while let Some(command) = self.cx.run_deferred() {
            commands::run(self, command);
        }
        let cx = &mut self.cx;
        if let Some(why) = NumberFields::with(ctx, |fields| fields.refusal.take()) {
            cx.notify(Tone::Bad, format!("Not changed: {why}."));
        }
        // What follows from this frame's edits is computed before the next.
        if !self.is_compiler_paused {
            cx.compile();
        }
        crate::context::rehearsal::follow_document(cx);
        files::update(cx);
        // Bars can come a frame late, so they get little of its time.
        crate::context::role_previews::poll(cx, cx.time_left() / 8);
        crate::context::spelling::poll(cx, cx.time_left() / 8);
        report_panics(cx, &mut self.panics);
        if cx.navigation.is_moving() || self.drawn.0 != cx.document.revision() {
            ctx.request_repaint();
        }
        focus::show(ctx, cx.theme);
        blocking_tasks::end_frame(ctx, cx);
        desktop::hold_quit(has_work_at_risk(cx));
        let mark = if cx.document.is_modified() { "• " } else { "" };
        let title = format!("{mark}{} – Greenroom", cx.document.name());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// A panic that comes back after every edit opens its dialog only once.
fn report_panics(cx: &mut Cx, known: &mut HashSet<String>) {
    for message in task::take_panics(&cx.egui) {
        if known.insert(message.clone()) {
            let advice = "This is a bug in Greenroom. Your world is unharmed, and you can save it.";
            report(cx, "Some work in the background failed", format!("{advice}\n\n{message}"));
        } else {
            cx.notify(Tone::Bad, format!("Some work in the background failed: {message}"));
        }
    }
}

/// Files dropped on the window, and the mouse's side buttons.
fn listen_to_the_system(ctx: &egui::Context, cx: &mut Cx) {
    if let Some(path) = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
    {
        cx.later(|cx| files::open_path(cx, path));
    }
    for (button, command) in [
        (egui::PointerButton::Extra1, Command::Back),
        (egui::PointerButton::Extra2, Command::Forward),
    ] {
        if ctx.input(|input| input.pointer.button_pressed(button)) {
            cx.send(command);
        }
    }
}

fn answer_the_desktop(ctx: &egui::Context, cx: &mut Cx) {
    for request in desktop::take_requests() {
        match request {
            Request::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Request::Open(path) => {
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                cx.dialogs.clear();
                cx.later(|cx| files::open_path(cx, path));
            }
        }
    }
}

fn has_work_at_risk(cx: &Cx) -> bool {
    let is_busy = cx.blocking_tasks.is_busy() || cx.persistence.is_saving();
    cx.document.is_modified() || is_busy || cx.egui.text_edit_focused()
}

/// Holds the window open until unsaved work has been saved or given up.
fn guard_against_closing(ctx: &egui::Context, cx: &mut Cx) {
    if !ctx.input(|input| input.viewport().close_requested()) || cx.persistence.is_closing {
        return;
    }
    // A hidden window gets no frames, so it closes at once if nothing needs one.
    if !has_work_at_risk(cx) {
        cx.persistence.is_closing = true;
        return;
    }
    for command in [
        ViewportCommand::CancelClose,
        ViewportCommand::Minimized(false),
        ViewportCommand::Focus,
        // Wayland lets no program restore its own window.
        ViewportCommand::RequestUserAttention(egui::UserAttentionType::Critical),
    ] {
        ctx.send_viewport_cmd(command);
    }
    cx.dialogs.clear();
    cx.later(|cx| {
        files::after_saving(cx, |cx| {
            cx.persistence.is_closing = true;
            cx.egui.send_viewport_cmd(ViewportCommand::Close);
        });
    });
}

impl eframe::App for Editor {
    /// While the window is minimised or covered, eframe calls this and not `ui`.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        answer_the_desktop(ctx, &mut self.cx);
        guard_against_closing(ctx, &mut self.cx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        self.begin_frame(&ctx);
        let cx = &mut self.cx;
        self.is_launching &= cx.blocking_tasks.is_busy();
        if self.is_launching {
            ui.painter().rect_filled(ui.max_rect(), 0, cx.theme.page);
        } else {
            panels::show(ui, self);
            let cx = &mut self.cx;
            self.guide.point(&ctx, cx);
            self.manual.show(&ctx);
            show_dialogs(&ctx, cx);
            self.player.show(&ctx, cx);
        }
        self.end_frame(&ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let Cx { preferences, navigation, .. } = &mut self.cx;
        preferences.side_closed = !navigation.side_open;
        preferences.side_tab = navigation.tab.title().into();
        eframe::set_value(storage, eframe::APP_KEY, preferences);
    }
}
