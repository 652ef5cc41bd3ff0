//! The army lists within a cap: all of them, or some to start a search from, and their neighbours.

use rand::Rng;
use sandtable_scenario::{Force, Roster};

/// The rows that it has, in order, each with its copies.
pub(super) type Army = Vec<(usize, u32)>;

pub(super) struct Budget {
    /// By row. Each is above 0.
    pub(super) points: Vec<f64>,
    pub(super) limit: f64,
}

fn below(dice: &mut impl Rng, count: usize) -> usize {
    dice.next_u32() as usize % count
}

impl Budget {
    pub(super) fn cost(&self, army: &Army) -> f64 {
        army.iter().map(|(row, copies)| self.points[*row] * f64::from(*copies)).sum()
    }

    /// How many more of a row an army can take.
    fn room(&self, army: &Army, row: usize) -> u32 {
        let (spent, each) = (self.cost(army), self.points[row]);
        let near = ((self.limit - spent) / each).round().max(0.0);
        let fitting =
            if Force::affords(self.limit, spent + near * each) { near } else { near - 1.0 };
        let held = army.iter().find(|it| it.0 == row).map_or(0, |it| it.1);
        (fitting as u32).min(Roster::MAX_COPIES - held)
    }

    fn with(army: &Army, row: usize, more: i64) -> Army {
        let mut army = army.clone();
        match army.binary_search_by_key(&row, |it| it.0) {
            Ok(at) => army[at].1 = (i64::from(army[at].1) + more).max(0) as u32,
            Err(at) => army.insert(at, (row, more.max(0) as u32)),
        }
        army.retain(|(_, copies)| *copies > 0);
        army
    }

    /// `None` if there are more than `most`.
    pub(super) fn all(&self, most: usize) -> Option<Vec<Army>> {
        let mut all = vec![Army::new()];
        for row in 0..self.points.len() {
            for at in 0..all.len() {
                for copies in 1..=self.room(&all[at], row) {
                    all.push(Self::with(&all[at], row, copies.into()));
                }
                if all.len() > most + 1 {
                    return None;
                }
            }
        }
        Some(all.split_off(1))
    }

    /// Spends what is left on rows at random, some of a row at a time.
    pub(super) fn filled(&self, mut army: Army, dice: &mut impl Rng) -> Army {
        loop {
            let open =
                Vec::from_iter((0..self.points.len()).filter(|row| self.room(&army, *row) > 0));
            let Some(row) = (!open.is_empty()).then(|| open[below(dice, open.len())]) else {
                return army;
            };
            let copies = 1 + below(dice, self.room(&army, row) as usize);
            army = Self::with(&army, row, copies as i64);
        }
    }

    /// As many of one row as fit.
    pub(super) fn only(&self, row: usize) -> Army {
        Self::with(&Army::new(), row, self.room(&Army::new(), row).into())
    }

    /// Gives up some copies of one or two of its rows, and spends that on one other first.
    pub(super) fn neighbour(&self, army: &Army, good_rows: &[usize], dice: &mut impl Rng) -> Army {
        let mut army = army.clone();
        for _ in 0..1 + below(dice, 2) {
            if let Some(&(row, copies)) = army.get(below(dice, army.len().max(1))) {
                let most = [2, copies][below(dice, 2)].min(copies);
                army = Self::with(&army, row, -1 - below(dice, most as usize) as i64);
            }
        }
        let row = match below(dice, 2) {
            0 => below(dice, self.points.len()),
            _ => good_rows[below(dice, good_rows.len())],
        };
        self.filled(Self::with(&army, row, self.room(&army, row).into()), dice)
    }
}
