//! Terms, as ops that leave a value in a register.

use std::ops::Range;

use sandtable_language::checked::{Form, Term};
use sandtable_language::operations::{Builtin, Change, Random};
use sandtable_language::syntax::{Comparison, Operator};
use sandtable_language::types::Kind;
use sandtable_language::word::Tag;
use sandtable_language::word::{UNSET, Word};
use sandtable_machine::{Heap, Op, Register, Stop, calculate};

use crate::{Compiler, Mode, Wanted};

impl Compiler<'_> {
    pub(crate) fn value(&mut self, term: &Term) -> Register {
        self.value_in(term, None)
    }

    /// The value may be put in `spare`, once nothing else is to be read.
    pub(crate) fn value_in(&mut self, term: &Term, spare: Option<Register>) -> Register {
        if !self.collapses(term) {
            return self.plainly(term, spare);
        }
        let once = self.code.constant(1);
        self.memoised_roll(once, term, spare, false)
    }

    pub(crate) fn discard(&mut self, term: &Term) {
        match &term.form {
            Form::Call { locals, body } => {
                _ = self.call(term, locals.clone(), body, Wanted::Nothing)
            }
            _ => _ = self.value(term),
        }
    }

    pub(crate) fn collapses(&self, term: &Term) -> bool {
        self.is_solved() && term.effects.collapses
    }

    /// From left to right, each as it was before those after it changed anything.
    pub(crate) fn operands(&mut self, terms: &[Term]) -> Vec<Register> {
        let last_to_act = terms.iter().rposition(|term| term.effects.acts).unwrap_or(0);
        let each = |(nth, term)| {
            let value = self.value(term);
            if nth >= last_to_act || self.code.known(value).is_some() {
                return value;
            }
            let kept = self.code.register();
            self.code.copy(kept, value);
            kept
        };
        terms.iter().enumerate().map(each).collect()
    }

    /// The register for the result of a term's last op, which is about to be written.
    pub(crate) fn result(&mut self, term: &Term, spare: Option<Register>) -> Register {
        self.code.line = self.script.source.line_of(term.at);
        spare.unwrap_or_else(|| self.code.register())
    }

    pub(crate) fn plainly(&mut self, term: &Term, spare: Option<Register>) -> Register {
        match &term.form {
            _ if !self.code.is_reached => self.code.constant(0),
            Form::Constant(word) => self.code.constant(*word),
            Form::Input(input) => self.code.constant(self.inputs[*input]),
            Form::Variable(variable) => self.slot(*variable),
            Form::MaybeUnset(variable) => self.if_set(term, *variable),
            Form::Turn => {
                self.last_turn_that_matters = None;
                self.turn
            }
            Form::Cell { pick, first_row, field } => {
                self.code.constant(self.cells[*field][first_row + self.inputs[*pick] as usize])
            }
            Form::Army { inputs, first_row } => self.army(term, inputs.clone(), *first_row),
            Form::Field(unit, field) => {
                let unit = self.value(unit);
                self.known_field(unit, *field).unwrap_or_else(|| {
                    let to = self.result(term, spare);
                    self.code.emit(Op::Field(to, unit, *field as u32));
                    to
                })
            }
            Form::Copies(pair)
            | Form::Arithmetic(_, pair)
            | Form::Least(pair)
            | Form::Greatest(pair) => self.of_two(term, pair, spare),
            Form::Compare(..) | Form::Not(_) => self.one_of(
                |it, label| it.jump_on_parts(term, false, label),
                |it| it.code.constant(1),
                |it| it.code.constant(0),
            ),
            Form::And(pair) => self.settling(pair, false),
            Form::Or(pair) => self.settling(pair, true),
            Form::Choose(parts) => self.one_of(
                |it, label| it.jump_if(&parts[0], false, label),
                |it| it.value(&parts[1]),
                |it| it.value(&parts[2]),
            ),
            Form::Apply(builtin, operands) => self.apply(term, *builtin, operands, spare),
            Form::Random(random, operands) => self.random(term, *random, operands, spare),
            Form::Decide(pair, label) => self.decision(term, pair, label, spare),
            Form::Total(pair) => self.total(term, pair, spare),
            Form::Pool { parts, sorts } => self.pool(term, parts, *sorts, spare),
            Form::After(actions, _) if let Some(to) = self.selection(actions) => to,
            Form::After(actions, value) => {
                let was_in_a_term = std::mem::replace(&mut self.is_in_a_term, true);
                self.actions(actions);
                self.is_in_a_term = was_in_a_term;
                self.value(value)
            }
            Form::Call { locals, body } => {
                let to = self.code.register();
                self.call(term, locals.clone(), body, Wanted::Value(to)).unwrap_or(to)
            }
        }
    }

    fn army(&mut self, term: &Term, inputs: Range<usize>, first_row: usize) -> Register {
        let (army, more) = (self.result(term, None), self.code.register());
        self.code.apply(army, Builtin::List, vec![]);
        for (row, copies) in (self.checked.first_row + first_row..).zip(&self.inputs[inputs]) {
            if *copies > 0 {
                let [row, copies] = [Tag::Unit.at(row), *copies].map(|it| self.code.constant(it));
                self.code.emit(Op::Copies(more, row, copies));
                self.code.apply(more, Builtin::Extend, vec![army, more]);
            }
        }
        army
    }

    fn if_set(&mut self, term: &Term, variable: usize) -> Register {
        let (slot, unset, is_set) =
            (self.slot(variable), self.code.constant(UNSET), self.code.label());
        self.code.line = self.script.source.line_of(term.at);
        self.jump_if_related(Comparison::Unequal, [slot, unset], is_set);
        self.code
            .stop(Stop::Fail(format!("`{}` has no value yet", self.script.source.at(term.at))));
        self.code.place(is_set);
        slot
    }

    fn of_two(&mut self, term: &Term, pair: &[Term; 2], spare: Option<Register>) -> Register {
        let operands = self.operands(pair);
        let (a, b) = (operands[0], operands[1]);
        let work_out = |a: Word, b: Word| match term.form {
            Form::Arithmetic(operator, _) => calculate(&mut Heap::default(), operator, a, b).ok(),
            Form::Least(_) => Some(a.min(b)),
            Form::Greatest(_) => Some(a.max(b)),
            _ => None,
        };
        if let Some(word) =
            self.code.known(a).zip(self.code.known(b)).and_then(|(a, b)| work_out(a, b))
        {
            return self.code.constant(word);
        }
        let (table, to) = (self.tabulate(pair, [a, b], work_out), self.result(term, spare));
        self.code.emit(match (table, &term.form) {
            (Some((die, first)), _) => Op::RollOn(to, die, first),
            (_, Form::Arithmetic(Operator::Add, _)) => Op::Add(to, a, b),
            (_, Form::Arithmetic(Operator::Subtract, _)) => Op::Subtract(to, a, b),
            (_, Form::Arithmetic(Operator::Multiply, _)) => Op::Multiply(to, a, b),
            (_, Form::Arithmetic(Operator::Remainder, _)) => Op::Remainder(to, a, b),
            (_, Form::Arithmetic(..)) => Op::Divide(to, a, b),
            (_, Form::Least(_)) => Op::Least(to, a, b),
            (_, Form::Greatest(_)) => Op::Greatest(to, a, b),
            _ => Op::Copies(to, a, b),
        });
        to
    }

    fn apply(
        &mut self,
        term: &Term,
        builtin: Builtin,
        terms: &[Term],
        spare: Option<Register>,
    ) -> Register {
        let operands = self.operands(terms);
        let types = &self.checked.types;
        let has_own_rows = matches!(builtin, Builtin::Groups | Builtin::Zip);
        let stays = builtin.change() == Change::None
            && !types.facts(term.ty).is_changed
            && !matches!(types.kind(term.ty), Kind::List(row) if has_own_rows && types.facts(*row).is_changed);
        if stays && let Some(folded) = self.code.fold(builtin, &operands) {
            return folded;
        }
        let (to, first) = (self.result(term, spare), operands.first().copied());
        match builtin {
            Builtin::Index { wraps: false } => {
                self.code.emit(Op::Index(to, operands[0], operands[1]))
            }
            Builtin::Length => self.code.emit(Op::Length(to, operands[0])),
            Builtin::Append | Builtin::Collect if self.mode == Mode::Batch => {
                self.code.emit(Op::Push(operands[0], operands[1]))
            }
            Builtin::IsTrue
                if matches!(types.kind(terms[0].ty), Kind::List(_))
                    && !self.code.program.hides_pools =>
            {
                let one = self.code.constant(1);
                self.code.emit(Op::Length(to, operands[0]));
                self.code.emit(Op::Least(to, to, one));
            }
            _ => self.code.apply(to, builtin, operands),
        }
        if matches!(builtin, Builtin::Highest | Builtin::Lowest)
            && self.mode == Mode::Replay
            && !self.is_saying
        {
            self.code.stop(Stop::Kept(to));
        }
        if matches!(builtin, Builtin::Append | Builtin::Extend) && self.is_a_bag(&terms[0]) {
            self.code.apply(to, Builtin::Tidy, Vec::from_iter(first));
        }
        to
    }

    /// A list of plain values that is drawn from, and whose order nothing can see.
    fn is_a_bag(&self, list: &Term) -> bool {
        let types = &self.checked.types;
        let (facts, Kind::List(item)) = (types.facts(list.ty), types.kind(list.ty)) else {
            return false;
        };
        let is_plain = match types.kind(*item) {
            Kind::Unit => !self.checked.has_copies,
            kind => kind.is_plain(),
        };
        is_plain && facts.is_drawn_from && !facts.is_ordered
    }

    fn random(
        &mut self,
        term: &Term,
        random: Random,
        terms: &[Term],
        spare: Option<Register>,
    ) -> Register {
        let operands = self.operands(terms);
        let (to, operands) =
            (self.result(term, spare), [operands[0], operands[operands.len() - 1]]);
        match (self.mode, random, operands.map(|operand| self.code.known(operand))) {
            (Mode::Batch, Random::Sum, [Some(1), Some(sides)])
                if let Ok(die) = sandtable_language::limits::die(sides) =>
            {
                self.code.emit(Op::Roll(to, die))
            }
            _ => _ = self.code.stop(Stop::Random { to, random, operands }),
        }
        to
    }
}
