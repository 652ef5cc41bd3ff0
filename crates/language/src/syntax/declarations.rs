//! The lines that Python does not have: `rules`, `about`, `input`, `measure` and `unit`.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Expr, InputLine, Name, Range, Says, Shape, UnitBlock};
use crate::mistake::Done;

impl Cursor<'_> {
    /// What follows `word`.
    pub(super) fn declaration(&mut self, word: &str) -> Done<Says> {
        match word {
            "input" => self.input(),
            "measure" => self.measure(),
            "rules" => Ok(Says::Title(self.needed_text("Write `rules \"Musket duel\"`.")?)),
            _ => Ok(Says::About(self.needed_text("Write `about \"A note for readers\"`.")?)),
        }
    }

    fn needed_text(&mut self, hint: &str) -> Done<Name> {
        self.text().ok_or_else(|| self.wanted("a text in quotes", hint))
    }

    fn input(&mut self) -> Done<Says> {
        const HINT: &str = "Write `input attacks = 4 in 1..20 \"Attacks\"`.";
        let name = self.name(HINT)?;
        self.expect("=", HINT)?;
        let default = self.sum()?;
        let mut range = None;
        if self.take("in") {
            let first = self.sum()?;
            range = Some(if self.take("..") {
                Range::Between(first, self.sum()?)
            } else {
                Range::Among(first)
            });
        }
        let label = self.text();
        if *self.peek() != Token::Newline {
            return Err(self.wanted("a range, a label or the end of the line", HINT));
        }
        Ok(Says::Input(InputLine { name, default, range, label }.into()))
    }

    fn measure(&mut self) -> Done<Says> {
        const HINT: &str = "Write `measure losses = french.hits \"French losses\"`.";
        let mut key = self.name(HINT)?;
        // With no `=`, it measures what its key names.
        let mut own = Shape::Name(key.text.clone());
        if self.take(".") {
            let field = self.name(HINT)?;
            own = Shape::Field(Expr { shape: own, at: key.at }.into(), field.clone());
            key = Name { text: format!("{}.{}", key.text, field.text), at: key.at.to(field.at) };
        }
        let value = if matches!(self.peek(), Token::Newline | Token::Text(_)) {
            Expr { shape: own, at: key.at }
        } else {
            self.expect("=", HINT)?;
            self.expression()?
        };
        Ok(Says::Measure { key, value, label: self.phrase()? })
    }

    pub(super) fn unit(&mut self) -> Done<Says> {
        const HINT: &str = "Write `unit russian \"Russian line\" like french:`.";
        let at = self.skip();
        let (name, mut label) = (self.name(HINT)?, self.text());
        let like = if self.take("like") { Some(self.name(HINT)?) } else { None };
        label = label.or_else(|| self.text());
        let body = if like.is_some() && *self.peek() == Token::Newline {
            self.skip();
            vec![]
        } else {
            self.block(at)?
        };
        Ok(Says::Unit(UnitBlock { name, label, like, body }.into()))
    }
}
