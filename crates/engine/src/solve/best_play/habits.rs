//! The positions at one line, by their numbers and options, and a picture of the best play there.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use sandtable_report::{Exception, PlayMap, RuleOfThumb};
use sandtable_words::grouped;

use super::strategy::Strategy;
use crate::Situation;

/// A line with more different options than this has no simple habit.
pub(super) const MOST_OPTIONS: usize = 12;
const MOST_NUMBERS: usize = 12;
/// The most values along one side of a map.
const MOST_VALUES: usize = 128;
/// Each one that is tried costs a pass over every position.
const MOST_PICTURES: usize = 4;
/// The numbers for a map are chosen on the likeliest of the samples.
const MOST_SAMPLES: usize = 20_000;
/// For a position that has no such number.
const NONE: i32 = i32::MIN;

/// A figure for each option's name.
pub(super) type ByName = [f64; MOST_OPTIONS];

/// A position that best play meets.
pub(super) struct Sample {
    /// Among the line's nodes.
    pub(super) place: usize,
    /// The option that is taken.
    pub(super) name: u32,
    /// 0 where it does not matter.
    pub(super) turn: u32,
    pub(super) mass: f64,
}

pub(super) struct Habits<'a> {
    strategy: &'a Strategy,
    pub(super) nodes: &'a [u32],
    /// The number of each option's name, position after position, and where each one's begin.
    names: Vec<u32>,
    starts: Vec<u32>,
    /// Each number, by position.
    pub(super) numbers: IndexMap<&'a str, Vec<i32>, rustc_hash::FxBuildHasher>,
    switches: Vec<&'a str>,
}

impl<'a> Habits<'a> {
    pub(super) fn new(strategy: &'a Strategy, nodes: &'a [u32]) -> Self {
        Self {
            strategy,
            nodes,
            names: vec![],
            starts: vec![0],
            numbers: IndexMap::default(),
            switches: vec![],
        }
    }

    /// The next position.
    pub(super) fn add(
        &mut self,
        names: impl Iterator<Item = u32>,
        Situation { numbers, switches, .. }: &Situation<'a>,
    ) {
        let place = self.starts.len() - 1;
        self.names.extend(names);
        self.starts.push(self.names.len() as u32);
        for name in switches {
            self.switches.extend((!self.switches.contains(name)).then_some(name));
        }
        for (name, value) in numbers {
            if self.numbers.len() < MOST_NUMBERS || self.numbers.contains_key(name) {
                let column =
                    self.numbers.entry(name).or_insert_with(|| vec![NONE; self.nodes.len()]);
                column[place] = i32::try_from(*value).unwrap_or(NONE);
            }
        }
    }

    pub(super) fn names(&self, place: usize) -> &[u32] {
        &self.names[self.starts[place] as usize..self.starts[place + 1] as usize]
    }

    /// The first option, where the position has none of that name.
    fn option_named(&self, name: usize, place: usize) -> usize {
        self.names(place).iter().position(|it| *it as usize == name).unwrap_or(0)
    }

    /// The option that a rule takes.
    pub(super) fn pick(&self, rule: &RuleOfThumb, place: usize) -> u16 {
        let exception = rule
            .unless
            .as_ref()
            .filter(|it| self.numbers[it.number.as_str()][place] >= it.at_least);
        self.option_named(exception.map_or(rule.option, |it| it.option), place) as u16
    }

    pub(super) fn name_count(&self) -> usize {
        self.names.iter().max().map_or(0, |last| *last as usize + 1)
    }

    pub(super) fn exception(&self, number: &str, at_least: i32, option: usize) -> Exception {
        Exception {
            number: number.to_owned(),
            at_least,
            is_a_switch: self.switches.contains(&number),
            option,
        }
    }

    /// What each name loses in a position, if best play follows.
    pub(super) fn regrets(&self, place: usize) -> ByName {
        let (arena, node) = (&self.strategy.arena, self.nodes[place] as usize);
        let values = &self.strategy.opening.layer.values;
        let regrets = Vec::from_iter(
            arena.rows(node).map(|row| (values[node] - arena.worth(row, values)).abs()),
        );
        std::array::from_fn(|name| regrets[self.option_named(name, place)])
    }

    /// The names of a position's best options, each with this weight. `None` if all are as good.
    fn best(&self, place: usize, weight: f64) -> Option<ByName> {
        let is_best = &self.strategy.opening.layer.is_best
            [self.strategy.arena.rows(self.nodes[place] as usize)];
        let mut weights = ByName::default();
        self.names(place)
            .iter()
            .zip(is_best)
            .filter(|(_, it)| **it)
            .for_each(|(name, _)| weights[*name as usize] = weight);
        (is_best.len() > 1 && is_best.contains(&false)).then_some(weights)
    }

    /// The last column is the turn.
    fn number(&self, column: usize, place: usize, turn: u32) -> i32 {
        self.numbers
            .get_index(column)
            .map_or(if turn > 0 { turn as i32 } else { NONE }, |(_, values)| values[place])
    }

    fn in_words(&self, name: &str, value: i32) -> String {
        match value {
            NONE => "none".to_owned(),
            _ if self.switches.contains(&name) => {
                if value == 0 { "False" } else { "True" }.to_owned()
            }
            _ => grouped(value),
        }
    }

    pub(super) fn map(&self, samples: &[Sample]) -> Option<PlayMap> {
        let weights = |&Sample { place, name, turn, mass }: &Sample| match turn {
            // Only the first turn's ties are kept, so a later one has just the option that it takes.
            2.. => (self.names(place).len() > 1)
                .then(|| std::array::from_fn(|at| if at == name as usize { mass } else { 0.0 })),
            _ => self.best(place, mass),
        };
        let met = Vec::from_iter(samples.iter().filter_map(|it| Some((it, weights(it)?))));
        let mut met = sandtable_report::ranked(&met, |it| -it.0.mass);
        met.truncate(MOST_SAMPLES);
        met.first()?;
        let whole: f64 = met.iter().map(|(it, _)| it.mass).sum();
        // Best play meets a position only after certain choices, so the picture is of all that there are.
        let is_timeless = samples.iter().all(|it| it.turn <= 1);
        let places = (0..self.nodes.len()).filter(|_| is_timeless);
        let spread = places.clone().step_by(self.nodes.len().div_ceil(MOST_SAMPLES));
        let weight = whole / self.nodes.len().min(MOST_SAMPLES) as f64;
        let spread = spread.filter_map(|place| Some((place, 0, self.best(place, weight)?)));
        let both = Vec::from_iter(
            met.iter().map(|(it, weights)| (it.place, it.turn, *weights)).chain(spread),
        );
        let cell = |columns: &[usize], place, turn| {
            [0, 1].map(|at| columns.get(at).map_or(0, |it| self.number(*it, place, turn)))
        };
        let cells = |columns: &[usize]| {
            let mut cells = FxHashMap::<_, ByName>::default();
            for (place, turn, weights) in &both {
                add(cells.entry(cell(columns, *place, *turn)).or_default(), weights);
            }
            cells
        };
        // Of two that tell as much, the smaller picture is the better.
        let score = |columns: &[usize]| {
            cells(columns).values().map(|it| it[likeliest(it)] / whole - 1e-7).sum::<f64>()
        };
        let values = |cells: &FxHashMap<[i32; 2], ByName>| {
            [0, 1].map(|at| Vec::from_iter(BTreeSet::from_iter(cells.keys().map(|it| it[at]))))
        };
        let drawn = |columns: &[usize]| {
            let mut all = FxHashMap::<_, ByName>::default();
            for (place, weights) in places.clone().filter_map(|it| Some((it, self.best(it, 1.0)?)))
            {
                add(all.entry(cell(columns, place, 0)).or_default(), &weights);
            }
            let fits = !all.is_empty() && values(&all).iter().all(|it| it.len() <= MOST_VALUES);
            if fits { all } else { cells(columns) }
        };
        // A picture in one colour shows no boundary.
        let has_boundary = |columns: &[usize]| {
            let all = drawn(columns);
            let mut names = all.values().map(likeliest);
            names.next().is_some_and(|first| names.any(|it| it != first))
        };
        let best_of = |all: Vec<Vec<usize>>| {
            let scored = Vec::from_iter(all.into_iter().map(|it| (score(&it), it)));
            let best = sandtable_report::ranked(&scored, |it| -(it.0 * 1e9).round());
            best.into_iter().take(MOST_PICTURES).find(|it| has_boundary(&it.1))
        };
        let usable = Vec::from_iter(
            (0..=self.numbers.len()).filter(|at| (2..=MOST_VALUES).contains(&cells(&[*at]).len())),
        );
        let one = best_of(usable.iter().map(|at| vec![*at]).collect());
        // The number that tells more by itself goes up the page.
        let pair =
            |a: usize, b: usize| if score(&[a]) > score(&[b]) { vec![b, a] } else { vec![a, b] };
        let pairs =
            usable.iter().flat_map(|a| usable.iter().filter(move |b| a < *b).map(|b| pair(*a, *b)));
        let beats = |told: f64| move |it: &(f64, Vec<usize>)| it.0 > told + 0.002;
        let two = best_of(pairs.collect()).filter(beats(one.as_ref().map_or(0.0, |it| it.0)));
        let (_, columns) = two.or(one).filter(beats(score(&[])))?;
        let all = drawn(&columns);
        let ([across, up], shown) = (values(&all), |key: &[i32; 2]| all.get(key).map(likeliest));
        let agrees = |(it, weights): &(&Sample, ByName)| {
            shown(&cell(&columns, it.place, it.turn)).map_or(0.0, |name| weights[name])
        };
        let axis = |(column, values): (&usize, &Vec<i32>)| {
            let name = self.numbers.get_index(*column).map_or("turn", |(name, _)| name);
            (name.to_owned(), values.iter().map(|it| self.in_words(name, *it)).collect())
        };
        Some(PlayMap {
            cells: up
                .iter()
                .flat_map(|y| across.iter().map(|x| shown(&[*x, *y]).map(|name| name as u8)))
                .collect(),
            agreement: met.iter().map(agrees).sum::<f64>() / whole,
            axes: columns.iter().zip([&across, &up]).map(axis).collect(),
        })
    }
}

pub(super) fn add(totals: &mut ByName, more: &ByName) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

/// The first of the largest.
fn likeliest(weights: &ByName) -> usize {
    (0..MOST_OPTIONS).fold(0, |best, at| if weights[at] > weights[best] { at } else { best })
}
