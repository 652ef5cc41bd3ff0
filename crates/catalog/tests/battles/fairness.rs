//! What must hold of the results, whatever the commanders do.

use sandtable_report::Report;

use crate::{Battle, RULESETS};

const MIRRORED: [(&str, &str); 3] =
    [("simplicity", "meeting"), ("initiative", "encounter"), ("sepoys", "brigades")];

fn preset(ruleset: &str, id: &str) -> Battle {
    let about = sandtable_catalog::about(&format!("{ruleset}/battle")).unwrap();
    Battle(about.presets.iter().find(|preset| preset.id == id).unwrap().scenario(&about.id))
}

pub(crate) fn ready() -> Vec<Battle> {
    let of = |ruleset| {
        let about = sandtable_catalog::about(&format!("{ruleset}/battle")).unwrap();
        assert_eq!(about.presets.len(), 2);
        Vec::from_iter(about.presets.iter().map(|preset| Battle(preset.scenario(&about.id))))
    };
    RULESETS.map(of).concat()
}

/// How many standard errors A's wins are above B's.
pub(crate) fn lead(report: &Report) -> f64 {
    let [a, b] = ["a", "b"].map(|side| f64::from(report.outcomes[side].count.unwrap()));
    (a - b) / (a + b).sqrt()
}

#[test]
fn mirrored_armies_win_equally() {
    for (ruleset, id) in MIRRORED {
        let lead = lead(&preset(ruleset, id).report(6000));
        assert!(lead.abs() < 3.0, "{ruleset}: {lead}");
    }
}

#[test]
fn a_quarter_more_units_wins_more_often_on_either_side() {
    // Three more for twelve, and four more for seventeen.
    let more = [
        (["musketeers", "fusiliers"], 9),
        (["ligne", "line"], 12),
        (["madras-sepoys", "regulars"], 9),
    ];
    for ((ruleset, id), ([a, b], copies)) in MIRRORED.into_iter().zip(more) {
        let lead_with = |key: String| lead(&preset(ruleset, id).set(&key, copies).report(600));
        let (a, b) =
            (lead_with(format!("a.army.{a}.copies")), lead_with(format!("b.army.{b}.copies")));
        assert!(a > 4.0 && b < -4.0, "{ruleset}: {a} and {b}");
    }
}

#[test]
fn the_ready_scenarios_are_fought_out_by_most_of_their_units() {
    for battle in ready() {
        let report = battle.report(500);
        // A stalemate counts as unfinished here, although it has a result.
        let open = report.outcomes["unfinished"].p + report.measures["ends.stalemate"].mean;
        assert!(open < 0.05 && report.measures["in_action"].mean > 75.0, "{battle:?}");
        assert!(report.outcomes["a"].p > 0.1 && report.outcomes["b"].p > 0.1, "{battle:?}");
    }
}

#[test]
fn the_turn_limit_leaves_a_battle_unfinished() {
    for ruleset in RULESETS {
        let report = Battle::ready(ruleset).set("turn_limit", 2).report(20);
        assert_eq!((report.outcomes["unfinished"].p, report.measures["turns"].mean), (1.0, 2.0));
    }
}
