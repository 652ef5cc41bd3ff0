//! A sound player who does not look ahead.

use crate::game::cards::{Card, Pile, Play, Suit};
use crate::game::moves::Move;
use crate::game::sight::Sight;
use crate::game::table::Phase;
use crate::sites::{Kind, Site};

/// What an unknown card is worth.
pub(super) const AVERAGE: i32 = 50;

/// By kind of site and card: the percentage of the deck that the card beats there.
pub(in crate::game) struct Worth([[i32; Card::KINDS]; 4]);

impl Worth {
    pub(in crate::game) fn new(deck: &Pile) -> Self {
        let troops = || Card::all().filter(|card| !card.is_scout());
        let all: i32 = troops().map(|card| i32::from(deck[card])).sum();
        let of = |kind: Kind, card: Card| {
            if card.is_scout() {
                // It finds the best of so many.
                return 100 * i32::from(card.rank()) / i32::from(card.rank() + 1);
            }
            // At no trump, each is weighed as if its own suit were led.
            let strength = |card: Card| {
                Play { card, scout: None }.strength(kind, card.suit(kind).unwrap_or(Suit::Infantry))
            };
            let halves = |other: Card| {
                i32::from(deck[other]) * (1 + strength(card).cmp(&strength(other)) as i32)
            };
            50 * troops().map(halves).sum::<i32>() / all.max(1)
        };
        Self(Kind::ALL.map(|kind| std::array::from_fn(|card| of(kind, Card(card as u8)))))
    }

    #[inline]
    pub(super) fn of(&self, card: Card, kind: Kind) -> i32 {
        self.0[kind as usize][usize::from(card.0)]
    }
}

pub(super) fn choose(sight: Sight, worth: &Worth) -> Option<Move> {
    let of = |card: &Card| (worth.of(*card, sight.site().kind), *card);
    match sight.phase() {
        Phase::Pick => sight
            .sites()
            .iter()
            .copied()
            .max_by_key(|site| promise(sight, worth, *site))
            .map(Move::Pick),
        Phase::Swap => {
            let swap = best_swap(sight, worth)
                .filter(|(_, gain)| *gain > price_of_a_swap(sight, sight.sites().len()));
            Some(swap.map_or(Move::StopSwapping, |(swap, _)| swap))
        }
        Phase::Keep => {
            let wins = |card: &Card| {
                sight.led().is_some_and(|led| !card.is_scout() && takes(sight, led, *card, None))
            };
            sight
                .own()
                .found
                .iter()
                .copied()
                .max_by_key(|card| (wins(card), of(card)))
                .map(Move::Keep)
        }
        Phase::Play => play(sight, of),
        Phase::LayOut | Phase::Deal | Phase::Over { .. } => None,
    }
}

/// The best card of the reserve for the worst of the hand, and what that gains.
pub(super) fn best_swap(sight: Sight, worth: &Worth) -> Option<(Move, i32)> {
    let of = |card: &Card| (worth.of(*card, sight.site().kind), *card);
    let (low, discard) = sight.swappable().iter().map(of).min()?;
    let (high, take) = sight.own().reserve.iter().map(of).max()?;
    Some((Move::Swap { discard, take }, high - low))
}

/// A reserve card is kept while later battles are likely to have a better use for it.
fn price_of_a_swap(sight: Sight, later_battles: usize) -> i32 {
    let (later, held) = (later_battles as i32, sight.own().reserve.len() as i32);
    if sight.options.refills_reserve { 0 } else { 90 * later / (later + held).max(1) }
}

/// How much better than the enemy's its cards should be at a site. Of equals it likes the smaller,
/// where good cards may make a Rout.
fn promise(sight: Sight, worth: &Worth, site: Site) -> (i32, i32) {
    let (own, price) = (sight.own(), price_of_a_swap(sight, sight.sites().len() - 1));
    let of = |card: &Card| worth.of(*card, site.kind);
    let held: i32 = own.hand.iter().map(|card| of(card) - AVERAGE).sum();
    // In a larger hand there is a worse card to swap out.
    let worst = 100 / (i32::from(site.size) + 1);
    let from_reserve =
        own.reserve.iter().map(|card| (of(card) - worst - price).max(0)).max().unwrap_or(0);
    (held + from_reserve / 2, if held > 0 { -i32::from(site.size) } else { site.size.into() })
}

fn takes(sight: Sight, led: Play, card: Card, scout: Option<Card>) -> bool {
    sight.options.takes(sight.site(), led, Play { card, scout })
}

/// Leads its best. Wins as cheaply as it can, with a scout if need be; or else looks for a card that
/// will; or else throws its worst.
fn play(sight: Sight, of: impl Fn(&Card) -> (i32, Card)) -> Option<Move> {
    let (hand, playable) = (&sight.own().hand, sight.playable());
    let scouts = hand.iter().copied().filter(|card| card.is_scout());
    let alone = |card| Move::Play(Play { card, scout: None });
    let Some(led) = sight.led() else {
        // Its scouts wait for a trick that they can turn, while there are other cards to lead.
        let waits = scouts.clone().count() + 1 < hand.len();
        return scouts
            .max()
            .filter(|_| !waits)
            .map(Move::Scout)
            .or(playable.max_by_key(of).map(alone));
    };
    let cheapest = |scout: Option<Card>| {
        let winners = playable.clone().filter(|card| takes(sight, led, *card, scout));
        winners.min_by_key(&of).map(|card| Move::Play(Play { card, scout }))
    };
    cheapest(None)
        .or_else(|| scouts.clone().min().and_then(|scout| cheapest(Some(scout))))
        .or_else(|| {
            scouts
                .clone()
                .max()
                .and_then(|scout| cheapest(Some(scout)).or(Some(Move::Scout(scout))))
        })
        .or_else(|| playable.clone().min_by_key(&of).map(alone))
}
