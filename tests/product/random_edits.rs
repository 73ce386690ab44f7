//! Whatever is done to a world in the editor can be saved, reloaded, rehearsed and undone.

use egui::Role;
use egui_kittest::kittest::NodeT;
use greenroom::context::View;
use greenroom::{Command, Cx};
use greenroom_authoring::edit::Clip;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::prelude::*;

/// Past this many things of a kind, one is deleted in place of a new one.
const CROWD: usize = 9;
const TEXTS: [&str; 10] = [
    "",
    " ",
    "Tom",
    "me.",
    "raise(me.Timid_Bold, ",
    "\"",
    "`a\\",
    "Zoe\u{308} // }",
    "-0,5",
    "1e99",
];

struct Monkey {
    window: Window,
    luck: TestRng,
}

impl Monkey {
    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.luck.next_u32() as usize % among.len().max(1)).cloned()
    }

    fn cx(&mut self) -> &mut Cx {
        &mut self.window.state_mut().cx
    }

    fn any_place(&mut self) -> FieldPath {
        let world = self.window.world();
        let things = ItemKind::LISTED.iter().flat_map(|kind| {
            (0..world.count(*kind)).map(|index| kind.at(index).field(Field::Name))
        });
        let parts = world.roles().map(|it| it.0).chain(world.options().map(|it| it.0));
        self.pick(&things.chain(parts.take(20)).collect::<Vec<_>>()).unwrap()
    }

    /// Several commands in one frame, as frames are what takes the time.
    fn send_commands(&mut self) {
        use Command::{Add, Duplicate, MoveDown, MoveUp, Redo, Undo};
        let item = self.any_place().item;
        self.cx().navigation.reveal(item.field(Field::Name));
        let is_crowded = self.window.world().count(item.kind) > CROWD;
        for turn in 0..12 {
            let moves = [MoveUp, MoveDown, MoveUp, MoveDown, Undo, Redo];
            let choices = if turn == 0 && !is_crowded { &[Add, Duplicate][..] } else { &moves };
            let command = self.pick(choices).unwrap();
            self.cx().send(command);
        }
        self.window.step();
    }

    /// Draws every view, and the form of some thing.
    fn look_around(&mut self) {
        let place = self.any_place();
        self.window.set_size(egui::vec2(1300.0, 600.0));
        for &view in View::ALL {
            self.cx().navigation.show(view);
            self.window.step();
        }
        self.cx().navigation.reveal(place);
        self.window.step();
    }

    fn delete(&mut self) {
        let item = self.any_place().item;
        self.cx().navigation.reveal(item.field(Field::Name));
        self.cx().send(Command::Delete);
        self.window.settle().enter();
    }

    fn paste(&mut self) {
        let (from, to) = (self.any_place(), self.any_place());
        let Some(clip) = Clip::copy(self.cx().document.program(), from) else { return };
        self.cx().navigation.reveal(to);
        self.window.ctx.memory_mut(|memory| memory.stop_text_input());
        self.window.event(Event::Paste(clip.to_text()));
        self.window.step();
    }

    fn type_into_a_field(&mut self) {
        let place = self.any_place();
        self.cx().navigation.reveal(place);
        let (text, choice) = (self.pick(&TEXTS).unwrap(), self.luck.next_u32() as usize);
        let window = self.window.settle();
        let roles = [Role::TextInput, Role::MultilineTextInput, Role::SpinButton];
        let fields = window.query_all_by(|node| roles.contains(&node.role()));
        let fields: Vec<_> = fields.filter(|field| !field.accesskit_node().is_disabled()).collect();
        fields[choice % fields.len()].focus();
        window.settle().press(CTRL, Key::A);
        match text {
            "" => window.key(Key::Backspace),
            _ => window.type_text(text),
        };
        window.key(Key::Tab).ctx.memory_mut(|memory| memory.stop_text_input());
    }
}

fn rehearse(mut world: World, seed: u64) -> String {
    world.settings.event_limit = 100;
    let story = finish(&Program::new(world), seed, Detail::Explained);
    format!("{:?}", story.record())
}

#[test]
fn thousands_of_random_edits_are_saved_reloaded_rehearsed_and_undone() {
    edit_at_random(2000, false);
}

#[test]
fn random_edits_are_safe_in_every_view_while_the_program_lags() {
    edit_at_random(600, true);
}

fn edit_at_random(edits: usize, lags: bool) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("quarrel.ron");
    let annotated = include_str!("../worlds/quarrel.ron").replace("Verb(", "// remark\nVerb(");
    let first = disk::save(&ron(&annotated), &path).unwrap();
    let mut window = Window::launch(Some(&path), None);
    window.set_size(egui::vec2(800.0, 600.0));
    let mut monkey = Monkey { window, luck: TestRng::from_seed(RngAlgorithm::XorShift, &[8; 16]) };

    let mut lagging_rounds = 0;
    for round in 1.. {
        monkey.window.state_mut().is_compiler_paused = lags && round % 7 != 0;
        match round % 12 {
            0 => monkey.delete(),
            3 => monkey.paste(),
            6 | 9 => monkey.type_into_a_field(),
            _ => monkey.send_commands(),
        }
        if !monkey.cx().document.is_compiled() {
            lagging_rounds += 1;
            monkey.look_around();
        }
        if round % 20 == 0 {
            monkey.cx().send(Command::Save);
            let world = World::clone(&monkey.window.settle().world());
            let (text, reloaded) = (fs::read_to_string(&path).unwrap(), file::load(&path).unwrap());
            assert_eq!(reloaded, world);
            assert_eq!(file::to_ron(&reloaded), text);
            assert_eq!(text.matches("// remark").count(), first.matches("// remark").count());
            assert_eq!(rehearse(reloaded, round), rehearse(world, round));
            if monkey.cx().document.history().position() >= edits {
                break;
            }
        }
    }

    assert_eq!(lagging_rounds > 20, lags, "{lagging_rounds}");
    for _ in 0..monkey.cx().document.history().position() {
        monkey.cx().send(Command::Undo);
    }
    monkey.cx().send(Command::Save);
    monkey.window.settle();
    assert_eq!(fs::read_to_string(&path).unwrap(), first);
}

#[test]
fn undo_in_a_field_that_was_only_just_selected_leaves_it_alone() {
    let mut window = Window::on(world("quarrel"));
    window.go("Edith").fill("Description", "An aunt").go("Tom").fill("Description", "A nephew");
    window.go("Edith").control("Description").focus();
    let world = window.settle().press(CTRL, Key::Z).world();
    assert_eq!((&*world.actors[1].description, &*world.actors[2].description), ("", "An aunt"));
    assert_eq!(window.go("Edith").control("Description").value().unwrap(), "An aunt");
}

#[test]
fn delete_pressed_while_typing_touches_only_text() {
    let mut window = Window::on(world("quarrel"));
    window.go("Edith").fill("Description", "!?").key(Key::ArrowLeft);
    window.key(Key::Delete).key(Key::Delete);
    assert_eq!(window.world().actors[2].description, "!");
    assert!(!window.shows("Delete “Edith”?"));
}
