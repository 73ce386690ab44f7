//! Turning nodes into code.

use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::{Access, Code, Lowered, Packed};
use crate::ids::FunctionId;
use crate::program::Program;
use crate::script::builtins::Varies;
use crate::script::node::Op;
use crate::script::{Context, Failure, Node, Script, Value};
use crate::syntax::Span;

/// A script stops writing out the functions that it calls once it has this many parts.
const MOST_PARTS: usize = 2_000;
/// The registers below this one hold locals, and the rest hold remembered values.
const FIRST_FOR_MEMORY: u8 = 208;
/// Writing out a function leaves this many registers for the searches in it.
const SPARE_REGISTERS: usize = 100;
/// A part that costs less is quicker to work out again than to remember.
const WORTH_REMEMBERING: usize = 8;

/// Lowers a script to run, or with `explains`, to show the value of each of its parts.
pub(crate) fn lower(program: &Program, script: &Script, explains: bool) -> Lowered {
    let mut lowerer = Lowerer::new(program, explains);
    lowerer.socket = script.socket;
    lowerer.loops.extend(script.socket.map(|_| Vec::new()));
    let per_candidate = Needs::of_loop(0).filter(script.socket.is_some());
    for word in Context::ALL {
        let varies = matches!(word, Context::Candidate | Context::Plan);
        lowerer.bind_next(if varies { per_candidate } else { Needs::NOTHING });
    }
    lowerer.finish(&script.root)
}

/// What a part's value depends on: a bit for each loop around it, and one for never repeating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Needs(pub u64);

impl Needs {
    pub const NOTHING: Self = Self(0);
    /// It draws luck or has an effect, and must run each time that it is reached.
    pub const EVERY_TIME: Self = Self(1 << 63);

    pub fn of_loop(depth: usize) -> Self {
        Self(1 << depth.min(63))
    }

    pub fn filter(self, keep: bool) -> Self {
        if keep { self } else { Self::NOTHING }
    }

    /// How many of the loops, from the outside in, it takes to settle the value.
    fn depth(self) -> usize {
        (u64::BITS - self.0.leading_zeros()) as usize
    }
}

/// What a local stands for.
#[derive(Clone, Copy)]
pub(super) enum Local {
    Constant(Packed),
    Register(u8, Needs),
}

pub(super) struct Lowerer<'p> {
    pub program: &'p Program,
    pub explains: bool,
    /// Whether parts get probes here, which those inside searches and functions do not.
    pub probes: bool,
    /// The socket that the script tries candidates for.
    pub socket: Option<usize>,
    pub locals: Vec<Local>,
    /// For each loop around the present part, the registers to forget as it begins.
    pub loops: Vec<Vec<u8>>,
    /// The registers not yet taken.
    pub free: Range<u8>,
    free_for_memory: RangeInclusive<u8>,
    /// The needs and the cost of the present part so far.
    pub needs: Needs,
    pub cost: usize,
    parts: usize,
    may_remember: bool,
    pub is_restless: bool,
}

impl<'p> Lowerer<'p> {
    fn new(program: &'p Program, explains: bool) -> Self {
        Self {
            program,
            explains,
            probes: explains,
            socket: None,
            locals: Vec::new(),
            loops: Vec::new(),
            free: 0..FIRST_FOR_MEMORY,
            free_for_memory: FIRST_FOR_MEMORY..=u8::MAX,
            needs: Needs::NOTHING,
            cost: 0,
            parts: 0,
            may_remember: !explains,
            is_restless: false,
        }
    }

    fn finish(mut self, root: &Node) -> Lowered {
        let code = self.code(root);
        Lowered {
            code,
            remembered: self.loops.pop().unwrap_or_default(),
            is_restless: self.is_restless,
        }
    }

    /// Gives the next local a register, if there is one left.
    pub fn bind_next(&mut self, needs: Needs) -> Option<u8> {
        let register = self.free.next()?;
        self.locals.push(Local::Register(register, needs));
        Some(register)
    }

    pub fn code(&mut self, node: &Node) -> Code {
        self.measured(node).0
    }

    /// A node's code, and what it needs.
    pub fn measured(&mut self, node: &Node) -> (Code, Needs) {
        let (needs_around, cost_around) = (self.needs, self.cost);
        (self.needs, self.cost) = (Needs::NOTHING, 1);
        self.parts += 1;
        let mut code = self.operation(&node.op);
        let needs = self.needs;
        let is_repeated =
            needs.depth() < self.loops.len().min(63) && self.cost >= WORTH_REMEMBERING;
        if is_repeated && self.may_remember {
            code = self.remembering(code, needs);
        }
        if self.probes && node.span != Span::default() {
            code = probing(code, node.span);
        }
        (self.needs, self.cost) = (Needs(needs.0 | needs_around.0), self.cost + cost_around);
        (code, needs)
    }

    fn remembering(&mut self, code: Code, needs: Needs) -> Code {
        let Some(register) = self.free_for_memory.next() else { return code };
        self.loops[needs.depth()].push(register);
        self.cost = 1;
        Code::new(move |machine| {
            if let known @ Some(_) = machine.scratch.registers[usize::from(register)] {
                return known;
            }
            let answer = code.run(machine)?;
            // A list or a text is gone when its script has run for one candidate.
            let lasts = !matches!(answer.value(), Value::List(_) | Value::Text(_));
            machine.scratch.registers[usize::from(register)] = lasts.then_some(answer);
            Some(answer)
        })
    }

    pub fn codes<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Vec<Code> {
        nodes.into_iter().map(|node| self.code(node)).collect()
    }

    /// Lowers a part that an explanation shows only as a whole.
    pub fn unprobed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let probes = std::mem::replace(&mut self.probes, false);
        let result = work(self);
        self.probes = probes;
        result
    }

    fn operation(&mut self, op: &Op) -> Code {
        match op {
            Op::Constant(value) => Code::Constant(Packed::new(*value)),
            Op::Broken => failing(Failure::Broken),
            Op::Local(slot) => match self.locals[*slot] {
                Local::Constant(value) => Code::Constant(value),
                Local::Register(register, needs) => {
                    self.needs = needs;
                    Code::Register(register)
                }
            },
            Op::Text(text) => {
                let text = text.clone();
                Code::applying(Vec::new(), move |machine, []| machine.new_text(&text))
            }
            Op::Part(event, part) => self.part(event, part),
            Op::TextTrait(bearer, quality) => {
                let quality = *quality;
                Code::applying(self.codes([&**bearer]), move |machine, [bearer]| {
                    machine.new_text(machine.program.text_trait(bearer.value(), quality)?)
                })
            }
            Op::Read(cell) => {
                self.cell(cell, if self.explains { Access::Probe } else { Access::Read })
            }
            Op::Adjust(how, cell, value) => {
                let access = Access::Adjust(*how, self.code(value));
                self.vary(Varies::EveryTime);
                self.cell(cell, access)
            }
            Op::Not(inner) => {
                Code::applying(self.codes([&**inner]), |_, [it]| Ok((!it.truth()?).into()))
            }
            Op::Negate(inner) => {
                Code::applying(self.codes([&**inner]), |_, [it]| Ok((-it.number()?).into()))
            }
            Op::And(sides) => self.connective::<true>(sides),
            Op::Or(sides) => self.connective::<false>(sides),
            Op::Binary(op, sides) => self.binary(*op, sides),
            Op::SameText(sides) => {
                Code::applying(self.codes(&**sides), |machine, [left, right]| {
                    Ok((machine.text(left)? == machine.text(right)?).into())
                })
            }
            Op::JoinTexts(sides) => {
                Code::applying(self.codes(&**sides), |machine, texts| machine.join_texts(texts))
            }
            Op::JoinLists(sides) => {
                Code::applying(self.codes(&**sides), |machine, lists| machine.join_lists(lists))
            }
            Op::If(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| self.code(part));
                Code::new(move |machine| match test.run(machine)? {
                    Packed::TRUE => then.run(machine),
                    Packed::FALSE => otherwise.run(machine),
                    _ => machine.answer(Err(Failure::NoValue)),
                })
            }
            Op::List(items) => {
                let items = self.codes(items);
                Code::new(move |machine| {
                    let values = items.iter().map(|item| Some(item.run(machine)?.value()));
                    let values: SmallVec<[Value; 16]> = values.collect::<Option<_>>()?;
                    let list = machine.new_list(values);
                    machine.answer(list)
                })
            }
            Op::Effects(effects) => {
                let effects = self.codes(effects);
                Code::new(move |machine| {
                    effects.iter().try_fold(Packed::NONE, |_, effect| effect.run(machine))
                })
            }
            Op::Events => Code::applying(Vec::new(), |machine, []| {
                machine.new_list(machine.state.history.ids())
            }),
            Op::Plans(actor) => Code::applying(self.codes([&**actor]), |machine, [actor]| {
                machine.new_list(machine.state.plan_words(actor.actor()?))
            }),
            Op::Search(search) => self.search(search),
            Op::Builtin(compute, varies, arguments) => {
                self.vary(*varies);
                self.cost += 2;
                compute(self.codes(arguments))
            }
            Op::Call(function, arguments) => self.call(*function, arguments),
            Op::Otherwise(sides) => {
                let [value, fallback] = sides.each_ref().map(|side| self.code(side));
                Code::new(move |machine| {
                    value
                        .run(machine)
                        .filter(|&it| it != Packed::NONE)
                        .or_else(|| fallback.run(machine))
                })
            }
            Op::WouldBe(inner) => {
                // Its facts are others each time, and the expected effects can ask anything.
                let may_remember = std::mem::replace(&mut self.may_remember, false);
                let inner = self.unprobed(|lowerer| lowerer.code(inner));
                self.may_remember = may_remember;
                self.vary(Varies::ByLuck);
                Code::new(move |machine| machine.anticipate(&inner))
            }
            Op::Can(effects) => {
                let effects = self.unprobed(|lowerer| lowerer.code(effects));
                Code::applying(Vec::new(), move |machine, []| {
                    Ok(machine.is_possible(&effects).into())
                })
            }
        }
    }

    fn vary(&mut self, varies: Varies) {
        self.is_restless |= matches!(varies, Varies::WithTheClock | Varies::ByLuck);
        if matches!(varies, Varies::ByLuck | Varies::EveryTime) {
            self.needs.0 |= Needs::EVERY_TIME.0;
        }
    }

    /// Writes a function's body out in place, with each argument in a register unless it is in one already.
    fn call(&mut self, function: FunctionId, arguments: &[Node]) -> Code {
        if self.parts > MOST_PARTS || self.free.len() < SPARE_REGISTERS + arguments.len() {
            return self.call_apart(function, arguments);
        }
        let first_free = self.free.start;
        let (mut parameters, mut stores) = (Vec::new(), Vec::new());
        for argument in arguments {
            parameters.push(match self.measured(argument) {
                (Code::Constant(value), _) => Local::Constant(value),
                (Code::Register(register), needs) => Local::Register(register, needs),
                (code, needs) => {
                    let Some(register) = self.free.next() else {
                        return failing(Failure::TooMuchWork);
                    };
                    stores.push((register, code));
                    Local::Register(register, needs)
                }
            });
        }
        let callers = std::mem::replace(&mut self.locals, parameters);
        let body = self.unprobed(|lowerer| lowerer.code(&lowerer.program.functions[function].root));
        (self.locals, self.free.start) = (callers, first_free);
        match <[_; 1]>::try_from(stores) {
            Ok([(register, code)]) => Code::new(move |machine| {
                machine.scratch.registers[usize::from(register)] = Some(code.run(machine)?);
                body.run(machine)
            }),
            Err(stores) if stores.is_empty() => body,
            Err(stores) => Code::new(move |machine| {
                for (register, code) in &stores {
                    machine.scratch.registers[usize::from(*register)] = Some(code.run(machine)?);
                }
                body.run(machine)
            }),
        }
    }

    /// Calls a function's one shared copy, which has all the registers but the context's to itself.
    fn call_apart(&mut self, function: FunctionId, arguments: &[Node]) -> Code {
        let arguments = self.codes(arguments);
        self.vary(Varies::ByLuck);
        Code::new(move |machine| {
            let spent = machine.spend(20);
            machine.check(spent)?;
            let values: SmallVec<[_; 8]> =
                arguments.iter().map(|it| it.run(machine).map(Some)).collect::<Option<_>>()?;
            let program = machine.program;
            let body = &program.functions[function];
            let lowered = body.lowered.get_or_init(|| {
                let mut lowerer = Lowerer::new(program, false);
                lowerer.free.start = Context::ALL.len() as u8;
                let has_room = values.iter().all(|_| lowerer.bind_next(Needs::NOTHING).is_some());
                lowerer.finish(if has_room { &body.root } else { &Node::BROKEN })
            });
            let callers = machine.scratch.registers;
            let parameters = machine.scratch.registers[Context::ALL.len()..].iter_mut();
            parameters.zip(values).for_each(|(register, value)| *register = value);
            let answer = lowered.code.run(machine);
            machine.scratch.registers = callers;
            answer
        })
    }
}

pub(super) fn failing(failure: Failure) -> Code {
    Code::new(move |machine| machine.answer(Err(failure)))
}

fn probing(code: Code, span: Span) -> Code {
    Code::new(move |machine| {
        let answer = code.run(machine);
        machine.note_part(span, answer);
        answer
    })
}
