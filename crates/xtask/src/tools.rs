//! Runs the build's tools, and checks what they write.

use std::error::Error;
use std::process::Command;

pub(crate) type Done<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) fn run(command: &mut Command) -> Done<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("{name} did not start: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{name} failed").into()) }
}

/// Fails if the tools no longer write what is looked for.
pub(crate) fn replace(text: &str, old: &str, new: &str) -> Done<String> {
    if text.contains(old) {
        Ok(text.replacen(old, new, 1))
    } else {
        Err(format!("{old} was not found").into())
    }
}
