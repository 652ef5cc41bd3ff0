//! Each shape of expression, handed to whatever checks it.

use super::Checker;
use crate::checked::{Form, Term};
use crate::mistake::{Done, Mistake, Span};
use crate::operations::Builtin;
use crate::syntax::{Expr, Operator, Shape};
use crate::types::Kind;

impl<'a> Checker<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Done<Term> {
        let term = self.anything(expr)?;
        if self.kind(&term) != Kind::Nothing {
            return Ok(term);
        }
        Err(expr.at.mistake("This gives no value.").hint(match expr.shape {
            Shape::Method(..) => "It changes the list itself, so put it on a line of its own.",
            _ => "Give the function a `return`, or call it on a line of its own.",
        }))
    }

    /// It may give nothing.
    pub(super) fn anything(&mut self, expr: &'a Expr) -> Done<Term> {
        self.part(expr.at, |checker| checker.shape(&expr.shape, expr.at))
    }

    fn shape(&mut self, shape: &'a Shape, at: Span) -> Done<Term> {
        match shape {
            Shape::Whole(number) => Ok(self.constant(*number, at)),
            Shape::Decimal(digits, scale) => {
                let pair = [*digits, *scale].map(|number| self.constant(number, at));
                Ok(self.apply(Builtin::Exactly(Operator::Over), pair, Kind::Fraction, at))
            }
            Shape::Truth(truth) => Ok(self.truth(Form::Constant((*truth).into()), at)),
            Shape::Text(text) => {
                self.doubt_braces(text, at);
                let word = self.out.text(text);
                let ty = self.out.types.one_of(Kind::Text, [word]);
                Ok(self.term(Form::Constant(word), ty, at))
            }
            Shape::Name(name) => self.named(name, at),
            Shape::Dice(count, sides) => {
                self.question_digits(*count, sides);
                self.dice(*count, sides, at)
            }
            Shape::Notation(dice) => self.notation(*dice, at),
            Shape::DiceText(dice) => Err(at
                .mistake("`dice \"...\"` is only for the default of an `input`.")
                .fix("To roll them here", format!("({dice})"))),
            Shape::List(items) => {
                let items = self.values(items)?;
                self.list(items, at)
            }
            Shape::Table(keys, values) => {
                let pair = [self.values(keys)?, self.values(values)?];
                self.table(pair, at)
            }
            Shape::Comprehension(comprehension) => self.collected(comprehension, at),
            Shape::Negative(number) => {
                let pair = [self.constant(0, at), self.value(number)?];
                self.arithmetic(Operator::Subtract, pair, at)
            }
            Shape::Not(denied) => {
                let denied = self.condition(denied)?;
                Ok(self.truth(Form::Not(denied.into()), at))
            }
            Shape::Arithmetic(operator, pair) => {
                let terms = [self.value(&pair[0])?, self.value(&pair[1])?];
                if *operator == Operator::Multiply {
                    self.question_a_product(pair, &terms);
                    self.question_a_copied_roll(pair, at);
                }
                self.arithmetic(*operator, terms, at)
            }
            Shape::Compare(first, rest) => self.comparisons(first, rest, at),
            Shape::And(pair) => self.both_or_either(pair, true, at),
            Shape::Or(pair) => self.both_or_either(pair, false, at),
            Shape::Choose(parts) => self.choose(parts, at),
            Shape::Field(unit, name) => {
                let unit = self.value(unit)?;
                self.field(unit, name, at)
            }
            Shape::Index(pair) => self.index(pair, at),
            Shape::Slice(list, parts) => self.slice(list, parts, at),
            Shape::Call(name, arguments) => self.call(name, arguments, at),
            Shape::Method(list, name, arguments) => self.method(list, name, arguments, at),
            Shape::Named(name, _) => Err(at
                .mistake(format!(
                    "`{}=` among a call’s values is not part of the rules language.",
                    name.text
                ))
                .hint("Give the values in order, with no names. To compare, write `==`.")),
        }
    }

    pub(super) fn values(&mut self, exprs: &'a [Expr]) -> Done<Vec<Term>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// Whether a term is of a kind. One whose kind is unknown so far becomes so.
    pub(super) fn is(&mut self, term: &Term, kind: Kind) -> bool {
        if self.kind(term) == Kind::Unknown {
            let wanted = self.fresh(kind);
            return self.out.types.unite(term.ty, wanted);
        }
        self.kind(term) == kind
    }

    pub(super) fn whole(&mut self, expr: &'a Expr) -> Done<Term> {
        let mut term = self.value(expr)?;
        self.check_whole(&mut term)?;
        Ok(term)
    }

    pub(super) fn whole_or(
        &mut self,
        expr: Option<&'a Expr>,
        default: i64,
        at: Span,
    ) -> Done<Term> {
        match expr {
            Some(expr) => self.whole(expr),
            None => Ok(self.constant(default, at)),
        }
    }

    pub(super) fn check_whole(&mut self, term: &mut Term) -> Done<()> {
        if self.check_number(term)? == Kind::Fraction { Err(self.fraction(term)) } else { Ok(()) }
    }

    /// Makes a value that may be or hold a symbol fail if it does.
    pub(super) fn refuse_symbols(&mut self, term: &mut Term, kind: Kind) {
        let (at, stand_in) = (term.at, self.stand_in(term.at));
        let mixed = std::mem::replace(term, stand_in);
        *term = self.apply(Builtin::Number, [mixed], kind, at);
    }

    /// `Whole` or `Fraction`.
    pub(super) fn check_number(&mut self, term: &mut Term) -> Done<Kind> {
        if self.kind(term) == Kind::Mixed {
            self.refuse_symbols(term, Kind::Whole);
        }
        let hint = match self.kind(term) {
            Kind::Fraction => return Ok(Kind::Fraction),
            _ if self.is(term, Kind::Whole) => return Ok(Kind::Whole),
            Kind::Unit => "Use one of its fields, as in `french.hits`.",
            Kind::Text => {
                "A number has no quotes. To put a value in a text, use braces: `say \"{hits} hits\"`."
            }
            _ => "Take one item with `[0]`, or use `sum`, `max` or `len`.",
        };
        Err(self.wrong_kind(term, "a number is needed here").hint(hint))
    }

    pub(super) fn fraction(&self, term: &Term) -> Mistake {
        let written = self.source.at(term.at);
        let mistake = term.at.mistake("A whole number is needed here, and this need not be one.");
        match written.parse::<f64>() {
    Ok(number) => mistake.hint(format!(
        "Rounding would make it {}. To keep it exact, make it an `input`, or write {written} where it is used.",
        (number + 0.5).floor()
    )),
    // Of `x /= 2` there is no value to put in a call.
    _ if written.contains('=') => mistake.hint("To round down, divide with `//`."),
    _ => mistake.hint(format!(
        "To keep its decimals, count in thousandths: `round(1000 * ({written}))`. To drop them, write `floor({written})`, or use `ceil` or `round`; a value under 1 may then become 0."
    )),
}
    }
}
