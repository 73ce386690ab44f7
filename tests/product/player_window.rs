//! Works the player's window as a player would, with no display.

use egui_kittest::Harness;
use greenroom::player::Player;

use crate::prelude::*;

pub struct PlayerWindow(pub Harness<'static, Player>);

impl PlayerWindow {
    /// Its saves and downloads go in `folder`. With none, it saves nothing.
    pub fn open(world: World, assets: file::Assets, folder: Option<&Path>) -> Self {
        let builder = Harness::builder().with_size([1080.0, 1200.0]).with_max_steps(60);
        let mut harness = builder.build_eframe(|creation| {
            greenroom::ui::theme::install(&creation.egui_ctx);
            let saves = folder.map(|it| it.join("saves"));
            let mut player = Player::new(&creation.egui_ctx, Program::new(world), assets, saves);
            (player.frame_budget, player.downloads) = (Duration::MAX, folder.map(Into::into));
            player
        });
        harness.run();
        Self(harness)
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        self.0.get_all_by_label(name).next_back().unwrap().click();
        self.0.run();
        self
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.0.run();
        self
    }

    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.0.run();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }
}
