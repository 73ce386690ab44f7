//! Checks the spelling of the words on screen, on another thread.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use greenroom_authoring::manuscript::{Dictionary, OwnWords};

use crate::Cx;
use crate::document::Revision;
use crate::task::{Background, Task, drop_in_background};

#[derive(Default)]
pub(crate) struct Spelling {
    language: String,
    /// Whether each word that has been checked is in the dictionary.
    checked: HashMap<String, bool>,
    /// The words drawn in this frame that have not been.
    wanted: HashSet<String>,
    task: Option<Task<Vec<(String, bool)>>>,
    has_failed: bool,
    own_words: Arc<OwnWords>,
    latest_own_words: Background<Revision, Arc<OwnWords>>,
    /// Whether a word drawn in this frame is not in the dictionary, so that the world's own matter.
    needs_own_words: bool,
    suggestions: Background<String, Vec<String>>,
}

impl Spelling {
    /// Whether a word is right, as far as is known yet.
    pub fn is_right(&mut self, word: &str) -> bool {
        let is_known = self.checked.get(word).copied();
        if is_known.is_none() {
            self.wanted.insert(word.into());
        }
        self.needs_own_words |= is_known != Some(true);
        is_known != Some(false) || self.own_words.contains(word)
    }
}

/// What a misspelt word may have meant, once that has been worked out.
pub(crate) fn suggestions(cx: &mut Cx, word: &str) -> Option<Vec<String>> {
    let (timeout, state) = (cx.time_left(), &mut cx.fields.spelling);
    let (language, key, word) = (state.language.clone(), word.to_owned(), word.to_owned());
    let suggest = move || Dictionary::of(&language).map_or(Vec::new(), |it| it.suggestions(&word));
    let latest = state.suggestions.get(&cx.egui, timeout, key.clone(), suggest).cloned();
    latest.filter(|_| state.suggestions.is_for(&key))
}

/// Call at the end of each frame. It checks the new words, and waits for that up to `timeout`.
pub(crate) fn poll(cx: &mut Cx, timeout: Duration) {
    let (world, state) = (cx.world(), &mut cx.fields.spelling);
    if state.language != world.presentation.language {
        state.language.clone_from(&world.presentation.language);
        state.checked.clear();
        state.task = None;
        cx.egui.request_repaint();
    }
    if std::mem::take(&mut state.needs_own_words) {
        let (revision, list) = (cx.document.revision(), move || Arc::new(OwnWords::of(&world)));
        let latest = state.latest_own_words.get(&cx.egui, timeout, revision, list);
        if let Some(latest) = latest.filter(|it| !Arc::ptr_eq(it, &state.own_words)) {
            drop_in_background(std::mem::replace(&mut state.own_words, latest.clone()));
            cx.egui.request_repaint();
        }
    }
    let wanted = std::mem::take(&mut state.wanted);
    if state.task.is_none() && !wanted.is_empty() && !state.has_failed {
        let language = state.language.clone();
        state.task = Some(Task::spawn(&cx.egui, move || {
            let dictionary = Dictionary::of(&language).ok();
            let check = |word: String| {
                let is_known = dictionary.as_ref().is_none_or(|it| it.knows(&word));
                (word, is_known)
            };
            wanted.into_iter().map(check).collect()
        }));
    }
    if let Some(checked) = Task::take_from(&mut state.task, timeout) {
        state.has_failed = checked.is_err();
        state.checked.extend(checked.unwrap_or_default());
        cx.egui.request_repaint();
    }
}
