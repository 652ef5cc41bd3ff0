//! Opens a file, or standard input for `-`.

use std::fs::File;
use std::io::{Cursor, IsTerminal, Read, Seek, stdin};
use std::sync::atomic::{AtomicBool, Ordering};

use sandtable_scenario::MAX_SCENARIO_BYTES;
use sandtable_studies::MAX_RESULTS_BYTES;
use sandtable_words::{Problem, bail};

use crate::messages::remark;

pub(crate) const STANDARD_INPUT: &str = "-";

pub(crate) fn open(path: &str) -> Result<Box<dyn sandtable_import::File>, Problem> {
    static IS_SPENT: AtomicBool = AtomicBool::new(false);
    let unreadable = |error| Problem::from(error);
    let pipe: Box<dyn Read> = match path {
        STANDARD_INPUT if IS_SPENT.swap(true, Ordering::Relaxed) => {
            bail!("Standard input can be read only once.");
        }
        STANDARD_INPUT if stdin().is_terminal() => {
            bail!("Nothing is piped to standard input.");
        }
        STANDARD_INPUT => Box::new(stdin()),
        _ => {
            let mut file = File::open(path).map_err(unreadable)?;
            if file.metadata().is_ok_and(|it| it.is_file()) && file.rewind().is_ok() {
                return Ok(Box::new(file));
            }
            Box::new(file)
        }
    };
    // A pipe cannot be read twice, so it is held whole, up to a byte past the largest limit.
    let mut bytes = vec![];
    pipe.take(MAX_RESULTS_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(Box::new(Cursor::new(bytes)))
}

/// A script or a scenario.
pub(crate) fn read_text(path: &str) -> Result<String, Problem> {
    let read = sandtable_import::read_text(open(path)?, MAX_SCENARIO_BYTES as u64)?;
    if !read.encoding.starts_with("UTF") {
        remark("note", &format!("{path} is read as {} text.", read.encoding));
    }
    Ok(read.text)
}
