//! Reads a file of playtest results a piece at a time, so that its size costs no memory.

mod cells;
mod header;
mod headings;
mod lines;
mod records;
mod sheet;
mod tallies;

use std::io::Read;

use sandtable_model::{Log, Matching, Problem, Results, Setup};

use crate::lines::Lines;
use crate::sheet::Sheet;
use crate::tallies::Tallies;

/// How far to look for a log's first line.
const LINES_OF_PROSE: usize = 5000;

pub struct Reader {
    lines: Lines,
    format: Format,
    tallies: Tallies,
}

enum Format {
    Log(Box<dyn Log>),
    Sheet(Box<Sheet>),
}

impl Reader {
    /// Past `most_listed`, skipped rows are only counted.
    pub fn new(
        setup: &Setup,
        log: Option<Box<dyn Log>>,
        file: Box<dyn Read>,
        matching: &Matching,
        most_listed: usize,
    ) -> Result<Self, Problem> {
        let mut lines = Lines::new(file)?;
        let head = lines.peek(LINES_OF_PROSE)?;
        if head.iter().all(|(_, line)| line.trim().is_empty()) {
            return Err(Problem::new("It is empty."));
        }
        let format = match log.filter(|log| head.iter().any(|(_, line)| log.knows(line))) {
            Some(log) => Format::Log(log),
            None => Format::Sheet(Box::new(Sheet::new(setup, head, matching)?)),
        };
        Ok(Self { lines, format, tallies: Tallies::new(setup, most_listed) })
    }

    /// Reads about this many lines. It gives the results after the last, and is then spent.
    pub fn advance(&mut self, lines: u32) -> Result<Option<Results>, Problem> {
        for _ in 0..lines {
            let goes_on = match &mut self.format {
                Format::Sheet(sheet) => sheet.read_row(&mut self.lines, &mut self.tallies)?,
                Format::Log(log) => {
                    let line = self.lines.next()?;
                    match log.read(line.as_ref().map(|(number, text)| (*number, text.as_str()))) {
                        Some(Ok(trial)) => self.tallies.add(trial.into())?,
                        Some(Err(skipped)) => self.tallies.skip(skipped),
                        None => {}
                    }
                    line.is_some()
                }
            };
            if !goes_on {
                let columns = match &self.format {
                    Format::Sheet(sheet) => sheet.columns.clone(),
                    Format::Log(_) => vec![],
                };
                return Ok(Some(self.tallies.finish(columns)));
            }
        }
        Ok(None)
    }
}
