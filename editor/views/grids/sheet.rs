//! What a grid shows, and how a change to a cell becomes a change to the world.

use std::sync::Arc;

use greenroom_engine::ids::{ActorId, TraitId};
use greenroom_engine::state::Cell;
use greenroom_engine::value::word_for;
use greenroom_engine::world::{Bearer, ItemKind, View};
use greenroom_engine::{Program, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// A row for each bearer, and a column for each Trait.
    Traits(Bearer),
    /// A row for each viewer, and a column for each Actor whom she views.
    Views(TraitId),
}

/// A row and a column.
pub type Position = [usize; 2];

pub struct Sheet {
    program: Arc<Program>,
    subject: Subject,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    traits: Vec<TraitId>,
}

pub fn number_traits(program: &Program, of: Bearer) -> impl Iterator<Item = (TraitId, &str)> {
    program
        .traits()
        .filter(move |(_, it)| it.of == of && it.kind.is_number())
        .map(|(id, it)| (id, &*it.name))
}

impl Subject {
    fn rows(self) -> ItemKind {
        match self {
            Self::Traits(bearer) => bearer.item_kind(),
            Self::Views(_) => ItemKind::Actor,
        }
    }
}

impl Sheet {
    pub fn new(program: Arc<Program>, subject: Subject) -> Self {
        let rows: Vec<String> = program.world().names(subject.rows()).map(Into::into).collect();
        let (traits, columns) = match subject {
            Subject::Traits(of) => {
                number_traits(&program, of).map(|(id, name)| (id, name.to_owned())).unzip()
            }
            Subject::Views(_) => (Vec::new(), rows.clone()),
        };
        Self { program, subject, rows, columns, traits }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.columns.is_empty()
    }

    pub fn corner(&self) -> &'static str {
        match self.subject {
            Subject::Traits(_) => self.subject.rows().label(),
            Subject::Views(_) => "Viewer",
        }
    }

    pub fn advice(&self) -> &'static str {
        match self.subject {
            Subject::Traits(_) => {
                "Type a number from -1 to 1 into a cell. Copy and paste work with spreadsheets."
            }
            Subject::Views(_) => {
                "A row is what one Actor thinks. Faint values are seen or guessed; Delete goes back to them."
            }
        }
    }

    /// What a cell is called: "Tom's Timid_Bold", "Nora's view of Tom".
    pub fn describe(&self, [row, column]: Position) -> String {
        let of = if let Subject::Views(_) = self.subject { "view of " } else { "" };
        format!("{}'s {of}{}", self.rows[row], self.columns[column])
    }

    /// The value with which a story starts.
    pub fn value(&self, [row, column]: Position) -> f32 {
        let start = self.program.start();
        let thing = |index| start.thing(word_for(self.subject.rows().at(index)));
        let cell = match self.subject {
            Subject::Traits(_) => thing(row).map(|thing| Cell::Trait(thing, self.traits[column])),
            Subject::Views(trait_id) => {
                thing(column).map(|thing| Cell::View(ActorId::new(row + 1), thing, trait_id))
            }
        };
        cell.and_then(|cell| start.get(cell).number()).unwrap_or_default()
    }

    /// Whether the value is set explicitly, and not derived.
    pub fn is_given(&self, position @ [row, column]: Position) -> bool {
        let world = self.program.world();
        match self.subject {
            Subject::Traits(_) => self.value(position) != 0.0,
            Subject::Views(trait_id) => (world.actors[row].views.get(&self.columns[column]))
                .is_some_and(|view| view.traits.contains_key(&world.traits[trait_id].name)),
        }
    }

    /// Gives a cell a value, or takes its value away.
    pub fn set(&self, world: &mut World, [row, column]: Position, value: Option<f32>) {
        // The Program may be a few edits behind the world, so the row is found by its name.
        let (kind, name) = (self.subject.rows(), &*self.rows[row]);
        let is_in_place = world.name_of(kind.at(row)) == Some(name);
        let found =
            if is_in_place { Some(row) } else { world.names(kind).position(|it| it == name) };
        let Some(row) = found else { return };
        let column = &self.columns[column];
        let (values, key, value) = match self.subject {
            Subject::Traits(bearer) => {
                let values = match bearer {
                    Bearer::Actor => &mut Arc::make_mut(&mut world.actors[row]).traits,
                    Bearer::Prop => &mut Arc::make_mut(&mut world.props[row]).traits,
                    Bearer::Stage => &mut Arc::make_mut(&mut world.stages[row]).traits,
                };
                (values, column, value.filter(|&value| value != 0.0))
            }
            Subject::Views(trait_id) => {
                let view =
                    Arc::make_mut(&mut world.actors[row]).views.entry(column.clone()).or_default();
                let key = &self.program.world().traits[trait_id].name;
                if value.is_none() {
                    view.confidence.shift_remove(key);
                }
                (&mut view.traits, key, value)
            }
        };
        match value {
            Some(value) => values.insert(key.clone(), value),
            None => values.shift_remove(key),
        };
        if let Subject::Views(_) = self.subject
            && world.actors[row].views[column] == View::default()
        {
            Arc::make_mut(&mut world.actors[row]).views.shift_remove(column);
        }
    }
}
