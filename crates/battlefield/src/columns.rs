//! The columns of an army list, and of the terrain.

use std::ops::RangeInclusive;

use sandtable_scenario::{Choice, Field, Ground, Kind, List, Listed, Mark, Row, Side, Value};
use sandtable_words::Noun;

use crate::terrain::MOST_FEATURES;
use crate::unit::Order;

const MOST_UNITS: u32 = 200;
const MOST_COPIES: u32 = 30;
const LATEST_ARRIVAL: u32 = 30;

pub(crate) const ORDERS: [Order; 3] = [Order::Attack, Order::Hold, Order::Flank];
pub(crate) const GROUNDS: [Ground; 6] =
    [Ground::Town, Ground::Wood, Ground::Walls, Ground::Marsh, Ground::Hill, Ground::Open];

fn column(key: &str, label: &str, help: &str, kind: Kind, default: Value) -> Field {
    Field { label: label.to_owned(), help: help.to_owned(), ..Field::new(key, kind, default) }
}

pub fn whole_column(
    key: &str,
    label: &str,
    help: &str,
    default: u32,
    range: RangeInclusive<u32>,
) -> Field {
    let kind = Kind::Whole { min: (*range.start()).into(), max: (*range.end()).into() };
    column(key, label, help, kind, default.into())
}

/// Each choice is a value and its label. The default is the one at `default`.
pub fn choice_column(
    key: &str,
    label: &str,
    help: &str,
    default: usize,
    choices: &[(&str, &str)],
) -> Field {
    let all = choices.iter().map(|(value, label)| Choice::new(*value, *label)).collect();
    column(key, label, help, Kind::Choice(all), choices[default].0.into())
}

/// The meaning of a row's cell, where `meanings` are in the order of the column's choices.
pub fn chosen<T: Copy>(row: &Row, column: &str, meanings: &[T]) -> T {
    meanings[row.choice(column)]
}

/// The table's size, and what its lengths are in.
#[derive(Clone, Copy)]
pub(crate) struct Size<'a> {
    pub(crate) width: u32,
    pub(crate) depth: u32,
    pub(crate) length: &'a str,
}

impl Size<'_> {
    fn measured(
        self,
        key: &str,
        label: &str,
        help: &str,
        default: u32,
        range: (u32, u32),
    ) -> Field {
        let kind = Kind::Decimal { min: range.0.into(), max: range.1.into() };
        let field = column(key, &format!("{label} ({})", self.length), help, kind, default.into());
        Field { listed: Some(Listed::Position), is_dependent: true, ..field }
    }

    fn place(self, y: u32) -> [Field; 2] {
        [
            self.measured(
                "x",
                "Across",
                "Its middle, from the left edge.",
                self.width / 2,
                (0, self.width),
            ),
            self.measured(
                "y",
                "Up",
                "Its middle, from the bottom edge of the map.",
                y,
                (0, self.depth),
            ),
        ]
    }

    /// `own` are the ruleset's columns, the type first.
    pub(crate) fn army(self, side: Side, name: &str, own: &[Field]) -> List {
        let orders = [("attack", "Attack"), ("hold", "Hold"), ("flank", "Flank")];
        let facing = whole_column(
            "facing",
            "Facing",
            "In degrees: 0 is up the map, 90 is right and 180 is down.",
            [0, 180][side],
            0..=360,
        );
        let mut columns = vec![
            column(
                "name",
                "Name",
                "What the results and the replay call it.",
                Kind::Name,
                "Unit".into(),
            ),
            own[0].clone(),
            whole_column(
                List::COPIES,
                "Copies",
                "How many such units there are. They stand side by side.",
                1,
                0..=MOST_COPIES,
            ),
        ];
        columns.extend_from_slice(&own[1..]);
        columns.extend([
            Field { mark: Some(Mark::Assumed), ..choice_column("order", "Order", "Attack closes with the enemy and takes objectives. Hold keeps its ground. Flank goes round the end of his line first.", 0, &orders) },
            whole_column("arrives", "Arrives", "The turn in which it is first on the table. After turn 1 it comes on at the nearest edge.", 1, 1..=LATEST_ARRIVAL),
        ]);
        columns.extend(self.place([self.depth / 8, self.depth - self.depth / 8][side]));
        columns.push(Field { listed: Some(Listed::Position), ..facing });
        List::new(&side.key("army"), name, Noun::new("unit", "units"), MOST_UNITS, columns)
    }

    pub(crate) fn terrain(self, names: &[String; 2]) -> List {
        let grounds = GROUNDS.map(|ground| {
            let label = match ground {
                Ground::Town => "Town",
                Ground::Wood => "Wood",
                Ground::Walls => "Walled field",
                Ground::Marsh => "Marsh",
                Ground::Hill => "Hill",
                Ground::Open => "Open ground",
            };
            (ground.key(), label)
        });
        let takers = [("no", "No"), ("a", &*names[0]), ("b", &*names[1]), ("both", "Both sides")];
        let [x, y] = self.place(self.depth / 2);
        let usual = self.depth / 6;
        let columns = vec![
            column(
                "name",
                "Name",
                "What the map and the replay call it.",
                Kind::Name,
                "Feature".into(),
            ),
            choice_column(
                "type",
                "Type",
                "A town or a wood blocks sight, is rough and gives cover. A walled field only covers, a marsh is only rough, and a hill only blocks sight.",
                1,
                &grounds,
            ),
            choice_column(
                "objective",
                "Objective for",
                "The side that must take it. A side wins by holding most of its objectives.",
                0,
                &takers,
            ),
            x,
            y,
            self.measured("width", "Width", "From left to right.", usual, (1, self.width)),
            self.measured("depth", "Depth", "From bottom to top.", usual, (1, self.depth)),
        ];
        List::new("terrain", "Terrain", Noun::new("feature", "features"), MOST_FEATURES, columns)
    }
}
