//! The Verb web: which Verbs lead to which.

mod choices;
mod drawing;
mod layout;
mod reply;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use egui::{Popup, PopupCloseBehavior, Ui, vec2};
use greenroom_authoring::verb_graph::VerbGraph;
use greenroom_engine::World;
use greenroom_engine::world::{Field, Item, ItemKind};

use self::drawing::Interaction;
use self::layout::{Layout, category_of};
use self::reply::NewReply;
use super::Page;
use crate::Cx;
use crate::document::{Cached, Revision, relocate};
use crate::fields::pickers;
use crate::task::Background;
use crate::ui::camera::{Camera, Framing};
use crate::ui::widgets::{self, Picked, Picker, toolbar};

/// A world with more Verbs than this starts with its categories folded.
const MANY_VERBS: usize = 120;

#[derive(Default)]
pub struct VerbWeb {
    camera: Camera,
    /// The Verb or Habit whose neighbours alone are shown. It is kept by name, which outlasts reordering.
    focus: Option<(ItemKind, String)>,
    folded: Option<BTreeSet<String>>,
    /// Computed by the first layout of a Program, and reused by later ones.
    graph: Cached<Revision, Arc<OnceLock<VerbGraph>>>,
    drawn: Background<(Revision, Option<Item>, BTreeSet<String>, bool), Drawn>,
    reply: Option<NewReply>,
    /// Whether the conversation of the Verb in focus is unfolded.
    shows_choices: bool,
}

/// A layout and the world that it shows, which may lag a few frames behind.
struct Drawn {
    world: Arc<World>,
    focus: Option<Item>,
    layout: Layout,
}

impl Page for VerbWeb {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let program = cx.program();
        let world = program.world();
        self.folded.get_or_insert_with(|| match world.verbs.len() > MANY_VERBS {
            true => categories(world),
            false => BTreeSet::new(),
        });
        toolbar(ui, "Verb web", |ui| self.controls(ui, cx, world));

        let (revision, focus) = (cx.document.program_revision(), self.focused(world));
        let folded = self.folded.get_or_insert_default();
        let (hidden, shows_choices) = (folded.clone(), self.shows_choices);
        let key = (revision, focus, folded.clone(), shows_choices);
        let graph = self.graph.get(revision, Arc::default).clone();
        let lay_out = move || {
            let (world, graph) =
                (program.world().clone(), graph.get_or_init(|| VerbGraph::of(&program)));
            let mut layout = match focus {
                Some(item) => Layout::around(&world, graph, item),
                None => Layout::whole(&world, graph, &hidden),
            };
            if let Some(verb) = focus.filter(|item| shows_choices && item.kind == ItemKind::Verb) {
                choices::unfold(&mut layout, &program, verb);
            }
            Drawn { world, focus, layout }
        };
        let Some(drawn) = self.drawn.get(ui, cx.time_left(), key, lay_out) else { return };
        let (world, focus, layout) = (drawn.world.clone(), drawn.focus, &drawn.layout);
        let (bounds, margin) = (layout.bounds, vec2(28.0, 24.0));
        let framing = Framing { bounds, margin, zoom: 0.05..=2.0, natural_zoom: 1.0 };
        let (canvas, to_screen) = self.camera.show(ui, "Verb web", &framing);
        match drawing::show(ui, cx, layout, canvas.rect, to_screen, focus) {
            Some(Interaction::Click(item)) if Some(item) == focus => cx.open_moved(&world, item),
            Some(Interaction::Click(item)) => self.focus_on(&world, Some(item)),
            Some(Interaction::Open(place)) => cx.go_to_moved(&world, place),
            Some(Interaction::Fold(category)) => toggle(folded, category),
            Some(Interaction::Link { from, to, at }) => {
                // The layout may be of an earlier state of the world.
                let from = relocate(from.field(Field::Name), &world, cx.document.world());
                self.reply = from.map(|from| NewReply::new(from.item, &world.verbs[to], at))
            }
            None => {}
        }
        self.reply.take_if(|reply| !reply.show(ui, cx));
    }
}

impl VerbWeb {
    fn focused(&self, world: &World) -> Option<Item> {
        let (kind, name) = self.focus.as_ref()?;
        Some(kind.at(world.names(*kind).position(|it| it == name)?))
    }

    fn focus_on(&mut self, world: &World, item: Option<Item>) {
        self.focus = item.and_then(|item| Some((item.kind, world.name_of(item)?.to_owned())));
        self.camera.fit();
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx, world: &World) {
        let focus = self.focused(world);
        let verbs = || world.names(ItemKind::Verb).collect();
        let current = focus.and_then(|item| world.name_of(item)).unwrap_or("Focus on a Verb");
        if let Some(Picked::Entry(index)) = Picker::new("Focus on a Verb", current).show(ui, verbs)
        {
            self.focus_on(world, Some(ItemKind::Verb.at(index)));
        }
        if let Some(from) = focus.and_then(|_| self.focused(cx.document.world())) {
            if ui.button("Open").on_hover_text("Show its form").clicked() {
                cx.navigation.open(from);
            }
            let verb =
                cx.document.world().verbs.get(from.index).filter(|_| from.kind == ItemKind::Verb);
            let action = if self.shows_choices { "Fold" } else { "Unfold" };
            if verb.is_some_and(|verb| !verb.conversation.trim().is_empty())
                && ui.button(format!("{action} its conversation")).clicked()
            {
                self.shows_choices ^= true;
                self.camera.fit();
            }
            let add = widgets::add_button(ui, "Reply");
            let replies = || pickers::replies(world).concat();
            let names = || replies().into_iter().map(|at| &world.verbs[at].name).collect();
            if let Some(Picked::Entry(at)) = Picker::new("Reply", "").show_under(&add, names) {
                let planned = &world.verbs[replies()[at]];
                self.reply = Some(NewReply::new(from, planned, add.rect.left_bottom()));
            }
            if ui.button("Whole web").clicked() {
                self.focus_on(world, None);
            }
        } else {
            let menu = Popup::menu(&ui.button("Categories"))
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            menu.show(|ui| self.folding(ui, world));
        }
        self.camera.buttons(ui);
    }

    fn folding(&mut self, ui: &mut Ui, world: &World) {
        let folded = self.folded.get_or_insert_default();
        ui.horizontal(|ui| {
            if ui.button("Unfold all").clicked() {
                folded.clear();
            }
            if ui.button("Fold all").clicked() {
                *folded = categories(world);
            }
        });
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for category in categories(world) {
                let mut is_open = !folded.contains(&category);
                if widgets::check(ui, &mut is_open, &category).changed() {
                    toggle(folded, category);
                }
            }
        });
    }
}

fn categories(world: &World) -> BTreeSet<String> {
    let names: BTreeSet<_> = layout::items(world).map(|item| category_of(world, item)).collect();
    names.into_iter().map(Into::into).collect()
}

fn toggle(folded: &mut BTreeSet<String>, category: String) {
    if !folded.remove(&category) {
        folded.insert(category);
    }
}
