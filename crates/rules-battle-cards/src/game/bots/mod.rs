//! The players. Any change to what they choose needs a new `ENGINE` version.

mod greedy;
mod search;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

pub(super) use greedy::Worth;

use super::moves::Move;
use super::rules::Dealer;
use super::sight::Sight;
use super::table::Phase;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bot {
    Random,
    Greedy,
    /// With this many playouts for each choice.
    Search(u32),
}

impl Bot {
    /// `None` where there is no move.
    pub(super) fn choose(self, sight: Sight, worth: &Worth, whim: &mut Whim) -> Option<Move> {
        match self {
            Self::Random => at_random(sight, whim),
            Self::Greedy => greedy::choose(sight, worth),
            Self::Search(playouts) => search::choose(sight, worth, playouts, whim),
        }
    }
}

/// There are so many swaps that it would seldom stop, so it first tosses a coin for that.
fn at_random(sight: Sight, whim: &mut Whim) -> Option<Move> {
    if sight.phase() == Phase::Swap && whim.below(2) == 0 {
        return Some(Move::StopSwapping);
    }
    let moves = sight.moves();
    moves.get(whim.below(moves.len() as u32) as usize).copied()
}

/// A bot's own randomness, apart from the cards.
#[derive(Clone)]
pub(super) struct Whim(Xoshiro128PlusPlus);

impl Whim {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Another, which shares nothing with this one.
    fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }
}

impl Dealer for Whim {
    #[inline]
    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        let mut left = self.below(counts.iter().copied().map(u32::from).sum());
        counts
            .iter()
            .position(|count| left.checked_sub((*count).into()).map(|fewer| left = fewer).is_none())
    }
}
