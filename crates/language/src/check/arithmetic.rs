//! `+ - * / // % **`, of numbers and of lists.

use super::Checker;
use crate::checked::{Form, Term};
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::Operator;
use crate::types::Kind;

impl Checker<'_> {
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        mut pair: [Term; 2],
        at: Span,
    ) -> Done<Term> {
        pair.iter().for_each(|term| self.mix_a_row(term));
        let is_list = pair.each_ref().map(|term| matches!(self.kind(term), Kind::List(_)));
        match (operator, is_list) {
            (Operator::Add, [true, true]) => return self.joined(pair, at),
            (Operator::Add, [true, false]) => {
                return Err(self.wrong_kind(&pair[1], "only a list can be added to a list").hint(
                    "Put it in square brackets to add an item. To add up the list, use `sum`.",
                ));
            }
            (Operator::Multiply, [true, false] | [false, true]) => {
                return self.repeated(pair, is_list[0], at);
            }
            _ => {}
        }
        let kinds = [self.check_number(&mut pair[0])?, self.check_number(&mut pair[1])?];
        if operator == Operator::Power {
            return self.power(pair, kinds, at);
        }
        let divides = matches!(operator, Operator::Over | Operator::Divide | Operator::Remainder);
        if divides && matches!(pair[1].form, Form::Constant(0)) {
            bail!(at, "This divides by zero.");
        }
        Ok(match operator {
            _ if operator != Operator::Over && !kinds.contains(&Kind::Fraction) => {
                self.number(Form::Arithmetic(operator, pair.into()), at)
            }
            Operator::Divide => self.apply(Builtin::Exactly(operator), pair, Kind::Whole, at),
            _ => self.apply(Builtin::Exactly(operator), pair, Kind::Fraction, at),
        })
    }

    fn power(&mut self, pair: [Term; 2], kinds: [Kind; 2], at: Span) -> Done<Term> {
        if kinds[1] == Kind::Fraction {
            bail!(pair[1].at, "A power must be a whole number."; hint: "For a square root, write `sqrt(x)`.");
        }
        let is_negative = matches!(&pair[1].form, Form::Arithmetic(Operator::Subtract, from) if matches!(from[0].form, Form::Constant(0)));
        Ok(if kinds[0] == Kind::Fraction || is_negative {
            self.apply(Builtin::Exactly(Operator::Power), pair, Kind::Fraction, at)
        } else {
            self.apply(Builtin::Power, pair, Kind::Whole, at)
        })
    }

    fn joined(&mut self, pair: [Term; 2], at: Span) -> Done<Term> {
        let first = self.passed_on.len();
        let items = [self.items_passed_on(&pair[0])?, self.items_passed_on(&pair[1])?];
        let Some(item) = self.out.types.common(&items).or_else(|| self.out.types.mixture(&items))
        else {
            return Err(self
                .wrong_kind(
                    &pair[1],
                    &format!("it is added to {}", self.out.types.describe(pair[0].ty)),
                )
                .hint("A list keeps to one kind of value."));
        };
        let joined = self.apply(Builtin::Join, pair, Kind::List(item), at);
        Ok(self.pass_order(first, joined))
    }

    fn repeated(&mut self, mut pair: [Term; 2], is_list_first: bool, at: Span) -> Done<Term> {
        let item = self.items_in_order(&pair[usize::from(!is_list_first)])?;
        self.check_whole(&mut pair[usize::from(is_list_first)])?;
        if *self.out.types.kind(item) == Kind::Unit {
            bail!(at, "This would list the same unit several times, so a hit on one would be a hit on all.";
                hint: "Write `copies(unit, n)` for separate ones.");
        }
        Ok(self.apply(Builtin::Repeat, pair, Kind::List(item), at))
    }
}
