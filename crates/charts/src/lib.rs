//! Answers as pictures: what each spot says, and its drawing as SVG.

mod axis;
mod bars;
mod breaks;
mod chart;
mod cuts;
mod grid;
mod heat;
mod lines;
mod overlay;
mod pen;
mod picture;
mod play_map;
mod prices;
mod readouts;
mod rows;
mod studies;
mod theme;
mod tracks;

pub use chart::{Headings, Key, Readout};
pub use cuts::{Detail, Reading};
pub use pen::Area;
pub use picture::{Drawing, Picture};
pub use theme::{Ink, Theme};
