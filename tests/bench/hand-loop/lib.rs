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
    // By winner: the turns, the hits on A and the hits on B.
    let mut counts = [[[0u32; 256]; 3]; 2];
    for trial in 1..=fights {
        let key = 1 << 32 | u64::from(trial);
        let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mut state = key ^ key >> 31;
        let mut d100 = || {
            state = state.wrapping_mul(MULTIPLIER).wrapping_add(1);
            ((((state ^ state >> 32).wrapping_mul(MULTIPLIER) >> 14) * 100) >> 50) as u32
        };
        let (mut on_a, mut on_b, mut turns) = (0, 0, 0);
        let winner = loop {
            turns += 1;
            on_b += u32::from(by_a[d100() as usize]);
            if on_b > cohesion && (on_b >= 2 * cohesion || d100() >= mr_b) {
                break 0;
            }
            on_a += u32::from(by_b[d100() as usize]);
            if on_a > cohesion && (on_a >= 2 * cohesion || d100() >= mr_a) {
                break 1;
            }
        };
        for (counts, value) in counts[winner].iter_mut().zip([turns, on_a, on_b]) {
            counts[value as usize % 256] += 1;
        }
    }
    f64::from(black_box(&counts)[0][0].iter().sum::<u32>()) / f64::from(fights)
}
