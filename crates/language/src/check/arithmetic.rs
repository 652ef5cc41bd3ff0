//! `+ - * / // %`, of numbers and of lists.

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
        pair: [Term; 2],
        at: Span,
    ) -> Done<Term> {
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
        let kinds = [self.check_number(&pair[0])?, self.check_number(&pair[1])?];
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

    fn joined(&mut self, pair: [Term; 2], at: Span) -> Done<Term> {
        let items = [self.items_in_order(&pair[0])?, self.items_in_order(&pair[1])?];
        let Some(item) = self.out.types.common(&items) else {
            return Err(self
                .wrong_kind(
                    &pair[1],
                    &format!("it is added to {}", self.out.types.describe(pair[0].ty)),
                )
                .hint("A list keeps to one kind of value."));
        };
        Ok(self.apply(Builtin::Join, pair, Kind::List(item), at))
    }

    fn repeated(&mut self, pair: [Term; 2], is_list_first: bool, at: Span) -> Done<Term> {
        let item = self.items_in_order(&pair[usize::from(!is_list_first)])?;
        self.check_whole(&pair[usize::from(is_list_first)])?;
        if *self.out.types.kind(item) == Kind::Unit {
            bail!(at, "This would list the same unit several times, so a hit on one would be a hit on all.";
                hint: "Write `copies(unit, n)` for separate ones.");
        }
        Ok(self.apply(Builtin::Repeat, pair, Kind::List(item), at))
    }
}
