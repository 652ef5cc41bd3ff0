//! What a ruleset hands to the engine. Its types are erased, so dispatch is dynamic once per task.

use std::hash::Hash;
use std::sync::Arc;

use sandtable_report::{DiceList, Failure, Solution, Tally};
use sandtable_scenario::{About, Focus, Form, Map, Measure, Outcome, Rates, Span};
use sandtable_words::{Noun, Problem};

use crate::replay::{Replayed, TrialDice, replay};
use crate::rules::Shape;
use crate::sample::sample;
use crate::solve::{Goal, find, solve};
use crate::{Rules, Task};

/// What a ruleset gives the catalog for each of its questions.
#[derive(Clone, Copy)]
pub struct Experiment {
    /// `ruleset/experiment`.
    pub id: &'static str,
    /// It is given the id.
    pub(crate) about: fn(String) -> About,
    pub(crate) plan: Planner,
}

impl Experiment {
    pub const fn new(id: &'static str, about: fn(String) -> About, plan: Planner) -> Self {
        Self { id, about, plan }
    }
}

/// Declares the values, and builds the rules from them.
type Planner = fn(&mut Form) -> Plan;

/// Rules, and what they report.
pub struct Plan {
    pub(crate) rules: Arc<dyn Playable>,
    pub(crate) trial: Noun,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) measures: Vec<Measure>,
    pub(crate) rates: Vec<Rates>,
    pub(crate) map: Option<Map>,
    pub(crate) turn_limit: Option<u32>,
    pub(crate) focus: Option<Focus>,
    pub(crate) log: Option<&'static str>,
    pub(crate) script: Option<&'static str>,
}

impl Plan {
    /// `trial` is what the game calls one go, such as a fight.
    pub fn solvable<R>(rules: R, trial: Noun) -> Self
    where
        R: Rules<State: Clone + Eq + Hash> + Send + Sync + 'static,
    {
        let solver = Solver { solve: solve::<R>, find: find::<R> };
        Self::new(Erased { rules: Arc::new(rules), solver: Some(solver) }, trial)
    }

    /// One rule in three forms, each compiled for its own use. They must call for the same dice.
    pub fn compiled<R, T, S>(rolled: R, told: T, solved: S, trial: Noun) -> Self
    where
        R: Rules + Send + Sync + 'static,
        T: Rules + Send + Sync + 'static,
        S: Rules<State: Clone + Eq + Hash> + Send + Sync + 'static,
    {
        Self::new(Compiled { rolled: Arc::new(rolled), told, solved: Arc::new(solved) }, trial)
    }

    /// For rules with too many states ever to solve.
    pub fn sampled_only(rules: impl Rules + Send + Sync + 'static, trial: Noun) -> Self {
        Self::new(Erased { rules: Arc::new(rules), solver: None }, trial)
    }

    fn new(rules: impl Playable + 'static, trial: Noun) -> Self {
        let (outcomes, measures, rates, map, turn_limit, focus, log, script) = Default::default();
        let rules = Arc::new(rules);
        Self { rules, trial, outcomes, measures, rates, map, turn_limit, focus, log, script }
    }

    /// In the order of the indices that `Step::End` uses.
    pub fn outcomes(self, outcomes: impl Into<Vec<Outcome>>) -> Self {
        Self { outcomes: outcomes.into(), ..self }
    }

    /// In the order in which `Rules::measure` records them.
    pub fn measures(self, measures: impl Into<Vec<Measure>>) -> Self {
        Self { measures: measures.into(), ..self }
    }

    /// Charts of one measure as a share of another.
    pub fn rates(self, rates: impl Into<Vec<Rates>>) -> Self {
        Self { rates: rates.into(), ..self }
    }

    /// The table that a battle is drawn on.
    pub fn map(self, map: Map) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Without one, the headline tells of the likeliest outcome.
    pub fn focus(self, focus: Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// Names, for a visitor, the program's output that the catalog can read as playtests.
    pub fn log(self, what: &'static str) -> Self {
        Self { log: Some(what), ..self }
    }

    /// The same rules in the rules language, with the same keys, for "Edit these rules".
    pub fn script(self, script: &'static str) -> Self {
        Self { script: Some(script), ..self }
    }

    /// Lets the rules take turns, and adds the outcome `unfinished`.
    pub fn turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: Some(turns), ..self }
    }
}

pub(crate) trait Playable: Send + Sync {
    fn has_bots(&self) -> bool {
        false
    }

    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally>;
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Problem>;
    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure>;
    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure>;
}

struct Erased<R> {
    rules: Arc<R>,
    solver: Option<Solver<R>>,
}

struct Solver<R> {
    solve: fn(Arc<R>, Shape) -> Task<Solution>,
    find: fn(Arc<R>, Shape, Goal) -> Task<Option<DiceList>>,
}

impl<R> Erased<R> {
    fn solver(&self) -> Result<&Solver<R>, Failure> {
        self.solver
            .as_ref()
            .ok_or(Failure::TooBig("a game that bots play has too many ways to go".to_owned()))
    }
}

impl<R: Rules + Send + Sync + 'static> Playable for Erased<R> {
    fn has_bots(&self) -> bool {
        R::HAS_BOTS
    }

    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally> {
        sample(self.rules.clone(), shape, seed, span)
    }

    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Problem> {
        replay(&*self.rules, shape, dice, max_events)
    }

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        Ok((self.solver()?.solve)(self.rules.clone(), shape))
    }

    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        Ok((self.solver()?.find)(self.rules.clone(), shape, goal))
    }
}

struct Compiled<R, T, S> {
    rolled: Arc<R>,
    told: T,
    solved: Arc<S>,
}

impl<R, T, S> Playable for Compiled<R, T, S>
where
    R: Rules + Send + Sync + 'static,
    T: Rules + Send + Sync,
    S: Rules<State: Clone + Eq + Hash> + Send + Sync + 'static,
{
    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally> {
        sample(self.rolled.clone(), shape, seed, span)
    }

    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Problem> {
        replay(&self.told, shape, dice, max_events)
    }

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        Ok(solve(self.solved.clone(), shape))
    }

    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        Ok(find(self.solved.clone(), shape, goal))
    }
}
