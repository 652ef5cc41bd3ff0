//! What each part of the language means. The values are Python's, except where the manual says not.

use sandtable_report::Failure;
use sandtable_scenario::{Link, Pick, Scenario, View};

use crate::{open, replay, sample, solve};

/// What a script's last line, as a value, comes to. The three ways of asking must all get there.
fn shown(script: &str) -> String {
    let (before, last) = script.rsplit_once('\n').unwrap_or(("", script));
    let game = open(&format!("{before}\nsay {last}\nend \"done\""));
    assert_eq!(
        (solve(&game).unwrap().outcomes["done"].p, sample(&game, 1).unwrap().outcomes["done"].p),
        (1.0, 1.0)
    );
    replay(&game, Pick::Trial(1)).events.pop().unwrap().text
}

#[test]
fn values_are_as_in_python() {
    let cases = [
        ("[-7 // 2, 7 // -2, -7 % 3, 7 % -3, 2 + 3 * 4 - -1]", "[-4, -4, 2, -2, 15]"),
        ("[True + True, 0 or 5, 3 and 4, 0 and 4]", "[2, 5, 4, 0]"),
        ("1 < 2 < 3 and not 3 < 2 < 9 and 2 not in [1, 3]", "True"),
        (
            "l = [1, 2, 3, 4]\n[l[1:], l[:-1], l[::2], l[::-1], l[9:], l[-9:2]]",
            "[[2, 3, 4], [1, 2, 3], [1, 3], [4, 3, 2, 1], [], [1, 2]]",
        ),
        (
            "l = [3, 1, 3]\nl.append(2)\nl.remove(3)\nx = [l.pop(0), l.pop()]\nx + [l[-1], l.count(3), l.index(3)]",
            "[1, 2, 3, 1, 0]",
        ),
        ("a = [1]\nb = a\nc = a[:]\nb += [2]\nb *= 2\n[a, c]", "[[1, 2, 1, 2], [1]]"),
        ("grid = [[0] * 2] * 2\ngrid[0][1] += 5\ngrid", "[[0, 5], [0, 5]]"),
        ("[x * y for x in range(1, 4) if x != 2 for y in [1, 10]]", "[1, 10, 3, 30]"),
        ("x = 9\nl = [x for x in range(5, 0, -2)]\nl + [x]", "[5, 3, 1, 9]"),
        (
            "def both():\n  return 1, \"two\"\na, b = both()\na, c = 7, a\n\"{a} {b} {c}\"",
            "7 two 1",
        ),
        (
            "t = {\"b\": [1, 2], \"a\": [3]}\n[len(t), t[\"b\"][1], \"a\" in t, len(sorted(t))]",
            "[2, 2, 1, 2]",
        ),
        (
            "[sorted([2, 3, 1], reverse=True), [min(3, 1, 2), max([4, 9]), abs(-2), sum([])]]",
            "[[3, 2, 1], [1, 9, 2, 0]]",
        ),
        ("sorted([[\"b\", 1], [\"a\", 2]])", "[[a, 2], [b, 1]]"),
        (
            "[any([]), all([]), any(x > 1 for x in [1, 2]), all([1, 0]), not [], not \"\"]",
            "[0, 1, 1, 0, 1, 1]",
        ),
        (
            "n = 0\nfor i in range(9):\n  if i == 1: continue\n  if i == 4: break\n  n += i\n[n, i]",
            "[5, 4]",
        ),
        ("n = 1\ndef bump():\n  global n\n  n += 1\n  return n\nl = [n + bump(), n]\nl", "[3, 2]"),
        ("def maybe(x):\n  if x: return True\n[maybe(1), maybe(0)]", "[1, 0]"),
        ("unit = 3\ncount = 2\ndice = 1\nunit + count + dice", "6"),
    ];
    for (script, value) in cases {
        assert_eq!(shown(script), value, "{script}");
    }
}

#[test]
fn fractions_are_exact_and_halves_round_up() {
    assert_eq!(shown("0.1 + 0.2 == 0.3 and 1 / 3 * 3 == 1"), "True");
    assert_eq!(
        shown("[round(5 / 2), round(-5 / 2), floor(-1 / 2), ceil(7 / 3), 7.5 // 2]"),
        "[3, -2, -1, 3, 3]"
    );
    assert_eq!(
        shown("input third = 1/3 in 0..1\n\"{third} {third * 3} {max(0.5, third)}\""),
        "1/3 1 0.5"
    );
    assert_eq!(shown("round(sum(x / 2 for x in [1, 2]))"), "2");
}

#[test]
fn units_pass_by_reference_and_copies_are_separate() {
    let units = "unit a \"Ant\":\n  hp = 2\n  most = hp * 2\n  kit = [1]\nunit b like a:\n  hp = 5\nband = copies(a, 2)\n";
    assert_eq!(
        shown(&format!(
            "{units}for u in [a, b, band[1]]:\n  u.hp -= 1\n[a.hp, b.hp, b.most, band[0].hp, band[1].hp]"
        )),
        "[1, 4, 10, 2, 1]"
    );
    assert_eq!(
        shown(&format!("{units}band[0].kit.append(2)\n[a.kit, band[0].kit, band[1].kit]")),
        "[[1], [1, 2], [1]]"
    );
    assert_eq!(
        shown(&format!("{units}\"{{band}} {{b}} {{band[0] == band[1]}} {{a in band}}\"")),
        "[Ant 1, Ant 2] B False False"
    );
}

#[test]
fn outcomes_come_from_any_text() {
    let game = open(
        "unit x \"Fox\":\n  n = 0\nunit y like x\nwinner = pick([x, x, x, y])\nif d2 == 1:\n  end \"{winner} wins\"\nend pick([\"1+1\", \"a..b\"])",
    );
    let report = solve(&game).unwrap();
    assert_eq!(
        Vec::from_iter(report.outcomes.iter().map(|(key, chance)| (key.as_str(), chance.p))),
        [("Fox wins", 0.375), ("Y wins", 0.125), ("1+1", 0.25), ("a..b", 0.25)]
    );
    assert_eq!(report.chance("1+1"), Some(0.25));
}

#[test]
fn luck_has_the_chances_that_paper_gives() {
    let cases = [
        ("x = 10d6 > 10d6", 0.474090704901696),
        ("x = sum(roll(4, 6)[:3]) == 18", 21.0 / 1296.0),
        ("x = roll(2, [\"hit\", \"miss\", \"hit\"]).count(\"hit\") == 2", 4.0 / 9.0),
        ("input damage = dice \"d3+1\"\nx = damage == damage", 1.0 / 3.0),
        ("x = chance(100 / 3)", 1.0 / 3.0),
        ("a = b = 0\nwhile a == b:\n  a, b = d6 + 1, d6\nx = a > b", 21.0 / 31.0),
        ("x = sum([d6 == 6 for _ in range(60)]) == 0", (5.0f64 / 6.0).powi(60)),
    ];
    for (script, p) in cases {
        let mean = solve(&open(&format!("{script}\nmeasure x = x"))).unwrap().measures["x"].mean;
        assert!((mean - p).abs() < 1e-11, "{script}: {mean}");
    }
}

#[test]
fn text_from_a_forum_or_a_word_processor_gives_the_clean_result() {
    let clean = "rules \"It’s mine\"\nx = 2d6 - 1\nif x >= 7 and True:\n    if x != 9:\n        end \"Hit\"\nend \"Miss\"\n";
    let handled = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        clean.replacen("        ", "\t\t", 1),
        clean.replace(' ', "\u{a0}"),
        clean.replace(" \"", " “").replace('"', "”"),
        clean.replace(" \"", " ‘").replace('"', "’"),
        clean.replace("d6", "D6").replace("True", "true"),
        clean.replace('-', "–").replace(">=", "≥").replace("!=", "≠"),
        clean.lines().map(|line| format!("    {line}  \u{200b}\n\n")).collect(),
    ];
    let read = |text: &str| (solve(&open(text)).unwrap(), open(text).setup().written.clone());
    for text in handled {
        assert_eq!(read(&text), read(clean), "{text:?}");
    }
}

#[test]
fn a_replay_shows_each_roll_with_its_line_and_a_say_cannot_fail() {
    let game =
        open("x = 2d6\nsay \"{x} and {x // (x - x)}\"\nhand = [draw([\"ace\"]) for i in range(2)]");
    let events = replay(&game, Pick::Dice("3,4,1,1".to_owned())).events;
    let told = Vec::from_iter(
        events.iter().map(|event| format!("[{}] {}", event.rolls_in_words(), event.text)),
    );
    assert_eq!(
        told,
        [
            "[2d6: 3 4] Line 1 rolls for “x = 2d6”. It comes to 7.",
            "[] 7 and ?",
            "[2d1: 1 1] Line 3 rolls for “hand = [draw([\"ace\"]) for i in range(2)]”. It comes to ace, ace."
        ]
    );
}

#[test]
fn inputs_are_checked_and_travel_in_a_link_whatever_their_names() {
    let mut scenario = Scenario::script(
        "input dice = 1\ninput view = [[1, 2], [3, 4]]\nunit study:\n  input of = -1 in -5..5\nmeasure m = dice + view[1][0] + study.of",
    );
    for (key, value) in [("dice", "10"), ("view.1.0", "20"), ("study.of", "-5")] {
        scenario.set(key, value.into());
    }
    let link = Link::read(&Link::new(scenario.clone(), View::Results).to_string()).unwrap();
    assert_eq!(
        solve(&sandtable_interpreter::open(&link.scenario).unwrap()).unwrap().measures["m"].mean,
        25.0
    );
    scenario.set("study.of", "6".into());
    let Err(Failure::Input(problems)) = solve(&sandtable_interpreter::open(&scenario).unwrap())
    else {
        panic!()
    };
    assert_eq!(problems[0].message, "Of must be a whole number from -5 to 5, not “6”.");
}
