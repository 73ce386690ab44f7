//! The steps of the guided scene. Each works out what to do next from the world and the rehearsal
//! as they stand, so the author can wander, undo, or do things her own way.

use greenroom_engine::world::{Ending, Field, FieldPath, Item, ItemKind, Reply, Verb};

use crate::context::View;
use crate::document::describe;
use crate::{Command, Cx};

const REACH: &str = "reach for the slice";
const PROTEST: &str = "protest to";
const PLEAD: &str = "plead with";
const EAT: &str = "eat the slice";
const HALVES: &str = "Halves";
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
        title: "Let someone reply",
        lesson: "Each witness takes the first **Role** that fits. Its **Options** are the Verbs that \
                 she might reply with.",
        result: "The story was played again as you edited, and now Ben protests before Ann can eat.",
        check: |cx| protest_option(cx).map(drop),
    },
    Step {
        title: "Write the words",
        lesson: "One **Text** serves whoever does the deed: `{subject}` is the doer, and `{object}` \
                 the one it is done to. A **voice** is one Actor's own text.",
        result: "The lines under the field show how it reads. The player is told it as “you”.",
        check: write_the_protest,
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
        title: "Set a time",
        lesson: "The **Timetable** says who is due where. Its shaded part is before the story: at \
                 four, Gran was in the garden, and Ben took the cherry.",
        result: "Ben bides his time, and eats the slice. Ann has until then.",
        check: give_ben_an_appointment,
    },
    Step {
        title: "Tell a lie",
        lesson: "Ben needs an alibi. You say what he claims, and Greenroom works out who believes it.",
        result: "The rehearsal marks it as a lie. Gran knows better, and will say so if Ann asks her.",
        check: give_ben_an_alibi,
    },
    Step {
        title: "Add an Ending",
        lesson: "An **Ending** comes on a condition, at a time, or by an effect. So far the only one \
                 is Crumbs, when anyone eats the slice.",
        result: "Nothing leads to it yet. A conversation will.",
        check: add_an_ending,
    },
    Step {
        title: "Write a conversation",
        lesson: "Any Verb can have a **conversation**: lines and choices, typed on one page.",
        result: "**Try it** plays the page as you type. The same page serves for Ben and for Gran.",
        check: write_the_plea,
    },
    Step {
        title: "Play it, and share it",
        lesson: "An export is one web page that plays in any browser, with nothing to install.",
        result: "Send that file to anyone. Save the world too, to go on with it: the \
                 [tutorial](tutorial.md#where-next) has ideas.",
        check: play_and_export,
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

/// A cue for a control of a view, or else for getting to that view.
fn in_view(cx: &Cx, view: View, wanted: Cue) -> Cue {
    if cx.navigation.view() == view {
        wanted.by_way_of([view.title()])
    } else {
        cue(format!("Click **{}**, at the left.", view.title()), [view.title()])
    }
}

/// A cue for a control in the form of a thing or a Role, or else for getting to that form.
fn in_form<const N: usize>(cx: &Cx, place: FieldPath, words: &str, controls: [&str; N]) -> Cue {
    let world = cx.document.world();
    let name = world.name_of(place.item).unwrap_or_default();
    let mut wanted = cue(words, controls);
    if cx.navigation.item() != Some(place.item) {
        wanted = cue(format!("Click **{name}** in the list."), [name]);
    } else if let Some(role) = world.role_at(place) {
        wanted.controls.insert(0, format!("Unfold Role {}", role.name));
    }
    in_view(cx, View::listing(place.item.kind), wanted)
}

/// A cue to add a thing to its list.
fn add_thing(cx: &Cx, kind: ItemKind, name: &str) -> Cue {
    let words = format!("Click **+** above the list, type `{name}` and press Enter.");
    in_view(cx, View::listing(kind), cue(words, [&format!("New {}", kind.label())]))
}

/// Whether a text is there, and the author is not in the middle of typing it.
fn is_written(cx: &Cx, text: &str) -> bool {
    let text = text.trim().trim_end_matches(['"', '”']);
    text.ends_with(['.', '!', '?']) || !(text.is_empty() || cx.egui.text_edit_focused())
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

/// The Option of a Role that plans a Verb or nothing, or else a cue to add it.
fn option(cx: &Cx, role: FieldPath, verb: Option<&str>, words: &str) -> Result<FieldPath, Cue> {
    let options = cx.document.world().role_at(role).map_or(&[][..], |role| &role.options);
    let index = options.iter().position(|option| option.verb.as_deref() == verb);
    index.map(|index| role.in_option(index)).ok_or_else(|| in_form(cx, role, words, ["Add Option"]))
}

fn bystander(cx: &Cx) -> Result<FieldPath, Cue> {
    let form = thing(cx, ItemKind::Verb, REACH)?.field(Field::Name);
    let roles = &cx.document.world().verbs[form.item.index].roles;
    let index = roles.iter().rposition(|role| !role.assume_if.contains("me == this.subject"));
    index.map(|index| form.in_role(index)).ok_or_else(|| {
        let words = "Under **Roles**, add a Role for **a bystander**.";
        in_form(cx, form, words, ["Add a Role for a bystander"])
    })
}

fn protest_option(cx: &Cx) -> Result<FieldPath, Cue> {
    let words = "In the new Role, click **+ Option**, type `protest to` and press Enter.";
    option(cx, bystander(cx)?, Some(PROTEST), words)
}

fn write_the_protest(cx: &Cx) -> Result<(), Cue> {
    protest_option(cx)?;
    let item = thing(cx, ItemKind::Verb, PROTEST)?;
    let (verb, place) = (&cx.document.world().verbs[item.index], item.field(Verb::text));
    if verb.voices.is_empty() && !is_written(cx, &verb.text) {
        let words = "In **Text**, write a sentence such as `{subject} glares at {object}.`";
        return Err(in_form(cx, place, words, ["Text"]));
    }
    if verb.voices.values().any(|voice| is_written(cx, voice)) {
        return Ok(());
    }
    let words = "Click **+ Voice**, choose **Gran**, and write hers: `{subject} raps the table.`";
    Err(in_form(cx, place, words, ["Voice of Gran", "Tab of Gran", "Add Voice"]))
}

fn weigh_boldness(cx: &Cx) -> Result<(), Cue> {
    let (world, inclination) = (cx.document.world(), protest_option(cx)?.with(Reply::inclination));
    let words = "In the bystander's Role, click **+ Option** and choose **do nothing**.";
    option(cx, bystander(cx)?, None, words)?;
    if world.script_at(inclination).is_some_and(|script| script.contains(BOLDNESS)) {
        return Ok(());
    }
    let words = "In the Inclination to protest, click **+ factor** and choose **my Timid_Bold**.";
    Err(in_form(cx, inclination, words, [&format!("{}: Add factor", describe(world, inclination))]))
}

fn open_bens_turn(cx: &Cx) -> Result<(), Cue> {
    thing(cx, ItemKind::Actor, "Ben")?;
    look_at_the_reach(cx)?;
    match cx.rehearsal.turn().zip(cx.rehearsal.story()) {
        Some((turn, story)) if story.program().name(turn.actor) == "Ben" => Ok(()),
        _ => Err(in_rehearsal("Under **Who reacted**, click **Ben**.", "Turn of Ben")),
    }
}

fn give_ben_an_appointment(cx: &Cx) -> Result<(), Cue> {
    thing(cx, ItemKind::Verb, EAT)?;
    let world = cx.document.world();
    let in_story = world.timetable.iter().enumerate().filter(|(_, row)| {
        row.who.contains("Ben") && row.span(world.settings.clock()).is_ok_and(|(at, _)| at >= 0)
    });
    let mut wanted = cue("Double-click **Ben's lane** at about five o'clock.", ["Lane of Ben"]);
    for (index, row) in in_story {
        if row.verb.as_deref() == Some(EAT) {
            return Ok(());
        } else if cx.navigation.item() == Some(ItemKind::Appointment.at(index)) {
            wanted = cue("Under the chart, beside **Does**, choose **eat the slice**.", ["Does"]);
        }
    }
    Err(in_view(cx, View::Timetable, wanted))
}

fn give_ben_an_alibi(cx: &Cx) -> Result<(), Cue> {
    let ben = thing(cx, ItemKind::Actor, "Ben")?;
    if cx.document.world().variables.iter().any(|lie| lie.initial.contains("garden")) {
        return Ok(());
    }
    let words =
        "Click **+ Lie**. Have him say that he was in the **garden**, and click **Add the lie**.";
    Err(in_form(cx, ben.field(Field::Name), words, ["Add Lie"]))
}

fn add_an_ending(cx: &Cx) -> Result<(), Cue> {
    let item = thing(cx, ItemKind::Ending, HALVES);
    let item = item.map_err(|_| add_thing(cx, ItemKind::Ending, HALVES))?;
    if is_written(cx, &cx.document.world().endings[item.index].text) {
        return Ok(());
    }
    let words = "In **Text**, write the story's last words: `It is a very accurate cut.`";
    Err(in_form(cx, item.field(Ending::text), words, ["Text"]))
}

fn write_the_plea(cx: &Cx) -> Result<(), Cue> {
    let item =
        thing(cx, ItemKind::Verb, PLEAD).map_err(|_| add_thing(cx, ItemKind::Verb, PLEAD))?;
    let (world, form) = (cx.document.world(), item.field(Field::Name));
    let mut options = world.habits.iter().flat_map(|habit| &habit.role.options);
    if !options.any(|option| option.verb.as_deref() == Some(PLEAD)) {
        let words = "Click **Offer it to the player**, to put it on Ann's menu.";
        return Err(in_form(cx, form, words, ["Offer it to the player"]));
    }
    let page = &world.verbs[item.index].conversation;
    if page.contains("end(") {
        return Ok(());
    }
    if cx.navigation.view() != View::Conversation || cx.navigation.item() != Some(item) {
        let words = "Open its page, with **+ Conversation**.";
        return Err(in_form(cx, form, words, ["Add Conversation", "Open the page"]));
    }
    let mut choices = page.lines().filter_map(|line| line.strip_prefix(['*', '+']));
    let words = "Type `\"Well?\" says {object}.` and press Enter. Press Tab for a choice, and type \
                 `You offer to go halves.`";
    require(choices.any(|choice| is_written(cx, choice)), words, ["Conversation page"])?;
    Err(cue("Click **+ Effect**, type `end Halves` and press Enter.", ["Add Effect"]))
}

fn play_and_export(cx: &Cx) -> Result<(), Cue> {
    let milestones = &cx.document.milestones;
    let words = "Click **Play as Ann**, at the top, and try for your Ending.";
    require(milestones.was_played, words, ["Play as Ann", "Play"])?;
    let words = "When you have played, click **Export…**, and choose where the page goes.";
    require(milestones.was_exported, words, [Command::Export.label()])
}
