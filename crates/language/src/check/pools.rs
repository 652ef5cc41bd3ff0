//! Pools of dice, what is read from them, and the notation that stands for both.

use sandtable_scenario::{DiceSum, DiceTerm};

use super::Checker;
use super::dice::check_written;
use crate::checked::{Action, Form, Term};
use crate::limits;
use crate::mistake::{Done, Span, bail};
use crate::operations::{Builtin, Random};
use crate::syntax::{Clause, Comparison, Comprehension, Expr, Operator, Shape};
use crate::types::Kind;

impl<'a> Checker<'a> {
    pub(super) fn pool(&mut self, count: &'a Expr, each: &'a Expr, at: Span) -> Done<Term> {
        let count = self.whole(count)?;
        check_written(&count, limits::times)?;
        let each = self.perhaps(|checker| checker.value(each))?;
        self.doubt_no_dice(&each);
        self.check_ordered(&each, each.ty)?;
        self.pool_of(count, each, at)
    }

    fn pool_of(&mut self, count: Term, mut each: Term, at: Span) -> Done<Term> {
        let item = self.fresh(Kind::Unknown);
        self.store(item, &mut each, "each item of the pool")?;
        let list = self.fresh(Kind::List(item));
        self.out.has_pools = true;
        if let Form::Random(Random::Sum, die) = &mut each.form
            && matches!([&die[0].form, &die[1].form], [Form::Constant(1), Form::Constant(_)])
        {
            return Ok(self.term(Form::Random(Random::Pool, vec![count, die.remove(1)]), list, at));
        }
        let parts = [self.apply(Builtin::Times, [count], Kind::Whole, at), each].into();
        Ok(self.term(Form::Pool { parts, sorts: true }, list, at))
    }

    /// `[d6 for i in range(n)]` is a pool too, wherever nothing can see its order.
    pub(super) fn as_a_pool(
        &mut self,
        comprehension: &'a Comprehension,
        at: Span,
    ) -> Done<Option<Term>> {
        let Comprehension { item, clauses, .. } = comprehension;
        let [Clause::For(Expr { shape: Shape::Name(name), .. }, items)] = &clauses[..] else {
            return Ok(None);
        };
        let mut words = self.source.at(item.at).split(|c: char| !c.is_alphanumeric() && c != '_');
        let (Some((None, count, _)), false) =
            (self.as_a_count(items), words.any(|word| word == name))
        else {
            return Ok(None);
        };
        let (count, mut each) = (self.whole(count)?, self.perhaps(|checker| checker.value(item))?);
        let none = self.constant(0, at);
        let (count, item) =
            (self.number(Form::Greatest([count, none].into()), at), self.fresh(Kind::Unknown));
        self.store(item, &mut each, "each item of the list")?;
        let list = self.fresh(Kind::List(item));
        self.out.has_pools |= each.effects.rolls;
        Ok(Some(self.term(Form::Pool { parts: [count, each].into(), sorts: false }, list, at)))
    }

    /// `highest` or `lowest`.
    pub(super) fn keep_some(
        &mut self,
        end: Builtin,
        count: &'a Expr,
        list: &'a Expr,
        at: Span,
    ) -> Done<Term> {
        let (count, list) = (self.whole(count)?, self.value(list)?);
        let item = self.items_in_any_order(&list)?;
        self.check_ordered(&list, item)?;
        Ok(self.apply(end, [count, list], Kind::List(item), at))
    }

    pub(super) fn groups(&mut self, list: &'a Expr, at: Span) -> Done<Term> {
        let list = self.value(list)?;
        let face = self.items_in_any_order(&list)?;
        self.check_ordered(&list, face)?;
        let size = self.out.types.number();
        let group = self.row_of(vec![size, face]);
        Ok(self.apply(Builtin::Groups, [list], Kind::List(group), at))
    }

    pub(super) fn straight(&mut self, list: &'a Expr, at: Span) -> Done<Term> {
        let mut list = self.value(list)?;
        let face = self.numbers_in(&mut list)?;
        if !matches!(self.out.types.kind(face), Kind::Whole | Kind::Unknown) {
            return Err(self.wrong_kind(&list, "only whole numbers can be consecutive"));
        }
        Ok(self.apply(Builtin::Straight, [list], Kind::Whole, at))
    }

    pub(super) fn without(&mut self, list: &'a Expr, other: &'a Expr, at: Span) -> Done<Term> {
        let ([list, other], first) =
            ([self.value(list)?, self.value(other)?], self.passed_on.len());
        let (item, taken) = (self.items_passed_on(&list)?, self.items_in_any_order(&other)?);
        self.check_comparable(
            &self.term(Form::Turn, taken, other.at),
            item,
            "each item of the first list is",
        )
        .map_err(|_| {
            self.wrong_kind(
                &other,
                &format!("it is taken from {}", self.out.types.describe(list.ty)),
            )
        })?;
        let left = self.apply(Builtin::Without, [list, other], Kind::List(item), at);
        Ok(self.pass_order(first, left))
    }

    pub(super) fn reroll(&mut self, roll: &'a Expr, results: &'a Expr, at: Span) -> Done<Term> {
        let (first, mut before) = (self.value(roll)?, vec![]);
        if !self.kind(&first).is_plain() {
            let mistake = self.wrong_kind(&first, "`reroll` takes one roll");
            return Err(mistake.hint("For each die of a pool, write `pool(4, reroll(d6, [1]))`."));
        }
        self.doubt_no_dice(&first);
        self.doubt_a_total("reroll", roll);
        let (first, results) = (self.keep(first, &mut before)?, self.value(results)?);
        if self.kind(&results).is_plain() {
            let written = format!("[{}]", self.source.at(results.at));
            return Err(self
                .wrong_kind(&results, "a list of results goes here")
                .fix("For that one result", written));
        }
        let [tested, kept] = [(); 2].map(|()| self.kept(first, roll.at));
        self.look_for(&tested, &results)?;
        let is_poor = self.truth(Form::Apply(Builtin::IsIn, vec![tested, results]), at);
        let (ty, second) = (kept.ty, self.perhaps(|checker| checker.value(roll))?);
        let either = self.term(Form::Choose([is_poor, second, kept].into()), ty, at);
        Ok(self.term(Form::After(before, either.into()), ty, at))
    }

    pub(super) fn explode(&mut self, roll: &'a Expr, at: Span) -> Done<Term> {
        let mut each = self.whole(roll)?;
        if let Form::Random(Random::Sum, die) = &mut each.form
            && matches!(die[0].form, Form::Constant(1))
        {
            check_written(&die[1], limits::exploding_die)?;
            return Ok(self.number(Form::Random(Random::Explode, vec![die.remove(1)]), at));
        }
        self.doubt_a_total("explode", roll);
        let (mut before, mut body, zero) = (vec![], vec![], self.constant(0, at));
        let highest = self.highest_result(roll)?;
        let [total, highest, last] = [
            self.keep(zero, &mut before)?,
            self.keep(highest, &mut before)?,
            self.keep(each, &mut body)?,
        ];
        let pair = [total, last].map(|it| self.kept(it, at));
        let sum = self.arithmetic(Operator::Add, pair, at)?;
        self.set(total, sum, &mut body)?;
        let pair = [last, highest].map(|it| self.kept(it, at));
        let stops = self.truth(Form::Compare(Comparison::Unequal, pair.into()), at);
        body.push(Action::If(vec![(stops, vec![Action::Break])], vec![]));
        before.push(Action::Loop { line: self.source.line_of(at), body });
        let total = self.kept(total, at);
        Ok(self.number(Form::After(before, total.into()), at))
    }

    fn highest_result(&mut self, roll: &'a Expr) -> Done<Term> {
        let (at, user) = (roll.at, "What `explode` rolls");
        let is_ours = |name: &str| !self.functions.contains_key(name);
        let (operator, pair) = match &roll.shape {
            Shape::Dice(count, sides) => {
                (Operator::Multiply, [self.constant(*count, at), self.only_looking(sides, user)?])
            }
            Shape::Notation(dice) if !dice.explodes => {
                let count = dice.kept().map_or(dice.count, |(_, kept)| kept.into());
                return Ok(self.constant(
                    if dice.is_fate { count } else { count * i64::from(dice.sides) },
                    at,
                ));
            }
            Shape::Arithmetic(operator @ (Operator::Add | Operator::Subtract), pair) => {
                (*operator, [self.highest_result(&pair[0])?, self.only_looking(&pair[1], user)?])
            }
            Shape::Call(name, values) if is_ours(&name.text) && name.text == "reroll" => {
                return self.highest_result(&values[0]);
            }
            Shape::Call(name, values) if is_ours(&name.text) && name.text == "d" => {
                return self.only_looking(&values[0], user);
            }
            Shape::Call(name, values) if is_ours(&name.text) && name.text == "pick" => {
                let faces = self.only_looking(&values[0], user)?;
                return Ok(self.apply(Builtin::Greatest, [faces], Kind::Whole, at));
            }
            _ => {
                bail!(at, "`explode` needs dice whose highest result is plain.";
                    hint: "Write the dice themselves, as in `explode(d6)`, or roll again in a `while` loop.");
            }
        };
        self.arithmetic(operator, pair, at)
    }

    /// `reroll(3d6, [1])` and `explode(3d6)` look at the total.
    fn doubt_a_total(&mut self, word: &str, roll: &Expr) {
        if let Shape::Dice(count @ 2.., sides) = &roll.shape {
            let die = format!(
                "d{}",
                sides.whole().map_or("(sides)".to_owned(), |sides| sides.to_string())
            );
            let rest = if word == "reroll" { ", [1]" } else { "" };
            let warning = roll.at.mistake(format!(
                "`{word}` looks at the total of these dice, and not at each die."
            ));
            self.warn(
                warning.hint(format!("For each die, write `total({count}, {word}({die}{rest}))`.")),
            );
        }
    }

    pub(super) fn notation(&mut self, dice: DiceTerm, at: Span) -> Done<Term> {
        if DiceSum::BY_DIGITS.contains(&dice.sides) {
            bail!(at, "A d{} can be read in two ways: by its digits, or as one die.", dice.sides;
                hint: "Write the die out in `pool`, `highest` or `explode`, as `10 * d6 + d6` or as `d({})`.", dice.sides);
        }
        let [count, sides] = [dice.count, dice.sides.into()].map(|it| self.constant(it, at));
        let one = self.constant(1, at);
        let mut die = self.number(
            match dice.explodes {
                true => Form::Random(Random::Explode, vec![sides]),
                false => Form::Random(Random::Sum, vec![one, sides]),
            },
            at,
        );
        if dice.is_fate {
            let pair = [die, self.constant(2, at)];
            die = self.arithmetic(Operator::Subtract, pair, at)?;
        }
        let Some((is_highest, kept)) = dice.kept() else {
            return Ok(if dice.count == 1 {
                die
            } else {
                self.number(Form::Total([count, die].into()), at)
            });
        };
        let (pair, item) = (
            [self.constant(kept.into(), at), self.pool_of(count, die, at)?],
            self.out.types.number(),
        );
        let kept = self.apply(
            if is_highest { Builtin::Highest } else { Builtin::Lowest },
            pair,
            Kind::List(item),
            at,
        );
        Ok(self.apply(Builtin::Sum, [kept], Kind::Whole, at))
    }
}
