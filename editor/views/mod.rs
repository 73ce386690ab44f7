//! What the middle of the window and the side panel show. No view uses another.

mod cast_web;
mod containment;
mod conversation;
mod endings;
pub(crate) mod forms;
mod grids;
pub(crate) mod item_list;
mod manuscript;
mod perception;
pub(crate) mod problems;
mod rehearsal;
mod scenes;
mod stage_map;
pub mod survey;
mod timetable;
mod verb_web;

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Id, IdMap, Ui};

use crate::Cx;
use crate::context::View;

/// A view with its own state, which is reset when another world is opened.
pub trait Page {
    /// Draws it in all the space that it is given. It does its own scrolling.
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx);

    /// Called at the start of every frame, whether or not it is showing.
    fn update(&mut self, _cx: &mut Cx) {}

    /// The number to show on its tab, such as the count of changed scenes.
    fn alerts(&self) -> usize {
        0
    }
}

/// The page of a view, or `None` for one that shows a list and a form. The page of a view that
/// lists things takes the place of its list, above the form.
pub fn new_page(view: View) -> Option<Box<dyn Page>> {
    Some(match view {
        View::Conversation => Box::<conversation::ConversationView>::default(),
        View::VerbWeb => Box::<verb_web::VerbWeb>::default(),
        View::CastWeb => Box::<cast_web::CastWeb>::default(),
        View::AllEndings => Box::new(endings::AllEndings),
        View::Timetable => Box::<timetable::TimetableChart>::default(),
        View::TraitGrid => Box::<grids::TraitGrid>::default(),
        View::ViewGrid => Box::<grids::ViewGrid>::default(),
        View::Beliefs => Box::<rehearsal::BeliefGrid>::default(),
        View::StageMap => Box::<stage_map::StageMap>::default(),
        View::Containment => Box::<containment::Containment>::default(),
        View::Perception => Box::<perception::PerceptionView>::default(),
        View::Manuscript => Box::<manuscript::Manuscript>::default(),
        View::Rehearsal => Box::<rehearsal::RehearsalPanel>::default(),
        View::CastNow => Box::<rehearsal::CastNow>::default(),
        View::Survey => Box::<survey::SurveyPanel>::default(),
        View::Scenes => Box::<scenes::Scenes>::default(),
        View::Problems => Box::<problems::ProblemList>::default(),
        View::World
        | View::Verbs
        | View::Habits
        | View::Actors
        | View::Traits
        | View::Stages
        | View::Props
        | View::Audiences
        | View::Senses
        | View::Endings
        | View::Logic => return None,
    })
}

/// The start of a text, on one line and cut between words.
fn opening_words(text: &str, most: usize) -> String {
    let mut words = text.split_whitespace();
    let start = words.by_ref().take(most).collect::<Vec<_>>().join(" ");
    start + if words.next().is_some() { "…" } else { "" }
}

/// Ids for the entries of a list that has no stable ids, by keys that may repeat.
struct UniqueIds {
    list: Id,
    repeats: IdMap<usize>,
}

impl UniqueIds {
    fn within(ui: &Ui) -> Self {
        Self { list: ui.scope_id(), repeats: IdMap::default() }
    }

    fn of(&mut self, key: impl Hash + Debug) -> Id {
        let id = self.list.with(key);
        id.with(*self.repeats.entry(id).and_modify(|count| *count += 1).or_default())
    }
}
