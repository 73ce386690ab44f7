//! The column of views at the left edge.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::Cx;
use crate::context::{View, ViewLocation};
use crate::ui::widgets::small_text;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, icons_only: bool) {
    let views = || View::located(ViewLocation::Rail);
    let count = views().count() as f32;
    let (least, most) = if icons_only { (26.0, 40.0) } else { (46.0, 54.0) };
    let height = ((ui.available_height() - 4.0) / count).floor().clamp(least, most);
    let size = vec2(ui.available_width(), height);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        for view in views() {
            let selected = cx.navigation.view().on_rail() == view;
            let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, view.title()));
            let colour = match (selected, response.hovered()) {
                (true, _) => cx.theme.accent,
                (false, true) => cx.theme.text,
                (false, false) => cx.theme.weak,
            };
            if selected {
                ui.painter().rect_filled(rect, 0, colour.gamma_multiply(0.08));
                ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, colour);
            }
            let centre = rect.center() - vec2(0.0, if icons_only { 0.0 } else { 8.0 });
            view.icon()
                .image(20.0, colour)
                .paint_at(ui, Rect::from_center_size(centre, Vec2::splat(20.0)));
            if icons_only {
                response = response.on_hover_text(view.title());
            } else {
                small_text(ui, centre + vec2(0.0, 13.0), Align2::CENTER_TOP, view.title(), colour);
            }
            if response.clicked() {
                cx.navigation.show(view);
            }
        }
    });
}
