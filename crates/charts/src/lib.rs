//! Answers as pictures: what each spot says, and its drawing as SVG.

mod axis;
mod bars;
mod grid;
mod pen;
mod picture;
mod rows;
mod theme;

pub use bars::{Detail, Reading};
pub use pen::Area;
pub use picture::{Drawing, Key, Picture, Readout};
pub use theme::{Ink, Theme};
