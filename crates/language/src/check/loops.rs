//! Every loop becomes one that repeats until it breaks.

use super::{Checker, Flow};
use crate::checked::{Action, Form, Term};
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Block, Comparison, Expr, Operator, Shape};
use crate::types::Kind;

fn unless(goes_on: Term) -> Action {
    Action::If(vec![(goes_on, vec![])], vec![Action::Break])
}

impl<'a> Checker<'a> {
    /// Leaves the flow as it is after the `break`s, and returns it as it is when the body repeats.
    fn looped(
        &mut self,
        body: impl FnOnce(&mut Self) -> Done<Vec<Action>>,
    ) -> Done<(Vec<Action>, Flow)> {
        self.frame.loops.push(Default::default());
        let actions = body(self)?;
        let [broken, mut repeats] = self.frame.loops.pop().unwrap_or_default();
        repeats.join(std::mem::replace(&mut self.flow, broken));
        Ok((actions, repeats))
    }

    pub(super) fn leave_loop(&mut self, for_good: bool, at: Span) -> Done<Action> {
        let Some([broken, repeats]) = self.frame.loops.last_mut() else {
            bail!(at, "`{}` is not inside a loop.", self.source.at(at);
                hint: "Leave a function with `return`, and the trial with `end \"Outcome\"`.");
        };
        if for_good { broken } else { repeats }.join(self.flow.leave());
        Ok(if for_good { Action::Break } else { Action::Continue })
    }

    pub(super) fn turns(&mut self, body: &'a Block, at: Span, into: &mut Vec<Action>) -> Done<()> {
        let (body, at_the_limit) = self.looped(|checker| checker.block(body))?;
        self.at_endings.join(at_the_limit);
        into.push(Action::Turns { line: self.source.line_of(at), body });
        Ok(())
    }

    pub(super) fn while_loop(
        &mut self,
        condition: &'a Expr,
        body: &'a Block,
        at: Span,
    ) -> Done<Action> {
        let condition = self.condition(condition)?;
        let is_endless = matches!(condition.form, Form::Constant(always) if always != 0);
        let before = if is_endless { Flow::UNREACHED } else { self.flow.clone() };
        let (mut body, _) = self.looped(|checker| checker.block(body))?;
        self.flow.join(before);
        body.insert(0, unless(condition));
        Ok(Action::Loop { line: self.source.line_of(at), body, next: vec![] })
    }

    pub(super) fn for_each(
        &mut self,
        target: &'a Expr,
        items: &'a Expr,
        has_own_names: bool,
        into: &mut Vec<Action>,
        body: impl FnOnce(&mut Self) -> Done<Vec<Action>>,
    ) -> Done<()> {
        let at = target.at;
        let (counter, step, goes_on, item) = match self.as_a_count(items) {
            Some((from, to, step)) => self.counting(from, to, step, into)?,
            None => self.listing(items, into)?,
        };
        if has_own_names {
            self.hide_names(target)?;
        }
        let before = self.flow.clone();
        let (body, _) = self.looped(|checker| {
            let mut actions = vec![unless(goes_on)];
            checker.assign(target, item, &mut actions)?;
            actions.extend(body(checker)?);
            Ok(actions)
        })?;
        self.flow.join(before);
        let (pair, mut next) = ([self.kept(counter, at), self.constant(step, at)], vec![]);
        let stepped = self.number(Form::Arithmetic(Operator::Add, pair.into()), at);
        self.set(counter, stepped, &mut next)?;
        into.push(Action::Loop { line: self.source.line_of(at), body, next });
        Ok(())
    }

    /// A `range` that needs no list.
    fn as_a_count(&self, items: &'a Expr) -> Option<(Option<&'a Expr>, &'a Expr, i64)> {
        let Shape::Call(name, arguments) = &items.shape else { return None };
        match &arguments[..] {
            _ if name.text != "range" || self.functions.contains_key("range") => None,
            [to] => Some((None, to, 1)),
            [from, to] => Some((Some(from), to, 1)),
            [from, to, step] => Some((Some(from), to, step.whole().filter(|step| *step != 0)?)),
            _ => None,
        }
    }

    /// The counter, its step, whether the loop goes on, and the item.
    fn counting(
        &mut self,
        from: Option<&'a Expr>,
        to: &'a Expr,
        step: i64,
        into: &mut Vec<Action>,
    ) -> Done<(usize, i64, Term, Term)> {
        let at = to.at;
        let from = self.whole_or(from, 0, at)?;
        let counter = self.keep(from, into)?;
        self.out.types.learn(self.out.variables[counter].ty).is_number = true;
        let to = self.whole(to)?;
        let to = self.keep(to, into)?;
        let short_of = if step > 0 { Comparison::Less } else { Comparison::More };
        let pair = [self.kept(counter, at), self.kept(to, at)];
        Ok((
            counter,
            step,
            self.truth(Form::Compare(short_of, pair.into()), at),
            self.kept(counter, at),
        ))
    }

    fn listing(
        &mut self,
        items: &'a Expr,
        into: &mut Vec<Action>,
    ) -> Done<(usize, i64, Term, Term)> {
        let at = items.at;
        let items = self.value(items)?;
        if self.kind(&items) == Kind::Whole {
            return Err(self.wrong_kind(&items, "`for` needs a list").hint(format!(
                "To repeat that many times, write `range({})`.",
                self.source.at(at)
            )));
        }
        let items = self.keys_or_itself(items);
        let item_type = self.items_in_order(&items)?;
        let (list, zero) = (self.keep(items, into)?, self.constant(0, at));
        let counter = self.keep(zero, into)?;
        let items = [self.kept(list, at)];
        let pair = [self.kept(counter, at), self.apply(Builtin::Length, items, Kind::Whole, at)];
        let goes_on = self.truth(Form::Compare(Comparison::Less, pair.into()), at);
        let pair = vec![self.kept(list, at), self.kept(counter, at)];
        Ok((
            counter,
            1,
            goes_on,
            self.term(Form::Apply(Builtin::Index { wraps: false }, pair), item_type, at),
        ))
    }
}
