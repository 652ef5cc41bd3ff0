//! The built-in rulesets. A new one is a line in `SHELF`.

use sandtable_engine::{Experiment, Game};
use sandtable_model::{About, Problem, Ruleset, Scenario};

type Entry = (fn() -> Ruleset, &'static [Experiment]);

/// The first experiment of the first ruleset is what a bare address opens.
const SHELF: &[Entry] = &[
    (sandtable_rules_ordre_mixte::ruleset, sandtable_rules_ordre_mixte::EXPERIMENTS),
    (sandtable_rules_simplicity::ruleset, sandtable_rules_simplicity::EXPERIMENTS),
    (sandtable_rules_initiative::ruleset, sandtable_rules_initiative::EXPERIMENTS),
    (sandtable_rules_sepoys::ruleset, sandtable_rules_sepoys::EXPERIMENTS),
];

pub fn rulesets() -> Vec<Ruleset> {
    SHELF.iter().map(|(ruleset, _)| ruleset()).collect()
}

pub fn about(experiment: &str) -> Result<About, Problem> {
    find(experiment).map(|experiment| (experiment.about)())
}

/// Fails only for an unknown experiment. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    find(&scenario.experiment).map(|experiment| Game::new(scenario, experiment.plan))
}

fn find(id: &str) -> Result<&'static Experiment, Problem> {
    let all = || SHELF.iter().flat_map(|(_, experiments)| *experiments);
    all()
        .find(|experiment| experiment.id == id)
        .ok_or_else(|| Problem::unknown("experiment", id, &all().map(|e| e.id).collect::<Vec<_>>()))
}
