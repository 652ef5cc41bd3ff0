//! Computes our side of each figure that a source prints.

use std::task::Poll;

use sandtable_engine::{Game, Library, Task};
use sandtable_report::{Checked, Failure, Figure};
use sandtable_scenario::{Pick, Preset, Quantity};
use sandtable_words::Problem;

/// A figure, and its words with their margin if it was rolled.
type Lookup = Box<dyn Fn(&Quantity) -> Option<(f64, Option<String>)>>;

pub(crate) fn check(
    library: &dyn Library,
    experiment: &str,
) -> Result<Task<Vec<Checked>>, Failure> {
    let mut presets = vec![];
    for preset in library.about(experiment)?.presets.into_iter().rev() {
        if !preset.published.is_empty() {
            let game = library.open(&preset.scenario(experiment))?;
            presets.push((answer(&game, &preset)?, game, preset));
        }
    }
    let mut checked = vec![];
    Ok(Task::new(move |steps| {
        let Some((task, game, preset)) = presets.last_mut() else {
            return Ok(Poll::Ready(std::mem::take(&mut checked)));
        };
        if let Poll::Ready(lookup) = task.advance(steps)? {
            for published in preset.published.drain(..) {
                let ours = match &published.of {
                    Quantity::Derived(key) => {
                        game.setup().derived.iter().find(|d| d.key == *key).map(|d| (d.value, None))
                    }
                    quantity => lookup(quantity),
                };
                let unknown = || Problem::new(format!("Nothing computes “{}”.", published.label));
                let (ours, rolled) = ours.ok_or_else(unknown)?;
                checked.push(Checked { preset: preset.id.clone(), ours, rolled, published });
            }
            presets.pop();
        }
        Ok(Poll::Pending)
    }))
}

/// A preset with dice is one trial, and any other is solved if it can be.
fn answer(game: &Game, preset: &Preset) -> Result<Task<Lookup>, Failure> {
    Ok(match &preset.dice {
        Some(dice) => game.replay(&Pick::Dice(dice.clone()), 0)?.map(|story| -> Lookup {
            Box::new(move |quantity| match quantity {
                Quantity::Mean(key) => story.measures.get(key).map(|value| (*value as f64, None)),
                _ => None,
            })
        }),
        None => {
            let setup = game.setup().clone();
            game.solve().or_else(|_| crate::study_points::roll(game))?.map(
                move |report| -> Lookup {
                    let setup = setup.clone();
                    Box::new(move |quantity| {
                        let (ours, figure) = match quantity {
                            Quantity::Chance(key) => {
                                (report.chance(key)?, Figure::chance(&report, key))
                            }
                            Quantity::Mean(key) => (
                                report.measures.get(key)?.mean,
                                Figure::of_measure(setup.measure(key)?, &report),
                            ),
                            Quantity::Derived(_) => return None,
                        };
                        Some((ours, report.runs.map(|_| figure.to_string())))
                    })
                },
            )
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_is_computed_and_only_the_explained_ones_differ() {
        let mut differing = vec![];
        for about in sandtable_catalog::rulesets().into_iter().flat_map(|r| r.experiments) {
            let checked =
                check(&sandtable_catalog::Everything, &about.id).unwrap().finish().unwrap();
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
