//! The rows for how the web page looks, with a preview.

use egui::{Align, Frame, Image, Layout, TextEdit, Ui, vec2};
use greenroom_authoring::export;
use greenroom_authoring::look::{Colour, Palette, THEMES};
use greenroom_engine::world::{Field, Label, Look};

use super::asset;
use crate::Cx;
use crate::context::{blocking_tasks, dialogs};
use crate::fields::Form;
use crate::ui::story_style::StoryStyle;
use crate::ui::{thumbnails, widgets, window};

pub(super) fn show(form: &mut Form, look: &mut Look) {
    form.section("The page", "how the story looks to players");
    let help = "Its colours, typefaces and ornaments. The rows below change any of them.";
    let mut chosen = look.theme;
    form.row(Look::theme, "Theme", help).edit(&mut chosen, |ui, cx, chosen| {
        ui.horizontal_wrapped(|ui| {
            for (theme, name) in THEMES {
                ui.selectable_value(chosen, theme, name);
            }
        });
        previews(ui, cx, look);
        if ui.button("Preview in the browser").clicked() {
            cx.later(open_in_browser);
        }
    });
    look.theme = chosen;

    let is_own = look.font.is_some()
        || [&look.paper, &look.ink, &look.accent, &look.style_sheet]
            .iter()
            .any(|it| !it.is_empty());
    let title = format!(
        "Your own colours, typeface and style sheet{}",
        if is_own { ": in use" } else { "" }
    );
    form.fold("look", &title, |form| own_style(form, look));
    let help = "Shown above the title. It is copied into the world's folder.";
    asset::row(form, Look::cover, "Cover", help, &mut look.cover);
}

fn own_style(form: &mut Form, look: &mut Look) {
    let shown = Palette::of(look, false);
    let help = "Once you choose it, the page is the same for readers who prefer light or dark.";
    colour(form, Look::paper, "Paper", help, &mut look.paper, shown.paper);
    colour(form, Look::ink, "Ink", help, &mut look.ink, shown.ink);
    let help = "For names and ornaments. It is made lighter or darker if it could not be read.";
    colour(form, Look::accent, "Accent", help, &mut look.accent, shown.accent);
    let help = "It goes into every export, so its licence must allow that.";
    asset::row(form, Look::font, "Typeface", help, &mut look.font);
    let help = "CSS for #story, #turn and the other parts that the manual lists.";
    form.row(Look::style_sheet, "Style sheet", help).edit(&mut look.style_sheet, |ui, _, css| {
        let field = TextEdit::multiline(css).hint_text("#cover h1 { letter-spacing: .1em; }");
        let field = field.font(egui::TextStyle::Monospace).desired_width(f32::INFINITY);
        ui.add(field.desired_rows(3)).accessible_name("Style sheet");
    });
}

fn colour(
    form: &mut Form,
    field: Field,
    label: &str,
    help: &str,
    text: &mut String,
    shown: Colour,
) {
    form.row(field, label, help).inline(text, |ui, _, text| {
        let mut picked = Colour::parse(text).unwrap_or(shown);
        let button = ui.color_edit_button_srgb(&mut picked.0);
        if button.accessible_name(format!("Pick the {}", label.to_lowercase())).changed() {
            *text = picked.to_string();
        }
        let field = TextEdit::singleline(text).hint_text("the theme's").desired_width(115.0);
        ui.add(field).accessible_name(label);
        if !text.is_empty() && widgets::quiet_button(ui, "Use the theme's").clicked() {
            text.clear();
        }
    });
}

/// The page in small, as a reader who prefers light sees it, and one who prefers dark.
fn previews(ui: &mut Ui, cx: &Cx, look: &Look) {
    let (owner, assets) = (thumbnails::owner(&cx.document), &cx.document.assets);
    let style = |is_dark| StoryStyle::new(look, is_dark).with_font(ui, owner, assets, look);
    let mut styles = vec![style(false), style(true)];
    styles.dedup();
    let size = vec2((ui.available_width() / 2.0 - ui.spacing().item_spacing.x).min(280.0), 0.0);
    ui.horizontal_top(|ui| {
        for style in styles {
            let layout = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(size, layout, |ui| preview(ui, cx, look, style));
        }
    });
}

fn preview(ui: &mut Ui, cx: &Cx, look: &Look, style: StoryStyle) {
    let (world, radius) = (cx.document.world(), style.radius * 2 / 3);
    let frame = |fill| Frame::new().fill(fill).stroke((1.0, style.rule));
    frame(style.paper).corner_radius(7).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.with_layout(Layout::top_down(style.align), |ui| {
            let (owner, assets) = (thumbnails::owner(&cx.document), &cx.document.assets);
            let cover = look.cover.as_ref().and_then(|it| thumbnails::get(ui, owner, assets, it));
            if let Some(Ok(texture)) = cover {
                let image =
                    Image::new(&texture).fit_to_exact_size(vec2(ui.available_width(), 70.0));
                ui.add(image.corner_radius(radius).alt_text("Cover"));
            }
            style.text(20.0, style.title).label(ui, &world.title);
            let rule = ui.allocate_space(vec2(36.0, 8.0)).1;
            ui.painter().hline(rule.x_range(), rule.center().y, (1.5, style.accent));
        });
        style.text(13.0, style.read).label(ui, "What she has read so far.");
        style.text(13.0, style.ink).label(ui, "What has just happened.");
        style.text(13.0, style.faint).label(ui, world.presentation.label(Label::Prompt));
        for (fill, colour) in [(style.wash, style.accent), (style.card, style.ink)] {
            frame(fill).corner_radius(radius).inner_margin(vec2(9.0, 3.0)).show(ui, |ui| {
                ui.take_available_width();
                style.text(12.5, colour).label(ui, "A choice");
            });
        }
    });
}

/// Exports the page to Greenroom's own folder, and opens it.
fn open_in_browser(cx: &mut Cx) {
    let folder = eframe::storage_dir(window::APP_ID).unwrap_or_else(std::env::temp_dir);
    let (world, assets) = (cx.world(), cx.document.assets.clone());
    let write = move || {
        // If the folder cannot be made, exporting fails and says why.
        _ = std::fs::create_dir_all(&folder);
        let path = folder.join("preview.html");
        export::export(&world, &assets, &path).map(|_| path)
    };
    blocking_tasks::run(cx, "Exporting", write, |cx, written| match written {
        Ok(path) => cx.egui.open_url(egui::OpenUrl::new_tab(path.display())),
        Err(error) => dialogs::report(cx, "The preview could not be made", error),
    });
}
