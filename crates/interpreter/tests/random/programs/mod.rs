//! Seeded random programs, each with the answer that a naive oracle gives.

mod collections;
mod generate;
mod grammar;
mod numbers;
mod oracle;
mod pools;
mod statements;

pub(crate) use generate::Generator;
pub(crate) use oracle::{Endings, Verdict};
pub(crate) use statements::TRACKED;
