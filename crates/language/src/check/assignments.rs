//! Setting variables, fields and items.

use super::Checker;
use super::lists::wraps;
use crate::checked::{Action, Form, Term};
use crate::mistake::{Done, Mistake};
use crate::operations::Builtin;
use crate::syntax::{Expr, Name, Operator, Shape};
use crate::types::{Kind, Type};

impl<'a> Checker<'a> {
    pub(super) fn assignment(
        &mut self,
        targets: &'a [Expr],
        value: &'a Expr,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        targets.iter().for_each(|target| self.question_a_turned_sign(target));
        // `a, b = b, a` needs no list.
        if let ([Expr { shape: Shape::List(targets), .. }], Shape::List(values)) =
            (targets, &value.shape)
            && targets.len() == values.len()
        {
            let mut kept = vec![];
            for value in values {
                let term = self.storable(value)?;
                kept.push((self.keep(term, into)?, value.at));
            }
            return targets.iter().zip(kept).try_for_each(|(target, (kept, at))| {
                let value = self.kept(kept, at);
                self.assign(target, value, into)
            });
        }
        let term = self.storable(value)?;
        if let [target] = targets {
            return self.assign(target, term, into);
        }
        let kept = self.keep(term, into)?;
        targets.iter().try_for_each(|target| {
            let value = self.kept(kept, value.at);
            self.assign(target, value, into)
        })
    }

    pub(super) fn storable(&mut self, value: &'a Expr) -> Done<Term> {
        let term = self.value(value)?;
        if self.kind(&term) == Kind::Fraction { Err(self.fraction(&term)) } else { Ok(term) }
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Expr,
        value: Term,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        match &target.shape {
            Shape::Name(name) => {
                let variable = self.target(name, target.at)?;
                self.set(variable, value, into)
            }
            Shape::List(targets) => self.unpack(targets, value, into),
            Shape::Field(unit, name) => {
                // Python works out the value first.
                let (at, kept) = (value.at, self.keep(value, into)?);
                let (unit, value) = (self.value(unit)?, self.kept(kept, at));
                self.set_field(unit, name, value, into)
            }
            Shape::Index(pair) => {
                let (at, kept) = (value.at, self.keep(value, into)?);
                let ([list, place], value) = (self.cell_of(pair)?, self.kept(kept, at));
                let terms = [list, place, value];
                self.set_item(terms, &pair[1], into)
            }
            _ => Err(self.not_settable(target)),
        }
    }

    fn not_settable(&self, target: &Expr) -> Mistake {
        let hint = match target.shape {
            Shape::Dice(..) => {
                "It is a roll, so it cannot be a name. Choose another, such as `first`."
            }
            Shape::Slice(..) => "Build a new list, as in `items = items[:2] + more`.",
            _ => "The name goes on the left, as in `hits = d6 + 1`. To compare, write `==`.",
        };
        target.at.mistake("Only a variable, a field or an item of a list can be set.").hint(hint)
    }

    fn unpack(&mut self, targets: &'a [Expr], list: Term, into: &mut Vec<Action>) -> Done<()> {
        let types = match self.kind(&list) {
            Kind::Row(types) if types.len() == targets.len() => {
                self.out.types.learn(list.ty).is_opened = true;
                types
            }
            Kind::List(_) | Kind::Unknown => vec![self.items_in_order(&list)?; targets.len()],
            _ => {
                return Err(self
                    .wrong_kind(
                        &list,
                        &format!("{} names need a list of as many values", targets.len()),
                    )
                    .hint("Write `a, b = 1, 2`."));
            }
        };
        let (ty, at) = (list.ty, list.at);
        let terms = vec![list, self.constant(targets.len() as i64, at)];
        let list = self.keep(self.term(Form::Apply(Builtin::Unpack, terms), ty, at), into)?;
        for ((target, ty), place) in targets.iter().zip(types).zip(0..) {
            let pair = vec![self.kept(list, at), self.constant(place, at)];
            let item = self.term(Form::Apply(Builtin::Index { wraps: false }, pair), ty, at);
            self.part(target.at, |checker| checker.assign(target, item, into))?;
        }
        Ok(())
    }

    fn set_field(
        &mut self,
        unit: Term,
        name: &Name,
        mut value: Term,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let field = self.field_of(&unit, name)?;
        self.store(self.out.fields[field].ty, &mut value, "what it replaces")?;
        self.out.fields[field].is_written = true;
        into.push(Action::SetField { unit, field, value });
        Ok(())
    }

    /// A list or a table that is to be changed, and the place or the key.
    fn cell_of(&mut self, [list, place]: &'a [Expr; 2]) -> Done<[Term; 2]> {
        let list = self.value(list)?;
        self.out.types.learn(list.ty).is_changed = true;
        let Kind::Table(key, _) = self.kind(&list) else {
            self.items_in_order(&list)?;
            return Ok([list, self.whole(place)?]);
        };
        let place = self.value(place)?;
        self.check_comparable(&place, key, "each key of the table is")?;
        Ok([list, place])
    }

    /// The type of its cells, and how one is read and set.
    fn cells_in(&mut self, list: &Term, place: &Expr) -> Done<(Type, [Builtin; 2])> {
        let wraps = wraps(place);
        Ok(match self.kind(list) {
            Kind::Table(_, value) => (value, [Builtin::LookUp, Builtin::SetEntry]),
            _ => {
                (self.items_in_order(list)?, [Builtin::Index { wraps }, Builtin::SetItem { wraps }])
            }
        })
    }

    fn set_item(&mut self, mut terms: [Term; 3], place: &Expr, into: &mut Vec<Action>) -> Done<()> {
        let (item, [_, set]) = self.cells_in(&terms[0], place)?;
        self.store(item, &mut terms[2], "what it replaces")?;
        into.push(Action::Do(self.apply(set, terms, Kind::Nothing, place.at)));
        Ok(())
    }

    /// `target += value`, where the parts of the target are worked out once.
    pub(super) fn update(
        &mut self,
        target: &'a Expr,
        operator: Operator,
        value: &'a Expr,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let at = target.at;
        match &target.shape {
            Shape::Name(name) => {
                let old = self.named(name, at)?;
                let Some(new) = self.updated(old, operator, value, into)? else { return Ok(()) };
                self.assign(target, new, into)
            }
            Shape::Field(unit, name) => {
                let (unit_at, unit) = (unit.at, self.value(unit)?);
                let unit = self.keep(unit, into)?;
                let [read, written] = [(); 2].map(|()| self.kept(unit, unit_at));
                let old = self.field(read, name, at)?;
                let Some(new) = self.updated(old, operator, value, into)? else { return Ok(()) };
                self.set_field(written, name, new, into)
            }
            Shape::Index(pair) => {
                let [list, place] = self.cell_of(pair)?;
                let (item, [get, _]) = self.cells_in(&list, &pair[1])?;
                let (list, place) = (self.keep(list, into)?, self.keep(place, into)?);
                let [read, [list, place]] =
                    [(); 2].map(|()| [self.kept(list, at), self.kept(place, at)]);
                let old = self.term(Form::Apply(get, read.into()), item, at);
                let Some(new) = self.updated(old, operator, value, into)? else { return Ok(()) };
                self.set_item([list, place, new], &pair[1], into)
            }
            _ => Err(self.not_settable(target)),
        }
    }

    /// `None` for a list, which is changed where it is.
    fn updated(
        &mut self,
        old: Term,
        operator: Operator,
        value: &'a Expr,
        into: &mut Vec<Action>,
    ) -> Done<Option<Term>> {
        let (at, value) = (old.at.to(value.at), self.value(value)?);
        [&old, &value].into_iter().for_each(|term| self.mix_a_row(term));
        let Kind::List(item) = self.kind(&old) else {
            let new = self.arithmetic(operator, [old, value], at)?;
            return if self.kind(&new) == Kind::Fraction {
                Err(self.fraction(&new))
            } else {
                Ok(Some(new))
            };
        };
        self.items(&old)?;
        let builtin = match (operator, self.kind(&value)) {
            (Operator::Add, Kind::List(_)) => {
                let added = self.items_in_order(&value)?;
                if !self.out.types.store(item, added) {
                    return Err(self.wrong_kind(
                        &value,
                        &format!("it is added to {}", self.out.types.describe(old.ty)),
                    ));
                }
                Builtin::Extend
            }
            (Operator::Multiply, Kind::Whole) if *self.out.types.kind(item) != Kind::Unit => {
                Builtin::RepeatInPlace
            }
            _ => return self.arithmetic(operator, [old, value], at).map(Some),
        };
        self.out.types.learn(old.ty).is_changed = true;
        into.push(Action::Do(self.apply(builtin, [old, value], Kind::Nothing, at)));
        Ok(None)
    }
}
