//! Everything that leaves the program: text, JSON, a progress bar and chart files.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use sandtable_charts::Picture;
use sandtable_scenario::Setup;
use sandtable_words::Problem;
use serde_json::{Value, json};

use crate::error::Error;
use crate::messages::{harmless, in_place, remark};

/// The warnings of every script that was opened, for the JSON of the answer.
static WARNINGS: Mutex<Vec<Value>> = Mutex::new(vec![]);

/// A reader that has had enough, such as `head`, is no error.
pub(crate) fn print(text: &str) -> Result<(), Error> {
    match std::io::stdout().write_all(harmless(text).as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Output(format!("The answer could not be written: {error}.")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn note_warnings(warnings: &[Problem]) {
    for warning in warnings {
        remark("warning", &in_place(warning));
        let line = warning.excerpt.as_ref().map(|excerpt| excerpt.line);
        WARNINGS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(json!({ "line": line, "message": warning.message, "hint": warning.hint }));
    }
}

pub(crate) fn plain_json(value: &impl serde::Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(|error| Error::Output(error.to_string()))
}

/// An object, with the scripts' `warnings` as its last field if there are any.
pub(crate) fn json(answer: &impl serde::Serialize) -> Result<String, Error> {
    let (mut text, warnings) =
        (plain_json(answer)?, WARNINGS.lock().unwrap_or_else(PoisonError::into_inner));
    if !warnings.is_empty() {
        text.insert_str(text.len() - 1, &format!(",\"warnings\":{}", plain_json(&*warnings)?));
    }
    Ok(text)
}

/// It is drawn only on a terminal.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let bar = ProgressBar::new(length);
    if let Ok(style) =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} left")
    {
        bar.set_style(style);
    }
    bar
}

/// Where `--svg` puts charts, if anywhere.
pub(crate) struct Folder {
    path: Option<PathBuf>,
    values: String,
    swaps_colours: bool,
}

impl Folder {
    /// Call it first, so that a bad path is found out before long work and not after it.
    pub(crate) fn make(path: Option<&Path>, setup: &Setup) -> Result<Self, Problem> {
        if let Some(path) = path {
            fs::create_dir_all(path).map_err(|error| {
                Problem::new(format!("--svg {} cannot be made a folder: {error}.", path.display()))
            })?;
        }
        Ok(Self {
            path: path.map(Path::to_owned),
            values: setup.values_in_words(),
            swaps_colours: setup.swaps_colours(),
        })
    }

    pub(crate) fn write(
        &self,
        name: &str,
        picture: impl FnOnce() -> Option<Picture>,
    ) -> Result<(), Error> {
        let Some((folder, Some(picture))) = self.path.as_ref().map(|folder| (folder, picture()))
        else {
            return Ok(());
        };
        let written = picture
            .to_file(&self.values, self.swaps_colours)
            .and_then(|svg| Ok(fs::write(folder.join(format!("{name}.svg")), svg)?));
        written.map_err(|error| {
            Error::Output(format!(
                "The charts could not be written to {}: {error}.",
                folder.display()
            ))
        })
    }
}
