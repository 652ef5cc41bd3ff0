//! A checked script and one scenario's values to a program, with all that those values decide folded away.

mod actions;
mod additive_blocks;
mod assembler;
mod branches;
mod choices;
mod clamps;
mod guards;
mod independent_rounds;
mod liveness;
mod loops;
mod ranges;
mod repeats;
mod selections;
mod tables;
mod terms;
mod values;

use std::sync::Arc;

use assembler::{Assembler, Label};
use sandtable_language::Script;
use sandtable_language::checked::{Checked, Term};
use sandtable_language::types::Kind;
use sandtable_language::word::{UNSET, Word};
use sandtable_machine::{FieldPlaces, Program, Register, Stop};
pub use values::{Defaults, Values, declare};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// As fast as can be, with nothing said.
    Batch,
    /// With a stop for each roll and each `say`.
    Replay,
    /// With a stop for each roll, and pure dice collapsed.
    Solve(Solving),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Solving {
    pub hides_pools: bool,
    /// A bit for each measure that is wanted. The others are 0.
    pub measures: u32,
    /// Whether those others still roll their dice.
    pub rolls_all: bool,
}

impl Solving {
    pub const WHOLE: Self = Self { hides_pools: true, measures: u32::MAX, rolls_all: true };
}

/// What a call's value is for.
#[derive(Clone, Copy)]
enum Wanted {
    Nothing,
    Value(Register),
    /// Jump there if its truth is this.
    Jump(bool, Label),
}

struct Compiler<'a> {
    checked: &'a Checked,
    script: &'a Script,
    inputs: &'a [Word],
    cells: &'a [Arc<[Word]>],
    mode: Mode,
    code: Assembler,
    /// Each variable's register, once it has one.
    slots: Vec<Option<Register>>,
    /// For each loop: where `break` and `continue` go.
    loops: Vec<[Label; 2]>,
    /// For each call: what is wanted of it, and where it ends.
    calls: Vec<(Wanted, Label)>,
    ended: Label,
    turn: Register,
    /// The turn past which no rule can tell one from another. `None` if there is none.
    last_turn_that_matters: Option<Word>,
    /// The register that the solver's count of turns stops at.
    turn_cap: Register,
    /// Within one statement, as in a comprehension.
    is_in_a_term: bool,
    /// Within a `say` or a measure, where a function that is called says nothing.
    is_only_looking: bool,
    /// Within a `say`, which stops only for its values.
    is_saying: bool,
    /// The engine counts the turns, and takes the measures once the trial has ended.
    leaves_the_end: bool,
    /// By field: the lowest and the highest value that any rule can tell from those beyond it.
    clamps: Vec<[Option<Word>; 2]>,
    /// The jumps that leave a loop only to save work.
    short_cuts: Vec<usize>,
}

// Inlined into the interpreter, the compiler would be built for speed and not for size.
#[inline(never)]
pub fn compile(script: &Arc<Script>, values: &Values, mode: Mode) -> Program {
    let checked = &script.checked;
    let mut code = Assembler::new(script.clone(), values);
    let (ended, turn, turn_cap) = (code.label(), code.register(), code.register());
    let is_solved = matches!(mode, Mode::Solve(_));
    code.program.hides_pools =
        checked.has_pools && matches!(mode, Mode::Solve(how) if how.hides_pools);
    code.program.known = code.register();
    code.program.tracks = checked.tracks.iter().map(|_| code.register()).collect();
    let leaves_the_end = is_solved
        && checked.turn_limit.is_some()
        && !choices::aims_at_the_turn(checked)
        && checked.measures.iter().all(|it| !it.value.effects.rolls);
    let mut compiler = Compiler {
        checked,
        script,
        inputs: &values.words,
        cells: &values.cells,
        mode,
        code,
        slots: vec![None; checked.variables.len()],
        loops: vec![],
        calls: vec![],
        ended,
        turn,
        last_turn_that_matters: Some(1),
        turn_cap,
        is_in_a_term: false,
        is_only_looking: false,
        is_saying: false,
        leaves_the_end,
        clamps: if is_solved { clamps::find(checked, values) } else { vec![] },
        short_cuts: vec![],
    };
    compiler.trial();
    compiler.code.program.ports =
        checked.battle.iter().flat_map(|it| &it.ports).map(|port| compiler.slot(*port)).collect();
    let short_cuts = std::mem::take(&mut compiler.short_cuts);
    let slots = checked.aim.as_ref().map(|_| compiler.slots.clone());
    let mut program = compiler.finish();
    liveness::drop_unread(&mut program);
    if let Mode::Solve(how) = mode {
        independent_rounds::find(&mut program, &short_cuts);
        guards::place(&mut program);
        // The engine has no dice for a measure that it takes itself.
        let mut last =
            (program.measures_start..program.ops.len()).filter_map(|at| program.stop_at(at));
        if leaves_the_end && last.any(|stop| matches!(stop, Stop::Guard(..) | Stop::Each(_))) {
            return compile(script, values, Mode::Solve(Solving { hides_pools: false, ..how }));
        }
        additive_blocks::gather_rolls(&mut program);
        liveness::find(&mut program);
        additive_blocks::find(&mut program);
        slots.iter().for_each(|slots| choices::name_the_variables(&mut program, slots));
    }
    program
}

impl Compiler<'_> {
    fn trial(&mut self) {
        let checked = self.checked;
        self.code.put(self.turn, 1);
        self.unset((0..checked.variables.len()).filter(|at| !checked.variables[*at].is_local));
        self.actions(&checked.body);
        self.code.program.registers[self.turn_cap as usize] =
            self.last_turn_that_matters.filter(|_| self.leaves_the_end).unwrap_or(Word::MAX);
        // The measures are needed at the turn limit, even where no `end` can be reached.
        self.code.place(self.ended);
        self.code.is_reached = true;
        if self.leaves_the_end || self.mode == Mode::Replay {
            self.code.stop(Stop::Ended);
        }
        self.code.program.measures_start = self.code.here();
        self.code.program.last_turn =
            if self.is_solved() { self.code.register() } else { self.turn };
        if self.leaves_the_end {
            self.turn = self.code.program.last_turn;
        }
        self.is_only_looking = true;
        let measures =
            (0..).zip(&checked.measures).map(|(nth, it)| self.measure(nth, &it.value)).collect();
        self.code.program.measures = measures;
        self.tracks();
        self.code.is_reached = true;
        self.code.stop(Stop::Measured);
    }

    fn is_solved(&self) -> bool {
        matches!(self.mode, Mode::Solve(_))
    }

    fn measure(&mut self, nth: u32, value: &Term) -> Register {
        let how = if let Mode::Solve(how) = self.mode { how } else { Solving::WHOLE };
        let is_wanted = how.measures >> nth & 1 == 1;
        if !(is_wanted || (how.rolls_all && value.effects.rolls)) {
            return self.code.constant(0);
        }
        self.begin(value);
        let register = self.value(value);
        if self.checked.measures[nth as usize].scale == sandtable_scenario::Scale::Count {
            self.came_to(value, register, false);
        }
        if is_wanted { register } else { self.code.constant(0) }
    }

    fn tracks(&mut self) {
        let was_only_looking = std::mem::replace(&mut self.is_only_looking, true);
        for (track, to) in self.checked.tracks.iter().zip(self.code.program.tracks.clone()) {
            let value = self.value_in(&track.value, Some(to));
            self.code.copy(to, value);
        }
        self.is_only_looking = was_only_looking;
    }

    /// Marks those that some reading tests.
    fn unset(&mut self, variables: impl Iterator<Item = usize>) {
        for variable in variables {
            if self.checked.variables[variable].may_be_unset {
                let slot = self.slot(variable);
                self.code.put(slot, UNSET);
            }
        }
    }

    fn slot(&mut self, variable: usize) -> Register {
        *self.slots[variable].get_or_insert_with(|| self.code.register())
    }

    fn finish(mut self) -> Program {
        let (checked, mut own) = (self.checked, 0..);
        for (at, field) in checked.fields.values().enumerate() {
            let variables = checked.units.iter().map(|unit| unit.variables.get(&at));
            let by_unit =
                variables.map(|variable| variable.map(|variable| self.slot(*variable))).collect();
            let is_list = matches!(
                checked.types.kind(field.ty),
                Kind::List(_) | Kind::Row(_) | Kind::Table(..)
            );
            let in_a_copy = if field.is_written || is_list { own.next() } else { None };
            let by_row = self.cells[at].clone();
            self.code.program.fields.push(FieldPlaces { by_unit, by_row, in_a_copy });
        }
        let have_no_fields = self.code.program.fields.iter().all(|it| it.in_a_copy.is_none());
        self.code.program.copies_are_alike =
            self.is_solved() && have_no_fields && !checked.compares_units;
        self.code.finish()
    }
}
