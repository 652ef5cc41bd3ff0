//! A checked script and one scenario's values to a program, with all that those values decide folded away.

mod actions;
mod additive_blocks;
mod assembler;
mod branches;
mod liveness;
mod loops;
mod tables;
mod terms;
mod values;

use std::sync::Arc;

use assembler::{Assembler, Label};
use sandtable_language::Script;
use sandtable_language::checked::Checked;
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
    Solve,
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
}

// Inlined into the interpreter, the compiler would be built for speed and not for size.
#[inline(never)]
pub fn compile(script: &Arc<Script>, values: &Values, mode: Mode) -> Program {
    let checked = &script.checked;
    let mut code = Assembler::new(script.clone(), values);
    let (ended, turn, turn_cap) = (code.label(), code.register(), code.register());
    let mut compiler = Compiler {
        checked,
        script,
        inputs: &values.words,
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
    };
    compiler.trial();
    let mut program = compiler.finish();
    liveness::drop_unread(&mut program);
    if mode == Mode::Solve {
        additive_blocks::gather_rolls(&mut program);
        liveness::find(&mut program);
        additive_blocks::find(&mut program);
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
            self.last_turn_that_matters.unwrap_or(Word::MAX);
        // The measures are needed at the turn limit, even where no `end` can be reached.
        self.code.place(self.ended);
        self.code.is_reached = true;
        if self.mode != Mode::Batch {
            self.code.stop(Stop::Ended);
        }
        if self.mode == Mode::Solve {
            self.turn = self.code.register();
        }
        self.code.program.measures_start = self.code.here();
        self.code.program.last_turn = self.turn;
        self.is_only_looking = true;
        let measures = checked.measures.iter().map(|measure| self.value(&measure.value)).collect();
        self.code.program.measures = measures;
        self.code.stop(Stop::Measured);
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
            self.code.program.fields.push(FieldPlaces { by_unit, in_a_copy });
        }
        self.code.finish()
    }
}
