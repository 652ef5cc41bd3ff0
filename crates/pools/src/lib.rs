//! In a solve, a script's pool is a hidden list: it stands for dice that nothing has looked at yet.
//!
//! What the script does with one becomes a form of the engine's `Pool`, or a question about it.
//! Any other use reveals its items, and the script goes on with a plain list.

mod builtins;
mod hidden;
mod loops;
mod reader;

pub use hidden::Hidden;
pub use reader::{Halt, Look, Reader};
