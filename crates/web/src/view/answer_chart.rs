//! The charts of one scenario's answer.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::Figure;
use sandtable_scenario::{Ending, Measure, Outcome, Rates};
use yew::prelude::*;

use super::figure;
use super::plot::Cursor;
use super::subject::Subject;
use crate::state::{Action, Answer, State};

#[derive(PartialEq)]
pub(super) enum AnswerChart {
    Outcomes(Answer),
    /// With the key of the one outcome whose trials the answer has been narrowed to.
    Measure(Answer, Measure, Option<String>),
    Rates(Answer, Rates),
    Breaks(Answer),
}

impl AnswerChart {
    /// Of every trial, or of those that the visitor has chosen.
    pub(super) fn measure_of(state: &State, answer: &Answer, measure: &Measure) -> Self {
        let narrowed = || {
            let Answer { setup, best, rolled } = answer;
            let Outcome { key, label, .. } =
                setup.outcomes.get(state.chart_modes.get(&measure.key)?.outcome?)?;
            best.shown_outcomes(setup).iter().find(|it| it.key == *key)?;
            let rolled = rolled.as_ref().and_then(|it| it.given(&measure.key, key)).map(Into::into);
            let answer = Answer {
                setup: setup.clone(),
                best: best.given(&measure.key, key)?.into(),
                rolled,
            };
            let label = format!("{}, when “{label}”", measure.label);
            Some(Self::Measure(answer, Measure { label, ..measure.clone() }, Some(key.clone())))
        };
        narrowed().unwrap_or_else(|| Self::Measure(answer.clone(), measure.clone(), None))
    }
}

impl Subject for AnswerChart {
    fn key(&self) -> &str {
        match self {
            Self::Outcomes(_) => "outcomes",
            Self::Measure(_, measure, _) => &measure.key,
            Self::Rates(_, rates) => &rates.key,
            Self::Breaks(_) => "breaks",
        }
    }

    fn measure(&self) -> Option<&Measure> {
        if let Self::Measure(_, measure, _) = self { Some(measure) } else { None }
    }

    fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Outcomes(answer) | Self::Measure(answer, ..) | Self::Rates(answer, _) => {
                Some(answer)
            }
            Self::Breaks(_) => None,
        }
    }

    fn outcomes(&self) -> Vec<(String, String)> {
        let Self::Measure(Answer { setup, best, .. }, ..) = self else { return vec![] };
        let shown = best.shown_outcomes(setup);
        let happens =
            |(_, it): &(usize, &Outcome)| shown.contains(it) && best.outcomes[&it.key].p > 0.0;
        setup
            .outcomes
            .iter()
            .enumerate()
            .filter(happens)
            .map(|(at, it)| (at.to_string(), it.label.clone()))
            .collect()
    }

    fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture> {
        match self {
            Self::Outcomes(Answer { setup, best, rolled }) => {
                Some(Picture::of_outcomes(setup, (best, rolled.as_deref())))
            }
            Self::Measure(Answer { setup, best, rolled }, measure, _) => {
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
            Self::Measure(answer, measure, only) => {
                Some(of_measure(answer, measure, only.is_none()))
            }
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
        let mut ending = picture.ending(spot, part)?;
        if let (Self::Measure(.., only @ Some(_)), Ending::Measure { outcome, .. }) =
            (self, &mut ending)
        {
            outcome.clone_from(only);
        }
        Some(Action::ShowEnding(ending))
    }
}

fn of_measure(Answer { setup, best, .. }: &Answer, measure: &Measure, is_of_all: bool) -> Html {
    let is_turns = is_of_all && measure.key == Measure::TURNS;
    let shown = best.shown_outcomes(setup);
    let is_cut_short = is_turns && shown.iter().any(|outcome| outcome.key == Outcome::UNFINISHED);
    let caveat = is_cut_short
        .then(|| format!(" An unfinished {} counts as the turn limit.", setup.trial.one));
    // The headline's turns are the winner's alone.
    let lead =
        if is_turns && shown.len() > 1 { "Whoever wins, the average is " } else { "Average " };
    let spread = &best.measures[&measure.key];
    let middle =
        measure.between(spread.percentiles.p25, spread.percentiles.p75 + spread.bin_width - 1);
    html! {
        <p>
            if measure.has_mean() {
                { lead }{ figure(&Figure::of_measure(measure, best)) }{ format!(", usually {middle}. ") }
            }
            { measure.note.clone() }{ caveat }
        </p>
    }
}
