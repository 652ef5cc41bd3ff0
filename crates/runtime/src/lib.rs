//! Jobs, batches and their scheduling: on the page's workers, or on the command line's threads.

mod batch;
mod files;
mod job;
mod pool;
mod probe;
mod published;
mod tasks;
mod threads;
mod trials;

pub use batch::Batch;
pub use files::read_file;
pub use job::{FileJob, FileReply, FromWorker, Job, Reply, ToWorker};
pub use pool::{Command, Pool, TICK_MS, WorkerId};
pub use probe::answer;
pub use tasks::start;
pub use threads::{roll_on_threads, survey_on_threads};
pub use trials::list_trials;
