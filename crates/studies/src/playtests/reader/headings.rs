//! Guesses what a column holds from its heading.

use std::collections::BTreeMap;

use sandtable_scenario::{Measure, Setup};
use sandtable_words::plain;

use super::names::{DRAWS, WINS, owners};
use crate::Role;

const OUTCOME: [&str; 9] = [
    "outcome",
    "result",
    "winner",
    "won",
    "won by",
    "who won",
    "victor",
    "winning side",
    "winning unit",
];
const LOSER: [&str; 11] = [
    "loser",
    "lost by",
    "who lost",
    "losing side",
    "removed",
    "unit removed",
    "broken",
    "unit broken",
    "who broke",
    "who ran",
    "routed",
];
const COUNT: [&str; 6] = ["count", "frequency", "freq", "occurrences", "tally", "how many"];
/// These may count a row's trials, or number the rows.
const TRIALS: [&str; 7] = ["games", "times", "fights", "battles", "plays", "trials", "played"];
const TURNS: [&str; 4] = ["rounds", "bounds", "number of rounds", "no of rounds"];
const NOTES: [&str; 9] = [
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "description",
    "details",
    "observations",
];
/// Words in the heading of a column that says where or when a game was played, or by whom.
const LABELS: &str = "club date day event game group id map match mission month play player round row scenario seed session table tester time trial venue week year";
/// Words in the heading of a number that counts no games.
const SCORES: &str = "casualties cost damage duration hits hours length losses margin minutes mins percent percentage points pts rate score share vp vps";

/// Every heading that we know, in plain form. The earlier of two that are alike wins.
pub(super) struct Headings(BTreeMap<String, Role>);

impl Headings {
    pub(super) fn new(setup: &Setup) -> Self {
        let mut known = vec![];
        for (role, _) in Role::all(setup) {
            let names = match &role {
                Role::Ignored | Role::Player | Role::Won | Role::WonOrLost => vec![],
                Role::Score(_) | Role::PlayedBy(_) | Role::Person => vec![],
                Role::Outcome => OUTCOME.map(str::to_owned).into(),
                Role::Loser => LOSER.map(str::to_owned).into(),
                Role::Count => {
                    let things = TRIALS.into_iter().chain([setup.trial.many.as_str()]);
                    let counted = things.flat_map(|things| {
                        ["{}", "number of {}", "no of {}", "total {}", "{} played"]
                            .map(|form| form.replace("{}", things))
                    });
                    counted.chain(COUNT.map(str::to_owned)).collect()
                }
                Role::Tally(key) => of_tally(setup, key),
                Role::Measure(key) => of_measure(setup, key),
                Role::Value(key) => of_value(setup, key),
            };
            known.extend(names.iter().map(|name| (plain(name), role.clone())));
        }
        // A script's outcomes may differ only in their signs, or be nothing but signs.
        let tallies = Vec::from_iter(
            known.iter().filter(|(_, role)| matches!(role, Role::Tally(_))).cloned(),
        );
        known.retain(|(name, role)| {
            let is_unclear = matches!(role, Role::Tally(_))
                && tallies.iter().any(|(same, other)| same == name && other != role);
            !name.is_empty() && !is_unclear
        });
        // A measure may share its name with the trials or with an outcome.
        known.sort_by_key(|(_, role)| matches!(role, Role::Count | Role::Tally(_)));
        Self(known.into_iter().rev().collect())
    }

    /// A note in brackets is read too, or else left out.
    pub(super) fn role(&self, heading: &str) -> Role {
        let find = |text: &str| self.0.get(&plain(text)).cloned();
        let found = find(heading).or_else(|| find(heading.split(['(', '[']).next()?));
        found.unwrap_or(if is_of_a_pivot(heading) { Role::Count } else { Role::Ignored })
    }
}

fn has_a_word(heading: &str, words: &str) -> bool {
    heading
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| words.split(' ').any(|known| known == word))
}

/// "Count of Winner", "COUNTA of Winner" or "Count - Winner".
fn is_of_a_pivot(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    ["count of ", "counta of ", "count - ", "count(", "anzahl von ", "nombre de "]
        .iter()
        .any(|start| heading.starts_with(start))
}

/// Whether a column with this heading cannot be the numbers of the rows.
pub(super) fn is_surely_a_count(heading: &str) -> bool {
    is_of_a_pivot(heading) || COUNT.iter().any(|word| plain(word) == plain(heading))
}

pub(super) fn counts_wins(heading: &str) -> bool {
    has_a_word(heading, "wins won victories") || is_of_wins(heading)
}

/// "Wins" or "W", beside a list of the sides.
pub(super) fn is_of_wins(heading: &str) -> bool {
    ["wins", "w", "victories"].contains(&plain(heading).as_str())
}

pub(super) fn is_a_win_rate(heading: &str) -> bool {
    plain(heading) == "winrate"
        || (is_a_score(heading) && !counts_points(heading) && has_a_word(heading, "w win wins won"))
}

pub(super) fn counts_points(heading: &str) -> bool {
    has_a_word(heading, "points pts score vp vps")
}

pub(super) fn names_the_outcome(heading: &str) -> bool {
    has_a_word(heading, "winner outcome result")
}

/// "Total", "Number" or "n", which count games beside a list of the outcomes.
pub(super) fn may_be_a_count(heading: &str) -> bool {
    ["total", "grandtotal", "number", "n", "qty", "quantity", "sum", "anzahl", "nombre"]
        .contains(&plain(heading).as_str())
}

pub(super) fn is_of_notes(heading: &str) -> bool {
    NOTES.contains(&plain(heading).as_str())
}

pub(super) fn is_a_label(heading: &str) -> bool {
    is_of_notes(heading)
        || (has_a_word(heading, LABELS) && !has_a_word(heading, "count wins won total"))
}

pub(super) fn is_a_score(heading: &str) -> bool {
    heading.contains('%') || has_a_word(heading, SCORES)
}

/// A side's bare name is left out, since it could head anything.
fn of_tally(setup: &Setup, key: &str) -> Vec<String> {
    let Some(outcome) = setup.outcome(key) else { return vec![] };
    let wins = owners(setup, outcome.winner())
        .into_iter()
        .flat_map(|owner| WINS.map(|verb| format!("{owner}{verb}")));
    wins.chain([outcome.label.clone()])
        .chain(outcome.winner().is_none().then(|| key.to_owned()))
        .chain(WINS.map(|verb| format!("{} {verb}", outcome.label)))
        .chain(
            DRAWS
                .iter()
                .filter(|_| DRAWS.contains(&plain(key).as_str()))
                .map(|word| (*word).to_owned()),
        )
        .collect()
}

fn of_measure(setup: &Setup, key: &str) -> Vec<String> {
    let Some(measure) = setup.measure(key) else { return vec![] };
    let mut names = vec![key.to_owned(), measure.label.clone()];
    let unit = &measure.unit;
    if key == Measure::TURNS {
        names.extend(TURNS.map(str::to_owned));
    }
    if !unit.many.is_empty()
        && setup.measures.iter().filter(|other| other.unit == *unit).count() == 1
    {
        names.extend(
            ["", "number of ", "no of ", "total "].map(|lead| format!("{lead}{}", unit.many)),
        );
        names.push(unit.one.clone());
    }
    for owner in owners(setup, measure.side) {
        let what = key.split_once('.').map_or(key, |(_, what)| what);
        names.extend([
            format!("{owner} {what}"),
            format!("{what} {owner}"),
            format!("{what} on {owner}"),
        ]);
    }
    names
}

fn of_value(setup: &Setup, key: &str) -> Vec<String> {
    let Some(field) = setup.field(key) else { return vec![] };
    let mut names = vec![key.to_owned(), setup.name_of(field)];
    for owner in owners(setup, field.side) {
        names.extend(
            [field.stem(), &field.label]
                .into_iter()
                .flat_map(|what| [format!("{owner} {what}"), format!("{what} {owner}")]),
        );
    }
    names
}
