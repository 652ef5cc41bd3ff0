//! The rules that every battle shares, in words, and its ready scenarios.

use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Mark, Preset, Side};

pub const TABLE: &[(Mark, &str)] = &[
    (
        Assumed,
        "A unit is a rectangle. It pivots on its centre and moves straight ahead. Its corners may brush past friends as it wheels, if it ends clear of them. Otherwise it takes a step to have room to turn. A charge ends squared up to its target. Units that come late enter at the edge nearest their place.",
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
        "An army gives up when half of its units have broken, leaving out any that are more than 3 turns away. A side also wins by holding more than half of its objectives for some turns in a row, with infantry on them and no enemy near.",
    ),
    (
        Assumed,
        "After 10 turns with no loss and no new ground, the side that holds more objectives wins. If they are level, it is a draw.",
    ),
];

/// The notes that say what the commanders do.
pub const COMMANDERS: [&str; 3] = [
    "Both armies are led by the same commander, and every result depends on him. In each battle he has a temper of his own, and sets his army down a little differently. He has no plan beyond each unit’s order, so a good player would do better. Trust the difference that a change makes more than any one figure.",
    "He learns the odds by rehearsing these rules’ own dice. For each unit, the nearest the enemy first, he weighs firing, charging, following its order, making for a weak enemy, taking cover and giving ground. Each is worth the harm that it does, less the enemy’s reply and any fire of his own guns that it masks. The longer he has waited, the more he will risk. Guns never charge.",
    "Attack closes with the enemy, and the nearest infantry with that order go to each objective and stay on it. Hold keeps its place until an attack comes near, or until it is called up as a reserve. Flank goes round the nearer end of the enemy’s line, and then attacks.",
];

/// A ready scenario. The lists are CSV.
pub struct Ready<'a> {
    pub names: [&'a str; 2],
    pub armies: [&'a str; 2],
    pub terrain: &'a str,
}

impl Ready<'_> {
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
