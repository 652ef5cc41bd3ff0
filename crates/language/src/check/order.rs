//! Finds the lists whose order matters. Any other may be a bag or a pool.

use super::Checker;
use crate::checked::{Form, Term};
use crate::mistake::Done;
use crate::types::{Kind, Type};

impl Checker<'_> {
    /// The type of a list's items, for a use that may tell one order from another.
    pub(super) fn items(&mut self, list: &Term) -> Done<Type> {
        self.out.types.learn(list.ty).shows_order = true;
        self.items_in_any_order(list)
    }

    /// The same, for a use that goes through them in order.
    pub(super) fn items_in_order(&mut self, list: &Term) -> Done<Type> {
        self.out.types.learn(list.ty).is_ordered = true;
        self.items(list)
    }

    /// The same, where the order shows only if that of the result does. Follow it with `pass_order`.
    pub(super) fn items_passed_on(&mut self, list: &Term) -> Done<Type> {
        self.out.types.learn(list.ty).is_ordered = true;
        self.passed_on.push(list.ty);
        self.items_in_any_order(list)
    }

    /// `first` is how many lists had been passed on before those that went into `result`.
    pub(super) fn pass_order(&mut self, first: usize, result: Term) -> Term {
        // A loop that rolls or acts does so item by item.
        let is_a_loop = matches!(result.form, Form::After(..));
        for list in self.passed_on.split_off(first) {
            self.out.types.learn(list).shows_order |=
                is_a_loop && (result.effects.rolls || result.effects.acts);
            if matches!(self.kind(&result), Kind::List(_)) {
                self.orders.push((result.ty, list));
            }
        }
        result
    }

    /// A list that is compared is no bag, however deep it lies.
    pub(super) fn settle_orders(&mut self) {
        let types = &mut self.out.types;
        for ty in std::mem::take(&mut self.compared) {
            for part in types.parts(ty).unwrap_or_default() {
                self.out.compares_units |= *types.kind(part) == Kind::Unit;
                let facts = types.learn(part);
                (facts.is_ordered, facts.shows_order) = (true, true);
            }
        }
        let mut has_learnt = true;
        while std::mem::take(&mut has_learnt) {
            for &(result, list) in self.orders.iter().rev() {
                if types.facts(result).shows_order && !types.facts(list).shows_order {
                    (types.learn(list).shows_order, has_learnt) = (true, true);
                }
            }
        }
    }
}
