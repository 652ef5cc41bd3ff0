//! One unit takes nerve tests in a row.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
