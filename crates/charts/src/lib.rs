//! Answers as pictures: what each spot says, and its drawing as SVG.

mod axis;
mod bars;
mod breaks;
mod cuts;
mod grid;
mod heat;
mod lines;
mod overlay;
mod pen;
mod picture;
mod rows;
mod studies;
mod theme;

pub use cuts::{Detail, Reading};
pub use pen::Area;
pub use picture::{Drawing, Headings, Key, Picture, Readout};
pub use theme::{Ink, Theme};
