//! A machine that holds a battle's units, and calls the script's functions on them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use sandtable_battlefield::Id;
use sandtable_engine::{Dice, Fault, Step};
use sandtable_language::battle::{Call, Port};
use sandtable_language::word::{Tag, Word};
use sandtable_machine::{Machine, Program, Stop, ratio};
use sandtable_words::grouped;

use crate::play::{Lazy, Narrator};

/// A commander rehearses a call a hundred times over, so each must be quick.
const STEPS_A_CALL: u32 = 100_000;
const STEPS_A_BATTLE: u32 = 200_000_000;
/// Nothing is freed within a battle.
const MOST_WORDS: usize = 4_000_000;

/// A script, and the units that it is to be played with.
pub(super) struct Cast {
    pub(super) program: Lazy,
    pub(super) is_told: bool,
    /// Each unit's row of the roster and its name, A's first.
    pub(super) rows: Arc<[usize]>,
    pub(super) names: Arc<[String]>,
    pub(super) in_army_a: usize,
}

pub(super) struct Troops {
    narrator: Narrator,
    /// The machine before the script's first line, and after its last.
    fresh: Machine,
    ready: Machine,
    /// Of all that those lines have set, which may differ from battle to battle.
    salt: u64,
    units: Vec<Word>,
    pub(super) steps: u32,
    /// What the latest call has asked for.
    pub(super) retreats: Vec<(Id, f32)>,
}

impl Troops {
    pub(super) fn new(cast: &Cast) -> Self {
        let program = cast.program.get();
        let mut narrator = Narrator::new(program);
        let machine = &mut narrator.machine;
        // Copying a row cannot fail, as it holds no list.
        let units = machine.muster(program, &cast.rows, cast.names.clone()).unwrap_or_default();
        let (a, b) = units.split_at(cast.in_army_a);
        for (port, army) in [(Port::ArmyA, a), (Port::ArmyB, b)] {
            let list = machine.heap.make(Tag::List, army.iter().copied());
            machine.set(program.ports[port as usize], list);
        }
        let [mut fresh, ready] = [(); 2].map(|()| Machine::new(program));
        fresh.copy_from(machine);
        Self { narrator, fresh, ready, salt: 0, units, steps: 0, retreats: vec![] }
    }

    /// Runs the lines that are in no function.
    pub(super) fn set_up(&mut self, cast: &Cast, dice: &mut impl Dice) -> Result<(), Fault> {
        self.narrator.machine.copy_from(&self.fresh);
        self.steps = 0;
        self.run(cast, dice)?;
        self.ready.copy_from(&self.narrator.machine);
        let mut hasher = DefaultHasher::new();
        self.ready.hash_all(&mut hasher);
        self.salt = hasher.finish();
        Ok(())
    }

    /// Becomes another as it was set up, but for two units as they are now.
    pub(super) fn recall(&mut self, from: &Self, pair: [Id; 2]) {
        let machine = &mut self.narrator.machine;
        machine.copy_from(&from.ready);
        pair.into_iter().for_each(|id| machine.copy_unit(&from.narrator.machine, self.units[id]));
        self.steps = 0;
    }

    /// Units that have the same one fight alike.
    pub(super) fn state(&self, id: Id, more: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.salt, more).hash(&mut hasher);
        self.narrator.machine.hash_unit(self.units[id], &mut hasher);
        hasher.finish()
    }

    pub(super) fn call(
        &mut self,
        cast: &Cast,
        call: Call,
        [first, second]: [Id; 2],
        ports: &[(Port, Word)],
        dice: &mut impl Dice,
    ) -> Result<Word, Fault> {
        let (program, machine) = (cast.program.get(), &mut self.narrator.machine);
        let always = [
            (Port::Call, call as Word),
            (Port::First, self.units[first]),
            (Port::Second, self.units[second]),
        ];
        always
            .iter()
            .chain(ports)
            .for_each(|(port, value)| machine.set(program.ports[*port as usize], *value));
        machine.go_to(machine.at);
        let value = self.run(cast, dice)?;
        let machine = &self.narrator.machine;
        self.steps += machine.steps_taken();
        let why = match () {
            () if machine.steps_taken() > STEPS_A_CALL => {
                format!("one call takes over {} steps", grouped(i64::from(STEPS_A_CALL)))
            }
            () if self.steps > STEPS_A_BATTLE => format!(
                "the battle passes its limit of {} million steps",
                STEPS_A_BATTLE / 1_000_000
            ),
            () if machine.heap.words() > MOST_WORDS => {
                "the battle’s lists pass its limit of memory".to_owned()
            }
            () => return Ok(value),
        };
        let line = program.script.checked.battle.iter().find_map(|it| it.lines[call as usize]);
        Err(Fault::on_line(line.unwrap_or(1), &why))
    }

    /// To the end of the call in hand.
    fn run(&mut self, cast: &Cast, dice: &mut impl Dice) -> Result<Word, Fault> {
        let program = cast.program.get();
        loop {
            let unit = self.next(cast, program, dice)?;
            if Tag::of(unit).is_none() {
                return Ok(unit);
            }
            let distance = self.next(cast, program, dice)?;
            let machine = &self.narrator.machine;
            let ((over, under), line) =
                (ratio(&machine.heap, distance), program.lines[machine.at - 1]);
            match machine.place_on_the_table(unit) {
                None => return Err(Fault::on_line(line, "only a unit on the table can retreat")),
                Some(_) if over < 0 => {
                    return Err(Fault::on_line(
                        line,
                        "the retreat is of less than 0. Use max(0, ...) for none",
                    ));
                }
                Some(id) => self.retreats.extend(
                    (over > 0).then_some((id, (over as i64) as f32 / (under as i64) as f32)),
                ),
            }
        }
    }

    /// The next value that the script yields.
    fn next(
        &mut self,
        cast: &Cast,
        program: &Program,
        dice: &mut impl Dice,
    ) -> Result<Word, Fault> {
        while cast.is_told && self.narrator.step(program, dice)? != Step::NextTurn {}
        let machine = &mut self.narrator.machine;
        loop {
            let stop = if cast.is_told {
                program.stop_at(machine.at - 1)
            } else {
                Some(machine.run(program, &mut *dice)?)
            };
            match stop {
                Some(Stop::Random { to, random, operands }) => {
                    machine.serve_roll(program, *to, (*random, *operands), dice)?
                }
                Some(Stop::Yield(value)) => return Ok(machine.get(*value)),
                _ => unreachable!("a battle has no turns, choices or endings of its own"),
            }
        }
    }
}
