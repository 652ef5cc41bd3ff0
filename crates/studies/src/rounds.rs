//! Searches that plan each round from the answers so far.
//!
//! A plan keeps no state, so a search is played through from its start whenever it is consulted.

use crate::{Found, StudyRun};

pub(crate) trait Rounds {
    /// What one scenario is asked for.
    type Probe;

    /// There are none once it is over.
    fn next_round(&mut self) -> Vec<Self::Probe>;

    /// `at` is the scenario's place in the study.
    fn hear(&mut self, probe: &Self::Probe, at: usize, found: &Found);

    /// Hears all that is answered. If that is every round so far, it gives the next.
    fn catch_up(&mut self, study_run: &StudyRun) -> Vec<Self::Probe> {
        let mut first = 0;
        loop {
            let round = self.next_round();
            if round.is_empty() || first == study_run.scenarios.len() {
                return round;
            }
            let mut is_whole = true;
            for (probe, at) in round.iter().zip(first..) {
                is_whole &= study_run.found(at).map(|found| self.hear(probe, at, found)).is_some();
            }
            if !is_whole {
                return vec![];
            }
            first += round.len();
        }
    }
}
