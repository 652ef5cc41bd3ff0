//! Computes our side of each figure that a source prints.

use sandtable_engine::{Game, Library, pause};
use sandtable_report::{Checked, Failure, Figure, Report, Story};
use sandtable_scenario::{Pick, Quantity};
use sandtable_words::Problem;

/// A preset with dice is one trial, and any other is solved if it can be.
enum Played {
    Once(Story),
    Whole(Report),
}

pub(crate) async fn check(library: &dyn Library, id: String) -> Result<Vec<Checked>, Failure> {
    let mut checked = vec![];
    for preset in library.about(&id)?.presets.into_iter().filter(|it| !it.published.is_empty()) {
        let game = library.open(&preset.scenario(&id))?;
        let played = match preset.dice {
            Some(dice) => Played::Once(game.replay(&Pick::Dice(dice), 0).await?),
            None if game.is_only_rolled() => Played::Whole(crate::study_points::roll(&game).await?),
            None => Played::Whole(game.solve().await?),
        };
        for published in preset.published {
            let unknown = || Problem::new(format!("Nothing computes “{}”.", published.label));
            let (ours, rolled) = ours(&game, &played, &published.of).ok_or_else(unknown)?;
            checked.push(Checked { preset: preset.id.clone(), ours, rolled, published });
        }
        pause().await;
    }
    Ok(checked)
}

/// A figure, and its words with their margin if it was rolled.
fn ours(game: &Game, played: &Played, of: &Quantity) -> Option<(f64, Option<String>)> {
    let setup = game.setup();
    Some(match (of, played) {
        (Quantity::Derived(key), _) => (setup.derived.iter().find(|d| d.key == *key)?.value, None),
        (Quantity::Mean(key), Played::Once(story)) => (*story.measures.get(key)? as f64, None),
        (Quantity::Chance(_), Played::Once(_)) => return None,
        (Quantity::Chance(key), Played::Whole(report)) => {
            (report.chance(key)?, report.runs.map(|_| Figure::chance(report, key).to_string()))
        }
        (Quantity::Mean(key), Played::Whole(report)) => {
            let figure = Figure::of_measure(setup.measure(key)?, report);
            (report.measures.get(key)?.mean, report.runs.map(|_| figure.to_string()))
        }
    })
}

#[cfg(test)]
mod tests {
    use sandtable_engine::Task;

    use super::*;

    #[test]
    fn every_figure_is_computed_and_only_the_explained_ones_differ() {
        let mut differing = vec![];
        for about in sandtable_catalog::rulesets().into_iter().flat_map(|r| r.experiments) {
            let checked =
                Task::new(check(&sandtable_catalog::Everything, about.id)).finish().unwrap();
            assert_eq!(
                checked.len(),
                about.presets.iter().map(|p| p.published.len()).sum::<usize>()
            );
            differing.extend(checked.iter().filter(|c| !c.agrees()).map(|c| {
                format!("{}: {} is {}", c.preset, c.published.printed, c.ours_in_words())
            }));
        }
        let expected = [
            "ten-fights: 60% is 69.2%",
            "ten-fights: 7.7 is 8.13",
            "by-the-rule: 38 is 28",
            "stated: 285 is 571.2",
            "stated: 92 is 62.8",
            "stated-battle: 143 is 285.6",
            "stated-battle: 46 is 31.4",
            "light-infantry: 48% is 49.0%",
            "dragoons: 48% is 49.0%",
            "light-cavalry: 35% is 35.6%",
            "close-order-one-die: 66% is 66.7%",
            "plus-two-2: 80% is 79.2%",
            "plus-two-3: 90% is 89.0%",
            "article: 15 to 20% is 4.5% ± 0.3",
            "later: 15 to 20% is 10.9% ± 0.4",
            "later-refilled: 15 to 20% is 23.8% ± 0.6",
        ];
        assert_eq!(differing, expected);
    }
}
