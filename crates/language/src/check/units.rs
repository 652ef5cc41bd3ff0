//! Units and their fields.

use indexmap::IndexMap;

use super::Checker;
use super::endings::label;
use super::names::{Binding, did_you_mean};
use crate::checked::{Action, Form, Term, Unit, UnitField};
use crate::mistake::{Done, Span, bail};
use crate::syntax::{Expr, InputLine, Name, Says, Shape, UnitBlock};
use crate::types::Kind;
use crate::word::{Tag, place};

/// By field: the `input` line that it comes from, if any, and its value or default.
pub(super) type Lines<'a> = IndexMap<&'a str, (Option<&'a InputLine>, &'a Expr)>;

/// "french_line" as "French line".
pub(super) fn in_words(name: &str) -> String {
    let words = name.replace(['_', '.'], " ");
    sandtable_words::capitalised(if words.trim().is_empty() { name } else { words.trim() })
}

impl<'a> Checker<'a> {
    pub(super) fn unit(&mut self, block: &'a UnitBlock, into: &mut Vec<Action>) -> Done<()> {
        let (name, index, lines) = (&block.name, self.out.units.len(), self.lines(block)?);
        self.out.units.push(Unit {
            name: name.text.clone(),
            label: match &block.label {
                Some(given) => label(&given.text, given.at)?,
                None => in_words(&name.text),
            },
            variables: IndexMap::new(),
        });
        for (&field_name, &(input, value)) in &lines {
            let lapses = self.lapses;
            self.recovering(|checker| {
                let value = match input {
                    Some(input) => checker.input(input, value, Some((index, name.at)))?,
                    None => checker.storable(value)?,
                };
                checker.add_field(index, field_name, value, into)
            })?;
            self.spoilt.extend((self.lapses > lapses).then_some(field_name));
        }
        self.frame.inner.clear();
        self.unit_lines.push(lines);
        self.bind(&name.text, name.at, Binding::Unit(index))
    }

    fn add_field(
        &mut self,
        unit: usize,
        name: &'a str,
        mut value: Term,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let variable = self.variable(false, value.at)?;
        let entry = self.out.fields.entry(name.to_owned());
        let (field, ty) = (entry.index(), self.out.variables[variable].ty);
        let ty = entry.or_insert(UnitField { ty, is_written: false, is_read: false }).ty;
        self.store(ty, &mut value, &format!("another unit’s `{name}`"))?;
        (self.out.variables[variable].ty, self.out.variables[variable].field) = (ty, Some(field));
        self.set(variable, value, into)?;
        self.out.units[unit].variables.insert(field, variable);
        // Later fields may use this one by its bare name.
        self.frame.inner.push((name, variable));
        Ok(())
    }

    fn lines(&mut self, block: &'a UnitBlock) -> Done<Lines<'a>> {
        let mut lines = match &block.like {
            Some(like) => self.unit_called(like).map(|like| self.unit_lines[like].clone())?,
            None => Lines::new(),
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
        Ok(lines)
    }

    fn unit_called(&mut self, name: &Name) -> Done<usize> {
        self.is_spoilt(&name.text);
        let known = Vec::from_iter(self.out.units.iter().map(|unit| unit.name.as_str()));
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
        let is_candidate = |at: &usize| members.is_empty() || members.contains(&Tag::Unit.at(*at));
        let candidates = (0..self.out.units.len()).filter(is_candidate);
        let theirs =
            Vec::from_iter(candidates.flat_map(|at| self.out.units[at].variables.keys().copied()));
        fields.get_index_of(&name.text).filter(|field| theirs.contains(field)).ok_or_else(|| {
            let known = Vec::from_iter(
                theirs.iter().filter_map(|field| Some(fields.get_index(*field)?.0.as_str())),
            );
            let owner = members.first().map_or("unit", |first| &self.out.units[place(*first)].name);
            name.at.mistake(format!("`{owner}` has no field called `{}`.", name.text)).hint(
                did_you_mean(&name.text, &known)
                    .unwrap_or_else(|| format!("Add it to the unit, as in `{} = 0`.", name.text)),
            )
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
