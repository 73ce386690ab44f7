//! Code that reads the Subject, the Verb or a word of an Event or a Plan.

use super::lower::Lowerer;
use super::{Code, Packed};
use crate::perception::Grasp;
use crate::script::node::Part;
use crate::script::{Context, Node, Value};
use crate::state::Deed;

impl Lowerer<'_> {
    pub(super) fn part(&mut self, event: &Node, part: &Part) -> Code {
        let event = self.code(event);
        match part.clone() {
            Part::Subject => self.reading(event, Grasp::Whole, |deed| deed.subject.into()),
            Part::Verb => self.reading(event, Grasp::Anonymous, |deed| deed.verb.into()),
            Part::Word(socket) => {
                // The plan's earlier words are the same for every candidate.
                let is_plan = matches!(event, Code::Register(it) if it == Context::Plan as u8);
                self.needs = self.needs.filter(!(is_plan && Some(socket) < self.socket));
                self.reading(event, Grasp::Anonymous, move |deed| deed.word(socket))
            }
            Part::Named(positions) => self.reading(event, Grasp::Anonymous, move |deed| {
                positions[deed.verb.index()].map_or(Value::None, |socket| deed.word(socket.into()))
            }),
        }
    }

    fn reading(
        &self,
        event: Code,
        needed: Grasp,
        read: impl Fn(&Deed) -> Value + Send + Sync + 'static,
    ) -> Code {
        match event {
            // Without senses, everything is grasped whole.
            Code::Register(register) if self.program.start.layout.is_none() => {
                Code::new(move |machine| match machine.deed(machine.register(register)?) {
                    Ok(deed) => Some(Packed::new(read(deed))),
                    Err(failure) => machine.answer(Err(failure)),
                })
            }
            event => Code::applying(vec![event], move |machine, [event]| {
                Ok(machine.if_grasped(event, needed, read(machine.deed(event)?)))
            }),
        }
    }
}
