//! Answers some of a study's scenarios, one after another.

use std::task::Poll;

use sandtable_engine::{Game, Task};
use sandtable_model::{Failure, Keep, Point, Probe, Problem, Report, Scenario, Span};

pub(crate) fn probe(
    Probe { scenarios, keep, must_roll }: Probe,
) -> Task<Vec<Result<Point, String>>> {
    let mut scenarios = scenarios.into_iter();
    let (mut running, mut points) = (None::<Task<Point>>, vec![]);
    Task::new(move |steps| {
        let progress = match (&mut running, scenarios.as_slice()) {
            (Some(task), _) => task.advance(steps),
            (None, []) => return Ok(Poll::Ready(std::mem::take(&mut points))),
            (None, [next, ..]) => {
                answer(next, keep, must_roll).and_then(|task| running.insert(task).advance(steps))
            }
        };
        match progress {
            Ok(Poll::Pending) => return Ok(Poll::Pending),
            Ok(Poll::Ready(point)) => points.push(Ok(point)),
            Err(failure) => points.push(Err(failure.to_string())),
        }
        running = None;
        scenarios.next();
        Ok(Poll::Pending)
    })
}

fn answer(scenario: &Scenario, keep: Keep, must_roll: bool) -> Result<Task<Point>, Failure> {
    let game = sandtable_catalog::open(scenario)?;
    let setup = (keep == Keep::Everything).then(|| Box::new(game.setup().clone()));
    let report = match game.solve() {
        Ok(solve) if !must_roll => solve.then(move |solved| match solved {
            Ok(report) => Ok(Task::ready(report)),
            Err(Failure::TooBig(_)) => roll(&game),
            Err(failure) => Err(failure),
        }),
        Ok(_) | Err(Failure::TooBig(_)) => roll(&game)?,
        Err(failure) => return Err(failure),
    };
    Ok(report.map(move |mut report| {
        for spread in report.measures.values_mut().filter(|_| keep == Keep::Means) {
            (spread.distribution, spread.by_outcome) = Default::default();
        }
        Point { report, setup: setup.clone() }
    }))
}

pub(crate) fn roll(game: &Game) -> Result<Task<Report>, Failure> {
    let setup = game.setup().clone();
    Ok(game.roll(Span { first: 1, count: setup.runs() })?.then(move |tally| {
        Ok(Task::ready(
            Report::sampled(&setup, &tally?).ok_or_else(|| Problem::new("Nothing was rolled."))?,
        ))
    }))
}
