//! The field for a name. What is typed takes effect only when it is finished, and can be refused.

use egui::text::{CCursor, CCursorRange};
use egui::{FontId, Frame, Key, Margin, TextEdit, Tooltip, Ui};

use crate::Cx;
use crate::document::Revision;
use crate::ui::Tone;
use crate::ui::theme::RADIUS;

/// Each name field has a scope of its own. Its label may hold a position, so it cannot be the salt.
const ID_SALT: &str = "name field";

#[must_use]
pub struct NameField<'a> {
    /// The control's accessible name.
    pub label: &'a str,
    pub current: &'a str,
    pub font: FontId,
    /// Whether it looks like a field even when the pointer and the focus are elsewhere.
    pub framed: bool,
}

/// A name that has been accepted, and is shown while the renaming goes on.
#[derive(Clone, Default)]
struct Accepted(String);

/// What has been typed so far.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    /// The name that it started from.
    of: String,
    /// The frame and the revision in which it was last shown.
    shown: Option<(u64, Revision)>,
    /// Whether the press that gave it the focus is still held.
    is_first_press: bool,
}

impl<'a> NameField<'a> {
    pub fn plain(ui: &Ui, label: &'a str, current: &'a str) -> Self {
        Self { label, current, font: egui::TextStyle::Body.resolve(ui.style()), framed: true }
    }

    /// Like [`Self::show`], in a popup that `button` opened. It takes the focus, and a new name
    /// closes the popup.
    pub fn in_popup(
        self,
        ui: &mut Ui,
        cx: &mut Cx,
        button: &egui::Response,
        check: impl Fn(&Cx, &str) -> Result<(), String>,
    ) -> Option<String> {
        if ui.memory(|memory| memory.focused()).is_none_or(|holder| holder == button.id) {
            ui.memory_mut(|memory| memory.request_focus(ui.make_persistent_id(ID_SALT)));
        }
        let name = self.show(ui, cx, check)?;
        ui.close();
        button.request_focus();
        Some(name)
    }

    /// Returns the new name once the author has finished one that `check` accepts.
    pub fn show(
        self,
        ui: &mut Ui,
        cx: &mut Cx,
        check: impl Fn(&Cx, &str) -> Result<(), String>,
    ) -> Option<String> {
        let id = ui.make_persistent_id(ID_SALT);
        if !cx.blocking_tasks.is_busy() {
            ui.data_mut(|data| data.remove::<Accepted>(id));
        }
        let accepted = ui.data(|data| data.get_temp::<Accepted>(id));
        let current = accepted.as_ref().map_or(self.current, |Accepted(name)| name);
        let (frame, revision) = (ui.cumulative_frame_nr(), cx.document.revision());
        // A draft is stale if the world changed while it was off screen, or if it only repeats a
        // name that has since changed.
        let is_fresh = |draft: &Draft| {
            draft.shown.is_some_and(|shown| shown.0 + 1 >= frame || shown.1 == revision)
                && (draft.text != draft.of || draft.of == current)
        };
        let draft = ui.data_mut(|data| data.remove_temp::<Draft>(id)).filter(is_fresh);
        let is_arriving = draft.as_ref().is_none_or(|draft| draft.is_first_press);
        let typed = draft.map(|it| it.text);
        let was_editing = typed.is_some();
        let mut text = typed.unwrap_or_else(|| current.into());
        let mut field = TextEdit::singleline(&mut text).id(id).font(self.font.clone());
        if self.framed {
            field = field.desired_width(f32::INFINITY);
        } else {
            let active =
                ui.read_response(id).is_some_and(|last| last.hovered() || last.has_focus());
            let frame = Frame::new()
                .corner_radius(RADIUS)
                .inner_margin(Margin::symmetric(4, 4))
                .outer_margin(Margin::symmetric(-4, 0));
            let shown = if was_editing { "" } else { current };
            let width =
                ui.painter().layout_no_wrap(shown.into(), self.font, cx.theme.text).size().x;
            field = field
                .frame(if active { frame.fill(cx.theme.field) } else { frame })
                .desired_width(if was_editing { 420.0 } else { width + 14.0 });
        }
        let mut output = field.show(ui);
        let response = output.response.response.clone().accessible_name(self.label);
        // The first click selects the whole name, as in a browser's address bar.
        let is_by_key = !was_editing && response.interact_pointer_pos().is_none();
        if response.has_focus() && (is_by_key || (is_arriving && response.clicked())) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui, id);
        }

        let name = text.trim().to_owned();
        let is_new = name != current;
        let verdict = if is_new { check(cx, &name) } else { Ok(()) };
        if response.has_focus() && !cx.has_deferred() {
            if let Err(reason) = &verdict {
                Tooltip::for_widget(&response)
                    .show(|ui| ui.colored_label(cx.theme.bad.text, reason));
            }
            let is_first_press = is_arriving && response.is_pointer_button_down_on();
            let draft =
                Draft { text, of: current.into(), shown: Some((frame, revision)), is_first_press };
            ui.data_mut(|data| data.insert_temp(id, draft));
            return None;
        }
        if !is_new || ui.input(|input| input.key_pressed(Key::Escape)) {
            return None;
        }
        verdict.map_err(|reason| cx.notify(Tone::Bad, format!("Not renamed. {reason}"))).ok()?;
        ui.data_mut(|data| data.insert_temp(id, Accepted(name.clone())));
        Some(name)
    }
}
