//! What every kind of chart has in common.

use sandtable_report::Figure;
use sandtable_scenario::Ending;

use crate::pen::{Drawn, Pen};
use crate::{Area, Ink};

/// A chart is made of spots, such as bars or squares, that can each be read.
pub(crate) trait Chart {
    fn legend(&self) -> Vec<Key>;
    fn spots(&self) -> usize;
    fn read(&self, spot: usize) -> Readout;
    fn height(&self, width: f64) -> f64;
    /// Returns where each spot is.
    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>>;

    /// How far the down arrow moves among the spots.
    fn down(&self) -> isize {
        -1
    }

    /// For spots that make a table.
    fn headings(&self) -> Option<Headings> {
        None
    }

    /// The trials that a spot counts, or those of one of its parts.
    fn ending(&self, _spot: usize, _part: Option<usize>) -> Option<Ending> {
        None
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) area: Area,
    /// By series, where it is split.
    pub(crate) parts: Vec<Area>,
    /// What to ring when it is chosen. Without this, its area is shaded.
    pub(crate) ring: Option<Area>,
}

/// The spots run through all of `first` for each of `second`.
#[derive(Clone, Debug, PartialEq)]
pub struct Headings {
    pub title: String,
    pub first: Vec<String>,
    pub second: Vec<String>,
}

impl From<Area> for Spot {
    fn from(area: Area) -> Self {
        Self { area, parts: vec![], ring: None }
    }
}

/// An entry of a legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub label: String,
    /// `None` is for the dots of a batch.
    pub ink: Option<Ink>,
}

impl Key {
    pub(crate) fn new(label: impl Into<String>, ink: Ink) -> Self {
        Self { label: label.into(), ink: Some(ink) }
    }
}

/// What one spot says.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    /// "7 turns".
    pub label: String,
    pub figure: Option<Figure>,
    /// The batch's figure, where it is drawn over an exact one.
    pub rolled: Option<Figure>,
    /// Each series, with its own figure.
    pub parts: Vec<Key>,
}
