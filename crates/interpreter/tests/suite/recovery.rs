//! A script's mistakes are all shown at once, with no false ones after them.

use sandtable_scenario::Scenario;

const SOUND: &str = r#"rules "Volleys"
input cover = 1 in 0..3
unit red "Redcoats":
    input bases = 4 in 1..8
    to_hit = 5
unit blue like red:
    bases = 5
def fire(firer, target):
    hits = count(firer.bases, d6 >= firer.to_hit)
    saves = len([die for die in roll(hits, 6) if die <= cover])
    target.bases -= hits - saves
    return hits
armour = {"head": 1, "body": 2}
shots = 0
each turn:
    shots += fire(red, blue)
    for place in armour:
        worn = armour[place] - 1
        if worn < 0:
            break
    if blue.bases <= 0:
        end "red"
    elif red.bases <= 0:
        end "blue"
    else:
        say "{shots} hits so far"
measure total_shots = shots
measure left = red.bases
headline left
"#;

/// Each is a line of `SOUND`, and a slip in it.
const SLIPS: [(u32, &str, &str); 34] = [
    (1, "\"Volleys\"", "\"Volleys"),
    (2, "0..3", "0-3"),
    (2, "input", "inptu"),
    (2, "cover = 1", "cover 1"),
    (3, ":", ""),
    (3, "unit", "unti"),
    (4, "= 4", "= 9"),
    (5, "= 5", "= 5+"),
    (5, "    to_hit", "   to_hit"),
    (6, "like red", "like rde"),
    (8, "target)", "target"),
    (8, "):", ")"),
    (9, "count(", "cuont("),
    (9, "to_hit)", "to_hit"),
    (9, "firer.bases,", "firer.bases"),
    (10, "<= cover", "=< cover"),
    (10, "roll(hits, 6)", "roll(hits)"),
    (11, "saves", "savse"),
    (12, "return", "retrun"),
    (13, "2}", "2"),
    (14, "0", "zero"),
    (14, "0", "d66"),
    (15, "turn:", "trun:"),
    (16, "fire(", "frie("),
    (17, " in ", " of "),
    (17, "armour", "armor"),
    (18, "- 1", "- 1)"),
    (19, "< 0", "= 0"),
    (21, ":", ";"),
    (22, "\"red\"", "Red wins"),
    (23, "elif", "else if"),
    (26, "{shots}", "{shot}"),
    (27, "= shots", "= shots +"),
    (29, "left", "lfet"),
];

fn lines_at_fault(slips: &[(u32, &str, &str)]) -> (Vec<u32>, String) {
    let mut lines = Vec::from_iter(SOUND.lines().map(str::to_owned));
    for (line, right, wrong) in slips {
        let line = &mut lines[*line as usize - 1];
        assert!(line.contains(right));
        *line = line.replacen(right, wrong, 1);
    }
    let problem = sandtable_interpreter::open(&Scenario::script(&lines.join("\n"))).err();
    let all = problem.clone().into_iter().flat_map(|problem| problem.with_the_rest());
    (
        all.map(|it| it.excerpt.unwrap().line).collect(),
        format!("{slips:?}\n{}", problem.map(|it| it.to_string()).unwrap_or_default()),
    )
}

#[test]
fn one_slip_is_one_mistake() {
    assert_eq!(lines_at_fault(&[]).0, [0; 0]);
    let faults = SLIPS
        .map(|slip| (slip.0, lines_at_fault(&[slip])))
        .into_iter()
        .filter(|(line, (found, _))| found != &[*line]);
    assert_eq!(Vec::from_iter(faults.map(|(_, (_, told))| told)).join("\n\n"), "");
}

/// A function is checked where it is called, so a slip in it waits while its call or its first line is faulty.
#[test]
fn three_slips_are_shown_at_once_and_nothing_else_is() {
    let (mut faults, mut tried) = (vec![], 0);
    for (a, b, c) in (0..SLIPS.len().pow(3)).map(|nth| (nth % 34, nth / 34 % 34, nth / 34 / 34)) {
        let slips = [SLIPS[a], SLIPS[b], SLIPS[c]];
        let lines = slips.map(|slip| slip.0);
        if lines[0] < lines[1] && lines[1] < lines[2] {
            let (found, told) = lines_at_fault(&slips);
            let is_uncalled = lines.contains(&8) || lines.contains(&16);
            let may_wait = |line: &u32| {
                (is_uncalled && (9..=12).contains(line))
                    || (lines.contains(&3) && (4..=6).contains(line))
            };
            let is_right = found.iter().all(|line| lines.contains(line))
                && lines.iter().all(|line| found.contains(line) || may_wait(line));
            faults.extend((!is_right).then_some(told));
            tried += 1;
        }
    }
    assert!(
        tried > 5000 && faults.is_empty(),
        "{} of {tried}:\n{}",
        faults.len(),
        faults.iter().step_by(faults.len() / 12 + 1).cloned().collect::<Vec<_>>().join("\n\n")
    );
}
