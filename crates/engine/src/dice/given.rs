//! Dice that somebody wrote down.

use sandtable_report::{DiceList, Entry};
use sandtable_words::Problem;

use super::{Die, FaceSource};

pub(crate) struct Given {
    list: DiceList,
    used: u64,
    /// The first thing wrong with the list. The step under way is finished with stand-in rolls.
    pub(crate) problem: Option<Problem>,
}

impl Given {
    pub(crate) fn new(list: DiceList) -> Self {
        Self { list, used: 0, problem: None }
    }

    /// Checks that the trial used every entry.
    pub(crate) fn finish(self) -> Result<(), Problem> {
        match (self.problem, self.list.left()) {
            (Some(problem), _) => Err(problem),
            (None, 0) => Ok(()),
            (None, left) => Err(Problem::new(format!(
                "Too many dice: the trial ended after {} of the {} given.",
                self.used,
                self.used + left
            ))),
        }
    }

    fn next<T>(
        &mut self,
        wanted: &dyn Fn() -> String,
        read: impl Fn(Entry) -> Option<T>,
    ) -> Option<T> {
        if self.problem.is_some() {
            return None;
        }
        let entry = self.list.take();
        self.used += 1;
        let value = entry.and_then(read);
        if value.is_none() {
            let (at, wanted) = (self.used, wanted());
            self.problem = Some(Problem::new(match entry {
                Some(entry) => format!("Entry {at} of the dice is {entry}, but must be {wanted}."),
                None => {
                    format!("Too few dice: after the {} given, the rules need {wanted}.", at - 1)
                }
            }));
        }
        value
    }
}

fn counting_to(max: usize, entry: Entry) -> Option<u32> {
    match entry {
        Entry::Number(n) if n.fract() == 0.0 && (1.0..=max as f64).contains(&n) => Some(n as u32),
        _ => None,
    }
}

impl FaceSource for Given {
    fn face(&mut self, die: Die) -> u32 {
        let sides = die.sides();
        let wanted = || format!("a d{sides} (1 to {sides})");
        // Percentile dice show 100 as 00, and a d10 shows 10 as 0.
        let read = |entry| {
            counting_to(sides as usize, entry)
                .or((entry == Entry::Number(0.0) && [10, 100].contains(&sides)).then_some(sides))
        };
        self.next(&wanted, read).unwrap_or(1)
    }

    fn coin(&mut self) -> bool {
        let read = |entry| match entry {
            Entry::Heads | Entry::Number(1.0) => Some(true),
            Entry::Tails | Entry::Number(2.0) => Some(false),
            _ => None,
        };
        self.next(&|| "a coin (heads or tails)".to_owned(), read).unwrap_or(true)
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        let wanted = || format!("a {percent}% chance (a possible yes or no, or a roll up to 100)");
        let read = |entry| match entry {
            Entry::Yes if percent > 0.0 => Some(1),
            Entry::No if percent < 100.0 => Some(0),
            Entry::Number(0.0) => Some(u32::from(percent >= 100.0)),
            Entry::Number(roll) if roll > 0.0 && roll <= 100.0 => Some(u32::from(roll <= percent)),
            _ => None,
        };
        (0..tries).map_while(|_| self.next(&wanted, read)).sum()
    }

    fn draw(&mut self, counts: &[u16]) -> usize {
        let wanted = || format!("a draw (a kind from 1 to {} that is still there)", counts.len());
        let read = |entry| {
            let kind = counting_to(counts.len(), entry)? as usize - 1;
            (counts[kind] > 0).then_some(kind)
        };
        self.next(&wanted, read).or(counts.iter().position(|count| *count > 0)).unwrap_or(0)
    }
}
