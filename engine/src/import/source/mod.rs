//! A `.stw` file as Storytron would hold it once loaded, whichever version it is of.

mod verbs;
mod words;

use roxmltree::Node;

pub(super) use verbs::{OldOption, OldRole, OldSocket, OldVerb, Witnessed};
pub(super) use words::Word;

use super::kind::Kind;
use super::xml::{self, Element, MAX_TOKENS, Token};
use super::{ImportError, Report};

/// Storytron counts sockets from the Subject, and then the Verb.
pub(super) const DIR_OBJECT: usize = 2;

// The Verbs that Storytron finds by their labels.
pub(super) const DEPARTURE: &str = "depart for";
pub(super) const ARRIVAL: &str = "arrive at";
pub(super) const ENDING: &str = "penultimate verb";
pub(super) const ALARMS: [&str; 4] = ["ClockAlarm", "MeetingAlarm", "PropAlarm", "StageAlarm"];

const VERSIONS: [&str; 5] = ["0.935", "0.936", "0.937", "0.938", "0.939"];

pub(super) struct Source<'a> {
    pub root: Element<'a>,
    pub copyright: &'a str,
    pub timeout: u32,
    /// By [`Kind`], in Storytron's order.
    words: [Vec<Word<'a>>; Kind::ALL.len()],
    /// By [`Bearer`](crate::world::Bearer).
    pub text_traits: [Vec<Word<'a>>; 3],
    pub verbs: Vec<OldVerb<'a>>,
    pub roles: Vec<OldRole<'a>>,
    pub options: Vec<OldOption<'a>>,
    pub operators: Vec<CustomOperator<'a>>,
}

pub(super) struct CustomOperator<'a> {
    pub element: Element<'a>,
    pub body: Token<'a>,
}

impl<'a> Source<'a> {
    pub fn read(root: Node<'a, 'a>, report: &mut Report) -> Result<Self, ImportError> {
        let root = Element(root);
        if root.tag() != "dictionary" {
            return Err(ImportError::NotAStoryworld(root.tag().into()));
        }
        let version = root.child("dictionaryVersion");
        let version = version.ok_or(ImportError::Missing("its <dictionaryVersion>"))?.label();
        if !VERSIONS.contains(&version) {
            return Err(ImportError::Version(version.into()));
        }
        let timeout = root.attribute("inactivityTimeout");
        let timeout = timeout.and_then(|text| xml::number(text, "timeout", "World", report));
        let operator = |element: Element<'a>| CustomOperator {
            element,
            body: element.child("body").map_or(Token::new(Token::MISSING), Element::script),
        };
        let mut source = Self {
            root,
            copyright: root.prose("copyright"),
            timeout: timeout.unwrap_or(10),
            words: Default::default(),
            text_traits: Default::default(),
            verbs: Vec::new(),
            roles: Vec::new(),
            options: Vec::new(),
            operators: root.listed("customOperatorSet", "customOperator").map(operator).collect(),
        };
        source.read_words(version, report)?;
        source.read_verbs(version, report);
        if source.tokens_with_links() > MAX_TOKENS {
            return Err(ImportError::TooMany { what: "script tokens", limit: MAX_TOKENS });
        }
        Ok(source)
    }

    /// Every script in the file.
    pub fn scripts(&self) -> impl Iterator<Item = &Token<'a>> {
        (self.verbs.iter().flat_map(OldVerb::scripts))
            .chain(self.roles.iter().flat_map(OldRole::scripts))
            .chain(self.options.iter().flat_map(OldOption::scripts))
            .chain(self.operators.iter().map(|operator| &operator.body))
    }

    fn tokens_with_links(&self) -> usize {
        let size = |script: &Token<'_>| script.walk().count();
        let options: Vec<usize> =
            self.options.iter().map(|option| option.scripts().map(size).sum()).collect();
        let role = |role: &OldRole<'a>| -> usize {
            role.scripts().map(size).chain(role.options.iter().map(|&at| options[at])).sum()
        };
        let roles: Vec<_> = self.roles.iter().map(role).collect();
        self.verbs.iter().flat_map(|verb| &verb.roles).map(|&(_, role)| roles[role]).sum()
    }
}
