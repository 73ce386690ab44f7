//! "Why not?" and "What would it take?"

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use greenroom_authoring::explanation::{Goal, StyledLine, Voice};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::Program;
use greenroom_engine::ids::{ActorId, VerbId};
use greenroom_engine::world::ItemKind;

use super::line;
use crate::Cx;
use crate::context::rehearsal::worker::WhatIfQuery;
use crate::ui::widgets::{self, Picker};
use crate::ui::{Icon, theme};

/// The question is stored by name, so that it survives edits.
#[derive(Default)]
pub(super) struct WhyNot {
    actor: Option<String>,
    goal: Option<String>,
    answer: Option<WhyNotAnswer>,
}

struct WhyNotAnswer {
    of: Arc<Snapshot>,
    actor: ActorId,
    lines: Vec<StyledLine>,
    query: Option<WhatIfQuery>,
}

impl WhyNot {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, snapshot: &Arc<Snapshot>, most_height: f32) {
        let (program, facts) = (snapshot.story.program(), snapshot.story.facts());
        let everyone = || facts.cast().chain([ActorId::FATE]);
        let named = everyone().find(|&it| self.actor.as_deref() == Some(&program.name(it)));
        let Some(actor) = named.or(cx.rehearsal.turn().map(|it| it.actor)).or(everyone().next())
        else {
            return;
        };
        let question = |ui: &mut Ui, this: &mut Self| {
            let help = "Finds the step that ruled something out.";
            ui.label(theme::strong("Why not?")).on_hover_text(help);
            let names = everyone().map(|actor| program.name(actor));
            let picked =
                Picker::new("Why not: who", &program.name(actor)).pick(ui, names, Clone::clone);
            this.actor = picked.map(String::from).or(this.actor.take());
            let current = this.goal.as_deref().unwrap_or("a Role, Option or Verb");
            let labels = goals(snapshot).map(|goal| label(snapshot, goal));
            if let Some(goal) = Picker::new("Why not: what", current).pick(ui, labels, Clone::clone)
            {
                (this.goal, this.answer) = (Some(goal), None);
            }
        };
        widgets::header(ui, self, question, |ui, this| {
            if this.goal.is_some()
                && widgets::icon_button(ui, Icon::Close, "Stop asking why not").clicked()
            {
                *this = Self::default();
            }
        });
        self.answer.take_if(|it| it.actor != actor || !Arc::ptr_eq(&it.of, snapshot));
        if self.answer.is_none() {
            let find = |asked: &String| goals(snapshot).find(|&it| label(snapshot, it) == *asked);
            let goal = self.goal.as_ref().and_then(find);
            self.goal.take_if(|_| goal.is_none());
            self.answer = goal.map(|goal| WhyNotAnswer::new(snapshot, actor, goal));
        }
        if let Some(WhyNotAnswer { lines, query, .. }) = &self.answer {
            let area =
                ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
            area.auto_shrink([false, true]).show(ui, |ui| {
                lines.iter().for_each(|it| drop(line::plain(ui, cx, it)));
                query.iter().for_each(|&query| what_it_would_take(ui, cx, query, true));
            });
        }
    }
}

impl WhyNotAnswer {
    fn new(snapshot: &Arc<Snapshot>, actor: ActorId, goal: Goal) -> Self {
        let Snapshot { story, explanation, .. } = &**snapshot;
        let lines =
            explanation.why_not(story, actor, goal).into_iter().map(|it| it.then(".")).collect();
        let query = explanation.turn_that_missed(story, actor, goal).map(|turn| (turn, goal));
        Self { of: snapshot.clone(), actor, lines, query }
    }
}

/// The Roles and Options of the Events at hand, then those of the Habits, then every Verb.
fn goals(Snapshot { story, explanation, .. }: &Snapshot) -> impl Iterator<Item = Goal> {
    let program: &Program = story.program();
    let mut verbs: Vec<_> =
        explanation.cycles.iter().map(|it| story.history()[it.event].sentence.verb).collect();
    verbs.dedup();
    let replies = verbs.into_iter().flat_map(|verb| program.roles_of(verb).iter().copied());
    let habits =
        program.role_ids().filter(|&it| program.role_path(it).item.kind == ItemKind::Habit);
    let with_options = |role| {
        let options = program.options_of(role).iter().copied().map(Goal::Option);
        std::iter::once(Goal::Role(role)).chain(options)
    };
    let every_verb = VerbId::up_to(program.world().verbs.len()).map(Goal::Verb);
    replies.chain(habits).flat_map(with_options).chain(every_verb)
}

fn label(Snapshot { story, .. }: &Snapshot, goal: Goal) -> String {
    let program = story.program();
    match goal {
        Goal::Role(role) if program.role_path(role).item.kind == ItemKind::Habit => {
            format!("the Habit {}", program.role_name(role))
        }
        Goal::Role(role) => format!("the Role {}", program.role_name(role)),
        Goal::Option(option) => {
            let (role, name) = (program.role_of(option), Voice::new(story).option(option, &[]));
            let earlier = program.options_of(role).iter().take_while(|&&it| it != option);
            let twins =
                earlier.filter(|&&it| program.verb_of(it) == program.verb_of(option)).count();
            let which = if twins > 0 { format!(" ({})", twins + 1) } else { String::new() };
            format!("the Option {name}{which}, as {}", program.role_name(role))
        }
        Goal::Verb(verb) => format!("the Verb {}", program.name(verb)),
    }
}

/// The smallest change that would bring about the query's Role or Option, with a button to try it.
/// If there is none, nothing is shown unless it `was_asked` for.
pub(super) fn what_it_would_take(ui: &mut Ui, cx: &mut Cx, query: WhatIfQuery, was_asked: bool) {
    match cx.rehearsal.what_if(query) {
        Some(Some(change)) => {
            let button = line::with_button(ui, cx, &change.sentence, "Try it", cx.theme.good)
                .accessible_name(format!("Try it: {}", change.sentence))
                .on_hover_text("Makes the change just before this turn, in a new branch.");
            if button.clicked() {
                cx.rehearsal.moves_form = true;
                cx.rehearsal.ask(move |it| it.try_out(change));
            }
        }
        Some(None) if was_asked => {
            drop(ui.weak("No single Trait, Mood or view was found to turn it."))
        }
        None if was_asked => drop(ui.weak("Working out what it would take…")),
        _ => {}
    }
}
