//! Saving some of the world's Verbs as a pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Checkbox, Ui};
use greenroom_authoring::disk;
use greenroom_authoring::edit::Pack;
use greenroom_engine::World;
use greenroom_engine::world::ItemKind;
use indexmap::IndexMap;

use crate::Cx;
use crate::context::blocking_tasks;
use crate::context::dialogs::{self, Dialog, PathRequest};
use crate::context::items::SYSTEM;
use crate::ui::{Tone, dialog, theme, widgets};

struct SavePack {
    world: Arc<World>,
    title: String,
    blurb: String,
    /// The positions of each category's Verbs.
    categories: IndexMap<String, Vec<usize>>,
    chosen: BTreeSet<usize>,
}

/// It starts with the category of the Verb that is open.
pub fn show(cx: &mut Cx) {
    let world = cx.world();
    let mut categories = IndexMap::<_, Vec<_>>::new();
    for (index, verb) in world.verbs.iter().enumerate() {
        categories.entry(verb.category.clone()).or_default().push(index);
    }
    categories.sort_by_cached_key(|name, _| name == SYSTEM);
    let open = cx.navigation.item().filter(|item| item.kind == ItemKind::Verb);
    let category = open.and_then(|item| world.verbs.get(item.index)).map(|verb| &verb.category);
    let category = category.filter(|&name| name != SYSTEM);
    let chosen = category.iter().flat_map(|&name| &categories[name]).copied().collect();
    let title = category.cloned().unwrap_or_default();
    cx.open_dialog(SavePack { world, title, blurb: String::new(), categories, chosen });
}

impl Dialog for SavePack {
    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, "Save Verbs as a pack");
        widgets::row(ui, "Pack's title", "", |ui| widgets::text_line(ui, &mut self.title, ""));
        widgets::row(ui, "What it is for", "Shown to whoever adds it.", |ui| {
            widgets::text_line(ui, &mut self.blurb, "")
        });
        widgets::section(ui, "Verbs", "the Habits that plan them and all that they use go too");
        dialog::list_area(ui, 220.0).show(ui, |ui| {
            ui.take_available_width();
            for at in 0..self.categories.len() {
                let id = ui.make_persistent_id(at);
                widgets::virtualized(ui, id, false, |ui| self.category(ui, at));
            }
        });
        dialog::buttons(ui, |ui| {
            let label = format!("Save {}…", widgets::plural(self.chosen.len(), "Verb"));
            if dialog::accept_if(ui, !self.chosen.is_empty(), &label) {
                let verbs = Vec::from_iter(self.chosen.iter().copied());
                let (world, title, blurb) =
                    (self.world.clone(), self.title.clone(), self.blurb.clone());
                let gather = move || Pack::gather(&world, &verbs, &title, &blurb);
                blocking_tasks::run(cx, "Gathering the pack", gather, write);
            }
            dialog::dismiss(ui, "Cancel");
        });
    }
}

impl SavePack {
    fn category(&mut self, ui: &mut Ui, at: usize) {
        let Some((name, verbs)) = self.categories.get_index(at) else { return };
        let set = |verb: usize, is_chosen: bool, chosen: &mut BTreeSet<usize>| match is_chosen {
            true => chosen.insert(verb),
            false => chosen.remove(&verb),
        };
        let count = verbs.iter().filter(|verb| self.chosen.contains(verb)).count();
        let mut all = count == verbs.len();
        let heading = theme::strong(if name.is_empty() { "No category" } else { name });
        let is_partly = count > 0 && !all;
        if ui.add(Checkbox::new(&mut all, heading).indeterminate(is_partly)).changed() {
            verbs.iter().for_each(|&verb| _ = set(verb, all, &mut self.chosen));
        }
        ui.indent(at, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                for &verb in verbs {
                    let mut is_chosen = self.chosen.contains(&verb);
                    if widgets::check(ui, &mut is_chosen, &self.world.verbs[verb].name).changed() {
                        set(verb, is_chosen, &mut self.chosen);
                    }
                }
            });
        });
    }
}

fn write(cx: &mut Cx, pack: Pack) {
    let stem = disk::file_stem_for(&format!("{} pack", pack.world().title));
    let request = PathRequest::save("Save the pack", "Verb packs", &["ron", "greenroom"], &stem);
    dialogs::ask_path(cx, request, move |cx, path| {
        let real = |path: &std::path::Path| path.canonicalize().ok();
        if cx.document.path().and_then(real).is_some_and(|own| Some(own) == real(&path)) {
            let cause = "That is this world's own file. Give the pack another name.";
            return dialogs::report(cx, "The pack was not saved", cause);
        }
        match disk::save(pack.world(), &path) {
            Ok(_) => cx.notify(Tone::Good, format!("Saved the pack as {}", path.display())),
            Err(error) => dialogs::report(cx, "The pack was not saved", error),
        }
    });
}
