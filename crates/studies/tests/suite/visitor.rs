//! What the generators of sheets share: their dice, the ways that people save a table, and a visitor who knows the truth.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_import::reading::{Answer, Question};

const MOST_TRIES: usize = 3000;

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The first row is the header.
    pub(crate) fn save(&mut self, mut rows: Vec<Vec<String>>) -> String {
        let width = rows[0].len();
        if self.one_in(3) {
            rows.splice(
                0..0,
                [row([self.pick(&["Club night", "Playtests, second week", "Results"])]), vec![]],
            );
        }
        let (delimiter, end, is_padded) =
            (self.pick(&[",", ";", "\t"]), self.pick(&["\n", "\r\n"]), self.one_in(2));
        let line = |mut cells: Vec<String>| {
            cells.resize(cells.len().max(if is_padded { width } else { 0 }), String::new());
            let quoted =
                |cell: String| if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
            Vec::from_iter(cells.into_iter().map(quoted)).join(delimiter) + end
        };
        rows.into_iter().map(line).collect()
    }
}

pub(crate) fn row<T: ToString>(cells: impl IntoIterator<Item = T>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// Whether some offers lead to the truth. `read` gives a question, or else whether the reading is right.
pub(crate) fn can_be_answered(read: &dyn Fn(&[Answer]) -> Result<bool, Question>) -> bool {
    let mut due = VecDeque::from([vec![]]);
    for _ in 0..MOST_TRIES {
        let Some(answers) = due.pop_front() else { break };
        match read(&answers) {
            Ok(true) => return true,
            Ok(false) => {}
            Err(question) => {
                let fresh = question
                    .offers
                    .iter()
                    .filter(|offer| offer.answers.iter().any(|answer| !answers.contains(answer)));
                due.extend(fresh.map(|offer| [&answers[..], &offer.answers].concat()));
            }
        }
    }
    false
}
