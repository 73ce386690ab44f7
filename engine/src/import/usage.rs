//! Analyses what a world's scripts use and can return, so that only the functions that it needs are generated.

use rustc_hash::{FxHashMap, FxHashSet};

use super::kind::{Kind, parse_socket};
use super::source::{DIR_OBJECT, Source};
use super::xml::Token;

/// The position of the Quantifier "how much?", which no list includes.
pub(super) const HOW_MUCH: usize = 11;

pub(super) struct Usage<'a> {
    labels: FxHashSet<&'a str>,
    /// The custom operators, by label.
    pub operators: FxHashMap<&'a str, usize>,
    /// The getters and custom operators whose number can reach -1 or 1.
    unbounded: FxHashSet<String>,
    /// The same for parameters, by operator and position.
    unbounded_parameters: FxHashSet<(usize, usize)>,
    has_unbounded_trait: bool,
    /// The kinds of word for which a script can get `none`.
    kinds_of_none: FxHashSet<Kind>,
    /// The kinds of word that stand where the DirObject would.
    pub third_word_kinds: Vec<Kind>,
    /// Whether in some Verb the first Actor socket is not the DirObject's.
    pub has_late_object: bool,
    /// Whether the Prop `nothing` is mentioned.
    pub needs_nothing: bool,
    pub needs_how_much: bool,
    /// Whether a script could notice that a carried Prop moves only when its owner arrives.
    pub watches_props: bool,
}

impl<'a> Usage<'a> {
    pub fn of(source: &Source<'a>) -> Self {
        let tokens: Vec<_> = source.scripts().flat_map(Token::walk).collect();
        let labels: FxHashSet<_> = tokens.iter().map(|token| token.label).collect();
        let names = |label, value| tokens.iter().any(|it| it.label == label && it.value == value);
        let asks_of_a_word = |token: &&Token<'_>| {
            token.label == "QuantifierIsInterrogative"
                && token.arguments.iter().any(|it| it.label != "CandidateQuantifier")
        };
        let past_kinds = labels.iter().filter_map(|label| Some(parse_socket(label, "Past")?.1));
        let perceives = |label: &str| labels.contains(&*format!("P{label}"));
        let operators = source.operators.iter().enumerate();
        let first_actors = source.verbs.iter().map(|verb| verb.actor_sockets().next());
        let is_third = |kind| source.verbs.iter().any(|it| it.kind_at(DIR_OBJECT) == Some(kind));
        let mut usage = Self {
            operators: operators.map(|(index, it)| (it.element.label(), index)).collect(),
            unbounded: FxHashSet::default(),
            unbounded_parameters: FxHashSet::default(),
            has_unbounded_trait: false,
            kinds_of_none: past_kinds.chain([Kind::Event]).collect(),
            third_word_kinds: Kind::ALL.into_iter().filter(|&kind| is_third(kind)).collect(),
            has_late_object: first_actors.flatten().any(|socket| socket.index != DIR_OBJECT),
            needs_nothing: names("PropConstant", "nothing")
                || ["VerbPropBox", "RolePropBox"].iter().any(|label| labels.contains(label)),
            needs_how_much: names("QuantifierConstant", "how much?")
                || tokens.iter().any(asks_of_a_word),
            watches_props: ["PropLocation", "SetLocation", "CreatePropAlarm", "KnowsProp"]
                .iter()
                .any(|label| labels.contains(label))
                || source.words(Kind::PropTrait).iter().any(|it| perceives(it.label)),
            labels,
        };
        while usage.find_unbounded_numbers(source) {}
        usage
    }

    pub fn uses(&self, label: &str) -> bool {
        self.labels.contains(label)
    }

    pub fn uses_any(&self, labels: &[&str]) -> bool {
        labels.iter().any(|label| self.uses(label))
    }

    /// Whether a word of this kind that was kept or passed on could be none.
    pub fn has_none(&self, kind: Kind) -> bool {
        self.kinds_of_none.contains(&kind)
    }

    /// Whether a number is sure to lie strictly between -1 and 1, in the body of `operator`.
    pub fn is_bounded(&self, token: &Token<'_>, operator: Option<usize>) -> bool {
        match token.label {
            "BNumberConstant" => token.number().is_some_and(|number| number.abs() < 1.0),
            "Suitability" => false,
            "BInverse" | "BAbsval" | "BBigger" | "BSmaller" | "Blend" | "Blend3" | "Blend4"
            | "BlendBothily" | "BNumber2UNumber" | "UNumber2BNumber" | "MixedQuotient"
            | "PickUpperIf" => token.arguments.iter().all(|it| self.is_bounded(it, operator)),
            Token::PARAMETER => (operator.zip(token.value.parse().ok()))
                .is_some_and(|parameter| !self.unbounded_parameters.contains(&parameter)),
            label if label.starts_with("Corresponding") => !self.has_unbounded_trait,
            label => !self.unbounded.contains(label),
        }
    }

    /// One step of the fixed-point search for unbounded numbers. Returns whether it found more.
    fn find_unbounded_numbers(&mut self, source: &Source<'a>) -> bool {
        let before = (self.unbounded.len(), self.unbounded_parameters.len());
        let first_body = source.scripts().count() - source.operators.len();
        for (position, script) in source.scripts().enumerate() {
            let operator = position.checked_sub(first_body);
            if let Some(index) = operator.filter(|_| !self.is_bounded(script, operator)) {
                self.unbounded.insert(source.operators[index].element.label().into());
            }
            let stored = ["Set", "Fill"].iter().find_map(|verb| script.label.strip_prefix(verb));
            if let Some(getter) = stored
                && script.arguments.last().is_some_and(|it| !self.is_bounded(it, operator))
            {
                // Meeting someone copies her Traits into one's views.
                self.unbounded.extend([getter.into(), format!("P{getter}")]);
                self.has_unbounded_trait |= script.arguments.len() > 1;
            }
            for call in script.walk().filter(|call| !call.arguments.is_empty()) {
                let Some(&callee) = self.operators.get(call.label) else { continue };
                for (position, argument) in call.arguments.iter().enumerate() {
                    if !self.is_bounded(argument, operator) {
                        self.unbounded_parameters.insert((callee, position));
                    }
                }
            }
        }
        before != (self.unbounded.len(), self.unbounded_parameters.len())
    }
}
