//! Two battalions fight hand to hand.

pub(crate) mod about;
pub(crate) mod fighter;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
