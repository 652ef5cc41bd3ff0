//! Reads a scenario file strictly: an unknown or repeated key is an error, never ignored.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use crate::scenario::{RUNS, SEED, check_format};
use crate::words::quoted;
use crate::{Problem, Scenario, Value, Values};

const KEYS: [&str; 5] = ["format", "experiment", "values", RUNS, SEED];

impl Scenario {
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(Problem::new("The file is empty."));
        }
        // A newer format may differ in any way, so its number is looked at before the rest.
        let loose: serde_json::Value = serde_json::from_str(text).map_err(|e| broken(text, &e))?;
        if let Some(format) = loose.get("format") {
            check_format(format.to_string().trim_matches('"').trim_end_matches(".0"))?;
        }
        let File(scenario) =
            serde_json::from_str(text).map_err(|error| Problem::new(located(&error)))?;
        if scenario.experiment.is_empty() {
            return Err(Problem::new("The scenario names no “experiment”."));
        }
        Ok(scenario)
    }
}

fn broken(text: &str, error: &serde_json::Error) -> Problem {
    let problem = Problem::new(format!("This is not valid JSON. {}", located(error)));
    match text.lines().nth(error.line().saturating_sub(1)) {
        Some(line) if line.contains(['“', '”']) => {
            problem.hint("Make its curly quotes straight.")
        }
        Some(line) if line.contains('\u{a0}') => problem.hint("Retype its no-break spaces."),
        _ if error.is_eof() => problem.hint("It may have been cut short."),
        Some(line) => problem.hint(format!("That line is {}.", quoted(line.trim()))),
        None => problem,
    }
}

fn located(error: &serde_json::Error) -> String {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    format!("Line {line}, column {column}: {message}{stop}")
}

fn repeated<E: de::Error>(key: &str) -> E {
    E::custom(format!("{} is given twice.", quoted(key)))
}

fn value_of<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<Value, A::Error> {
    Value::deserialize(map.next_value::<serde_json::Value>()?).map_err(|_| {
        de::Error::custom(format!("{} must be a number, a text, true or false.", quoted(key)))
    })
}

struct File(Scenario);

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(File(Scenario::new("")))
    }
}

impl<'de> Visitor<'de> for File {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a scenario in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = vec![];
        while let Some(key) = map.next_key::<String>()? {
            if seen.contains(&key) {
                return Err(repeated(&key));
            }
            match key.as_str() {
                "format" => drop(value_of(&key, &mut map)?),
                "experiment" => self.0.experiment = value_of(&key, &mut map)?.to_string(),
                "values" => self.0.values = map.next_value::<FileValues>()?.0,
                RUNS | SEED => self.0.set(&key, value_of(&key, &mut map)?),
                _ => return Err(de::Error::custom(Problem::unknown("field", &key, &KEYS))),
            }
            seen.push(key);
        }
        Ok(self)
    }
}

struct FileValues(Values);

impl<'de> Deserialize<'de> for FileValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FileValues(Values::new()))
    }
}

impl<'de> Visitor<'de> for FileValues {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("“values” in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.insert(key.clone(), value_of(&key, &mut map)?).is_some() {
                return Err(repeated(&key));
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(text: &str) -> String {
        Scenario::from_json(text).unwrap_err().to_string()
    }

    #[test]
    fn what_is_written_reads_back() {
        let text = r#"{"format":1,"experiment":"x/y","values":{"a.ce":44,"p":32.3},"runs":10}"#;
        assert_eq!(serde_json::to_string(&Scenario::from_json(text).unwrap()).unwrap(), text);
    }

    #[test]
    fn each_fault_is_named() {
        assert!(complaint("{\n\"experiment\": ").contains("not valid JSON. Line 2"));
        assert!(complaint("{“experiment”: 1}").contains("curly quotes"));
        assert!(complaint(r#"{"format": 2, "values": []}"#).contains("newer Sandtable"));
        assert!(complaint(r#"{"run": 5}"#).contains("“run”. Did you mean “runs”?"));
        assert!(complaint(r#"{"seed": 1, "seed": 2}"#).contains("“seed” is given twice"));
        assert!(complaint(r#"{"values": {"x": 1, "x": 2}}"#).contains("“x” is given twice"));
        assert!(complaint(r#"{"values": {"x": null}}"#).contains("“x” must be a number"));
        assert!(complaint("// mine\n{}").contains("That line is “// mine”"));
        assert!(complaint(" \n").contains("empty"));
        assert!(complaint("[]").contains("a scenario in braces"));
        assert!(complaint("{}").contains("names no “experiment”"));
    }
}
