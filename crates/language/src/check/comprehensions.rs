//! Comprehensions: as a list, as a running total, and as a search.

use super::Checker;
use super::names::names_in;
use crate::checked::{Action, Form, Term};
use crate::mistake::{Done, Span};
use crate::operations::Builtin;
use crate::syntax::{Clause, Comparison, Comprehension, Expr, Operator};
use crate::types::Kind;

/// What to do with each item of a comprehension.
type Sink<'s, 'a> = &'s mut dyn FnMut(&mut Checker<'a>, Term, &mut Vec<Action>) -> Done<()>;

impl<'a> Checker<'a> {
    pub(super) fn collected(&mut self, comprehension: &'a Comprehension, at: Span) -> Done<Term> {
        if let Some(pool) = self.as_a_pool(comprehension, at)? {
            return Ok(pool);
        }
        let (mut actions, items) = (vec![], self.fresh(Kind::Unknown));
        let empty = self.apply(Builtin::List, [], Kind::List(items), at);
        self.out.types.learn(empty.ty).is_changed = true;
        let list = self.keep(empty, &mut actions)?;
        let first =
            self.for_items(comprehension, &mut actions, &mut |checker, mut item, into| {
                checker.store(items, &mut item, "each item of the list")?;
                let pair = [checker.kept(list, at), item];
                into.push(Action::Do(checker.apply(Builtin::Collect, pair, Kind::Nothing, at)));
                Ok(())
            })?;
        let list = self.kept(list, at);
        let list = self.after(actions, list);
        Ok(self.pass_order(first, list))
    }

    /// With a running total and no list, trials that differ only in the order of their items merge.
    pub(super) fn added_up(
        &mut self,
        items: &'a Comprehension,
        is_length: bool,
        at: Span,
    ) -> Done<Term> {
        let (mut actions, zero) = (vec![], self.constant(0, at));
        let total = self.keep(zero, &mut actions)?;
        let first = self.for_items(items, &mut actions, &mut |checker, mut item, into| {
            if is_length {
                into.push(Action::Do(std::mem::replace(&mut item, checker.constant(1, at))));
            } else if checker.kind(&item) == Kind::Fraction {
                checker.out.variables[total].ty = checker.fresh(Kind::Fraction);
            }
            checker.add_to(total, item, into)
        })?;
        let total = self.kept(total, at);
        let total = self.after(actions, total);
        Ok(self.pass_order(first, total))
    }

    fn add_to(&mut self, total: usize, amount: Term, into: &mut Vec<Action>) -> Done<()> {
        let at = amount.at;
        let pair = [self.kept(total, at), amount];
        let sum = self.arithmetic(Operator::Add, pair, at)?;
        self.set(total, sum, into)
    }

    /// Counts the items that decide an `any` or an `all`.
    pub(super) fn quantified(
        &mut self,
        items: &'a Comprehension,
        is_any: bool,
        at: Span,
    ) -> Done<Term> {
        let (mut actions, mut body, zero) = (vec![], vec![], self.constant(0, at));
        let (first_local, found) = (self.out.variables.len(), self.keep(zero, &mut actions)?);
        let loops = items.clauses.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
        let first = self.for_items(items, &mut body, &mut |checker, item, into| {
            let (mut decided, item, one) = (vec![], checker.tested(item), checker.constant(1, at));
            checker.add_to(found, one, &mut decided)?;
            decided.extend(items.is_lazy.then_some(if loops == 1 {
                Action::Found
            } else {
                Action::Return(None)
            }));
            into.push(if is_any {
                Action::If(vec![(item, decided)], vec![])
            } else {
                Action::If(vec![(item, vec![])], decided)
            });
            Ok(())
        })?;
        // As a call, so that one `Return` leaves all its loops.
        let nothing = self.fresh(Kind::Nothing);
        actions.push(Action::Do(self.term(
            Form::Call { locals: first_local..first_local, body },
            nothing,
            at,
        )));
        let comparison = if is_any { Comparison::Unequal } else { Comparison::Equal };
        let pair = [self.kept(found, at), self.constant(0, at)];
        let answer = self.truth(Form::Compare(comparison, pair.into()), at);
        let answer = self.after(actions, answer);
        Ok(self.pass_order(first, answer))
    }

    /// Returns what `pass_order` needs.
    fn for_items(
        &mut self,
        comprehension: &'a Comprehension,
        into: &mut Vec<Action>,
        sink: Sink<'_, 'a>,
    ) -> Done<usize> {
        let (outer, first) = (self.frame.inner.len(), self.passed_on.len());
        self.clauses(&comprehension.clauses, &comprehension.item, into, sink)?;
        self.frame.inner.truncate(outer);
        Ok(first)
    }

    fn clauses(
        &mut self,
        clauses: &'a [Clause],
        item: &'a Expr,
        into: &mut Vec<Action>,
        sink: Sink<'_, 'a>,
    ) -> Done<()> {
        let [clause, later @ ..] = clauses else {
            let item = self.value(item)?;
            return sink(self, item, into);
        };
        let mut rest = |checker: &mut Self| {
            let mut actions = vec![];
            checker.part(item.at, |checker| checker.clauses(later, item, &mut actions, sink))?;
            Ok(actions)
        };
        match clause {
            Clause::If(condition) => {
                let condition = self.condition(condition)?;
                into.push(Action::If(vec![(condition, rest(self)?)], vec![]));
                Ok(())
            }
            Clause::For(target, items) => self.for_each(target, items, true, into, &mut rest),
        }
    }

    /// Gives a comprehension's names variables of their own.
    pub(super) fn hide_names(&mut self, target: &'a Expr) -> Done<()> {
        let mut names = vec![];
        names_in(target, &mut |name, _, _| names.push(name));
        for name in names {
            let variable = self.variable(true, target.at)?;
            self.frame.inner.push((name, variable));
        }
        Ok(())
    }
}
