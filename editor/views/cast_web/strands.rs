//! The lines between Actors in the web of the cast, and their labels.

use std::collections::BTreeMap;

use egui::{FontId, Popup, Rect, Sense, Stroke, Ui, emath::Rot2, vec2};
use greenroom_authoring::edit;
use greenroom_engine::Program;
use greenroom_engine::state::{Facts, Link, Thing};
use greenroom_engine::world::{Item, ItemKind};

use crate::Cx;
use crate::ui::theme::SMALL_SIZE;
use crate::ui::widgets::{self, fitted};

/// More lines than this would be a tangle, so only the selected Actor's are drawn.
const MAX_STRANDS: usize = 300;
/// Between the lines that join one pair.
const GAP: f32 = 20.0;

pub(super) struct Web<'w> {
    pub program: &'w Program,
    pub facts: &'w Facts,
    /// By position in the cast.
    pub rects: &'w [Rect],
    pub is_editable: bool,
}

impl Web<'_> {
    /// Draws the Ties between Actors. Says whether there was room for them all.
    pub fn show(&self, ui: &Ui, cx: &mut Cx, selected: Option<usize>) -> bool {
        let is_drawn = |link: &Link| self.ends(*link).is_some();
        let is_first_way = |link: &Link| {
            link.holder < link.to || !self.program.world().traits[link.trait_id].is_mutual()
        };
        let all = self.facts.ties.all().filter(is_drawn).filter(is_first_way);
        let mut links: Vec<_> = all.take(MAX_STRANDS + 1).collect();
        let has_room = links.len() <= MAX_STRANDS;
        if !has_room {
            let holder = selected.and_then(|index| self.facts.cast().nth(index)).map(Thing::from);
            let hers = holder.into_iter().flat_map(|holder| self.facts.ties.of(holder));
            links = hers.filter(is_drawn).take(MAX_STRANDS).collect();
        }
        let mut pairs = BTreeMap::<_, Vec<_>>::new();
        for link in links {
            let pair = (link.holder.min(link.to), link.holder.max(link.to));
            pairs.entry(pair).or_default().push(link);
        }
        let mut labels = Vec::new();
        for links in pairs.values() {
            for (nth, &link) in links.iter().enumerate() {
                let Some(ends) = self.ends(link) else { continue };
                let is_lit = selected.is_none_or(|index| ends.iter().any(|it| it.index == index));
                let offset = (nth as f32 - (links.len() - 1) as f32 / 2.0) * GAP;
                let at = self.line(ui, cx, link, ends, offset, is_lit);
                labels.extend(is_lit.then_some((link, ends, at)));
            }
        }
        let mut taken = Vec::new();
        for (link, ends, line) in labels {
            self.label(ui, cx, link, ends, line, &mut taken);
        }
        has_room
    }

    /// The two Actors of the cast that a link joins, if it joins two.
    fn ends(&self, link: Link) -> Option<[Item; 2]> {
        let actor = |thing| self.facts.word(thing).item().filter(|it| it.kind == ItemKind::Actor);
        Some([actor(link.holder)?, actor(link.to)?]).filter(|[from, to]| from != to)
    }

    /// Draws a line, with an arrowhead unless it is mutual, and gives its ends.
    fn line(
        &self,
        ui: &Ui,
        cx: &Cx,
        link: Link,
        ends: [Item; 2],
        offset: f32,
        is_lit: bool,
    ) -> [egui::Pos2; 2] {
        let [from, to] = ends.map(|it| self.rects[it.index].expand(3.0));
        let along = (to.center() - from.center()).normalized();
        let aside = along.rot90() * if link.holder < link.to { offset } else { -offset };
        let line = [
            from.intersects_ray_from_center(along) + aside,
            to.intersects_ray_from_center(-along) + aside,
        ];
        let colour = cx.theme.actor.text.gamma_multiply(if is_lit { 0.75 } else { 0.15 });
        let is_mutual = self.program.world().traits[link.trait_id].is_mutual();
        let stroke = Stroke::new(if is_mutual { 2.5 } else { 1.3 }, colour);
        ui.painter().line_segment(line, stroke);
        for angle in [-0.45, 0.45].into_iter().filter(|_| !is_mutual) {
            ui.painter()
                .line_segment([line[1], line[1] - Rot2::from_angle(angle) * along * 10.0], stroke);
        }
        line
    }

    fn label(
        &self,
        ui: &Ui,
        cx: &mut Cx,
        link: Link,
        [holder, to]: [Item; 2],
        line: [egui::Pos2; 2],
        taken: &mut Vec<Rect>,
    ) {
        let world = self.program.world();
        let tie = world.traits[link.trait_id].clone();
        let galley = fitted(ui, &tie.name, FontId::proportional(SMALL_SIZE), 110.0);
        let size = galley.size() + vec2(12.0, 3.0);
        let spots = [0.5, 0.65, 0.35, 0.78, 0.22]
            .map(|it| Rect::from_center_size(line[0].lerp(line[1], it), size));
        let is_free = |spot: &Rect| taken.iter().all(|it| !it.intersects(*spot));
        let rect = spots.into_iter().find(is_free).unwrap_or(spots[0]);
        taken.push(rect);
        let [whose, name] = [holder, to].map(|it| world.name_of(it).unwrap_or_default());
        let among = if tie.many { "among " } else { "" };
        let sentence = format!("{name} is {among}{whose}'s {}", tie.name);
        let sense = if self.is_editable { Sense::click() } else { Sense::hover() };
        let response = widgets::hotspot(ui, rect, ui.make_persistent_id(link), sense, &sentence);
        let fill = if response.hovered() { cx.theme.hovered } else { cx.theme.card };
        ui.painter().rect(rect, 8, fill, cx.theme.outline(), egui::StrokeKind::Inside);
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, cx.theme.text);
        let until = self.facts.ties.until(link);
        let until = until.map(|it| format!(", until {}", self.program.clock().word(it)));
        let response = response.on_hover_text(sentence.clone() + &until.unwrap_or_default());
        Popup::menu(&response).show(|ui| {
            if widgets::menu_item(ui, cx.document.is_compiled(), "Untie") {
                cx.document.edit(format!("Untie {whose} from {name}"), |world| {
                    let mut names = edit::tied(world, holder, &tie);
                    names.retain(|it| it != name);
                    edit::set_tied(world, holder, &tie, &names);
                });
            }
            if widgets::menu_item(ui, true, &format!("Open {}", tie.name)) {
                cx.open_moved(world, ItemKind::Trait.at(link.trait_id.index()));
            }
        });
    }
}
