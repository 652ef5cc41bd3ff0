//! The instructions. Constants sit in registers that nothing writes.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_engine::Die;
use sandtable_language::Script;
use sandtable_language::operations::{Builtin, Random};
use sandtable_language::syntax::Comparison;
use sandtable_language::syntax::Piece;
use sandtable_language::word::Word;
use sandtable_scenario::DiceSum;

use crate::Heap;

pub type Register = u32;

/// The first register is the one written. A jump's target comes last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Op {
    /// Stands where an op turned out not to be needed.
    Pass,
    Move(Register, Register),
    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    Divide(Register, Register, Register),
    Remainder(Register, Register, Register),
    Least(Register, Register, Register),
    Greatest(Register, Register, Register),
    Index(Register, Register, Register),
    Length(Register, Register),
    /// In a batch, adds an item to a list.
    Push(Register, Register),
    /// In a batch, a list of those of a list's units that pass one of the program's `tests`.
    Select(Register, Register, u32),
    /// One of the program's `applications`.
    Apply(Register, u32),
    /// Of a unit, by the field's number.
    Field(Register, Register, u32),
    SetField {
        unit: Register,
        field: u32,
        value: Register,
    },
    Copies(Register, Register, Register),
    /// A single die, which a batch rolls without leaving the machine.
    Roll(Register, Die),
    /// The same, with what each face comes to in the program's `faces`, from here on.
    RollOn(Register, Die, u32),
    /// Jumps unless the face comes to 0.
    JumpOnRoll(Die, u32, u32),
    Jump(u32),
    JumpIfLess(Register, Register, u32),
    JumpIfAtMost(Register, Register, u32),
    JumpIfEqual(Register, Register, u32),
    JumpIfUnequal(Register, Register, u32),
    /// Back to the top of one of the program's `loops`.
    Again(u32, u32),
    /// A short cut past the end of a loop: adds 1 and jumps, unless that would reach the bound.
    CountUp(Register, Register, u32),
    /// Hands over one of the program's `stops`.
    Stop(u32),
}

/// What the machine leaves to whoever runs it.
#[derive(Clone, Debug)]
pub enum Stop {
    Random {
        to: Register,
        random: Random,
        operands: [Register; 2],
    },
    /// The total of the code that follows, up to its `Yield`. Its chances depend only on `key`.
    Memoised {
        to: Register,
        times: Register,
        key: Vec<Register>,
        end: u32,
        /// It gives a list of the results, highest first, and not their total.
        is_a_pool: bool,
    },
    Yield(Register),
    Choice(Box<Offer>),
    /// In a solve, an op that may find a hidden list in these operands.
    Guard(Op, Vec<Register>),
    /// In a solve, a loop that may be done all at once. It ends at a `Looped`.
    Each(Box<Each>),
    Looped,
    /// In a replay, the items that `highest` or `lowest` keeps.
    Kept(Register),
    /// Each value has the start of its code, and whether it is `True` or `False`.
    Say {
        pieces: Vec<Piece<(u32, bool)>>,
        end: u32,
    },
    /// In a replay, the next dice belong to a new statement. In a solve, an additive block ends.
    Statement,
    /// What the statement came to, and whether that is `True` or `False`.
    CameTo(Register, bool),
    /// The tracks are set, and the trial goes on.
    Turn,
    /// The outcome is set, and the measures follow. There is none where they may need dice.
    Ended,
    Measured,
    Fail(String),
}

/// A `choose`.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    pub to: Register,
    pub side: Register,
    pub options: Register,
    pub label: String,
    /// Whether the options are `True` and `False`.
    pub are_truths: bool,
    /// In a solve, each variable that may yet be read: its name, its register, and whether it is `True` or `False`.
    pub variables: Vec<(String, Register, bool)>,
    /// The numbers that can be taken from those, by name.
    pub numbers: Vec<(String, Register, Figure)>,
}

/// Which number to take from a value.
#[derive(Clone, Copy, Debug)]
pub enum Figure {
    Itself,
    Item(usize),
    Last,
    Sum,
    Length,
}

/// `unit.field > value`, or another comparison.
#[derive(Clone, Copy)]
pub struct FieldTest {
    pub field: u32,
    pub comparison: Comparison,
    pub value: Register,
}

pub struct Loop {
    pub ops: RangeInclusive<usize>,
    pub line: u32,
}

/// Some rolls, and the code after them, which together only add to `counts` or take from them.
pub struct AdditiveBlock {
    pub rolls: Range<usize>,
    /// The op of the stop that ends it.
    pub end: usize,
    /// The changes depend on these alone.
    pub key: Vec<Register>,
    pub counts: Vec<Register>,
}

/// A loop whose rounds have nothing to do with each other, so that the solver may play one alone.
#[derive(Clone, Debug, Default)]
pub struct Each {
    pub counter: Register,
    pub bound: Register,
    /// The bound is the length of its list. If not, it counts through a range.
    pub is_over_a_list: bool,
    /// The lists, at most two, of which a round takes the item at the counter.
    pub lists: Vec<Register>,
    /// The op of the stop that follows it.
    pub end: usize,
    /// A round only adds to `counts` and `collects`, and what it adds depends only on its items and `key`.
    pub is_additive: bool,
    pub rolls: bool,
    pub counts: Vec<Register>,
    /// A comprehension's list.
    pub collects: Option<Register>,
    pub key: Vec<Register>,
}

pub struct FieldPlaces {
    pub by_unit: Vec<Option<Register>>,
    /// Each roster row's cell, or `UNSET`. As units, the rows follow the named ones.
    pub by_row: Arc<[Word]>,
    /// Where a copy keeps its own. A field that never changes is read from the original.
    pub in_a_copy: Option<usize>,
}

#[derive(Default)]
pub struct Program {
    pub script: Arc<Script>,
    pub ops: Vec<Op>,
    /// The source line of each op.
    pub lines: Vec<u32>,
    pub applications: Vec<(Builtin, Vec<Register>)>,
    pub tests: Vec<FieldTest>,
    pub stops: Vec<Stop>,
    pub loops: Vec<Loop>,
    pub fields: Vec<FieldPlaces>,
    pub dice: Vec<DiceSum>,
    pub faces: Vec<Word>,
    /// As a trial starts.
    pub registers: Vec<Word>,
    /// The constant lists, which nothing changes.
    pub heap: Heap,
    pub outcome: Register,
    /// The turn in which the trial ended.
    pub last_turn: Register,
    pub measures: Vec<Register>,
    pub tracks: Vec<Register>,
    pub measures_start: usize,
    /// In a battle, where the table's values go.
    pub ports: Vec<Register>,
    /// Whether pools are rolled out of sight. `known` then holds the number of what is known of them.
    pub hides_pools: bool,
    pub known: Register,
    /// Whether a copy's original can stand for it, because no rule could tell.
    pub copies_are_alike: bool,
    /// For each stop of a program that is solved: the registers that may yet be read.
    pub live: Vec<Vec<Register>>,
    /// By register: whether anything depends on it.
    pub is_read: Vec<bool>,
    /// By their first op.
    pub additive_blocks: FxHashMap<usize, AdditiveBlock>,
}

impl Op {
    pub fn target(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(to)
            | Self::Again(_, to)
            | Self::CountUp(.., to)
            | Self::JumpOnRoll(.., to)
            | Self::JumpIfLess(.., to)
            | Self::JumpIfAtMost(.., to)
            | Self::JumpIfEqual(.., to)
            | Self::JumpIfUnequal(.., to) => Some(to),
            _ => None,
        }
    }
}

impl Program {
    pub fn stop_at(&self, at: usize) -> Option<&Stop> {
        if let Op::Stop(stop) = self.ops[at] { Some(&self.stops[stop as usize]) } else { None }
    }

    pub fn live_at(&self, at: usize) -> &[Register] {
        if let Op::Stop(stop) = self.ops[at] { &self.live[stop as usize] } else { &[] }
    }

    pub fn rolls_at(&self, at: usize) -> bool {
        self.stop_at(at).is_some_and(Stop::rolls)
    }
}

impl Stop {
    #[inline]
    pub fn rolls(&self) -> bool {
        match self {
            Self::Each(each) => each.rolls,
            stop => matches!(stop, Self::Random { .. } | Self::Memoised { .. }),
        }
    }
}
