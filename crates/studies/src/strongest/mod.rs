//! The list within an army's cap that does best against the other army.

mod lists;
mod race;

use sandtable_scenario::{Effort, Force, Scenario, Setup, Side, Study, Value, Values};
use sandtable_words::{Problem, bail, grouped, number, quoted};

use self::lists::{Army, Budget};
use self::race::Race;
use crate::rounds::Rounds;
use crate::{Basis, Estimate, Metric, StudyPlan, StudyRun, rivals};

const FRESH_RUNS: u32 = 10_000;

pub struct Strongest {
    setup: Setup,
    force: Force,
    enemy: String,
    base: Scenario,
    share: Metric,
    /// Each row's id and name.
    rows: Vec<(String, String)>,
    budget: Budget,
    own: Army,
}

pub struct StrongestArmy {
    /// Each row's id, name and copies. Until the search is over, it is the best so far.
    pub army: Vec<(String, String, u32)>,
    pub points: f64,
    /// Of the decided fights, on dice that the search never saw.
    pub share: Option<Estimate>,
    pub tried: usize,
    pub is_exhaustive: bool,
    pub method: Basis,
    /// Why there is no answer.
    pub fault: Option<String>,
    /// The scenario's values with this list in them.
    pub applied: Values,
    names: [String; 2],
    limit: f64,
    is_a_stalemate: bool,
}

impl Strongest {
    /// The sides that are armies.
    pub fn armies(setup: &Setup) -> impl Iterator<Item = &Force> {
        setup.forces().map(|(_, force)| force).filter(|it| it.is_an_army && it.side.is_some())
    }

    /// Whether the Prices tab is to find an army. An empty `side` asks for prices.
    pub fn is_asked_for(setup: &Setup, study: &Study) -> bool {
        Self::armies(setup).next().is_some() && study.side.as_deref() != Some("")
    }

    /// `side` is an army's name in the script, or its side's letter.
    pub fn new(setup: &Setup, side: Option<&str>) -> Result<Self, Problem> {
        let keys = Vec::from_iter(Self::armies(setup).map(|army| army.key.as_str()));
        let Some(name) = side
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .or(keys.first().copied())
            .filter(|_| !keys.is_empty())
        else {
            bail!("Neither side of this script is an army."; hint: "Write `army red from units up to 500:` under a `roster`.");
        };
        let by_letter =
            || Self::armies(setup).find(|it| it.side.is_some_and(|side| side.letter() == name));
        let force = Self::armies(setup).find(|it| it.key == name).or_else(by_letter);
        let found = setup.forces().find(|(_, it)| Some(*it) == force);
        let (list, force) = found.ok_or_else(|| Problem::unknown("army", name, &keys))?;
        rivals::check(setup, &[force])?;
        let limit = setup.field(&force.key_of(Force::LIMIT)).and_then(|it| it.value.number());
        let Some((limit, points)) = limit.zip(list.points(&setup.fields)) else {
            bail!("The army {} has no cap on its points, so more would always be better.", force.label;
                hint: "Give the roster a column of points, and the army `up to 500`.");
        };
        let rows = rivals::rows(setup, list, force);
        if let Some(free) = points.iter().position(|points| *points <= 0.0) {
            bail!("{} costs no points, so the cap does not bound it.", quoted(&rows[free].1); hint: "Give it a price.");
        }
        if points.iter().all(|points| !Force::affords(limit, *points)) {
            bail!("No unit costs as little as the limit of {}.", number(limit));
        }
        let (side, mut base) = (force.side.unwrap_or(Side::A), setup.scenario());
        rivals::disband(setup, force, &mut base);
        let copies =
            force.copies(&setup.fields).map(|it| it.value.number().unwrap_or_default() as u32);
        Ok(Self {
            enemy: setup.sides[side.other()].clone().unwrap_or_default(),
            share: rivals::share(setup)?.for_side(side),
            own: copies.enumerate().filter(|(_, copies)| *copies > 0).collect(),
            budget: Budget { points, limit },
            setup: setup.clone(),
            force: force.clone(),
            base,
            rows,
        })
    }

    fn race(&self) -> Race<'_> {
        let batch = (self.setup.seed(), rivals::runs(&self.setup, FRESH_RUNS));
        Race::new(&self.budget, &self.share, &self.own, batch)
    }

    fn values(&self, army: &Army) -> impl Iterator<Item = (String, Value)> {
        army.iter().map(|(row, copies)| (self.force.key_of(&self.rows[*row].0), (*copies).into()))
    }

    pub fn finding(&self, study_run: &StudyRun) -> StrongestArmy {
        let mut race = self.race();
        race.catch_up(study_run);
        let (army, (share, at)) = (race.leader().unwrap_or_default(), race.result.clone().unzip());
        let point = at.and_then(|at| study_run.found(at)?.as_deref().ok());
        StrongestArmy {
            army: army
                .iter()
                .map(|&(row, copies)| (self.rows[row].0.clone(), self.rows[row].1.clone(), copies))
                .collect(),
            points: self.budget.cost(&army),
            tried: race.tried(),
            is_exhaustive: race.is_exhaustive,
            method: point.map_or(study_run.method(), |point| Basis::of([point].into_iter())),
            fault: race.fault.or(share.clone().and_then(Result::err)),
            share: share.and_then(Result::ok),
            applied: self.base.values.clone().into_iter().chain(self.values(&army)).collect(),
            names: [self.force.label.clone(), self.enemy.clone()],
            limit: self.budget.limit,
            is_a_stalemate: point.is_some_and(|point| self.share.is_stalemate(&point.report)),
        }
    }
}

impl StudyPlan for Strongest {
    fn scenarios(&self) -> Vec<Scenario> {
        self.more(&StudyRun::default())
    }

    fn more(&self, so_far: &StudyRun) -> Vec<Scenario> {
        let scenario = |((army, runs), at): ((Army, u32), usize)| {
            let mut scenario = rivals::scenario(&self.setup, &self.base, at, runs);
            scenario.values.extend(self.values(&army));
            scenario
        };
        self.race()
            .catch_up(so_far)
            .into_iter()
            .zip(so_far.scenarios.len()..)
            .map(scenario)
            .collect()
    }

    fn effort(&self, _: &StudyRun) -> Effort {
        rivals::effort_to_roll(&self.setup)
    }
}

impl StrongestArmy {
    pub fn sentences(&self) -> Vec<String> {
        if let Some(why) = &self.fault {
            return vec![format!("The search has no answer. {why}")];
        }
        let each = self.army.iter().map(|(_, name, copies)| format!("{copies} × {name}"));
        let ([ours, theirs], list) = (&self.names, Vec::from_iter(each).join(", "));
        let (cost, tried) = (
            format!("{} of {} points", number(self.points), number(self.limit)),
            grouped(self.tried as i64),
        );
        let Some(share) = self.share else {
            return Vec::from_iter(
                (self.tried > 0)
                    .then(|| format!("The best of {tried} lists so far is {list}, for {cost}.")),
            );
        };
        let (best, search) = match self.is_exhaustive {
            true => ("The strongest list", format!("All {tried} lists within the cap were tried.")),
            false => (
                "The strongest list found",
                format!(
                    "{tried} lists were tried, which is not all of them, so a stronger one may exist."
                ),
            ),
        };
        let caveat = match share.value {
            _ if self.is_a_stalemate => " Most of its fights are won by neither side.",
            0.995.. => {
                " Other lists may win as surely, so set it against a stronger enemy to tell them apart."
            }
            ..0.005 => " No list does much better than another, so this one means little.",
            _ => "",
        };
        vec![
            format!("{best} for {ours} is {list}, for {cost}."),
            format!(
                "Against {theirs} it wins {} of the decided fights, on fresh dice.{caveat}",
                share.figure()
            ),
            search,
        ]
    }
}
