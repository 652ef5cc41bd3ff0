//! Times an army's batch, prices against a sweep, and rosters of two sizes. Prints JSON for `./dev bench`.

use std::error::Error;
use std::io::Cursor;
use std::time::Instant;

use sandtable_catalog::{Everything, open};
use sandtable_runtime::{roll_on_threads, study_on_threads};
use sandtable_scenario::{Scenario, Study};
use sandtable_studies::{Prices, StudyPlan, StudyRun, Sweep};
use serde_json::{Value, json};

type Done<T> = Result<T, Box<dyn Error>>;

const SKIRMISH: &str = include_str!("../../../tests/rosters/skirmish.rules");
const ARMIES: &str = include_str!("../../../tests/rosters/armies.rules");

fn median_ms<T>(times: u32, work: impl Fn(u32) -> Done<T>) -> Done<f64> {
    let mut all = vec![];
    for nth in 0..times {
        let started = Instant::now();
        work(nth)?;
        all.push(started.elapsed().as_secs_f64() * 1e3);
    }
    all.sort_by(f64::total_cmp);
    Ok(all[all.len() / 2])
}

/// The rows run through every mixture of the columns' values.
fn sheet(rows: u32, mark: u32) -> String {
    let row = |nth: u32| {
        let (attacks, hit_on, wounds, save) =
            (1 + nth % 2, 3 + nth % 3, 1 + nth / 2 % 2, 4 + nth / 4 % 4);
        format!("Unit {mark}-{nth},10 pts,{attacks},{hit_on}+,{wounds},{save}+,\n")
    };
    "Unit,Pts,Attacks,Hit On,Wounds,Save,Traits\n".to_owned()
        + &String::from_iter((0..rows).map(row))
}

fn with_sheet(sheet: String) -> Done<Scenario> {
    let mut scenario = Scenario::script(SKIRMISH);
    let (game, file) = (open(&scenario)?, Box::new(Cursor::new(sheet)));
    scenario.set_list("units", &game.setup().lists[0].import(&game.setup().sides, file, &[])?.text);
    Ok(scenario)
}

fn prices_and_sweep(scenario: &Scenario) -> Done<Value> {
    let time = |plan: &dyn StudyPlan| {
        median_ms(1, |_| Ok(study_on_threads(&Everything, plan, StudyRun::new(plan), 1, |_| {})))
    };
    let everyone =
        Study { over: Some("red".to_owned()), by: Some("blue".to_owned()), ..Study::default() };
    let game = open(scenario)?;
    let (prices, sweep) =
        (Prices::new(game.setup(), &everyone)?, Sweep::new(game.setup(), &everyone)?);
    Ok(json!({ "prices_ms": time(&prices)?, "sweep_ms": time(&sweep)? }))
}

/// From the sheet's bytes to one exact fight. New names each time keep the reading in what is timed.
fn read_and_answer(rows: u32) -> Done<f64> {
    median_ms(31, |nth| Ok(open(&with_sheet(sheet(rows, nth))?)?.solve().finish()?))
}

fn main() -> Done<()> {
    let armies = open(&Scenario::script(ARMIES))?;
    let ms = median_ms(5, |_| Ok(roll_on_threads(&armies, 1, |_| {})?))?;
    let report =
        sandtable_report::Report::sampled(armies.setup(), &roll_on_threads(&armies, 1, |_| {})?);
    let figures = json!({
        "armies": { "rate": f64::from(armies.setup().runs()) / ms * 1e3, "p": report.and_then(|it| it.chance("red")) },
        "five": prices_and_sweep(&Scenario::script(SKIRMISH))?,
        "twenty_four": prices_and_sweep(&with_sheet(sheet(24, 0))?)?,
        "roster": with_sheet(sheet(24, 0))?.get("units"),
        "fifty_ms": read_and_answer(50)?,
        "five_hundred_ms": read_and_answer(500)?,
    });
    println!("{figures}");
    Ok(())
}
