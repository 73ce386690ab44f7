//! The guided first scene: a bar that says what to do next, and a highlight on the control to use.

mod highlight;
mod steps;

use egui::{Align, Context, Frame, Layout, Margin, Panel, Rect, ScrollArea, Sense, Ui, vec2};
use greenroom_authoring::rehearsal::Rehearsal;
use greenroom_engine::file::{self, Assets};

use self::highlight::Highlight;
use self::steps::{Cue, STEPS};
use super::manual::{Manual, markdown, render};
use crate::context::View;
use crate::document::{Document, Revision};
use crate::ui::theme::{self, BODY_SIZE};
use crate::ui::{Icon, Theme, widgets};
use crate::{Command, Cx};

const NEXT: &str = "Next step";
const FINISH: &str = "Finish";
const BUTTONS_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct Guide {
    /// Whether the first-run invitation is showing.
    pub(crate) is_offered: bool,
    is_shown: bool,
    /// The document that holds the scene, until the guide is finished.
    scene: Option<Revision>,
    step: usize,
    /// How many steps have been done. They stay done, whatever happens next.
    done: usize,
    cue: Option<Cue>,
    highlight: Highlight,
}

/// Replaces the document with the guided scene, which the guide then starts on.
pub(crate) fn open_scene(cx: &mut Cx) {
    let world = file::from_ron(include_str!("start.ron")).expect("the tests follow the guide");
    cx.replace_document(Document::new(world, None, Assets::default()));
    cx.document.milestones.starts_guide = true;
    cx.navigation.show(View::Rehearsal);
}

impl Guide {
    /// Where the control is that it points at.
    pub fn points_at(&self) -> Option<Rect> {
        self.highlight.rect
    }

    /// Shows the guide again. Returns false if its scene is no longer open.
    pub(crate) fn resume(&mut self, cx: &Cx) -> bool {
        self.is_shown = self.scene == Some(cx.document.identity());
        self.is_shown
    }

    /// Call before the views are drawn.
    pub(crate) fn bar(&mut self, ui: &mut Ui, cx: &mut Cx, manual: &Manual) {
        if std::mem::take(&mut cx.document.milestones.starts_guide) {
            let (scene, highlight) =
                (Some(cx.document.identity()), std::mem::take(&mut self.highlight));
            *self = Self { is_shown: true, scene, highlight, ..Self::default() };
        }
        self.is_shown &= self.scene == Some(cx.document.identity());
        let fill = cx.theme.card.lerp_to_gamma(highlight::COLOUR, 0.07);
        let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 8));
        if self.is_shown {
            self.highlight.prepare(ui);
            Panel::bottom("guide")
                .resizable(false)
                .frame(frame)
                .show(ui, |ui| self.step(ui, cx, manual));
        } else {
            self.highlight.hide(ui);
            if self.is_offered {
                Panel::bottom("guide's offer").frame(frame).show(ui, |ui| self.offer(ui, cx));
            }
        }
    }

    /// Call after the views are drawn.
    pub(crate) fn point(&mut self, ctx: &Context, cx: &mut Cx) {
        let Guide { is_shown, cue, highlight, .. } = self;
        highlight.show(ctx, cue.as_ref().filter(|_| *is_shown && cx.dialogs.is_empty()));
    }

    fn offer(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let invite = |ui: &mut Ui, cx: &mut Cx| {
            ui.label(theme::strong("New to Greenroom?"));
            if widgets::primary_button(ui, "Build a first scene").clicked() {
                cx.send(Command::FirstScene);
            }
            ui.weak("A guide takes you from one Role to a story that you can share.");
        };
        widgets::header(ui, cx, invite, |ui, _| {
            self.is_offered &= !widgets::icon_button(ui, Icon::Close, "Not now").clicked();
        });
    }

    fn step(&mut self, ui: &mut Ui, cx: &mut Cx, manual: &Manual) {
        let (index, step) = (self.step, &STEPS[self.step]);
        let cue = if index < self.done { None } else { (step.check)(cx).err() };
        if cue.is_none() {
            self.done = self.done.max(index + 1);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let heading = |ui: &mut Ui, guide: &mut Self| guide.heading(ui);
        widgets::header(ui, self, heading, |ui, guide| {
            guide.is_shown &= !widgets::icon_button(ui, Icon::Close, "Close the guide").clicked();
        });
        let is_done = cue.is_none();
        let cue = cue.unwrap_or_else(|| steps::cue(step.result, [NEXT, FINISH]));
        let is_hidden = !is_done && self.highlight.is_detour && self.highlight.rect.is_some();
        let aside =
            if is_hidden { " *First click what is ringed, to bring it into view.*" } else { "" };
        // In a small window the guide leaves room for what it talks about.
        let height = ui.content_rect().height() * 0.25;
        let area =
            ScrollArea::vertical().id_salt(index).max_height(height).min_scrolled_height(height);
        area.stick_to_bottom(is_done).show(ui, |ui| {
            self.line(ui, cx, manual, step.lesson, None);
            self.line(ui, cx, manual, &format!("{}{aside}", cue.words), Some(is_done));
        });
        self.cue = Some(cue);
    }

    /// The step's title, the progress dots and the back button.
    fn heading(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let (dots, _) =
            ui.allocate_exact_size(vec2(STEPS.len() as f32 * 12.0, 12.0), Sense::hover());
        for index in 0..STEPS.len() {
            let colour = match index {
                _ if index < self.done => theme.accent,
                _ if index == self.step => highlight::COLOUR.gamma_multiply(0.9),
                _ => theme.hovered,
            };
            let centre = dots.left_center() + vec2(4.0 + index as f32 * 12.0, 0.0);
            ui.painter().circle_filled(centre, if index == self.step { 4.5 } else { 3.0 }, colour);
        }
        let title = format!("{}. {}", self.step + 1, STEPS[self.step].title);
        ui.label(egui::RichText::new(title).font(theme::semibold(15.0)));
        if self.step > 0 && widgets::icon_button(ui, Icon::Left, "Previous step").clicked() {
            self.step -= 1;
        }
    }

    /// A line of Markdown. A task has a status icon, and a Next button once it is done.
    fn line(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        manual: &Manual,
        words: &str,
        is_done: Option<bool>,
    ) {
        ui.horizontal_top(|ui| {
            ui.set_min_height(if is_done.is_some() { theme::CONTROL_HEIGHT + 4.0 } else { 0.0 });
            let (mark, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
            let ring = highlight::COLOUR.gamma_multiply(0.9);
            match is_done {
                Some(true) => Icon::Check.image(18.0, cx.theme.accent).paint_at(ui, mark),
                Some(false) => Icon::Right.image(18.0, ring).paint_at(ui, mark),
                None => ui.multiply_opacity(0.8),
            }
            let room = vec2((ui.available_width() - BUTTONS_WIDTH).max(120.0), 0.0);
            ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                for block in markdown::parse(words) {
                    if let markdown::Block::Paragraph(spans) = block
                        && let Some(link) = render::text(ui, &spans, BODY_SIZE + 1.0)
                    {
                        manual.open_at(ui, link);
                    }
                }
            });
            if is_done == Some(true) {
                self.onward(ui, cx);
            }
        });
    }

    fn onward(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let is_last = self.step + 1 == STEPS.len();
        ui.add_space(8.0);
        match widgets::primary_button(ui, if is_last { FINISH } else { NEXT }).clicked() {
            true if is_last => self.scene = None,
            true => {
                self.step += 1;
                // The mark belongs to the last step, and takes room from the account.
                cx.rehearsal.ask(Rehearsal::forget_difference);
            }
            false => {}
        }
    }
}
