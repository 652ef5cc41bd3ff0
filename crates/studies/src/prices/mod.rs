//! What each unit of a roster should cost: the prices that best fit the numbers at which pairs are even.

mod finding;
mod ladder;
mod least_squares;
mod plan;
mod survey;
mod worth;

pub use finding::{Counter, Pair, Price, Priced};
pub use plan::{MAX_PRICED, Prices};
pub use worth::Worth;

use sandtable_scenario::{Effort, Scenario};

use self::survey::Survey;
use crate::rounds::Rounds;
use crate::{StudyPlan, StudyRun};

impl Prices {
    pub fn finding(&self, study_run: &StudyRun) -> Priced {
        let mut survey = Survey::new(self);
        survey.catch_up(study_run);
        Priced::new(self, &survey, study_run)
    }
}

impl StudyPlan for Prices {
    fn scenarios(&self) -> Vec<Scenario> {
        self.more(&StudyRun::default())
    }

    fn more(&self, so_far: &StudyRun) -> Vec<Scenario> {
        let mut survey = Survey::new(self);
        let round = survey.catch_up(so_far);
        round
            .iter()
            .zip(so_far.scenarios.len()..)
            .map(|(probe, at)| survey.scenario(probe, at))
            .collect()
    }

    fn effort(&self, so_far: &StudyRun) -> Effort {
        let mut survey = Survey::new(self);
        survey.catch_up(so_far);
        survey.effort()
    }
}
