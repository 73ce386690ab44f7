//! Verbs, and the Roles and Options by which one deed leads to the next.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Sees::{Candidate, EmptyPlan, Me, Outcome, Plan, This};
use super::Type::{Condition, Effect, Event, Number};
use super::content::*;
use super::{
    Edit, Field, FieldInfo, ItemKind, MAX_OPTIONS, MAX_ROLES, Model, Site, Size, Visitor, WordKind,
    default_shows,
};
use crate::names::normal_form;

plain_data!(Socket, Wait, Travel, PlayedBy, Onlookers);

model_struct! {
    /// A kind of deed.
    pub struct Verb {
        /// What scripts and other things call it.
        name: String => NAME,
        /// Groups Verbs in the editor.
        category: String => PLAIN.private(),
        /// The author's own notes.
        notes: String => NOTES,
        /// The words that follow the Subject, in order.
        sockets: Vec<Socket> => PLAIN.titled("Socket").at_most(75_000, "sockets"),
        /// The template that tells an Event of this Verb.
        text: String => TEMPLATE.titled("Text"),
        /// Texts that take the place of `text` for particular Subjects, by their names.
        voices: IndexMap<String, String> => map(&key(ItemKind::Actor), &TEMPLATE).titled("Voice"),
        /// Lines and choices that follow an Event of this Verb.
        conversation: String => CONVERSATION.titled("Conversation"),
        /// How the player's menu offers it.
        menu_text: String => TEMPLATE,
        /// How it reads when another Event names it: "Tom took the letter".
        clause_text: String => TEMPLATE,
        /// What the player reads if she only noticed it.
        half_text: String => TEMPLATE,
        /// What the player reads when she is told of it.
        heard_text: String => TEMPLATE,
        /// Shown with its text: a path inside the world's folder.
        picture: Option<String> => PICTURE,
        /// Played once with its text: a path inside the world's folder.
        sound: Option<String> => SOUND,
        /// Handed to a game with each Event of this Verb, such as `animation: wave`.
        tags: Vec<String> => PLAIN,
        /// The name of an Audience Definition.
        audience: String = "anywhere".into() => required(ItemKind::Audience).titled("Audience"),
        /// How big, loud or strong it is, by sense. To one that is left out, it does not show.
        shows: IndexMap<String, Size> = default_shows() => map(&key(ItemKind::Sense), &PLAIN),
        /// Minutes from planning until it is due. With none, it is done at once.
        prepare: Option<u32> => PLAIN,
        /// Minutes for which it occupies its Subject.
        takes: u32 = 1 => PLAIN,
        /// Once anyone plans a reply, the rest still feel but cannot plan.
        hijackable: bool => PLAIN,
        /// It occupies its object as well as its Subject.
        occupies_object: bool => PLAIN,
        /// Whether it leaves its Subject's turn unspent. By default, if it takes no time.
        in_passing: Option<bool> => PLAIN,
        /// How long a due Plan waits. By default five minutes if it is done at once, else for ever.
        waits: Option<Wait> => PLAIN,
        /// Overrides the world's setting of this name.
        duplicate_plans: Option<bool> => PLAIN,
        /// Overrides the world's setting of this name.
        preparing_occupies: Option<bool> => PLAIN,
        /// How it moves its Subject.
        travel: Travel => PLAIN,
        /// From -1 (trivial) to 1 (momentous), for scripts to read.
        importance: f32 => PLAIN,
        /// How often it can happen. With none, any number of times.
        once: Option<Once> => ROW.titled("How often"),
        /// A condition that drops the Plan just before it would be performed.
        abort_if: String => script(Condition, &[Me, This]).titled("Abort if").when_blank("never"),
        /// Effects that happen once, before anyone reacts.
        consequences: Vec<String>
            => script(Effect, &[This]).titled("Consequence").at_most(200_000, "Consequences"),
        /// What Actors expect of it, where that is not its Consequences.
        expected: Option<Vec<String>> => script(Effect, &[Me, This]).titled("Expected effect")
            .at_most(200_000, "expected effects"),
        /// The ways of reacting to it. An Actor takes the first that fits her.
        roles: Vec<Role> => ROLE.at_most(MAX_ROLES, "Roles"),
    }
}

impl Verb {
    /// A Verb with this name and every other field at its default.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The position of the first Actor socket.
    pub fn object(&self) -> Option<usize> {
        self.sockets.iter().position(|socket| socket.kind() == WordKind::Actor)
    }

    /// The position of the socket of this name. The object also answers to `object`.
    pub fn socket(&self, name: &str) -> Option<usize> {
        let name = normal_form(name);
        let named = self.sockets.iter().position(|socket| normal_form(socket.name()) == name);
        named.or_else(|| self.object().filter(|_| name == "object"))
    }

    /// [`in_passing`](#structfield.in_passing), or its default.
    pub fn is_in_passing(&self) -> bool {
        self.in_passing.unwrap_or(self.takes == 0)
    }

    /// [`waits`](#structfield.waits), or its default.
    pub fn wait(&self) -> Wait {
        let hurried = self.prepare.is_none() && self.travel != Travel::Arrives;
        self.waits.unwrap_or(if hurried { Wait::Minutes(5) } else { Wait::Forever })
    }
}

model_struct! {
    /// A limit on repeating a Verb.
    pub struct Once {
        /// It happens once for each of these: `subject`, or sockets. With none, once in all.
        per: Vec<String> => SOCKET,
        /// The minutes after which it can happen again. With none, it never can.
        again_after: Option<u32> => PLAIN,
    }
}

impl Once {
    /// What `per` calls the Subject.
    pub const SUBJECT: &str = "subject";
}

/// A named, typed blank in a Verb's sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Socket {
    /// For an Actor.
    Actor(String),
    /// For a Prop.
    Prop(String),
    /// For a Stage.
    Stage(String),
    /// For a Verb.
    Verb(String),
    /// For a Trait.
    Trait(String),
    /// For a Quantifier.
    Quantifier(String),
    /// For an Event.
    Event(String),
}

impl Socket {
    /// A socket for a kind of word.
    pub fn new(kind: WordKind, name: impl Into<String>) -> Self {
        let name = name.into();
        match kind {
            WordKind::Actor => Self::Actor(name),
            WordKind::Prop => Self::Prop(name),
            WordKind::Stage => Self::Stage(name),
            WordKind::Verb => Self::Verb(name),
            WordKind::Trait => Self::Trait(name),
            WordKind::Quantifier => Self::Quantifier(name),
            WordKind::Event => Self::Event(name),
        }
    }

    /// The kind of word that fills it.
    pub fn kind(&self) -> WordKind {
        self.parts().0
    }

    /// What scripts and templates call it.
    pub fn name(&self) -> &str {
        self.parts().1
    }

    fn parts(&self) -> (WordKind, &str) {
        match self {
            Self::Actor(name) => (WordKind::Actor, name),
            Self::Prop(name) => (WordKind::Prop, name),
            Self::Stage(name) => (WordKind::Stage, name),
            Self::Verb(name) => (WordKind::Verb, name),
            Self::Trait(name) => (WordKind::Trait, name),
            Self::Quantifier(name) => (WordKind::Quantifier, name),
            Self::Event(name) => (WordKind::Event, name),
        }
    }
}

/// How long a due Plan may wait for its audience before it is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    /// At most this many minutes.
    Minutes(u32),
    /// Until the story ends.
    Forever,
}

/// How a Verb moves its Subject. The destination is its first Stage socket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// It does not move her.
    #[default]
    Stays,
    /// Waits for an open Door, sets out, and plans the world's arrival Verb.
    Departs,
    /// Goes to Nowhere and plans nothing.
    GoesOffstage,
    /// Comes in. It is due after the distance from its second Stage socket.
    Arrives,
}

model_struct! {
    /// A way of being involved in an Event.
    pub struct Role {
        /// What the author calls it.
        name: String => NAME,
        /// The key of a shared Role, which then supplies everything but the name.
        shared: Option<String> => PLAIN,
        /// The author's own notes.
        notes: String => NOTES,
        /// Who can assume it.
        played_by: PlayedBy => PLAIN,
        /// How an Actor must have learnt of the Event.
        open_to: Onlookers => PLAIN,
        /// Whoever assumes it goes on to try the later Roles too.
        non_exclusive: bool => PLAIN,
        /// Overrides the world's setting of this name.
        demands_answer: Option<bool> => PLAIN,
        /// Whether an Actor assumes it. Left blank, she always does.
        assume_if: String
            => script(Condition, &[Me, This]).titled("Assume if").when_blank("always"),
        /// Emotional reactions: effects that run when the Role is assumed.
        feels: Vec<String>
            => script(Effect, &[Me, This]).titled("Feels").at_most(200_000, "emotional reactions"),
        /// What she might plan in reply.
        options: Vec<Reply> => OPTION.at_most(MAX_OPTIONS, "Options"),
    }
}

impl Role {
    /// Whether it is open to everyone to whom a later Role is, and keeps them from trying that one.
    pub fn excludes(&self, later: &Self) -> bool {
        !self.non_exclusive
            && [later.played_by, PlayedBy::Anyone].contains(&self.played_by)
            && [later.open_to, Onlookers::Any].contains(&self.open_to)
    }
}

/// Who can assume a Role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayedBy {
    /// Any Actor but Fate.
    #[default]
    Cast,
    /// Only Fate.
    Fate,
    /// The cast and Fate.
    Anyone,
}

/// How an Actor must have learnt of an Event to assume a Role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Onlookers {
    /// She witnessed it in detail.
    #[default]
    Witnesses,
    /// She noticed it without detail.
    HalfNoticed,
    /// She was told of it.
    Told,
    /// Any of these.
    Any,
}

model_struct! {
    /// An Option: something that one might plan in reply. (Rust has taken the name `Option`.)
    pub struct Reply as "Option" {
        /// The Verb to plan. With none, the Option is to do nothing.
        verb: Option<String> => PLANNED_VERB.titled("Verb"),
        /// The key of a shared Option, which then supplies everything.
        shared: Option<String> => PLAIN,
        /// The author's own notes.
        notes: String => NOTES,
        /// Once it is chosen, nobody else gets a turn.
        hijacks: bool => PLAIN,
        /// How often its Verb can happen by this Option, in place of what the Verb says.
        once: Option<Once> => ROW.titled("How often"),
        /// A condition for the Option to be open at all. Left blank, it is always true.
        only_if: String
            => script(Condition, &[Me, This, EmptyPlan]).titled("Only if").when_blank("always"),
        /// A number; the greatest wins, and -1 or less never does. Left blank, it is 0.
        inclination: String => script(Number, &[Me, This, Plan, Outcome]).titled("Inclination"),
        /// The Event to record as the Plan's cause. Left blank, it is the one replied to.
        cause: String
            => script(Event, &[Me, This, Plan]).titled("Cause").when_blank("the Event replied to"),
        /// How to fill each socket, by its name. One left out takes any word that she knows of.
        words: IndexMap<String, WordChoice> => map(&SOCKET, &INLINE),
    }
}

/// How an Option fills one socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum WordChoice {
    /// A script that names the word outright.
    Is(String),
    /// The most Desirable of the Acceptable words.
    Choose {
        /// A list of words. Left blank, those that she knows of or notices.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        among: String,
        /// A condition on `candidate`. Left blank, any will do.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        acceptable: String,
        /// A number for `candidate`. The greatest wins.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        desirable: String,
    },
}

const fn word_script(name: &'static str, spec: Spec) -> FieldInfo {
    FieldInfo::new::<String>("WordChoice", name, spec)
}

pub(super) static IS: FieldInfo = word_script("is", computed(Gives::Word, &[Me, This, Plan]));
pub(super) static AMONG: FieldInfo = word_script(
    "among",
    computed(Gives::Words, &[Me, This, Plan]).when_blank("those she knows of"),
);
pub(super) static ACCEPTABLE: FieldInfo = word_script(
    "acceptable",
    script(Condition, &[Me, This, Plan, Candidate]).titled("Acceptable").when_blank("any will do"),
);
pub(super) static DESIRABLE: FieldInfo = word_script(
    "desirable",
    script(Number, &[Me, This, Plan, Candidate, Outcome]).titled("Desirable"),
);

impl Model for WordChoice {
    const FIELDS: &[Field] =
        &[Field::Is(0), Field::Among(0), Field::Acceptable(0), Field::Desirable(0)];

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        let socket = visitor.socket(site).unwrap_or(usize::MAX);
        let mut visit =
            |field: fn(usize) -> Field, script| visitor.field(site, field(socket), script);
        match self {
            Self::Is(script) => visit(Field::Is, script).map(Self::Is),
            Self::Choose { among, acceptable, desirable } => match (
                visit(Field::Among, among),
                visit(Field::Acceptable, acceptable),
                visit(Field::Desirable, desirable),
            ) {
                (Edit::Keep, Edit::Keep, Edit::Keep) => Edit::Keep,
                edits => Edit::Replace(Self::Choose {
                    among: edits.0.or(among),
                    acceptable: edits.1.or(acceptable),
                    desirable: edits.2.or(desirable),
                }),
            },
        }
    }

    fn text_at(&self, field: Field, _: &str) -> Option<&str> {
        Some(match (self, field) {
            (Self::Is(script), _) => script,
            (Self::Choose { acceptable, .. }, Field::Acceptable(_)) => acceptable,
            (Self::Choose { desirable, .. }, Field::Desirable(_)) => desirable,
            (Self::Choose { among, .. }, _) => among,
        })
    }
}

impl WordChoice {
    /// Any word that meets a condition.
    pub fn acceptable(condition: &str) -> Self {
        Self::Choose {
            among: String::new(),
            acceptable: condition.into(),
            desirable: String::new(),
        }
    }
}

impl Default for WordChoice {
    fn default() -> Self {
        Self::acceptable("")
    }
}

model_struct! {
    /// A Role that belongs to the world: what an idle Actor does. Fate's, fired once, is a plot point.
    pub struct Habit {
        /// The player is not asked: scripts choose for her too.
        automatic: bool => PLAIN,
        /// It happens once in the whole story.
        once: bool => PLAIN,
        /// It happens once for each Actor.
        once_each: bool => PLAIN,
        /// The minute from which it applies.
        from_minute: u32 => PLAIN,
        /// Its name, condition and Options.
        role: Role => ROLE,
    }
}
