//! Times each experiment's default and some larger solves natively, and prints JSON for `./dev bench`.

use std::hint::black_box;
use std::time::Instant;

use sandtable_report::Failure;
use sandtable_scenario::Scenario;
use serde_json::{Value, json};

/// Enough to outlast a busy moment of the machine.
const SOLVES: usize = 201;

fn median_seconds(times: usize, work: impl Fn() -> Result<(), Failure>) -> Result<f64, Failure> {
    let mut seconds = vec![];
    for _ in 0..times {
        let started = Instant::now();
        work()?;
        seconds.push(started.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[times / 2])
}

/// With both `keys` at `value`. The chance is given so that it can be checked.
fn timed_solve(
    mut scenario: Scenario,
    keys: [&str; 2],
    value: u32,
    outcome: &str,
) -> Result<Value, Failure> {
    keys.into_iter().for_each(|key| scenario.set(key, value.into()));
    let solve = || sandtable_catalog::open(&scenario)?.solve().finish();
    let ms = median_seconds(SOLVES, || solve().map(drop))? * 1e3;
    Ok(json!({ "ms": ms, "p": solve()?.outcomes[outcome].p }))
}

fn main() -> Result<(), Failure> {
    let mut all = serde_json::Map::new();
    for about in sandtable_catalog::rulesets().into_iter().flat_map(|r| r.experiments) {
        let mut scenario = Scenario::new(&about.id);
        let default = sandtable_catalog::open(&scenario)?;
        let runs = default.setup().runs() * if default.is_only_rolled() { 2 } else { 20 };
        scenario.set("runs", runs.into());
        // Both times include reading the values and building the rules.
        let solve = median_seconds(SOLVES, || {
            black_box(sandtable_catalog::open(&scenario)?.solve().finish()?);
            Ok(())
        });
        let solve = if default.is_only_rolled() { None } else { Some(solve? * 1e3) };
        let batch = median_seconds(5, || {
            let game = sandtable_catalog::open(&scenario)?;
            black_box(sandtable_runtime::roll_on_threads(&game, 1, |_| {})?);
            Ok(())
        })?;
        all.insert(about.id, json!({ "solve_ms": solve, "rate": f64::from(runs) / batch }));
    }
    let gallery = sandtable_catalog::gallery();
    let script = |id: &str| {
        Scenario::script(gallery.iter().find(|it| it.id == id).map_or("", |it| &it.rules))
    };
    let cohesion_10 =
        timed_solve(Scenario::new("ordre-mixte/firefight"), ["a.cl", "b.cl"], 10, "a")?;
    let long_duel =
        timed_solve(script("musket-duel"), ["french.cl", "russian.cl"], 50, "French hold")?;
    let risk = timed_solve(script("risk"), ["attackers", "defenders"], 10, "Taken")?;
    println!(
        "{}",
        json!({ "experiments": all, "cohesion_10": cohesion_10, "long_duel": long_duel, "risk": risk })
    );
    Ok(())
}
