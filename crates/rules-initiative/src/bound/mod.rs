//! The active side fires, to keep the initiative.

pub(crate) mod about;
pub(crate) mod arm;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
