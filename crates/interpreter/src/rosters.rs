//! Opens a script that has rosters, with the rows that a scenario gives them.

use std::sync::Arc;

use sandtable_compiler::Values;
use sandtable_engine::Plan;
use sandtable_language::{Rosters, Script};
use sandtable_scenario::{Force, Form, Listed};
use sandtable_words::{Problem, number};

use crate::parts::Parts;
use crate::plan::{plan, written};
use crate::read::{Loaded, read_once};

pub(crate) fn plan_with_rosters(
    parts: &Parts,
    text: &Arc<str>,
    own: &Loaded,
    form: &mut Form,
) -> Plan {
    let checked = &own.0.checked;
    let rows =
        Vec::from_iter(checked.rosters.iter().map(|it| form.list(it.list.clone(), &it.default)));
    let is_a_roster = |name: &str| checked.rosters.iter().any(|it| it.list.key == name);
    let is_changed = form.given_keys().any(|key| key.split('.').next().is_some_and(is_a_roster));
    let given = (is_changed && !rows.iter().any(Vec::is_empty))
        .then(|| read_once(text, Rosters::Given(checked, &rows)));
    let loaded = match given {
        Some(Ok(loaded)) => loaded,
        Some(Err(problem)) => {
            let message = format!("The script cannot take these rows. {problem}");
            form.refuse(&checked.rosters[0].list.key, Problem::new(message));
            own.clone()
        }
        None => own.clone(),
    };
    let ((plan, values), script) = (plan(parts, &loaded, form, true), &loaded.0);
    let mut written = written(script);
    for roster in &script.checked.rosters {
        let is_chosen = |force: &Force| match force.is_an_army {
            true => {
                form.given_keys().any(|key| force.owns(key) && key != force.key_of(Force::LIMIT))
            }
            false => form.given_keys().any(|key| key == force.key),
        };
        let forces = Vec::from_iter(roster.list.roster.iter().flat_map(|it| &it.forces));
        let lacks = roster
            .lacks
            .iter()
            .filter(|(key, _)| !forces.iter().any(|it| it.key == *key && is_chosen(it)))
            .filter(|(key, _)| !form.given_keys().any(|given| given == key));
        written.warnings.extend(lacks.map(|(_, lack)| script.source.problem(lack.clone())));
        let points = form.points_in(&roster.list.key);
        for army in forces.into_iter().filter(|it| it.is_an_army) {
            if let Some(problem) = fault_in(army, script, &values, points.as_deref()) {
                form.refuse(&army.key, problem);
            }
        }
    }
    form.written(written);
    plan
}

/// Why an army cannot fight.
fn fault_in(
    army: &Force,
    script: &Script,
    values: &Values,
    points: Option<&[f64]>,
) -> Option<Problem> {
    let numbers = |listed: Listed| {
        let all = script.checked.inputs.iter().zip(&values.words);
        all.filter(move |(it, _)| it.listed == Some(listed) && army.owns(&it.key))
            .map(|(_, it)| *it as f64)
    };
    let (label, limit) = (&army.label, numbers(Listed::Limit).next());
    let cost = points
        .map(|points| numbers(Listed::Copies).zip(points).map(|(n, each)| n * each).sum::<f64>());
    Some(match (limit, cost) {
        _ if numbers(Listed::Copies).all(|copies| copies == 0.0) => {
            Problem::new(format!("The army {label} has no units."))
                .hint("Give it some copies of a row.")
        }
        (Some(_), None) => {
            Problem::new(format!("The army {label} has a limit, but the roster has no points."))
                .hint("Give the roster a column called points, or take `up to` out of the script.")
        }
        (Some(limit), Some(cost)) if !Force::affords(limit, cost) => {
            let [cost, limit] = [cost, limit].map(number);
            Problem::new(format!(
                "The army {label} costs {cost} points, over its limit of {limit}."
            ))
        }
        _ => return None,
    })
}
