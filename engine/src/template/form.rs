//! The forms of a name that a template can ask for.

labelled_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Form {
        They = "they",
        Them = "them",
        Their = "their",
        Theirs = "theirs",
        Themself = "themself",
        Name = "name",
        Noun = "noun",
        /// "you" to the reader, and otherwise what it is called.
        Who = "who",
    }
    fn name;
}

impl Form {
    /// The form of this name, and whether the name has a capital.
    pub fn named(name: &str) -> Option<(Self, bool)> {
        let form = Self::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(name))?;
        Some((form, name.starts_with(char::is_uppercase)))
    }

    /// The name of the form that an author who typed another pronoun was after.
    pub fn in_place_of(pronoun: &str) -> Option<&'static str> {
        Some(match pronoun {
            "she" | "he" => "they",
            "him" => "them",
            "her" | "his" => "their",
            "hers" => "theirs",
            "herself" | "himself" | "themselves" => "themself",
            _ => return None,
        })
    }

    pub fn is_pronoun(self) -> bool {
        !matches!(self, Self::Who | Self::Name | Self::Noun)
    }
}
