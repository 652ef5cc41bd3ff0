//! The main deck's cards, and which of two takes a trick.

use std::ops::{Index, IndexMut, RangeInclusive};

use crate::sites::Kind;

pub(super) const RANKS: RangeInclusive<u8> = 2..=10;
const TROOPS: u8 = 27;
const COMMANDERS_RANK: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Suit {
    Infantry,
    Cavalry,
    Artillery,
}

impl Suit {
    pub(super) const ALL: [Self; 3] = [Self::Infantry, Self::Cavalry, Self::Artillery];

    pub(super) fn name(self) -> &'static str {
        ["infantry", "cavalry", "artillery"][self as usize]
    }
}

/// From high to low. `None` is no trump.
#[inline]
pub(super) fn order(site: Kind) -> Option<[Suit; 3]> {
    use Suit::{Artillery, Cavalry, Infantry};
    match site {
        Kind::Massive => None,
        Kind::Siege => Some([Artillery, Infantry, Cavalry]),
        Kind::Pursuit => Some([Cavalry, Artillery, Infantry]),
        Kind::Standard => Some([Artillery, Cavalry, Infantry]),
    }
}

/// Its place in a [`Pile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Card(pub(super) u8);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    Troops(Suit, u8),
    Commander,
    Scout(u8),
}

impl Card {
    pub(super) const KINDS: usize = 30;
    pub(super) const COMMANDER: Self = Self(TROOPS);

    pub(super) fn troops(suit: Suit, rank: u8) -> Self {
        Self(suit as u8 * 9 + rank - 2)
    }

    /// Of rank 2 or 3.
    pub(super) fn scout(rank: u8) -> Self {
        Self(TROOPS + rank - 1)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::KINDS as u8).map(Self)
    }

    #[inline]
    pub(super) fn face(self) -> Face {
        match self.0 {
            ..TROOPS => Face::Troops(Suit::ALL[usize::from(self.0 / 9)], self.0 % 9 + 2),
            TROOPS => Face::Commander,
            _ => Face::Scout(self.0 - TROOPS + 1),
        }
    }

    #[inline]
    pub(super) fn is_scout(self) -> bool {
        self.0 > TROOPS
    }

    #[inline]
    pub(super) fn rank(self) -> u8 {
        match self.face() {
            Face::Troops(_, rank) | Face::Scout(rank) => rank,
            Face::Commander => COMMANDERS_RANK,
        }
    }

    /// A commander is of the site's highest suit. At no trump he has none, and a scout never has.
    #[inline]
    pub(super) fn suit(self, site: Kind) -> Option<Suit> {
        match self.face() {
            Face::Troops(suit, _) => Some(suit),
            Face::Commander => order(site).map(|order| order[0]),
            Face::Scout(_) => None,
        }
    }
}

/// A card on the table, with the scout that was played with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Play {
    pub(super) card: Card,
    pub(super) scout: Option<Card>,
}

impl Play {
    /// A commander who is led at no trump is infantry.
    #[inline]
    pub(super) fn suit_led(self, site: Kind) -> Suit {
        self.card.suit(site).unwrap_or(Suit::Infantry)
    }

    /// The greater takes the trick: the higher suit, and then the higher rank.
    #[inline]
    pub(super) fn strength(self, site: Kind, led: Suit) -> (u8, u8) {
        let suit = self.card.suit(site).unwrap_or(led);
        let height = match order(site) {
            Some([high, middle, _]) => 2 * u8::from(suit == high) + u8::from(suit == middle),
            None => u8::from(suit == led),
        };
        (height, self.card.rank() + self.scout.map_or(0, Card::rank))
    }
}

/// Cards in no order, as how many there are of each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pile(pub(super) [u16; Card::KINDS]);

impl Pile {
    pub(super) fn len(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, more)| *ours += more);
    }

    pub(super) fn add_each(&mut self, cards: &[Card]) {
        cards.iter().for_each(|card| self[*card] += 1);
    }
}

impl Index<Card> for Pile {
    type Output = u16;

    #[inline]
    fn index(&self, card: Card) -> &u16 {
        &self.0[usize::from(card.0)]
    }
}

impl IndexMut<Card> for Pile {
    #[inline]
    fn index_mut(&mut self, card: Card) -> &mut u16 {
        &mut self.0[usize::from(card.0)]
    }
}
