//! A report's measures as bar charts: the bars as data, and their drawing as SVG.

mod axis;
mod chart;
mod draw;
mod theme;

pub use chart::{Bar, Chart, Detail, Reading, Series};
pub use draw::{Drawing, Geometry};
pub use theme::{Ink, Theme};
