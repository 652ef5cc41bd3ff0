//! The rules of the cards.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side;

use super::story;

/// Each pair is A's and B's.
pub(super) struct Activation {
    pub(super) names: [String; 2],
    pub(super) cards: [u16; 2],
    pub(super) forced_moves: [u16; 2],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Deck {
    left: [u16; 2],
    first_to_act: Option<Side>,
    /// Each side's free actions since the enemy's last.
    run: [u8; 2],
    longest: [u8; 2],
}

impl Activation {
    /// A side's first cards go on its forced moves, and the others are free actions.
    #[inline]
    fn play(&self, side: Side, deck: &mut Deck, dice: &mut impl Dice) {
        deck.left[side] -= 1;
        if self.cards[side] - deck.left[side] <= self.forced_moves[side] {
            return dice.tell(|| story::forced(&self.names[side], side));
        }
        deck.first_to_act.get_or_insert(side);
        deck.run[side] += 1;
        deck.run[side.other()] = 0;
        deck.longest[side] = deck.longest[side].max(deck.run[side]);
        dice.tell(|| story::free(&self.names[side], side, deck.run[side]));
    }
}

impl Rules for Activation {
    type State = Deck;

    fn start(&self) -> Deck {
        Deck { left: self.cards, first_to_act: None, run: [0, 0], longest: [0, 0] }
    }

    #[inline]
    fn step(&self, deck: &mut Deck, dice: &mut impl Dice) -> Result<Step, Fault> {
        if let Some(card) = dice.draw(&deck.left) {
            self.play(Side::BOTH[card], deck, dice);
            return Ok(Step::Continue);
        }
        deck.run = [0, 0];
        deck.first_to_act.map(Step::win).ok_or_else(|| Fault::new("no card was a free action"))
    }

    fn measure(&self, deck: &Deck, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(deck.longest[Side::A]);
        into.record(deck.longest[Side::B]);
        Ok(())
    }
}
