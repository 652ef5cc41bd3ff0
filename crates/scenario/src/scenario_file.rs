//! Scenario files and shelves. They are read strictly: an unknown or repeated key is an error, never ignored.

use std::fmt;

use sandtable_words::{Problem, bail, quoted};
use serde::Serialize;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use crate::link::RULES;
use crate::scenario::{RUNS, SEED, check_format};
use crate::strict::{FileValues, repeated, value_of};
use crate::{
    ENGINE, FORMAT, Link, MAX_PROFILES, MAX_VARIANTS, Pick, Scenario, Study, Value, Values, View,
};

const KEYS: [&str; 15] = [
    "format",
    "experiment",
    RULES,
    "values",
    RUNS,
    SEED,
    "name",
    "saved",
    "study",
    "view",
    "trial",
    "dice",
    "ending",
    "engine",
    "shelf",
];

/// All that a link holds, with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub name: String,
    /// When it was put on a shelf, in milliseconds since 1970. Only an exported shelf says.
    pub date: Option<u64>,
    pub link: Link,
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    scenario: &'a Scenario,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    study: Option<&'a Study>,
    #[serde(flatten)]
    view: Values,
    engine: u32,
}

impl Saved {
    fn written(&self) -> Written<'_> {
        let Self { name, date, link: Link { scenario, view, study, .. } } = self;
        let value = |text| match view {
            View::Trial(Pick::Trial(trial)) => (*trial).into(),
            _ => Value::Text(text),
        };
        let view = view.pair().into_iter().map(|(key, text)| (key, value(text))).collect();
        Written {
            scenario,
            name,
            saved: *date,
            study: Some(study).filter(|study| **study != Study::default()),
            view,
            engine: ENGINE,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.written()).unwrap_or_default()
    }

    /// One file for them all, with a line for each.
    pub fn shelf_to_json(all: &[Self]) -> String {
        let lines = Vec::from_iter(all.iter().map(Self::to_json));
        format!("{{\"format\":{FORMAT},\"shelf\":[\n{}\n]}}\n", lines.join(",\n"))
    }

    /// A script, a link, a scenario or a shelf. The text says which, unless its name ends in `.rules` or `.json`.
    pub fn read_any(name: &str, text: &str) -> Result<Vec<Self>, Problem> {
        let (lower, text) = (name.to_ascii_lowercase(), text.trim_start_matches('\u{feff}'));
        // An editor may have added `.txt`.
        let stem = lower.trim_end_matches(".txt");
        let is_a_link = !text.trim().contains('\n')
            && text.split("#v").skip(1).any(|rest| {
                rest.split_once('/').is_some_and(|(format, _)| format.parse::<u32>().is_ok())
            });
        let (stem, link) = match stem.strip_suffix(".rules") {
            None if is_a_link => (stem, Link::read(text.trim())?),
            None if stem.ends_with(".json")
                || text.trim().is_empty()
                || text.trim_start().starts_with(['{', '[']) =>
            {
                return Self::read(text);
            }
            script => {
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                (script.unwrap_or(stem), Link::new(Scenario::script(&text), View::Results))
            }
        };
        Ok(vec![Self { name: name[..stem.len()].to_owned(), link, date: None }])
    }

    /// A scenario file gives one, and a shelf any number.
    pub fn read(text: &str) -> Result<Vec<Self>, Problem> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            bail!("The file is empty.");
        }
        // A newer format may differ in any way, so its number is looked at before the rest.
        let loose: serde_json::Value = serde_json::from_str(text).map_err(|e| broken(text, &e))?;
        if let Some(format) = loose.get("format") {
            check_format(format.to_string().trim_matches('"').trim_end_matches(".0"))?;
        }
        let File { saved, shelf } =
            serde_json::from_str(text).map_err(|error| Problem::new(located(&error)))?;
        let is_shelf = shelf.is_some();
        let all = shelf.unwrap_or_else(|| vec![saved.clone()]);
        if is_shelf && saved != File::default().saved {
            bail!("A file is a shelf or one scenario, not both.");
        }
        if all.iter().any(|saved| saved.link.scenario.experiment.is_empty()) {
            bail!("The scenario names no “experiment”.");
        }
        if all.iter().any(|Self { link: Link { study, .. }, .. }| {
            study.variants.len() > MAX_VARIANTS || study.profiles.len() > MAX_PROFILES
        }) {
            bail!("A study may have at most {MAX_VARIANTS} variants and {MAX_PROFILES} profiles.");
        }
        Ok(all)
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

struct File {
    saved: Saved,
    shelf: Option<Vec<Saved>>,
}

impl Default for File {
    fn default() -> Self {
        let link = Link::new(Scenario::new(""), View::Results);
        Self { saved: Saved { name: String::new(), date: None, link }, shelf: None }
    }
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(File::default())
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
            let Saved { name, date, link } = &mut self.saved;
            let mut text = || value_of(&key, &mut map).map(|value| value.to_string());
            match key.as_str() {
                "format" => check_format(&text()?).map_err(de::Error::custom)?,
                "name" => *name = text()?,
                "saved" => *date = Some(map.next_value()?),
                "experiment" => link.scenario.experiment = text()?,
                RULES => link.scenario.rules = Some(text()?.into()),
                "view" | "trial" | "dice" | "ending" | "engine" => {
                    link.take(&key, text()?).map_err(de::Error::custom)?
                }
                "values" => link.scenario.values = map.next_value::<FileValues>()?.0,
                "study" => link.study = map.next_value()?,
                "shelf" => {
                    let files = map.next_value::<Vec<Self>>()?;
                    if files.iter().any(|file| file.shelf.is_some()) {
                        return Err(de::Error::custom("A shelf cannot hold another shelf."));
                    }
                    self.shelf = Some(files.into_iter().map(|file| file.saved).collect());
                }
                RUNS | SEED => link.scenario.set(&key, value_of(&key, &mut map)?),
                _ => return Err(de::Error::custom(Problem::unknown("field", &key, &KEYS))),
            }
            seen.push(key);
        }
        let scenario = &mut self.saved.link.scenario;
        if scenario.rules.is_some() && scenario.experiment.is_empty() {
            scenario.experiment = Scenario::SCRIPT.to_owned();
        }
        if scenario.rules.is_some() != (scenario.experiment == Scenario::SCRIPT) {
            return Err(de::Error::custom(
                "A scenario has a built-in “experiment” or its own “rules”, and not both.",
            ));
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(text: &str) -> String {
        Saved::read(text).unwrap_err().to_string()
    }

    #[test]
    fn what_is_written_reads_back() {
        let text = r#"{"format":1,"experiment":"x/y","values":{"a.ce":44,"p":32.3},"runs":10}"#;
        assert_eq!(
            serde_json::to_string(&Saved::read(text).unwrap()[0].link.scenario).unwrap(),
            text
        );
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
        assert!(complaint(r#"{"shelf": [{"shelf": []}]}"#).contains("another shelf"));
        assert!(complaint("{}").contains("names no “experiment”"));
    }
}
