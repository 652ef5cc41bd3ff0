//! The distributions that the solver has worked out, kept for reuse.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sandtable_report::Chances;

pub(super) struct Distribution {
    pub(super) chances: Chances,
    /// The chance of the branches that were too unlikely to follow.
    pub(super) skipped: f64,
}

/// What has been worked out, by a roll's key and the number of times.
#[derive(Default)]
pub(super) struct Memo {
    pub(super) distributions: FxHashMap<(Vec<u8>, u32), Rc<Distribution>>,
    pub(super) bytes: usize,
}
