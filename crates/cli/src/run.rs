//! `run`: a report, sampled or exact.

use std::path::PathBuf;

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_engine::Game;
use sandtable_report::{Figure, Headline, Report, RollCall};
use sandtable_scenario::{Measure, Outcome, Rate, Scale};
use sandtable_words::{Problem, capitalised, decimal, grouped};

use crate::args::Options;
use crate::choices::{self, patiently};
use crate::error::Error;
use crate::output::{Folder, progress_bar};
use crate::table::table;

/// The batch that an exact answer is held to. It shows a chance that is 3 points out.
pub(crate) const TRIALS_TO_CHECK: u32 = 20_000;

pub(crate) fn run(
    game: &Game,
    exact: bool,
    svg: Option<PathBuf>,
    options: &Options,
) -> Result<String, Error> {
    let (folder, setup) = (Folder::make(svg.as_deref(), game.setup())?, game.setup());
    patiently(game.prepare())?;
    let report =
        if exact { game.solve_and_check(TRIALS_TO_CHECK).finish()? } else { roll(game, options)? };
    folder.write("outcomes", || Some(Picture::of_outcomes(setup, (&report, None))))?;
    folder.write("breaks", || Picture::of_breaks(setup, &report))?;
    folder.write("turn-by-turn", || Picture::of_tracks(setup, &report))?;
    for rates in &setup.rates {
        folder.write(&rates.key, || Some(Picture::of_rates(setup, rates, &report)))?;
    }
    for measure in setup.measures.iter().filter(|measure| measure.scale != Scale::Minor) {
        folder.write(&measure.key, || {
            Picture::of_measure(setup, measure, (&report, None), Reading::Exactly, Detail::FILE)
        })?;
    }
    let advice = choices::advice(game, &folder)?;
    if !options.json {
        return Ok(as_text(game, &report) + &choices::as_text(setup, &report, advice.as_ref()));
    }
    let mut all = crate::json::report(&report);
    advice.into_iter().for_each(|advice| all["choices"] = crate::json::choices(&advice));
    crate::json(&all)
}

pub(crate) fn roll(game: &Game, options: &Options) -> Result<Report, Error> {
    let bar = progress_bar(game.setup().runs().into());
    let tally = sandtable_runtime::roll_on_threads(game, options.threads(), |done| {
        bar.set_position(done.into())
    });
    bar.finish_and_clear();
    Ok(Report::sampled(game.setup(), &tally?).ok_or_else(|| Problem::new("Nothing was rolled."))?)
}

fn as_text(game: &Game, report: &Report) -> String {
    let setup = game.setup();
    let headline = Headline::new(setup, report).map(|h| h.to_string()).unwrap_or_default();
    let method = match report.runs {
        Some(runs) => format!(
            "{} rolled with seed {}. ± is the 95% margin{}.",
            setup.trial.count(runs),
            setup.seed(),
            if game.is_only_rolled() || report.is_by_look_ahead() {
                ""
            } else {
                "; --exact solves it instead"
            }
        ),
        None => "Exact.".to_owned(),
    };
    let outcome = |Outcome { key, label, .. }: &Outcome| {
        let p = report.outcomes[key].p;
        let chance = match report.runs {
            None if (1e-5..1.0 - 1e-5).contains(&p) => format!("{}%", decimal(p * 100.0, 4)),
            _ => Figure::chance(report, key).to_string(),
        };
        [key.clone(), label.clone(), chance]
    };
    let measure = |measure @ Measure { key, label, .. }: &Measure| {
        if measure.scale == Scale::YesNo {
            let chance = Figure::of_measure(measure, report).to_string();
            return [key.as_str(), label, &chance, "", "", ""].map(str::to_owned);
        }
        let spread = &report.measures[key];
        let mean = match report.runs {
            None => decimal(spread.mean, 3),
            Some(_) => Figure::mean(spread).to_string(),
        };
        let at = spread.percentiles;
        let [low, middle, high] = [at.p5, at.p50, at.p95].map(|value| measure.in_words(value));
        [key.clone(), label.clone(), mean, low, middle, high]
    };
    let mut text = format!("{headline}\n{method}\n\n")
        + &table(["Outcome", "", "Chance"], setup.outcomes.iter().map(outcome));
    let mut averaged = setup.measures.iter().filter(|measure| measure.has_mean()).peekable();
    if averaged.peek().is_some() {
        text += &table(["Measure", "", "Mean", "5%", "Median", "95%"], averaged.map(measure));
    }
    for measure in setup.measures.iter().filter(|measure| matches!(measure.scale, Scale::Names(_)))
    {
        let row = |&(value, p): &(i64, f64)| {
            [measure.in_words(value), Figure::share(report.runs, p, None).to_string()]
        };
        text += &table(
            [&measure.label, "Chance"],
            report.measures[&measure.key].distribution.iter().map(row),
        );
    }
    if let Some(first) = report.tracks.values().next() {
        let head = ["After turn".to_owned()]
            .into_iter()
            .chain(setup.tracks.iter().map(Measure::mean_label));
        let row = |turn: usize| {
            let means = report.tracks.values().map(|course| decimal(course.means[turn], 3));
            Vec::from_iter([grouped(turn as i64 + 1)].into_iter().chain(means))
        };
        text += &crate::table::headed(head.collect(), (0..first.turns_worth_showing()).map(row));
    }
    for rates in &setup.rates {
        let row =
            |rate: &Rate| Some([rate.label.clone(), Figure::of_rate(rate, report)?.1.to_string()]);
        let rows = rates.rows.iter().filter_map(row);
        text += &format!("{}\n{}", rates.note, table([&rates.title, ""], rows));
    }
    if let Some(map) = &setup.map {
        let row = |row: RollCall| {
            let side = setup.sides[row.side].clone().unwrap_or_default();
            let (survives, damage) = (row.survives.to_string(), row.damage_done.to_string());
            [side, row.name, row.copies.to_string(), survives, damage]
        };
        let damage = format!("{} inflicted, each", capitalised(&map.damage.many));
        text += &table(
            ["Side", "Unit", "Copies", "Survives", &damage],
            RollCall::of(setup, report).into_iter().map(row),
        );
        text +=
            "All of this depends on how the commanders play. docs/battles.md says what they do.";
    }
    text
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use sandtable_engine::{D6, Dice, Fault, Measures, Plan, Rules, Step, Task};
    use sandtable_report::Failure;
    use sandtable_scenario::{Effort, Scenario, Tone};
    use sandtable_studies::Keep;
    use sandtable_words::Noun;

    use super::*;
    use crate::args::Cli;

    struct HitsOn(u32);

    impl Rules for HitsOn {
        type State = ();

        fn start(&self) {}

        fn step(&self, (): &mut (), dice: &mut impl Dice) -> Result<Step, Fault> {
            Ok(Step::End(usize::from(dice.roll(D6) < self.0)))
        }

        fn measure(&self, (): &(), _: u32, _: &mut impl Measures) -> Result<(), Fault> {
            Ok(())
        }
    }

    impl sandtable_engine::Divisible for HitsOn {}

    #[test]
    fn a_solver_with_a_fault_put_in_loses_its_answer() {
        let game = Game::new(&Scenario::new("toy"), |_| {
            Plan::compiled(HitsOn(6), HitsOn(6), HitsOn(1), Noun::new("shot", "shots"))
                .outcomes(["Hit", "Miss"].map(|key| Outcome::new(key, key, Tone::Level)))
        });
        let options = Cli::parse_from(["sandtable", "list"]).options;
        assert!(matches!(
            run(&game, true, None, &options),
            Err(Error::Question(Failure::Withdrawn(_)))
        ));
        let point = Task::new(sandtable_runtime::answer(game, Keep::Means, Effort::Modest))
            .finish()
            .unwrap();
        assert!(
            point.is_withdrawn
                && point.report.runs.is_some()
                && point.report.outcomes["Hit"].p < 0.2
        );
    }
}
