//! What the player to move may see. A bot gets nothing else.

use sandtable_scenario::Side;

use super::cards::{Card, Pile, Play};
use super::moves::{Move, swappable};
use super::rules::Dealer;
use super::table::{Options, Phase, Player, Table};
use crate::sites::Site;

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    table: &'a Table,
    pub(super) options: &'a Options,
}

impl<'a> Sight<'a> {
    pub(super) fn new(table: &'a Table, options: &'a Options) -> Self {
        Self { table, options }
    }

    pub(super) fn side(self) -> Side {
        self.table.to_move
    }

    pub(super) fn own(self) -> &'a Player {
        self.table.mover()
    }

    pub(super) fn phase(self) -> Phase {
        self.table.phase
    }

    pub(super) fn site(self) -> Site {
        self.table.site
    }

    /// Those still to be picked.
    pub(super) fn sites(self) -> &'a [Site] {
        &self.table.sites
    }

    pub(super) fn led(self) -> Option<Play> {
        self.table.led
    }

    pub(super) fn moves(self) -> Vec<Move> {
        self.options.moves(self.table)
    }

    pub(super) fn playable(self) -> impl Iterator<Item = Card> + Clone {
        self.options.playable(self.table)
    }

    pub(super) fn swappable(self) -> &'a [Card] {
        swappable(self.table)
    }

    /// The table as it might be: the cards that this player has not seen, dealt afresh, with no more
    /// of a suit in the enemy's hand than his play has shown to be possible.
    pub(super) fn imagine(self, dealer: &mut impl Dealer) -> Table {
        let mut table = *self.table;
        let Table { draw_pile: unseen, players, .. } = &mut table;
        let enemy = &mut players[self.side().other()];
        let discards = enemy.discards.len();
        unseen.add(&std::mem::take(&mut enemy.discards));
        unseen.add_each(&enemy.hand);
        unseen.add_each(&enemy.reserve);
        let mut draw = |room: &mut [u8; 3]| {
            let suit =
                |card| self.options.suit_followed(card, self.table).map(|suit| suit as usize);
            let mut allowed: Pile = *unseen;
            if room.contains(&0) {
                Card::all()
                    .filter(|card| suit(*card).is_some_and(|suit| room[suit] == 0))
                    .for_each(|card| allowed[card] = 0);
            }
            // The real hand fits, so there is always a card that does.
            let card = Card(dealer.draw(&allowed.0).unwrap_or_default() as u8);
            suit(card).into_iter().for_each(|suit| room[suit] -= 1);
            unseen[card] -= 1;
            card
        };
        let mut room = enemy.at_most;
        enemy.hand.iter_mut().for_each(|card| *card = draw(&mut room));
        enemy.reserve.iter_mut().for_each(|card| *card = draw(&mut [u8::MAX; 3]));
        (0..discards).for_each(|_| enemy.discards[draw(&mut [u8::MAX; 3])] += 1);
        table
    }
}
