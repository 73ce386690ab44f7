//! The form of a Verb.

use egui::Ui;
use greenroom_engine::let_scripts;
use greenroom_engine::world::{ItemKind, Travel, Verb, Wait};

use super::{asset, how_often, role, senses, sentence, unreachable_verb};
use crate::Cx;
use crate::fields::{Form, pickers};
use crate::ui::widgets::{self, Picked, Picker};

const HIJACKABLE: &str =
    "Once anyone plans a reply, the rest still feel something but cannot plan.";

pub(super) fn show(form: &mut Form, verb: &mut Verb) {
    unreachable_verb::offer(form);
    sentence::show(form, verb);
    super::wording::texts(form, verb);
    let help =
        "When it can be done, and who then witnesses it. A Plan waits until its audience is met.";
    form.row(Verb::audience, "Audience", help).thing(ItemKind::Audience, &mut verb.audience);
    let help =
        "How long after it is planned it is due, and how long it then keeps its Subject busy.";
    let mut timing = (verb.prepare, verb.takes);
    form.row(Verb::prepare, "Timing", help).inline(&mut timing, |ui, _, (prepare, takes)| {
        pickers::optional_minutes(ui, "Prepare", prepare, ["at once", "after preparing for"], 1);
        ui.weak("and takes");
        widgets::minutes(ui, takes).accessible_name("Takes");
    });
    (verb.prepare, verb.takes) = timing;
    // The rows of a concept that the world does not use go under More settings.
    let uses_limits = form.cx.document.world().verbs.iter().any(|it| it.once.is_some());
    if uses_limits {
        how_often::of_verb(form, verb);
    }
    let uses_senses = form.cx.program().start().space().is_some();
    if uses_senses {
        senses::shows(form, verb);
    }
    more(form, verb, !uses_limits, !uses_senses);
    form.note_if_any(&verb.notes);

    form.section("Consequences", "happen once, before anyone reacts");
    let_scripts! { Verb {
        consequences, roles: _, abort_if: _, expected: _, text: _, menu_text: _, clause_text: _,
        half_text: _, heard_text: _, voices: _, conversation: _,
    } = verb }
    form.effects(Verb::consequences, "Consequence", consequences);
    role::list(form, verb);
}

fn more(form: &mut Form, verb: &mut Verb, with_limit: bool, with_senses: bool) {
    let in_use = [
        ("category", !verb.category.is_empty()),
        ("travel", verb.travel != Travel::Stays),
        ("picture", verb.picture.is_some()),
        ("sound", verb.sound.is_some()),
        ("tags", !verb.tags.is_empty()),
        ("hijackable", verb.hijackable),
        ("abort if", !verb.abort_if.is_empty()),
        ("expected effects", verb.expected.is_some()),
        ("waits", verb.waits.is_some()),
        ("in passing", verb.in_passing.is_some()),
        ("occupies its object", verb.occupies_object),
        ("shows to", with_senses && verb.shows != Verb::default().shows),
        ("importance", verb.importance != 0.0),
        ("busy preparing", verb.preparing_occupies.is_some()),
        ("plan twice", verb.duplicate_plans.is_some()),
    ];
    let settings = form.cx.document.world().settings.clone();
    form.more(&in_use, |form| {
        if with_limit {
            how_often::of_verb(form, verb);
        }
        form.row(Verb::category, "Category", "Groups Verbs in the list and in the Verb web.")
            .edit(&mut verb.category, category);
        asset::show(form, Verb::picture, &mut verb.picture);
        let help = "The web page plays it once, with the text.";
        asset::row(form, Verb::sound, "Sound", help, &mut verb.sound);
        tags(form, &mut verb.tags);
        form.row(
            Verb::travel,
            "Travel",
            "How it moves its Subject. The destination is its first Stage socket.",
        )
        .choice(
            &mut verb.travel,
            &[
                (Travel::Stays, "stays where she is"),
                (Travel::Departs, "sets out for the destination"),
                (Travel::GoesOffstage, "goes offstage, to Nowhere"),
                (Travel::Arrives, "arrives at the destination"),
            ],
        );
        form.row(
            Verb::abort_if,
            "Abort if",
            "If this is true when the Plan is about to be performed, it is dropped.",
        )
        .script(&mut verb.abort_if);
        form.row(Verb::hijackable, "Hijackable", HIJACKABLE)
            .flag(&mut verb.hijackable, "the first reply is the only one");
        expected(form, verb);
        waits(form, verb);
        if with_senses {
            senses::shows(form, verb);
        }
        form.row(
            Verb::importance,
            "Importance",
            "From -1, trivial, to 1, momentous. Scripts can ask, to choose what is worth telling.",
        )
        .slider(&mut verb.importance);
        form.row(
            Verb::occupies_object,
            "Occupies",
            "An occupied Actor does nothing else until the deed is over.",
        )
        .flag(&mut verb.occupies_object, "its object as well as its Subject");
        form.row(
            Verb::in_passing,
            "In passing",
            "A deed done in passing leaves its Subject's turn unspent.",
        )
        .overriding(&mut verb.in_passing, "if it takes no time", verb.takes == 0);
        form.row(
            Verb::preparing_occupies,
            "Busy preparing",
            "Whether planning it occupies an Actor until it is due.",
        )
        .overriding(
            &mut verb.preparing_occupies,
            "as the world says",
            settings.preparing_occupies,
        );
        form.row(
            Verb::duplicate_plans,
            "Plan twice",
            "Whether the very same Plan may be waiting twice.",
        )
        .overriding(
            &mut verb.duplicate_plans,
            "as the world says",
            settings.duplicate_plans,
        );
        form.notes(Verb::notes, &mut verb.notes);
    });
}

fn tags(form: &mut Form, tags: &mut Vec<String>) {
    let help =
        "One on each line. A game gets them with each Event, to pick an animation or a voice.";
    let mut lines = tags.join("\n");
    form.row(Verb::tags, "Tags", help).paragraph(&mut lines, "animation: wave");
    if lines != tags.join("\n") {
        *tags = lines.split('\n').filter(|_| !lines.is_empty()).map(String::from).collect();
    }
}

fn category(ui: &mut Ui, cx: &mut Cx, category: &mut String) {
    const NONE: &str = "no category";
    let world = cx.world();
    let named = world.verbs.iter().map(|verb| &*verb.category).filter(|name| !name.is_empty());
    let known: indexmap::IndexSet<&str> = named.collect();
    let picker = Picker::new("Category", if category.is_empty() { NONE } else { category });
    match picker
        .creates("category")
        .show(ui, || [NONE].into_iter().chain(known.iter().copied()).collect())
    {
        Some(Picked::Entry(0)) => category.clear(),
        Some(Picked::Entry(at)) => *category = known[at - 1].into(),
        Some(Picked::New(name)) => *category = name,
        None => {}
    }
}

fn expected(form: &mut Form, verb: &mut Verb) {
    let place = form.place;
    let help = "What Actors think will come of it when they weigh it. They can be wrong.";
    let own = Some(verb.expected.clone().unwrap_or_else(|| verb.consequences.clone()));
    form.row(Verb::expected, "Actors expect", help).edit(&mut verb.expected, |ui, cx, expected| {
        let choices = [(None, "its Consequences"), (own, "other effects")];
        widgets::choice(ui, "Actors expect", expected, &choices);
        if let Some(effects) = expected {
            Form::new(ui, cx, place).effects(Verb::expected, "Expected effect", effects);
        }
    });
}

fn waits(form: &mut Form, verb: &mut Verb) {
    let usual =
        match (Verb { prepare: verb.prepare, travel: verb.travel, ..Verb::default() }).wait() {
            Wait::Minutes(minutes) => format!("as usual ({minutes} min)"),
            Wait::Forever => "as usual (for ever)".into(),
        };
    let help = "How long a due Plan waits for its audience before it is given up.";
    form.row(Verb::waits, "Waits", help).inline(&mut verb.waits, |ui, _, waits| {
        let limited = waits.filter(|wait| *wait != Wait::Forever).or(Some(Wait::Minutes(30)));
        let choices = [(None, &*usual), (limited, "at most"), (Some(Wait::Forever), "for ever")];
        widgets::choice(ui, "Waits", waits, &choices);
        if let Some(Wait::Minutes(minutes)) = waits {
            widgets::minutes(ui, minutes).accessible_name("Waits minutes");
        }
    });
}
