//! Two sides that are made from one roster, as prices and the strongest army need them.

use sandtable_scenario::{Effort, Force, List, RUNS, SEED, Scenario, Setup};
use sandtable_words::Problem;

use crate::Metric;

/// Fails with the first of a setup's problems that lies outside these forces, whose lists a study sets itself.
pub(crate) fn check(setup: &Setup, forces: &[&Force]) -> Result<(), Problem> {
    setup.problems_beside(forces).next().cloned().map_or(Ok(()), Err)
}

pub(crate) fn share(setup: &Setup) -> Result<Metric, Problem> {
    Metric::share(setup).ok_or_else(|| {
        let names =
            Vec::from_iter(setup.forces().map(|(_, it)| format!("`end \"{}\"`", it.key)).take(2));
        Problem::new("The script does not say when each side wins.")
            .hint(format!("End with the winner’s name, as in {}.", names.join(" and ")))
    })
}

/// The batch that was asked for, or else the study's own.
pub(crate) fn runs(setup: &Setup, usual: u32) -> u32 {
    if setup.runs.value == setup.runs.default { usual.min(setup.runs()) } else { setup.runs() }
}

/// With choices, even a batch needs the solver, to find the best play.
pub(crate) fn effort_to_roll(setup: &Setup) -> Effort {
    if setup.aim.is_some() { Effort::Modest } else { Effort::None }
}

/// Dice of its own for each scenario keep their errors independent.
pub(crate) fn scenario(setup: &Setup, base: &Scenario, at: usize, runs: u32) -> Scenario {
    let mut scenario = base.clone();
    scenario.set(SEED, setup.seed().wrapping_add(at as u32).into());
    scenario.set(RUNS, runs.into());
    scenario
}

/// Each row's id and its name.
pub(crate) fn rows(setup: &Setup, list: &List, force: &Force) -> Vec<(String, String)> {
    let ids = list.rows(&setup.fields).map(|(id, _)| id.to_owned());
    match setup.field(&force.key) {
        Some(pick) => ids.map(|id| (id.clone(), pick.in_words(&id.as_str().into()))).collect(),
        None => ids.zip(force.copies(&setup.fields).map(|it| it.row_name().to_owned())).collect(),
    }
}

/// A scenario in which this army has nothing, so that a list need set only its own rows.
pub(crate) fn disband(setup: &Setup, army: &Force, scenario: &mut Scenario) {
    for copies in army.copies(&setup.fields) {
        scenario.unset(&copies.key);
        if copies.default != 0.into() {
            scenario.set(&copies.key, 0.into());
        }
    }
}
