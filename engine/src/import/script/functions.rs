//! The author's custom operators, as functions.

use super::{RunsIn, Site, Translator, Use};
use crate::import::kind::parse_type;
use crate::import::xml::{Element, Token};
use crate::script::author_name;
use crate::syntax::{Expr, ExprKind, Name};
use crate::world::{Function, Parameter, Type};

impl Translator<'_> {
    /// The author's functions, and then those of the library that any script so far has called.
    pub fn functions(&mut self) -> Vec<Function> {
        let mut functions: Vec<_> =
            (0..self.source.operators.len()).filter_map(|index| self.function(index)).collect();
        self.site = Site::default();
        self.parameters.clear();
        let own = functions.len();
        while let Some(name) = self.called.get_index(functions.len() - own).cloned() {
            functions.push(self.library_function(name));
        }
        functions[own..].sort_by(|a, b| a.name.cmp(&b.name));
        functions
    }

    fn function(&mut self, index: usize) -> Option<Function> {
        let (element, body) =
            (self.source.operators[index].element, &self.source.operators[index].body);
        let name = element.label();
        if self.usage.operators[name] != index {
            self.report.dropped(name, "the earlier of two custom operators of this name");
            return None;
        }
        if self.sentence_operators.contains(&index) {
            self.report.changed(
                name,
                "it speaks of the sentence around it, and is now written out in each text",
            );
            return None;
        }
        self.site = Site { place: name.into(), moment: RunsIn::Operator(index), ..Site::default() };
        self.parameters.clear();
        let parameters = element.all("parameter").map(|it| self.parameter(it)).collect();
        let expr = self.expr(body, Use::Exact);
        Some(Function {
            name: name.into(),
            notes: element.prose("description").into(),
            reads: String::new(),
            parameters,
            returns: self.declared_type(element),
            body: self.script(Some(expr), body),
        })
    }

    /// Its name must hide no other that the body might need.
    fn parameter(&mut self, element: Element<'_>) -> Parameter {
        let mut name = element.label().to_owned();
        while name.is_empty()
            || self.taken.contains(&*name)
            || self.parameters.contains(&name)
            || (author_name(&name).quoted && Name::is_plain(&name))
        {
            name.push('_');
        }
        if name != element.label() {
            let message = format!(
                "its parameter “{}” is now “{name}”, as that name is taken",
                element.label()
            );
            self.report.changed(&self.site.place, message);
        }
        self.parameters.push(name.clone());
        Parameter { name, holds: self.declared_type(element) }
    }

    fn declared_type(&mut self, element: Element<'_>) -> Type {
        let label = element.attribute("Type").unwrap_or_default();
        parse_type(label).unwrap_or_else(|| {
            self.report.problem(&self.site.place, format!("Storytron has no type “{label}”"));
            Type::default()
        })
    }

    pub(super) fn custom_call(&mut self, token: &Token<'_>, operator: usize) -> Expr {
        let wanted = self.source.operators[operator].element.all("parameter").count();
        if token.arguments.len() != wanted {
            return self.miscounted(token, wanted);
        }
        let arguments = token.arguments.iter().map(|it| self.expr(it, Use::Exact)).collect();
        ExprKind::Call(author_name(token.label), arguments).into()
    }
}
