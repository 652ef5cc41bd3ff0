//! The web worker for these rules.

fn main() {
    sandtable_worker::serve(&sandtable_rules_ordre_mixte::EXPERIMENTS);
}
