//! Dice that a rulebook reads otherwise than the language does. Each is refused, with its readings.

use sandtable_scenario::DiceSum;

use super::Checker;
use crate::checked::{Form, Term};
use crate::mistake::{Mistake, Span};
use crate::operations::Random;
use crate::syntax::{Block, Comparison, Expr, Operator, Relation, Shape};
use crate::types::Kind;

/// The most results that a fix lists.
const MOST_FACES: i64 = 40;

/// The dice of a roll that has one kind of them, and perhaps modifiers.
fn dice_of(roll: &Expr) -> Option<&Expr> {
    match &roll.shape {
        Shape::Dice(..) | Shape::Notation(_) => Some(roll),
        Shape::Arithmetic(Operator::Add | Operator::Subtract, pair) => {
            dice_of(&pair[0]).xor(dice_of(&pair[1]))
        }
        _ => None,
    }
}

/// A roll against a target, as in `d6 + 1 >= 4`.
struct Test<'a> {
    whole: &'a Expr,
    roll: &'a Expr,
    /// The roll without its modifiers.
    dice: &'a Expr,
    comparison: Comparison,
    target: &'a Expr,
}

impl<'a> Test<'a> {
    fn new(whole: &'a Expr) -> Option<Self> {
        let Shape::Compare(roll, rest) = &whole.shape else { return None };
        let [(Relation::Is(comparison), target)] = &rest[..] else { return None };
        let dice = dice_of(roll).filter(|_| dice_of(target).is_none())?;
        Some(Self { whole, roll, dice, comparison: *comparison, target })
    }

    /// The results that pass, where they are few and the numbers are written out.
    fn faces(&self) -> Option<Vec<i64>> {
        let Shape::Dice(count, sides) = &self.roll.shape else { return None };
        let (highest, target) = (count.checked_mul(sides.whole()?)?, self.target.whole()?);
        let passing = (*count..=highest).filter(|face| self.comparison.holds(*face, target));
        (highest <= 1000)
            .then(|| Vec::from_iter(passing))
            .filter(|faces| faces.len() as i64 <= MOST_FACES)
    }
}

/// Dice as a rulebook prints them, with any modifier or target.
fn is_dice(term: &Term) -> bool {
    match &term.form {
        Form::Random(random, _) => {
            matches!(
                random,
                Random::Sum | Random::Explode | Random::Input | Random::Pick | Random::Chance
            )
        }
        Form::Arithmetic(_, pair) | Form::Compare(_, pair) => pair.iter().any(is_dice),
        _ => false,
    }
}

impl Checker<'_> {
    pub(super) fn two_ways(&self, at: Span) -> Mistake {
        at.mistake(format!("{} can be read in two ways.", self.subject(at)))
    }

    /// Its text, in brackets if an operator beside it could split it.
    fn operand(&self, expr: &Expr) -> String {
        let written = self.source.at(expr.at);
        match &expr.shape {
            Shape::Arithmetic(_, pair) if pair[0].at.start == expr.at.start => {
                format!("({written})")
            }
            _ => written.to_owned(),
        }
    }

    /// `n * d6` is n dice in a rulebook.
    pub(super) fn question_a_product(&mut self, written: &[Expr; 2], [times, roll]: &[Term; 2]) {
        let is_a_count =
            !times.effects.rolls && !times.effects.acts && written[0].whole().is_none();
        if !is_a_count
            || !(is_dice(roll)
                || dice_of(&written[1]).is_some_and(|it| matches!(it.shape, Shape::Notation(_))))
            || [times, roll].iter().any(|term| self.kind(term) != Kind::Whole)
        {
            return;
        }
        let [count, dice] = written.each_ref().map(|expr| self.source.at(expr.at));
        let is_a_test = matches!(roll.form, Form::Compare(..) | Form::Random(Random::Chance, _));
        let mistake = self
            .two_ways(written[0].at.to(written[1].at))
            .fix(
                "To roll that many times",
                format!("{}({count}, {dice})", if is_a_test { "count" } else { "total" }),
            )
            .fix("To roll once and multiply", format!("{dice} * {}", self.operand(&written[0])));
        // Once or not at all is the same in both readings.
        let times = times.ty;
        self.ambiguous_if(mistake, move |checked| !checked.types.is_truth(times));
    }

    /// `d8 if elite else d6 >= 4` tests only the d6, and gives the d8 as it is.
    pub(super) fn question_a_half_tested_choice(&mut self, [condition, first, second]: &[Expr; 3]) {
        let Shape::Compare(other, _) = &second.shape else { return };
        if dice_of(first).is_none() || second.at.start != other.at.start {
            return;
        }
        let test = self.source.at(Span { start: other.at.end, end: second.at.end });
        let [condition, roll, otherwise] =
            [condition, first, other].map(|it| self.source.at(it.at));
        let mut mistake = self.two_ways(first.at.to(second.at));
        if let (Shape::Arithmetic(operator @ (Operator::Add | Operator::Subtract), pair), Some(_)) =
            (&first.shape, other.whole())
        {
            let [dice, bonus] = pair.each_ref().map(|part| self.source.at(part.at));
            let sign = if *operator == Operator::Add { '+' } else { '-' };
            mistake = mistake.fix(
                "To choose the modifier",
                format!("{dice} {sign} ({bonus} if {condition} else {otherwise}){test}"),
            );
        }
        let mistake = mistake
            .fix(
                "To test whichever is chosen",
                format!("({roll} if {condition} else {otherwise}){test}"),
            )
            .fix(
                "To test only the second",
                format!("{roll} if {condition} else ({otherwise}{test})"),
            );
        self.ambiguous(mistake);
    }

    /// `d66` is two dice, read as tens and units.
    pub(super) fn question_digits(&mut self, count: i64, sides: &Expr) {
        let by_digits =
            |number: &i64| DiceSum::BY_DIGITS.iter().any(|sides| i64::from(*sides) == *number);
        let Some(number) = sides.whole().filter(by_digits) else { return };
        if self.source.at(sides.at).starts_with('(') {
            return;
        }
        let die = number % 10;
        let digits = format!(
            "{}10 * d{die} + d{die}",
            if number > 99 { format!("100 * d{die} + ") } else { String::new() }
        );
        let (by_digits, plain) = match count {
            1 => (format!("({digits})"), format!("d({number})")),
            _ => (format!("total({count}, {digits})"), format!("{count}d({number})")),
        };
        let mistake = self
            .two_ways(sides.at)
            .fix("For a die for each digit", by_digits)
            .fix(&format!("For a die with {number} sides"), plain);
        self.ambiguous(mistake);
    }

    /// `10d6 >= 4` is a count of hits in a rulebook.
    pub(super) fn question_a_tested_total(
        &mut self,
        roll: &Expr,
        comparison: Comparison,
        target: &Term,
    ) {
        let (count, sides, die) = match &roll.shape {
            Shape::Dice(count @ 2.., sides) => {
                let written = sides
                    .whole()
                    .map_or_else(|| self.source.at(sides.at).to_owned(), |it| it.to_string());
                (*count, sides.whole(), format!("d{written}"))
            }
            Shape::Notation(dice) if dice.explodes && dice.count > 1 && dice.kept().is_none() => {
                (dice.count, Some(dice.sides.into()), format!("d{}!", dice.sides))
            }
            _ => return,
        };
        let at = roll.at.to(target.at);
        let test = self.source.at(Span { start: roll.at.end, end: target.at.end });

        let with_fixes = |mistake: Mistake| {
            mistake
                .fix("To count the dice that pass", format!("count({count}, {die}{test})"))
                .fix("To test their total", format!("total({count}, {die}){test}"))
        };
        let origin = self.out.origin(target);
        let is_easy = |(_, most): (f64, f64)| sides.is_some_and(|sides| most <= sides as f64);
        let passes_high = matches!(comparison, Comparison::AtLeast | Comparison::More);
        if count > 2 && passes_high && self.out.bounds(&origin).is_some_and(is_easy) {
            self.warn(with_fixes(
                at.mistake("This tests the total of the dice, and not each die."),
            ));
        }
        let verdict = comparison.holds(1, 0);
        let message = format!(
            "{} is always {verdict}, because it tests the total of the dice.",
            self.subject(at)
        );
        self.ambiguous_if(with_fixes(at.mistake(message)), move |checked| {
            let is_settled = |most: i64| most <= count && comparison.holds(count, most) == verdict;
            checked.bounds(&origin).is_some_and(|(_, most)| is_settled(most as i64))
        });
    }

    /// The middle of a roll that is never 0, if the expression is one.
    fn bare_roll(&self, expr: &Expr) -> Option<i64> {
        let middle = |count: i64, sides: &Expr| {
            count.saturating_mul(sides.whole().unwrap_or(6) + 1).saturating_add(1) / 2
        };
        match &expr.shape {
            Shape::Dice(count @ 1.., sides) => Some(middle(*count, sides)),
            Shape::Notation(dice) if !dice.is_fate => {
                let count = dice.kept().map_or(dice.count, |(_, kept)| kept.into());
                (count > 0).then(|| (count * i64::from(dice.sides + 1) + 1) / 2)
            }
            Shape::Call(name, sides) if name.text == "d" && !self.functions.contains_key("d") => {
                Some(middle(1, sides.first()?))
            }
            Shape::Arithmetic(Operator::Add, pair) => {
                Some(self.bare_roll(&pair[0])? + pair[1].whole().filter(|bonus| *bonus >= 0)?)
            }
            _ => None,
        }
    }

    /// `if d6:` has no target.
    pub(super) fn question_a_bare_roll(&mut self, condition: &Expr) {
        if let Shape::And(pair) | Shape::Or(pair) = &condition.shape {
            pair.iter().for_each(|part| self.question_a_bare_roll(part));
        }
        let Some(middle) = self.bare_roll(condition) else { return };
        let mistake = condition
            .at
            .mistake(format!(
                "{} is always true as a test, because a roll is never 0.",
                self.subject(condition.at)
            ))
            .fix(
                &format!("To pass on {middle} or more"),
                format!("{} >= {middle}", self.source.at(condition.at)),
            )
            .fix("To pass every time", "True");
        self.ambiguous(mistake);
    }

    /// `count(n, d6)` has no target either, and may be meant as a sum.
    pub(super) fn question_a_bare_count(&mut self, times: &Expr, each: &Expr, at: Span) {
        let Some(middle) = self.bare_roll(each) else { return };
        let [times, each] = [times, each].map(|expr| self.source.at(expr.at));
        let mistake = at
            .mistake(format!("`{each}` is always true as a test, so this counts every die."))
            .fix(
                &format!("To count those of {middle} or more"),
                format!("count({times}, {each} >= {middle})"),
            )
            .fix("To add them up", format!("total({times}, {each})"));
        self.ambiguous(mistake);
    }

    /// `chance(0.5)` is a half to anybody who thinks in shares.
    pub(super) fn question_a_share(&mut self, written: &Expr, percent: &Term) {
        let text = self.operand(written);
        let as_percent = match &written.shape {
            Shape::Decimal(digits, scale) if (1..*scale).contains(digits) => {
                match *digits as f64 * 100.0 / *scale as f64 {
                    percent @ 1.0.. => Some(percent.to_string()),
                    _ => Some(format!("100 * {text}")),
                }
            }
            Shape::Arithmetic(Operator::Over, pair) => match pair.each_ref().map(Expr::whole) {
                // `100 / 216` is a percentage already.
                [Some(over @ 1..), Some(under)] if over < under && over != 100 => {
                    Some(format!("100 * {over} / {under}"))
                }
                _ => return,
            },
            _ => None,
        };
        let (is_written, origin) = (as_percent.is_some(), self.out.origin(percent));
        if !is_written && self.kind(percent) != Kind::Fraction {
            return;
        }
        let message = format!(
            "`chance` takes a percentage, so `{}` can be read in two ways.",
            self.source.at(written.at)
        );
        let readings = [
            ("For a fraction of the time", as_percent.unwrap_or_else(|| format!("100 * {text}"))),
            ("For less than 1 time in 100", format!("100 * {text} / 100")),
        ];
        let mistake = readings.into_iter().fold(
            written.at.mistake(message),
            |mistake, (reading, percent)| {
                mistake.fix_by(reading, format!("chance({percent})"), vec![(written.at, percent)])
            },
        );
        self.ambiguous_if(mistake, move |checked| {
            is_written
                || checked.starts_as_a_share(&origin)
                || checked.bounds(&origin).is_some_and(|(_, most)| most <= 1.0)
        });
    }

    /// Each run of tests of the same dice.
    fn runs<'e>(&self, tests: impl Iterator<Item = &'e Expr>) -> Vec<Vec<Test<'e>>> {
        let mut runs: Vec<Vec<Test>> = vec![vec![]];
        for test in tests.map(Test::new) {
            let is_same = |a: &Expr, b: &Expr| {
                self.source.at(a.at).eq_ignore_ascii_case(self.source.at(b.at))
            };
            // Two rolls with modifiers of their own are made by two units.
            let may_be_one = |a: &Test, b: &Test| {
                is_same(a.roll, b.roll) || is_same(a.roll, b.dice) || is_same(a.dice, b.roll)
            };
            match (runs.last_mut(), test) {
                (Some(run), Some(test))
                    if run.first().is_none_or(|first| may_be_one(first, &test)) =>
                {
                    run.push(test)
                }
                (_, test) => runs.push(Vec::from_iter(test)),
            }
        }
        runs.retain(|run| run.len() > 1);
        runs
    }

    /// The results that a run of tests shares out between them, if no two take the same.
    fn shared_out(&self, run: &[Test], comparison: Comparison) -> Option<Vec<String>> {
        let written = |test: &Test| self.source.at(test.roll.at).to_lowercase();
        if run.iter().any(|test| written(test) != written(&run[0])) {
            return None;
        }
        let results = if run.iter().all(|test| test.comparison == comparison) {
            Vec::from_iter(run.iter().map(|test| self.source.at(test.target.at).to_owned()))
        } else {
            let faces = run.iter().map(Test::faces).collect::<Option<Vec<_>>>();
            faces
                .filter(|_| comparison == Comparison::Equal)?
                .concat()
                .iter()
                .map(i64::to_string)
                .collect()
        };
        let is_new = |at: usize| !results[..at].contains(&results[at]);
        (0..results.len()).all(is_new).then_some(results)
    }

    fn doubt_a_second_roll(&mut self, run: &[Test]) {
        let is_the_same =
            |test: &Test| self.source.at(test.whole.at) == self.source.at(run[0].whole.at);
        if let Some(Test { dice, .. }) = run.iter().find(|test| !is_the_same(test)) {
            self.doubt_a_new_roll(dice);
        }
    }

    pub(super) fn doubt_a_new_roll(&mut self, roll: &Expr) {
        let written = self.source.at(roll.at);
        let mistake =
            roll.at.mistake(format!("This `{written}` is a new roll, not the one before it."));
        self.warn(
            mistake
                .hint(format!("To test one roll twice, keep it first, as in `score = {written}`.")),
        );
    }

    /// `d6 == 4 or d6 == 5` is one roll in a rulebook, and so is `d6 != 4 and d6 != 5`.
    pub(super) fn question_joined_rolls(&mut self, parts: &[&Expr], is_both: bool) {
        let (comparison, among, joint) = if is_both {
            (Comparison::Unequal, "not in", "all")
        } else {
            (Comparison::Equal, "in", "any")
        };
        for run in self.runs(parts.iter().copied()) {
            let Some(results) = self.shared_out(&run, comparison) else {
                // "A natural 1 always misses" is written with `and` and `!=`.
                let may_be_one = !is_both || run.iter().any(|test| test.comparison == comparison);
                if may_be_one && run.iter().any(|test| test.comparison != run[0].comparison) {
                    self.doubt_a_second_roll(&run);
                }
                continue;
            };
            let tests =
                Vec::from_iter(run.iter().map(|test| self.source.at(test.whole.at))).join(", ");
            let mistake = self
                .two_ways(run[0].whole.at.to(run[run.len() - 1].whole.at))
                .fix(
                    "For one roll",
                    format!("{} {among} [{}]", self.source.at(run[0].roll.at), results.join(", ")),
                )
                .fix("For a new roll in each test", format!("{joint}([{tests}])"));
            self.ambiguous(mistake);
        }
    }

    /// `if d6 == 1:` over `elif d6 == 2:` is a table in a rulebook, with one roll.
    pub(super) fn question_rolling_again(&mut self, branches: &[(Expr, Block)], opening: Span) {
        for run in self.runs(branches.iter().map(|(condition, _)| condition)) {
            let is_a_table = run.iter().all(|test| test.comparison == Comparison::Equal);
            if !is_a_table || self.shared_out(&run, Comparison::Equal).is_none() {
                self.doubt_a_second_roll(&run);
                continue;
            }
            let (name, roll) = (self.unused_name("score"), self.source.at(run[0].roll.at));
            let kept =
                (opening.before(), format!("{name} = {roll}\n{}", self.source.margin(opening)));
            let once =
                [kept].into_iter().chain(run.iter().map(|test| (test.roll.at, name.clone())));
            let afresh = run[1..].iter().map(|test| {
                (test.whole.at, format!("count(1, {})", self.source.at(test.whole.at)))
            });
            let afresh = Vec::from_iter(afresh);
            let mistake = run[1]
                .roll
                .at
                .mistake(format!(
                    "This `{roll}` can be read in two ways: as the roll above, or as a new one."
                ))
                .fix_by(
                    "To keep one roll for every branch",
                    format!("{name} = {roll}"),
                    once.collect(),
                )
                .fix_by("For a new roll in each branch", afresh[0].1.clone(), afresh);
            self.ambiguous(mistake);
        }
    }
}
