//! Two armies meet on a table.

pub(crate) mod about;
mod judgement;
mod ready;
mod rules;
pub(crate) mod values;
