//! Rules with their types erased, ready to be asked. Dispatch is dynamic once per task.

use std::hash::Hash;
use std::sync::Arc;

use sandtable_model::words::grouped;
use sandtable_model::{About, DiceList, Ending, Failure, Form, MAX_RUNS, Measure, Noun, Outcome};
use sandtable_model::{Pick, Problem, Report, Scenario, Setup, Solution, Span, Story, Tally};

use crate::replay::{Luck, Told, replay};
use crate::rules::Shape;
use crate::sample::sample;
use crate::solve::{Goal, find, solve};
use crate::{Rules, Task};

/// What a ruleset gives the catalog for each of its questions.
#[derive(Clone, Copy)]
pub struct Experiment {
    /// `ruleset/experiment`.
    pub id: &'static str,
    pub about: fn() -> About,
    /// Declares the values, and builds the rules from them.
    pub plan: fn(&mut Form) -> Plan,
}

/// Rules, and what they report.
pub struct Plan {
    rules: Arc<dyn Playable>,
    trial: Noun,
    outcomes: Vec<Outcome>,
    measures: Vec<Measure>,
    turn_limit: Option<u32>,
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

    /// For rules with too many states ever to solve.
    pub fn sampled_only(rules: impl Rules + Send + Sync + 'static, trial: Noun) -> Self {
        Self::new(Erased { rules: Arc::new(rules), solver: None }, trial)
    }

    fn new(rules: impl Playable + 'static, trial: Noun) -> Self {
        Self { rules: Arc::new(rules), trial, outcomes: vec![], measures: vec![], turn_limit: None }
    }

    /// In the order of the indices that `Step::End` uses.
    pub fn outcomes(self, outcomes: impl Into<Vec<Outcome>>) -> Self {
        Self { outcomes: outcomes.into(), ..self }
    }

    /// In the order in which `Rules::measure` records them.
    pub fn measures(self, measures: impl Into<Vec<Measure>>) -> Self {
        Self { measures: measures.into(), ..self }
    }

    /// Lets the rules take turns, and adds the outcome `unfinished`.
    pub fn turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: Some(turns), ..self }
    }
}

/// An experiment with a scenario's values. While its setup has problems, it answers with those.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    rules: Arc<dyn Playable>,
    shape: Shape,
}

impl Game {
    pub fn new(scenario: &Scenario, plan: impl FnOnce(&mut Form) -> Plan) -> Self {
        let mut form = Form::new(scenario);
        let Plan { rules, trial, mut outcomes, measures, turn_limit } = plan(&mut form);
        outcomes.extend(turn_limit.map(Outcome::unfinished));
        let shape = Shape { outcomes: outcomes.len(), measures: measures.len(), turn_limit };
        Self { setup: Arc::new(form.finish(trial, outcomes, measures)), rules, shape }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn check(&self) -> Result<(), Failure> {
        match &self.setup.problems[..] {
            [] => Ok(()),
            problems => Err(Failure::Input(problems.to_vec())),
        }
    }

    pub fn roll(&self, span: Span) -> Result<Task<Tally>, Failure> {
        self.check()?;
        check_trial(span.first)?;
        check_trial(span.first.saturating_add(span.count.saturating_sub(1)))?;
        Ok(self.rules.sample(self.shape, self.setup.seed(), span))
    }

    pub fn solve(&self) -> Result<Task<Report>, Failure> {
        self.check()?;
        let game = self.clone();
        Ok(self.rules.solve(self.shape)?.then(move |solved| match solved {
            Ok(mut solution) => {
                let setup = game.setup.clone();
                Ok(Task::at_once(move || Ok(Report::exact(&setup, std::mem::take(&mut solution)))))
            }
            Err(Failure::Fault { message, .. }) => {
                Ok(game.rules.find(game.shape, Goal::Fault)?.then(move |found| {
                    let replay = found.ok().flatten().map(|dice| Pick::Dice(dice.to_string()));
                    Err(Failure::Fault { message: message.clone(), replay })
                }))
            }
            Err(failure) => Err(failure),
        }))
    }

    /// Past `max_events`, the middle of the trial is left out, and an event says so.
    pub fn replay(&self, pick: &Pick, max_events: usize) -> Result<Task<Story>, Failure> {
        self.check()?;
        let game = self.clone();
        let tell = move |luck: Luck| {
            let game = game.clone();
            Ok(Task::at_once(move || game.tell(&luck, max_events)))
        };
        match pick {
            Pick::Trial(trial) => {
                check_trial(*trial)?;
                tell(Luck::Seeded { seed: self.setup.seed(), trial: *trial })
            }
            Pick::Dice(text) => tell(Luck::Given(text.parse()?)),
            Pick::Ending(ending) => {
                let none =
                    format!("The solver found no {} that ends that way.", self.setup.trial.one);
                Ok(self.rules.find(self.shape, self.goal(ending)?)?.then(move |found| {
                    tell(Luck::Given(found?.ok_or_else(|| Problem::new(&none))?))
                }))
            }
        }
    }

    fn goal(&self, ending: &Ending) -> Result<Goal, Problem> {
        let index = |kind, key: &str, keys: Vec<&str>| {
            keys.iter().position(|k| *k == key).ok_or_else(|| Problem::unknown(kind, key, &keys))
        };
        let Setup { outcomes, measures, .. } = &*self.setup;
        Ok(match ending {
            Ending::Outcome(key) => {
                Goal::Outcome(index("outcome", key, outcomes.iter().map(|o| &*o.key).collect())?)
            }
            Ending::Measure { key, low, high } => {
                let measure = index("measure", key, measures.iter().map(|m| &*m.key).collect())?;
                Goal::Measure(measure, *low..=*high)
            }
        })
    }

    fn tell(&self, luck: &Luck, max_events: usize) -> Result<Story, Failure> {
        let Told { ending, events, dice } = self.rules.replay(self.shape, luck, max_events)?;
        let (outcome, values, fault) = match ending {
            Ok((outcome, values)) => (Some(self.setup.outcomes[outcome].key.clone()), values, None),
            Err(fault) => (None, vec![], Some(fault.0)),
        };
        let measures = self.setup.measures.iter().map(|m| m.key.clone()).zip(values).collect();
        Ok(Story { outcome, fault, measures, dice: dice.to_string(), events })
    }
}

fn check_trial(trial: u32) -> Result<(), Problem> {
    if (1..=MAX_RUNS).contains(&trial) {
        return Ok(());
    }
    let (trial, last) = (grouped(trial), grouped(MAX_RUNS));
    Err(Problem::new(format!("There is no trial {trial}: they count from 1 to {last}.")))
}

trait Playable: Send + Sync {
    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally>;
    fn replay(&self, shape: Shape, luck: &Luck, max_events: usize) -> Result<Told, Problem>;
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
        self.solver.as_ref().ok_or(Failure::TooBig("these rules have too many states".to_owned()))
    }
}

impl<R: Rules + Send + Sync + 'static> Playable for Erased<R> {
    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally> {
        sample(self.rules.clone(), shape, seed, span)
    }

    fn replay(&self, shape: Shape, luck: &Luck, max_events: usize) -> Result<Told, Problem> {
        replay(&*self.rules, shape, luck, max_events)
    }

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        Ok((self.solver()?.solve)(self.rules.clone(), shape))
    }

    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        Ok((self.solver()?.find)(self.rules.clone(), shape, goal))
    }
}
