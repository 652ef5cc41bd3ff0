//! Registers, labels and ops. Code that cannot be reached is left out as it is written.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_language::Script;
use sandtable_language::operations::Builtin;
use sandtable_language::word::Word;
use sandtable_machine::{Op, Program, Register, Stop};

use crate::Values;

/// The steps that may be spent on constants. The rest are worked out in each trial.
const FOLDING_STEPS: i64 = 200_000;

#[derive(Clone, Copy)]
pub(crate) struct Label(pub(super) u32);

#[derive(Default)]
pub(crate) struct Assembler {
    pub(crate) program: Program,
    constants: FxHashMap<Word, Register>,
    is_constant: Vec<bool>,
    /// Each label's op, and whether anything jumps there.
    labels: Vec<(u32, bool)>,
    /// The latest place that something jumps to.
    last_join: Option<usize>,
    pub(crate) is_reached: bool,
    pub(crate) line: u32,
}

impl Assembler {
    pub(crate) fn new(script: Arc<Script>, values: &Values) -> Self {
        let (dice, heap) = (values.dice.clone(), values.heap.clone());
        let program = Program { script, dice, heap, registers: vec![0], ..Program::default() };
        Self { program, is_constant: vec![false], is_reached: true, line: 1, ..Self::default() }
    }

    pub(crate) fn register(&mut self) -> Register {
        self.program.registers.push(0);
        self.is_constant.push(false);
        self.is_constant.len() as Register - 1
    }

    pub(crate) fn constant(&mut self, word: Word) -> Register {
        *self.constants.entry(word).or_insert_with(|| {
            self.program.registers.push(word);
            self.is_constant.push(true);
            self.is_constant.len() as Register - 1
        })
    }

    /// Its value, if it is a constant.
    pub(crate) fn known(&self, register: Register) -> Option<Word> {
        self.is_constant[register as usize].then(|| self.program.registers[register as usize])
    }

    /// `None` where it would fail, which is then left to the trial that gets there.
    pub(crate) fn fold(&mut self, builtin: Builtin, operands: &[Register]) -> Option<Register> {
        let operands: Vec<Word> =
            operands.iter().map(|operand| self.known(*operand)).collect::<Option<_>>()?;
        let (heap, texts) = (&mut self.program.heap, &self.program.script.checked.texts);
        let folded = (heap.work < FOLDING_STEPS)
            .then(|| sandtable_machine::apply(builtin, heap, &operands, texts).ok())??;
        Some(self.constant(folded))
    }

    pub(crate) fn here(&self) -> usize {
        self.program.ops.len()
    }

    pub(crate) fn emit(&mut self, mut op: Op) {
        if !self.is_reached {
            return;
        }
        if let Some(label) = op.target() {
            self.labels[*label as usize].1 = true;
        }
        self.is_reached = !matches!(op, Op::Jump(_) | Op::Again(..));
        self.program.ops.push(op);
        self.program.lines.push(self.line);
    }

    pub(crate) fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.emit(Op::Move(to, from));
        }
    }

    pub(crate) fn put(&mut self, to: Register, word: Word) {
        let from = self.constant(word);
        self.copy(to, from);
    }

    pub(crate) fn apply(&mut self, to: Register, builtin: Builtin, operands: Vec<Register>) {
        self.emit(Op::Apply(to, self.program.applications.len() as u32));
        self.program.applications.push((builtin, operands));
    }

    /// Returns its number, so that it can be filled in later.
    pub(crate) fn stop(&mut self, stop: Stop) -> usize {
        self.emit(Op::Stop(self.program.stops.len() as u32));
        self.is_reached &= !matches!(stop, Stop::Fail(_));
        self.program.stops.push(stop);
        self.program.stops.len() - 1
    }

    pub(crate) fn label(&mut self) -> Label {
        self.labels.push((0, false));
        Label(self.labels.len() as u32 - 1)
    }

    /// For a jump back to here.
    pub(crate) fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub(crate) fn is_used(&self, label: Label) -> bool {
        self.labels[label.0 as usize].1
    }

    /// Whether the only way to here is through the last op.
    pub(crate) fn is_straight(&self) -> bool {
        self.last_join != Some(self.here())
    }

    pub(crate) fn jump(&mut self, label: Label) {
        self.emit(Op::Jump(label.0));
    }

    pub(crate) fn place(&mut self, label: Label) {
        self.labels[label.0 as usize].0 = self.here() as u32;
        if self.is_used(label) {
            (self.is_reached, self.last_join) = (true, Some(self.here()));
        }
    }

    /// Turns labels into places. A jump to a jump goes straight on.
    pub(crate) fn finish(mut self) -> Program {
        let ops = &mut self.program.ops;
        // Going from the end, the target of a forward jump has been seen to already.
        for at in (0..ops.len()).rev() {
            let mut op = ops[at];
            let is_forward = !matches!(op, Op::Again(..) | Op::CountUp(..));
            if let Some(target) = op.target() {
                *target = self.labels[*target as usize].0;
                if is_forward && let Op::Jump(further) = ops[*target as usize] {
                    *target = further;
                }
            }
            ops[at] = op;
        }
        self.program.heap.work = 0;
        self.program
    }
}
