//! The palette's search index. The parts that grow with the world are built and searched on another
//! thread.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::world::{Content, FieldPath, Item, ItemKind, Site};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::context::View;
use crate::document::describe;
use crate::task::{drop_in_background, spawn};
use crate::ui::Icon;
use crate::{Command, Cx};

const MAX_PASSAGES: usize = 200;

#[derive(Clone, Copy)]
pub(crate) enum PaletteAction {
    Open(Item),
    Go(FieldPath),
    Show(View),
    Run(Command),
    Add(ItemKind),
}

pub(crate) struct PaletteEntry {
    pub text: String,
    pub detail: String,
    pub icon: Icon,
    pub action: PaletteAction,
}

fn entry(text: &str, detail: &str, icon: Icon, action: PaletteAction) -> Arc<PaletteEntry> {
    Arc::new(PaletteEntry { text: text.into(), detail: detail.into(), icon, action })
}

/// A script, a text or a note.
struct IndexedText {
    place: FieldPath,
    text: String,
    in_lower_case: String,
}

pub(crate) struct SearchIndex {
    world: Arc<World>,
    /// The views, and what can be done.
    commands: Vec<Arc<PaletteEntry>>,
    /// Matched fuzzily.
    names: OnceLock<Vec<Arc<PaletteEntry>>>,
    /// Matched as substrings.
    passages: OnceLock<Vec<IndexedText>>,
}

impl SearchIndex {
    pub fn new(cx: &Cx) -> Arc<Self> {
        let views = View::ALL
            .iter()
            .filter(|view| !view.takes_the_room())
            .map(|&it| entry(it.title(), "View", it.icon(), PaletteAction::Show(it)));
        let commands = Command::all()
            .filter(|command| command.is_enabled(cx) && *command != Command::Palette)
            .map(|it| {
                entry(it.label(), &it.shortcut_text(&cx.egui), Icon::Right, PaletteAction::Run(it))
            });
        let adders = (ItemKind::LISTED.iter()).map(|&it| {
            entry(&format!("New {}", it.label()), "", Icon::Add, PaletteAction::Add(it))
        });
        let index = Arc::new(Self {
            world: cx.world(),
            commands: views.chain(commands).chain(adders).collect(),
            names: OnceLock::new(),
            passages: OnceLock::new(),
        });
        // Build them now, so that they are ready for the first keystroke.
        let early = index.clone();
        spawn(&cx.egui, move || _ = (early.names(), early.passages()));
        index
    }

    pub fn search(&self, query: &str) -> Vec<Arc<PaletteEntry>> {
        if query.is_empty() {
            return self.names().to_vec();
        }
        let pattern =
            Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut letters) = (Matcher::default(), Vec::new());
        let scored = self.names().iter().filter_map(|entry| {
            Some((pattern.score(Utf32Str::new(&entry.text, &mut letters), &mut matcher)?, entry))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by_key(|(score, entry)| (Reverse(*score), entry.text.len()));

        let wanted = query.to_lowercase();
        // `contains` is several times as fast as `find`.
        let mut passages = self.passages().iter().filter(|it| it.in_lower_case.contains(&wanted));
        let quoted = passages.by_ref().take(MAX_PASSAGES).filter_map(|it| {
            let text = edit::excerpt(&it.text, it.in_lower_case.find(&wanted)?);
            let place = describe(&self.world, it.place);
            Some(entry(&text, &place, Icon::Search, PaletteAction::Go(it.place)))
        });
        let named = scored.into_iter().map(|(_, entry)| entry.clone());
        let mut found: Vec<_> = named.chain(quoted).collect();
        found.extend(passages.next().map(|next| {
            let more = format!("and {} more", 1 + passages.count());
            entry(&more, "Type on to narrow them down", Icon::Search, PaletteAction::Go(next.place))
        }));
        found
    }

    fn names(&self) -> &[Arc<PaletteEntry>] {
        let world = &*self.world;
        let things = ItemKind::LISTED.iter().chain(&[ItemKind::Fate]).flat_map(|&kind| {
            let icon = View::listing(kind).icon();
            world.items(kind).map(move |item| {
                let title = world.title_of(item).unwrap_or_default();
                entry(&title, kind.label(), icon, PaletteAction::Open(item))
            })
        });
        let roles = world.roles().filter(|(place, _)| place.item.kind == ItemKind::Verb);
        let roles = roles.map(|(place, role)| {
            let detail = format!("Role in {}", world.name_of(place.item).unwrap_or_default());
            entry(&role.name, &detail, Icon::Actor, PaletteAction::Go(place))
        });
        self.names
            .get_or_init(|| things.chain(self.commands.iter().cloned()).chain(roles).collect())
    }

    fn passages(&self) -> &[IndexedText] {
        self.passages.get_or_init(|| {
            let mut passages = Vec::new();
            self.world.for_each_site(|&Site { place, content, text, .. }| {
                if content.is_code() || content == Content::Prose {
                    let in_lower_case = text.to_lowercase();
                    passages.push(IndexedText { place, text: text.into(), in_lower_case });
                }
            });
            passages.sort_by_key(|passage| passage.place.item);
            passages
        })
    }
}

impl Drop for SearchIndex {
    fn drop(&mut self) {
        drop_in_background((self.names.take(), self.passages.take()));
    }
}
