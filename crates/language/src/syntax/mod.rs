//! Text to a syntax tree.

mod cursor;
mod declarations;
mod expressions;
mod layout;
mod lexer;
mod quotes;
mod recovery;
mod refusals;
mod statements;
mod tree;

use std::collections::BTreeMap;

pub(crate) use refusals::{function_hint, method_hint};
pub use tree::*;

use crate::mistake::Source;
use cursor::Cursor;

/// There is always a tree, in which what cannot be read is `Says::Broken`.
pub fn parse(source: &Source) -> Tree {
    let (mut texts, mut mistakes) = (BTreeMap::new(), vec![]);
    texts.insert(String::new(), 0);
    let tokens = layout::tokens(&source.text, &mut mistakes);
    let mut cursor = Cursor::new(source, tokens, &mut texts);
    cursor.mistakes = mistakes;
    let (statements, mistakes) = (cursor.statements(), cursor.mistakes);
    Tree { statements, texts, mistakes }
}
