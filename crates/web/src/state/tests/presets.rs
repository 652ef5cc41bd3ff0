//! Every preset of every experiment, chosen on the page.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::{Headline, Report};
use sandtable_scenario::Span;

use super::*;

/// The page's way of sharing out a batch does not depend on its size.
const RUNS: u32 = 40;

#[test]
fn each_preset_is_known_again_and_has_the_command_lines_answer_and_a_chart_or_a_replay() {
    for about in sandtable_catalog::rulesets().into_iter().flat_map(|it| it.experiments) {
        let mut bench = Bench::open(&format!("#v1/{}?runs={RUNS}&engine=2", about.id));
        // A study's own tests run the presets that are studies, and the published figures have theirs.
        bench.is_wanted = |job| !matches!(job, Job::CheckPublished(_) | Job::Study(_));
        for preset in &about.presets {
            bench.settle().act(Action::UsePreset(preset.clone()));
            // An edit would put a preset's dice away.
            if preset.dice.is_none() {
                bench.edit("runs", typed(&RUNS.to_string()));
            }
            bench.settle();
            let (work, name) = (&bench.state.work, format!("{} {}", about.id, preset.id));
            assert_eq!(bench.state.preset().map(|it| &it.id), Some(&preset.id));
            assert_eq!((&work.failure, &bench.state.open_study.problem), (&None, &None), "{name}");

            let Answer { setup, best, .. } = work.sound_answer().unwrap();
            let game = sandtable_catalog::open(&preset.scenario(&about.id)).unwrap();
            let expected = if game.is_only_rolled() {
                let tally = game.roll(Span { first: 1, count: RUNS }).finish().unwrap();
                Report::sampled(game.setup(), &tally).unwrap()
            } else {
                game.solve().finish().unwrap()
            };
            assert_eq!(**best, expected, "{name}");
            assert!(Headline::new(setup, best).unwrap().to_string().contains(char::is_numeric));

            let mut pictures =
                Vec::from_iter(setup.measures.iter().filter(|it| it.charted).filter_map(|it| {
                    Picture::of_measure(setup, it, (best, None), Reading::Exactly, Detail::FILE)
                }));
            if pictures.is_empty() {
                pictures.push(Picture::of_outcomes(setup, (best, None)));
            }
            assert!(
                pictures.iter().any(|it| it.to_file("", false).unwrap().contains("<rect")),
                "{name}"
            );
        }
    }
}
