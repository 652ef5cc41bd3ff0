//! The studies, run on the built-in rules.

#![allow(clippy::unwrap_used)]

mod armies;
mod balance;
mod compare;
mod headlines;
mod luck;
mod prices;
mod reading;
mod rosters;
mod sheets;
mod shown;
mod strongest;
mod sweep;
mod visitor;

use sandtable_engine::Game;
use sandtable_import::reading::Answer;
use sandtable_report::Report;
use sandtable_scenario::{Link, Scenario, Study};
use sandtable_studies::{Results, StudyPlan, StudyRun};
use sandtable_words::Problem;

const FIREFIGHT: &str = "ordre-mixte/firefight";

/// Takes a link's part after `#v1/`.
fn open(link: &str) -> (Game, Study) {
    let Link { scenario, study, .. } = Link::read(&format!("#v1/{link}")).unwrap();
    let game = sandtable_catalog::open(&scenario).unwrap();
    game.check().unwrap();
    (game, study)
}

fn firefight(query: &str) -> (Game, Study) {
    open(&format!("{FIREFIGHT}?{query}"))
}

fn solve(scenario: &Scenario) -> Report {
    sandtable_catalog::open(scenario).unwrap().solve().finish().unwrap()
}

fn chance_of_a(query: &str) -> f64 {
    solve(&firefight(query).0.setup().scenario()).outcomes["a"].p
}

fn study_run(plan: &dyn StudyPlan, must_roll: bool) -> StudyRun {
    sandtable_runtime::study_on_threads(
        &sandtable_catalog::Everything,
        plan,
        StudyRun::new(plan).rolling(must_roll),
        2,
        |_| {},
    )
}

fn read_sheet(
    game: &Game,
    bytes: impl Into<Vec<u8>>,
    answers: &[Answer],
) -> Result<Results, Problem> {
    let (setup, file) = (game.setup(), Box::new(std::io::Cursor::new(bytes.into())));
    sandtable_studies::read_results(
        setup,
        sandtable_catalog::log(&setup.experiment),
        file,
        answers,
        3,
    )
}

/// A file in `tests/faults`.
fn fault(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A file in `tests/rosters`.
fn of_rosters(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/rosters/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn script(rules: &str, values: &[(&str, &str)]) -> Game {
    let mut scenario = Scenario::script(rules);
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    sandtable_catalog::open(&scenario).unwrap()
}

const SKIRMISH: &str = include_str!("../../../../tests/rosters/skirmish.rules");
const ARMIES: &str = include_str!("../../../../tests/rosters/armies.rules");

fn experiments() -> impl Iterator<Item = String> {
    sandtable_catalog::rulesets()
        .into_iter()
        .flat_map(|ruleset| ruleset.experiments)
        .map(|about| about.id)
}
