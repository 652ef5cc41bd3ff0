//! Finds the best of many lists by successive halving. Where there are too many to try, those
//! that enter the race are found by an evolutionary search.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use sandtable_scenario::{Force, MAX_RUNS};

use super::lists::{Army, Budget};
use crate::rounds::Rounds;
use crate::{Estimate, Found, Metric};

/// Up to this many lists are all tried.
const FEW: usize = 3000;
const FIRST_LISTS: usize = 200;
const GENERATIONS: usize = 10;
const PARENTS: usize = 8;
const CHILDREN: usize = 120;
/// The first look at a list is this many times shorter than the winner's fresh batch.
const GLANCE: u32 = 50;
/// The most lists that go into each heat. Each heat rolls three times as long as the last.
const HEATS: [usize; 5] = [400, 100, 30, 10, 4];
/// A list drops out when it is this many standard errors behind the leader.
const BEHIND: f64 = 3.0;

/// All the fights of one list so far.
#[derive(Clone, Copy, Default)]
struct Record {
    won: f64,
    decided: f64,
}

impl Record {
    /// With one more win and one more loss, so that a few fights prove little.
    fn share(self) -> f64 {
        (self.won + 1.0) / (self.decided + 2.0)
    }

    fn error(self) -> f64 {
        (self.share() * (1.0 - self.share()) / (self.decided + 2.0)).sqrt()
    }
}

pub(super) struct Race<'a> {
    budget: &'a Budget,
    /// The searching side's.
    share: &'a Metric,
    fresh_runs: u32,
    dice: Xoshiro256PlusPlus,
    own: &'a Army,
    records: BTreeMap<Army, Record>,
    /// Those still in it.
    field: Vec<Army>,
    round: usize,
    pub(super) is_exhaustive: bool,
    /// The first reason that a list could not fight.
    pub(super) fault: Option<String>,
    is_over: bool,
    /// The winner's share on fresh dice, and that scenario's place.
    pub(super) result: Option<(Result<Estimate, String>, usize)>,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        budget: &'a Budget,
        share: &'a Metric,
        own: &'a Army,
        (seed, fresh_runs): (u32, u32),
    ) -> Self {
        let (records, field, round, is_exhaustive, fault, is_over, result) = Default::default();
        let dice = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        Self {
            budget,
            share,
            fresh_runs,
            dice,
            own,
            records,
            field,
            round,
            is_exhaustive,
            fault,
            is_over,
            result,
        }
    }

    pub(super) fn tried(&self) -> usize {
        self.records.len()
    }

    /// Those still in it, or all before the heats. The best is first, and of equals the cheapest.
    fn ranked(&self) -> Vec<Army> {
        let lists = self.field.iter().chain(self.records.keys().filter(|_| self.field.is_empty()));
        let key = |army: &Army| {
            (self.records.get(army).map_or(0.0, |it| it.share()), self.budget.cost(army))
        };
        let mut all = Vec::from_iter(lists.map(|army| (key(army), army.clone())));
        all.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1)));
        all.into_iter().map(|(_, army)| army).collect()
    }

    pub(super) fn leader(&self) -> Option<Army> {
        self.ranked().into_iter().next()
    }

    fn first_lists(&mut self) -> Vec<Army> {
        if let Some(all) = self.budget.all(FEW) {
            self.is_exhaustive = true;
            return all;
        }
        let mut lists =
            Vec::from_iter((0..self.budget.points.len()).map(|row| self.budget.only(row)));
        lists.push(self.own.clone());
        lists.extend((0..FIRST_LISTS).map(|_| self.budget.filled(Army::new(), &mut self.dice)));
        lists
    }

    /// The parents are rolled again, so that a lucky one does not stay on top.
    fn generation(&mut self) -> Vec<Army> {
        let ranked = self.ranked();
        let good_rows = Vec::from_iter(ranked.iter().take(3 * PARENTS).flatten().map(|it| it.0));
        let mut lists = Vec::from_iter(ranked.into_iter().take(PARENTS));
        for nth in 0..CHILDREN * usize::from(!lists.is_empty()) {
            let child = self.budget.neighbour(
                &lists[nth % PARENTS.min(lists.len())],
                &good_rows,
                &mut self.dice,
            );
            lists.extend((!self.records.contains_key(&child)).then_some(child));
        }
        lists
    }

    fn heat(&mut self, most: usize) -> Vec<Army> {
        let mut field = self.ranked();
        let record = |army: &Army| self.records[army];
        let leader = field.first().map(record).unwrap_or_default();
        field.retain(|it| {
            leader.share() - record(it).share() <= BEHIND * leader.error().hypot(record(it).error())
        });
        field.truncate(most);
        self.field.clone_from(&field);
        field
    }
}

impl Rounds for Race<'_> {
    /// A list, and how many fights to roll.
    type Probe = (Army, u32);

    fn next_round(&mut self) -> Vec<Self::Probe> {
        let glance = self.fresh_runs.div_ceil(GLANCE);
        let generations = if self.is_exhaustive { 0 } else { GENERATIONS };
        self.round += 1;
        let (mut lists, runs) = match (self.round - 1).checked_sub(1 + generations) {
            _ if self.is_over || self.fault.is_some() => return vec![],
            None if self.round == 1 => (self.first_lists(), glance),
            None => (self.generation(), glance),
            Some(heat) if heat < HEATS.len() && self.heat(HEATS[heat]).len() > 1 => {
                (self.field.clone(), glance.saturating_mul(3u32.pow(heat as u32 + 1)))
            }
            Some(_) => {
                (self.field, self.is_over) = (Vec::from_iter(self.leader()), true);
                (self.field.clone(), self.fresh_runs)
            }
        };
        lists.sort_unstable();
        lists.dedup();
        lists.retain(|army| {
            !army.is_empty() && Force::affords(self.budget.limit, self.budget.cost(army))
        });
        lists.into_iter().map(|army| (army, runs.min(MAX_RUNS))).collect()
    }

    fn hear(&mut self, (army, runs): &Self::Probe, at: usize, found: &Found) {
        let share = match found {
            Ok(point) => self.share.estimate(&point.report),
            Err(why) => {
                self.fault.get_or_insert_with(|| why.clone());
                return;
            }
        };
        if self.is_over {
            self.result = Some((share, at));
            return;
        }
        let record = self.records.entry(army.clone()).or_default();
        // A list that decides no fight counts as losing them all.
        let (share, decided) =
            share.map_or((0.0, *runs), |it| (it.value, it.runs.unwrap_or(*runs)));
        record.won += share * f64::from(decided);
        record.decided += f64::from(decided);
    }
}
