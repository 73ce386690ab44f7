//! Texts that belong to someone: an Actor's voice, a text Trait, and a line of a conversation.

use super::{Draft, Topic, Writer};
use crate::ids::{EventId, TraitId};
use crate::perception::Grasp;
use crate::prose::Prose;
use crate::prose::atom::Atom;
use crate::prose::inflection::Tense;
use crate::template::Template;
use crate::value::{Failure, Value};

/// How many text Traits that are templates one text may print. They can print each other.
const MAX_TRAIT_TEMPLATES: usize = 32;

impl<'w> Writer<'w> {
    /// Tells a line of a conversation, from the parts of its text.
    pub fn write_line(&mut self, event: EventId, parts: [&Template; 2]) -> Prose {
        let mut draft = self.draft(Topic::Event(event));
        parts.into_iter().for_each(|part| self.pieces(&mut draft, part));
        self.finish(draft, Tense::Present, true)
    }

    /// The Subject's own text, unless it would give away who she is.
    pub(super) fn voice(&self, draft: &Draft<'_>) -> Option<&'w Template> {
        let subject = draft.sentence.subject;
        let is_known = draft.grasp == Grasp::Whole && !self.veiled.contains(&subject.into());
        self.program.verbs[draft.sentence.verb].voice(subject).filter(|_| is_known)
    }

    pub(super) fn text_trait(&mut self, draft: &mut Draft<'_>, owner: Value, id: TraitId) {
        draft.atoms.push(Atom::Boundary);
        let program = self.program;
        match program.trait_template(owner, id) {
            Some(_) if self.trait_templates == MAX_TRAIT_TEMPLATES => {
                self.limit_reached = Some(Failure::TooManyTexts);
            }
            Some(template) => {
                self.trait_templates += 1;
                let outer = std::mem::replace(&mut draft.owner, owner);
                self.pieces(draft, template);
                draft.owner = outer;
                draft.atoms.push(Atom::Boundary);
            }
            None => {
                let text = program.text_trait(owner, id).ok();
                draft.atoms.extend(text.map(|text| Atom::Computed(text.into())));
            }
        }
    }
}
