//! The "How often" row of a Verb, an Option and a Habit.

use egui::Ui;
use greenroom_authoring::edit;
use greenroom_engine::ids::VerbId;
use greenroom_engine::world::{Habit, Item, Once, Reply, Verb};

use crate::Cx;
use crate::fields::{Form, pickers};
use crate::ui::widgets;

const LABEL: &str = "How often";
const ANY_NUMBER: &str = "any number of times";
const ONCE_IN_ALL: &str = "once in all";

pub(super) fn of_verb(form: &mut Form, verb: &mut Verb) {
    let help = "Nobody plans or does it again when that would be a repeat.";
    let mut once = verb.once.clone();
    let item = form.place.item;
    form.row(Verb::once, LABEL, help).inline(&mut once, |ui, cx, once| {
        controls(ui, verb, once, ANY_NUMBER);
        option_limits(ui, cx, item);
    });
    if verb.once.is_none() && once.is_some() {
        let give_way = |world: &mut _| edit::drop_default_limits(world, &verb.name);
        form.cx.document.edit_with_next("Change How often", give_way);
    }
    verb.once = once;
}

/// Leads to the Options whose own limits replace a Verb's.
fn option_limits(ui: &mut Ui, cx: &mut Cx, verb: Item) {
    let program = cx.program();
    if verb.index >= program.world().verbs.len() {
        return;
    }
    let options = program.options_planning(VerbId::new(verb.index)).iter();
    let mut limited = options.filter(|&&it| program.option(it).is_some_and(|it| it.once.is_some()));
    let Some(&first) = limited.next() else { return };
    let count = widgets::plural(1 + limited.count(), "Option");
    if ui.link(format!("except by {count}")).clicked() {
        cx.navigation.go(program.option_path(first).with(Reply::once));
    }
}

pub(super) fn of_option(form: &mut Form, option: &mut Reply) {
    let world = form.cx.world();
    let Some(verb) = option.verb.as_ref().and_then(|name| world.verb(name)) else { return };
    let inherited = match &verb.once {
        Some(once) => format!("as the Verb says ({})", wording(&once.per)),
        None => ANY_NUMBER.into(),
    };
    let help =
        "The Option is not open when it would be a repeat. This replaces what its Verb says.";
    form.row(Reply::once, LABEL, help)
        .inline(&mut option.once, |ui, _, once| controls(ui, verb, once, &inherited));
}

pub(super) fn of_habit(form: &mut Form, habit: &mut Habit) {
    let before = (habit.once, habit.once_each && !habit.once);
    let mut limit = before;
    form.row(Habit::once, LABEL, "A Habit of Fate's that happens once is a plot point.").choice(
        &mut limit,
        &[
            ((false, false), ANY_NUMBER),
            ((false, true), "once for each Actor"),
            ((true, false), ONCE_IN_ALL),
        ],
    );
    if limit != before {
        (habit.once, habit.once_each) = limit;
    }
}

/// "once for each Subject and object".
fn wording(per: &[String]) -> String {
    if per.is_empty() {
        return ONCE_IN_ALL.into();
    }
    format!(
        "once for each {}",
        per.iter().map(|name| title(name)).collect::<Vec<_>>().join(" and ")
    )
}

fn title(name: &str) -> &str {
    if name == Once::SUBJECT { "Subject" } else { name }
}

/// One menu has the likely limits. A Verb with several sockets also gets a check box for each.
fn controls(ui: &mut Ui, verb: &Verb, once: &mut Option<Once>, unlimited: &str) {
    let sockets = || verb.sockets.iter().map(|socket| socket.name().to_owned());
    let subject = || Once::SUBJECT.to_owned();
    let mut per = once.as_ref().map(|once| once.per.clone());
    let mut limits = vec![vec![], vec![subject()]];
    limits.extend(sockets().flat_map(|socket| [vec![socket.clone()], vec![subject(), socket]]));
    limits.extend(per.clone().filter(|per| !limits.contains(per)));
    let labels: Vec<_> = limits.iter().map(|per| wording(per)).collect();
    let limits = limits.into_iter().map(Some).zip(labels.iter().map(String::as_str));
    let choices: Vec<_> = [(None, unlimited)].into_iter().chain(limits).collect();
    widgets::choice(ui, LABEL, &mut per, &choices);
    let again_after = once.as_ref().and_then(|once| once.again_after);
    *once = per.map(|per| Once { per, again_after });
    let Some(Once { per, again_after }) = once else { return };
    let words = ["and never again", "and again after"];
    pickers::optional_minutes(ui, "Again after", again_after, words, 30);
    if verb.sockets.len() > 1 && !per.is_empty() {
        ui.end_row();
        ui.weak("for each");
        for name in std::iter::once(subject()).chain(sockets()) {
            let is_it = |it: &String| {
                *it == name || verb.socket(it).is_some_and(|at| verb.sockets[at].name() == name)
            };
            let mut is_counted = per.iter().any(is_it);
            if widgets::check(ui, &mut is_counted, title(&name)).changed() {
                per.retain(|it| !is_it(it));
                per.extend(is_counted.then(|| name.clone()));
            }
        }
    }
}
