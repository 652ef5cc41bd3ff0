//! The armies and the terrain as listed, and the table that they set out.

use std::sync::Arc;

use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Choice, Feature, Form, Ground, List, Map, Row, Side, Stand};
use sandtable_words::grammar::does;
use sandtable_words::{Noun, Problem};

use crate::columns::{GROUNDS, ORDERS, Size, chosen};
use crate::geometry::{Block, Point, most};
use crate::placement::{INTERVAL, deploy};
use crate::tabletop::Conduct;
use crate::terrain::{Terrain, TerrainEffects};
use crate::unit::{Profile, Unit};
use crate::values::{Conventions, charges_at, spreads, victory};
use crate::{Battlefield, Tabletop};

/// The armies and the terrain as listed, before the rules have said what the units are.
pub struct Deployment<'a> {
    pub names: [String; 2],
    conventions: &'a Conventions<'a>,
    size: Size<'a>,
    armies: [Vec<Row>; 2],
    terrain: Vec<Row>,
    /// The keys of the ruleset's own columns.
    own: Vec<String>,
}

/// One unit to be described.
pub struct Recruit<'a> {
    pub side: Side,
    pub row: &'a Row,
    /// With its number, if it is one of several copies.
    pub name: String,
}

impl<'a> Deployment<'a> {
    /// `columns` are the ruleset's own for an army list, the type first.
    pub fn declare(
        form: &mut Form,
        conventions: &'a Conventions<'a>,
        columns: &[sandtable_scenario::Field],
    ) -> Self {
        let Conventions { length, table: (width, depth, mark), ref ready, .. } = *conventions;
        form.runs(2000);
        let names = Side::BOTH.map(|side| form.name(side, ready.names[side]));
        form.fold("Table");
        let [width, depth] = [("width", width), ("depth", depth)].map(|(key, default)| {
            form.whole(&format!("table.{key}"), default, default / 3..=default * 10)
                .label(&format!("Table {key} ({length})"))
                .help("Units and terrain keep their distance from the left and the bottom of the map.")
                .mark(if key == "width" { mark } else { Assumed })
                .read()
        });
        form.unfold();
        let size = Size { width, depth, length };
        let armies = Side::BOTH
            .map(|side| form.list(size.army(side, &names[side], columns), ready.armies[side]));
        let terrain = form.list(size.terrain(&names), ready.terrain);
        let own = columns.iter().map(|column| column.key.clone()).collect();
        Self { names, conventions, size, armies, terrain, own }
    }

    /// `None` is by the toss of a coin.
    pub fn first(&self, form: &mut Form, label: &str) -> Option<Side> {
        let [a, b] =
            Side::BOTH.map(|side| (Some(side), Choice::new(side.letter(), &self.names[side])));
        form.choice("first", None, [(None, Choice::new("random", "Toss a coin")), a, b])
            .label(label)
            .help("The source does not say which side begins.")
            .mark(Assumed)
            .read()
    }

    pub fn army(&self, side: Side) -> &[Row] {
        &self.armies[side]
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.armies.iter().flatten()
    }

    /// Gives the field as a battle starts, and what `describe` says of each unit beyond its profile.
    pub fn deploy<T>(
        self,
        form: &mut Form,
        conduct: Conduct,
        mut describe: impl FnMut(Recruit) -> (Profile, T),
    ) -> (Battlefield, Vec<T>) {
        let (width, depth) = (self.size.width as f32, self.size.depth as f32);
        let middle = Point::new(width, depth) * 0.5;
        let (mut units, mut described, mut stands, mut rows) = (vec![], vec![], vec![], vec![]);
        let mut kinds = vec![];
        let armies = Side::BOTH.map(|side| {
            let first = units.len();
            for row in &self.armies[side] {
                let cells = Vec::from_iter(self.own.iter().map(|column| row.value(column)));
                let kind = kinds.iter().position(|it| *it == cells).unwrap_or(kinds.len()) as u32;
                kinds.extend((kind as usize == kinds.len()).then_some(cells));
                let (copies, first) = (row.number(List::COPIES) as u32, units.len());
                let is_shared =
                    self.armies[side.other()].iter().any(|other| other.name() == row.name());
                let army = self.names[side].trim_end_matches(" army");
                let name = if is_shared { format!("{army} {}", row.name()) } else { row.name() };
                for copy in 1..=copies {
                    let name = if copies > 1 { format!("{name} {copy}") } else { name.clone() };
                    let (profile, more) = describe(Recruit { side, row, name: name.clone() });
                    let wanted = in_line(row, &profile, copy, copies);
                    let block = wanted.moved(-middle);
                    units.push(Unit::new(
                        side,
                        kind,
                        profile,
                        chosen(row, "order", &ORDERS),
                        block,
                    ));
                    stands.push(stand(row, name, side, &profile, wanted.centre));
                    described.push(more);
                }
                rows.push((row.key.clone(), row.name(), side, first..units.len()));
            }
            first..units.len()
        });
        let features = Vec::from_iter(self.terrain.iter().map(|row| feature(row, conduct.terrain)));
        let of_each = |has: fn(&Unit) -> bool| {
            armies.clone().map(|army| Vec::from_iter(army.filter(|id| has(&units[*id]))))
        };
        let troops = of_each(|unit| !unit.is_general());
        let arrivals =
            troops.each_ref().map(|ids| Vec::from_iter(ids.iter().map(|id| stands[*id].arrives)));
        let rears = troops.each_ref().map(|ids| {
            let behind = ids.iter().fold(Point::default(), |sum, id| sum - units[*id].block.facing);
            behind.bearing().unwrap_or_default().0
        });
        let (victory, charges_at) =
            (victory(form, self.conventions, &arrivals), charges_at(form, self.conventions));
        let [temper, scatter] = spreads(form);
        let [one, many] = self.conventions.damage;
        let table = Tabletop {
            terrain: Terrain::new(&features, middle, conduct.terrain),
            widest: units.iter().map(|unit| unit.radius).fold(0.0, f32::max),
            longest_reach: units
                .iter()
                .filter(|unit| !unit.is_artillery())
                .map(|unit| unit.reach)
                .fold(0.0, most),
            guns: of_each(Unit::is_artillery),
            rears,
            victory,
            charges_at,
            temper,
            scatter: scatter * depth,
            last_arrival: stands.iter().map(|stand| stand.arrives).max().unwrap_or(1),
            map: Map {
                width,
                depth,
                unit: self.size.length.to_owned(),
                square: square(width.max(depth)),
                damage: Noun::new(one, many),
                features,
                stands,
            },
            names: self.names,
            armies,
            rows,
            conduct,
        };
        let mut field = Battlefield::new(Arc::new(table), units);
        for side in Side::BOTH
            .into_iter()
            .filter(|side| troops[*side].is_empty() && !field.army(*side).is_empty())
        {
            form.refuse(
                &side.key("army"),
                Problem::new(does(field.name_of(side), "has only generals.")),
            );
        }
        if let Err(id) = deploy(&mut field) {
            let problem =
                Problem::new(format!("There is no room on the table for {}.", field.name(id)));
            form.refuse(
                &field[id].side.key("army"),
                problem.hint("Use fewer units, or a larger table."),
            );
        }
        (field, described)
    }
}

/// Where one of a row's copies stands in their line, from the near left corner.
fn in_line(row: &Row, profile: &Profile, copy: u32, copies: u32) -> Block {
    let centre = Point::new(row.number("x") as f32, row.number("y") as f32);
    let facing = Point::of_degrees(row.number("facing") as u32);
    let aside = (copy as f32 - (copies + 1) as f32 / 2.0) * profile.frontage * INTERVAL;
    Block { facing, ..Block::square(centre, profile.frontage, profile.depth) }
        .moved(facing.right() * aside)
}

/// Its pose is filled in when it has found its place.
fn stand(row: &Row, name: String, side: Side, profile: &Profile, wanted: Point) -> Stand {
    let Profile { arm: symbol, frontage, depth, strength, .. } = *profile;
    let (row, arrives) = (row.key.clone(), row.number("arrives") as u32);
    let (pose, wanted) = (Default::default(), (wanted.x, wanted.y));
    Stand { row, name, side, symbol, frontage, depth, pose, wanted, strength, arrives }
}

fn feature(row: &Row, effects: TerrainEffects) -> Feature {
    let [x, y, width, depth] = ["x", "y", "width", "depth"].map(|column| row.number(column) as f32);
    let wanted_by =
        chosen(row, "objective", &[&[][..], &[Side::A], &[Side::B], &Side::BOTH]).to_vec();
    let (ground, holder) = (chosen(row, "type", &GROUNDS), None);
    Feature {
        row: row.key.clone(),
        name: row.name(),
        ground,
        x,
        y,
        width,
        depth,
        has_no_effect: effects.ignore(ground) && (wanted_by.is_empty() || ground != Ground::Open),
        wanted_by,
        holder,
    }
}

/// A round length that cuts the table into at most 20 squares each way.
fn square(longest: f32) -> f32 {
    let round = [1.0, 10.0, 100.0]
        .into_iter()
        .flat_map(|power| [1.0, 2.0, 4.0, 5.0].map(|digit| digit * power));
    round.into_iter().find(|square| longest / square <= 20.0).unwrap_or(longest)
}
