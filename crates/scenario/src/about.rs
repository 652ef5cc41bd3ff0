//! What a ruleset says of itself, whatever the values.

use std::ops::RangeInclusive;

use sandtable_words::number;
use serde::{Deserialize, Serialize};

use crate::{Mark, Pick, Published, Quantity, Scenario, Study, Value, Values, View};

/// All that a visitor can choose from. The build writes it out, so the page needs no rules code for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub rulesets: Vec<Ruleset>,
    pub gallery: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruleset {
    pub id: String,
    pub title: String,
    pub designer: String,
    /// Where the rules were published.
    pub source: String,
    /// What it models, in a line.
    pub summary: String,
    pub experiments: Vec<About>,
}

/// One experiment: a question that a designer asks of a ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// `ruleset/experiment`.
    pub id: String,
    pub question: String,
    pub rules: Vec<Rule>,
    pub notes: Vec<String>,
    pub presets: Vec<Preset>,
}

/// A script of the gallery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub id: String,
    pub title: String,
    pub rules: String,
}

/// A rule in our own words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub mark: Mark,
    pub text: String,
}

impl Rule {
    /// Several lists as one, since experiments share rules.
    pub fn list(parts: &[&[(Mark, &str)]]) -> Vec<Self> {
        parts
            .concat()
            .into_iter()
            .map(|(mark, text)| Self { mark, text: text.to_owned() })
            .collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub id: String,
    pub title: String,
    /// Says why, wherever a published figure differs from ours.
    pub note: String,
    /// Only those that differ from the defaults.
    pub values: Values,
    /// Makes it one trial, played with these dice.
    pub dice: Option<String>,
    /// Makes it a sweep, over these axes.
    pub sweep: Option<(String, String)>,
    /// Makes it a balance: the value to vary, and the goal.
    pub balance: Option<(String, String)>,
    pub published: Vec<Published>,
}

impl Preset {
    pub fn new(id: &str, title: &str, note: &str) -> Self {
        let [id, title, note] = [id, title, note].map(str::to_owned);
        Self { id, title, note, ..Self::default() }
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.values.insert(key.to_owned(), value.into());
        self
    }

    pub fn dice(self, dice: &str) -> Self {
        Self { dice: Some(dice.to_owned()), ..self }
    }

    pub fn sweep(self, over: &str, by: &str) -> Self {
        Self { sweep: Some((over.to_owned(), by.to_owned())), ..self }
    }

    pub fn balance(self, vary: &str, goal: &str) -> Self {
        Self { balance: Some((vary.to_owned(), goal.to_owned())), ..self }
    }

    /// The source prints `printed` for this quantity, rounded by up to `rounding`.
    pub fn prints(self, label: &str, of: Quantity, printed: f64, rounding: f64) -> Self {
        let words = match of {
            Quantity::Chance(_) => format!("{}%", number(printed * 100.0)),
            _ if printed.fract() == 0.0 => number(printed),
            _ => printed.to_string(),
        };
        self.says(label, of, &words, printed - rounding..=printed + rounding)
    }

    /// The source gives this quantity in words, such as "over 99%", which any of `means` bears out.
    pub fn says(
        mut self,
        label: &str,
        of: Quantity,
        words: &str,
        means: RangeInclusive<f64>,
    ) -> Self {
        let (label, printed) = (label.to_owned(), words.to_owned());
        self.published.push(Published { label, of, printed, means: means.into_inner() });
        self
    }

    /// The view that it opens, if any. It sets the study for that view.
    pub fn view(&self, study: &mut Study) -> Option<View> {
        if let Some((over, by)) = self.sweep.clone() {
            (study.of, study.over, study.by) = (None, Some(over), Some(by));
            return Some(View::Sweep);
        }
        if let Some((vary, goal)) = self.balance.clone() {
            (study.vary, study.goal) = (Some(vary), Some(goal));
            return Some(View::Balance);
        }
        self.dice.clone().map(|dice| View::Trial(Pick::Dice(dice)))
    }

    pub fn scenario(&self, experiment: &str) -> Scenario {
        Scenario::new(experiment).with(self.values.clone())
    }
}
