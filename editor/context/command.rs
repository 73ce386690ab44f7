//! Each command's label, keys and menu. The menus, the keyboard and the palette all send the same
//! value, which `shell/commands.rs` carries out.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::items;
use crate::Cx;
use crate::ui::{Icon, widgets};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
/// macOS takes Cmd+H to hide the window.
const CTRL_OR_CMD_SHIFT: Modifiers = if cfg!(target_os = "macos") { CTRL_SHIFT } else { CTRL };
const ALT: Modifiers = Modifiers::ALT;
const SHIFT: Modifiers = Modifiers::SHIFT;
const PLAIN: Modifiers = Modifiers::NONE;

struct Declaration {
    label: &'static str,
    shortcut: Option<KeyboardShortcut>,
    is_enabled: fn(&Cx) -> bool,
}

/// Each block is a group in a menu: `Name: "Label" [MODIFIERS Key] if enabled;`
macro_rules! commands {
    ($($menu:literal {
        $($name:ident: $label:literal $([$modifiers:ident $key:ident])? $(if $enabled:expr)?;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($name,)*)*
        }

        impl Command {
            /// Each group of commands, and the menu that it is in.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($menu, &[$(Self::$name),*])),*];

            fn declaration(self) -> Declaration {
                match self {
                    $($(Self::$name => Declaration {
                        label: $label,
                        shortcut: commands!(@first $(Some(KeyboardShortcut::new($modifiers, Key::$key)),)? None),
                        is_enabled: commands!(@first $($enabled,)? |_| true),
                    },)*)*
                }
            }
        }
    };
    (@first $first:expr $(, $rest:expr)?) => { $first };
}

commands! {
    "File" {
        New: "New world" [CTRL_SHIFT N];
        Open: "Open…" [CTRL O];
        StartScreen: "Recent worlds and samples…";
    }
    "File" {
        Save: "Save" [CTRL S];
        SaveAs: "Save as…" [CTRL_SHIFT S];
        Export: "Export…" [CTRL E];
        Play: "Play" [CTRL Enter];
        OpenSave: "Open a player's save…";
    }
    "File" {
        WriteTexts: "Send the texts out…";
        ApplyCorrections: "Apply a corrected table…";
        ExportTranslation: "Export a translation…";
    }
    "File" {
        EarlierVersions: "Earlier versions…" if |cx| cx.document.path().is_some();
        Recover: "Recover unsaved work…";
    }
    "File" {
        Quit: "Quit" [CTRL Q];
    }
    "Edit" {
        Undo: "Undo" [CTRL Z] if |cx| cx.document.history().undo_name().is_some();
        Redo: "Redo" [CTRL_SHIFT Z] if |cx| cx.document.history().redo_name().is_some();
        History: "History…";
    }
    "Edit" {
        Add: "Add to this list" [CTRL N] if |cx| items::addable(cx).is_some();
        Rename: "Rename" [PLAIN F2] if |cx| cx.navigation.item().is_some();
        Duplicate: "Duplicate" [CTRL D] if items::is_listed;
        Copy: "Copy" [CTRL C] if items::is_listed;
        Paste: "Paste" [CTRL V];
        MoveUp: "Move up" [ALT ArrowUp] if items::is_listed;
        MoveDown: "Move down" [ALT ArrowDown] if items::is_listed;
        Delete: "Delete…" [PLAIN Delete] if items::is_listed;
    }
    "Edit" {
        AddLie: "Add a lie…" if super::dialogs::lie::is_possible;
        AddPack: "Add a Verb pack…";
        SavePack: "Save Verbs as a pack…";
    }
    "Edit" {
        Find: "Find in the manuscript" [CTRL F];
        Replace: "Find and replace" [CTRL_OR_CMD_SHIFT H];
        FindUses: "Where is this used?" [SHIFT F12] if items::can_be_used;
    }
    "View" {
        Palette: "Go to anything…" [CTRL K];
        Back: "Back" [ALT ArrowLeft] if |cx| cx.navigation.can_go_back();
        Forward: "Forward" [ALT ArrowRight] if |cx| cx.navigation.can_go_forward();
    }
    "View" {
        Problems: "Problems" [CTRL_SHIFT M];
        NextProblem: "Next problem" [PLAIN F8] if |cx| !cx.document.problems().all().is_empty();
        SidePanel: "Show or hide the side panel" [CTRL B];
    }
    "View" {
        ScriptsAsForms: "Show scripts as forms";
        ScriptsAsText: "Show scripts as text";
    }
    "View" {
        LightTheme: "Light theme";
        DarkTheme: "Dark theme";
        SystemTheme: "The system's theme";
    }
    "View" {
        ZoomIn: "Zoom in" [CTRL Plus];
        ZoomOut: "Zoom out" [CTRL Minus];
        ActualSize: "Actual size" [CTRL Num0];
    }
    "Rehearse" {
        NextTurn: "Next turn" [PLAIN F6] if |cx| cx.rehearsal.can_go_on();
        NextEvent: "Next Event" [PLAIN F7] if |cx| cx.rehearsal.can_go_on();
        NextMinute: "Next minute" [SHIFT F7] if |cx| cx.rehearsal.can_go_on();
        StepBack: "Step back" [SHIFT F6] if |cx| cx.rehearsal.can_go_back();
    }
    "Rehearse" {
        Run: "Run" [PLAIN F5] if |cx| cx.rehearsal.can_go_on();
        Stop: "Stop" [SHIFT F5] if |cx| cx.rehearsal.is_running();
        Restart: "Restart" [CTRL R];
    }
    "Help" {
        Manual: "Manual" [PLAIN F1];
        FirstScene: "Guided first scene";
        Shortcuts: "Keyboard shortcuts";
    }
}

/// Alternative shortcuts that other programs use.
const ALIASES: [(Command, KeyboardShortcut); 3] = [
    (Command::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
    (Command::Palette, KeyboardShortcut::new(CTRL, Key::P)),
    (Command::ZoomIn, KeyboardShortcut::new(CTRL, Key::Equals)),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, commands)| *commands).copied()
    }

    pub fn label(self) -> &'static str {
        self.declaration().label
    }

    /// Its shortcut in this platform's notation, or an empty string.
    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.declaration().shortcut.map(|keys| ctx.format_shortcut(&keys)).unwrap_or_default()
    }

    pub fn is_enabled(self, cx: &Cx) -> bool {
        (self.declaration().is_enabled)(cx)
    }

    /// Consumes this frame's shortcut keys, and sends their commands.
    pub(crate) fn listen(cx: &mut Cx, is_typing: bool) {
        let declared =
            Self::all().filter_map(|command| Some((command, command.declaration().shortcut?)));
        let mut shortcuts: Vec<_> = declared.chain(ALIASES).collect();
        // Ctrl+S matches Ctrl+Shift+S too, so the longer must be tried first.
        shortcuts.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        for (command, keys) in shortcuts {
            let edits_text =
                keys.logical_key == Key::Delete || (keys.modifiers.alt && cx.egui.os().is_mac());
            // The system sends these two as events of their own.
            let is_clipboard = matches!(command, Self::Copy | Self::Paste);
            // Even when disabled, these keys must not reach their twin without Shift, or a text
            // field's own undo.
            let takes_keys = command.is_enabled(cx)
                || keys.modifiers.shift
                || matches!(command, Self::Undo | Self::Redo);
            if is_clipboard || (is_typing && edits_text) || !takes_keys {
                continue;
            }
            if cx.egui.input_mut(|input| input.consume_shortcut(&keys)) {
                cx.egui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                cx.send(command);
            }
        }
    }

    pub fn menu_item(self, ui: &mut Ui, cx: &mut Cx) {
        let history = cx.document.history();
        let step = match self {
            Self::Undo => history.undo_name(),
            Self::Redo => history.redo_name(),
            _ => None,
        };
        let label =
            step.map_or_else(|| self.label().into(), |step| format!("{}: {step}", self.label()));
        let button = Button::new(&label).shortcut_text(self.shortcut_text(ui));
        if ui.add_enabled(self.is_enabled(cx), button).accessible_name(label).clicked() {
            cx.send(self);
            ui.close();
        }
    }

    pub fn icon_button(self, ui: &mut Ui, cx: &mut Cx, icon: Icon) {
        let button = ui
            .add_enabled_ui(self.is_enabled(cx), |ui| widgets::icon_button(ui, icon, self.label()));
        if button.inner.clicked() {
            cx.send(self);
        }
    }
}

/// The commands for the thing whose form is showing.
pub fn item_menu(ui: &mut Ui, cx: &mut Cx) {
    use Command::{Copy, Delete, Duplicate, FindUses, MoveDown, MoveUp, Paste, Rename};
    for command in [Rename, FindUses, Duplicate, Copy, Paste, MoveUp, MoveDown, Delete] {
        command.menu_item(ui, cx);
    }
}
