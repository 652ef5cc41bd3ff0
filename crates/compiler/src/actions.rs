//! Statements and calls.

use std::ops::Range;

use sandtable_language::checked::{Action, Term};
use sandtable_language::syntax::Piece;
use sandtable_language::word::{Word, place};
use sandtable_machine::{Op, Register, Stop};

use crate::additive_blocks::MOST_STATEMENTS;
use crate::assembler::Label;
use crate::{Compiler, Mode, Wanted};

impl Compiler<'_> {
    pub(crate) fn actions(&mut self, actions: &[Action]) {
        let mut marks = 0;
        for action in actions {
            if self.code.is_reached {
                self.action(action);
            }
            // Each mark is a place where the roll's additive block might end.
            if matches!(action, Action::Set(_, value) if value.effects.rolls) {
                marks = MOST_STATEMENTS;
            } else if marks > 0 && self.is_solved() {
                self.code.stop(Stop::Statement);
                marks -= 1;
            }
        }
    }

    /// In a replay, each statement's dice are a line of their own.
    pub(crate) fn begin(&mut self, term: &Term) {
        if self.mode == Mode::Replay && term.effects.rolls && !self.is_in_a_term {
            self.code.stop(Stop::Statement);
        }
    }

    /// And that line says what they came to.
    pub(crate) fn came_to(&mut self, term: &Term, value: Register, is_truth: bool) {
        if self.mode == Mode::Replay && term.effects.rolls && !self.is_in_a_term {
            self.code.line = self.script.source.line_of(term.at);
            self.code.stop(Stop::CameTo(value, is_truth));
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Set(variable, value) => self.set(*variable, value),
            Action::SetField { unit, field, value } => self.set_field(unit, *field, value),
            Action::Do(term) => {
                self.begin(term);
                self.discard(term);
            }
            Action::If(branches, otherwise) => self.branches(branches, otherwise),
            Action::Loop { line, body } => self.repeat(*line, |it, _| it.actions(body), |_, ()| {}),
            Action::For { line, counter, over, body } => {
                self.for_each(*line, *counter, *over, body)
            }
            Action::Turns { line, body } => self.turns(*line, body),
            Action::Break | Action::Found | Action::Continue => {
                self.short_cuts.extend(matches!(action, Action::Found).then(|| self.code.here()));
                let labels = self.loops[self.loops.len() - 1];
                self.code.jump(labels[usize::from(matches!(action, Action::Continue))]);
            }
            Action::Return(value) => self.leave(value.as_ref()),
            Action::End(ending, values) => self.end(*ending, values),
            Action::Say(pieces) if self.mode == Mode::Replay && !self.is_only_looking => {
                self.say(pieces)
            }
            Action::Say(_) => {}
            Action::Yield(term) => {
                self.begin(term);
                let value = self.value(term);
                self.code.line = self.script.source.line_of(term.at);
                self.code.stop(Stop::Yield(value));
            }
        }
    }

    fn set(&mut self, variable: usize, value: &Term) {
        self.begin(value);
        let about = &self.checked.variables[variable];
        let is_fixed = about.writes == 1
            && !about.may_be_unset
            && about.field.is_none_or(|field| !self.checked.fields[field].is_written);
        let slot = self.slot(variable);
        let register = self.value_in(value, Some(slot));
        self.came_to(value, register, self.checked.types.is_truth(value.ty));
        if is_fixed && self.code.known(register).is_some() {
            self.slots[variable] = Some(register);
        } else {
            self.code.copy(slot, register);
        }
    }

    /// The register of a field of a unit that is known now.
    pub(crate) fn known_field(&mut self, unit: Register, field: usize) -> Option<Register> {
        let unit = self.checked.units.get(place(self.code.known(unit)?))?;
        unit.variables.get(&field).map(|variable| self.slot(*variable))
    }

    fn set_field(&mut self, unit: &Term, field: usize, value: &Term) {
        self.begin(value);
        let (unit_at, unit) = (unit.at, self.value(unit));
        let slot = self.known_field(unit, field);
        let (term, mut value) = (value, self.value_in(value, slot));
        self.came_to(term, value, false);
        let limits = self.clamps.get(field).copied().unwrap_or_default();
        for (limit, op) in limits.into_iter().zip([Op::Greatest, Op::Least]) {
            if let Some(limit) = limit.map(|limit| self.code.constant(limit)) {
                let to = slot.unwrap_or_else(|| self.code.register());
                self.code.emit(op(to, std::mem::replace(&mut value, to), limit));
            }
        }
        if let Some(slot) = slot {
            return self.code.copy(slot, value);
        }
        self.code.line = self.script.source.line_of(unit_at);
        self.code.emit(Op::SetField { unit, field: field as u32, value });
    }

    fn branches(&mut self, branches: &[(Term, Vec<Action>)], otherwise: &[Action]) {
        let end = self.code.label();
        for (nth, (condition, body)) in (1..).zip(branches) {
            self.begin(condition);
            if body.is_empty() {
                self.jump_if(condition, true, end);
                continue;
            }
            let next = self.code.label();
            let [no, yes] = [0, 1].map(|truth| self.code.constant(truth));
            self.jump_if(condition, false, next);
            self.came_to(condition, yes, true);
            self.actions(body);
            if self.code.is_used(next)
                && (nth < branches.len() || !otherwise.is_empty() || self.mode == Mode::Replay)
            {
                self.code.jump(end);
            } else if !self.code.is_used(next) {
                return self.code.place(end);
            }
            self.code.place(next);
            self.came_to(condition, no, true);
        }
        self.actions(otherwise);
        self.code.place(end);
    }

    pub(crate) fn finish_with(&mut self, outcome: usize) {
        self.code.put(self.code.program.outcome, outcome as Word);
        self.code.jump(self.ended);
    }

    fn end(&mut self, ending: usize, values: &[Term]) {
        values.iter().for_each(|value| self.begin(value));
        let registers = self.operands(values);
        for (words, outcome) in &self.checked.endings[ending] {
            let next = self.code.label();
            for (register, word) in registers.iter().zip(words) {
                let word = self.code.constant(*word);
                self.jump_if_related(
                    sandtable_language::syntax::Comparison::Unequal,
                    [*register, word],
                    next,
                );
            }
            self.finish_with(*outcome);
            self.code.place(next);
        }
        self.code.stop(Stop::Fail("the outcome is an empty text".to_owned()));
    }

    fn say(&mut self, pieces: &[Piece<Term>]) {
        let stop = self.code.stop(Stop::Statement);
        (self.is_only_looking, self.is_saying) = (true, true);
        let pieces = Vec::from_iter(pieces.iter().map(|piece| match piece {
            Piece::Words(words) => Piece::Words(words.clone()),
            Piece::Value(value) => {
                let (start, register) = (self.code.here() as u32, self.value(value));
                self.code.is_reached = true;
                self.code.stop(Stop::Yield(register));
                Piece::Value((start, self.checked.types.is_truth(value.ty)))
            }
        }));
        (self.is_only_looking, self.is_saying) = (false, false);
        self.code.program.stops[stop] = Stop::Say { pieces, end: self.code.here() as u32 };
    }

    /// Returns the register that holds its value, if one is wanted.
    pub(crate) fn call(
        &mut self,
        call: &Term,
        locals: Range<usize>,
        body: &[Action],
        wanted: Wanted,
    ) -> Option<Register> {
        let (end, was_in_a_term) = (self.code.label(), std::mem::take(&mut self.is_in_a_term));
        let checked = self.checked;
        self.unset(locals.filter(|local| checked.variables[*local].is_local));
        self.calls.push((wanted, end));
        let (last, earlier) =
            body.split_last().map_or((None, body), |(last, earlier)| (Some(last), earlier));
        self.actions(earlier);
        let mut only_result = None;
        match (last, wanted) {
            _ if !self.code.is_reached => {}
            (Some(Action::Return(Some(value))), Wanted::Value(_)) if !self.code.is_used(end) => {
                self.begin(value);
                only_result = Some(self.value(value));
            }
            (Some(Action::Return(Some(value))), _) => self.give(value, wanted),
            _ => {
                last.into_iter().for_each(|last| self.action(last));
                self.code.line = self.script.source.line_of(call.at);
                self.give_nothing(wanted, checked.types.is_truth(call.ty));
            }
        }
        self.calls.pop();
        self.is_in_a_term = was_in_a_term;
        self.code.place(end);
        only_result
    }

    fn give(&mut self, value: &Term, wanted: Wanted) {
        self.begin(value);
        match wanted {
            Wanted::Nothing => self.discard(value),
            Wanted::Jump(truth, label) => self.jump_if(value, truth, label),
            Wanted::Value(to) => {
                let value = self.value_in(value, Some(to));
                self.code.copy(to, value);
            }
        }
    }

    /// As Python's `None` does, no value counts as false.
    fn give_nothing(&mut self, wanted: Wanted, is_truth: bool) {
        match wanted {
            Wanted::Nothing | Wanted::Jump(true, _) => {}
            Wanted::Jump(false, label) => self.code.jump(label),
            Wanted::Value(to) if is_truth => self.code.put(to, 0),
            Wanted::Value(_) => {
                _ = self.code.stop(Stop::Fail(
                    "the function that is called ends with no value to return".to_owned(),
                ))
            }
        }
    }

    fn leave(&mut self, value: Option<&Term>) {
        let (wanted, end): (Wanted, Label) = self.calls[self.calls.len() - 1];
        match value {
            Some(value) => self.give(value, wanted),
            None => self.give_nothing(wanted, false),
        }
        self.code.jump(end);
    }
}
