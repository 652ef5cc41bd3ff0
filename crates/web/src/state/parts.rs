//! Which of the page's late parts have been fetched. A first visit needs none of them.

use sandtable_scenario::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Studies,
    /// The other tabs, the editor, sharing and the shelf.
    Panels,
    DicePage,
    /// The chart of a script's tracks.
    Tracks,
}

impl Part {
    pub(crate) fn of(view: &View) -> Option<Self> {
        match view {
            View::Results => None,
            View::Armies | View::Roster | View::Choices | View::Trial(_) | View::Rules => {
                Some(Self::Panels)
            }
            View::Compare
            | View::Sweep
            | View::Balance
            | View::Sensitivity
            | View::Playtests
            | View::Prices => Some(Self::Studies),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Loading,
    Failed,
    Ready,
}

/// By part. `None` until it is wanted.
#[derive(Default)]
pub(crate) struct Parts([Option<Stage>; 4]);

impl Parts {
    pub(crate) fn has_failed(&self, part: Part) -> bool {
        self.0[part as usize] == Some(Stage::Failed)
    }

    pub(crate) fn is_loading(&self, part: Part) -> bool {
        self.0[part as usize] == Some(Stage::Loading)
    }

    pub(super) fn are_loading(&self) -> bool {
        self.0.contains(&Some(Stage::Loading))
    }

    pub(super) fn set(&mut self, part: Part, stage: Stage) {
        self.0[part as usize] = Some(stage);
    }

    /// One that has failed is fetched again only when the visitor asks.
    pub(super) fn is_due(&self, part: Part, is_asked_for: bool) -> bool {
        self.0[part as usize].is_none() || (is_asked_for && self.has_failed(part))
    }
}
