//! One side goes on, bound after bound, until it loses the initiative.

pub(crate) mod about;
mod rules;
pub(crate) mod values;
