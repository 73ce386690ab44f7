//! Verbs, Roles and Options as the file has them, brought up to its last version.

use super::{DIR_OBJECT, Source};
use crate::import::Report;
use crate::import::kind::Kind;
use crate::import::xml::{self, Element, Token};
use crate::world::Presence;

const MAX_SOCKETS: usize = 15;

/// The operator that reads each socket as an Actor.
const ACTOR_SOCKETS: &str = "ThisSubject TheName ThisDirObject This4Actor This5Actor This6Actor \
    This7Actor This8Actor This9Actor This10Actor This11Actor This12Actor This13Actor This14Actor \
    This15Actor";

pub struct OldVerb<'a> {
    pub element: Element<'a>,
    pub witnessed: Witnessed,
    /// In order, from the Subject and the Verb.
    pub sockets: Vec<OldSocket<'a>>,
    pub abort: Option<Token<'a>>,
    pub consequences: Vec<Token<'a>>,
    /// Each link's name, and its position among the file's Roles.
    pub roles: Vec<(&'a str, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witnessed {
    OnStage,
    Everywhere,
    BySockets,
    BySubject,
    ByNobody,
}

pub struct OldSocket<'a> {
    pub index: usize,
    pub kind: Kind,
    pub is_visible: bool,
    pub presence: Presence,
    pub is_witness: bool,
    pub notes: &'a str,
    pub label: Token<'a>,
    pub suffix: Token<'a>,
}

pub struct OldRole<'a> {
    pub assume_if: Token<'a>,
    pub feels: Vec<Token<'a>>,
    /// Positions among the file's Options.
    pub options: Vec<usize>,
}

pub struct OldOption<'a> {
    pub label: &'a str,
    pub verb: Option<usize>,
    pub acceptable: Token<'a>,
    pub inclination: Token<'a>,
    /// Each socket's index, with its Acceptable and its Desirable script.
    pub sockets: Vec<(usize, [Token<'a>; 2])>,
}

impl<'a> OldVerb<'a> {
    /// The sockets after the Subject and the Verb.
    pub fn word_sockets(&self) -> impl Iterator<Item = &OldSocket<'a>> {
        self.sockets.iter().filter(|socket| socket.index >= DIR_OBJECT)
    }

    pub fn actor_sockets(&self) -> impl Iterator<Item = &OldSocket<'a>> {
        self.word_sockets().filter(|socket| socket.kind == Kind::Actor)
    }

    pub fn kind_at(&self, index: usize) -> Option<Kind> {
        self.sockets.iter().find(|socket| socket.index == index).map(|socket| socket.kind)
    }

    pub(super) fn scripts(&self) -> impl Iterator<Item = &Token<'a>> {
        let visible = self.sockets.iter().filter(|socket| socket.is_visible);
        let texts = visible.flat_map(|socket| [&socket.label, &socket.suffix]);
        texts.chain(&self.abort).chain(&self.consequences)
    }
}

impl OldSocket<'_> {
    pub fn name(&self) -> String {
        self.kind.socket_name(self.index)
    }
}

impl<'a> OldRole<'a> {
    /// Whether Fate may assume it, and whether anyone else may.
    pub fn admits(&self) -> (bool, bool) {
        let has = |label| self.assume_if.walk().any(|token| token.label == label);
        let is_fates = self.assume_if.conjuncts().iter().any(|it| it.label == "FatesRole");
        (has("FatesRole") || has("PermitFateToReact"), !is_fates)
    }

    pub(super) fn scripts(&self) -> impl Iterator<Item = &Token<'a>> {
        self.feels.iter().chain([&self.assume_if])
    }
}

impl<'a> OldOption<'a> {
    pub(super) fn scripts(&self) -> impl Iterator<Item = &Token<'a>> {
        let words = self.sockets.iter().flat_map(|(_, scripts)| scripts);
        words.chain([&self.acceptable, &self.inclination])
    }
}

impl<'a> Source<'a> {
    pub(super) fn read_verbs(&mut self, version: &str, report: &mut Report) {
        for element in self.root.listed("optionSet", "option") {
            self.add_option(element);
        }
        for element in self.root.listed("roleSet", "role") {
            self.add_role(element, report);
        }
        let elements: Vec<_> = self.words(Kind::Verb).iter().filter_map(|it| it.element).collect();
        self.verbs = elements.into_iter().map(|it| self.verb(it, version, report)).collect();
        if version <= "0.937" {
            for role in &mut self.roles {
                role.options.retain(|&option| self.options[option].label != "OK");
            }
        }
    }

    fn verb(&mut self, element: Element<'a>, version: &str, report: &mut Report) -> OldVerb<'a> {
        let place = element.label();
        let mut sockets: Vec<_> =
            element.all("socket").filter_map(|it| socket(it, place, report)).collect();
        sockets.sort_by_key(|socket| socket.index);
        sockets.dedup_by_key(|socket| socket.index);
        for socket in sockets.iter_mut().filter(|_| version <= "0.938") {
            let actor =
                ACTOR_SOCKETS.split(' ').nth(socket.index).filter(|_| socket.kind == Kind::Actor);
            complete_pronouns(&mut socket.label, actor);
            complete_pronouns(&mut socket.suffix, actor);
        }
        let roles = element.elements().filter_map(|child| match child.tag() {
            "role" => Some((child.label(), self.add_role(child, report))),
            "rolelink" => {
                let place = format!("{place} > {}", child.label());
                Some((child.label(), link(child, self.roles.len(), "Role", &place, report)?))
            }
            _ => None,
        });
        OldVerb {
            element,
            witnessed: match element.attribute("Witnesses") {
                Some("EVERYBODY_EVERYWHERE") => Witnessed::Everywhere,
                Some("CUSTOM_SPEC") => Witnessed::BySockets,
                Some("SUBJECT_ONLY") => Witnessed::BySubject,
                Some("NOBODY_AT_ALL") => Witnessed::ByNobody,
                _ => Witnessed::OnStage,
            },
            sockets,
            abort: element.child("abort").map(Element::script),
            consequences: element.all("script").map(Element::procedure).collect(),
            roles: roles.collect(),
        }
    }

    /// Until version 0.936 a Role's condition is its first script, and its Options lie within it.
    fn add_role(&mut self, element: Element<'a>, report: &mut Report) -> usize {
        let mut scripts = element.all("script");
        let condition = element.child("assumeRoleIf").or_else(|| scripts.next());
        let place = format!("the file's Role {}", self.roles.len());
        let options = element.elements().filter_map(|child| match child.tag() {
            "option" => Some(self.add_option(child)),
            "optionlink" => link(child, self.options.len(), "Option", &place, report),
            _ => None,
        });
        let role = OldRole {
            options: options.collect(),
            assume_if: script_or_missing(condition),
            feels: scripts.map(Element::procedure).collect(),
        };
        self.roles.push(role);
        self.roles.len() - 1
    }

    /// In version 0.935 an Option has no condition, and its only script is its Inclination.
    fn add_option(&mut self, element: Element<'a>) -> usize {
        let words = |specs: Element<'a>| {
            let index = specs.attribute("Index")?.parse().ok().filter(|&it| it >= DIR_OBJECT)?;
            let mut scripts = specs.all("script");
            Some((index, [scripts.next(), scripts.next()].map(script_or_missing)))
        };
        self.options.push(OldOption {
            label: element.label(),
            verb: self.verb_named(element.label()),
            acceptable: element.child("acceptable").map_or(Token::new("true"), Element::script),
            inclination: script_or_missing(element.child("desirable").or(element.child("script"))),
            sockets: element.all("socketSpecs").filter_map(words).collect(),
        });
        self.options.len() - 1
    }
}

fn script_or_missing(element: Option<Element<'_>>) -> Token<'_> {
    element.map_or(Token::new(Token::MISSING), Element::script)
}

fn link(
    element: Element<'_>,
    count: usize,
    what: &str,
    place: &str,
    report: &mut Report,
) -> Option<usize> {
    let index = xml::number(element.attribute("Index").unwrap_or_default(), "link", place, report)?;
    if index >= count {
        report.problem(place, format!("it links to {what} {index}, which the file does not have"));
    }
    (index < count).then_some(index)
}

fn socket<'a>(element: Element<'a>, place: &str, report: &mut Report) -> Option<OldSocket<'a>> {
    let [index, kind] = ["Index", "Type"].map(|name| element.attribute(name).unwrap_or_default());
    let known = match kind {
        "Subject" | "DirObject" => Some(Kind::Actor),
        _ => Kind::parse(kind),
    };
    let Some((index, kind)) = index.parse().ok().filter(|&it| it < MAX_SOCKETS).zip(known) else {
        let message = format!("no socket can have the index “{index}” and the type “{kind}”");
        report.problem(place, message);
        return None;
    };
    let plain_label = match index {
        0 => {
            Token { arguments: vec![Token::new("ThisSubject")], ..Token::new("NominativePronoun") }
        }
        _ => Token::new("TheName"),
    };
    let suffix = element.attribute("Suffix").unwrap_or_default();
    let plain_suffix = Token { value: suffix, ..Token::new("TextConstant") };
    Some(OldSocket {
        index,
        kind,
        is_visible: element.attribute_flag("Visible"),
        presence: match element.attribute("Presence") {
            Some("NOT_REQUIRED") => Presence::Anywhere,
            Some("ABSENT") => Presence::Absent,
            _ => Presence::There,
        },
        is_witness: element.attribute_flag("Witness"),
        notes: element.attribute("Notes").map_or("", xml::unless_blank),
        label: element.child("script").map_or(plain_label, Element::script),
        suffix: element.child("suffix").map_or(plain_suffix, Element::script),
    })
}

/// Until version 0.938 a pronoun has no argument, and means the Actor in its own socket.
fn complete_pronouns<'a>(token: &mut Token<'a>, actor: Option<&'a str>) {
    let is_pronoun =
        matches!(token.label, "NominativePronoun" | "AccusativePronoun" | "GenitivePronoun");
    match actor {
        _ if !is_pronoun || !token.arguments.is_empty() => {
            token.arguments.iter_mut().for_each(|argument| complete_pronouns(argument, actor))
        }
        Some(actor) => token.arguments.push(Token::new(actor)),
        None => token.label = "TheName",
    }
}
