//! Reads a small file whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sandtable_model::{MAX_SCENARIO_BYTES, Problem, text};

pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    let mut bytes = vec![];
    File::open(path)
        .and_then(|file| file.take(MAX_SCENARIO_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("It cannot be read: {error}.")))?;
    if bytes.len() > MAX_SCENARIO_BYTES {
        return Err(Problem::new(format!(
            "It is over the limit of {} KB.",
            MAX_SCENARIO_BYTES / 1024
        )));
    }
    text::from_file(&bytes)
}
