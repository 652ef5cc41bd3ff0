//! Lists: making them, and getting at their items.

use super::Checker;
use super::names::did_you_mean;
use super::signatures::check_count;
use crate::checked::{Form, Term};
use crate::limits::MAX_WHOLE;
use crate::mistake::{Done, Reach, Span, bail};
use crate::operations::{Builtin, Random};
use crate::syntax::{Expr, Name, method_hint};
use crate::types::{Kind, Type};

pub const METHODS: [&str; 8] =
    ["append", "pop", "remove", "count", "index", "items", "keys", "values"];
/// The others are a table's.
const LIST_METHODS: usize = 5;

/// Only a place that is written as a negative number counts from the end.
pub(super) fn wraps(place: &Expr) -> bool {
    place.whole().is_some_and(|place| place < 0)
}

impl<'a> Checker<'a> {
    pub(super) fn list(&mut self, mut items: Vec<Term>, at: Span) -> Done<Term> {
        self.widen_rows(&mut items);
        let types = Vec::from_iter(items.iter().map(|item| item.ty));
        let kind = self.out.types.common(&types).map_or(Kind::Row(types), Kind::List);
        let list = self.apply(Builtin::List, items, kind, at);
        match self.out.types.parts(list.ty) {
            Some(_) => Ok(list),
            None => Err(at.mistake("This list mixes too many kinds of value, or nests too deeply.").hint(
                "Keep each list to one kind. In a table of texts, put the numbers in quotes too.",
            )),
        }
    }

    /// In `[[1, 2], [0.5, 1]]` the first row holds fractions too.
    fn widen_rows(&mut self, rows: &mut [Term]) {
        let types = &self.out.types;
        let holds = |row: &Term, kind| matches!(types.kind(row.ty), Kind::List(item) if *types.kind(*item) == kind);
        let Some(wide) = rows.iter().find(|row| holds(row, Kind::Fraction)).map(|row| row.ty)
        else {
            return;
        };
        for row in rows.iter_mut().filter(|row| matches!(row.form, Form::Apply(Builtin::List, _))) {
            if holds(row, Kind::Whole) {
                row.ty = wide;
            }
        }
    }

    /// A list of numbers and texts that is used as a whole is no longer a row.
    pub(super) fn mix_a_row(&mut self, list: &Term) {
        if matches!(self.kind(list), Kind::Row(_)) {
            self.out.types.mix(list.ty);
        }
    }

    /// The type of a list's items. Where those may be symbols, the list is made to fail if one is.
    pub(super) fn numbers_in(&mut self, list: &mut Term) -> Done<Type> {
        let item = self.items_in_any_order(list)?;
        if *self.out.types.kind(item) != Kind::Mixed {
            return Ok(item);
        }
        let number = self.out.types.number();
        self.refuse_symbols(list, Kind::List(number));
        Ok(number)
    }

    /// The type of a list's items, for a use that gives the same whatever their order.
    pub(super) fn items_in_any_order(&mut self, list: &Term) -> Done<Type> {
        self.mix_a_row(list);
        self.out.types.learn(list.ty).is_opened = true;
        let item = self.fresh(Kind::Unknown);
        let hint = match self.kind(list) {
            Kind::List(item) => return Ok(item),
            _ if self.is(list, Kind::List(item)) => return Ok(item),
            Kind::Row(_) => {
                return Err(self
                    .wrong_kind(list, "here its items must be of one kind")
                    .hint("Only whole numbers and texts can share a list, and then only if it is never unpacked or read at a written place first."));
            }
            Kind::Whole
                if let Form::Random(Random::Sum, parts) = &list.form
                    && let [Form::Constant(count), Form::Constant(sides)] =
                        [&parts[0].form, &parts[1].form] =>
            {
                return Err(self
                    .wrong_kind(list, "a list is needed here")
                    .fix("For a list of the dice", format!("roll({count}, {sides})")));
            }
            Kind::Whole => "A roll such as `3d6` is a sum. `roll(n, sides)` gives a list of dice.",
            _ => "A list is in square brackets.",
        };
        Err(self.wrong_kind(list, "a list is needed here").hint(hint))
    }

    pub(super) fn changeable(&mut self, list: &'a Expr) -> Done<Term> {
        let list = self.value(list)?;
        if let Kind::Table(..) = self.kind(&list) {
            return Err(self
                .wrong_kind(&list, "a table’s keys are fixed")
                .hint("Change a cell with `table[key] = value`, or use a list."));
        }
        self.items(&list)?;
        self.out.types.learn(list.ty).is_changed = true;
        Ok(list)
    }

    pub(super) fn look_for(&mut self, item: &Term, list: &Term) -> Done<()> {
        let items = self.items_in_any_order(list)?;
        self.check_comparable(item, items, "each item of the list is")
    }

    pub(super) fn index(&mut self, [list, place]: &'a [Expr; 2], at: Span) -> Done<Term> {
        let list = self.value(list)?;
        let item = match (self.kind(&list), place.whole()) {
            (Kind::Table(key, value), _) => {
                let place = self.value(place)?;
                self.check_comparable(&place, key, "each key of the table is")?;
                return Ok(self.term(Form::Apply(Builtin::LookUp, vec![list, place]), value, at));
            }
            (Kind::Row(types), Some(nth)) => {
                self.out.types.learn(list.ty).is_opened = true;
                let nth = usize::try_from(if nth < 0 { nth + types.len() as i64 } else { nth });
                *nth.ok().and_then(|nth| types.get(nth)).ok_or_else(|| {
                    place
                        .at
                        .mistake(format!("This list has only {} items.", types.len()))
                        .hint("The first is `[0]`.")
                })?
            }
            _ => self.items_in_order(&list)?,
        };
        let pair = vec![list, self.whole(place)?];
        Ok(self.term(Form::Apply(Builtin::Index { wraps: wraps(place) }, pair), item, at))
    }

    pub(super) fn slice(
        &mut self,
        list: &'a Expr,
        [from, to, step]: &'a [Option<Expr>; 3],
        at: Span,
    ) -> Done<Term> {
        let list = self.value(list)?;
        let kind = Kind::List(self.items_in_order(&list)?);
        let step = match step.as_ref().map(|step| (step.whole(), step.at)) {
            None => 1,
            Some((Some(step @ 1..), _)) => step,
            Some((Some(-1), _)) if from.is_none() && to.is_none() => {
                return Ok(self.apply(Builtin::Reversed, [list], kind, at));
            }
            Some((_, at)) => {
                bail!(at, "A slice’s step must be written as a number above 0.";
                    hint: "To reverse a list, write `items[::-1]`.");
            }
        };
        let wraps = [from, to].map(|end| end.as_ref().is_some_and(wraps));
        let ends =
            [self.whole_or(from.as_ref(), 0, at)?, self.whole_or(to.as_ref(), MAX_WHOLE, at)?];
        let terms = Vec::from_iter([list].into_iter().chain(ends).chain([self.constant(step, at)]));
        Ok(self.apply(Builtin::Slice { wraps }, terms, kind, at))
    }

    pub(super) fn method(
        &mut self,
        list: &'a Expr,
        name: &Name,
        arguments: &'a [Expr],
        at: Span,
    ) -> Done<Term> {
        let word = name.text.as_str();
        if !METHODS.contains(&word) {
            let hint =
                method_hint(word).map(str::to_owned).or_else(|| did_you_mean(word, &METHODS));
            return Err(name
                .at
                .mistake(format!("`.{word}(...)` is not part of the rules language."))
                .hint(hint.unwrap_or_else(|| {
                    format!(
                        "A list has {}. Call your own function as `{word}(unit)`.",
                        METHODS[..LIST_METHODS].join(", ")
                    )
                }))
                .reaching(Reach::Itself));
        }
        if METHODS[LIST_METHODS..].contains(&word) {
            check_count(name, arguments, 0..=0, &format!("table.{word}()"))?;
            return self.value(list).and_then(|table| self.entries(table, word, at));
        }
        check_count(name, arguments, usize::from(word != "pop")..=1, &format!("items.{word}(x)"))?;
        let list = if ["count", "index"].contains(&word) {
            self.value(list)?
        } else {
            self.changeable(list)?
        };
        if word == "pop" {
            let (item, place) =
                (self.items_in_order(&list)?, self.whole_or(arguments.first(), -1, at)?);
            let pop = Builtin::Pop { wraps: arguments.first().is_none_or(wraps) };
            return Ok(self.term(Form::Apply(pop, vec![list, place]), item, at));
        }
        let mut item = self.value(&arguments[0])?;
        if word == "append" {
            let items = self.items(&list)?;
            self.store(items, &mut item, "each item of the list")?;
            return Ok(self.apply(Builtin::Append, [list, item], Kind::Nothing, at));
        }
        self.look_for(&item, &list)?;
        if word == "index" {
            self.items_in_order(&list)?;
        }
        let (builtin, kind) = match word {
            "remove" => (Builtin::Remove, Kind::Nothing),
            "count" => (Builtin::Count, Kind::Whole),
            _ => (Builtin::Find, Kind::Whole),
        };
        Ok(self.apply(builtin, [list, item], kind, at))
    }
}
