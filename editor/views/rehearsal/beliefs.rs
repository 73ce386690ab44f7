//! Who believes what at the selected moment, why, and how each account has spread.

use std::collections::HashMap;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, FontId, Frame, Label, Margin, Panel, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use greenroom_authoring::explanation::{
    Belief, Cycle, SpanStyle, SpreadNode, accounts_told, honesty_label, spread,
};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::Story;
use greenroom_engine::belief::Verdict;
use greenroom_engine::grammar::capitalised;
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::state::{Sentence, Telling};
use greenroom_engine::story::Honesty;

use super::line;
use crate::Cx;
use crate::context::View;
use crate::ui::theme::{self, CONTROL_HEIGHT, SMALL_SIZE};
use crate::ui::{Icon, Tint, widgets};
use crate::views::Page;

const ROW_HEIGHT: f32 = 38.0;
const MIN_COLUMN_WIDTH: f32 = 56.0;
const MIN_ACCOUNT_WIDTH: f32 = 220.0;
const INDENT: f32 = 18.0;
/// Deeper branches of a tree are indented no further.
const MAX_DEPTH: usize = 12;
const MAX_NODES: usize = 200;
const MAX_HEARINGS: usize = 40;

#[derive(Default)]
pub(crate) struct BeliefGrid {
    shown: Option<BeliefCache>,
    /// The first of the cast to have a column, where there is no room for all.
    first_column: usize,
    /// The selection that was last brought into view.
    revealed: Option<(EventId, Option<ActorId>)>,
}

/// What has been worked out for one snapshot. Cells are weighed as they come into view.
struct BeliefCache {
    of: Arc<Snapshot>,
    accounts: Vec<EventId>,
    rows: HashMap<EventId, (String, bool)>,
    verdicts: HashMap<(EventId, ActorId), Verdict>,
    tree: Option<(EventId, Vec<SpreadNode>)>,
    belief: Option<Belief>,
}

impl Page for BeliefGrid {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(snapshot) = cx.rehearsal.snapshot().cloned() else { return };
        self.shown.take_if(|shown| !Arc::ptr_eq(&shown.of, &snapshot));
        let shown = self.shown.get_or_insert_with(|| BeliefCache::new(snapshot.clone()));
        if shown.accounts.is_empty() {
            let advice = "Step the rehearsal on. Once somebody tells somebody something, this shows who believes it, and why.";
            let title = "Nothing has been told yet";
            return widgets::empty_state(ui, Icon::Grid, title, advice, |_| {});
        }
        let frame = |top| Frame::new().inner_margin(Margin { left: 16, right: 16, top, bottom: 6 });
        let selected = cx.rehearsal.account.filter(|(it, _)| shown.accounts.contains(it));
        let (account, actor) = selected.unwrap_or((shown.accounts[0], None));
        let height = (ui.available_height() * 0.42).min(340.0);
        let panel = Panel::bottom("belief detail").exact_size(height).resizable(false);
        panel.frame(frame(8)).show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false);
            area.show(ui, |ui| shown.detail(ui, cx, account, actor));
        });
        frame(4).show(ui, |ui| {
            let gloss = format!("in rehearsal, at {}", snapshot.story.time());
            widgets::section(ui, "Who believes what", &gloss);
            let is_new = std::mem::replace(&mut self.revealed, selected) != selected;
            shown.grid(ui, cx, &mut self.first_column, selected.filter(|_| is_new));
        });
    }
}

impl BeliefCache {
    fn new(of: Arc<Snapshot>) -> Self {
        let (accounts, rows, verdicts) = (accounts_told(&of.story), HashMap::new(), HashMap::new());
        Self { of, accounts, rows, verdicts, tree: None, belief: None }
    }

    fn verdict(&mut self, account: EventId, actor: ActorId) -> Verdict {
        let weigh = || self.of.story.weigh_account(actor, account).verdict;
        *self.verdicts.entry((account, actor)).or_insert_with(weigh)
    }

    /// An account's wording, and whether it is true.
    fn row(&mut self, account: EventId) -> (String, bool) {
        let story = &self.of.story;
        let word = || (capitalised(&story.account_text(account)), story.is_true(account));
        self.rows.entry(account).or_insert_with(word).clone()
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        first_column: &mut usize,
        reveal: Option<(EventId, Option<ActorId>)>,
    ) {
        let cast: Vec<_> = self.of.story.facts().cast().collect();
        let width = ui.available_width() - 12.0;
        let count =
            (((width - MIN_ACCOUNT_WIDTH) / MIN_COLUMN_WIDTH) as usize).clamp(1, cast.len().max(1));
        if let Some(column) = cast.iter().position(|&it| Some(it) == reveal.and_then(|it| it.1)) {
            *first_column = (*first_column).clamp((column + 1).saturating_sub(count), column);
        }
        *first_column = (*first_column).min(cast.len().saturating_sub(count));
        let columns = cast.get(*first_column..*first_column + count).unwrap_or_default();
        let column_width =
            ((width - 1.5 * MIN_ACCOUNT_WIDTH) / count as f32).clamp(MIN_COLUMN_WIDTH, 90.0);
        let cell = |row: Rect, column: usize| {
            let left = row.right() - (count - column) as f32 * column_width;
            Rect::from_min_size(pos2(left, row.top()), vec2(column_width, row.height()))
        };
        if count < cast.len() {
            ui.horizontal(|ui| {
                let (first, last) = (*first_column + 1, *first_column + count);
                ui.weak(format!("Actors {first} to {last} of {}", cast.len()));
                let button = |text| egui::Button::new(text).small();
                if ui.add_enabled(first > 1, button("Previous")).clicked() {
                    *first_column = first_column.saturating_sub(count);
                }
                if ui.add_enabled(last < cast.len(), button("Next")).clicked() {
                    *first_column += count;
                }
            });
        }
        let (header, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
        for (column, &actor) in columns.iter().enumerate() {
            let (name, font) = (self.of.story.name(actor).into(), theme::semibold(SMALL_SIZE));
            let mut job = LayoutJob::simple(name, font, cx.theme.text, column_width - 2.0);
            (job.wrap.max_rows, job.halign) = (2, egui::Align::Center);
            let galley = ui.painter().layout_job(job);
            ui.place(cell(header, column), Label::new(galley));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, self.accounts.len(), |ui, rows| {
            let wanted = reveal.and_then(|it| self.accounts.iter().position(|&row| row == it.0));
            if let Some(position) = wanted {
                let offset = (position as f32 - rows.start as f32) * ROW_HEIGHT;
                let row = Rect::from_min_size(ui.cursor().min, vec2(width, ROW_HEIGHT));
                ui.scroll_to_rect(row.translate(vec2(0.0, offset)), None);
            }
            for position in rows {
                let account = self.accounts[position];
                let (row, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
                ui.painter().hline(row.x_range(), row.top(), cx.theme.outline());
                self.heading(ui, cx, row.with_max_x(cell(row, 0).left() - 4.0), account);
                for (column, &actor) in columns.iter().enumerate() {
                    let rect = cell(row, column).shrink2(vec2(2.0, 7.0));
                    self.cell(ui, cx, rect, account, actor);
                }
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect, account: EventId) {
        let (text, is_true) = self.row(account);
        let (truth, tint) = if is_true { ("true", cx.theme.good) } else { ("false", cx.theme.bad) };
        let id = ui.scope_id().with(account);
        let response = widgets::hotspot(ui, rect, id, Sense::click(), format!("{text}: {truth}"));
        if response.hovered() || cx.rehearsal.account.is_some_and(|it| it.0 == account) {
            ui.painter().rect_filled(rect.shrink(1.0), 4, cx.theme.hovered);
        }
        let start = rect.left_center() + vec2(4.0, 0.0);
        widgets::small_text(ui, start, Align2::LEFT_CENTER, truth, tint.text);
        let font = FontId::proportional(SMALL_SIZE);
        let mut job = LayoutJob::simple(text.clone(), font, cx.theme.text, rect.width() - 42.0);
        job.wrap.max_rows = 2;
        let galley = ui.painter().layout_job(job);
        let corner = pos2(rect.left() + 40.0, rect.center().y - galley.size().y / 2.0);
        ui.painter().galley(corner, galley, cx.theme.text);
        if response.on_hover_text(text).clicked() {
            cx.rehearsal.account = Some((account, None));
        }
    }

    fn cell(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect, account: EventId, actor: ActorId) {
        let (text, is_true) = self.row(account);
        let (word, tint) = stance(cx, self.verdict(account, actor), is_true);
        let id = ui.scope_id().with((account, actor));
        let name = format!("{}, {word}: {text}", self.of.story.name(actor));
        let response = widgets::hotspot(ui, rect, id, Sense::click(), name);
        if let Some(tint) = tint {
            ui.painter().rect_filled(rect, 4, tint.fill);
        }
        if response.hovered() || cx.rehearsal.account == Some((account, Some(actor))) {
            ui.painter().rect_stroke(rect, 4, (1.5, cx.theme.accent), egui::StrokeKind::Inside);
        }
        let (mark, colour) = tint.map_or(("·", cx.theme.weak), |tint| (word, tint.text));
        widgets::small_text(ui, rect.center(), Align2::CENTER_CENTER, mark, colour);
        if response.clicked() {
            cx.rehearsal.account = Some((account, Some(actor)));
        }
    }

    fn detail(&mut self, ui: &mut Ui, cx: &mut Cx, account: EventId, actor: Option<ActorId>) {
        let snapshot = self.of.clone();
        let story = &snapshot.story;
        if let Some(actor) = actor.filter(|it| it.index() < story.facts().actors.len()) {
            self.belief.take_if(|it| (it.account, it.actor) != (account, actor));
            let belief = self.belief.get_or_insert_with(|| Belief::now(story, actor, account));
            line::plain(ui, cx, &belief.headline);
            reasons(ui, cx, belief);
        } else {
            ui.weak("Click a cell for why that Actor believes it, or why not.");
        }
        let tree = self.tree.take().filter(|(of, _)| *of == account);
        let (_, nodes) = tree.unwrap_or_else(|| (account, spread(story, account)));
        widgets::section(ui, "How it spread", &story.account_text(account));
        ui.spacing_mut().item_spacing.y = 0.0;
        // By depth, where the line down from the latest node begins.
        let mut joints = Vec::new();
        for node in nodes.iter().take(MAX_NODES) {
            let row = ui.horizontal(|ui| self.node(ui, cx, account, node)).response.rect;
            let dot =
                pos2(row.left() + 5.0 + INDENT * node.depth.min(MAX_DEPTH) as f32, row.center().y);
            joints.truncate(node.depth);
            if let Some(&egui::Pos2 { x, y }) = joints.last() {
                ui.painter()
                    .line(vec![pos2(x, y + 4.0), pos2(x, dot.y), dot], (1.0, cx.theme.weak));
            }
            ui.painter().circle_filled(dot, 3.5, cx.theme.accent);
            joints.push(dot);
        }
        widgets::and_more(ui, nodes.len(), MAX_NODES);
        self.tree = Some((account, nodes));
    }

    fn node(&mut self, ui: &mut Ui, cx: &mut Cx, account: EventId, node: &SpreadNode) {
        ui.set_min_height(CONTROL_HEIGHT);
        ui.add_space(14.0 + INDENT * node.depth.min(MAX_DEPTH) as f32);
        let name = SpanStyle::Strong.write(self.of.story.name(node.actor));
        line::weak(ui, cx, &name.then(" ").then(node.how.clone()));
        let is_true = self.row(account).1;
        let (word, tint) = stance(cx, self.verdict(account, node.actor), is_true);
        if tint.is_some_and(|tint| widgets::chip_button(ui, word, tint).clicked()) {
            cx.rehearsal.account = Some((account, Some(node.actor)));
        }
    }
}

/// A word for a verdict, and a colour that picks out those who have it wrong.
fn stance(cx: &Cx, verdict: Verdict, is_true: bool) -> (&'static str, Option<Tint>) {
    let theme = cx.theme;
    match verdict {
        Verdict::Unheard => ("has not heard", None),
        Verdict::Certain(certainty) if certainty.affirms() => ("knows", Some(theme.good)),
        Verdict::Believed => ("believes", Some(if is_true { theme.good } else { theme.bad })),
        Verdict::Certain(_) => ("rejects", Some(if is_true { theme.bad } else { theme.neutral })),
        Verdict::Doubted => ("doubts", Some(theme.warning)),
    }
}

fn reasons(ui: &mut Ui, cx: &mut Cx, belief: &Belief) {
    line::indented(ui, |ui| belief.reasons.iter().for_each(|it| drop(line::weak(ui, cx, it))));
}

/// How each listener weighed what she was told in an Event, with a way to the grid.
pub(super) fn hearings(ui: &mut Ui, cx: &mut Cx, cycles: &[Cycle]) {
    let all: Vec<_> = cycles.iter().flat_map(|cycle| &cycle.hearings).collect();
    for (position, belief) in all.iter().enumerate().take(MAX_HEARINGS) {
        let is_same = position > 0 && all[position - 1].account == belief.account;
        ui.add_space(if is_same { 0.0 } else { 6.0 });
        ui.push_id(("hearing", position), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let line = if is_same { &belief.brief } else { &belief.headline };
            if line::with_button(ui, cx, line, "Trace", cx.theme.neutral).clicked() {
                cx.rehearsal.account = Some((belief.account, Some(belief.actor)));
                cx.navigation.show(View::Beliefs);
            }
            reasons(ui, cx, belief);
        });
    }
    widgets::and_more(ui, all.len(), MAX_HEARINGS);
}

/// The tellings of an Event, in a world that uses belief.
fn tellings_in(story: &Story, event: EventId) -> impl Iterator<Item = &Telling> {
    let tellings = if story.program().uses_belief() { story.history().tellings() } else { &[] };
    let minute = story.history()[event].sentence.minute;
    let later = tellings[tellings.partition_point(|it| it.minute < minute)..].iter();
    later.take_while(move |it| it.minute == minute).filter(move |it| it.during == Some(event))
}

/// An Event about an account, in a few words: its Verb's own clause, or else "Cleo: Ada robbed Bram."
/// if its Subject tells just one thing in it.
pub(super) fn gist(story: &Story, event: EventId) -> Option<String> {
    let Sentence { subject, verb, ref words, .. } = story.history()[event].sentence;
    let has_clause = !story.program().verb(verb).clause_text.is_empty();
    if has_clause && words.iter().any(|word| word.event().is_ok_and(EventId::is_claim)) {
        return Some(capitalised(&story.past_summary(event)) + ".");
    }
    let mut told = tellings_in(story, event).map(|it| (it.teller, it.account));
    let first = told.next().filter(|&first| first.0 == subject && told.all(|it| it == first))?;
    Some(capitalised(&format!("{}: {}.", story.name(subject), story.account_text(first.1))))
}

/// The mark of the least honest telling in an Event.
pub(super) fn badge(cx: &Cx, snapshot: &Snapshot, event: EventId) -> Option<(&'static str, Tint)> {
    let story = snapshot.recording.story();
    let honesty = tellings_in(story, event).map(|telling| story.honesty(telling)).max()?;
    let tint = match honesty {
        Honesty::True => cx.theme.good,
        Honesty::Mistaken => cx.theme.warning,
        Honesty::Lie => cx.theme.bad,
    };
    Some((honesty_label(honesty), tint))
}
