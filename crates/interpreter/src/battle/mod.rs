//! A script's battle: the product's table and commanders, with the script's units and dice.

mod combat;
mod sequence;
mod troops;
mod values;

pub(crate) use values::plan;
