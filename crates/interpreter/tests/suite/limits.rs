//! Scripts that would hang, overflow or fill the memory end in a message.

use sandtable_report::Failure;
use sandtable_scenario::{MAX_SCRIPT_BYTES, Pick, Scenario};

use crate::{open, replay, sample, solve};

fn refusal(rules: &str) -> String {
    sandtable_interpreter::open(&Scenario::script(rules)).err().unwrap().to_string()
}

/// The solver's message. The batch must fail on the same line, and both must be replayed.
fn fault(rules: &str) -> String {
    let game = open(rules);
    let [solved, rolled] = [solve(&game), sample(&game, 100_000)].map(|answer| match answer {
        Err(Failure::Fault { message, line, replay: pick }) => {
            assert!(pick.is_none_or(|pick| replay(&game, pick).fault.is_some()), "{rules}");
            (line, message)
        }
        other => panic!("{other:?} for {rules}"),
    });
    assert_eq!(solved.0, rolled.0, "{rules}");
    solved.1
}

#[test]
fn an_endless_loop_is_named_by_its_line() {
    let cases = [
        ("while True: pass", "on line 1, the loop is still going"),
        (
            "x = 0\nwhile x < 9:\n  for i in range(50):\n    y = i",
            "on line 2, the loop is still going",
        ),
        ("for i in range(1000000000): pass", "on line 1, the loop is still going"),
        ("x = d6\nwhile x < 7:\n  x = d6", "on line 2, the loop can never end"),
        ("x = d6\nwhile x < 7:\n  y = d6\n  x = min(y, d6)", "on line 2, the loop can never end"),
        ("each turn:\n  while d6 < 7: pass", "on line 2, the loop can never end"),
    ];
    for (rules, message) in cases {
        assert!(fault(rules).starts_with(message), "{rules}: {}", fault(rules));
    }
}

#[test]
fn a_value_too_large_is_a_fault() {
    let cases = [
        ("x = [0] * 1000000000", "more than 10,000 items"),
        ("x = [0]\nwhile True: x += x", "more than 10,000 items"),
        ("x = []\nwhile True:\n  x = [0] * 10000", "the loop is still going"),
        ("x = 2\nwhile True: x = x * x", "grows past"),
        ("x = 9007199254740991\nmeasure m = x + 1", "grows past"),
        ("x = total(2, d2) * 9007199254740991\nmeasure m = x", "grows past"),
        ("n = 1000000\nx = total(n, d6)", "more than the limit of 100,000"),
        ("n = 10000\nx = [[[0] * n] * n] * n\ny = x == x[:]", "too large to go through"),
    ];
    for (rules, message) in cases {
        assert!(fault(rules).contains(message), "{rules}: {}", fault(rules));
    }
}

#[test]
fn a_script_too_large_is_refused_before_it_runs() {
    let doubling = String::from_iter(
        (0..40).map(|nth| format!("def f{nth}():\n  return f{0}() + f{0}()\n", nth + 1)),
    );
    let cases = [
        ("x = 1000000d6".to_owned(), "1,000,000 dice are more than the limit of 100,000"),
        (format!("x = {}1{}", "(".repeat(10_000), ")".repeat(10_000)), "more than 40 brackets"),
        (format!("x = {}1", "-".repeat(10_000)), "too long"),
        (format!("x = 1{}", "+1".repeat(10_000)), "too long"),
        (format!("x = [1]{}", "[0]".repeat(10_000)), "too long"),
        (
            String::from_iter((0..100).map(|depth| format!("{}if 1:\n", " ".repeat(depth)))),
            "more than 40 blocks",
        ),
        (format!("{doubling}def f40():\n  return 1\nx = f0()"), "too large"),
        ("x = []\nx.append(x)".to_owned(), "inside itself"),
        ("#".repeat(MAX_SCRIPT_BYTES + 1), "limit of 64 KB"),
    ];
    for (rules, message) in cases {
        assert!(refusal(&rules).contains(message), "{}", refusal(&rules));
    }
}

#[test]
fn too_many_states_name_their_line_and_can_still_be_sampled() {
    let cases = [
        ("l = []\nfor i in range(30):\n  l.append(d20)\nmeasure m = l[0]", "line 3"),
        ("\nx = 100000d6\nmeasure m = x", "line 2"),
        ("x = roll(200, 20)[::2]\nmeasure m = sum(x)", "line 1"),
    ];
    for (rules, place) in cases {
        let game = open(rules);
        assert!(
            matches!(solve(&game), Err(Failure::TooBig(why)) if why.contains(place)),
            "{rules}: {:?}",
            solve(&game)
        );
        assert!(sample(&game, 10).is_ok());
    }
}

#[test]
fn an_error_in_a_branch_too_rare_to_be_rolled_is_found_with_its_dice() {
    let game = open("x = 100 // (60 - 10d6)\nmeasure m = x");
    assert!(sample(&game, 1000).is_ok());
    let Err(Failure::Fault { message, replay: Some(pick), .. }) = solve(&game) else { panic!() };
    assert_eq!(pick, Pick::Dice(["6"; 10].join(",")));
    assert_eq!(replay(&game, pick).fault, Some(message));
}

#[test]
fn a_total_that_may_overflow_is_left_to_the_batch() {
    let game = open("x = total(1000, 9007199254740 * 2 + d2)\nmeasure m = x");
    assert!(matches!(solve(&game), Err(Failure::TooBig(_))));
    assert!(sample(&game, 1).unwrap_err().to_string().contains("grows past"));
}
