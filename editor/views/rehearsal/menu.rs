//! Choosing for the Protagonist: a Verb, and then its words one by one.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use greenroom_authoring::explanation::{StyledLine, Voice};
use greenroom_authoring::rehearsal::{Bookmark, Snapshot};
use greenroom_engine::ids::LineId;
use greenroom_engine::player::timed_waits;
use greenroom_engine::{Choice, StandIn, Story};

use super::line;
use crate::Cx;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, ListRow};

const MAX_ROWS: f32 = 9.5;

#[derive(Default)]
pub(super) struct ChoiceMenu {
    /// The snapshot that the entries were made for.
    of: Option<Arc<Snapshot>>,
    /// The Verb and words picked so far.
    begun: Choice,
    entries: Vec<ChoiceEntry>,
}

struct ChoiceEntry {
    text: String,
    choice: Choice,
    is_whole: bool,
}

impl ChoiceMenu {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, snapshot: &Arc<Snapshot>) {
        let (story, Some(offer)) = (&snapshot.story, &snapshot.offer) else { return };
        if self.of.as_ref().is_none_or(|of| !Arc::ptr_eq(of, snapshot)) {
            self.of = Some(snapshot.clone());
            self.begin(snapshot, Choice::default());
        }
        widgets::card(ui, true, |ui| {
            let title = theme::strong(format!("What does {} do?", story.name(offer.actor)));
            let title = |ui: &mut Ui, _: &mut Cx| drop(ui.label(title));
            widgets::header(ui, cx, title, |ui, cx| self.shortcuts(ui, cx, snapshot));
            if let Some((event, role)) = offer.reply {
                let role = format!("As {}, in reply to ", story.program().role_name(role));
                line::weak(ui, cx, &StyledLine::from(role).then(Voice::new(story).event(event)));
            }
            if let Some(picked) = self.list(ui, snapshot) {
                let ChoiceEntry { choice, is_whole, .. } = self.entries.swap_remove(picked);
                self.begin(snapshot, if is_whole { Choice::default() } else { choice.clone() });
                if is_whole {
                    choose(cx, story, &choice);
                }
            }
        });
    }

    fn shortcuts(&mut self, ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
        if self.begun != Choice::default() {
            if widgets::quiet_button(ui, "Start over").clicked() {
                self.begin(snapshot, Choice::default());
            }
            return;
        }
        let button = widgets::quiet_button(ui, "Ask the scripts");
        if button.on_hover_text("Picks what the Inclinations would, this once.").clicked() {
            let mut story = snapshot.story.clone();
            story.let_stand_in_choose(StandIn::Scripts);
            story.record().choices.last().into_iter().for_each(|choice| choose(cx, &story, choice));
        }
    }

    fn list(&self, ui: &mut Ui, Snapshot { recording, position, .. }: &Snapshot) -> Option<usize> {
        let made = match recording.mark(*position) {
            Bookmark::Asked(answers) => recording.story().record().choices.get(answers),
            _ => None,
        };
        let height = (self.entries.len() as f32).min(MAX_ROWS) * CONTROL_HEIGHT;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let mut picked = None;
        widgets::rows(ui, area, self.entries.len(), |ui, row| {
            let ChoiceEntry { text, choice, .. } = &self.entries[row];
            let was_made = made.is_some_and(|it| {
                (it.verb, it.line) == (choice.verb, choice.line)
                    && it.words.starts_with(&choice.words)
                    && it.as_wait() == choice.as_wait()
            });
            if ListRow::new(text).detail(if was_made { "as before" } else { "" }).show(ui).clicked()
            {
                picked = Some(row);
            }
        });
        picked
    }

    /// Lists what can follow a Verb and its first words, or with no Verb, the Verbs.
    fn begin(&mut self, Snapshot { story, offer, .. }: &Snapshot, begun: Choice) {
        let Some(offer) = offer else { return };
        let whole = |choice, text| ChoiceEntry { text, choice, is_whole: true };
        self.entries = match begun.verb {
            None if !story.lines_on_offer().is_empty() => {
                let entry = |&line: &LineId| whole(line.into(), story.line_entry(line).to_string());
                story.lines_on_offer().iter().map(entry).collect()
            }
            None if begun.as_wait().is_some() => {
                let entry = |(choice, time)| whole(choice, format!("Wait until {time}"));
                timed_waits(story).map(entry).collect()
            }
            None => {
                let begun = |&verb| Choice { verb: Some(verb), ..Choice::default() };
                let verbs = offer.verbs.iter().map(begun);
                let may_wait = offer.may_do_nothing && offer.reply.is_none();
                let until = timed_waits(story).next().filter(|_| may_wait).map(|(choice, _)| {
                    ChoiceEntry { text: "Wait until…".into(), choice, is_whole: false }
                });
                verbs
                    .chain(offer.may_do_nothing.then(Choice::default))
                    .chain(may_wait.then(|| Choice::wait(None)))
                    .map(|it| entry(story, it))
                    .chain(until)
                    .collect()
            }
            Some(verb) => {
                let longer = |word| Choice {
                    verb: Some(verb),
                    words: begun.words.iter().copied().chain([word]).collect(),
                    ..Choice::default()
                };
                let words = story.next_words(verb, &begun.words).into_iter();
                words.map(|word| entry(story, longer(word))).collect()
            }
        };
        self.begun = begun;
    }
}

/// An entry for a choice, with any following words filled in that have only one candidate.
fn entry(story: &Story, mut choice: Choice) -> ChoiceEntry {
    let Some(verb) = choice.verb else {
        let text = choice.as_wait().map_or("Do nothing", |_| "Wait until something happens");
        return ChoiceEntry { text: text.into(), choice, is_whole: true };
    };
    while let [only] = story.next_words(verb, &choice.words)[..] {
        choice.words.push(only);
    }
    let is_whole = choice.words.len() == story.program().verb(verb).sockets.len();
    let text =
        story.menu_entry(verb, &choice.words).to_string() + if is_whole { "" } else { "…" };
    ChoiceEntry { text, choice, is_whole }
}

fn choose(cx: &mut Cx, story: &Story, choice: &Choice) {
    let choice = story.named(choice);
    cx.rehearsal.travel(false, move |it| it.choose(choice));
}
