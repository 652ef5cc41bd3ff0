//! The language's built-in functions and rolls, and which of them change a list.

use crate::syntax::Operator;

/// `wraps` says that a place was written as a negative number, and so counts from the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Builtin {
    List,
    Range,
    Join,
    Repeat,
    Reversed,
    Sorted,
    Slice {
        wraps: [bool; 2],
    },
    /// How many, and the list.
    Highest,
    Lowest,
    Groups,
    Straight,
    Without,
    Zip,
    Length,
    Index {
        wraps: bool,
    },
    LookUp,
    /// The list itself, if it has the length given.
    Unpack,
    IsIn,
    /// Whether the first text is among the items that commas part the second into.
    IsAmong,
    Count,
    Find,
    Sum,
    Any,
    All,
    Least,
    Greatest,
    SetItem {
        wraps: bool,
    },
    /// A table, a key that it has, and the new value.
    SetEntry,
    Append,
    /// Appends to a comprehension's own list, which nothing else can see.
    Collect,
    Extend,
    RepeatInPlace,
    Pop {
        wraps: bool,
    },
    Remove,
    /// Sorts a list that is only drawn from, so that equal bags are equal states.
    Tidy,
    IsTrue,
    /// Below, at or above 0.
    Order,
    Exactly(Operator),
    Absolute,
    Floor,
    Ceiling,
    Round,
    /// Of whole numbers.
    Power,
    Root,
    /// A fraction as a measure counts it.
    Billionths,
    /// The value itself, if it is no symbol and holds none.
    Number,
    /// The number itself, if so many dice may be rolled.
    Times,
    /// The unit that a copy was made from.
    Original,
}

/// People differ in their capitals, and some part the items with semicolons.
pub fn is_among(item: &str, items: &str) -> bool {
    let letters = |text| str::chars(text).flat_map(char::to_lowercase);
    items.split([',', ';']).any(|other| letters(other.trim()).eq(letters(item)))
}

/// What a builtin does to the list that is its first operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    None,
    /// It changes a list that only the comprehension around it can see.
    Private,
    Shared,
}

impl Builtin {
    /// Optimisations rest on this, so it has no default: a new builtin must be placed.
    pub fn change(self) -> Change {
        use Builtin::*;
        match self {
            SetEntry
            | SetItem { .. }
            | Append
            | Extend
            | RepeatInPlace
            | Pop { .. }
            | Remove
            | Tidy => Change::Shared,
            Collect => Change::Private,
            List | Range | Join | Repeat | Reversed | Sorted | Slice { .. } => Change::None,
            Length | Index { .. } | LookUp | Unpack | IsIn | IsAmong | Count | Find => Change::None,
            Sum | Any | All | Least | Greatest | IsTrue | Order | Original => Change::None,
            Exactly(_) | Absolute | Floor | Ceiling | Round | Times => Change::None,
            Highest | Lowest | Groups | Straight | Without | Zip => Change::None,
            Power | Root | Billionths | Number => Change::None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "variant-names", derive(strum::VariantNames))]
pub enum Random {
    /// How many, and their sides.
    Sum,
    Pool,
    /// How many, and a list of their faces.
    PoolOfFaces,
    /// One die, by its sides.
    Explode,
    Chance,
    Pick,
    Draw,
    /// One of the program's `dice`.
    Input,
}

impl Random {
    /// Whether it takes an item out of the list that is its operand.
    pub fn changes_a_list(self) -> bool {
        match self {
            Self::Draw => true,
            Self::Sum | Self::Pool | Self::PoolOfFaces | Self::Explode => false,
            Self::Chance | Self::Pick | Self::Input => false,
        }
    }
}
