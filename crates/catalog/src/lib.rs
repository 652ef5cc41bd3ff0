//! The built-in rulesets, and the way in to a script. A new ruleset is a line in `SHELF`.

mod gallery;

use sandtable_engine::{Experiment, Game};
use sandtable_import::Log;
use sandtable_report::Failure;
use sandtable_scenario::{About, Ruleset, Scenario};
use sandtable_words::Problem;

pub use gallery::gallery;

type Entry = (fn() -> Ruleset, &'static [Experiment]);

const SHELF: &[Entry] = &[
    (sandtable_rules_ordre_mixte::ruleset, sandtable_rules_ordre_mixte::EXPERIMENTS),
    (sandtable_rules_simplicity::ruleset, sandtable_rules_simplicity::EXPERIMENTS),
    (sandtable_rules_initiative::ruleset, sandtable_rules_initiative::EXPERIMENTS),
    (sandtable_rules_sepoys::ruleset, sandtable_rules_sepoys::EXPERIMENTS),
    (sandtable_rules_battle_cards::ruleset, sandtable_rules_battle_cards::EXPERIMENTS),
];

/// The reader of an experiment's own log. It is apart from `SHELF`, so that reading files links no rules.
pub fn log(experiment: &str) -> Option<Box<dyn Log>> {
    match experiment {
        "ordre-mixte/firefight" => {
            Some(Box::new(sandtable_rules_ordre_mixte::ScriptLog::default()))
        }
        _ => None,
    }
}

pub fn rulesets() -> Vec<Ruleset> {
    SHELF.iter().map(|(ruleset, _)| ruleset()).collect()
}

pub fn about(experiment: &str) -> Result<About, Problem> {
    find(experiment).map(|experiment| (experiment.about)())
}

/// Fails for an unknown experiment or a mistake in a script. Bad values are in the game's setup.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    if scenario.rules.is_some() {
        return sandtable_language::open(scenario);
    }
    open_built_in(scenario)
}

/// The same, for a caller that will show no form. A script's setup then has only the values given.
pub fn open_without_form(scenario: &Scenario) -> Result<Game, Problem> {
    if scenario.rules.is_some() {
        sandtable_language::open_without_form(scenario)
    } else {
        open_built_in(scenario)
    }
}

/// The same for a program that is to leave out the rules language.
pub fn open_built_in(scenario: &Scenario) -> Result<Game, Problem> {
    find(&scenario.experiment).map(|experiment| Game::new(scenario, experiment.plan))
}

/// What a bare address opens.
pub fn first_experiment() -> &'static str {
    SHELF[0].1[0].id
}

/// The same game as a script, whose defaults are the scenario's values.
pub fn transcribe(scenario: &Scenario) -> Result<Scenario, Failure> {
    let game = open(scenario)?;
    game.check()?;
    let script = scenario.rules.as_deref().or(game.script()).ok_or_else(|| {
        let has_one = |experiment: &&Experiment| {
            Game::new(&Scenario::new(experiment.id), experiment.plan).script().is_some()
        };
        let ids = Vec::from_iter(experiments().filter(has_one).map(|experiment| experiment.id));
        Problem::new(format!("There is no script of {}.", scenario.experiment))
            .hint(format!("These have one: {}.", ids.join(", ")))
    })?;
    let mut written = Scenario::script(&sandtable_language::transcribe(script, game.setup())?);
    (written.runs, written.seed) = (scenario.runs.clone(), scenario.seed.clone());
    Ok(written)
}

fn experiments() -> impl Iterator<Item = &'static Experiment> {
    SHELF.iter().flat_map(|(_, experiments)| *experiments)
}

fn find(id: &str) -> Result<&'static Experiment, Problem> {
    experiments().find(|experiment| experiment.id == id).ok_or_else(|| {
        Problem::unknown("experiment", id, &experiments().map(|e| e.id).collect::<Vec<_>>())
    })
}
