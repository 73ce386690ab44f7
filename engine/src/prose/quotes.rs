//! Tells quotation marks from apostrophes, and those that open from those that close.

use super::atom::Atom;
use super::lexicon::{Entry, Verbhood, Words};

/// Each mark that can open a quotation, and those that can then close it.
const PAIRS: [(char, &str); 11] = [
    ('“', "”\""),
    ('"', "\"”"),
    ('‘', "’'"),
    ('\'', "'’"),
    ('”', "”"),
    ('«', "»"),
    ('»', "«"),
    ('‹', "›"),
    ('„', "“”\""),
    ('‚', "‘’"),
    ('「', "」"),
];

/// Words that begin with an apostrophe.
static ELISIONS: Words = Words::new("tis twas twere twill em til cause ere n bout un");

/// Whether a finished text has a quotation mark of any kind, or a line that begins with a dash.
pub(super) fn has_speech(text: &str) -> bool {
    text.char_indices().any(|(at, mark)| match mark {
        ' ' | 'a'..='z' => false,
        '\'' => {
            let word = text[at + 1..].split(|it: char| !it.is_alphabetic()).next();
            !text[..at].ends_with(char::is_alphanumeric)
                && word.is_some_and(|word| !word.is_empty() && !ELISIONS.has(word))
        }
        '—' => at == 0 || text[..at].ends_with('\n'),
        _ => PAIRS.iter().any(|pair| pair.0 == mark),
    })
}

/// The quotations that are open, the outermost first.
#[derive(Default)]
pub(super) struct Quotes(Vec<Quotation>);

struct Quotation {
    closers: &'static str,
    /// The position of its opening mark.
    start: usize,
}

impl Quotes {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Adds an atom of the author's text, given the one that follows it.
    pub fn push(&mut self, atoms: &mut Vec<Atom>, atom: Atom, next: Option<&Atom>) {
        let mut earlier = atoms.iter().rev();
        let last = earlier.find(|it| !matches!(it, Atom::Style(_) | Atom::Boundary));
        let is_after_gap = match last {
            Some(Atom::Mark(mark)) => mark.is_whitespace() || "([—–".contains(*mark),
            Some(Atom::Quote { opens, .. }) => *opens,
            last => last.is_none(),
        };
        match atom {
            Atom::Word(word)
                if is_after_gap && word.strip_prefix('\'').is_some_and(|it| !ELISIONS.has(it)) =>
            {
                self.open(atoms, '\'', "'’");
                atoms.push(Atom::Word(word[1..].into()));
            }
            Atom::Mark(mark) => {
                let innermost = self.0.last().filter(|it| it.closers.contains(mark));
                let is_straight = matches!(mark, '"' | '\'');
                let begins_paragraph = last.is_some_and(|it| it.is_mark("\n"));
                let follows_digit =
                    last.and_then(Atom::word).is_some_and(|it| it.ends_with(char::is_numeric));
                let precedes_digit = next.and_then(Atom::word);
                let precedes_digit =
                    precedes_digit.is_some_and(|it| it.starts_with(char::is_numeric));
                let can_open = match mark {
                    '\'' => is_after_gap && !precedes_digit,
                    '”' => is_after_gap,
                    '"' => !follows_digit,
                    _ => true,
                };
                match (innermost, PAIRS.iter().find(|pair| pair.0 == mark)) {
                    (Some(it), _)
                        if !((is_straight && begins_paragraph)
                            || is_apostrophe(mark, &atoms[it.start..], next)) =>
                    {
                        self.0.pop();
                        atoms.push(Atom::Quote { mark, opens: false });
                    }
                    (_, Some(&(_, closers))) if can_open => self.open(atoms, mark, closers),
                    _ => atoms.push(atom),
                }
            }
            _ => atoms.push(atom),
        }
    }

    fn open(&mut self, atoms: &mut Vec<Atom>, mark: char, closers: &'static str) {
        // A speech of several paragraphs opens in each, and closes once.
        self.0.pop_if(|it| it.closers == closers);
        self.0.push(Quotation { closers, start: atoms.len() });
        atoms.push(Atom::Quote { mark, opens: true });
    }
}

/// Whether a mark that could close a quotation belongs to its last word: ‘The boys’ room is goin’ cold.’
fn is_apostrophe(mark: char, quotation: &[Atom], next: Option<&Atom>) -> bool {
    let Some(word) = quotation.last().and_then(Atom::word).filter(|_| "’'".contains(mark)) else {
        return false;
    };
    let is_speech = !quotation[1].word().is_some_and(|it| it.starts_with(char::is_lowercase));
    let is_answer = quotation.len() == 2 && word.eq_ignore_ascii_case("yes");
    let is_dropped_g = word.strip_suffix("in").is_some_and(|stem| {
        let is_verb = |it: &str| Entry::of(it).is_verb();
        stem.len() > 1
            && Entry::of(word).verbhood() == Verbhood::Unknown
            && (is_verb(stem) || is_verb(&format!("{stem}e")) || stem.ends_with("th"))
    });
    let goes_on = next.is_some_and(|it| it.is_mark(" "));
    is_dropped_g || (is_speech && !is_answer && goes_on && word.ends_with('s'))
}
