//! Which variables are sure to be set at a place in the script.

/// `None` where the script cannot get to.
#[derive(Clone)]
pub(super) struct Flow(Option<Vec<bool>>);

impl Flow {
    pub(super) const UNREACHED: Self = Self(None);

    pub(super) fn start() -> Self {
        Self(Some(vec![]))
    }

    pub(super) fn is_reached(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn has(&self, variable: usize) -> bool {
        self.0.as_ref().is_none_or(|set| set.get(variable) == Some(&true))
    }

    pub(super) fn set(&mut self, variable: usize) {
        if let Some(set) = &mut self.0 {
            set.resize(set.len().max(variable + 1), false);
            set[variable] = true;
        }
    }

    /// Takes in another way to the same place.
    pub(super) fn join(&mut self, other: Self) {
        match (&mut self.0, other.0) {
            (Some(ours), Some(theirs)) => {
                ours.truncate(theirs.len());
                ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours &= theirs);
            }
            (None, theirs) => self.0 = theirs,
            (_, None) => {}
        }
    }

    /// The way on from here goes elsewhere.
    pub(super) fn leave(&mut self) -> Self {
        std::mem::replace(self, Self::UNREACHED)
    }
}

impl Default for Flow {
    fn default() -> Self {
        Self::UNREACHED
    }
}
