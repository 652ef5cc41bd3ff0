//! Dice given by hand: `12,77,heads,yes:571`.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use sandtable_words::{Problem, quoted};

/// One physical die, coin, card or chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Number(f64),
    Heads,
    Tails,
    Yes,
    No,
}

impl From<u32> for Entry {
    fn from(face: u32) -> Self {
        Self::Number(face.into())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Heads => f.write_str("heads"),
            Self::Tails => f.write_str("tails"),
            Self::Yes => f.write_str("yes"),
            Self::No => f.write_str("no"),
        }
    }
}

/// Entries in the order in which the rules call for them, each with how often it repeats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiceList {
    entries: VecDeque<(Entry, u32)>,
    /// What the players' bots are seeded with, in a game that has any. It is written `bots:123`.
    pub bots: Option<u64>,
}

impl DiceList {
    pub fn push(&mut self, entry: Entry, times: u32) {
        if times > 0 {
            self.entries.push_back((entry, times));
        }
    }

    pub fn extend(&mut self, more: &Self) {
        self.entries.extend(&more.entries);
    }

    pub fn take(&mut self) -> Option<Entry> {
        let (entry, times) = self.entries.front_mut()?;
        let entry = *entry;
        *times -= 1;
        if *times == 0 {
            self.entries.pop_front();
        }
        Some(entry)
    }

    pub fn left(&self) -> u64 {
        self.entries.iter().map(|(_, times)| u64::from(*times)).sum()
    }
}

impl FromStr for DiceList {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let mut list = Self::default();
        let separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        for word in text.split(separator).filter(|word| !word.is_empty()) {
            if let Some(seed) = word.strip_prefix("bots:").and_then(|seed| seed.parse().ok())
                && list.bots.is_none()
            {
                list.bots = Some(seed);
                continue;
            }
            let (entry, times) = read(&word.to_lowercase()).ok_or_else(|| {
                Problem::new(format!("{} in the dice is not a roll.", quoted(word)))
                    .hint("Write numbers, heads, tails, yes or no, with commas between them.")
            })?;
            list.push(entry, times);
        }
        Ok(list)
    }
}

fn read(word: &str) -> Option<(Entry, u32)> {
    let (entry, times) = word.split_once(':').unwrap_or((word, "1"));
    let entry = match entry {
        "heads" => Entry::Heads,
        "tails" => Entry::Tails,
        "yes" => Entry::Yes,
        "no" => Entry::No,
        number => Entry::Number(number.parse().ok().filter(|n: &f64| n.is_finite())?),
    };
    Some((entry, times.parse().ok()?))
}

impl fmt::Display for DiceList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.bots.iter().try_for_each(|seed| write!(f, "bots:{seed},"))?;
        for (index, (entry, times)) in self.entries.iter().enumerate() {
            write!(f, "{}{entry}", if index > 0 { "," } else { "" })?;
            if *times > 1 {
                write!(f, ":{times}")?;
            }
        }
        Ok(())
    }
}
