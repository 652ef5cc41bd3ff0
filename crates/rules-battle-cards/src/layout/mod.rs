//! The sites that a game is dealt.

pub(crate) mod about;
mod rules;
pub(crate) mod values;
