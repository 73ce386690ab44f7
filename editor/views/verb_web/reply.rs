//! Adding an Option from the Verb web: the menu that asks who replies.

use std::sync::Arc;

use egui::{Pos2, Ui};
use greenroom_authoring::edit::{self, Involvement};
use greenroom_engine::World;
use greenroom_engine::world::{Field, Item, ItemKind, Role, Verb};

use crate::Cx;
use crate::ui::Tone;
use crate::ui::widgets::{self, PointMenu};

pub struct NewReply {
    from: Item,
    planned: String,
    menu: PointMenu,
}

impl NewReply {
    pub fn new(from: Item, planned: &Verb, at: Pos2) -> Self {
        Self { from, planned: planned.name.clone(), menu: PointMenu::new(at) }
    }

    /// Returns whether it is still waiting for an answer.
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx) -> bool {
        let world = cx.world();
        let Some(verb) =
            world.verbs.get(self.from.index).filter(|_| self.from.kind == ItemKind::Verb)
        else {
            if self.from.kind == ItemKind::Habit {
                self.add(cx, 0, None);
            }
            return false;
        };
        let question = format!("Who may answer “{}” with “{}”?", verb.name, self.planned);
        let mut answer = None;
        let is_open = self.menu.show(ui, cx.document.revision(), &question, |ui| {
            for (position, role) in verb.roles.iter().enumerate() {
                if widgets::menu_item(ui, true, &role.name) {
                    answer = Some((position, None));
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
                    answer = Some((edit::position_for_role(&world, verb, &role), Some(role)));
                }
            }
        });
        if let Some((position, role)) = answer {
            self.add(cx, position, role);
        }
        is_open
    }

    fn add(&self, cx: &mut Cx, role: usize, new_role: Option<Role>) {
        let place = self.from.field(Field::Name).in_role(role);
        let added =
            cx.document.edit(format!("Add the Option {}", self.planned), |world: &mut World| {
                if let Some(new) = new_role {
                    Arc::make_mut(&mut world.verbs[self.from.index]).roles.insert(role, new);
                }
                let answered =
                    world.verbs.get(self.from.index).filter(|_| self.from.kind == ItemKind::Verb);
                let body = world.role_body(world.role_at(place)?)?;
                let option =
                    edit::new_option(world, answered.map(Arc::as_ref), body, &self.planned);
                edit::role_body_mut(world, place)?.options.push(option);
                Some(format!("{} now offers “{}”.", world.trail(place).join(" › "), self.planned))
            });
        if let Some(message) = added {
            cx.later(|cx| cx.notify(Tone::Good, message));
        }
    }
}
