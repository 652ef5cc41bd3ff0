//! What a ruleset hands to the engine.

use std::hash::Hash;
use std::sync::Arc;

use sandtable_report::{DiceList, Failure, Solution, Tally};
use sandtable_scenario::{About, Aim, Focus, Form, Map, Measure, Outcome, Rates, Setup, Span};
use sandtable_words::Noun;

use crate::contest::Contest;
use crate::playable::{Explainable, Explainer, Playable};
use crate::replay::{Replayed, TrialDice, replay};
use crate::rules::Shape;
use crate::sample::sample;
use crate::solve::{Goal, find, solve};
use crate::told::Told;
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

/// Rules that can be put to the solver in other forms.
pub trait Divisible: Rules<State: Clone + Eq + Hash> + Sized {
    /// Several that are quicker to solve than the whole, each right for the measures listed with it.
    /// The first is right for the outcomes too. There are none if nothing would be gained.
    /// With `rolls_all`, each calls for the same dice as the whole.
    fn parts(&self, rolls_all: bool) -> Vec<(Self, Vec<usize>)> {
        _ = rolls_all;
        vec![]
    }

    /// Another form to try, now that this one has proved too large.
    fn fallback(&self) -> Option<Self> {
        None
    }
}

/// Makes the rules, once their setup is whole.
type Maker = Box<dyn FnOnce(&Arc<Setup>) -> Arc<dyn Playable>>;

/// Rules, and what they report.
pub struct Plan {
    pub(crate) rules: Maker,
    pub(crate) explainer: Explainer,
    pub(crate) aim: Option<Aim>,
    pub(crate) may_stall: bool,
    pub(crate) trial: Noun,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) measures: Vec<Measure>,
    pub(crate) tracks: Vec<Measure>,
    pub(crate) rates: Vec<Rates>,
    pub(crate) map: Option<Map>,
    pub(crate) turn_limit: Option<u32>,
    pub(crate) focus: Option<Focus>,
    pub(crate) log: Option<&'static str>,
    pub(crate) script: Option<Arc<str>>,
}

impl Plan {
    /// `trial` is what the game calls one go, such as a fight.
    pub fn solvable<R>(rules: R, trial: Noun) -> Self
    where
        R: Rules<State: Clone + Eq + Hash> + Send + Sync + 'static,
    {
        let solver = Solver { solve: solve::<R>, find: find::<R> };
        Self::new(Erased { rules: Arc::new(rules), told: None, solver: Some(solver) }, trial)
    }

    /// One rule in three forms, each compiled for its own use. They must call for the same dice.
    /// It has no replays until it is given [`Explainer::of_compiled`].
    pub fn compiled<R, T, S>(rolled: R, told: T, solved: S, trial: Noun) -> Self
    where
        R: Rules + Send + Sync + 'static,
        T: Rules + Send + Sync + 'static,
        S: Divisible + Send + Sync + 'static,
    {
        let (rolled, solved) = (Arc::new(rolled), Arc::new(solved));
        Self::made_by(Box::new(|_| Arc::new(Compiled { rolled, told, solved })), trial)
    }

    /// For rules with too many states ever to solve.
    pub fn sampled_only(rules: impl Rules + Send + Sync + 'static, trial: Noun) -> Self {
        Self::sampled_and_told(rules, None, trial)
    }

    /// The same, where a replay may have a form of its own that calls for the same dice.
    pub fn sampled_and_told<R: Rules + Send + Sync + 'static>(
        rules: R,
        told: Option<R>,
        trial: Noun,
    ) -> Self {
        Self::new(Erased { rules: Arc::new(rules), told, solver: None }, trial)
    }

    /// For rules that return [`Step::Choose`](crate::Step). `solved` makes the form that is solved and rolled, once
    /// for each task, and `told` is the one that is replayed. They may be the same.
    pub fn with_choices<S, T>(
        solved: impl Fn() -> S + Send + Sync + 'static,
        told: T,
        aim: Aim,
        trial: Noun,
    ) -> Self
    where
        S: Rules<State: Clone + Eq + Hash + Send + Sync> + 'static,
        T: Rules + Send + Sync + 'static,
    {
        Self::contest(solved, told, aim, trial).explained_by(Explainer::of_choices::<S, T>())
    }

    /// The same, with no replays or advice until it is given [`Explainer::of_choices`].
    pub fn contest<S, T>(
        solved: impl Fn() -> S + Send + Sync + 'static,
        told: T,
        aim: Aim,
        trial: Noun,
    ) -> Self
    where
        S: Rules<State: Clone + Eq + Hash + Send + Sync> + 'static,
        T: Rules + Send + Sync + 'static,
    {
        let (solved, own) = (Box::new(solved), aim.clone());
        let make: Maker =
            Box::new(|setup| Arc::new(Contest::new(solved, told, own, setup.clone())));
        Self { aim: Some(aim), ..Self::made_by(make, trial) }
    }

    /// Makes a turn that the sides choose never to end `unfinished`. Its measures are taken at the choice.
    pub fn may_stall(self) -> Self {
        Self { may_stall: true, ..self }
    }

    fn new<R: Playable + Explainable>(rules: R, trial: Noun) -> Self {
        Self::made_by(Box::new(|_| Arc::new(rules)), trial).explained_by(Explainer::of::<R>())
    }

    pub fn explained_by(mut self, explainer: Explainer) -> Self {
        self.explainer = explainer;
        self
    }

    fn made_by(rules: Maker, trial: Noun) -> Self {
        let (outcomes, measures, tracks, rates, map, turn_limit, focus, log, script) =
            Default::default();
        Self {
            rules,
            explainer: Explainer::NONE,
            aim: None,
            may_stall: false,
            trial,
            outcomes,
            measures,
            tracks,
            rates,
            map,
            turn_limit,
            focus,
            log,
            script,
        }
    }

    pub fn trial(self, trial: Noun) -> Self {
        Self { trial, ..self }
    }

    /// In the order of the indices that `Step::End` uses.
    pub fn outcomes(self, outcomes: impl Into<Vec<Outcome>>) -> Self {
        Self { outcomes: outcomes.into(), ..self }
    }

    /// In the order in which `Rules::measure` records them.
    pub fn measures(self, measures: impl Into<Vec<Measure>>) -> Self {
        Self { measures: measures.into(), ..self }
    }

    /// Numbers that are followed turn by turn, in the order of `Measures::track`.
    pub fn tracks(self, tracks: Vec<Measure>) -> Self {
        Self { tracks, ..self }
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
    pub fn script(self, script: &str) -> Self {
        Self { script: Some(script.into()), ..self }
    }

    /// Lets the rules take turns, and adds the outcome `unfinished`.
    pub fn turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: Some(turns), ..self }
    }
}

impl Explainer {
    pub const fn of_compiled<R: 'static, T: Rules + 'static, S: 'static>() -> Self {
        Self::of::<Compiled<R, T, S>>()
    }

    pub const fn of_choices<S, T>() -> Self
    where
        S: Rules<State: Clone + Eq + Hash + Send + Sync> + 'static,
        T: Rules + Send + Sync + 'static,
    {
        Self::of::<Contest<S, T>>()
    }
}

struct Erased<R> {
    rules: Arc<R>,
    told: Option<R>,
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

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        Ok((self.solver()?.solve)(self.rules.clone(), shape))
    }

    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        Ok((self.solver()?.find)(self.rules.clone(), shape, goal))
    }
}

impl<R: Rules> Explainable for Erased<R> {
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Failure> {
        Ok(replay(self.told.as_ref().unwrap_or(&self.rules), shape, dice, max_events)?)
    }
}

struct Compiled<R, T, S> {
    rolled: Arc<R>,
    told: T,
    solved: Arc<S>,
}

/// Where both forms are too large, it is the first that says why.
async fn solve_either<S: Divisible + 'static>(
    rules: Arc<S>,
    shape: Shape,
) -> Result<Solution, Failure> {
    let first = solve(rules.clone(), shape).await;
    let other = rules.fallback().filter(|_| matches!(first, Err(Failure::TooBig(_))));
    drop(rules);
    let Some(other) = other else { return first };
    match solve(Arc::new(other), shape).await {
        Err(Failure::TooBig(_)) => first,
        second => second,
    }
}

impl<R, T, S> Playable for Compiled<R, T, S>
where
    R: Rules + Send + Sync + 'static,
    T: Rules + Send + Sync + 'static,
    S: Divisible + Send + Sync + 'static,
{
    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally> {
        sample(self.rolled.clone(), shape, seed, span)
    }

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        let mut parts = Vec::from_iter(
            self.solved.parts(false).into_iter().map(|(part, measures)| (Arc::new(part), measures)),
        );
        parts.extend(parts.is_empty().then(|| (self.solved.clone(), vec![])));
        Ok(Task::new(async move {
            let mut whole = Solution::default();
            for (nth, (rules, measures)) in parts.into_iter().enumerate() {
                let part = solve_either(rules, shape).await?;
                if nth == 0 { whole = part } else { whole.take_from(part, &measures) }
            }
            Ok(whole)
        }))
    }

    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        let has_it = |(_, measures): &(S, Vec<usize>)| match goal {
            Goal::Measure(measure, ..) => measures.contains(&measure),
            Goal::Outcome(_) => true,
            Goal::Fault => false,
        };
        let part = self.solved.parts(true).into_iter().find(has_it);
        Ok(find(part.map_or_else(|| self.solved.clone(), |(part, _)| Arc::new(part)), shape, goal))
    }
}

impl<R, T: Rules, S> Explainable for Compiled<R, T, S> {
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Failure> {
        // As for rules with choices, so that a worker holds one copy of this code.
        Ok(replay(&Told::plain(&self.told), shape, dice, max_events)?)
    }
}
