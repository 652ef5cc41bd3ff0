//! What a rule can ask of a pool.

use std::sync::Arc;

use super::Pool;
use super::forms::descending;

/// One number, or the items that were asked for.
pub type Answer = Arc<[i64]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fold {
    Sum,
    Top(u32),
    Straight,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reading {
    pub(super) fold: Fold,
    pub(crate) pool: Pool,
}

impl Pool {
    pub fn sum(&self) -> Reading {
        Reading { fold: Fold::Sum, pool: self.clone() }
    }

    /// This many of its highest items, highest first. All of them if it has fewer.
    pub fn top(&self, count: u32) -> Reading {
        Reading { fold: Fold::Top(count.min(*self.lengths().end())), pool: self.clone() }
    }

    /// The length of its longest run of consecutive faces.
    pub fn straight(&self) -> Option<Reading> {
        self.is_aligned().then(|| Reading { fold: Fold::Straight, pool: self.clone() })
    }
}

impl Reading {
    /// Whether it asks for every die of one handful.
    pub(crate) fn is_of_a_whole_handful(&self) -> bool {
        self.pool.as_handful().is_some_and(|handful| self.fold == Fold::Top(handful.count))
    }

    /// Its answer for a pool with these items.
    pub(crate) fn of(&self, items: Vec<i64>) -> Answer {
        let mut items = descending(items);
        match self.fold {
            Fold::Sum => [items.iter().sum()].into(),
            Fold::Top(count) => items[..items.len().min(count as usize)].into(),
            Fold::Straight => {
                items.dedup();
                let runs = items.chunk_by(|higher, lower| *higher == lower + 1);
                [runs.map(<[i64]>::len).max().unwrap_or(0) as i64].into()
            }
        }
    }
}
