//! The form of the world itself: its title page and its settings.

use greenroom_engine::file::limits;
use greenroom_engine::world::{ItemKind, Motive, Settings};
use greenroom_engine::{World, let_scripts};

use crate::fields::{Form, Row, store};
use crate::ui::widgets;

pub(super) fn show(form: &mut Form) {
    let original = form.cx.world();
    let mut draft = front_matter(&original);
    title_page(form, &mut draft);
    settings(form, &mut draft.settings);
    super::wording::presentation(form, &mut draft.presentation);
    super::look::show(form, &mut draft.presentation.look);
    form.section("Notes", "for you alone");
    form.notes(World::notes, &mut draft.notes);
    if draft != front_matter(&original) {
        store(form.cx, |world| {
            let World {
                author, blurb, credits, notes, protagonist, settings, presentation, ..
            } = draft;
            *world = World {
                author,
                blurb,
                credits,
                notes,
                protagonist,
                settings,
                presentation,
                ..world.clone()
            };
        });
    }
}

/// The fields that this form edits, without the lists, which are slow to compare.
fn front_matter(world: &World) -> World {
    World {
        author: world.author.clone(),
        blurb: world.blurb.clone(),
        credits: world.credits.clone(),
        notes: world.notes.clone(),
        protagonist: world.protagonist.clone(),
        settings: world.settings.clone(),
        presentation: world.presentation.clone(),
        ..World::default()
    }
}

fn title_page(form: &mut Form, world: &mut World) {
    form.row(World::author, "Author", "Shown to the player under the title.")
        .text(&mut world.author, "Your name");
    form.row(World::blurb, "Blurb", "Shown to the player before the story starts.")
        .paragraph(&mut world.blurb, "A few lines that set the scene");
    form.row(World::credits, "Credits", "Shown to the player.")
        .paragraph(&mut world.credits, "Copyright and thanks");
    form.row(World::protagonist, "Protagonist", "The Actor whom the player plays.").optional_thing(
        ItemKind::Actor,
        &mut world.protagonist,
        "nobody",
    );
}

fn settings(form: &mut Form, settings: &mut Settings) {
    form.section("Beginning and end", "of every story");
    form.row(
        Settings::starts_at,
        "Starts at",
        "The time of day at which the story starts. With one, moments are shown by the clock.",
    )
    .optional_time(&mut settings.starts_at, "no clock");
    form.row(
        Settings::opening,
        "Opens with",
        "The Verb that Fate performs first. Its Roles set the story going.",
    )
    .optional_thing(ItemKind::Verb, &mut settings.opening, "nothing");
    form.row(
        Settings::ending,
        "Ends with",
        "The Verb that Fate performs last, with the Protagonist as its object.",
    )
    .optional_thing(ItemKind::Verb, &mut settings.ending, "nothing");
    super::ending::list(form);
    form.row(
        Settings::timeout,
        "When quiet",
        "It is quiet when there is no deed but travel, and nothing is being prepared or awaited.",
    )
    .optional_minutes(
        &mut settings.timeout,
        ["the story goes on", "the story ends after"],
        120,
    );

    form.section("Travel", "why and how Actors leave a Stage");
    motives(
        form.row(Settings::ignored_motives, "Actors leave", MOTIVES),
        &mut settings.ignored_motives,
    );
    form.row(
        Settings::patience,
        "Patience",
        "The greater it is, the longer Actors stay before they are bored.",
    )
    .number(&mut settings.patience, 1.0..=10_000.0, "");

    let_scripts!(Settings { credence } = &mut *settings);
    if form.cx.program().uses_belief() || !credence.is_empty() {
        form.section("Belief", "whose word counts with whom");
        // A blank number would show as 0, and here it means 1.
        let shown = form.ui.make_persistent_id("credence is shown");
        let was_shown = form.ui.data(|data| data.get_temp(shown)) == Some(true);
        let mut varies = !credence.is_empty() || (was_shown && form.ui.text_edit_focused());
        if widgets::check(form.ui, &mut varies, "Some people's word weighs more than others'")
            .changed()
        {
            form.cx.name_step("Change Credence");
            *credence = if varies { "1" } else { "" }.into();
        }
        form.ui.data_mut(|data| data.insert_temp(shown, varies));
        if varies {
            let help = "What the word of the candidate, a source, weighs with me. At 0 or less it counts for nothing.";
            form.row(Settings::credence, "Credence", help).script(credence);
        }
    }

    let usual = Settings::default();
    let in_use = [
        ("departure", settings.departure != usual.departure),
        ("arrival", settings.arrival != usual.arrival),
        ("restlessness", settings.volatility != usual.volatility),
        ("player left out", settings.player_timeout.is_some()),
        ("Event limit", settings.event_limit != usual.event_limit),
        ("visits", !settings.visits_reveal_stages),
        ("busy preparing", settings.preparing_occupies),
        ("interruptions", settings.cuts_occupation_short),
        ("knocked out", settings.always_finishes_turn),
        ("plan twice", settings.duplicate_plans),
        ("must answer", settings.demands_answer),
        ("hidden Props are known", settings.knows_hidden_props),
        ("exact numbers", settings.exact_numbers),
    ];
    form.more(&in_use, |form| rare_settings(form, settings));
}

fn rare_settings(form: &mut Form, settings: &mut Settings) {
    form.row(Settings::departure, "Departure", "The Verb by which Actors set out.")
        .thing(ItemKind::Verb, &mut settings.departure);
    form.row(Settings::arrival, "Arrival", "The Verb by which Actors come in.")
        .thing(ItemKind::Verb, &mut settings.arrival);
    form.row(
        Settings::volatility,
        "Restlessness",
        "The Trait that makes an Actor quick to be bored.",
    )
    .thing(ItemKind::Trait, &mut settings.volatility);
    form.row(
        Settings::player_timeout,
        "Player left out",
        "What happens when the player has had no choice for a while.",
    )
    .optional_minutes(
        &mut settings.player_timeout,
        ["the story goes on", "the story ends after"],
        10,
    );
    form.row(
        Settings::event_limit,
        "Event limit",
        "A story stops after this many Events, so that a loop cannot run for ever.",
    )
    .number(&mut settings.event_limit, 1..=limits::EVENTS, "");
    form.row(
        Settings::visits_reveal_stages,
        "Visits",
        "An Actor makes Plans only about Stages that she knows of.",
    )
    .flag(&mut settings.visits_reveal_stages, "arriving at a Stage makes an Actor know of it");
    form.row(Settings::preparing_occupies, "Busy preparing", "Each Verb can say otherwise.")
        .flag(&mut settings.preparing_occupies, "making a Plan occupies an Actor until it is due");
    form.row(
        Settings::cuts_occupation_short,
        "Interruptions",
        "Usually an Actor stays occupied until the later of the two ends.",
    )
    .flag(
        &mut settings.cuts_occupation_short,
        "a new deed replaces what occupied her, even if it ends sooner",
    );
    form.row(
        Settings::always_finishes_turn,
        "Knocked out",
        "Usually an Actor who becomes inactive or unconscious does nothing more.",
    )
    .flag(
        &mut settings.always_finishes_turn,
        "she still finishes her turn, and reacts to her own deed",
    );
    form.row(Settings::duplicate_plans, "Plan twice", "Each Verb can say otherwise.")
        .flag(&mut settings.duplicate_plans, "the very same Plan may be waiting twice");
    form.row(Settings::demands_answer, "Must answer", "Each Role can say otherwise.").flag(
        &mut settings.demands_answer,
        "the player has to pick an Option, and cannot do nothing",
    );
    form.row(Settings::knows_hidden_props, "Hidden Props", "Storytron lists them all for her.")
        .flag(&mut settings.knows_hidden_props, "the player knows of them before she finds them");
    form.row(Settings::exact_numbers, "Exact numbers", "Storytron compares numbers this way.")
        .flag(&mut settings.exact_numbers, "numbers that differ by a rounding error are not equal");
}

pub(super) const MOTIVES: &str = "The motives for travel. An Actor follows the first that applies.";

/// A check box for each motive, ticked unless it is ignored.
pub(super) fn motives(row: Row, ignored: &mut Vec<Motive>) {
    row.inline(ignored, |ui, _, ignored| {
        for motive in Motive::ALL {
            let label = match motive {
                Motive::Spying => "to spy",
                Motive::Target => "for a Target Stage",
                Motive::Plan => "to carry out a Plan",
                Motive::Boredom => "when bored",
            };
            let mut moves = !ignored.contains(&motive);
            if widgets::check(ui, &mut moves, label).changed() {
                ignored.retain(|other| *other != motive);
                ignored.extend((!moves).then_some(motive));
            }
        }
    });
}
