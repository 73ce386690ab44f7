//! A script as rows of menus, sliders and words.

use std::sync::Arc;
use std::time::Duration;

use egui::mutex::Mutex;
use egui::{Align, Id, Label, Popup, Response, RichText, Stroke, Ui, UiBuilder};
use greenroom_authoring::script_forms::{Form, FormLine, FormPiece, Menu, MenuItem, MenuItems};
use greenroom_engine::syntax::Span;
use greenroom_engine::world::Type;

use super::flow::{Flow, GAP, LINE_HEIGHT};
use super::pieces::{SentenceRow, TOOL_WIDTH};
use super::rehearsal_values::Values;
use super::{FieldContext, text_mode};
use crate::context::held_input;
use crate::task::Background;
use crate::ui::theme;
use crate::ui::widgets::{self, Picked, Picker, PickerEntry};

const INDENT: f32 = 14.0;

/// The script as this field last left it.
#[derive(Clone, Default)]
struct LastShown {
    script: String,
    rows: usize,
    generation: usize,
}

/// A part that is being edited as text. Half-typed text may not parse, so the form is frozen until
/// the focus leaves.
#[derive(Clone)]
struct Typing {
    form: Arc<Form>,
    part: Span,
    draft: String,
    /// The script that the draft makes. If the field holds another, it was changed elsewhere.
    script: String,
}

/// How many entries of a menu are worded in one frame.
const BATCH: usize = 64;

/// The one menu that is open.
#[derive(Clone)]
struct OpenMenu {
    id: Id,
    form: Arc<Form>,
    offers: Vec<MenuItem>,
    to_come: MenuItems,
    /// The entries that say what is in its search field. A long sentence takes many frames to read.
    found: Arc<Mutex<Background<String, Vec<MenuItem>>>>,
}

impl OpenMenu {
    /// The entries for what is typed, or else those for an earlier text and `true`.
    fn found(&self, button: &Response, menu: &Menu, timeout: Duration) -> (Vec<MenuItem>, bool) {
        let typed = Picker::typed(button);
        if typed.trim().is_empty() {
            return (Vec::new(), false);
        }
        let (form, menu, text) = (self.form.clone(), menu.clone(), typed.clone());
        let read = move || form.offers_for(&menu, &text);
        let mut found = self.found.lock();
        let entries = found.get(&button.ctx, timeout, typed, read).cloned();
        (entries.unwrap_or_default(), found.is_pending())
    }
}

struct Rows<'r> {
    field: &'r FieldContext<'r>,
    form: Arc<Form>,
    typing: Option<Typing>,
    /// None while a part is typed, since the form is then of an older text.
    values: Option<Values<'r>>,
    changed: Option<String>,
}

/// Returns the script if it was changed.
pub(super) fn show(ui: &mut Ui, field: &FieldContext) -> Option<String> {
    let typing = ui.data_mut(|data| data.remove_temp::<Option<Typing>>(field.id)).flatten();
    let typing = typing.filter(|typing| typing.script == field.form.source());
    let form = typing.as_ref().map_or(field.form, |typing| &typing.form).clone();
    let values = field.values.filter(|_| typing.is_none());
    let mut rows = Rows { field, form: form.clone(), typing, values, changed: None };
    ui.spacing_mut().item_spacing.y = GAP;
    ui.add_space((theme::CONTROL_HEIGHT - LINE_HEIGHT) / 2.0);
    // Rows are told apart only by position, so they start afresh when an undo or a reload moves them.
    let mut last: LastShown = ui.data_mut(|data| data.remove_temp(field.id)).unwrap_or_default();
    let is_foreign = last.script != field.form.source();
    last.generation +=
        usize::from(is_foreign && (last.rows != form.lines.len() || Popup::is_any_open(ui)));
    for (index, line) in form.lines.iter().enumerate() {
        let id = field.id.with((last.generation, index));
        // A long form is drawn only where it can be seen.
        let is_needed = form.lines.len() < 12 || rows.typing.is_some();
        widgets::virtualized(ui, id, is_needed, |ui| rows.line(ui, id, index, line));
    }
    if let Some(script) = rows.changed.as_deref().or(is_foreign.then(|| field.form.source())) {
        last.script = script.into();
    }
    last.rows = form.lines.len();
    ui.data_mut(|data| data.insert_temp(field.id, last));
    rows.changed
}

impl Rows<'_> {
    fn line(&mut self, ui: &mut Ui, id: Id, index: usize, line: &FormLine) {
        let FieldContext { theme, corner, name, .. } = self.field;
        let name = if index == 0 { name.clone() } else { format!("{name}, row {}", index + 1) };
        let room = ui.available_rect_before_wrap();
        let step = INDENT.min(room.width() / 25.0);
        let mut inside = room.with_min_x(room.left() + line.depth as f32 * step);
        if !line.notes.is_empty() {
            let right = if index == 0 { corner.left() } else { room.right() };
            let mut notes = ui.new_child(UiBuilder::new().max_rect(inside.with_max_x(right)));
            notes.spacing_mut().item_spacing.y = 0.0;
            notes.add_space(GAP);
            for note in &line.notes {
                notes.add(
                    Label::new(RichText::new(&note.text).font(theme::italic(12.5)).weak()).wrap(),
                );
            }
            inside.min.y = notes.min_rect().bottom() + GAP;
        }
        let tools = u8::from(line.adder.is_some()) + u8::from(line.is_removable());
        let flow = Flow::new(inside, *corner, f32::from(tools) * (TOOL_WIDTH + GAP));
        let mut sentence = SentenceRow { ui, flow, name, theme };
        for (position, piece) in line.pieces.iter().enumerate() {
            self.piece(&mut sentence, id.with(position), piece);
        }
        self.ending(&mut sentence, id, index);
        let area = room.with_max_y(sentence.flow.area().bottom());
        ui.advance_cursor_after_rect(area);
        for level in 0..line.depth {
            let x = room.left() + level as f32 * step + 4.0;
            ui.painter().vline(x, area.y_range().expand(GAP / 2.0), Stroke::new(1.0, theme.border));
        }
    }

    /// What follows a line's words: its value, its adder and its remover.
    fn ending(&mut self, sentence: &mut SentenceRow, id: Id, index: usize) {
        let form = self.form.clone();
        let line = &form.lines[index];
        // An effect has no value, and a plain number needs none.
        let has_value = |values: &Values| {
            !values.is_whole(line.part)
                && form.analysis.type_at(line.part) != Some(Type::Effect)
                && line
                    .pieces
                    .iter()
                    .any(|it| matches!(it, FormPiece::Menu(it) if it.part != Some(line.part)))
        };
        let value =
            self.values.filter(has_value).and_then(|it| it.of(line.part, line.is_subtracted));
        if let Some((text, tone)) = value {
            sentence.value(id.with("value"), &text, self.field.theme.tone(tone));
        }
        let is_lit = sentence.ui.rect_contains_pointer(sentence.flow.area());
        if let Some(adder) = &line.adder {
            let heads_rows = form.lines.get(index + 1).is_some_and(|next| next.depth > line.depth);
            let is_shown = is_lit || index == 0 || heads_rows;
            let button = sentence.adder(id.with("add"), &adder.label, index == 0, is_shown);
            if self.field.is_just_added && form.source().is_empty() {
                Picker::open_under(&button);
            }
            self.menu(&button, adder);
        }
        if line.is_removable() && sentence.remover(id.with("remove"), is_lit).clicked() {
            self.changed = form.remove(index);
        }
    }

    fn piece(&mut self, sentence: &mut SentenceRow, id: Id, piece: &FormPiece) {
        let form = self.form.clone();
        match piece {
            FormPiece::Words(words) => sentence.words(id, words),
            FormPiece::Menu(menu) => {
                let part = self.values.zip(menu.part).filter(|(it, part)| !it.is_whole(*part));
                let value = part.and_then(|(values, part)| values.of(part, false));
                let value = value.map(|(text, _)| text).filter(|text| *text != menu.label);
                let button = sentence.menu(id, menu, value.as_deref());
                if self.field.is_just_added && menu.is_placeholder {
                    Picker::open_under(&button);
                }
                self.menu(&button, menu);
                let help = button.hovered().then(|| form.help(menu)).flatten();
                if let Some(help) = help.filter(|help| !help.text.is_empty()) {
                    button.on_hover_text(help.text.replace('`', ""));
                }
            }
            FormPiece::Number(number) => {
                let mut value = number.value;
                sentence.number(id, &mut value, number.is_weight());
                if value != number.value && value.is_finite() {
                    self.changed = Some(form.set_number(number, value));
                }
            }
            FormPiece::Quotation(span, text) => {
                let mut text = text.clone();
                if sentence.quotation(id, &mut text).changed() {
                    self.changed = Some(form.set_quotation(*span, &text));
                }
            }
            FormPiece::Script(part) => self.typed_part(sentence, id, *part),
        }
    }

    fn typed_part(&mut self, sentence: &mut SentenceRow, id: Id, part: Span) {
        let typing = self.typing.as_ref().filter(|typing| typing.part == part);
        let mut draft = typing.map_or(&self.form.source()[part.range()], |it| &it.draft).to_owned();
        let mut script = self.field.form.source().to_owned();
        // The typed text may have been wrapped in brackets.
        let start = part.start as usize;
        let is_bracketed = script.get(start..).is_some_and(|rest| !rest.starts_with(&draft));
        let offset = start + usize::from(is_bracketed);
        let rect = sentence.flow.place(sentence.flow.left_over().max(sentence.flow.widest() / 2.0));
        let ui = &mut sentence.child(
            id.with("box"),
            rect.translate(egui::vec2(0.0, -GAP / 2.0)),
            Align::Min,
        );
        let editor =
            text_mode::ScriptTextBox { id, name: &sentence.name, offset, width: rect.width() };
        let (changed, is_active) = editor.show(ui, self.field, &mut draft);
        sentence.flow.reach(ui.min_rect().bottom());
        if changed {
            script = self.form.set_script(part, &draft);
            self.changed = Some(script.clone());
        }
        if is_active {
            let typing = Typing { form: self.form.clone(), part, draft, script };
            ui.data_mut(|data| data.insert_temp(self.field.id, Some(typing)));
        } else if self.typing.as_ref().is_some_and(|typing| typing.part == part) {
            ui.request_repaint();
        }
    }

    fn menu(&mut self, button: &Response, menu: &Menu) {
        if !button.clicked() && !Popup::is_id_open(&button.ctx, Popup::default_response_id(button))
        {
            return;
        }
        let key = Id::unique("open menu of a script");
        let known = button.ctx.data_mut(|data| data.remove_temp::<Option<OpenMenu>>(key)).flatten();
        let known = known.filter(|it| it.id == button.id && Arc::ptr_eq(&it.form, &self.form));
        let mut open = known.unwrap_or_else(|| OpenMenu {
            id: button.id,
            form: self.form.clone(),
            offers: Vec::new(),
            found: Arc::default(),
            to_come: self.form.offers(menu),
        });
        let count = open.offers.len();
        open.offers.extend(open.to_come.by_ref().take(BATCH));
        if open.offers.len() > count {
            button.ctx.request_repaint();
        }
        let current = menu.current(&open.offers).map_or("", |offer| &offer.label);
        let (found, is_finding) = open.found(button, menu, self.field.time_left);
        let is_found = |offer: &&MenuItem| found.iter().any(|it| it.label == offer.label);
        let offers: Vec<_> = open.offers.iter().filter(|it| !is_found(it)).chain(&found).collect();
        let entries = offers.iter().map(|it| PickerEntry {
            label: &it.label,
            detail: it.detail,
            help: &it.help,
            keywords: it.keywords,
        });
        if let Some(Picked::Entry(at)) = Picker::new("", current)
            .with_found(found.len(), is_finding)
            .show_explained(button, &entries.collect::<Vec<_>>())
        {
            self.changed = Some(self.form.choose(offers[at]));
        }
        if Picker::is_waiting(button) {
            held_input::hold_next_frame(&button.ctx);
        }
        button.ctx.data_mut(|data| data.insert_temp(key, Some(open)));
    }
}
