//! The scenario as the visitor is editing it.

use sandtable_scenario::{Field, Kind, RUNS, Scenario, Setup, Value, Values, split_rolls};
use sandtable_studies::unit_step;
use sandtable_words::grouped;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    Type(String),
    /// A slider that is still being dragged. Letting go is a `Choose`.
    Slide(f64),
    /// One step up or down.
    Step(i8),
    Choose(Value),
    Reset,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub(crate) scenario: Scenario,
    /// Text stays as typed, even where the scenario holds what it means.
    typed: Values,
    /// Values whose inputs have gone from the script, each with the default that it had.
    orphans: Vec<(String, Value, Option<Value>)>,
}

impl Draft {
    pub(super) fn new(scenario: Scenario) -> Self {
        Self { scenario, typed: Values::new(), orphans: vec![] }
    }

    /// `None` while the field holds something illegal.
    pub(crate) fn value(&self, field: &Field) -> Option<Value> {
        field.read(self.scenario.get(&field.key).unwrap_or(&field.default)).ok()
    }

    pub(crate) fn is_changed(&self, field: &Field) -> bool {
        self.value(field).as_ref() != Some(&field.default)
    }

    /// Whether these are its values, however either is written.
    pub(crate) fn holds(&self, setup: &Setup, values: &Values) -> bool {
        let is_held = |field: &Field| {
            self.value(field) == field.read(values.get(&field.key).unwrap_or(&field.default)).ok()
        };
        setup.fields.iter().all(is_held)
    }

    pub(crate) fn text(&self, field: &Field) -> String {
        match (self.typed.get(&field.key), self.value(field)) {
            (Some(typed), _) => typed.to_string(),
            (None, Some(Value::Number(runs))) if field.key == RUNS => grouped(runs as i64),
            (None, Some(Value::Text(rolls))) if field.kind == Kind::Rolls => {
                split_rolls(&rolls).join("\n")
            }
            (None, Some(value)) => value.to_string(),
            (None, None) => self.scenario.get(&field.key).unwrap_or(&field.default).to_string(),
        }
    }

    /// A key with no field can only be removed.
    pub(super) fn edit(&mut self, key: &str, field: Option<&Field>, edit: &Edit) {
        self.typed.shift_remove(key);
        let Some(field) = field else { return self.scenario.unset(key) };
        let given = match edit {
            Edit::Type(text) => {
                self.typed.insert(key.to_owned(), text.as_str().into());
                text.as_str().into()
            }
            Edit::Slide(number) => Value::Number(*number),
            Edit::Step(direction) => self.stepped(field, *direction).into(),
            Edit::Choose(value) => value.clone(),
            Edit::Reset => field.default.clone(),
        };
        match field.read(&given) {
            Ok(value) if value == field.default => self.scenario.unset(key),
            read => self.scenario.set(key, read.unwrap_or(given)),
        }
    }

    /// Follows an edit of the script, and says whether any value changed. One gives way to a new default. One whose input
    /// has gone is put by, since lines are often cut only to be pasted.
    pub(super) fn follow(&mut self, old: &Setup, new: &Setup) -> bool {
        let default =
            |setup: &Setup, key: &str| setup.field(key).map(|field| field.default.clone());
        let before = self.scenario.values.clone();
        for (key, value) in &before {
            let (was, is) = (default(old, key), default(new, key));
            // A designer's own sheet outlasts an edit of the rows that it stands in for, and so does a place on the map.
            let is_a_place =
                new.map.is_some() && is.is_some() && (key.ends_with(".x") || key.ends_with(".y"));
            if was != is && new.list(key).is_none() && !is_a_place {
                self.edit(key, None, &Edit::Reset);
                self.orphans.extend(is.is_none().then(|| (key.clone(), value.clone(), was)));
            }
        }
        let lists = Vec::from_iter(
            self.orphans.iter().filter_map(|(key, ..)| Some(new.list(key)?.key_of(""))),
        );
        for (key, value, was) in std::mem::take(&mut self.orphans) {
            let (is, is_of_a_list) = (
                default(new, &key),
                new.list(&key).is_some() || lists.iter().any(|list| key.starts_with(list)),
            );
            if is_of_a_list || (is.is_some() && is == was) {
                self.scenario.set(&key, value);
            } else if is.is_none() {
                self.orphans.push((key, value, was));
            }
        }
        self.scenario.values != before
    }

    pub(super) fn set_list(&mut self, field: &Field, text: &str) {
        self.typed.retain(|key, _| !key.starts_with(&format!("{}.", field.key)));
        self.scenario.set_list(&field.key, text);
        if field.default == text.into() {
            self.scenario.unset(&field.key);
        }
    }

    fn stepped(&self, field: &Field, direction: i8) -> f64 {
        let (min, max) = field.kind.bounds().unwrap_or_default();
        let given = self.scenario.get(&field.key).and_then(Value::number);
        let now =
            self.value(field).and_then(|value| value.number()).or(given).or(field.default.number());
        let (now, parts) = (now.unwrap_or(min), (1.0 / unit_step(field, max - min)).round());
        let next = match (field.key == RUNS, direction > 0) {
            (true, true) => now * 10.0,
            (true, false) => (now / 10.0).round(),
            (false, true) => ((now * parts + 1e-9).floor() + 1.0) / parts,
            (false, false) => ((now * parts - 1e-9).ceil() - 1.0) / parts,
        };
        next.clamp(min, max)
    }
}
