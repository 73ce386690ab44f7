//! The player's window. The engine says what to show; this only draws it.

mod accounts;
mod cards;
mod endings;
mod hosted;
mod menu;
mod page;
mod save_list;
mod saves;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Align, CentralPanel, Context, Frame, Id, Layout, Margin, Modal, Panel, ScrollArea, Ui};
use greenroom_engine::Program;
use greenroom_engine::file::Assets;
use greenroom_engine::player::{Action, Card, Cover, Playthrough, View, fingerprint};
use greenroom_engine::world::Label;
use indexmap::IndexSet;

pub(crate) use hosted::{PlayerWindow, open_save};

use self::cards::CardRenderer;
use self::page::ScrollTarget;
use self::save_list::SaveList;
use self::saves::{Notice, SaveFolder};
use crate::task::{self, Panicked, Task};
use crate::ui::story_style::StoryStyle;
use crate::ui::{Theme, theme, window};

/// Below this width the scene is a strip above the menu, not a side panel.
const WIDE: f32 = 860.0;
const SIZE: [f32; 2] = [1080.0, 820.0];

/// Opens the player on a world, resuming its save if there is one.
pub fn run(program: Arc<Program>, assets: Assets) -> eframe::Result {
    let viewport = window::viewport(SIZE).with_title(&program.world().title);
    // A separate file, so that this window's size is not the editor's.
    let folder = eframe::storage_dir(window::APP_ID).map(|folder| folder.join("saves"));
    let persistence_path = folder.as_ref().map(|folder| folder.join("window.ron"));
    eframe::run_native(
        "Greenroom",
        eframe::NativeOptions { viewport, persistence_path, ..Default::default() },
        Box::new(|creation| {
            theme::install(&creation.egui_ctx);
            Ok(Box::new(Player::new(&creation.egui_ctx, program, assets, folder)))
        }),
    )
}

pub struct Player {
    /// How long a frame waits for the story to reach the next choice.
    pub frame_budget: Duration,
    /// Where **Save a copy** writes.
    pub downloads: Option<PathBuf>,
    cards: CardRenderer,
    /// The system's dialog for **Load a copy**, while it is open.
    picking: Option<Task<Option<PathBuf>>>,
    state: Option<PlayerState>,
    pending: Option<Task<PlayerState>>,
    /// Whether the last step of the story panicked.
    has_failed: bool,
    overlay: Option<Overlay>,
    notices: Vec<Notice>,
    /// What she has typed to shorten a long menu.
    filter: String,
}

/// What is displayed at one choice.
struct PlayerState {
    game: Playthrough,
    cover: Cover,
    view: View,
    /// Those of earlier stories are read when this one is over.
    endings_found: IndexSet<String>,
    /// Where the story is saved after each choice, if it is.
    folder: Option<SaveFolder>,
    notices: Vec<Notice>,
    /// What to open over it.
    overlay: Option<Overlay>,
    /// A pending scroll.
    target: Option<ScrollTarget>,
}

/// What the player has just asked for.
enum UiAction {
    Act(Action),
    Open(Overlay),
    Restart,
    /// Copies a save's file, or else the present story.
    Copy(Option<PathBuf>),
    KeepText,
    ListSaves,
    SaveAs(String),
    PickCopy,
    Load(PathBuf),
    Delete(PathBuf),
}

enum Overlay {
    Card(Card),
    Journal,
    Saves(SaveList),
    Restart,
}

impl PlayerState {
    fn new(game: Playthrough, folder: Option<SaveFolder>, notice: Option<Notice>) -> Self {
        let (cover, view) = (game.cover(), game.view());
        let endings_found = endings::note(folder.as_ref().map(SaveFolder::endings_file), &view);
        let is_new = view.turn == 0;
        let target = Some(if is_new { ScrollTarget::Title } else { ScrollTarget::Unread });
        let notices = notice.into_iter().collect();
        Self { game, cover, view, endings_found, folder, notices, overlay: None, target }
    }

    fn stored(mut self) -> Self {
        self.notices.extend(self.folder.as_mut().and_then(|folder| folder.store(&self.game)));
        self
    }

    fn with_save_list(mut self, downloads: Option<PathBuf>) -> Self {
        let list = |it: &SaveFolder| it.list(self.game.story().program(), downloads.as_deref());
        self.overlay = self.folder.as_ref().map(|it| Overlay::Saves(SaveList::new(list(it))));
        Self { target: None, ..self }
    }
}

/// Goes on from the story that she played last, or else begins one.
fn open(program: Arc<Program>, root: Option<PathBuf>) -> PlayerState {
    let version = fingerprint(program.world());
    let mut folder = root.map(|root| SaveFolder::new(root, &program));
    let latest = folder.as_ref().and_then(|folder| folder.latest(&program));
    let resumed = latest.as_ref().map(|path| saves::resume(path, &program, &version));
    let (game, notice) = resumed.unwrap_or_default();
    let is_whole = game.is_some() && notice.is_none();
    if let Some(folder) = &mut folder {
        folder.switch_to(latest.as_deref().filter(|_| is_whole));
    }
    let game = game.unwrap_or_else(|| Playthrough::new(program, version, new_seed()));
    let state = PlayerState::new(game, folder, notice);
    if is_whole { state } else { state.stored() }
}

fn load(present: Playthrough, mut folder: Option<SaveFolder>, path: &Path) -> PlayerState {
    let (game, notice) = saves::resume(path, present.story().program(), present.version());
    let Some(game) = game else { return PlayerState::new(present, folder, notice) };
    if let Some(folder) = &mut folder {
        folder.switch_to(notice.is_none().then_some(path));
    }
    PlayerState::new(game, folder, notice).stored()
}

fn act(mut game: Playthrough, mut folder: Option<SaveFolder>, action: Action) -> PlayerState {
    let turn = game.story().record().choices.len();
    let is_restart = matches!(action, Action::Restart(_));
    if let Some(folder) = folder.as_mut().filter(|_| is_restart && turn > 0) {
        folder.switch_to(None);
    }
    game.act(action);
    let state = PlayerState::new(game, folder, None);
    match state.view.turn == turn && !is_restart {
        true => PlayerState { target: Some(ScrollTarget::Menu), ..state },
        false => state.stored(),
    }
}

impl Player {
    /// A player that saves in a folder, and resumes from there.
    pub fn new(
        ctx: &Context,
        program: Arc<Program>,
        assets: Assets,
        folder: Option<PathBuf>,
    ) -> Self {
        let cards = CardRenderer { assets, owner: Id::unique("player") };
        Self::opening(ctx, cards, move || open(program, folder))
    }

    fn opening(
        ctx: &Context,
        cards: CardRenderer,
        open: impl FnOnce() -> PlayerState + Send + 'static,
    ) -> Self {
        Self {
            frame_budget: task::FRAME_BUDGET,
            downloads: saves::downloads(),
            cards,
            picking: None,
            state: None,
            pending: Some(Task::spawn(ctx, open)),
            has_failed: false,
            overlay: None,
            notices: Vec::new(),
            filter: String::new(),
        }
    }

    /// Draws it. `tools` may add to the bar at the foot.
    fn show(&mut self, ui: &mut Ui, tools: impl FnOnce(&mut Ui)) {
        let outcome = Task::take_from(&mut self.pending, self.frame_budget);
        self.has_failed = outcome.as_ref().map_or(self.has_failed, Result::is_err);
        if self.has_failed {
            let text = format!("{Panicked}, so the story could not go on.");
            Panel::top("failure").show(ui, |ui| ui.colored_label(Theme::of(ui).bad.text, text));
        }
        if let Some(Ok(mut state)) = outcome {
            self.notices = std::mem::take(&mut state.notices);
            self.overlay = state.overlay.take();
            self.filter.clear();
            // With no folder to keep them in, they last as long as the window.
            let earlier = self.state.take().map(|it| it.endings_found).unwrap_or_default();
            state.endings_found.extend(earlier);
            self.state = Some(state);
        }
        let Some(state) = &mut self.state else {
            return drop(CentralPanel::default().show(ui, |_| {}));
        };
        let (target, state, cards) = (state.target.take(), &*state, &self.cards);
        let look = &state.game.story().program().world().presentation.look;
        let style = StoryStyle::new(look, ui.ctx().theme() == egui::Theme::Dark);
        let style = style.with_font(ui, cards.owner, &cards.assets, look);
        style.apply(ui);
        let paper = Frame::new().fill(style.paper);
        let bar = paper.inner_margin(Margin::symmetric(12, 6));
        let mut ui_action =
            Panel::bottom("tools").frame(bar).show(ui, |ui| tool_bar(ui, state, tools)).inner;
        let scene = state.view.scene.as_ref().filter(|_| state.view.ending.is_none());
        let is_wide = ui.available_width() >= WIDE;
        if let Some(scene) = scene.filter(|_| is_wide) {
            let side = Panel::right("scene").exact_size(290.0).resizable(false);
            side.frame(paper.inner_margin(22)).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui_action = ui_action.take().or(cards.scene(ui, &state.cover, scene));
                });
            });
        }
        CentralPanel::default().frame(paper).show(ui, |ui| {
            let strip = scene.filter(|_| !is_wide);
            let asked =
                page::show(ui, state, &self.notices, cards, strip, target, &mut self.filter);
            ui_action = ui_action.take().or(asked);
        });
        ui_action = match &mut self.overlay {
            Some(overlay) => {
                let modal = Modal::new(cards.owner).frame(Frame::window(ui.style()));
                let modal = modal.show(ui.ctx(), |ui| {
                    style.apply(ui);
                    show_overlay(ui, overlay, state, cards)
                });
                self.overlay.take_if(|_| modal.should_close());
                modal.inner
            }
            None => ui_action
                .or_else(|| menu::handle_keys(ui, &state.view, &self.filter).map(UiAction::Act)),
        };
        let picked = Task::take_from(&mut self.picking, Duration::ZERO).and_then(|it| it.ok()?);
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(ui_action) = picked.or(dropped).map(UiAction::Load).or(ui_action) {
            self.handle(ui.ctx(), ui_action);
            ui.request_repaint();
        }
    }

    fn handle(&mut self, ctx: &Context, ui_action: UiAction) {
        // A click on a menu that is about to be replaced would pick from the next one.
        let Some(state) = self.state.as_ref().filter(|_| self.pending.is_none()) else { return };
        let (game, folder, downloads) =
            (state.game.clone(), state.folder.clone(), self.downloads.clone());
        let work: Box<dyn FnOnce() -> PlayerState + Send> = match ui_action {
            UiAction::Restart if state.view.turn > 0 && state.view.ending.is_none() => {
                return self.overlay = Some(Overlay::Restart);
            }
            UiAction::Open(overlay) => return self.overlay = Some(overlay),
            UiAction::Copy(path) => {
                let save = path.map_or_else(|| Ok(game.save().to_json().into()), std::fs::read);
                self.notices.retain(|notice| notice.kept_save.is_some());
                let notice = saves::copy(downloads.as_deref(), &state.cover, saves::COPY, save);
                return self.notices.push(notice);
            }
            UiAction::KeepText => {
                let text = Ok(endings::story_as_text(&state.cover, &state.view).into());
                let notice = saves::copy(downloads.as_deref(), &state.cover, ".txt", text);
                return self.notices = vec![notice];
            }
            UiAction::PickCopy => {
                let dialog = rfd::FileDialog::new().set_title(state.cover.label(Label::LoadCopy));
                let dialog = dialog.set_directory(downloads.unwrap_or_default());
                return self.picking = Some(Task::spawn(ctx, move || dialog.pick_file()));
            }
            UiAction::Restart => Box::new(|| act(game, folder, Action::Restart(new_seed()))),
            UiAction::Act(action) => Box::new(move || act(game, folder, action)),
            UiAction::Load(path) => Box::new(move || load(game, folder, &path)),
            UiAction::ListSaves => {
                Box::new(|| PlayerState::new(game, folder, None).with_save_list(downloads))
            }
            UiAction::SaveAs(name) => Box::new(|| {
                let failure = folder.as_ref().and_then(|folder| folder.store_named(&game, name));
                PlayerState::new(game, folder, failure).with_save_list(downloads)
            }),
            UiAction::Delete(path) => Box::new(|| {
                let failure = std::fs::remove_file(path).err();
                let failure = failure.map(|it| Notice { text: it.to_string(), kept_save: None });
                PlayerState::new(game, folder, failure).with_save_list(downloads)
            }),
        };
        self.pending = Some(Task::spawn(ctx, work));
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui, |_| {});
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

fn new_seed() -> u32 {
    use std::hash::{BuildHasher, RandomState};
    (RandomState::new().hash_one(()) % 1_000_000_000) as u32
}

fn tool_bar(
    ui: &mut Ui,
    PlayerState { folder, cover, view, .. }: &PlayerState,
    more: impl FnOnce(&mut Ui),
) -> Option<UiAction> {
    let mut ui_action = None;
    ui.horizontal_wrapped(|ui| {
        let mut tool = |label, is_enabled| {
            let button = egui::Button::new(cover.label(label)).frame_when_inactive(false);
            ui.add_enabled(is_enabled, button).clicked()
        };
        if !view.journal.is_empty() && tool(Label::Journal, true) {
            ui_action = Some(UiAction::Open(Overlay::Journal));
        }
        if cover.allows_undo && tool(Label::Undo, view.can_undo) {
            ui_action = Some(UiAction::Act(Action::Undo));
        }
        if folder.is_some() && tool(Label::Saves, true) {
            ui_action = Some(UiAction::ListSaves);
        }
        if tool(Label::SaveCopy, true) {
            ui_action = Some(UiAction::Copy(None));
        }
        if tool(Label::Restart, true) {
            ui_action = Some(UiAction::Restart);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), more);
    });
    ui_action
}

fn show_overlay(
    ui: &mut Ui,
    overlay: &mut Overlay,
    state: &PlayerState,
    cards: &CardRenderer,
) -> Option<UiAction> {
    let (cover, room) = (&state.cover, ui.content_rect().size());
    ui.set_width((room.x - 80.0).clamp(120.0, 520.0));
    let (title, close_label) = match &*overlay {
        Overlay::Card(card) => (&*card.name, Label::Close),
        Overlay::Journal => (cover.label(Label::Journal), Label::Close),
        Overlay::Saves(_) => (cover.label(Label::Saves), Label::Close),
        Overlay::Restart => (cover.label(Label::ConfirmRestart), Label::Cancel),
    };
    let style = StoryStyle::of(ui);
    style.text(21.0, style.ink).label(ui, title);
    let mut ui_action = None;
    let height = (room.y - 220.0).max(60.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        match overlay {
            Overlay::Card(card) => cards.full_card(ui, card),
            Overlay::Journal => {
                ui.take_available_width();
                let show = |it| accounts::show(ui, it, cover.label(Label::Cards));
                if !state.view.accounts.as_ref().is_some_and(show) {
                    cards.journal(ui, &state.view.journal);
                }
            }
            Overlay::Saves(list) => ui_action = list.show(ui, cover),
            Overlay::Restart => {}
        }
    });
    crate::ui::dialog::buttons(ui, |ui| {
        if matches!(overlay, Overlay::Restart) && ui.button(cover.label(Label::Restart)).clicked() {
            ui_action = Some(UiAction::Act(Action::Restart(new_seed())));
        }
        if ui.button(cover.label(close_label)).clicked() {
            ui.close();
        }
        if matches!(overlay, Overlay::Saves(_)) && ui.button(cover.label(Label::LoadCopy)).clicked()
        {
            ui_action = Some(UiAction::PickCopy);
        }
    });
    ui_action
}
