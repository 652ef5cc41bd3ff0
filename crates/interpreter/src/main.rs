//! The web worker for scripts.

fn main() {
    sandtable_worker::serve(&sandtable_interpreter::Scripts);
}
