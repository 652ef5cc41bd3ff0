//! The fair prices, what they leave unexplained, and what to take from them.

use libm::{exp, log};
use sandtable_report::Z;
use sandtable_scenario::{Kind, List, Roster, Values};
use sandtable_words::grammar::does;
use sandtable_words::{Noun, decimal, listed, number, odds, quoted};
use serde::Serialize;

use super::plan::Prices;
use super::survey::{Stage, Survey};
use super::worth::{self, Worth};
use crate::{Basis, StudyRun};

/// The geometric mean of the prices, where the roster has no points.
const USUAL_PRICE: f64 = 10.0;
/// A counter wins at least this share of the decided fights at equal cost.
const COUNTERS_FROM: f64 = 0.65;
/// A bargain or a dud is out by this factor.
const MISPRICED: f64 = 1.1;
const NAMED: usize = 6;
const COUNTERS_NAMED: usize = 4;
/// Prices whose ranges come within this factor of each other are not told apart.
const ALIKE: f64 = 1.02;

#[derive(Serialize)]
pub struct Price {
    pub id: String,
    pub name: String,
    pub now: Option<f64>,
    /// `None` for a unit that has no even ratio with the others.
    pub fair: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Serialize)]
pub struct Pair {
    pub a: String,
    pub b: String,
    /// How many of `b` equal one `a`.
    pub ratio: Option<f64>,
    pub predicted: Option<f64>,
    /// Why it has no ratio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<String>,
}

#[derive(Serialize)]
pub struct Counter {
    pub winner: String,
    pub loser: String,
    /// The winner's share of the decided fights, at equal cost by the fair prices.
    pub p: f64,
}

pub struct Priced {
    pub prices: Vec<Price>,
    pub pairs: Vec<Pair>,
    pub counters: Vec<Counter>,
    pub worths: Vec<Worth>,
    /// The headings of the columns that no rule reads.
    unread: Vec<String>,
    /// About how many a side fought, in each of the two surveys.
    pub sizes: [u32; 2],
    pub method: Basis,
    /// Until it is, the prices are rough.
    pub is_done: bool,
    /// The scenario's values with the fair prices as its points.
    pub applied: Values,
}

impl Priced {
    pub(super) fn new(plan: &Prices, survey: &Survey, study_run: &StudyRun) -> Self {
        let (fits, is_done) = (survey.fits(), survey.stage == Stage::Done);
        let points = plan.list.points(&plan.setup.fields);
        let now = |row: usize| Some(points.as_ref()?[plan.rows[row].0]);
        let height = |row: usize| Some(fits[0][row]?.height.midpoint(fits[1][row]?.height));
        let rows = 0..plan.rows.len();
        let scales = rows
            .clone()
            .filter_map(|row| Some(log(now(row).filter(|it| *it > 0.0)?) - height(row)?));
        let scales = Vec::from_iter(scales);
        let scale = if scales.is_empty() {
            log(USUAL_PRICE)
        } else {
            scales.iter().sum::<f64>() / scales.len() as f64
        };
        let price = |row: usize| {
            let ends = |way: f64| {
                fits.iter()
                    .filter_map(move |fit| fit[row])
                    .map(move |it| exp(scale + it.height + way * Z * it.variance.sqrt()))
            };
            let (_, id, name) = plan.rows[row].clone();
            let (low, high) = (ends(-1.0).reduce(f64::min), ends(1.0).reduce(f64::max));
            Price {
                id,
                name,
                now: now(row),
                fair: height(row).map(|it| exp(scale + it)),
                low,
                high,
            }
        };
        let (prices, mut pairs, mut counters) = (Vec::from_iter(rows.map(price)), vec![], vec![]);
        for matchup in &survey.matchups {
            let [a, b] = matchup.rows.map(|row| plan.rows[row].1.clone());
            let fitted = height(matchup.rows[0]).zip(height(matchup.rows[1])).map(|(a, b)| a - b);
            match fitted.and_then(|fitted| survey.share_at_cost(matchup, fitted)) {
                Some(p) if p >= COUNTERS_FROM => {
                    counters.push(Counter { winner: a.clone(), loser: b.clone(), p })
                }
                Some(p) if 1.0 - p >= COUNTERS_FROM => {
                    counters.push(Counter { winner: b.clone(), loser: a.clone(), p: 1.0 - p })
                }
                _ => {}
            }
            let ratio = survey
                .evens(matchup)
                .map(|[first, other]| exp(first.height.midpoint(other.height)));
            pairs.push(Pair { a, b, ratio, predicted: fitted.map(exp), gap: matchup.gap.clone() });
        }
        counters.sort_by(|a, b| b.p.total_cmp(&a.p));
        let sources =
            Vec::from_iter(survey.sources().filter_map(|at| study_run.found(at)?.as_deref().ok()));
        let fair = Vec::from_iter(prices.iter().map(|price| price.fair));
        Self {
            method: if is_done && !sources.is_empty() {
                Basis::of(sources.into_iter())
            } else {
                study_run.method()
            },
            worths: is_done.then(|| worth::of_columns(plan, &fair)).flatten().unwrap_or_default(),
            applied: applied(plan, &fair),
            unread: unread(&plan.list),
            sizes: plan.ladders.each_ref().map(|ladder| ladder.size),
            prices,
            pairs,
            counters,
            is_done,
        }
    }

    fn name(&self, id: &str) -> &str {
        self.prices.iter().find(|price| price.id == id).map_or("", |price| &price.name)
    }

    /// Those whose whole range is to one side of their points, the furthest out first.
    fn mispriced(&self, are_bargains: bool) -> Option<String> {
        let out_by = |price: &'_ Price| {
            let (now, fair) = (price.now.filter(|now| *now > 0.0)?, price.fair?);
            let (factor, is_sure) = if are_bargains {
                (fair / now, price.low? > now)
            } else {
                (now / fair, price.high? < now)
            };
            (is_sure && factor >= MISPRICED).then(|| {
                (
                    factor,
                    format!(
                        "{} ({} now, worth {})",
                        price.name,
                        number(now),
                        Price::in_words(fair)
                    ),
                )
            })
        };
        let mut all = Vec::from_iter(self.prices.iter().filter_map(out_by));
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let kind = if are_bargains { "bargain" } else { "dud" };
        let lead =
            if all.len() == 1 { format!("The {kind} is") } else { format!("The {kind}s are") };
        some_of(all.into_iter().map(|(_, words)| words).collect())
            .map(|all| format!("{lead} {all}."))
    }

    pub fn sentences(&self) -> Vec<String> {
        let priced = || self.prices.iter().filter_map(|price| Some((price.fair?, &price.name)));
        let (cheapest, dearest) = (
            priced().min_by(|a, b| a.0.total_cmp(&b.0)),
            priced().max_by(|a, b| a.0.total_cmp(&b.0)),
        );
        let span = cheapest.zip(dearest).map(|(low, high)| {
            let lead = if self.is_done {
                "Fair prices run"
            } else {
                "So far, and only roughly, fair prices run"
            };
            format!(
                "{lead} from {} for {} to {} for {}.",
                Price::in_words(low.0),
                low.1,
                Price::in_words(high.0),
                high.1
            )
        });
        if !self.is_done {
            return Vec::from_iter(span);
        }
        let unread = (!self.unread.is_empty()).then(|| {
            format!(
                "The rules do not read {}, so these prices count nothing for {}.",
                listed(&self.unread),
                if self.unread.len() == 1 { "it" } else { "them" }
            )
        });
        let ranges = || self.prices.iter().filter_map(|price| price.low.zip(price.high));
        if ranges().count() > 1
            && self.counters.is_empty()
            && ranges().all(|(low, _)| ranges().all(|(_, high)| low <= high * ALIKE))
        {
            let alike = "These rules make every unit worth the same, so there is no bargain or dud to name.".to_owned();
            return [Some(alike), unread, self.gaps()].into_iter().flatten().collect();
        }
        let mispriced =
            Vec::from_iter([true, false].into_iter().filter_map(|it| self.mispriced(it)));
        let has_points =
            self.prices.iter().any(|it| it.fair.is_some() && it.now.is_some_and(|now| now > 0.0));
        let verdict = match (has_points, mispriced.is_empty()) {
            (false, _) => span.as_ref().map(|_| {
                format!("The roster has no points yet, so a middling unit is put at {USUAL_PRICE}.")
            }),
            (true, true) => Some("No unit is clearly a bargain or a dud.".to_owned()),
            (true, false) => None,
        };
        let counters = self.counters.iter().map(|Counter { winner, loser, p }| {
            let often = odds(p.min(0.95), &Noun::new("time", "times")).unwrap_or_default();
            let more = if *p > 0.95 { "more than " } else { "" };
            format!("{} {} {more}{often}", does(self.name(winner), "beats"), self.name(loser))
        });
        let mut counters = Vec::from_iter(counters);
        let more = counters.split_off(counters.len().min(COUNTERS_NAMED)).len();
        let counters = (!counters.is_empty()).then(|| match more {
            0 => format!("At fair prices, {}.", listed(&counters)),
            _ => format!(
                "At fair prices, {}. Those are the sharpest of {} counters.",
                listed(&counters),
                self.counters.len()
            ),
        });
        let caveat = span.as_ref().map(|_| {
            let found = if counters.is_some() { "Equal" } else { "No clear counter was found, but equal" };
            let [first, other] = self.sizes;
            format!("{found} points do not promise an even fight: these prices are for one kind of unit against another, at about {first} and {other} a side.")
        });
        let rest = [verdict, counters, self.gaps(), self.worths_in_words(), caveat];
        span.into_iter().chain(unread).chain(mispriced).chain(rest.into_iter().flatten()).collect()
    }

    fn gaps(&self) -> Option<String> {
        let gaps = Vec::from_iter(self.pairs.iter().filter(|pair| pair.gap.is_some()));
        let names = gaps
            .iter()
            .map(|Pair { a, b, .. }| format!("{} against {}", self.name(a), self.name(b)));
        let unpriced =
            self.prices.iter().filter(|price| price.fair.is_none()).map(|price| price.name.clone());
        let unpriced =
            some_of(unpriced.collect()).map(|all| format!("There is no price for {all}. "));
        Some(format!(
            "{}No even ratio was found for {}, which the fit leaves out. {}",
            unpriced.unwrap_or_default(),
            some_of(names.collect())?,
            gaps[0].gap.as_ref()?
        ))
    }

    fn worths_in_words(&self) -> Option<String> {
        let each = self.worths.iter().map(|Worth { label, is_a_flag, factor, .. }| {
            let step = if *is_a_flag { "a yes for" } else { "one more in" };
            let way = if *factor > 1.0 { "adds" } else { "takes off" };
            format!(
                "{step} {} {way} about {}%",
                quoted(label),
                decimal(100.0 * (factor - 1.0).abs(), 0)
            )
        });
        let all = Vec::from_iter(each);
        (!all.is_empty()).then(|| format!("Across this roster, {}.", listed(&all)))
    }

    /// A line for each unit, for a post.
    pub fn rows(&self) -> Vec<String> {
        let row = |price: &Price| {
            let now = price.now.map(|now| format!(", now {}", number(now))).unwrap_or_default();
            Some(format!(
                "{}: {} ({}){now}",
                price.name,
                Price::in_words(price.fair?),
                price.range()?
            ))
        };
        self.prices.iter().filter_map(row).collect()
    }
}

impl Price {
    pub fn in_words(price: f64) -> String {
        decimal(price, usize::from(price < 100.0))
    }

    /// "39.0 to 43.5".
    pub fn range(&self) -> Option<String> {
        Some(format!("{} to {}", Self::in_words(self.low?), Self::in_words(self.high?)))
    }
}

fn unread(list: &List) -> Vec<String> {
    let Some(roster) = &list.roster else { return vec![] };
    let idle =
        list.columns.iter().skip(1).filter(|it| it.key != Roster::POINTS && !roster.needs(it));
    idle.map(|it| &it.label).chain(&roster.extras).map(|it| quoted(it)).collect()
}

/// "a, b and 3 more".
fn some_of(mut all: Vec<String>) -> Option<String> {
    if all.len() > NAMED + 1 {
        let more = all.split_off(NAMED).len();
        all.push(format!("{more} more"));
    }
    (!all.is_empty()).then(|| listed(&all))
}

/// Each price is a cell, if the roster has the column. A row that has no price keeps its points, or has 0.
fn applied(plan: &Prices, fair: &[Option<f64>]) -> Values {
    let Prices { setup, list, rows, .. } = plan;
    let (mut scenario, now) = (setup.scenario(), list.points(&setup.fields));
    let column = list.columns.iter().find(|column| column.key == Roster::POINTS);
    let parts =
        if column.is_some_and(|it| matches!(it.kind, Kind::Decimal { .. })) { 10.0 } else { 1.0 };
    let mut all = now.clone().unwrap_or_else(|| vec![0.0; list.rows(&setup.fields).count()]);
    for ((at, ..), price) in rows.iter().zip(fair) {
        all[*at] = price.map_or(all[*at], |price| (price * parts).round().max(1.0) / parts);
    }
    let most = column.and_then(|column| column.kind.bounds()).map_or(0.0, |(_, most)| most);
    match now.filter(|_| all.iter().all(|price| *price <= most)) {
        Some(now) => {
            let changed = list
                .rows(&setup.fields)
                .zip(all.iter().zip(now))
                .filter(|(_, (new, old))| *new != old);
            changed.for_each(|((id, _), (new, _))| {
                scenario.set(&format!("{}.{}", list.key_of(id), Roster::POINTS), (*new).into())
            });
        }
        None => scenario.set_list(&list.key, &list.with_points(&setup.fields, &all)),
    }
    scenario.values
}
