//! What it takes to win a battle, and how near each side has come.

pub(crate) struct Victory {
    /// By turn, how many broken units break each army. The last holds from then on.
    pub(crate) break_points: Vec<[u32; 2]>,
    /// An enemy this near an objective denies it.
    pub(crate) contest: f32,
    pub(crate) hold_for: u32,
    /// The turns in which nothing happens that make a stalemate.
    pub(crate) lull: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Break,
    Objectives,
    Stalemate,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Score {
    pub(crate) turn: u32,
    /// The units that have yet to arrive.
    pub(crate) waiting: u32,
    pub(crate) broken: [u32; 2],
    /// The objectives that each side holds, and for how many turns they have been enough.
    pub(crate) held: [u64; 2],
    pub(crate) held_for: [u32; 2],
    /// The turns that have ended since a loss, an arrival or new ground.
    pub(crate) quiet: u32,
    pub(crate) is_joined: bool,
    pub(crate) cause: Option<Cause>,
}
