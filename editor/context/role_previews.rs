//! Computes, on another thread, what each Actor would do in the Roles that are visible.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use egui::Id;
use greenroom_engine::ids::OptionId;
use greenroom_engine::script::Referent;
use greenroom_engine::story::RolePreview;
use greenroom_engine::world::{Field, FieldPath, Function, ItemKind, Role};
use greenroom_engine::{Program, Story};

use crate::Cx;
use crate::document::stable_ids::StableIds;
use crate::document::{Document, Revision};
use crate::task::Task;

/// At most this many Actors are tried for a Role, unless more are asked for.
const MAX_TRIED: usize = 100;

/// What each of some Actors would do in one Role.
pub(crate) struct RolePreviews {
    pub program: Arc<Program>,
    ids: StableIds,
    pub actors: Vec<RolePreview>,
    /// How many Actors were asked for.
    asked: usize,
    /// Whether the Role's condition is random, so that one evaluation does not show who fits it.
    is_lucky: bool,
}

impl RolePreviews {
    /// The stable id of one of its Options, which may since have moved.
    pub fn id_of(&self, option: OptionId) -> Id {
        self.ids.holder(self.program.world(), self.program.option_path(option))
    }

    /// The Actors who fit the Role at the start. If none does, all are returned, as any may fit
    /// later.
    pub fn likely(&self) -> impl Iterator<Item = &RolePreview> {
        let is_open = self.is_lucky || !self.actors.iter().any(|it| it.fits);
        self.actors.iter().filter(move |it| it.fits || is_open)
    }
}

#[derive(Default)]
pub(crate) struct RolePreviewCache {
    /// By stable id. After an edit, the old previews are shown until new ones are ready.
    by_role: HashMap<Id, RolePreviews>,
    /// The Roles that were drawn in this frame, where each is, and how many Actors it shows.
    visible: HashMap<Id, (FieldPath, usize)>,
    task: Option<Task<Vec<(Id, RolePreviews)>>>,
    /// The revision for which the work panicked, which is not tried again.
    failed: Option<Revision>,
}

impl RolePreviewCache {
    /// The latest previews for the Role that a place lies in. Call it each frame to keep them
    /// current.
    pub fn of(
        &mut self,
        document: &Document,
        place: FieldPath,
        actors: usize,
    ) -> Option<&RolePreviews> {
        let role = FieldPath { option: None, field: Field::Name, ..place };
        let id = document.id_at(role);
        let (_, most) = self.visible.entry(id).or_insert((role, 0));
        *most = actors.max(*most);
        self.by_role.get(&id)
    }
}

/// Call at the end of each frame. It starts missing previews, and waits for them up to `timeout`.
pub(crate) fn poll(cx: &mut Cx, timeout: Duration) {
    let (state, program) = (&mut cx.fields.role_previews, cx.document.program());
    let visible = std::mem::take(&mut state.visible);
    let is_current = |previews: &RolePreviews| Arc::ptr_eq(&previews.program, program);
    state.by_role.retain(|role, previews| is_current(previews) || visible.contains_key(role));
    let is_known = |id: Id, actors: usize| {
        state.by_role.get(&id).is_some_and(|it| is_current(it) && it.asked >= actors)
    };
    let ids = cx.document.program_ids();
    let id_in_program = |place| ids.holder(program.world(), place);
    let wanted: Vec<_> = visible
        .into_iter()
        .filter(|&(id, (place, actors))| !is_known(id, actors) && id_in_program(place) == id)
        .collect();
    let revision = Some(cx.document.program_revision());
    if state.task.is_none() && !wanted.is_empty() && state.failed != revision {
        let (program, ids) = (program.clone(), ids.clone());
        state.task = Some(Task::spawn(&cx.egui, move || compute(program, ids, wanted)));
    }
    if let Some(by_role) = Task::take_from(&mut state.task, timeout) {
        match by_role {
            Ok(by_role) => state.by_role.extend(by_role),
            Err(_) => state.failed = revision,
        }
        cx.egui.request_repaint();
    }
}

fn compute(
    program: Arc<Program>,
    ids: StableIds,
    wanted: Vec<(Id, (FieldPath, usize))>,
) -> Vec<(Id, RolePreviews)> {
    let story = Story::for_role_previews(program.clone());
    let previews = |(id, (place, asked)): (Id, (FieldPath, usize))| {
        let role = program.role_ids().find(|&it| program.role_path(it).with(Field::Name) == place);
        let is_lucky = draws_on_luck(&program, place.with(Role::assume_if));
        let (mut actors, mut likely) = (Vec::new(), 0);
        if let Some(role) = role {
            for actor in story.players_of(role).into_iter().take(asked.max(MAX_TRIED)) {
                let preview = story.preview_role(role, actor);
                likely += usize::from(preview.fits || is_lucky);
                actors.push(preview);
                if likely == asked {
                    break;
                }
            }
        }
        (id, RolePreviews { program: program.clone(), ids: ids.clone(), actors, asked, is_lucky })
    };
    wanted.into_iter().map(previews).collect()
}

/// Whether a script calls a random built-in, directly or through the author's functions.
fn draws_on_luck(program: &Program, script: FieldPath) -> bool {
    let (mut waiting, mut seen) = (vec![script], HashSet::new());
    while let Some(place) = waiting.pop() {
        let text = program.world().script_at(place).unwrap_or_default();
        for reference in program.analyse(place, text).references {
            match reference.to {
                Referent::Builtin(builtin) if builtin.is_lucky() => return true,
                Referent::Item(item) if item.kind == ItemKind::Function && seen.insert(item) => {
                    waiting.push(item.field(Function::body));
                }
                _ => {}
            }
        }
    }
    false
}
