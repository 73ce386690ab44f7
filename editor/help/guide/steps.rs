//! The steps of the guided scene. Each works out what to do next from the world and the rehearsal
//! as they stand, so the author can wander, undo, or do things her own way.

use greenroom_engine::world::{Field, FieldPath, Item, ItemKind, Reply, Role, Verb};

use crate::context::View;
use crate::document::describe;
use crate::{Command, Cx};

const REACH: &str = "reach for the slice";
const PROTEST: &str = "protest to";
const OFFER: &str = "offer the slice to";
const EAT: &str = "eat the slice";
const BOLDNESS: &str = "Timid_Bold";

pub(super) struct Step {
    pub title: &'static str,
    /// What it teaches, shown while it is being done.
    pub lesson: &'static str,
    /// Shown once the step is done.
    pub result: &'static str,
    /// `Ok` if the step is done, or else the next instruction.
    pub check: fn(&Cx) -> Result<(), Cue>,
}

pub(super) struct Cue {
    pub words: String,
    /// The accessible names of controls to use. The first that is showing is meant.
    pub controls: Vec<String>,
    /// Controls that navigate to those, for when none is showing.
    pub detours: Vec<String>,
}

impl Cue {
    fn by_way_of<const N: usize>(self, detours: [&str; N]) -> Self {
        Self { detours: detours.map(Into::into).into(), ..self }
    }
}

pub(super) const STEPS: &[Step] = &[
    Step {
        title: "See what happens",
        lesson: "Ann, Ben and Gran are at tea, with one slice left. The rehearsal has played the \
                 story so far, and each line of it is an **Event**.",
        result: "Ben and Gran saw it and did nothing, because no **Role** fits them. The form shows \
                 the Event's **Verb**, whose only Role is Ann's.",
        check: look_at_the_reach,
    },
    Step {
        title: "Add a Role",
        lesson: "A **Role** is a way of being involved in an Event. Each witness takes the first \
                 one that fits.",
        result: "Ben and Gran both take the new Role. They have nothing to do in it yet.",
        check: |cx| bystander(cx).map(drop),
    },
    Step {
        title: "Give it an Option",
        lesson: "An **Option** is a Verb that someone in a Role might reply with. Naming a new Verb \
                 makes it.",
        result: "The story was played again as you edited, and now Ben protests before Ann can eat.",
        check: |cx| protest_option(cx).map(drop),
    },
    Step {
        title: "Write the words",
        lesson: "One **Text** serves whoever does the deed. `{subject}` is the doer, and `{object}` \
                 the one it is done to.",
        result: "The lines under the field show how it reads. The player is told it as “you”.",
        check: write_the_protest,
    },
    Step {
        title: "Let Ann answer",
        lesson: "Every Event can be answered in its turn, and that is how a story grows.",
        result: "Ann gives way, and the Verbs that were here already carry the story to an ending.",
        check: answer_the_protest,
    },
    Step {
        title: "Let character decide",
        lesson: "An Actor takes the Option with the greatest **Inclination**. So far a bystander \
                 has no choice, however timid.",
        result: "The story has changed: Ben keeps quiet, and it is Gran who protests.",
        check: weigh_boldness,
    },
    Step {
        title: "Ask why",
        lesson: "The rehearsal accounts for everyone, including those who did nothing.",
        result: "The bars are Ben's Inclinations, and protesting lost. Under them is what it would \
                 take to change his mind.",
        check: open_bens_turn,
    },
    Step {
        title: "Change his mind",
        lesson: "A **Trait** runs from −1 to 1. Ben's Timid_Bold is all that holds him back.",
        result: "Ben speaks up again. You wrote no branch for either story: both come from one Role.",
        check: embolden_ben,
    },
    Step {
        title: "Play it",
        lesson: "The player makes the **Protagonist's** choices, so Ann needs more than one \
                 Option.",
        result: "That window is what a player sees. Play to an ending, then come back here.",
        check: play,
    },
    Step {
        title: "Share it",
        lesson: "An export is one web page that plays in any browser, with nothing to install.",
        result: "Send that file to anyone. Save the world too, to go on with it: the \
                 [tutorial](tutorial.md#where-next) has ideas.",
        check: |cx| {
            let words = "Click **Export…**, and choose where the page goes.";
            require(cx.document.milestones.was_exported, words, [Command::Export.label()])
        },
    },
];

pub(super) fn cue<const N: usize>(words: impl Into<String>, controls: [&str; N]) -> Cue {
    Cue { words: words.into(), controls: controls.map(Into::into).into(), detours: Vec::new() }
}

fn require<const N: usize>(is_done: bool, words: &str, controls: [&str; N]) -> Result<(), Cue> {
    if is_done { Ok(()) } else { Err(cue(words, controls)) }
}

/// Finds a thing that the guide needs, or gives a cue to bring it back.
fn thing(cx: &Cx, kind: ItemKind, name: &str) -> Result<Item, Cue> {
    let index = cx.document.world().names(kind).position(|known| known == name);
    index.map(|index| kind.at(index)).ok_or_else(|| {
        let kind = kind.label();
        let words =
            format!("The guide needs the {kind} **{name}**. **Edit › Undo** brings it back.");
        cue(words, ["Edit"])
    })
}

/// A cue for a control in the form of a thing or a Role, or else for getting to that form.
fn in_form(cx: &Cx, place: FieldPath, words: &str, control: &str) -> Cue {
    let (world, view) = (cx.document.world(), View::listing(place.item.kind));
    let name = world.name_of(place.item).unwrap_or_default();
    if cx.navigation.view() != view {
        return cue(format!("Click **{}**, at the left.", view.title()), [view.title()]);
    }
    if cx.navigation.item() != Some(place.item) {
        return cue(format!("Click **{name}** in the list."), [name]).by_way_of([view.title()]);
    }
    let role = world.role_at(place).map_or("", |role| &role.name);
    cue(words, [&format!("Unfold Role {role}"), control]).by_way_of([view.title()])
}

fn in_rehearsal(words: &str, control: &str) -> Cue {
    cue(words, [control]).by_way_of([View::Rehearsal.title(), Command::SidePanel.label()])
}

/// Whether the Event at which Ann reaches is the one selected in the rehearsal.
fn look_at_the_reach(cx: &Cx) -> Result<(), Cue> {
    let verb = thing(cx, ItemKind::Verb, REACH)?.index;
    let found = cx.rehearsal.snapshot().and_then(|snapshot| {
        let history = snapshot.recording.story().history();
        let event = history.ids().find(|&event| history[event].sentence.verb.index() == verb)?;
        Some((event, snapshot.explanation.event))
    });
    match found {
        Some((event, selected)) if selected == Some(event) => Ok(()),
        Some((event, _)) => Err(in_rehearsal(
            "In the **Rehearsal** panel, click the Event in which Ann reaches for the slice.",
            &format!("Event {}: ", event.index() + 1),
        )),
        None => Err(in_rehearsal("Click **Run** to play the story.", Command::Run.label())),
    }
}

/// The last Role of a Verb to pass a test, or else a cue to add one.
fn role(cx: &Cx, verb: &str, involvement: &str, fits: fn(&Role) -> bool) -> Result<FieldPath, Cue> {
    let form = thing(cx, ItemKind::Verb, verb)?.field(Field::Name);
    let index = cx.document.world().verbs[form.item.index].roles.iter().rposition(fits);
    index.map(|index| form.in_role(index)).ok_or_else(|| {
        let words = format!("Under **Roles**, add a Role for **{involvement}**.");
        in_form(cx, form, &words, &format!("Add a Role for {involvement}"))
    })
}

/// The Option of a Role that plans a Verb or nothing, or else a cue to add it.
fn option(cx: &Cx, role: FieldPath, verb: Option<&str>, words: &str) -> Result<FieldPath, Cue> {
    let options = cx.document.world().role_at(role).map_or(&[][..], |role| &role.options);
    let index = options.iter().position(|option| option.verb.as_deref() == verb);
    index.map(|index| role.in_option(index)).ok_or_else(|| in_form(cx, role, words, "Add Option"))
}

fn bystander(cx: &Cx) -> Result<FieldPath, Cue> {
    role(cx, REACH, "a bystander", |role| !role.assume_if.contains("me == this.subject"))
}

fn protest_option(cx: &Cx) -> Result<FieldPath, Cue> {
    let words = "In the new Role, click **+ Option**, type `protest to` and press Enter.";
    option(cx, bystander(cx)?, Some(PROTEST), words)
}

fn challenged(cx: &Cx) -> Result<FieldPath, Cue> {
    protest_option(cx)?;
    role(cx, PROTEST, "the object", |role| role.assume_if.contains("me == this.object"))
}

fn write_the_protest(cx: &Cx) -> Result<(), Cue> {
    protest_option(cx)?;
    let verb = thing(cx, ItemKind::Verb, PROTEST)?;
    let text = &cx.document.world().verbs[verb.index].text;
    let is_whole = text.trim_end().ends_with(['.', '!', '?']) || !cx.egui.text_edit_focused();
    if is_whole && !text.trim().is_empty() {
        return Ok(());
    }
    let words = "In **Text**, write a sentence such as `{subject} glares at {object}.`";
    Err(in_form(cx, verb.field(Verb::text), words, "Text"))
}

fn answer_the_protest(cx: &Cx) -> Result<(), Cue> {
    let object = challenged(cx)?;
    option(cx, object, Some(OFFER), "Click **+ Option**, and choose **offer the slice to**.")
        .map(drop)
}

fn weigh_boldness(cx: &Cx) -> Result<(), Cue> {
    let (world, inclination) = (cx.document.world(), protest_option(cx)?.with(Reply::inclination));
    let words = "In the bystander's Role, click **+ Option** and choose **do nothing**.";
    option(cx, bystander(cx)?, None, words)?;
    if world.script_at(inclination).is_some_and(|script| script.contains(BOLDNESS)) {
        return Ok(());
    }
    let words = "In the Inclination to protest, click **+ factor** and choose **my Timid_Bold**.";
    Err(in_form(cx, inclination, words, &format!("{}: Add factor", describe(world, inclination))))
}

fn open_bens_turn(cx: &Cx) -> Result<(), Cue> {
    thing(cx, ItemKind::Actor, "Ben")?;
    look_at_the_reach(cx)?;
    match cx.rehearsal.turn().zip(cx.rehearsal.story()) {
        Some((turn, story)) if story.program().name(turn.actor) == "Ben" => Ok(()),
        _ => Err(in_rehearsal("Under **Who reacted**, click **Ben**.", "Turn of Ben")),
    }
}

fn embolden_ben(cx: &Cx) -> Result<(), Cue> {
    let ben = thing(cx, ItemKind::Actor, "Ben")?;
    protest_option(cx)?;
    let protest = thing(cx, ItemKind::Verb, PROTEST)?;
    let protests = cx.rehearsal.snapshot().is_some_and(|snapshot| {
        let story = snapshot.recording.story();
        let mut sentences = story.history().events().iter().map(|event| &event.sentence);
        sentences
            .any(|it| it.verb.index() == protest.index && story.program().name(it.subject) == "Ben")
    });
    if protests {
        return Ok(());
    }
    let words = "Raise his **Timid_Bold** until he protests. Try `0.3`.";
    Err(in_form(cx, ben.field(Field::Name), words, &format!("{BOLDNESS} value")))
}

fn play(cx: &Cx) -> Result<(), Cue> {
    option(cx, challenged(cx)?, Some(EAT), "Click **+ Option**, and choose **eat the slice**.")?;
    let words = "Click **Play**, at the top.";
    require(cx.document.milestones.was_played, words, ["Play as Ann", "Play"])
}
