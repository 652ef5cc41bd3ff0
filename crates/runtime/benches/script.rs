//! Times the exact answer of the script that is named, and prints JSON for `./dev bench`.

use std::error::Error;
use std::time::Instant;

use sandtable_scenario::Scenario;
use serde_json::json;

const MOST_SOLVES: usize = 101;
const ENOUGH_SECONDS: f64 = 1.0;

/// The most that this process has held, where Linux says so.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().find(|it| it.ends_with(".rules")).ok_or("name a .rules file")?;
    let (rules, mut seconds) = (std::fs::read_to_string(path)?, vec![]);
    let solved = loop {
        // A new comment each time keeps the reading of the script in what is timed.
        let scenario = Scenario::script(&format!("{rules}\n# {}", seconds.len()));
        let started = Instant::now();
        let solved = sandtable_catalog::open(&scenario)?.solve().finish();
        seconds.push(started.elapsed().as_secs_f64());
        if seconds.len() == MOST_SOLVES || seconds.iter().sum::<f64>() > ENOUGH_SECONDS {
            break solved;
        }
    };
    seconds.sort_by(f64::total_cmp);
    let ms = seconds[seconds.len() / 2] * 1e3;
    println!("{}", json!({ "ms": ms, "megabytes": peak_megabytes(), "report": solved.ok() }));
    Ok(())
}
