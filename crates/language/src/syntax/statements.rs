//! Statements and blocks.

use sandtable_words::nearest;

use super::cursor::Cursor;
use super::expressions::operator;
use super::lexer::Token;
use super::{Block, Function, Phrase, Piece, Says, Shape, Statement, refusals};
use crate::mistake::{Done, Mistake, Reach, Span, bail};

const OPENINGS: [&str; 26] = [
    "if", "elif", "else", "while", "for", "def", "return", "global", "break", "continue", "pass",
    "rules", "about", "input", "unit", "each", "end", "measure", "say", "headline", "track",
    "section", "aim", "roster", "army", "battle",
];

fn else_with_a_condition(at: Span) -> Mistake {
    at.mistake("`else` takes no condition.").hint("Write `elif condition:`.")
}

impl Cursor<'_> {
    pub(super) fn statement(&mut self) -> Done<Statement> {
        let at = self.here();
        let says = match self.opening() {
            Some("if") => self.choice()?,
            Some("else") if self.is_at_else_if() => return Err(else_with_a_condition(at)),
            Some(word @ ("elif" | "else")) => {
                bail!(at, "This `{word}` has no `if`.";
                    hint: "Line it up under its `if`, straight after that block.");
            }
            Some("while") => {
                self.skip();
                Says::While(self.expression()?, self.loop_body(at)?)
            }
            Some("for") => {
                self.skip();
                let target = self.several(Self::path)?;
                self.expect("in", "Write `for i in range(3):`.")?;
                Says::For(target, self.several(Self::expression)?, self.loop_body(at)?)
            }
            Some("def") => self.function()?,
            Some("each") => {
                self.skip();
                self.expect(
                    "turn",
                    "Write `each turn:`. For each item of a list, write `for x in items:`.",
                )?;
                Says::EachTurn(self.loop_body(at)?)
            }
            Some("unit") => self.unit()?,
            Some("roster") => self.roster()?,
            Some("army") => self.army()?,
            Some("battle") => self.battle()?,
            _ => return self.line(),
        };
        Ok(Statement { says, at })
    }

    /// The word that starts a statement, unless it is being used as a name.
    fn opening(&self) -> Option<&'static str> {
        let word = OPENINGS.into_iter().find(|word| *word == self.spelling())?;
        let is_a_name = match self.ahead(1) {
            next if ["track", "roster", "army"].contains(&word) => !self.is_a_name(next),
            next if word == "battle" => {
                !self.is_a_name(next) && !self.is_before("from") && !self.is_before(":")
            }
            next if word == "aim" => !self.is_a_name(next) && !matches!(next, Token::Text(_)),
            next if word == "section" => !matches!(next, Token::Text(_)),
            Token::Sign("[" | "(") => !["end", "say"].contains(&word),
            Token::Sign(sign) => [".", ","].contains(sign) || sign.ends_with('='),
            _ => false,
        };
        (!self.is_at_a_name() || !is_a_name).then_some(word)
    }

    /// A statement with no block.
    fn line(&mut self) -> Done<Statement> {
        let at = self.here();
        let says = match self.opening() {
            Some(word) => {
                self.skip();
                self.after(word, at)?
            }
            None => self.assignment()?,
        };
        if *self.peek() != Token::Newline {
            return Err(self
                .stray("the end of the line", "An operator or a comma may be missing before it."));
        }
        self.skip();
        Ok(Statement { says, at })
    }

    fn after(&mut self, word: &str, at: Span) -> Done<Says> {
        Ok(match word {
            "break" => Says::Break,
            "continue" => Says::Continue,
            "pass" => Says::Pass,
            "return" if *self.peek() == Token::Newline => Says::Return(None),
            "return" => Says::Return(Some(self.several(Self::expression)?)),
            "global" => {
                let mut names = vec![];
                while names.is_empty() || self.take(",") {
                    names.push(self.name("Write `global hits`.")?);
                }
                Says::Global(names)
            }
            "end"
                if *self.peek() == Token::Newline
                    || ["if", "for", "while"].contains(&self.spelling()) =>
            {
                bail!(at, "`end` ends the trial, so it needs an outcome.";
                    hint: "Write `end \"Attacker wins\"`. A block needs no `end`: it stops where its indentation does.");
            }
            "end" => Says::End { key: self.wording()?, label: self.phrase()? },
            "say" => Says::Say(self.wording()?),
            "rules" | "about" | "input" | "measure" | "headline" | "track" | "section" | "aim" => {
                self.declaration(word)?
            }
            _ => {
                bail!(at, "`{word}` must start a line of its own.";
                    hint: "Put it on the next line, indented.");
            }
        })
    }

    /// A text with braces, or any expression.
    fn wording(&mut self) -> Done<Phrase> {
        let brackets = usize::from(self.spelling() == "(");
        let is_alone = match self.ahead(brackets + 1) {
            Token::Sign(")") => brackets == 1 && *self.ahead(3) == Token::Newline,
            next => brackets == 0 && matches!(next, Token::Newline | Token::Text(_)),
        };
        if is_alone && matches!(self.ahead(brackets), Token::Text(_)) {
            self.take("(");
            if let Some(phrase) = self.phrase()? {
                self.take(")");
                return Ok(phrase);
            }
        }
        let value = self.expression()?;
        Ok(Phrase { at: value.at, pieces: vec![Piece::Value(value)] })
    }

    fn assignment(&mut self) -> Done<Says> {
        let mut value = self.several(Self::expression)?;
        if let Some(operator) = self.spelling().strip_suffix('=').and_then(operator) {
            self.skip();
            return Ok(Says::Update(value, operator, self.several(Self::expression)?));
        }
        let mut targets = vec![];
        while self.take("=") {
            targets.push(std::mem::replace(&mut value, self.several(Self::expression)?));
        }
        if !targets.is_empty() {
            return Ok(Says::Assign(targets, value));
        }
        if let Shape::Name(word) = &value.shape
            && *self.peek() != Token::Newline
        {
            let near = nearest(word, &OPENINGS).first().map(|near| match *near {
                "section" => "Write `section \"Weather\"`, with the title in quotes.".to_owned(),
                near => format!("Did you mean `{near}`?"),
            });
            let hint = refusals::opening(word).map(str::to_owned).or(near);
            // A short word, such as the `to` of `to hit`, is one slip from some keyword.
            if hint.is_none() || (word.len() < 4 && refusals::opening(word).is_none()) {
                self.refuse_spaces(value.at, &["=", "+=", "-="])?;
            }
            return Err(value
                .at
                .mistake(format!("A line cannot start with `{word}` like this."))
                .hint(hint.unwrap_or_else(|| {
                    "Set a variable with `name = value`, with no spaces in the name. A comment starts with #.".to_owned()
                })));
        }
        Ok(Says::Expression(value))
    }

    pub(super) fn is_at_else_if(&self) -> bool {
        self.spelling() == "else" && self.is_before("if")
    }

    fn is_before(&self, word: &str) -> bool {
        self.tokens.get(self.next + 1).is_some_and(|(_, at)| self.source.at(*at) == word)
    }

    fn choice(&mut self) -> Done<Says> {
        let mut branches = vec![];
        while branches.is_empty() || self.spelling() == "elif" {
            let (start, at) = (self.next, self.skip());
            match self.expression().and_then(|condition| Ok((condition, self.block(at)?))) {
                Ok(branch) => branches.push(branch),
                Err(mistake) if branches.is_empty() => return Err(mistake),
                // The branches so far stand, and this one is read again as a broken line.
                Err(mistake) => {
                    self.note(mistake);
                    self.next = start;
                    return Ok(Says::If(branches, vec![]));
                }
            }
        }
        let at = self.here();
        if !self.take("else") {
            return Ok(Says::If(branches, vec![]));
        }
        if !matches!(self.peek(), Token::Sign(":") | Token::Newline) {
            return Err(else_with_a_condition(self.since(at)));
        }
        Ok(Says::If(branches, self.block(at)?))
    }

    fn function(&mut self) -> Done<Says> {
        const HINT: &str = "Write `def fire(firer, target):`.";
        let at = self.skip();
        let name = self.name(HINT)?;
        self.refuse_spaces(name.at, &["("])?;
        self.expect("(", HINT)?;
        let parameters = self.until(")", |cursor| {
            let name = cursor.name(HINT)?;
            let (what, hint) = match cursor.spelling() {
                "=" => ("A default for a parameter", "Give the value in every call."),
                ":" => ("A type for a parameter", "Types are worked out for you, so leave it out."),
                _ => return Ok(name),
            };
            Err(cursor
                .here()
                .mistake(format!("{what} is not part of the rules language."))
                .hint(hint))
        })?;
        Ok(Says::Function(Function { name, parameters, body: self.block(at)? }))
    }

    fn loop_body(&mut self, opened: Span) -> Done<Block> {
        let body = self.block(opened)?;
        if self.spelling() != "else" {
            return Ok(body);
        }
        Err(self
            .here()
            .mistake("An `else` after a loop is not part of the rules language.")
            .hint("If it belongs to an `if` in the loop, line it up under that."))
    }

    /// The colon and what follows it.
    pub(super) fn block(&mut self, opened: Span) -> Done<Block> {
        let word = self.source.at(opened);
        if !self.take(":") {
            let mistake = self.stray("a colon", &format!("End the `{word}` line with `:`."));
            if (self.peek(), self.ahead(1)) != (&Token::Newline, &Token::Indent) {
                return Err(mistake);
            }
            self.note(mistake);
        }
        if *self.peek() != Token::Newline {
            return Ok(vec![self.line()?]);
        }
        self.skip();
        if *self.peek() == Token::Indent {
            return Ok(self.indented());
        }
        let is_last = matches!(self.peek(), Token::Dedent | Token::End);
        let is_flat = !is_last && self.tokens.iter().all(|(token, _)| *token != Token::Indent);
        let mistake = if is_flat {
            opened
.mistake("No line is indented, so the indentation may have been lost in pasting.")
.hint(format!("Put four spaces before each line that belongs to this `{word}`. On a forum, post a script in code tags."))
        } else {
            opened.mistake(format!("Nothing is indented under this `{word}`.")).hint(
                "Put four more spaces before the lines that belong to it, or write `pass` there.",
            )
        };
        let opens_a_block = |pair: &&[(Token, Span)]| {
            (&pair[0].0, &pair[1].0) == (&Token::Sign(":"), &Token::Newline)
        };
        // The lines of a function or a unit mean something else outside it.
        let is_lost = ["def", "unit", "army", "battle"].contains(&word)
            || (is_flat && self.tokens.windows(2).filter(opens_a_block).count() > 1);
        self.note(mistake.reaching(if is_lost { Reach::Script } else { Reach::Line }));
        self.has_lost_a_block = true;
        Ok(vec![Statement { says: Says::Broken(vec![], vec![]), at: opened }])
    }
}
