//! Lists and tables: making them, and getting at their items.

use super::Checker;
use super::names::{did_you_mean, names_in};
use super::signatures::check_count;
use crate::checked::{Action, Form, Term};
use crate::limits::MAX_WHOLE;
use crate::mistake::{Done, Span, bail};
use crate::operations::{Builtin, Random};
use crate::syntax::{Clause, Comprehension, Expr, Name, method_hint};
use crate::types::{Kind, Type};

pub const METHODS: [&str; 5] = ["append", "pop", "remove", "count", "index"];

/// Only a place that is written as a negative number counts from the end.
pub(super) fn wraps(place: &Expr) -> bool {
    place.whole().is_some_and(|place| place < 0)
}

/// What to do with each item of a comprehension.
pub(super) type Sink<'s, 'a> =
    &'s mut dyn FnMut(&mut Checker<'a>, Term, &mut Vec<Action>) -> Done<()>;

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

    /// A table is a list of its keys and its values.
    pub(super) fn table(&mut self, [keys, values]: [Vec<Term>; 2], at: Span) -> Done<Term> {
        let written =
            |key: &Term| if let Form::Constant(word) = key.form { Some(word) } else { None };
        let mut seen = std::collections::BTreeSet::new();
        if let Some(repeat) =
            keys.iter().find(|key| written(key).is_some_and(|word| !seen.insert(word)))
        {
            bail!(repeat.at, "The table has this key twice.");
        }
        let is_empty = keys.is_empty();
        let pair = [self.list(keys, at)?, self.list(values, at)?];
        match pair.each_ref().map(|list| self.kind(list)) {
            _ if is_empty => Err(at
                .mistake("A table is fixed, so it cannot start empty.")
                .hint("Write all its entries here, or use a list.")),
            [Kind::List(key), Kind::List(value)] => {
                Ok(self.apply(Builtin::List, pair, Kind::Table(key, value), at))
            }
            _ => Err(at
                .mistake("This table mixes different kinds of key or of value.")
                .hint("Keep each to one kind. For fields of different kinds, use a `unit`.")),
        }
    }

    pub(super) fn keys_or_itself(&mut self, term: Term) -> Term {
        let Kind::Table(key, _) = self.kind(&term) else { return term };
        let (at, first) = (term.at, self.constant(0, term.at));
        self.apply(Builtin::Index { wraps: false }, [term, first], Kind::List(key), at)
    }

    /// The type of a list's items.
    pub(super) fn items(&mut self, list: &Term) -> Done<Type> {
        let item = self.fresh(Kind::Unknown);
        let hint = match self.kind(list) {
            Kind::List(item) => return Ok(item),
            _ if self.is(list, Kind::List(item)) => return Ok(item),
            Kind::Row(_) => {
                return Err(self
                    .wrong_kind(list, "here its items must be of one kind")
                    .hint("In a table of texts, put the numbers in quotes too."));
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

    /// The same, for a use that depends on their order.
    pub(super) fn items_in_order(&mut self, list: &Term) -> Done<Type> {
        let item = self.items(list)?;
        self.out.types.learn(list.ty).is_ordered = true;
        Ok(item)
    }

    pub(super) fn changeable(&mut self, list: &'a Expr) -> Done<Term> {
        let list = self.value(list)?;
        if let Kind::Table(..) = self.kind(&list) {
            return Err(self
                .wrong_kind(&list, "a table is fixed")
                .hint("Keep what changes in a list, or in a unit’s fields."));
        }
        self.items(&list)?;
        self.out.types.learn(list.ty).is_changed = true;
        Ok(list)
    }

    pub(super) fn look_for(&mut self, item: &Term, list: &Term) -> Done<()> {
        let items = self.items(list)?;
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
                        METHODS.join(", ")
                    )
                })));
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
        let item = self.value(&arguments[0])?;
        if word == "append" {
            let items = self.items(&list)?;
            self.store(items, &item, "each item of the list")?;
            return Ok(self.apply(Builtin::Append, [list, item], Kind::Nothing, at));
        }
        self.look_for(&item, &list)?;
        self.out.types.learn(list.ty).is_ordered |= word == "index";
        let (builtin, kind) = match word {
            "remove" => (Builtin::Remove, Kind::Nothing),
            "count" => (Builtin::Count, Kind::Whole),
            _ => (Builtin::Find, Kind::Whole),
        };
        Ok(self.apply(builtin, [list, item], kind, at))
    }

    /// A comprehension as a list.
    pub(super) fn collected(&mut self, comprehension: &'a Comprehension, at: Span) -> Done<Term> {
        let (mut actions, empty) = (vec![], self.list(vec![], at)?);
        self.out.types.learn(empty.ty).is_changed = true;
        let (items, list) = (self.items(&empty)?, self.keep(empty, &mut actions)?);
        self.for_items(comprehension, &mut actions, &mut |checker, item, into| {
            checker.store(items, &item, "each item of the list")?;
            let pair = [checker.kept(list, at), item];
            into.push(Action::Do(checker.apply(Builtin::Collect, pair, Kind::Nothing, at)));
            Ok(())
        })?;
        let list = self.kept(list, at);
        let ty = list.ty;
        Ok(self.term(Form::After(actions, list.into()), ty, at))
    }

    pub(super) fn for_items(
        &mut self,
        comprehension: &'a Comprehension,
        into: &mut Vec<Action>,
        sink: Sink<'_, 'a>,
    ) -> Done<()> {
        let outer = self.frame.inner.len();
        self.clauses(&comprehension.clauses, &comprehension.item, into, sink)?;
        self.frame.inner.truncate(outer);
        Ok(())
    }

    fn clauses(
        &mut self,
        clauses: &'a [Clause],
        item: &'a Expr,
        into: &mut Vec<Action>,
        sink: Sink<'_, 'a>,
    ) -> Done<()> {
        let [clause, later @ ..] = clauses else {
            let item = self.value(item)?;
            return sink(self, item, into);
        };
        let mut rest = |checker: &mut Self| {
            let mut actions = vec![];
            checker.part(item.at, |checker| checker.clauses(later, item, &mut actions, sink))?;
            Ok(actions)
        };
        match clause {
            Clause::If(condition) => {
                let condition = self.condition(condition)?;
                into.push(Action::If(vec![(condition, rest(self)?)], vec![]));
                Ok(())
            }
            Clause::For(target, items) => self.for_each(target, items, true, into, rest),
        }
    }

    /// Gives a comprehension's names variables of their own.
    pub(super) fn hide_names(&mut self, target: &'a Expr) -> Done<()> {
        let mut names = vec![];
        names_in(target, &mut |name, _, _| names.push(name));
        for name in names {
            let variable = self.variable(true, target.at)?;
            self.frame.inner.push((name, variable));
        }
        Ok(())
    }
}
