//! A solved arena: the option to take and its worth, at any node in any turn.

use std::sync::Arc;

use sandtable_report::Failure;

use super::arena::Arena;
use super::cycles::Layer;
use super::induction::{Induction, Problem};
use super::policy::policy;
use super::{Payoff, STUCK, budget};
use crate::Task;
use crate::rules::Shape;
use crate::solve::{Budget, check_memory};

pub(super) struct Strategy {
    pub(super) arena: Arena,
    pub(super) shape: Shape,
    pub(super) payoff: Payoff,
    pub(super) orders: Vec<u16>,
    /// The least that a position which was not followed may pay.
    pub(super) unknown: f64,
    pub(super) induction: Induction,
    /// The first turn's, which hold for all those that the limit is too far off to touch.
    pub(super) opening: Arc<Stage>,
}

/// The values and the policy of one turn.
pub(super) struct Stage {
    turns_left: u32,
    pub(super) layer: Layer,
    pub(super) picks: Arc<[u16]>,
}

/// The stage that one trial last needed, where the policies that were kept do not have it.
#[derive(Default)]
pub(crate) struct Outlook(Option<Arc<Stage>>);

impl Stage {
    pub(super) async fn new(
        problem: Problem<'_>,
        induction: &Induction,
        turn: u32,
        budget: &mut Budget,
    ) -> Result<Arc<Self>, Failure> {
        let (mut layer, turns_left) =
            (problem.layer(), induction.depth.min(problem.shape.last_turn() - turn));
        problem.sweep(induction.with_turns_left(turns_left), &mut layer, budget).await?;
        problem.mark_the_best(&mut layer);
        budget.spend(2 * problem.arena.targets.len() + 200);
        let picks = policy(problem, &layer, turns_left == induction.depth, budget).await?.into();
        Ok(Arc::new(Self { turns_left, layer, picks }))
    }
}

impl Strategy {
    pub(super) fn problem(&self) -> Problem<'_> {
        let Self { arena, shape, payoff, orders, unknown, .. } = self;
        Problem { arena, shape: *shape, payoff, orders, unknown: *unknown }
    }

    fn turns_left(&self, turn: u32) -> u32 {
        self.induction.depth.min(self.shape.last_turn() - turn)
    }

    /// Whether the turn limit is too far off to matter in this turn.
    pub(super) fn is_settled(&self, turn: u32) -> bool {
        self.turns_left(turn) == self.induction.depth
    }

    pub(super) async fn stage(
        &self,
        turn: u32,
        budget: &mut Budget,
    ) -> Result<Arc<Stage>, Failure> {
        if self.turns_left(turn) == self.opening.turns_left {
            return Ok(self.opening.clone());
        }
        Stage::new(self.problem(), &self.induction, turn, budget).await
    }

    /// Adds the policy of the turn after those in `kept`. Equal ones in a row share their memory.
    pub(super) async fn extend(
        &self,
        kept: &mut Vec<Arc<[u16]>>,
        bytes: &mut usize,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let picks = self.stage(kept.len() as u32 + 1, budget).await?.picks.clone();
        let same = kept.last().filter(|last| Arc::ptr_eq(last, &picks) || **last == picks).cloned();
        *bytes += same.as_ref().map_or(size_of_val(&*picks), |_| 0);
        kept.push(same.unwrap_or(picks));
        check_memory(self.arena.bytes() + *bytes, self.shape)
    }

    /// As `stage`, for a trial, which cannot wait. `None` only if one sweep is past the limits.
    pub(super) fn outlook<'a>(
        self: &Arc<Self>,
        turn: u32,
        Outlook(stage): &'a mut Outlook,
    ) -> Option<&'a Stage> {
        if stage.as_ref().is_none_or(|it| it.turns_left != self.turns_left(turn)) {
            let it = self.clone();
            *stage =
                Task::new(async move { it.stage(turn, &mut budget(it.shape)).await }).finish().ok();
        }
        stage.as_deref()
    }
}

/// `None` where the turn never ends. A side that plays at random has none of its own, and gets the first.
pub(super) fn option(pick: u16) -> Option<usize> {
    (pick != STUCK).then_some(if pick < STUCK { pick.into() } else { 0 })
}
