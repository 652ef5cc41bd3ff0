//! An experiment as one scenario sets it up: its form, and what it reports.

use std::collections::BTreeSet;
use std::sync::Arc;

use sandtable_words::{Noun, Problem};
use serde::{Deserialize, Serialize};

use crate::{
    Aim, Field, Focus, Force, Kind, List, Listed, Map, Measure, Outcome, Rates, Scenario, Side,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub experiment: String,
    /// The script, for an experiment that is one.
    pub rules: Option<Arc<str>>,
    pub written: Option<Written>,
    /// The names of side A and side B, where it has them.
    pub sides: [Option<String>; 2],
    /// What the game calls one trial.
    pub trial: Noun,
    pub fields: Vec<Field>,
    pub lists: Vec<List>,
    /// The table, for a battle.
    pub map: Option<Arc<Map>>,
    pub runs: Field,
    pub seed: Field,
    pub derived: Vec<Derived>,
    pub outcomes: Vec<Outcome>,
    pub measures: Vec<Measure>,
    /// The numbers that are followed turn by turn.
    pub tracks: Vec<Measure>,
    pub rates: Vec<Rates>,
    /// What the headline speaks of, where that is not the likeliest outcome.
    pub focus: Option<Focus>,
    /// What the sides play for, where the rules give them choices.
    pub aim: Option<Aim>,
    /// What program's output can be read as playtests, if any.
    pub log: Option<String>,
    /// Built-in rules as a script, at their defaults, if they have been written as one.
    pub script: Option<Arc<str>>,
    /// Nothing runs until this is empty.
    pub problems: Vec<Problem>,
}

/// What a script says of itself, and what may be wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub title: Option<String>,
    /// Its notes for readers.
    pub about: Vec<String>,
    pub warnings: Vec<Problem>,
    /// On the Dice page, why each expression that is not drawn is not. A line is an expression.
    pub left_out: Vec<Problem>,
}

impl Setup {
    pub fn runs(&self) -> u32 {
        self.runs.value.number().unwrap_or_default() as u32
    }

    pub fn is_of_the_dice_page(&self) -> bool {
        self.experiment == Scenario::DICE
    }

    pub fn seed(&self) -> u32 {
        self.seed.value.number().unwrap_or_default() as u32
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.all_fields().find(|field| field.key == key)
    }

    /// The values that a study can vary: all but the names and the whole lists.
    pub fn tunable(&self) -> impl Iterator<Item = &Field> {
        self.fields
            .iter()
            .filter(|field| !matches!(field.kind, Kind::Name | Kind::Text | Kind::List))
    }

    /// One of those, by its key.
    pub fn to_tune(&self, key: &str) -> Result<&Field, Problem> {
        let keys = || Vec::from_iter(self.tunable().map(|field| field.key.as_str()));
        self.tunable()
            .find(|field| field.key == key)
            .ok_or_else(|| Problem::unknown("value", key, &keys()))
    }

    pub fn list(&self, key: &str) -> Option<&List> {
        self.lists.iter().find(|list| list.key == key)
    }

    pub fn has_a_roster(&self) -> bool {
        self.lists.iter().any(|list| list.roster.is_some())
    }

    /// Each unit and army that is made from a roster, with that roster.
    pub fn forces(&self) -> impl Iterator<Item = (&List, &Force)> {
        self.lists.iter().flat_map(|list| {
            list.roster.iter().flat_map(|roster| &roster.forces).map(move |force| (list, force))
        })
    }

    /// Its problems, but for these armies' being empty or over their caps.
    pub fn problems_beside(&self, armies: &[&Force]) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| {
            !armies.iter().any(|army| army.is_an_army && problem.key.as_ref() == Some(&army.key))
        })
    }

    /// The two sides, if they are made from one roster.
    pub fn rivals(&self) -> Option<(&List, [&Force; 2])> {
        self.lists.iter().find_map(|list| Some((list, list.roster.as_ref()?.sides()?)))
    }

    /// The values whose next step could tell: not the cells that no rule reads, nor the rows that are not in play.
    pub fn in_play(&self) -> impl Iterator<Item = &Field> {
        let mut cells = BTreeSet::new();
        for (list, roster) in self.lists.iter().filter_map(|it| Some((it, it.roster.as_ref()?))) {
            let is_taken = |id: &str, force: &Force| match force.is_an_army {
                true => self.field(&force.key_of(id)).is_some_and(|it| it.value != 0.into()),
                false => self.field(&force.key).is_some_and(|it| it.value == id.into()),
            };
            for (id, row) in list.rows(&self.fields) {
                let is_fielded = || {
                    self.lists.iter().filter(|it| it.side.is_some()).any(|army| {
                        army.rows(&self.fields).any(|(_, cells)| cells[1].value == id.into())
                    })
                };
                if roster.is_read_whole
                    || is_fielded()
                    || roster.forces.iter().any(|force| is_taken(id, force))
                {
                    let read = row.iter().zip(&list.columns).filter(|(_, it)| roster.needs(it));
                    cells.extend(read.map(|(cell, _)| &cell.key));
                }
            }
        }
        self.tunable().filter(move |field| match field.listed {
            Some(Listed::Stat) => cells.contains(&field.key),
            Some(Listed::Copies) => field.value != 0.into(),
            Some(Listed::Limit | Listed::Pick) => false,
            _ => true,
        })
    }

    pub fn outcome(&self, key: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.key == key)
    }

    pub fn measure(&self, key: &str) -> Option<&Measure> {
        self.measures.iter().find(|measure| measure.key == key)
    }

    /// A script's warnings, which go wherever its answer does.
    pub fn warnings(&self) -> &[Problem] {
        self.written.as_ref().map_or(&[], |written| &written.warnings)
    }

    /// The side whose colour a thing of this side has. A script's first two units may be two weapons.
    pub fn colour_of(&self, side: Option<Side>) -> Option<Side> {
        side.filter(|_| {
            self.rules.is_none() || self.outcomes.iter().any(|outcome| outcome.winner().is_some())
        })
    }

    /// A is drawn in blue and B in orange, unless A is called red or B blue.
    pub fn swaps_colours(&self) -> bool {
        let is_called = |side: usize, colour: &str| {
            self.sides[side]
                .iter()
                .flat_map(|name| name.split(' '))
                .any(|word| word.eq_ignore_ascii_case(colour))
        };
        (is_called(0, "red") || is_called(1, "blue"))
            && !is_called(0, "blue")
            && !is_called(1, "red")
    }

    /// Whether the other has the same rules and values, whatever its names, runs and seed.
    pub fn plays_like(&self, other: &Self) -> bool {
        let is_alike = |(ours, theirs): (&Field, &Field)| {
            ours.key == theirs.key && (ours.kind == Kind::Name || ours.value == theirs.value)
        };
        (&self.experiment, &self.rules, self.fields.len())
            == (&other.experiment, &other.rules, other.fields.len())
            && self.fields.iter().zip(&other.fields).all(is_alike)
    }

    /// The name of the side that a field belongs to, unless the field is that name.
    pub fn owner_of(&self, field: &Field) -> Option<String> {
        self.sides[field.side?]
            .clone()
            .filter(|_| field.kind != Kind::Name || field.listed.is_some())
    }

    /// "Morale (MR), French line".
    pub fn name_of(&self, field: &Field) -> String {
        let label = &field.label;
        self.owner_of(field).map_or_else(|| label.clone(), |side| format!("{label}, {side}"))
    }

    /// "French line’s Morale (MR)", or "the number of copies of Ligne (French army)".
    pub fn name_in_a_sentence(&self, field: &Field) -> String {
        let label = &field.label;
        if let Some((row, column)) = label.rsplit_once(": ").filter(|_| field.listed.is_some()) {
            let number = if matches!(field.kind, Kind::Whole { .. })
                && ["copies", "stands", "bases"].contains(&column)
            {
                "number of "
            } else {
                ""
            };
            let column = if number.is_empty() && field.kind.bounds().is_some() {
                format!("“{column}”")
            } else {
                column.to_owned()
            };
            return format!(
                "the {number}{column} of {row}{}",
                self.owner_of(field).map(|side| format!(" ({side})")).unwrap_or_default()
            );
        }
        self.owner_of(field).map_or_else(
            || label.clone(),
            |side| format!("{side}’{} {label}", if side.ends_with('s') { "" } else { "s" }),
        )
    }

    /// "French line: Firing (CE) = 45. Range = 150 yards." Folded values are there only if changed.
    pub fn values_in_words(&self) -> String {
        self.other_values_in_words(&[])
    }

    /// The same, without those that a study varies.
    pub fn other_values_in_words(&self, varied: &[String]) -> String {
        // A script's tables may have hundreds of cells, and nothing says which of them matter.
        let has_large_tables = self.rules.is_some()
            && self.fields.iter().filter(|field| field.place.is_some()).count() > 12;
        let is_told = |field: &&Field| {
            field.value != field.default
                || (field.fold.is_none()
                    && !field.is_of_a_list()
                    && field.place.as_ref().is_none_or(|place| place.is_used && !has_large_tables))
        };
        let in_words = |field: &Field| {
            let mark = if field.is_a_house_rule() { " (house rule)" } else { "" };
            format!("{} = {}{mark}", field.label, field.in_words(&field.value))
        };
        let told = |side: Option<Side>| {
            self.tunable()
                .filter(|field| field.listed != Some(Listed::Copies))
                .filter(is_told)
                .filter(move |field| field.side == side && !varied.contains(&field.key))
        };
        let sides = Side::BOTH.into_iter().filter_map(|side| {
            let each = Vec::from_iter(told(Some(side)).map(in_words));
            Some(format!("{}: {}.", self.owner_of(told(Some(side)).next()?)?, each.join(", ")))
        });
        let rest = told(None).map(|field| in_words(field) + ".");
        let armies = self.lists.iter().filter(|list| list.side.is_some());
        let armies = armies.map(|list| format!("{}: {}.", list.title, list.in_words(&self.fields)));
        let own = self.forces().filter(|(_, force)| force.is_an_army).map(|(_, army)| {
            let copies = army.copies(&self.fields).filter(|field| !varied.contains(&field.key));
            let copies = copies.map(|field| (field, field.value.number().unwrap_or_default()));
            format!("{}: {}.", army.label, Force::in_words(copies))
        });
        Vec::from_iter(armies.chain(own).chain(sides).chain(rest)).join(" ")
    }

    /// The same scenario in its shortest form: only what differs from the defaults.
    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::new(&self.experiment);
        scenario.rules = self.rules.clone();
        for field in self.all_fields().filter(|field| field.value != field.default) {
            scenario.set(&field.key, field.value.clone());
        }
        scenario
    }

    /// Its rules as a script, if there is one, with every value given.
    pub fn as_script(&self) -> Option<Scenario> {
        let mut scenario = self.scenario();
        scenario.rules = Some(self.rules.clone().or(self.script.clone())?);
        scenario.experiment = Scenario::SCRIPT.to_owned();
        scenario.values = self.fields.iter().map(|it| (it.key.clone(), it.value.clone())).collect();
        Some(scenario)
    }

    fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain([&self.runs, &self.seed])
    }
}

/// A number that the rules work out from the values, such as a modified firing value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Derived {
    pub key: String,
    pub label: String,
    pub side: Option<Side>,
    pub value: f64,
}
