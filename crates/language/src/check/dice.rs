//! Dice, chances and draws.

use super::Checker;
use crate::checked::{Form, Term};
use crate::limits;
use crate::mistake::{Done, Span};
use crate::operations::{Builtin, Random};
use crate::syntax::{Expr, Shape};
use crate::types::Kind;

/// Refuses now a number that would fail in every trial.
pub(super) fn check_written<T>(term: &Term, check: fn(i64) -> Result<T, String>) -> Done<()> {
    let Form::Constant(number) = term.form else { return Ok(()) };
    check(number)
        .map(drop)
        .map_err(|why| term.at.mistake(format!("{}.", sandtable_words::capitalised(&why))))
}

impl<'a> Checker<'a> {
    pub(super) fn dice(&mut self, count: i64, sides: &'a Expr, at: Span) -> Done<Term> {
        let (count, mut sides) = (self.constant(count, at), self.value(sides)?);
        if let Kind::List(_) = self.kind(&sides) {
            return Err(self
                .wrong_kind(&sides, "`d` takes a number of sides")
                .hint("For a die with these faces, write `pick(faces)`."));
        }
        self.check_whole(&mut sides)?;
        check_written(&count, limits::times)?;
        check_written(&sides, limits::die)?;
        Ok(self.number(Form::Random(Random::Sum, vec![count, sides]), at))
    }

    /// A dice input is rolled at each mention.
    pub(super) fn rolled_if_dice(&mut self, term: Term) -> Term {
        let at = term.at;
        if self.kind(&term) == Kind::Dice {
            self.number(Form::Random(Random::Input, vec![term]), at)
        } else {
            term
        }
    }

    /// The call has the right number of arguments.
    pub(super) fn random(&mut self, word: &str, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let first = &arguments[0];
        match word {
            "roll" => self.roll(first, &arguments[1], at),
            "count" | "total" => self.repeat(word == "count", first, &arguments[1], at),
            "chance" => {
                let mut percent = self.value(first)?;
                self.check_number(&mut percent)?;
                self.question_a_share(first, &percent);
                Ok(self.truth(Form::Random(Random::Chance, vec![percent]), at))
            }
            "pick" => {
                let list = self.value(first)?;
                let item = self.items(&list)?;
                Ok(self.term(Form::Random(Random::Pick, vec![list]), item, at))
            }
            "draw" => {
                let list = self.changeable(first)?;
                self.out.types.learn(list.ty).is_drawn_from = true;
                let item = self.items(&list)?;
                Ok(self.term(Form::Random(Random::Draw, vec![list]), item, at))
            }
            _ => self.dice(1, first, at),
        }
    }

    fn roll(&mut self, count: &'a Expr, sides: &'a Expr, at: Span) -> Done<Term> {
        if let Shape::Dice(_, number) = &sides.shape {
            let written = number
                .whole()
                .map_or_else(|| self.source.at(number.at).to_owned(), |it| it.to_string());
            return Err(sides
                .at
                .mistake("This would roll a die to find how many sides the dice have.")
                .fix("For dice with that many sides", written));
        }
        if let Shape::Notation(_) = &sides.shape {
            let written =
                format!("pool({}, {})", self.source.at(count.at), self.source.at(sides.at));
            let mistake = at.mistake("This would roll dice to find how many sides the dice have.");
            return Err(mistake.fix("For a list of such rolls", written));
        }
        let (count, mut sides) = (self.whole(count)?, self.value(sides)?);
        self.out.has_pools = true;
        check_written(&count, limits::times)?;
        let (random, item) = if let Kind::List(_) | Kind::Row(_) = self.kind(&sides) {
            let face = self.items(&sides)?;
            self.check_ordered(&sides, face)?;
            (Random::PoolOfFaces, face)
        } else {
            self.check_whole(&mut sides)?;
            check_written(&sides, limits::die)?;
            (Random::Pool, self.out.types.number())
        };
        let list = self.fresh(Kind::List(item));
        Ok(self.term(Form::Random(random, vec![count, sides]), list, at))
    }

    fn repeat(&mut self, is_count: bool, times: &'a Expr, each: &'a Expr, at: Span) -> Done<Term> {
        if is_count {
            self.question_a_bare_count(times, each, at);
        }
        let mut times = self.value(times)?;
        if let Kind::List(_) = self.kind(&times) {
            let hand = self.source.at(times.at);
            return Err(self.wrong_kind(&times, "here goes how many times to try").hint(format!(
        "For dice that are rolled already, write `sum({hand})`, or count some with `len([x for x in {hand} if ...])`."
    )));
        }
        self.check_whole(&mut times)?;
        check_written(&times, limits::times)?;
        let times = self.apply(Builtin::Times, [times], Kind::Whole, at);
        let each = self.perhaps(|checker| {
            if !is_count {
                return checker.whole(each);
            }
            let condition = checker.condition(each)?;
            Ok(checker.yes_or_no(condition))
        })?;
        self.doubt_no_dice(&each);
        Ok(self.number(Form::Total([times, each].into()), at))
    }
}
