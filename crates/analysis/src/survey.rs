//! Shares a study's scenarios among workers, and keeps their answers.

use std::sync::Arc;

use sandtable_model::{Keep, Method, Point, Probe, Scenario};

/// A worker reports about this often.
const PROBE_MS: f64 = 40.0;
const MAX_GROWTH: f64 = 4.0;

/// A scenario's answer, or why it has none.
pub type Found = Result<Arc<Point>, String>;

/// A question that is answered from many scenarios.
pub trait Inquiry {
    fn keep(&self) -> Keep {
        Keep::Means
    }

    /// The first round.
    fn scenarios(&self) -> Vec<Scenario>;

    /// The next round, once all before it are answered. None means that it is over.
    fn more(&self, _survey: &Survey) -> Vec<Scenario> {
        vec![]
    }
}

pub struct Survey {
    keep: Keep,
    must_roll: bool,
    pub(crate) scenarios: Vec<Scenario>,
    pub(crate) found: Vec<Option<Found>>,
    first_round: usize,
    handed_out: usize,
    answered: usize,
    probe_size: usize,
}

impl Survey {
    pub fn new(inquiry: &dyn Inquiry) -> Self {
        let (keep, scenarios) = (inquiry.keep(), inquiry.scenarios());
        let (found, first_round) = (vec![None; scenarios.len()], scenarios.len());
        Self {
            keep,
            must_roll: false,
            scenarios,
            found,
            first_round,
            handed_out: 0,
            answered: 0,
            probe_size: 1,
        }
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

    /// The next scenarios to answer, with the place of the first.
    pub fn take(&mut self) -> Option<(usize, Probe)> {
        let first =
            self.handed_out + self.found[self.handed_out..].iter().position(Option::is_none)?;
        let open =
            self.found[first..].iter().take(self.probe_size).take_while(|found| found.is_none());
        self.handed_out = first + open.count();
        let scenarios = self.scenarios[first..self.handed_out].to_vec();
        Some((first, Probe { scenarios, keep: self.keep, must_roll: self.must_roll }))
    }

    /// Adds the answers of a probe that took `ms`.
    pub fn give(&mut self, first: usize, points: Vec<Result<Point, String>>, ms: f64) {
        let growth = (PROBE_MS / ms.max(0.0)).min(MAX_GROWTH);
        self.probe_size = ((points.len() as f64 * growth) as usize).max(1);
        for (slot, point) in self.found.iter_mut().skip(first).zip(points) {
            self.answered += usize::from(slot.replace(point.map(Arc::new)).is_none());
        }
    }

    /// Plans the next round, if this one is over.
    pub fn go_on(&mut self, inquiry: &dyn Inquiry) {
        if self.is_done() {
            self.scenarios.extend(inquiry.more(self));
            self.found.resize(self.scenarios.len(), None);
        }
    }

    /// Forgets the probes that are out, so that they are handed out again.
    pub fn recall(&mut self) {
        self.handed_out = 0;
    }

    pub fn method(&self) -> Basis {
        let runs = || self.found.iter().flatten().flatten().map(|point| point.report.runs);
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
}

impl Basis {
    pub fn label(self) -> &'static str {
        match self {
            Self::Unanswered => "No answer",
            Self::Exact => "Exact",
            Self::Sampled => "Sampled",
            Self::PartlySampled => "Partly sampled",
        }
    }

    /// As a report gives it. Anything partly sampled counts as sampled.
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Unanswered => None,
            Self::Exact => Some(Method::Exact),
            Self::Sampled | Self::PartlySampled => Some(Method::Sampled),
        }
    }
}
