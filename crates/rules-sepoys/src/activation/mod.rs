//! The cards of both armies are shuffled together and turned one by one.

pub(crate) mod about;
mod rules;
mod story;
pub(crate) mod values;
