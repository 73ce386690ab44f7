//! Emitting instructions, and allocating registers and labels.

use super::assemble::{Instruction, Jump, Label};
use super::lower::{Lowerer, Operand};
use super::{Arguments, Register, StepFn, copy_step, step_with};

impl Lowerer<'_> {
    pub fn fresh(&mut self) -> Register {
        let register = self.next_free;
        self.next_free = register.after(1);
        register
    }

    pub fn write(&mut self, to: Register, work: StepFn) {
        self.cost += 1;
        self.steps_written += 1;
        self.instructions.push(Instruction::Step {
            work,
            to,
            jump: None,
            on_failure: self.on_failure,
        });
    }

    pub fn step(&mut self, work: StepFn) -> Operand {
        let to = self.fresh();
        self.write(to, work);
        Operand::Register(to)
    }

    /// A register that holds an operand.
    pub fn register(&mut self, operand: Operand) -> Register {
        let loaded = match operand {
            Operand::Register(register) => Some(register),
            Operand::Constant(value) => Register::preset(&mut self.presets, value),
            Operand::ConstantList(_) => None,
        };
        loaded.unwrap_or_else(|| {
            let to = self.fresh();
            self.copy(to, operand);
            to
        })
    }

    pub fn registers(&mut self, operands: impl IntoIterator<Item = Operand>) -> Arguments {
        let mut operands = operands.into_iter();
        std::array::from_fn(|_| operands.next().map_or(Register::NONE, |it| self.register(it)))
    }

    pub fn copy(&mut self, to: Register, operand: Operand) {
        let work = match operand {
            Operand::Register(from) if from == to => return,
            Operand::Register(from) => copy_step(from),
            Operand::Constant(value)
                if let Some(from) = Register::preset(&mut self.presets, value) =>
            {
                copy_step(from)
            }
            Operand::Constant(value) => step_with([], move |_, []| Ok(value)),
            Operand::ConstantList(items) => {
                step_with([], move |machine, []| Ok(machine.prepaid_list(&items)))
            }
        };
        self.write(to, work);
    }

    /// Moves a temporary into a register, by retargeting the last step if that computed it.
    pub fn move_into(&mut self, to: Register, operand: Operand, first_unread: Register) {
        match (self.instructions.last_mut(), operand) {
            (Some(Instruction::Step { to: last, jump: None, .. }), Operand::Register(register))
                if *last == register && register >= first_unread =>
            {
                *last = to;
                self.available.retain(|available| available.register != register);
            }
            (_, operand) => self.copy(to, operand),
        }
    }

    pub fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| {
            self.first_jumps.push(None);
            Label(self.first_jumps.len() - 1)
        })
    }

    /// Makes the last step jump if its value's equality with `against` is `if_equal`.
    pub fn jump(&mut self, if_equal: bool, against: Register, target: Label) {
        self.first_jumps[target.0].get_or_insert(self.steps_written);
        if let Some(Instruction::Step { jump, .. }) = self.instructions.last_mut() {
            *jump = Some(Jump { target, if_equal, against });
        }
    }

    pub fn goto(&mut self, target: Label) {
        self.first_jumps[target.0].get_or_insert(self.steps_written);
        self.instructions.push(Instruction::Goto(target));
    }

    /// Places a label, if anything jumps to it.
    pub fn place(&mut self, label: Label) {
        if let Some(first_jump) = self.first_jumps[label.0] {
            self.forget_since(first_jump);
            self.instructions.push(Instruction::Label(label));
        }
    }

    /// Lowers code that continues at `label` if it fails.
    pub fn catching<T>(&mut self, label: Label, work: impl FnOnce(&mut Self) -> T) -> T {
        self.first_jumps[label.0].get_or_insert(self.steps_written);
        let outer = std::mem::replace(&mut self.on_failure, label);
        let result = work(self);
        self.on_failure = outer;
        result
    }
}
