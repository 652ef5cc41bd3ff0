//! Goes through every part of a checked script.

use crate::checked::{Action, Form, Term};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Action(&'a Action),
    Term(&'a Term),
}

pub type Visit<'v, 'a> = &'v mut dyn FnMut(Node<'a>);

/// Visits each node before its parts. What `say` shows is left out, as no trial depends on it.
pub fn actions<'a>(block: &'a [Action], visit: Visit<'_, 'a>) {
    for action in block {
        visit(Node::Action(action));
        match action {
            Action::Set(_, value)
            | Action::Do(value)
            | Action::Yield(value)
            | Action::Return(Some(value)) => term(value, visit),
            Action::SetField { unit, value, .. } => {
                term(unit, visit);
                term(value, visit);
            }
            Action::If(branches, otherwise) => {
                for (condition, body) in branches {
                    term(condition, visit);
                    actions(body, visit);
                }
                actions(otherwise, visit);
            }
            Action::Loop { body, .. } | Action::For { body, .. } | Action::Turns { body, .. } => {
                actions(body, visit)
            }
            Action::End(_, values) => values.iter().for_each(|value| term(value, visit)),
            Action::Break
            | Action::Found
            | Action::Continue
            | Action::Return(None)
            | Action::Say(_) => {}
        }
    }
}

pub fn term<'a>(whole: &'a Term, visit: Visit<'_, 'a>) {
    visit(Node::Term(whole));
    let (block, parts): (&[Action], &[Term]) = match &whole.form {
        Form::Constant(_)
        | Form::Input(_)
        | Form::Variable(_)
        | Form::MaybeUnset(_)
        | Form::Cell { .. }
        | Form::Army { .. }
        | Form::Turn => {
            return;
        }
        Form::Field(part, _) | Form::Not(part) => (&[], std::slice::from_ref(part)),
        Form::Copies(pair)
        | Form::Arithmetic(_, pair)
        | Form::Least(pair)
        | Form::Greatest(pair)
        | Form::Compare(_, pair)
        | Form::And(pair)
        | Form::Or(pair)
        | Form::Total(pair)
        | Form::Decide(pair, _)
        | Form::Pool { parts: pair, .. } => (&[], &**pair),
        Form::Choose(parts) => (&[], &**parts),
        Form::Apply(_, parts) | Form::Random(_, parts) => (&[], parts),
        Form::After(block, part) => (block, std::slice::from_ref(part)),
        Form::Call { body, .. } => (body, &[]),
    };
    actions(block, visit);
    parts.iter().for_each(|part| term(part, visit));
}
