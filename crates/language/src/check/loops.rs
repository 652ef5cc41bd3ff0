//! `while`, `for` and `each turn`.

use super::{Checker, Flow};
use crate::checked::{Action, Form, Over, Term};
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Block, Expr, Shape};
use crate::types::Kind;

impl<'a> Checker<'a> {
    /// Leaves the flow as it is after the `break`s, and returns it as it is when the body repeats.
    pub(super) fn looped(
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
            // Its loop may be what an earlier mistake lost.
            self.is_unsure |= self.lapses > 0;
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
        let condition = self.heading_test(condition)?;
        let is_endless = matches!(condition.form, Form::Constant(always) if always != 0);
        let before = if is_endless { Flow::UNREACHED } else { self.flow.clone() };
        let (mut body, _) = self.looped(|checker| checker.block(body))?;
        self.flow.join(before);
        body.insert(0, Action::If(vec![(condition, vec![])], vec![Action::Break]));
        Ok(Action::Loop { line: self.source.line_of(at), body })
    }

    /// The block is checked whatever is wrong with the line above it.
    pub(super) fn for_loop(
        &mut self,
        target: &'a Expr,
        items: &'a Expr,
        body: &'a Block,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let was_unsure = self.is_unsure;
        let mut block = |checker: &mut Self| {
            if std::mem::replace(&mut checker.is_unsure, was_unsure) {
                checker.spoil_targets(target);
            }
            checker.block(body)
        };
        if self
            .recovering(|checker| checker.for_each(target, items, false, into, &mut block))?
            .is_none()
        {
            self.spoil_targets(target);
            self.stray_block(body)?;
        }
        Ok(())
    }

    /// A block whose first line is faulty, and so may be a loop.
    pub(super) fn stray_block(&mut self, body: &'a Block) -> Done<()> {
        let before = self.flow.clone();
        self.looped(|checker| checker.block(body))?;
        self.flow = before;
        Ok(())
    }

    pub(super) fn for_each(
        &mut self,
        target: &'a Expr,
        items: &'a Expr,
        has_own_names: bool,
        into: &mut Vec<Action>,
        body: &mut dyn FnMut(&mut Self) -> Done<Vec<Action>>,
    ) -> Done<()> {
        let at = target.at;
        let (counter, over, item) = match self.as_a_count(items) {
            Some((from, to, step)) => self.counting(from, to, step, into)?,
            None => self.listing(items, has_own_names, into)?,
        };
        if has_own_names {
            self.hide_names(target)?;
        }
        let before = self.flow.clone();
        let (body, _) = self.looped(|checker| {
            let mut actions = vec![];
            checker.assign(target, item, &mut actions)?;
            actions.extend(body(checker)?);
            Ok(actions)
        })?;
        self.flow.join(before);
        self.out.variables[counter].writes += 1;
        into.push(Action::For { line: self.source.line_of(at), counter, over, body });
        Ok(())
    }

    /// A `range` that needs no list.
    pub(super) fn as_a_count(&self, items: &'a Expr) -> Option<(Option<&'a Expr>, &'a Expr, i64)> {
        let Shape::Call(name, arguments) = &items.shape else { return None };
        match &arguments[..] {
            _ if name.text != "range" || self.functions.contains_key("range") => None,
            [to] => Some((None, to, 1)),
            [from, to] => Some((Some(from), to, 1)),
            [from, to, step] => Some((Some(from), to, step.whole().filter(|step| *step != 0)?)),
            _ => None,
        }
    }

    /// The counter, what it counts through, and the item.
    fn counting(
        &mut self,
        from: Option<&'a Expr>,
        to: &'a Expr,
        step: i64,
        into: &mut Vec<Action>,
    ) -> Done<(usize, Over, Term)> {
        let at = to.at;
        let from = self.whole_or(from, 0, at)?;
        let counter = self.keep(from, into)?;
        self.out.types.learn(self.out.variables[counter].ty).is_number = true;
        let to = self.whole(to)?;
        let to = self.keep(to, into)?;
        Ok((counter, Over::Range { to, step }, self.kept(counter, at)))
    }

    fn listing(
        &mut self,
        items: &'a Expr,
        is_a_comprehension: bool,
        into: &mut Vec<Action>,
    ) -> Done<(usize, Over, Term)> {
        let at = items.at;
        let items = self.value(items)?;
        if self.kind(&items) == Kind::Whole {
            return Err(self.wrong_kind(&items, "`for` needs a list").hint(format!(
                "To repeat that many times, write `range({})`.",
                self.source.at(at)
            )));
        }
        let items = self.keys_or_itself(items);
        let item_type = if is_a_comprehension {
            self.items_passed_on(&items)
        } else {
            self.items_in_order(&items)
        }?;
        let (list, zero) = (self.keep(items, into)?, self.constant(0, at));
        let counter = self.keep(zero, into)?;
        let pair = vec![self.kept(list, at), self.kept(counter, at)];
        let item = self.term(Form::Apply(Builtin::Index { wraps: false }, pair), item_type, at);
        Ok((counter, Over::List(list), item))
    }
}
