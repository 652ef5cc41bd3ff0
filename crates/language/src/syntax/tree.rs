//! A script as it was written.

use std::collections::BTreeMap;

use sandtable_scenario::DiceTerm;

use crate::mistake::{Mistake, Span};

pub struct Tree {
    pub statements: Vec<Statement>,
    /// Every text that is used as a value, and the empty one, with where it is first written.
    pub texts: BTreeMap<String, usize>,
    pub(crate) mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub at: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub says: Says,
    /// Its first word.
    pub at: Span,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Says {
    Title(Name),
    About(Name),
    Input(Box<InputLine>),
    Unit(Box<UnitBlock>),
    Roster(Box<RosterBlock>),
    Army(Box<ArmyBlock>),
    /// The roster that its units come from, and its settings.
    Battle(Name, Block),
    Measure(Box<MeasureLine>),
    Track(Box<MeasureLine>),
    /// Its title, and whether it starts closed.
    Section(Name, bool),
    /// The outcomes, or the one measure, that the answer leads with.
    Headline(Box<HeadlineLine>),
    /// With whether side A wants the most of it.
    Aim(bool, Box<HeadlineLine>),
    Function(Function),
    EachTurn(Block),
    /// `a = b = value` has two targets.
    Assign(Vec<Expr>, Expr),
    Update(Expr, Operator, Expr),
    Expression(Expr),
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block),
    For(Expr, Expr, Block),
    Break,
    Continue,
    Pass,
    Return(Option<Expr>),
    Global(Vec<Name>),
    End {
        key: Phrase,
        label: Option<Phrase>,
    },
    Say(Phrase),
    /// What could not be read: its words, and as much of its block as can be checked without it.
    Broken(Vec<String>, Block),
}

#[derive(Debug)]
pub struct MeasureLine {
    pub key: Name,
    pub value: Expr,
    pub label: Option<Phrase>,
}

#[derive(Debug)]
pub struct InputLine {
    pub name: Name,
    pub default: Expr,
    pub range: Option<Range>,
    pub label: Option<Name>,
}

#[derive(Debug)]
pub enum HeadlineLine {
    Outcomes(Vec<Name>, Option<Phrase>),
    Measure(Name),
}

#[derive(Debug)]
pub enum Range {
    Between(Expr, Expr),
    Among(Expr),
}

#[derive(Debug)]
pub struct UnitBlock {
    pub name: Name,
    pub label: Option<Name>,
    pub like: Option<Name>,
    pub from: Option<FromRoster>,
    pub body: Block,
}

/// `from units = "Spearmen"`.
#[derive(Debug)]
pub struct FromRoster {
    pub roster: Name,
    pub row: Option<Name>,
}

#[derive(Debug)]
pub struct RosterBlock {
    pub name: Name,
    pub label: Option<Name>,
    /// Its lines of CSV, whole.
    pub rows: Span,
}

#[derive(Debug)]
pub struct ArmyBlock {
    pub name: Name,
    pub label: Option<Name>,
    pub roster: Name,
    pub limit: Option<Expr>,
    pub body: Block,
    /// From the roster's name to the end of its last line.
    pub list_at: Span,
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Block,
}

/// Text with values in braces.
#[derive(Debug)]
pub struct Phrase {
    pub pieces: Vec<Piece<Expr>>,
    pub at: Span,
}

#[derive(Clone, Debug)]
pub enum Piece<T> {
    Words(String),
    Value(T),
}

#[derive(Debug)]
pub struct Expr {
    pub shape: Shape,
    pub at: Span,
}

#[derive(Debug)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Shape {
    Whole(i64),
    /// Digits over a power of ten.
    Decimal(i64, i64),
    Truth(bool),
    Text(String),
    Name(String),
    /// How many, and their sides.
    Dice(i64, Box<Expr>),
    /// `4d6kh3`, `3d6!` or `4dF`.
    Notation(DiceTerm),
    /// `dice "d3+1"`.
    DiceText(String),
    List(Vec<Expr>),
    /// Its keys and its values.
    Table(Vec<Expr>, Vec<Expr>),
    Comprehension(Box<Comprehension>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Operator, Box<[Expr; 2]>),
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The condition, the value if it holds, and the value if not.
    Choose(Box<[Expr; 3]>),
    Field(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    /// From, to and step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Call(Name, Vec<Expr>),
    Method(Box<Expr>, Name, Vec<Expr>),
    /// `reverse=True`, among a call's arguments.
    Named(Name, Box<Expr>),
}

#[derive(Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
    /// Written without square brackets, so `any` and `all` stop at the first item that decides.
    pub is_lazy: bool,
}

#[derive(Debug)]
pub enum Clause {
    For(Expr, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `/`, which gives a fraction.
    Over,
    /// `//`, which rounds down.
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Relation {
    Is(Comparison),
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

impl Expr {
    /// The whole number that is written here, with its sign.
    pub fn whole(&self) -> Option<i64> {
        match &self.shape {
            Shape::Whole(number) => Some(*number),
            Shape::Negative(number) => number.whole().map(|number| -number),
            _ => None,
        }
    }
}

impl Comparison {
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::More => a > b,
            Self::AtLeast => a >= b,
        }
    }
}
