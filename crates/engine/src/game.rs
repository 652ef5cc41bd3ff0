//! The three ways of asking: roll, solve and replay.

use std::sync::Arc;

use sandtable_report::{Advice, Failure, Report, Story, Tally};
use sandtable_scenario::{
    Effort, Ending, Form, MAX_RUNS, Measure, Outcome, Pick, Scenario, Setup, Span,
};
use sandtable_words::{Problem, grouped};

use crate::playable::{Explainable, Explainer, Playable};
use crate::replay::{Replayed, TrialDice};
use crate::rules::Shape;
use crate::solve::Goal;
use crate::{Plan, Task};

const TRIALS_TO_LOOK_THROUGH: u32 = 100_000;

/// An experiment with a scenario's values. While its setup has problems, it answers with those.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    rules: Arc<dyn Playable>,
    explainer: Explainer,
    shape: Shape,
}

impl Game {
    pub fn new(scenario: &Scenario, plan: impl FnOnce(&mut Form) -> Plan) -> Self {
        let mut form = Form::new(scenario);
        let mut plan = plan(&mut form);
        let (outcomes, measures, turn_limit) =
            (&mut plan.outcomes, &plan.measures, plan.turn_limit);
        let turns = measures.iter().find(|measure| measure.key == Measure::TURNS);
        let turn = turns.map_or_else(|| Measure::turns("").unit, |turns| turns.unit.clone());
        outcomes.extend(turn_limit.map(|limit| Outcome::unfinished(limit, &turn)));
        if plan.may_stall && turn_limit.is_none() {
            outcomes.push(Outcome::unfinished(1, &turn).lead("Play never ends in"));
        }
        let shape = Shape {
            outcomes: outcomes.len(),
            measures: measures.len(),
            turn_limit: turn_limit.or(plan.may_stall.then_some(1)),
            effort: Effort::Full,
            may_stall: plan.may_stall,
        };

        let setup = Arc::new(Setup {
            aim: plan.aim,
            tracks: plan.tracks,
            rates: plan.rates,
            map: plan.map.map(Arc::new),
            focus: plan.focus,
            log: plan.log.map(str::to_owned),
            script: plan.script,
            ..form.finish(plan.trial, plan.outcomes, plan.measures)
        });
        Self { rules: (plan.rules)(&setup), explainer: plan.explainer, setup, shape }
    }

    /// The same game, with the best play or the odds that `earlier` has found, if that has the same rules and values.
    pub fn knowing(self, earlier: &Self) -> Self {
        let is_same =
            self.setup.plays_like(&earlier.setup) && self.setup.sides == earlier.setup.sides;
        // A battle's rules hold the names of its units too.
        let is_same =
            is_same && (self.setup.map.is_none() || self.setup.fields == earlier.setup.fields);
        if is_same { Self { rules: earlier.rules.clone(), ..self } } else { self }
    }

    /// Finds the best play, if there are choices, so that later calls are quick. It gives a trial's mean steps.
    pub fn prepare(&self) -> Task<Option<f64>> {
        self.task(async |game| game.rules.prepare(game.shape).await)
    }

    /// What best play says of the choices.
    pub fn advise(&self) -> Task<Advice> {
        self.task(async |game| game.explained()?.advise(game.shape)?.await)
    }

    /// The same game, with lower limits on its solver.
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { shape: Shape { effort, ..self.shape }, ..self }
    }

    /// Whether it is a game that bots or commanders play, which is only ever rolled.
    pub fn is_only_rolled(&self) -> bool {
        self.rules.has_bots() || self.setup.map.is_some()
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

    /// The task fails at once if the setup has problems.
    pub(crate) fn task<T: 'static>(
        &self,
        work: impl AsyncFnOnce(Self) -> Result<T, Failure> + 'static,
    ) -> Task<T> {
        let game = self.clone();
        Task::new(async {
            game.check()?;
            work(game).await
        })
    }

    pub fn roll(&self, span: Span) -> Task<Tally> {
        self.task(async move |game| {
            check_trial(span.first)?;
            check_trial(span.first.saturating_add(span.count.saturating_sub(1)))?;
            game.rules.sample(game.shape, game.setup.seed(), span).await
        })
    }

    pub fn solve(&self) -> Task<Report> {
        self.task(async |game| match game.rules.solve(game.shape)?.await {
            Err(Failure::Fault { message, line, .. }) if game.setup.aim.is_none() => {
                let dice = game.rules.find(game.shape, Goal::Fault)?.await.ok().flatten();
                let replay = dice.map(|dice| Pick::Dice(dice.to_string()));
                Err(Failure::Fault { message, line, replay })
            }
            solved => Ok(Report::exact(&game.setup, solved?)),
        })
    }

    /// Past `max_events`, the middle of the trial is left out, and an event says so.
    pub fn replay(&self, pick: &Pick, max_events: usize) -> Task<Story> {
        let pick = pick.clone();
        self.task(async move |game| {
            game.prepare().await?;
            let dice = match pick {
                Pick::Played(moves) => {
                    check_trial(moves.trial)?;
                    TrialDice::Played(game.setup.seed(), moves)
                }
                Pick::Trial(trial) => game.dice_of(trial)?,
                Pick::Dice(text) => TrialDice::Given(text.parse()?),
                Pick::Ending(ending) => game.dice_that_end(&ending).await?,
            };
            game.tell(&dice, max_events)
        })
    }

    fn explained(&self) -> Result<&dyn Explainable, Problem> {
        self.explainer.explain(&*self.rules)
    }

    fn dice_of(&self, trial: u32) -> Result<TrialDice, Problem> {
        check_trial(trial).map(|()| TrialDice::Seeded { seed: self.setup.seed(), trial })
    }

    /// Rules with too many states to search are rolled instead.
    async fn dice_that_end(&self, ending: &Ending) -> Result<TrialDice, Failure> {
        let goal = self.goal(ending)?;
        let why = match async { self.rules.find(self.shape, goal)?.await }.await {
            Ok(Some(dice)) => return Ok(TrialDice::Given(dice)),
            Ok(None) => "it is impossible, or too unlikely to reach".to_owned(),
            Err(Failure::TooBig(_)) => {
                let count = self.setup.runs().min(TRIALS_TO_LOOK_THROUGH);
                let tally = self.roll(Span { first: 1, count }).await?;
                if let Some(trial) = tally.example(&self.setup, ending) {
                    return Ok(self.dice_of(trial)?);
                }
                let count = grouped(count);
                format!(
                    "there are too many ways to search, and it is not among the first {count} rolled"
                )
            }
            Err(failure) => return Err(failure),
        };
        let trial = &self.setup.trial.one;
        Err(Problem::new(format!("No {trial} was found that ends that way: {why}.")).into())
    }

    /// How one trial of the batch ends: its outcome's index, and its measures.
    pub fn ending(&self, trial: u32) -> Result<(usize, Vec<i64>), Failure> {
        self.check()?;
        let told = self.explained()?.replay(self.shape, &self.dice_of(trial)?, 0)?;
        told.ending.map_err(|fault| fault.failure(Some(Pick::Trial(trial))))
    }

    fn goal(&self, ending: &Ending) -> Result<Goal, Problem> {
        let index = |kind, key: &str, keys: Vec<&str>| {
            keys.iter().position(|k| *k == key).ok_or_else(|| Problem::unknown(kind, key, &keys))
        };
        let Setup { outcomes, measures, .. } = &*self.setup;
        let outcome_at =
            |key: &str| index("outcome", key, outcomes.iter().map(|o| &*o.key).collect());
        Ok(match ending {
            Ending::Outcome(key) => Goal::Outcome(outcome_at(key)?),
            Ending::Measure { key, low, high, outcome } => {
                let measure = index("measure", key, measures.iter().map(|m| &*m.key).collect())?;
                Goal::Measure(
                    measure,
                    *low..=*high,
                    outcome.as_deref().map(outcome_at).transpose()?,
                )
            }
        })
    }

    fn tell(&self, dice: &TrialDice, max_events: usize) -> Result<Story, Failure> {
        let Replayed { ending, events, dice } =
            self.explained()?.replay(self.shape, dice, max_events)?;
        let (outcome, values, fault) = match ending {
            Ok((outcome, values)) => (Some(self.setup.outcomes[outcome].key.clone()), values, None),
            Err(_) if events.last().is_some_and(|last| last.awaited().is_some()) => {
                (None, vec![], None)
            }
            Err(fault) => (None, vec![], Some(fault.message())),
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
