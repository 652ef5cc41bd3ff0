//! A visitor's playtest file, and what is stored beside it.

use std::any::Any;
use std::rc::Rc;

use sandtable_import::reading::Answer;
use sandtable_scenario::{Value, Values};
use serde::{Deserialize, Serialize};

/// The browser's handle on some bytes. Only a worker opens it.
#[derive(Clone, Debug)]
pub(crate) struct File(pub(crate) Rc<dyn Any>);

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub(crate) enum SourceEdit {
    /// `None` leaves the value to the form.
    Set(String, Option<Value>),
    Answer(Vec<Answer>),
    ForgetAnswers,
    ReadAgain,
    Become(Standing),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Standing {
    InUse,
    SetAside,
    /// It is no longer stored, but can be brought back until the page is left.
    Deleted,
}

/// All that is stored beside a source's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// Keys sort in the order that the sources were added.
    pub(crate) key: String,
    pub(crate) name: String,
    pub(super) experiment: String,
    /// The title of the script that it was last read for.
    pub(super) title: Option<String>,
    pub(crate) values: Values,
    pub(crate) answers: Vec<Answer>,
    pub(crate) standing: Standing,
}
