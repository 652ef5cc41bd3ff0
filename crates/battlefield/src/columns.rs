//! The columns of an army list, and of the terrain.

use sandtable_scenario::{Field, Ground, Kind, List, Listed, Mark, Row, Side};
use sandtable_words::Noun;

use crate::terrain::MOST_FEATURES;
use crate::unit::Order;

const MOST_UNITS: u32 = 200;
const MOST_COPIES: u32 = 30;
const LATEST_ARRIVAL: u32 = 30;

pub(crate) const ORDERS: [Order; 3] = [Order::Attack, Order::Hold, Order::Flank];
pub(crate) const GROUNDS: [Ground; 6] =
    [Ground::Town, Ground::Wood, Ground::Walls, Ground::Marsh, Ground::Hill, Ground::Open];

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
    fn length(self, key: &str, label: &str, help: &str, default: u32, range: (u32, u32)) -> Field {
        let kind = Kind::Decimal { min: range.0.into(), max: range.1.into() };
        let field = Field::new(key, kind, default.into())
            .described(&format!("{label} ({})", self.length), help);
        Field { listed: Some(Listed::Position), is_dependent: true, ..field }
    }

    fn place(self, y: u32) -> [Field; 2] {
        [
            self.length(
                "x",
                "Across",
                "Its middle, from the left edge.",
                self.width / 2,
                (0, self.width),
            ),
            self.length(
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
        let order = Field::one_of("order", 0, &orders).described(
            "Order",
            "Attack closes with the enemy and takes objectives. Hold keeps its ground. Flank goes round the end of his line first.",
        );
        let facing = Field::whole("facing", [0, 180][side], 0..=360)
            .described("Facing", "In degrees: 0 is up the map, 90 is right and 180 is down.");
        let mut columns = vec![
            Field::new("name", Kind::Name, "Unit".into())
                .described("Name", "What the results and the replay call it."),
            own[0].clone(),
            Field::whole(List::COPIES, 1, 0..=MOST_COPIES)
                .described("Copies", "How many such units there are. They stand side by side."),
        ];
        columns.extend_from_slice(&own[1..]);
        columns.extend([
            Field { mark: Some(Mark::Assumed), ..order },
            Field::whole("arrives", 1, 1..=LATEST_ARRIVAL).described(
                "Arrives",
                "The turn in which it is first on the table. After turn 1 it comes on at the nearest edge.",
            ),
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
            Field::new("name", Kind::Name, "Feature".into()).described(
                "Name",
                "What the map and the replay call it.",
            ),
            Field::one_of("type", 1, &grounds).described(
                "Type",
                "A town or a wood blocks sight, is rough and gives cover. A walled field only covers, a marsh is only rough, and a hill only blocks sight.",
            ),
            Field::one_of("objective", 0, &takers).described(
                "Objective for",
                "The side that must take it. A side wins by holding most of its objectives.",
            ),
            x,
            y,
            self.length("width", "Width", "From left to right.", usual, (1, self.width)),
            self.length("depth", "Depth", "From bottom to top.", usual, (1, self.depth)),
        ];
        List::new("terrain", "Terrain", Noun::new("feature", "features"), MOST_FEATURES, columns)
    }
}
