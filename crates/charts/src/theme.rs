//! Colours. The sides' blue and orange stay apart for every kind of colour blindness.

use plotters::style::RGBColor;
use sandtable_scenario::{Side, Tone};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub is_dark: bool,
    /// Whether A is the orange side, as `Setup::swaps_colours` may ask.
    pub is_swapped: bool,
}

/// What a colour stands for. The page's style sheet has the same colours under these names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    A,
    B,
    /// Less than a win.
    PaleA,
    PaleB,
    /// An outcome that neither side wins.
    Neither,
    /// An outcome in which nothing comes of it.
    Faint,
    /// A figure that belongs to no side.
    Accent,
    /// A variant or a line, counting from 0.
    Nth(usize),
}

impl Ink {
    pub fn of_side(side: Option<Side>) -> Self {
        match side {
            Some(Side::A) => Self::A,
            Some(Side::B) => Self::B,
            None => Self::Accent,
        }
    }

    pub fn of_tone(tone: Tone) -> Self {
        match tone {
            Tone::Won(side) => Self::of_side(Some(side)),
            Tone::Favours(side) => [Self::PaleA, Self::PaleB][side],
            Tone::Level => Self::Neither,
            Tone::Success => Self::Accent,
            Tone::Nothing => Self::Faint,
            Tone::Plain(nth) => Self::Nth(usize::from(nth) % 6),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::A => "a",
            Self::B => "b",
            Self::Neither => "neither",
            Self::PaleA => "pale-a",
            Self::PaleB => "pale-b",
            Self::Faint => "faint",
            Self::Accent | Self::Nth(0) => "accent",
            Self::Nth(nth) => ["second", "third", "fourth", "fifth", "sixth"][(nth - 1) % 5],
        }
    }
}

/// Light and dark. Neighbours differ in lightness as well as in hue.
const OTHER_LINES: [(u32, u32); 5] = [
    (0xc29100, 0xf0d060),
    (0x7a3b9c, 0xa77be0),
    (0xe0668c, 0xf5a3bd),
    (0x2b2722, 0xece8e0),
    (0x3aa0d4, 0x3d8fc4),
];

impl Theme {
    pub const LIGHT: Self = Self { is_dark: false, is_swapped: false };
    pub const DARK: Self = Self { is_dark: true, is_swapped: false };

    /// The ink whose colour it is drawn in.
    pub(crate) fn drawn(self, ink: Ink) -> Ink {
        match (self.is_swapped, ink) {
            (true, Ink::A) => Ink::B,
            (true, Ink::B) => Ink::A,
            (true, Ink::PaleA) => Ink::PaleB,
            (true, Ink::PaleB) => Ink::PaleA,
            _ => ink,
        }
    }

    fn pick(self, light: u32, dark: u32) -> RGBColor {
        let [_, red, green, blue] = if self.is_dark { dark } else { light }.to_be_bytes();
        RGBColor(red, green, blue)
    }

    pub(crate) fn ink(self, ink: Ink) -> RGBColor {
        match self.drawn(ink) {
            Ink::A => self.pick(0x2a66a8, 0x6aa6e6),
            Ink::B => self.pick(0xd4731c, 0xeb9a4d),
            Ink::Neither => self.pick(0x55504a, 0xd8d2c6),
            Ink::PaleA => self.pick(0x86b0dc, 0x3b6a9b),
            Ink::PaleB => self.pick(0xecb884, 0x9a6a38),
            Ink::Faint => self.pick(0xa8a195, 0x7d786f),
            Ink::Accent | Ink::Nth(0) => self.pick(0x1d6b5c, 0x62bfa9),
            Ink::Nth(nth) => {
                let (light, dark) = OTHER_LINES[(nth - 1) % 5];
                self.pick(light, dark)
            }
        }
    }

    /// Part of the way from a pale neutral to an ink.
    pub(crate) fn tint(self, ink: Ink, strength: f64) -> RGBColor {
        let (from, to) = (self.pick(0xf2eee4, 0x26292a), self.ink(ink));
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * strength).round() as u8
        };
        RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
    }

    pub(crate) fn paper(self) -> RGBColor {
        self.pick(0xfbf9f4, 0x181a1b)
    }

    pub(crate) fn text(self) -> RGBColor {
        self.pick(0x221f1a, 0xece8e0)
    }

    pub(crate) fn muted(self) -> RGBColor {
        self.pick(0x645e54, 0xa8a398)
    }

    pub(crate) fn line(self) -> RGBColor {
        self.pick(0xe2dccf, 0x35383a)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_style_sheet_has_the_same_colours() {
        let css = include_str!("../../../static/styles/base.css");
        for theme in [Theme::LIGHT, Theme::DARK] {
            let inks =
                [Ink::A, Ink::B, Ink::PaleA, Ink::PaleB, Ink::Neither, Ink::Faint, Ink::Accent];
            let rest = [
                ("paper", theme.paper()),
                ("text", theme.text()),
                ("muted", theme.muted()),
                ("line", theme.line()),
            ];
            for (name, RGBColor(r, g, b)) in inks
                .into_iter()
                .chain((0..6).map(Ink::Nth))
                .map(|ink| (ink.name(), theme.ink(ink)))
                .chain(rest)
            {
                let line = format!("--{name}: #{r:02x}{g:02x}{b:02x};");
                assert!(css.contains(&line), "{line}");
            }
        }
    }
}
