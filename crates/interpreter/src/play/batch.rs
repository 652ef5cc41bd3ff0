//! A whole trial in one step.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_machine::{Machine, Stop};
use sandtable_report::MAX_TRACKED_TURNS;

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
        loop {
            match machine.run(program, &mut *dice)? {
                Stop::Random { to, random, operands } => {
                    machine.serve_roll(program, *to, (*random, *operands), dice)?
                }
                Stop::Turn
                    if machine.tracked.len()
                        == MAX_TRACKED_TURNS as usize * program.tracks.len() => {}
                Stop::Turn => {
                    program.tracks.iter().for_each(|it| machine.tracked.push(machine.get(*it)))
                }
                _ => return Ok(Step::End(machine.get(program.outcome) as usize)),
            }
        }
    }

    #[inline]
    fn measure(&self, machine: &Machine, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        let program = self.0.get();
        for (at, value) in machine.tracked.iter().enumerate() {
            let (turn, track) = (at / program.tracks.len() + 1, at % program.tracks.len());
            into.track(track, turn as u32, *value, false);
        }
        record(program, machine, into);
        Ok(())
    }

    #[inline]
    fn extra_steps(&self, machine: &Machine) -> u32 {
        machine.steps_taken() / 8 + 8 * machine.tracked.len() as u32
    }
}
