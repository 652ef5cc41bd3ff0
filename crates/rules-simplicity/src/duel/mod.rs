//! Two units fire and then fight until one routs.

pub(crate) mod about;
mod rules;
mod story;
pub(crate) mod values;
