//! Errors and warnings as a terminal should show them.

use sandtable_words::Problem;
use unicode_width::UnicodeWidthStr;

/// A name may hold escape codes, which a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    let is_harmful = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    Vec::from_iter(text.split("\r\n").map(|line| line.replace(is_harmful, "\u{fffd}"))).join("\r\n")
}

/// Writes to standard error.
pub(crate) fn remark(level: &str, text: &str) {
    eprintln!("{level}: {}", harmless(text));
}

/// A script's mistake goes under its line, with carets.
pub(crate) fn in_place(problem: &Problem) -> String {
    /// Of a very long line, this much is shown on each side of the place.
    const REACH: usize = 100;
    let Some(excerpt) = &problem.excerpt else { return problem.to_string() };
    let printable = |c: char| {
        if c == '\t' {
            "    ".to_owned()
        } else if c.is_control() {
            " ".to_owned()
        } else {
            c.to_string()
        }
    };
    let part = |from: usize, count: usize| {
        excerpt.text.chars().skip(from).take(count).map(printable).collect::<String>()
    };
    let (start, width) = (excerpt.column as usize - 1, (excerpt.width as usize).min(REACH));
    let (before, marked) =
        (part(start.saturating_sub(REACH), start.min(REACH)), part(start, width));
    let (number, hint) =
        (excerpt.line.to_string(), problem.hint.as_ref().map(|hint| format!("\nhint: {hint}")));
    format!(
        "{}\n{number} | {before}{marked}{}\n{} | {}{}{}",
        problem.message,
        part(start + width, REACH),
        " ".repeat(number.len()),
        " ".repeat(before.width()),
        "^".repeat(marked.width().max(1)),
        hint.unwrap_or_default()
    )
}
