//! Drafts, focus, selections, folds and messages stay with their things when lists change.

use std::path::PathBuf;

use egui_kittest::kittest::NodeT;
use greenroom::Command;
use greenroom::document::stable_ids::{NewName, StableIds, relocate};
use tempfile::TempDir;

use crate::prelude::*;

/// A window on a file that another program changes.
struct OnDisk {
    window: Window,
    path: PathBuf,
    _folder: TempDir,
}

impl OnDisk {
    fn new(world: World) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join("world.ron");
        disk::save(&world, &path).unwrap();
        let window = Window::launch(Some(&path), None);
        Self { window, path, _folder: folder }
    }

    fn change(&mut self, change: impl FnOnce(&mut World)) -> &mut Window {
        let mut world = file::load(&self.path).unwrap();
        change(&mut world);
        disk::save(&world, &self.path).unwrap();
        self.window.wait_for("Reloaded")
    }
}

fn accuse(world: &mut World) -> &mut Verb {
    Arc::make_mut(&mut world.verbs[0])
}

fn verbs(window: &Window) -> Vec<String> {
    window.world().names(ItemKind::Verb).take(3).map(Into::into).collect()
}

#[test]
fn a_half_typed_name_stays_with_its_verb_through_a_reload() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.click("deny").key(Key::F2).type_text("ref");
    let window = disk.change(|world| drop(world.verbs.remove(0)));
    window.type_text("ute").key(Key::Delete);
    assert!(!window.shows("Delete “"));
    window.click("defend");
    assert_eq!(verbs(window), ["refute", "defend", "begin"]);
    assert_eq!(window.control("Name").value().unwrap(), "defend");
}

#[test]
fn a_half_typed_name_is_dropped_with_its_verb() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.click("deny").key(Key::F2).type_text("refute");
    let window = disk.change(|world| Arc::make_mut(&mut world.verbs[1]).name = "shrug".into());
    window.key(Key::Delete);
    assert!(!window.shows("Delete “"));
    window.click("defend");
    assert_eq!(verbs(window), ["accuse", "shrug", "defend"]);
    window.press(CTRL, Key::Z).click("deny").click("defend");
    assert_eq!(verbs(window), ["accuse", "deny", "defend"]);
}

#[test]
fn a_half_typed_name_stays_with_its_role_or_socket() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.click("accuse").fill("Role name", "suspect");
    let window = disk.change(|world| accuse(world).roles.reverse());
    let verb = window.enter().world().verbs[0].clone();
    assert_eq!([&verb.roles[0].name, &verb.roles[1].name], ["loyal friend", "suspect"]);

    let mut disk = OnDisk::new(quarrel());
    disk.window.click("accuse").click("item: Prop").fill("Socket name", "loot");
    let window = disk.change(|world| accuse(world).sockets.reverse());
    let verb = window.enter().world().verbs[0].clone();
    assert_eq!([verb.sockets[0].name(), verb.sockets[1].name()], ["loot", "object"]);
}

#[test]
fn a_click_that_moves_a_half_renamed_socket_renames_no_other() {
    let mut window = Window::on(quarrel());
    window.click("accuse").click("item: Prop").fill("Socket name", "loot").click("Move earlier");
    let verb = window.world().verbs[0].clone();
    let mut names = [verb.sockets[0].name(), verb.sockets[1].name()];
    names.sort();
    assert_eq!(names, ["loot", "object"]);
}

#[test]
fn the_cursor_and_the_text_view_stay_with_their_effect() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.click("accuse").click("accuse › Consequence 1: Edit as text");
    disk.window.control("accuse › Consequence 1").focus();
    disk.window.settle().press(CTRL, Key::A);
    let first = "raise(this.object.Timid_Bold, 0.1)";
    let window = disk.change(|world| accuse(world).consequences.insert(0, first.into()));
    window.type_text("// later");
    assert_eq!(window.world().verbs[0].consequences, [first, "// later"]);
}

#[test]
fn a_fold_and_an_open_menu_stay_with_their_option() {
    let mut world = quarrel();
    let defend = accuse(&mut world).roles[1].options[0].clone();
    accuse(&mut world).roles[0].options.push(defend);
    let mut disk = OnDisk::new(world);
    disk.window.click("accuse").click("Fold Option deny").click("Actions for Option deny");
    let window = disk.change(|world| accuse(world).roles[0].options.reverse());
    assert!(window.shows("Unfold Option deny") && window.shows("Fold Option defend"));
    window.click("Delete");
    assert_eq!(window.world().verbs[0].roles[0].options[0].verb.as_deref(), Some("defend"));
    assert!(window.shows("Fold Option defend"));
    assert!(window.press(CTRL, Key::Z).shows("Unfold Option deny"));
}

#[test]
fn a_half_typed_number_stays_with_its_cell() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.go("Trait grid").get_by_role(egui::Role::Grid).focus();
    disk.window.settle().key(Key::ArrowDown).type_text("0.");
    let window = disk.change(|world| {
        world.actors.swap(1, 2);
        world.traits.swap(0, 1);
    });
    let world = window.type_text("7").enter().world();
    assert_eq!((&*world.actors[2].name, world.actors[2].traits["Timid_Bold"]), ("Tom", 0.7));
    assert!(world.actors[1].traits.is_empty());
}

#[test]
fn saving_keeps_a_number_that_is_being_typed_into_a_cell() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.go("Trait grid").get_by_role(egui::Role::Grid).focus();
    disk.window.settle().type_text("0.7").press(CTRL, Key::S).until(|it| !it.is_modified());
    assert_eq!(file::load(&disk.path).unwrap().actors[0].traits["Timid_Bold"], 0.7);
}

#[test]
fn bars_stay_with_their_option_until_new_ones_are_ready() {
    let mut world = quarrel();
    let options = &mut accuse(&mut world).roles[0].options;
    options.push(Reply { inclination: "-0.75".into(), ..Reply::default() });
    options[0].inclination = "0.25".into();
    let mut window = Window::at(world, "accuse");
    let editor = window.state_mut();
    editor.frame_budget = Duration::ZERO;
    editor.cx.document.edit("Move", |world| accuse(world).roles[0].options.reverse());
    window.step();
    let bars = window.query_all_by_label_contains("deny › Inclination: ");
    let labels = bars.filter_map(|it| it.accesskit_node().value());
    let labels: Vec<_> = labels.filter(|it| it.contains("Tom")).collect();
    assert!(matches!(&labels[..], [label] if label.ends_with("Tom 0.25")), "{labels:?}");
}

#[test]
fn the_selected_stage_stays_selected_on_the_map() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.go("Stage map").click("study on the map");
    assert!(disk.change(|world| world.stages.reverse()).shows("Open study"));
}

#[test]
fn back_passes_over_what_has_been_deleted() {
    let mut disk = OnDisk::new(quarrel());
    disk.window.go("Edith").go("deny").click("defend");
    let window = disk.change(|world| {
        world.verbs.remove(1);
        world.actors.reverse();
    });
    window.state_mut().cx.send(Command::Back);
    assert_eq!(window.settle().control("Name").value().unwrap(), "Edith");
}

#[test]
fn tab_after_enter_in_a_name_goes_where_tab_alone_does() {
    let focused = |window: &Window| window.ctx.memory(|memory| memory.focused()).unwrap();
    let mut window = Window::on(quarrel());
    window.click("deny").key(Key::F2).key(Key::Tab);
    let next = focused(&window);
    window.key(Key::F2).type_text("refute").enter().key(Key::Tab);
    assert_eq!(focused(&window), next);
    assert_eq!(verbs(&window)[1], "refute");
}

#[test]
fn word_of_a_failed_renaming_goes_with_a_success_or_another_world() {
    let mut window = Window::on(quarrel());
    window.go("deny").key(Key::F2).type_text("defend").enter();
    assert!(window.shows("Not renamed"));
    window.key(Key::F2).type_text("refute").enter();
    assert!(!window.shows("Not renamed"));

    let mut window = Window::on(quarrel());
    window.go("deny").key(Key::F2).type_text("defend").enter();
    assert!(!window.press(CTRL | Modifiers::SHIFT, Key::N).click("Create").shows("Not renamed"));
}

#[test]
fn options_for_one_verb_keep_their_ids_when_they_are_edited_or_swapped() {
    let world = |inclinations: [&str; 2]| {
        let options = inclinations.map(|it| format!(r#"(verb: "nod", inclination: "{it}")"#));
        ron(&format!("(verbs: [(roles: [(options: [{}])])])", options.join(", ")))
    };
    let option = |at| ItemKind::Verb.at(0).field(Reply::verb).in_role(0).in_option(at);
    for (old, new, first_is_at) in
        [(["0", "0"], ["1", "0"], 0), (["0", "1"], ["2", "3"], 0), (["0", "1"], ["1", "0"], 1)]
    {
        assert_eq!(relocate(option(0), &world(old), &world(new)), Some(option(first_is_at)));
    }
}

proptest! {
    #![proptest_config(seeded(1, 64))]

    #[test]
    fn an_id_names_one_verb_through_any_reloads(
        lists in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..8), 0..8).prop_shuffle(), 2..6),
    ) {
        let world = |list: &Vec<u8>| {
            let verb = |name: &u8| Arc::new(Verb { name: name.to_string(), ..Verb::default() });
            World { verbs: list.iter().map(verb).collect(), ..World::default() }
        };
        let mut ids = StableIds::fresh();
        for (old, new) in lists.iter().zip(&lists[1..]) {
            let next = ids.after(&world(old), &world(new), NewName::Replaced);
            for (at, name) in old.iter().enumerate() {
                let found = next.locate(&world(new), ids.track(ItemKind::Verb.at(at)));
                prop_assert_eq!(found.map(|it| it.index), new.iter().position(|it| it == name));
            }
            ids = next;
        }
    }
}
