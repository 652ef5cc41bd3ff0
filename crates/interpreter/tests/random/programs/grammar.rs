//! The language as a table of constructs. Each has its text, with holes, and its meaning.

use std::sync::LazyLock;

use super::oracle::{Trial, Worked};
use super::{collections, numbers, pools, statements};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number,
    Fraction,
    Text,
    Unit,
    List,
    Units,
    Grid,
    Statement,
    Program,
}

/// What a construct needs of its surroundings, as bits.
pub(crate) type Needs = u8;
pub(crate) const PLAIN: Needs = 0;
pub(crate) const ROLLS: Needs = 1;
pub(crate) const ACTS: Needs = 2;
pub(crate) const IN_LOOP: Needs = 4;
/// Inside a function that returns a number.
pub(crate) const IN_FUNCTION: Needs = 8;
pub(crate) const TURNS: Needs = 16;
/// The checker refuses a bare die as a test, and a written 0 as a divisor or a die's sides.
pub(crate) const DIE: Needs = 32;
pub(crate) const ZERO: Needs = 64;

pub(crate) type Meaning = fn(&mut Trial, &[Node]) -> Worked;

pub(crate) struct Construct {
    pub(crate) kind: Kind,
    /// `$` and a letter is a hole, `#` makes a name unique, and what precedes `@` is a function.
    pub(crate) text: &'static str,
    pub(crate) needs: Needs,
    pub(crate) meaning: Meaning,
    pub(crate) holes: Vec<Hole>,
}

#[derive(Clone, Copy)]
pub(crate) struct Hole {
    pub(crate) kind: Kind,
    pub(crate) grants: Needs,
    pub(crate) bars: Needs,
}

impl Hole {
    fn new(letter: u8, is_in_function: bool) -> Self {
        let (kind, grants, bars) = match letter {
            b'n' => (Kind::Number, 0, 0),
            b'c' => (Kind::Number, 0, DIE),
            b'p' => (Kind::Number, 0, ZERO),
            b's' => (Kind::Number, 0, DIE | ZERO),
            b'q' => (Kind::Number, 0, ROLLS | ACTS),
            b'm' => (Kind::Number, 0, ACTS),
            b'f' => (Kind::Fraction, 0, 0),
            b't' => (Kind::Text, 0, 0),
            b'u' => (Kind::Unit, 0, 0),
            b'l' => (Kind::List, 0, 0),
            b'w' => (Kind::Units, 0, 0),
            b'g' => (Kind::Grid, 0, 0),
            b'b' => (Kind::Statement, 0, 0),
            b'o' => (Kind::Statement, IN_LOOP, 0),
            b'r' => (Kind::Statement, IN_FUNCTION, 0),
            _ => panic!("there is no hole ${}", letter as char),
        };
        let outer = if is_in_function { (IN_LOOP | IN_FUNCTION) & !grants } else { 0 };
        Self { kind, grants, bars: bars | outer }
    }

    /// What may stand in it, given what may stand around it.
    pub(crate) fn allows(self, around: Needs) -> Needs {
        (around | self.grants | DIE | ZERO) & !self.bars
    }
}

pub(crate) fn construct(
    kind: Kind,
    text: &'static str,
    needs: Needs,
    meaning: Meaning,
) -> Construct {
    let function_end = text.find('@').unwrap_or(0);
    let hole = |(at, _)| Hole::new(text.as_bytes()[at + 1], at < function_end);
    Construct { kind, text, needs, meaning, holes: text.match_indices('$').map(hole).collect() }
}

pub(crate) static CONSTRUCTS: LazyLock<Vec<Construct>> = LazyLock::new(|| {
    [numbers::all(), collections::all(), pools::all(), statements::all()]
        .into_iter()
        .flatten()
        .collect()
});

/// A construct in one hole of another: the outer construct, the hole, and the inner construct.
pub(crate) type Position = (usize, usize, usize);

pub(crate) struct Node {
    pub(crate) position: Position,
    pub(crate) parts: Vec<Node>,
}

impl Node {
    pub(crate) fn construct(&self) -> &'static Construct {
        &CONSTRUCTS[self.position.2]
    }

    /// The number that is written here, with its sign.
    pub(crate) fn written(&self) -> Option<i64> {
        match self.construct().text {
            "-$n" => self.parts[0].written().map(|number| -number),
            text => text.parse().ok(),
        }
    }

    /// Its text. The functions that it calls are added to `functions`.
    pub(crate) fn write(&self, functions: &mut String, names: &mut u32) -> String {
        *names += 1;
        let template = self.construct().text.replace('#', &names.to_string());
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for (part, piece) in self.parts.iter().zip(pieces) {
            let inner = part.write(functions, names);
            text += &if part.construct().kind == Kind::Statement {
                inner.replace('\n', &format!("\n{}", text.rsplit('\n').next().unwrap()))
            } else {
                format!("({inner})")
            };
            text += &piece[1..];
        }
        let Some((function, call)) = text.split_once('@') else { return text };
        *functions +=
            &function.replacen(":\n", ":\n    global x, y, word, who, hand, bag, late\n", 1);
        *functions += "\n";
        call.to_owned()
    }
}
