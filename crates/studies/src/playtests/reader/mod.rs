//! Reads a file of playtest results a row at a time, so that its size costs no memory.
//!
//! A reading must account for every row, and for every column that could be a count or an outcome.
//! Whatever it cannot account for becomes a question, and there is no verdict until that is answered.

mod cells;
mod columns;
mod count_columns;
mod headings;
mod names;
mod outcome_columns;
mod printed;
mod row;
mod rows_in_doubt;
mod sheet;
mod side_columns;
mod summaries;
mod tallies;

use sandtable_import::reading::{Answer, Answers, Reading};
use sandtable_import::{Document, File, Lines, Log};
use sandtable_scenario::Setup;
use sandtable_words::Problem;

use self::cells::Outcomes;
use self::headings::Headings;
use self::tallies::Tallies;
use crate::{MAX_RESULTS_BYTES, Results};

/// How far to look for a log's first line.
const LINES_OF_PROSE: usize = 5000;

/// What the reading of any sheet of one experiment goes by.
struct Context<'a> {
    setup: &'a Setup,
    outcomes: Outcomes,
    headings: Headings,
    answers: Answers<'a>,
}

/// Past `most_listed`, skipped rows are only counted.
pub fn read_results(
    setup: &Setup,
    log: Option<Box<dyn Log>>,
    file: Box<dyn File>,
    answers: &[Answer],
    most_listed: usize,
) -> Result<Results, Problem> {
    let (mut document, tallies) =
        (sandtable_import::open(file, MAX_RESULTS_BYTES)?, Tallies::new(setup, most_listed));
    if let (Document::Text(lines, encoding), Some(log)) = (&mut document, log)
        && lines.peek(LINES_OF_PROSE)?.iter().any(|(_, line)| log.knows(line))
    {
        let reading = Reading { format: format!("a log in {encoding}"), ..Reading::default() };
        return Ok(Results { reading, ..read_log(lines, log, tallies)? });
    }
    let context = Context {
        setup,
        outcomes: Outcomes::new(setup).with(answers),
        headings: Headings::new(setup),
        answers: Answers(answers),
    };
    let mut reading = Reading::default();
    match reading
        .find_table(document, context.answers, &|rows, at| context.judge_header(rows, at))?
    {
        Some(table) => sheet::read(&context, table, reading, tallies),
        None => Ok(Results { reading, ..Results::default() }),
    }
}

fn read_log(
    lines: &mut Lines,
    mut log: Box<dyn Log>,
    mut tallies: Tallies,
) -> Result<Results, Problem> {
    loop {
        let line = lines.take()?;
        match log.read(line.as_ref().map(|(number, text)| (*number, text.as_str()))) {
            Some(Ok(trial)) => tallies.add(trial.into())?,
            Some(Err(skipped)) => tallies.skip(skipped),
            None => {}
        }
        if line.is_none() {
            return Ok(tallies.finish());
        }
    }
}
