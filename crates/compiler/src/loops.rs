//! Loops, and the count of turns.

use sandtable_language::checked::{Action, Over, SideEffects};
use sandtable_language::syntax::Comparison;
use sandtable_machine::{Each, Loop, Op, Register, Stop};

use crate::assembler::Label;
use crate::{Compiler, Mode};

impl Compiler<'_> {
    /// `body` is given the place where `break` goes, and `next` the op at which the loop starts.
    pub(crate) fn repeat<T>(
        &mut self,
        line: u32,
        body: impl FnOnce(&mut Self, Label) -> T,
        next: impl FnOnce(&mut Self, T),
    ) {
        let [top, broken, continued] = [(); 3].map(|()| self.code.label());
        let start = self.code.here();
        self.code.line = line;
        self.code.place(top);
        self.loops.push([broken, continued]);
        let handed_on = body(self, broken);
        self.loops.pop();
        self.code.place(continued);
        self.code.line = line;
        next(self, handed_on);
        let loops = &mut self.code.program.loops;
        let which = loops.len() as u32;
        loops.push(Loop { ops: start..=self.code.program.ops.len(), line });
        self.code.emit(Op::Again(which, top.0));
        self.code.place(broken);
    }

    pub(crate) fn for_each(&mut self, line: u32, counter: usize, over: Over, body: &[Action]) {
        let (counter, (mut bound, step, list)) = (
            self.slot(counter),
            match over {
                Over::Range { to, step } => (self.slot(to), step, None),
                Over::List(list) => (self.code.register(), 1, Some(self.slot(list))),
            },
        );
        let are_few = || SideEffects::are_few(body, &self.checked.variables);
        let is_additive = self.is_solved() && step == 1 && are_few();
        let may_be_hidden = list.is_some() && self.code.program.hides_pools;
        if !self.code.is_reached || !(is_additive || may_be_hidden) {
            return self.count(line, [counter, bound], step, list, |it| it.actions(body));
        }
        // A round that is played alone has a bound of its own, so this must be no shared constant.
        if list.is_none() {
            let given = std::mem::replace(&mut bound, self.code.register());
            self.code.copy(bound, given);
        }
        self.code.line = line;
        let stop = self.code.stop(Stop::Looped);
        self.count(line, [counter, bound], step, list, |it| it.actions(body));
        let (lists, end, is_over_a_list) = (Vec::from_iter(list), self.code.here(), list.is_some());
        self.code.stop(Stop::Looped);
        let each =
            Each { counter, bound, is_over_a_list, lists, end, is_additive, ..Each::default() };
        self.code.program.stops[stop] = Stop::Each(each.into());
    }

    /// Runs `body` while the counter is short of the bound, which is the length of `list` if there is one.
    pub(crate) fn count(
        &mut self,
        line: u32,
        [counter, bound]: [Register; 2],
        step: i64,
        list: Option<Register>,
        body: impl FnOnce(&mut Self),
    ) {
        let find_bound =
            |it: &mut Self| list.into_iter().for_each(|list| it.code.emit(Op::Length(bound, list)));
        let has_arrived = if step > 0 { Comparison::AtLeast } else { Comparison::AtMost };
        let each = |it: &mut Self, done| {
            find_bound(it);
            it.jump_if_related(has_arrived, [counter, bound], done);
            let start = it.code.label_here();
            body(it);
            start
        };
        self.repeat(line, each, |it, start| {
            if step == 1 {
                find_bound(it);
                it.code.emit(Op::CountUp(counter, bound, start.0));
            }
            let step = it.code.constant(step);
            it.code.emit(Op::Add(counter, counter, step));
        });
    }

    pub(crate) fn turns(&mut self, line: u32, body: &[Action]) {
        let each = |it: &mut Self, _| {
            let start = it.code.label_here();
            it.actions(body);
            start
        };
        self.repeat(line, each, Self::next_turn);
    }

    fn next_turn(&mut self, start: Label) {
        let (one, goes_on) = (self.code.constant(1), self.code.label());
        let limit = self.checked.turn_limit.map_or(1, |input| self.inputs[input]);
        let stops = self.mode != Mode::Batch || !self.checked.tracks.is_empty();
        if !stops {
            let past = self.code.constant(limit + 1);
            self.code.emit(Op::CountUp(self.turn, past, start.0));
        }
        if !self.leaves_the_end {
            let limit = self.code.constant(limit);
            self.code.emit(Op::JumpIfLess(self.turn, limit, goes_on.0));
            // The engine lists `unfinished` after the script's own outcomes.
            self.finish_with(self.checked.outcomes.len());
            self.code.place(goes_on);
        }
        self.tracks();
        self.code.emit(Op::Add(self.turn, self.turn, one));
        if self.leaves_the_end {
            self.code.emit(Op::Least(self.turn, self.turn, self.turn_cap));
        }
        if stops {
            self.code.stop(Stop::Turn);
        }
    }
}
