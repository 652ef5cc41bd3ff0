//! A battalion fires for some minutes: how many balls hit, and how many kill?

pub(crate) mod about;
mod rules;
mod story;
pub(crate) mod values;
