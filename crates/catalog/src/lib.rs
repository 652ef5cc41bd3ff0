//! The built-in rulesets, and the way in to a script. A new ruleset is a line in `RULESETS`.

mod gallery;

use sandtable_engine::{Experiment, Game, Library};
use sandtable_import::Log;
use sandtable_interpreter::SCRIPTS;
use sandtable_report::Failure;
use sandtable_scenario::{About, Catalog, Ruleset, Scenario};
use sandtable_words::Problem;

pub use gallery::gallery;

type Entry = (fn() -> Ruleset, &'static [Experiment]);

const RULESETS: &[Entry] = &[
    (sandtable_rules_ordre_mixte::ruleset, sandtable_rules_ordre_mixte::EXPERIMENTS),
    (sandtable_rules_simplicity::ruleset, sandtable_rules_simplicity::EXPERIMENTS),
    (sandtable_rules_initiative::ruleset, sandtable_rules_initiative::EXPERIMENTS),
    (sandtable_rules_sepoys::ruleset, sandtable_rules_sepoys::EXPERIMENTS),
    (sandtable_rules_battle_cards::ruleset, sandtable_rules_battle_cards::EXPERIMENTS),
];

/// The reader of an experiment's own log. It is apart from `RULESETS`, so that reading files links no rules.
pub fn log(experiment: &str) -> Option<Box<dyn Log>> {
    match experiment {
        "ordre-mixte/firefight" => {
            Some(Box::new(sandtable_rules_ordre_mixte::ScriptLog::default()))
        }
        _ => None,
    }
}

pub fn rulesets() -> Vec<Ruleset> {
    RULESETS.iter().map(|(ruleset, _)| ruleset()).collect()
}

/// What the page's picker needs. Each ruleset's worker tells the page the rest.
pub fn list() -> Catalog {
    let mut rulesets = rulesets();
    for about in rulesets.iter_mut().flat_map(|ruleset| &mut ruleset.experiments) {
        (about.rules, about.notes, about.presets) = Default::default();
    }
    Catalog { rulesets, gallery: gallery() }
}

fn experiments() -> Vec<Experiment> {
    RULESETS.iter().flat_map(|(_, experiments)| *experiments).copied().collect()
}

pub fn about(experiment: &str) -> Result<About, Problem> {
    experiments().as_slice().about(experiment)
}

/// Fails for an unknown experiment or a mistake in a script. Bad values are in the game's setup.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    if scenario.rules.is_some() || scenario.experiment == Scenario::DICE {
        SCRIPTS.open(scenario)
    } else {
        experiments().as_slice().open(scenario)
    }
}

/// The same game as a script, whose defaults are the scenario's values.
pub fn transcribe(scenario: &Scenario) -> Result<Scenario, Failure> {
    let game = open(scenario)?;
    game.check()?;
    let script = game.setup().as_script().ok_or_else(|| {
        let has_one =
            |id: &&str| open(&Scenario::new(id)).is_ok_and(|game| game.setup().script.is_some());
        let ids = Vec::from_iter(experiments().iter().map(|it| it.id).filter(has_one));
        Problem::new(format!("There is no script of {}.", scenario.experiment))
            .hint(format!("These have one: {}.", ids.join(", ")))
    })?;
    Ok(SCRIPTS.transcribe(&script)?)
}

/// Every ruleset, and the language.
pub struct Everything;

impl Library for Everything {
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem> {
        open(scenario)
    }

    fn open_without_form(&self, scenario: &Scenario) -> Result<Game, Problem> {
        if scenario.rules.is_some() { SCRIPTS.open_without_form(scenario) } else { open(scenario) }
    }

    fn abouts(&self) -> Vec<About> {
        experiments().as_slice().abouts()
    }
}

/// The rules that the page's worker for this ruleset holds.
pub fn library(ruleset: &str) -> Option<&'static dyn Library> {
    let built_in = RULESETS.iter().find(|(about, _)| about().id == ruleset);
    built_in
        .map(|(_, experiments)| experiments as _)
        .or((ruleset == Scenario::SCRIPT).then_some(&SCRIPTS as _))
}
