//! Units and their fields.

use indexmap::IndexMap;

use super::Checker;
use super::endings::label;
use super::names::{Binding, did_you_mean};
use crate::checked::{Action, Form, Term, Unit, UnitField};
use crate::limits::MAX_OUTCOMES;
use crate::mistake::{Done, Span, bail};
use crate::syntax::{Expr, FromRoster, InputLine, Name, Says, Shape, UnitBlock};
use crate::types::Kind;
use crate::word::place;

/// By field: the `input` line that it comes from, if any, and its value or default.
pub(super) type Lines<'a> = IndexMap<&'a str, (Option<&'a InputLine>, &'a Expr)>;

/// "french_line" as "French line".
pub(super) fn in_words(name: &str) -> String {
    let words = name.replace(['_', '.'], " ");
    sandtable_words::capitalised(if words.trim().is_empty() { name } else { words.trim() })
}

impl<'a> Checker<'a> {
    pub(super) fn add_unit(&mut self, name: &Name, given: Option<&Name>) -> Done<()> {
        let label = given.map_or_else(|| Ok(in_words(&name.text)), |it| label(&it.text, it.at))?;
        self.out.units.push(Unit { name: name.text.clone(), label, variables: IndexMap::new() });
        Ok(())
    }

    pub(super) fn unit(&mut self, block: &'a UnitBlock, into: &mut Vec<Action>) -> Done<()> {
        let (name, index, (from, lines)) = (&block.name, self.out.units.len(), self.lines(block)?);
        self.add_unit(name, block.label.as_ref())?;
        from.map(|from| self.take_a_row(name, from, into)).transpose()?;
        self.frame.row = self.out.units[index].variables.clone();
        for (&field_name, &(input, value)) in &lines {
            let lapses = self.lapses;
            self.recovering(|checker| {
                let value = match input {
                    Some(input) => checker.input(input, value, Some((index, name.at)))?,
                    None => checker.storable(value)?,
                };
                let ty = checker.fresh(Kind::Unknown);
                let entry = checker.out.fields.entry(field_name.to_owned());
                let field = entry.index();
                entry.or_insert(UnitField { ty, is_written: false, is_read: false });
                if checker.frame.row.contains_key(&field) {
                    bail!(value.at, "The roster gives this unit its `{field_name}` already.";
                        hint: "Choose another name, or change the cell in the roster.");
                }
                let variable = checker.add_field(index, field, value, into)?;
                // Later fields may use this one by its bare name.
                checker.frame.inner.push((field_name, variable));
                Ok(())
            })?;
            self.spoilt.extend((self.lapses > lapses).then_some(field_name));
        }
        self.frame.inner.clear();
        self.frame.row.clear();
        self.unit_lines.insert(&name.text, (from, lines));
        self.bind(&name.text, name.at, Binding::Unit(index))
    }

    /// Returns its variable.
    pub(super) fn add_field(
        &mut self,
        unit: usize,
        field: usize,
        mut value: Term,
        into: &mut Vec<Action>,
    ) -> Done<usize> {
        let (variable, ty) = (self.variable(false, value.at)?, self.out.fields[field].ty);
        let name = self.out.fields.get_index(field).map_or("", |(name, _)| name);
        self.store(ty, &mut value, &format!("another unit’s `{name}`"))?;
        (self.out.variables[variable].ty, self.out.variables[variable].field) = (ty, Some(field));
        self.set(variable, value, into)?;
        self.out.units[unit].variables.insert(field, variable);
        Ok(variable)
    }

    fn lines(&mut self, block: &'a UnitBlock) -> Done<(Option<&'a FromRoster>, Lines<'a>)> {
        let (from, mut lines) = match &block.like {
            Some(like) => self.unit_called(like).map(|like| self.unit_lines[like].clone())?,
            None => Default::default(),
        };
        let (inherited, mut own) = (Vec::from_iter(lines.keys().copied()), vec![]);
        for statement in &block.body {
            let (name, input, value) = match &statement.says {
                Says::Pass => continue,
                Says::Section(title, _) => {
                    label(&title.text, title.at)?;
                    continue;
                }
                Says::Broken(words, _) => {
                    self.lapses += 1;
                    self.spoilt.extend(words.iter().map(String::as_str));
                    continue;
                }
                Says::Input(input) => (input.name.text.as_str(), Some(&**input), &input.default),
                Says::Assign(targets, value)
                    if let [Expr { shape: Shape::Name(name), .. }] = &targets[..] =>
                {
                    (name.as_str(), lines.get(name.as_str()).and_then(|line| line.0), value)
                }
                _ => {
                    bail!(statement.at, "A unit holds only fields.";
                        hint: "Write `hits = 0` or `input ce = 45 in 1..100`. Rules go below the unit, not indented.");
                }
            };
            if own.contains(&name) {
                bail!(statement.at, "This unit has `{name}` twice.");
            }
            own.push(name);
            if lines.insert(name, (input, value)).is_none() && !inherited.is_empty() {
                self.doubt_a_new_field(name, &inherited, statement.at);
            }
        }
        Ok((block.from.as_ref().or(from), lines))
    }

    fn unit_called(&mut self, name: &Name) -> Done<usize> {
        self.is_spoilt(&name.text);
        let known = Vec::from_iter(self.unit_lines.keys().copied());
        known.iter().position(|known| *known == name.text).ok_or_else(|| {
            name.at.mistake(format!("No unit above is called `{}`.", name.text)).hint(
                did_you_mean(&name.text, &known)
                    .unwrap_or_else(|| "Write that unit first.".to_owned()),
            )
        })
    }

    pub(super) fn field_of(&mut self, unit: &Term, name: &Name) -> Done<usize> {
        self.is_spoilt(&name.text);
        if !self.is(unit, Kind::Unit) {
            let hint = match self.kind(unit) {
                Kind::List(_) => {
                    "Take one item with `[0]`, or loop with `for`. A list’s size is `len(items)`."
                }
                Kind::Table(..) => "Look it up with square brackets and quotes.",
                _ => "Check the order of the values in the call.",
            };
            return Err(self.wrong_kind(unit, "only a unit has fields").hint(hint));
        }
        let (fields, members) = (&self.out.fields, &self.out.types.facts(unit.ty).members);
        // Past so many members, some are not known.
        let theirs = match members.len() {
            1..=MAX_OUTCOMES => {
                members.iter().flat_map(|it| self.out.outline_of(place(*it)).1).collect()
            }
            _ => Vec::from_iter(0..fields.len()),
        };
        fields.get_index_of(&name.text).filter(|field| theirs.contains(field)).ok_or_else(|| {
            let known = Vec::from_iter(
                theirs.iter().filter_map(|field| Some(fields.get_index(*field)?.0.as_str())),
            );
            let first = members.first().map(|first| place(*first));
            let owner = first.map_or("unit", |first| self.out.outline_of(first).0);
            let remedy = match first.and_then(|first| self.out.row(first)) {
                Some(_) => "Add it to the roster, as a column.".to_owned(),
                None if self.out.battle.is_some()
                    && first.is_some_and(|it| it + 2 >= self.out.first_row) =>
                {
                    format!("It has {}.", known.join(", "))
                }
                None => format!("Add it to the unit, as in `{} = 0`.", name.text),
            };
            name.at
                .mistake(format!("`{owner}` has no field called `{}`.", name.text))
                .hint(did_you_mean(&name.text, &known).unwrap_or(remedy))
        })
    }

    pub(super) fn field(&mut self, unit: Term, name: &Name, at: Span) -> Done<Term> {
        if self.is_spoilt(&name.text) {
            return Ok(self.stand_in(at));
        }
        let field = self.field_of(&unit, name)?;
        self.out.fields[field].is_read = true;
        let term = self.term(Form::Field(unit.into(), field), self.out.fields[field].ty, at);
        Ok(self.rolled_if_dice(term))
    }

    pub(super) fn copies(&mut self, unit: &'a Expr, count: &'a Expr, at: Span) -> Done<Term> {
        let mut unit = self.value(unit)?;
        if !self.is(&unit, Kind::Unit) {
            return Err(self
                .wrong_kind(&unit, "`copies` needs a unit")
                .hint("Write `copies(unit, n)`, or `[x] * n` for other values."));
        }
        let (item, count) = (self.fresh(Kind::Unknown), self.whole(count)?);
        self.store(item, &mut unit, "a copy")?;
        self.out.has_copies = true;
        let list = self.fresh(Kind::List(item));
        Ok(self.term(Form::Copies([unit, count].into()), list, at))
    }
}
