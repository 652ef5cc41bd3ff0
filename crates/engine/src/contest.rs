//! Rules with choices. Their best play is found once, and every way of asking then uses it.

use std::sync::{Arc, Mutex, PoisonError};

use sandtable_report::{Advice, AimValue, Chooser, DiceList, Failure, Solution, Tally};
use sandtable_scenario::{Aim, Effort, Setup, Span};

use crate::dice::RolledDice;
use crate::playable::{Explainable, Playable};
use crate::played::Played;
use crate::replay::{Replayed, TrialDice, replay};
use crate::rules::{Shape, play};
use crate::sample::sample;
use crate::solve::{BestPlay, Goal, Payoff, Solvable};
use crate::told::Told;
use crate::{Rules, Task};

/// Each may take a sweep of the whole game, so a very long trial's later choices are only told.
const MOST_EXPLAINED: usize = 2000;

type Found<S> = Result<Arc<BestPlay<S>>, Failure>;

pub(crate) struct Contest<S: Rules, T> {
    solved: Arc<Solved<S>>,
    told: T,
}

struct Solved<S: Rules> {
    make: Box<dyn Fn() -> S + Send + Sync>,
    aim: Aim,
    setup: Arc<Setup>,
    /// What the last solve came to, and how hard it tried.
    found: Mutex<Option<(Effort, Found<S::State>)>>,
}

impl<S: Solvable, T> Contest<S, T> {
    pub(crate) fn new(
        make: Box<dyn Fn() -> S + Send + Sync>,
        told: T,
        aim: Aim,
        setup: Arc<Setup>,
    ) -> Self {
        Self { solved: Arc::new(Solved { make, aim, setup, found: Mutex::default() }), told }
    }

    fn task<A: 'static>(
        &self,
        work: impl AsyncFnOnce(Arc<Solved<S>>) -> Result<A, Failure> + 'static,
    ) -> Task<A> {
        Task::new(work(self.solved.clone()))
    }
}

impl<S: Solvable> Solved<S> {
    fn best(self: &Arc<Self>, shape: Shape) -> Task<Arc<BestPlay<S::State>>> {
        let it = self.clone();
        Task::new(async move {
            let slot = || it.found.lock().unwrap_or_else(PoisonError::into_inner);
            let known = slot().clone().filter(|(effort, _)| *effort == shape.effort);
            if let Some((_, found)) = known {
                return found;
            }
            let found = BestPlay::find(&(it.make)(), shape, &it.aim, &it.setup).await.map(Arc::new);
            slot().insert((shape.effort, found)).1.clone()
        })
    }

    async fn played(self: &Arc<Self>, shape: Shape) -> Result<Played<S>, Failure> {
        let best = match self.best(shape).await {
            Err(Failure::TooBig(_)) => None,
            best => Some(best?),
        };
        let (rules, payoff) = ((self.make)(), Payoff::new(&self.aim, &self.setup));
        Ok(Played {
            rules,
            shape,
            payoff,
            plays: self.aim.plays,
            best,
            reader: None,
            explained: None,
        })
    }
}

impl<S, T> Playable for Contest<S, T>
where
    S: Solvable<State: Send + Sync>,
    T: Rules + Send + Sync + 'static,
{
    fn prepare(&self, shape: Shape) -> Task<Option<f64>> {
        self.task(async move |it| Ok(it.played(shape).await?.best.map(|best| best.steps_a_trial)))
    }

    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally> {
        self.task(async move |it| {
            let played = it.played(shape).await?;
            let aim =
                played.best.as_ref().map_or(Some(AimValue::LOOK_AHEAD), |best| best.solution.aim);
            let mut tally = sample(Arc::new(played), shape, seed, span).await?;
            tally.aim = aim;
            Ok(tally)
        })
    }

    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure> {
        Ok(self.solved.best(shape).map(|best| best.solution.clone()))
    }

    fn find(&self, _: Shape, _: Goal) -> Result<Task<Option<DiceList>>, Failure> {
        Err(Failure::TooBig("the search for dice does not follow choices".to_owned()))
    }
}

impl<S, T> Explainable for Contest<S, T>
where
    S: Solvable<State: Send + Sync>,
    T: Rules + Send + Sync,
{
    /// The trial is played twice: for its choices, and then for its story.
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Failure> {
        let mut played = self.task(async move |it| it.played(shape).await).finish()?;
        played.explained = Some(max_events.min(MOST_EXPLAINED));
        if let TrialDice::Played(_, moves) = dice {
            played.reader = Some(moves.clone());
        }
        let (mut trial, mut hand) = (played.start(), RolledDice(dice.source()));
        played.seed_bots(&mut trial, dice.bots());
        let ended =
            play(&played, shape, &mut trial, &mut hand, |RolledDice(source), _| source.check());
        let (setup, then) = (Some(&*self.solved.setup), ended.map(|ended| ended.outcome));
        let told = Told { rules: &self.told, setup, choices: &trial.choices, then };
        let mut replayed = match dice {
            TrialDice::Given(list) => {
                let mut list = list.clone();
                list.bots = None;
                replay(&told, shape, &TrialDice::Given(list), max_events)
            }
            _ => replay(&told, shape, dice, max_events),
        }?;
        let looks_ahead = trial.choices.iter().any(|it| it.by == Chooser::LookAhead);
        replayed.dice.bots = looks_ahead.then(|| dice.bots());
        Ok(replayed)
    }

    fn advise(&self, shape: Shape) -> Result<Task<Advice>, Failure> {
        Ok(self.task(async move |it| it.best(shape).await?.advise(&(it.make)(), &it.aim).await))
    }
}
