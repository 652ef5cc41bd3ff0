//! The lines that Python does not have: `rules`, `about`, `input`, `section`, `measure`, `track`, `headline`, `aim`, `unit`, `roster`, `army` and `battle`.

use super::cursor::Cursor;
use super::lexer::Token;
use super::tree::{ArmyBlock, Block, FromRoster, RosterBlock, Statement};
use super::{Expr, HeadlineLine, InputLine, MeasureLine, Name, Range, Says, Shape, UnitBlock};
use crate::mistake::Done;
use crate::mistake::{Reach, Span};

impl Cursor<'_> {
    /// What follows `word`.
    pub(super) fn declaration(&mut self, word: &str) -> Done<Says> {
        match word {
            "input" => self.input(),
            "measure" => self
                .measure("Write `measure losses = french.hits \"French losses\"`.")
                .map(Says::Measure),
            "track" => self
                .measure("Write `track red.bases \"Redcoats\"`, or `track left = len(army)`.")
                .map(Says::Track),
            "section" => Ok(Says::Section(
                self.needed_text("Write `section \"Weather\"`.")?,
                self.take("folded"),
            )),
            "headline" => {
                const HINT: &str = "Write `headline \"rout\", \"retreat\" \"They give way\"` for outcomes, or `headline hits` for a measure.";
                Ok(Says::Headline(self.outcomes_or_measure(HINT)?.into()))
            }
            "aim" => {
                const HINT: &str =
                    "Write `aim most \"pass\"` for an outcome, or `aim least turns` for a measure.";
                let is_most = self.take("most");
                if !is_most && !self.take("least") {
                    return Err(self.wanted("`most` or `least`", HINT));
                }
                Ok(Says::Aim(is_most, self.outcomes_or_measure(HINT)?.into()))
            }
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
        self.refuse_spaces(name.at, &["="])?;
        self.expect("=", HINT)?;
        let (default, early_label) = (self.sum()?, self.text());
        let mut range = None;
        if self.take("in") {
            let first = self.sum()?;
            range = Some(if self.take("..") {
                Range::Between(first, self.sum()?)
            } else {
                Range::Among(first)
            });
        }
        let label = early_label.or_else(|| self.text());
        if *self.peek() != Token::Newline {
            return Err(self.wanted("a range, a label or the end of the line", HINT));
        }
        Ok(Says::Input(InputLine { name, default, range, label }.into()))
    }

    fn measure(&mut self, hint: &str) -> Done<Box<MeasureLine>> {
        let mut key = self.name(hint)?;
        self.refuse_spaces(key.at, &["="])?;
        // With no `=`, it measures what its key names.
        let mut own = Shape::Name(key.text.clone());
        if self.take(".") {
            let field = self.name(hint)?;
            own = Shape::Field(Expr { shape: own, at: key.at }.into(), field.clone());
            key = Name { text: format!("{}.{}", key.text, field.text), at: key.at.to(field.at) };
        }
        let value = if matches!(self.peek(), Token::Newline | Token::Text(_)) {
            Expr { shape: own, at: key.at }
        } else {
            self.expect("=", hint)?;
            self.expression()?
        };
        Ok(MeasureLine { key, value, label: self.phrase()? }.into())
    }

    fn outcomes_or_measure(&mut self, hint: &str) -> Done<HeadlineLine> {
        let Some(first) = self.text() else {
            let mut key = self.name(hint)?;
            if self.take(".") {
                key = Name {
                    text: format!("{}.{}", key.text, self.name(hint)?.text),
                    at: self.since(key.at),
                };
            }
            return Ok(HeadlineLine::Measure(key));
        };
        let mut keys = vec![first];
        while self.take(",") {
            keys.push(self.needed_text(hint)?);
        }
        Ok(HeadlineLine::Outcomes(keys, self.phrase()?))
    }

    pub(super) fn unit(&mut self) -> Done<Says> {
        const HINT: &str = "Write `unit russian \"Russian line\" like french:`.";
        let at = self.skip();
        let (name, mut label) = (self.name(HINT)?, self.text());
        if label.is_none() && !["like", "from"].contains(&self.spelling()) {
            self.refuse_spaces(name.at, &[":"])?;
        }
        let like = if self.take("like") { Some(self.name(HINT)?) } else { None };
        let mut from = None;
        if self.take("from") {
            const HINT: &str = "Write `unit red from units = \"Spearmen\"`.";
            let roster = self.name(HINT)?;
            let row = if self.take("=") { Some(self.needed_text(HINT)?) } else { None };
            if label.is_none() && row.is_none() && matches!(self.peek(), Token::Text(_)) {
                return Err(self.wanted("`=`", HINT));
            }
            from = Some(FromRoster { roster, row });
        }
        label = label.or_else(|| self.text());
        let body =
            if like.is_some() || from.is_some() { self.block_if_any(at)? } else { self.block(at)? };
        Ok(Says::Unit(UnitBlock { name, label, like, from, body }.into()))
    }

    fn block_if_any(&mut self, opened: Span) -> Done<Block> {
        if *self.peek() != Token::Newline || *self.ahead(1) == Token::Indent {
            return self.block(opened);
        }
        self.skip();
        Ok(vec![])
    }

    pub(super) fn roster(&mut self) -> Done<Says> {
        const HINT: &str = "Write `roster units \"Units\":`, and indent its rows under it.";
        self.skip();
        let (name, label) = (self.name(HINT)?, self.text());
        if *self.peek() == Token::Rows {
            let mistake =
                self.since(name.at).mistake("This line opens a block, so it ends with a colon.");
            self.note(mistake.hint(HINT));
        } else {
            self.expect(":", HINT)?;
        }
        if *self.peek() != Token::Rows {
            return Err(self.wanted("indented rows", HINT).reaching(Reach::Script));
        }
        let rows = self.skip();
        self.skip();
        Ok(Says::Roster(RosterBlock { name, label, rows }.into()))
    }

    pub(super) fn battle(&mut self) -> Done<Says> {
        const HINT: &str = "Write `battle from units:`, with the name of its roster.";
        let at = self.skip();
        self.expect("from", HINT)?;
        let roster = self.name(HINT)?;
        if self.spelling() == ":"
            && *self.ahead(1) == Token::Newline
            && *self.ahead(2) != Token::Indent
        {
            self.skip();
        }
        Ok(Says::Battle(roster, self.block_if_any(at)?))
    }

    pub(super) fn army(&mut self) -> Done<Says> {
        const HINT: &str = "Write `army red \"Raiders\" from units up to 500:`.";
        let at = self.skip();
        let (name, label) = (self.name(HINT)?, self.text());
        self.expect("from", HINT)?;
        let (roster, mut limit) = (self.name(HINT)?, None);
        if self.take("up") {
            self.expect("to", HINT)?;
            limit = Some(self.sum()?);
        }
        let (first_line, body) = (self.since(roster.at), self.block_if_any(at)?);
        let list_at = match body.last() {
            Some(Statement { says: Says::Assign(_, copies), .. }) => first_line.to(copies.at),
            _ => first_line,
        };
        Ok(Says::Army(ArmyBlock { name, label, roster, limit, body, list_at }.into()))
    }
}
