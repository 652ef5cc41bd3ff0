//! What each operation of the language does with a hidden list.

use sandtable_engine::Pool;
use sandtable_language::operations::Builtin;
use sandtable_language::word::{Tag, Word};
use sandtable_machine::{Op, Register};

use crate::hidden::View;
use crate::reader::{Halt, Read, Reader, is_plain};

/// The most pairs of a size and a face that `groups` is followed through.
const MOST_GROUPS: usize = 100_000;

enum Gives {
    Word(Word),
    List(View),
    /// The list that is its first operand becomes this, and it gives the word.
    Change(Pool, Word),
    /// It fails as it would on any list of that length.
    Fault(View),
    /// The items must be revealed.
    Unknown,
}

fn list(pool: Option<Pool>) -> Gives {
    pool.map_or(Gives::Unknown, |pool| Gives::List(View::Items(pool, None)))
}

fn is_true(word: Word) -> bool {
    word != 0 && word != Tag::Text.at(0)
}

fn place(number: Word) -> u32 {
    number.clamp(0, (u32::MAX - 1).into()) as u32
}

impl Reader<'_> {
    /// Does an op of which these operands may be hidden.
    pub fn perform(&mut self, op: Op, operands: &[Register]) -> Result<(), Halt> {
        if self.hidden.is_in(self.machine, operands) {
            if self.follow(op)? {
                return Ok(());
            }
            self.reveal(operands)?;
        }
        Ok(self.machine.perform(self.program, op)?)
    }

    /// False if it cannot be done while the lists are hidden.
    fn follow(&mut self, op: Op) -> Read<bool> {
        let (to, builtin, operands) = match op {
            Op::Index(to, list, place) => (to, Builtin::Index { wraps: false }, vec![list, place]),
            Op::Length(to, list) => (to, Builtin::Length, vec![list]),
            Op::Apply(to, which) => {
                let (builtin, operands) = self.program.applications[which as usize].clone();
                (to, builtin, operands)
            }
            _ => return Ok(false),
        };
        let words = Vec::from_iter(operands.iter().map(|operand| self.machine.get(*operand)));
        let value = match self.apply(builtin, &words)? {
            Gives::Word(word) => word,
            Gives::List(view) => {
                let Some(items) = self.items_for(view) else { return Ok(false) };
                self.machine.heap.make(Tag::List, items)
            }
            Gives::Change(pool, word) => {
                let Some(items) = self.items_for(View::Items(pool, None)) else { return Ok(false) };
                self.machine.heap.replace(words[0], &items);
                word
            }
            Gives::Fault(view) => {
                let zeros = std::iter::repeat_n(0, self.length(&view)? as usize);
                let stand_in = self.machine.heap.make(Tag::List, zeros);
                self.machine.set(operands[0], stand_in);
                let failed = self.machine.perform(self.program, op);
                self.machine.set(operands[0], words[0]);
                return failed.map(|()| false).map_err(Halt::Fault);
            }
            Gives::Unknown => return Ok(false),
        };
        self.machine.set(to, value);
        Ok(true)
    }

    fn apply(&mut self, builtin: Builtin, operands: &[Word]) -> Read<Gives> {
        let [first, second] = [0, 1].map(|at| operands.get(at).copied().unwrap_or_default());
        let (subject, other) = match builtin {
            Builtin::Highest | Builtin::Lowest | Builtin::IsIn => (second, first),
            Builtin::Join | Builtin::Without | Builtin::Zip if operands.len() == 2 => {
                let Some((a, b)) = self.pool(first).zip(self.pool(second)) else {
                    return Ok(Gives::Unknown);
                };
                return Ok(match builtin {
                    Builtin::Join => list(Some(a.join(&b))),
                    Builtin::Without => list(a.without(&b)),
                    _ => Gives::List(View::Pairs([a, b])),
                });
            }
            _ => (first, second),
        };
        let Some(view) = self.view(subject) else { return Ok(Gives::Unknown) };
        Ok(match (builtin, &view) {
            (Builtin::Length, _) => Gives::Word(self.length(&view)?.into()),
            (Builtin::IsTrue, _) => {
                let all = view
                    .pools()
                    .iter()
                    .try_fold(true, |all, pool| Read::Ok(all && self.has(pool, &|_| true)?));
                Gives::Word(all?.into())
            }
            (Builtin::Index { wraps }, _) => self
                .at(&view, other, wraps)?
                .map_or(Gives::Fault(view), |(_, item)| Gives::Word(item)),
            (Builtin::Slice { wraps }, _) if operands[3] == 1 => {
                match [
                    self.resolved(&view, other, wraps[0])?,
                    self.resolved(&view, operands[2], wraps[1])?,
                ] {
                    [from, to] if (from < 0 && !wraps[0]) || (to < 0 && !wraps[1]) => {
                        Gives::Fault(view)
                    }
                    [from, to] => Gives::List(self.slice(&view, place(from)..place(to.max(from)))?),
                }
            }
            (_, View::Items(pool, grouped)) => {
                match self.by_rank(builtin, pool, grouped.as_ref(), other)? {
                    Gives::Unknown if grouped.is_none() => self.by_value(builtin, pool, other)?,
                    gives => gives,
                }
            }
            _ => Gives::Unknown,
        })
    }

    /// A place, counted from the start.
    fn resolved(&mut self, view: &View, place: Word, wraps: bool) -> Read<Word> {
        Ok(if wraps { place + Word::from(self.length(view)?) } else { place })
    }

    /// The place from the start and the item that is there, if one is.
    fn at(&mut self, view: &View, written: Word, wraps: bool) -> Read<Option<(u32, Word)>> {
        let at @ 0.. = self.resolved(view, written, wraps)? else { return Ok(None) };
        // An item is the same whichever way its list runs, and its own pool is cheaper to ask.
        if let View::Items(pool, grouped) = view
            && let Some(inner) = pool.backwards()
        {
            let from_the_end = Word::from(self.length_of(inner)?) - 1 - at;
            let found =
                self.at(&View::Items(inner.clone(), grouped.clone()), from_the_end, false)?;
            return Ok(found.map(|(_, item)| (place(at), item)));
        }
        let one = self.slice(view, place(at)..place(at) + 1)?;
        Ok(self.words(&one)?.first().map(|item| (place(at), *item)))
    }

    /// What needs only the order of the items, and so works on groups too.
    fn by_rank(
        &mut self,
        builtin: Builtin,
        pool: &Pool,
        grouped: Option<&Pool>,
        other: Word,
    ) -> Read<Gives> {
        let view = |pool: Pool| View::Items(pool, grouped.cloned());
        Ok(Gives::List(view(match builtin {
            Builtin::Sorted if other != 0 => pool.sorted(),
            Builtin::Sorted => pool.sorted().reversed(),
            Builtin::Reversed => pool.reversed(),
            Builtin::Highest if other >= 0 => self.part(&pool.sorted(), 0..place(other))?,
            Builtin::Lowest if other >= 0 => {
                let dropped = self.length_of(pool)?.saturating_sub(place(other));
                self.part(&pool.sorted(), dropped..u32::MAX)?
            }
            Builtin::Greatest | Builtin::Least => {
                let best = match builtin {
                    Builtin::Greatest => self.top(pool, 1)?.pop(),
                    _ => self.top(&pool.map(|item| Some(-item)), 1)?.pop().map(|item| -item),
                };
                return Ok(best.map_or(Gives::Fault(view(Pool::fixed(vec![]))), |it| {
                    Gives::Word(self.item(it, grouped))
                }));
            }
            _ => return Ok(Gives::Unknown),
        })))
    }

    fn by_value(&mut self, builtin: Builtin, pool: &Pool, other: Word) -> Read<Gives> {
        let (is_it, one) = (|item: Word| item == other, || Pool::fixed(vec![other]));
        Ok(Gives::Word(match builtin {
            Builtin::Sum => return Ok(self.sum(pool)?.map_or(Gives::Unknown, Gives::Word)),
            Builtin::Any => self.has(pool, &is_true)?.into(),
            Builtin::All => (!self.has(pool, &|item| !is_true(item))?).into(),
            Builtin::IsIn if is_plain(other) => self.has(pool, &is_it)?.into(),
            Builtin::Count if is_plain(other) => self.count(pool, &is_it)?.into(),
            Builtin::Straight if let Some(straight) = pool.straight() => self.read(&straight)?[0],
            Builtin::Groups
                if pool.values().len() * *pool.lengths().end() as usize <= MOST_GROUPS =>
            {
                return Ok(pool.groups().map_or(Gives::Unknown, |it| {
                    Gives::List(View::Items(it, Some(pool.clone())))
                }));
            }
            Builtin::Number if !self.has(pool, &|item| Tag::of(item).is_some())? => {
                return Ok(list(Some(
                    pool.map(|item| Some(item).filter(|it| Tag::of(*it).is_none())),
                )));
            }
            Builtin::Append if is_plain(other) => return Ok(Gives::Change(pool.join(&one()), 0)),
            Builtin::Extend if let Some(more) = self.pool(other) => {
                return Ok(Gives::Change(pool.join(&more), 0));
            }
            Builtin::Remove if is_plain(other) && self.has(pool, &is_it)? => {
                return Ok(pool
                    .without(&one())
                    .map_or(Gives::Unknown, |left| Gives::Change(left, other)));
            }
            Builtin::Pop { wraps } => {
                let view = View::Items(pool.clone(), None);
                return Ok(match self.at(&view, other, wraps)? {
                    Some((0, item)) => Gives::Change(self.part(pool, 1..u32::MAX)?, item),
                    Some((last, item)) if wraps && other == -1 => {
                        Gives::Change(self.part(pool, 0..last)?, item)
                    }
                    Some(_) => Gives::Unknown,
                    None => Gives::Fault(view),
                });
            }
            _ => return Ok(Gives::Unknown),
        }))
    }
}
