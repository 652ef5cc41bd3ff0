//! A whole trial in one step.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_language::limits::MAX_STEPS;
use sandtable_machine::{Machine, Stop};

use super::{Lazy, record};

pub(crate) struct Batch(pub(crate) Lazy);

impl Rules for Batch {
    type State = Machine;

    fn start(&self) -> Machine {
        Machine::new(self.0.get())
    }

    #[inline]
    fn restart(&self, machine: &mut Machine) {
        machine.restart(self.0.get());
    }

    #[inline]
    fn step(&self, machine: &mut Machine, dice: &mut impl Dice) -> Result<Step, Fault> {
        let program = self.0.get();
        while let Stop::Random { to, random, operands } = machine.run(program, &mut *dice)? {
            machine.serve_roll(program, *to, (*random, *operands), dice)?;
        }
        Ok(Step::End(machine.get(program.outcome) as usize))
    }

    #[inline]
    fn measure(&self, machine: &Machine, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        record(self.0.get(), machine, into);
        Ok(())
    }

    #[inline]
    fn extra_steps(&self, machine: &Machine) -> u32 {
        (MAX_STEPS - machine.steps_left) as u32 / 8
    }
}
