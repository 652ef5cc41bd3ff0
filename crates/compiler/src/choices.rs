//! `choose`, and the names by which the solver can speak of the position at one.

use sandtable_language::checked::{Checked, Form, Term};
use sandtable_language::types::Kind;
use sandtable_language::walk::{self, Node};
use sandtable_machine::{Figure, Offer, Program, Register, Stop};

use crate::Compiler;

impl Compiler<'_> {
    pub(crate) fn decision(
        &mut self,
        term: &Term,
        pair: &[Term; 2],
        label: &str,
        spare: Option<Register>,
    ) -> Register {
        let (operands, are_truths) = (self.operands(pair), self.checked.types.is_truth(term.ty));
        let (to, side, options) = (self.result(term, spare), operands[0], operands[1]);
        let offer =
            Offer { to, side, options, label: label.to_owned(), are_truths, ..Offer::default() };
        self.code.stop(Stop::Choice(offer.into()));
        to
    }
}

/// Whether the measure that is aimed at reads `turn`. The states must then count the turns.
pub(crate) fn aims_at_the_turn(checked: &Checked) -> bool {
    let mut reads = false;
    if let Some(measure) = checked.aimed_measure() {
        walk::term(&measure.value, &mut |node| {
            reads |= matches!(node, Node::Term(Term { form: Form::Turn, .. }))
        });
    }
    reads
}

/// Needs the live registers. `slots` has each variable's.
pub(crate) fn name_the_variables(program: &mut Program, slots: &[Option<Register>]) {
    let checked = &program.script.checked;
    let name = |at: usize| match checked.variables[at].field {
        Some(field) => {
            let owner =
                checked.units.iter().find(|unit| unit.variables.get(&field) == Some(&at))?;
            Some(format!("{}.{}", owner.name, checked.fields.get_index(field)?.0))
        }
        None => checked.variables[at].name.clone(),
    };
    for (stop, live) in program.stops.iter_mut().zip(&program.live) {
        let Stop::Choice(offer) = stop else { continue };
        for (at, slot) in slots.iter().enumerate() {
            let Some(slot) = slot.filter(|it| live.contains(it)) else { continue };
            let Some(name) = name(at).filter(|name| offer.variables.iter().all(|it| it.0 != *name))
            else {
                continue;
            };
            let ty = checked.variables[at].ty;
            let figures = match checked.types.kind(ty) {
                Kind::Whole => vec![(name.clone(), Figure::Itself)],
                Kind::Text | Kind::Mixed => vec![],
                Kind::List(item)
                    if matches!(
                        checked.types.kind(*item),
                        Kind::Whole | Kind::Text | Kind::Mixed
                    ) =>
                {
                    let items = (0..2).map(|at| (format!("{name}[{at}]"), Figure::Item(at)));
                    let others = [
                        ("", "[-1]", Figure::Last),
                        ("sum(", ")", Figure::Sum),
                        ("len(", ")", Figure::Length),
                    ];
                    items
                        .chain(
                            others
                                .map(|(before, after, it)| (format!("{before}{name}{after}"), it)),
                        )
                        .collect()
                }
                _ => continue,
            };
            offer.numbers.extend(figures.into_iter().map(|(name, figure)| (name, slot, figure)));
            offer.variables.push((name, slot, checked.types.is_truth(ty)));
        }
    }
}
