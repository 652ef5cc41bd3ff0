//! What a chart can be of, and where a click on it leads.

use std::any::Any;
use std::rc::Rc;

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_scenario::{Measure, Setup};
use yew::Html;

use super::plot::Cursor;
use crate::state::{Action, Answer};

pub(super) trait Subject: Any {
    /// What its switches are remembered by.
    fn key(&self) -> &str;

    /// The measure whose distribution it shows, if it shows one.
    fn measure(&self) -> Option<&Measure>;

    /// The answer whose exact and rolled figures head its table.
    fn answer(&self) -> Option<&Answer> {
        None
    }

    /// The outcomes that it can be narrowed to, each by its place, with its label.
    fn outcomes(&self) -> Vec<(String, String)> {
        vec![]
    }

    fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture>;

    fn caption(&self) -> Option<Html>;

    /// What a saved picture is of.
    fn values_in_words(&self, setup: &Setup) -> String {
        setup.values_in_words()
    }

    /// What opening a spot does, if anything.
    fn action(&self) -> Option<&'static str>;

    fn open(&self, picture: &Picture, cursor: Cursor) -> Option<Action>;

    /// Whether it can be read as "at least" and "at most".
    fn has_readings(&self) -> bool {
        self.measure().is_some_and(Measure::has_mean)
    }

    /// The charts of the two sides share a row.
    fn is_wide(&self) -> bool {
        self.measure().is_none_or(|measure| measure.side.is_none())
    }
}

/// Any subject, as a component's property.
#[derive(Clone)]
pub(super) struct AnySubject(pub(super) Rc<dyn Subject>, fn(&dyn Any, &dyn Any) -> bool);

impl AnySubject {
    pub(super) fn new<S: Subject + PartialEq>(subject: S) -> Self {
        Self(Rc::new(subject), |a, b| a.downcast_ref::<S>() == b.downcast_ref())
    }
}

impl PartialEq for AnySubject {
    fn eq(&self, other: &Self) -> bool {
        self.1(&*self.0, &*other.0)
    }
}
