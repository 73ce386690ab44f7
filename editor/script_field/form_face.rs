//! A script as rows of menus, sliders and words.

use std::sync::Arc;

use egui::{Id, Label, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use greenroom_engine::faces::{Form, Line, Menu, Offer, Offers, Piece};
use greenroom_engine::syntax::Span;
use greenroom_engine::world::Type;

use super::pieces::{self, LINE_HEIGHT, Look};
use super::{Field, text_face};
use crate::icons::Icon;
use crate::theme;
use crate::widgets::{self, Entry, Picked, Picker};

const INDENT: f32 = 14.0;

/// A part that is being typed. Half-typed, it may spoil the whole script, so the form stays as it
/// was until the keyboard leaves.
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
    offers: Vec<Offer>,
    to_come: Offers,
}

struct Rows<'r> {
    field: &'r Field<'r>,
    form: Arc<Form>,
    typing: Option<Typing>,
    changed: Option<String>,
}

/// Gives the script if it was changed.
pub(super) fn show(ui: &mut Ui, field: &Field) -> Option<String> {
    let typing = ui.data_mut(|data| data.remove_temp::<Option<Typing>>(field.id)).flatten();
    let typing = typing.filter(|typing| typing.script == field.form.source());
    let form = typing.as_ref().map_or(field.form, |typing| &typing.form).clone();
    let mut rows = Rows { field, form: form.clone(), typing, changed: None };
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    ui.add_space((theme::CONTROL_HEIGHT - LINE_HEIGHT) / 2.0);
    for (index, line) in form.lines.iter().enumerate() {
        let id = field.id.with(index);
        // A long form is drawn only where it can be seen.
        let is_needed = form.lines.len() < 12 || rows.typing.is_some();
        widgets::when_near(ui, id, is_needed, |ui| rows.line(ui, id, index, line));
    }
    rows.changed
}

impl Rows<'_> {
    fn line(&mut self, ui: &mut Ui, id: Id, index: usize, line: &Line) {
        let theme = self.field.theme;
        let name = match index {
            0 => self.field.name.clone(),
            _ => format!("{}, row {}", self.field.name, index + 1),
        };
        let step = INDENT.min(ui.available_width() / 25.0);
        let room = ui.available_rect_before_wrap();
        let inside = room.with_min_x(room.left() + line.depth as f32 * step);
        let drawn = ui.scope_builder(UiBuilder::new().max_rect(inside), |ui| {
            for note in &line.notes {
                let text = RichText::new(&note.text).font(theme::italic(12.5)).weak();
                ui.add(Label::new(text).wrap());
            }
            let last_area = ui.data(|data| data.get_temp::<Rect>(id));
            let is_lit = last_area.is_some_and(|area| ui.rect_contains_pointer(area));
            ui.horizontal_wrapped(|ui| {
                for (position, piece) in line.pieces.iter().enumerate() {
                    self.piece(ui, id.with(position), &name, piece);
                }
                self.ending(ui, id, &name, index, is_lit);
            });
        });
        let area = Rect::from_x_y_ranges(room.x_range(), drawn.response.rect.y_range());
        ui.data_mut(|data| data.insert_temp(id, area));
        for level in 0..line.depth {
            let x = room.left() + level as f32 * step + 4.0;
            ui.painter().vline(x, area.y_range().expand(1.5), Stroke::new(1.0, theme.border));
        }
    }

    /// What follows a line's sentence: its value, its adder and its remover.
    fn ending(&mut self, ui: &mut Ui, id: Id, name: &str, index: usize, is_lit: bool) {
        let form = self.form.clone();
        let line = &form.lines[index];
        // An effect has no value, and a plain number needs none.
        let has_value = form.analysis.type_at(line.part) != Some(Type::Effect)
            && line.pieces.iter().any(|piece| matches!(piece, Piece::Menu(_)));
        let values = self
            .field
            .values
            .filter(|it| has_value && self.typing.is_none() && !it.is_whole(line.part));
        if let Some((text, tone)) = values.and_then(|it| it.of(line.part, line.is_subtracted)) {
            widgets::chip(ui, &text, self.field.theme.tone(tone));
        }
        if let Some(adder) = &line.adder {
            let heads_rows = form.lines.get(index + 1).is_some_and(|next| next.depth > line.depth);
            let noun = if index == 0 { &*adder.label } else { "" };
            let button = pieces::tool(
                ui,
                id.with("add"),
                Icon::Add,
                noun,
                is_lit || index == 0 || heads_rows,
                || format!("{name}: Add {}", adder.label),
            );
            let button = button.on_hover_text(format!("Add {}", adder.label));
            self.menu(&button, adder);
        }
        if line.is_removable() {
            let button = pieces::tool(ui, id.with("remove"), Icon::Close, "", is_lit, || {
                format!("{name}: Remove")
            });
            if button.on_hover_text("Remove this row").clicked() {
                self.changed = form.remove(index);
            }
        }
    }

    fn piece(&mut self, ui: &mut Ui, id: Id, name: &str, piece: &Piece) {
        let form = self.form.clone();
        match piece {
            Piece::Words(words) => pieces::words(ui, words),
            Piece::Menu(menu) => {
                let values = self.field.values.filter(|_| self.typing.is_none());
                let value = values.zip(menu.part).and_then(|(values, part)| values.of(part, false));
                let value = value.map(|(text, _)| text).filter(|text| *text != menu.label);
                let look = Look::of(self.field.theme, menu);
                let button = pieces::menu(ui, id, name, &menu.label, value.as_deref(), look);
                if button.hovered()
                    && let Some(help) = form.help(menu).filter(|it| !it.text.is_empty())
                {
                    button.clone().on_hover_text(help.text);
                }
                self.menu(&button, menu);
            }
            Piece::Number(number) => {
                let mut value = number.value;
                pieces::number(ui, id, name, &mut value, number.is_weight());
                if value != number.value && value.is_finite() {
                    self.changed = Some(form.set_number(number, value));
                }
            }
            Piece::Quotation(span, text) => {
                let mut text = text.clone();
                if pieces::quotation(ui, id, name, &mut text).changed() {
                    self.changed = Some(form.set_quotation(*span, &text));
                }
            }
            Piece::Script(part) => self.typed_part(ui, id, name, *part),
        }
    }

    fn typed_part(&mut self, ui: &mut Ui, id: Id, name: &str, part: Span) {
        let typing = self.typing.as_ref().filter(|typing| typing.part == part);
        let mut draft = typing.map_or(&self.form.source()[part.range()], |it| &it.draft).to_owned();
        let mut script = self.field.form.source().to_owned();
        // A bracket may have been put in front of what was typed.
        let start = part.start as usize;
        let is_bracketed = script.get(start..).is_some_and(|rest| !rest.starts_with(&draft));
        let width = (ui.available_size_before_wrap().x - 50.0).max(ui.max_rect().width() * 0.6);
        let editor =
            text_face::Editor { id, name, offset: start + usize::from(is_bracketed), width };
        let (changed, is_active) = editor.show(ui, self.field, &mut draft);
        if changed {
            script = self.form.set_script(part, &draft);
            self.changed = Some(script.clone());
        }
        if is_active {
            let typing = Typing { form: self.form.clone(), part, draft, script };
            ui.data_mut(|data| data.insert_temp(self.field.id, Some(typing)));
        }
    }

    fn menu(&mut self, button: &egui::Response, menu: &Menu) {
        if !button.clicked()
            && !egui::Popup::is_id_open(&button.ctx, egui::Popup::default_response_id(button))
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
            to_come: self.form.offers(menu),
        });
        let count = open.offers.len();
        open.offers.extend(open.to_come.by_ref().take(BATCH));
        if open.offers.len() > count {
            button.ctx.request_repaint();
        }
        let offers = open.offers.iter();
        let entries =
            offers.map(|it| Entry { label: &it.label, detail: it.detail, help: &it.help });
        if let Some(Picked::Entry(at)) =
            Picker::new("", &menu.label).show_explained(button, &entries.collect::<Vec<_>>())
        {
            self.changed = Some(self.form.choose(&open.offers[at]));
        }
        button.ctx.data_mut(|data| data.insert_temp(key, Some(open)));
    }
}
