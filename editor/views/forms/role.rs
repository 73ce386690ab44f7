//! The Roles of a Verb.

use egui::{Label, Popup, RichText, Sense, Ui};
use greenroom_authoring::edit::{self, Involvement};
use greenroom_engine::let_scripts;
use greenroom_engine::world::{FieldPath, Onlookers, PlayedBy, Role, Verb};

use super::card::{Card, SharedTable, edit_body};
use super::option;
use crate::Cx;
use crate::context::clipboard;
use crate::fields::{Form, NameField, script_field, show_problems_at};
use crate::ui::theme;
use crate::ui::widgets::{self, ListChange, Picked, Picker, Reorder};

pub(super) const SHARED: SharedTable<Role> =
    SharedTable { get: |world| &world.shared_roles, get_mut: |world| &mut world.shared_roles };

/// With more Roles such as "the Subject's spouse" than this, all are offered in a list.
const MAX_TIE_BUTTONS: usize = 4;

pub(super) fn list(form: &mut Form, verb: &mut Verb) {
    let Form { ui, cx, place } = form;
    ui.add_space(10.0);
    widgets::header(
        ui,
        cx,
        |ui, _| {
            ui.label(theme::strong("Roles")).on_hover_text("A Role is a way of being involved in an Event: who, what she feels, and what she might do.");
            ui.weak("each Actor takes the first one that fits");
        },
        |ui, cx| {
            for mark in cx.marks.at(place.with(Verb::roles)) {
                ui.add(Label::new(RichText::new(&mark.text).weak()).truncate());
            }
        },
    );
    let count = verb.roles.len();
    let mut list = Reorder::new(ui.make_persistent_id("roles"), count);
    for (index, role) in verb.roles.iter_mut().enumerate() {
        let place = place.in_role(index);
        list.entry(ui, index, cx.document.id_at(place), cx.navigation.is_jumping(), |ui, list| {
            card(ui, cx, place, list, role, index == 0);
        });
    }
    if let Some(change) = list.finish(ui) {
        change.apply(&mut verb.roles);
        if let ListChange::Duplicate(index) = change {
            verb.roles[index + 1].name = fresh_name(verb, &verb.roles[index].name);
        }
        cx.name_step(format!("{} Role", change.verb()));
    }
    ui.horizontal_wrapped(|ui| adders(ui, cx, *place, verb));
}

fn fresh_name(verb: &Verb, wanted: &str) -> String {
    edit::fresh_name(wanted, |name| verb.roles.iter().any(|role| role.name == name))
}

fn adders(ui: &mut Ui, cx: &mut Cx, place: FieldPath, verb: &mut Verb) {
    let mut added = None;
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.weak("Add a Role for");
    for involvement in Involvement::ALL {
        if let Some(role) = involvement.role(verb) {
            let name = format!("Add a Role for {}", involvement.label());
            if widgets::add_button(ui, involvement.label()).accessible_name(name).clicked() {
                added = Some(role);
            }
        }
    }
    let world = cx.world();
    let by_tie = edit::roles_by_tie(&world, verb);
    let (shown, rest) =
        by_tie.split_at(if by_tie.len() > MAX_TIE_BUTTONS { 0 } else { by_tie.len() });
    for (label, role) in shown {
        let name = format!("Add a Role for {label}");
        if widgets::add_button(ui, label).accessible_name(name).clicked() {
            added = Some(role.clone());
        }
    }
    if !rest.is_empty() {
        let button = widgets::add_button(ui, "by a Tie");
        let labels = || rest.iter().map(|(label, _)| label).collect();
        if let Some(Picked::Entry(at)) = Picker::new("Role by Tie", "").show_under(&button, labels)
        {
            added = Some(rest[at].1.clone());
        }
    }
    if !world.shared_roles.is_empty() {
        let button = widgets::add_button(ui, "shared Role");
        let picked = Picker::new("Shared Role", "")
            .show_under(&button, || world.shared_roles.keys().collect());
        if let Some(Picked::Entry(at)) = picked {
            added = world
                .shared_roles
                .get_index(at)
                .map(|(key, _)| edit::role_link(&fresh_name(verb, key), key));
        }
    }
    let more = widgets::icon_button(ui, crate::ui::icons::Icon::More, "More ways to add a Role");
    Popup::menu(&more).show(|ui| {
        if widgets::menu_item(ui, true, "Paste a Role") {
            clipboard::request_paste(cx, place);
        }
    });
    if let Some(role) = added {
        let position = edit::position_for_role(&world, verb, &role);
        cx.navigation.go(place.in_role(position));
        verb.roles.insert(position, role);
        cx.name_step("Add Role");
    }
}

fn card(
    ui: &mut Ui,
    cx: &mut Cx,
    place: FieldPath,
    list: &mut Reorder,
    role: &mut Role,
    starts_open: bool,
) {
    let key = role.shared.clone();
    let card = Card::new(ui, cx, place, format!("Role {}", role.name), key.as_deref(), starts_open);
    let world = cx.world();
    widgets::card(ui, card.is_highlighted(cx), |ui| {
        let body = world.role_body(role);
        let open_to = body.filter(|_| !card.open).map(|body| body.open_to);
        let summary = body.map(|body| (body.assume_if.clone(), body.options.len()));
        widgets::header(
            ui,
            &mut (&mut *cx, list),
            |ui, (cx, list)| {
                card.handles(ui, list);
                cx.navigation.receive_jump(ui, place);
                if card.open {
                    return name(ui, cx, place, &mut role.name);
                }
                let condition = summary.as_ref().map_or("", |(condition, _)| condition);
                let condition = script_field::summary(cx, place.with(Role::assume_if), condition);
                for text in [theme::strong(&role.name), condition.weak()] {
                    if ui.available_width() > 20.0
                        && ui.add(Label::new(text).sense(Sense::CLICK)).clicked()
                    {
                        card.toggle(ui);
                    }
                }
            },
            |ui, (cx, list)| {
                card.menu_and_chips(ui, cx, list);
                let onlookers = match open_to {
                    Some(Onlookers::HalfNoticed) => Some("if half noticed"),
                    Some(Onlookers::Told) => Some("if told"),
                    Some(Onlookers::Any) => Some("however learnt"),
                    Some(Onlookers::Witnesses) | None => None,
                };
                if let Some(onlookers) = onlookers {
                    widgets::chip(ui, onlookers, cx.theme.actor);
                }
                if let Some((_, options)) =
                    summary.as_ref().filter(|_| !card.open && ui.available_width() > 260.0)
                {
                    widgets::chip(ui, &widgets::plural(*options, "Option"), cx.theme.neutral);
                }
            },
        );
        if card.open {
            show_problems_at(ui, cx, place);
            show_problems_at(ui, cx, place.with(Role::shared));
            edit_body(cx, role, card.shared, SHARED, |cx, body| {
                if let Some(body) = body {
                    show(&mut Form::new(ui, cx, place), body);
                }
            });
        }
    });
}

fn name(ui: &mut Ui, cx: &mut Cx, place: FieldPath, name: &mut String) {
    let field = NameField {
        label: "Role name",
        current: name,
        font: theme::semibold(theme::BODY_SIZE),
        framed: false,
    };
    let check = |cx: &Cx, name: &str| {
        edit::check_role_name(cx.document.world(), place, name).map_err(|why| why.to_string())
    };
    if let Some(new) = field.show(ui, cx, check) {
        cx.name_step(format!("Rename Role {name} to {new}"));
        *name = new;
    }
}

const ONLOOKERS: [(Onlookers, &str); 4] = [
    (Onlookers::Witnesses, "those who witnessed it"),
    (Onlookers::HalfNoticed, "those who half noticed it"),
    (Onlookers::Told, "those who were told of it"),
    (Onlookers::Any, "any who know of it"),
];

fn show(form: &mut Form, role: &mut Role) {
    form.row(Role::open_to, "Open to", "How an Actor must have learnt of the Event.")
        .choice(&mut role.open_to, &ONLOOKERS);
    form.row(
        Role::assume_if,
        "Assume if",
        "An Actor takes this Role if this is true of her. Left blank, it always is.",
    )
    .script(&mut role.assume_if);
    feels_and_options(form, role);
    let in_use = [
        ("Fate can play it", role.played_by != PlayedBy::Cast),
        ("non-exclusive", role.non_exclusive),
        ("demands an answer", role.demands_answer == Some(true)),
        ("demands no answer", role.demands_answer == Some(false)),
    ];
    form.more(&in_use, |form| {
        played_by(form, role);
        form.row(
            Role::non_exclusive,
            "Non-exclusive",
            "Usually an Actor stops at the first Role that fits her.",
        )
        .flag(&mut role.non_exclusive, "she goes on to try the later Roles too");
        let inherited = form.cx.document.world().settings.demands_answer;
        form.row(
            Role::demands_answer,
            "Must answer",
            "Whether the player has to pick one of the Options, and cannot do nothing.",
        )
        .overriding(&mut role.demands_answer, "as the world says", inherited);
        form.notes(Role::notes, &mut role.notes);
    });
    form.note_if_any(&role.notes);
}

pub(super) fn played_by(form: &mut Form, role: &mut Role) {
    form.row(
        Role::played_by,
        "Played by",
        "Fate stands nowhere, sees everything, and takes the first turn.",
    )
    .choice(
        &mut role.played_by,
        &[
            (PlayedBy::Cast, "the cast"),
            (PlayedBy::Fate, "Fate"),
            (PlayedBy::Anyone, "the cast and Fate"),
        ],
    );
}

/// The rows that the Role of a Verb and that of a Habit have in common.
pub(super) fn feels_and_options(form: &mut Form, role: &mut Role) {
    let_scripts!(Role { feels, assume_if: _, options: _ } = role);
    form.row(
        Role::feels,
        "Feels",
        "Emotional reactions: how her Moods and views change when she takes the Role.",
    )
    .effects("Feeling", feels);
    option::list(form, role);
}
