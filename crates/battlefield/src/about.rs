//! The rules that every battle shares, in words, and its ready scenarios.

use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Mark, Preset, Side};

pub const TABLE: &[(Mark, &str)] = &[
    (
        Assumed,
        "A unit is a rectangle. It pivots on its centre and moves straight ahead, or steps back to have room to turn. A charge ends squared up to its target. Units that come late enter at the edge nearest their place.",
    ),
    (
        Assumed,
        "A unit fires within 45 degrees of its front, measured from the middle of that front. It cannot fire through another unit, or at one in melee.",
    ),
    (
        Assumed,
        "A town or a wood blocks sight, is rough and gives cover. A walled field only covers, a marsh is only rough, and a hill only blocks sight. A unit is in the terrain that its centre is in, and can see out of it and be seen.",
    ),
];

pub const VICTORY: &[(Mark, &str)] = &[
    (
        Assumed,
        "An army gives up when half of its units have broken. A side also wins by holding more than half of its objectives for some turns in a row, with infantry on them and no enemy near.",
    ),
    (
        Assumed,
        "After 10 turns with no loss and no new ground, the side that holds more objectives wins. If they are level, it is a draw.",
    ),
];

/// The notes that say what the commanders do.
pub const COMMANDERS: [&str; 3] = [
    "Both armies are led by the same simple commander, and every result depends on him. He has no plan beyond each unit’s order, so a good player would do better. Trust the difference that a change makes more than any one figure.",
    "He moves the units nearest the enemy first. A unit charges when he guesses that the odds are good enough. Otherwise it steps into cover if it can fire from there, or fires at the enemy that it can hurt most, the near and the worn first. With no target it follows its order, unless it is nearly broken. It goes round friends that are in its way, or waits behind them. Guns never charge. Cavalry that cannot fire make for guns, skirmishers and worn units, and keep out of musket range until they charge.",
    "Attack closes to range of the nearest enemy, and the nearest infantry with that order go to each objective and stay on it. Hold keeps its place, and leaves it only to help against an attack within its range and two moves of there. In cover it never leaves. Flank goes round the nearer end of the enemy’s line, and then attacks.",
];

/// A ready scenario. The lists are CSV.
pub struct Ready {
    pub names: [&'static str; 2],
    pub armies: [&'static str; 2],
    pub terrain: &'static str,
}

impl Ready {
    /// Gives a preset these armies, in place of the default ones.
    pub fn instead_of(&self, default: &Self, mut preset: Preset) -> Preset {
        for side in Side::BOTH {
            if self.names[side] != default.names[side] {
                preset = preset.set(&side.key("name"), self.names[side]);
            }
            preset = preset.set(&side.key("army"), self.armies[side]);
        }
        preset.set("terrain", self.terrain)
    }
}
