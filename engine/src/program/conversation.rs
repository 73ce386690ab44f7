//! A Verb's conversation, compiled.

use super::Program;
use super::builder::Builder;
use super::scopes::scope_at;
use crate::ids::{LineId, ScriptId, VerbId};
use crate::names::normal_form;
use crate::script::{self, Analysis, Node, Scope, Script, Vocabulary};
use crate::syntax::{Diagnostic, Span};
use crate::template::{self, Template};
use crate::weave::{self, Flow, Line, ScriptKind, Step, StepKind};
use crate::world::{Field, FieldPath, Type, World};

/// A Verb's page of lines and choices.
#[derive(Debug)]
pub struct Conversation {
    /// Its lines, as they were read.
    #[doc(hidden)]
    pub lines: Vec<Line>,
    /// The order in which they run.
    #[doc(hidden)]
    pub flow: Flow,
    /// By line.
    pub(crate) code: Vec<LineCode>,
    /// Failures of its texts and of its flow are recorded under this.
    pub(crate) id: ScriptId,
}

#[derive(Debug, Default)]
pub(crate) struct LineCode {
    pub conditions: Vec<Script>,
    /// As in [`Line::text_parts`].
    pub text: [Template; 3],
    pub script: Option<Script>,
    pub jump_if: Option<Script>,
}

impl LineCode {
    fn scripts_mut(&mut self) -> impl Iterator<Item = &mut Script> {
        // In the order of `Line::scripts`.
        self.conditions.iter_mut().chain(&mut self.jump_if).chain(&mut self.script)
    }
}

impl Builder<'_> {
    pub(super) fn conversation(&mut self, place: FieldPath, source: &str) -> Option<Conversation> {
        if source.trim().is_empty() {
            return None;
        }
        let scope = scope_at(self.world, self.vocabulary, place);
        let (mut conversation, analysis) =
            compile(self.world, self.vocabulary, &scope, source, &mut self.variants);
        conversation.id = self.record_analysis(place, source, &analysis);
        // The page lists the problems and references. Each script needs only an id and an address.
        for (line, code) in conversation.lines.iter().zip(&mut conversation.code) {
            for ((kind, span), script) in line.scripts().zip(code.scripts_mut()) {
                let place = place.with(Field::in_conversation(kind, span.range().start));
                script.id = self.record_analysis(place, "", &Analysis::default());
            }
        }
        Some(conversation).filter(|it| !it.flow.steps.is_empty())
    }
}

/// Compiles a page. The analysis has spans of the whole page, and no types.
pub(super) fn compile(
    world: &World,
    vocabulary: &Vocabulary,
    scope: &Scope,
    source: &str,
    variants: &mut usize,
) -> (Conversation, Analysis) {
    let weave::Weave { mut lines, diagnostics, .. } = weave::parse(source);
    let scope = Scope { labels: Some(weave::labels(source, &lines).into()), ..scope.clone() };
    let analysis = Analysis { diagnostics, ..Analysis::default() };
    let explained = analysis.diagnostics.iter().map(|mistake| mistake.span).collect();
    let mut compiler = Compiler { world, vocabulary, source, scope, variants, analysis, explained };
    let code = lines.iter_mut().map(|line| compiler.line(line)).collect();
    let (mut analysis, mut flow) = (compiler.analysis, Flow::of(source, &lines));
    analysis.diagnostics.append(&mut flow.diagnostics);
    analysis.warnings.extend(unreachable(&lines, &flow));
    for all in [&mut analysis.diagnostics, &mut analysis.warnings] {
        all.sort_by_key(|mistake| mistake.span.start);
        number_lines(source, all);
    }
    (Conversation { lines, flow, code, id: ScriptId::default() }, analysis)
}

/// Says on which line each of some sorted diagnostics is.
fn number_lines(source: &str, diagnostics: &mut [Diagnostic]) {
    let (mut number, mut counted) = (1, 0);
    for diagnostic in diagnostics {
        let at = diagnostic.span.range().start;
        number += weave::line_number(&source[counted..], at - counted) - 1;
        counted = at;
        diagnostic.message = format!("line {number}: {}", diagnostic.message);
    }
}

/// A warning for each stretch of lines that nothing leads to.
fn unreachable(lines: &[Line], flow: &Flow) -> impl Iterator<Item = Diagnostic> {
    let stretches = flow.steps.chunk_by(|a, b| a.is_reachable == b.is_reachable);
    let firsts = stretches.filter(|steps| !steps[0].is_reachable).filter_map(|steps| {
        // ink needs a last `-> END` even where nothing comes to it.
        steps.iter().find(|step| matches!(step.kind, StepKind::Body | StepKind::Choice { .. }))
    });
    firsts.map(|step| {
        Diagnostic::new(lines[step.line].span, "this can never be reached").hint(
            "Every way here jumps elsewhere first. Give it a label and jump to it, or delete it.",
        )
    })
}

struct Compiler<'c> {
    world: &'c World,
    vocabulary: &'c Vocabulary,
    source: &'c str,
    scope: Scope,
    variants: &'c mut usize,
    analysis: Analysis,
    /// What the page's own parser has reported, which needs no second message.
    explained: Vec<Span>,
}

impl Compiler<'_> {
    fn line(&mut self, line: &mut Line) -> LineCode {
        let mut conditions = Vec::new();
        for &span in line.choice.iter().flat_map(|choice| &choice.conditions) {
            let (script, analysis) = self.check(span, Some(Type::Condition));
            if !analysis.diagnostics.is_empty() && self.is_text(span) {
                break;
            }
            self.report(span, analysis);
            conditions.push(script);
        }
        line.keep_conditions(conditions.len());
        let gives = |kind| match kind {
            ScriptKind::Condition => Type::Condition,
            ScriptKind::Effect => Type::Effect,
            ScriptKind::Chooser => Type::Actor,
            ScriptKind::Inclination => Type::Number,
        };
        let jump_if = line.jump.and_then(|jump| jump.condition);
        LineCode {
            conditions,
            text: line.text_parts().map(|span| self.template(span)),
            script: line.script.map(|(kind, span)| self.script(span, gives(kind))),
            jump_if: jump_if.map(|span| self.script(span, Type::Condition)),
        }
    }

    /// Whether braces hold something to print, as `{item}` does.
    fn is_text(&mut self, span: Span) -> bool {
        let (script, analysis) = self.check(span, None);
        let gives = analysis.type_at(script.root.span);
        // A number is more likely a condition that lacks its comparison.
        analysis.diagnostics.is_empty() && gives.is_some_and(|it| it != Type::Number)
    }

    fn check(&mut self, span: Span, gives: Option<Type>) -> (Script, Analysis) {
        self.scope.gives = gives;
        let source = &self.source[span.range()];
        let mut compiled = script::compile(self.world, self.vocabulary, &self.scope, source);
        if compiled.root.is_none() {
            let hint = match gives {
                Some(Type::Actor) => "Name who chooses, as in `@ object`.",
                Some(Type::Number) => "Give a number, as in `? me.Timid_Bold`.",
                Some(Type::Effect) => "Give an effect, as in `~ raise(object.Fearful_Angry, 0.2)`.",
                _ => "Write a condition, or take the braces out.",
            };
            let blank = Diagnostic::new(Span::new(0, source.len()), "a script is missing");
            compiled.analysis.diagnostics.push(blank.hint(hint));
        }
        let root = compiled.root.unwrap_or(Node::BROKEN);
        (Script::new(ScriptId::default(), root), compiled.analysis)
    }

    fn script(&mut self, span: Span, gives: Type) -> Script {
        let (script, analysis) = self.check(span, Some(gives));
        self.report(span, analysis);
        script
    }

    fn template(&mut self, span: Span) -> Template {
        let source = &self.source[span.range()];
        if source.is_empty() {
            return Template::new();
        }
        self.scope.gives = None;
        let (template, analysis) =
            template::compile(self.world, self.vocabulary, &self.scope, source, self.variants);
        self.report(span, analysis);
        template
    }

    fn report(&mut self, span: Span, mut analysis: Analysis) {
        let next = self.explained.partition_point(|it| it.start < span.start);
        if self.explained.get(next).is_some_and(|&it| span.contains(it)) {
            analysis.diagnostics.clear();
        }
        // In ink, a label gives the number of visits.
        for mistake in &mut analysis.diagnostics {
            let word = self.source.get(mistake.span.shifted(span.range().start).range());
            let is_label =
                |word| self.scope.labels.as_ref().is_some_and(|it| it.contains_key(word));
            if word.is_some_and(is_label) && mistake.message.starts_with("expected a number") {
                mistake.hint = Some(weave::LABELS_DO_NOT_COUNT.into());
            }
        }
        analysis.types.clear();
        self.analysis.append(analysis, span.range().start);
    }
}

impl Program {
    /// A Verb's conversation, unless its page is blank.
    pub fn conversation(&self, verb: VerbId) -> Option<&Conversation> {
        self.verbs[verb].conversation.as_deref()
    }

    pub(crate) fn step(&self, id: LineId) -> (&Conversation, &Step) {
        let conversation = self.conversation(id.verb()).expect("a line is of a conversation");
        (conversation, &conversation.flow.steps[id.step()])
    }

    /// What files call a line: its label, or else its text in the menu. No two of a Verb's are alike.
    pub fn line_name(&self, id: LineId) -> &str {
        self.step(id).1.name.as_deref().unwrap_or_default()
    }

    /// The line that has this [name](Self::line_name).
    pub fn find_line(&self, verb: VerbId, name: &str) -> Option<LineId> {
        let (mut steps, name) = (self.conversation(verb)?.flow.steps.iter(), normal_form(name));
        Some(LineId::new(verb, steps.position(|it| it.name.as_deref() == Some(&name))?))
    }

    /// A choice's text in the menu, as it is written. For any other line, its name.
    pub fn line_title(&self, id: LineId) -> String {
        match self.step(id) {
            (page, Step { kind: StepKind::Choice { is_fallback: false, .. }, line, .. }) => {
                page.lines[*line].menu_text(&self.verb(id.verb()).conversation)
            }
            _ => self.line_name(id).into(),
        }
    }

    /// Whether a line is a choice, and not the opening or what follows a menu with none open.
    pub fn is_choice(&self, id: LineId) -> bool {
        matches!(self.step(id).1.kind, StepKind::Choice { .. })
    }

    /// Where a line is on its page.
    pub fn line_span(&self, id: LineId) -> Span {
        let (conversation, step) = self.step(id);
        conversation.lines[step.line].span
    }

    /// The choices of a Verb's conversation that can be in a menu, in order.
    pub fn choices_of(&self, verb: VerbId) -> impl Iterator<Item = LineId> {
        let steps = self.conversation(verb).into_iter().flat_map(|it| &it.flow.steps).enumerate();
        let choices = steps
            .filter(|(_, step)| matches!(step.kind, StepKind::Choice { is_fallback: false, .. }));
        choices.map(move |(step, _)| LineId::new(verb, step))
    }
}
