//! A `battle` block, the columns that it needs of its roster, and its two armies.

use sandtable_scenario::{Roster, Side, Symbol, Value, unit_of_length};
use sandtable_words::quoted;

use super::Checker;
use super::armies::cap;
use crate::battle::{Army, Battle, Port, Sequence, TroopType};
use crate::checked::{Action, Form};
use crate::mistake::{Done, Span, bail};
use crate::syntax::{ArmyBlock, Block, Expr, Name, Says, Shape};

/// The values that every battle's form has.
const KEPT: [&str; 14] = [
    "a",
    "b",
    "terrain",
    "table",
    "scale",
    "sequence",
    "first",
    "move_and_fire",
    "hold_for",
    "contest",
    "lull",
    "temper",
    "scatter",
    "turn_limit",
];
const MOST_COPIES: u32 = 30;
/// The most rows in an army that a designer's own sheet has left with none.
const STAND_INS: usize = 12;
const LONGEST: f64 = 2000.0;

impl<'a> Checker<'a> {
    pub(super) fn is_a_battle(&self) -> bool {
        self.script.iter().any(|it| matches!(it.says, Says::Battle(..)))
    }

    pub(super) fn declare_battle(&mut self) -> Done<()> {
        for statement in self.script {
            let Says::Battle(roster, settings) = &statement.says else { continue };
            self.recovering(|checker| checker.battle(statement.at, roster, settings))?;
        }
        Ok(())
    }

    fn battle(&mut self, at: Span, roster: &Name, settings: &Block) -> Done<()> {
        if self.out.battle.is_some() {
            bail!(at, "A script has only one `battle`.");
        }
        let (named_at, roster) = (roster.at, self.roster_called(roster)?);
        let types = self.troop_types(roster, named_at)?;
        let ports =
            (0..=Port::Supports as usize).map(|_| self.variable(false, at)).collect::<Done<_>>()?;
        let (line, scale) = (self.source.line_of(at), "in".to_owned());
        let (armies, lines, reads_armies) = Default::default();
        let mut battle = Battle {
            roster,
            line,
            sequence: Sequence::Turns,
            table: [72, 48],
            scale,
            types,
            armies,
            ports,
            lines,
            reads_armies,
        };
        for line in settings {
            self.recovering(|_| setting(&mut battle, &line.says, line.at))?;
        }
        self.recovering(|checker| checker.refuse_other_units(roster, &battle.scale))?;
        self.out.battle = Some(battle);
        self.script
            .iter()
            .try_for_each(|it| self.recovering(|_| refuse_in_a_battle(&it.says, it.at)).map(drop))
    }

    /// Lengths are not converted, so `30 cm` on a table in inches would be 30 inches.
    fn refuse_other_units(&self, roster: usize, scale: &str) -> Done<()> {
        let Some(own) = unit_of_length(scale).filter(|_| self.has_own_rows) else { return Ok(()) };
        let is_other = |cell: &&str| {
            cell.starts_with(|c: char| c.is_ascii_digit())
                && unit_of_length(cell).is_some_and(|unit| unit != own)
        };
        for statement in self.script {
            if let Says::Roster(block) = &statement.says
                && block.name.text == self.out.rosters[roster].list.key
                && let Some(cell) =
                    self.source.at(block.rows).split([',', '\n']).map(str::trim).find(is_other)
            {
                bail!(block.name.at, "The roster has {}, but the table’s scale is {}.", quoted(cell), quoted(scale);
                    hint: "Lengths are not converted. Write them all in one unit, and set `scale` to it.");
            }
        }
        Ok(())
    }

    fn troop_types(&mut self, roster: usize, at: Span) -> Done<Vec<TroopType>> {
        let (rows, fields) =
            (self.out.rosters[roster].rows.clone(), &self.out.rosters[roster].fields);
        let keys = ["arm", "move", "range", "width", "depth", Roster::POINTS];
        let places = keys
            .map(|key| fields.iter().position(|it| Some(*it) == self.out.fields.get_index_of(key)));
        if let Some((key, _)) = keys.iter().zip(places).take(3).find(|(_, place)| place.is_none()) {
            bail!(at, "A battle’s roster needs a column called `{key}`.";
                hint: "It has `arm` (foot, horse or guns), `move` and `range`. A unit that does not fire has a range of 0.");
        }
        for place in places[..5].iter().flatten() {
            self.out.fields[fields[*place]].is_read = true;
        }
        let each = self.out.rows[rows].iter().map(|row| {
            let [arm, stride, range, width, depth, points] = places.map(|place| place.map(|at| &row.cells[at]));
            let length = |cell: Option<&Value>, key: &str, least: f64| match cell.map(Value::number) {
                None => Ok(None),
                Some(Some(length)) if (least..=LONGEST).contains(&length) => Ok(Some(length as f32)),
                _ => Err(at.mistake(format!("The `{key}` of {} must be a length from {least} to {LONGEST}.", quoted(&row.label)))),
            };
            let arm = arm.map(Value::to_string).unwrap_or_default();
            Ok(TroopType {
                arm: match &*arm.to_ascii_lowercase() {
                    "foot" | "infantry" => Symbol::Foot,
                    "horse" | "cavalry" => Symbol::Horse,
                    "guns" | "artillery" => Symbol::Guns,
                    _ => {
                        bail!(at, "The `arm` of {} is {}.", quoted(&row.label), quoted(&arm); hint: "Write foot, horse or guns.");
                    }
                },
                stride: length(stride, "move", 0.0)?.unwrap_or_default(),
                range: length(range, "range", 0.0)?.unwrap_or_default(),
                width: length(width, "width", 0.5)?,
                depth: length(depth, "depth", 0.5)?,
                points: points.and_then(Value::number),
            })
        });
        each.collect()
    }

    /// Its lines are the first list of a side. Its name stands for that side's units on the table.
    pub(super) fn battle_army(&mut self, block: &'a ArmyBlock, into: &mut Vec<Action>) -> Done<()> {
        self.add_unit(&block.name, block.label.as_ref())?;
        let roster = self.roster_called(&block.roster)?;
        let known_lacks = self.out.rosters[roster].lacks.len();
        let (mut lines, limit) =
            (self.copies_listed(block, roster)?, block.limit.as_ref().map(cap).transpose()?);
        let label = self.out.units.last().map(|it| it.label.clone()).unwrap_or_default();
        let Some(battle) = &mut self.out.battle else {
            self.lapses += 1;
            return Ok(());
        };
        let at = block.name.at;
        match () {
            () if battle.armies.len() == 2 => bail!(at, "A battle has only two armies."),
            () if roster != battle.roster => {
                bail!(block.roster.at, "This is not the battle’s roster.")
            }
            () if self.has_own_rows && lines.iter().all(|(_, copies)| *copies == 0) => {
                bail!(at, "This army has no units."; hint: "Indent a line such as `\"Line\" = 4` under it.")
            }
            () if lines.iter().any(|(_, copies)| *copies > MOST_COPIES) => {
                bail!(at, "In a battle a line has at most {MOST_COPIES} copies."; hint: "Add more rows in the Armies tab.")
            }
            () if limit.is_some() && battle.types.iter().any(|it| it.points.is_none()) => {
                bail!(at, "This army has a cap, but the roster has no points.")
            }
            () => {}
        }
        let lacks = &mut self.out.rosters[roster].lacks;
        if lines.is_empty() {
            lines.extend((0..battle.types.len().min(STAND_INS)).map(|row| (row, 1)));
            lacks.truncate(known_lacks);
            let lack = at.mistake(format!("The roster has none of the rows that {label} names."));
            let hint = format!(
                "So it starts with one of each row, up to {STAND_INS}. Choose its units under Armies."
            );
            lacks.push((String::new(), lack.hint(hint)));
        }
        let key = Side::BOTH[battle.armies.len()].key("army");
        lacks[known_lacks..].iter_mut().for_each(|(force, _)| force.clone_from(&key));
        let port = battle.ports[battle.armies.len()];
        battle.armies.push(Army { label, lines, limit: limit.map(|it| it as u32) });
        self.bind_army(&block.name, roster, Form::Variable(port), into)
    }
}

fn setting(battle: &mut Battle, says: &Says, at: Span) -> Done<()> {
    let (name, value) = match says {
        Says::Pass | Says::Broken(..) => return Ok(()),
        Says::Assign(names, value) if let [Expr { shape: Shape::Name(name), .. }] = &names[..] => {
            (name.as_str(), value)
        }
        _ => {
            bail!(at, "A battle’s block holds only its settings."; hint: "Its rules are functions, which go below it and are not indented.");
        }
    };
    let side =
        |it: &Expr| it.whole().filter(|it| (12..=LONGEST as i64).contains(it)).map(|it| it as u32);
    match (name, &value.shape) {
        ("sequence", Shape::Text(text)) if text == "turns" => battle.sequence = Sequence::Turns,
        ("sequence", Shape::Text(text)) if text == "units" => battle.sequence = Sequence::Units,
        ("sequence", Shape::Text(text)) if text == "cards" => battle.sequence = Sequence::Cards,
        ("sequence", _) => {
            bail!(value.at, "The sequence is \"turns\", \"units\" or \"cards\"."; hint: "That is a side at a time, a unit each in turn, or at random.")
        }
        ("table", Shape::List(sides))
            if let [width, depth] = &sides[..]
                && let (Some(width), Some(depth)) = (side(width), side(depth)) =>
        {
            battle.table = [width, depth]
        }
        ("table", _) => {
            bail!(value.at, "The table is two whole numbers, from 12 to {LONGEST}."; hint: "Write `table = [72, 48]`, with its width first.")
        }
        ("scale", Shape::Text(text)) if (1..=12).contains(&text.trim().chars().count()) => {
            battle.scale = text.trim().to_owned()
        }
        ("scale", _) => {
            bail!(value.at, "The scale is a short word for a length."; hint: "Write `scale = \"cm\"`.")
        }
        _ => {
            bail!(at, "A battle has no setting called `{name}`."; hint: "It has `sequence`, `table` and `scale`.")
        }
    }
    Ok(())
}

fn refuse_in_a_battle(says: &Says, at: Span) -> Done<()> {
    let name = match says {
        Says::Input(line) => &line.name,
        Says::Roster(block) => &block.name,
        Says::Unit(block) => &block.name,
        Says::EachTurn(_) => {
            bail!(at, "A battle keeps its own turns."; hint: "For the end of each turn, write `def rally(unit):`.")
        }
        Says::Measure(_) | Says::Track(_) | Says::Headline(_) | Says::Aim(..) => {
            bail!(at, "A battle reports its own figures, so this line has no place in one.")
        }
        _ => return Ok(()),
    };
    if KEPT.contains(&name.text.as_str()) {
        bail!(name.at, "Every battle has a value called `{}`.", name.text; hint: "Choose another name.");
    }
    Ok(())
}
