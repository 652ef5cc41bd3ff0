//! A report's measures as bar charts: the bars as data, and their drawing as SVG.

mod axis;
mod chart;
mod draw;
mod theme;

pub use chart::{Bar, Chart, Detail, Reading};
pub use draw::Drawing;
pub use theme::{Ink, Theme};
