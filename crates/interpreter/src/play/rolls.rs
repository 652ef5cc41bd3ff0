//! Serves the stops of a solve that need dice.

use sandtable_engine::{Dice, Fault, MemoisedRoll, Pool, Reading, Throw};
use sandtable_language::limits::{MAX_ITEMS, die};
use sandtable_language::operations::Random;
use sandtable_language::word::{Tag, Word};
use sandtable_machine::{Machine, Program, Register, Stop, hands};
use sandtable_pools::{Halt, Hidden, Look, Reader};

/// What a solve keeps from step to step.
pub(super) struct Scratch {
    pub(super) machine: Machine,
    pub(super) hidden: Hidden,
    /// The most different throws of any pool that has been hidden.
    pub(super) most_throws: f64,
}

pub(super) struct Run<'a> {
    pub(super) program: &'a Program,
    pub(super) scratch: &'a mut Scratch,
}

/// What the solver works out apart from its step.
enum Part<'a> {
    Code {
        start: usize,
        end: usize,
        key: &'a [Register],
    },
    /// Where a face goes, and the list that it is picked from.
    Pick(Register, Register),
    /// The stop just reached, whose result nothing reads, with the registers that it reads.
    Unread(&'a Stop, &'a [Register]),
}

struct Apart<'a, 'r> {
    run: &'a mut Run<'r>,
    part: Part<'a>,
}

impl MemoisedRoll for Apart<'_, '_> {
    fn key(&mut self) -> Vec<u8> {
        let machine = &mut self.run.scratch.machine;
        let key = match &self.part {
            Part::Code { start, key, .. } => {
                machine.at = *start;
                *key
            }
            Part::Pick(_, faces) => std::slice::from_ref(faces),
            Part::Unread(_, key) => {
                let key = machine.snapshot(self.run.program, key).0;
                // It must not be taken for the roll itself, nor for one of the engine's own.
                return [&[7, 2][..], &key].concat();
            }
        };
        machine.snapshot(self.run.program, key).0.into_vec()
    }

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault> {
        let (program, machine) = (self.run.program, &mut self.run.scratch.machine);
        match self.part {
            Part::Code { start, end, .. } => self.run.apart(dice, |run, dice| {
                run.scratch.machine.go_to(start);
                run.until(end, dice)
            }),
            Part::Unread(stop, _) => {
                let at = machine.at;
                let rolled = self.run.apart(dice, |run, dice| {
                    run.scratch.machine.go_to(at);
                    run.serve(stop, dice)
                });
                self.run.scratch.machine.at = at;
                rolled.map(|()| 0)
            }
            Part::Pick(to, faces) => {
                let before = machine.get(to);
                machine.serve_roll(program, to, (Random::Pick, [faces; 2]), dice)?;
                let face = machine.get(to);
                machine.set(to, before);
                Ok(face)
            }
        }
    }
}

impl<'r> Run<'r> {
    /// Plays something that leaves no trace but its result.
    pub(super) fn apart<D: Dice, T>(
        &mut self,
        dice: &mut D,
        play: impl FnOnce(&mut Self, &mut D) -> T,
    ) -> T {
        let (known, Scratch { machine, hidden, .. }) = (self.program.known, &mut *self.scratch);
        let before = (machine.heap.mark(), machine.steps_left, machine.get(known), hidden.in_use);
        machine.set(known, 0);
        let result = play(self, dice);
        // After a fault too, because the way to it is then looked for.
        let Scratch { machine, hidden, .. } = &mut *self.scratch;
        dice.spend(machine.steps_taken().saturating_add(std::mem::take(&mut hidden.work)));
        machine.heap.release(before.0);
        machine.set(known, before.2);
        (machine.steps_left, hidden.in_use) = (before.1, before.3);
        result
    }

    /// Plays on past the stop that is the op before `end`. Gives what that yields, if anything.
    pub(super) fn until(&mut self, end: usize, dice: &mut impl Dice) -> Result<Word, Fault> {
        loop {
            match self.scratch.machine.run_without_dice(self.program)? {
                Stop::Yield(value) => return Ok(self.scratch.machine.get(*value)),
                _ if self.scratch.machine.at == end => return Ok(0),
                stop => self.serve(stop, dice)?,
            }
        }
    }

    fn reader<'a>(&'a mut self, look: Option<Look<'a>>) -> Reader<'a> {
        let Scratch { machine, hidden, .. } = self.scratch;
        Reader { program: self.program, machine, hidden, look }
    }

    /// Serves a stop that may read a hidden list. False if that takes a look, and there is none.
    pub(super) fn read<'a>(
        &'a mut self,
        stop: &Stop,
        look: Option<Look<'a>>,
    ) -> Result<bool, Fault> {
        let live = self.program.live_at(self.scratch.machine.at - 1);
        let mut reader = self.reader(look);
        let read = match stop {
            Stop::Guard(op, operands) => reader.perform(*op, operands),
            Stop::Each(each) if each.rolls => reader.reveal(&each.lists),
            Stop::Each(each) => reader.each(each),
            Stop::Random { operands, .. } => reader.reveal(operands),
            Stop::Memoised { key, .. } => reader.reveal(key),
            // Whoever chooses has seen every die.
            Stop::Choice(_) if reader.program.hides_pools => reader.reveal(live),
            _ => Ok(()),
        };
        match read {
            Err(Halt::Fault(fault)) => Err(fault),
            read => Ok(read.is_ok()),
        }
    }

    /// Serves the stop just reached.
    pub(super) fn serve(&mut self, stop: &Stop, dice: &mut impl Dice) -> Result<(), Fault> {
        let (program, Scratch { machine, hidden, .. }) = (self.program, &mut *self.scratch);
        if program.hides_pools {
            match stop {
                // It is played as part of the step, so that it asks no more of its pools than it needs.
                Stop::Memoised { to, times, key, end, is_a_pool: false }
                    if machine.get(*times) == 1 && hidden.is_in(machine, key) =>
                {
                    return self
                        .until(*end as usize, dice)
                        .map(|value| self.scratch.machine.set(*to, value));
                }
                _ => self.read(
                    stop,
                    Some(&mut |throw: &mut Throw, it: &Reading| throw.look(dice, it)),
                )?,
            };
        }
        let machine = &mut self.scratch.machine;
        let start = machine.at;
        match *stop {
            Stop::Random {
                to,
                random: random @ (Random::Pool | Random::PoolOfFaces),
                operands: [count, sides],
            } if let Some((id, count)) = self.room_to_hide(count)
                && let Some(pool) = self.hide(id, count, (to, random, sides), dice) =>
            {
                self.keep_hidden(to, pool?);
            }
            Stop::Random { to, random, operands } => {
                self.scratch.machine.serve_roll(program, to, (random, operands), dice)?
            }
            Stop::Memoised { to, times, ref key, end, is_a_pool } => {
                let (part, end) = (Part::Code { start, end: end as usize, key }, end as usize);
                if is_a_pool {
                    self.pool(to, times, part, dice)?;
                } else {
                    let times = self.scratch.machine.get(times) as u32;
                    let total = dice.total(times, &mut Apart { run: self, part })?;
                    self.scratch.machine.set(to, total);
                }
                self.scratch.machine.at = end;
            }
            Stop::Each(ref each) if each.rolls => self.all_rounds(each, dice)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether a stop rolls a number that nothing depends on, as for a measure that another solve gives.
    #[inline]
    pub(super) fn is_unread(&self, stop: &Stop) -> bool {
        let Scratch { machine, hidden, .. } = &*self.scratch;
        match stop {
            Stop::Random { to, random: Random::Sum | Random::Explode | Random::Input, .. } => {
                !self.program.is_read[*to as usize]
            }
            Stop::Memoised { to, key, is_a_pool: false, .. } => {
                !self.program.is_read[*to as usize] && !hidden.is_in(machine, key)
            }
            _ => false,
        }
    }

    /// Its faults are still found, but it makes only one branch.
    pub(super) fn discard(&mut self, stop: &Stop, dice: &mut impl Dice) -> Result<(), Fault> {
        let (key, next) = match stop {
            Stop::Memoised { times, key, end, .. } => {
                ([&key[..], &[*times]].concat(), *end as usize)
            }
            Stop::Random { operands, .. } => (operands.to_vec(), self.scratch.machine.at),
            _ => return Ok(()),
        };
        dice.total(1, &mut Apart { run: self, part: Part::Unread(stop, &key) })?;
        self.scratch.machine.at = next;
        Ok(())
    }

    /// The id and the size for a pool that is worth hiding.
    fn room_to_hide(&self, count: Register) -> Option<(u32, u32)> {
        let count = self.scratch.machine.get(count);
        let id = self.scratch.hidden.free_id().filter(|_| self.program.hides_pools)?;
        (2..=MAX_ITEMS as Word).contains(&count).then_some((id, count as u32))
    }

    /// `None` for dice that must be rolled in plain sight.
    fn hide(
        &mut self,
        id: u32,
        count: u32,
        (to, random, sides): (Register, Random, Register),
        dice: &mut impl Dice,
    ) -> Option<Result<Pool, Fault>> {
        let machine = &self.scratch.machine;
        if random == Random::Pool {
            return Some(Pool::roll(dice, id, count, die(machine.get(sides)).ok()?));
        }
        let is_plain = |face: &Word| matches!(Tag::of(*face), None | Some(Tag::Text));
        let are_plain = machine.heap.get(machine.get(sides)).iter().all(is_plain);
        are_plain
            .then(|| dice.hide(id, count, &mut Apart { run: self, part: Part::Pick(to, sides) }))
    }

    fn keep_hidden(&mut self, to: Register, pool: Pool) {
        let Scratch { machine, hidden, most_throws } = &mut *self.scratch;
        if let Some(items) = pool.in_plain_sight() {
            let list = machine.heap.make(Tag::List, items.iter().copied());
            return machine.set(to, list);
        }
        *most_throws =
            most_throws.max(hands((*pool.lengths().end()).into(), pool.values().len() as f64));
        let list = hidden.list(&mut machine.heap, pool);
        machine.set(to, list);
    }

    fn pool(
        &mut self,
        to: Register,
        times: Register,
        part: Part,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        let (room, count, start) =
            (self.room_to_hide(times), self.scratch.machine.get(times), self.scratch.machine.at);
        let mut each = Apart { run: self, part };
        if let Some((id, count)) = room {
            return dice.hide(id, count, &mut each).map(|pool| self.keep_hidden(to, pool));
        }
        if count > MAX_ITEMS as Word {
            return Err(Fault::on_line(
                self.program.lines[start - 1],
                &sandtable_machine::too_long(),
            ));
        }
        let mut hand =
            (0..count).map(|_| dice.total(1, &mut each)).collect::<Result<Vec<_>, _>>()?;
        let machine = &mut self.scratch.machine;
        let list = machine.heap.make_hand(&mut hand);
        machine.set(to, list);
        Ok(())
    }
}
