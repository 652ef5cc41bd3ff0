//! Conditions, as jumps.

use sandtable_language::checked::{Form, Term};
use sandtable_language::syntax::Comparison;
use sandtable_machine::{Op, Register};

use crate::assembler::Label;
use crate::{Compiler, Wanted};

pub(crate) fn opposite(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Equal => Unequal,
        Unequal => Equal,
        Less => AtLeast,
        AtMost => More,
        More => AtMost,
        AtLeast => Less,
    }
}

impl Compiler<'_> {
    /// Goes to `label` if the term's truth is `truth`, and else goes on.
    pub(crate) fn jump_if(&mut self, term: &Term, truth: bool, label: Label) {
        if self.collapses(term) {
            self.jump_if_value(term, truth, label)
        } else {
            self.jump_on_parts(term, truth, label)
        }
    }

    /// The same, with the term itself not collapsed.
    pub(crate) fn jump_on_parts(&mut self, term: &Term, truth: bool, label: Label) {
        match &term.form {
            _ if !self.code.is_reached => {}
            Form::Not(denied) => self.jump_if(denied, !truth, label),
            Form::And(pair) | Form::Or(pair) => {
                // The truth of the first part that settles the whole.
                let (settles, past) = (matches!(term.form, Form::Or(_)), self.code.label());
                self.jump_if(&pair[0], settles, if settles == truth { label } else { past });
                self.jump_if(&pair[1], truth, label);
                self.code.place(past);
            }
            Form::Compare(comparison, pair) => {
                let (comparison, operands) =
                    (if truth { *comparison } else { opposite(*comparison) }, self.compared(pair));
                match self.tabulate(pair, operands, |a, b| Some(comparison.holds(a, b).into())) {
                    Some((die, first)) => self.code.emit(Op::JumpOnRoll(die, first, label.0)),
                    None => self.jump_if_related(comparison, operands, label),
                }
            }
            Form::Call { locals, body } => {
                _ = self.call(term, locals.clone(), body, Wanted::Jump(truth, label))
            }
            _ => self.jump_if_value(term, truth, label),
        }
    }

    fn jump_if_value(&mut self, term: &Term, truth: bool, label: Label) {
        let value = self.value(term);
        self.jump_if_register(value, truth, label);
    }

    fn jump_if_register(&mut self, value: Register, truth: bool, label: Label) {
        let pair = [value, self.code.constant(0)];
        self.jump_if_related(
            if truth { Comparison::Unequal } else { Comparison::Equal },
            pair,
            label,
        );
    }

    /// A rule that only compares the turn with a constant needs no count far past it.
    fn compared(&mut self, pair: &[Term; 2]) -> [Register; 2] {
        let Some(side) = pair.iter().position(|term| matches!(term.form, Form::Turn)) else {
            let registers = self.operands(pair);
            return [registers[0], registers[1]];
        };
        let other = self.value(&pair[1 - side]);
        let enough = self.code.known(other).zip(self.last_turn_that_matters);
        self.last_turn_that_matters = enough.map(|(turn, last)| last.max(turn + 1));
        if side == 0 { [self.turn, other] } else { [other, self.turn] }
    }

    pub(crate) fn jump_if_related(
        &mut self,
        comparison: Comparison,
        [a, b]: [Register; 2],
        label: Label,
    ) {
        let op = match comparison {
            Comparison::Equal => Op::JumpIfEqual(a, b, label.0),
            Comparison::Unequal => Op::JumpIfUnequal(a, b, label.0),
            Comparison::Less => Op::JumpIfLess(a, b, label.0),
            Comparison::AtMost => Op::JumpIfAtMost(a, b, label.0),
            Comparison::More => Op::JumpIfLess(b, a, label.0),
            Comparison::AtLeast => Op::JumpIfAtMost(b, a, label.0),
        };
        let Some((a, b)) = self.code.known(a).zip(self.code.known(b)) else {
            return self.code.emit(op);
        };
        if comparison.holds(a, b) {
            self.code.jump(label);
        }
    }

    /// One of two values. Where the scenario decides which, it may be a constant.
    pub(crate) fn one_of(
        &mut self,
        jump_if_not: impl FnOnce(&mut Self, Label),
        value: impl FnOnce(&mut Self) -> Register,
        other: impl FnOnce(&mut Self) -> Register,
    ) -> Register {
        let (otherwise, end) = (self.code.label(), self.code.label());
        jump_if_not(self, otherwise);
        if !self.code.is_used(otherwise) {
            return value(self);
        }
        if !self.code.is_reached {
            self.code.place(otherwise);
            return other(self);
        }
        let (to, value) = (self.code.register(), value(self));
        self.code.copy(to, value);
        self.code.jump(end);
        self.code.place(otherwise);
        let other = other(self);
        self.code.copy(to, other);
        self.code.place(end);
        to
    }

    /// `a and b` or `a or b` as a value: the part that settles it.
    pub(crate) fn settling(&mut self, [first, second]: &[Term; 2], settles: bool) -> Register {
        let first = self.value(first);
        self.one_of(
            |it, label| it.jump_if_register(first, !settles, label),
            |_| first,
            |it| it.value(second),
        )
    }
}
