//! Answers some of a study's scenarios, one after another.

use std::task::Poll;

use sandtable_engine::{Game, Library, Task};
use sandtable_report::{Failure, Report};
use sandtable_scenario::{Effort, Span};
use sandtable_studies::{Keep, Point, ScenarioBatch};
use sandtable_words::Problem;

/// The batch that each exact point is held to. It is small, because a study has thousands.
const TRIALS_TO_CHECK: u32 = 200;

/// With a modest effort, it stops short at a scenario that needs more.
pub(crate) fn answer_all(
    library: &'static dyn Library,
    ScenarioBatch { scenarios, keep, effort }: ScenarioBatch,
) -> Task<Vec<Result<Point, String>>> {
    let mut scenarios = scenarios.into_iter();
    let (mut running, mut points) = (None::<Task<Point>>, vec![]);
    Task::new(move |steps| {
        let progress = match (&mut running, scenarios.as_slice()) {
            (Some(task), _) => task.advance(steps),
            (None, []) => return Ok(Poll::Ready(std::mem::take(&mut points))),
            (None, [next, ..]) => {
                let game = if keep == Keep::Everything {
                    library.open(next)
                } else {
                    library.open_without_form(next)
                };
                let task = game.map_err(Failure::from).and_then(|game| answer(game, keep, effort));
                task.and_then(|task| running.insert(task).advance(steps))
            }
        };
        match progress {
            Ok(Poll::Pending) => return Ok(Poll::Pending),
            Ok(Poll::Ready(point)) => points.push(Ok(point)),
            Err(Failure::TooBig(_)) => return Ok(Poll::Ready(std::mem::take(&mut points))),
            Err(failure) => points.push(Err(failure.to_string())),
        }
        running = None;
        scenarios.next();
        Ok(Poll::Pending)
    })
}

pub fn answer(game: Game, keep: Keep, effort: Effort) -> Result<Task<Point>, Failure> {
    let (game, is_told) = (game.with_effort(effort), keep == Keep::Everything);
    let setup = is_told.then(|| Box::new(game.setup().clone()));
    let point = move |is_withdrawn: bool| {
        move |mut report: Report| {
            if keep == Keep::Means {
                report.forget_distributions();
            }
            Point { report, setup: setup.clone(), is_withdrawn }
        }
    };
    match game.solve_and_check(TRIALS_TO_CHECK) {
        Ok(solve) if effort != Effort::None => Ok(solve.then(move |solved| match solved {
            Ok(report) => Ok(Task::ready(point(false)(report))),
            Err(Failure::TooBig(_)) if effort != Effort::Modest => {
                Ok(roll(&game)?.map(point(false)))
            }
            Err(Failure::Withdrawn(_)) => Ok(roll(&game)?.map(point(true))),
            Err(failure) => Err(failure),
        })),
        Ok(_) | Err(Failure::TooBig(_)) => Ok(roll(&game)?.map(point(false))),
        Err(failure) => Err(failure),
    }
}

pub(crate) fn roll(game: &Game) -> Result<Task<Report>, Failure> {
    let game = game.clone();
    Ok(game.roll(Span { first: 1, count: game.setup().runs() })?.then(move |tally| {
        Ok(Task::ready(
            Report::sampled(game.setup(), &tally?)
                .ok_or_else(|| Problem::new("Nothing was rolled."))?,
        ))
    }))
}
