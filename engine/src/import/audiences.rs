//! Storytron's presence and witness rules, as named Audience Definitions.

use super::source::{OldSocket, OldVerb, Witnessed};
use crate::world::{Audience, Presence, Witnesses};

/// Two Verbs' definitions have the same name exactly when they say the same.
pub(super) fn audience_of(verb: &OldVerb<'_>) -> Audience {
    let mut actors = verb.actor_sockets();
    let object = actors.next().map_or(Presence::Anywhere, |socket| socket.presence);
    let others: Vec<_> = actors.filter(|socket| socket.presence != Presence::Anywhere).collect();
    let watching: Vec<_> =
        verb.actor_sockets().filter(|socket| socket.is_witness).map(OldSocket::name).collect();
    let (witnesses, witnessed) = match verb.witnessed {
        Witnessed::OnStage => (Witnesses::WhoeverNotices, None),
        Witnessed::Everywhere => (Witnesses::Everyone, Some("known to all".into())),
        Witnessed::ByNobody => (Witnesses::Nobody, Some("unnoticed".into())),
        Witnessed::BySockets if watching.len() == verb.actor_sockets().count() => {
            (Witnesses::ActorsNamed, Some("known to those named".into()))
        }
        Witnessed::BySockets if !watching.is_empty() => {
            let phrase = format!("known to {}", watching.join(" and "));
            (Witnesses::Sockets(watching), Some(phrase))
        }
        Witnessed::BySockets | Witnessed::BySubject => {
            (Witnesses::Subject, Some("in thought".into()))
        }
    };
    let place = match object {
        Presence::Anywhere => "anywhere",
        Presence::Absent => "apart",
        _ => "face to face",
    };
    let company = others.iter().map(|socket| match socket.presence {
        Presence::Absent => format!("without {}", socket.name()),
        _ => format!("with {}", socket.name()),
    });
    let phrases: Vec<_> = [place.into()].into_iter().chain(company).chain(witnessed).collect();
    Audience {
        name: phrases.join(", "),
        object,
        sockets: others.iter().map(|socket| (socket.name(), socket.presence)).collect(),
        counts_everyone: object != Presence::Anywhere || !others.is_empty(),
        noticed_in_nowhere: witnesses == Witnesses::WhoeverNotices,
        witnesses,
        ..Audience::default()
    }
}
