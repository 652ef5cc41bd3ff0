//! `prices` and `strongest`: what a roster's units should cost, and the best list within a cap.

use sandtable_charts::Picture;

use sandtable_studies::{Price, Prices, Strongest};
use sandtable_words::{Problem, number};
use serde_json::{Map, Value, json};

use super::{answer, opening};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::Folder;
use crate::table::table;
use crate::target::Target;

/// A problem with a study's setting is mended by the flag of that name.
fn with_the_flag(mut problem: Problem) -> Problem {
    problem.key = problem.key.map(|key| key.replace("study.", "--"));
    problem
}

pub(crate) fn prices(
    Target { game, mut study, .. }: Target,
    [number_of, units]: [Option<String>; 2],
    (how, as_csv): (&How, bool),
    options: &Options,
) -> Result<String, Error> {
    (study.number, study.units) = (number_of.or(study.number), units.or(study.units));
    let setup = game.setup();
    let plan = Prices::new(setup, &study).map_err(with_the_flag)?;
    let folder = Folder::make(how.svg.as_deref(), setup)?;
    let found = plan.finding(&answer(&plan, how.sample, options));
    if found.prices.iter().all(|price| price.fair.is_none()) {
        return Err(Problem::new(found.sentences().join(" ")).into());
    }
    folder.write("prices", || Picture::of_prices(&found))?;
    if let (true, Some((list, _))) = (as_csv, setup.rivals()) {
        let priced = sandtable_catalog::open(&setup.scenario().with(found.applied))?;
        return Ok(crate::roster::print(priced.setup(), &list.key)?);
    }
    if options.json {
        let worth = Value::from_iter(
            found.worths.iter().map(|it| json!({ "column": it.column, "factor": it.factor })),
        );
        return crate::json(&json!({
            "method": found.method.method(),
            "prices": found.prices,
            "pairs": found.pairs,
            "counters": found.counters,
            "columns": worth,
            "sizes": found.sizes,
        }));
    }
    let row = |price: &Price| {
        let cells = [price.now.map(number), price.fair.map(Price::in_words), price.range()];
        let [now, fair, range] = cells.map(|cell| cell.unwrap_or("–".to_owned()));
        [price.name.clone(), now, fair, range]
    };

    Ok(found.sentences().join("\n")
        + &format!("\n{}.\n\n", found.method.label())
        + &table(["Unit", "Now", "Fair", "Range"], found.prices.iter().map(row)))
}

pub(crate) fn strongest(
    Target { game, study, .. }: Target,
    side: Option<String>,
    options: &Options,
) -> Result<String, Error> {
    // Rules that take a side as a list of models can take an army as they are.
    let of_units =
        game.setup().rivals().is_some_and(|(_, sides)| sides.iter().all(|it| !it.is_an_army));
    let game = match sandtable_scenario::army_script(game.setup())
        .filter(|(_, is_the_same)| of_units && *is_the_same)
    {
        Some((armies, _)) => sandtable_catalog::open(&armies)?,
        None => game,
    };
    let plan = Strongest::new(game.setup(), side.or(study.side).as_deref())?;
    let found = plan.finding(&answer(&plan, false, options));
    let Some(share) = found.share else {
        return Err(Problem::new(found.sentences().concat()).into());
    };
    if !options.json {
        return Ok(opening(found.sentences(), found.method));
    }
    crate::json(&json!({
        "army": Map::from_iter(found.army.iter().map(|(id, _, copies)| (id.clone(), json!(copies)))),
        "points": sandtable_scenario::Value::from(found.points),
        "share": share.value,
        "margin": share.margin(),
        "tried": found.tried,
        "exhaustive": found.is_exhaustive,
        "method": found.method.method(),
    }))
}
