//! Fields for times of day. As with numbers, what is typed takes effect when the keyboard leaves.

use egui::{Key, TextEdit, Ui, vec2};
use greenroom_engine::clock::{BadTime, Clock, Minute, TimeOfDay};

use super::{NumberFields, minutes};
use crate::ui::focus;
use crate::ui::theme::CONTROL_HEIGHT;

/// A time of day, which is kept as a world file writes it.
pub fn time_of_day(ui: &mut Ui, name: &str, time: &mut String) {
    if let Some(typed) = typed_time(ui, name, &shown(time), "", str::parse::<TimeOfDay>) {
        *time = typed.digital();
    }
}

/// The same, or none if it is left blank, which then reads as `none`.
pub fn optional_time_of_day(ui: &mut Ui, name: &str, time: &mut Option<String>, none: &str) {
    let read = |text: &str| (!text.trim().is_empty()).then(|| text.parse()).transpose();
    let shown = time.as_deref().map(shown).unwrap_or_default();
    if let Some(typed) = typed_time(ui, name, &shown, none, read) {
        *time = typed.map(TimeOfDay::digital);
    }
}

/// A moment from the start of the story on: by the clock if there is one, or else in minutes.
pub fn moment(ui: &mut Ui, name: &str, clock: Clock, minute: &mut u32) {
    if clock.start.is_none() {
        return drop(minutes(ui, minute).accessible_name(name));
    }
    let read = |text: &str| u32::try_from(clock.read(text)?).map_err(|_| BadTime::BeforeTheStart);
    let shown = clock.word(Minute::saturating_add_unsigned(0, *minute));
    *minute = typed_time(ui, name, &shown, "", read).unwrap_or(*minute);
}

fn shown(time: &str) -> String {
    time.parse::<TimeOfDay>().map_or_else(|_| time.into(), |time| time.to_string())
}

/// A field that shows a time, and gives what `read` makes of a new one. A refusal goes to the status bar.
pub fn typed_time<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    hint: &str,
    read: impl FnOnce(&str) -> Result<T, BadTime>,
) -> Option<T> {
    let id = ui.make_persistent_id(("time", name));
    let draft_id = id.with("draft");
    // A draft lasts only while the value that it is to replace does, so an undo discards it.
    let draft = ui.data_mut(|data| data.remove_temp::<[String; 2]>(draft_id));
    let mut text = draft.filter(|[of, _]| of == shown).map_or(shown.into(), |[_, text]| text);
    let width = (shown.len().max(hint.len()) as f32 * 7.0 + 16.0).max(84.0);
    let field = TextEdit::singleline(&mut text).id(id).hint_text(hint);
    let field = ui.add_sized(vec2(width, CONTROL_HEIGHT), field).accessible_name(name);
    if field.gained_focus() {
        focus::select_all(ui, id, &text);
    }
    if text == shown || ui.input(|input| input.key_pressed(Key::Escape)) {
        return None;
    }
    if field.has_focus() && !NumberFields::with(ui, |fields| fields.must_commit) {
        ui.data_mut(|data| data.insert_temp(draft_id, [shown.to_owned(), text]));
        return None;
    }
    let refuse = |bad: BadTime| {
        let why = format!("{bad}. {}", bad.hint().trim_end_matches('.'));
        NumberFields::with(ui, |fields| fields.refusal = Some(why));
    };
    read(&text).map_err(refuse).ok()
}
