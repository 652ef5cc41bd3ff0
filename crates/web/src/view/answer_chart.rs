//! The charts of one scenario's answer.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::Figure;
use sandtable_scenario::{Measure, Outcome, Rates};
use sandtable_words::between;
use yew::prelude::*;

use super::figure;
use super::plot::Cursor;
use super::subject::Subject;
use crate::state::{Action, Answer};

#[derive(PartialEq)]
pub(super) enum AnswerChart {
    Outcomes(Answer),
    Measure(Answer, Measure),
    Rates(Answer, Rates),
    Breaks(Answer),
}

impl Subject for AnswerChart {
    fn key(&self) -> &str {
        match self {
            Self::Outcomes(_) => "outcomes",
            Self::Measure(_, measure) => &measure.key,
            Self::Rates(_, rates) => &rates.key,
            Self::Breaks(_) => "breaks",
        }
    }

    fn measure(&self) -> Option<&Measure> {
        if let Self::Measure(_, measure) = self { Some(measure) } else { None }
    }

    fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Outcomes(answer) | Self::Measure(answer, _) | Self::Rates(answer, _) => {
                Some(answer)
            }
            Self::Breaks(_) => None,
        }
    }

    fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture> {
        match self {
            Self::Outcomes(Answer { setup, best, rolled }) => {
                Some(Picture::of_outcomes(setup, (best, rolled.as_deref())))
            }
            Self::Measure(Answer { setup, best, rolled }, measure) => {
                Picture::of_measure(setup, measure, (best, rolled.as_deref()), reading, detail)
            }
            Self::Rates(Answer { setup, best, .. }, rates) => {
                Some(Picture::of_rates(setup, rates, best))
            }
            Self::Breaks(Answer { setup, best, .. }) => Picture::of_breaks(setup, best),
        }
    }

    fn caption(&self) -> Option<Html> {
        match self {
            Self::Outcomes(_) => None,
            Self::Measure(answer, measure) => Some(of_measure(answer, measure)),
            Self::Rates(_, rates) => Some(html! { <p>{ &rates.note }</p> }),
            Self::Breaks(_) => Some(
                html! { <p>{ "A dot’s area is the share of battles in which a unit of that side breaks there. Outlines show where the units start." }</p> },
            ),
        }
    }

    fn action(&self) -> Option<&'static str> {
        matches!(self, Self::Outcomes(_) | Self::Measure(..)).then_some("See one")
    }

    fn open(&self, picture: &Picture, (spot, part): Cursor) -> Option<Action> {
        picture.ending(spot, part).map(Action::ShowEnding)
    }
}

fn of_measure(Answer { setup, best, .. }: &Answer, measure: &Measure) -> Html {
    let is_turns = measure.key == Measure::TURNS;
    let shown = best.shown_outcomes(setup);
    let is_cut_short = is_turns && shown.iter().any(|outcome| outcome.key == Outcome::UNFINISHED);
    let caveat = is_cut_short
        .then(|| format!(" An unfinished {} counts as the turn limit.", setup.trial.one));
    // The headline's turns are the winner's alone.
    let lead =
        if is_turns && shown.len() > 1 { "Whoever wins, the average is " } else { "Average " };
    let spread = &best.measures[&measure.key];
    let middle = between(spread.percentiles.p25, spread.percentiles.p75 + spread.bin_width - 1);
    html! {
        <p>
            if measure.has_mean() {
                { lead }{ figure(&Figure::of_measure(measure, best)) }{ format!(", usually {middle}. ") }
            }
            { measure.note.clone() }{ caveat }
        </p>
    }
}
