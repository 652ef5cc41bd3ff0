//! What goes anywhere but standard output: a progress bar, and chart files.

use std::fs;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use sandtable_charts::Picture;
use sandtable_model::{Problem, Setup};

use crate::error::Error;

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
}

impl Folder {
    /// Call it first, so that a bad path is found out before long work and not after it.
    pub(crate) fn make(path: Option<&Path>, setup: &Setup) -> Result<Self, Problem> {
        if let Some(path) = path {
            fs::create_dir_all(path).map_err(|error| {
                Problem::new(format!("--svg {} cannot be made a folder: {error}.", path.display()))
            })?;
        }
        Ok(Self { path: path.map(Path::to_owned), values: setup.values_in_words() })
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
            .to_file(&self.values)
            .and_then(|svg| Ok(fs::write(folder.join(format!("{name}.svg")), svg)?));
        written.map_err(|error| {
            Error::Output(format!(
                "The charts could not be written to {}: {error}.",
                folder.display()
            ))
        })
    }
}
