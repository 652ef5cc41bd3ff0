//! Every value is one 64-bit word: a whole number as itself, and anything else as a tag and a place.

pub type Word = i64;

const TAG_SHIFT: u32 = 56;

/// What a variable holds before it is set, where the checker cannot rule that out.
pub const UNSET: Word = Word::MIN;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    /// Its place among the script's texts, which are in alphabetical order.
    Text = 1,
    /// Its place among the script's units.
    Unit,
    List,
    /// A unit that `copies` made.
    Copy,
    Fraction,
}

impl Tag {
    pub const fn at(self, place: usize) -> Word {
        (self as Word) << TAG_SHIFT | place as Word
    }

    /// `None` for a whole number.
    #[inline]
    pub fn of(word: Word) -> Option<Self> {
        match word >> TAG_SHIFT {
            1 => Some(Self::Text),
            2 => Some(Self::Unit),
            3 => Some(Self::List),
            4 => Some(Self::Copy),
            5 => Some(Self::Fraction),
            _ => None,
        }
    }

    #[inline]
    pub fn is_on_heap(self) -> bool {
        matches!(self, Self::List | Self::Copy | Self::Fraction)
    }
}

#[inline]
pub fn place(word: Word) -> usize {
    word as u32 as usize
}
