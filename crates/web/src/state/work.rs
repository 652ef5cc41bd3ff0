//! Gets the scenario on the page described, solved, rolled and replayed.

use std::rc::Rc;

use sandtable_report::{Advice, Checked, Failure, Story};
use sandtable_runtime::{Job, Reply};
use sandtable_scenario::{Ending, Pick, Scenario, Setup, View};
use sandtable_words::Problem;

use super::Answer;
use super::purpose::{Pool, Purpose};
use super::run::{Progress, Run};

/// A newer answer that comes sooner than this replaces the old one with no flicker between.
const DIM_AFTER_MS: f64 = 80.0;
const RUNS_KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct Work {
    pub(super) pool: Pool,
    /// The ids of the built-in ones.
    experiments: Vec<String>,
    asked: Option<Scenario>,
    is_described: bool,
    run: Option<Run>,
    earlier: Vec<Run>,
    told: Option<Pick>,
    /// The latest description, problems and all. The form is drawn from it.
    pub(crate) setup: Option<Rc<Setup>>,
    /// Stays until a newer one arrives.
    pub(crate) answer: Option<Answer>,
    /// It is of other rules, so it is no "last good result" of these.
    is_answer_foreign: bool,
    /// Since when the answer has been to an old question.
    stale_since: Option<f64>,
    pub(crate) is_dimmed: bool,
    pub(crate) story: Option<Result<Rc<Story>, Failure>>,
    pub(crate) published: Option<Result<Rc<[Checked]>, Failure>>,
    pub(crate) advice: Option<Result<Rc<Advice>, Failure>>,
    /// How far a long solve has come.
    pub(crate) doing: Option<String>,
    /// Why this scenario has no answer.
    pub(crate) failure: Option<Failure>,
    /// Why the workers were stopped.
    pub(crate) breakdown: Option<String>,
}

impl Work {
    pub(super) fn new(pool: Pool, experiments: Vec<String>) -> Self {
        Self { pool, experiments, ..Self::default() }
    }

    /// Starts whatever the page lacks for this scenario and view.
    pub(super) fn pursue(&mut self, scenario: Option<&Scenario>, view: &View, now: f64) {
        if self.asked.as_ref() != scenario {
            self.change_to(scenario);
            self.stale_since.get_or_insert(now);
        }
        let Some(scenario) = scenario.filter(|_| self.has_its_workers()) else { return };
        let is_built_in = scenario.rules.is_none() && scenario.experiment != Scenario::DICE;
        if is_built_in && !self.experiments.contains(&scenario.experiment) {
            let known = Vec::from_iter(self.experiments.iter().map(String::as_str));
            return self.fail(Problem::unknown("experiment", &scenario.experiment, &known).into());
        }
        self.pool.use_ruleset(scenario.ruleset());
        self.pool.grow_to(1);
        if !self.pool.is_ready() {
            return;
        }
        if !self.is_described {
            // The solve does not wait for the description, which saves a round trip.
            self.ensure(Purpose::Describe, || Job::Describe(scenario.clone()));
            return self.ensure(Purpose::Solve, || Job::Solve(scenario.clone()));
        }
        self.pool.holds_best_play = self.sound_setup().is_some_and(|setup| setup.aim.is_some());
        if let Some(run) = self.run.as_ref().filter(|run| run.is_finding_best_play()) {
            if !run.is_stopped && self.failure.is_none() {
                self.ensure(Purpose::Solve, || Job::Solve(scenario.clone()));
            }
            return;
        }
        if *view != View::Choices {
            self.pool.cancel(|purpose| purpose == Purpose::Advise);
        } else if self.advice.is_none() && self.pool.holds_best_play {
            self.ensure(Purpose::Advise, || Job::Advise(scenario.clone()));
        }
        if !self.is_telling(view) {
            self.pool.cancel(|purpose| purpose == Purpose::Replay);
            self.told = None;
            if let (View::Trial(pick), Some(_)) = (view, &self.run) {
                self.pool.start(Purpose::Replay, Job::Replay(scenario.clone(), pick.clone()));
                self.told = Some(pick.clone());
            }
        }
        if self.failure.is_none() && self.run.as_ref().is_some_and(|run| run.exact.is_none()) {
            return self.ensure(Purpose::Solve, || Job::Solve(scenario.clone()));
        }
        self.roll();
        if self.published.is_none() && is_built_in {
            self.ensure(Purpose::CheckPublished, || {
                Job::CheckPublished(scenario.experiment.clone())
            });
        }
    }

    /// False after a breakdown, and while the language's worker is turning the game into a script.
    pub(super) fn has_its_workers(&self) -> bool {
        self.breakdown.is_none() && !self.pool.has(|purpose| purpose == Purpose::Transcribe)
    }

    pub(super) fn transcribe(&mut self, script: Scenario) {
        self.recall();
        (self.told, self.breakdown) = (None, None);
        self.pool.use_ruleset(Scenario::SCRIPT);
        self.ensure(Purpose::Transcribe, || Job::Transcribe(script));
    }

    /// The next scenario is of other rules.
    pub(super) fn forget(&mut self) {
        self.pool.cancel(|_| true);
        (self.setup, self.story, self.published) = (None, None, None);
        self.is_answer_foreign = true;
    }

    fn change_to(&mut self, scenario: Option<&Scenario>) {
        self.pool
            .cancel(|purpose| !matches!(purpose, Purpose::CheckPublished | Purpose::SaveScript));
        self.earlier.extend(self.run.take().filter(|_| self.failure.is_none()));
        if self.earlier.len() > RUNS_KEPT {
            // A stopped batch was a long one, so it is the last to go.
            self.earlier.remove(
                self.earlier[..RUNS_KEPT].iter().position(|run| !run.is_stopped).unwrap_or(0),
            );
        }
        self.asked = scenario.cloned();
        (self.told, self.failure, self.breakdown) = (None, None, None);
        (self.advice, self.doing, self.is_described) = (None, None, false);
    }

    fn ensure(&mut self, purpose: Purpose, job: impl FnOnce() -> Job) {
        if !self.pool.has(|other| other == purpose) {
            self.pool.start(purpose, job());
        }
    }

    fn roll(&mut self) {
        let (Some(run), Some(scenario), None) = (&mut self.run, &self.asked, &self.failure) else {
            return;
        };
        if run.is_stopped || run.is_finding_best_play() || run.unrolled.is_some() {
            return;
        }
        if run.batch.is_long() && run.setup.aim.is_none() {
            self.pool.grow_to(usize::MAX);
        }
        while self.pool.has_room_for(Purpose::is_roll)
            && let Some(span) = run.batch.take()
        {
            self.pool.start(Purpose::Roll(span), Job::Roll(scenario.clone(), span));
        }
    }

    /// Returns whether there is something new to show or to start.
    pub(super) fn hear(
        &mut self,
        purpose: Purpose,
        result: Result<Reply, Failure>,
        ms: f64,
        now: f64,
    ) -> bool {
        self.doing.take_if(|_| matches!(purpose, Purpose::Solve | Purpose::Advise));
        match (purpose, result, &mut self.run) {
            (Purpose::Roll(span), result, Some(run)) => {
                let tally = result.map(|reply| match reply {
                    Reply::Rolled(tally) => tally,
                    _ => Default::default(),
                });
                if let Err(failure) = run.batch.give(span, tally, ms) {
                    // The solver has met every fault, so this is the limit on one trial, which does not bind it.
                    if run.setup.aim.is_some() && matches!(run.exact, Some(Ok(_))) {
                        run.unrolled = Some(failure);
                        self.recall();
                    } else {
                        self.fail(failure);
                    }
                } else if run.batch.is_done() {
                    self.publish();
                } else {
                    // The clock's tick shows it, so that many workers cannot flood the page.
                    self.roll();
                    return false;
                }
            }
            (_, Ok(Reply::Described(setup)), _) => self.begin(Rc::from(setup), now),
            (_, Ok(Reply::Solved(report)), Some(run)) => {
                run.exact = Some(Ok(report.into()));
                self.publish();
            }
            (Purpose::Solve, Err(why @ Failure::TooBig(_)), Some(run)) => {
                run.exact = Some(Err(why))
            }
            (_, Ok(Reply::Replayed(story)), _) => self.story = Some(Ok(story.into())),
            (Purpose::Replay, Err(failure), _) => self.story = Some(Err(failure)),
            (_, Ok(Reply::Advised(advice)), _) => self.advice = Some(Ok(advice.into())),
            (Purpose::Advise, Err(failure), _) => self.advice = Some(Err(failure)),
            (_, Ok(Reply::Checked(checked)), _) => self.published = Some(Ok(checked.into())),
            (Purpose::CheckPublished, Err(failure), _) => self.published = Some(Err(failure)),
            (_, Err(failure), _) => self.fail(failure),
            (_, Ok(_), _) => {}
        }
        true
    }

    fn begin(&mut self, setup: Rc<Setup>, now: f64) {
        self.is_described = true;
        self.setup = Some(setup.clone());
        if !setup.problems.is_empty() {
            self.is_dimmed = true;
            return self.pool.cancel(|purpose| purpose == Purpose::Solve);
        }
        let run = Run::new(setup, &mut self.earlier, now);
        self.pool.cancel(|purpose| purpose == Purpose::Solve && run.exact.is_some());
        self.run = Some(run);
        self.publish();
    }

    fn fail(&mut self, failure: Failure) {
        self.pool.cancel(|purpose| purpose.is_roll() || purpose == Purpose::Solve);
        (self.failure, self.is_described, self.is_dimmed) = (Some(failure), true, true);
        self.answer.take_if(|_| self.is_answer_foreign);
    }

    /// Puts what is known so far on the page.
    fn publish(&mut self) {
        let (Some(run), None) = (&mut self.run, &self.failure) else { return };
        if let Some(answer) = run.answer() {
            (self.answer, self.stale_since, self.is_dimmed) = (Some(answer), None, false);
            self.is_answer_foreign = false;
        }
    }

    pub(super) fn tick(&mut self, now: f64) -> bool {
        if let Err(why) = self.pool.tick() {
            self.break_down(why);
            return true;
        }
        let dims = !self.is_dimmed && self.stale_since.is_some_and(|t| now - t >= DIM_AFTER_MS);
        self.is_dimmed |= dims;
        let streams = self.run.as_mut().is_some_and(|run| run.tick(now));
        if streams && self.has_its_workers() {
            self.roll();
            self.publish();
        }
        streams || dims
    }

    /// Takes back the spans that are out.
    pub(super) fn recall(&mut self) {
        self.pool.cancel(Purpose::is_roll);
        self.run.iter_mut().for_each(|run| run.batch.recall());
    }

    pub(super) fn stop(&mut self) {
        self.recall();
        self.run.iter_mut().for_each(|run| run.is_stopped = true);
        if self.is_finding_best_play() {
            self.pool.cancel(|purpose| purpose == Purpose::Solve);
        }
        self.publish();
    }

    pub(super) fn resume(&mut self, now: f64) {
        self.breakdown = None;
        self.run.iter_mut().for_each(|run| run.resume(now));
    }

    pub(super) fn break_down(&mut self, why: String) {
        self.stop();
        self.pool.terminate();
        // The best play went with the worker.
        self.run.iter_mut().filter(|run| run.setup.aim.is_some()).for_each(|run| run.exact = None);
        (self.breakdown, self.told) = (Some(why), None);
        self.is_dimmed |= self.stale_since.is_some();
    }

    /// Whether `setup` and `failure` are of the scenario on the page now.
    pub(crate) fn is_described(&self) -> bool {
        self.is_described
    }

    /// The description of the scenario that is on the page now, if it has no problems.
    pub(crate) fn sound_setup(&self) -> Option<&Rc<Setup>> {
        self.run.as_ref().map(|run| &run.setup)
    }

    /// The answer, if it is to the scenario that is on the page now.
    pub(crate) fn sound_answer(&self) -> Option<&Answer> {
        self.answer.as_ref().filter(|answer| self.sound_setup() == Some(&answer.setup))
    }

    /// The earliest trial of the batch that ended this way.
    pub(super) fn example(&self, ending: &Ending) -> Option<u32> {
        self.run.as_ref().and_then(|run| run.batch.tally().example(&run.setup, ending))
    }

    /// Whether anything that the results show is still on its way.
    pub(crate) fn is_busy(&self) -> bool {
        let is_starting = !self.is_described && self.breakdown.is_none();
        is_starting || self.pool.has(|purpose| purpose != Purpose::CheckPublished)
    }

    /// Whether the story that was last asked for is the one in this view.
    fn is_telling(&self, view: &View) -> bool {
        matches!(view, View::Trial(pick) if self.told.as_ref() == Some(pick))
    }

    pub(crate) fn is_story_stale(&self, view: &View) -> bool {
        !self.is_telling(view) || self.pool.has(|purpose| purpose == Purpose::Replay)
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.run.as_ref().filter(|_| self.failure.is_none())?.progress()
    }

    /// Why there is no exact answer, once that is known.
    pub(crate) fn why_not_exact(&self) -> Option<&Failure> {
        self.run.as_ref()?.exact.as_ref()?.as_ref().err()
    }

    pub(crate) fn is_finding_best_play(&self) -> bool {
        self.failure.is_none() && self.run.as_ref().is_some_and(Run::is_finding_best_play)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_stopped)
    }

    /// Why an exact answer has no batch beside it.
    pub(crate) fn why_not_rolled(&self) -> Option<&Failure> {
        self.run.as_ref()?.unrolled.as_ref()
    }

    pub(crate) fn is_solving(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.exact.is_none())
    }
}
