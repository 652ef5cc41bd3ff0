//! Musketry's rules in words, its presets, and the figures that the thread prints.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Quantity::Mean;
use sandtable_scenario::{About, Preset, Rule};

const STATED: &str = "The thread’s counts are what comes of applying both rates to the 840 men. We apply them to the balls, and then to the hits.";
const PRINTED: &str = "We worked these two rates back from the thread’s counts. They are not the rates that it states.";

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "How many balls hit?".to_owned(),
        rules: Rule::list(&[&[
            (Stated, "Each man fires two rounds a minute. At 150 yards, in ideal conditions, 34% of the balls hit."),
            (Stated, "Battle conditions halve that chance."),
            (Stated, "Between 10% and 12% of hits kill."),
            (Assumed, "We take 11%, and give every ball and every hit its own separate chance."),
        ]]),
        notes: vec!["These are the historical figures behind the game’s firing values, not a rule for the table.".to_owned()],
        presets: vec![
            ideal(Preset::new("stated", "The stated rates", STATED)),
            battle(Preset::new("stated-battle", "The stated rates, in battle", STATED)),
            ideal(worked_back(Preset::new("printed", "The printed counts", PRINTED))),
            battle(worked_back(Preset::new("printed-battle", "The printed counts, in battle", PRINTED))),
        ],
    }
}

fn worked_back(preset: Preset) -> Preset {
    preset.set("hit_percent", 17).set("kill_percent", 32.3)
}

fn ideal(preset: Preset) -> Preset {
    counts(preset, 285.0, 92.0)
}

fn battle(preset: Preset) -> Preset {
    counts(preset.set("conditions", "battle"), 143.0, 46.0)
}

/// The thread prints whole men, rounded either way.
fn counts(preset: Preset, hits: f64, kills: f64) -> Preset {
    preset
        .prints("Balls fired", Mean("shots".into()), 1680.0, 0.0)
        .prints("Hits", Mean("hits".into()), hits, 1.0)
        .prints("Kills", Mean("kills".into()), kills, 1.0)
}
