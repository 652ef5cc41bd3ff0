//! Declares a list, and a field for each of its cells.

use std::sync::Arc;

use sandtable_words::Problem;

use super::Form;
use crate::list::cells::read_cell;
use crate::list::read::{Written, in_row};
use crate::{Field, Kind, List, Listed, Scenario, Value};

/// One row's legal values.
#[derive(Clone, PartialEq)]
pub struct Row {
    /// What its cells' keys begin with: `a.army.guards`.
    pub key: String,
    columns: Arc<[Field]>,
    values: Vec<Value>,
}

impl Row {
    pub fn id(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    pub fn value(&self, column: &str) -> Option<&Value> {
        self.cell(column).map(|(_, value)| value)
    }

    fn cell(&self, column: &str) -> Option<(&Field, &Value)> {
        self.columns.iter().zip(&self.values).find(|(field, _)| field.key == column)
    }

    pub fn name(&self) -> String {
        self.values[0].to_string()
    }

    pub fn number(&self, column: &str) -> f64 {
        self.value(column).and_then(Value::number).unwrap_or_default()
    }

    /// The place of its value among the column's choices.
    pub fn choice(&self, column: &str) -> usize {
        match self.cell(column) {
            Some((Field { kind: Kind::Choice(all), .. }, value)) => {
                all.iter().position(|choice| choice.value == *value).unwrap_or_default()
            }
            _ => 0,
        }
    }
}

/// The roster in a script's lines, its rows as a value, and those rows. A problem has its line among them.
pub fn read_roster(
    key: &str,
    title: &str,
    lines: &str,
) -> Result<(List, String, Vec<Row>), (u32, Problem)> {
    let (list, text) = List::declared(key, title, lines)?;
    let rows = Form::new(&Scenario::new(Scenario::SCRIPT)).list(list.clone(), &text);
    Ok((list, text, rows))
}

impl Form<'_> {
    /// `default` is CSV. It stands in for a text whose rows cannot be made out.
    pub fn list(&mut self, mut list: List, default: &str) -> Vec<Row> {
        let mut whole = Field::new(&list.key, Kind::List, default.into());
        whole.label = if list.side.is_some() { "Army" } else { &list.title }.to_owned();
        whole.help = format!("A row for each {}.", list.noun.one);
        whole.value =
            self.scenario.get(&list.key).map_or(default.into(), |it| Value::Text(it.to_string()));
        let written = list.split_strictly(&whole.value.to_string()).or_else(|problem| {
            let message = format!("{}: {}", list.title, problem.message);
            self.refuse(&list.key, Problem { message, ..problem });
            whole.value = default.into();
            list.split(default)
        });
        self.fields.push(whole);
        list.first_cell = self.fields.len();
        let Written { sheet, numbers, .. } = written.unwrap_or_default();
        let (mut rows, columns) = (vec![], Arc::<[Field]>::from(&list.columns[..]));
        list.take_rows(&sheet);
        for ((id, cells), number) in sheet.0.into_iter().zip(numbers) {
            let values = self.row(&list, &id, number, &cells);
            rows.push(Row { key: list.key_of(&id), columns: columns.clone(), values });
            list.ids.push(id);
        }
        if let Err(problem) = list.check_count(list.count(rows.iter().map(|row| &row.values[..]))) {
            self.refuse(&list.key, problem);
            rows.clear();
        }
        self.lists.push(list);
        rows
    }

    fn row(&mut self, list: &List, id: &str, number: u32, cells: &[String]) -> Vec<Value> {
        let (key, mut values) = (list.key_of(id), Vec::<Value>::new());
        for (column, text) in list.columns.iter().zip(cells) {
            let name = values.first().map_or_else(|| cells[0].clone(), Value::to_string);
            let mut cell = Field {
                key: format!("{key}.{}", column.key),
                label: format!("{name}: {}", column.label.to_lowercase()),
                side: list.side,
                listed: column.listed.or(Some(Listed::Nature)),
                ..column.clone()
            };
            match read_cell(column, text) {
                Ok(value) => (cell.default, cell.value) = (value.clone(), value),
                Err(problem) => {
                    cell.default = text.as_str().into();
                    if self.scenario.get(&cell.key).is_none() {
                        self.refuse(&cell.key, in_row(number, &name, problem));
                    }
                }
            }
            values.push(self.value(cell));
        }
        values
    }
}

impl List {
    /// A scenario's text is a value, so nothing in it is ignored.
    fn split_strictly(&mut self, text: &str) -> Result<Written, Problem> {
        let written = self.split(text)?;
        let keys = Vec::from_iter(self.columns.iter().map(|column| column.key.as_str()));
        match written.unknown.first() {
            Some(heading) => Err(Problem::unknown("column", heading, &keys)),
            None => Ok(written),
        }
    }
}
