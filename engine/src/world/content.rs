//! What a field can hold. Its constants and functions are what follows `=>` in `model_struct!`.

use super::{AssetKind, ItemKind, Type};

/// What a field holds or, in an `Option` or a list, what each entry holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// Data that refers to nothing, and that no player reads.
    Plain,
    /// The name of the thing or Role that it is in.
    Name,
    /// A word or phrase that a player reads.
    Label,
    /// Sentences with no markup: a description or a note.
    Prose,
    /// Prose with scripts in braces.
    Template,
    /// A page of lines and choices, with templates and scripts on it.
    Conversation,
    /// A script, with its type and what it can see besides the world.
    Script(Gives, &'static [Sees]),
    /// The path of a picture, a sound or a font.
    Asset(AssetKind),
    /// The name of a thing. A Trait is one of [`Site::bearer`](super::Site::bearer)'s.
    Reference(ItemKind, OnDelete),
    /// The name of a socket of [`Site::verb`](super::Site::verb).
    Socket,
    /// A map, with what its keys and its values hold.
    Map(&'static Content, &'static Content),
    /// A struct or enum, which says itself what it holds.
    Part(Address),
}

/// What becomes of a reference when the thing that it names is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDelete {
    /// It stays, and is a problem.
    Breaks,
    /// The field goes back to its default, or the entry leaves its list.
    Clears,
    /// It is the key of a value that is about the thing, and that value goes too.
    DropsValue,
    /// It is the Verb that an Option plans, and the Option goes too.
    DropsOption,
}

/// How a [`FieldPath`](super::FieldPath) addresses the fields of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// As a thing with a form of its own.
    Item(ItemKind),
    /// As a Role. One in a map is shared, and is addressed at its first use.
    Role,
    /// As an Option, likewise.
    Option,
    /// As if they were fields of the struct around it.
    Inline,
    /// They all have the address of the field around it, so none can be a script.
    Row,
}

/// What a script must give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gives {
    /// A value of this type.
    Type(Type),
    /// A word for the socket that it fills.
    Word,
    /// A list of such words.
    Words,
    /// An Actor, or a list of them.
    Actors,
    /// The type that its variable holds, or that its function returns.
    Declared,
}

/// Something in a script's scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sees {
    /// `me`.
    Me,
    /// `this`, an Event of the Verb that the script is in. A Habit has none.
    This,
    /// `this`, an Event of any Verb.
    AnyEvent,
    /// `there`.
    There,
    /// `plan`, before any of its words is chosen.
    EmptyPlan,
    /// `plan`, with the words chosen so far.
    Plan,
    /// `candidate`, the word being tried for a socket.
    Candidate,
    /// `candidate`, an Actor who is the source of an account.
    Source,
    /// What values would be after the Plan.
    Outcome,
    /// Its function's parameters.
    Parameters,
    /// The labels of its conversation, and the Verb's sockets without `this.`.
    Labels,
}

impl Content {
    /// Whether it is a script, a template or a conversation.
    pub const fn is_code(self) -> bool {
        matches!(self, Self::Script(..) | Self::Template | Self::Conversation)
    }

    /// Whether the struct that has it means nothing without it.
    pub fn is_key(self) -> bool {
        matches!(self, Self::Reference(_, OnDelete::DropsValue | OnDelete::DropsOption))
    }

    /// What a map's values hold, or else the content itself.
    pub const fn of_values(self) -> Self {
        if let Self::Map(_, values) = self { values.of_values() } else { self }
    }
}

/// All that is declared of a field, apart from its name, type and default.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// What it holds.
    pub content: Content,
    /// Whether exports leave it out. It then has no effect on a save's version either.
    pub is_private: bool,
    /// How many entries a world may have in all its lists of this field, and their plural noun.
    pub limit: Option<(usize, &'static str)>,
    /// What messages call it, or one of its entries, where that is not its name.
    pub title: Option<&'static str>,
    /// How a form words the script when it is blank.
    pub when_blank: &'static str,
}

impl Spec {
    const fn new(content: Content) -> Self {
        Self { content, is_private: false, limit: None, title: None, when_blank: "" }
    }

    pub(super) const fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    pub(super) const fn at_most(self, count: usize, noun: &'static str) -> Self {
        Self { limit: Some((count, noun)), ..self }
    }

    pub(super) const fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    pub(super) const fn when_blank(self, when_blank: &'static str) -> Self {
        Self { when_blank, ..self }
    }
}

pub(super) const PLAIN: Spec = Spec::new(Content::Plain);
pub(super) const NAME: Spec = Spec::new(Content::Name);
pub(super) const LABEL: Spec = Spec::new(Content::Label);
pub(super) const PROSE: Spec = Spec::new(Content::Prose);
pub(super) const NOTES: Spec = PROSE.private();
pub(super) const TEMPLATE: Spec = Spec::new(Content::Template);
pub(super) const CONVERSATION: Spec = Spec::new(Content::Conversation);
pub(super) const PICTURE: Spec = Spec::new(Content::Asset(AssetKind::Picture));
pub(super) const SOUND: Spec = Spec::new(Content::Asset(AssetKind::Sound));
pub(super) const FONT: Spec = Spec::new(Content::Asset(AssetKind::Font));
pub(super) const SOCKET: Spec = Spec::new(Content::Socket);
pub(super) const PLANNED_VERB: Spec =
    Spec::new(Content::Reference(ItemKind::Verb, OnDelete::DropsOption));
pub(super) const ROLE: Spec = Spec::new(Content::Part(Address::Role));
pub(super) const OPTION: Spec = Spec::new(Content::Part(Address::Option));
pub(super) const INLINE: Spec = Spec::new(Content::Part(Address::Inline));
pub(super) const ROW: Spec = Spec::new(Content::Part(Address::Row));
/// Names by Tie. The walk of a world gives each name the kind that its Tie holds.
pub(super) const TIES: Spec = map(&key(ItemKind::Trait), &key(ItemKind::Actor));

pub(super) const fn item(kind: ItemKind) -> Spec {
    Spec::new(Content::Part(Address::Item(kind)))
}

pub(super) const fn required(kind: ItemKind) -> Spec {
    Spec::new(Content::Reference(kind, OnDelete::Breaks))
}

pub(super) const fn optional(kind: ItemKind) -> Spec {
    Spec::new(Content::Reference(kind, OnDelete::Clears))
}

pub(super) const fn key(kind: ItemKind) -> Spec {
    Spec::new(Content::Reference(kind, OnDelete::DropsValue))
}

pub(super) const fn map(keys: &'static Spec, values: &'static Spec) -> Spec {
    Spec::new(Content::Map(&keys.content, &values.content))
}

pub(super) const fn script(gives: Type, sees: &'static [Sees]) -> Spec {
    computed(Gives::Type(gives), sees)
}

/// A script whose type depends on where it stands.
pub(super) const fn computed(gives: Gives, sees: &'static [Sees]) -> Spec {
    Spec::new(Content::Script(gives, sees))
}
