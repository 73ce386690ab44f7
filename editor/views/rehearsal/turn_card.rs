//! One Actor's turn: the Roles that she tried, what she felt, and how she weighed her Options.

use egui::text::TextWrapping;
use egui::{Align2, FontId, Margin, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use greenroom_authoring::explanation::{
    Goal, RoleAttempt, SpanStyle, StyledLine, Turn, WeighedOption,
};
use greenroom_authoring::rehearsal::{Bookmark, Snapshot};
use greenroom_engine::record::Fit;

use super::{line, why_not};
use crate::Cx;
use crate::context::rehearsal::open_turn;
use crate::ui::theme::{self, BODY_SIZE};
use crate::ui::widgets;

/// More Options than this that are not valid are folded away together.
const FEW_INVALID: usize = 2;
const BAR_HEIGHT: f32 = 8.0;
const SCORE_WIDTH: f32 = 46.0;

/// `index` is the turn's position in the account.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, index: usize, turn: &Turn) {
    let is_open = cx.rehearsal.selected == Some(index);
    let is_slight = !is_open && turn.assumed().next().is_none();
    // An Actor can have several idle turns between two Events.
    let id = ui.scope_id().with((snapshot.story.program().name(turn.actor), turn.position));
    let card = widgets::virtualized(ui, id, is_open, |ui| {
        if is_slight {
            return turn_without_role(ui, cx, snapshot, turn);
        }
        let frame = widgets::card_frame(cx.theme, is_open).inner_margin(Margin::symmetric(10, 2));
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            header(ui, cx, snapshot, turn, is_open);
            let outcome = turn.roles.iter().flat_map(|trial| &trial.outcome).next();
            if is_open {
                body(ui, cx, snapshot, index, turn);
                ui.add_space(3.0);
            } else if let Some(outcome) = outcome {
                ui.add_space(-5.0);
                line::weak(ui, cx, outcome);
                ui.add_space(3.0);
            }
        });
    });
    if is_open && std::mem::take(&mut cx.rehearsal.must_show_turn) {
        let height = card.height().min(ui.clip_rect().height() - 16.0);
        ui.scroll_to_rect(card.with_max_y(card.top() + height), None);
    }
}

/// One line for an Actor whom no Role fitted.
fn turn_without_role(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, turn: &Turn) {
    let name = snapshot.story.program().name(turn.actor);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect.expand2(vec2(0.0, 2.0)), theme::RADIUS, cx.theme.button);
    }
    let words = SpanStyle::Strong.write(&*name).then("  ").then(turn.summary.clone());
    let mut job = line::job(ui, cx.theme, &words, cx.theme.weak);
    job.wrap = TextWrapping::truncate_at_width(rect.width() - 22.0);
    ui.painter().galley(rect.min + vec2(11.0, 1.0), ui.painter().layout_job(job), cx.theme.weak);
    opener(cx, response, &name, turn, false);
}

fn header(ui: &mut Ui, cx: &mut Cx, Snapshot { story, .. }: &Snapshot, turn: &Turn, is_open: bool) {
    let name = story.program().name(turn.actor);
    let shown = turn.assumed().max_by_key(|trial| trial.chosen.is_some());
    let role = shown.filter(|_| turn.to.is_some() || turn.has_chosen());
    let role = role.map(|trial| (story.program().role_name(trial.role), cx.theme.good));
    let response = line::card_header(ui, &name, &turn.summary.to_string(), role);
    opener(cx, response, &name, turn, is_open);
}

/// Makes a response the button that opens a turn.
fn opener(cx: &mut Cx, response: Response, name: &str, turn: &Turn, is_open: bool) {
    let kind = if turn.to.is_some() { "Turn" } else { "Idle turn" };
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_open, format!("{kind} of {name}"))
    });
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        open_turn(cx, turn);
    }
}

fn body(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, index: usize, turn: &Turn) {
    let mut trials = turn.roles.iter().filter(|trial| trial.fit != Fit::WrongPlayer).peekable();
    if trials.peek().is_none() {
        ui.weak(format!("There is no Role here for {}.", snapshot.story.name(turn.actor)));
    }
    let widest =
        turn.weighings().filter_map(WeighedOption::inclination).fold(1.0, |a, b| b.abs().max(a));
    for trial in trials {
        line::ticked(ui, cx, trial.fit == Fit::Assumed, &trial.why);
        line::list(ui, cx, &trial.feelings);
        let is_invalid = |weighing: &&WeighedOption| weighing.inclination().is_none();
        let invalid = trial.options.iter().filter(is_invalid).count();
        let is_folded = |weighing: &&WeighedOption| invalid > FEW_INVALID && is_invalid(weighing);
        let (folded, shown): (Vec<_>, Vec<_>) = trial.options.iter().partition(is_folded);
        let rows = |ui: &mut Ui, cx: &mut Cx, weighings: &[&WeighedOption]| {
            for weighing in weighings {
                let id = cx.document.id_at(snapshot.story.program().option_path(weighing.option));
                ui.push_id(id, |ui| option(ui, cx, index, trial, weighing, widest));
            }
        };
        rows(ui, cx, &shown);
        trial.outcome.iter().for_each(|it| drop(line::weak(ui, cx, it)));
        if !folded.is_empty() {
            let role = cx.document.id_at(snapshot.story.program().role_path(trial.role));
            let (id, title) =
                (ui.scope_id().with(role), format!("{invalid} Options are not valid"));
            widgets::fold(ui, id, &title, false, |ui| rows(ui, cx, &folded));
        }
    }
    let missed = turn.roles.iter().filter(|trial| trial.fit == Fit::ConditionUnmet);
    for goal in missed.map(|trial| Goal::Role(trial.role)).chain(runner_up(turn)) {
        why_not::what_it_would_take(ui, cx, (index, goal), false);
    }
    if turn.is_played && widgets::quiet_button(ui, "Choose differently…").clicked() {
        let asked = Bookmark::Asked(snapshot.recording.questions_before(turn.position + 1));
        cx.rehearsal.travel(false, move |it| it.go_to(asked));
    }
}

/// The best Option that she did not choose.
fn runner_up(turn: &Turn) -> Option<Goal> {
    let is_chosen =
        |weighing: &WeighedOption| turn.roles.iter().any(|it| it.chosen == Some(weighing.option));
    let others = turn.weighings().filter(|it| !is_chosen(it));
    let scored = others.filter_map(|it| Some((it.inclination()?, it.option)));
    Some(Goal::Option(scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?.1))
}

/// An Option's row, which unfolds to explain its Inclination and its words.
fn option(
    ui: &mut Ui,
    cx: &mut Cx,
    turn: usize,
    trial: &RoleAttempt,
    weighing: &WeighedOption,
    widest: f32,
) {
    let (id, is_chosen) = (ui.scope_id().with("unfolded"), trial.chosen == Some(weighing.option));
    let is_unfolded = ui.data(|data| data.get_temp(id).unwrap_or(false));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    let name = format!("Weighing of {}", weighing.sentence);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_unfolded, &name));
    if response.hovered() {
        ui.painter().rect_filled(rect.expand2(vec2(4.0, 0.0)), 4, cx.theme.button);
    }
    paint_row(ui, cx, rect, weighing, is_chosen, widest);
    if response.on_hover_text(weighing.sentence.to_string()).clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_unfolded));
    }
    let is_valid = weighing.inclination().is_some();
    if is_valid && !is_unfolded {
        return;
    }
    line::indented(ui, |ui| {
        let lead = match (is_valid, weighing.why.is_empty()) {
            (false, _) => "",
            (true, true) => "Its Inclination reads no Trait",
            (true, false) => "Inclination: ",
        };
        line::weak(ui, cx, &StyledLine::from(lead).then(weighing.why.clone()));
        if is_unfolded {
            weighing.words.iter().for_each(|it| drop(line::weak(ui, cx, it)));
        }
        if is_unfolded && !is_chosen {
            why_not::what_it_would_take(ui, cx, (turn, Goal::Option(weighing.option)), true);
        }
    });
}

fn paint_row(ui: &Ui, cx: &Cx, rect: Rect, weighing: &WeighedOption, is_chosen: bool, widest: f32) {
    let (theme, painter, score) = (cx.theme, ui.painter(), weighing.inclination());
    let mut sentence = weighing.sentence.clone();
    for piece in sentence.pieces.iter_mut().filter(|_| !is_chosen) {
        piece.style = SpanStyle::Plain;
    }
    let track = Rect::from_x_y_ranges(
        rect.left() + rect.width() * 0.5..=rect.right() - SCORE_WIDTH,
        rect.center().y - BAR_HEIGHT / 2.0..=rect.center().y + BAR_HEIGHT / 2.0,
    );
    let mut job =
        line::job(ui, theme, &sentence, if score.is_some() { theme.text } else { theme.weak });
    let room = if score.is_some() { track.left() } else { rect.right() - 60.0 } - rect.left() - 6.0;
    job.wrap = TextWrapping::truncate_at_width(room);
    let galley = painter.layout_job(job);
    widgets::paint_galley(ui, rect.left_center(), Align2::LEFT_CENTER, galley, theme.text);

    let font = FontId::proportional(BODY_SIZE);
    let Some(score) = score else {
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, "not valid", font, theme.weak);
        return;
    };
    let (zero, end) = (track.center().x, track.center().x + score / widest * track.width() / 2.0);
    let bar = Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), track.y_range());
    painter.rect_filled(track, 3, theme.field);
    let faint = theme.weak.gamma_multiply(0.6);
    painter.rect_filled(bar, 2, if is_chosen { theme.accent } else { faint });
    painter.vline(zero, track.y_range().expand(2.0), (1.0, faint));
    let text = format!("{:.2}", score + 0.0).replace('-', "−");
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, text, font, theme.number);
}
