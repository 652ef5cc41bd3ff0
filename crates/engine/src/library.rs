//! A set of rules that scenarios can name: one ruleset, the rules language, or the whole catalog.

use sandtable_scenario::{About, Scenario};
use sandtable_words::Problem;

use crate::{Experiment, Game};

pub trait Library: Sync {
    /// Fails for an unknown experiment or a mistake in a script. Bad values are in the game's setup.
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem>;

    /// The same, for a caller that will show no form. The setup may then have only the values given.
    fn open_without_form(&self, scenario: &Scenario) -> Result<Game, Problem> {
        self.open(scenario)
    }

    /// Its built-in experiments.
    fn abouts(&self) -> Vec<About> {
        vec![]
    }

    fn about(&self, id: &str) -> Result<About, Problem> {
        find(&self.abouts(), |about| &about.id, id).cloned()
    }

    /// A script's scenario, with its values written into the script as the defaults.
    fn transcribe(&self, _scenario: &Scenario) -> Result<Scenario, Problem> {
        Err(Problem::new("These rules are no script."))
    }
}

fn find<'a, T>(all: &'a [T], id_of: fn(&T) -> &str, id: &str) -> Result<&'a T, Problem> {
    let unknown = || Problem::unknown("experiment", id, &Vec::from_iter(all.iter().map(id_of)));
    all.iter().find(|experiment| id_of(experiment) == id).ok_or_else(unknown)
}

impl Library for &[Experiment] {
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem> {
        find(self, |it| it.id, &scenario.experiment)
            .map(|experiment| Game::new(scenario, experiment.plan))
    }

    fn abouts(&self) -> Vec<About> {
        self.iter().map(|experiment| (experiment.about)(experiment.id.to_owned())).collect()
    }
}
