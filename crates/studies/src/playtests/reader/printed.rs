//! Reads back the values that a blank sheet was printed with.

use sandtable_import::Row;
use sandtable_import::reading::{Offer, Question, Reading, is_same};
use sandtable_scenario::{Field, Kind, Value, Values};
use sandtable_words::quoted;

use super::Context;

impl Context<'_> {
    /// Its first line is "Playtests of …, with Range = 50 yards; Firing (CE), French line = 44."
    pub(super) fn printed_values(&self, titles: &[Row], reading: &mut Reading) -> Option<Values> {
        let is_it = |row: &&Row| {
            row.cell(0).starts_with("Playtests of ")
                && self.answers.keeps(row.number) != Some(false)
        };
        let row = titles.iter().find(is_it)?;
        let line = Vec::from_iter(row.filled().map(|(_, cell)| cell)).join(", ");
        let list = line.rsplit_once(", with ")?.1.strip_suffix('.')?;
        if list == "the default values" || !list.contains(" = ") {
            return (list == "the default values").then(Values::new);
        }
        let mut values = Values::new();
        for pair in list.split("; ") {
            let Some((key, value)) = self.printed_value(pair) else {
                let text = format!(
                    "The sheet was printed with {}, which these rules do not have.",
                    quoted(pair)
                );
                let leave = Offer {
                    label: "Use the values in the form".to_owned(),
                    ..Offer::skip(row.number, row.number)
                };
                reading.ask_of(row, Question::new(text, [leave]));
                return None;
            };
            values.insert(key, value);
        }
        Some(values)
    }

    fn printed_value(&self, pair: &str) -> Option<(String, Value)> {
        let (name, words) = pair.rsplit_once(" = ")?;
        // The key is in square brackets, since a side may have been renamed.
        let key =
            name.strip_suffix(']').and_then(|name| name.rsplit_once(" [")).map(|(_, key)| key);
        let is_it =
            |field: &&Field| key == Some(&field.key) || is_same(&self.setup.name_of(field), name);
        let field = self.setup.tunable().find(is_it)?;
        let labelled = match &field.kind {
            Kind::Choice(choices) => choices
                .iter()
                .find(|choice| choice.label == words)
                .map(|choice| choice.value.clone()),
            _ => None,
        };
        let unchecked = field.is_dependent.then(|| words.into());
        Some((
            field.key.clone(),
            labelled.or_else(|| field.read(&words.into()).ok()).or(unchecked)?,
        ))
    }
}
