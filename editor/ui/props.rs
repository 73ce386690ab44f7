//! A Prop's icon and one-line summary.

use greenroom_engine::ids::PropId;
use greenroom_engine::state::Facts;
use greenroom_engine::world::{DEFAULT_MATERIAL, Prop, PropKind};

use super::icons::Icon;

/// Whether a Prop is open, and whether it is locked.
fn latch(facts: &Facts, prop: PropId) -> (bool, bool) {
    facts.space().map_or((true, false), |scene| (scene.is_open(prop), scene.is_locked(prop)))
}

pub fn icon(facts: &Facts, id: PropId, prop: &Prop) -> Icon {
    match (prop.kind, latch(facts, id)) {
        (_, (_, true)) => Icon::Lock,
        (PropKind::Door, (false, _)) => Icon::DoorClosed,
        (PropKind::Door | PropKind::Doorway | PropKind::Enterable, _) => Icon::DoorOpen,
        (PropKind::Connector, _) => Icon::Window,
        (PropKind::Container, _) => Icon::Container,
        (PropKind::Sound | PropKind::Odour, _) => Icon::Senses,
        (PropKind::Plain | PropKind::Surface, _) => Icon::Prop,
    }
}

/// What there is to say of a Prop at a glance: "container, closed, Paper".
pub fn summary(facts: &Facts, id: PropId, prop: &Prop) -> String {
    let (is_open, is_locked) = latch(facts, id);
    let unlocked = if is_open { "open" } else { "closed" };
    let words = [
        (prop.kind != PropKind::Plain, prop.kind.label()),
        (prop.kind.closes(), if is_locked { "locked" } else { unlocked }),
        (!is_open && prop.material != DEFAULT_MATERIAL, &prop.material),
        (prop.floats, "floats"),
        (!facts.props[id].visible, "concealed"),
        (!facts.props[id].in_play, if prop.kind.is_emanation() { "off" } else { "out of play" }),
    ];
    Vec::from_iter(words.into_iter().filter(|(applies, _)| *applies).map(|it| it.1)).join(", ")
}
