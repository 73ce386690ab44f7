//! The player's choices: whole sentences where they are few, and word by word where they are many.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::knowledge::Knowledge;
use crate::ids::{LineId, VerbId};
use crate::prose::{Prose, called, fill_place};
use crate::state::Origin;
use crate::story::{NotOnOffer, Offer, Waiting};
use crate::value::Value;
use crate::world::{Label, WordKind};
use crate::{Choice, Story};

/// Sentences are spelt out in full as long as the menu stays within this many entries.
const COMFORTABLE: usize = 8;
/// Sentences that tell of an Event are long, so a Verb has at most this many among other choices.
const LONG_SENTENCES: usize = 3;
/// Finding what follows an entry reads the whole history if its Verb takes an Event. In a list
/// longer than this, that waits until the entry is picked.
const LONG_LIST: usize = 100;

/// What the player can do next.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Menu {
    /// The question, or the sentence as far as she has built it.
    pub prompt: Prose,
    /// Whether [`Action::Back`](super::Action::Back) has a word to take back.
    pub can_go_back: bool,
    /// What [`Action::Pick`](super::Action::Pick) picks from.
    pub entries: Vec<MenuEntry>,
    /// Her appointments, and her waiting Plans with where each could be done.
    pub reminders: Vec<String>,
}

/// One line of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MenuEntry {
    /// The sentence, as far as this entry takes it.
    pub text: Prose,
    /// In a long menu, or one of Events, the one word in which it differs from the [`Menu::prompt`].
    pub word: Option<String>,
    /// Picking it leads to another menu.
    pub has_more: bool,
    /// It lets the moment pass.
    pub is_pass: bool,
    #[serde(skip)]
    pub(crate) choice: Choice,
}

impl MenuEntry {
    /// An entry that makes a choice.
    pub(super) fn new(text: Prose, choice: Choice) -> Self {
        Self { text, word: None, has_more: false, is_pass: false, choice }
    }
}

/// The start of a sentence, and the words that could come next.
struct PartialSentence {
    verb: VerbId,
    words: Vec<Value>,
    next: Vec<Value>,
}

impl Menu {
    pub(super) fn new(knowledge: &Knowledge<'_>, building: Option<&Choice>) -> Option<Self> {
        let (story, offer) = (knowledge.story, knowledge.story.offer()?);
        let label = |label| knowledge.label(label);
        if let lines @ [_, ..] = story.lines_on_offer() {
            let entry = |&line: &LineId| {
                MenuEntry::new(knowledge.without_secrets(story.line_entry(line)), line.into())
            };
            let (prompt, entries) = (label(Label::Prompt), lines.iter().map(entry).collect());
            return Some(Self { prompt, can_go_back: false, entries, reminders: Vec::new() });
        }
        if building.is_some_and(|choice| choice.as_wait().is_some()) {
            return Some(knowledge.times_menu());
        }
        let begun = building.and_then(|choice| Some(knowledge.stem(choice.verb?, &choice.words)));
        let stems = match &begun {
            Some(stem) => knowledge.expanded(knowledge.branches(stem), |_| true),
            None => knowledge.top_level(&offer),
        };
        let mut entries = knowledge.entries(&stems);
        let is_long = |begun: &&PartialSentence| {
            let tells_events = begun.next.iter().any(|word| word.event().is_ok());
            entries.len() > COMFORTABLE || (tells_events && entries.len() == begun.next.len())
        };
        if let Some(begun) = begun.as_ref().filter(is_long) {
            knowledge.shorten(&mut entries, begun.words.len());
        }
        if begun.is_none() && offer.may_do_nothing && offer.reply.is_none() {
            entries.extend(knowledge.waiting_entries());
        } else if begun.is_none() && offer.may_do_nothing {
            let pass = MenuEntry::new(label(Label::DoNothing), Choice::default());
            entries.push(MenuEntry { is_pass: true, ..pass });
        }
        Some(Self {
            can_go_back: begun.is_some(),
            prompt: begun
                .map_or_else(|| label(Label::Prompt), |it| knowledge.wording(it.verb, &it.words)),
            entries,
            reminders: knowledge.reminders(),
        })
    }
}

/// Makes a choice for the player, and remembers which Verbs had submenus when she made it.
pub(crate) fn choose(story: &mut Story, choice: &Choice) -> Result<(), NotOnOffer> {
    let offer = story.offer().filter(|_| story.lines_on_offer().is_empty());
    let stems = offer.and_then(|offer| Some(Knowledge::of(story)?.top_level(&offer)));
    story.choose(choice)?;
    let submenus = stems.into_iter().flatten().filter(|stem| !stem.next.is_empty());
    story.record_mut().submenus.extend(submenus.map(|stem| (stem.verb, stem.words.len())));
    Ok(())
}

/// Each text without the words that they all begin and end with. One word is always left.
fn differing_parts<'t>(texts: impl Iterator<Item = &'t str>) -> Vec<String> {
    let texts = Vec::from_iter(texts.map(|text| Vec::from_iter(text.split(' '))));
    let spare = texts.iter().map(|words| words.len() - 1).min().unwrap_or(0);
    let start = (0..spare).take_while(|&at| texts.iter().all(|it| it[at] == texts[0][at])).count();
    let is_shared = |&back: &usize| {
        texts.iter().all(|it| it[it.len() - back] == texts[0][texts[0].len() - back])
    };
    let end = (1..=spare - start).take_while(is_shared).count();
    texts.iter().map(|words| words[start..words.len() - end].join(" ")).collect()
}

impl Knowledge<'_> {
    /// The menu before any word is picked. So that it does not regroup from turn to turn, a Verb
    /// that has once had a submenu keeps it, unless it is all that she is offered.
    fn top_level(&self, offer: &Offer) -> Vec<PartialSentence> {
        let stems = offer.verbs.iter().map(|&verb| self.stem(verb, &[])).collect();
        self.expanded(stems, |stem| {
            let sockets = (stem.verb, 0)..=(stem.verb, stem.words.len());
            offer.verbs.len() == 1 || self.story.record().submenus.range(sockets).next().is_none()
        })
    }

    /// Extends a sentence for as long as only one word can come next.
    fn stem(&self, verb: VerbId, words: &[Value]) -> PartialSentence {
        let mut words = words.to_vec();
        while words.len() < self.story.program().verbs[verb].sockets.len() {
            match self.next_words(verb, &words)[..] {
                [only] => words.push(only),
                ref next => return PartialSentence { verb, words, next: next.to_vec() },
            }
        }
        PartialSentence { verb, words, next: Vec::new() }
    }

    /// A script can offer what she does not know of. She is offered none of that while anything else
    /// fits, and otherwise the first, unnamed. She may always set out for one unknown place.
    fn next_words(&self, verb: VerbId, words: &[Value]) -> Vec<Value> {
        let offered = self.story.next_words(verb, words).into_iter();
        let (mut known, unknown): (Vec<_>, Vec<_>) = offered.partition(|&word| self.knows(word));
        let leap = unknown.first().filter(|word| known.is_empty() || word.stage().is_ok());
        known.extend(leap);
        known
    }

    fn branches(&self, stem: &PartialSentence) -> Vec<PartialSentence> {
        let (verb, sockets) = (stem.verb, &self.story.program().verbs[stem.verb].sockets);
        if stem.words.len() == sockets.len() {
            return vec![PartialSentence { verb, words: stem.words.clone(), next: Vec::new() }];
        }
        let is_deferred = stem.next.len() > LONG_LIST && sockets.contains(&WordKind::Event);
        let branch = |&word: &Value| {
            let words = [&stem.words[..], &[word]].concat();
            match is_deferred {
                true => PartialSentence { verb, words, next: Vec::new() },
                false => self.stem(verb, &words),
            }
        };
        stem.next.iter().map(branch).collect()
    }

    /// Expands sentences into their continuations while the menu has room, the fewest first. All of
    /// a Verb's expand together, so that like choices never stand at different depths.
    fn expanded(
        &self,
        stems: Vec<PartialSentence>,
        may_expand: impl Fn(&PartialSentence) -> bool,
    ) -> Vec<PartialSentence> {
        let mut verbs: Vec<Vec<PartialSentence>> = Vec::new();
        for stem in stems {
            match verbs.last_mut().filter(|last| last[0].verb == stem.verb) {
                Some(last) => last.push(stem),
                None => verbs.push(vec![stem]),
            }
        }
        loop {
            let room = COMFORTABLE.saturating_sub(verbs.iter().map(Vec::len).sum());
            let growth = |stems: &[PartialSentence]| {
                let growth: usize = stems.iter().map(|it| it.next.len().saturating_sub(1)).sum();
                let is_wordy = stems.len() + growth > LONG_SENTENCES
                    && stems.iter().any(|it| it.next.iter().any(|word| word.event().is_ok()));
                let is_allowed = stems.iter().all(|it| it.next.is_empty() || may_expand(it));
                Some(growth).filter(|growth| (1..=room).contains(growth) && !is_wordy && is_allowed)
            };
            let fewest = verbs.iter_mut().filter_map(|it| Some((growth(it)?, it)));
            let Some((_, stems)) = fewest.min_by_key(|it| it.0) else {
                return verbs.into_iter().flatten().collect();
            };
            let branches = |stem: PartialSentence| match stem.next.is_empty() {
                true => vec![stem],
                false => self.branches(&stem),
            };
            *stems = std::mem::take(stems).into_iter().flat_map(branches).collect();
        }
    }

    /// Where two would read alike, each gets the first word in which they differ.
    fn entries(&self, stems: &[PartialSentence]) -> Vec<MenuEntry> {
        let texts: Vec<_> = stems.iter().map(|it| self.wording(it.verb, &it.words)).collect();
        // For each text, and each Verb that reads so: a sentence, and the sockets in which others differ.
        let mut alike = HashMap::<&str, HashMap<VerbId, (&PartialSentence, HashSet<usize>)>>::new();
        for (stem, text) in stems.iter().zip(&texts) {
            let verbs = alike.entry(text.as_str()).or_default();
            let (first, differing) = verbs.entry(stem.verb).or_insert((stem, HashSet::new()));
            let sockets = 0..first.words.len().max(stem.words.len());
            differing.extend(sockets.filter(|&at| first.words.get(at) != stem.words.get(at)));
        }
        let (mut entries, mut listed) = (Vec::new(), HashSet::new());
        for (stem, text) in stems.iter().zip(&texts) {
            let (verbs, mut differences) = (&alike[text.as_str()], Vec::new());
            if verbs.len() > 1 {
                differences.push(self.story.program().name(stem.verb).into_owned());
            }
            for (at, &word) in stem.words.iter().enumerate() {
                if self.knows(word) && verbs[&stem.verb].1.contains(&at) {
                    differences.push(self.word(word));
                }
            }
            let mut text = text.clone();
            if !differences.is_empty() && differences.iter().any(|it| !text.as_str().contains(it)) {
                text.run_on(&Prose::plain(format!("({})", differences.join(", "))));
            }
            let has_more = stem.words.len() < self.story.program().verbs[stem.verb].sockets.len();
            if listed.insert((text.as_str().to_owned(), has_more)) {
                let choice =
                    Choice { verb: Some(stem.verb), words: stem.words[..].into(), line: None };
                entries.push(MenuEntry { has_more, ..MenuEntry::new(text, choice) });
            }
        }
        entries
    }

    /// Gives each entry the word that it has in a socket. A Quantifier or an Event goes by how the
    /// sentence words it, which may be "warmly" where its name is "huge".
    fn shorten(&self, entries: &mut [MenuEntry], socket: usize) {
        let parts = differing_parts(entries.iter().map(|it| it.text.as_str()));
        for (entry, part) in entries.iter_mut().zip(parts) {
            entry.word = entry.choice.words.get(socket).map(|&word| match word {
                Value::Quantifier(_) | Value::Event(_)
                    if !entry.text.as_str().contains(&self.word(word)) =>
                {
                    part
                }
                _ => self.word(word),
            });
        }
    }

    fn word(&self, word: Value) -> String {
        match word {
            Value::Stage(_) if !self.knows(word) => {
                self.story.program().world().presentation.label(Label::Somewhere).into()
            }
            Value::Event(event) => self.story.clause(event).to_string(),
            _ => called(self.story.program(), word).into(),
        }
    }

    pub(super) fn wording(&self, verb: VerbId, words: &[Value]) -> Prose {
        let unknown = words.iter().copied().filter(|&word| !self.knows(word));
        self.without_secrets(self.story.veiled_menu_entry(verb, words, unknown.collect()))
    }

    pub(super) fn reminders(&self) -> Vec<String> {
        let (story, here) = (self.story, self.story.facts().actors[self.me].stage);
        let presentation = &story.program().world().presentation;
        let plans = story.state().plans[self.me].iter().enumerate();
        let waiting = plans.filter(|&(position, plan)| {
            plan.origin != Origin::Journey
                && story.why_waiting(self.me, position) != Waiting::HerTurn
        });
        let reminders = waiting.map(|(_, plan)| {
            let sentence = self.wording(plan.sentence.verb, &plan.sentence.words);
            let intention =
                presentation.fill(Label::Intention, sentence.as_str().trim_end_matches('.'));
            // Any other Stage would give away who is where.
            let stage = story.required_stage(&plan.sentence);
            match stage.filter(|&stage| stage != here && self.knows(stage.into())) {
                Some(stage) => {
                    let place = fill_place(story.program(), Label::CouldBeDone, stage);
                    format!("{intention} {place}")
                }
                None => intention,
            }
        });
        self.appointment_reminders().chain(reminders).collect()
    }
}
