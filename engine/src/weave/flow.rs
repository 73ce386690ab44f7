//! The order in which a page's lines run, as a graph of steps.

use rustc_hash::FxHashMap;

use super::{Line, ScriptKind};
use crate::names::{closest, normal_form};
use crate::syntax::{Diagnostic, Span};

/// Each suggestion compares every label, so only this many mistakes get one.
const MAX_SUGGESTIONS: usize = 20;

/// A page's steps, in the order in which they are written. It starts at the first.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub steps: Vec<Step>,
    /// The step that each label names.
    pub labels: FxHashMap<String, usize>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The position of its [`Line`].
    pub line: usize,
    pub kind: StepKind,
    /// With none, the conversation ends. For a menu, it is where to go if no choice is open.
    pub next: Option<usize>,
    /// What files call a label, a choice, a menu or the first step. No two on a page are alike.
    pub name: Option<String>,
    pub is_reachable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    Gather,
    /// Offers these choices.
    Menu(Vec<usize>),
    Choice {
        /// It has no text in the menu, and is taken when no other is open.
        is_fallback: bool,
        /// The position of the line with its `?`.
        inclination: Option<usize>,
    },
    /// A line's text and tags, and its `~` or `@`.
    Body,
    Jump(Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Step(usize),
    End,
    /// It has a mistake, and is passed over.
    Broken,
}

impl Flow {
    /// The steps and the labels, with no jump resolved yet.
    pub(super) fn unlinked(source: &str, lines: &[Line]) -> Self {
        let (flow, menus, loose_ends) = Default::default();
        let mut builder = FlowBuilder { source, flow, menus, loose_ends };
        lines.iter().enumerate().for_each(|(position, line)| builder.add(position, line));
        builder.flow
    }

    pub fn of(source: &str, lines: &[Line]) -> Self {
        let mut flow = Self::unlinked(source, lines);
        flow.resolve_jumps(source, lines);
        flow.cut_loops(lines);
        flow.mark_reachable(lines);
        flow.name_steps(source, lines);
        flow
    }

    fn error(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.diagnostics.push(Diagnostic::new(span, message).hint(hint));
    }

    fn resolve_jumps(&mut self, source: &str, lines: &[Line]) {
        for step in &mut self.steps {
            let (StepKind::Jump(target), Some(jump)) = (&mut step.kind, lines[step.line].jump)
            else {
                continue;
            };
            let label = &source[jump.label.range()];
            match self.labels.get(&*normal_form(label)) {
                Some(&to) => *target = Target::Step(to),
                None if matches!(label, "DONE" | "END") => *target = Target::End,
                None => {
                    let labels = self.labels.keys().map(String::as_str).chain(["DONE"]);
                    let is_worth_it = self.diagnostics.len() < MAX_SUGGESTIONS;
                    let fix = is_worth_it.then(|| closest(label, labels)).flatten();
                    let missing = Diagnostic::new(jump.label, format!("no label “{label}”"))
                        .hint(format!("Put `- ({label})` on the line to jump to."));
                    self.diagnostics.push(missing.suggest(fix.map(Into::into)));
                }
            }
        }
    }

    /// The step that is sure to follow another, with no choice or condition between them.
    fn sure_successor(&self, step: usize, lines: &[Line]) -> Option<usize> {
        let step = &self.steps[step];
        let is_conditional = lines[step.line].jump.is_some_and(|jump| jump.condition.is_some());
        match step.kind {
            StepKind::Menu(_) => None,
            StepKind::Jump(Target::Broken) => step.next,
            StepKind::Jump(Target::Step(to)) if !is_conditional => Some(to),
            StepKind::Jump(_) => None,
            _ => step.next,
        }
    }

    /// Breaks each loop with no choice in it at its last step, which can only be a jump.
    fn cut_loops(&mut self, lines: &[Line]) {
        let mut walk_of = vec![None; self.steps.len()];
        for start in 0..self.steps.len() {
            let mut at = Some(start);
            while let Some(step) = at.filter(|&step| walk_of[step].is_none()) {
                walk_of[step] = Some(start);
                at = self.sure_successor(step, lines);
            }
            let Some(first) = at.filter(|&step| walk_of[step] == Some(start)) else { continue };
            let onward = |&step: &usize| self.sure_successor(step, lines).filter(|&it| it != first);
            let last = std::iter::successors(Some(first), onward).max().unwrap_or(first);
            if let (StepKind::Jump(_), Some(jump)) =
                (&self.steps[last].kind, lines[self.steps[last].line].jump)
            {
                self.steps[last].kind = StepKind::Jump(Target::Broken);
                let hint = "Offer a choice between the label and this jump, or jump elsewhere.";
                self.error(jump.label, "this jump makes a loop with no choice in it", hint);
            }
        }
    }

    fn mark_reachable(&mut self, lines: &[Line]) {
        let mut waiting = Vec::from_iter((!self.steps.is_empty()).then_some(0));
        while let Some(at) = waiting.pop() {
            if std::mem::replace(&mut self.steps[at].is_reachable, true) {
                continue;
            }
            let step = &self.steps[at];
            let is_always_open = |&choice: &usize| {
                let choice = lines[self.steps[choice].line].choice.as_ref();
                choice.is_some_and(|it| it.is_sticky && it.conditions.is_empty())
            };
            let is_conditional = lines[step.line].jump.is_some_and(|it| it.condition.is_some());
            let may_go_on = match step.kind {
                StepKind::Menu(ref choices) => {
                    waiting.extend(choices);
                    !choices.iter().any(is_always_open)
                }
                StepKind::Jump(Target::Step(to)) => {
                    waiting.push(to);
                    is_conditional
                }
                StepKind::Jump(Target::End) => is_conditional,
                _ => true,
            };
            waiting.extend(step.next.filter(|_| may_go_on));
        }
    }

    /// Names by text and not by position, so that saves and scenes outlast edits elsewhere.
    fn name_steps(&mut self, source: &str, lines: &[Line]) {
        let mut counts: FxHashMap<_, _> = self.labels.keys().map(|it| (it.clone(), 1)).collect();
        for (at, step) in self.steps.iter_mut().enumerate() {
            let text = match step.kind {
                _ if step.name.is_some() => continue,
                _ if at == 0 => "(opening)".into(),
                StepKind::Choice { is_fallback: true, .. } => "(fallback)".into(),
                StepKind::Choice { .. } => normal_form(&lines[step.line].menu_text(source)).into(),
                StepKind::Menu(_) => format!("(before {})", lines[step.line].menu_text(source)),
                _ => continue,
            };
            let count = counts.entry(text.clone()).or_insert(0);
            *count += 1;
            step.name = Some(if *count == 1 { text } else { format!("{text} #{count}") });
        }
    }
}

/// A menu whose branches have not met yet.
struct OpenMenu {
    step: usize,
    depth: usize,
    /// The steps that go on at the next gather.
    loose_ends: Vec<usize>,
}

struct FlowBuilder<'s> {
    source: &'s str,
    flow: Flow,
    /// The innermost is last.
    menus: Vec<OpenMenu>,
    /// The steps that go on with the next line, unless that is a choice of an open menu.
    loose_ends: Vec<usize>,
}

impl FlowBuilder<'_> {
    fn add(&mut self, position: usize, line: &Line) {
        if let Some(gather) = line.gather {
            while let Some(menu) = self.menus.pop_if(|menu| menu.depth >= gather.depth) {
                self.loose_ends.extend(menu.loose_ends);
            }
            let step = self.push(position, StepKind::Gather);
            self.label(step, gather.label);
        }
        if let Some(choice) = &line.choice {
            let menu = self.menu(position, choice.marks.depth);
            let [both, menu_only, _] = line.text_parts().map(|it| self.source[it.range()].trim());
            let is_fallback = both.is_empty() && menu_only.is_empty();
            if is_fallback && line.jump.is_none() && !choice.has_bare_arrow {
                let hint = "Write it after the mark. For a choice that is taken when no other is open, write `* ->`.";
                self.flow.error(choice.marks.span, "this choice has no text for the menu", hint);
            }
            let step = self.push(position, StepKind::Choice { is_fallback, inclination: None });
            if let StepKind::Menu(choices) = &mut self.flow.steps[menu].kind {
                choices.push(step);
            }
            self.label(step, choice.marks.label);
        }
        let is_inclination = matches!(line.script, Some((ScriptKind::Inclination, _)));
        if is_inclination {
            self.inclination(position, line);
        }
        // Each choice has a body, so that no step's number depends on which braces are conditions.
        let has_text = line.choice.is_some() || !line.text.range().is_empty();
        if has_text
            || line.glue != [false; 2]
            || !line.tags.is_empty()
            || (line.script.is_some() && !is_inclination)
        {
            self.push(position, StepKind::Body);
        }
        if line.jump.is_some() {
            self.push(position, StepKind::Jump(Target::Broken));
        }
    }

    /// Adds a step that follows the loose ends.
    fn push(&mut self, line: usize, kind: StepKind) -> usize {
        let step = self.flow.steps.len();
        self.flow.steps.push(Step { line, kind, next: None, name: None, is_reachable: false });
        for end in self.loose_ends.drain(..) {
            self.flow.steps[end].next = Some(step);
        }
        self.loose_ends.push(step);
        step
    }

    /// The menu that a choice joins, which may be a new one. It leaves no loose ends.
    fn menu(&mut self, line: usize, depth: usize) -> usize {
        let mut joined: Option<OpenMenu> = None;
        while let Some(menu) = self.menus.pop_if(|menu| menu.depth >= depth) {
            let inner = joined.replace(menu);
            self.loose_ends.extend(inner.into_iter().flat_map(|menu| menu.loose_ends));
        }
        let mut menu = joined.unwrap_or_else(|| {
            let step = self.push(line, StepKind::Menu(Vec::new()));
            OpenMenu { step, depth, loose_ends: Vec::new() }
        });
        menu.loose_ends.append(&mut self.loose_ends);
        let step = menu.step;
        self.menus.push(OpenMenu { depth, ..menu });
        step
    }

    fn label(&mut self, step: usize, label: Option<Span>) {
        let Some(span) = label else { return };
        let name = normal_form(&self.source[span.range()]).into_owned();
        if matches!(&*name, "DONE" | "END") {
            let message = format!("`-> {name}` ends the conversation, so it cannot be a label");
            self.flow.error(span, message, "Rename it.");
        } else if self.flow.labels.contains_key(&name) {
            let hint = "Rename one: the name now always means the first.";
            self.flow.error(span, format!("the label “{name}” is used twice"), hint);
        } else {
            self.flow.labels.insert(name.clone(), step);
            self.flow.steps[step].name = Some(name);
        }
    }

    fn inclination(&mut self, position: usize, line: &Line) {
        let choice = self.menus.last().and_then(|menu| match &self.flow.steps[menu.step].kind {
            StepKind::Menu(choices) => choices.last().copied(),
            _ => None,
        });
        match choice.map(|choice| &mut self.flow.steps[choice].kind) {
            Some(StepKind::Choice { inclination: free @ None, .. }) => *free = Some(position),
            Some(_) => {
                self.flow.error(line.span, "this choice has an Inclination already", "Keep one.");
            }
            None => {
                let hint = "Move it. To begin a paragraph with a question mark, write `{\"?\"}`.";
                self.flow.error(line.span, "an Inclination goes under a choice", hint);
            }
        }
    }
}
