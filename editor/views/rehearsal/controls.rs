//! The buttons that move a story, and the settings that it is played with.

use egui::{Button, Popup, RichText, Ui};
use greenroom_authoring::rehearsal::{Rehearsal, Snapshot, Until};
use greenroom_engine::ids::VerbId;
use greenroom_engine::world::{ItemKind, Scenario};
use greenroom_engine::{Luck, StandIn};

use crate::ui::widgets::{self, Picker};
use crate::ui::{Icon, Tint};
use crate::{Command, Cx};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, is_setting_up: &mut bool) {
    let is_tight = ui.available_width() < 420.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = if is_tight { 3.0 } else { 6.0 };
        ui.spacing_mut().button_padding.x = if is_tight { 6.0 } else { 9.0 };
        let run = if snapshot.is_running { (Command::Stop, "Stop") } else { (Command::Run, "Run") };
        for (command, text) in [
            (Command::Restart, "Restart"),
            (Command::StepBack, "Back"),
            (Command::NextTurn, "Next turn"),
            (Command::NextEvent, "Event"),
            (Command::NextMinute, "Minute"),
            run,
        ] {
            button(ui, cx, command, text);
        }
        run_until(ui, cx, snapshot);
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        luck(ui, cx);
        player(ui, cx, snapshot);
        let set_up = match cx.rehearsal.scenario.set_up.is_empty() {
            true => widgets::quiet_button(ui, "Set up…"),
            false => widgets::tinted_button(ui, "Set up…", cx.theme.warning),
        };
        let help = "Place the cast, adjust values, stage an Event or play another Actor.";
        *is_setting_up ^= set_up.on_hover_text(help).clicked();
        more(ui, cx);
    });
    if snapshot.branches.len() > 1 {
        branches(ui, cx, snapshot);
    }
}

fn button(ui: &mut Ui, cx: &mut Cx, command: Command, text: &str) {
    let tinted = |tint: Tint| Button::new(RichText::new(text).color(tint.text)).fill(tint.fill);
    let button = match command {
        Command::Stop => tinted(cx.theme.bad),
        Command::NextTurn => tinted(cx.theme.primary),
        _ => Button::new(text),
    };
    let button =
        ui.add_enabled(command.is_enabled(cx), button.wrap_mode(egui::TextWrapMode::Extend));
    let tip = format!("{}   {}", command.label(), command.shortcut_text(ui));
    if button.accessible_name(command.label()).on_hover_text(tip.trim_end()).clicked() {
        cx.send(command);
    }
}

fn run_until(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    let (program, world) = (snapshot.story.program(), snapshot.story.program().world());
    let button = widgets::icon_button(ui, Icon::Down, "Run until…");
    let label = |until: &Until| match *until {
        Until::Verb(verb) => format!("Until the Verb {}", program.name(verb)),
        Until::Role(role) => match (program.role_path(role).item, program.role_name(role)) {
            (item, name) if item.kind == ItemKind::Habit => format!("Until the Habit {name}"),
            (item, name) => format!("Until the Role {name} of {}", world.verbs[item.index].name),
        },
        _ => "Until a script fails".into(),
    };
    let verbs = VerbId::up_to(world.verbs.len()).map(Until::Verb);
    let all = [Until::Failure].into_iter().chain(verbs).chain(program.role_ids().map(Until::Role));
    if let Some(until) = Picker::new("Run until", "").pick_under(&button, all, label) {
        cx.rehearsal.advance(until);
    }
}

fn luck(ui: &mut Ui, cx: &mut Cx) {
    let mut luck = cx.rehearsal.scenario.luck;
    let field = match &mut luck {
        Luck::Seed(seed) => {
            widgets::term(ui, "Seed", "The same seed and choices always tell the same story.");
            // The field uses `f64`, which would round a large seed that had not been edited.
            let mut shown = *seed;
            let field = widgets::number(ui, &mut shown, 0..=u64::from(u32::MAX), "");
            *seed = if field.changed() { shown } else { *seed };
            field.accessible_name("Seed")
        }
        Luck::Pinned(draw) => {
            widgets::term(ui, "Luck", "Every draw is this number: at 0 every chance comes up.");
            widgets::number(ui, draw, 0.0..=0.999, "").accessible_name("Luck")
        }
    };
    if field.changed() && luck != cx.rehearsal.scenario.luck {
        cx.rehearsal.revise(Scenario { luck, ..cx.rehearsal.scenario.clone() });
    }
}

fn player(ui: &mut Ui, cx: &mut Cx, Snapshot { story, .. }: &Snapshot) {
    let Some(played) = story.facts().protagonist else { return };
    let name = story.program().name(played);
    let ways = [
        (None, &*format!("I play {name}")),
        (Some(StandIn::Random), &format!("{name} at random")),
        (Some(StandIn::Scripts), &format!("{name} by scripts")),
        (Some(StandIn::Curious), &format!("{name}, curious")),
    ];
    let mut stand_in = cx.rehearsal.scenario.stand_in;
    if widgets::choice(ui, "Who chooses", &mut stand_in, &ways) {
        cx.rehearsal.ask(move |it| it.hand_over(stand_in));
    }
}

fn more(ui: &mut Ui, cx: &mut Cx) {
    Popup::menu(&widgets::icon_button(ui, Icon::More, "Rehearsal settings")).show(|ui| {
        let mut follows = !cx.rehearsal.keeps_forms_still;
        widgets::check(ui, &mut follows, "The Verb's form follows the story");
        cx.rehearsal.keeps_forms_still = !follows;
        let mut is_pinned = matches!(cx.rehearsal.scenario.luck, Luck::Pinned(_));
        if widgets::check(ui, &mut is_pinned, "Pin every draw to one number").changed() {
            let luck = if is_pinned { Luck::Pinned(0.5) } else { Luck::Seed(0) };
            cx.rehearsal.revise(Scenario { luck, ..cx.rehearsal.scenario.clone() });
        }
    });
}

fn branches(ui: &mut Ui, cx: &mut Cx, Snapshot { branches, branch, .. }: &Snapshot) {
    let picker = |ui: &mut Ui, cx: &mut Cx| {
        widgets::term(ui, "Branch", "Each other choice, and each change that you try, is kept.");
        let picker = Picker::new("Branch", &branches[*branch]);
        if let Some(at) = picker.pick(ui, 0..branches.len(), |&at| &branches[at]) {
            cx.rehearsal.travel(false, move |it| it.switch_to(at));
        }
    };
    widgets::header(ui, cx, picker, |ui, cx| {
        if widgets::icon_button(ui, Icon::Close, "Drop this branch").clicked() {
            cx.rehearsal.travel(false, Rehearsal::drop_branch);
        }
        ui.weak(format!("{} of {}", branch + 1, branches.len()));
    });
}
