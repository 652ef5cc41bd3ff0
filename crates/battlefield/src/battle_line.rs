//! A first deployment, for an army that is only a list: foot in the middle, then guns, and horse on the wings.

use sandtable_scenario::Side;

use crate::Profile;
use crate::placement::{INTERVAL, foot_first};

/// One row of an army.
pub struct Muster {
    pub profile: Profile,
    pub copies: u32,
}

/// Its two ends, and its rows with their middles.
type Line = ([f32; 2], Vec<(usize, f32)>);

/// The middle of each row, from the near left corner. The two sides' are a half turn apart.
pub fn battle_line(rows: &[Muster], side: Side, [width, depth]: [f32; 2]) -> Vec<[f32; 2]> {
    let order = foot_first(rows.len(), |at| rows[at].profile.arm);
    let step_back = 2.5 * rows.iter().map(|row| row.profile.depth).fold(0.0, f32::max);
    let mut lines: Vec<Line> = vec![];
    for at in order {
        let wide = rows[at].profile.frontage * INTERVAL * rows[at].copies as f32;
        match lines.iter_mut().find(|([left, right], _)| right - left + wide <= width) {
            Some(([left, right], line)) if *right <= -*left => {
                line.push((at, *right + wide / 2.0));
                *right += wide;
            }
            Some(([left, _], line)) => {
                line.push((at, *left - wide / 2.0));
                *left -= wide;
            }
            None => lines.push(([-wide / 2.0, wide / 2.0], vec![(at, 0.0)])),
        }
    }
    let mut places = vec![[0.0; 2]; rows.len()];
    for (nth, ([left, right], line)) in lines.into_iter().enumerate() {
        for (at, x) in line {
            let [x, y] =
                [(width - left - right) / 2.0 + x, (depth / 5.0 - nth as f32 * step_back).max(1.0)]
                    .map(f32::round);
            places[at] = [[x, y], [width - x, depth - y]][side];
        }
    }
    places
}
