//! Two armies meet on a table, and act a card at a time.

pub(crate) mod about;
mod combat;
mod generals;
mod ready;
mod rules;
pub(crate) mod values;
