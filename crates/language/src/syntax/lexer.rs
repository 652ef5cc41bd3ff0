//! Characters to tokens, as forums and word processors leave them.

use sandtable_scenario::DiceTerm;
use sandtable_words::{grouped, quoted};

use super::{quotes, refusals};
use crate::limits::MAX_WHOLE;
use crate::mistake::{Done, Mistake, Span};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    Whole(i64),
    Decimal(i64, i64),
    /// How many, and their sides unless those follow in brackets.
    Dice(i64, Option<i64>),
    Notation(DiceTerm),
    /// What stands between the quotes.
    Text(Span),
    /// The indented lines under a `roster`, which are CSV.
    Rows,
    Sign(&'static str),
    Newline,
    Indent,
    Dedent,
    /// What could not be read. Its mistake has been noted.
    Broken,
    End,
}

/// Each before any that it starts with.
const SIGNS: [&str; 43] = [
    "**=", "//=", "**", "//", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "..", "++",
    "&&", "||", "=>", "=<", "<>", ":=", "->", "+", "-", "*", "/", "%", "<", ">", "=", "(", ")",
    "[", "]", "{", "}", ",", ":", ".", ";", "!", "&", "|",
];

const TYPESET: [(&str, &str); 10] = [
    ("−=", "-="),
    ("–=", "-="),
    ("−", "-"),
    ("–", "-"),
    ("‑", "-"),
    ("×", "*"),
    ("÷", "/"),
    ("≥", ">="),
    ("≤", "<="),
    ("≠", "!="),
];

/// What may follow a variable that is called `roster`.
const JOINING: [&str; 7] = ["and", "or", "not", "if", "else", "in", "for"];

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{ad}')
}

pub(super) fn is_blank(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || is_invisible(c))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) struct Lexer<'a> {
    /// The source, up to where this lexer stops.
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a str, within: Span) -> Self {
        Self { text: &source[..within.end], at: within.start }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !fits(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn since(&self, start: usize) -> Span {
        Span { start, end: self.at }
    }

    /// The tokens, and the mistake of each that is `Broken`.
    pub(super) fn all(mut self) -> (Vec<(Token, Span)>, Vec<Mistake>) {
        let (mut tokens, mut mistakes) = (vec![], vec![]);
        while !matches!(tokens.last(), Some((Token::End, _))) {
            let rows = self.rows_under(&tokens);
            tokens.extend(rows.map(|at| (Token::Rows, at)));
            tokens.push(self.next().unwrap_or_else(|mistake| {
                let at = mistake.at;
                mistakes.push(mistake);
                (Token::Broken, at)
            }));
        }
        (tokens, mistakes)
    }

    /// Takes the indented lines that follow, if the line so far opens a roster and ends here.
    fn rows_under(&mut self, tokens: &[(Token, Span)]) -> Option<Span> {
        let mut last = tokens.iter().rev().take(5).skip_while(|it| it.0 == Token::Sign(":"));
        let name = last.find(|it| !matches!(it.0, Token::Text(_)))?;
        let (Token::Name(word), first) = last.next()? else { return None };
        let margin = self.text[..first.start].rsplit('\n').next()?;
        let opens =
            word == "roster" && matches!(&name.0, Token::Name(name) if !JOINING.contains(&&**name));
        let (rest, below) = self.rest().split_once('\n').filter(|_| opens)?;
        let is_code = |line: &str| {
            !line.trim_start_matches(is_blank).is_empty() && !line.trim_start().starts_with('#')
        };
        if is_code(margin) || is_code(rest) {
            return None;
        }
        let depth = |line: &str| line.chars().take_while(|c| is_blank(*c)).count();
        let start = self.at + rest.len() + 1;
        let (mut at, mut end) = (start, start);
        for line in below.split('\n').take_while(|it| !is_code(it) || depth(it) > depth(margin)) {
            end = if is_code(line) { at + line.len() } else { end };
            at += line.len() + 1;
        }
        self.at = if end > start { end } else { self.at };
        (end > start).then_some(Span { start, end })
    }

    fn next(&mut self) -> Done<(Token, Span)> {
        self.take_while(is_blank);
        while self.rest().starts_with("\\\n") {
            self.at += 2;
            self.take_while(is_blank);
        }
        let start = self.at;
        if self.rest().starts_with('#') {
            self.take_while(|c| c != '\n');
        }
        let rest = self.rest();
        let starts_a_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let token = match rest.chars().next() {
            None => Token::End,
            Some('\n') => {
                self.at += 1;
                return Ok((Token::Newline, Span { start, end: start }));
            }
            Some(c) if quotes::is_quote(c) => self.text()?,
            // Every text takes values in braces, so Python's mark for that changes nothing.
            Some('f') if rest[1..].starts_with(quotes::is_quote) => {
                self.at += 1;
                self.text()?
            }
            Some(_) if let Some(dice) = self.notation() => Token::Notation(dice),
            _ if starts_a_number(rest.strip_prefix('.').unwrap_or(rest)) => self.number()?,
            Some(c) if is_in_name(c) => self.word(start, 1)?,
            Some(c) => self.sign(c)?,
        };
        Ok((token, self.since(start)))
    }

    fn text(&mut self) -> Done<Token> {
        let found = quotes::find(self.text, self.at);
        self.at = found
            .as_ref()
            .map_or_else(|_| quotes::past_a_mistake(self.text, self.at), |(_, end)| *end);
        found.map(|(inside, _)| Token::Text(inside))
    }

    /// Dice that keep, drop or explode. Those that could be a name, as `dF` could, are left to the checker.
    fn notation(&mut self) -> Option<DiceTerm> {
        let rest = self.rest();
        let word =
            |from: usize| from + rest[from..].find(|c| !is_in_name(c)).unwrap_or(rest.len() - from);
        let after = &rest[word(0)..];
        let explodes =
            after.starts_with('!') && (!after.starts_with("!=") || after.starts_with("!=="));
        let length = if explodes { word(word(0) + 1) } else { word(0) };
        let is_no_name = explodes || rest.starts_with(|c: char| c.is_ascii_digit());
        let dice = is_no_name.then(|| DiceTerm::read(&rest[..length].to_lowercase()))??;
        (dice.is_fate || dice.explodes || dice.kept().is_some()).then(|| {
            self.at += length;
            dice
        })
    }

    fn sign(&mut self, first: char) -> Done<Token> {
        let mut spellings = SIGNS.into_iter().map(|sign| (sign, sign)).chain(TYPESET);
        let start = self.at;
        let Some((written, sign)) = spellings.find(|(written, _)| self.rest().starts_with(written))
        else {
            self.at += first.len_utf8();
            return Err(refusals::character(first, self.since(start)));
        };
        self.at += written.len();
        let line = || self.text[..start].rsplit('\n').next().unwrap_or_default();
        if sign == ";" && refusals::needs_a_colon(line()) {
            return Err(self
                .since(start)
                .mistake("This line opens a block, so it ends with a colon.")
                .fix("In place of the semicolon", ":"));
        }
        refusals::sign(sign, self.since(start)).map_or(Ok(Token::Sign(sign)), Err)
    }

    fn number(&mut self) -> Done<Token> {
        let start = self.at;
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        let mut digits = self.take_while(is_digit).replace('_', "");
        let has_point =
            self.rest().strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit));
        let mut scale = "1".to_owned();
        if has_point {
            self.at += 1;
            let decimals = self.take_while(is_digit).replace('_', "");
            scale += &"0".repeat(decimals.len());
            digits += &decimals;
        }
        let number = self.whole(&digits, start)?;
        if !self.rest().starts_with(is_in_name) {
            let scale = self.whole(&scale, start)?;
            return Ok(if has_point {
                Token::Decimal(number, scale)
            } else {
                Token::Whole(number)
            });
        }
        match self.word(start, number)? {
            Token::Name(d)
                if d.eq_ignore_ascii_case("d") && self.rest().starts_with('(') && !has_point =>
            {
                Ok(Token::Dice(number, None))
            }
            dice @ Token::Dice(..) if !has_point => Ok(dice),
            _ => Err(refusals::number(&self.text[start..self.at], self.since(start))),
        }
    }

    /// A name, or `count` dice.
    fn word(&mut self, start: usize, count: i64) -> Done<Token> {
        let word = self.take_while(is_in_name);
        match word.strip_prefix(['d', 'D']) {
            Some(sides) if !sides.is_empty() && sides.bytes().all(|c| c.is_ascii_digit()) => {
                Ok(Token::Dice(count, Some(self.whole(sides, start)?)))
            }
            _ => Ok(Token::Name(word.to_owned())),
        }
    }

    fn whole(&self, digits: &str, start: usize) -> Done<i64> {
        digits.parse().ok().filter(|number| *number <= MAX_WHOLE).ok_or_else(|| {
            self.since(start)
                .mistake(format!("{} has too many digits.", quoted(&self.text[start..self.at])))
                .hint(format!("Numbers go up to {}.", grouped(MAX_WHOLE)))
        })
    }
}
