//! A loop over hidden dice. Its body is tried once for each value that an item may have, and the
//! table of what it did is then applied to the whole pool.

use std::sync::Arc;

use sandtable_engine::Pool;
use sandtable_language::word::{Tag, Word};
use sandtable_machine::{Each, Stop};

use crate::hidden::{Rounds, Source, View};
use crate::reader::{Halt, Read, Reader, is_plain};

/// Past this many values or pairs of values, listing the throws is no worse.
const MOST_ROUNDS: usize = 50_000;

impl Source {
    /// The pool of what each item comes to.
    fn map(&self, table: Vec<Option<Word>>) -> Option<Pool> {
        match self {
            Self::Items(pool, _) => Some(pool.map_by(table)),
            Self::Pairs([a, b], is_reversed) => {
                a.zip(b, table).map(|it| if *is_reversed { it.reversed() } else { it })
            }
        }
    }

    /// In the order of a table.
    fn rounds(&self) -> Vec<[Word; 2]> {
        match self {
            Self::Items(pool, _) => pool.values().iter().map(|value| [*value; 2]).collect(),
            Self::Pairs([a, b], _) => {
                a.values().iter().flat_map(|a| b.values().iter().map(|b| [*a, *b])).collect()
            }
        }
    }
}

/// What each round did: a column for each count, and last what it collected.
struct Tables {
    columns: Vec<Vec<Option<Word>>>,
    /// What it collects are the groups that it goes through.
    collects_groups: bool,
}

impl Reader<'_> {
    /// Does the whole loop that starts at the stop just reached, or else leaves it plain lists to go through.
    pub fn each(&mut self, each: &Each) -> Result<(), Halt> {
        if !self.hidden.is_in(self.machine, &each.lists)
            || (each.is_additive && self.at_once(each)?)
        {
            return Ok(());
        }
        // A loop that counts places may stop well short of the end.
        if each.is_over_a_list { self.reveal(&each.lists) } else { Ok(()) }
    }

    fn at_once(&mut self, each: &Each) -> Read<bool> {
        let collected = each.collects.map(|list| self.machine.get(list));
        let Some(source) = self.source(each)? else { return Ok(false) };
        if collected.is_some_and(|list| !self.machine.heap.get(list).is_empty()) {
            return Ok(false);
        }
        let Some(rounds) = self.rounds(each, source)? else { return Ok(false) };
        let mut totals = vec![];
        for amounts in &rounds.amounts {
            let Some(total) = self.sum(amounts.backwards().unwrap_or(amounts))? else {
                return Ok(false);
            };
            totals.push(total);
        }
        collected
            .zip(rounds.collected)
            .into_iter()
            .for_each(|(list, items)| self.machine.heap.replace(list, &items));
        self.machine.at = each.end + 1;
        each.counts
            .iter()
            .zip(totals)
            .try_for_each(|(count, by)| self.machine.add(self.program, *count, by))?;
        Ok(true)
    }

    /// A loop that reads no other hidden list comes to the same whatever is known, so it is tried once.
    fn rounds(&mut self, each: &Each, source: Source) -> Read<Option<Arc<Rounds>>> {
        let key = (source, self.machine.snapshot(self.program, &each.key));
        let may_keep = !self.hidden.is_in(self.machine, &each.key);
        if let Some(known) = self.hidden.loops.get(&key).filter(|_| may_keep) {
            return Ok(known.clone());
        }
        let (source, saved) = (&key.0, self.machine.save(each));
        let tables = self.tables(each, source);
        self.machine.put_back(&saved);
        let rounds = tables?.and_then(|Tables { mut columns, collects_groups }| {
            let grouped =
                if let Source::Items(_, grouped) = source { grouped.clone() } else { None };
            let collected = match columns.pop().filter(|_| each.collects.is_some()) {
                Some(table) => Some(self.items_for(View::Items(
                    source.map(table)?,
                    grouped.filter(|_| collects_groups),
                ))?),
                None => None,
            };
            let amounts =
                columns.into_iter().map(|table| source.map(table)).collect::<Option<_>>()?;
            Some(Arc::new(Rounds { amounts, collected }))
        });
        if may_keep {
            self.hidden.spend(true, (source.rounds().len() * each.counts.len()) as u32);
            self.hidden.loops.insert(key, rounds.clone());
        }
        Ok(rounds)
    }

    fn source(&mut self, each: &Each) -> Read<Option<Source>> {
        let lists = Vec::from_iter(each.lists.iter().map(|list| self.machine.get(*list)));
        let mut view = match lists[..] {
            [list] => self.view(list),
            _ => self.pool(lists[0]).zip(self.pool(lists[1])).map(|(a, b)| View::Pairs([a, b])),
        };
        if let (Some(whole), false) = (&view, each.is_over_a_list) {
            let [from, to] = [each.counter, each.bound].map(|it| self.machine.get(it));
            let fits = 0 <= from && from < to && to <= self.length(whole)?.into();
            view = fits.then(|| self.slice(whole, from as u32..to as u32)).transpose()?;
        }
        let Some(view) = view else { return Ok(None) };
        if view.pools().iter().map(|pool| pool.values().len()).product::<usize>() > MOST_ROUNDS {
            return Ok(None);
        }
        Ok(match view {
            View::Items(pool, grouped) => Some(Source::Items(pool, grouped)),
            View::Pairs([ref a, ref b]) if a.can_pair_with(b) => {
                Some(Source::Pairs([a.clone(), b.clone()], false))
            }
            // Lists that are lowest first pair off from their other ends.
            View::Pairs([ref a, ref b]) if let Some((a, b)) = a.backwards().zip(b.backwards()) => {
                let (lengths, paired) =
                    ([self.length_of(a)?, self.length_of(b)?], self.length(&view)?);
                let ends = [
                    self.part(a, lengths[0] - paired..u32::MAX)?,
                    self.part(b, lengths[1] - paired..u32::MAX)?,
                ];
                ends[0].can_pair_with(&ends[1]).then_some(Source::Pairs(ends, true))
            }
            View::Pairs(_) => None,
        })
    }

    /// `None` if some round fails, or does what no table can hold. No throw may ever have that value.
    fn tables(&mut self, each: &Each, source: &Source) -> Read<Option<Tables>> {
        let (start, mut kinds) = (self.machine.at, [false; 2]);
        let mut columns = vec![vec![]; each.counts.len() + 1];
        for values in source.rounds() {
            let items = match source {
                Source::Items(_, grouped) => [self.item(values[0], grouped.as_ref()); 2],
                Source::Pairs(..) if each.lists.len() == 1 => {
                    [self.machine.heap.make(Tag::List, values); 2]
                }
                Source::Pairs(..) => values,
            };
            self.machine.begin_round(each, start, items);
            match self.finish_round(each) {
                Err(Halt::Fault(_)) => return Ok(None),
                done => done?,
            }
            self.hidden.work = self.hidden.work.saturating_add(self.machine.steps_taken());
            for (column, count) in columns.iter_mut().zip(&each.counts) {
                column.push(Some(self.machine.get(*count)).filter(|amount| *amount != 0));
            }
            let made =
                each.collects.map_or(&[][..], |list| self.machine.heap.get(self.machine.get(list)));
            let (item, is_a_group) = match *made {
                [] => (None, false),
                [item] if is_plain(item) => (Some(item), false),
                [item] if item == items[0] && matches!(source, Source::Items(_, Some(_))) => {
                    (Some(values[0]), true)
                }
                _ => return Ok(None),
            };
            kinds[usize::from(is_a_group)] |= item.is_some();
            columns[each.counts.len()].push(item);
        }
        Ok((kinds != [true; 2]).then_some(Tables { columns, collects_groups: kinds[1] }))
    }

    fn finish_round(&mut self, each: &Each) -> Read<()> {
        loop {
            match self.machine.run_without_dice(self.program)? {
                _ if self.machine.at == each.end + 1 => return Ok(()),
                Stop::Guard(op, operands) => self.perform(*op, operands)?,
                Stop::Each(inner) => self.each(inner)?,
                _ => {}
            }
        }
    }
}
