//! Storytron's types of word.

use crate::world::{Bearer, Type, WordKind};

labelled_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(super) enum Kind {
        Actor = "Actor",
        Prop = "Prop",
        Stage = "Stage",
        Verb = "Verb",
        ActorTrait = "ActorTrait",
        PropTrait = "PropTrait",
        StageTrait = "StageTrait",
        MoodTrait = "MoodTrait",
        Quantifier = "Quantifier",
        Event = "Event",
    }
    fn label;
}

impl Kind {
    /// Each kind of thing that has Traits, with the kind of its Traits.
    pub const BEARERS: [(Bearer, Self, Self); 3] = [
        (Bearer::Actor, Self::Actor, Self::ActorTrait),
        (Bearer::Prop, Self::Prop, Self::PropTrait),
        (Bearer::Stage, Self::Stage, Self::StageTrait),
    ];

    pub fn parse(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.label() == label)
    }

    /// The kind that stands between two other parts of an operator's label.
    pub fn between(label: &str, prefix: &str, suffix: &str) -> Option<Self> {
        Self::parse(label.strip_prefix(prefix)?.strip_suffix(suffix)?)
    }

    pub fn word_kind(self) -> WordKind {
        self.declaration().0
    }

    /// What a search calls one of these.
    pub fn item_name(self) -> &'static str {
        &self.declaration().1[..1]
    }

    /// A socket's name tells its place and its kind, so that it means the same in every Verb.
    pub fn socket_name(self, index: usize) -> String {
        match (self, index) {
            (Self::Actor, super::source::DIR_OBJECT) => "object".into(),
            _ => format!("{}{}", self.declaration().1, index + 1),
        }
    }

    /// The kind of word that it becomes, and the stem of its sockets' names.
    fn declaration(self) -> (WordKind, &'static str) {
        match self {
            Self::Actor => (WordKind::Actor, "actor"),
            Self::Prop => (WordKind::Prop, "prop"),
            Self::Stage => (WordKind::Stage, "stage"),
            Self::Verb => (WordKind::Verb, "verb"),
            Self::ActorTrait => (WordKind::Trait, "trait"),
            Self::PropTrait => (WordKind::Trait, "prop_trait"),
            Self::StageTrait => (WordKind::Trait, "stage_trait"),
            Self::MoodTrait => (WordKind::Trait, "mood"),
            Self::Quantifier => (WordKind::Quantifier, "quantifier"),
            Self::Event => (WordKind::Event, "event"),
        }
    }
}

/// The type that a custom operator's signature names.
pub(super) fn parse_type(label: &str) -> Option<Type> {
    Some(match label {
        "BNumber" | "Number" => Type::Number,
        "Boolean" => Type::Condition,
        "Text" => Type::Text,
        _ => match Kind::between(label, "", "Group") {
            Some(kind) => Type::List(kind.word_kind()),
            None => Kind::parse(label)?.word_kind().into(),
        },
    })
}

/// The socket that a label such as `This4Quantifier` reads, after its prefix.
pub(super) fn parse_socket(label: &str, prefix: &str) -> Option<(usize, Kind)> {
    match label.strip_prefix(prefix)? {
        "DirObject" => Some((super::source::DIR_OBJECT, Kind::Actor)),
        rest => {
            let (number, kind) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
            let number = number.parse().ok().filter(|number: &usize| (3..=15).contains(number))?;
            Some((number - 1, Kind::parse(kind)?))
        }
    }
}
