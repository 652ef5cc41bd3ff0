//! An experiment as one scenario sets it up: its form, and what it reports.

use serde::{Deserialize, Serialize};

use crate::words::grouped;
use crate::{Field, Problem, Scenario, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub experiment: String,
    /// What the game calls one trial.
    pub trial: Noun,
    pub fields: Vec<Field>,
    pub runs: Field,
    pub seed: Field,
    pub derived: Vec<Derived>,
    pub outcomes: Vec<Outcome>,
    pub measures: Vec<Measure>,
    /// Nothing runs until this is empty.
    pub problems: Vec<Problem>,
}

impl Setup {
    pub fn runs(&self) -> u32 {
        self.runs.value.number().unwrap_or_default() as u32
    }

    pub fn seed(&self) -> u32 {
        self.seed.value.number().unwrap_or_default() as u32
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.all_fields().find(|field| field.key == key)
    }

    /// The name of the side that a field belongs to, unless the field is that name.
    pub fn owner_of(&self, field: &Field) -> Option<String> {
        let name = self.field(&field.side?.key("name")).filter(|name| name.key != field.key)?;
        Some(name.value.to_string())
    }

    /// "Morale (MR), French line".
    pub fn name_of(&self, field: &Field) -> String {
        let label = &field.label;
        self.owner_of(field).map_or_else(|| label.clone(), |side| format!("{label}, {side}"))
    }

    /// The same scenario in its shortest form: only what differs from the defaults.
    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::new(&self.experiment);
        for field in self.all_fields().filter(|field| field.value != field.default) {
            scenario.set(&field.key, field.value.clone());
        }
        scenario
    }

    fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain([&self.runs, &self.seed])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    pub fn new(one: &str, many: &str) -> Self {
        Self { one: one.to_owned(), many: many.to_owned() }
    }

    /// "1 fight", "2,000 fights".
    pub fn count(&self, count: impl Into<i64>) -> String {
        let count = count.into();
        format!("{} {}", grouped(count), if count == 1 { &self.one } else { &self.many })
    }
}

/// A number that the rules work out from the values, such as a modified firing value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Derived {
    pub key: String,
    pub label: String,
    pub side: Option<Side>,
    pub value: f64,
}

/// One way in which a trial can end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub key: String,
    /// "French line wins".
    pub label: String,
    /// The words before "61% of fights".
    pub lead: String,
    /// The side that wins by it, which gives it its colour.
    pub side: Option<Side>,
}

impl Outcome {
    /// The key of a trial that reaches the turn limit.
    pub const UNFINISHED: &str = "unfinished";

    pub fn new(key: &str, label: &str) -> Self {
        let lead = format!("{label} in");
        Self { key: key.to_owned(), label: label.to_owned(), lead, side: None }
    }

    pub fn win(side: Side, name: &str) -> Self {
        let label = format!("{name} wins");
        Self { key: side.letter().to_owned(), lead: label.clone(), label, side: Some(side) }
    }

    pub fn unfinished(turn_limit: u32) -> Self {
        let limit = Measure::turns("").unit.count(turn_limit);
        let lead = format!("There is no result within {limit} in");
        Self { lead, ..Self::new(Self::UNFINISHED, "Unfinished") }
    }
}

/// A whole number taken from every trial when it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub key: String,
    pub label: String,
    pub unit: Noun,
    /// The side that it is about, which gives it its colour.
    pub side: Option<Side>,
    /// False where a chart would only repeat another, or show one bar.
    pub charted: bool,
}

impl Measure {
    pub const TURNS: &str = "turns";

    pub fn new(key: &str, label: &str, unit: Noun) -> Self {
        Self { key: key.to_owned(), label: label.to_owned(), unit, side: None, charted: true }
    }

    /// The turn in which a trial ended.
    pub fn turns(label: &str) -> Self {
        Self::new(Self::TURNS, label, Noun::new("turn", "turns"))
    }

    /// False where the label leaves it unsaid, as "Time in the game" does of minutes.
    pub fn label_names_unit(&self) -> bool {
        self.label.to_lowercase().contains(&self.unit.many)
    }

    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    pub fn uncharted(self) -> Self {
        Self { charted: false, ..self }
    }
}
