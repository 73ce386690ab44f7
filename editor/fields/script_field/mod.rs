//! The field through which every script is edited, as a form or as text.

mod bars;
mod completion;
mod flow;
mod form_mode;
mod highlight;
mod pieces;
mod rehearsal_values;
mod text_mode;

use std::sync::Arc;
use std::time::Duration;

use egui::{Align, Id, Layout, Rect, RichText, TextStyle, Ui, UiBuilder, vec2};
use greenroom_authoring::script_forms::Form;
use greenroom_engine::world::FieldPath;

pub(crate) use self::completion::Completer;
use crate::Cx;
use crate::context::preferences::ScriptMode;
use crate::document::{describe, sentences};
use crate::ui::theme::{CONTROL_HEIGHT, tone_of};
use crate::ui::{Icon, Theme, widgets};

/// Shows every script in one mode, now and in later runs.
pub fn prefer(cx: &mut Cx, mode: ScriptMode) {
    cx.preferences.script_mode = mode;
    cx.fields.modes.clear();
}

/// A script in one line: in words, or as it is written for an author who prefers text.
pub fn summary(cx: &mut Cx, place: FieldPath, script: &str) -> RichText {
    match cx.preferences.script_mode {
        ScriptMode::Form => cx.fields.form(cx.document.program(), place, script).summary().into(),
        ScriptMode::Text => RichText::new(script.replace('\n', " ")).monospace(),
    }
}

/// What both modes need to draw one script field.
struct FieldContext<'f> {
    id: Id,
    /// `accuse › victim › Assume if`, which starts the accessible name of each of its controls.
    name: String,
    place: FieldPath,
    theme: &'static Theme,
    /// Where its switch and its marks are.
    corner: Rect,
    /// The current script, parsed into a form.
    form: &'f Arc<Form>,
    values: Option<rehearsal_values::Values<'f>>,
    is_just_added: bool,
    /// How long this frame may still wait for another thread.
    time_left: Duration,
}

/// Edits the script at a place, in all the width that there is, with its problems under it and its
/// marks beside it. It must be the only one in its scope.
pub fn script_field(ui: &mut Ui, cx: &mut Cx, place: FieldPath, script: &mut String) {
    let form = cx.fields.form(cx.document.program(), place, script);
    let id = ui.make_persistent_id("script");
    let mode = cx.fields.modes.get(&id).copied().unwrap_or(cx.preferences.script_mode);
    let name = describe(cx.document.world(), place);
    let whole = UiBuilder::new().scope_id(id).layout(Layout::top_down(Align::Min));
    ui.scope_builder(whole, |ui| {
        let top = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CONTROL_HEIGHT));
        let corner = top.with_min_x(top.right() - margin_width(ui, cx, place));
        ui.spacing_mut().item_spacing.y = 2.0;
        let values = rehearsal_values::Values::find(&cx.rehearsal, place, script);
        let is_just_added = cx.fields.just_added.take_if(|added| *added == place).is_some();
        let (theme, form) = (cx.theme, &form);
        let field = FieldContext {
            id,
            name: name.clone(),
            place,
            theme,
            corner,
            form,
            values,
            is_just_added,
            time_left: cx.time_left(),
        };
        let changed = ui.vertical(|ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            match mode {
                ScriptMode::Form => form_mode::show(ui, &field),
                ScriptMode::Text => text_mode::show(ui, &field),
            }
        });
        let margin = UiBuilder::new().max_rect(top).layout(Layout::right_to_left(Align::Center));
        show_margin(&mut ui.new_child(margin), cx, id, place, mode, &name);
        // Errors are hidden while the completion list is open.
        let is_completing = Completer::is_open(ui, text_mode::id(id));
        let mended = if is_completing { None } else { show_problems(ui, cx, place, &name, form) };
        if mode == ScriptMode::Form {
            bars::show(ui, cx, place, &name);
        }
        if let Some(changed) = changed.inner.or(mended) {
            *script = changed;
        }
    });
}

const MARGIN_GAP: f32 = 3.0;

/// The space at the right that the switch and the marks take.
fn margin_width(ui: &Ui, cx: &Cx, place: FieldPath) -> f32 {
    let font = TextStyle::Small.resolve(ui.style());
    let width =
        |text: &str| ui.painter().layout_no_wrap(text.into(), font.clone(), cx.theme.text).size().x;
    let marks = cx.marks.at(place).map(|mark| width(&mark.text) + 16.0 + MARGIN_GAP);
    22.0 + MARGIN_GAP + marks.sum::<f32>()
}

fn show_margin(ui: &mut Ui, cx: &mut Cx, id: Id, place: FieldPath, mode: ScriptMode, name: &str) {
    ui.spacing_mut().item_spacing.x = MARGIN_GAP;
    let (other, icon, action) = match mode {
        ScriptMode::Form => (ScriptMode::Text, Icon::Logic, "Edit as text"),
        ScriptMode::Text => (ScriptMode::Form, Icon::Form, "Edit as a form"),
    };
    if widgets::icon_button(ui, icon, action).accessible_name(format!("{name}: {action}")).clicked()
    {
        cx.fields.modes.insert(id, other);
        ui.request_repaint();
    }
    super::show_marks(ui, cx, place);
}

/// Lists the field's problems, and returns the fixed script if a fix is clicked.
fn show_problems(
    ui: &mut Ui,
    cx: &mut Cx,
    place: FieldPath,
    name: &str,
    form: &Form,
) -> Option<String> {
    let mut mended = None;
    ui.spacing_mut().interact_size.y = 18.0;
    for problem in cx.document.problems_at(place).cloned().collect::<Vec<_>>() {
        // The world's problems may lag behind the text, whose own mistakes are always current.
        let mistake = form.analysis.diagnostics.iter().find(|it| Some(it.span) == problem.span);
        let fix = mistake.and_then(|it| Some((it.span, it.fix.as_ref()?)));
        let hint = problem.hint.as_deref().filter(|_| fix.is_none());
        ui.horizontal_wrapped(|ui| {
            let text = RichText::new(sentences(&problem.message, hint)).size(12.5);
            ui.label(text.color(cx.theme.tone(tone_of(problem.severity)).text));
            if let Some((span, fix)) = fix
                && widgets::chip_button(ui, &format!("Change it to {fix}"), cx.theme.good)
                    .accessible_name(format!("{name}: Change it to {fix}"))
                    .clicked()
            {
                let source = mended.insert(form.source().to_owned());
                source.replace_range(span.range(), fix);
            }
        });
        if problem.remedy.is_some() {
            super::fix_button(ui, cx, &problem);
        }
    }
    mended
}
