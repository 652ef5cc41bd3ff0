//! Shares jobs among the page's workers. It holds no worker itself, and tells its caller what to do.

mod pool;

pub use pool::{Command, Pool, TICK_MS, WorkerId};
