//! What best play says of a game's choices.

use sandtable_scenario::{Setup, Side, Target};
use sandtable_words::grammar::does;
use sandtable_words::{grouped, listed, percent, quoted};
use serde::{Deserialize, Serialize};

use crate::Stakes;
use crate::choosing::NOTHING;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// For each side that chooses: the aim's value when it plays its best, and when it plays at random.
    pub skill: Vec<(Side, f64, f64)>,
    pub choices: Vec<Decision>,
}

/// One side's choices at one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub line: u32,
    pub label: String,
    pub side: Side,
    /// What the side loses by choosing at random here, and best elsewhere.
    pub worth: f64,
    /// How often it comes up in a trial, on average.
    pub times: f64,
    pub options: Vec<Offer>,
    pub map: Option<PlayMap>,
    pub rule: Option<RuleOfThumb>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub option: String,
    /// Its share of the choices that are made here.
    pub taken: f64,
    /// Wherever the choice matters, another option is better.
    pub never_best: bool,
}

/// The best option over the one or two numbers that say most about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayMap {
    /// Across, and then up: a name, and its values in words.
    pub axes: Vec<(String, Vec<String>)>,
    /// The place of an option, row by row from the bottom.
    pub cells: Vec<Option<u8>>,
    /// The share of the choices in best play for which its option is a best one.
    pub agreement: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleOfThumb {
    /// The place of the option to take.
    pub option: usize,
    pub unless: Option<Exception>,
    /// What it gives up, when the other side knows of it.
    pub cost: f64,
}

/// Another option, for when a number is high enough.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exception {
    pub number: String,
    pub at_least: i32,
    /// Whether the number stands for `True` or `False`.
    pub is_a_switch: bool,
    pub option: usize,
}

impl Advice {
    pub fn on_skill(&self, setup: &Setup) -> Vec<String> {
        let each = self.skill.iter().filter_map(|&(side, best, random)| {
            let (stakes, gap) = (Stakes::new(setup, side)?, (best - random).abs());
            let (name, subject, best) = (stakes.name(), stakes.subject(), stakes.figure(best));
            Some(if gap <= NOTHING {
                format!("{} nothing by skill: the {subject} is {best}, even with random choices.", does(&name, "gains"))
            } else {
                let (gain, random) = (does(&name, "gains"), stakes.figure(random));
                format!("{gain} {} by skill: the {subject} is {best} with best play, and {random} with random choices.", stakes.amount(gap))
            })
        });
        each.collect()
    }

    pub fn on_false_choices(&self, setup: &Setup) -> Vec<String> {
        let found = Vec::from_iter(self.choices.iter().filter_map(|it| it.falsehood(setup)));
        if !found.is_empty() {
            return found;
        }
        vec![if self.choices.is_empty() {
            "With these values, no choice ever comes up.".to_owned()
        } else {
            "There are none. Something is at stake in every choice, and every option is the best somewhere.".to_owned()
        }]
    }

    /// How its figures are to be read, if that needs saying.
    pub fn footnote(setup: &Setup) -> Option<&'static str> {
        match setup.aim.as_ref()?.target {
            Target::Lead => Some(
                "A point is a percentage point of the chance to win, in which a draw counts as half a win.",
            ),
            Target::Chance(_) => Some("A point is a percentage point of that chance."),
            Target::Mean(_) | Target::Turns => None,
        }
    }
}

impl Decision {
    /// "“Roll again?” (line 18, First player)".
    pub fn title(&self, setup: &Setup) -> String {
        let has_two = setup.aim.as_ref().is_some_and(|aim| aim.choosers == [true; 2]);
        let owner =
            Stakes::new(setup, self.side).filter(|_| has_two).map(|it| format!(", {}", it.name()));
        let label =
            if self.label.is_empty() { "The choice".to_owned() } else { quoted(&self.label) };
        format!("{label} (line {}{})", self.line, owner.unwrap_or_default())
    }

    fn falsehood(&self, setup: &Setup) -> Option<String> {
        let never = self.options.iter().filter(|it| it.never_best);
        let (never, title) =
            (Vec::from_iter(never.map(|it| quoted(&it.option))), self.title(setup));
        Some(match never.len() {
            _ if self.times == 0.0 => {
                format!("{title} never comes up when the sides play as they do here.")
            }
            _ if self.worth <= NOTHING => {
                format!("{title} has nothing at stake: choosing at random loses nothing.")
            }
            0 => return None,
            1 => format!("{title}: {} is never the best option.", never[0]),
            2..=8 => format!("{title}: {} are never the best option.", listed(&never)),
            many => format!(
                "{title}: {} and {} more are never the best option.",
                never[..6].join(", "),
                grouped(many as i64 - 6)
            ),
        })
    }

    /// Whether there is anything to say of how to play it.
    pub fn matters(&self) -> bool {
        self.times > 0.0 && self.worth > NOTHING
    }

    pub fn on_play(&self, setup: &Setup) -> Vec<String> {
        let Some(stakes) = Stakes::new(setup, self.side) else { return vec![] };
        let taken = Vec::from_iter(self.options.iter().filter(|it| it.taken > 0.0));
        let taken = crate::ranking::ranked(&taken, |it| -it.taken);
        let share = |it: &&Offer| format!("{} in {}", quoted(&it.option), percent(it.taken));
        let habit = match &taken[..] {
            [only] => format!("always takes {}", quoted(&only.option)),
            all => format!(
                "takes {} of these choices",
                listed(&Vec::from_iter(all.iter().take(6).map(share)))
            ),
        };
        let stake = format!(
            "Choosing at random here costs {}. {}.",
            stakes.amount(self.worth),
            self.habit(stakes, &habit)
        );
        [stake]
            .into_iter()
            .chain(self.rule.as_ref().map(|rule| self.rule_in_words(rule, stakes)))
            .collect()
    }

    fn habit(&self, stakes: Stakes, habit: &str) -> String {
        let is_best = stakes.aim.plays[self.side] == sandtable_scenario::Play::Best;
        format!("{} {habit}", if is_best { "Best play" } else { "The play that is set" })
    }

    fn rule_in_words(
        &self,
        RuleOfThumb { option, unless, cost }: &RuleOfThumb,
        stakes: Stakes,
    ) -> String {
        let name = |at: &usize| quoted(&self.options[*at].option);
        let rule = match unless {
            None => format!("take {} whenever you can", name(option)),
            Some(Exception { number, at_least, is_a_switch, option: other }) => {
                let test = if *is_a_switch {
                    "True".to_owned()
                } else {
                    format!("{} or more", grouped(*at_least))
                };
                format!(
                    "take {} when {number} is {test}, and otherwise {}",
                    name(other),
                    name(option)
                )
            }
        };
        match stakes.amount(*cost) {
            _ if *cost <= NOTHING => {
                format!("A rule of thumb: {rule}. That is as good as best play.")
            }
            _ if *cost >= self.worth => {
                "No rule of thumb was found that does better than choosing at random.".to_owned()
            }
            loss if *cost > self.worth / 2.0 => format!(
                "No rule of thumb was found that comes near. The nearest is to {rule}, which is {loss} worse than best play."
            ),
            loss => format!("A rule of thumb: {rule}. That is {loss} worse than best play."),
        }
    }
}
