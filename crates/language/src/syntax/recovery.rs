//! Goes on after a mistake, from the next line.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Block, Says, Statement};
use crate::limits::MAX_MISTAKES;
use crate::mistake::{Mistake, Reach};

/// The blocks that mean much the same without their first line.
const PLAIN_BLOCKS: [&str; 6] = ["if", "elif", "else", "while", "for", "each"];

impl Cursor<'_> {
    /// Up to the end of the block.
    pub(super) fn statements(&mut self) -> Block {
        let mut block: Block = vec![];
        while !matches!(self.peek(), Token::Dedent | Token::End) && !self.has_given_up() {
            if *self.peek() == Token::Indent {
                let mistake = self
                    .here()
                    .mistake("This line is indented, but the line above it opens no block.");
                self.note(
                    mistake.hint("Line it up with the line above, or end that line with a colon."),
                );
                block.extend(self.indented());
                continue;
            }
            let may_have_an_if = self.has_lost_a_block
                || matches!(block.last(), Some(Statement { says: Says::Broken(..), .. }));
            let (first, depth) = (self.next, self.depth);
            let is_excused = may_have_an_if
                && ["elif", "else"].contains(&self.spelling())
                && !self.is_at_else_if();
            block.push(self.statement().unwrap_or_else(|mistake| {
                self.depth = depth;
                if !is_excused {
                    self.note(mistake);
                }
                self.broken(first)
            }));
        }
        block
    }

    /// The block that the next token opens.
    pub(super) fn indented(&mut self) -> Block {
        self.skip();
        let block = self.statements();
        self.skip();
        block
    }

    fn has_given_up(&self) -> bool {
        self.mistakes.len() > 2 * MAX_MISTAKES
            || self.mistakes.last().is_some_and(|it| it.reach == Reach::Script)
    }

    /// A line has only one mistake, because what follows that on the line is seldom as it seems.
    pub(super) fn note(&mut self, mistake: Mistake) {
        let is_in_line = |(token, _): &&(Token, _)| *token != Token::Newline;
        let (before, after) = self.tokens.split_at(self.next);
        let mut line =
            before.iter().rev().take_while(is_in_line).chain(after.iter().take_while(is_in_line));
        let line_of = |mistake: &Mistake| self.source.line_of(mistake.at);
        let is_known = line.any(|(token, _)| *token == Token::Broken)
            || self.mistakes.iter().any(|known| line_of(known) == line_of(&mistake));
        if !is_known || mistake.reach == Reach::Script {
            self.mistakes.push(mistake);
        }
    }

    /// Passes the rest of the statement that began with the token at `first`.
    fn broken(&mut self, first: usize) -> Statement {
        while !matches!(self.peek(), Token::Newline | Token::End) {
            self.skip();
        }
        self.skip();
        let (at, mut last) = (self.tokens[first].1, self.next);
        let mut body = if *self.peek() == Token::Indent { self.indented() } else { vec![] };
        if !PLAIN_BLOCKS.contains(&self.source.at(at)) {
            (last, body) = (self.next, vec![]);
        }
        let word = |(token, _): &(Token, _)| match token {
            Token::Name(word) => Some(if word == "each" { "turn" } else { word }.to_owned()),
            _ => None,
        };
        Statement {
            says: Says::Broken(self.tokens[first..last].iter().filter_map(word).collect(), body),
            at,
        }
    }
}
