//! Interval analysis: the lowest and the highest that a number can be in one scenario.

use sandtable_language::checked::{Action, Checked, Form, Term};
use sandtable_language::operations::{Builtin, Random};
use sandtable_language::syntax::Operator;
use sandtable_language::walk::{self, Node};
use sandtable_language::word::{Tag, UNSET, Word};

use crate::Values;

/// An end that has no bound is infinite.
pub(crate) type Interval = [f64; 2];

const ANY: Interval = [f64::NEG_INFINITY, f64::INFINITY];
const NOT_NEGATIVE: Interval = [0.0, f64::INFINITY];
const EMPTY: Interval = [f64::INFINITY, f64::NEG_INFINITY];
/// A script that has not settled in this many passes is taken to have no bounds.
const MOST_PASSES: usize = 12;

pub(crate) struct Ranges<'a> {
    checked: &'a Checked,
    values: &'a Values,
    /// By variable, and then by field.
    places: Vec<Interval>,
}

fn either(a: Interval, b: Interval) -> Interval {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn exactly(word: Word) -> Interval {
    if Tag::of(word).is_none() { [word as f64; 2] } else { ANY }
}

impl<'a> Ranges<'a> {
    pub(crate) fn new(checked: &'a Checked, values: &'a Values) -> Self {
        let mut it = Self {
            checked,
            values,
            places: vec![EMPTY; checked.variables.len() + checked.fields.len()],
        };
        for (field, cells) in values.cells.iter().enumerate() {
            let (cells, at) = (cells.iter().filter(|cell| **cell != UNSET), it.of_field(field));
            it.places[at] = cells.map(|cell| exactly(*cell)).fold(EMPTY, either);
        }
        for pass in 0..MOST_PASSES {
            let before = it.places.clone();
            let visit = &mut |node| it.learn(node);
            walk::actions(&checked.body, visit);
            checked
                .measures
                .iter()
                .chain(&checked.tracks)
                .for_each(|it| walk::term(&it.value, visit));
            if it.places == before {
                return it;
            }
            // An end that is still moving may never stop.
            for (new, old) in it.places.iter_mut().zip(before).filter(|_| pass > 0) {
                *new = [0, 1].map(|end| if new[end] == old[end] { new[end] } else { ANY[end] });
            }
        }
        it.places.fill(ANY);
        it
    }

    fn of_variable(&self, variable: usize) -> usize {
        self.checked.variables[variable].field.map_or(variable, |field| self.of_field(field))
    }

    fn of_field(&self, field: usize) -> usize {
        self.checked.variables.len() + field
    }

    fn learn(&mut self, node: Node) {
        let (place, interval) = match node {
            Node::Action(Action::Set(variable, value)) => {
                (self.of_variable(*variable), self.of(value))
            }
            Node::Action(Action::SetField { field, value, .. }) => {
                (self.of_field(*field), self.of(value))
            }
            Node::Action(Action::For { counter, .. }) => (*counter, ANY),
            _ => return,
        };
        self.places[place] = either(self.places[place], interval);
    }

    pub(crate) fn of(&self, term: &Term) -> Interval {
        let not_negative_if = |holds: bool| if holds { NOT_NEGATIVE } else { ANY };
        match &term.form {
            _ if self.checked.types.is_truth(term.ty) => [0.0, 1.0],
            Form::Constant(word) => exactly(*word),
            Form::Input(input) => exactly(self.values.words[*input]),
            Form::Variable(variable) | Form::MaybeUnset(variable) => {
                self.places[self.of_variable(*variable)]
            }
            Form::Field(_, field) | Form::Cell { field, .. } => self.places[self.of_field(*field)],
            Form::Arithmetic(_, pair) | Form::Least(pair) | Form::Greatest(pair) => {
                match (&term.form, [self.of(&pair[0]), self.of(&pair[1])]) {
                    (_, [a, b]) if a[0] > a[1] || b[0] > b[1] => EMPTY,
                    (Form::Least(_), [a, b]) => [a[0].min(b[0]), a[1].min(b[1])],
                    (Form::Greatest(_), [a, b]) => [a[0].max(b[0]), a[1].max(b[1])],
                    (Form::Arithmetic(Operator::Add, _), [a, b]) => [a[0] + b[0], a[1] + b[1]],
                    (Form::Arithmetic(Operator::Subtract, _), [a, b]) => [a[0] - b[1], a[1] - b[0]],
                    (_, [a, b]) => not_negative_if(a[0] >= 0.0 && b[0] >= 0.0),
                }
            }
            Form::Choose(parts) => either(self.of(&parts[1]), self.of(&parts[2])),
            Form::Total(pair) => not_negative_if(self.of(&pair[1])[0] >= 0.0),
            Form::After(_, value) => self.of(value),
            Form::Random(Random::Sum | Random::Explode, _)
            | Form::Apply(Builtin::Length | Builtin::Count | Builtin::Absolute, _) => NOT_NEGATIVE,
            Form::Random(Random::Input, _) => not_negative_if(self.values.dice.iter().all(|sum| {
                sum.modifier >= 0 && sum.dice.iter().all(|dice| dice.count > 0 && !dice.is_fate)
            })),
            Form::Call { body, .. } => {
                let mut all = EMPTY;
                walk::actions(body, &mut |node| {
                    if let Node::Action(Action::Return(Some(value))) = node {
                        all = either(
                            all,
                            if let Form::Call { .. } = value.form { ANY } else { self.of(value) },
                        );
                    }
                });
                all
            }
            _ => ANY,
        }
    }
}
