//! Gets the study that is open answered.

use std::ops::Deref;
use std::rc::Rc;

use sandtable_runtime::Job;
use sandtable_scenario::{Setup, Study, View};
use sandtable_studies::{
    Balance, Balanced, Check, Checks, Compare, Comparison, Point, Priced, Prices, Sensitivities,
    Sensitivity, Strongest, StrongestArmy, StudyPlan, StudyRun, Sweep, Swept,
};
use sandtable_words::Problem;

use super::playtests::Playtests;
use super::purpose::{Pool, Purpose};

/// How many earlier study runs are kept, so that another tab or Back repeats no work.
const RUNS_KEPT: usize = 4;
/// More workers start for a study that has this many scenarios, or that takes longer than a tick.
const WORTH_WORKERS: usize = 300;

/// Equal only to itself, so that a large finding is never compared to see whether to draw it.
pub(crate) struct Shared<T>(pub(crate) Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub(crate) enum Finding {
    Compare(Shared<Comparison>),
    Sweep(Shared<Swept>),
    Balance(Shared<Balanced>),
    Sensitivity(Shared<Sensitivities>),
    Check(Shared<Checks>),
    Prices(Shared<Priced>),
    Strongest(Shared<StrongestArmy>),
}

impl Finding {
    pub(crate) fn sentences(&self) -> Vec<String> {
        match self {
            Self::Compare(found) => [found.sentences(), found.differences_in_words()].concat(),
            Self::Sweep(found) => found.sentences(),
            Self::Balance(found) => found.sentences(),
            Self::Sensitivity(found) => Vec::from_iter(found.sentence()),
            Self::Check(found) => found.sentences(),
            Self::Prices(found) => found.sentences(),
            Self::Strongest(found) => found.sentences(),
        }
    }

    /// Its figures, for a post.
    pub(crate) fn rows(&self) -> Vec<String> {
        match self {
            Self::Compare(found) => found.rows(),
            Self::Sweep(found) => found.rows(),
            Self::Balance(found) => found.rows(),
            Self::Sensitivity(found) => found.rows(),
            Self::Check(found) => found.rows(),
            Self::Prices(found) => found.rows(),
            Self::Strongest(_) => vec![],
        }
    }
}

/// A study's plan, and the way from its answers to its finding.
pub(crate) struct PlannedStudy {
    plan: Rc<dyn StudyPlan>,
    found: Box<Finder>,
}

type Finder = dyn Fn(&StudyRun) -> Option<Finding>;

impl PlannedStudy {
    fn new<P: StudyPlan + 'static, F: 'static>(
        plan: P,
        find: fn(&P, &StudyRun) -> Option<F>,
        kind: fn(Shared<F>) -> Finding,
    ) -> Self {
        let own = Rc::new(plan);
        let plan = own.clone();
        Self { plan, found: Box::new(move |run| Some(kind(Shared(find(&own, run)?.into())))) }
    }
}

/// It is [`question`], which is in a late part of the page.
pub(crate) type Planner =
    fn(&Setup, &Study, &View, &Playtests) -> Option<Result<PlannedStudy, Problem>>;

/// All that decides what is asked.
#[derive(PartialEq)]
struct Asked {
    setup: Option<Shared<Setup>>,
    study: Study,
    view: View,
    playtests: u32,
}

#[derive(Default)]
pub(crate) struct OpenStudy {
    pub(super) planner: Option<Planner>,
    asked: Option<Asked>,
    running: Option<(PlannedStudy, StudyRun)>,
    earlier: Vec<StudyRun>,
    has_news: bool,
    /// Whether it has outlasted a tick.
    is_slow: bool,
    pub(crate) is_stopped: bool,
    /// Stays until a newer one arrives.
    pub(crate) finding: Option<Finding>,
    pub(crate) is_stale: bool,
    /// Why the study cannot be run as it is set.
    pub(crate) problem: Option<Problem>,
}

impl OpenStudy {
    /// `setup` is `None` while the scenario is not described, or has problems.
    pub(super) fn pursue(
        &mut self,
        setup: Option<&Rc<Setup>>,
        (study, view): (&Study, &View),
        playtests: &Playtests,
        pool: &mut Pool,
    ) {
        let Some(question) = self.planner else { return };
        let asked = Asked {
            setup: setup.cloned().map(Shared),
            study: study.clone(),
            view: view.clone(),
            playtests: playtests.version,
        };
        if self.asked.as_ref() != Some(&asked) {
            pool.cancel(Purpose::is_study);
            if self.asked.as_ref().is_some_and(|old| old.view != *view) {
                self.forget();
            }
            self.begin(setup.and_then(|setup| question(setup, study, view, playtests)));
            self.asked = Some(asked);
        }
        self.hand_out(pool);
    }

    /// For when the finding would be of another study or another experiment.
    pub(super) fn forget(&mut self) {
        (self.finding, self.problem) = (None, None);
    }

    fn begin(&mut self, question: Option<Result<PlannedStudy, Problem>>) {
        self.earlier.extend(self.running.take().map(|(_, study_run)| study_run));
        (self.is_stale, self.is_stopped, self.is_slow, self.has_news) = (true, false, false, false);
        match question {
            None => {}
            Some(Err(problem)) => self.problem = Some(problem),
            Some(Ok(question)) => {
                let new = StudyRun::new(&*question.plan);
                let mut study_run = self
                    .earlier
                    .iter()
                    .position(|old| old.serves(&new))
                    .map_or(new, |at| self.earlier.remove(at));
                study_run.go_on(&*question.plan);
                (self.running, self.problem) = (Some((question, study_run)), None);
                self.publish_if_done();
            }
        }
        self.earlier.drain(..self.earlier.len().saturating_sub(RUNS_KEPT));
    }

    fn hand_out(&mut self, pool: &mut Pool) {
        let Some((_, study_run)) =
            self.running.as_mut().filter(|(_, study_run)| !study_run.is_done() && !self.is_stopped)
        else {
            return;
        };
        if !pool.has(Purpose::is_study) {
            // Whatever was out has been cancelled, or lost with its worker.
            study_run.recall();
        }
        if self.is_slow || study_run.progress().1 >= WORTH_WORKERS {
            pool.grow_to(usize::MAX);
        }
        while pool.has_room_for(Purpose::is_study)
            && let Some((first, batch)) = study_run.take()
        {
            pool.start(Purpose::Study(first), Job::Study(batch));
        }
    }

    /// Returns whether there is something new to show. Part of an answer waits for the clock's tick.
    pub(super) fn hear(
        &mut self,
        first: usize,
        points: Vec<Result<Point, String>>,
        ms: f64,
        pool: &mut Pool,
    ) -> bool {
        let Some((question, study_run)) = &mut self.running else { return false };
        study_run.give(first, points, ms);
        study_run.go_on(&*question.plan);
        self.has_news = true;
        self.hand_out(pool);
        self.publish_if_done()
    }

    fn publish_if_done(&mut self) -> bool {
        self.running.as_ref().is_some_and(|(_, study_run)| study_run.is_done()) && self.publish()
    }

    fn publish(&mut self) -> bool {
        let found =
            self.running.as_ref().and_then(|(question, study_run)| (question.found)(study_run));
        self.has_news = false;
        found.map(|found| (self.finding, self.is_stale) = (Some(found), false)).is_some()
    }

    pub(super) fn tick(&mut self) -> bool {
        let was_slow = self.is_slow;
        self.is_slow = self.running.as_ref().is_some_and(|(_, study_run)| !study_run.is_done());
        // The first tick may come at once, and most studies are over before the second.
        let shows = self.has_news && (was_slow || self.finding.is_none());
        if shows {
            self.publish();
        }
        shows || self.is_slow != was_slow
    }

    pub(super) fn stop(&mut self, pool: &mut Pool) {
        pool.cancel(Purpose::is_study);
        self.is_stopped = true;
        self.publish();
    }

    /// How many scenarios are answered and planned, for a study that is not over in a blink.
    pub(crate) fn progress(&self) -> Option<(usize, usize)> {
        let (_, study_run) = self.running.as_ref().filter(|(_, study_run)| !study_run.is_done())?;
        (self.is_slow || self.is_stopped).then(|| study_run.progress())
    }
}

pub(crate) fn question(
    setup: &Setup,
    study: &Study,
    view: &View,
    playtests: &Playtests,
) -> Option<Result<PlannedStudy, Problem>> {
    Some(match view {
        View::Compare => Compare::of_pinned(setup, study)
            .map(|plan| PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Compare)),
        View::Sweep => Sweep::new(setup, study)
            .map(|plan| PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Sweep)),
        View::Balance => Balance::new(setup, study)
            .map(|plan| PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Balance)),
        View::Sensitivity => Sensitivity::new(setup, study.of.as_deref()).map(|plan| {
            PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Sensitivity)
        }),
        View::Playtests => {
            let plan = Check::new(setup, playtests.sources(&setup.experiment)?);
            Ok(PlannedStudy::new(plan, Check::finding, Finding::Check))
        }
        View::Prices if Strongest::is_asked_for(setup, study) => {
            Strongest::new(setup, study.side.as_deref()).map(|plan| {
                PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Strongest)
            })
        }
        View::Prices => Prices::new(setup, study)
            .map(|plan| PlannedStudy::new(plan, |it, run| Some(it.finding(run)), Finding::Prices)),
        View::Results
        | View::Armies
        | View::Roster
        | View::Choices
        | View::Trial(_)
        | View::Rules => return None,
    })
}
