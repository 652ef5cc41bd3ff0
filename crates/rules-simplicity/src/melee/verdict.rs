//! How a round of melee comes out.

use sandtable_scenario::Side;

pub(crate) enum Verdict {
    Won(Side),
    Tied,
    RollAgain,
}
