//! The searches for every pair's even ratio, in stages that each start from the last one's answers.

use sandtable_scenario::{Effort, Scenario};
use sandtable_words::grammar::does;

use super::ladder::{Even, Ladder, Next, Search, Tried};
use super::least_squares::log_prices;
use super::plan::Prices;
use crate::rounds::Rounds;
use crate::{Found, rivals};

const RUNS: u32 = 2000;
/// A rough search rolls this many times fewer.
const ROUGHNESS: u32 = 10;
/// More rows than this have too many pairs to solve, when a batch is within 1% of the ratio.
const MOST_SOLVED: usize = 8;
/// A pair may be a counter if the fit misses its ratio by this much, at both sizes.
const LEAST_MISS: f64 = 0.06;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Stage {
    /// Each row against the next, roughly, which is enough for a first set of prices.
    Chain,
    Rough,
    FirstSize,
    OtherSize,
    /// The pairs that the prices do not fit, at equal cost.
    Counters,
    Done,
}

/// Two rows, the earlier first.
pub(super) struct Matchup {
    pub(super) rows: [usize; 2],
    /// By stage. Each stage has a search with the first row as side A, and then one as side B.
    searches: Vec<Vec<Search>>,
    /// Why it has no even ratio.
    pub(super) gap: Option<String>,
    /// By seat: the shares at the two rungs around equal cost.
    at_cost: Vec<Tried>,
}

pub(super) struct Probe {
    matchup: usize,
    seat: usize,
    rung: usize,
}

pub(super) struct Survey<'a> {
    plan: &'a Prices,
    pub(super) stage: Stage,
    pub(super) matchups: Vec<Matchup>,
}

/// The height for the first row as side A is the other seat's, turned over.
const TURNED: [f64; 2] = [1.0, -1.0];

impl<'a> Survey<'a> {
    pub(super) fn new(plan: &'a Prices) -> Self {
        let pairs =
            (0..plan.rows.len()).flat_map(|a| (a + 1..plan.rows.len()).map(move |b| [a, b]));
        let matchup = |rows: [usize; 2]| {
            let chain = Vec::from_iter((rows[0] + 1 == rows[1]).then(|| Search::new(0.0, true)));
            Matchup { rows, searches: vec![chain], gap: None, at_cost: vec![] }
        };
        Self { plan, stage: Stage::Chain, matchups: pairs.map(matchup).collect() }
    }

    fn ladder(&self, stage: Stage) -> &'a Ladder {
        &self.plan.ladders[usize::from(stage == Stage::OtherSize)]
    }

    /// One stage's answer for a pair, averaged over the seats.
    fn even_in(&self, matchup: &Matchup, stage: Stage) -> Option<Even> {
        let searches = matchup.searches.get(stage as usize).filter(|it| !it.is_empty())?;
        let (mut mean, seats) = (Even { height: 0.0, variance: 0.0 }, searches.len() as f64);
        for (search, way) in searches.iter().zip(TURNED) {
            let Next::Found(even) = search.next(self.ladder(stage)) else { return None };
            mean.height += way * even.height / seats;
            mean.variance += even.variance / (seats * seats);
        }
        Some(mean)
    }

    /// The best that is known of a pair at the form's size, and at the other.
    pub(super) fn evens(&self, matchup: &Matchup) -> Option<[Even; 2]> {
        let stages = [Stage::FirstSize, Stage::Rough, Stage::Chain];
        let first = stages
            .into_iter()
            .find_map(|it| self.even_in(matchup, it))
            .filter(|_| matchup.gap.is_none())?;
        Some([first, self.even_in(matchup, Stage::OtherSize).unwrap_or(first)])
    }

    /// The logarithms of the prices, at each size.
    pub(super) fn fits(&self) -> [Vec<Option<Even>>; 2] {
        let evens =
            Vec::from_iter(self.matchups.iter().filter_map(|it| Some((it.rows, self.evens(it)?))));
        [0, 1].map(|size| {
            log_prices(
                self.plan.rows.len(),
                &Vec::from_iter(evens.iter().map(|(rows, it)| (*rows, it[size]))),
            )
        })
    }

    /// The scenarios that the prices rest on.
    pub(super) fn sources(&self) -> impl Iterator<Item = usize> {
        let searches = self.matchups.iter().flat_map(|it| it.searches.iter().flatten());
        let brackets = searches.filter(|it| !it.is_rough).filter_map(Search::bracket).flatten();
        brackets.chain(self.matchups.iter().flat_map(|it| &it.at_cost)).map(|tried| tried.at)
    }

    /// The first row's share at equal cost, where that has been tried.
    pub(super) fn share_at_cost(&self, matchup: &Matchup, height: f64) -> Option<f64> {
        let [a, b, c, d] = &matchup.at_cost[..] else { return None };
        let ladder = self.ladder(Stage::Counters);
        Some((ladder.share_at(height, [a, b]) + 1.0 - ladder.share_at(-height, [c, d])) / 2.0)
    }

    pub(super) fn effort(&self) -> Effort {
        let is_solved = self.stage > Stage::Rough && self.plan.rows.len() <= MOST_SOLVED;
        match rivals::effort_to_roll(&self.plan.setup) {
            Effort::None if is_solved => Effort::Quick,
            effort => effort,
        }
    }

    pub(super) fn scenario(&self, probe: &Probe, at: usize) -> Scenario {
        let Prices { setup, base, .. } = self.plan;
        let runs = rivals::runs(setup, RUNS);
        let runs = if self.stage > Stage::Rough { runs } else { runs.div_ceil(ROUGHNESS) };
        let (mut scenario, mut rows) =
            (rivals::scenario(setup, base, at, runs), self.matchups[probe.matchup].rows);
        rows.rotate_left(probe.seat);
        self.plan.field(&mut scenario, rows, self.ladder(self.stage).rungs[probe.rung]);
        scenario
    }

    /// Notes the pairs whose search has run off its ladder, and starts the next stage.
    fn move_on(&mut self) {
        let ([prices, _], ladder) = (self.fits(), self.ladder(self.stage));
        let next = [Stage::Rough, Stage::FirstSize, Stage::OtherSize, Stage::Counters]
            [self.stage as usize];
        for nth in 0..self.matchups.len() {
            let matchup = &self.matchups[nth];
            let searches = matchup.searches[self.stage as usize].iter().enumerate();
            // At the other size, the first size's ratio stands in.
            let gap =
                searches.filter(|_| self.stage != Stage::OtherSize).find_map(|(seat, search)| {
                    let Next::RanOff(rung) = search.next(ladder) else { return None };
                    let mut numbers = ladder.rungs[rung];
                    let winner = usize::from(rung == 0);
                    numbers.sort_unstable();
                    let [winner, loser] = [winner, 1 - winner]
                        .map(|it| &self.plan.rows[matchup.rows[(it + seat) % 2]].2);
                    Some(format!(
                        "{} {loser} even at {} against {}.",
                        does(winner, "beats"),
                        numbers[0],
                        numbers[1]
                    ))
                });
            let fitted = || Some(prices[matchup.rows[0]]?.height - prices[matchup.rows[1]]?.height);
            let start = self.evens(matchup).map(|[it, _]| it.height).or_else(fitted).unwrap_or(0.0);
            let matchup = &mut self.matchups[nth];
            matchup.gap = matchup.gap.take().or(gap);
            let seats = match next {
                _ if matchup.gap.is_some() => 0,
                Stage::Rough => 1,
                Stage::Counters => 0,
                _ => 2,
            };
            let search = |way: &f64| Search::new(way * start, next == Stage::Rough);
            matchup.searches.push(TURNED[..seats].iter().map(search).collect());
        }
        self.stage = next;
    }

    fn probes_at_cost(&self) -> Vec<Probe> {
        let (fits, mut probes) = (self.fits(), vec![]);
        for (nth, matchup) in self.matchups.iter().enumerate() {
            let fitted = |size: usize| {
                Some(fits[size][matchup.rows[0]]?.height - fits[size][matchup.rows[1]]?.height)
            };
            let (Some(evens), Some(first), Some(other)) =
                (self.evens(matchup), fitted(0), fitted(1))
            else {
                continue;
            };
            let misses = [(evens[0], first), (evens[1], other)].map(|(even, fitted)| {
                (even.height - fitted) / LEAST_MISS.max(3.0 * even.variance.sqrt())
            });
            if misses.iter().all(|it| *it >= 1.0) || misses.iter().all(|it| *it <= -1.0) {
                for (seat, way) in TURNED.into_iter().enumerate() {
                    let rungs = self.ladder(Stage::Counters).around(way * first.midpoint(other));
                    probes.extend(rungs.map(|rung| Probe { matchup: nth, seat, rung }));
                }
            }
        }
        probes
    }
}

impl Rounds for Survey<'_> {
    type Probe = Probe;

    fn next_round(&mut self) -> Vec<Probe> {
        while self.stage < Stage::Counters {
            let mut probes = vec![];
            for (matchup, it) in self.matchups.iter().enumerate().filter(|(_, it)| it.gap.is_none())
            {
                for (seat, search) in it.searches[self.stage as usize].iter().enumerate() {
                    if let Next::Try(rung) = search.next(self.ladder(self.stage)) {
                        probes.push(Probe { matchup, seat, rung });
                    }
                }
            }
            if !probes.is_empty() {
                return probes;
            }
            self.move_on();
            let probes = if self.stage == Stage::Counters { self.probes_at_cost() } else { vec![] };
            if !probes.is_empty() {
                return probes;
            }
        }
        self.stage = Stage::Done;
        vec![]
    }

    fn hear(&mut self, &Probe { matchup, seat, rung }: &Probe, at: usize, found: &Found) {
        let matchup = &mut self.matchups[matchup];
        match found.clone().and_then(|point| self.plan.share.estimate(&point.report)) {
            Ok(share) => {
                let tried = Tried { rung, share: share.value, error: share.error, at };
                match self.stage {
                    Stage::Counters => matchup.at_cost.push(tried),
                    stage => matchup.searches[stage as usize][seat].hear(tried),
                }
            }
            Err(why) => matchup.gap = Some(why),
        }
    }
}
