//! When a battle is over, and who has won it.

use sandtable_engine::{Dice, Step};
use sandtable_scenario::Side;

use crate::score::{Cause, Victory};
use crate::{Battlefield, story};

const DRAW: Step = Step::End(2);

impl Battlefield {
    pub(crate) fn break_point(&self, side: Side) -> u32 {
        let all = &self.table.victory.break_points;
        all[(self.score.turn as usize).min(all.len() - 1)][side]
    }

    /// The end of the battle, if an army has broken.
    pub(crate) fn broken_army(&mut self, dice: &mut impl Dice) -> Option<Step> {
        let is_broken = Side::BOTH.map(|side| self.score.broken[side] >= self.break_point(side));
        is_broken
            .contains(&true)
            .then(|| self.end(Cause::Break, [is_broken[1], is_broken[0]], dice))
    }

    pub(crate) fn end_turn(&mut self, dice: &mut impl Dice) -> Step {
        if let Some(end) = self.broken_army(dice) {
            return end;
        }
        self.new_step();
        self.count_objectives(dice);
        let Victory { hold_for, lull, .. } = self.table.victory;
        let has_won = self.score.held_for.map(|turns| turns >= hold_for);
        if has_won.contains(&true) {
            return self.end(Cause::Objectives, has_won, dice);
        }
        if self.score.quiet >= lull && self.score.turn >= self.table.last_arrival {
            let [a, b] = self.score.held.map(u64::count_ones);
            return self.end(Cause::Stalemate, [a > b, b > a], dice);
        }
        self.score.quiet += 1;
        Step::NextTurn
    }

    /// The objectives that a side has infantry on, with no enemy near.
    pub(crate) fn held_by(&self, side: Side) -> u64 {
        let (terrain, contest) = (&self.table.terrain, self.table.victory.contest);
        let army = self.units[self.army(side)].iter();
        let occupied = army
            .filter(|unit| unit.is_fighting() && unit.is_infantry())
            .fold(0, |set, unit| set | unit.ground);
        let enemy = &self.units[self.army(side.other())];
        let held = terrain.among(occupied & terrain.objectives()).filter(|(_, block)| {
            !enemy.iter().any(|it| {
                it.is_fighting() && !it.is_general() && block.distance(it.block.centre) <= contest
            })
        });
        held.map(|(at, _)| 1 << at).sum()
    }

    fn count_objectives(&mut self, dice: &mut impl Dice) {
        let (before, held) = (self.score.held, Side::BOTH.map(|side| self.held_by(side)));
        self.score.held = held;
        let mut changed = (before[0] ^ held[0]) | (before[1] ^ held[1]);
        while changed != 0 {
            self.tell(dice, |field| story::changes_hands(field, changed.trailing_zeros() as usize));
            changed &= changed - 1;
        }
        for side in Side::BOTH {
            let wanted = self.table.terrain.wanted_by[side];
            let has_most = 2 * (held[side] & wanted).count_ones() > wanted.count_ones();
            self.score.held_for[side] = if has_most { self.score.held_for[side] + 1 } else { 0 };
        }
    }

    fn end(&mut self, cause: Cause, has_won: [bool; 2], dice: &mut impl Dice) -> Step {
        let winner = Side::BOTH.into_iter().find(|side| has_won[*side] && !has_won[side.other()]);
        self.score.cause = Some(cause);
        self.new_step();
        self.tell(dice, |field| story::ends(field, cause, winner));
        winner.map_or(DRAW, Step::win)
    }
}
