//! The charts of the studies' findings.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_scenario::{Measure, Setup, Value};
use sandtable_studies::{Balanced, Checks, Comparison, Priced, Sensitivities, Swept};
use yew::prelude::*;

use crate::state::{Action, Edit, Shared};
use crate::view::plot::Cursor;
use crate::view::subject::Subject;

#[derive(PartialEq)]
pub(super) enum StudyChart {
    Variants(Shared<Comparison>),
    Overlay(Shared<Comparison>, Measure),
    Sweep(Shared<Swept>),
    Balance(Shared<Balanced>),
    Sensitivities(Shared<Sensitivities>),
    Prices(Shared<Priced>),
    /// The recorded measure of this index.
    Played(Shared<Checks>, usize),
}

impl Subject for StudyChart {
    fn key(&self) -> &str {
        match self {
            Self::Variants(_) => "variants",
            Self::Sweep(_) => "sweep",
            Self::Balance(_) => "balance",
            Self::Sensitivities(_) => "effects",
            Self::Prices(_) => "prices",
            Self::Overlay(..) | Self::Played(..) => self.measure().map_or("", |it| &it.key),
        }
    }

    fn measure(&self) -> Option<&Measure> {
        match self {
            Self::Overlay(_, measure) => Some(measure),
            Self::Played(checks, at) => Some(&checks.all.measures[*at].measure),
            _ => None,
        }
    }

    fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture> {
        match self {
            Self::Variants(comparison) => Some(Picture::of_comparison(comparison)),
            Self::Overlay(comparison, measure) => {
                Picture::of_variants(comparison, measure, reading, detail)
            }
            Self::Sweep(swept) => Some(Picture::of_sweep(swept.0.clone())),
            Self::Balance(balanced) => Some(Picture::of_balance(balanced.0.clone())),
            Self::Sensitivities(effects) => Some(Picture::of_effects(effects)),
            Self::Prices(priced) => Picture::of_prices(priced),
            Self::Played(checks, at) => {
                Picture::of_playtests(&checks.all.measures[*at], &checks.trial, reading, detail)
            }
        }
    }

    fn caption(&self) -> Option<Html> {
        match self {
            Self::Balance(found) if found.worth_drawing().len() < found.tried.len() => Some(
                html! { <p>{ "Outside this range the values tried give much the same as its ends." }</p> },
            ),
            Self::Sweep(swept) if swept.sweep.is_map() => Some(
                html! { <p>{ swept.key_in_words() }{ swept.sweep.here.map(|_| "The dot is the values in the form.") }</p> },
            ),
            _ => None,
        }
    }

    fn action(&self) -> Option<&'static str> {
        match self {
            Self::Variants(_) | Self::Sweep(_) => Some("Use these values"),
            Self::Balance(_) => Some("Use this value"),
            Self::Sensitivities(_) => Some("Take this step"),
            Self::Overlay(..) | Self::Played(..) | Self::Prices(_) => None,
        }
    }

    fn values_in_words(&self, setup: &Setup) -> String {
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

    fn open(&self, _: &Picture, (spot, _): Cursor) -> Option<Action> {
        let set =
            |key: &String, value: &Value| Action::Edit(key.clone(), Edit::Choose(value.clone()));
        match self {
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
            Self::Overlay(..) | Self::Played(..) | Self::Prices(_) => None,
        }
    }
}
