//! Any bytes as a player's save, resumed and played on.

#![no_main]

use greenroom_engine::player::{Action, Playthrough, Save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(save) = Save::from_json(bytes) else { return };
    if let Ok(mut game) =
        Playthrough::resume(greenroom_fuzz::host().clone(), save.version.clone(), &save)
    {
        for action in [Action::Undo, Action::Pick(0), Action::Pick(0)] {
            game.act(action);
            game.view();
        }
    }
});
