//! Finds measures that share no dice, so that the solver need build no joint table of them.
//!
//! A wrong guess here costs only time, because each group is solved with all the rules.

use crate::checked::{Action, Checked, Form};
use crate::types::Kind;
use crate::walk::{self, Node, Visit};

/// Statements and measures are numbered, and joined wherever one uses another's dice.
struct Groups<'a> {
    checked: &'a Checked,
    parents: Vec<usize>,
    /// For each variable and then each field: a statement whose dice it depends on.
    owners: Vec<Option<usize>>,
}

impl<'a> Groups<'a> {
    fn root(&self, mut at: usize) -> usize {
        while self.parents[at] != at {
            at = self.parents[at];
        }
        at
    }

    /// Its number, if dice have a say in it.
    fn add(&mut self, walk: &dyn Fn(Visit<'_, 'a>)) -> Option<usize> {
        let (checked, number) = (self.checked, self.parents.len());
        let of_field = |field: usize| checked.variables.len() + field;
        let of_variable = |at: usize| checked.variables[at].field.map_or(at, of_field);
        let (mut used, mut is_random) = (vec![], false);
        walk(&mut |node| match node {
            Node::Action(Action::Set(variable, _)) => used.push((of_variable(*variable), true)),
            Node::Action(Action::SetField { field, .. }) => used.push((of_field(*field), true)),
            Node::Action(_) => {}
            Node::Term(term) => {
                is_random |= term.effects.rolls;
                let may_change =
                    matches!(checked.types.kind(term.ty), Kind::List(_) | Kind::Table(..))
                        && checked.types.facts(term.ty).is_changed;
                match term.form {
                    Form::Variable(at) | Form::MaybeUnset(at) => {
                        used.push((of_variable(at), may_change))
                    }
                    Form::Field(_, field) => used.push((of_field(field), may_change)),
                    _ => {}
                }
            }
        });
        self.parents.push(number);
        for owner in used.iter().filter_map(|(place, _)| self.owners[*place]) {
            let root = self.root(owner);
            (self.parents[root], is_random) = (number, true);
        }
        for (place, is_changed) in used {
            if is_random && (is_changed || self.owners[place].is_some()) {
                self.owners[place] = Some(number);
            }
        }
        is_random.then_some(number)
    }
}

/// A bit for each measure of each group. A measure that no dice touch is in the first.
pub(crate) fn independent_measures(checked: &Checked) -> Vec<u32> {
    let owners = vec![None; checked.variables.len() + checked.fields.len()];
    let mut groups = Groups { checked, parents: vec![], owners };
    for action in &checked.body {
        groups.add(&|visit| walk::actions(std::slice::from_ref(action), visit));
    }
    let measures =
        checked.measures.iter().map(|it| groups.add(&|visit| walk::term(&it.value, visit)));
    let (numbers, mut roots, mut bits) = (Vec::from_iter(measures), vec![], vec![0]);
    for (measure, number) in numbers.into_iter().enumerate() {
        let group = number.map(|it| groups.root(it)).map_or(0, |root| {
            roots.extend((!roots.contains(&root)).then_some(root));
            roots.iter().position(|known| *known == root).unwrap_or(0)
        });
        bits.resize(bits.len().max(group + 1), 0);
        bits[group] |= 1 << measure;
    }
    bits
}
