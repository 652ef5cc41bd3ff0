//! Fetches the page's late parts.
//!
//! The build puts all the code that only a `#[wasm_split]` function leads to in a file of its own.
//! So nothing else may call what is named here, or every visitor downloads it.

use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::Callback;

use crate::browser;
use crate::state::{self, Action, FileEffect, Part, Planner, Stage};
use crate::view::{self, Draw, PanelViews, StudyViews};

struct Studies {
    views: StudyViews,
    planner: Planner,
    files: fn(FileEffect, Callback<Action>),
}

#[wasm_split(studies, fallible)]
fn studies() -> Result<&'static Studies, SplitLoaderError> {
    Ok(&Studies {
        views: view::STUDY_VIEWS,
        planner: state::question,
        files: browser::sources::carry_out,
    })
}

#[wasm_split(panels, fallible)]
fn panels() -> Result<&'static PanelViews, SplitLoaderError> {
    Ok(&view::PANEL_VIEWS)
}

#[wasm_split(dice, fallible)]
fn dice_page() -> Result<Draw, SplitLoaderError> {
    Ok(view::DICE_PAGE)
}

#[wasm_split(tracks, fallible)]
fn tracks() -> Result<Draw, SplitLoaderError> {
    Ok(view::TRACKS)
}

/// The parts that have come.
#[derive(Default)]
pub(crate) struct Code {
    studies: std::cell::Cell<Option<&'static Studies>>,
    panels: std::cell::Cell<Option<&'static PanelViews>>,
    dice_page: std::cell::Cell<Option<Draw>>,
    tracks: std::cell::Cell<Option<Draw>>,
}

impl Code {
    pub(crate) async fn fetch(&self, part: Part, act: &Callback<Action>) {
        let has_come = match part {
            Part::Studies => studies().await.map(|code| {
                self.studies.set(Some(code));
                act.emit(Action::UsePlanner(code.planner));
            }),
            Part::Panels => panels().await.map(|code| self.panels.set(Some(code))),
            Part::DicePage => dice_page().await.map(|code| self.dice_page.set(Some(code))),
            Part::Tracks => tracks().await.map(|code| self.tracks.set(Some(code))),
        };
        if has_come.is_err() {
            browser::reload_if_outdated();
        }
        act.emit(Action::Fetched(part, has_come.map_or(Stage::Failed, |()| Stage::Ready)));
    }

    pub(crate) fn views(&self) -> view::LateViews {
        view::LateViews {
            studies: self.studies.get().map(|code| &code.views),
            panels: self.panels.get(),
            dice_page: self.dice_page.get(),
            tracks: self.tracks.get(),
        }
    }

    /// Only the studies' part asks for such an effect.
    pub(crate) fn carry_out(&self, effect: FileEffect, act: Callback<Action>) {
        if let Some(code) = self.studies.get() {
            (code.files)(effect, act);
        }
    }
}
