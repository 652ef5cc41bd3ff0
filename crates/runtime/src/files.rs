//! Does a job that reads a file, for the page's reader.

use sandtable_import::{File, Log};
use sandtable_words::Problem;

use crate::{FileJob, FileReply};

/// As many skipped rows as anybody reads on a page.
const MAX_SKIPPED: usize = 200;

/// `log` gives the reader of an experiment's own log, if it has one.
pub fn read_file(
    job: &FileJob,
    file: Box<dyn File>,
    log: fn(&str) -> Option<Box<dyn Log>>,
) -> Result<FileReply, Problem> {
    Ok(match job {
        FileJob::Text(most_bytes) => {
            let read = sandtable_import::read_text(file, (*most_bytes).into())?;
            FileReply::Text(read.text, read.encoding.to_owned())
        }
        FileJob::Results(setup, answers) => {
            let log = log(&setup.experiment);
            FileReply::Results(
                sandtable_studies::read_results(setup, log, file, answers, MAX_SKIPPED)?.into(),
            )
        }
        FileJob::List(list, sides, answers) => {
            FileReply::List(list.import(sides, file, answers)?.into())
        }
        FileJob::Script(answers) => {
            FileReply::List(sandtable_scenario::start_a_script(file, answers)?.into())
        }
    })
}
