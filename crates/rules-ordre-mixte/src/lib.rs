//! Ordre Mixte: Napoleon's Gambit, by Gene. An unofficial model of its musketry.

mod firefight;
mod musketry;

use sandtable_engine::{Experiment, Library};
use sandtable_scenario::Ruleset;

pub use firefight::log::ScriptLog;

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("ordre-mixte/firefight", firefight::about::about, firefight::values::plan),
    Experiment::new("ordre-mixte/musketry", musketry::about::about, musketry::values::plan),
];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "ordre-mixte".to_owned(),
        title: "Ordre Mixte: Napoleon’s Gambit".to_owned(),
        designer: "Gene".to_owned(),
        source: "the thread “To Hit or Not to Hit?” on the battleward.com forum, January 2025"
            .to_owned(),
        summary: "Napoleonic battalions trade volleys until one breaks.".to_owned(),
        experiments: EXPERIMENTS.abouts(),
    }
}
