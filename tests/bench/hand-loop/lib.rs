//! The quickest loop that we can write for the default firefight, with the engine's own dice.
//!
//! It knows no house rule or turn limit, and keeps no trial numbers.

use std::hint::black_box;

const MULTIPLIER: u64 = 0xd134_2543_de82_ef95;

/// A's share of the wins in trials 1 to `fights` of seed 1.
#[unsafe(no_mangle)]
pub extern "C" fn roll(fights: u32) -> f64 {
    let [ce_a, ce_b, mr_a, mr_b, cohesion] = black_box([45u32, 42, 50, 47, 5]);
    let volleys = |ce: u32| -> [u8; 128] {
        std::array::from_fn(|roll| (ce.saturating_sub(roll as u32 + 1) / 10) as u8)
    };
    let (by_a, by_b) = (volleys(ce_a), volleys(ce_b));
    let holds_under = |mr: u32| -> [u8; 256] {
        std::array::from_fn(|hits| match hits as u32 {
            hits if hits >= 2 * cohesion => 0,
            hits if hits > cohesion => mr as u8,
            _ => 100,
        })
    };
    let (a_holds, b_holds) = (holds_under(mr_a), holds_under(mr_b));
    // By winner: the turns, the hits on A and the hits on B.
    let mut counts = [[[0u32; 256]; 3]; 2];
    for trial in 1..=fights {
        let key = 1 << 32 | u64::from(trial);
        let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mut state = key ^ key >> 31;
        let (mut on_a, mut on_b, mut turns) = (0, 0, 0);
        let winner = loop {
            turns += 1;
            // One word gives the turn's four dice, whether or not morale is tested.
            state = state.wrapping_mul(MULTIPLIER).wrapping_add(1);
            let mut fraction = (state ^ state >> 32).wrapping_mul(MULTIPLIER).wrapping_neg() >> 14;
            let mut d100 = || {
                fraction = fraction % (1 << 50) * 100;
                (fraction >> 50) as usize
            };
            on_b += u32::from(by_a[d100()]);
            if d100() >= b_holds[on_b as usize % 256].into() {
                break 0;
            }
            on_a += u32::from(by_b[d100()]);
            if d100() >= a_holds[on_a as usize % 256].into() {
                break 1;
            }
        };
        for (counts, value) in counts[winner].iter_mut().zip([turns, on_a, on_b]) {
            counts[value as usize % 256] += 1;
        }
    }
    f64::from(black_box(&counts)[0][0].iter().sum::<u32>()) / f64::from(fights)
}
