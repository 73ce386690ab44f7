//! Adding an Option from the Verb web: the menu that asks who replies.

use std::sync::Arc;

use egui::{Popup, PopupCloseBehavior, Pos2, Ui};
use greenroom_engine::World;
use greenroom_engine::edit::{self, Involvement};
use greenroom_engine::world::{Field, Item, ItemKind, Role, Verb};

use crate::theme::Tone;
use crate::{Cx, theme, widgets};

pub struct NewReply {
    from: Item,
    planned: String,
    at: Pos2,
    /// The click or drop that asked for the menu must not also close it.
    is_new: bool,
}

impl NewReply {
    pub fn new(from: Item, planned: &Verb, at: Pos2) -> Self {
        Self { from, planned: planned.name.clone(), at, is_new: true }
    }

    /// Says whether it is still waiting for an answer.
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx) -> bool {
        let world = cx.world();
        let Some(verb) =
            world.verbs.get(self.from.index).filter(|_| self.from.kind == ItemKind::Verb)
        else {
            self.add(cx, 0, None);
            return false;
        };
        let closing = match std::mem::take(&mut self.is_new) {
            true => PopupCloseBehavior::IgnoreClicks,
            false => PopupCloseBehavior::CloseOnClickOutside,
        };
        let mut is_open = true;
        let popup = Popup::new(
            ui.make_persistent_id("new reply"),
            ui.ctx().clone(),
            self.at,
            ui.layer_id(),
        );
        let popup =
            popup.open_bool(&mut is_open).close_behavior(closing).accessible_name("Who replies");
        popup
            .style(egui::containers::menu::menu_style)
            .layout(egui::Layout::top_down_justified(egui::Align::Min))
            .show(|ui| {
                ui.set_width(260.0);
                ui.label(theme::strong(format!(
                    "Who may answer “{}” with “{}”?",
                    verb.name, self.planned
                )));
                for (position, role) in verb.roles.iter().enumerate() {
                    if widgets::menu_item(ui, true, &role.name) {
                        self.add(cx, position, None);
                    }
                }
                ui.separator();
                for involvement in Involvement::ALL {
                    if let Some(role) = involvement.role(verb)
                        && widgets::menu_item(
                            ui,
                            true,
                            &format!("A new Role for {}", involvement.label()),
                        )
                    {
                        self.add(cx, verb.roles.len(), Some(role));
                    }
                }
            });
        is_open
    }

    fn add(&self, cx: &mut Cx, role: usize, new_role: Option<Role>) {
        let place = self.from.field(Field::Name).in_role(role);
        let added =
            cx.document.edit(format!("Add the Option {}", self.planned), |world: &mut World| {
                if let Some(role) = new_role {
                    Arc::make_mut(&mut world.verbs[self.from.index]).roles.push(role);
                }
                let answered =
                    world.verbs.get(self.from.index).filter(|_| self.from.kind == ItemKind::Verb);
                let body = world.role_body(world.role_at(place)?)?;
                let option =
                    edit::new_option(world, answered.map(Arc::as_ref), body, &self.planned);
                edit::role_body_mut(world, place)?.options.push(option);
                Some(format!("{} now offers “{}”.", world.trail(place).join(" > "), self.planned))
            });
        if let Some(message) = added {
            cx.later(|cx| cx.notify(Tone::Good, message));
        }
    }
}
