//! A notice on a Verb that nothing leads to, with buttons that add Habits for it.

use std::sync::Arc;

use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::world::{Field, Habit, Item, ItemKind};

use crate::Cx;
use crate::fields::Form;
use crate::ui::{Tone, widgets};

const PLAYER_HELP: &str = "Puts it on the player's menu whenever she is idle, as often as she likes. \
    To make it a reply instead, add it as an Option in a Role of another Verb.";
const ANYONE_HELP: &str = "Puts it on the player's menu, and adds a Habit by which each of the \
    others may do it once when nothing is going on.";

/// The Habit that holds what the player is offered.
const PLAYERS_HABIT: &str = "the player's choices";
const IS_PLAYER: &str = "me == protagonist";

pub(super) fn offer(form: &mut Form) {
    let Form { ui, cx, place } = form;
    let item = place.item;
    if !cx.document.nothing_leads_to(item, ui, cx.time_left()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Nothing leads to this Verb yet.");
        for (label, help, is_for_cast) in [
            ("Offer it to the player", PLAYER_HELP, false),
            ("Let anyone start it", ANYONE_HELP, true),
        ] {
            if widgets::chip_button(ui, label, cx.theme.good).on_hover_text(help).clicked() {
                cx.later(move |cx| add_habits(cx, item, label, is_for_cast));
            }
        }
    });
}

fn add_habits(cx: &mut Cx, verb: Item, step: &str, is_for_cast: bool) {
    let Some(verb) = cx.world().name_of(verb).map(str::to_owned) else { return };
    let message = cx.document.edit(step, |world| {
        let is_players =
            |it: &Arc<Habit>| it.role.name == PLAYERS_HABIT && it.role.assume_if == IS_PLAYER;
        let known = world.habits.iter().position(is_players).map(|at| ItemKind::Habit.at(at));
        let habit = known.or_else(|| edit::add(world, ItemKind::Habit, Some(PLAYERS_HABIT)))?;
        let hers = add_option(world, habit, IS_PLAYER, &verb)?;
        if !is_for_cast {
            return Some(format!("The player is offered it by the Habit “{hers}”."));
        }
        let habit = edit::add(world, ItemKind::Habit, Some(&format!("decide to {verb}")))?;
        let theirs = add_option(world, habit, "me != protagonist and chance(0.1)", &verb)?;
        Some(format!(
            "The player is offered it, and the others do it once each by the Habit “{theirs}”."
        ))
    });
    message.into_iter().for_each(|message| cx.notify(Tone::Good, message));
}

/// Returns the Habit's name.
fn add_option(world: &mut World, habit: Item, condition: &str, verb: &str) -> Option<String> {
    let place = habit.field(Field::Name).in_role(0);
    edit::role_body_mut(world, place)?.assume_if = condition.into();
    let option = edit::new_option(world, None, world.role_at(place)?, verb);
    let role = edit::role_body_mut(world, place)?;
    role.options.push(option);
    Some(role.name.clone())
}
