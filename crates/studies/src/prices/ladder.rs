//! Finds the ratio of numbers at which two units have even odds.

use libm::log;

/// A rough search ends at a share this near a half.
const NEAR_ENOUGH: f64 = 0.2;
/// Shares are taken to be no nearer than this to 0 or 1, where they say little of the distance.
const SATURATED: f64 = 0.01;

/// Side A's number and side B's, by rising ratio of B's to A's. Their geometric mean is about the size.
#[derive(Clone)]
pub(super) struct Ladder {
    pub(super) size: u32,
    pub(super) rungs: Vec<[u32; 2]>,
}

impl Ladder {
    pub(super) fn new(size: u32, (least, most): (u32, u32)) -> Self {
        let mut upper = vec![[size, size]];
        for fewer in (least..=size).rev() {
            let [a, b] = upper[upper.len() - 1];
            let widest = f64::from(fewer) * (f64::from(size) / (f64::from(fewer) - 0.5)).powi(2);
            let top = if fewer == least { most } else { most.min(widest as u32) };
            upper.extend((b * fewer / a + 1..=top).map(|more| [fewer, more]));
        }
        let lower = upper[1..].iter().rev().map(|[a, b]| [*b, *a]);
        Self { size, rungs: lower.chain(upper.iter().copied()).collect() }
    }

    /// The logarithm of a rung's ratio.
    fn height(&self, rung: usize) -> f64 {
        let [a, b] = self.rungs[rung].map(f64::from);
        log(b / a)
    }

    /// The rungs on each side of a height, or the two at the nearer end.
    pub(super) fn around(&self, height: f64) -> [usize; 2] {
        let above =
            self.rungs.partition_point(|[a, b]| log(f64::from(*b) / f64::from(*a)) < height);
        let above = above.clamp(1, self.rungs.len() - 1);
        [above - 1, above]
    }

    fn nearest(&self, height: f64) -> usize {
        let [below, above] = self.around(height);
        if height - self.height(below) < self.height(above) - height { below } else { above }
    }

    /// About how fast the log odds change with the height, in a fight of this size.
    fn steepness(&self) -> f64 {
        2.0 * f64::from(self.size).sqrt()
    }

    /// Side A's share at a height between two rungs.
    pub(super) fn share_at(&self, height: f64, [below, above]: [&Tried; 2]) -> f64 {
        let along = (height - self.height(below.rung))
            / (self.height(above.rung) - self.height(below.rung));
        below.share + along.clamp(0.0, 1.0) * (above.share - below.share)
    }
}

/// Side A's share at a rung.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    pub(super) rung: usize,
    pub(super) share: f64,
    pub(super) error: f64,
    /// Its scenario's place in the study.
    pub(super) at: usize,
}

impl Tried {
    fn log_odds(&self) -> f64 {
        let share = self.share.clamp(SATURATED, 1.0 - SATURATED);
        log(share / (1.0 - share))
    }
}

/// The height of even odds, with the variance that sampling gives it.
#[derive(Clone, Copy)]
pub(super) struct Even {
    pub(super) height: f64,
    pub(super) variance: f64,
}

/// Where a search stands.
pub(super) enum Next {
    Try(usize),
    Found(Even),
    /// The side that is ahead at this rung still is, with no rung left to try.
    RanOff(usize),
}

/// Regula falsi on the log odds, after a gallop to find two rungs with different favourites.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) start: f64,
    pub(super) is_rough: bool,
    /// By rung.
    tried: Vec<Tried>,
}

impl Search {
    pub(super) fn new(start: f64, is_rough: bool) -> Self {
        Self { start, is_rough, tried: vec![] }
    }

    pub(super) fn hear(&mut self, tried: Tried) {
        self.tried.insert(self.tried.partition_point(|it| it.rung < tried.rung), tried);
    }

    /// The nearest two that have different favourites.
    pub(super) fn bracket(&self) -> Option<[&Tried; 2]> {
        let crosses = |pair: &&[Tried]| pair[0].share >= 0.5 && pair[1].share < 0.5;
        self.tried.windows(2).find(crosses).map(|pair| [&pair[0], &pair[1]])
    }

    pub(super) fn next(&self, ladder: &Ladder) -> Next {
        let (Some(first), Some(last)) = (self.tried.first(), self.tried.last()) else {
            return Next::Try(ladder.nearest(self.start));
        };
        let beyond =
            |tried: &Tried| ladder.height(tried.rung) + tried.log_odds() / ladder.steepness();
        let near =
            self.tried.iter().rfind(|it| self.is_rough && (it.share - 0.5).abs() < NEAR_ENOUGH);
        if let Some(near) = near {
            return Next::Found(Even {
                height: beyond(near),
                variance: (1.0 / ladder.steepness()).powi(2),
            });
        }
        if let Some([below, above]) = self.bracket() {
            let [low, high] = [below, above].map(|it| ladder.height(it.rung));
            let along = below.log_odds() / (below.log_odds() - above.log_odds());
            let height = low + along * (high - low);
            if above.rung > below.rung + 1 {
                return Next::Try(ladder.nearest(height).clamp(below.rung + 1, above.rung - 1));
            }
            let error = ((1.0 - along) * below.error).hypot(along * above.error);
            let variance = (error * (high - low) / (below.share - above.share)).powi(2);
            return Next::Found(Even { height, variance });
        }
        let from = if last.share >= 0.5 { last } else { first };
        let (here, stride) = (ladder.height(from.rung), 2f64.powi(self.tried.len() as i32 - 1));
        let step = ((beyond(from) - here).abs() + 0.01 * (stride - 1.0)) * stride;
        match from.share >= 0.5 {
            true if from.rung + 1 < ladder.rungs.len() => {
                Next::Try(ladder.nearest(here + step).max(from.rung + 1))
            }
            false if from.rung > 0 => Next::Try(ladder.nearest(here - step).min(from.rung - 1)),
            _ => Next::RanOff(from.rung),
        }
    }
}
