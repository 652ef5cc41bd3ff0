//! Two armies meet on a table.

pub(crate) mod about;
mod ready;
mod rules;
pub(crate) mod values;
