//! The three ways of asking: roll, solve and replay.

use std::sync::Arc;

use sandtable_report::{Failure, Report, Story, Tally};
use sandtable_scenario::{
    Effort, Ending, Form, MAX_RUNS, Measure, Outcome, Pick, Scenario, Setup, Span,
};
use sandtable_words::{Problem, grouped};

use crate::plan::Playable;
use crate::replay::{Luck, Told};
use crate::rules::Shape;
use crate::solve::Goal;
use crate::{Plan, Task};

const TRIALS_TO_LOOK_THROUGH: u32 = 100_000;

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
        let Plan {
            rules,
            trial,
            mut outcomes,
            measures,
            rates,
            map,
            turn_limit,
            focus,
            log,
            script,
        } = plan(&mut form);
        let turns = measures.iter().find(|measure| measure.key == Measure::TURNS);
        let turn = turns.map_or_else(|| Measure::turns("").unit, |turns| turns.unit.clone());
        outcomes.extend(turn_limit.map(|limit| Outcome::unfinished(limit, &turn)));
        let shape = Shape {
            outcomes: outcomes.len(),
            measures: measures.len(),
            turn_limit,
            effort: Effort::Full,
        };

        let setup = Setup {
            rates,
            map: map.map(Arc::new),
            focus,
            log: log.map(str::to_owned),
            script: script.map(Arc::from),
            ..form.finish(trial, outcomes, measures)
        };
        Self { setup: Arc::new(setup), rules, shape }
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
            Err(Failure::Fault { message, line, .. }) => {
                Ok(game.rules.find(game.shape, Goal::Fault)?.then(move |found| {
                    let replay = found.ok().flatten().map(|dice| Pick::Dice(dice.to_string()));
                    Err(Failure::Fault { message: message.clone(), line, replay })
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
                let (game, wanted) = (self.clone(), ending.clone());
                let search = self.rules.find(self.shape, self.goal(ending)?);
                let search =
                    search.unwrap_or_else(|failure| Task::at_once(move || Err(failure.clone())));
                Ok(search.then(move |found| match found {
                    Ok(Some(dice)) => tell(Luck::Given(dice)),
                    Ok(None) => {
                        Err(game.no_such_trial("it is impossible, or too unlikely to reach"))
                    }
                    Err(Failure::TooBig(_)) => {
                        game.replay_from_the_batch(wanted.clone(), max_events)
                    }
                    Err(failure) => Err(failure),
                }))
            }
        }
    }

    /// For rules with too many states to search.
    fn replay_from_the_batch(
        &self,
        ending: Ending,
        max_events: usize,
    ) -> Result<Task<Story>, Failure> {
        let (game, count) = (self.clone(), self.setup.runs().min(TRIALS_TO_LOOK_THROUGH));
        Ok(self.roll(Span { first: 1, count })?.then(move |tally| {
            match tally?.example(&game.setup, &ending) {
                Some(trial) => game.replay(&Pick::Trial(trial), max_events),
                None => Err(game.no_such_trial(&format!(
                    "there are too many ways to search, and it is not among the first {} rolled",
                    grouped(count)
                ))),
            }
        }))
    }

    fn no_such_trial(&self, why: &str) -> Failure {
        Problem::new(format!("No {} was found that ends that way: {why}.", self.setup.trial.one))
            .into()
    }

    /// How one trial of the batch ends: its outcome's index, and its measures.
    pub fn ending(&self, trial: u32) -> Result<(usize, Vec<i64>), Failure> {
        self.check()?;
        let told =
            self.rules.replay(self.shape, &Luck::Seeded { seed: self.setup.seed(), trial }, 0)?;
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

    fn tell(&self, luck: &Luck, max_events: usize) -> Result<Story, Failure> {
        let Told { ending, events, dice } = self.rules.replay(self.shape, luck, max_events)?;
        let (outcome, values, fault) = match ending {
            Ok((outcome, values)) => (Some(self.setup.outcomes[outcome].key.clone()), values, None),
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
