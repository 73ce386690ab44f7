//! Copying and pasting things, Roles and Options through the system's clipboard.

use egui::{Event, ViewportCommand};
use greenroom_authoring::edit::Clip;
use greenroom_engine::Program;
use greenroom_engine::world::{Field, FieldPath, Item};

use super::blocking_tasks;
use crate::ui::Tone;
use crate::{Command, Cx};

pub fn copy(cx: &mut Cx, place: FieldPath) {
    let copy = move |program: &Program| Clip::copy(program, place);
    blocking_tasks::with_program(cx, "Copying", copy, |cx, clip| {
        let Some(clip) = clip else { return };
        cx.egui.copy_text(clip.to_text());
        let message = format!("Copied the {}. Paste it here, or in another world.", clip.label());
        cx.notify(Tone::Neutral, message);
    });
}

pub fn copy_item(cx: &mut Cx) {
    if let Some(item) = cx.navigation.item() {
        copy(cx, item.field(Field::Name));
    }
}

fn here(cx: &Cx) -> FieldPath {
    cx.navigation.item().unwrap_or(Item::WORLD).field(Field::Name)
}

pub fn paste_here(cx: &mut Cx) {
    request_paste(cx, here(cx));
}

/// Asks the system for the clipboard, which arrives as an event in a later frame.
pub fn request_paste(cx: &mut Cx, near: FieldPath) {
    cx.navigation.paste_into = Some(near);
    cx.egui.memory_mut(|memory| memory.stop_text_input());
    cx.egui.send_viewport_cmd(ViewportCommand::RequestPaste);
}

/// Handles copy and paste, unless a text field or a page handles them itself.
pub fn listen(cx: &mut Cx) {
    let is_wanted = cx.navigation.paste_into.is_some() || !cx.navigation.view().kinds().is_empty();
    if cx.egui.text_edit_focused() || !is_wanted {
        return;
    }
    for event in cx.egui.input(|input| input.events.clone()) {
        match event {
            Event::Copy => cx.send(Command::Copy),
            Event::Paste(text) => {
                let (asked, here) = (cx.navigation.paste_into.take(), here(cx));
                let near = asked.filter(|near| near.item == here.item).unwrap_or(here);
                cx.later(move |cx| paste(cx, &text, near));
            }
            _ => {}
        }
    }
}

fn paste(cx: &mut Cx, text: &str, near: FieldPath) {
    let pasted = Clip::from_text(text).and_then(|clip| {
        cx.document.edit(format!("Paste {}", clip.label()), |world| clip.paste(world, near))
    });
    match pasted {
        Ok(place) => cx.navigation.reveal(place),
        Err(reason) => cx.notify(Tone::Warning, reason.to_string()),
    }
}
