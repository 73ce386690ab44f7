//! The open world: its history, its file, and the Program compiled from it. Nothing here draws.

pub(crate) mod diff;
pub mod history;
pub mod new_world;
pub(crate) mod persistence;
pub mod problems;
pub(crate) mod recovery;
pub mod samples;
pub(crate) mod save;
pub mod stable_ids;
pub(crate) mod versions;
pub(crate) mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use egui::Id;
use greenroom_authoring::verb_graph::VerbGraph;
use greenroom_authoring::{compile, recompile};
use greenroom_engine::file::{Assets, limits};
use greenroom_engine::ids::VerbId;
use greenroom_engine::program::{Problem, Severity};
use greenroom_engine::value::word_for;
use greenroom_engine::world::{FieldPath, Item};
use greenroom_engine::{Program, World};

pub use problems::{describe, sentences};
pub use stable_ids::{List, Tracked, relocate};

use self::history::{Gesture, History, WorldState};
use self::persistence::Fingerprint;
use self::problems::Problems;
use self::stable_ids::{NewName, StableIds};
use crate::task::{Background, Task, drop_in_background};

/// Identifies one state of one document. It is unique in the process, so it can key a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

struct Compiled {
    revision: Revision,
    program: Arc<Program>,
    ids: StableIds,
    problems: Arc<Problems>,
    /// For each Verb, how many Options plan it.
    offers: Vec<usize>,
    took: Duration,
}

impl Compiled {
    fn new(
        revision: Revision,
        world: Arc<World>,
        ids: StableIds,
        assets: &Assets,
        earlier: Option<&Program>,
    ) -> Self {
        let started = Instant::now();
        let program = earlier.map_or_else(|| compile(world.clone()), |it| recompile(it, &world));
        let verbs = VerbId::up_to(world.verbs.len());
        let offers = verbs.map(|verb| program.options_planning(verb).len()).collect();
        let problems = Arc::new(Problems::of(&program, assets));
        Self { revision, program, ids, problems, offers, took: started.elapsed() }
    }
}

/// An edit that has been made to a copy of the world, and is ready for [`Document::commit`].
pub(crate) enum PreparedEdit {
    Unchanged,
    /// It would take the world past this limit.
    Refused(String),
    Changed(WorldState),
}

impl PreparedEdit {
    /// This takes longer the more the edit touches, and can be done on any thread.
    pub fn new<R>(before: &WorldState, change: impl FnOnce(&mut World) -> R) -> (Self, R) {
        let mut world = World::clone(&before.world);
        let result = change(&mut world);
        world.keep_identity_of(&before.world);
        let edit = match limits::check_lists(&world) {
            Some(limit) => Self::Refused(limit),
            None if world == *before.world => Self::Unchanged,
            None => Self::Changed(before.followed_by(world.into(), NewName::Renamed)),
        };
        (edit, result)
    }
}

/// What has been done with a document since it was opened, for the guide.
#[derive(Default)]
pub(crate) struct Milestones {
    pub starts_guide: bool,
    pub was_played: bool,
    pub was_exported: bool,
}

pub struct Document {
    history: History,
    path: Option<PathBuf>,
    /// Where the world's pictures are: beside its file, or in memory until it has one.
    pub assets: Assets,
    /// The world as last opened or saved.
    saved: Arc<World>,
    /// The hash of the text last read from the file or written to it.
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) is_file_unreadable: bool,
    /// The limit that refused the last edit, until it has been reported.
    pub(crate) refusal: Option<String>,
    pub(crate) milestones: Milestones,
    opened: Revision,
    revision: Revision,
    compiled: Compiled,
    compiling: Option<(Revision, Task<Compiled>)>,
    /// The revision whose compiling panicked, which is not tried again.
    uncompilable: Option<Revision>,
    /// Computed lazily, for Verbs that no Option offers.
    verb_graph: Background<Revision, (Arc<Program>, VerbGraph)>,
    retired: Vec<Arc<dyn Send + Sync>>,
}

impl Document {
    pub fn new(world: World, path: Option<PathBuf>, assets: Assets) -> Self {
        let world = Arc::new(world);
        let revision = Revision::fresh();
        let history = History::new(world.clone());
        let compiled = Compiled::new(revision, world.clone(), history.ids().clone(), &assets, None);
        Self {
            history,
            path,
            assets,
            saved: world,
            fingerprint: None,
            is_file_unreadable: false,
            refusal: None,
            milestones: Milestones::default(),
            opened: revision,
            revision,
            compiled,
            compiling: None,
            uncompilable: None,
            verb_graph: Background::default(),
            retired: Vec::new(),
        }
    }

    pub fn world(&self) -> &Arc<World> {
        self.history.world()
    }

    pub fn ids(&self) -> &StableIds {
        self.history.ids()
    }

    /// The stable id of the thing, Role or Option that a place lies in.
    pub fn id_at(&self, place: FieldPath) -> Id {
        self.ids().holder(self.world(), place)
    }

    /// The stable id of an entry in a list of the thing or Role at a place.
    pub fn entry_id(&self, owner: FieldPath, list: List, index: usize) -> Id {
        self.ids().entry(self.world(), owner, list, index)
    }

    /// Where an item is now, unless it has gone.
    pub fn locate(&self, tracked: Tracked) -> Option<Item> {
        self.ids().locate(self.world(), tracked)
    }

    /// Changes with every edit, undo and redo.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The first revision, which tells this document from any other.
    pub fn identity(&self) -> Revision {
        self.opened
    }

    /// The newest Program. For a large world it may lag a few frames behind [`Self::world`].
    pub fn program(&self) -> &Arc<Program> {
        &self.compiled.program
    }

    /// The ids of the world that [`Self::program`] was made from.
    pub fn program_ids(&self) -> &StableIds {
        &self.compiled.ids
    }

    /// The revision that [`Self::program`] and [`Self::problems`] were made from.
    pub fn program_revision(&self) -> Revision {
        self.compiled.revision
    }

    /// Whether [`Self::program`] is of the world exactly as it stands.
    pub fn is_compiled(&self) -> bool {
        self.compiled.revision == self.revision
    }

    pub fn problems(&self) -> &Arc<Problems> {
        &self.compiled.problems
    }

    /// Whether compiling the world as it stands has panicked.
    pub fn cannot_compile(&self) -> bool {
        self.uncompilable == Some(self.revision)
    }

    /// Whether a place means the same thing, Role and Option in the Program as in the world.
    pub fn is_compiled_at(&self, place: FieldPath) -> bool {
        self.is_compiled()
            || self.compiled.ids.holder(self.program().world(), place) == self.id_at(place)
    }

    /// The problems of one field.
    pub fn problems_at(&self, place: FieldPath) -> impl Iterator<Item = &Problem> {
        self.problems().at(place).filter(move |_| self.is_compiled_at(place))
    }

    /// How many problems the thing, Role or Option at a place holds, and the worst severity.
    pub fn problems_within(&self, place: FieldPath) -> Option<(usize, Severity)> {
        self.problems().within(place).filter(|_| self.is_compiled_at(place))
    }

    /// How many Options plan a Verb.
    pub fn offers_of(&self, verb: Item) -> usize {
        verb_in(self.program(), self.world(), verb).map_or(0, |verb| self.compiled.offers[verb])
    }

    /// Whether no Option, alarm or setting of the world would ever bring a Verb about.
    pub fn nothing_leads_to(&mut self, verb: Item, ctx: &egui::Context, timeout: Duration) -> bool {
        if self.offers_of(verb) > 0 {
            return false;
        }
        let program = self.program().clone();
        let trace = move || (program.clone(), VerbGraph::of(&program));
        let verb_graph = self.verb_graph.get(ctx, timeout, self.compiled.revision, trace);
        verb_graph.is_some_and(|(program, verb_graph)| {
            verb_in(program, self.history.world(), verb)
                .is_some_and(|it| verb_graph.depth(it).is_none())
        })
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The folder of the world's file, once it has one.
    pub fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }

    /// The file's name, or the title of a world that has no file yet.
    pub fn name(&self) -> String {
        match self.path().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.world().title.clone(),
        }
    }

    /// Whether dropping the document would lose anything.
    pub fn is_modified(&self) -> bool {
        self.is_file_unreadable || !Arc::ptr_eq(&self.saved, self.world())
    }

    pub(crate) fn saved(&self) -> &Arc<World> {
        &self.saved
    }

    /// Records that `world` is what the file holds. There may have been edits since.
    pub(crate) fn mark_saved(&mut self, world: Arc<World>, path: PathBuf, text: Fingerprint) {
        self.saved = world;
        self.path = Some(path);
        self.fingerprint = Some(text);
        self.is_file_unreadable = false;
        self.history.finish_step();
    }

    /// Replaces the world as one undo step, even if only the file's comments differ.
    pub(crate) fn replace_world(&mut self, step: &str, world: Arc<World>) {
        self.history.finish_step();
        let state = self.history.state().followed_by(world, NewName::Replaced);
        self.commit(step, PreparedEdit::Changed(state));
    }

    /// Makes a change that can be undone. Those of one drag or one burst of typing join into a
    /// single step, and one that changes nothing makes none.
    pub fn edit<R>(&mut self, step: impl Into<String>, change: impl FnOnce(&mut World) -> R) -> R {
        let (edit, result) = PreparedEdit::new(self.history.state(), change);
        self.commit(step, edit);
        result
    }

    /// Records an edit, which must have been prepared from the world as it stands.
    pub(crate) fn commit(&mut self, step: impl Into<String>, edit: PreparedEdit) {
        match edit {
            PreparedEdit::Unchanged => {}
            PreparedEdit::Refused(limit) => self.refusal = Some(limit),
            PreparedEdit::Changed(state) => {
                self.history.record(step.into(), state);
                self.revision = Revision::fresh();
            }
        }
    }

    /// Like [`Self::edit`], but any further edit in this frame joins the same step.
    pub fn edit_with_next<R>(
        &mut self,
        step: impl Into<String>,
        change: impl FnOnce(&mut World) -> R,
    ) -> R {
        let before = self.revision;
        let result = self.edit(step, change);
        if self.revision != before {
            self.history.hold_step_open();
        }
        result
    }

    /// Undoes or redoes steps until the history stands at a position.
    pub fn go_to_step(&mut self, position: usize) {
        self.history.go_to(position);
        self.revision = Revision::fresh();
    }

    pub(crate) fn set_gesture(&mut self, gesture: Option<Gesture>) {
        self.history.set_gesture(gesture);
    }

    /// Holds a large value until no view uses it, then drops it on another thread.
    pub(crate) fn retire(&mut self, large: Arc<impl Send + Sync + 'static>) {
        self.drop_unused();
        self.retired.push(large);
    }

    fn drop_unused(&mut self) {
        let unused: Vec<_> = self.retired.extract_if(.., |it| Arc::strong_count(it) == 1).collect();
        if !unused.is_empty() {
            drop_in_background(unused);
        }
    }

    pub(crate) fn replace_with(&mut self, next: Self) {
        let mut old = std::mem::replace(self, next);
        self.retired.append(&mut old.retired);
        self.retire(old.compiled.program.clone());
        drop_in_background(old);
    }

    /// Keeps the Program up to date on another thread, and waits for it no longer than `timeout`.
    pub(crate) fn compile(&mut self, ctx: &egui::Context, timeout: Duration) {
        let started = Instant::now();
        self.drop_unused();
        while !self.is_compiled() && !self.cannot_compile() {
            let (revision, task) = self.compiling.get_or_insert_with(|| {
                let (revision, world) = (self.revision, self.history.world().clone());
                let (assets, earlier) = (self.assets.clone(), self.compiled.program.clone());
                let ids = self.history.ids().clone();
                let compile = move || Compiled::new(revision, world, ids, &assets, Some(&earlier));
                (revision, Task::spawn(ctx, compile))
            });
            let is_too_slow = self.compiled.took > timeout.saturating_mul(2);
            let left = timeout.saturating_sub(started.elapsed());
            let Some(compiled) = task.take(if is_too_slow { Duration::ZERO } else { left }) else {
                return;
            };
            self.uncompilable = compiled.is_err().then_some(*revision);
            self.compiling = None;
            let Ok(compiled) = compiled else { continue };
            let old = std::mem::replace(&mut self.compiled, compiled);
            self.retire(old.program.clone());
            drop_in_background(old);
        }
    }
}

/// A Program can be a few edits behind the world, so a Verb is found by its name.
fn verb_in(program: &Program, world: &World, verb: Item) -> Option<VerbId> {
    word_for(program.find(verb.kind, world.name_of(verb)?)?).verb().ok()
}

/// A value that is recomputed only when its key, usually a [`Revision`], changes.
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(old, _)| *old != key);
        &self.0.get_or_insert_with(|| (key, compute())).1
    }
}
