//! Looks for the threshold on one number that plays a line nearly as well as best play does.
//!
//! A rule decides which positions are met, so it cannot be judged on those of best play. Each is tried
//! in playouts, which add up what its options lose. The best are then solved exactly.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_report::{Failure, RuleOfThumb, ranked};

use super::arena::{Kind, START};
use super::habits::{ByName, Habits, Sample, add};
use super::strategy::Strategy;
use super::{RANDOM, STUCK, budget};
use crate::dice::Seeded;
use crate::task::note_progress;

/// The most thresholds that are tried for one number.
const MOST_THRESHOLDS: usize = 40;
/// How many rules each round starts with, and the steps that each of them gets.
const ROUNDS: [(usize, usize); 3] = [(1000, 8_000), (24, 60_000), (6, 400_000)];
/// A playout that is longer than this counts as a stall.
const STEPS_A_PLAYOUT: usize = 2000;

/// A rule with a number in it must lose this many times less than one without.
pub(super) fn handicap(rule: &RuleOfThumb) -> f64 {
    if rule.unless.is_some() { 1.1 } else { 1.0 }
}

/// The likeliest to be good come first.
pub(super) async fn rules_of_thumb(
    strategy: &Strategy,
    policies: &[Arc<[u16]>],
    habits: &Habits<'_>,
    samples: &[Sample],
) -> Result<Vec<RuleOfThumb>, Failure> {
    let mut places = vec![u32::MAX; strategy.arena.nodes.len()];
    (0..).zip(habits.nodes).for_each(|(place, node)| places[*node as usize] = place);
    let (tester, budget) =
        (Tester { strategy, policies, habits, places }, &mut budget(strategy.shape));
    let mut rules = candidates(habits, samples);
    for (count, steps) in ROUNDS {
        let count = count.min(rules.len());
        let rules = &mut rules[..count];
        for (nth, (rule, regret, loss)) in rules.iter_mut().enumerate() {
            note_progress("Trying rules of thumb: # so far.", nth);
            // What it loses where best play goes tells apart two that the playouts cannot.
            *loss = (tester.loss(rule, steps) + 1e-3 * *regret) * handicap(rule);
            budget.spend(8 * steps);
            budget.rest().await?;
        }
        rules.clone_from_slice(&ranked(rules, |it| it.2));
    }
    Ok(rules.into_iter().map(|(rule, ..)| rule).collect())
}

/// The simplest come first. Each has what it loses in the samples, and room for its score.
fn candidates(habits: &Habits, samples: &[Sample]) -> Vec<(RuleOfThumb, f64, f64)> {
    let (mut all, mut by_value) =
        (ByName::default(), vec![BTreeMap::<i32, ByName>::new(); habits.numbers.len()]);
    for sample in samples {
        let regrets = habits.regrets(sample.place).map(|regret| sample.mass * regret);
        add(&mut all, &regrets);
        for (column, totals) in habits.numbers.values().zip(&mut by_value) {
            add(totals.entry(column[sample.place]).or_default(), &regrets);
        }
    }
    let names = 0..habits.name_count();
    let mut rules = Vec::from_iter(
        names
            .clone()
            .map(|option| (RuleOfThumb { option, unless: None, cost: 0.0 }, all[option], 0.0)),
    );
    for (number, totals) in habits.numbers.keys().zip(by_value) {
        let (mut below, mut splits) = (ByName::default(), vec![]);
        for (nth, (value, regrets)) in totals.into_iter().enumerate() {
            let pairs = names.clone().flat_map(|low| {
                names.clone().filter(move |high| *high != low).map(move |high| (low, high))
            });
            let each = pairs.filter(|_| nth > 0).map(|(low, high)| {
                (below[low] + (all[high] - below[high]).max(0.0), low, high, value)
            });
            splits.extend(each);
            add(&mut below, &regrets);
        }
        // Best play seldom meets a very high number, so thresholds there all seem as good. Some of each sort are kept.
        let every = splits.len().div_ceil(2 * MOST_THRESHOLDS) | 1;
        let mut kept = Vec::from_iter(splits.iter().copied().step_by(every));
        kept.extend(ranked(&splits, |it| it.0).into_iter().take(4).filter(|_| every > 1));
        rules.extend(kept.into_iter().map(|(regret, option, other, value)| {
            (
                RuleOfThumb {
                    option,
                    unless: Some(habits.exception(number, value, other)),
                    cost: 0.0,
                },
                regret,
                0.0,
            )
        }));
    }
    rules
}

struct Tester<'a> {
    strategy: &'a Strategy,
    policies: &'a [Arc<[u16]>],
    habits: &'a Habits<'a>,
    /// By node: its place among the line's.
    places: Vec<u32>,
}

impl Tester<'_> {
    /// What a rule loses in a trial, on average. All rules get the same dice.
    fn loss(&self, rule: &RuleOfThumb, steps: usize) -> f64 {
        let (mut left, mut total, mut trials) = (steps, 0.0, 0);
        while left > 0 {
            trials += 1;
            let (loss, taken) = self.playout(rule, Seeded::new(0, trials));
            (total, left) = (total + loss, left.saturating_sub(taken));
        }
        total / f64::from(trials)
    }

    /// With its steps.
    fn playout(&self, rule: &RuleOfThumb, mut dice: Seeded) -> (f64, usize) {
        let Strategy { arena, shape, payoff, opening, .. } = self.strategy;
        let (values, sign) = (&opening.layer.values, arena.sign(self.habits.nodes[0] as usize));
        let (mut node, mut turn, mut loss) = (START, 0, 0.0);
        let stall = |node: usize, paid: f64| (sign * (values[node] - paid)).max(0.0);
        for step in 1..=STEPS_A_PLAYOUT {
            let (rows, place) = (arena.rows(node), self.places[node]);
            if arena.nodes[node].kind == Kind::Turn {
                if turn == shape.last_turn() as usize {
                    return (loss + stall(node, arena.payoffs[node]), step);
                }
                turn += 1;
            }
            let option = match self.policies[turn.min(self.policies.len()) - 1][node] {
                _ if place != u32::MAX => self.habits.pick(rule, place as usize).into(),
                RANDOM => dice.below(rows.len() as u32) as usize,
                STUCK => return (loss, step),
                pick => pick.into(),
            };
            let Some(row) = rows.clone().nth(option) else { return (loss, step) };
            if place != u32::MAX {
                loss += (values[node] - arena.worth(row, values)).abs();
            }
            let mut luck = dice.uniform();
            let is_met = |(_, p): &(usize, f64)| {
                luck -= p;
                luck < 0.0
            };
            node = arena.edges(row).find(is_met).map_or(node, |(to, _)| to);
        }
        (loss + payoff.stall.map_or(1.0, |paid| stall(node, paid)), STEPS_A_PLAYOUT)
    }
}
