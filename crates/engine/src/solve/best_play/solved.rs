//! A game's best play, with the bounds on its value and the report of it.

use std::hash::Hash;
use std::sync::Arc;

use sandtable_report::{Advice, AimValue, Failure, Report, Skill, Solution};
use sandtable_scenario::{Aim, Effort, Setup};

use super::arena::{Arena, Kind};
use super::explore::{CHOICE, Positions, explore};
use super::flow::{Flow, Visit};
use super::induction::Problem;
use super::strategy::{Outlook, Stage, Strategy, option};
use super::{Payoff, STUCK, advice, budget};
use crate::rules::Shape;
use crate::solve::ledger::Ledger;
use crate::solve::{Budget, MAX_UNRESOLVED, Solvable, too_big};
use crate::task::note_progress;

/// A game with no end to its positions is cut off where they are this unlikely. If that leaves the
/// bounds too far apart, it is tried again with the next.
const FAINT: [f64; 3] = [1e-40, 1e-160, 0.0];
/// How far apart the bounds may be, and what is allowed in each for rounding.
const WIDEST: f64 = 1e-9;
const ROUNDING: f64 = 1e-11;

pub(crate) struct BestPlay<S> {
    positions: Positions<S>,
    strategy: Arc<Strategy>,
    /// For each turn that the play is at all likely to reach.
    policies: Vec<Arc<[u16]>>,
    pub(crate) solution: Solution,
    pub(crate) steps_a_trial: f64,
}

impl<S: Clone + Eq + Hash> BestPlay<S> {
    pub(crate) async fn find<R: Solvable<State = S>>(
        rules: &R,
        mut shape: Shape,
        aim: &Aim,
        setup: &Setup,
    ) -> Result<Self, Failure> {
        // Even a batch needs the play, and a study that tries one scenario alone has the room for it.
        shape.effort = match shape.effort {
            Effort::None => Effort::Modest,
            Effort::Large => Effort::Full,
            effort => effort,
        };
        let budget = &mut budget(shape);
        for faint in FAINT {
            let payoff = Payoff::new(aim, setup);
            let (arena, positions) = explore(rules, shape, &payoff, faint, budget).await?;
            let is_cut_off =
                arena.nodes.iter().filter(|node| node.kind == Kind::Unknown).count() > 1;
            let (strategy, bounds) = solve(arena, shape, payoff, aim, budget).await?;
            let mut it = Self {
                positions,
                strategy: strategy.into(),
                policies: vec![],
                solution: Solution::default(),
                steps_a_trial: 0.0,
            };
            let mut ledger = it.follow(rules, budget).await?;
            if ledger.unresolved <= MAX_UNRESOLVED {
                it.solution = ledger.close(&|_| false)?;
                it.solution.aim = proved(bounds, it.strategy.payoff.sign, &it.solution, setup);
            }
            if it.solution.aim.is_some() {
                return Ok(it);
            }
            if !is_cut_off {
                break;
            }
        }
        Err(too_big("no way of playing it could be proved to be the best"))
    }

    async fn follow<R: Solvable<State = S>>(
        &mut self,
        rules: &R,
        budget: &mut Budget,
    ) -> Result<Ledger, Failure> {
        let Strategy { arena, shape, .. } = &*self.strategy;
        let (mut flow, mut ledger, mut bytes) = (Flow::new(arena), Ledger::new(*shape), 0);
        for turn in 1.. {
            note_progress("Following the play: turn #.", turn as usize);
            self.strategy.extend(&mut self.policies, &mut bytes, budget).await?;
            let is_last = turn == shape.last_turn();
            let visit = &mut |visit, node: usize, mass| {
                let (state, label) =
                    (&self.positions[arena.origins[node] as usize].0, arena.nodes[node].label);
                let outcome = match visit {
                    Visit::Ends => Ok(label as usize),
                    Visit::EndsTheTurn if is_last => shape.unfinished(),
                    Visit::Chooses(STUCK) => shape.stalled(label),
                    Visit::EndsTheTurn if rules.has_tracks() => {
                        ledger.track(rules, state, turn, mass);
                        return Ok(());
                    }
                    _ => return Ok(()),
                };
                ledger.count(
                    rules,
                    state,
                    (outcome.map_err(|fault| fault.failure(None))?, turn),
                    mass,
                )
            };
            if !flow.turn(&self.policies[turn as usize - 1], is_last, visit, budget).await? {
                break;
            }
        }
        (ledger.unresolved, self.steps_a_trial) = (flow.unresolved, flow.steps);
        Ok(ledger)
    }

    /// The node of a state in which a side must choose, unless it was left out as too unlikely.
    pub(crate) fn node(&self, state: &S) -> Option<usize> {
        let node =
            self.strategy.arena.numbers[self.positions.find(&(state.clone(), CHOICE))?] as usize;
        (self.strategy.arena.nodes[node].rows > 0).then_some(node)
    }

    /// `None` where the turn never ends.
    pub(crate) fn option(&self, node: usize, turn: u32, outlook: &mut Outlook) -> Option<usize> {
        let kept = self.policies.get(turn as usize - 1).map(|picks| picks[node]);
        option(
            kept.or_else(|| Some(self.strategy.outlook(turn, outlook)?.picks[node])).unwrap_or(0),
        )
    }

    /// What each option pays side A.
    pub(crate) fn worths(&self, node: usize, turn: u32, outlook: &mut Outlook) -> Vec<f64> {
        let Strategy { arena, payoff, .. } = &*self.strategy;
        let Some(stage) = self.strategy.outlook(turn, outlook) else { return vec![] };
        let worth = |row| arena.worth(row, &stage.layer.values) + payoff.per_turn * f64::from(turn);
        arena.rows(node).map(worth).collect()
    }

    pub(crate) async fn advise<R: Solvable<State = S>>(
        &self,
        rules: &R,
        aim: &Aim,
    ) -> Result<Advice, Failure> {
        advice::advise(&self.strategy, &self.policies, aim, &|node| {
            rules.situation(&self.positions[self.strategy.arena.origins[node] as usize].0)
        })
        .await
    }
}

/// With bounds on what the start pays side A.
async fn solve(
    arena: Arena,
    shape: Shape,
    payoff: Payoff,
    aim: &Aim,
    budget: &mut Budget,
) -> Result<(Strategy, [f64; 2]), Failure> {
    const DOING: &str = "Working back from the end: # turns deep.";
    let (orders, known) = (arena.orders(aim.plays), arena.payoffs.iter().copied());
    let [unknown, most] = payoff.range(known, shape.last_turn());
    let problem = Problem { arena: &arena, shape, payoff: &payoff, orders: &orders, unknown };
    let induction = problem.solve(DOING, budget).await?;
    let mut bounds = [induction.value - induction.error, induction.value + induction.error];
    if !arena.unknowns.is_empty() {
        let hopeful = Problem { unknown: most, ..problem }.solve(DOING, budget).await?;
        bounds[1] = hopeful.value + hopeful.error;
    }
    let opening = Stage::new(problem, &induction, 1, budget).await?;
    Ok((Strategy { arena, shape, payoff, orders, unknown, induction, opening }, bounds))
}

/// `None` unless the bounds are close, and the play that was picked really achieves them.
fn proved(bounds: [f64; 2], sign: f64, solution: &Solution, setup: &Setup) -> Option<AimValue> {
    let value = Report::exact(setup, solution.clone()).achieved(setup)?;
    let ([a, b], size) = (bounds.map(|bound| sign * bound), value.abs().max(1.0));
    let rounding = ROUNDING * (size / 10.0).max(1.0);
    let (low, high) = (a.min(b).min(value) - rounding, a.max(b).max(value) + rounding);
    (high - low <= WIDEST * size).then_some(AimValue {
        value,
        low: Some(low),
        high: Some(high),
        play: Skill::Best,
    })
}
