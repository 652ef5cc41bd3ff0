//! Finds the fields that are only worn down and tested, as wounds are.
//!
//! Once such a field is past every test, no rule can tell how far, so the solver need not remember.

use sandtable_language::checked::{Action, Checked, Form, Term};
use sandtable_language::syntax::{Comparison, Operator};
use sandtable_language::walk::{self, Node};
use sandtable_language::word::Word;

use crate::Values;
use crate::ranges::Ranges;

/// Bounds are kept in floats, which are exact far past this.
const LARGEST: f64 = 1e12;

/// A reading of a field that tells little of it.
enum Use<'a> {
    /// The field is on the left.
    Test(Comparison, &'a Term),
    /// It is set to itself plus this, or with `false` to itself less this.
    Step(bool, &'a Term),
    /// As in `max(0, field)`, or with `false` in `min`.
    Limit(bool, &'a Term),
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::More,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::More => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
        same => same,
    }
}

fn field_of(term: &Term) -> Option<usize> {
    if let Form::Field(_, field) = term.form { Some(field) } else { None }
}

/// By field: how often it is read, and those of the readings that tell little.
fn uses(checked: &Checked) -> Vec<(usize, Vec<Use<'_>>)> {
    let mut all = Vec::from_iter(checked.fields.iter().map(|_| (0, vec![])));
    // What was last put in a variable of the checker's own, on its way to a field.
    let mut kept = None;
    let visit = &mut |node| match node {
        Node::Action(Action::Set(variable, value)) => {
            let about = &checked.variables[*variable];
            kept = (about.is_local && !about.is_read && about.writes == 1)
                .then_some((*variable, value));
        }
        Node::Action(Action::SetField { field, value, .. }) => {
            let earlier = kept
                .take()
                .filter(|(it, _)| matches!(value.form, Form::Variable(same) if same == *it));
            if let Form::Arithmetic(operator @ (Operator::Add | Operator::Subtract), pair) =
                &earlier.map_or(value, |it| it.1).form
                && field_of(&pair[0]) == Some(*field)
            {
                all[*field].1.push(Use::Step(*operator == Operator::Add, &pair[1]));
            }
        }
        Node::Term(Term { form: Form::Field(_, field), .. }) => all[*field].0 += 1,
        Node::Term(Term {
            form: form @ (Form::Compare(_, pair) | Form::Least(pair) | Form::Greatest(pair)),
            ..
        }) => {
            for (side, field) in (0..2).filter_map(|side| Some((side, field_of(&pair[side])?))) {
                all[field].1.push(match *form {
                    Form::Compare(how, _) => {
                        Use::Test(if side == 0 { how } else { mirrored(how) }, &pair[1 - side])
                    }
                    _ => Use::Limit(matches!(form, Form::Greatest(_)), &pair[1 - side]),
                });
            }
        }
        _ => {}
    };
    walk::actions(&checked.body, visit);
    checked.measures.iter().chain(&checked.tracks).for_each(|it| walk::term(&it.value, visit));
    all
}

/// The values that one use cannot tell from any below them, and from any above them.
fn ends(used: &Use, ranges: &Ranges) -> [f64; 2] {
    use Comparison::{AtLeast, AtMost, Less, More};
    const FAR: f64 = f64::INFINITY;
    let (Use::Test(_, other) | Use::Step(_, other) | Use::Limit(_, other)) = used;
    let [low, high] = ranges.of(other);
    match used {
        Use::Test(AtMost | More, _) => [low, high + 1.0],
        Use::Test(Less | AtLeast, _) => [low - 1.0, high],
        Use::Test(..) => [low - 1.0, high + 1.0],
        Use::Step(false, _) if low >= 0.0 => [FAR, FAR],
        Use::Step(true, _) if low >= 0.0 => [-FAR, -FAR],
        Use::Step(..) => [-FAR, FAR],
        Use::Limit(true, _) => [low, FAR],
        Use::Limit(false, _) => [-FAR, high],
    }
}

/// By field: what it need never be below, and above.
pub(crate) fn find(checked: &Checked, values: &Values) -> Vec<[Option<Word>; 2]> {
    if checked.fields.values().all(|field| !field.is_written) {
        return vec![];
    }
    let mut ranges = None;
    let each = |(reads, uses): (usize, Vec<Use>)| {
        if reads > uses.len() || !uses.iter().any(|it| matches!(it, Use::Step(..))) {
            return [None; 2];
        }
        let ranges = ranges.get_or_insert_with(|| Ranges::new(checked, values));
        let all =
            uses.iter().map(|it| ends(it, ranges)).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        all.map_or([None; 2], |ends| ends.map(|end| (end.abs() < LARGEST).then_some(end as Word)))
    };
    uses(checked).into_iter().map(each).collect()
}
