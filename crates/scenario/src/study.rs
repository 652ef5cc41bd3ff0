//! What a designer asks beyond one scenario. Like a scenario, it holds what was given, legal or not.

use sandtable_words::{Problem, bail, quoted};
use serde::{Deserialize, Serialize};

use crate::{Value, Values};

/// The most variants that are compared together.
pub const MAX_VARIANTS: usize = 6;
/// The longest list of unit profiles.
pub const MAX_PROFILES: usize = 24;

/// A set of values with a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    #[serde(default, deserialize_with = "crate::strict::values")]
    pub values: Values,
}

/// A setting that is `None` takes a default that suits the experiment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    /// Whole scenarios of the same experiment. A script's have their own text as the value `rules`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Named>,
    /// Units, with keys such as `ce` that fit either side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<Named>,
    /// The figure to watch: `a`, `turns`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    /// A sweep's first axis: `a.ce=30..60`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<String>,
    /// A sweep's second axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The key of the value to balance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vary: Option<String>,
    /// What to balance it for: `a=0.5`, `even`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// For prices: the input of both units that says how many fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// The ids of the rows to price, with commas between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub units: Option<String>,
    /// The army to find the strongest list for. Without one, the Prices tab finds prices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
}

const SETTINGS: [&str; 8] = [
    "study.of",
    "study.over",
    "study.by",
    "study.vary",
    "study.goal",
    "study.number",
    "study.units",
    "study.side",
];

impl Study {
    /// Whether a link's key is a study's, and so no value's.
    pub fn owns(key: &str) -> bool {
        ["study.", "variant.", "profile."].iter().any(|prefix| key.starts_with(prefix))
    }

    /// Its part of a link.
    pub(crate) fn pairs(&self) -> Vec<(String, String)> {
        let mut pairs = vec![];
        for (prefix, list) in [("variant", &self.variants), ("profile", &self.profiles)] {
            for (Named { name, values }, nth) in list.iter().zip(1..) {
                pairs.push((format!("{prefix}.{nth}"), name.clone()));
                let pair = |(key, value): (&String, &Value)| {
                    (format!("{prefix}.{nth}.{key}"), value.to_string())
                };
                pairs.extend(values.iter().map(pair));
            }
        }
        let Self { of, over, by, vary, goal, number, units, side, .. } = self;
        let given = SETTINGS.into_iter().zip([of, over, by, vary, goal, number, units, side]);
        pairs.extend(given.filter_map(|(key, text)| Some((key.to_owned(), text.clone()?))));
        pairs
    }

    /// Reads one pair of a link. Each variant's name comes before its values.
    pub(crate) fn take(&mut self, key: &str, text: String) -> Result<(), Problem> {
        let (list, limit, rest) = match key.split_once('.') {
            Some(("variant", rest)) => (&mut self.variants, MAX_VARIANTS, rest),
            Some(("profile", rest)) => (&mut self.profiles, MAX_PROFILES, rest),
            _ => {
                let at = SETTINGS.iter().position(|known| *known == key);
                let at = at.ok_or_else(|| Problem::unknown("setting", key, &SETTINGS))?;
                let Self { of, over, by, vary, goal, number, units, side, .. } = self;
                *[of, over, by, vary, goal, number, units, side][at] = Some(text);
                return Ok(());
            }
        };
        let (nth, value) =
            rest.split_once('.').map_or((rest, None), |(nth, value)| (nth, Some(value)));
        match (nth.parse::<usize>(), value) {
            (Ok(nth), _) if nth > limit => {
                bail!("This link’s {} is past the limit of {limit}.", quoted(key));
            }
            (Ok(nth), None) if nth == list.len() + 1 => {
                list.push(Named { name: text, values: Values::new() })
            }
            (Ok(nth), Some(value)) if (1..=list.len()).contains(&nth) => {
                list[nth - 1].values.insert(value.to_owned(), Value::Text(text));
            }
            _ => bail!("This link’s {} is out of order.", quoted(key)),
        }
        Ok(())
    }
}
