//! The five fights that the thread prints, hit for hit.

use sandtable_engine::Library;
use sandtable_report::Roll;
use sandtable_rules_ordre_mixte::EXPERIMENTS;
use sandtable_scenario::{Pick, Side};

struct Printed {
    hits_by_a: &'static [i64],
    hits_by_b: &'static [i64],
    /// Each with its turn.
    morale_rolls: &'static [(u32, u32)],
    winner: &'static str,
}

const PRINTED: [Printed; 5] = [
    Printed {
        hits_by_a: &[0, 0, 3, 0, 0, 3, 0],
        hits_by_b: &[0, 0, 0, 1, 3, 0],
        morale_rolls: &[(6, 29), (7, 82)],
        winner: "a",
    },
    Printed {
        hits_by_a: &[0, 0, 2, 0, 2, 0, 0, 1],
        hits_by_b: &[0, 0, 0, 1, 0, 3, 0, 2],
        morale_rolls: &[(8, 86)],
        winner: "b",
    },
    Printed {
        hits_by_a: &[1, 0, 0, 1, 0, 0, 0],
        hits_by_b: &[2, 0, 0, 0, 0, 1, 4],
        morale_rolls: &[(7, 69)],
        winner: "b",
    },
    Printed {
        hits_by_a: &[2, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        hits_by_b: &[2, 2, 1, 0, 0, 0, 0, 0, 0, 1],
        morale_rolls: &[(10, 94)],
        winner: "b",
    },
    Printed {
        hits_by_a: &[0, 0, 0, 0, 1, 4, 3, 2],
        hits_by_b: &[0, 0, 0, 0, 2, 0, 3],
        morale_rolls: &[(7, 44)],
        winner: "a",
    },
];

#[test]
fn each_replays_as_printed() {
    let about = EXPERIMENTS.about("ordre-mixte/firefight").unwrap();
    let samples: Vec<_> = about.presets.iter().filter(|preset| preset.dice.is_some()).collect();
    assert_eq!(samples.len(), PRINTED.len());
    for (preset, printed) in samples.into_iter().zip(PRINTED) {
        let game = EXPERIMENTS.open(&preset.scenario(&about.id)).unwrap();
        let dice = Pick::Dice(preset.dice.clone().unwrap());
        let story = game.replay(&dice, usize::MAX).finish().unwrap();
        let events = |kind| story.events.iter().filter(move |event| event.kind == kind);
        let hits_by = |side| -> Vec<_> {
            events("volley").filter(|e| e.side == Some(side)).map(|e| e.facts["hits"]).collect()
        };
        assert_eq!(hits_by(Side::A), printed.hits_by_a, "{}", preset.id);
        assert_eq!(hits_by(Side::B), printed.hits_by_b, "{}", preset.id);
        let tests: Vec<_> = events("morale").map(|e| (e.turn, e.rolls.clone())).collect();
        let d100 = |&(turn, face)| (turn, vec![Roll::Die { sides: 100, face }]);
        assert_eq!(tests, printed.morale_rolls.iter().map(d100).collect::<Vec<_>>());
        assert_eq!(story.outcome.as_deref(), Some(printed.winner));
    }
}
