//! Expressions, from the loosest operator to the tightest, as in Python.

use super::cursor::{Cursor, truth};
use super::lexer::Token;
use super::tree::Name;
use super::{
    Clause, Comparison, Comprehension, Expr, Operator, Phrase, Piece, Relation, Shape, layout,
    quotes,
};
use crate::mistake::{Done, Span};

type Part<'a> = fn(&mut Cursor<'a>) -> Done<Expr>;

pub(super) fn operator(sign: &str) -> Option<Operator> {
    Some(match sign {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Over,
        "//" => Operator::Divide,
        "%" => Operator::Remainder,
        "**" => Operator::Power,
        _ => return None,
    })
}

impl<'a> Cursor<'a> {
    fn made(&self, start: Span, shape: Shape) -> Expr {
        Expr { shape, at: self.since(start) }
    }

    fn within(&mut self, part: Part<'a>) -> Done<Expr> {
        let depth = self.depth;
        self.deepen()?;
        let expr = part(self);
        self.depth = depth;
        expr
    }

    /// One value, or several with commas between them as a list.
    pub(super) fn several(&mut self, part: Part<'a>) -> Done<Expr> {
        let first = self.within(part)?;
        if self.spelling() != "," {
            return Ok(first);
        }
        let (start, mut items) = (first.at, vec![first]);
        while self.take(",") {
            items.push(self.within(part)?);
        }
        Ok(self.made(start, Shape::List(items)))
    }

    pub(super) fn expression(&mut self) -> Done<Expr> {
        self.within(|cursor| {
            let value = cursor.either()?;
            if !cursor.take("if") {
                return Ok(value);
            }
            let (start, condition) = (value.at, cursor.either()?);
            cursor.expect("else", "Write `x if condition else y`.")?;
            let other = cursor.expression()?;
            Ok(cursor.made(start, Shape::Choose([condition, value, other].into())))
        })
    }

    /// Parts joined from the left by any of `signs`.
    fn joined(&mut self, signs: &[&'static str], part: Part<'a>) -> Done<Expr> {
        let mut left = part(self)?;
        while let Some(sign) = signs.iter().find(|sign| self.take(sign)) {
            self.deepen()?;
            self.refuse_a_suffix(sign, left.at)?;
            let depth = self.depth;
            let (start, pair) = (left.at, Box::new([left, part(self)?]));
            self.depth = depth;
            let shape = match operator(sign) {
                Some(operator) => Shape::Arithmetic(operator, pair),
                None if *sign == "and" => Shape::And(pair),
                None => Shape::Or(pair),
            };
            left = self.made(start, shape);
        }
        Ok(left)
    }

    /// `4+` and `30%`, as a rulebook prints them.
    fn refuse_a_suffix(&self, sign: &str, start: Span) -> Done<()> {
        let is_last =
            *self.peek() == Token::Newline || [")", "]", ",", ":"].contains(&self.spelling());
        let at = self.since(start);
        let before = self.source.at(Span { end: at.end - sign.len(), ..at }).trim_end();
        let hint = match sign {
            "+" if is_last => {
                format!("For a roll of {before} or more, write `>= {before}` after the die.")
            }
            "%" if is_last => format!("Leave it out: `chance({before})` is {before} times in 100."),
            _ => return Ok(()),
        };
        Err(at.mistake(format!("Nothing follows this `{sign}`.")).hint(hint))
    }

    fn either(&mut self) -> Done<Expr> {
        self.joined(&["or"], |cursor| cursor.joined(&["and"], Self::denial))
    }

    fn denial(&mut self) -> Done<Expr> {
        let start = self.here();
        if !self.take("not") {
            return self.comparison();
        }
        let denied = self.within(Self::denial)?;
        Ok(self.made(start, Shape::Not(denied.into())))
    }

    fn comparison(&mut self) -> Done<Expr> {
        let (first, mut rest) = (self.sum()?, vec![]);
        while let Some(relation) = self.relation()? {
            self.deepen()?;
            rest.push((relation, self.sum()?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.made(first.at, Shape::Compare(first.into(), rest))
        })
    }

    fn relation(&mut self) -> Done<Option<Relation>> {
        let relation = match self.spelling() {
            "==" => Relation::Is(Comparison::Equal),
            "!=" => Relation::Is(Comparison::Unequal),
            "<" => Relation::Is(Comparison::Less),
            "<=" => Relation::Is(Comparison::AtMost),
            ">" => Relation::Is(Comparison::More),
            ">=" => Relation::Is(Comparison::AtLeast),
            "in" => Relation::In,
            "not" => Relation::NotIn,
            _ => return Ok(None),
        };
        self.skip();
        if relation == Relation::NotIn {
            self.expect("in", "Write `x not in items`, or `x != y`.")?;
        }
        Ok(Some(relation))
    }

    pub(super) fn sum(&mut self) -> Done<Expr> {
        self.joined(&["+", "-"], |cursor| cursor.joined(&["*", "/", "//", "%"], Self::signed))
    }

    fn signed(&mut self) -> Done<Expr> {
        let start = self.here();
        if self.take("+") {
            return self.within(Self::signed);
        }
        if !self.take("-") {
            return self.power();
        }
        let number = self.within(Self::signed)?;
        Ok(self.made(start, Shape::Negative(number.into())))
    }

    fn power(&mut self) -> Done<Expr> {
        let base = self.path()?;
        if !self.take("**") {
            return Ok(base);
        }
        let (start, pair) = (base.at, [base, self.within(Self::signed)?]);
        Ok(self.made(start, Shape::Arithmetic(Operator::Power, pair.into())))
    }

    /// A value with its fields, methods and items.
    pub(super) fn path(&mut self) -> Done<Expr> {
        let mut value = self.atom()?;
        loop {
            let start = value.at;
            let shape = if self.take("[") {
                self.item_of(value)?
            } else if self.take(".") {
                // A roster's column may be headed with any word, as `Def` often is.
                let name = match self.peek().clone() {
                    Token::Name(text) => Name { text, at: self.skip() },
                    _ => self.name("A field follows the dot, as in `french.hits`.")?,
                };
                if self.take("(") {
                    Shape::Method(value.into(), name, self.arguments()?)
                } else {
                    Shape::Field(value.into(), name)
                }
            } else {
                return Ok(value);
            };
            self.deepen()?;
            value = self.made(start, shape);
        }
    }

    fn item_of(&mut self, list: Expr) -> Done<Shape> {
        let mut parts = [None, None, None];
        let mut colons = 0;
        loop {
            if self.spelling() != ":" && (colons == 0 || self.spelling() != "]") {
                parts[colons] = Some(self.expression()?);
            }
            if colons == 2 || !self.take(":") {
                break;
            }
            colons += 1;
        }
        self.expect("]", "A cell of a table is `table[row][column]`.")?;
        Ok(match parts {
            [Some(place), ..] if colons == 0 => Shape::Index([list, place].into()),
            parts => Shape::Slice(list.into(), parts.into()),
        })
    }

    fn arguments(&mut self) -> Done<Vec<Expr>> {
        self.until(")", |cursor| {
            let start = cursor.here();
            if !cursor.is_at_a_name() || *cursor.ahead(1) != Token::Sign("=") {
                return cursor.item(true);
            }
            let name = cursor.name("")?;
            cursor.skip();
            let value = cursor.expression()?;
            Ok(cursor.made(start, Shape::Named(name, value.into())))
        })
    }

    /// A value, or a comprehension without its brackets.
    fn item(&mut self, is_lazy: bool) -> Done<Expr> {
        let (item, mut clauses) = (self.expression()?, vec![]);
        let depth = self.depth;
        loop {
            clauses.push(if self.take("for") {
                let target = self.several(Self::path)?;
                self.expect("in", "Write `[x + 1 for x in items]`.")?;
                Clause::For(target, self.within(Self::either)?)
            } else if !clauses.is_empty() && self.take("if") {
                Clause::If(self.within(Self::either)?)
            } else {
                break;
            });
            self.deepen()?;
        }
        self.depth = depth;
        if clauses.is_empty() {
            return Ok(item);
        }
        Ok(self
            .made(item.at, Shape::Comprehension(Comprehension { item, clauses, is_lazy }.into())))
    }

    fn atom(&mut self) -> Done<Expr> {
        let start = self.here();
        let shape = match self.peek().clone() {
            Token::Whole(number) => Shape::Whole(number),
            Token::Decimal(digits, scale) => Shape::Decimal(digits, scale),
            Token::Dice(count, Some(sides)) => {
                Shape::Dice(count, Expr { shape: Shape::Whole(sides), at: start }.into())
            }
            Token::Notation(dice) => Shape::Notation(dice),
            Token::Dice(count, None) => {
                self.skip();
                let sides = self.within(Self::atom)?;
                return Ok(self.made(start, Shape::Dice(count, sides.into())));
            }
            Token::Text(inside) => {
                let text = quotes::unescaped(self.source.at(inside));
                self.texts.entry(text.clone()).or_insert(start.start);
                Shape::Text(text)
            }
            Token::Sign("(" | "[" | "{") => return self.bracketed(),
            _ if self.is_at_a_name() => return self.named(),
            Token::Sign("//") => {
                return Err(self.wanted("a value", "`//` divides. A comment starts with #."));
            }
            _ => Shape::Truth(truth(self.spelling()).ok_or_else(|| {
                self.wanted("a value", "A value is a number, a roll, a name, a text or a list.")
            })?),
        };
        Ok(Expr { shape, at: self.skip() })
    }

    fn named(&mut self) -> Done<Expr> {
        let name = self.name("")?;
        let start = name.at;
        let shape = if self.take("(") {
            Shape::Call(name, self.arguments()?)
        } else if name.text == "dice"
            && let Some(dice) = self.text()
        {
            Shape::DiceText(dice.text)
        } else {
            Shape::Name(name.text)
        };
        Ok(self.made(start, shape))
    }

    fn bracketed(&mut self) -> Done<Expr> {
        let start = self.here();
        if self.take("{") {
            let pairs = self.until("}", |cursor| {
                let key = cursor.expression()?;
                cursor.expect(":", "A table is written `{\"raw\": 5, \"veteran\": 3}`, and a list in square brackets.")?;
                Ok((key, cursor.expression()?))
            })?;
            let (keys, values) = pairs.into_iter().unzip();
            return Ok(self.made(start, Shape::Table(keys, values)));
        }
        let is_round = self.spelling() == "(";
        self.skip();
        let mut is_list = false;
        let mut items = self.until(if is_round { ")" } else { "]" }, |cursor| {

            let item = cursor.item(is_round)?;
            let is_bare = matches!(&item.shape, Shape::Comprehension(inner) if inner.item.at.start == item.at.start);
            is_list |= cursor.spelling() == "," || !(is_round || is_bare);
            Ok(item)
        })?;
        let only = items.pop_if(|_| !is_list);
        Ok(self.made(start, only.map_or(Shape::List(items), |only| only.shape)))
    }

    /// A text with values in braces, if a text is next.
    pub(super) fn phrase(&mut self) -> Done<Option<Phrase>> {
        let Token::Text(inside) = *self.peek() else { return Ok(None) };
        let mut pieces = vec![];
        for piece in quotes::pieces(&self.source.text, inside)? {
            pieces.push(match piece {
                Piece::Words(words) => Piece::Words(words),
                Piece::Value(within) => {
                    let mut mistakes = vec![];
                    let tokens = layout::unindented(&self.source.text, within, &mut mistakes);
                    mistakes.into_iter().try_for_each(Err)?;
                    let mut inner = Cursor::new(self.source, tokens, self.texts);
                    let value = inner.expression()?;
                    if *inner.peek() != Token::End {
                        return Err(inner
                            .stray("the closing brace", "Braces hold one value, as in {hits}."));
                    }
                    Piece::Value(value)
                }
            });
        }
        Ok(Some(Phrase { pieces, at: self.skip() }))
    }
}
