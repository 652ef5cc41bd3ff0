//! The functions that every script has.

use super::Checker;
use super::signatures::{FUNCTIONS, check_count};
use crate::checked::{Form, Term};
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Expr, Name, Shape};
use crate::types::Kind;

/// Past this many, `min` and `max` make a list rather than a chain of pairs.
const FEW_VALUES: usize = 8;

impl<'a> Checker<'a> {
    pub(super) fn builtin(&mut self, name: &Name, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let known = FUNCTIONS.into_iter().find(|(word, ..)| word.eq_ignore_ascii_case(&name.text));
        let (word, counts, usage) = known.unwrap_or(("d", 1..=1, ""));
        check_count(name, arguments, counts, usage)?;
        let first = &arguments[0];
        match (word, &first.shape) {
            ("min" | "max", _) => self.extreme(word == "min", arguments, at),
            ("abs" | "floor" | "ceil" | "round" | "sqrt", _) => self.of_a_number(word, first, at),
            ("sum" | "len", Shape::Comprehension(items)) => self.added_up(items, word == "len", at),
            ("any" | "all", Shape::Comprehension(items)) => {
                self.quantified(items, word == "any", at)
            }
            ("sum" | "len" | "any" | "all", _) => self.of_a_list(word, first, at),
            ("sorted", _) => self.sorted(first, arguments.get(1), at),
            ("range", _) => self.range(arguments, at),
            ("copies", _) => self.copies(first, &arguments[1], at),
            ("zip", _) => self.zip(arguments, at),
            ("enumerate", _) => self.enumerate(first, arguments.get(1), at),
            ("reversed", _) => {
                let list = self.list_or_keys(first)?;
                let item = self.items_in_order(&list)?;
                Ok(self.apply(Builtin::Reversed, [list], Kind::List(item), at))
            }
            ("choose", _) => self.decision(arguments, at),
            ("pool", _) => self.pool(first, &arguments[1], at),
            ("highest", _) => self.keep_some(Builtin::Highest, first, &arguments[1], at),
            ("lowest", _) => self.keep_some(Builtin::Lowest, first, &arguments[1], at),
            ("groups", _) => self.groups(first, at),
            ("straight", _) => self.straight(first, at),
            ("without", _) => self.without(first, &arguments[1], at),
            ("explode", _) => self.explode(first, at),
            ("reroll", _) => self.reroll(first, &arguments[1], at),
            _ => self.random(word, arguments, at),
        }
    }

    fn extreme(&mut self, is_least: bool, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let mut terms = self.values(arguments)?;
        let is_whole = |term: &Term| self.kind(term) == Kind::Whole;
        if (2..=FEW_VALUES).contains(&terms.len()) && terms.iter().all(is_whole) {
            let first = terms.remove(0);
            return Ok(terms.into_iter().fold(first, |best, next| {
                let pair = Box::new([best, next]);
                self.number(if is_least { Form::Least(pair) } else { Form::Greatest(pair) }, at)
            }));
        }
        let mut list = if terms.len() == 1 {
            terms.remove(0)
        } else {
            terms.iter_mut().try_for_each(|term| self.check_number(term).map(drop))?;
            self.list(terms, at)?
        };
        let item = self.numbers_in(&mut list)?;
        self.check_ordered(&list, item)?;
        Ok(self.term(
            Form::Apply(if is_least { Builtin::Least } else { Builtin::Greatest }, vec![list]),
            item,
            at,
        ))
    }

    fn of_a_number(&mut self, word: &str, number: &'a Expr, at: Span) -> Done<Term> {
        let mut number = self.value(number)?;
        let kind = self.check_number(&mut number)?;
        Ok(match word {
            "sqrt" => self.apply(Builtin::Root, [number], Kind::Fraction, at),
            "abs" => self.apply(Builtin::Absolute, [number], kind, at),
            "floor" => self.apply(Builtin::Floor, [number], Kind::Whole, at),
            "ceil" => self.apply(Builtin::Ceiling, [number], Kind::Whole, at),
            _ => self.apply(Builtin::Round, [number], Kind::Whole, at),
        })
    }

    fn of_a_list(&mut self, word: &str, list: &'a Expr, at: Span) -> Done<Term> {
        let mut list = self.list_or_keys(list)?;
        if word == "len" {
            if !matches!(self.kind(&list), Kind::Row(_) | Kind::List(_)) {
                self.items_in_any_order(&list)?;
            }
            return Ok(self.apply(Builtin::Length, [list], Kind::Whole, at));
        }
        if word != "sum" {
            self.items_in_any_order(&list)?;
            return Ok(self.truth(
                Form::Apply(if word == "any" { Builtin::Any } else { Builtin::All }, vec![list]),
                at,
            ));
        }
        let item = self.numbers_in(&mut list)?;
        let kind = self.check_number(&mut self.term(Form::Constant(0), item, list.at));
        let kind = kind.map_err(|_| self.wrong_kind(&list, "only numbers can be added up"))?;
        Ok(self.apply(Builtin::Sum, [list], kind, at))
    }

    fn sorted(&mut self, list: &'a Expr, option: Option<&'a Expr>, at: Span) -> Done<Term> {
        let list = self.list_or_keys(list)?;
        let reverse = match option.map(|option| &option.shape) {
            Some(Shape::Named(name, reverse)) if name.text == "reverse" => {
                self.condition(reverse)?
            }
            Some(_) => {
                bail!(at, "`sorted` has only the option `reverse`.";
                    hint: "Write `sorted(items, reverse=True)`.");
            }
            None => self.constant(0, at),
        };
        let item = self.items_in_any_order(&list)?;
        self.check_ordered(&list, item)?;
        Ok(self.apply(Builtin::Sorted, [list, reverse], Kind::List(item), at))
    }

    fn range(&mut self, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let from = self.whole_or(arguments.first().filter(|_| arguments.len() > 1), 0, at)?;
        let to = self.whole(&arguments[usize::from(arguments.len() > 1)])?;
        let (step, item) = (self.whole_or(arguments.get(2), 1, at)?, self.out.types.number());
        Ok(self.apply(Builtin::Range, [from, to, step], Kind::List(item), at))
    }
}
