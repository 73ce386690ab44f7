//! [`Cx`], which every view is given, and the services that views reach through it.

pub mod blocking_tasks;
pub(crate) mod clipboard;
pub mod command;
pub(crate) mod dialogs;
pub(crate) mod field_state;
pub(crate) mod held_input;
pub(crate) mod items;
pub mod marks;
pub mod navigation;
pub mod preferences;
pub mod rehearsal;
pub(crate) mod role_previews;
pub(crate) mod spelling;
pub(crate) mod styled_line;
pub mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use greenroom_authoring::edit::NameError;
use greenroom_engine::world::{Field, FieldPath, Item};
use greenroom_engine::{Program, World};

pub use view::{View, ViewLocation};

use self::blocking_tasks::BlockingTasks;
use self::command::Command;
use self::dialogs::Dialog;
use self::field_state::FieldState;
use self::marks::FieldMarks;
use self::navigation::Navigation;
use self::preferences::Preferences;
use self::rehearsal::RehearsalSession;
use crate::document::persistence::Persistence;
use crate::document::{Document, Revision, relocate};
use crate::task::drop_in_background;
use crate::ui::{Theme, Tone, focus};

/// Something to do at the end of the frame.
enum Deferred {
    Action(Box<dyn FnOnce(&mut Cx)>),
    Command(Command),
}

/// What the status bar says.
#[derive(Default)]
pub(crate) struct Status {
    /// The result of the last action. It shows while the world is at this revision.
    pub notice: Option<(Tone, String, Revision)>,
    /// The help text of the focused field.
    pub hint: Option<String>,
}

/// The state that views share.
pub struct Cx {
    pub egui: egui::Context,
    pub theme: &'static Theme,
    pub preferences: Preferences,
    pub document: Document,
    pub(crate) persistence: Persistence,
    pub navigation: Navigation,
    pub rehearsal: RehearsalSession,
    pub marks: FieldMarks,
    pub(crate) fields: FieldState,
    pub(crate) status: Status,
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    pub(crate) blocking_tasks: BlockingTasks,
    deferred: Vec<Deferred>,
    /// When this frame began, and how long it may wait for other threads.
    frame: (Instant, Duration),
}

impl Cx {
    pub(crate) fn new(egui: egui::Context, document: Document, preferences: Preferences) -> Self {
        Self {
            theme: Theme::of(&egui),
            egui,
            preferences,
            document,
            persistence: Persistence::default(),
            navigation: Navigation::default(),
            rehearsal: RehearsalSession::default(),
            marks: FieldMarks::default(),
            fields: FieldState::default(),
            status: Status::default(),
            dialogs: Vec::new(),
            blocking_tasks: BlockingTasks::default(),
            deferred: Vec::new(),
            frame: (Instant::now(), Duration::ZERO),
        }
    }

    /// A snapshot of the world, which can be read while the document is edited.
    pub fn world(&self) -> Arc<World> {
        self.document.world().clone()
    }

    pub fn program(&self) -> Arc<Program> {
        self.document.program().clone()
    }

    pub(crate) fn begin_frame(&mut self, timeout: Duration) {
        self.frame = (Instant::now(), timeout);
    }

    /// How much longer this frame may wait for other threads.
    pub(crate) fn time_left(&self) -> Duration {
        let (began, timeout) = self.frame;
        timeout.saturating_sub(began.elapsed())
    }

    /// Starts compiling the latest edit, and waits for it within the frame's budget.
    pub(crate) fn compile(&mut self) {
        self.document.compile(&self.egui, self.time_left());
    }

    /// Runs a command at the end of the frame.
    pub fn send(&mut self, command: Command) {
        self.deferred.push(Deferred::Command(command));
    }

    /// Defers an action to the end of the frame. A form stores its draft after drawing, which would
    /// overwrite any edit made from inside it.
    pub fn later(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.deferred.push(Deferred::Action(Box::new(action)));
    }

    /// Makes an edit at the end of the frame.
    pub fn edit_later<R>(&mut self, step: &str, change: impl FnOnce(&mut World) -> R + 'static) {
        let step = step.to_owned();
        self.later(|cx| _ = cx.document.edit(step, change));
    }

    /// Whether an action or command is pending, so that fields should commit their drafts now.
    pub fn has_deferred(&self) -> bool {
        !self.deferred.is_empty()
    }

    /// Like [`Self::later`], but at the front of the queue.
    pub(crate) fn later_but_first(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.deferred.insert(0, Deferred::Action(Box::new(action)));
    }

    /// Names the undo step for a change to a form's draft. The first call wins.
    pub fn name_step(&mut self, name: impl Into<String>) {
        self.fields.step_name.get_or_insert_with(|| name.into());
    }

    pub(crate) fn take_step_name(&mut self) -> Option<String> {
        self.fields.step_name.take()
    }

    /// Applies a rename as one undo step, or reports why it was refused.
    pub(crate) fn rename(
        &mut self,
        step: String,
        rename: impl Fn(&Program) -> Result<World, NameError> + Send + Sync + 'static,
    ) {
        let change =
            move |program: &Program, world: &mut World| rename(program).map(|it| *world = it);
        blocking_tasks::edit(self, "Renaming", step, change, |cx, result| {
            if let Err(reason) = result {
                cx.notify(Tone::Bad, format!("Not renamed. {reason}"));
            }
        });
    }

    /// Makes an edit that needs the Program and may touch any script, as one undo step.
    pub(crate) fn rewrite_later(
        &mut self,
        step: &'static str,
        rewrite: impl Fn(&Program) -> World + Send + Sync + 'static,
    ) {
        let change = move |program: &Program, world: &mut World| *world = rewrite(program);
        self.later(move |cx| {
            blocking_tasks::edit(cx, "Rewriting scripts", step.into(), change, |_, ()| {});
        });
    }

    /// Shows a term's help in the status bar while the focus is inside an area.
    pub fn explain(&mut self, area: egui::Rect, term: &str, help: &str) {
        let focused = focus::focused(&self.egui);
        if self.status.hint.is_none()
            && !help.is_empty()
            && focused.is_some_and(|it| area.contains(it.rect.center()))
        {
            self.status.hint = Some(format!("{term}: {help}"));
        }
    }

    /// Goes to a field of an earlier state of the world, wherever edits have since moved it.
    pub fn go_to_moved(&mut self, earlier: &World, place: FieldPath) {
        match relocate(place, earlier, self.document.world()) {
            Some(place) => self.navigation.go(place),
            None => self.notify(Tone::Neutral, "That has since been deleted."),
        }
    }

    /// Like [`Self::go_to_moved`], for a whole form.
    pub fn open_moved(&mut self, earlier: &World, item: Item) {
        if let Some(place) = relocate(item.field(Field::Name), earlier, self.document.world()) {
            self.navigation.open(place.item);
        }
    }

    pub fn open_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.egui.request_repaint();
    }

    /// Shows a message in the status bar until the next click or edit.
    pub fn notify(&mut self, tone: Tone, message: impl Into<String>) {
        self.status.notice = Some((tone, message.into(), self.document.revision()));
        self.egui.request_repaint();
    }

    /// Replaces the open document, without asking to save it.
    pub fn replace_document(&mut self, document: Document) {
        if let Some(path) = document.path() {
            self.preferences.remember(path);
        }
        self.document.replace_with(document);
        drop_in_background(std::mem::take(&mut self.marks));
        self.fields = FieldState::default();
        self.navigation.restart();
    }

    /// Runs deferred actions in order, until one must wait or is a command for the shell to run.
    pub(crate) fn run_deferred(&mut self) -> Option<Command> {
        self.fields.step_name = None;
        loop {
            self.navigation.follow(&self.document);
            if !blocking_tasks::finish(self) || self.deferred.is_empty() {
                return None;
            }
            self.navigation.follow(&self.document);
            self.egui.request_repaint();
            match self.deferred.remove(0) {
                Deferred::Action(action) => action(self),
                Deferred::Command(command) if command.is_enabled(self) => return Some(command),
                Deferred::Command(_) => {}
            }
        }
    }
}
