//! Shares a study's scenarios among workers, and keeps their answers.
//!
//! Each scenario is first tried with a modest effort, on any worker. One that needs more waits to
//! be tried alone. If that fails too, those after it get only a quick try before they are rolled,
//! so a study pays for one failed solve and not for each. The order alone decides all this, so the
//! answers do not depend on the number of workers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_report::Method;
use sandtable_scenario::{Effort, MAX_VARIANTS, Scenario};

use crate::{Estimate, Keep, Metric, Point, ScenarioBatch};

/// A worker reports about this often.
const BATCH_MS: f64 = 40.0;
const MAX_GROWTH: f64 = 4.0;

/// A scenario's answer, or why it has none.
pub type Found = Result<Arc<Point>, String>;

/// A question that is answered from many scenarios.
pub trait StudyPlan {
    fn keep(&self) -> Keep {
        Keep::Means
    }

    /// The first round.
    fn scenarios(&self) -> Vec<Scenario>;

    /// The next round, once all before it are answered. None means that it is over.
    fn more(&self, _so_far: &StudyRun) -> Vec<Scenario> {
        vec![]
    }

    /// The effort that the next round's scenarios are first tried with.
    fn effort(&self, _so_far: &StudyRun) -> Effort {
        Effort::Modest
    }
}

#[derive(Default)]
pub struct StudyRun {
    keep: Keep,
    must_roll: bool,
    /// Of this round.
    effort: Option<Effort>,
    pub(crate) scenarios: Vec<Scenario>,
    pub(crate) found: Vec<Option<Found>>,
    first_round: usize,
    handed_out: usize,
    /// The batches that are out, by their first scenario, with their sizes and efforts.
    out: BTreeMap<usize, (usize, Effort)>,
    /// The scenarios that need more than a modest effort.
    deferred: BTreeSet<usize>,
    /// Whether a large effort has failed.
    has_given_up: bool,
    answered: usize,
    batch_size: usize,
}

impl StudyRun {
    pub fn new(plan: &dyn StudyPlan) -> Self {
        let (keep, scenarios) = (plan.keep(), plan.scenarios());
        let (found, first_round) = (vec![None; scenarios.len()], scenarios.len());
        let effort = Some(plan.effort(&Self::default()));
        Self { keep, effort, scenarios, found, first_round, batch_size: 1, ..Self::default() }
    }

    /// Rolls even what could be solved.
    pub fn rolling(self, must_roll: bool) -> Self {
        Self { must_roll, ..self }
    }

    pub fn keeping(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Whether its answers would do for the other, so that no work need be repeated.
    pub fn serves(&self, other: &Self) -> bool {
        self.keep == other.keep
            && self.scenarios[..self.first_round] == other.scenarios[..other.first_round]
    }

    /// How many scenarios are answered, and how many are planned so far.
    pub fn progress(&self) -> (usize, usize) {
        (self.answered, self.scenarios.len())
    }

    pub fn is_done(&self) -> bool {
        self.answered == self.scenarios.len()
    }

    pub fn found(&self, at: usize) -> Option<&Found> {
        self.found.get(at)?.as_ref()
    }

    /// The metric's figure for one scenario, once that is answered.
    pub(crate) fn estimate(&self, metric: &Metric, at: usize) -> Option<Result<Estimate, String>> {
        Some(self.found(at)?.clone().and_then(|point| metric.estimate(&point.report)))
    }

    /// Keeps only the chances and the means of an answer that has been written out.
    pub fn thin(&mut self, at: usize) {
        if let Some(Some(Ok(point))) = self.found.get_mut(at) {
            Arc::make_mut(point).report.forget_distributions();
        }
    }

    /// The next scenarios to answer, with the place of the first. There may be more once others are answered.
    pub fn take(&mut self) -> Option<(usize, ScenarioBatch)> {
        let waiting = self.deferred.first().copied();
        let end = waiting.unwrap_or(self.found.len());
        let next = (self.handed_out..end).find(|at| self.found[*at].is_none());
        let (first, count, effort) = match (next, waiting) {
            (Some(first), _) => {
                let count = self.found[first..end]
                    .iter()
                    .take(self.batch_size)
                    .take_while(|found| found.is_none())
                    .count();
                self.handed_out = first + count;
                let effort = match self.effort.filter(|_| !self.must_roll) {
                    Some(Effort::Modest) if self.has_given_up => Effort::Quick,
                    effort => effort.unwrap_or(Effort::None),
                };
                (first, count, effort)
            }
            // So few are worth the solver's all, and so agree with the page's own answer.
            (None, Some(first)) if self.out.is_empty() => (
                first,
                1,
                if self.first_round <= MAX_VARIANTS { Effort::Full } else { Effort::Large },
            ),
            _ => return None,
        };
        self.handed_out = self.handed_out.max(first + count);
        self.out.insert(first, (count, effort));
        let scenarios = self.scenarios[first..first + count].to_vec();
        Some((first, ScenarioBatch { scenarios, keep: self.keep, effort }))
    }

    /// Adds the answers of a batch that took `ms`.
    pub fn give(&mut self, first: usize, points: Vec<Result<Point, String>>, ms: f64) {
        let Some((count, effort)) = self.out.remove(&first) else { return };
        let growth = (BATCH_MS / ms.max(0.0)).min(MAX_GROWTH);
        self.batch_size = ((points.len() as f64 * growth) as usize).max(1);
        self.deferred.remove(&first);
        self.deferred.extend(first + points.len()..first + count);
        if effort == Effort::Large
            && points.iter().flatten().any(|point| point.report.runs.is_some())
        {
            // How far the workers had got is chance, so their later answers are asked for again.
            self.answered -= self.found[first + 1..].iter_mut().filter_map(Option::take).count();
            (self.has_given_up, self.handed_out, self.deferred) =
                (true, first + 1, BTreeSet::new());
        }
        for (slot, point) in self.found.iter_mut().skip(first).zip(points) {
            self.answered += usize::from(slot.replace(point.map(Arc::new)).is_none());
        }
    }

    /// Plans the next round, if this one is over.
    pub fn go_on(&mut self, plan: &dyn StudyPlan) {
        if self.is_done() {
            let effort = Some(plan.effort(self));
            // The last round's pace says nothing of another kind of work.
            self.batch_size = if effort == self.effort { self.batch_size } else { 1 };
            self.effort = effort;
            self.scenarios.extend(plan.more(self));
            self.found.resize(self.scenarios.len(), None);
        }
    }

    /// Forgets the batches that are out, so that they are handed out again.
    pub fn recall(&mut self) {
        (self.handed_out, self.out) = (0, BTreeMap::new());
    }

    pub fn method(&self) -> Basis {
        Basis::of(self.found.iter().flatten().flatten().map(|point| &**point))
    }
}

impl Basis {
    pub(crate) fn of<'a>(points: impl Iterator<Item = &'a Point> + Clone) -> Self {
        if points.clone().any(|point| point.is_withdrawn) {
            return Basis::Withdrawn;
        }
        if points.clone().any(|point| point.report.is_by_look_ahead()) {
            return Basis::LookAhead;
        }
        let runs = || points.clone().map(|point| point.report.runs);
        match (runs().any(|runs| runs.is_some()), runs().any(|runs| runs.is_none())) {
            (false, false) => Basis::Unanswered,
            (false, true) => Basis::Exact,
            (true, false) => Basis::Sampled,
            (true, true) => Basis::PartlySampled,
        }
    }
}

/// How a study's answers so far were reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Unanswered,
    Exact,
    Sampled,
    PartlySampled,
    /// Some scenario was too large for best play.
    LookAhead,
    /// A batch contradicted an exact answer, and stands in its place.
    Withdrawn,
}

impl Basis {
    pub fn label(self) -> &'static str {
        match self {
            Self::Unanswered => "No answer",
            Self::Exact => "Exact",
            Self::Sampled => "Sampled",
            Self::PartlySampled => "Partly sampled",
            Self::LookAhead => "Sampled, with play by look-ahead where it could not be solved",
            Self::Withdrawn => "Sampled where a batch contradicted the exact answer",
        }
    }

    /// As a report gives it. Anything partly sampled counts as sampled.
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Unanswered => None,
            Self::Exact => Some(Method::Exact),
            Self::Sampled | Self::PartlySampled | Self::LookAhead | Self::Withdrawn => {
                Some(Method::Sampled)
            }
        }
    }
}
