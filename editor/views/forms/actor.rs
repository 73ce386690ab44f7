//! The forms of an Actor and of Fate.

use greenroom_authoring::edit;
use greenroom_engine::world::{
    Actor, Bearer, Field, ItemKind, PronounForms, Pronouns, Variable, Verb,
};

use super::{asset, opinions, senses, traits, world};
use crate::Command;
use crate::fields::{Form, changed_draft, script_field, store};
use crate::ui::widgets;

pub(super) fn show(form: &mut Form, actor: &mut Actor) {
    portrait(form, actor);
    if actor.inside.is_none() {
        form.row(Actor::stage, "Starts on", "The Stage where the story finds her.").optional_thing(
            ItemKind::Stage,
            &mut actor.stage,
            "Nowhere",
        );
    }
    senses::seat(form, actor);
    protagonist(form, actor);
    let in_use = [
        ("inactive", !actor.active),
        ("unconscious", !actor.conscious),
        ("stays put", actor.stays_put),
        ("occupied", actor.occupied_until > 0),
        ("Target Stage", actor.target.is_some()),
        ("spying", actor.spying_on.is_some()),
        ("motives", !actor.ignored_motives.is_empty()),
        ("voice and scent", !actor.distinctive_voice || actor.distinctive_scent),
        ("unknown to some", !actor.unknown_to.is_empty()),
    ];
    form.more(&in_use, |form| rare_settings(form, actor));
    traits::values(form, Bearer::Actor, &mut actor.traits, &mut actor.texts);
    lies(form, &actor.name);
    super::voices::lines_of(form, &actor.name);
    opinions::show(form, actor);
}

fn lies(form: &mut Form, actor: &str) {
    form.section("Lies", "a false alibi, or a story about someone else");
    let (world, Form { ui, cx, .. }) = (form.cx.world(), form);
    for lie in edit::named_lies(&world).filter(|lie| lie.teller == actor) {
        let script = &world.variables[lie.variable.index].initial;
        let claim = script_field::summary(cx, lie.variable.field(Variable::initial), script);
        ui.horizontal_wrapped(|ui| {
            if widgets::name_link(ui, lie.name) {
                cx.navigation.open(lie.variable);
            }
            ui.label(claim);
            let speech = lie.speech.map(|verb| verb.field(Verb::conversation));
            let habit = lie.habit.map(|habit| habit.field(Field::Name));
            for (place, how) in [(habit, "When"), (speech, "How")] {
                let Some(place) = place else { continue };
                let link = ui.link(format!("{} it is told", how.to_lowercase()));
                if link.accessible_name(format!("{how} {} is told", lie.name)).clicked() {
                    cx.navigation.reveal(place);
                }
            }
        });
    }
    if widgets::add_button(ui, "Lie").clicked() {
        cx.send(Command::AddLie);
    }
}

pub(super) fn show_fate(form: &mut Form) {
    form.ui.weak(crate::context::items::explain(ItemKind::Fate));
    let edited = changed_draft(&*form.cx.world().fate, |fate| {
        portrait(form, fate);
        traits::values(form, Bearer::Actor, &mut fate.traits, &mut fate.texts);
        opinions::show(form, fate);
    });
    if let Some(fate) = edited {
        store(form.cx, |world| world.fate = fate.into());
    }
}

fn portrait(form: &mut Form, actor: &mut Actor) {
    asset::show(form, Actor::picture, &mut actor.picture);
    form.row(Actor::description, "Description", "Shown to the player.")
        .paragraph(&mut actor.description, "Who this is");
    pronouns(form, &mut actor.pronouns);
    form.notes(Actor::notes, &mut actor.notes);
}

fn protagonist(form: &mut Form, actor: &Actor) {
    let was = form.cx.document.world().protagonist.as_ref() == Some(&actor.name);
    let mut is = was;
    form.row(Field::Related, "Protagonist", "A world has one Protagonist at most.")
        .flag(&mut is, "the player plays this Actor");
    if is != was {
        store(form.cx, |world| world.protagonist = is.then(|| actor.name.clone()));
    }
}

fn pronouns(form: &mut Form, pronouns: &mut Pronouns) {
    form.row(Actor::pronouns, "Pronouns", "How the story's text refers to this Actor.").inline(
        pronouns,
        |ui, _, pronouns| {
            let own = match pronouns {
                Pronouns::Own(_) => pronouns.clone(),
                _ => Pronouns::Own(Box::default()),
            };
            let choices = [
                (Pronouns::She, "she"),
                (Pronouns::He, "he"),
                (Pronouns::They, "they"),
                (Pronouns::It, "it"),
                (own, "others"),
            ];
            widgets::choice(ui, "Pronouns", pronouns, &choices);
            if let Pronouns::Own(forms) = pronouns {
                let PronounForms { they, them, their, theirs, themself, plural } = &mut **forms;
                let forms = [
                    (they, "they"),
                    (them, "them"),
                    (their, "their"),
                    (theirs, "theirs"),
                    (themself, "themself"),
                ];
                for (text, model) in forms {
                    let field = egui::TextEdit::singleline(text).hint_text(model);
                    ui.add_sized([80.0, crate::ui::theme::CONTROL_HEIGHT], field)
                        .accessible_name(format!("In place of “{model}”"));
                }
                widgets::check(ui, plural, "verbs agree as with “they”");
            }
        },
    );
}

fn rare_settings(form: &mut Form, actor: &mut Actor) {
    form.row(
        Actor::active,
        "Active",
        "An inactive Actor is out of the story until a script brings her in.",
    )
    .flag(&mut actor.active, "takes part from the start");
    form.row(
        Actor::conscious,
        "Conscious",
        "An unconscious Actor does nothing and witnesses nothing.",
    )
    .flag(&mut actor.conscious, "is awake at the start");
    let has_clock = form.cx.document.world().settings.clock().start.is_some();
    let label = if has_clock { "Occupied until" } else { "Occupied for" };
    form.row(Actor::occupied_until, label, "She does nothing of her own accord until then.")
        .moment(&mut actor.occupied_until);
    form.row(Actor::stays_put, "Stays put", "A script can let her go later.")
        .flag(&mut actor.stays_put, "never leaves of her own accord");
    world::motives(
        form.row(Actor::ignored_motives, "Leaves", world::MOTIVES),
        &mut actor.ignored_motives,
    );
    form.row(Actor::target, "Target Stage", "She sets out for it as soon as she can.")
        .optional_thing(ItemKind::Stage, &mut actor.target, "none");
    form.row(
        Actor::spying_on,
        "Spying on",
        "A spy follows her target unnoticed, and witnesses even whispers.",
    )
    .optional_thing(ItemKind::Actor, &mut actor.spying_on, "nobody");
    senses::signatures(form, actor);
    unknown_to(form, Actor::unknown_to, &mut actor.unknown_to);
}

pub(super) fn unknown_to(form: &mut Form, field: Field, strangers: &mut Vec<String>) {
    form.row(
        field,
        "Unknown to",
        "These Actors do not know of it at the start, and so make no Plans about it.",
    )
    .things(ItemKind::Actor, strangers);
}
