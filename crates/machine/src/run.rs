//! The loop that runs instructions until one needs the outside world.

use sandtable_engine::{Dice, Die, Fault};
use sandtable_language::limits::{MAX_STEPS, STEPS_A_DIE};
use sandtable_language::operations::Random;
use sandtable_language::syntax::Operator;
use sandtable_language::word::Word;
use smallvec::SmallVec;

use crate::builtins::{apply, place_in};
use crate::numbers::{divided, is_whole, whole};
use crate::{Heap, Op, Program, Register, Stop, Worked, calculate};

pub struct Machine {
    pub(crate) registers: Vec<Word>,
    pub heap: Heap,
    /// The next op.
    pub at: usize,
    pub steps_left: i64,
    /// The widest loop that has gone round since half the steps were spent.
    blamed: Option<usize>,
    /// In a batch, each track's value at the end of each turn so far.
    pub tracked: Vec<Word>,
    /// In a battle, what the table calls each unit.
    pub(crate) names: Option<std::sync::Arc<[String]>>,
}

/// Whatever serves `Op::Roll`.
pub trait OneDie {
    fn face(&mut self, die: Die) -> u32;
}

impl<D: Dice> OneDie for &mut D {
    #[inline(always)]
    fn face(&mut self, die: Die) -> u32 {
        self.roll(die)
    }
}

struct NoDice;

impl OneDie for NoDice {
    fn face(&mut self, _: Die) -> u32 {
        unreachable!("only a batch's program has `Op::Roll`")
    }
}

/// Marked so that it stays a branch, which the processor can guess, and does not become a wait.
#[inline(always)]
fn jump(target: u32) -> usize {
    std::hint::cold_path();
    target as usize
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        let (registers, heap) = (program.registers.clone(), program.heap.clone());
        Self {
            registers,
            heap,
            at: 0,
            steps_left: MAX_STEPS,
            blamed: None,
            tracked: vec![],
            names: None,
        }
    }

    /// The registers can stay, because a script sets each before it reads it.
    #[inline]
    pub fn restart(&mut self, program: &Program) {
        self.heap.release(program.heap.mark());
        self.tracked.clear();
        self.go_to(0);
    }

    /// With a full allowance of steps.
    #[inline]
    pub fn go_to(&mut self, at: usize) {
        (self.at, self.steps_left, self.blamed, self.heap.work) = (at, MAX_STEPS, None, 0);
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> Word {
        self.registers[register as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Word) {
        self.registers[register as usize] = value;
    }

    /// Since it was last sent somewhere.
    #[inline]
    pub fn steps_taken(&self) -> u32 {
        (MAX_STEPS - self.steps_left) as u32
    }

    /// As `run`, for a program in which every roll is a `Stop`.
    #[inline(never)]
    pub fn run_without_dice<'p>(&mut self, program: &'p Program) -> Result<&'p Stop, Fault> {
        self.run(program, NoDice)
    }

    /// Runs to the next stop, and leaves `at` just past it.
    pub fn run<'p>(
        &mut self,
        program: &'p Program,
        mut dice: impl OneDie,
    ) -> Result<&'p Stop, Fault> {
        loop {
            let op = self.run_simple_ops(program, &mut dice);
            if let Op::Stop(stop) = op {
                return match &program.stops[stop as usize] {
                    Stop::Fail(why) => Err(self.fault(program, why)),
                    stop => Ok(stop),
                };
            }
            self.perform(program, op)?;
        }
    }

    /// Does an op that reads a list, or one that `run_simple_ops` left over.
    #[inline]
    pub fn perform(&mut self, program: &Program, op: Op) -> Result<(), Fault> {
        let done = self.run_complex_op(program, op);
        self.settle(program, done)
    }

    /// Runs the common cases of the common ops, with no calls. Returns the first op that is neither.
    #[inline(never)]
    fn run_simple_ops(&mut self, program: &Program, dice: &mut impl OneDie) -> Op {
        let (ops, faces) = (&program.ops[..], &program.faces[..]);
        let (registers, heap) = (&mut self.registers[..], &mut self.heap);
        let (mut at, mut steps_left) = (self.at, self.steps_left);
        let left_over = loop {
            let op = &ops[at];
            (at, steps_left) = (at + 1, steps_left - 1);
            let get = |register: Register| registers[register as usize];
            let (to, value) = match *op {
                Op::Pass => continue,
                Op::Move(to, from) => (to, get(from)),
                Op::Add(to, a, b) if is_whole(get(a) + get(b)) => (to, get(a) + get(b)),
                Op::Subtract(to, a, b) if is_whole(get(a) - get(b)) => (to, get(a) - get(b)),
                Op::Multiply(to, a, b) if (get(a).abs() | get(b).abs()) < 1 << 26 => {
                    (to, get(a) * get(b))
                }
                Op::Divide(to, a, b) if get(b) != 0 => (to, divided(get(a), get(b))),
                Op::Remainder(to, a, b) if get(b) != 0 => {
                    (to, get(a) - get(b) * divided(get(a), get(b)))
                }
                Op::Least(to, a, b) => (to, get(a).min(get(b))),
                Op::Greatest(to, a, b) => (to, get(a).max(get(b))),
                Op::Index(to, list, place)
                    if (get(place) as u64) < heap.get(get(list)).len() as u64 =>
                {
                    (to, heap.get(get(list))[get(place) as usize])
                }
                Op::Length(to, list) => (to, heap.get(get(list)).len() as Word),
                Op::Field(to, unit, field)
                    if let Some(value) =
                        program.fields[field as usize].read(heap, registers, get(unit)) =>
                {
                    (to, value)
                }
                Op::SetField { unit, field, value }
                    if program.fields[field as usize].set_in_a_copy(
                        heap,
                        get(unit),
                        get(value),
                    ) =>
                {
                    continue;
                }
                Op::Push(list, item) if heap.push_in_place(get(list), get(item)) => continue,
                Op::CountUp(counter, bound, target) => {
                    if get(counter) + 1 >= get(bound) || steps_left <= MAX_STEPS / 2 {
                        steps_left += 1;
                        continue;
                    }
                    // It stands for an addition, a jump back and a test.
                    (at, steps_left) = (jump(target), steps_left - 2);
                    (counter, get(counter) + 1)
                }
                Op::Roll(to, die) => {
                    steps_left -= STEPS_A_DIE;
                    (to, dice.face(die).into())
                }
                Op::RollOn(to, die, first) => {
                    steps_left -= STEPS_A_DIE;
                    (to, faces[(first + dice.face(die) - 1) as usize])
                }
                Op::JumpOnRoll(die, first, target) => {
                    steps_left -= STEPS_A_DIE;
                    if faces[(first + dice.face(die) - 1) as usize] != 0 {
                        at = jump(target);
                    }
                    continue;
                }
                Op::Again(_, target) if steps_left > MAX_STEPS / 2 => {
                    at = target as usize;
                    continue;
                }
                Op::Jump(target) => {
                    at = target as usize;
                    continue;
                }
                Op::JumpIfLess(a, b, target) => {
                    if get(a) < get(b) {
                        at = jump(target);
                    }
                    continue;
                }
                Op::JumpIfAtMost(a, b, target) => {
                    if get(a) <= get(b) {
                        at = jump(target);
                    }
                    continue;
                }
                Op::JumpIfEqual(a, b, target) => {
                    if get(a) == get(b) {
                        at = jump(target);
                    }
                    continue;
                }
                Op::JumpIfUnequal(a, b, target) => {
                    if get(a) != get(b) {
                        at = jump(target);
                    }
                    continue;
                }
                _ => break op,
            };
            registers[to as usize] = value;
        };
        (self.at, self.steps_left) = (at, steps_left);
        *left_over
    }

    fn run_complex_op(&mut self, program: &Program, op: Op) -> Worked<()> {
        let mut exactly = |operator, a: Register, b: Register| {
            calculate(
                &mut self.heap,
                operator,
                self.registers[a as usize],
                self.registers[b as usize],
            )
        };
        let (to, value) = match op {
            Op::Add(to, a, b) => (to, exactly(Operator::Add, a, b)?),
            Op::Subtract(to, a, b) => (to, exactly(Operator::Subtract, a, b)?),
            Op::Multiply(to, a, b) => (to, exactly(Operator::Multiply, a, b)?),
            Op::Divide(to, a, b) => (to, exactly(Operator::Divide, a, b)?),
            Op::Remainder(to, a, b) => (to, exactly(Operator::Remainder, a, b)?),
            Op::Index(to, list, place) => {
                let items = self.heap.get(self.get(list));
                (to, items[place_in(items, self.get(place), false)?])
            }
            Op::Length(to, list) => (to, self.heap.get(self.get(list)).len() as Word),
            Op::Apply(to, application) => {
                let (builtin, operands) = &program.applications[application as usize];
                let operands = SmallVec::<[Word; 8]>::from_iter(
                    operands.iter().map(|operand| self.get(*operand)),
                );
                (to, apply(*builtin, &mut self.heap, &operands, &program.script.checked.texts)?)
            }
            Op::Field(to, unit, field) => (to, self.field(program, self.get(unit), field)?),
            Op::SetField { unit, field, value } => {
                return self.set_field(program, self.get(unit), field, self.get(value));
            }
            Op::Push(list, item) => return self.heap.push(self.get(list), self.get(item)),
            Op::Select(to, list, test) => {
                (to, self.select(program, self.get(list), program.tests[test as usize])?)
            }
            Op::Copies(to, unit, count) => {
                (to, self.copies(program, self.get(unit), self.get(count))?)
            }
            Op::Again(which, top) => {
                let is_within =
                    |blamed: &usize| program.loops[*blamed].ops.contains(&(self.at - 1));
                self.blamed = self.blamed.filter(is_within).or(Some(which as usize));
                self.at = top as usize;
                return Ok(());
            }
            _ => unreachable!("`run_simple_ops` does the others"),
        };
        self.set(to, value);
        Ok(())
    }

    /// Serves the `Stop::Random` just reached.
    pub fn serve_roll(
        &mut self,
        program: &Program,
        to: Register,
        (random, operands): (Random, [Register; 2]),
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        let rolled = self.roll(program, random, operands.map(|operand| self.get(operand)), dice);
        let done = rolled.map(|value| self.set(to, value));
        self.settle(program, done)
    }

    /// As `+=` does.
    pub fn add(&mut self, program: &Program, to: Register, amount: Word) -> Result<(), Fault> {
        let done =
            whole(i128::from(self.get(to)) + i128::from(amount)).map(|sum| self.set(to, sum));
        self.settle(program, done)
    }

    /// Counts the work of the op just done, and names its line if it failed.
    #[inline]
    fn settle(&mut self, program: &Program, done: Worked<()>) -> Result<(), Fault> {
        self.steps_left -= std::mem::take(&mut self.heap.work);
        match done {
            Err(why) => Err(self.fault(program, &why)),
            Ok(()) if self.steps_left < 0 => Err(self.exhausted(program)),
            Ok(()) => Ok(()),
        }
    }

    /// Of the op just done.
    #[cold]
    fn fault(&self, program: &Program, why: &str) -> Fault {
        Fault::on_line(program.lines[self.at.saturating_sub(1)], why)
    }

    #[cold]
    fn exhausted(&self, program: &Program) -> Fault {
        let steps = format!("{} million steps", MAX_STEPS / 1_000_000);
        match self
            .blamed
            .map(|blamed| &program.loops[blamed])
            .filter(|blamed| blamed.ops.contains(&self.at))
        {
            Some(blamed) => Fault::on_line(
                blamed.line,
                &format!("the loop is still going after {steps}, so it may never end"),
            ),
            None => self.fault(program, &format!("the trial passes its limit of {steps}")),
        }
    }
}
