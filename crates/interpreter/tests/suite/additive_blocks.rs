//! Rolls that the solver works out together mean what they do one at a time.

use std::task::Poll;

use crate::{open, sample, solve};

#[test]
fn a_round_of_risk_is_worked_out_once_for_all_sizes_of_army() {
    let risk = include_str!("../../../../static/gallery/risk.rules").replace("= 5 in", "= 30 in");
    // A roll at a time, each of its 900 pairs of armies would walk every throw again.
    let progress = open(&risk).solve().advance(1_000_000).unwrap();
    assert!(matches!(progress, Poll::Ready(_)));
}

#[test]
fn what_stands_between_two_rolls_keeps_its_place() {
    let rounds = [
        "p = roll(min(3, n), 4)\nq = roll(max(1, n - 1), 3)\nm += sum(p) - sum(q)",
        "p = roll(n, 4)\nn -= 1\nq = roll(n, 3)\nm += sum(p) - sum(q)\nn += 1",
        "p = d3\nq = roll(p + 1, 3)\nm += sum(q)",
        "p = d3\nq = roll(p, 3)\nm += sum(q)",
        "p = d3\np += 1\np = d4\nm += p",
        "p = d6\nn += p // 6\nm += n",
        "p = roll(n, 3)\nn += p.count(3) // 2\nm += p[0]",
        "p = d6\nif p > 3:\n    continue\nm += p",
        "p = d6\nm += m + p",
        "p = d200\nq = d200\nif p > q + 50:\n    m += 1",
    ];
    for round in rounds {
        let round = round.replace('\n', "\n    ");
        let game =
            open(&format!("n = 1 + d2\nm = 0\nfor i in range(2):\n    {round}\nmeasure m = m"));
        let [exact, rolled] =
            [solve(&game), sample(&game, 40_000)].map(|it| it.unwrap().measures["m"].clone());
        assert!((exact.mean - rolled.mean).abs() < 4.0 * exact.sd / 200.0, "{round}");
        assert!((exact.sd / rolled.sd - 1.0).abs() < 0.03, "{round}");
    }
}
