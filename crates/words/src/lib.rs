//! Plain English for every other crate: numbers, nouns, verbs, error messages and CSV cells.

pub mod csv;
pub mod grammar;
mod noun;
mod numbers;
mod problem;
mod text;
mod typed_number;

pub use noun::{Noun, odds, range};
pub use numbers::{between, decimal, grouped, number, percent, percent_to, places_for, several};
pub use problem::{Excerpt, Fix, Problem, nearest};
pub use text::{as_a_text, capitalised, escape_html, listed, plain, quoted};
pub use typed_number::{BadNumber, read_number, read_within};
