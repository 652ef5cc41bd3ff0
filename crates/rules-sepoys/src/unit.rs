//! What a unit is, and how a visitor describes one.

use sandtable_scenario::Mark::Stated;
use sandtable_scenario::{Choice, Form, Mark, Side};

pub(crate) const HITS: &[(Mark, &str)] =
    &[(Stated, "Every 3 hits remove a base, and a unit with no base left is destroyed.")];

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Grade {
    Passive,
    Active,
    Aggressive,
}

impl Grade {
    pub(crate) const BEST_FIRST: [Self; 3] = [Self::Aggressive, Self::Active, Self::Passive];

    /// How many dice it rolls for nerve.
    pub(crate) fn dice(self) -> u32 {
        match self {
            Self::Passive => 1,
            Self::Active => 2,
            Self::Aggressive => 3,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Passive => "Passive",
            Self::Active => "Active",
            Self::Aggressive => "Aggressive",
        }
    }

    pub(crate) fn key(self) -> String {
        self.label().to_lowercase()
    }
}

pub(crate) struct Unit {
    /// `None` for a unit that is tested with no enemy.
    pub(crate) side: Option<Side>,
    pub(crate) name: String,
    pub(crate) grade: Grade,
    pub(crate) starts_with_general: bool,
}

impl Unit {
    pub(crate) fn declare(form: &mut Form, side: Option<Side>, name: &str, grade: Grade) -> Self {
        let key = |key: &str| side.map_or_else(|| key.to_owned(), |side| side.key(key));
        let grades = Grade::BEST_FIRST
            .map(|grade| (grade, Choice::new(grade.key().as_str(), grade.label())));
        Self {
            side,
            name: side.map_or_else(|| name.to_owned(), |side| form.name(side, name)),
            grade: form
                .choice(&key("grade"), grade, grades)
                .label("Grade")
                .help("Aggressive troops roll 3 dice for nerve, active 2 and passive 1.")
                .mark(Stated)
                .read(),
            starts_with_general: form
                .flag(&key("general"), false)
                .label("General with it")
                .help("He lets the unit roll a failed test again, at a risk to himself.")
                .mark(Stated)
                .read(),
        }
    }

    /// An aggressive unit and an active one.
    pub(crate) fn declare_both(form: &mut Form) -> [Self; 2] {
        [
            Self::declare(form, Some(Side::A), "Company unit", Grade::Aggressive),
            Self::declare(form, Some(Side::B), "Mahratta unit", Grade::Active),
        ]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Strength {
    pub(crate) bases: u32,
    pub(crate) hits_per_base: u32,
}

impl Strength {
    #[inline]
    pub(crate) fn hits_to_destroy(self) -> u32 {
        self.bases * self.hits_per_base
    }

    #[inline]
    pub(crate) fn bases_left(self, hits: u32) -> u32 {
        self.bases - hits / self.hits_per_base
    }

    /// For both sides.
    pub(crate) fn declare(form: &mut Form, defaults: [u32; 2]) -> [Self; 2] {
        let bases = Side::BOTH.map(|side| {
            form.whole(&side.key("bases"), defaults[side], 1..=12)
                .label("Bases")
                .help("The game’s units have 3 to 6. One with none left is destroyed.")
                .mark(Stated)
                .read()
        });
        let hits_per_base = Self::hits_per_base(form);
        bases.map(|bases| Self { bases, hits_per_base })
    }

    pub(crate) fn hits_per_base(form: &mut Form) -> u32 {
        form.fold("Losses");
        let hits_per_base = form
            .whole("hits_per_base", 3, 1..=6)
            .label("Hits that remove a base")
            .help("Hits add up, and each time that they reach this a base goes.")
            .mark(Stated)
            .read();
        form.unfold();
        hits_per_base
    }
}
