//! What kinds of unit there are, and how a visitor picks one.

use sandtable_scenario::Mark::Stated;
use sandtable_scenario::{Choice, Form, Side};

pub(crate) struct Unit {
    /// `None` for a unit that fires with no enemy to answer it.
    pub(crate) side: Option<Side>,
    pub(crate) name: String,
    pub(crate) size: Size,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Full,
    Small,
    Tiny,
}

impl Size {
    pub(crate) const ALL: [Self; 3] = [Self::Full, Self::Small, Self::Tiny];
    pub(crate) const HELP: &str = "A full unit rolls 4 dice, a small one 2 and a tiny one 1.";

    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Full => ("full", "Full"),
            Self::Small => ("small", "Small"),
            Self::Tiny => ("tiny", "Tiny"),
        }
    }

    pub(crate) fn dice(self) -> u32 {
        match self {
            Self::Full => 4,
            Self::Small => 2,
            Self::Tiny => 1,
        }
    }

    /// The house rules roll a single die, which cannot be halved.
    pub(crate) fn penalty(self) -> u32 {
        match self {
            Self::Full => 0,
            Self::Small => 1,
            Self::Tiny => 2,
        }
    }

    pub(crate) fn declare(form: &mut Form, key: &str) -> Self {
        let sizes = Self::ALL.map(|size| (size, Choice::new(size.words().0, size.words().1)));
        form.choice(key, Self::Full, sizes).label("Size").help(Self::HELP).mark(Stated).read()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Troops {
    CloseOrder,
    LightInfantry,
    Dragoons,
    LightCavalry,
    HeavyCavalry,
    Artillery,
}

impl Troops {
    pub(crate) const ALL: [Self; 6] = [
        Self::CloseOrder,
        Self::LightInfantry,
        Self::Dragoons,
        Self::LightCavalry,
        Self::HeavyCavalry,
        Self::Artillery,
    ];

    pub(crate) fn key(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn label(self) -> &'static str {
        self.words().1
    }

    pub(crate) fn is_mounted(self) -> bool {
        matches!(self, Self::Dragoons | Self::LightCavalry | Self::HeavyCavalry)
    }

    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::CloseOrder => ("close-order", "Close-order foot"),
            Self::LightInfantry => ("light-infantry", "Light infantry"),
            Self::Dragoons => ("dragoons", "Dragoons"),
            Self::LightCavalry => ("light-cavalry", "Light cavalry"),
            Self::HeavyCavalry => ("heavy-cavalry", "Heavy cavalry"),
            Self::Artillery => ("artillery", "Artillery"),
        }
    }

    pub(crate) fn declare(form: &mut Form, key: &str) -> Self {
        let all = Self::ALL.map(|troops| (troops, Choice::new(troops.key(), troops.label())));
        form.choice(key, Self::CloseOrder, all)
            .label("Troops")
            .help("The type of unit sets the roll that it needs to hit.")
            .mark(Stated)
            .read()
    }
}
