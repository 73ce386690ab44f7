//! The evaluator. Rehearsal, surveys and players all run scripts here, with or without explanations.

use std::ops::Range;

use super::builtins::MOST_ARGUMENTS;
use super::node::{CellNode, Op};
use super::{Context, Failure, Node, Outcome, Script, Value};
use crate::ids::{ActorId, EventId, FunctionId, ScriptId, TraitId};
use crate::luck::Dice;
use crate::perception::Grasp;
use crate::program::Program;
use crate::record::{Note, Record};
use crate::state::{Cell, Deed, Effect, Facts, State, Thing};
use crate::syntax::{BinaryOp, Span};
use crate::world::WordKind;

/// The steps that one run of a script may take: items searched, functions called, letters joined.
pub const MAX_WORK: usize = 2_000_000;

/// One run of a script, with the value of each part outside its searches and functions.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub script: ScriptId,
    pub me: Value,
    pub candidate: Value,
    pub result: Shown,
    /// Inner parts come before the parts around them. One that was not reached is not here.
    pub parts: Vec<(Span, Shown)>,
    /// The first cells that it read, inside searches and functions too, and what they held.
    pub reads: Vec<(Cell, Value)>,
}

/// A result that outlasts its script.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Value(Value),
    Text(String),
    List(Vec<Value>),
    Failed(Failure),
}

/// How much of an Event a script can read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Insight {
    /// As much as `me` has perceived or been told.
    #[default]
    Hers,
    /// The same, but for one Event, of which it can read this much.
    Of(EventId, Grasp),
    All,
}

/// Working memory, kept between scripts so that running one allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// The context words, and above them parameters and the items of searches.
    pub(super) locals: Vec<Value>,
    /// A stack of arguments and list items that wait for the rest of their kind.
    pub(super) pending: Vec<Value>,
    pub(super) items: Vec<Value>,
    letters: String,
    /// Where each list lies in `items`, or each text in `letters`.
    ranges: Vec<Range<usize>>,
    parts: Vec<(Span, Shown)>,
    reads: Vec<(Cell, Value)>,
    /// What the last script asked to change.
    pub effects: Vec<Effect>,
    pub draft: Deed,
    pub insight: Insight,
    /// A stack of the words still to be tried for the draft's sockets.
    pub candidates: Vec<Value>,
}

pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub state: &'a State,
    /// The story's facts, or while anticipating, those that are expected.
    pub facts: &'a Facts,
    pub scratch: &'a mut Scratch,
    pub record: &'a mut Record,
    pub dice: Dice,
    /// Where the running function's locals start.
    pub(super) frame: usize,
    work_left: usize,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        state: &'a State,
        scratch: &'a mut Scratch,
        record: &'a mut Record,
        dice: Dice,
    ) -> Self {
        scratch.locals.clear();
        scratch.locals.extend([
            dice.actor.into(),
            Value::None,
            Value::None,
            Value::None,
            Value::Draft,
        ]);
        Self { program, state, facts: &state.facts, scratch, record, dice, frame: 0, work_left: 0 }
    }

    pub fn bind(&mut self, word: Context, value: impl Into<Value>) {
        self.scratch.locals[word as usize] = value.into();
    }

    pub fn context(&self, word: Context) -> Value {
        self.scratch.locals[word as usize]
    }

    pub fn me(&self) -> ActorId {
        self.dice.actor
    }

    /// Runs a script, and records it if it fails or if the story is being explained.
    #[inline]
    pub fn run(&mut self, script: &Script) -> Outcome {
        let outcome = if self.record.explains() {
            self.run_explained(script)
        } else {
            self.start::<false>(&script.root)
        };
        if let Err(failure) = outcome {
            self.record.failed(script.id, failure, self.state);
        }
        outcome
    }

    /// Whether a condition holds. A blank one does, and one that fails does not.
    #[inline]
    pub fn holds(&mut self, condition: &Option<Script>) -> bool {
        condition.as_ref().is_none_or(|script| self.run(script) == Ok(Value::Bool(true)))
    }

    #[cold]
    fn run_explained(&mut self, script: &Script) -> Outcome {
        let (outcome, run) = self.explain(script);
        self.record.note(|| Note::Ran(run));
        outcome
    }

    pub fn explain(&mut self, script: &Script) -> (Outcome, Run) {
        let outcome = self.start::<true>(&script.root);
        let run = Run {
            script: script.id,
            me: self.context(Context::Me),
            candidate: self.context(Context::Candidate),
            result: self.show(outcome),
            parts: std::mem::take(&mut self.scratch.parts),
            reads: std::mem::take(&mut self.scratch.reads),
        };
        (outcome, run)
    }

    #[inline]
    fn start<const EXPLAIN: bool>(&mut self, root: &Node) -> Outcome {
        self.scratch.items.clear();
        self.scratch.letters.clear();
        self.scratch.ranges.clear();
        self.scratch.effects.clear();
        self.work_left = MAX_WORK;
        let outcome = self.eval::<EXPLAIN>(root);
        // A search takes a failed test for a mismatch, which must not hide this failure.
        if self.work_left == 0 { Err(Failure::TooMuchWork) } else { outcome }
    }

    #[inline(always)]
    pub(super) fn eval<const EXPLAIN: bool>(&mut self, node: &Node) -> Outcome {
        let outcome = match node.op {
            Op::Constant(value) => Ok(value),
            Op::Local(slot) => Ok(self.scratch.locals[self.frame + slot]),
            _ => self.compute::<EXPLAIN>(&node.op),
        };
        if EXPLAIN && node.span != Span::default() {
            let shown = self.show(outcome);
            self.scratch.parts.push((node.span, shown));
        }
        outcome
    }

    fn compute<const EXPLAIN: bool>(&mut self, op: &Op) -> Outcome {
        Ok(match op {
            Op::Constant(value) => *value,
            Op::Local(slot) => self.scratch.locals[self.frame + slot],
            Op::Text(text) => self.new_text(text)?,
            Op::Broken => return Err(Failure::Broken),
            Op::Word(event, socket) => {
                let event = self.eval::<EXPLAIN>(event)?;
                let word = self.deed(event)?.word(*socket);
                self.if_grasped(event, Grasp::Anonymous, word)
            }
            Op::NamedWord(event, positions) => {
                let event = self.eval::<EXPLAIN>(event)?;
                let deed = self.deed(event)?;
                let word = positions[deed.verb.index()].map(|socket| deed.word(socket.into()));
                self.if_grasped(event, Grasp::Anonymous, word)
            }
            Op::Trait(bearer, quality) => {
                let bearer = self.eval::<EXPLAIN>(bearer)?;
                self.read(Cell::Trait(self.facts.thing(bearer)?, *quality))
            }
            Op::TextTrait(bearer, quality) => {
                let bearer = self.eval::<EXPLAIN>(bearer)?;
                self.new_text(self.program.text_trait(bearer, *quality)?)?
            }
            Op::Read(cell) => {
                let cell = self.locate::<EXPLAIN>(cell)?;
                self.read(cell)
            }
            Op::Adjust(how, cell, value) => {
                let (cell, value) = (self.locate::<EXPLAIN>(cell)?, self.eval::<EXPLAIN>(value)?);
                self.effect(Effect::adjust(cell, *how, value)?)?
            }
            Op::Not(inner) => (!self.eval::<EXPLAIN>(inner)?.truth()?).into(),
            Op::Negate(inner) => (-self.eval::<EXPLAIN>(inner)?.number()?).into(),
            Op::And(sides) => {
                let left = self.eval::<EXPLAIN>(&sides[0])?.truth()?;
                return if left { self.eval::<EXPLAIN>(&sides[1]) } else { Ok(false.into()) };
            }
            Op::Or(sides) => {
                let left = self.eval::<EXPLAIN>(&sides[0])?.truth()?;
                return if left { Ok(true.into()) } else { self.eval::<EXPLAIN>(&sides[1]) };
            }
            Op::Binary(op, sides) => {
                let [left, right] = self.both::<EXPLAIN>(sides)?;
                self.binary(*op, left, right)?
            }
            Op::SameText(sides) => {
                let [left, right] = self.both::<EXPLAIN>(sides)?;
                (self.text(left)? == self.text(right)?).into()
            }
            Op::JoinTexts(sides) => {
                let texts = self.both::<EXPLAIN>(sides)?;
                self.join_texts(texts)?
            }
            Op::JoinLists(sides) => {
                let lists = self.both::<EXPLAIN>(sides)?;
                self.join_lists(lists)?
            }
            Op::If(parts) => {
                let branch = if self.eval::<EXPLAIN>(&parts[0])?.truth()? { 1 } else { 2 };
                return self.eval::<EXPLAIN>(&parts[branch]);
            }
            Op::List(items) => self.gather::<EXPLAIN>(items, Self::list_from_pending)?,
            Op::Effects(effects) => {
                effects.iter().try_for_each(|effect| self.eval::<EXPLAIN>(effect).map(drop))?;
                Value::None
            }
            Op::Events => self.new_list(self.state.history.ids())?,
            Op::Search(search) => self.search(search)?,
            Op::Builtin(compute, arguments) => {
                let values = self.arguments::<EXPLAIN>(arguments)?;
                compute(self, &values)?
            }
            Op::Call(function, arguments) => {
                self.gather::<EXPLAIN>(arguments, |machine, first| machine.call(*function, first))?
            }
            Op::Otherwise(sides) => match self.eval::<EXPLAIN>(&sides[0]) {
                Ok(Value::None) | Err(_) => self.eval::<EXPLAIN>(&sides[1])?,
                Ok(value) => value,
            },
            Op::WouldBe(inner) => self.anticipate(inner)?,
            Op::Can(effects) => self.is_possible(effects).into(),
        })
    }

    #[inline(always)]
    fn read(&mut self, cell: Cell) -> Value {
        if self.record.explains() {
            self.note_read(cell);
        }
        self.facts.get(cell)
    }

    #[cold]
    fn note_read(&mut self, cell: Cell) {
        const MOST_READS: usize = 32;
        let reads = &mut self.scratch.reads;
        if reads.len() < MOST_READS && reads.iter().all(|&(known, _)| known != cell) {
            // Not `self.facts`, which may be only anticipated.
            reads.push((cell, self.state.facts.get(cell)));
        }
    }

    #[inline(always)]
    fn both<const EXPLAIN: bool>(&mut self, sides: &[Node; 2]) -> Outcome<[Value; 2]> {
        Ok([self.eval::<EXPLAIN>(&sides[0])?, self.eval::<EXPLAIN>(&sides[1])?])
    }

    #[inline(always)]
    fn arguments<const EXPLAIN: bool>(
        &mut self,
        nodes: &[Node],
    ) -> Outcome<[Value; MOST_ARGUMENTS]> {
        let mut values = [Value::None; MOST_ARGUMENTS];
        for (value, node) in values.iter_mut().zip(nodes) {
            *value = self.eval::<EXPLAIN>(node)?;
        }
        Ok(values)
    }

    /// Evaluates nodes onto the pending stack, and lends them to `then` by the position of the first.
    fn gather<const EXPLAIN: bool>(
        &mut self,
        nodes: &[Node],
        then: impl FnOnce(&mut Self, usize) -> Outcome,
    ) -> Outcome {
        let first = self.scratch.pending.len();
        let pushed = nodes.iter().try_for_each(|node| {
            let value = self.eval::<EXPLAIN>(node)?;
            self.scratch.pending.push(value);
            Ok(())
        });
        let outcome = pushed.and_then(|()| then(self, first));
        self.scratch.pending.truncate(first);
        outcome
    }

    fn call(&mut self, function: FunctionId, first: usize) -> Outcome {
        self.spend(1)?;
        let frame = self.scratch.locals.len();
        self.scratch.locals.extend_from_slice(&self.scratch.pending[first..]);
        let caller = std::mem::replace(&mut self.frame, frame);
        let outcome = self.eval::<false>(&self.program.functions[function]);
        self.frame = caller;
        self.scratch.locals.truncate(frame);
        outcome
    }

    #[inline(always)]
    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Outcome {
        let numbers = || Ok::<_, Failure>((left.number()?, right.number()?));
        let compare = |test: fn(&f32, &f32) -> bool| numbers().map(|(a, b)| test(&a, &b).into());
        let compute = |sum: fn(f32, f32) -> f32| numbers().and_then(|(a, b)| finite(sum(a, b)));
        match op {
            BinaryOp::Equal => Ok((left == right).into()),
            BinaryOp::NotEqual => Ok((left != right).into()),
            BinaryOp::Less => compare(f32::lt),
            BinaryOp::LessOrEqual => compare(f32::le),
            BinaryOp::Greater => compare(f32::gt),
            BinaryOp::GreaterOrEqual => compare(f32::ge),
            BinaryOp::Add => compute(|a, b| a + b),
            BinaryOp::Subtract => compute(|a, b| a - b),
            BinaryOp::Multiply => compute(|a, b| a * b),
            BinaryOp::Divide if right == Value::Number(0.0) => Err(Failure::DivisionByZero),
            BinaryOp::Divide => compute(|a, b| a / b),
            BinaryOp::In => Ok(self.list(right)?.contains(&left).into()),
            // The checker gives these ops of their own, which skip the right side where they can.
            BinaryOp::And | BinaryOp::Or => Err(Failure::Broken),
        }
    }

    fn locate<const EXPLAIN: bool>(&mut self, cell: &CellNode) -> Outcome<Cell> {
        Ok(match cell {
            CellNode::Trait { bearer, quality } => {
                let (bearer, quality) = self.bearer_and_trait::<EXPLAIN>(bearer, quality)?;
                Cell::Trait(bearer, quality)
            }
            CellNode::View { viewer, bearer, quality } => {
                let viewer = self.eval::<EXPLAIN>(viewer)?.actor()?;
                let (bearer, quality) = self.bearer_and_trait::<EXPLAIN>(bearer, quality)?;
                Cell::View(viewer, bearer, quality)
            }
            CellNode::Confidence { viewer, bearer, quality } => {
                let viewer = self.eval::<EXPLAIN>(viewer)?.actor()?;
                let (bearer, quality) = self.bearer_and_trait::<EXPLAIN>(bearer, quality)?;
                Cell::Confidence(viewer, bearer, quality)
            }
            CellNode::Variable(variable) => Cell::Variable(*variable),
            CellNode::Builtin(locate, arguments) => {
                locate(self.facts, &self.arguments::<EXPLAIN>(arguments)?)?
            }
        })
    }

    #[inline(always)]
    fn bearer_and_trait<const EXPLAIN: bool>(
        &mut self,
        bearer: &Node,
        quality: &Node,
    ) -> Outcome<(Thing, TraitId)> {
        let bearer = self.eval::<EXPLAIN>(bearer)?;
        let (thing, quality) =
            (self.facts.thing(bearer)?, self.eval::<EXPLAIN>(quality)?.trait_id()?);
        let fits = bearer.word_kind() == Some(self.program.trait_bearers[quality]);
        if fits { Ok((thing, quality)) } else { Err(Failure::WrongTrait) }
    }

    /// Evaluates a node among the facts that the draft's expected effects would leave.
    #[inline(never)]
    fn anticipate(&mut self, inner: &Node) -> Outcome {
        let verb = &self.program.verbs[self.scratch.draft.verb];
        let mut facts = self.facts.clone();
        self.spend(1000)?;
        for script in verb.expected.as_ref().unwrap_or(&verb.consequences) {
            let (frame, effects) = (self.scratch.locals.len(), self.scratch.effects.len());
            let context = [self.me().into(), Value::Draft, Value::None, Value::None, Value::Draft];
            self.scratch.locals.extend(context);
            let outcome = self.imagine(&facts, frame, &script.root);
            self.scratch.locals.truncate(frame);
            for effect in self.scratch.effects.drain(effects..).filter(|_| outcome.is_ok()) {
                facts.try_effects(&[effect]);
            }
        }
        self.imagine(&facts, self.frame, inner)
    }

    #[inline(never)]
    fn is_possible(&mut self, effects: &Node) -> bool {
        let first = self.scratch.effects.len();
        let is_possible = self.eval::<false>(effects).is_ok()
            && self.facts.allows(&self.scratch.effects[first..]);
        self.scratch.effects.truncate(first);
        is_possible
    }

    fn imagine(&mut self, facts: &Facts, frame: usize, node: &Node) -> Outcome {
        let (scratch, record) = (&mut *self.scratch, &mut *self.record);
        let mut dreamer = Machine { facts, frame, scratch, record, ..*self };
        let outcome = dreamer.eval::<false>(node);
        (self.dice, self.work_left) = (dreamer.dice, dreamer.work_left);
        outcome
    }

    /// The sentence of an Event or a Plan.
    #[inline]
    pub fn deed(&self, event: Value) -> Outcome<&Deed> {
        match event {
            Value::Event(id) => Ok(&self.state.history[id].deed),
            Value::Plan(plan) => Ok(&self.state.plans[plan.actor()][plan.position()].deed),
            Value::Draft => Ok(&self.scratch.draft),
            _ => Err(Failure::NoSuch(WordKind::Event)),
        }
    }

    /// A part of an Event, or none if that takes a better grasp of it than the script has.
    #[inline]
    pub(super) fn if_grasped(&self, event: Value, needed: Grasp, part: impl Into<Value>) -> Value {
        if self.grasp(event) >= needed { part.into() } else { Value::None }
    }

    #[inline]
    pub(super) fn grasp(&self, event: Value) -> Grasp {
        match (event, self.scratch.insight) {
            _ if self.facts.layout.is_none() => Grasp::Whole,
            (Value::Event(event), Insight::Of(one, grasp)) if one == event => grasp,
            (Value::Event(event), Insight::Hers | Insight::Of(..)) => {
                let me = self.context(Context::Me).actor().unwrap_or_default();
                self.state.history.readable(event, me, self.context(Context::This).event().ok())
            }
            _ => Grasp::Whole,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Outcome<()> {
        self.work_left = self.work_left.saturating_sub(work);
        if self.work_left == 0 { Err(Failure::TooMuchWork) } else { Ok(()) }
    }

    pub(super) fn effect(&mut self, effect: Effect) -> Outcome {
        self.scratch.effects.push(effect);
        Ok(Value::None)
    }

    pub(super) fn range(&self, value: Value) -> Outcome<Range<usize>> {
        match value {
            Value::List(id) | Value::Text(id) => Ok(self.scratch.ranges[id as usize].clone()),
            _ => Err(Failure::NoValue),
        }
    }

    pub fn list(&self, list: Value) -> Outcome<&[Value]> {
        Ok(&self.scratch.items[self.range(list)?])
    }

    /// Copies a list onto the words still to be tried.
    pub fn push_candidates(&mut self, list: Value) -> Outcome<()> {
        let range = self.range(list)?;
        self.scratch.candidates.extend_from_slice(&self.scratch.items[range]);
        Ok(())
    }

    pub fn text(&self, text: Value) -> Outcome<&str> {
        Ok(&self.scratch.letters[self.range(text)?])
    }

    pub(super) fn new_list(&mut self, items: impl IntoIterator<Item: Into<Value>>) -> Outcome {
        let start = self.scratch.items.len();
        self.scratch.items.extend(items.into_iter().map(Into::into));
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    /// Makes a list of the pending values from `first` up.
    pub(super) fn list_from_pending(&mut self, first: usize) -> Outcome {
        let start = self.scratch.items.len();
        self.scratch.items.extend_from_slice(&self.scratch.pending[first..]);
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    pub(super) fn new_text(&mut self, text: &str) -> Outcome {
        let start = self.scratch.letters.len();
        self.scratch.letters.push_str(text);
        self.keep(start..self.scratch.letters.len()).map(Value::Text)
    }

    fn join_lists(&mut self, lists: [Value; 2]) -> Outcome {
        let start = self.scratch.items.len();
        for list in lists {
            let range = self.range(list)?;
            self.scratch.items.extend_from_within(range);
        }
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    fn join_texts(&mut self, texts: [Value; 2]) -> Outcome {
        let start = self.scratch.letters.len();
        for text in texts {
            let range = self.range(text)?;
            self.scratch.letters.extend_from_within(range);
        }
        self.keep(start..self.scratch.letters.len()).map(Value::Text)
    }

    fn keep(&mut self, range: Range<usize>) -> Outcome<u32> {
        self.spend(range.len())?;
        self.scratch.ranges.push(range);
        Ok(self.scratch.ranges.len() as u32 - 1)
    }

    pub fn show(&self, outcome: Outcome) -> Shown {
        let shown = outcome.and_then(|value| match value {
            Value::List(_) => Ok(Shown::List(self.list(value)?.to_vec())),
            Value::Text(_) => Ok(Shown::Text(self.text(value)?.into())),
            _ => Ok(Shown::Value(value)),
        });
        shown.unwrap_or_else(Shown::Failed)
    }
}

pub(super) fn finite(number: f32) -> Outcome {
    if number.is_finite() { Ok(number.into()) } else { Err(Failure::NotANumber) }
}
