//! What an import could not carry across as it was.

use std::fmt;

use indexmap::IndexSet;

labelled_enum! {
    /// How much a [`Remark`] matters.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub enum RemarkKind {
        /// It needs its author's attention.
        Problem = "Problem",
        /// It was carried across in another form.
        Changed = "Changed",
        /// It was left out.
        Dropped = "Dropped",
    }
    /// Its name, for a heading.
    fn label;
}

/// One thing that an import has to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Remark {
    /// How much it matters.
    pub kind: RemarkKind,
    /// As an author would say it: `greet > Greetee > Assume if`.
    pub place: String,
    /// What happened there.
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}: {}", self.kind.label(), self.place, self.message)
    }
}

/// The remarks of one import, without repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report(IndexSet<Remark>);

impl Report {
    /// Problems first, then what was changed, then what was dropped.
    pub fn remarks(&self) -> impl ExactSizeIterator<Item = &Remark> {
        self.0.iter()
    }

    pub(super) fn problem(&mut self, place: &str, message: impl Into<String>) {
        self.add(RemarkKind::Problem, place, message.into());
    }

    pub(super) fn changed(&mut self, place: &str, message: impl Into<String>) {
        self.add(RemarkKind::Changed, place, message.into());
    }

    pub(super) fn dropped(&mut self, place: &str, message: impl Into<String>) {
        self.add(RemarkKind::Dropped, place, message.into());
    }

    fn add(&mut self, kind: RemarkKind, place: &str, message: String) {
        self.0.insert(Remark { kind, place: place.into(), message });
    }

    pub(super) fn finish(&mut self) {
        self.0.sort_by_key(|remark| remark.kind);
    }
}

/// One remark a line.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.remarks().try_for_each(|remark| writeln!(out, "{remark}"))
    }
}
