//! One unit charges another.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
