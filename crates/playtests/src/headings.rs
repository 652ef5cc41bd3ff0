//! Guesses what a column holds from its heading.

use sandtable_model::words::plain;
use sandtable_model::{Role, Setup, Side};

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
const COUNT: [&str; 4] = ["count", "frequency", "times", "games"];
pub(crate) const WINS: [&str; 5] = ["wins", "win", "won", "victory", "victories"];

/// Every heading that we know, in plain form. The earlier of two that are alike wins.
pub(crate) struct Headings(Vec<(String, Role)>);

impl Headings {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut known = vec![];
        for (role, _) in Role::all(setup) {
            let names = match &role {
                Role::Ignored => vec![],
                Role::Outcome => OUTCOME.map(str::to_owned).into(),
                Role::Loser => LOSER.map(str::to_owned).into(),
                Role::Count => COUNT
                    .into_iter()
                    .chain([setup.trial.many.as_str()])
                    .map(str::to_owned)
                    .collect(),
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
        Self(known)
    }

    /// A note in brackets is read too, or else left out.
    pub(crate) fn role(&self, heading: &str) -> Role {
        let find = |text: &str| self.0.iter().find(|(name, _)| *name == plain(text));
        let found = find(heading).or_else(|| find(heading.split(['(', '[']).next()?));
        found.map_or(Role::Ignored, |(_, role)| role.clone())
    }
}

/// A side's bare name is left out, since it could head anything.
fn of_tally(setup: &Setup, key: &str) -> Vec<String> {
    let Some(outcome) = setup.outcome(key) else { return vec![] };
    let wins = owners(setup, outcome.winner())
        .into_iter()
        .flat_map(|owner| WINS.map(|verb| format!("{owner}{verb}")));
    wins.chain([outcome.label.clone()])
        .chain(outcome.winner().is_none().then(|| key.to_owned()))
        .collect()
}

fn of_measure(setup: &Setup, key: &str) -> Vec<String> {
    let Some(measure) = setup.measure(key) else { return vec![] };
    let mut names = vec![key.to_owned(), measure.label.clone()];
    let unit = &measure.unit;
    if setup.measures.iter().filter(|other| other.unit == *unit).count() == 1 {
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

/// What people call a side: "A", "Unit A", "French line", "French".
pub(crate) fn owners(setup: &Setup, side: Option<Side>) -> Vec<String> {
    let Some(side) = side else { return vec![] };
    let name = |side: Side| setup.sides[side].clone().unwrap_or_default();
    let forms = |side: Side| {
        let (name, first) =
            (name(side), name(side).split(' ').next().unwrap_or_default().to_owned());
        [name, format!("{first}s"), format!("the {first}"), first].map(|form| plain(&form))
    };
    let lettered =
        |side: Side| ["", "unit", "side", "player"].map(|lead| format!("{lead}{}", side.letter()));
    // A name that the other side could answer to says nothing.
    let taken = [forms(side.other()), lettered(side.other())].concat();
    let own = forms(side).into_iter().filter(|form| !form.is_empty() && !taken.contains(form));
    lettered(side).into_iter().chain(own).collect()
}
