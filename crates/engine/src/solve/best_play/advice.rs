//! What each line's choice is worth, and which of its options are real ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use sandtable_report::{Advice, Decision, Failure, Offer, RuleOfThumb};
use sandtable_scenario::{Aim, Play, Side};

use super::arena::Kind;
use super::flow::{Flow, Visit};
use super::habits::{Habits, MOST_OPTIONS, Sample};
use super::induction::Problem;
use super::rule_of_thumb::{handicap, rules_of_thumb};
use super::strategy::Strategy;
use super::{BEST, RANDOM, STUCK, budget};
use crate::Situation;
use crate::task::note_progress;

/// Where the turn matters, visits are kept turn by turn, if they are this likely and while there is room.
const LIKELY: f64 = 1e-7;
const MOST_VISITS: usize = 500_000;
/// More rules of thumb are solved until this is spent. An opponent can use a habit, which only a solve shows.
const STEPS_FOR_RULES: u64 = 30_000_000;

/// By node, option and turn, which is 0 where it does not matter.
type Visits = IndexMap<(u32, u16, u32), f64, FxBuildHasher>;
type Describe<'a> = &'a dyn Fn(usize) -> Situation<'a>;

struct Adviser<'a> {
    strategy: &'a Strategy,
    aim: &'a Aim,
    policies: &'a [Arc<[u16]>],
    describe: Describe<'a>,
    visits: Visits,
    /// By row: whether it is among the best in some turn, when not all of its node's are.
    is_ever_best: Vec<bool>,
    /// What the start pays side A under each set of orders that has been tried.
    known: Vec<(Vec<u16>, f64)>,
    /// What those have taken.
    steps: u64,
}

pub(super) async fn advise<'a>(
    strategy: &'a Strategy,
    policies: &'a [Arc<[u16]>],
    aim: &'a Aim,
    describe: Describe<'a>,
) -> Result<Advice, Failure> {
    let (arena, known) =
        (&strategy.arena, vec![(strategy.orders.clone(), strategy.induction.value)]);
    let is_ever_best = vec![false; arena.rows.len()];
    let mut it = Adviser {
        strategy,
        aim,
        policies,
        describe,
        visits: Visits::default(),
        is_ever_best,
        known,
        steps: 0,
    };
    it.watch().await?;
    let mut lines = BTreeMap::<_, Vec<u32>>::new();
    for (at, node) in (0..).zip(&arena.nodes) {
        if let Kind::Choice(side) = node.kind {
            lines.entry((node.label, side as usize)).or_default().push(at);
        }
    }
    let mut advice = Advice { skill: vec![], choices: vec![] };
    for side in
        Side::BOTH.into_iter().filter(|side| lines.keys().any(|(_, it)| *it == *side as usize))
    {
        let sign = strategy.payoff.sign;
        let best = it.value(it.orders(side, Play::Best)).await?;
        advice.skill.push((
            side,
            sign * best,
            sign * it.value(it.orders(side, Play::Random)).await?,
        ));
    }
    for ((line, side), nodes) in lines {
        advice.choices.push(it.decision(line, Side::BOTH[side], &nodes).await?);
    }
    Ok(advice)
}

impl Adviser<'_> {
    fn orders(&self, side: Side, play: Play) -> Vec<u16> {
        let mut plays = self.aim.plays;
        plays[side] = play;
        self.strategy.arena.orders(plays)
    }

    async fn value(&mut self, orders: Vec<u16>) -> Result<f64, Failure> {
        if let Some((_, value)) = self.known.iter().find(|(known, _)| *known == orders) {
            return Ok(*value);
        }
        let problem = Problem { orders: &orders, ..self.strategy.problem() };
        let budget = &mut budget(problem.shape);
        let value = problem.solve("Trying another way to play: # turns deep.", budget).await?.value;
        self.steps += budget.spent + 20 * orders.len() as u64;
        // Only those for a whole side are asked for twice.
        self.known.extend((self.known.len() < 5).then_some((orders, value)));
        Ok(value)
    }

    /// Follows the play, and notes each choice that it makes.
    async fn watch(&mut self) -> Result<(), Failure> {
        let Strategy { arena, shape, orders, .. } = self.strategy;
        let (mut flow, budget) = (Flow::new(arena), &mut budget(*shape));
        for (turn, picks) in (1..).zip(self.policies) {
            note_progress("Following the play: turn #.", turn as usize);
            let is_settled = self.strategy.is_settled(turn);
            if turn == 1 || !is_settled {
                let is_best = &self.strategy.stage(turn, budget).await?.layer.is_best;
                let choices = (0..orders.len())
                    .filter(|node| orders[*node] == BEST)
                    .map(|node| arena.rows(node));
                for row in choices.filter(|rows| is_best[rows.clone()].contains(&false)).flatten() {
                    self.is_ever_best[row] |= is_best[row];
                }
            }
            let visit = &mut |visit, node, mass| {
                if let Visit::Chooses(pick) = visit {
                    let has_its_turn =
                        !is_settled && mass > LIKELY && self.visits.len() < MOST_VISITS;
                    *self
                        .visits
                        .entry((node as u32, pick, if has_its_turn { turn } else { 0 }))
                        .or_default() += mass;
                }
                Ok(())
            };
            flow.turn(picks, turn == shape.last_turn(), visit, budget).await?;
        }
        Ok(())
    }

    async fn decision(
        &mut self,
        line: u32,
        side: Side,
        nodes: &[u32],
    ) -> Result<Decision, Failure> {
        let (arena, budget) = (&self.strategy.arena, &mut budget(self.strategy.shape));
        let (mut names, mut habits) =
            (IndexSet::<String, FxBuildHasher>::default(), Habits::new(self.strategy, nodes));
        for (nth, node) in nodes.iter().map(|it| *it as usize).enumerate() {
            let mut situation = (self.describe)(node);
            let options = std::mem::take(&mut situation.options);
            let unnamed =
                (options.len()..arena.rows(node).len()).map(|at| format!("option {}", at + 1));
            habits.add(
                options.into_iter().chain(unnamed).map(|name| names.insert_full(name).0 as u32),
                &situation,
            );
            note_progress("Reading the positions: # so far.", nth);
            budget.spend(100);
            budget.rest().await?;
        }
        let offer = |option| Offer { option, taken: 0.0, never_best: false };
        let (mut options, mut times, mut samples) =
            (Vec::from_iter(names.into_iter().map(offer)), 0.0, vec![]);
        for (&(node, pick, turn), &mass) in &self.visits {
            let Ok(place) = nodes.binary_search(&node) else { continue };
            let names = habits.names(place);
            let taken = match pick {
                RANDOM => names,
                STUCK => &names[..1],
                _ => &names[usize::from(pick)..][..1],
            };
            taken
                .iter()
                .for_each(|name| options[*name as usize].taken += mass / taken.len() as f64);
            samples.push(Sample { place, name: taken[0], turn, mass });
            times += mass;
        }
        options.iter_mut().filter(|_| times > 0.0).for_each(|it| it.taken /= times);
        let plays_best = self.aim.plays[side] == Play::Best;
        let rows = || {
            nodes
                .iter()
                .enumerate()
                .flat_map(|(place, node)| arena.rows(*node as usize).zip(habits.names(place)))
        };
        if rows().any(|(row, _)| self.is_ever_best[row]) {
            options.iter_mut().for_each(|it| it.never_best = true);
            rows()
                .filter(|(row, _)| self.is_ever_best[*row])
                .for_each(|(_, name)| options[*name as usize].never_best = false);
        }
        let best = self.orders(side, Play::Best);
        let with = |pick: &dyn Fn(usize) -> u16| {
            let mut orders = best.clone();
            let real = nodes.iter().enumerate().filter(|(_, node)| best[**node as usize] == BEST);
            real.for_each(|(place, node)| orders[*node as usize] = pick(place));
            orders
        };
        let top = self.value(best.clone()).await?;
        let loss = |value: f64| ([top - value, value - top][side]).max(0.0);
        let worth = loss(self.value(with(&|_| RANDOM)).await?);
        let has_habits = plays_best && options.len() <= MOST_OPTIONS && worth > 0.0;
        let map = has_habits.then(|| habits.map(&samples)).flatten();
        let rules = if has_habits {
            rules_of_thumb(self.strategy, self.policies, &habits, &samples).await?
        } else {
            vec![]
        };
        let (mut rule, enough) = (None::<RuleOfThumb>, self.steps + STEPS_FOR_RULES);
        for mut next in rules {
            next.cost = loss(self.value(with(&|place| habits.pick(&next, place))).await?);
            let score = |rule: &RuleOfThumb| (rule.cost + 1e-10) * handicap(rule);
            rule = rule.filter(|best| score(best) <= score(&next) + 1e-12).or(Some(next));
            if self.steps > enough {
                break;
            }
        }
        let label = (self.describe)(nodes[0] as usize).label.to_owned();
        Ok(Decision { line, label, side, worth, times, options, map, rule })
    }
}
