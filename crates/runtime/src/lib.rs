//! Jobs, batches and their scheduling: on the page's workers, or on the command line's threads.

mod batch;
mod files;
mod job;
mod pool;
mod published;
mod study_points;
mod tasks;
mod threads;
mod trials;

pub use batch::Batch;
pub use files::read_file;
pub use job::{FileJob, FileReply, FromWorker, Job, Reply, ToWorker};
pub use pool::{Command, Pool, TICK_MS, WorkerId};
pub use study_points::answer;
pub use tasks::start;
pub use threads::{roll_on_threads, study_on_threads};
pub use trials::list_trials;
