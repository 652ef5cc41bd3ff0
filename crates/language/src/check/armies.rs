//! What is made from a roster: an army, and a unit that is one of its rows.

use sandtable_scenario::{Choice, Force, Kind as ValueKind, Listed, Roster, Side, Value};
use sandtable_words::{nearest, quoted};

use super::Checker;
use super::names::Binding;
use crate::checked::{Action, Form, Input, Term};
use crate::limits::MAX_INPUT;
use crate::mistake::{Done, Span, bail};
use crate::syntax::{ArmyBlock, Comparison, Expr, FromRoster, Name, Says, Shape};
use crate::types::Kind;
use crate::word::Tag;

pub(super) fn cap(limit: &Expr) -> Done<i64> {
    let Some(points) = limit.whole().filter(|it| (1..=MAX_INPUT as i64).contains(it)) else {
        bail!(limit.at, "A cap must be written out, as a whole number above 0.";
            hint: "Write `up to 500`. The form then has it as a value.");
    };
    Ok(points)
}

impl<'a> Checker<'a> {
    /// Adds the latest unit or army to those of a roster.
    fn enlist(&mut self, roster: usize, is_an_army: bool) {
        let at = self.out.units.len() - 1;
        let side = Side::BOTH.get(at).copied().filter(|_| self.out.first_row > 1);
        let (key, label) = (self.out.units[at].name.clone(), self.out.units[at].label.clone());
        if let Some(roster) = &mut self.out.rosters[roster].list.roster {
            roster.forces.push(Force { key, label, side, is_an_army });
        }
    }

    /// A row's place in its roster, by its name or its id. A scenario's rows may lack it, and
    /// `instead` says what is done then.
    fn row_called(
        &mut self,
        roster: usize,
        (name, at): (&str, Span),
        instead: &str,
    ) -> Done<Option<usize>> {
        let rows = &self.out.rows[self.out.rosters[roster].rows.clone()];
        let found = (rows.iter().position(|row| row.label == name))
            .or_else(|| rows.iter().position(|row| row.id == name))
            .or_else(|| rows.iter().position(|row| row.label.eq_ignore_ascii_case(name.trim())))
            // A row that is renamed in the form keeps its id.
            .or_else(|| {
                rows.iter().position(|row| {
                    !self.has_own_rows && row.id == sandtable_scenario::id_from(name)
                })
            });
        if found.is_some() {
            return Ok(found);
        }
        let mistake = at.mistake(format!("The roster has no row called {}.", quoted(name)));
        if self.has_own_rows {
            let near = nearest(name, &Vec::from_iter(rows.iter().map(|row| &*row.label))).pop();
            let near = near.map(|near| format!("Did you mean {}?", quoted(near)));
            return Err(
                mistake.hint(near.unwrap_or("Its names are in its first column.".to_owned()))
            );
        }
        let force = self.out.units.last().map(|unit| unit.name.clone()).unwrap_or_default();
        self.out.rosters[roster].lacks.push((force, mistake.hint(instead)));
        Ok(None)
    }

    /// A value of the latest unit or army.
    fn add_value(
        &mut self,
        listed: Listed,
        [key, label]: [String; 2],
        kind: ValueKind,
        default: Value,
        at: Span,
    ) {
        let (unit, section) = (Some(self.out.units.len() - 1), self.section_at(at));
        let (default_at, listed) = (Some(at), Some(listed));
        let input =
            Input { key, label, unit, kind, default, default_at, place: None, section, listed };
        self.out.inputs.push(input);
    }

    /// Gives the latest unit its row's cells as fields.
    pub(super) fn take_a_row(
        &mut self,
        name: &Name,
        from: &FromRoster,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        Self::refuse_a_kept_name(&name.text, name.at)?;
        let roster = self.roster_called(&from.roster)?;
        let rows = self.out.rosters[roster].rows.clone();
        let instead = format!("So it starts as {}.", quoted(&self.out.rows[rows.start].label));
        let row = from.row.as_ref().map(|it| self.row_called(roster, (&it.text, it.at), &instead));
        let row = rows.start + row.transpose()?.flatten().unwrap_or(0);
        let choices = self.out.rows[rows.clone()].iter().map(|it| Choice::new(&*it.id, &it.label));
        let (kind, default) =
            (ValueKind::Choice(choices.collect()), self.out.rows[row].id.as_str().into());
        self.add_value(
            Listed::Pick,
            [name.text.clone(), "Unit".to_owned()],
            kind,
            default,
            name.at,
        );
        self.enlist(roster, false);
        let (pick, unit) = (self.out.inputs.len() - 1, self.out.units.len() - 1);
        for field in self.out.rosters[roster].fields.clone() {
            let form = Form::Cell { pick, first_row: rows.start, field };
            let cell = self.term(form, self.out.fields[field].ty, name.at);
            self.add_field(unit, field, cell, into)?;
        }
        Ok(())
    }

    pub(super) fn army(&mut self, block: &'a ArmyBlock, into: &mut Vec<Action>) -> Done<()> {
        let Name { text: name, at } = &block.name;
        self.add_unit(&block.name, block.label.as_ref())?;
        let roster = self.roster_called(&block.roster)?;
        let rows = self.out.rosters[roster].rows.clone();
        let (mut copies, first) = (vec![0; rows.len()], self.out.inputs.len());
        self.copies_listed(block, roster)?
            .into_iter()
            .for_each(|(row, number)| copies[row] = number);
        for (row, copies) in rows.clone().zip(copies) {
            let (id, label) = (&self.out.rows[row].id, &self.out.rows[row].label);
            let kind = ValueKind::Whole { min: 0, max: Roster::MAX_COPIES.into() };
            let names = [format!("{name}.{id}"), format!("{label}: copies")];
            self.add_value(Listed::Copies, names, kind, copies.into(), *at);
        }
        let form = Form::Army { inputs: first..self.out.inputs.len(), first_row: rows.start };
        if let Some(limit) = &block.limit {
            let points = cap(limit)?;
            let names = [format!("{name}.{}", Force::LIMIT), "Limit on points".to_owned()];
            let kind = ValueKind::Whole { min: 1, max: MAX_INPUT as i64 };
            self.add_value(Listed::Limit, names, kind, (points as f64).into(), limit.at);
        }
        self.enlist(roster, true);
        self.bind_army(&block.name, roster, form, into)
    }

    /// Makes the latest unit's name stand for a list of a roster's units.
    pub(super) fn bind_army(
        &mut self,
        name: &'a Name,
        roster: usize,
        form: Form,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let (Name { text: name, at }, unit) = (name, self.out.units.len() - 1);
        self.out.has_copies = true;
        let item = self.type_of_rows(roster);
        let list = self.fresh(Kind::List(item));
        self.out.types.learn(list).members.insert(Tag::Unit.at(unit));
        self.armies.push((unit, self.out.variables.len()));
        let army = self.term(form, list, *at);
        self.bind_input(name, *at, army, into)
    }

    /// Each line's row, and its copies.
    pub(super) fn copies_listed(
        &mut self,
        block: &ArmyBlock,
        roster: usize,
    ) -> Done<Vec<(usize, u32)>> {
        let mut all: Vec<(usize, u32)> = vec![];
        for line in block.body.iter().filter(|it| !matches!(it.says, Says::Pass | Says::Broken(..)))
        {
            let (name, at, copies) = match &line.says {
                Says::Assign(names, copies)
                    if let [Expr { shape: Shape::Text(name), at }] = &names[..] =>
                {
                    (name, *at, copies)
                }
                _ => {
                    bail!(line.at, "An army holds only rows of its roster, each in quotes.";
                        hint: "Write `\"Spearmen\" = 4`. Rules go below the army, not indented.");
                }
            };
            let number = copies.whole().and_then(|it| u32::try_from(it).ok());
            let Some(number) = number.filter(|it| *it <= Roster::MAX_COPIES) else {
                bail!(copies.at, "Copies must be written out, from 0 to {}.", Roster::MAX_COPIES;
                    hint: "The form then has them as a value.");
            };
            let row = self.row_called(roster, (name, at), "So the army starts without it.")?;
            if all.iter().any(|(other, _)| Some(*other) == row) {
                bail!(at, "This army has {} twice.", quoted(name));
            }
            all.extend(row.map(|row| (row, number)));
        }
        Ok(all)
    }

    /// Where a side is wanted, an army's list stands for the army. Any other value is as it was.
    pub(super) fn as_a_side(&mut self, value: Term) -> Done<Term> {
        let (at, members) = (value.at, &self.out.types.facts(value.ty).members);
        let mut armies = self.armies.clone();
        armies.retain(|(unit, _)| members.contains(&Tag::Unit.at(*unit)));
        let named = self.globals.get(self.source.at(at));
        if let (Form::Variable(read), Some(Binding::Variable(own))) = (&value.form, named)
            && read == own
            && let Some(army) = armies.iter().find(|(_, variable)| variable == own)
        {
            let word = Tag::Unit.at(army.0);
            let ty = self.out.types.one_of(Kind::Unit, [word]);
            return Ok(self.term(Form::Constant(word), ty, at));
        }
        if armies.is_empty() || !matches!(self.kind(&value), Kind::List(_)) {
            return Ok(value);
        }
        let ty = self.out.types.one_of(Kind::Unit, armies.iter().map(|it| Tag::Unit.at(it.0)));
        let mut before = vec![];
        let list = self.keep(value, &mut before)?;
        let mut side = self.kept(list, at);
        for (unit, variable) in armies {
            let pair = [list, variable].map(|it| self.kept(it, at));
            let is_it = self.truth(Form::Compare(Comparison::Equal, pair.into()), at);
            let army = self.term(Form::Constant(Tag::Unit.at(unit)), ty, at);
            side = self.term(Form::Choose([is_it, army, side].into()), ty, at);
        }
        Ok(self.term(Form::After(before, side.into()), ty, at))
    }
}
