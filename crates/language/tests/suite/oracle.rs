//! Brute force: walks a program's tree once for every way that the dice can fall, and merges nothing.

use std::collections::BTreeMap;

use crate::generate::{Expr, OUTCOMES, Program, Statement, TURN_LIMIT, Unit};

const MOST_PATHS: usize = 20_000;

/// By outcome, turn and measure.
pub(crate) type Endings = BTreeMap<(&'static str, i64, i64), f64>;

pub(crate) enum Verdict {
    Ends(Endings),
    Fails,
    TooMany,
}

enum Exit {
    Break,
    Continue,
    Return(i64),
    End(&'static str),
    Fault,
}

struct Trial<'a> {
    program: &'a Program,
    /// Each die so far: its face from 0, and its sides.
    dice: &'a mut Vec<(usize, usize)>,
    rolled: usize,
    variables: [i64; 4],
    /// Of a, b and the two copies.
    hits: [i64; 4],
    own: usize,
    chosen: usize,
    bag: Vec<i64>,
    turn: i64,
}

fn within_bounds(number: i128) -> Result<i64, Exit> {
    if number.abs() < 1 << 53 { Ok(number as i64) } else { Err(Exit::Fault) }
}

impl Trial<'_> {
    fn below(&mut self, sides: usize) -> usize {
        if self.rolled == self.dice.len() {
            self.dice.push((0, sides));
        }
        self.rolled += 1;
        self.dice[self.rolled - 1].0
    }

    fn unit(&self, unit: Unit) -> usize {
        match unit {
            Unit::Named(at) => at,
            Unit::Own => self.own,
            Unit::Copy(at) => 2 + at,
            Unit::Chosen => self.chosen,
        }
    }

    fn binary(&mut self, sign: &str, [first, second]: &[Expr; 2]) -> Result<i64, Exit> {
        let a = self.value(first)?;
        if (sign == "and" && a == 0) || (sign == "or" && a != 0) {
            return Ok(a);
        }
        let (a, b) = (i128::from(a), i128::from(self.value(second)?));
        let down = || (a * b.signum()).checked_div_euclid(b.abs()).ok_or(Exit::Fault);
        within_bounds(match sign {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "//" => down()?,
            "%" => a - b * down()?,
            "<" => (a < b).into(),
            ">=" => (a >= b).into(),
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            "min" => a.min(b),
            "max" => a.max(b),
            _ => b,
        })
    }

    fn value(&mut self, expr: &Expr) -> Result<i64, Exit> {
        Ok(match expr {
            Expr::Number(number) => *number,
            Expr::Variable(at) => self.variables[*at],
            Expr::Field(unit) => self.hits[self.unit(*unit)],
            Expr::Turn => self.turn,
            Expr::Die(sides) => self.below(*sides as usize) as i64 + 1,
            Expr::Chance(percent) => (self.below(100 / *percent as usize) == 0).into(),
            Expr::Pool(true) => self.below(3).max(self.below(3)) as i64 + 1,
            Expr::Pool(false) => self.below(3).min(self.below(3)) as i64 + 1,
            Expr::Pick => [0, 2, 2][self.below(3)],
            Expr::Draw if self.bag.is_empty() => return Err(Exit::Fault),
            Expr::Draw => {
                let at = self.below(self.bag.len());
                self.bag.remove(at)
            }
            Expr::BagSize => self.bag.iter().filter(|chit| **chit == 1).count() as i64,
            Expr::Binary(sign, pair) => self.binary(sign, pair)?,
            Expr::Not(denied) => (self.value(denied)? == 0).into(),
            Expr::Choose(parts) => {
                let holds = self.value(&parts[0])? != 0;
                self.value(&parts[if holds { 1 } else { 2 }])?
            }
            Expr::Twice("any", each) => (self.value(each)? != 0 || self.value(each)? != 0).into(),
            Expr::Twice("count", each) => {
                i64::from(self.value(each)? != 0) + i64::from(self.value(each)? != 0)
            }
            Expr::Twice(_, each) => within_bounds((self.value(each)? + self.value(each)?).into())?,
            Expr::Call(unit, number) => {
                (self.own, self.variables[3]) = (self.unit(*unit), self.value(number)?);
                match self.block(&self.program.function) {
                    Err(Exit::Return(value)) => value,
                    other => return other.map(|()| 0),
                }
            }
        })
    }

    /// Whether the loop goes on.
    fn round(&mut self, body: &[Statement]) -> Result<bool, Exit> {
        match self.block(body) {
            Err(Exit::Break) => Ok(false),
            Ok(()) | Err(Exit::Continue) => Ok(true),
            Err(exit) => Err(exit),
        }
    }

    fn block(&mut self, block: &[Statement]) -> Result<(), Exit> {
        for statement in block {
            match statement {
                Statement::Set(at, value) => self.variables[*at] = self.value(value)?,
                Statement::Add(at, value) => {
                    self.variables[*at] =
                        within_bounds((self.variables[*at] + self.value(value)?).into())?
                }
                Statement::Hit(unit, value) => {
                    let at = self.unit(*unit);
                    self.hits[at] = within_bounds((self.hits[at] + self.value(value)?).into())?;
                }
                Statement::Choose(unit) => self.chosen = self.unit(*unit),
                Statement::Append(value) => {
                    let value = self.value(value)?;
                    self.bag.push(value);
                }
                Statement::If(condition, then, otherwise) => {
                    let holds = self.value(condition)? != 0;
                    self.block(if holds { then } else { otherwise })?;
                }
                Statement::For(body) => _ = self.round(body)? && self.round(body)?,
                Statement::Break => return Err(Exit::Break),
                Statement::Continue => return Err(Exit::Continue),
                Statement::Return(value) => return Err(Exit::Return(self.value(value)?)),
                Statement::End(outcome) => return Err(Exit::End(OUTCOMES[*outcome])),
                Statement::Say(_) => {}
            }
        }
        Ok(())
    }

    fn play(&mut self) -> Result<(), Exit> {
        self.block(&self.program.opening)?;
        while let Some(body) = &self.program.turn
            && self.round(body)?
        {
            if self.turn == TURN_LIMIT {
                return Err(Exit::End("unfinished"));
            }
            self.turn += 1;
        }
        Ok(())
    }
}

pub(crate) fn enumerate(program: &Program) -> Verdict {
    let (mut dice, mut endings) = (vec![], Endings::new());
    for _ in 0..MOST_PATHS {
        let (variables, hits, bag) = ([1, 2, 0, 0], [0, 1, 1, 1], vec![1, 1, 2]);
        let mut trial = Trial {
            program,
            dice: &mut dice,
            rolled: 0,
            variables,
            hits,
            own: 0,
            chosen: 0,
            bag,
            turn: 1,
        };
        let outcome = match trial.play() {
            Ok(()) => "done",
            Err(Exit::End(outcome)) => outcome,
            Err(_) => return Verdict::Fails,
        };
        let measure =
            trial.variables[program.measured.0] * 7 + trial.hits[trial.unit(program.measured.1)];
        *endings.entry((outcome, trial.turn, measure)).or_default() +=
            trial.dice.iter().map(|(_, sides)| 1.0 / *sides as f64).product::<f64>();
        while dice.pop_if(|(face, sides)| *face + 1 == *sides).is_some() {}
        match dice.last_mut() {
            Some((face, _)) => *face += 1,
            None => return Verdict::Ends(endings),
        }
    }
    Verdict::TooMany
}
