//! Colours. The sides' blue and orange stay apart for every kind of colour blindness.

use plotters::style::RGBColor;
use sandtable_model::{Side, Tone};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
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
            Self::Accent => "accent",
        }
    }
}

impl Theme {
    fn pick(self, light: u32, dark: u32) -> RGBColor {
        let [_, red, green, blue] = if self == Self::Light { light } else { dark }.to_be_bytes();
        RGBColor(red, green, blue)
    }

    pub(crate) fn ink(self, ink: Ink) -> RGBColor {
        match ink {
            Ink::A => self.pick(0x2a66a8, 0x6aa6e6),
            Ink::B => self.pick(0xd4731c, 0xeb9a4d),
            Ink::Neither => self.pick(0x55504a, 0xd8d2c6),
            Ink::PaleA => self.pick(0x86b0dc, 0x3b6a9b),
            Ink::PaleB => self.pick(0xecb884, 0x9a6a38),
            Ink::Faint => self.pick(0xa8a195, 0x7d786f),
            Ink::Accent => self.pick(0x1d6b5c, 0x62bfa9),
        }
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
        for theme in [Theme::Light, Theme::Dark] {
            let inks =
                [Ink::A, Ink::B, Ink::PaleA, Ink::PaleB, Ink::Neither, Ink::Faint, Ink::Accent];
            let rest = [
                ("paper", theme.paper()),
                ("text", theme.text()),
                ("muted", theme.muted()),
                ("line", theme.line()),
            ];
            for (name, RGBColor(r, g, b)) in
                inks.map(|ink| (ink.name(), theme.ink(ink))).into_iter().chain(rest)
            {
                let line = format!("--{name}: #{r:02x}{g:02x}{b:02x};");
                assert!(css.contains(&line), "{line}");
            }
        }
    }
}
