//! The rows for Ties and statuses: in a Trait's form, and in those of Actors, Props and Stages.

use std::sync::Arc;

use egui::Ui;
use greenroom_authoring::edit;
use greenroom_engine::program::GivenTies;
use greenroom_engine::world::{Bearer, Item, ItemKind, Trait, TraitKind};

use crate::Cx;
use crate::context::View;
use crate::fields::{Form, pickers, show_problems_at};
use crate::ui::widgets;

/// What a Trait's form has for a Tie or a status, in place of the rows about views.
pub(super) fn settings(form: &mut Form, definition: &mut Trait) {
    if let TraitKind::Tie(held) = definition.kind {
        let noun = held.item_kind().label();
        form.row(
            Trait::many,
            "Holds",
            "A Tie of one lets go of what it held when it is tied again.",
        )
        .choice(
            &mut definition.many,
            &[(false, &format!("one {noun}")), (true, &format!("any number of {noun}s"))],
        );
        if held == definition.of || definition.mutual {
            form.row(Trait::mutual, "Mutual", "As a marriage is. Give it on one side only.")
                .flag(&mut definition.mutual, "it holds both ways");
        }
    }
    form.row(Trait::lasts, "Lasts", "Counted from when it was last set.").optional_minutes(
        &mut definition.lasts,
        ["until it is changed", "for"],
        60,
    );
    let before = (definition.shown_to_player, definition.shown_to_player && definition.visible);
    let mut seen = before;
    form.row(Trait::visible, "Player sees", "It is a fact, and nobody has a view of it.").choice(
        &mut seen,
        &[
            ((true, false), "only her own"),
            ((true, true), "everyone's"),
            ((false, false), "nobody's"),
        ],
    );
    if seen != before {
        (definition.shown_to_player, definition.visible) = seen;
    }
}

/// Everyone's starting value of one Tie or status.
pub(super) fn values_by_bearer(form: &mut Form) {
    let world = form.cx.world();
    let Some(definition) = world.traits.get(form.place.item.index) else { return };
    let kind = definition.of.item_kind();
    if world.count(kind) == 0 {
        return;
    }
    form.section("Values", "at the start of the story");
    let Form { ui, cx, .. } = form;
    shortcut(ui, cx, definition);
    for holder in world.items(kind) {
        let name = world.name_of(holder).unwrap_or_default();
        let id = ui.make_persistent_id(cx.document.ids().item(holder));
        widgets::virtualized(ui, id, false, |ui| row(ui, cx, name, holder, definition));
    }
}

fn shortcut(ui: &mut Ui, cx: &mut Cx, tie: &Arc<Trait>) {
    let (TraitKind::Tie(held), Bearer::Actor) = (tie.kind, tie.of) else { return };
    if held == Bearer::Actor {
        if ui.link("Draw them in the web of the cast").clicked() {
            cx.navigation.show(View::CastWeb);
        }
        return;
    }
    let label = format!("Give each Actor a new {}", held.item_kind().label());
    let help = format!("Makes one for each who has no {}, and names it for her.", tie.name);
    if ui.button(&label).on_hover_text(help).clicked() {
        let tie = tie.clone();
        cx.later(move |cx| cx.document.edit(label, |world| edit::give_each_her_own(world, &tie)));
    }
}

/// The Ties and statuses of the Actor, Prop or Stage whose form it is.
pub(super) fn values(form: &mut Form) {
    let (world, holder) = (form.cx.world(), form.place.item);
    let Some(given) = GivenTies::of(&world, holder) else { return };
    let is_hers =
        |it: &&Arc<Trait>| Some(it.of) == holder.kind.bearer() && it.kind.is_tie_or_status();
    let definitions: Vec<_> = world.traits.iter().filter(is_hers).collect();
    if definitions.is_empty() && given.ties.1.is_empty() && given.statuses.1.is_empty() {
        if holder.kind == ItemKind::Actor && world.actors.len() > 1 {
            let help = "A marriage, a friendship or a grudge. Draw it in the web of the cast.";
            if widgets::add_button(form.ui, "Tie").on_hover_text(help).clicked() {
                form.cx.navigation.show(View::CastWeb);
            }
        }
        return;
    }
    form.section("Ties and statuses", "at the start of the story");
    let Form { ui, cx, .. } = form;
    for field in [given.ties.0, given.statuses.0] {
        cx.navigation.receive_jump(ui, holder.field(field));
        show_problems_at(ui, cx, holder.field(field));
    }
    let (statuses, ties): (Vec<_>, Vec<_>) =
        definitions.iter().copied().partition(|it| it.kind == TraitKind::Status);
    for tie in ties {
        ui.push_id(&tie.name, |ui| row(ui, cx, &tie.name, holder, tie));
    }
    if !statuses.is_empty() {
        let title = format!("{} is", world.name_of(holder).unwrap_or_default());
        widgets::wide_row(ui, &title, "", |ui| {
            ui.horizontal_wrapped(|ui| {
                statuses.into_iter().for_each(|it| status(ui, cx, &it.name, holder, it))
            })
        });
    }
    let names = given
        .ties
        .1
        .keys()
        .map(|it| (it, false))
        .chain(given.statuses.1.iter().map(|it| (it, true)));
    for (name, is_status) in names {
        let is_it =
            |it: &&Arc<Trait>| it.name == *name && (it.kind == TraitKind::Status) == is_status;
        let step = format!("Remove the entry for “{name}”");
        if !definitions.iter().any(is_it) && ui.button(&step).clicked() {
            let name = name.clone();
            cx.edit_later(&step, move |world| match edit::given_ties_mut(world, holder) {
                Some((_, statuses)) if is_status => statuses.retain(|it| *it != name),
                Some((ties, _)) => drop(ties.shift_remove(&name)),
                None => {}
            });
        }
    }
}

fn status(ui: &mut Ui, cx: &mut Cx, text: &str, holder: Item, status: &Trait) {
    let (world, name) = (cx.world(), status.name.clone());
    let whose = world.name_of(holder).unwrap_or_default();
    let mut is_true = GivenTies::of(&world, holder).is_some_and(|it| it.statuses.1.contains(&name));
    let mut check =
        widgets::check(ui, &mut is_true, text).accessible_name(format!("{whose} is {name}"));
    if !status.description.is_empty() {
        check = check.on_hover_text(&status.description);
    }
    if check.changed() {
        let step = format!("Change {whose}'s {name}");
        cx.edit_later(&step, move |world| edit::set_status(world, holder, &name, is_true));
    }
}

/// A mutual Tie changes other things than the form's own, so no edit here goes through its draft.
fn row(ui: &mut Ui, cx: &mut Cx, title: &str, holder: Item, definition: &Arc<Trait>) {
    let world = cx.world();
    let whose = world.name_of(holder).unwrap_or_default();
    let label = format!("{whose}'s {}", definition.name);
    let (step, tie) = (format!("Change {label}"), definition.clone());
    widgets::wide_row(ui, title, &definition.description, |ui| {
        let TraitKind::Tie(held) = tie.kind else {
            return status(ui, cx, &format!("{whose} is {}", tie.name), holder, &tie);
        };
        let before = edit::tied(&world, holder, &tie);
        let mut names = before.clone();
        ui.horizontal_wrapped(|ui| {
            if tie.many || names.len() > 1 {
                return pickers::things(ui, cx, &label, held.item_kind(), &mut names);
            }
            let (mut one, none) =
                (names.pop(), if held == Bearer::Actor { "nobody" } else { "none" });
            pickers::optional_thing(ui, cx, &label, held.item_kind(), &mut one, none);
            names.extend(one);
        });
        if names != before {
            cx.edit_later(&step, move |world| edit::set_tied(world, holder, &tie, &names));
        }
    });
}
