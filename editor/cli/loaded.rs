//! The world that a command was given, and its problems as they are printed.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_authoring::compile;
use greenroom_authoring::condition::Condition;
use greenroom_engine::file::{self, Assets, LineIndex};
use greenroom_engine::grammar::plural;
use greenroom_engine::import::{RemarkKind, Report};
use greenroom_engine::{Problem, Program, Severity};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Failure, eprint_line};

/// How many errors are printed by commands other than `check`.
const MAX_PRINTED_ERRORS: usize = 5;
/// How many characters of a script are shown on either side of a fault, and of the fault itself.
const EXCERPT: usize = 60;

pub struct LoadedWorld {
    pub program: Arc<Program>,
    pub assets: Assets,
    path: PathBuf,
    /// The text of its file, if that is a source file.
    pub source: Option<String>,
}

impl LoadedWorld {
    /// Reads and compiles a world from any kind of file.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let file::Opened { world, assets, source, report, .. } = file::open(path)?;
        let remarks = report.iter().flat_map(Report::remarks);
        let mut problems = remarks.filter(|it| it.kind == RemarkKind::Problem);
        problems.by_ref().take(MAX_PRINTED_ERRORS).for_each(eprint_line);
        if let more @ 1.. = problems.count() {
            eprint_line(format_args!("And {more} more, which `greenroom import` lists."));
        }
        let program = compile(world);
        // Leaked on purpose: freeing a world takes nearly as long as reading it.
        std::mem::forget(program.clone());
        Ok(Self { program, assets, path: path.into(), source })
    }

    /// Every problem, errors first, and then in the order of the file.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'_>> {
        let world = self.program.world();
        let problems = self.program.problems().iter().cloned().chain(self.assets.warnings(world));
        let lines = std::cell::LazyCell::new(|| Some(LineIndex::new(self.source.as_ref()?, world)));
        let diagnostic = |Problem { severity, place, message, hint, span, .. }| Diagnostic {
            severity: if severity == Severity::Error { "error" } else { "warning" },
            place: world.describe(place),
            file: &self.path,
            line: lines.as_ref().and_then(|lines| lines.of(place)),
            message,
            hint,
            script: span.and(world.script_at(place)),
            span: span.map(|span| [span.start as usize, span.end as usize]),
        };
        let mut diagnostics: Vec<_> = problems.map(diagnostic).collect();
        diagnostics.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.line));
        diagnostics
    }

    /// Prints the first errors and a summary on standard error.
    pub fn print_problems(&self) {
        let diagnostics = self.diagnostics();
        let errors = diagnostics.iter().filter(|it| it.is_error());
        errors.take(MAX_PRINTED_ERRORS).for_each(eprint_line);
        if !diagnostics.is_empty() {
            eprint_line(self.summary(&diagnostics) + " `greenroom check` lists them.");
        }
    }

    /// Compiles a condition from the command line. A mistake in it is a wrong call.
    pub fn condition(&self, source: &str) -> Result<Condition, Failure> {
        Condition::new(&self.program, source).map_err(|mistake| {
            let range = mistake.span.range();
            let column = source.get(..range.start).map_or(0, |before| before.chars().count()) + 1;
            let diagnostic = Diagnostic {
                severity: "error",
                place: format!("the condition, at character {column}"),
                file: &self.path,
                line: None,
                message: mistake.message,
                hint: mistake.hint,
                script: Some(source),
                span: Some([range.start, range.end]),
            };
            Failure::Usage(diagnostic.to_string().trim_end().into())
        })
    }

    /// "story.ron has 1 error and 2 warnings."
    pub fn summary(&self, diagnostics: &[Diagnostic]) -> String {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let counts = [(errors, "error"), (diagnostics.len() - errors, "warning")].into_iter();
        let counts = counts.filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| plural(count, noun)).collect();
        let counts = if counts.is_empty() { "no problems".into() } else { counts.join(" and ") };
        format!("{} has {counts}.", self.path.display())
    }
}

/// A problem with its file, line and source span.
#[derive(Serialize)]
pub struct Diagnostic<'a> {
    severity: &'static str,
    #[serde(rename = "where")]
    place: String,
    #[serde(skip)]
    file: &'a Path,
    line: Option<usize>,
    message: String,
    hint: Option<String>,
    script: Option<&'a str>,
    /// The range of bytes at fault in `script`.
    span: Option<[usize; 2]>,
}

impl Diagnostic<'_> {
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    /// The faulty line of the script, and the carets to print under it.
    fn underlined(&self) -> Option<(String, String)> {
        let (script, [start, end]) = self.script.zip(self.span)?;
        let (before, fault, after) =
            (script.get(..start)?, script.get(start..end)?, script.get(end..)?);
        let shortened = |chars: &mut dyn Iterator<Item = char>| {
            let mut chars = chars.take_while(|&c| c != '\n');
            let shown = chars.by_ref().take(EXCERPT).map(|c| if c == '\t' { ' ' } else { c });
            shown.collect::<String>() + if chars.next().is_some() { "…" } else { "" }
        };
        let before: String = shortened(&mut before.chars().rev()).chars().rev().collect();
        let after = if fault.contains('\n') { "" } else { after };
        let (fault, after) = (shortened(&mut fault.chars()), shortened(&mut after.chars()));
        let marks = " ".repeat(before.width()) + &"^".repeat(fault.width().max(1));
        Some((before + &fault + &after, marks))
    }
}

impl fmt::Display for Diagnostic<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        writeln!(out, "{}{line}: {}: {}", self.file.display(), self.severity, self.message)?;
        writeln!(out, "  in {}", self.place)?;
        if let Some((script, marks)) = self.underlined() {
            writeln!(out, "    {script}\n    {marks}")?;
        }
        self.hint.iter().try_for_each(|hint| writeln!(out, "  {hint}"))
    }
}
