//! "How often", with its sockets resolved.

use std::sync::Arc;

use super::builder::Builder;
use super::{OptionRule, Problem, VerbRule};
use crate::world::{FieldPath, Once, Verb};

/// What two deeds of one Verb must share for the later to be a repeat.
#[derive(Debug)]
pub(crate) struct OnceRule {
    pub per_subject: bool,
    /// In ascending order.
    pub sockets: Vec<usize>,
    /// With none, a deed counts for ever.
    pub again_after: Option<u32>,
}

/// Each Option's own limit, or else its Verb's. An Option cannot keep its Verb's itself, since it
/// may be reused after an edit to that Verb.
pub(super) fn by_option(
    options: &[Arc<OptionRule>],
    verbs: &[Arc<VerbRule>],
) -> Vec<Option<Arc<OnceRule>>> {
    let limits =
        options.iter().map(|it| it.once.as_ref().or_else(|| verbs[it.verb?.index()].once.as_ref()));
    if limits.clone().all(|it| it.is_none()) {
        return Vec::new();
    }
    limits.map(|it| it.cloned()).collect()
}

impl Builder<'_> {
    pub(super) fn once(&mut self, place: FieldPath, verb: &Verb, once: &Once) -> OnceRule {
        let mut rule =
            OnceRule { per_subject: false, sockets: Vec::new(), again_after: once.again_after };
        for name in &once.per {
            match verb.socket(name) {
                _ if name == Once::SUBJECT => rule.per_subject = true,
                Some(socket) => rule.sockets.push(socket),
                None => {
                    let sockets = verb.sockets.iter().map(|socket| socket.name());
                    let names: Vec<_> = std::iter::once(Once::SUBJECT).chain(sockets).collect();
                    let message = format!("“{}” has no socket “{name}”", verb.name);
                    let hint = format!("It can happen once for each of: {}.", names.join(", "));
                    self.unknown_name(Problem::error(place, message).hint(hint), name, names);
                }
            }
        }
        rule.sockets.sort_unstable();
        rule.sockets.dedup();
        rule
    }
}
