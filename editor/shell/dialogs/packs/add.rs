//! Choosing a Verb pack, seeing what it brings, and matching its Traits to one's own.

use std::path::PathBuf;

use egui::{ScrollArea, Ui};
use greenroom_authoring::edit::{Pack, PackImport, PackResult, TraitMatch};
use greenroom_engine::file;
use greenroom_engine::world::{Item, ItemKind};

use crate::Cx;
use crate::context::blocking_tasks;
use crate::context::dialogs::{self, Dialog, PathRequest};
use crate::document::Revision;
use crate::document::samples::PACKS;
use crate::ui::widgets::{self, ListRow};
use crate::ui::{Theme, Tone, dialog, theme};

const LIST_WIDTH: f32 = 260.0;
const MAX_HEIGHT: f32 = 520.0;

struct AddPack {
    packs: Vec<Pack>,
    chosen: usize,
    preview: Option<Preview>,
}

struct Preview {
    /// The pack, and the state of the world that it was fitted to.
    of: (usize, Revision),
    fitting: PackImport,
    addition: PackResult,
}

pub fn show(cx: &mut Cx) {
    show_with(cx, None);
}

fn show_with(cx: &mut Cx, own: Option<Pack>) {
    let chosen = if own.is_some() { PACKS.len() } else { 0 };
    let packs = PACKS.iter().map(|pack| Pack::new(&pack.world())).chain(own).collect();
    cx.open_dialog(AddPack { packs, chosen, preview: None });
}

fn show_file(cx: &mut Cx, path: PathBuf) {
    let read = move || {
        file::load(&path).map(|mut world| {
            if world.title.is_empty() {
                world.title = path.file_stem().unwrap_or_default().to_string_lossy().into();
            }
            Pack::new(&world)
        })
    };
    blocking_tasks::try_run(
        cx,
        "Reading the pack",
        "The pack cannot be opened",
        read,
        |cx, pack| {
            show_with(cx, Some(pack));
        },
    );
}

impl Dialog for AddPack {
    fn width(&self) -> f32 {
        880.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, "Add a Verb pack");
        let mut preview = self.take_preview(cx);
        let pack = self.packs[self.chosen].world();
        let (title, blurb) = (pack.title.clone(), pack.blurb.clone());
        let height = (ui.content_rect().height() * 0.85 - 110.0).clamp(52.0, MAX_HEIGHT);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH.min(ui.available_width() / 3.0));
                ScrollArea::vertical().id_salt("packs").max_height(height).show(ui, |ui| {
                    self.list(ui, cx);
                });
            });
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.set_height(height);
                ScrollArea::vertical().id_salt(preview.of.0).auto_shrink(false).show(ui, |ui| {
                    ui.set_max_width(ui.available_width() - ui.spacing().scroll.bar_width);
                    ui.label(theme::strong(&title));
                    ui.label(blurb);
                    preview.ui(ui);
                });
            });
        });
        dialog::buttons(ui, |ui| {
            if dialog::accept_if(ui, !preview.addition.brought.is_empty(), "Add") {
                add(cx, &title, &preview.addition);
            }
            dialog::dismiss(ui, "Cancel");
        });
        self.preview = Some(preview);
    }
}

impl AddPack {
    fn take_preview(&mut self, cx: &Cx) -> Preview {
        let of = (self.chosen, cx.document.revision());
        self.preview.take().filter(|preview| preview.of == of).unwrap_or_else(|| {
            let fitting = self.packs[self.chosen].fit(cx.document.world());
            Preview { of, addition: fitting.add(), fitting }
        })
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, pack) in self.packs.iter().enumerate() {
            let badge = pack.is_in(cx.document.world()).then_some(("added", Theme::of(ui).good));
            let row = ListRow::new(&pack.world().title).badge(badge);
            if row.selected(index == self.chosen).show(ui).clicked() {
                self.chosen = index;
            }
        }
        ui.add_space(8.0);
        if dialog::dismiss(ui, "From a file…") {
            let request =
                PathRequest::open("Open a Verb pack", "Verb packs", &["greenroom", "ron"]);
            cx.later(|cx| dialogs::ask_path(cx, request, show_file));
        }
    }
}

impl Preview {
    fn ui(&mut self, ui: &mut Ui) {
        if self.addition.brought.is_empty() {
            return widgets::section(ui, "Nothing to add", "this world has it all already");
        }
        widgets::section(ui, "It brings", "and replaces nothing of yours");
        for same_kind in self.addition.brought.chunk_by(|a, b| a.kind == b.kind) {
            let label = widgets::plural(same_kind.len(), same_kind[0].kind.label());
            widgets::wide_row(ui, &label, "", |ui| note(ui, &self.names(same_kind)));
        }
        if !self.addition.joined.is_empty() {
            let help = "Yours stay as they are, and gain only Options that lead to the new Verbs.";
            let joined = self.names(&self.addition.joined);
            widgets::wide_row(ui, "Links up with", help, |ui| note(ui, &joined));
        }
        for (taken, given) in &self.addition.renamed {
            let renamed = format!("Its “{taken}” becomes “{given}”.");
            widgets::wide_row(ui, "A name is taken", "", |ui| note(ui, &renamed));
        }
        if !self.fitting.traits.is_empty() {
            widgets::section(ui, "Its Traits", "use one of your own wherever it means the same");
        }
        let mut changed = false;
        for TraitMatch { definition, candidates, chosen, .. } in &mut self.fitting.traits {
            let own = candidates.iter().enumerate().map(|(at, name)| (Some(at), &**name));
            let choices: Vec<_> =
                [(None, "Add it as a new Trait")].into_iter().chain(own).collect();
            widgets::wide_row(ui, &definition.name, &definition.description, |ui| {
                let name = format!("Trait for {}", definition.name);
                changed |= widgets::choice(ui, &name, chosen, &choices);
            });
        }
        if changed {
            self.addition = self.fitting.add();
        }
    }

    fn names(&self, items: &[Item]) -> String {
        Vec::from_iter(items.iter().filter_map(|&item| self.addition.world.name_of(item)))
            .join(", ")
    }
}

/// Text that lines up with a row's label.
fn note(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(text);
}

fn add(cx: &mut Cx, title: &str, addition: &PackResult) {
    cx.document.edit(format!("Add the pack {title}"), |world| *world = addition.world.clone());
    // A world that would grow past a limit is refused, and the document says why.
    if **cx.document.world() != addition.world {
        return;
    }
    let verbs = Vec::from_iter(addition.brought.iter().filter(|it| it.kind == ItemKind::Verb));
    if let Some(&&first) = verbs.first() {
        cx.navigation.open(first);
    }
    cx.notify(Tone::Good, format!("Added {} from {title}", widgets::plural(verbs.len(), "Verb")));
}
