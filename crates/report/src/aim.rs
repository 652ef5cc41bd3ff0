//! What a game's aim came to, and its figures in words.

use sandtable_scenario::{Aim, Measure, Setup, Side, Target};
use sandtable_words::{listed, number, percent, quoted};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AimValue {
    pub value: f64,
    /// Proved bounds, which a look-ahead has none of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    pub play: Skill,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Best,
    LookAhead,
}

impl AimValue {
    /// Its value is the batch's, so it is filled in with the report.
    pub const LOOK_AHEAD: Self = Self { value: 0.0, low: None, high: None, play: Skill::LookAhead };
}

/// Words for one side's view of the aim. A lead is told as a chance to win, with a draw as half.
#[derive(Clone, Copy)]
pub struct Stakes<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) aim: &'a Aim,
    pub(crate) side: Side,
}

impl<'a> Stakes<'a> {
    pub fn new(setup: &'a Setup, side: Side) -> Option<Self> {
        Some(Self { setup, aim: setup.aim.as_ref()?, side })
    }

    pub fn name(self) -> String {
        let plain = || {
            if self.aim.choosers[Side::B] { ["Side A", "Side B"][self.side] } else { "The player" }
        };
        self.setup.sides[self.side].clone().unwrap_or_else(|| plain().to_owned())
    }

    /// "chance to win".
    pub fn subject(self) -> String {
        let average = |key: &str| {
            let label = self.setup.measure(key).map_or(key, |it| &it.label);
            format!("average of {}", quoted(label))
        };
        match &self.aim.target {
            Target::Lead => "chance to win".to_owned(),
            Target::Chance(keys) => {
                let label =
                    |key: &String| quoted(self.setup.outcome(key).map_or(key, |it| &it.label));
                format!("chance of {}", Vec::from_iter(keys.iter().map(label)).join(" or "))
            }
            Target::Mean(key) => average(key),
            Target::Turns => average(Measure::TURNS),
        }
    }

    /// "the highest chance to win".
    pub fn goal(self) -> String {
        let is_high = self.aim.target == Target::Lead || self.aim.sign(self.side) > 0.0;
        format!("the {} {}", if is_high { "highest" } else { "lowest" }, self.subject())
    }

    /// A value of the aim.
    pub fn figure(self, value: f64) -> String {
        let chance = |p: f64| match p {
            ..=0.0 => "0%".to_owned(),
            1.0.. => "100%".to_owned(),
            _ => percent(p),
        };
        match self.aim.target {
            Target::Lead => chance((1.0 + self.aim.sign(self.side) * value) / 2.0),
            Target::Chance(_) => chance(value),
            Target::Mean(_) | Target::Turns => number(value),
        }
    }

    /// A difference between two values of the aim: "4.2 points".
    pub fn amount(self, difference: f64) -> String {
        let (size, unit) = match self.aim.target {
            Target::Lead => (50.0 * difference, "point"),
            Target::Chance(_) => (100.0 * difference, "point"),
            Target::Turns => (difference, "turn"),
            Target::Mean(_) => return number(difference),
        };
        match number(size) {
            _ if 0.0 < size && size < 0.01 => format!("under 0.01 {unit}s"),
            one if one == "1" => format!("1 {unit}"),
            many => format!("{many} {unit}s"),
        }
    }

    /// What a reader must know of a game with choices, wherever its answer is.
    pub fn assumptions(setup: &Setup, skill: Skill) -> String {
        let Some(aim) = &setup.aim else { return String::new() };
        let how = |side: Side| {
            let how = match (aim.plays[side], skill) {
                (sandtable_scenario::Play::Random, _) => "at random",
                (sandtable_scenario::Play::First, _) => "by taking the first option",
                (_, Skill::Best) => "by best play",
                (_, Skill::LookAhead) => "by a short look-ahead",
            };
            (Stakes { setup, aim, side }.name(), how)
        };
        let choosers =
            Vec::from_iter(Side::BOTH.into_iter().filter(|side| aim.choosers[*side]).map(how));
        let each = match &choosers[..] {
            [(_, a), (_, b)] if a == b => vec![format!("Both sides choose {a}")],
            all => Vec::from_iter(all.iter().map(|(name, how)| {
                sandtable_words::grammar::does(name, &format!("chooses {how}"))
            })),
        };
        let open = if aim.has_draws {
            " Both sides see everything that is drawn, so no hand is hidden."
        } else {
            ""
        };
        format!("{}.{open}", listed(&each))
    }
}
