//! What a chart can be of, and where a click on it leads.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::Figure;
use sandtable_scenario::{Measure, Outcome, Rates, Setup, Value};
use sandtable_studies::{Balanced, Checks, Comparison, Sensitivities, Swept};
use sandtable_words::between;
use yew::prelude::*;

use super::figure;
use super::plot::Cursor;
use crate::state::{Action, Answer, Edit, Shared};

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    Outcomes(Answer),
    Measure(Answer, Measure),
    Rates(Answer, Rates),
    Breaks(Answer),
    Variants(Shared<Comparison>),
    Overlay(Shared<Comparison>, Measure),
    Sweep(Shared<Swept>),
    Balance(Shared<Balanced>),
    Sensitivities(Shared<Sensitivities>),
    /// The recorded measure of this index.
    Played(Shared<Checks>, usize),
}

impl Subject {
    fn measure(&self) -> Option<&Measure> {
        match self {
            Self::Measure(_, measure) | Self::Overlay(_, measure) => Some(measure),
            Self::Played(checks, at) => Some(&checks.all.measures[*at].measure),
            _ => None,
        }
    }

    /// What its switches are remembered by.
    pub(super) fn key(&self) -> &str {
        self.measure().map_or_else(
            || match self {
                Self::Rates(_, rates) => &rates.key,
                Self::Breaks(_) => "breaks",
                Self::Variants(_) => "variants",
                Self::Sweep(_) => "sweep",
                Self::Balance(_) => "balance",
                Self::Sensitivities(_) => "effects",
                _ => "outcomes",
            },
            |measure| &measure.key,
        )
    }

    /// Whether it can be read as "at least" and "at most".
    pub(super) fn has_readings(&self) -> bool {
        self.measure().is_some_and(Measure::has_mean)
    }

    /// The charts of the two sides share a row.
    pub(super) fn is_wide(&self) -> bool {
        self.measure().is_none_or(|measure| measure.side.is_none())
    }

    pub(super) fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Outcomes(answer) | Self::Measure(answer, _) | Self::Rates(answer, _) => {
                Some(answer)
            }
            _ => None,
        }
    }

    pub(super) fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture> {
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
            Self::Variants(comparison) => Some(Picture::of_comparison(comparison)),
            Self::Overlay(comparison, measure) => {
                Picture::of_variants(comparison, measure, reading, detail)
            }
            Self::Sweep(swept) => Some(Picture::of_sweep(swept.0.clone())),
            Self::Balance(balanced) => Some(Picture::of_balance(balanced.0.clone())),
            Self::Sensitivities(effects) => Some(Picture::of_effects(effects)),
            Self::Played(checks, at) => {
                Picture::of_playtests(&checks.all.measures[*at], &checks.trial, reading, detail)
            }
        }
    }

    pub(super) fn caption(&self) -> Option<Html> {
        match self {
            Self::Measure(answer, measure) => Some(of_measure(answer, measure)),
            Self::Rates(_, rates) => Some(html! { <p>{ &rates.note }</p> }),
            Self::Breaks(_) => Some(
                html! { <p>{ "A dot’s area is the share of battles in which a unit of that side breaks there. Outlines show where the units start." }</p> },
            ),
            Self::Balance(found) if found.worth_drawing().len() < found.tried.len() => Some(
                html! { <p>{ "Outside this range the values tried give much the same as its ends." }</p> },
            ),
            Self::Sweep(swept) if swept.sweep.is_map() => Some(
                html! { <p>{ swept.key_in_words() }{ swept.sweep.here.map(|_| "The dot is the values in the form.") }</p> },
            ),
            _ => None,
        }
    }

    /// What a saved picture is of.
    pub(super) fn values_in_words(&self, setup: &Setup) -> String {
        let (lead, varied) = match self {
            Self::Variants(found) | Self::Overlay(found, _) => {
                let varied = Vec::from_iter(
                    found.differences().into_iter().map(|difference| difference.key),
                );
                let shared = found
                    .answer(0)
                    .map(|(first, _)| first.other_values_in_words(&varied))
                    .unwrap_or_default();
                return format!("{} {shared}", found.differences_in_words().join(" "));
            }
            Self::Sweep(swept) => (swept.key_in_words(), swept.sweep.keys()),
            Self::Balance(found) => (String::new(), vec![found.field.key.clone()]),
            _ => Default::default(),
        };
        lead + &setup.other_values_in_words(&varied)
    }

    /// What opening a spot does, if anything.
    pub(super) fn action(&self) -> Option<&'static str> {
        match self {
            Self::Outcomes(_) | Self::Measure(..) => Some("See one"),
            Self::Variants(_) | Self::Sweep(_) => Some("Use these values"),
            Self::Balance(_) => Some("Use this value"),
            Self::Sensitivities(_) => Some("Take this step"),
            Self::Rates(..) | Self::Breaks(_) | Self::Overlay(..) | Self::Played(..) => None,
        }
    }

    pub(super) fn open(&self, picture: &Picture, (spot, part): Cursor) -> Option<Action> {
        let set =
            |key: &String, value: &Value| Action::Edit(key.clone(), Edit::Choose(value.clone()));
        match self {
            Self::Outcomes(_) | Self::Measure(..) => {
                picture.ending(spot, part).map(Action::ShowEnding)
            }
            Self::Variants(comparison) => {
                comparison.answer(spot).map(|(setup, _)| Action::Load(setup.scenario().pinned()))
            }
            Self::Sweep(swept) => {
                swept.estimate(spot).map(|_| Action::Load(swept.sweep.values(spot)))
            }
            Self::Balance(found) => found
                .tried
                .get(found.worth_drawing().start + spot)
                .filter(|tried| tried.estimate.is_ok())
                .map(|tried| set(&found.field.key, &tried.value)),
            Self::Sensitivities(found) => found
                .effects
                .iter()
                .filter(|effect| effect.is_real)
                .nth(spot)
                .map(|effect| set(&effect.field.key, &effect.to)),
            Self::Rates(..) | Self::Breaks(_) | Self::Overlay(..) | Self::Played(..) => None,
        }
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
