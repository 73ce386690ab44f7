//! When work takes longer than a frame, all still happens in the order in which it was asked for.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key};
use greenroom_engine::world::Verb;
use greenroom_engine::{World, file};
use tempfile::tempdir;

use crate::window::{CTRL, Window};

fn quarrel() -> World {
    file::from_ron(include_str!("../worlds/quarrel.ron")).unwrap()
}

/// The same with so many Verbs that no work on all of it is done within a frame.
fn long_quarrel(verbs: usize) -> World {
    let mut world = quarrel();
    let accuse = world.verb("accuse").unwrap().clone();
    let copy = |at| Arc::new(Verb { name: format!("accuse {at}"), ..accuse.clone() });
    world.verbs.extend((0..verbs).map(copy));
    world
}

impl Window {
    fn stop_waiting(&mut self) -> &mut Self {
        self.state_mut().patience = Duration::ZERO;
        self
    }

    #[track_caller]
    fn step_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
            self.step();
        }
    }
}

#[test]
fn a_key_pressed_during_a_renaming_counts_once_that_is_done() {
    let mut window = Window::on(long_quarrel(100));
    window.go("Tom").fill("Name", "Thomas").stop_waiting().event(key(Key::Enter));
    window.step();
    assert!(window.world().actors.iter().any(|it| it.name == "Tom"), "it is still under way");
    window.event(key(Key::F2));
    window.step();
    assert_eq!(window.control("Name").value().unwrap(), "Thomas");
    window.step_until(|it| it.control("Name").is_focused());
    assert!(window.world().actors.iter().any(|it| it.name == "Thomas"));
}

fn key(key: Key) -> Event {
    let modifiers = egui::Modifiers::NONE;
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn saving_a_half_typed_name_waits_for_the_renaming() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("long.ron");
    file::save(&long_quarrel(100), &path).unwrap();
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::O).give_path(&path).go("Tom").fill("Name", "Thomas");
    window.stop_waiting().key_press_modifiers(CTRL, Key::S);
    window.step_until(|it| {
        let document = &it.state().cx.document;
        document.history().position() > 0 && !document.is_modified()
    });
    assert!(file::load(&path).unwrap().actors.iter().any(|it| it.name == "Thomas"));
}

#[test]
fn a_slow_opening_says_so_and_keys_pressed_meanwhile_change_neither_world() {
    let folder = tempdir().unwrap();
    let (path, world) = (folder.path().join("long.ron"), long_quarrel(1500));
    file::save(&world, &path).unwrap();
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::O).fill("File name", path.to_str().unwrap());
    window.stop_waiting().key_press(Key::Enter);
    window.step_until(|it| it.shows("Opening long.ron…"));
    window.key_press_modifiers(CTRL, Key::N);
    window.step_until(|it| !it.shows("Opening long.ron…"));
    window.state_mut().patience = Duration::MAX;
    assert!(window.settle().shows("long.ron · saved"));
    assert_eq!(window.world().verbs.len(), world.verbs.len());
}

#[test]
fn the_palette_goes_by_all_that_was_typed_before_enter() {
    let mut window = Window::on(long_quarrel(100));
    window.press(CTRL, Key::K).stop_waiting();
    window.input_mut().events.extend([Event::Text("accuse 57".into()), key(Key::Enter)]);
    window.step();
    window.state_mut().patience = Duration::MAX;
    assert_eq!(window.settle().control("Name").value().unwrap(), "accuse 57");
}
