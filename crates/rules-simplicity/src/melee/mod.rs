//! Two units fight one melee.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
pub(crate) mod verdict;
