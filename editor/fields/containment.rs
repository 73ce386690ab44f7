//! The rows of a Prop's form that say what it is to the senses. Each kind shows only its own.

use egui::Ui;
use greenroom_authoring::edit::{self, change_prop_kind};
use greenroom_authoring::manuscript::Markup;
use greenroom_engine::let_scripts;
use greenroom_engine::perception::SenseId;
use greenroom_engine::world::{Appearance, Field, Holder, ItemKind, Level, Prop, PropKind, Size};

use super::form::{Form, fold_title};
use super::pickers;
use super::prose_edit::ProseEdit;
use crate::Cx;
use crate::ui::Icon;
use crate::ui::widgets::{self, Picked, Picker};

const KINDS: [(PropKind, &str); 9] = [
    (PropKind::Plain, "a plain thing"),
    (PropKind::Surface, "a surface"),
    (PropKind::Container, "a container"),
    (PropKind::Door, "a door"),
    (PropKind::Doorway, "a doorway"),
    (PropKind::Enterable, "a building, or the like"),
    (PropKind::Connector, "a window, wall or telephone"),
    (PropKind::Sound, "a sound"),
    (PropKind::Odour, "an odour"),
];

/// One folded line for a plain thing, and a section for any other.
pub(crate) fn show(form: &mut Form, prop: &mut Prop) {
    if prop.uses_senses() {
        form.section("Senses", "and what it holds, hides or leads to");
        rows(form, prop);
    } else {
        form.fold("senses", "Make it a container, a door, a sound…", |form| rows(form, prop));
    }
}

fn rows(form: &mut Form, prop: &mut Prop) {
    essentials(form, prop);
    contents(form, prop);
    let in_use = [
        ("in short", !prop.brief.is_empty()),
        ("size", prop.size != Size::Medium && !prop.kind.is_emanation()),
        ("fixed", prop.fixed),
        ("bulk", prop.bulk != 1),
        ("several places", !prop.also_in.is_empty() && prop.kind != PropKind::Connector),
        ("wherever", !prop.wherever.is_empty()),
        ("appearances", !prop.appearances.is_empty()),
    ];
    let title = fold_title("Size, bulk and places", in_use);
    form.fold("more senses", &title, |form| details(form, prop));
}

/// The main rows for the Prop's kind.
pub(crate) fn essentials(form: &mut Form, prop: &mut Prop) {
    let mut kind = prop.kind;
    let help = "A container hides what is in it while it is closed. A door leads to another Stage. \
                A window, wall or telephone joins places for the senses only.";
    form.row(Prop::kind, "It is", help).choice(&mut kind, &KINDS);
    if kind != prop.kind {
        change_prop_kind(prop, kind);
    }
    if kind.is_passage() {
        passage(form, prop);
    } else {
        let (label, help) = match kind.is_emanation() {
            true => ("Comes from", "The Prop whose sound or smell it is."),
            false => ("In or on", "A container or a surface. In a plain thing, it is a part."),
        };
        let before = prop.inside.clone();
        form.row(Prop::inside, label, help).optional_thing(
            ItemKind::Prop,
            &mut prop.inside,
            "nothing",
        );
        if prop.inside.is_some() && prop.inside != before {
            prop.carrier = None;
        } else if prop.inside != before {
            prop.stage = edit::stage_around(&form.cx.world(), form.place.item).map(Into::into);
        }
    }
    if kind.closes() {
        fastening(form, prop);
    }
    match kind {
        PropKind::Container => form
            .row(
                Prop::fits_actors,
                "Hiding place",
                "Whoever hides in it is no part of any audience.",
            )
            .flag(&mut prop.fits_actors, "an Actor fits in it"),
        PropKind::Connector => {
            further_places(form, "Joins it to", &mut prop.also_in);
            form.row(Prop::nameless, "Nameless", "Such as the air across a yard.")
                .flag(&mut prop.nameless, "nobody notices or names it");
        }
        PropKind::Sound | PropKind::Odour => {
            size(form, prop);
            form.row(Prop::in_play, "Starts", "A script turns it on and off with `in_play`.")
                .choice(&mut prop.in_play, &[(true, "on"), (false, "off")]);
            form.row(
                Prop::distinctive,
                "Distinctive",
                "To anyone else it is only a sound or a smell.",
            )
            .flag(&mut prop.distinctive, "gives its source away to those who have seen that");
        }
        _ => {}
    }
}

/// Leads to the forms of the things that are directly in it.
fn contents(form: &mut Form, prop: &Prop) {
    const MAX_NAMED: usize = 20;
    let world = form.cx.world();
    let is_in_it = |inside: &Option<String>| inside.as_ref() == Some(&prop.name);
    let actors = (0..world.actors.len()).filter(|&at| is_in_it(&world.actors[at].inside));
    let props = (0..world.props.len()).filter(|&at| is_in_it(&world.props[at].inside));
    let held: Vec<_> = actors
        .map(|at| ItemKind::Actor.at(at))
        .chain(props.map(|at| ItemKind::Prop.at(at)))
        .collect();
    if held.is_empty() {
        return;
    }
    let help = "Drag things in and out under Senses › What is in what.";
    form.row(Field::Related, "Holds", help).inline(&mut (), |ui, cx, ()| {
        for &item in held.iter().take(MAX_NAMED) {
            let tint = if item.kind == ItemKind::Actor { cx.theme.actor } else { cx.theme.prop };
            if widgets::chip_button(ui, world.name_of(item).unwrap_or_default(), tint).clicked() {
                cx.navigation.open(item);
            }
        }
        widgets::and_more(ui, held.len(), MAX_NAMED);
    });
}

fn passage(form: &mut Form, prop: &mut Prop) {
    let (world, is_door) = (form.cx.world(), prop.kind == PropKind::Door);
    let named_by = world.props.iter().find(|it| it.other_side.as_ref() == Some(&prop.name));
    if prop.other_side.is_none() && named_by.is_none() {
        let help = "Travellers need it only if one of its two Stages is inner. A door that leads \
                    just outside is its Stage's own Door.";
        let none = if is_door { "just outside" } else { "no Stage" };
        form.row(Prop::leads_to, "Leads to", help).optional_thing(
            ItemKind::Stage,
            &mut prop.leads_to,
            none,
        );
    }
    let stored = prop.clone();
    let help = "The two sides open and lock together, but each has its own lock and keys.";
    match named_by.filter(|_| prop.other_side.is_none()) {
        Some(other) => {
            form.row(Prop::other_side, "Other side", help).inline(&mut (), |ui, cx, ()| {
                ui.label(&other.name);
                pickers::open_button(ui, cx, ItemKind::Prop, &other.name);
            })
        }
        None if is_door || prop.other_side.is_some() => {
            form.row(Prop::other_side, "Other side", help).inline(
                &mut prop.other_side,
                |ui, cx, side| {
                    companion(ui, cx, side, ["Other side", "locks differently"], |world| {
                        edit::add_other_side(world, &stored)
                    });
                },
            );
        }
        None => {}
    }
    let help =
        "A passage is for travel only, unless it has a connector that opens and closes with it.";
    form.row(Prop::connector, "Senses", help).inline(&mut prop.connector, |ui, cx, connector| {
        companion(ui, cx, connector, ["Connector", "pass while it is open"], |world| {
            edit::add_opening(world, &stored)
        });
    });
}

/// A check box that creates the Prop which a field needs, and a picker to choose another.
fn companion(
    ui: &mut Ui,
    cx: &mut Cx,
    name: &mut Option<String>,
    [label, meaning]: [&str; 2],
    make: impl FnOnce(&mut greenroom_engine::World) -> String,
) {
    if name.is_some() {
        pickers::optional_thing(ui, cx, label, ItemKind::Prop, name, "none");
    } else if widgets::check(ui, &mut false, meaning).changed() {
        *name = Some(cx.document.edit_with_next(format!("Add {label}"), make));
    }
}

fn fastening(form: &mut Form, prop: &mut Prop) {
    let mut start = (prop.open && !prop.locked, prop.locked);
    let states = [((true, false), "open"), ((false, false), "closed"), ((false, true), "locked")];
    form.row(Prop::open, "Starts", "Locked, it will not open. Open, it will not lock.")
        .choice(&mut start, &states);
    if start != (prop.open && !prop.locked, prop.locked) {
        (prop.open, prop.locked) = start;
        prop.lockable |= prop.locked && prop.keys.is_empty();
    }
    let before = (prop.is_openable(), prop.is_lockable());
    let mut can = before;
    let abilities = [
        ((false, false), "not open or close it"),
        ((true, false), "open and close it"),
        ((true, true), "open, close and lock it"),
    ];
    let abilities = &abilities[usize::from(prop.kind == PropKind::Door)..];
    form.row(Prop::lockable, "Actors can", "A script can open or lock it whatever Actors can do.")
        .choice(&mut can, abilities);
    if can != before {
        (prop.openable, prop.lockable) =
            (can == (true, false) && prop.kind != PropKind::Door, can.1);
        prop.keys.retain(|_| can.1);
    }
    if can.1 {
        form.row(
            Prop::keys,
            "Keys",
            "With any of these she can lock and unlock it. With none listed, anyone can.",
        )
        .things(ItemKind::Prop, &mut prop.keys);
        prop.lockable |= prop.keys.is_empty();
    }
    if prop.kind != PropKind::Door {
        form.row(Prop::material, "Made of", "What it lets through while it is closed.")
            .thing(ItemKind::Material, &mut prop.material);
    }
}

fn size(form: &mut Form, prop: &mut Prop) {
    let (label, sense) = match prop.kind {
        PropKind::Sound => ("Loudness", "sound"),
        PropKind::Odour => ("Strength", "smell"),
        _ => ("Size", "sight"),
    };
    let help = "From afar or through what obscures it, the greatest is perceived in detail, the \
                middling is only noticed, and the least is missed.";
    form.row(Prop::size, label, help)
        .choice(&mut prop.size, &Size::ALL.map(|it| (it, it.label(sense))));
}

fn details(form: &mut Form, prop: &mut Prop) {
    form.row(
        Prop::brief,
        "In short",
        "What is made out of it from afar, or through what obscures it.",
    )
    .text(&mut prop.brief, "Nothing in particular");
    if !prop.kind.is_emanation() {
        size(form, prop);
        let mut heft = (prop.bulk, prop.fixed);
        form.row(Prop::bulk, "Bulk", "Only so much bulk passes through a mesh.").inline(
            &mut heft,
            |ui, _, (bulk, fixed)| {
                widgets::number(ui, bulk, 0..=1000, "").accessible_name("Bulk");
                widgets::check(ui, fixed, "it cannot be taken");
            },
        );
        (prop.bulk, prop.fixed) = heft;
    }
    if prop.kind != PropKind::Connector {
        further_places(form, "Also in", &mut prop.also_in);
    }
    let_scripts!(Prop { wherever, texts: _ } = prop);
    form.row(
        Prop::wherever,
        "Wherever",
        "It is on every Stage, `there`, of which this is true, and nowhere else.",
    )
    .script(wherever);
    if !prop.wherever.is_empty() || prop.floats {
        form.row(Prop::floats, "Floats", "Otherwise it is asked once, as the story starts.")
            .flag(&mut prop.floats, "ask again at the start of each minute");
    }
    let help = "For one sense at one level: its own wording, and whether it is noticed, whatever its size.";
    form.row(Prop::appearances, "Appearances", help).edit(&mut prop.appearances, appearances);
}

fn further_places(form: &mut Form, label: &str, places: &mut Vec<Holder>) {
    let world = form.cx.world();
    let own = form.place.item;
    let help = "A thing can be in several places at once. Only a connector joins them.";
    form.row(Prop::also_in, label, help).inline(places, |ui, _, places| {
        let mut names: Vec<String> = places.iter().map(|place| place.parts().1.into()).collect();
        let all = [ItemKind::Stage, ItemKind::Prop, ItemKind::Actor].into_iter();
        let all = all.flat_map(|kind| (0..world.count(kind)).map(move |at| kind.at(at)));
        let all = all.filter(|&item| item != own);
        pickers::names_among(ui, label, "place", &mut names, || {
            all.clone().filter_map(|item| world.name_of(item)).collect()
        });
        if names.len() > places.len() {
            let added =
                all.clone().find(|&item| world.name_of(item) == names.last().map(String::as_str));
            places.extend(added.and_then(|item| Holder::of(&world, item)));
        }
        places.retain(|place| names.iter().any(|name| name == place.parts().1));
    });
}

fn appearances(ui: &mut Ui, cx: &mut Cx, list: &mut Vec<Appearance>) {
    let world = cx.world();
    let levels = Level::ALL.map(|level| (level, level.label()));
    let mut numbers = 1..;
    list.retain_mut(|appearance| {
        let name = format!("appearance {}", numbers.next().unwrap_or_default());
        let line = ui.horizontal_wrapped(|ui| {
            let senses = || SenseId::all(&world).map(|(_, name)| name).collect();
            let picked =
                Picker::new(&format!("Sense of {name}"), &appearance.sense).show(ui, senses);
            if let Some(Picked::Entry(at)) = picked {
                appearance.sense = world.sense_names().nth(at).unwrap_or_default().into();
            }
            widgets::choice(ui, &format!("Level of {name}"), &mut appearance.level, &levels[..3]);
            let verdicts =
                [(None, "as its size says"), (Some(true), "noticed"), (Some(false), "not noticed")];
            widgets::choice(ui, &format!("Noticing of {name}"), &mut appearance.noticed, &verdicts);
            widgets::icon_button(ui, Icon::Close, &format!("Delete {name}")).clicked()
        });
        ProseEdit::new(ui.make_persistent_id(&name), Markup::Prose, "What she makes of it")
            .show(ui, cx, &mut appearance.text)
            .accessible_name(format!("Text of {name}"));
        !line.inner
    });
    if widgets::add_button(ui, "appearance").clicked() {
        list.push(Appearance::default());
    }
}
