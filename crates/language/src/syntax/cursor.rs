//! The parser's place among the tokens.

use std::collections::BTreeMap;

use super::layout::Tokens;
use super::lexer::Token;
use super::{Name, quotes, refusals};
use crate::limits::MAX_DEPTH;
use crate::mistake::{Done, Mistake, Source, Span};

/// The other words of the language, such as `unit`, may be names too.
const RESERVED: [&str; 15] = [
    "if", "elif", "else", "while", "for", "in", "break", "continue", "pass", "def", "return",
    "global", "and", "or", "not",
];

pub(super) struct Cursor<'a> {
    pub(super) source: &'a Source,
    /// The last is `End`.
    pub(super) tokens: Tokens,
    pub(super) next: usize,
    pub(super) depth: usize,
    pub(super) mistakes: Vec<Mistake>,
    /// A block above was not indented, so where it ends is only a guess.
    pub(super) has_lost_a_block: bool,
    pub(super) texts: &'a mut BTreeMap<String, usize>,
}

pub(super) fn truth(word: &str) -> Option<bool> {
    [true, false].into_iter().find(|truth| word.eq_ignore_ascii_case(&truth.to_string()))
}

impl<'a> Cursor<'a> {
    pub(super) fn new(
        source: &'a Source,
        tokens: Tokens,
        texts: &'a mut BTreeMap<String, usize>,
    ) -> Self {
        Self { source, tokens, next: 0, depth: 0, mistakes: vec![], has_lost_a_block: false, texts }
    }

    pub(super) fn ahead(&self, by: usize) -> &Token {
        self.tokens.get(self.next + by).map_or(&Token::End, |(token, _)| token)
    }

    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    /// The next token, if it is a word or a sign.
    pub(super) fn spelling(&self) -> &str {
        match self.peek() {
            Token::Name(word) => word,
            Token::Sign(sign) => sign,
            _ => "",
        }
    }

    pub(super) fn here(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.saturating_sub(1)].1)
    }

    pub(super) fn skip(&mut self) -> Span {
        let at = self.here();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        at
    }

    pub(super) fn take(&mut self, spelling: &str) -> bool {
        let is_next = self.spelling() == spelling;
        if is_next {
            self.skip();
        }
        is_next
    }

    pub(super) fn expect(&mut self, spelling: &str, hint: &str) -> Done<()> {
        if self.take(spelling) { Ok(()) } else { Err(self.wanted(&format!("`{spelling}`"), hint)) }
    }

    /// The mistake of finding something else where `what` should be.
    pub(super) fn wanted(&self, what: &str, hint: &str) -> Mistake {
        let at = self.here();
        refusals::keyword(self.spelling(), at).unwrap_or_else(|| {
            at.mistake(match self.peek() {
                Token::Newline | Token::End => {
                    format!("This stops short: {what} should come next.")
                }
                _ => format!("This should be {what}."),
            })
            .hint(hint)
        })
    }

    pub(super) fn is_at_a_name(&self) -> bool {
        self.is_a_name(self.peek())
    }

    pub(super) fn is_a_name(&self, token: &Token) -> bool {
        let Token::Name(word) = token else { return false };
        !RESERVED.contains(&word.as_str())
            && truth(word).is_none()
            && refusals::keyword(word, self.here()).is_none()
    }

    pub(super) fn name(&mut self, hint: &str) -> Done<Name> {
        match self.peek() {
            _ if self.is_at_a_name() => {
                Ok(Name { text: self.spelling().to_owned(), at: self.skip() })
            }
            Token::Dice(..) | Token::Notation(_) => Err(self
                .here()
                .mistake(format!(
                    "`{}` is a roll, so it cannot be a name.",
                    self.source.at(self.here())
                ))
                .hint("Choose another name.")),
            _ => Err(self.wanted("a name", hint)),
        }
    }

    /// Fails if the name at `start` goes on in more words, up to one of the signs in `ends`.
    pub(super) fn refuse_spaces(&self, start: Span, ends: &[&str]) -> Done<()> {
        let words = (0..).take_while(|by| matches!(self.ahead(*by), Token::Name(_))).count();
        if words == 0 || !matches!(self.ahead(words), Token::Sign(sign) if ends.contains(sign)) {
            return Ok(());
        }
        let at = start.to(self.tokens[self.next + words - 1].1);
        let joined = Vec::from_iter(self.source.at(at).split_whitespace()).join("_");
        Err(at.mistake("A name cannot have a space in it.").fix("To join its words", joined))
    }

    /// The name, field or number that was taken last.
    pub(super) fn last_operand(&self) -> Option<Span> {
        let mut first = self.next.checked_sub(1)?;
        while first > 1 && self.tokens[first - 1].0 == Token::Sign(".") {
            first -= 2;
        }
        matches!(self.tokens[first].0, Token::Name(_) | Token::Whole(_))
            .then(|| self.since(self.tokens[first].1))
    }

    /// A text, if one is next.
    pub(super) fn text(&mut self) -> Option<Name> {
        let Token::Text(inside) = *self.peek() else { return None };
        Some(Name { text: quotes::unescaped(self.source.at(inside)), at: self.skip() })
    }

    /// Counts one more level of the tree. Whoever calls it restores `depth`.
    pub(super) fn deepen(&mut self) -> Done<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(self
            .here()
            .mistake("This expression is too long.")
            .hint("Split it into smaller steps."))
    }

    /// Items with commas between them, and the bracket that closes them.
    pub(super) fn until<T>(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Done<T>,
    ) -> Done<Vec<T>> {
        let callee = self.next.checked_sub(2).map(|at| self.source.at(self.tokens[at].1));
        let mut items = vec![];
        while !self.take(closing) {
            items.push(item(self)?);
            if self.spelling() != closing && !self.take(",") {
                if items.len() == 1
                    && matches!(callee, Some("count" | "total" | "pool"))
                    && matches!(self.peek(), Token::Dice(..) | Token::Notation(_))
                {
                    let (end, roll) =
                        (self.tokens[self.next - 1].1.end, self.source.at(self.here()));
                    let mistake =
                        self.here().mistake(format!("A comma is missing before `{roll}`."));
                    return Err(mistake.fix_by(
                        "To add it",
                        format!(", {roll}"),
                        vec![(Span { start: end, end }, ",".to_owned())],
                    ));
                }
                return Err(
                    self.stray(&format!("a comma or `{closing}`"), "Put commas between the items.")
                );
            }
        }
        Ok(items)
    }

    /// The same as `wanted`, after a complete value.
    pub(super) fn stray(&self, what: &str, hint: &str) -> Mistake {
        let at = self.here();
        match self.peek() {
            Token::Sign("=") => {
                at.mistake("A single `=` sets a variable.").hint("To compare, write `==`.")
            }
            Token::Sign("..") => {
                let mistake = at.mistake("Two dots give a range only on an `input` line.");
                match (self.last_operand(), self.ahead(1)) {
                    (Some(low), Token::Whole(high)) => mistake.hint(format!(
                        "Here, write `range({}, {})`.",
                        self.source.at(low),
                        high + 1
                    )),
                    _ => mistake.hint("Here, write `range(first, last + 1)`."),
                }
            }
            Token::Dice(..) | Token::Notation(_) => {
                const MESSAGE: &str = "A roll cannot follow straight after a value.";
                match self.last_operand() {
                    Some(times) => {
                        let written =
                            format!("total({}, {})", self.source.at(times), self.source.at(at));
                        times.to(at).mistake(MESSAGE).fix("To add up that many", written)
                    }
                    None => at.mistake(MESSAGE).hint(format!(
                        "To add up several, write `total(n, {})`.",
                        self.source.at(at)
                    )),
                }
            }
            _ => self.wanted(what, hint),
        }
    }
}
