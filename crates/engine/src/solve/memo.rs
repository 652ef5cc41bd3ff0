//! The distributions that the solver has worked out, kept for reuse.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sandtable_report::Chances;

use crate::Reading;
use crate::pool::Joint;

/// Past this, what is remembered is forgotten.
const MAX_BYTES: usize = 32 << 20;

pub(super) struct Distribution {
    pub(super) chances: Chances,
    /// The chance of the branches that were too unlikely to follow.
    pub(super) skipped: f64,
}

/// What has been worked out, by a roll's key and the number of times.
#[derive(Default)]
pub(super) struct Memo {
    pub(super) distributions: FxHashMap<(Vec<u8>, u32), Rc<Distribution>>,
    pub(super) joints: FxHashMap<Vec<Reading>, Rc<Joint>>,
    bytes: usize,
}

impl Memo {
    pub(super) fn make_room(&mut self, bytes: usize) {
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
    }
}
