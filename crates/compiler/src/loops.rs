//! Loops, and the count of turns.

use sandtable_language::checked::{Action, Over};
use sandtable_language::syntax::Comparison;
use sandtable_machine::{Loop, Op, Register, Stop};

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
        let (counter, (bound, step, list)) = (
            self.slot(counter),
            match over {
                Over::Range { to, step } => (self.slot(to), step, None),
                Over::List(list) => (self.code.register(), 1, Some(self.slot(list))),
            },
        );
        self.count(line, [counter, bound], step, list, |it| it.actions(body));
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

    /// The solver's engine counts the turns. Otherwise the program does.
    fn next_turn(&mut self, start: Label) {
        let (one, goes_on) = (self.code.constant(1), self.code.label());
        let limit = self.checked.turn_limit.map_or(1, |input| self.inputs[input]);
        if self.mode == Mode::Batch {
            let past = self.code.constant(limit + 1);
            self.code.emit(Op::CountUp(self.turn, past, start.0));
        }
        if self.mode != Mode::Solve {
            let limit = self.code.constant(limit);
            self.code.emit(Op::JumpIfLess(self.turn, limit, goes_on.0));
            // The engine lists `unfinished` after the script's own outcomes.
            self.finish_with(self.checked.outcomes.len());
            self.code.place(goes_on);
        }
        self.code.emit(Op::Add(self.turn, self.turn, one));
        if self.mode == Mode::Solve {
            self.code.emit(Op::Least(self.turn, self.turn, self.turn_cap));
        }
        if self.mode != Mode::Batch {
            self.code.stop(Stop::Turn);
        }
    }
}
