//! A unit's probability of hit, in percent.

use sandtable_scenario::Mark::Stated;
use sandtable_scenario::{Form, Mark};

pub(crate) const RULE: &[(Mark, &str)] = &[(
    Stated,
    "A battalion’s probability of hit (POH) is 40, plus 5 for each stand, less 10 if its target is in cover. It hits on a d100 of that or less.",
)];

pub(crate) struct Poh {
    base: u32,
    per_stand: u32,
    cover_penalty: u32,
}

impl Poh {
    pub(crate) fn of_battalion(&self, stands: u32, at_cover: bool) -> u32 {
        self.less_cover(self.base + self.per_stand * stands, at_cover)
    }

    /// What is left is held within 0 to 100.
    pub(crate) fn less_cover(&self, poh: u32, at_cover: bool) -> u32 {
        poh.saturating_sub(if at_cover { self.cover_penalty } else { 0 }).min(100)
    }

    /// Opens the part of the form that holds these numbers.
    pub(crate) fn declare(form: &mut Form) -> Self {
        form.fold("Probability of hit");
        let mut percent = |key, default, label, help| {
            form.whole(key, default, 0..=100).label(label).help(help).mark(Stated).read()
        };
        Self {
            base: percent(
                "base",
                40,
                "Base POH",
                "A battalion’s percent chance to hit, before its stands are counted.",
            ),
            per_stand: percent(
                "per_stand",
                5,
                "POH for each stand",
                "What each stand adds. A POH never passes 100.",
            ),
            cover_penalty: percent(
                "cover_penalty",
                10,
                "POH lost to cover",
                "What comes off when the target is in cover. A POH never falls below 0.",
            ),
        }
    }
}
