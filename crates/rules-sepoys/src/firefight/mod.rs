//! Two units trade volleys until one falls back.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
