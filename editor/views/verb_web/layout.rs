//! Where everything in the Verb web goes. Deeds flow from left to right, within a category and
//! from one category to the next.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use greenroom_authoring::verb_graph::{VerbEdge, VerbGraph};
use greenroom_engine::World;
use greenroom_engine::ids::VerbId;
use greenroom_engine::world::{FieldPath, Item, ItemKind};
use indexmap::IndexMap;

use crate::context::items::SYSTEM;

pub const NODE: Vec2 = vec2(168.0, 28.0);
pub const HEADING: f32 = 30.0;
const STEP: Vec2 = vec2(NODE.x + 40.0, NODE.y + 9.0);
const PADDING: f32 = 12.0;
const GROUP_GAP: Vec2 = vec2(56.0, 22.0);
/// Beside the Verb in focus, there is space to name each Role.
const NEIGHBOUR_GAP: f32 = 150.0;
const LONGEST_COLUMN: usize = 16;

pub struct Layout {
    pub groups: Vec<Group>,
    pub nodes: Vec<WebNode>,
    pub links: Vec<WebEdge>,
    pub bounds: Rect,
}

/// A category.
pub struct Group {
    pub name: String,
    pub rect: Rect,
    pub size: usize,
    pub is_folded: bool,
}

/// A Verb or a Habit.
pub struct WebNode {
    pub item: Item,
    pub name: String,
    pub rect: Rect,
    pub flaw: Option<Flaw>,
    pub has_conversation: bool,
    /// Where it is on its page, if it stands for a choice of the Verb's conversation.
    pub choice: Option<FieldPath>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Unreachable,
    DeadEnd,
}

/// The edge between two nodes or folded categories.
pub struct WebEdge {
    pub from: Rect,
    pub to: Rect,
    /// The Roles that offer it, where there is space to say.
    pub label: String,
}

pub fn items(world: &World) -> impl Iterator<Item = Item> {
    world.items(ItemKind::Habit).chain(world.items(ItemKind::Verb))
}

pub fn category_of(world: &World, item: Item) -> &str {
    match item.kind {
        ItemKind::Verb => {
            Some(&*world.verbs[item.index].category).filter(|it| !it.is_empty()).unwrap_or("Verbs")
        }
        _ => "Habits",
    }
}

fn target(edge: &VerbEdge) -> Item {
    ItemKind::Verb.at(edge.to.index())
}

/// What plans a Verb, where no Option does.
fn planner(world: &World, edge: &VerbEdge) -> &'static str {
    match world.script_at(edge.from) {
        _ if edge.from.field.conversation_offset().is_some() => "conversation",
        Some(script) if script.contains("intend") => "intend",
        _ => "alarm",
    }
}

impl WebNode {
    fn new(world: &World, graph: &VerbGraph, item: Item, corner: Pos2) -> Self {
        let verb = (item.kind == ItemKind::Verb).then(|| VerbId::new(item.index));
        let flaw = verb.and_then(|verb| match graph.depth(verb) {
            None => Some(Flaw::Unreachable),
            Some(_) => graph.is_dead_end(verb).then_some(Flaw::DeadEnd),
        });
        let name = world.name_of(item).unwrap_or_default().into();
        let has_conversation =
            verb.is_some_and(|it| !world.verbs[it].conversation.trim().is_empty());
        let rect = Rect::from_min_size(corner, NODE);
        Self { item, name, rect, flaw, has_conversation, choice: None }
    }
}

impl Layout {
    pub fn whole(world: &World, graph: &VerbGraph, folded: &BTreeSet<String>) -> Self {
        let depth = |item: &Item| match item.kind {
            ItemKind::Verb => graph.depth(VerbId::new(item.index)).unwrap_or(usize::from(u16::MAX)),
            _ => 0,
        };
        let mut categories: IndexMap<&str, Vec<Item>> = IndexMap::new();
        for item in items(world) {
            categories.entry(category_of(world, item)).or_default().push(item);
        }
        categories.values_mut().for_each(|members| members.sort_by_key(depth));
        categories.sort_by_cached_key(|name, members| {
            (*name == SYSTEM, depth(&members[members.len() / 2]))
        });

        let grids = categories.iter().map(|(name, members)| match folded.contains(*name) {
            true => (0, vec2(STEP.x + PADDING, HEADING + 4.0)),
            false => {
                let rows = members
                    .len()
                    .div_ceil((members.len() as f32 / 6.0).sqrt().round().max(1.0) as usize);
                let cells = vec2(members.len().div_ceil(rows) as f32, rows as f32);
                (rows, cells * STEP - (STEP - NODE) + vec2(2.0 * PADDING, HEADING + PADDING))
            }
        });
        let (rows, sizes): (Vec<_>, Vec<_>) = grids.unzip();
        let (mut groups, mut nodes, mut rects) = (Vec::new(), Vec::new(), HashMap::new());
        for (((name, members), rect), rows) in categories.iter().zip(stack(&sizes)).zip(rows) {
            groups.push(Group {
                name: (*name).into(),
                rect,
                size: members.len(),
                is_folded: rows == 0,
            });
            for (position, &item) in members.iter().enumerate() {
                if let Some(column) = position.checked_div(rows) {
                    let cell = vec2(column as f32, (position % rows) as f32);
                    let node = WebNode::new(
                        world,
                        graph,
                        item,
                        rect.min + vec2(PADDING, HEADING) + cell * STEP,
                    );
                    rects.insert(item, (item, node.rect));
                    nodes.push(node);
                } else {
                    rects.insert(item, (members[0], rect));
                }
            }
        }
        let ends = graph
            .edges
            .iter()
            .filter_map(|edge| Some((rects.get(&edge.from.item)?, &rects[&target(edge)])));
        let links: IndexMap<_, _> = ends
            .filter(|(from, to)| from.0 != to.0 || from.1.size() == NODE)
            .map(|(from, to)| {
                ((from.0, to.0), WebEdge { from: from.1, to: to.1, label: String::new() })
            })
            .collect();
        Self::new(groups, nodes, links.into_values().collect())
    }

    /// One Verb or Habit, with what leads to it on its left and what it leads to on its right.
    pub fn around(world: &World, graph: &VerbGraph, focus: Item) -> Self {
        let centre = WebNode::new(world, graph, focus, pos2(0.0, 0.0));
        let (middle, mut nodes, mut links) = (centre.rect, vec![centre], Vec::new());
        for is_before in [true, false] {
            let mut neighbours: IndexMap<Item, Vec<&str>> = IndexMap::new();
            for edge in &graph.edges {
                let (from, to) = (edge.from.item, target(edge));
                let (near, far) = if is_before { (to, from) } else { (from, to) };
                if near == focus && matches!(far.kind, ItemKind::Verb | ItemKind::Habit) {
                    let role = world.role_at(edge.from).filter(|_| edge.from.option.is_some());
                    let role = role.map_or(planner(world, edge), |role| &role.name);
                    let roles = neighbours.entry(far).or_default();
                    roles.extend(
                        (from.kind == ItemKind::Verb && !roles.contains(&role)).then_some(role),
                    );
                }
            }
            let rows = neighbours.len().div_ceil(neighbours.len().div_ceil(LONGEST_COLUMN).max(1));
            for (position, (item, roles)) in neighbours.into_iter().enumerate() {
                let (column, row) = ((position / rows) as f32, (position % rows) as f32);
                let across = NODE.x + NEIGHBOUR_GAP + column * (NODE.x + PADDING);
                let down = (row - (rows - 1) as f32 / 2.0) * STEP.y;
                let corner = pos2(if is_before { -across } else { across }, down);
                let node = WebNode::new(world, graph, item, corner);
                // Only the first column gets edges, since the others' would cross it.
                if position < rows {
                    let (from, to) =
                        if is_before { (node.rect, middle) } else { (middle, node.rect) };
                    links.push(WebEdge { from, to, label: roles.join(", ") });
                }
                nodes.push(node);
            }
        }
        Self::new(Vec::new(), nodes, links)
    }

    fn new(groups: Vec<Group>, nodes: Vec<WebNode>, links: Vec<WebEdge>) -> Self {
        let rects = groups.iter().map(|group| group.rect).chain(nodes.iter().map(|node| node.rect));
        Self { bounds: rects.reduce(Rect::union).unwrap_or(Rect::ZERO), groups, nodes, links }
    }
}

/// Stacks boxes in columns, in order, so that the whole is about as wide as it is tall.
fn stack(sizes: &[Vec2]) -> Vec<Rect> {
    let area: f32 = sizes.iter().map(|size| (size.x + GROUP_GAP.x) * (size.y + GROUP_GAP.y)).sum();
    let height = sizes.iter().map(|size| size.y).fold((area * 1.1).sqrt(), f32::max);
    let (mut corner, mut next_column) = (Pos2::ZERO, 0.0_f32);
    let rects = sizes.iter().map(|&size| {
        if corner.y + size.y > height {
            corner = pos2(next_column, 0.0);
        }
        let rect = Rect::from_min_size(corner, size);
        next_column = next_column.max(rect.right() + GROUP_GAP.x);
        corner.y = rect.bottom() + GROUP_GAP.y;
        rect
    });
    rects.collect()
}
