//! Tables, and lists that are gone through side by side.

use super::Checker;
use crate::checked::{Action, Form, Term};
use crate::limits::MAX_WHOLE;
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Expr, Operator, Shape};
use crate::types::{Kind, Type};

impl<'a> Checker<'a> {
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
        if keys.is_empty() {
            bail!(at, "A table’s keys are fixed, so it cannot start empty.";
                hint: "Write all its entries here, or use a list.");
        }
        let mut pair = [self.list(keys, at)?, self.list(values, at)?];
        pair.iter().for_each(|list| self.mix_a_row(list));
        let [Kind::List(key), Kind::List(value)] = pair.each_ref().map(|list| self.kind(list))
        else {
            bail!(at, "This table mixes different kinds of key or of value.";
                hint: "Keep each to one kind. For fields of different kinds, use a `unit`.");
        };
        // The values change whenever the table does.
        let ty = self.fresh(Kind::Table(key, value));
        pair[1].ty = ty;
        Ok(self.term(Form::Apply(Builtin::List, pair.into()), ty, at))
    }

    /// The table's own list of keys, which is 0, or of values.
    fn column(&mut self, table: Term, column: i64, item: Type) -> Term {
        let (at, place) = (table.at, self.constant(column, table.at));
        self.apply(Builtin::Index { wraps: false }, [table, place], Kind::List(item), at)
    }

    pub(super) fn keys_or_itself(&mut self, term: Term) -> Term {
        let Kind::Table(key, _) = self.kind(&term) else { return term };
        self.column(term, 0, key)
    }

    /// `.keys()`, `.values()` or `.items()`.
    pub(super) fn entries(&mut self, table: Term, word: &str, at: Span) -> Done<Term> {
        let Kind::Table(key, value) = self.kind(&table) else {
            return Err(self.wrong_kind(&table, &format!("only a table has `.{word}()`")));
        };
        if word != "items" {
            let (column, item) = if word == "keys" { (0, key) } else { (1, value) };
            let mut terms = vec![self.column(table, column, item)];
            terms.extend([0, MAX_WHOLE, 1].map(|it| self.constant(it, at)));
            return Ok(self.apply(
                Builtin::Slice { wraps: [false; 2] },
                terms,
                Kind::List(item),
                at,
            ));
        }
        let mut before = vec![];
        let table = self.keep(table, &mut before)?;
        let columns = [(0, key), (1, value)].map(|(column, item)| {
            let table = self.kept(table, at);
            self.column(table, column, item)
        });
        let pairs = self.zipped(columns.into(), at)?;
        Ok(self.after(before, pairs))
    }

    /// The type of a short list with an item of each of these types.
    pub(super) fn row_of(&mut self, types: Vec<Type>) -> Type {
        let kinds = Vec::from_iter(types.iter().map(|ty| self.out.types.kind(*ty)));
        let are_alike = kinds.iter().all(|kind| kind.is_plain() && *kind == kinds[0]);
        let common = are_alike.then(|| self.out.types.common(&types)).flatten();
        self.fresh(common.map_or(Kind::Row(types), Kind::List))
    }

    fn zipped(&mut self, lists: Vec<Term>, at: Span) -> Done<Term> {
        let items = lists.iter().map(|list| self.items_in_order(list)).collect::<Done<_>>()?;
        let row = self.row_of(items);
        if self.out.types.parts(row).is_none() {
            bail!(at, "This puts lists inside each other too deeply.");
        }
        Ok(self.apply(Builtin::Zip, lists, Kind::List(row), at))
    }

    pub(super) fn list_or_keys(&mut self, list: &'a Expr) -> Done<Term> {
        self.value(list).map(|list| self.keys_or_itself(list))
    }

    pub(super) fn zip(&mut self, lists: &'a [Expr], at: Span) -> Done<Term> {
        let lists = lists.iter().map(|list| self.list_or_keys(list)).collect::<Done<_>>()?;
        self.zipped(lists, at)
    }

    pub(super) fn enumerate(
        &mut self,
        list: &'a Expr,
        start: Option<&'a Expr>,
        at: Span,
    ) -> Done<Term> {
        let start = start.map(|start| match &start.shape {
            Shape::Named(name, value) if name.text == "start" => value,
            _ => start,
        });
        let (list, start, mut before) =
            (self.list_or_keys(list)?, self.whole_or(start, 0, at)?, vec![]);
        self.items(&list)?;
        let (list, start) = (self.keep(list, &mut before)?, self.keep(start, &mut before)?);
        let [counted, items, from, first] = [list, list, start, start].map(|it| self.kept(it, at));
        let length = self.apply(Builtin::Length, [counted], Kind::Whole, at);
        let (ends, place) = (
            [from, self.arithmetic(Operator::Add, [first, length], at)?, self.constant(1, at)],
            self.out.types.number(),
        );
        let places = self.apply(Builtin::Range, ends, Kind::List(place), at);
        let pairs = self.zipped(vec![places, items], at)?;
        Ok(self.after(before, pairs))
    }

    pub(super) fn after(&mut self, actions: Vec<Action>, value: Term) -> Term {
        let (ty, at) = (value.ty, value.at);
        self.term(Form::After(actions, value.into()), ty, at)
    }
}
