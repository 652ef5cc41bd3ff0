//! Reads the rows of a sheet of results.

use sandtable_model::words::{plain, quoted};
use sandtable_model::{Column, Kind, Matching, Problem, Role, Setup, Skipped, Value};

use crate::cells::{self, Outcomes};
use crate::header::Header;
use crate::lines::{Line, Lines};
use crate::records::{LINES_IN_A_CELL, Splitter};
use crate::tallies::{Tallies, Trial};

pub(crate) struct Sheet {
    setup: Setup,
    splitter: Splitter,
    outcomes: Outcomes,
    first_line: u32,
    pub(crate) columns: Vec<Column>,
}

impl Sheet {
    pub(crate) fn new(setup: &Setup, head: &[Line], matching: &Matching) -> Result<Self, Problem> {
        let outcomes = Outcomes::new(setup);
        let Header { delimiter, first_line, columns } =
            Header::find(setup, &outcomes, head, matching)?;
        Ok(Self {
            setup: setup.clone(),
            splitter: Splitter::new(delimiter),
            outcomes,
            first_line,
            columns,
        })
    }

    /// False after the last row, or if no column holds a result.
    pub(crate) fn read_row(
        &mut self,
        lines: &mut Lines,
        tallies: &mut Tallies,
    ) -> Result<bool, Problem> {
        let is_result = |column: &Column| column.role.is_result();
        let ahead = lines.peek(LINES_IN_A_CELL)?;
        let Some(&(line, _)) = ahead.first().filter(|_| self.columns.iter().any(is_result)) else {
            return Ok(false);
        };
        let (cells, taken) = self.splitter.split(ahead).unzip();
        for _ in 0..taken.unwrap_or(1) {
            lines.next()?;
        }
        if line < self.first_line
            || cells.as_ref().is_some_and(|cells| cells.iter().all(String::is_empty))
        {
            return Ok(true);
        }
        match cells
            .ok_or_else(|| "It opens a quote that is never closed.".to_owned())
            .and_then(|cells| self.trials(line, &cells))
        {
            Ok(trials) => trials.into_iter().try_for_each(|trial| tallies.add(trial))?,
            Err(why) => tallies.skip(Skipped { line, why }),
        }
        Ok(true)
    }

    /// A row is one kind of trial, or one for each outcome that it tallies.
    fn trials(&self, line: u32, cells: &[String]) -> Result<Vec<Trial>, String> {
        if cells.first().is_some_and(|first| is_total(first)) {
            return Err("It sums up other rows.".to_owned());
        }
        if cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "It has more cells than the sheet’s {} columns.",
                self.columns.len()
            ));
        }
        let measures = vec![None; self.setup.measures.len()];
        let mut trial = Trial { line, times: 1, outcome: None, measures, values: vec![] };
        let mut tallied = vec![];
        for (at, Column { heading, role, .. }) in self.columns.iter().enumerate() {
            let cell = cells.get(at).map_or("", String::as_str);
            match role {
                Role::Ignored => {}
                Role::Outcome | Role::Loser => {
                    trial.outcome = Some(self.outcomes.read(cell, *role == Role::Loser)?)
                }
                Role::Count => {
                    trial.times = cells::tally(cell)
                        .filter(|_| !cell.is_empty())
                        .ok_or_else(|| not_a_count(cell, heading))?
                }
                Role::Tally(key) => tallied.push((
                    self.setup.outcomes.iter().position(|o| o.key == *key),
                    cells::tally(cell).ok_or_else(|| not_a_count(cell, heading))?,
                )),
                Role::Measure(key) => {
                    for (at, measure) in
                        self.setup.measures.iter().enumerate().filter(|(_, m)| m.key == *key)
                    {
                        trial.measures[at] = cells::measure(measure, heading, cell)?;
                    }
                }
                Role::Value(_) if cell.is_empty() => {
                    return Err(format!("It has nothing under {}.", quoted(heading)));
                }
                Role::Value(key) => trial.values.push((key.clone(), self.value(key, cell)?)),
            }
        }
        let has_measures = trial.measures.iter().any(Option::is_some);
        let has_tallies = !tallied.is_empty() && trial.outcome.is_none();
        match (has_tallies, tallied.iter().map(|(_, times)| u64::from(*times)).sum()) {
            (false, _) if trial.outcome.is_some() || has_measures => Ok(vec![trial]),
            (false, _) | (true, 0) => Err("It holds no result.".to_owned()),
            (true, 2..) if has_measures => {
                Err("It tallies several results, so its measures belong to none of them."
                    .to_owned())
            }
            (true, _) => Ok(tallied
                .into_iter()
                .map(|(outcome, times)| Trial { outcome, times, ..trial.clone() })
                .collect()),
        }
    }

    fn value(&self, key: &str, cell: &str) -> Result<Value, String> {
        let field = self.setup.to_tune(key).map_err(|problem| problem.to_string())?;
        let choices = if let Kind::Choice(choices) = &field.kind { &choices[..] } else { &[] };
        // A choice may be written as its label.
        let words = plain(cell).replace("yds", "yards");
        if let Some(choice) = choices.iter().find(|c| plain(&c.label) == words) {
            return Ok(choice.value.clone());
        }
        match field.read(&cell.into()) {
            // Its range is known only with the row's other values.
            Err(_) if field.is_dependent => Ok(cell.into()),
            read => read.map_err(|problem| problem.to_string()),
        }
    }
}

fn not_a_count(cell: &str, heading: &str) -> String {
    format!("{} under {} is not a count.", quoted(cell), quoted(heading))
}

fn is_total(cell: &str) -> bool {
    let cell = cell.trim_end_matches(':');
    ["total", "totals", "sum", "average", "mean"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}
