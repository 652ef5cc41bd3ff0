//! Two armies meet on a table, and a side that keeps hitting keeps moving.

pub(crate) mod about;
mod combat;
mod fire;
mod ready;
mod rules;
pub(crate) mod values;
