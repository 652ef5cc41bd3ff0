//! Text to a syntax tree.

mod cursor;
mod declarations;
mod expressions;
mod layout;
mod lexer;
mod quotes;
mod refusals;
mod statements;
mod tree;

use std::collections::BTreeMap;

pub(crate) use refusals::{function_hint, method_hint};
pub use tree::*;

use crate::mistake::{Done, Source};
use cursor::Cursor;
use lexer::Token;

pub fn parse(source: &Source) -> Done<Tree> {
    let mut texts = BTreeMap::new();
    texts.insert(String::new(), 0);
    let mut cursor = Cursor::new(source, layout::tokens(&source.text)?, &mut texts);
    let mut statements = vec![];
    while *cursor.peek() != Token::End {
        statements.push(cursor.statement()?);
    }
    Ok(Tree { statements, texts })
}
