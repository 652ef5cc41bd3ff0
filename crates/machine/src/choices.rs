//! Puts a choice to its side, and takes the answer.

use sandtable_engine::{Choice, Fault};
use sandtable_language::word::{Tag, Word};

use crate::copies::original;
use crate::{Figure, Machine, Offer, Program};

impl Machine {
    /// Of the stop just reached.
    pub fn choice(&self, program: &Program, offer: &Offer) -> Result<Choice, Fault> {
        const NO_SIDE: &str = "only the two sides can choose. Name one of the first two units, or write \"a\" or \"b\"";
        const NO_OPTIONS: &str = "the choice has no options. Test for an empty list first, as in `if options:`, or add one such as \"pass\"";
        let (line, options) = (program.lines[self.at - 1], self.options(offer).len() as u16);
        match program.script.checked.side_of(original(&self.heap, self.get(offer.side))) {
            None => Err(Fault::on_line(line, NO_SIDE)),
            Some(_) if options == 0 => Err(Fault::on_line(line, NO_OPTIONS)),
            Some(side) => Ok(Choice { side, options, line }),
        }
    }

    pub fn options(&self, offer: &Offer) -> &[Word] {
        self.heap.get(self.get(offer.options))
    }

    pub fn take(&mut self, offer: &Offer, option: usize) {
        self.set(offer.to, self.options(offer)[option]);
    }

    /// `None` where the value has no such number.
    pub fn figure(&self, value: Word, figure: Figure) -> Option<Word> {
        let items = || (Tag::of(value) == Some(Tag::List)).then(|| self.heap.get(value));
        let number = |word: &Word| crate::numbers::is_whole(*word).then_some(*word);
        match figure {
            Figure::Itself => number(&value),
            Figure::Item(at) => items()?.get(at).and_then(number),
            Figure::Last => items()?.last().and_then(number),
            Figure::Sum => {
                items()?.iter().try_fold(0, |sum: Word, item| sum.checked_add(number(item)?))
            }
            Figure::Length => Some(items()?.len() as Word),
        }
    }
}
