//! Two battalions in line trade volleys until one breaks.

pub(crate) mod about;
pub(crate) mod battalion;
pub(crate) mod log;
mod rules;
mod story;
pub(crate) mod values;
