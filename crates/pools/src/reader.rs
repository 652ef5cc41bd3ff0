//! The few things that can be asked of a hidden list, of which all its other uses are made.

use std::ops::Range;

use sandtable_engine::{Answer, Fault, Pool, Reading, Throw};
use sandtable_language::limits::{MAX_ITEMS, MAX_WHOLE};
use sandtable_language::word::{Tag, Word};
use sandtable_machine::{Machine, Program, Register};

use crate::hidden::{Hidden, View};

/// A list that is made in more steps than this is revealed, so that a loop cannot add to them for ever.
const MOST_FORMS: usize = 40;

/// Makes one call of the dice towards a reading.
pub type Look<'a> = &'a mut dyn FnMut(&mut Throw, &Reading);

pub enum Halt {
    /// It takes a look at the dice, and there is none to be had in this step.
    Later,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub(crate) type Read<T> = Result<T, Halt>;

pub struct Reader<'a> {
    pub program: &'a Program,
    pub machine: &'a mut Machine,
    pub hidden: &'a mut Hidden,
    pub look: Option<Look<'a>>,
}

impl Reader<'_> {
    pub(crate) fn view(&self, word: Word) -> Option<View> {
        self.hidden.view(&self.machine.heap, word).cloned()
    }

    /// A list of numbers or texts, whether it is hidden or not.
    pub(crate) fn pool(&self, list: Word) -> Option<Pool> {
        match self.view(list) {
            Some(View::Items(pool, None)) => Some(pool),
            Some(_) => None,
            None => {
                let items = self.machine.heap.get(list);
                items.iter().all(|item| is_plain(*item)).then(|| Pool::fixed(items.to_vec()))
            }
        }
    }

    /// `None` for a view that is past the limits.
    pub(crate) fn items_for(&mut self, view: View) -> Option<[Word; 2]> {
        let fits =
            |pool: &Pool| pool.size() <= MOST_FORMS && *pool.lengths().end() as usize <= MAX_ITEMS;
        view.pools().iter().all(fits).then(|| self.hidden.items_for(view))
    }

    pub(crate) fn read(&mut self, reading: &Reading) -> Read<Answer> {
        loop {
            let throw = &self.hidden.throws[self.machine.get(self.program.known) as usize];
            if let Some(answer) = throw.known(reading) {
                return Ok(answer);
            }
            let (look, mut throw) = (self.look.as_mut().ok_or(Halt::Later)?, throw.clone());
            look(&mut throw, reading);
            self.machine.set(self.program.known, self.hidden.number_of(throw));
        }
    }

    /// `None` where it might pass the largest number.
    pub(crate) fn sum(&mut self, pool: &Pool) -> Read<Option<Word>> {
        let most = MAX_WHOLE / Word::from(*pool.lengths().end()).max(1);
        let (lengths, values) = (pool.lengths(), pool.values());
        Ok(match *values {
            [] => Some(0),
            _ if values.iter().any(|value| value.abs() > most) => None,
            [only] if lengths.start() == lengths.end() => Some(only * Word::from(*lengths.end())),
            _ => Some(self.read(&pool.sum())?[0]),
        })
    }

    pub(crate) fn count(&mut self, pool: &Pool, counts: &dyn Fn(Word) -> bool) -> Read<u32> {
        Ok(self.sum(&pool.map(|item| counts(item).then_some(1)))?.unwrap_or(0) as u32)
    }

    pub(crate) fn has(&mut self, pool: &Pool, counts: &dyn Fn(Word) -> bool) -> Read<bool> {
        let some = pool.map(|item| counts(item).then_some(1));
        Ok(*some.lengths().start() > 0 || !self.top(&some, 1)?.is_empty())
    }

    pub(crate) fn top(&mut self, pool: &Pool, count: u32) -> Read<Vec<Word>> {
        if count == 0 || pool.values().is_empty() || *pool.lengths().end() == 0 {
            return Ok(vec![]);
        }
        Ok(self.read(&pool.top(count))?.to_vec())
    }

    pub(crate) fn length(&mut self, view: &View) -> Read<u32> {
        view.pools().iter().try_fold(u32::MAX, |least, pool| Ok(least.min(self.length_of(pool)?)))
    }

    pub(crate) fn length_of(&mut self, pool: &Pool) -> Read<u32> {
        match pool.lengths().clone().into_inner() {
            (least, most) if least == most => Ok(most),
            _ => self.count(pool.backwards().unwrap_or(pool), &|_| true),
        }
    }

    /// The items at some places. Where those cannot be followed face by face, they are read.
    pub(crate) fn part(&mut self, pool: &Pool, places: Range<u32>) -> Read<Pool> {
        if places.start == 0 && places.end >= *pool.lengths().end() {
            return Ok(pool.clone());
        }
        if let Some(inner) = pool.backwards() {
            let length = self.length_of(inner)?;
            let places = length.saturating_sub(places.end)..length.saturating_sub(places.start);
            return Ok(self.part(inner, places)?.reversed());
        }
        if let Some(kept) = pool.keep(places.clone()) {
            return Ok(kept);
        }
        let items = if pool.is_sorted() { self.top(pool, places.end)? } else { self.items(pool)? };
        Ok(Pool::fixed(
            items.into_iter().take(places.end as usize).skip(places.start as usize).collect(),
        ))
    }

    pub(crate) fn slice(&mut self, view: &View, places: Range<u32>) -> Read<View> {
        Ok(match view {
            View::Items(pool, grouped) => View::Items(self.part(pool, places)?, grouped.clone()),
            View::Pairs([a, b]) => {
                View::Pairs([self.part(a, places.clone())?, self.part(b, places)?])
            }
        })
    }

    fn items(&mut self, pool: &Pool) -> Read<Vec<Word>> {
        pool.items(&mut |part| part.is_sorted().then(|| self.top(part, u32::MAX)).transpose())
    }

    /// An item of a pool as the script sees it.
    pub(crate) fn item(&mut self, item: Word, grouped: Option<&Pool>) -> Word {
        grouped.map_or(item, |pool| self.machine.heap.make(Tag::List, pool.group(item)))
    }

    pub(crate) fn words(&mut self, view: &View) -> Read<Vec<Word>> {
        Ok(match view {
            View::Items(pool, grouped) => self
                .items(pool)?
                .into_iter()
                .map(|item| self.item(item, grouped.as_ref()))
                .collect(),
            View::Pairs([first, second]) => {
                let paired = 0..*first.lengths().end().min(second.lengths().end());
                let (first, second) =
                    (self.part(first, paired.clone())?, self.part(second, paired)?);
                let pairs = self.items(&first)?.into_iter().zip(self.items(&second)?);
                pairs.map(|(a, b)| self.machine.heap.make(Tag::List, [a, b])).collect()
            }
        })
    }

    /// Makes plain lists of any hidden ones in these registers.
    pub fn reveal(&mut self, registers: &[Register]) -> Result<(), Halt> {
        for register in registers {
            let list = self.machine.get(*register);
            if let Some(view) = self.view(list) {
                let items = self.words(&view)?;
                self.machine.heap.replace(list, &items);
            }
        }
        Ok(())
    }
}

/// Whether a value equals another only if it is the same word.
pub(crate) fn is_plain(word: Word) -> bool {
    matches!(Tag::of(word), None | Some(Tag::Text))
}
