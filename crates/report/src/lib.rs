//! What is answered: tallies, intervals, reports and replays, and their wording for a page or a post.

mod contradiction;
mod convolution;
mod dice_list;
mod failure;
mod figure;
mod headline;
mod histogram;
mod interval;
mod post;
mod published;
mod report;
mod roll_call;
mod scene;
mod story;
mod tally;
mod track;

pub use contradiction::contradiction;
pub use convolution::{Chances, convolve, merged};
pub use dice_list::{DiceList, Entry};
pub use failure::Failure;
pub use figure::Figure;
pub use headline::Headline;
pub use histogram::{Cell, Histogram, Weight};
pub use interval::Z;
pub use post::{Markup, Post};
pub use published::Checked;
pub use report::{Breaks, Chance, Method, Percentiles, Report, Solution, Spread};
pub use roll_call::RollCall;
pub use scene::{Piece, Scene, Status, Stroke};
pub use story::{CardRow, Event, Look, Roll, ShownCard, Story};
pub use tally::{Count, Tally};
pub use track::{Course, MAX_TRACKED_TURNS, Track};
