//! A line that may mean something other than it says is refused, and each fix gives its reading.

use sandtable_scenario::Scenario;

use crate::{open, solve};

const PRELUDE: &str = "unit red:\n  input bases = 3 in 1..8\n  input to_hit = 4 in 2..6\nunit blue like red\n\
    input n = 3\ninput p = 0.25 in 0..1\ninput damage = dice \"d3\"\nhits = 1\nx = d3\nout = 0\n";

/// The mean of `out` after each fix, with any later line of the script mended by its first fix.
fn readings(lines: &str) -> Vec<f64> {
    let problem =
        sandtable_interpreter::open(&Scenario::script(&format!("{PRELUDE}{lines}\nmeasure out")));
    let problem = problem.err().unwrap_or_else(|| panic!("{lines} is not refused"));
    let fixes = problem.excerpt.unwrap().fixes;
    assert!(
        fixes.iter().all(|fix| problem.hint.as_ref().unwrap().contains(&fix.written)),
        "{lines}"
    );
    fixes.iter().map(|fix| solve(&open(&fix.rules)).unwrap().measures["out"].mean).collect()
}

#[test]
fn each_fix_gives_its_reading() {
    let cases: &[(&str, &[f64])] = &[
        ("out = n * d6 >= 7", &[196.0 / 216.0, 4.0 / 6.0]),
        ("out = red.bases * d6 == 3", &[1.0 / 216.0, 1.0 / 6.0]),
        ("out = (n - 1) * (d6 + 1) == 4", &[1.0 / 36.0, 1.0 / 6.0]),
        ("out = n // 2 * 2 * d(4) == 2", &[1.0 / 16.0, 0.25]),
        ("out = n * damage == 3", &[1.0 / 27.0, 1.0 / 3.0]),
        ("out = n * (d6 >= 4) == 3", &[0.125, 0.5]),
        ("out = d66 >= 41", &[0.5, 26.0 / 66.0]),
        ("out = 2 * D66", &[77.0, 67.0]),
        ("out = 2d66", &[77.0, 67.0]),
        ("out = d6 in [1-2, 6]", &[0.5, 1.0 / 6.0]),
        ("out = d6 == 1-3", &[0.5, 0.0]),
        ("out = d10 == 0", &[0.1]),
        ("out = x != 1 or x != 2", &[1.0 / 3.0]),
        ("out = max([d6] * 2) == 6", &[11.0 / 36.0, 1.0 / 6.0]),
        ("input q = 0.3\nout = chance(q)", &[0.3, 0.003]),
        ("out = d666", &[388.5, 333.5]),
        ("out = d6 == 4 or d6 == 5", &[1.0 / 3.0, 11.0 / 36.0]),
        ("out = (d6 == 1) or (d6 == 2) or (d6 == n)", &[0.5, 91.0 / 216.0]),
        ("out = n == 9 or d6 <= 2 or d6 >= 5", &[4.0 / 6.0, 5.0 / 9.0]),
        ("out = d6 + 1 == 4 or d6 + 1 == 5", &[1.0 / 3.0, 11.0 / 36.0]),
        ("out = d6 + 1 if n == 3 else 0 >= 4", &[4.0 / 6.0, 4.0 / 6.0, 4.5]),
        ("out = d6 - 1 if n == 2 else 0 >= 4", &[0.5, 0.0, 0.0]),
        ("out = d8 if n == 3 else d6 >= 4", &[5.0 / 8.0, 4.5]),
        ("out = d6 != 1 and d6 != 2", &[4.0 / 6.0, 25.0 / 36.0]),
        (
            "for i in [1]:\n  if d6 == 1:\n    out = 1\n  elif d6 == 2:\n    out = 1",
            &[1.0 / 3.0, 11.0 / 36.0],
        ),
        ("out = x == 1 or 2", &[2.0 / 3.0]),
        ("out = x != 1 and 2", &[1.0 / 3.0]),
        ("out = x == (1 or 2)", &[2.0 / 3.0]),
        ("out = count(3, d6 == 5 or 6)", &[1.0]),
        ("out = \"c\" == \"a\" or \"b\"", &[0.0]),
        ("out = 10d6 >= 4", &[5.0, 1.0]),
        ("out = 6d6 == 5", &[1.0, 0.0]),
        ("out = 10d6 >= red.to_hit", &[5.0, 1.0]),
        ("if d6:\n  out = 1", &[0.5, 1.0]),
        ("if n > 0 and 2d6:\n  out = 1", &[21.0 / 36.0, 1.0]),
        ("out = count(4, d6)", &[2.0, 14.0]),
        ("out = chance(0.5)", &[0.5, 0.005]),
        ("out = chance(0.07)", &[0.07, 0.0007]),
        ("out = chance(1/6)", &[1.0 / 6.0, 1.0 / 600.0]),
        ("out = chance(p)", &[0.25, 0.0025]),
        ("def hit():\n  hits = 5\nhit()\nout = hits", &[5.0, 1.0]),
        ("def hit(): hits = 5\nhit()\nout = hits", &[5.0, 1.0]),
        ("def hit():\n\tif n:\n\t\tlater = 5\nhit()\nlater = 2\nhit()\nout = later", &[5.0, 2.0]),
        ("def hit():\n  hits += 5\nhit()\nout = hits", &[6.0]),
        ("hits =+ 2\nout = hits", &[3.0, 2.0]),
        ("red.bases =- 1\nout = red.bases", &[2.0, -1.0]),
        ("input to hit = 3\nout = to_hit", &[3.0]),
        ("out = count(n d6 >= 3)", &[2.0]),
        ("out = red.bases d6", &[10.5]),
        ("input cover = no\nout = not cover", &[1.0]),
        ("if d6 >= 4;\n  out = 1", &[0.5]),
        ("input m = 3 in 1-20\nout = m", &[3.0]),
        ("input big = dice \"d66\"\nout = big", &[33.5]),
    ];
    for (lines, expected) in cases {
        let found = readings(lines);
        let agree = found.len() == expected.len()
            && found.iter().zip(*expected).all(|(a, b)| (a - b).abs() < 1e-9);
        assert!(agree, "{lines} gives {found:?}");
    }
}

#[test]
fn a_likely_slip_gets_a_warning() {
    let cases = [
        ("input cover = \"no\" in [\"yes\", \"no\"]\nif cover:\n  out = 1", "even “no” passes"),
        ("out = d6 >= 4 and d6 <= 5", "is a new roll"),
        ("out = d6 + 1 >= 4 or d6 == 6", "`d6` is a new roll"),
        ("out = d6 != 1 and d6 + n >= 4", "`d6` is a new roll"),
        ("if 2d6 + n <= 5:\n  out = 1\nelif 2d6 + n <= 8:\n  out = 2", "`2d6` is a new roll"),
        ("out = 2d6 in [2, 3] or 2d6 == 12", "is a new roll"),
        ("y = d6\nout = x or y == 6", "`x` stands alone"),
        ("if x >= 2:\n  out = 1\nelif x >= 3:\n  out = 2", "never happens"),
        ("def hurt(left):\n  left -= 1\nhurt(hits)", "own `left`"),
    ];
    for (lines, words) in cases {
        let game = open(&format!("{PRELUDE}{lines}\nmeasure out"));
        assert!(
            game.setup().warnings().iter().any(|warning| warning.message.contains(words)),
            "{lines}"
        );
    }
}

#[test]
fn a_line_with_one_reading_is_not_asked_about() {
    let lines = [
        "out = d6 * n + 2 * d6 + d6 * d6 + 10 * d6 + d6 + d(66) + d100",
        "out = (n > 2) * d6 + n * count(3, d6 >= 4) + len([0] * d3)",
        "out = 2d6 >= 7 or 3d6 > 10 or 2d6 <= 2 or 4d6 >= red.bases",
        "out = d6 >= 4 or d6 >= 4 or d6 >= 5",
        "out = (d6 == 6 or d6 == 6) + (d6 >= 3 and d6 >= 4 and d6 < 3)",
        "out = (d6 + n >= 4 or d6 + hits >= 4) + (0 if n > 3 else d6 >= 4) + (d6 + 1 if n else 0)",
        "out = (n or 2) + (x == 1 or x == 2) + (hits or d6)",
        "out = chance(50) + chance(100 / 216) + chance(1.5) + chance(100 * p)",
        "hits = -1\nhits=-1\nhits = +1\nfresh =-1\nout = hits + fresh",
        "def f():\n  for x in range(2):\n    red.bases -= 1\n  hits = d6\n  return hits\nout = f()",
        "if d6 >= 4:\n  out = 1\nelif d6 >= 4:\n  out = 2",
    ];
    for lines in lines {
        let game = open(&format!("{PRELUDE}{lines}\nmeasure out"));
        let warnings = &game.setup().written.as_ref().unwrap().warnings;
        assert!(
            warnings.iter().all(|warning| warning.message.starts_with("Nothing reads")),
            "{lines}: {warnings:?}"
        );
    }
}
