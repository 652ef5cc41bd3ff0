//! The game's rules, numbered in the order of play.

use sandtable_engine::Fault;
use sandtable_scenario::Side;

use super::cards::{Card, Play};
use super::moves::Move;
use super::table::{Hand, Options, Phase, Picker, Table};
use crate::sites::{Site, Sites};

const CARDS_BEFORE_THE_PICK: usize = 2;

/// Where the luck comes from, and who hears what happens.
pub(super) trait Dealer {
    /// `None` from an empty pile.
    fn draw(&mut self, counts: &[u16]) -> Option<usize>;

    #[inline]
    fn tell(&mut self, _table: &Table, _news: News) {}
}

#[derive(Clone, Copy)]
pub(super) enum News {
    LaidOut,
    Dealt,
    Picked,
    Swapped {
        by: Side,
        discard: Card,
        take: Card,
    },
    /// The player has yet to keep one.
    Scouted(Card),
    Kept(Card),
    Led(Side, Play),
    Trick {
        plays: [Play; 2],
        leader: Side,
        winner: Side,
    },
    Scored {
        winner: Option<Side>,
        is_rout: bool,
    },
}

/// One table, played under some options.
pub(super) struct Umpire<'a, D> {
    pub(super) options: &'a Options,
    pub(super) table: &'a mut Table,
    pub(super) dealer: &'a mut D,
}

/// From the front, so that the cards that came from the reserve stay at the end.
fn take_out(hand: &mut Hand, card: Card) {
    if let Some(at) = hand.iter().position(|held| *held == card) {
        hand.remove(at);
    }
}

impl<D: Dealer> Umpire<'_, D> {
    fn tell(&mut self, news: News) {
        self.dealer.tell(self.table, news);
    }

    /// Rule 6: an empty draw pile is refilled from the face-down discards.
    fn draw(&mut self) -> Result<Card, Fault> {
        let Table { draw_pile, players, .. } = self.table;
        let drawn = self.dealer.draw(&draw_pile.0).or_else(|| {
            players
                .iter_mut()
                .for_each(|player| draw_pile.add(&std::mem::take(&mut player.discards)));
            self.dealer.draw(&draw_pile.0)
        });
        let card = Card(drawn.ok_or_else(|| Fault::new("the main deck ran out"))? as u8);
        draw_pile[card] -= 1;
        Ok(card)
    }

    fn deal_up_to(
        &mut self,
        count: usize,
        cards: fn(&mut Table, Side) -> &mut Hand,
    ) -> Result<(), Fault> {
        for side in Side::BOTH {
            while cards(self.table, side).len() < count {
                let card = self.draw()?;
                cards(self.table, side).push(card);
            }
        }
        Ok(())
    }

    fn fill_reserves(&mut self) -> Result<(), Fault> {
        self.deal_up_to(self.options.reserve as usize, |table, side| {
            &mut table.players[side].reserve
        })
    }

    fn fill_hands(&mut self, count: usize) -> Result<(), Fault> {
        self.deal_up_to(count, |table, side| &mut table.players[side].hand)
    }

    /// Rule 1: the sites are laid out, and each player is dealt a reserve.
    pub(super) fn lay_out(&mut self, sites: &Sites) -> Result<(), Fault> {
        let mut deck = sites.counts;
        for _ in 0..sites.battles {
            let place =
                self.dealer.draw(&deck).ok_or_else(|| Fault::new("the site deck ran out"))?;
            deck[place] -= 1;
            self.table.sites.push(Site::at(place));
        }
        self.fill_reserves()?;
        self.table.phase = Phase::Deal;
        self.tell(News::LaidOut);
        Ok(())
    }

    /// Rule 2: all but the reserves are shuffled, each player gets two cards, and one is to pick a site.
    pub(super) fn deal(&mut self) -> Result<(), Fault> {
        let table = &mut *self.table;
        table.draw_pile.add(&std::mem::take(&mut table.spent));
        for player in &mut table.players {
            table.draw_pile.add(&std::mem::take(&mut player.discards));
            (player.swapped, player.tricks, player.at_most) = (0, 0, [u8::MAX; 3]);
        }
        table.picker = match (self.options.picker, table.with_more(|player| player.score)) {
            (Picker::Behind, Some(ahead)) => ahead.other(),
            (Picker::Ahead, Some(ahead)) => ahead,
            _ => table.picker.other(),
        };
        (table.phase, table.to_move) = (Phase::Pick, table.picker);
        if self.options.refills_reserve {
            self.fill_reserves()?;
        }
        self.fill_hands(CARDS_BEFORE_THE_PICK)?;
        self.tell(News::Dealt);
        Ok(())
    }

    /// The move is one that the options allow.
    pub(super) fn make(&mut self, chosen: Move) -> Result<(), Fault> {
        match chosen {
            Move::Pick(site) => self.pick(site)?,
            Move::Swap { discard, take } => self.swap(discard, take),
            Move::StopSwapping => self.stop_swapping(),
            Move::Play(play) => self.play(play)?,
            Move::Scout(scout) => self.scout(scout)?,
            Move::Keep(card) => self.keep(card),
        }
        Ok(())
    }

    /// Rule 3: both hands are dealt up to the site's size, and the picker swaps first.
    fn pick(&mut self, site: Site) -> Result<(), Fault> {
        let table = &mut *self.table;
        if let Some(at) = table.sites.iter().position(|laid| *laid == site) {
            table.sites.remove(at);
        }
        (table.site, table.phase) = (site, Phase::Swap);
        self.fill_hands(site.size.into())?;
        self.tell(News::Picked);
        Ok(())
    }

    /// Rule 3: one for one, and the reserve shrinks.
    fn swap(&mut self, discard: Card, take: Card) {
        let by = self.table.to_move;
        let player = &mut self.table.players[by];
        take_out(&mut player.hand, discard);
        take_out(&mut player.reserve, take);
        player.discards[discard] += 1;
        player.hand.push(take);
        player.swapped += 1;
        self.table.reserve_used += 1;
        self.tell(News::Swapped { by, discard, take });
    }

    /// Rule 4: when both have swapped, the picker leads.
    fn stop_swapping(&mut self) {
        let table = &mut *self.table;
        if table.to_move == table.picker {
            table.to_move = table.picker.other();
        } else {
            table.phase = Phase::Play;
            table.to_move =
                if self.options.picker_leads { table.picker } else { table.picker.other() };
        }
    }

    /// Rule 6: a scout that is discarded draws as many cards as its rank.
    fn scout(&mut self, scout: Card) -> Result<(), Fault> {
        let side = self.table.to_move;
        self.use_up(scout);
        for _ in 0..scout.rank() {
            let card = self.draw()?;
            self.table.players[side].found.push(card);
        }
        self.table.phase = Phase::Keep;
        self.tell(News::Scouted(scout));
        Ok(())
    }

    /// Rule 6: its player keeps one, and is still to play.
    fn keep(&mut self, card: Card) {
        let player = &mut self.table.players[self.table.to_move];
        player.discards.add_each(&std::mem::take(&mut player.found));
        player.discards[card] -= 1;
        self.take_in(card);
        self.table.phase = Phase::Play;
        self.tell(News::Kept(card));
    }

    /// Rule 6: a used scout stays out until the battle ends.
    fn use_up(&mut self, scout: Card) {
        take_out(&mut self.table.players[self.table.to_move].hand, scout);
        self.table.spent[scout] += 1;
    }

    /// The enemy does not see what is drawn, so it may be of any suit.
    fn take_in(&mut self, card: Card) {
        let player = &mut self.table.players[self.table.to_move];
        player.hand.push(card);
        player.at_most = player.at_most.map(|most| most.saturating_add(1));
    }

    /// Rules 4 and 6: a scout that is played with a card adds its rank, and its player draws one.
    fn play(&mut self, play: Play) -> Result<(), Fault> {
        let (side, kind) = (self.table.to_move, self.table.site.kind);
        let followed = self.options.suit_followed(play.card, self.table);
        let player = &mut self.table.players[side];
        take_out(&mut player.hand, play.card);
        if let Some(suit) = followed {
            player.at_most[suit as usize] -= 1;
            let unfollowed =
                self.table.led.map(|led| led.suit_led(kind)).filter(|led| *led != suit);
            unfollowed.into_iter().for_each(|led| player.at_most[led as usize] = 0);
        }
        if let Some(scout) = play.scout {
            self.use_up(scout);
            let card = self.draw()?;
            self.take_in(card);
        }
        match self.table.led.take() {
            Some(led) => self.finish_trick(led, play),
            None => {
                (self.table.led, self.table.to_move) = (Some(play), side.other());
                self.tell(News::Led(side, play));
            }
        }
        Ok(())
    }

    /// Rule 4: the winner of a trick leads the next.
    fn finish_trick(&mut self, led: Play, reply: Play) {
        let table = &mut *self.table;
        let leader = table.to_move.other();
        let winner =
            if self.options.takes(table.site, led, reply) { leader.other() } else { leader };
        table.spent.add_each(&[led.card, reply.card]);
        table.players[winner].tricks += 1;
        table.to_move = winner;
        self.tell(News::Trick { plays: [led, reply], leader, winner });
        if self.table.mover().hand.is_empty() {
            self.score();
        }
    }

    /// Rule 7: the winner scores the difference in tricks. Taking them all is a Rout, worth the site's size.
    fn score(&mut self) {
        let table = &mut *self.table;
        let winner = table.with_more(|player| player.tricks.into());
        let is_rout = table.players.iter().any(|player| player.tricks == 0);
        if let Some(winner) = winner {
            table.players[winner].score +=
                u32::from(table.players[winner].tricks - table.players[winner.other()].tricks);
            table.players[winner].rout_points += if is_rout { table.site.size.into() } else { 0 };
        }
        table.fought.push((table.site, is_rout));
        if let Some(ahead) = table.with_more(|player| player.score) {
            table.lead_changes += u32::from(table.last_ahead.replace(ahead) == Some(ahead.other()));
        }
        table.phase = self.options.after_a_battle(table);
        self.tell(News::Scored { winner, is_rout });
    }
}

impl Options {
    /// Rules 4 and 5: whether the reply takes the trick.
    #[inline]
    pub(super) fn takes(&self, site: Site, led: Play, reply: Play) -> bool {
        let [led, reply] =
            [led, reply].map(|play| play.strength(site.kind, led.suit_led(site.kind)));
        reply > led || (reply == led && !self.first_of_equals_wins)
    }

    /// Rule 8: enough Rout points win at once. Otherwise the higher score wins after the last battle.
    fn after_a_battle(&self, table: &Table) -> Phase {
        let routs = Side::BOTH
            .into_iter()
            .find(|side| table.players[*side].rout_points >= self.rout_points);
        if routs.is_none() && !table.sites.is_empty() {
            return Phase::Deal;
        }
        let on_routs =
            || table.with_more(|player| player.rout_points).filter(|_| self.routs_break_a_draw);
        let winner = routs.or(table.with_more(|player| player.score)).or_else(on_routs);
        Phase::Over { winner, by_rout: routs.is_some() }
    }
}
