//! When work takes longer than a frame, all still happens in the order in which it was asked for.

use std::sync::mpsc;

use greenroom::context::blocking_tasks;
use greenroom::task::Background;

use crate::prelude::*;

impl Window {
    fn stop_waiting(&mut self) -> &mut Self {
        self.state_mut().frame_budget = Duration::ZERO;
        self
    }

    /// Starts work that lasts until the result is dropped.
    fn block(&mut self) -> mpsc::Sender<()> {
        let (release, released) = mpsc::channel();
        let cx = &mut self.stop_waiting().state_mut().cx;
        blocking_tasks::run(cx, "Working", move || released.recv(), |_, _| {});
        self.step();
        release
    }

    fn unblock(&mut self, release: mpsc::Sender<()>) -> &mut Self {
        drop(release);
        self.state_mut().frame_budget = Duration::MAX;
        self.settle()
    }

    /// Lets a second pass on the window's own clock.
    fn wait_a_second(&mut self) -> &mut Self {
        self.run_steps(20);
        self
    }
}

#[test]
fn keys_typed_during_a_long_wait_count_in_order_once_it_is_over() {
    let mut window = Window::on(quarrel());
    window.go("Tom").fill("Description", "He");
    let work = window.block();
    assert!(window.wait_a_second().shows("Working…"));
    let text = |text: &str| Event::Text(text.into());
    let typed = [text(" sulks."), key(Key::F2), text("Thomas"), key(Key::Enter)];
    window.input_mut().events.extend(typed);
    window.step();
    assert_eq!(window.world().actors[1].description, "He");
    let tom = window.unblock(work).world().actors[1].clone();
    assert_eq!((&*tom.name, &*tom.description), ("Thomas", "He sulks."));
}

#[test]
fn a_click_on_the_waiting_sign_does_nothing() {
    let mut window = Window::on(quarrel());
    let work = window.block();
    assert!(window.wait_a_second().shows("Working…"));
    window.control("New Verb").click();
    window.step();
    assert_eq!(*window.unblock(work).world(), quarrel());
}

#[test]
fn after_work_that_panics_the_author_is_told_and_can_save_and_quit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("quarrel.ron");
    let mut window = Window::on(quarrel());
    window.go("Tom").fill("Description", "He sulks.");
    let cx = &mut window.state_mut().cx;
    blocking_tasks::run(cx, "Working", || panic!("out of cheese"), |_, ()| {});
    assert!(window.settle().shows("Working failed"));
    assert!(window.shows("Some work in the background failed"));
    window.click("Close").request_close();
    window.settle().click("Save").give_path(&path);
    assert_eq!(file::load(&path).unwrap().actors[1].description, "He sulks.");
}

#[test]
fn a_rehearsal_that_panics_says_so_and_starts_again() {
    let mut window = Window::on(quarrel());
    for retry in ["Try again", "New Verb"] {
        window.state_mut().cx.rehearsal.ask(move |_| panic!("{retry}"));
        window.wait_for("in the background failed").click("Close");
        assert!(window.shows("The rehearsal stopped"));
        assert!(window.click(retry).state().cx.rehearsal.story().is_some());
    }
}

#[test]
fn background_work_that_panics_is_tried_once_for_each_key() {
    let (ctx, mut value) = (egui::Context::default(), Background::default());
    let mut get = |key: u8, work: fn() -> u8| value.get(&ctx, Duration::MAX, key, work).copied();
    assert_eq!(get(1, || 10), Some(10));
    assert_eq!(get(2, || panic!()), Some(10));
    assert_eq!(get(2, || 20), Some(10));
    assert_eq!(get(3, || 30), Some(30));
}

pub fn key(key: Key) -> Event {
    key_with(Modifiers::NONE, key)
}

fn key_with(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn saving_a_half_typed_name_waits_for_the_renaming() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("other.ron");
    disk::save(&quarrel(), &path).unwrap();
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::O).give_path(&path).go("Tom").fill("Name", "Thomas");
    // The key arrives in the frame in which the work starts, so the renaming queues behind it.
    window.input_mut().events.push(key_with(CTRL, Key::S));
    let work = window.block();
    assert_eq!(*window.wait_a_second().world(), quarrel());
    window.unblock(work);
    assert_eq!(file::load(&path).unwrap().actors[1].name, "Thomas");
}

#[test]
fn a_key_pressed_during_an_opening_counts_in_the_world_that_opens() {
    let folder = tempdir().unwrap();
    let (path, world) = (folder.path().join("other.ron"), World::starter());
    disk::save(&world, &path).unwrap();
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::O).fill("File name", path.to_str().unwrap());
    let work = window.block();
    window.key_press(Key::Enter);
    window.key_press_modifiers(CTRL, Key::N);
    assert_eq!(window.unblock(work).world().verbs.len(), world.verbs.len() + 1);
}

#[test]
fn the_palette_goes_by_all_that_was_typed_before_enter() {
    let mut window = Window::on(quarrel());
    window.press(CTRL, Key::K).stop_waiting();
    window.input_mut().events.extend([Event::Text("Edith".into()), key(Key::Enter)]);
    window.step();
    window.state_mut().frame_budget = Duration::MAX;
    assert_eq!(window.settle().control("Name").value().unwrap(), "Edith");
}
