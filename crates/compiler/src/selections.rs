//! In a batch, `[unit for unit in units if unit.wounds > 0]` is one op. It is how scripts find
//! who is left, and they often do so for every attack.

use sandtable_language::checked::{Action, Form, Over, Term};
use sandtable_language::operations::Builtin;
use sandtable_language::syntax::Comparison;
use sandtable_machine::{FieldTest, Op, Register};

use crate::branches::opposite;
use crate::{Compiler, Mode};

fn is_variable(term: &Term, variable: usize) -> bool {
    matches!(term.form, Form::Variable(it) if it == variable)
}

/// The field of `item` that a condition tests, how, and against what if that is not 0.
fn test_of(condition: &Term, item: usize) -> Option<(usize, Comparison, Option<&Term>)> {
    match &condition.form {
        Form::Field(unit, field) if is_variable(unit, item) => {
            Some((*field, Comparison::Unequal, None))
        }
        Form::Not(denied) => {
            test_of(denied, item).map(|(field, how, value)| (field, opposite(how), value))
        }
        Form::Compare(how, pair) if let Form::Field(unit, field) = &pair[0].form => {
            let is_fixed = matches!(pair[1].form, Form::Constant(_) | Form::Variable(_))
                && !is_variable(&pair[1], item);
            (is_variable(unit, item) && is_fixed).then_some((*field, *how, Some(&pair[1])))
        }
        _ => None,
    }
}

impl Compiler<'_> {
    /// `None`, with nothing written, unless these are the actions of such a comprehension.
    pub(crate) fn selection(&mut self, actions: &[Action]) -> Option<Register> {
        let [
            Action::Set(made, _),
            Action::Set(_, units),
            _,
            Action::For { over: Over::List(_), body, .. },
        ] = actions
        else {
            return None;
        };
        let [Action::Set(item, _), Action::If(branches, _)] = &body[..] else { return None };
        let [(condition, kept)] = &branches[..] else { return None };
        let [Action::Do(Term { form: Form::Apply(Builtin::Collect, pair), .. })] = &kept[..] else {
            return None;
        };
        let keeps_it = self.mode == Mode::Batch
            && is_variable(&pair[0], *made)
            && is_variable(&pair[1], *item);
        let (field, comparison, value) = test_of(condition, *item).filter(|_| keeps_it)?;
        let units = self.value(units);
        let value = match value {
            Some(value) => self.value(value),
            None => self.code.constant(0),
        };
        let (to, test) = (self.result(condition, None), self.code.program.tests.len() as u32);
        self.code.program.tests.push(FieldTest { field: field as u32, comparison, value });
        self.code.emit(Op::Select(to, units, test));
        Some(to)
    }
}
