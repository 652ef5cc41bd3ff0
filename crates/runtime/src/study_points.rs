//! Answers some of a study's scenarios, one after another.

use sandtable_engine::{Game, Library, pause};
use sandtable_report::{Failure, Report};
use sandtable_scenario::{Effort, Span};
use sandtable_studies::{Keep, Point, ScenarioBatch};
use sandtable_words::Problem;

/// The batch that each exact point is held to. It is small, because a study has thousands.
const TRIALS_TO_CHECK: u32 = 200;

/// With a modest effort, it stops short at a scenario that needs more.
pub(crate) async fn answer_all(
    library: &dyn Library,
    ScenarioBatch { scenarios, keep, effort }: ScenarioBatch,
) -> Result<Vec<Result<Point, String>>, Failure> {
    let mut points = vec![];
    for scenario in &scenarios {
        let game = match keep {
            Keep::Everything => library.open(scenario),
            _ => library.open_without_form(scenario),
        };
        match async { answer(game?, keep, effort).await }.await {
            Err(Failure::TooBig(_)) => break,
            point => points.push(point.map_err(|failure| failure.to_string())),
        }
        pause().await;
    }
    Ok(points)
}

pub async fn answer(game: Game, keep: Keep, effort: Effort) -> Result<Point, Failure> {
    let game = game.with_effort(effort);
    let solved = match effort {
        _ if game.is_only_rolled() => None,
        Effort::None => None,
        _ => Some(game.solve_and_check(TRIALS_TO_CHECK).await),
    };
    let is_withdrawn = matches!(solved, Some(Err(Failure::Withdrawn(_))));
    let mut report = match solved {
        None | Some(Err(Failure::Withdrawn(_))) => roll(&game).await?,
        Some(Err(Failure::TooBig(_))) if effort != Effort::Modest => roll(&game).await?,
        Some(solved) => solved?,
    };
    if keep == Keep::Means {
        report.forget_distributions();
    }
    let setup = (keep == Keep::Everything).then(|| game.setup().clone().into());
    Ok(Point { report, setup, is_withdrawn })
}

pub(crate) async fn roll(game: &Game) -> Result<Report, Failure> {
    let tally = game.roll(Span { first: 1, count: game.setup().runs() }).await?;
    Ok(Report::sampled(game.setup(), &tally).ok_or_else(|| Problem::new("Nothing was rolled."))?)
}
