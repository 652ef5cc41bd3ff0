//! What playtesters sent, once it has been read.

use std::fmt;

use sandtable_import::Skipped;
use sandtable_import::reading::Reading;
use sandtable_scenario::{Outcome, Setup, Values};
use sandtable_words::Problem;
use serde::{Deserialize, Serialize};

/// The size of the largest file of results.
pub const MAX_RESULTS_BYTES: u64 = 200 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// While this has questions, the rest is not to be judged.
    pub reading: Reading,
    /// The values that a blank sheet was printed with, which differ from the defaults in these alone.
    pub printed: Option<Values>,
    /// Empty for a program's log.
    pub columns: Vec<Column>,
    pub groups: Vec<Group>,
    pub skipped: Vec<Skipped>,
    /// How many more were skipped than there was room to list.
    pub unlisted: u32,
}

/// The trials that were played with the same values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Those that a sheet's columns give.
    pub values: Values,
    /// The lines of as many as there was room to list, in case their values are illegal together.
    pub lines: Vec<u32>,
    /// How many more lines there are.
    pub unlisted: u32,
    pub trials: u32,
    /// In the order of the declarations. All zero where no outcome was recorded.
    pub outcomes: Vec<u32>,
    /// Each value seen, lowest first, with how many times.
    pub measures: Vec<Vec<(i64, u32)>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub heading: String,
    /// Its first cell.
    pub example: String,
    pub role: Role,
}

/// What a sheet's column holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Ignored,
    Outcome,
    /// The side that lost.
    Loser,
    /// The side that the row is about, beside a column that says whether it won.
    Player,
    /// Yes or no, with a row for each trial, so "no" is a win for the other side.
    WonOrLost,
    /// Yes or no, with a row for each side in each trial, so only "yes" counts.
    Won,
    /// How many trials the row stands for.
    Count,
    /// How many of the row's trials had this outcome, or a tick for one.
    Tally(String),
    /// The score of the side that this outcome is a win for. The highest score wins.
    Score(String),
    /// Who played the side that this outcome is a win for, where the winner is named as a person.
    PlayedBy(String),
    /// The same, where the first such person's side is in the first `Player` column, and so on.
    Person,
    Measure(String),
    Value(String),
}

impl Role {
    pub fn is_result(&self) -> bool {
        self.gives_the_outcome()
            || matches!(self, Self::Tally(_) | Self::Score(_) | Self::Measure(_))
    }

    pub fn gives_the_outcome(&self) -> bool {
        matches!(self, Self::Outcome | Self::Loser | Self::WonOrLost | Self::Won)
    }

    /// Every role that a column can have, with its name for a reader.
    pub fn all(setup: &Setup) -> Vec<(Self, String)> {
        let mut all =
            vec![(Self::Ignored, "Not used".to_owned()), (Self::Outcome, "The outcome".to_owned())];
        if setup.outcomes.iter().any(|outcome| outcome.winner().is_some()) {
            all.push((Self::Loser, "The side that lost".to_owned()));
        }
        if setup.outcomes.len() > 1 {
            all.extend([
                (Self::Player, "The side that the row is about".to_owned()),
                (Self::WonOrLost, format!("Whether it won, a row for each {}", setup.trial.one)),
                (Self::Won, "Whether it won, a row for each side".to_owned()),
            ]);
        }
        all.push((Self::Count, format!("How many such {}", setup.trial.many)));
        all.extend(
            setup
                .outcomes
                .iter()
                .map(|o| (Self::Tally(o.key.clone()), format!("Tally: {}", o.label))),
        );
        for (outcome, side) in Self::contenders(setup) {
            all.push((Self::Score(outcome.key.clone()), format!("Score: {side}")));
            all.push((Self::PlayedBy(outcome.key.clone()), format!("Who played {side}")));
        }
        if setup.outcomes.len() > 1 {
            all.push((Self::Person, "A player, whose side has a column".to_owned()));
        }
        let measures = setup.measures.iter().filter(|measure| measure.can_be_recorded());
        all.extend(measures.map(|m| (Self::Measure(m.key.clone()), m.label.clone())));
        all.extend(
            setup
                .tunable()
                .map(|f| (Self::Value(f.key.clone()), format!("Value: {}", setup.name_of(f)))),
        );
        all
    }

    /// Each outcome that is a win for somebody, with that side's name.
    pub fn contenders(setup: &Setup) -> Vec<(&Outcome, String)> {
        let name = |outcome: &Outcome| match outcome.winner() {
            Some(side) => {
                Some(setup.sides[side].clone().unwrap_or_else(|| side.capital().to_owned()))
            }
            None => (setup.outcomes.len() == 2).then(|| outcome.label.clone()),
        };
        setup.outcomes.iter().filter_map(|outcome| Some((outcome, name(outcome)?))).collect()
    }

    /// Reads what `Display` writes. A value that shares no key with a measure needs no `value:`.
    pub fn read(setup: &Setup, text: &str) -> Result<Self, Problem> {
        let (roles, keys): (Vec<_>, Vec<_>) =
            Self::all(setup).into_iter().map(|(role, _)| (role.clone(), role.to_string())).unzip();
        let find = |text: &str| keys.iter().position(|key| key == text);
        let at = find(text).or_else(|| find(&format!("value:{text}")));
        let unknown =
            || Problem::unknown("role", text, &Vec::from_iter(keys.iter().map(String::as_str)));
        Ok(roles[at.ok_or_else(unknown)?].clone())
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ignored => f.write_str("ignore"),
            Self::Outcome => f.write_str("outcome"),
            Self::Loser => f.write_str("loser"),
            Self::Player => f.write_str("side-named"),
            Self::WonOrLost => f.write_str("won-or-lost"),
            Self::Won => f.write_str("won-only"),
            Self::Count => f.write_str("count"),
            Self::Tally(key) => write!(f, "tally:{key}"),
            Self::Score(key) => write!(f, "score:{key}"),
            Self::PlayedBy(key) => write!(f, "played-by:{key}"),
            Self::Person => f.write_str("person"),
            Self::Measure(key) => f.write_str(key),
            Self::Value(key) => write!(f, "value:{key}"),
        }
    }
}
