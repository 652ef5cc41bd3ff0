//! Goes on after a mistake, and keeps quiet about those that only follow from it.
//!
//! A name that a faulty line should have set is spoilt. A line that reads one is unsure, and of its
//! mistakes only those that nothing else can cause are shown.

use std::cmp::Reverse;

use super::Checker;
use super::names::{names_in, names_set};
use crate::checked::{Form, Term};
use crate::limits::MAX_MISTAKES;
use crate::mistake::{Done, Mistake, Reach, Span};
use crate::syntax::{Expr, Says, Statement};
use crate::types::Kind;

impl<'a> Checker<'a> {
    /// `None` after a mistake. It fails only where nothing more can be checked.
    pub(super) fn recovering<T>(
        &mut self,
        check: impl FnOnce(&mut Self) -> Done<T>,
    ) -> Done<Option<T>> {
        let outer = (self.is_unsure, self.frame.inner.len(), self.frame.loops.len());
        match check(self) {
            Ok(checked) => self.recover(outer, None).map(|()| Some(checked)),
            Err(mistake) => self.recover(outer, Some(mistake)).map(|()| None),
        }
    }

    fn recover(
        &mut self,
        (outer, names, loops): (bool, usize, usize),
        mistake: Option<Mistake>,
    ) -> Done<()> {
        let was_unsure = std::mem::replace(&mut self.is_unsure, outer);
        self.lapses += usize::from(was_unsure || mistake.is_some());
        let Some(mistake) = mistake else { return Ok(()) };
        self.frame.inner.truncate(names);

        self.frame.loops.truncate(loops);
        // A function is checked at each call, so its mistake may be met again.
        let is_new = self.mistakes.iter().all(|known| known.at != mistake.at);
        match mistake.reach {
            Reach::Script => return Err(mistake),
            Reach::Line if was_unsure => {}
            _ if is_new && self.mistakes.len() < 3 * MAX_MISTAKES => self.mistakes.push(mistake),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.frame.locals.get(name).map_or(self.globals.contains_key(name), Option::is_some)
    }

    pub(super) fn spoil_targets(&mut self, target: &'a Expr) {
        names_in(target, &mut |name, _, _| _ = self.spoilt.insert(name));
    }

    /// The words of a line that could not be read. Any that is new may be what it sets.
    pub(super) fn spoil_words(&mut self, words: &'a [String]) {
        self.lapses += 1;
        for word in words {
            if !self.is_bound(word) && !self.out.fields.contains_key(word) {
                self.spoilt.insert(word);
            }
        }
    }

    /// An input or a function may be used above its line.
    pub(super) fn spoil_broken_declarations(&mut self) {
        for statement in self.script {
            if let Says::Broken(words, _) = &statement.says
                && let [first, name, ..] = &words[..]
                && !["if", "elif", "while", "for", "measure", "end"].contains(&first.as_str())
                && self.source.text[statement.at.end..].trim_start().starts_with(name.as_str())
            {
                self.spoilt.insert(name);
            }
        }
    }

    /// Checks a statement, and spoils the new names that it sets if it is faulty or unsure.
    pub(super) fn spoiling(
        &mut self,
        statement: &'a Statement,
        check: &mut dyn FnMut(&mut Self) -> Done<()>,
    ) -> Done<()> {
        let (mut new, lapses) = (vec![], self.lapses);
        if matches!(statement.says, Says::Assign(..) | Says::Update(..)) {
            names_set(std::slice::from_ref(statement), &mut |name, _, _| new.push(name));
            new.retain(|name| !self.is_bound(name));
        }
        let has_failed = self.recovering(check)?.is_none();
        match &statement.says {
            Says::Unit(unit) if has_failed => new.push(&unit.name.text),
            Says::Army(army) if has_failed => new.push(&army.name.text),
            _ => {}
        }
        if self.lapses > lapses {
            self.spoilt.extend(new);
        }
        Ok(())
    }

    /// Whether a name is spoilt, which makes the line that has it unsure.
    pub(super) fn is_spoilt(&mut self, name: &str) -> bool {
        let is_spoilt = self.spoilt.contains(name);
        self.is_unsure |= is_spoilt;
        is_spoilt
    }

    /// A value of any kind, in place of one that could not be checked.
    pub(super) fn stand_in(&mut self, at: Span) -> Term {
        let ty = self.fresh(Kind::Unknown);
        self.term(Form::Turn, ty, at)
    }

    /// The test of an `if` or a `while`, whose block is checked whatever is wrong with it.
    pub(super) fn heading_test(&mut self, condition: &'a Expr) -> Done<Term> {
        let checked = self.recovering(|checker| checker.condition(condition))?;
        Ok(checked.unwrap_or_else(|| self.stand_in(condition.at)))
    }

    /// The mistakes and the ambiguous lines, from the top down.
    pub(super) fn all_mistakes(&mut self) -> Vec<Mistake> {
        self.out.types.settle();
        let mut all = std::mem::take(&mut self.mistakes);
        let faulty = Vec::from_iter(all.iter().map(|mistake| self.source.line_of(mistake.at)));
        for (mistake, applies) in self.ambiguities.drain(..) {
            if !faulty.contains(&self.source.line_of(mistake.at)) && applies(&self.out) {
                all.push(mistake);
            }
        }
        let mut order = Vec::from_iter(
            all.iter().zip(0..).map(|(it, nth)| (it.at.start, Reverse(it.at.end), nth)),
        );
        order.sort_unstable();
        order.dedup_by(|(start, ..), (first, Reverse(end), _)| start == first || start < end);
        order
            .into_iter()
            .take(MAX_MISTAKES)
            .map(|(.., nth): (_, _, usize)| all[nth].clone())
            .collect()
    }
}
