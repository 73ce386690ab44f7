//! The Ties and statuses at the start, and what can be wrong with them.

use indexmap::IndexMap;

use super::builder::Builder;
use crate::ids::TraitId;
use crate::state::{Facts, Link, MAX_TIES, Thing, Tying};
use crate::value::word_for;
use crate::world::{
    Actor, Bearer, Field, FieldPath, Item, ItemKind, Prop, Stage, Trait, TraitKind, WordKind, World,
};

/// The Ties and statuses that an Actor, a Prop or a Stage is given, with the fields that hold them.
pub struct GivenTies<'w> {
    /// Names by Tie.
    pub ties: (Field, &'w IndexMap<String, Vec<String>>),
    /// The names of statuses.
    pub statuses: (Field, &'w [String]),
}

impl<'w> GivenTies<'w> {
    /// Those of a thing, if it is one that has Traits.
    pub fn of(world: &'w World, Item { kind, index }: Item) -> Option<Self> {
        macro_rules! given {
            ($bearer:ident, $it:expr) => {
                Self {
                    ties: ($bearer::ties, &$it.ties),
                    statuses: ($bearer::statuses, &$it.statuses),
                }
            };
        }
        Some(match kind {
            ItemKind::Fate => given!(Actor, world.fate),
            ItemKind::Actor => given!(Actor, world.actors.get(index)?),
            ItemKind::Prop => given!(Prop, world.props.get(index)?),
            ItemKind::Stage => given!(Stage, world.stages.get(index)?),
            _ => return None,
        })
    }
}

impl Builder<'_> {
    /// Checks `mutual`, `many` and `lasts`.
    pub(super) fn check_tie_settings(&mut self) {
        for (index, it) in self.world.traits.iter().enumerate() {
            let at = |field| ItemKind::Trait.at(index).field(field);
            let is_tie = matches!(it.kind, TraitKind::Tie(_));
            let unused = [
                (Trait::mutual, it.mutual && !is_tie),
                (Trait::many, it.many && !is_tie),
                (Trait::lasts, it.lasts.is_some() && !it.kind.is_tie_or_status()),
            ];
            for (field, _) in unused.into_iter().filter(|&(_, is_unused)| is_unused) {
                let (name, kind) = (field.info().name, it.kind.label());
                self.warn(at(field), format!("`{name}` does nothing for a {kind}"))
                    .hint("Take it off, or make the Trait a Tie.");
            }
            if is_tie && it.mutual && !it.is_mutual() {
                let of = WordKind::from(it.of).label();
                let message = format!("a Tie of {of}s can be mutual only if it holds {of}s");
                self.error(at(Trait::mutual), message).hint("Make it one way.");
            }
            if it.lasts == Some(0) && it.kind.is_tie_or_status() {
                self.error(at(Trait::lasts), "it must last at least a minute")
                    .hint("Give it more minutes, or let it last until it is changed.");
            }
        }
    }

    pub(super) fn starting_ties(&mut self, facts: &mut Facts) {
        let world = self.world;
        let kinds = [ItemKind::Fate, ItemKind::Actor, ItemKind::Prop, ItemKind::Stage];
        for item in kinds.into_iter().flat_map(|kind| world.items(kind)) {
            let (Some(given), Some(bearer), Ok(holder)) =
                (GivenTies::of(world, item), item.kind.bearer(), facts.thing(word_for(item)))
            else {
                continue;
            };
            let place = item.field(given.statuses.0);
            for name in given.statuses.1 {
                if let Some(trait_id) = self.trait_of(place, bearer, name, TraitKind::Status) {
                    self.start_link(facts, place, Link { holder, trait_id, to: holder });
                }
            }
            let place = item.field(given.ties.0);
            for (name, held) in given.ties.1 {
                if let Some(tie) = self.trait_of(place, bearer, name, TraitKind::Tie(Bearer::Actor))
                {
                    held.iter().for_each(|to| self.start_tie(facts, place, holder, tie, to));
                }
            }
        }
    }

    fn start_tie(
        &mut self,
        facts: &mut Facts,
        place: FieldPath,
        holder: Thing,
        trait_id: TraitId,
        to: &str,
    ) {
        let definition = &self.world.traits[trait_id];
        let TraitKind::Tie(held) = definition.kind else { return };
        let Ok(to) = facts.thing(self.word(place, held.item_kind(), Some(to))) else { return };
        let link = Link { holder, trait_id, to };
        let ways = [Some(link), definition.is_mutual().then(|| link.reversed())];
        let rival = ways.into_iter().flatten().filter(|_| !definition.many).find_map(|link| {
            Some((link, facts.ties.held(link.holder, trait_id).find(|&other| other != link.to)?))
        });
        let Some((link, other)) = rival else { return self.start_link(facts, place, link) };
        let [whose, one, other] = [link.holder, link.to, other].map(|thing| {
            facts.word(thing).item().and_then(|item| self.world.name_of(item)).unwrap_or_default()
        });
        let tie = &definition.name;
        let message = format!("{whose}'s {tie} is given as both “{other}” and “{one}”");
        let hint = match definition.is_mutual() {
            true => {
                "The Tie is mutual, so give it on one side only, or the same on both. Or let it hold many."
            }
            false => "Remove one, or let the Tie hold many.",
        };
        self.error(place, message).hint(hint);
    }

    fn start_link(&mut self, facts: &mut Facts, place: FieldPath, link: Link) {
        if facts.ties.count() < MAX_TIES || facts.ties.holds(link) {
            let tying = Tying::new(link, true, &self.world.traits[link.trait_id], 0);
            return facts.ties.apply(tying, |_| {});
        }
        let message = format!("a world is limited to {MAX_TIES} Ties and statuses");
        if self.problems.last().is_none_or(|last| last.message != message) {
            self.error(place, message).hint("The rest are left out.");
        }
    }
}
