//! The player inside the editor. It plays the current world from the start and saves nothing. That
//! playthrough, or a playtester's save, can be opened in rehearsal.

use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand, ViewportId};
use greenroom_authoring::rehearsal::Bookmark;
use greenroom_engine::Luck;
use greenroom_engine::player::{Playthrough, Save, fingerprint};
use greenroom_engine::world::{ItemKind, Scenario, SetUp, WordKind};

use super::{CardRenderer, Player, PlayerState, SIZE, new_seed};
use crate::context::dialogs::{self, PathRequest, Question};
use crate::context::{blocking_tasks, rehearsal};
use crate::ui::{Icon, thumbnails, widgets, window};
use crate::{Command, Cx};

fn viewport() -> ViewportId {
    ViewportId::from_hash_of("player")
}

/// The editor's window for playing, and its button in the menu bar.
#[derive(Default)]
pub(crate) struct PlayerWindow {
    player: Option<Player>,
    /// Whom to play as, if anyone, once the latest edits are compiled.
    requested: Option<Option<String>>,
}

fn open_player(cx: &mut Cx, name: Option<String>) -> Player {
    let program = cx.program();
    let open = move || {
        let actor = name.and_then(|name| program.word(WordKind::Actor, &name)?.actor().ok());
        let version = fingerprint(program.world());
        PlayerState::new(Playthrough::as_actor(program, version, new_seed(), actor), None, None)
    };
    let cards =
        CardRenderer { assets: cx.document.assets.clone(), owner: thumbnails::owner(&cx.document) };
    cx.document.milestones.was_played = true;
    cx.egui.send_viewport_cmd_to(viewport(), ViewportCommand::Focus);
    Player::opening(&cx.egui, cards, open)
}

impl PlayerWindow {
    /// Starts a story as an Actor, or with `None` as an onlooker.
    pub fn play(&mut self, name: Option<String>) {
        self.requested = Some(name);
    }

    /// "Play as Nora", and a list of the others. It is laid out from the right.
    pub fn button(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let world = cx.world();
        let others = widgets::icon_button(ui, Icon::Down, "Play as…");
        egui::Popup::menu(&others).show(|ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                for name in world.names(ItemKind::Actor).map(Some).chain([None]) {
                    let entry = name.map_or("Only watch".into(), |name| format!("Play as {name}"));
                    if widgets::menu_item(ui, true, &entry) {
                        self.play(name.map(str::to_owned));
                    }
                }
            });
        });
        ui.add_space(-ui.spacing().item_spacing.x);
        let has_room = |name: &&String| name.len() <= 16 && ui.available_width() > 600.0;
        let name = world.protagonist.as_ref().filter(has_room);
        if widgets::primary_button(ui, &name.map_or("Play".into(), |it| format!("Play as {it}")))
            .clicked()
        {
            cx.send(Command::Play);
        }
    }

    /// Shows the player's window, while there is one.
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        let is_ready = cx.document.is_compiled() && !cx.blocking_tasks.is_busy();
        if let Some(name) = self.requested.take_if(|_| is_ready) {
            self.player = Some(open_player(cx, name));
        }
        let Some(mut player) = self.player.take() else { return };
        player.frame_budget = cx.time_left();
        let builder = window::viewport(SIZE).with_title(format!("Playing {}", cx.world().title));
        let stays = ctx.show_viewport_immediate(viewport(), builder, |ui, _| {
            let mut stays = !ui.input(|input| input.viewport().close_requested());
            // Rehearsal has no way to leave out a world's Protagonist.
            let player_story = player.state.as_ref().map(|it| it.game.story());
            let is_played = player_story.is_some_and(|it| it.facts().protagonist.is_some());
            let (can_rehearse, mut opens_rehearsal) =
                (is_played || cx.world().protagonist.is_none(), false);
            player.show(ui, |ui| {
                stays &= !ui.button("Stop playing").clicked();
                opens_rehearsal = can_rehearse && ui.button("See why in rehearsal").clicked();
            });
            if let Some(state) = player.state.as_ref().filter(|_| opens_rehearsal) {
                rehearse(cx, "As played".into(), state.game.save());
                ctx.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Focus);
                ctx.request_repaint_of(ViewportId::ROOT);
            }
            stays
        });
        self.player = stays.then_some(player);
        if !stays {
            ctx.request_repaint();
        }
    }
}

/// Asks for a save that a playtester has sent, and plays it in the rehearsal panel.
pub(crate) fn open_save(cx: &mut Cx) {
    let request = PathRequest::open("Open a player's save", "Saves", &["json"]);
    dialogs::ask_path(cx, request, read_save);
}

fn read_save(cx: &mut Cx, path: PathBuf) {
    let (name, world) = (path.file_stem().unwrap_or_default().display().to_string(), cx.world());
    let read = move || {
        let save = Save::read(&path).map_err(|error| error.to_string())?;
        let save = save.map_err(|error| format!("{}: {error}.", path.display()))?;
        Ok::<_, String>((save.version == fingerprint(&world), save))
    };
    let failure = "The save cannot be opened";
    blocking_tasks::try_run(cx, "Reading the save", failure, read, |cx, (is_current, save)| {
        if is_current {
            return rehearse(cx, name, save);
        }
        let warning = format!(
            "It was played in another version of “{}”. Her choices can be made here for as long as \
             they are on offer, but the story may not be the one that she read.",
            save.title
        );
        let question = Question::new("The world has changed since this save", warning);
        cx.open_dialog(question.answer("Make her choices", |cx| rehearse(cx, name, save)));
    });
}

fn rehearse(cx: &mut Cx, name: String, save: Save) {
    let program = cx.program();
    let play_as = save.protagonist_in(&program).map(|actor| program.name(actor).into_owned());
    let play_as = play_as.filter(|name| cx.world().protagonist.as_ref() != Some(name));
    let scenario = Scenario {
        set_up: SetUp { play_as, ..SetUp::default() },
        luck: Luck::Seed(save.seed.into()),
        choices: save.choices_in(&program),
        stand_in: None,
    };
    rehearsal::open(cx, name, scenario, Bookmark::End, Bookmark::End);
}
