//! How often each Verb comes up, and within it each Role and Option.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use greenroom_authoring::explanation::line_path;
use greenroom_authoring::survey::Tally;
use greenroom_engine::ids::{RoleId, VerbId};
use greenroom_engine::world::{Field, FieldPath, ItemKind};

use super::example_button;
use super::report::{SurveyReport, percent};
use crate::Cx;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets;
use crate::views::UniqueIds;

const BAR_WIDTH: f32 = 70.0;
const FIGURE_WIDTH: f32 = 38.0;
const INDENT: f32 = 14.0;

/// One line of a table of shares.
pub(super) struct Share<'r> {
    pub name: &'r str,
    pub tally: &'r Tally,
    /// Its share in the survey before.
    pub before: Option<f64>,
    pub place: Option<FieldPath>,
    pub depth: u8,
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, before: Option<&SurveyReport>) {
    let (world, shown) = (report.program.world(), cx.navigation.item());
    let shown = shown
        .filter(|item| item.kind == ItemKind::Verb)
        .and_then(|item| report.program.find(ItemKind::Verb, cx.document.world().name_of(item)?));
    if let Some(verb) = shown {
        let roles = report.program.roles_of(VerbId::new(verb.index));
        if !roles.is_empty() {
            let title = format!("Replies to {}", world.verbs[verb.index].name);
            widgets::section(ui, &title, "by their share of stories");
        }
        replies(ui, cx, report, roles);
        choices(ui, cx, report, VerbId::new(verb.index));
    }

    let verbs = world.verbs.iter().zip(&report.survey.verbs).enumerate();
    let mut verbs: Vec<_> = verbs
        .map(|(index, (verb, tally))| Share {
            name: &verb.name,
            tally: &tally.performed,
            before: before.and_then(|old| Some(old.survey.share(old.verb(&verb.name)?))),
            place: Some(ItemKind::Verb.at(index).field(Field::Name)),
            depth: 0,
        })
        .collect();
    verbs.sort_by_key(|it| std::cmp::Reverse((it.change(report).abs(), it.tally.stories)));
    let order = if before.is_some() { "most changed first" } else { "commonest first" };
    widgets::section(ui, "Verbs", order);
    let key = |row: usize| ("verb", verbs[row].name);
    visible_rows(ui, verbs.len(), key, |ui, row| verbs[row].show(ui, cx, report));
}

fn replies(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, roles: &[RoleId]) {
    let SurveyReport { program, survey, .. } = report;
    let mut rows = Vec::new();
    for &role in roles {
        let (title, place) = (program.role_name(role), program.role_path(role).with(Field::Name));
        rows.push((title, title.into(), &survey.roles[role].assumed, place));
        rows.extend(program.options_of(role).iter().map(|&option| {
            let name = program.verb_of(option).map_or("do nothing".into(), |it| program.name(it));
            (title, name, &survey.options[option].chosen, program.option_path(option))
        }));
    }
    let key = |row: usize| ("reply", rows[row].0, &rows[row].1);
    visible_rows(ui, rows.len(), key, |ui, row| {
        let (_, ref name, tally, place) = rows[row];
        let depth = u8::from(place.option.is_some());
        Share { name, tally, before: None, place: Some(place), depth }.show(ui, cx, report);
    });
}

fn choices(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, verb: VerbId) {
    let SurveyReport { program, survey, .. } = report;
    let (lines, never) = (Vec::from_iter(program.choices_of(verb)), Tally::default());
    if !lines.is_empty() {
        let title = format!("Choices in {}", program.name(verb));
        widgets::section(ui, &title, "by their share of stories");
    }
    let key = |row: usize| ("choice", program.line_name(lines[row]));
    visible_rows(ui, lines.len(), key, |ui, row| {
        let (name, place) = (program.line_title(lines[row]), Some(line_path(program, lines[row])));
        let tally = survey.choices.get(&lines[row]).unwrap_or(&never);
        Share { name: &name, tally, before: None, place, depth: 0 }.show(ui, cx, report);
    });
}

impl Share<'_> {
    /// In percentage points.
    fn change(&self, report: &SurveyReport) -> i32 {
        let now = report.survey.share(self.tally);
        self.before.map_or(0, |before| (100.0 * (now - before)).round() as i32)
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, report: &SurveyReport) {
        let name = |ui: &mut Ui, cx: &mut Cx| {
            ui.add_space(INDENT * f32::from(self.depth));
            match self.place {
                Some(place) if link(ui, self.name) => report.go(cx, place),
                Some(_) => {}
                None => drop(ui.label(self.name)),
            }
        };
        widgets::header(ui, cx, name, |ui, cx| {
            example_button(ui, cx, report, self.name, self.tally.example);
            self.bar(ui, cx, report.survey.share(self.tally));
            let change = self.change(report);
            if let Some(before) = self.before.filter(|_| change != 0) {
                let chip = widgets::chip(ui, &format!("{change:+}"), cx.theme.warning);
                chip.on_hover_text(format!("It was in {} of stories.", percent(before)));
            }
        });
    }

    fn bar(&self, ui: &mut Ui, cx: &Cx, share: f64) {
        let size = vec2(FIGURE_WIDTH, CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(RichText::new(percent(share)).small());
        });
        let (track, response) = ui.allocate_exact_size(vec2(BAR_WIDTH, 8.0), Sense::hover());
        let filled = Rect::from_min_size(track.min, vec2(BAR_WIDTH * share as f32, track.height()));
        ui.painter().rect_filled(track, 2, cx.theme.button);
        ui.painter().rect_filled(filled, 2, cx.theme.accent);
        let Tally { times, stories, .. } = self.tally;
        response.on_hover_text(format!("Stories: {stories}. Times in all: {times}."));
    }
}

/// Returns whether it was clicked.
pub(super) fn link(ui: &mut Ui, text: &str) -> bool {
    let label = ui.add(Label::new(text).selectable(false).sense(Sense::click()));
    label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// Draws those of some rows that can be seen, and leaves space for the rest. Each survey sorts them
/// anew, so a row's id comes from its `key`, which keeps the focus with it.
pub(super) fn visible_rows<K: Hash + Debug>(
    ui: &mut Ui,
    count: usize,
    key: impl Fn(usize) -> K,
    mut add: impl FnMut(&mut Ui, usize),
) {
    let mut ids = UniqueIds::within(ui);
    let row_at = |y: f32| (((y - ui.cursor().top()) / CONTROL_HEIGHT) as usize).min(count);
    let first = row_at(ui.clip_rect().top());
    let end = row_at(ui.clip_rect().bottom() + CONTROL_HEIGHT);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(first as f32 * CONTROL_HEIGHT);
        for row in first..end {
            ui.scope_builder(UiBuilder::new().scope_id(ids.of(key(row))), |ui| add(ui, row));
        }
        ui.add_space((count - end) as f32 * CONTROL_HEIGHT);
    });
}
