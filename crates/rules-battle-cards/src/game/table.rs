//! Where every card is, and the choices of rule that a game is played under.

use sandtable_scenario::Side;
use tinyvec::ArrayVec;

use super::cards::{Card, Pile, Play};
use crate::sites::{MOST_BATTLES, Site};

/// Room for the largest site, and for the largest reserve.
pub(super) type Hand = ArrayVec<[Card; 16]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    pub(super) rout_points: u32,
    pub(super) reserve: u32,
    pub(super) refills_reserve: bool,
    pub(super) picker: Picker,
    pub(super) picker_leads: bool,
    pub(super) first_of_equals_wins: bool,
    pub(super) commander_follows_suit: bool,
    pub(super) routs_break_a_draw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Picker {
    Behind,
    Ahead,
    InTurn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Player {
    pub(super) hand: Hand,
    pub(super) reserve: Hand,
    /// What a scout has found, of which one is to be kept.
    pub(super) found: ArrayVec<[Card; 3]>,
    /// Face down.
    pub(super) discards: Pile,
    /// How many cards at the end of the hand came from the reserve in this battle.
    pub(super) swapped: u8,
    /// The most cards of each suit that the hand can hold, from what both players have seen.
    pub(super) at_most: [u8; 3],
    pub(super) tricks: u8,
    pub(super) score: u32,
    pub(super) rout_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    LayOut,
    Deal,
    Pick,
    Swap,
    Play,
    /// Choosing among what a scout has found.
    Keep,
    Over {
        winner: Option<Side>,
        by_rout: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Table {
    pub(super) phase: Phase,
    pub(super) to_move: Side,
    /// Those still to be fought over.
    pub(super) sites: ArrayVec<[Site; MOST_BATTLES]>,
    /// Each with whether it was a Rout.
    pub(super) fought: ArrayVec<[(Site, bool); MOST_BATTLES]>,
    /// This battle's, or the last one's.
    pub(super) site: Site,
    pub(super) picker: Side,
    pub(super) players: [Player; 2],
    pub(super) draw_pile: Pile,
    /// Face up: this battle's finished tricks and used scouts.
    pub(super) spent: Pile,
    pub(super) led: Option<Play>,
    pub(super) last_ahead: Option<Side>,
    pub(super) lead_changes: u32,
    pub(super) reserve_used: u32,
}

impl Table {
    pub(super) fn new(deck: Pile) -> Self {
        let (sites, fought, site, players, spent) = Default::default();
        Self {
            phase: Phase::LayOut,
            to_move: Side::A,
            sites,
            fought,
            site,
            // So that A, who did not pick last, picks first.
            picker: Side::B,
            players,
            draw_pile: deck,
            spent,
            led: None,
            last_ahead: None,
            lead_changes: 0,
            reserve_used: 0,
        }
    }

    pub(super) fn mover(&self) -> &Player {
        &self.players[self.to_move]
    }

    /// The player with more of something.
    pub(super) fn with_more(&self, of: impl Fn(&Player) -> u32) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| of(&self.players[*side]) > of(&self.players[side.other()]))
    }
}
