//! Plays an additive block as one memoised roll, whose results are the changes that it can make.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_engine::{Dice, Fault, MemoisedRoll};

use sandtable_language::word::Word;
use sandtable_machine::{AdditiveBlock, Machine, Program, Register, Stop};
use smallvec::SmallVec;

use super::rolls::Scratch;

/// A memoised roll cannot pause, so an additive block with more ways to roll is played a roll at a time.
const MOST_WAYS: f64 = 20_000.0;
/// Keeping a change costs memory, which the solver's limit of steps then bounds.
const STEPS_A_CHANGE: u32 = 1000;

type Words = SmallVec<[Word; 4]>;

/// Every change met so far. A memoised roll gives an index into this.
pub(super) type Changes = IndexSet<Words, FxBuildHasher>;

struct Whole<'a> {
    program: &'a Program,
    block: &'a AdditiveBlock,
    machine: &'a mut Machine,
    changes: &'a mut Changes,
    /// What each roll must put back.
    before: SmallVec<[(Register, Word); 8]>,
}

impl MemoisedRoll for Whole<'_> {
    fn key(&mut self) -> Vec<u8> {
        self.machine.at = self.block.rolls.start + 1;
        self.machine.snapshot(self.program, &self.block.key).0.into_vec()
    }

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault> {
        let Self { program, block, machine, changes, before } = self;
        let (mark, steps_left) = (machine.heap.mark(), machine.steps_left);
        let change = change(program, block, machine, dice);
        dice.spend(machine.steps_taken());
        // After a fault too, because the way to it is then looked for.
        before.iter().for_each(|(register, word)| machine.set(*register, *word));
        machine.heap.release(mark);
        machine.steps_left = steps_left;
        let change = change?;
        let result = changes.get_index_of(&change).unwrap_or_else(|| {
            dice.spend(STEPS_A_CHANGE);
            changes.insert_full(change).0
        });
        Ok(result as i64)
    }
}

/// What the counts come to, from nothing.
fn change(
    program: &Program,
    block: &AdditiveBlock,
    machine: &mut Machine,
    dice: &mut impl Dice,
) -> Result<Words, Fault> {
    block.counts.iter().for_each(|count| machine.set(*count, 0));
    machine.go_to(block.rolls.start);
    // Its few dice are rolled in plain sight, so a guard has nothing to look into.
    loop {
        match machine.run_without_dice(program)? {
            Stop::Random { to, random, operands } => {
                machine.serve_roll(program, *to, (*random, *operands), dice)?
            }
            Stop::Guard(op, _) => machine.perform(program, *op)?,
            Stop::Each(_) | Stop::Looped => {}
            _ => return Ok(block.counts.iter().map(|count| machine.get(*count)).collect()),
        }
    }
}

/// The additive block that starts at the stop just reached, if it has few enough ways to roll.
pub(super) fn starting<'p>(
    program: &'p Program,
    Scratch { machine, hidden, .. }: &Scratch,
) -> Option<&'p AdditiveBlock> {
    let block = program.additive_blocks.get(&(machine.at - 1))?;
    if program.hides_pools && hidden.is_in(machine, &block.key) {
        return None;
    }
    let ways = block.rolls.clone().filter_map(|at| match program.stop_at(at)? {
        Stop::Random { random, operands, .. } => {
            Some(machine.ways(*random, operands.map(|it| machine.get(it))))
        }
        _ => None,
    });
    (ways.product::<f64>() <= MOST_WAYS).then_some(block)
}

pub(super) fn play(
    (program, block): (&Program, &AdditiveBlock),
    machine: &mut Machine,
    changes: &mut Changes,
    dice: &mut impl Dice,
) -> Result<(), Fault> {
    let registers = block.key.iter().chain(&block.counts);
    let before = registers.map(|it| (*it, machine.get(*it))).collect();
    let result = dice.total(1, &mut Whole { program, block, machine, changes, before })?;
    machine.at = block.end + 1;
    let change = changes.get_index(result as usize).into_iter().flatten();
    block.counts.iter().zip(change).try_for_each(|(count, by)| machine.add(program, *count, *by))
}
