//! The question: an experiment and the values given for it.

use std::sync::Arc;

use sandtable_words::{Problem, quoted};
use serde::{Deserialize, Serialize};

use crate::{FORMAT, Value, Values};

/// The keys of the batch's size and seed, which are set as values are.
pub const RUNS: &str = "runs";
pub const SEED: &str = "seed";

/// The saved file, the link's content and the worker's input.
///
/// It holds values as they were given, legal or not, so that a mistake loses nothing.
/// A [`Form`](crate::Form) checks them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    format: u32,
    pub experiment: String,
    /// The script, where the experiment is [`Self::SCRIPT`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Arc<str>>,
    pub values: Values,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Value>,
}

impl Scenario {
    /// The experiment of a scenario that brings its own rules.
    pub const SCRIPT: &str = "rules";

    /// The experiment of the Dice page, and the key of its expressions.
    pub const DICE: &str = "dice";
    pub const ROLL: &str = "roll";
    /// The seed where none is given.
    pub const FIRST_SEED: u32 = 1;

    pub fn script(rules: &str) -> Self {
        Self { rules: Some(rules.into()), ..Self::new(Self::SCRIPT) }
    }

    pub fn dice(rolls: &str) -> Self {
        let mut scenario = Self::new(Self::DICE);
        scenario.set(Self::ROLL, rolls.into());
        scenario
    }

    pub fn new(experiment: &str) -> Self {
        let (experiment, values) = (experiment.to_owned(), Values::new());
        Self { format: FORMAT, experiment, rules: None, values, runs: None, seed: None }
    }

    /// The id of its ruleset, which is [`Self::SCRIPT`] for a script and for the Dice page.
    pub fn ruleset(&self) -> &str {
        if self.experiment == Self::DICE {
            Self::SCRIPT
        } else {
            self.experiment.split('/').next().unwrap_or_default()
        }
    }

    /// Its values as a variant keeps them: with the script, so that a later edit can be compared with it.
    pub fn pinned(&self) -> Values {
        let rules = self.rules.iter().map(|rules| (Self::SCRIPT.to_owned(), Value::from(&**rules)));
        self.values.clone().into_iter().chain(rules).collect()
    }

    /// With other values, and with their script if they were pinned with one.
    pub fn with(&self, mut values: Values) -> Self {
        let pinned = self.rules.as_ref().and_then(|_| values.shift_remove(Self::SCRIPT));
        Self {
            rules: pinned.map(|rules| rules.to_string().into()).or(self.rules.clone()),
            values,
            ..self.clone()
        }
    }

    /// What was given for a value, `runs` or `seed`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        match key {
            RUNS => self.runs.as_ref(),
            SEED => self.seed.as_ref(),
            _ => self.values.get(key),
        }
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match key {
            RUNS => self.runs = Some(value),
            SEED => self.seed = Some(value),
            _ => drop(self.values.insert(key.to_owned(), value)),
        }
    }

    /// Gives a list new rows, and drops what was set in its old ones.
    pub fn set_list(&mut self, key: &str, text: &str) {
        self.values
            .retain(|other, _| !other.strip_prefix(key).is_some_and(|rest| rest.starts_with('.')));
        self.set(key, text.into());
    }

    pub fn unset(&mut self, key: &str) {
        match key {
            RUNS => self.runs = None,
            SEED => self.seed = None,
            _ => drop(self.values.shift_remove(key)),
        }
    }
}

/// Refuses any format but ours.
pub(crate) fn check_format(format: &str) -> Result<(), Problem> {
    match format.parse::<u32>() {
        Ok(FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => {
            Err(Problem::new(format!("This scenario has format {newer}, from a newer Sandtable."))
                .hint(format!("This one reads format {FORMAT}. Open it in a newer release.")))
        }
        _ => Err(Problem::new(format!("The format must be {FORMAT}, not {}.", quoted(format)))),
    }
}
