//! Drawing and editing a grid. Only the visible cells are drawn, and its names stay in place.

use std::ops::RangeInclusive;

use egui::{
    Align2, Event, FontId, Key, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextEdit, Ui, Vec2, WidgetInfo, vec2,
};

use super::sheet::{Position, Sheet};
use super::spreadsheet;
use crate::Cx;
use crate::ui::theme::{BODY_SIZE, SMALL_SIZE};
use crate::ui::widgets::{self, fitted, paint_galley, plural};
use crate::ui::{Icon, Tone, camera};

const CELL: Vec2 = vec2(84.0, 28.0);
/// The space for the names of the rows and of the columns.
const NAMES: Vec2 = vec2(140.0, 42.0);

#[derive(Default)]
pub struct Table {
    cursor: Position,
    /// The other corner of the selection.
    anchor: Position,
    /// What has been typed into the cell under the cursor.
    typed: Option<String>,
    wants_keyboard: bool,
    /// The open cell has only been looked at, so a derived value is to stay derived.
    is_untouched: bool,
    /// The rows and columns of the cursor and the anchor, as the last frame left them.
    names: Option<[[String; 2]; 2]>,
}

impl Table {
    pub fn request_paste(&mut self, ui: &Ui) {
        self.wants_keyboard = true;
        ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, sheet: &Sheet) {
        if sheet.is_empty() {
            let advice = format!("A grid needs at least one {} and one Trait.", sheet.corner());
            return widgets::empty_state(ui, Icon::Grid, "Nothing to show yet", &advice, |_| {});
        }
        self.follow(sheet);
        egui::Frame::new().inner_margin(egui::Margin::symmetric(16, 2)).show(ui, |ui| {
            ui.weak(sheet.advice());
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                let size = NAMES + CELL * vec2(sheet.columns.len() as f32, sheet.rows.len() as f32);
                let (area, grid) = ui.allocate_exact_size(size, Sense::click_and_drag());
                let cell = |[row, column]: Position| {
                    let offset = NAMES + CELL * vec2(column as f32, row as f32);
                    Rect::from_min_size(area.min + offset, CELL)
                };
                let at = |point: egui::Pos2| {
                    let cells = (point - area.min - NAMES) / CELL;
                    clamp(sheet, [cells.y as usize, cells.x as usize])
                };
                let before = self.cursor;
                if self.typed.is_some() {
                    self.edit(ui, cx, sheet, cell(self.cursor));
                }
                self.listen(ui, cx, sheet, &grid, at);
                if self.cursor != before {
                    let target = cell(self.cursor);
                    ui.scroll_to_rect(Rect::from_min_max(target.min - NAMES, target.max), None);
                }
                grid.widget_info(|| {
                    let value = shown(sheet.value(self.cursor));
                    let label = format!("Grid: {} is {value}", sheet.describe(self.cursor));
                    WidgetInfo::labeled(Role::Grid, true, label)
                });
                let sight = ui.clip_rect().intersect(area);
                let (first, last) = (at(sight.min + NAMES), at(sight.max));
                let ranges = [first[0]..=last[0], first[1]..=last[1]];
                self.paint_cells(ui, cx, sheet, &ranges, cell);
                self.paint_names(ui, cx, sheet, ranges, sight, cell);
            });
        });
        let names =
            |[row, column]: Position| [sheet.rows[row].clone(), sheet.columns[column].clone()];
        self.names = Some([self.cursor, self.anchor].map(names));
    }

    /// Keeps the selection on the same cells when rows or columns move. If one of its corners has
    /// gone, so has the selection, with what was being typed.
    fn follow(&mut self, sheet: &Sheet) {
        let Some([cursor, anchor]) = self.names.take() else { return };
        let index = |names: &[String], last: usize, name: String| {
            let is_still_there = names.get(last) == Some(&name);
            is_still_there.then_some(last).or_else(|| names.iter().position(|it| *it == name))
        };
        let find = |last: Position, [row, column]: [String; 2]| {
            Some([index(&sheet.rows, last[0], row)?, index(&sheet.columns, last[1], column)?])
        };
        match find(self.cursor, cursor).zip(find(self.anchor, anchor)) {
            Some(corners) => (self.cursor, self.anchor) = corners,
            None => {
                self.typed = None;
                self.move_to(sheet, self.cursor, false);
            }
        }
    }

    fn selection(&self) -> [RangeInclusive<usize>; 2] {
        [0, 1].map(|axis| {
            self.cursor[axis].min(self.anchor[axis])..=self.cursor[axis].max(self.anchor[axis])
        })
    }

    fn move_to(&mut self, sheet: &Sheet, position: Position, extends: bool) {
        self.cursor = clamp(sheet, position);
        if !extends {
            self.anchor = self.cursor;
        }
    }

    fn listen(
        &mut self,
        ui: &Ui,
        cx: &mut Cx,
        sheet: &Sheet,
        grid: &Response,
        at: impl Fn(egui::Pos2) -> Position,
    ) {
        let (shift, pressed) =
            ui.input(|input| (input.modifiers.shift, input.pointer.primary_pressed()));
        if let Some(pointer) = grid.interact_pointer_pos().filter(|_| self.typed.is_none()) {
            self.move_to(sheet, at(pointer), shift || !pressed && grid.dragged());
            self.wants_keyboard = true;
        }
        if grid.double_clicked() {
            self.open_cell(sheet);
        }
        let had_keyboard = grid.has_focus();
        if std::mem::take(&mut self.wants_keyboard) && !had_keyboard {
            grid.request_focus();
        }
        if !had_keyboard {
            return;
        }
        camera::keep_arrows(ui, grid);
        for event in ui.input(|input| input.events.clone()) {
            let [row, column] = self.cursor;
            match event {
                Event::Text(text) => {
                    self.begin_typing(self.typed.clone().unwrap_or_default() + &text)
                }
                Event::Copy => ui.copy_text(spreadsheet::part(sheet, self.selection())),
                Event::Paste(text) => self.paste(cx, sheet, &text),
                Event::Key { key, pressed: true, modifiers, .. } => match key {
                    Key::ArrowUp => self.move_to(sheet, [row.saturating_sub(1), column], shift),
                    Key::ArrowDown => self.move_to(sheet, [row + 1, column], shift),
                    Key::ArrowLeft => self.move_to(sheet, [row, column.saturating_sub(1)], shift),
                    Key::ArrowRight => self.move_to(sheet, [row, column + 1], shift),
                    Key::A if modifiers.command => {
                        (self.anchor, self.cursor) = (clamp(sheet, [usize::MAX; 2]), [0, 0])
                    }
                    Key::Enter => self.open_cell(sheet),
                    Key::Delete | Key::Backspace => self.fill(cx, sheet, None),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn begin_typing(&mut self, text: String) {
        self.typed = Some(text);
        (self.wants_keyboard, self.is_untouched) = (false, false);
    }

    fn open_cell(&mut self, sheet: &Sheet) {
        self.begin_typing(sheet.value(self.cursor).to_string());
        self.is_untouched = true;
    }

    fn edit(&mut self, ui: &mut Ui, cx: &mut Cx, sheet: &Sheet, rect: Rect) {
        let Some(typed) = &mut self.typed else { return };
        let id = ui.make_persistent_id(sheet.describe(self.cursor));
        let field = ui.place(rect, TextEdit::singleline(typed).id(id).align(Align2::CENTER_CENTER));
        let field = field.accessible_name(sheet.describe(self.cursor));
        self.is_untouched &= !field.changed();
        // A command, such as Save, must find the number in the world.
        if !field.lost_focus() && !cx.has_deferred() {
            if !field.has_focus() {
                TextEdit::store_state(ui, id, Default::default());
                field.request_focus();
            }
            return;
        }
        let typed = self.typed.take().unwrap_or_default();
        let [escaped, entered, tabbed] =
            [Key::Escape, Key::Enter, Key::Tab].map(|key| ui.input(|input| input.key_pressed(key)));
        self.wants_keyboard = escaped || entered || tabbed || field.has_focus();
        match spreadsheet::read_value(&typed) {
            _ if escaped => return,
            _ if self.is_untouched => {}
            _ if typed.trim().is_empty() => self.fill(cx, sheet, None),
            Ok(value) => self.fill(cx, sheet, Some(value)),
            Err(why) => return cx.notify(Tone::Bad, format!("Not changed: {why}.")),
        }
        let [row, column] = self.cursor;
        self.move_to(sheet, [row + usize::from(entered), column + usize::from(tabbed)], false);
    }

    /// Gives every selected cell one value, or none.
    fn fill(&self, cx: &mut Cx, sheet: &Sheet, value: Option<f32>) {
        let [rows, columns] = self.selection();
        let cells: Vec<_> =
            rows.flat_map(|row| columns.clone().map(move |column| [row, column])).collect();
        let what = match cells[..] {
            [cell] => sheet.describe(cell),
            _ => plural(cells.len(), "value"),
        };
        cx.document.edit(format!("Change {what}"), |world| {
            cells.iter().for_each(|&cell| sheet.set(world, cell, value))
        });
    }

    fn paste(&self, cx: &mut Cx, sheet: &Sheet, text: &str) {
        match spreadsheet::read(sheet, text, self.selection().map(|range| *range.start())) {
            Ok(values) => {
                cx.document.edit(format!("Paste {}", plural(values.len(), "value")), |world| {
                    // Pasting back a copied table must not turn derived values into explicit ones.
                    let changes = values.iter().filter(|&&(cell, it)| it != sheet.value(cell));
                    changes.for_each(|&(cell, value)| sheet.set(world, cell, Some(value)));
                })
            }
            Err(why) => cx.notify(Tone::Bad, format!("Nothing was pasted: {why}.")),
        }
    }

    fn paint_cells(
        &self,
        ui: &Ui,
        cx: &Cx,
        sheet: &Sheet,
        [rows, columns]: &[RangeInclusive<usize>; 2],
        cell: impl Fn(Position) -> Rect,
    ) {
        let (painter, theme) = (ui.painter(), cx.theme);
        for position in
            rows.clone().flat_map(|row| columns.clone().map(move |column| [row, column]))
        {
            if self.typed.is_some() && position == self.cursor {
                continue;
            }
            let (rect, value, is_given) =
                (cell(position).shrink(1.0), sheet.value(position), sheet.is_given(position));
            // Blue and orange stay apart for colour-blind eyes.
            let hue = if value < 0.0 { theme.actor.text } else { theme.stage.text };
            painter.rect_filled(rect, 3, theme.card.lerp_to_gamma(hue, value.abs() * 0.45));
            let colour = if is_given { theme.text } else { theme.text.gamma_multiply(0.55) };
            let font = FontId::proportional(BODY_SIZE);
            painter.text(rect.center(), Align2::CENTER_CENTER, shown(value), font, colour);
        }
        let selection = cell(self.cursor).union(cell(self.anchor));
        painter.rect_stroke(selection, 3, Stroke::new(2.0, theme.accent), StrokeKind::Inside);
    }

    fn paint_names(
        &self,
        ui: &Ui,
        cx: &Cx,
        sheet: &Sheet,
        [rows, columns]: [RangeInclusive<usize>; 2],
        sight: Rect,
        cell: impl Fn(Position) -> Rect,
    ) {
        let (painter, theme) = (ui.painter(), cx.theme);
        let colour = |is_current| if is_current { theme.accent } else { theme.text };
        let corner = Rect::from_min_size(sight.min, NAMES);
        painter.rect_filled(sight.with_max_x(corner.right()), 0, theme.page);
        painter.rect_filled(sight.with_max_y(corner.bottom()), 0, theme.page);
        for row in rows {
            let name =
                fitted(ui, &sheet.rows[row], FontId::proportional(BODY_SIZE), NAMES.x - 10.0);
            let left = egui::pos2(sight.left(), cell([row, 0]).center().y);
            paint_galley(ui, left, Align2::LEFT_CENTER, name, colour(row == self.cursor[0]));
        }
        for column in columns {
            // A Trait is named for its two ends, which read well one above the other.
            let lines: Vec<_> = sheet.columns[column].splitn(2, ['_', ' ']).collect();
            for (height, line) in lines.into_iter().rev().enumerate() {
                let name = fitted(ui, line, FontId::proportional(SMALL_SIZE), CELL.x - 6.0);
                let bottom = corner.bottom() - 4.0 - 15.0 * height as f32;
                let foot = egui::pos2(cell([0, column]).center().x, bottom);
                paint_galley(
                    ui,
                    foot,
                    Align2::CENTER_BOTTOM,
                    name,
                    colour(column == self.cursor[1]),
                );
            }
        }
        painter.rect_filled(corner, 0, theme.page);
        let foot = corner.left_bottom() - vec2(0.0, 4.0);
        widgets::small_text(ui, foot, Align2::LEFT_BOTTOM, sheet.corner(), theme.weak);
    }
}

fn clamp(sheet: &Sheet, [row, column]: Position) -> Position {
    [row.min(sheet.rows.len() - 1), column.min(sheet.columns.len() - 1)]
}

fn shown(value: f32) -> String {
    if value == 0.0 { "0".into() } else { format!("{value:.2}").replace('-', "−") }
}
