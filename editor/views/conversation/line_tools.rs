//! Under the page: the problems of the line at the cursor, its scripts as forms, and what it can be given.

use egui::{RichText, Ui};
use greenroom_authoring::conversation::{
    PageLine, add_condition, add_line_below, set_jump, set_sticky,
};
use greenroom_authoring::search::Target;
use greenroom_engine::ids::VerbId;
use greenroom_engine::weave::{self, ScriptKind};
use greenroom_engine::world::{Field, Item, Verb};

use super::page::Cursor;
use crate::Cx;
use crate::context::dialogs::find;
use crate::document::sentences;
use crate::fields::script_field::script_field;
use crate::ui::theme::tone_of;
use crate::ui::widgets::{self, Picked, Picker};

/// The panel keeps this height unless it needs more, so that the page does not jump about.
const MIN_HEIGHT: f32 = 62.0;

fn label_and_help(kind: ScriptKind) -> (&'static str, &'static str) {
    match kind {
        ScriptKind::Condition => {
            ("Only if", "A label counts as true once these two have reached it.")
        }
        ScriptKind::Effect => ("Effect", "It happens when this line is reached."),
        ScriptKind::Chooser => {
            ("Who chooses", "Who makes the choices from here on. At first it is the Subject.")
        }
        ScriptKind::Inclination => (
            "Inclination",
            "When the cast choose, the greatest wins. Without one it is 0, and luck breaks a tie.",
        ),
    }
}

/// A script that has been added to a line, and has nothing in it yet. It is kept off the page until
/// it has, since there it would be a mistake.
pub(super) struct BlankScript {
    /// The page and the cursor that it was added at. It is dropped if either changes.
    added_at: (String, usize),
    /// The page with the script, and where that starts.
    draft: String,
    at: usize,
}

impl BlankScript {
    fn new(kind: ScriptKind, page: &str, cursor: usize) -> Self {
        let (line, mut draft) = (PageLine::at(page, cursor), page.to_owned());
        let at = match kind {
            ScriptKind::Condition => add_condition(&mut draft, &line),
            ScriptKind::Effect => add_line_below(&mut draft, &line, "~ "),
            ScriptKind::Chooser => add_line_below(&mut draft, &line, "@ "),
            ScriptKind::Inclination => add_line_below(&mut draft, &line, "? "),
        };
        Self { added_at: (page.into(), cursor), draft, at }
    }
}

/// Returns where the cursor is to go, if the page was changed.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    verb: Item,
    page: &mut String,
    cursor: usize,
    blank: &mut Option<BlankScript>,
) -> Option<Cursor> {
    ui.set_min_height(MIN_HEIGHT);
    let line = PageLine::at(page, cursor);
    let mut edited = page.clone();
    let (mut changed, added) =
        ui.horizontal_wrapped(|ui| buttons(ui, cx, verb, &mut edited, &line)).inner;
    blank.take_if(|it| it.added_at.0 != *page || it.added_at.1 != cursor);
    if let Some(kind) = added {
        let at = blank.insert(BlankScript::new(kind, page, cursor)).at;
        cx.fields.just_added = Some(verb.field(Field::in_conversation(kind, at)));
    } else if changed.is_none() {
        let (mut draft, at) =
            blank.as_ref().map_or((page.clone(), cursor), |it| (it.draft.clone(), it.at));
        let line = PageLine::at(&draft, at);
        changed = scripts(ui, cx, verb, &mut draft, &line);
        if changed.is_some() {
            edited = draft;
        }
    }
    let changed = changed.or(problems(ui, cx, verb, &mut edited, &line));
    *page = edited;
    changed
}

/// Returns where the cursor is to go, and the kind of script to add.
fn buttons(
    ui: &mut Ui,
    cx: &mut Cx,
    verb: Item,
    page: &mut String,
    line: &PageLine,
) -> (Option<Cursor>, Option<ScriptKind>) {
    let (mut cursor, mut blank) = (None, None);
    let mut add = |ui: &mut Ui, noun, kind| {
        let clicked = widgets::add_button(ui, noun).on_hover_text(label_and_help(kind).1).clicked();
        blank = blank.or(clicked.then_some(kind));
    };
    add(ui, "Effect", ScriptKind::Effect);
    add(ui, "Who chooses", ScriptKind::Chooser);
    if line.takes_condition() {
        add(ui, "Condition", ScriptKind::Condition);
    }
    if line.parts.choice.is_some() {
        add(ui, "Inclination", ScriptKind::Inclination);
    }
    let targets = || {
        let lines = weave::parse(page).lines;
        let labels =
            lines.iter().flat_map(|line| line.labels()).map(|it| page[it.range()].to_owned());
        labels.chain(["DONE".into()]).collect::<Vec<_>>()
    };
    let jump = widgets::add_button(ui, "Jump").on_hover_text(
        "Goes on at a label, or ends. To label a choice or a gather, begin it with (a_name).",
    );
    if let Some(Picked::Entry(at)) = Picker::new("Jump", "").show_under(&jump, targets) {
        let label = targets().swap_remove(at);
        cursor = Some(Cursor::focused(set_jump(page, line, &label)));
    }
    if let Some(mut is_sticky) = line.parts.choice.as_ref().map(|choice| choice.is_sticky)
        && widgets::check(ui, &mut is_sticky, "offered every time").changed()
    {
        set_sticky(page, line, is_sticky);
        cursor = Some(Cursor::focused(line.range.end));
    }
    if line.parts.choice.is_some() && widgets::quiet_button(ui, "Find a way here").clicked() {
        let range = line.range.start..=line.range.end;
        find::open_for(cx, move |program| {
            let mut choices = program.choices_of(VerbId::new(verb.index));
            choices
                .find(|&it| range.contains(&program.line_span(it).range().start))
                .map(Target::Line)
        });
    }
    (cursor, blank)
}

fn scripts(
    ui: &mut Ui,
    cx: &mut Cx,
    verb: Item,
    page: &mut String,
    line: &PageLine,
) -> Option<Cursor> {
    let mut change = None;
    for (position, (kind, range)) in line.scripts(page).into_iter().enumerate() {
        let (label, help) = label_and_help(kind);
        let place = verb.field(Field::in_conversation(kind, range.start));
        let mut script = page[range.clone()].to_owned();
        ui.push_id((line.range.start, position), |ui| {
            widgets::row(ui, label, help, |ui| script_field(ui, cx, place, &mut script))
        });
        if script != page[range.clone()] {
            change = Some((range, script));
        }
    }
    let (range, script) = change?;
    let gap = if page[..range.start].ends_with(['~', '@', '?']) { " " } else { "" };
    page.replace_range(range.clone(), &format!("{gap}{}", script.replace('\n', " ")));
    Some(Cursor { at: range.start, takes_focus: false })
}

fn problems(
    ui: &mut Ui,
    cx: &Cx,
    verb: Item,
    page: &mut String,
    line: &PageLine,
) -> Option<Cursor> {
    let mut cursor = None;
    let is_current =
        cx.document.is_compiled() && *page == cx.document.world().verbs[verb.index].conversation;
    for problem in cx.document.problems_at(verb.field(Verb::conversation)) {
        let is_here =
            |it: &std::ops::Range<usize>| (line.range.start..=line.range.end).contains(&it.start);
        let Some(range) = problem.span.map(|span| span.range()).filter(is_here) else { continue };
        let hint = problem.hint.as_deref().filter(|_| problem.fix.is_none());
        ui.horizontal_wrapped(|ui| {
            let text = RichText::new(sentences(&problem.message, hint)).size(12.5);
            ui.label(text.color(cx.theme.tone(tone_of(problem.severity)).text));
            if let Some(fix) = &problem.fix
                && widgets::chip_button(ui, &format!("Change it to {fix}"), cx.theme.good).clicked()
                && is_current
            {
                page.replace_range(range.clone(), fix);
                cursor = Some(Cursor::focused(range.start + fix.len()));
            }
        });
    }
    cursor
}
