//! Comparisons, `and`, `or` and `x if c else y`.

use super::Checker;
use super::ambiguous_statements::joined_parts;
use crate::checked::{Form, Term};
use crate::mistake::{Done, Span};
use crate::operations::Builtin;
use crate::syntax::{Comparison, Expr, Relation};
use crate::types::{Kind, Type};

impl<'a> Checker<'a> {
    /// A term that is false only when it is 0.
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Done<Term> {
        self.question_a_bare_roll(expr);
        let term = self.value(expr)?;
        if self.kind(&term) == Kind::Text {
            let mistake =
                expr.at.mistake("A text passes as a test unless it is empty, so even “no” passes.");
            self.warn(
                mistake
                    .hint(format!("Compare it, as in `{} == \"yes\"`.", self.source.at(expr.at))),
            );
        }
        Ok(self.tested(term))
    }

    pub(super) fn tested(&mut self, term: Term) -> Term {
        let at = term.at;
        if self.kind(&term) == Kind::Whole {
            term
        } else {
            self.truth(Form::Apply(Builtin::IsTrue, vec![term]), at)
        }
    }

    /// 1 or 0.
    pub(super) fn yes_or_no(&mut self, condition: Term) -> Term {
        let at = condition.at;
        if matches!(condition.form, Form::Compare(..) | Form::Not(_)) {
            return condition;
        }
        let denied = self.truth(Form::Not(condition.into()), at);
        self.truth(Form::Not(denied.into()), at)
    }

    /// Checks what may be passed over, so that nothing it sets is relied on.
    pub(super) fn perhaps(&mut self, check: impl FnOnce(&mut Self) -> Done<Term>) -> Done<Term> {
        let before = self.flow.clone();
        let term = check(self);
        self.flow = before;
        term
    }

    pub(super) fn both_or_either(
        &mut self,
        pair: &'a [Expr; 2],
        is_both: bool,
        at: Span,
    ) -> Done<Term> {
        let parts = joined_parts(pair, is_both);
        self.question_joined_rolls(&parts, is_both);
        self.question_a_lone_value(&parts, is_both);
        let terms = [self.value(&pair[0])?, self.perhaps(|checker| checker.value(&pair[1]))?];
        self.question_two_tests(pair, &terms[0], is_both);
        let terms = terms.map(|term| self.tested(term));
        let ty = self.either_of(&terms)?;
        Ok(self.term(
            if is_both { Form::And(terms.into()) } else { Form::Or(terms.into()) },
            ty,
            at,
        ))
    }

    pub(super) fn choose(&mut self, parts: &'a [Expr; 3], at: Span) -> Done<Term> {
        self.question_a_half_tested_choice(parts);
        let condition = self.condition(&parts[0])?;
        let values = [
            self.perhaps(|checker| checker.value(&parts[1]))?,
            self.perhaps(|checker| checker.value(&parts[2]))?,
        ];
        let (ty, [value, other]) = (self.either_of(&values)?, values);
        Ok(self.term(Form::Choose([condition, value, other].into()), ty, at))
    }

    fn either_of(&mut self, [first, second]: &[Term; 2]) -> Done<Type> {
        self.out.types.common(&[first.ty, second.ty]).ok_or_else(|| {
            self.wrong_kind(
                second,
                &format!("the other choice is {}", self.out.types.describe(first.ty)),
            )
            .hint("Both must be of one kind.")
        })
    }

    pub(super) fn comparisons(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Relation, Expr)],
        at: Span,
    ) -> Done<Term> {
        let left = self.value(first)?;
        let [(relation, written)] = rest else { return self.chain(left, rest, at) };
        let right = self.value(written)?;
        self.question_a_dash(first, *relation, written);
        self.question_a_zero_face(first, *relation, written);
        if let Relation::Is(comparison) = *relation {
            self.question_a_tested_total(first, comparison, &right);
            self.question_bracketed_values(first, comparison, written);
        }
        self.relate(*relation, [left, right], at)
    }

    /// `a < b < c` is `a < b and b < c`, with `b` worked out once.
    fn chain(&mut self, left: Term, rest: &'a [(Relation, Expr)], at: Span) -> Done<Term> {
        let [(relation, right), later @ ..] = rest else { return Ok(left) };
        let right = self.value(right)?;
        self.doubt_a_chained_roll(&left, &right);
        if later.is_empty() {
            return self.relate(*relation, [left, right], at);
        }
        let (mut before, places) = (vec![], [left.at, right.at]);
        let kept = [self.keep(left, &mut before)?, self.keep(right, &mut before)?];
        let pair = [0, 1].map(|side| self.kept(kept[side], places[side]));
        let (first, middle) = (self.relate(*relation, pair, at)?, self.kept(kept[1], places[1]));
        let others =
            self.perhaps(|checker| checker.part(at, |checker| checker.chain(middle, later, at)))?;
        let all = self.truth(Form::And([first, others].into()), at);
        Ok(self.truth(Form::After(before, all.into()), at))
    }

    fn relate(
        &mut self,
        relation: Relation,
        [mut left, mut right]: [Term; 2],
        at: Span,
    ) -> Done<Term> {
        let Relation::Is(comparison) = relation else {
            let is_in = if self.kind(&right) == Kind::Text {
                self.among(left, right, at)?
            } else {
                let list = self.keys_or_itself(right);
                self.look_for(&left, &list)?;
                self.truth(Form::Apply(Builtin::IsIn, vec![left, list]), at)
            };
            return Ok(if relation == Relation::In {
                is_in
            } else {
                self.truth(Form::Not(is_in.into()), at)
            });
        };
        let is_of_size = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        for side in [&mut left, &mut right] {
            if is_of_size && self.kind(side) == Kind::Mixed {
                self.check_number(side)?;
            }
        }
        self.check_comparable(&right, left.ty, "it is compared with")?;
        if is_of_size {
            self.check_ordered(&left, left.ty)?;
            if self.kind(&left) == Kind::Text {
                self.warn(
                    at.mistake("This compares texts by the alphabet.")
                        .hint("To rank them, look them up in a table of numbers."),
                );
            }
        }
        let kinds = [self.kind(&left), self.kind(&right)];
        let pair = if kinds.iter().all(Kind::is_plain) || kinds == [Kind::Unit, Kind::Unit] {
            [left, right]
        } else {
            [self.apply(Builtin::Order, [left, right], Kind::Whole, at), self.constant(0, at)]
        };
        Ok(self.truth(Form::Compare(comparison, pair.into()), at))
    }

    /// `meets` says how, as in "it is compared with".
    pub(super) fn check_comparable(&mut self, term: &Term, other: Type, meets: &str) -> Done<()> {
        let types = &self.out.types;
        let are_numbers = [term.ty, other]
            .iter()
            .all(|ty| matches!(types.kind(*ty), Kind::Whole | Kind::Fraction));
        let kinds = [term.ty, other].map(|ty| types.kind(ty));
        let are_mixed = kinds.contains(&&Kind::Mixed) && kinds.iter().all(|kind| kind.is_plain());
        if !are_numbers && !are_mixed && !types.are_alike(term.ty, other) {
            let hint = match [types.kind(term.ty), types.kind(other)] {
                [Kind::List(_), _] | [_, Kind::List(_)] => {
                    "Use `in`, `sum`, `max` or `len` on the list. To count hits, write `count(n, d6 >= 4)`."
                }
                [Kind::Unit, _] | [_, Kind::Unit] => {
                    "Compare one of the unit’s fields. A unit’s name has no quotes."
                }
                _ => "A text has quotes, and a number has none.",
            };
            return Err(self
                .wrong_kind(term, &format!("{meets} {}", types.describe(other)))
                .hint(hint));
        }
        self.doubt_texts(term, other);
        self.compared.extend([term.ty, other]);
        Ok(())
    }

    /// `ty` is the term's, or that of its items.
    pub(super) fn check_ordered(&mut self, term: &Term, ty: Type) -> Done<()> {
        self.compared.push(ty);
        let parts = self.out.types.parts(ty).unwrap_or_default();
        if parts
            .iter()
            .any(|part| matches!(self.out.types.kind(*part), Kind::Unit | Kind::Table(..)))
        {
            return Err(self
                .wrong_kind(term, "only numbers have an order")
                .hint("Use a field, as in `[u.hits for u in units]`."));
        }
        Ok(())
    }
}
