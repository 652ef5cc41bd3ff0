//! A player who imagines deals that agree with what it has seen, and plays each choice out in them.

use sandtable_scenario::Side;

use super::Whim;
use super::greedy::{self, AVERAGE, Worth};
use crate::game::moves::Move;
use crate::game::rules::Umpire;
use crate::game::sight::Sight;
use crate::game::table::{Options, Phase, Table};
use crate::sites::Kind;

/// How far one battle usually moves the score.
const SWING: f64 = 3.0;
/// In points of score: a Rout point, and a reserve card that is 100 above the average.
const ROUT_POINT: f64 = 0.3;
const RESERVE: f64 = 2.0;

/// The worse half of the choices is dropped after each round, so the close ones get the most playouts.
pub(super) fn choose(sight: Sight, worth: &Worth, playouts: u32, whim: &mut Whim) -> Option<Move> {
    let usual = greedy::choose(sight, worth)?;
    let mut moves = match sight.phase() {
        Phase::Swap => [Move::StopSwapping]
            .into_iter()
            .chain(greedy::best_swap(sight, worth).map(|(swap, _)| swap))
            .collect(),
        _ => sight.moves(),
    };
    // The usual move stands unless another does better.
    moves.sort_by_key(|other| *other != usual);
    let mut totals = Vec::from_iter(moves.into_iter().map(|chosen| (chosen, 0.0)));
    let (mut left, mut rounds) =
        (playouts as usize, totals.len().next_power_of_two().ilog2() as usize);
    while rounds > 0 {
        let deals = (left / rounds / totals.len()).max(1);
        let Some(fewer) = left.checked_sub(deals * totals.len()) else { break };
        for _ in 0..deals {
            // Every choice meets the same cards, so that luck does not choose among them.
            let (table, cards) = (sight.imagine(whim), whim.fork());
            for (chosen, total) in &mut totals {
                *total += play_out(table, *chosen, sight, worth, cards.clone())?;
            }
        }
        totals.sort_by(|a, b| f64::total_cmp(&b.1, &a.1));
        totals.truncate(totals.len().div_ceil(2));
        (left, rounds) = (fewer, rounds - 1);
    }
    totals.first().map(|(chosen, _)| *chosen)
}

/// Both play on greedily to the end of the battle.
fn play_out(
    mut table: Table,
    first: Move,
    sight: Sight,
    worth: &Worth,
    mut cards: Whim,
) -> Option<f64> {
    let (options, mut next) = (sight.options, Some(first));
    while let Some(chosen) = next {
        Umpire { options, table: &mut table, dealer: &mut cards }.make(chosen).ok()?;
        next = greedy::choose(Sight::new(&table, options), worth);
    }
    Some(prospects(&table, options, sight.side(), worth))
}

/// From -1 for a lost game to 1 for a won one.
fn prospects(table: &Table, options: &Options, side: Side, worth: &Worth) -> f64 {
    if let Phase::Over { winner, .. } = table.phase {
        return winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 });
    }
    let later = table.sites.len() as f64;
    let standing = |side: Side| {
        let player = &table.players[side];
        let best = |card| Kind::ALL.into_iter().map(|kind| worth.of(card, kind)).max().unwrap_or(0);
        let kept: i32 = player.reserve.iter().map(|card| (best(*card) - AVERAGE / 2).max(0)).sum();
        let used_up = if options.refills_reserve { 0.5 } else { later / (later + 1.0) };
        f64::from(player.score)
            + ROUT_POINT * f64::from(player.rout_points)
            + RESERVE * used_up * f64::from(kept) / 100.0
    };
    let lead = (standing(side) - standing(side.other())) / (SWING * later.sqrt());
    lead / (1.0 + lead * lead).sqrt()
}
