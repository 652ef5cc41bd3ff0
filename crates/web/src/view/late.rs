//! The views that are in the page's late parts, and what stands in for one until it has come.

use yew::prelude::*;

use super::widgets::alert;
use super::{Act, sends};
use crate::state::{Action, Part, State};

pub(crate) type Draw = fn(&State, &Act) -> Html;

pub(crate) struct StudyViews {
    pub(super) tab: Draw,
    pub(super) embedded: Draw,
}

pub(crate) struct PanelViews {
    pub(super) tab: Draw,
    pub(super) editor: Draw,
    pub(super) share: Draw,
    pub(super) shelf: Draw,
}

#[derive(Clone, Copy)]
pub(crate) struct LateViews {
    pub(crate) studies: Option<&'static StudyViews>,
    pub(crate) panels: Option<&'static PanelViews>,
    pub(crate) dice_page: Option<Draw>,
    pub(crate) tracks: Option<Draw>,
}

impl LateViews {
    pub(super) fn study(self, view: fn(&StudyViews) -> Draw, state: &State, act: &Act) -> Html {
        self.studies.map_or_else(|| awaited(Part::Studies, state, act), |it| view(it)(state, act))
    }

    pub(super) fn dice_page(self, state: &State, act: &Act) -> Html {
        self.dice_page.map_or_else(|| awaited(Part::DicePage, state, act), |it| it(state, act))
    }

    pub(super) fn tracks(self, state: &State, act: &Act) -> Html {
        self.tracks.map_or_else(|| awaited(Part::Tracks, state, act), |it| it(state, act))
    }

    pub(super) fn panel(self, view: fn(&PanelViews) -> Draw, state: &State, act: &Act) -> Html {
        self.panels.map_or_else(|| awaited(Part::Panels, state, act), |it| view(it)(state, act))
    }
}

fn awaited(part: Part, state: &State, act: &Act) -> Html {
    if !state.parts.has_failed(part) {
        return html! { <p class="loading">{ "Fetching this part of Sandtable…" }</p> };
    }
    let retry = ("Try again", sends(act, move || Action::Fetch(part)));
    alert("This part of Sandtable could not be loaded. Check your connection.", Some(retry))
}
