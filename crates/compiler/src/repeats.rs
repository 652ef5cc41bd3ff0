//! A value that is worked out many times over: added up, or kept as a pool.

use sandtable_language::checked::{Form, Term};
use sandtable_language::operations::Builtin;
use sandtable_machine::{Op, Register, Stop};

use crate::Compiler;

impl Compiler<'_> {
    pub(crate) fn total(
        &mut self,
        term: &Term,
        [times, each]: &[Term; 2],
        spare: Option<Register>,
    ) -> Register {
        let times = self.value(times);
        if self.is_solved() && each.effects.can_collapse() {
            return self.memoised_roll(times, each, spare, false);
        }
        let total = self.result(term, None);
        let (line, one) = (self.code.line, self.code.constant(1));
        self.code.put(total, 0);
        self.times_over(times, &mut |it| {
            let (fails, is_a_test) =
                (it.code.label(), matches!(each.form, Form::Compare(..) | Form::Not(_)));
            is_a_test.then(|| it.jump_if(each, false, fails));
            let value = if is_a_test { one } else { it.value(each) };
            it.code.line = line;
            it.code.emit(Op::Add(total, total, value));
            it.code.place(fails);
        });
        total
    }

    pub(crate) fn pool(
        &mut self,
        term: &Term,
        [times, each]: &[Term; 2],
        sorts: bool,
        spare: Option<Register>,
    ) -> Register {
        let (times, types) = (self.value(times), &self.checked.types);
        let may_sort = sorts || !types.facts(term.ty).shows_order;
        if self.code.program.hides_pools
            && may_sort
            && each.effects.can_collapse()
            && types.kind(each.ty).is_plain()
        {
            return self.memoised_roll(times, each, spare, true);
        }
        let (list, nothing) = (self.result(term, None), self.code.register());
        let (line, yes) = (self.code.line, self.code.constant(1));
        self.code.apply(list, Builtin::List, vec![]);
        self.times_over(times, &mut |it| {
            let item = it.value(each);
            it.code.line = line;
            it.code.apply(nothing, Builtin::Collect, vec![list, item]);
        });
        if sorts {
            self.code.apply(list, Builtin::Sorted, vec![list, yes]);
        }
        list
    }

    fn times_over(&mut self, times: Register, body: &mut dyn FnMut(&mut Self)) {
        let (counter, bound) = (self.code.register(), self.code.register());
        self.code.put(counter, 0);
        self.code.copy(bound, times);
        let was_in_a_term = std::mem::replace(&mut self.is_in_a_term, true);
        self.count(self.code.line, [counter, bound], 1, None, body);
        self.is_in_a_term = was_in_a_term;
    }

    /// Sets a term's code apart, for the solver to walk by itself.
    pub(crate) fn memoised_roll(
        &mut self,
        times: Register,
        term: &Term,
        spare: Option<Register>,
        is_a_pool: bool,
    ) -> Register {
        if !self.code.is_reached {
            return times;
        }
        let to = self.result(term, spare);
        let (start, stop) = (self.code.here(), self.code.stop(Stop::Statement));
        let value = self.plainly(term, None);
        let has_rolls = (start..self.code.here()).any(|at| self.code.program.rolls_at(at));
        if !has_rolls && !is_a_pool && self.code.known(times) == Some(1) {
            // The scenario has left it no dice.
            self.code.program.ops[start] = Op::Pass;
            return value;
        }
        self.code.is_reached = true;
        self.code.stop(Stop::Yield(value));
        let end = self.code.here() as u32;
        self.code.program.stops[stop] = Stop::Memoised { to, times, key: vec![], end, is_a_pool };
        to
    }
}
