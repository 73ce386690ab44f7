//! What is wrong with a world.

use crate::syntax::{Diagnostic, Span};
use crate::world::FieldPath;

/// How serious a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Some of the world cannot do what it says.
    Error,
    /// It plays as written, but that is probably not what was meant.
    Warning,
}

/// A mistake in a world, or something that is probably one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// How serious it is.
    pub severity: Severity,
    /// The field that it is in.
    pub place: FieldPath,
    /// What is wrong, in lower case with no full stop.
    pub message: String,
    /// What to try, as a sentence.
    pub hint: Option<String>,
    /// Where in the field's script it is.
    pub span: Option<Span>,
    /// Text that would fix it, in place of the span or, with no span, of the name at fault.
    pub fix: Option<String>,
    /// An edit elsewhere that would fix it. Such a warning is worked out afresh after every edit.
    pub remedy: Option<Remedy>,
}

/// A fix that is more than replacing a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Give the Verb of this name a Role for those who are told.
    AddRoleForTold(String),
}

impl Problem {
    /// An error, with no hint yet.
    pub fn error(place: FieldPath, message: impl Into<String>) -> Self {
        debug_assert!(place.is_well_formed(), "{place:?}");
        Self {
            severity: Severity::Error,
            place,
            message: message.into(),
            hint: None,
            span: None,
            fix: None,
            remedy: None,
        }
    }

    /// A warning, with no hint yet.
    pub fn warning(place: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(place, message) }
    }

    /// An error from checking the script at a place.
    pub fn in_script(
        place: FieldPath,
        Diagnostic { span, message, hint, fix }: Diagnostic,
    ) -> Self {
        Self { hint, span: Some(span), fix, ..Self::error(place, message) }
    }

    /// What the button that fixes it says, if it can be fixed in one click.
    pub fn fix_label(&self) -> Option<String> {
        let remedy = self
            .remedy
            .as_ref()
            .map(|Remedy::AddRoleForTold(verb)| format!("Give “{verb}” a Role for those told"));
        remedy.or_else(|| Some(format!("Change it to {}", self.fix.as_ref()?)))
    }

    /// The same problem, with a hint.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Offers a name in place of the one at fault, if there is a likely one.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => Self {
                fix: Some(name.into()),
                ..self.hint(crate::grammar::did_you_mean(format!("“{name}”")))
            },
            None => self,
        }
    }
}

/// A problem that has just been listed, and can still be given a hint.
pub(super) struct NewProblem<'p>(pub &'p mut Problem);

impl NewProblem<'_> {
    pub fn hint(self, hint: impl Into<String>) {
        self.0.hint = Some(hint.into());
    }
}
