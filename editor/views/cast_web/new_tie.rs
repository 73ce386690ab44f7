//! Asks which Tie a drag from one Actor to another means.

use std::sync::Arc;

use egui::{Key, Pos2, TextEdit, Ui};
use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::world::{Bearer, Item, ItemKind, Trait, TraitKind};

use crate::Cx;
use crate::ui::widgets::{self, PointMenu};

/// The Ties that are offered ready-made. Those that a household would know of are shown to the player.
fn suggestions() -> [Trait; 5] {
    let open = |name, mutual, many| Trait { visible: true, ..between_actors(name, mutual, many) };
    [
        open("spouse", true, false),
        between_actors("lover", true, false),
        open("siblings", true, true),
        open("friends", true, true),
        open("employer", false, false),
    ]
}

pub(super) struct NewTie {
    holder: Item,
    to: Item,
    menu: PointMenu,
    /// The Tie that the author is naming.
    typed: Trait,
}

fn between_actors(name: &str, mutual: bool, many: bool) -> Trait {
    let kind = TraitKind::Tie(Bearer::Actor);
    Trait { name: name.into(), kind, mutual, many, ..Trait::default() }
}

fn is_between_actors(it: &Trait) -> bool {
    (it.of, it.kind) == (Bearer::Actor, TraitKind::Tie(Bearer::Actor))
}

impl NewTie {
    pub fn new(holder: Item, to: Item, at: Pos2) -> Self {
        Self { holder, to, menu: PointMenu::new(at), typed: between_actors("", false, false) }
    }

    /// Returns whether it is still waiting for an answer.
    pub fn ask(&mut self, ui: &Ui, cx: &mut Cx) -> bool {
        let (world, mut chosen) = (cx.world(), None);
        let [whose, name] = [self.holder, self.to].map(|it| world.name_of(it).unwrap_or_default());
        let question = format!("{whose}'s…");
        let is_open = self.menu.show(ui, cx.document.revision(), &question, |ui| {
            let own =
                world.traits.iter().filter(|it| is_between_actors(it)).map(|it| Trait::clone(it));
            let suggested = suggestions().into_iter();
            let suggested = suggested.filter(|it| check_name(&world, &it.name).is_ok());
            egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                for tie in own.chain(suggested) {
                    let ways = if tie.mutual { "both ways" } else { "one way" };
                    let seen = if tie.visible && tie.shown_to_player { "" } else { ", secret" };
                    let ways = format!("{ways}{seen}");
                    let is = if tie.many { "include" } else { "is" };
                    let button =
                        egui::Button::new(format!("{} {is} {name}", tie.name)).shortcut_text(ways);
                    if ui.add(button).accessible_name(&tie.name).clicked() {
                        chosen = Some(tie);
                    }
                }
            });
            ui.separator();
            if name_another(ui, &world, &mut self.typed) {
                chosen = Some(self.typed.clone());
            }
        });
        let Some(tie) = chosen else { return is_open };
        cx.document.edit(format!("Tie {whose} to {name}"), |world| {
            let known = world.traits.iter().find(|it| it.name == tie.name && is_between_actors(it));
            let tie = known.cloned().unwrap_or_else(|| {
                let tie = Arc::new(tie);
                world.traits.push(tie.clone());
                tie
            });
            let mut names = edit::tied(world, self.holder, &tie);
            names.retain(|it| tie.many && it != name);
            names.push(name.into());
            edit::set_tied(world, self.holder, &tie, &names);
        });
        false
    }
}

fn check_name(world: &World, name: &str) -> Result<(), edit::NameError> {
    edit::check_name(world, ItemKind::Trait.at(world.traits.len()), name)
}

/// The controls for a Tie of the author's own. Returns whether she has finished.
fn name_another(ui: &mut Ui, world: &World, tie: &mut Trait) -> bool {
    let field = TextEdit::singleline(&mut tie.name).hint_text("Another Tie, such as rival");
    let field = ui.add(field.margin(egui::vec2(6.0, 4.0)));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let name = tie.name.trim().to_owned();
    let suggested = suggestions().into_iter().find(|it| it.name.eq_ignore_ascii_case(&name));
    if let Some(it) = suggested.filter(|_| field.changed()) {
        (tie.mutual, tie.many, tie.visible) = (it.mutual, it.many, it.visible);
    }
    field.accessible_name("Name of a new Tie");
    if name.is_empty() {
        return false;
    }
    if !world.traits.iter().any(|it| it.name == name && is_between_actors(it)) {
        if let Err(why) = check_name(world, &name) {
            ui.colored_label(ui.visuals().warn_fg_color, why.to_string());
            return false;
        }
        widgets::check(ui, &mut tie.mutual, "it holds both ways");
        widgets::check(ui, &mut tie.many, "it can hold several");
        widgets::check(ui, &mut tie.visible, "the player is shown it");
    }
    let is_done = widgets::primary_button(ui, "Tie them").clicked() || is_entered;
    if is_done {
        tie.name = name;
    }
    is_done
}
