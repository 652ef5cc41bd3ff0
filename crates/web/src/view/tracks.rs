//! The chart of the numbers that a script follows turn by turn.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::MAX_TRACKED_TURNS;
use sandtable_scenario::Measure;
use yew::prelude::*;

use super::Act;
use super::chart::charts;
use super::plot::Cursor;
use super::subject::Subject;
use crate::state::{Action, Answer, State};

#[derive(PartialEq)]
struct Tracks(Answer);

impl Subject for Tracks {
    fn key(&self) -> &str {
        "turn-by-turn"
    }

    fn measure(&self) -> Option<&Measure> {
        None
    }

    fn picture(&self, _: Reading, _: Detail) -> Option<Picture> {
        Picture::of_tracks(&self.0.setup, &self.0.best)
    }

    fn caption(&self) -> Option<Html> {
        let is_cut =
            self.0.best.tracks.values().next()?.turns_worth_showing() == MAX_TRACKED_TURNS as usize;
        let cut =
            is_cut.then(|| format!(" Only the first {MAX_TRACKED_TURNS} turns are followed."));
        let one = &self.0.setup.trial.one;
        Some(
            html! { <p>{ format!("The average at the end of each turn, with the middle half shaded. A {one} that is over keeps its last value.") }{ cut }</p> },
        )
    }

    fn action(&self) -> Option<&'static str> {
        None
    }

    fn open(&self, _: &Picture, _: Cursor) -> Option<Action> {
        None
    }
}

pub(super) fn tracks(state: &State, act: &Act) -> Html {
    charts(
        state,
        state.work.answer.clone().filter(|it| !it.best.tracks.is_empty()).map(Tracks),
        act,
    )
}
