//! How a world speaks to its player: a Verb's texts, and the words that Greenroom supplies.

use indexmap::IndexMap;

use super::content::*;
use super::{Field, Look, Verb};

model_struct! {
    /// How a story is put before the player.
    pub struct Presentation {
        /// Whether templates get English agreement, articles and capitals.
        english: bool = true => PLAIN,
        /// A tag such as `en` or `pt-BR`, for screen readers and hyphenation.
        language: String = "en".into() => PLAIN,
        /// Whether the player may take a choice back.
        undo: bool = true => PLAIN,
        /// The author's own wording of labels, by their keys.
        labels: IndexMap<String, String> => map(&PLAIN, &LABEL),
        /// How the story looks to players.
        look: Look => INLINE,
    }
}

/// The labels in the languages that Greenroom has them in. Each line is a key, a space and a text.
const TRANSLATIONS: [(&str, &str); 6] = [
    ("de", include_str!("../../labels/de.txt")),
    ("es", include_str!("../../labels/es.txt")),
    ("fr", include_str!("../../labels/fr.txt")),
    ("it", include_str!("../../labels/it.txt")),
    ("nl", include_str!("../../labels/nl.txt")),
    ("pt", include_str!("../../labels/pt.txt")),
];

impl Presentation {
    /// The author's wording of a label, or else its [default](Self::default_label).
    pub fn label(&self, label: Label) -> &str {
        self.labels.get(label.key()).map_or_else(|| self.default_label(label), String::as_str)
    }

    /// What a label says unless it is reworded: a translation, a stand-in, or else English.
    pub fn default_label(&self, label: Label) -> &str {
        if self.is_in_english() {
            return label.english();
        }
        self.translation(label).or_else(|| self.stand_in(label)).unwrap_or(label.english())
    }

    /// The labels that neither the author nor Greenroom has put into the world's language.
    pub fn untranslated_labels(&self) -> impl Iterator<Item = Label> {
        Label::ALL.iter().copied().filter(|&label| {
            !self.is_in_english()
                && !self.labels.contains_key(label.key())
                && self.translation(label).is_none()
                && ![Label::SomeAmount, Label::InPlace].contains(&label)
        })
    }

    fn translation(&self, label: Label) -> Option<&'static str> {
        let (_, table) = TRANSLATIONS.iter().find(|(language, _)| self.is_in(language))?;
        table.lines().find_map(|line| line.strip_prefix(label.key())?.strip_prefix(' '))
    }

    /// A related label that the author has worded, or a sign that needs no language. Each label
    /// that is newer than format 1 has one, so that a world translated then shows no English now.
    fn stand_in(&self, label: Label) -> Option<&str> {
        use Label::*;
        let like = |other: Label| self.labels.get(other.key()).map(String::as_str);
        match label {
            Hearsay => like(HeardOf),
            PlanWaits => like(Intention),
            Nowhere => like(Somewhere),
            Cards => like(Journal),
            ByPerson => like(People),
            Saves => like(SaveCopy),
            ForeignSave | OversizedSave => like(DamagedSave),
            NewerSave | WentBack | Retold => like(OtherVersion),
            WasThere | TimeIs | ChoicesMade => Some("{}"),
            InPlace | AtTime => Some("({})"),
            Denial => Some("✗ {}"),
            PlanDropped | AlreadyDone => Some("{} … ✗"),
            TimePasses | LetPass => Some("…"),
            WaitUntil | ByTime => Some("🕓"),
            Due => Some("🕓 {time}: {}"),
            Accounts => Some("👁 👂"),
            Witnessed => Some("👁"),
            ToldBy => Some("💬 {}"),
            EndingsFound => Some("🏁 {}"),
            NotFound => Some("???"),
            KeepStory => Some("↓ .txt"),
            Filter => Some("🔍"),
            Mute => Some("🔇"),
            DamagedAsset => Some("⚠ 🔊 🔤"),
            OldBrowser => Some("⚠ JavaScript, WebAssembly"),
            Failed => Some("⚠"),
            SaveAs => Some("+"),
            SaveName => Some("✏"),
            Load | PresentStory => Some("▶"),
            LoadCopy => Some("▶ …"),
            Delete => Some("✕"),
            EarlierStory => Some("📖"),
            OtherWindow => Some("🔄 📖"),
            _ => None,
        }
    }

    fn is_in(&self, language: &str) -> bool {
        let own = self.language.trim().split(['-', '_']).next().unwrap_or_default();
        own.eq_ignore_ascii_case(language)
    }

    /// Whether its language is English, with or without the grammar.
    pub fn is_in_english(&self) -> bool {
        self.english || self.is_in("") || self.is_in("en")
    }

    /// A label with some words in place of its `{}`.
    pub fn fill(&self, label: Label, words: &str) -> String {
        self.label(label).replace("{}", words)
    }
}

macro_rules! labels {
    ($($variant:ident $key:literal $english:literal,)*) => {
        /// A word or phrase that Greenroom supplies, and that an author can reword.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Label {
            $(#[doc = concat!("By default, “", $english, "”.")] $variant,)*
        }

        impl Label {
            /// Every label.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What it is called in the world file.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            /// Its default wording.
            pub fn english(self) -> &'static str {
                match self {
                    $(Self::$variant => $english,)*
                }
            }
        }
    };
}

labels! {
    You "you" "you",
    YouAsObject "you_as_object" "you",
    Your "your" "your",
    Yours "yours" "yours",
    Yourself "yourself" "yourself",
    Someone "someone" "someone",
    Something "something" "something",
    Somewhere "somewhere" "somewhere",
    SomeAmount "some_amount" "…",
    And "and" "and",
    HalfPerceived "half_perceived" "You notice something going on in {}.",
    HalfKnown "half_known" "something happened in {}",
    Unremarkable "unremarkable" "There is nothing special about it.",
    SeenDistant "seen_distant" "It is too far away to make out.",
    SeenObscured "seen_obscured" "It is too blurred to make out.",
    HeardDistant "heard_distant" "It is too far away to hear clearly.",
    HeardObscured "heard_obscured" "It is too muffled to hear clearly.",
    SensedDistant "sensed_distant" "It is too far away to tell more.",
    SensedObscured "sensed_obscured" "It is too faint to tell more.",
    HeardOf "heard_of" "You learn that {}.",
    Hearsay "hearsay" "You hear that {}.",
    WasThere "was_there" "{} was",
    InPlace "in_place" "in {}",
    AtTime "at_time" "at {}",
    Denial "denial" "it is not true that {}",
    By "by" "by {}",
    Playing "playing" "You are {}.",
    Prompt "prompt" "What do you do?",
    DoNothing "do_nothing" "Do nothing",
    Wait "wait" "Wait",
    WaitUntil "wait_until" "Wait until",
    TimePasses "time_passes" "Time passes.",
    TimeIs "time_is" "It is {}.",
    Due "due" "You are due in {} at {time}.",
    Back "back" "Back",
    Intention "intention" "Still to do: {}.",
    CouldBeDone "could_be_done" "It could be done in {}.",
    AlreadyDone "already_done" "{}? That has been done already.",
    PlanWaits "plan_waits" "{}? That will have to wait.",
    PlanDropped "plan_dropped" "{}? Nothing comes of it.",
    LetPass "let_pass" "You let it pass.",
    Nowhere "nowhere" "nowhere",
    OnTheWay "on_the_way" "On the way to {}",
    Outside "outside" "Outside {}",
    Here "here" "Things here",
    Alone "alone" "Nobody else is here.",
    Carrying "carrying" "You carry",
    Journal "journal" "What you know",
    Cards "cards" "People and places",
    Accounts "accounts" "Seen and heard",
    ByTime "by_time" "By time",
    ByPerson "by_person" "By person",
    Witnessed "witnessed" "At first hand",
    ToldBy "told_by" "{} told you",
    People "people" "People",
    Places "places" "Places",
    Things "things" "Things",
    TheEnd "the_end" "The End",
    EndingsFound "endings_found" "Endings found: {}",
    NotFound "not_found" "Not found yet",
    KeepStory "keep_story" "Keep this story as text",
    Filter "filter" "Type to find",
    Mute "mute" "Mute",
    DamagedAsset "damaged_asset" "This browser cannot use one of the story's sounds, or its typeface.",
    OldBrowser "old_browser" "This story needs a browser from 2023 or later, with JavaScript and WebAssembly turned on.",
    Failed "failed" "Something went wrong. Your story is kept as it was before this choice.",
    Credits "credits" "Credits",
    Undo "undo" "Undo",
    Restart "restart" "Start again",
    ConfirmRestart "confirm_restart" "Start again? This story will be kept.",
    Cancel "cancel" "Cancel",
    Close "close" "Close",
    SaveCopy "save_copy" "Save a copy",
    Copied "copied" "The copy is at {}",
    OtherVersion "other_version" "Your saved story is from a different version of this world, and cannot go on in this one. The save is kept as it was.",
    DamagedSave "damaged_save" "Your saved story could not be read. The save is kept as it was.",
    ForeignSave "foreign_save" "That save belongs to another story. It is kept as it was.",
    OversizedSave "oversized_save" "That file is too large to be a saved story. It is kept as it was.",
    NewerSave "newer_save" "That save needs a newer version of this story. It is kept as it was.",
    WentBack "went_back" "This story has been updated, and yours has gone back to the last point that still fits. Choices taken back: {}. Your old save is kept.",
    Retold "retold" "This story has been updated. Your choices have been made again, but some of it may read differently. Your old save is kept.",
    Saves "saves" "Saved stories",
    SaveAs "save_as" "Save this moment",
    SaveName "save_name" "A name for it",
    Load "load" "Load",
    LoadCopy "load_copy" "Load a copy",
    Delete "delete" "Delete",
    ChoicesMade "choices_made" "Choices made: {}",
    EarlierStory "earlier_story" "An earlier story",
    PresentStory "present_story" "The story that you are playing",
    OtherWindow "other_window" "This story has gone on in another window. Both are kept, among your saved stories.",
    CannotSave "cannot_save" "Your progress cannot be saved here.",
}

/// One of a Verb's templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wording {
    /// `text`.
    Text,
    /// `menu_text`.
    Menu,
    /// `clause_text`.
    Clause,
    /// `half_text`.
    HalfPerceived,
    /// `heard_text`.
    HeardOf,
}

impl Wording {
    /// All five, in the order of their fields.
    pub const ALL: [Self; 5] =
        [Self::Text, Self::Menu, Self::Clause, Self::HalfPerceived, Self::HeardOf];

    /// The field that holds it.
    pub fn field(self) -> Field {
        match self {
            Self::Text => Verb::text,
            Self::Menu => Verb::menu_text,
            Self::Clause => Verb::clause_text,
            Self::HalfPerceived => Verb::half_text,
            Self::HeardOf => Verb::heard_text,
        }
    }

    /// The template that a field holds, if it holds one.
    pub fn in_field(field: Field) -> Option<Self> {
        Self::ALL.into_iter().find(|wording| wording.field() == field)
    }
}

impl Verb {
    /// One of its templates, as written.
    pub fn template(&self, wording: Wording) -> &str {
        match wording {
            Wording::Text => &self.text,
            Wording::Menu => &self.menu_text,
            Wording::Clause => &self.clause_text,
            Wording::HalfPerceived => &self.half_text,
            Wording::HeardOf => &self.heard_text,
        }
    }

    /// The same, to change.
    pub fn template_mut(&mut self, wording: Wording) -> &mut String {
        match wording {
            Wording::Text => &mut self.text,
            Wording::Menu => &mut self.menu_text,
            Wording::Clause => &mut self.clause_text,
            Wording::HalfPerceived => &mut self.half_text,
            Wording::HeardOf => &mut self.heard_text,
        }
    }
}
