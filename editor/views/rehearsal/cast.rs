//! The Cast now tab: where everyone is at the selected moment, what they mean to do, and what they know.

use std::sync::Arc;

use egui::{Role, ScrollArea, Ui, WidgetInfo, vec2};
use greenroom_authoring::explanation::{self, StyledLine, Voice, number};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::Story;
use greenroom_engine::grammar::capitalised;
use greenroom_engine::ids::{ActorId, VariableId};
use greenroom_engine::state::{Cell, Learnt};
use greenroom_engine::world::Bearer;

use super::line;
use super::plot::TraitPlot;
use crate::ui::{Icon, theme, widgets};
use crate::views::Page;
use crate::{Command, Cx};

/// An Actor's Plans, and what she knows, are listed this many at a time.
const PAGE: usize = 10;

#[derive(Default)]
pub(crate) struct CastNow {
    plot: TraitPlot,
    opened: Option<OpenCard>,
}

/// The Actor whose card is open, and its lines for one snapshot.
struct OpenCard {
    actor: ActorId,
    pages: usize,
    of: Arc<Snapshot>,
    plans: Vec<explanation::WaitingPlan>,
    knowledge: Vec<StyledLine>,
    has_more: bool,
}

impl Page for CastNow {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(snapshot) = cx.rehearsal.snapshot().cloned() else { return };
        let story = &snapshot.story;
        if let Some(stale) = self.opened.take_if(|it| !Arc::ptr_eq(&it.of, &snapshot)) {
            let actor = crate::context::rehearsal::same_actor(stale.actor, &stale.of.story, story);
            self.opened = actor.map(|actor| OpenCard::new(&snapshot, actor, stale.pages));
        }
        moment(ui, cx, story);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let margin = egui::Margin { right: 9, bottom: 16, ..Default::default() };
            egui::Frame::new().inner_margin(margin).show(ui, |ui| {
                self.plot.show(ui, cx, &snapshot, self.opened.as_ref().map(|it| it.actor));
                let is_empty = story.facts().cast().next().is_none();
                let gloss = if is_empty { "there are no Actors yet" } else { "" };
                widgets::section(ui, "The cast", gloss);
                for actor in story.facts().cast().chain([ActorId::FATE]) {
                    let id = ui.scope_id().with(story.program().name(actor));
                    widgets::virtualized(ui, id, false, |ui| self.card(ui, cx, &snapshot, actor));
                }
                variables(ui, cx, story);
            });
        });
    }
}

fn moment(ui: &mut Ui, cx: &mut Cx, story: &Story) {
    let title = |ui: &mut Ui, _: &mut Cx| {
        ui.label(theme::strong(capitalised(&story.time())));
        ui.weak(match story.history().ids().next_back() {
            Some(event) => format!("after {}", Voice::new(story).event(event)),
            None => "before the first Event".into(),
        });
    };
    widgets::header(ui, cx, title, |ui, cx| {
        Command::NextEvent.icon_button(ui, cx, Icon::Right);
        Command::StepBack.icon_button(ui, cx, Icon::Left);
    });
}

impl CastNow {
    fn card(&mut self, ui: &mut Ui, cx: &mut Cx, snapshot: &Arc<Snapshot>, actor: ActorId) {
        let story = &snapshot.story;
        let is_open = self.opened.as_ref().is_some_and(|it| it.actor == actor);
        let frame =
            widgets::card_frame(cx.theme, is_open).inner_margin(egui::Margin::symmetric(10, 2));
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let (name, plans) = (story.program().name(actor), story.state().plans[actor].len());
            let count = widgets::plural(plans, "Plan");
            let chip = (plans > 0).then_some((&*count, cx.theme.neutral));
            let whereabouts = explanation::whereabouts(story, actor).to_string();
            let header = line::card_header(ui, &name, &whereabouts, chip);
            header.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, is_open, format!("{name} now"))
            });
            if header.clicked() {
                self.opened = (!is_open).then(|| OpenCard::new(snapshot, actor, 1));
            }
            if let Some(opened) = self.opened.as_mut().filter(|it| it.actor == actor) {
                opened.show(ui, cx);
                ui.add_space(4.0);
            }
        });
    }
}

impl OpenCard {
    fn new(snapshot: &Arc<Snapshot>, actor: ActorId, pages: usize) -> Self {
        let (story, most) = (&snapshot.story, pages * PAGE);
        let (voice, history, plans) =
            (Voice::new(story), story.history(), story.state().plans[actor].len());
        let mut known = history.ids().rev().filter_map(|it| Some((it, history.learnt(it, actor)?)));
        let tell = |(event, how): (_, Learnt)| {
            voice.event(event).then(": ").then(explanation::learning(voice, event, actor, how, &[]))
        };
        Self {
            actor,
            pages,
            of: snapshot.clone(),
            plans: (0..plans.min(most))
                .map(|it| explanation::waiting_plan(story, actor, it))
                .collect(),
            knowledge: known.by_ref().take(most).map(tell).collect(),
            has_more: known.next().is_some() || plans > most,
        }
    }

    /// What she thinks of the others' values of the Trait that is plotted.
    fn views(&self, ui: &mut Ui, cx: &mut Cx) {
        let (voice, facts) = (Voice::new(&self.of.story), self.of.story.facts());
        let Some(plot) = self.of.recording.plot() else { return };
        let others = plot.series.iter().filter(|it| it.bearer != self.actor.into());
        let views = others.take(self.pages * PAGE).map(|it| {
            let view = facts.get(Cell::View(self.actor, it.thing, plot.trait_id));
            voice.value(it.bearer).then(" ").then(voice.value(view))
        });
        if let Some(views) = views.reduce(|line, view| line.then(", ").then(view)) {
            let title = StyledLine::from("Views of ").then(voice.value(plot.trait_id));
            line::weak(ui, cx, &title.then(": ").then(views));
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let snapshot = self.of.clone();
        let (program, facts) = (snapshot.story.program(), snapshot.story.facts());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().interact_size.y = 18.0;
            for (id, definition) in
                program.traits().filter(|(_, it)| it.of == Bearer::Actor && it.kind.is_number())
            {
                let is_plotted = snapshot.recording.plot().is_some_and(|plot| plot.trait_id == id);
                let text =
                    format!("{} {}", definition.name, number(facts.number(self.actor.into(), id)));
                let tint = if is_plotted { cx.theme.good } else { cx.theme.neutral };
                let chip = widgets::chip_button(ui, &text, tint);
                if chip.on_hover_text("Plot it over time").clicked() {
                    let name = definition.name.clone();
                    cx.rehearsal.ask(move |it| it.plot(Some(name)));
                }
            }
        });
        self.views(ui, cx);
        for tie in Voice::new(&snapshot.story).ties_of(self.actor.into()) {
            line::plain(ui, cx, &tie);
        }
        let carried =
            facts.props_in_play().filter(|&it| facts.props[it].carrier == Some(self.actor));
        let carried: Vec<_> = carried.map(|prop| program.name(prop)).collect();
        if !carried.is_empty() {
            ui.weak(format!("Carries {}", carried.join(", ")));
        }
        if !self.plans.is_empty() {
            ui.add_space(5.0);
            ui.label(widgets::caption("Plans"));
        }
        for plan in &self.plans {
            line::plain(ui, cx, &plan.sentence);
            line::indented(ui, |ui| drop(line::weak(ui, cx, &plan.why)));
        }
        ui.add_space(5.0);
        let title = if self.knowledge.is_empty() { "Knows of no Event" } else { "Knows of" };
        ui.label(widgets::caption(title));
        self.knowledge.iter().for_each(|it| drop(line::weak(ui, cx, it)));
        if self.has_more && widgets::quiet_button(ui, "Show more").clicked() {
            *self = Self::new(&snapshot, self.actor, self.pages * 2);
        }
    }
}

fn variables(ui: &mut Ui, cx: &mut Cx, story: &Story) {
    let (voice, values) = (Voice::new(story), &story.facts().variables);
    if values.is_empty() {
        return;
    }
    ui.add_space(6.0);
    let title = widgets::plural(values.len(), "variable");
    widgets::fold(ui, egui::Id::unique("variables now"), &title, false, |ui| {
        for id in VariableId::up_to(values.len()) {
            widgets::virtualized(ui, ui.scope_id().with(("variable", id)), false, |ui| {
                let name = voice.cell(Cell::Variable(id));
                line::plain(ui, cx, &name.then(" is ").then(voice.value(values[id])));
            });
        }
    });
}
