//! Under an Inclination or a Desirable script, a bar for each Actor who would take the Role.

use egui::{
    Rect, Role, Sense, TextStyle, TextWrapMode, Ui, UiBuilder, WidgetInfo, WidgetText, pos2, vec2,
};
use greenroom_authoring::explanation::number;
use greenroom_engine::record::Weighed;
use greenroom_engine::story::{OptionPreview, RolePreview};
use greenroom_engine::world::{Field, FieldPath, PlayedBy, Reply};
use greenroom_engine::{Program, World};

use crate::Cx;
use crate::ui::{Theme, widgets};

/// A larger cast is truncated until the author asks for all of it.
const USUAL_CAST: usize = 16;
const CELL: egui::Vec2 = vec2(96.0, 21.0);
const GAP: f32 = 14.0;

/// One Actor's bar.
struct Bar<'b> {
    program: &'b Program,
    preview: &'b RolePreview,
    weighing: &'b OptionPreview,
    /// The socket whose words are being scored, or none for the Inclination.
    socket: Option<usize>,
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, place: FieldPath, name: &str) {
    let socket = match place.field {
        field if field == Reply::inclination => None,
        Field::Desirable(socket) => Some(socket),
        _ => return,
    };
    // With no script every word scores the same, and bars would say nothing.
    if socket.is_some() && cx.document.world().script_at(place).is_none_or(str::is_empty) {
        return;
    }
    let (everyone, last_shown) =
        (ui.make_persistent_id("everyone"), ui.make_persistent_id("shown"));
    let shows_all = ui.data(|data| data.get_temp(everyone)).unwrap_or(false);
    let players = players(cx.document.world(), place);
    let most = if shows_all { players } else { players.min(USUAL_CAST) };
    if most == 0 {
        return;
    }
    let least = if socket.is_some() { CELL.x * 1.6 } else { CELL.x };
    let (top, width) = (ui.cursor().min, ui.available_width());
    let columns = (((width + GAP) / (least + GAP)) as usize).max(1);
    let cell = vec2(((width + GAP) / columns as f32 - GAP).min(least * 1.3), CELL.y);
    let step = cell + vec2(GAP, 3.0);
    let cell_at = |index: usize| {
        let corner = step * vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(top + corner + vec2(0.0, 3.0), cell)
    };
    let size = |bars: usize| {
        let cells = bars + usize::from(bars < players);
        vec2(width, cells.div_ceil(columns) as f32 * step.y + 4.0)
    };
    // Off screen they keep their last height, so that the form does not shift.
    let mut count = ui.data(|data| data.get_temp(last_shown)).unwrap_or(most).min(most);
    let is_near = ui.clip_rect().expand(200.0).intersects(Rect::from_min_size(top, size(count)));
    let previews = is_near.then(|| cx.fields.role_previews.of(&cx.document, place, most));
    if let Some(previews) = previews.flatten() {
        let program = &previews.program;
        let shown: Vec<_> = match shows_all {
            true => previews.actors.iter().take(most).collect(),
            false => previews.likely().take(most).collect(),
        };
        count = shown.len();
        ui.data_mut(|data| data.insert_temp(last_shown, count));
        let id = cx.document.id_at(place);
        let mut options = shown.iter().flat_map(|it| &it.options).map(|it| it.option);
        let option = options.find(|&option| previews.id_of(option) == id);
        let is_this = |it: &&OptionPreview| Some(it.option) == option;
        for (index, preview) in shown.into_iter().enumerate() {
            let Some(weighing) = preview.options.iter().find(is_this) else { continue };
            Bar { program, preview, weighing, socket }.show(ui, cell_at(index), name);
        }
    }
    ui.allocate_space(size(count));
    if count < players {
        let more = format!("{} more", players - count);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(cell_at(count)));
        let button = widgets::chip_button(ui, &more, cx.theme.neutral)
            .accessible_name(format!("{name}: {more}"))
            .on_hover_text(
                "Show everyone, even those who would not take this Role as the story opens",
            );
        if button.clicked() {
            ui.data_mut(|data| data.insert_temp(everyone, true));
        }
    }
}

/// How many Actors could play the Role, to reserve height before the previews arrive.
fn players(world: &World, place: FieldPath) -> usize {
    let cast = world.actors.iter().filter(|actor| actor.active).count();
    match world.role_at(place).and_then(|role| world.role_body(role)).map(|role| role.played_by) {
        Some(PlayedBy::Cast) => cast,
        Some(PlayedBy::Anyone) => cast + 1,
        Some(PlayedBy::Fate) => 1,
        None => 0,
    }
}

impl Bar<'_> {
    fn value(&self) -> Option<f32> {
        match self.socket {
            Some(socket) => self.scores(socket).map(|(_, score)| score).reduce(f32::max),
            None => self.weighing.inclination,
        }
    }

    fn scores(&self, socket: usize) -> impl Iterator<Item = (String, f32)> {
        let scores = self.weighing.scores.iter().filter(move |it| it.0 == socket);
        scores.map(|&(_, word, score)| (self.program.name(word).into(), score))
    }

    fn is_chosen(&self) -> bool {
        self.preview.fits && self.preview.chosen == Some(self.weighing.option)
    }

    fn title(&self) -> String {
        let actor = self.program.name(self.preview.actor);
        match self.socket.map(|socket| self.weighing.words.get(socket)) {
            Some(Some(&word)) => format!("{actor} → {}", self.program.name(word)),
            None if self.is_chosen() => format!("✓ {actor}"),
            _ => actor.into(),
        }
    }

    fn show(&self, ui: &Ui, rect: Rect, field: &str) {
        let id = ui.make_persistent_id(self.preview.actor);
        let response = ui.interact(rect, id, Sense::hover());
        let figure = self.value().map_or("–".into(), number);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{field}: {} {figure}", self.title()))
        });
        if !ui.is_rect_visible(rect) {
            return;
        }
        let theme = Theme::of(ui);
        let is_open = self.preview.fits && self.weighing.weighed != Weighed::Closed;
        let fade = if is_open { 1.0 } else { 0.6 };
        let (ink, fill) = match self.is_chosen() {
            true => (theme.good.text, theme.accent),
            false => (theme.weak.gamma_multiply(fade), theme.weak.gamma_multiply(0.7 * fade)),
        };
        let lay_out = |text: &str, width: f32| {
            WidgetText::from(text).into_galley(
                ui,
                Some(TextWrapMode::Truncate),
                width,
                TextStyle::Small,
            )
        };
        let figure = lay_out(&figure, rect.width());
        let title = lay_out(&self.title(), rect.width() - figure.size().x - 4.0);
        ui.painter().galley(rect.left_top() + vec2(title.size().x + 4.0, 0.0), figure, ink);
        ui.painter().galley(
            rect.left_top(),
            title,
            if is_open && !self.is_chosen() { theme.text } else { ink },
        );
        let track = rect.with_min_y(rect.bottom() - 4.0);
        ui.painter().rect_filled(track, 2, theme.border);
        let reach = self.value().unwrap_or(0.0).clamp(-1.0, 1.0) * track.width() / 2.0;
        let end = pos2(track.center().x + reach, track.bottom());
        ui.painter().rect_filled(
            Rect::from_two_pos(track.center_top(), end).expand2(vec2(0.75, 0.0)),
            1,
            fill,
        );
        response.on_hover_ui(|ui| self.explain(ui));
    }

    fn explain(&self, ui: &mut Ui) {
        ui.set_max_width(ui.spacing().tooltip_width);
        let (program, preview) = (self.program, self.preview);
        let actor = program.name(preview.actor);
        ui.weak(match &preview.premise {
            Some(premise) => format!("Suppose that, as the story opens, {premise}."),
            None => "As the story opens:".into(),
        });
        if !preview.fits {
            ui.label(format!("{actor} would not take this Role then. If {actor} did:"));
        }
        if let Some(socket) = self.socket {
            for (word, score) in self.scores(socket).take(USUAL_CAST) {
                ui.label(format!("{word}: {}", number(score)));
            }
            return widgets::and_more(ui, self.scores(socket).count(), USUAL_CAST);
        }
        for weighing in &preview.options {
            let verb =
                program.verb_of(weighing.option).map_or("do nothing".into(), |it| program.name(it));
            let outcome = match weighing.weighed {
                Weighed::Inclination(value) => number(value),
                Weighed::Closed => "not open".into(),
                Weighed::NoWord(_) => "no Acceptable word".into(),
                Weighed::Failed => "its script fails".into(),
            };
            match preview.chosen == Some(weighing.option) {
                true => ui.colored_label(
                    Theme::of(ui).good.text,
                    format!("{verb}: {outcome}, {actor}'s choice"),
                ),
                false => ui.label(format!("{verb}: {outcome}")),
            };
        }
    }
}
