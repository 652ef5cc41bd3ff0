//! A result, with the setup that it answers.

use std::rc::Rc;

use sandtable_report::{Figure, Report};
use sandtable_scenario::Setup;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    pub(crate) setup: Rc<Setup>,
    /// The exact answer if there is one, and else the batch's.
    pub(crate) best: Rc<Report>,
    /// The batch, where `best` is exact.
    pub(crate) rolled: Option<Rc<Report>>,
}

impl Answer {
    pub(super) fn new(
        setup: Rc<Setup>,
        exact: Option<Rc<Report>>,
        rolled: Option<Rc<Report>>,
    ) -> Option<Self> {
        match exact {
            Some(best) => Some(Self { setup, best, rolled }),
            None => Some(Self { setup, best: rolled?, rolled: None }),
        }
    }

    pub(crate) fn exact(&self) -> Option<&Rc<Report>> {
        self.best.runs.is_none().then_some(&self.best)
    }

    /// An outcome's figure in an `earlier` answer, if other values gave another.
    pub(crate) fn was(&self, earlier: &Self, outcome: &str) -> Option<String> {
        earlier.setup.outcome(outcome)?;
        let [now, then] = [self, earlier].map(|answer| Figure::chance(&answer.best, outcome).text);
        let [ours, theirs] =
            [self, earlier].map(|answer| (&answer.setup.rules, &answer.setup.fields));
        (now != then && ours != theirs).then_some(then)
    }

    pub(crate) fn batch(&self) -> Option<&Rc<Report>> {
        self.rolled.as_ref().or(self.best.runs.and(Some(&self.best)))
    }
}
