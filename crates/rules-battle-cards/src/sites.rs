//! The site deck, and how a visitor edits it.

use std::ops::RangeInclusive;

use sandtable_scenario::Mark::Stated;
use sandtable_scenario::{Form, Mark, ValueTable};
use sandtable_words::{Problem, capitalised, several};

pub(crate) const RULE: &[(Mark, &str)] = &[(
    Stated,
    "The site deck has 40 cards: 2 massive battles, 8 sieges, 10 pursuits and 20 standard battles. A game lays out 8.",
)];

pub(crate) const MOST_BATTLES: usize = 20;
pub(crate) const SIZES: RangeInclusive<u8> = 2..=14;
const SIZE_COUNT: usize = 13;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    Massive,
    Siege,
    Pursuit,
    #[default]
    Standard,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Massive, Self::Siege, Self::Pursuit, Self::Standard];

    pub(crate) fn key(self) -> &'static str {
        ["massive", "siege", "pursuit", "standard"][self as usize]
    }

    pub(crate) fn one(self) -> &'static str {
        ["massive battle", "siege", "pursuit", "standard battle"][self as usize]
    }

    /// "Massive battles".
    pub(crate) fn label(self) -> String {
        capitalised(self.one()) + "s"
    }

    /// The sizes of its cards in the designer's deck.
    fn printed(self) -> &'static [u8] {
        match self {
            Self::Massive => &[12, 12],
            Self::Siege => &[2, 2, 3, 3, 4, 4, 5, 6],
            Self::Pursuit => &[2, 3, 4, 5, 5, 6, 6, 7, 8, 9],
            Self::Standard => &[2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 10],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Site {
    pub(crate) kind: Kind,
    /// The number of tricks.
    pub(crate) size: u8,
}

impl Site {
    /// The site at this place in a deck's counts.
    pub(crate) fn at(place: usize) -> Self {
        Self {
            kind: Kind::ALL[place / SIZE_COUNT],
            size: SIZES.start() + (place % SIZE_COUNT) as u8,
        }
    }
}

pub(crate) struct Sites {
    /// How many cards there are of each kind and size.
    pub(crate) counts: [u16; Kind::ALL.len() * SIZE_COUNT],
    /// How many are laid out.
    pub(crate) battles: u32,
}

impl Sites {
    /// Each site that the deck has, with how many.
    pub(crate) fn held(&self) -> impl Iterator<Item = (Site, u16)> {
        self.counts
            .into_iter()
            .enumerate()
            .filter(|(_, count)| *count > 0)
            .map(|(at, count)| (Site::at(at), count))
    }

    pub(crate) fn battles(form: &mut Form) -> u32 {
        form.whole("battles", 8, 1..=MOST_BATTLES as u32)
            .label("Battles")
            .help("How many sites are laid out. Each is fought over once.")
            .mark(Stated)
            .read()
    }

    pub(crate) fn declare(form: &mut Form, battles: u32) -> Self {
        let table = ValueTable::new("Cards in the site deck", "Size", "");
        let counts = std::array::from_fn(|place| {
            let Site { kind, size } = Site::at(place);
            let printed = kind.printed().iter().filter(|printed| **printed == size).count() as u32;
            form.whole(&format!("sites.{}.{size}", kind.key()), printed, 0..=9)
                .label(&format!("{} of size {size}", kind.label()))
                .help("A site’s size is its number of tricks, and what a Rout there is worth.")
                .mark(Stated)
                .count_in(&table, [&size.to_string(), &capitalised(kind.key())])
                .read() as u16
        });
        let held = counts.iter().copied().map(u32::from).sum();
        if held < battles {
            let message = format!(
                "The site deck has {}, which is too few for {}.",
                several(held, "card"),
                several(battles, "battle")
            );
            form.refuse(
                "battles",
                Problem::new(message).hint("Add sites, or fight fewer battles."),
            );
        }
        Self { counts, battles }
    }
}
