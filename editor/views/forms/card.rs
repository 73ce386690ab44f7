//! What the cards of Roles and Options have in common.

use egui::{Id, Popup, Ui};
use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::world::FieldPath;

use crate::Cx;
use crate::context::{clipboard, dialogs};
use crate::fields::{changed_draft, show_marks, store};
use crate::ui::theme::tone_of;
use crate::ui::widgets::{self, Reorder};
use crate::ui::{Icon, Tone};

/// The card of one Role or Option.
pub(super) struct Card<'a> {
    /// The field in its header: a Role's name, or an Option's Verb.
    pub place: FieldPath,
    pub index: usize,
    /// "Role loyal friend", for the names of its controls.
    pub title: String,
    pub shared: Option<&'a str>,
    pub open: bool,
    state: Id,
}

impl<'a> Card<'a> {
    pub fn new(
        ui: &Ui,
        cx: &Cx,
        place: FieldPath,
        title: String,
        shared: Option<&'a str>,
        starts_open: bool,
    ) -> Self {
        let index = place.option.or(place.role).unwrap_or_default();
        let state = cx.document.id_at(place).with("open");
        let open = cx.navigation.is_entering(place)
            || ui.data(|data| data.get_temp(state)).unwrap_or(starts_open);
        ui.data_mut(|data| data.insert_temp(state, open));
        Self { place, index, title, shared, open, state }
    }

    pub fn is_highlighted(&self, cx: &Cx) -> bool {
        cx.marks.at(self.place).any(|mark| mark.tone == Tone::Good)
    }

    pub fn toggle(&self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(self.state, !self.open));
        ui.request_repaint();
    }

    /// The grip and the arrow at the left of the header.
    pub fn handles(&self, ui: &mut Ui, list: &mut Reorder) {
        ui.spacing_mut().item_spacing.x = 0.0;
        list.grip(ui, self.index, &self.title);
        let (icon, action) = if self.open { (Icon::Down, "Fold") } else { (Icon::Right, "Unfold") };
        if widgets::icon_button(ui, icon, &format!("{action} {}", self.title)).clicked() {
            self.toggle(ui);
        }
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.x = 8.0;
    }

    /// The menu and the chips at the right of the header.
    pub fn menu_and_chips(&self, ui: &mut Ui, cx: &mut Cx, list: &mut Reorder) {
        let menu = widgets::icon_button(ui, Icon::More, &format!("Actions for {}", self.title));
        Popup::menu(&menu).show(|ui| {
            list.menu(ui, self.index);
            ui.separator();
            self.menu(ui, cx);
        });
        dialogs::find::button(ui, cx, self.place, &self.title);
        show_marks(ui, cx, self.place);
        if !self.open
            && let Some((count, worst)) = cx.document.problems_within(self.place)
        {
            widgets::chip(ui, &widgets::plural(count, "problem"), cx.theme.tone(tone_of(worst)));
        }
        if self.shared.is_some() {
            let chip = widgets::chip_button(ui, "shared", cx.theme.abstract_word);
            if chip
                .on_hover_text(
                    "A change here is a change everywhere that it is used. Click to see where.",
                )
                .clicked()
            {
                self.show_links(cx);
            }
        }
    }

    fn menu(&self, ui: &mut Ui, cx: &mut Cx) {
        let place = self.place;
        if widgets::menu_item(ui, true, "Copy") {
            cx.later(move |cx| clipboard::copy(cx, place));
        }
        let (label, step, change): (_, _, fn(&mut World, FieldPath) -> Option<()>) =
            match self.shared {
                Some(_) => ("Stop sharing here", "Stop sharing", edit::unshare),
                None => ("Share, to use it elsewhere", "Share", edit::share),
            };
        if widgets::menu_item(ui, true, label) {
            let step = format!("{step} {}", self.title);
            cx.later(move |cx| {
                cx.name_step(step);
                store(cx, |world| {
                    change(world, place);
                });
            });
        }
        if self.shared.is_some() && widgets::menu_item(ui, true, "Where is this used?") {
            self.show_links(cx);
        }
    }

    fn show_links(&self, cx: &mut Cx) {
        let (world, key) = (cx.world(), self.shared.unwrap_or_default());
        let links = match self.place.option {
            Some(_) => edit::option_links(&world, key),
            None => edit::role_links(&world, key),
        };
        dialogs::uses::show_places(cx, format!("Where the shared {} is used", self.title), links);
    }
}

/// Edits what a Role or Option says: itself, or the shared one that it links to.
pub(super) fn edit_body<T: Clone + PartialEq + 'static>(
    cx: &mut Cx,
    own: &mut T,
    key: Option<&str>,
    table: SharedTable<T>,
    show: impl FnOnce(&mut Cx, Option<&mut T>),
) {
    let Some(key) = key else { return show(cx, Some(own)) };
    let Some(body) = (table.get)(cx.document.world()).get(key).cloned() else {
        return show(cx, None);
    };
    if let Some(draft) = changed_draft(&*body, |draft| show(cx, Some(draft))) {
        store(cx, |world| drop((table.get_mut)(world).insert(key.into(), draft.into())));
    }
}

type Shared<T> = indexmap::IndexMap<String, std::sync::Arc<T>>;

/// Accessors for a world's shared Roles or shared Options.
pub(super) struct SharedTable<T> {
    pub get: fn(&World) -> &Shared<T>,
    pub get_mut: fn(&mut World) -> &mut Shared<T>,
}
