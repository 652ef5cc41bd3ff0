//! What the player to move may do. It depends on nothing that he cannot see.

use super::cards::{Card, Play, Suit};
use super::table::{Options, Phase, Table};
use crate::sites::Site;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Pick(Site),
    Swap {
        discard: Card,
        take: Card,
    },
    StopSwapping,
    Play(Play),
    /// Discards a scout to draw.
    Scout(Card),
    Keep(Card),
}

impl Options {
    /// The suit that a card follows, and must if it can. `None` goes with any trick.
    #[inline]
    pub(super) fn suit_followed(&self, card: Card, table: &Table) -> Option<Suit> {
        card.suit(table.site.kind)
            .filter(|_| card != Card::COMMANDER || self.commander_follows_suit)
    }

    /// The cards in the hand that may be played to this trick. A scout is never played alone.
    #[inline]
    pub(super) fn playable(&self, table: &Table) -> impl Iterator<Item = Card> + Clone {
        let hand = &table.mover().hand;
        let led = table.led.map(|led| led.suit_led(table.site.kind));
        let must = led
            .filter(|led| hand.iter().any(|card| self.suit_followed(*card, table) == Some(*led)));
        let follows = move |card: &Card| {
            must.zip(self.suit_followed(*card, table)).is_none_or(|(must, suit)| suit == must)
        };
        hand.iter().copied().filter(|card| !card.is_scout()).filter(follows)
    }

    pub(super) fn allows(&self, table: &Table, chosen: Move) -> bool {
        let player = table.mover();
        let has_scout = |scout: Card| scout.is_scout() && player.hand.contains(&scout);
        match (table.phase, chosen) {
            (Phase::Pick, Move::Pick(site)) => table.sites.contains(&site),
            (Phase::Swap, Move::Swap { discard, take }) => {
                swappable(table).contains(&discard) && player.reserve.contains(&take)
            }
            (Phase::Swap, Move::StopSwapping) => true,
            (Phase::Play, Move::Play(play)) => {
                self.playable(table).any(|card| card == play.card)
                    && play.scout.is_none_or(has_scout)
            }
            (Phase::Play, Move::Scout(scout)) => has_scout(scout),
            (Phase::Keep, Move::Keep(card)) => player.found.contains(&card),
            _ => false,
        }
    }

    /// Each different move, once.
    pub(super) fn moves(&self, table: &Table) -> Vec<Move> {
        let (player, mut moves) = (table.mover(), vec![]);
        let mut add = |new: Move| moves.extend((!moves.contains(&new)).then_some(new));
        let scouts = player.hand.iter().copied().filter(|card| card.is_scout());
        match table.phase {
            Phase::Pick => table.sites.iter().for_each(|site| add(Move::Pick(*site))),
            Phase::Swap => {
                add(Move::StopSwapping);
                for &discard in swappable(table) {
                    player.reserve.iter().for_each(|&take| add(Move::Swap { discard, take }));
                }
            }
            Phase::Play => {
                for card in self.playable(table) {
                    [None]
                        .into_iter()
                        .chain(scouts.clone().map(Some))
                        .for_each(|scout| add(Move::Play(Play { card, scout })));
                }
                scouts.for_each(|scout| add(Move::Scout(scout)));
            }
            Phase::Keep => player.found.iter().for_each(|card| add(Move::Keep(*card))),
            Phase::LayOut | Phase::Deal | Phase::Over { .. } => {}
        }
        moves
    }
}

/// A player swaps once a battle, so a card from the reserve is not swapped again.
pub(super) fn swappable(table: &Table) -> &[Card] {
    let player = table.mover();
    &player.hand[..player.hand.len() - usize::from(player.swapped)]
}
