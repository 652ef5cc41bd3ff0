//! Tells whose a row is, in a file that holds both armies.

use sandtable_import::Row;
use sandtable_import::reading::{Answer, Question};
use sandtable_words::{plain, quoted};

use super::Importer;
use crate::Side;

impl Importer<'_> {
    /// "French", "French army" or "A".
    fn side_called(&self, text: &str) -> Option<Side> {
        let first_word = |side: Side| {
            plain(
                self.sides[side]
                    .as_deref()
                    .unwrap_or_default()
                    .split(' ')
                    .next()
                    .unwrap_or_default(),
            )
        };
        let is_it = |side: &Side| {
            let is_its_word = |word: &str| {
                plain(word).trim_end_matches('s') == first_word(*side).trim_end_matches('s')
                    && word.len() > 1
            };
            plain(text).trim_start_matches("side") == side.letter()
                || (first_word(*side) != first_word(side.other())
                    && text.split(' ').any(is_its_word))
        };
        if let [only] = Vec::from_iter(Side::BOTH.into_iter().filter(is_it))[..] {
            self.list.side.and(Some(only))
        } else {
            None
        }
    }

    /// The side that a row is the heading of.
    pub(super) fn side_named_by(&self, row: &Row) -> Option<Side> {
        let (_, cell) = row.lone_cell()?;
        let is_only_its_name = cell.split(' ').count() == 1
            || cell
                .to_lowercase()
                .split(' ')
                .any(|word| ["army", "force", "forces", "side"].contains(&word));
        self.side_called(cell).filter(|_| is_only_its_name)
    }

    /// `None` if that must be asked.
    pub(super) fn is_ours(&mut self, row: &Row) -> Option<bool> {
        let Some(&at) = self.mixed.first() else {
            return Some(self.section.is_none_or(|side| Some(side) == self.list.side));
        };
        let (heading, cell) = (&self.columns[at].0, row.cell(at));
        let side = match self.answers.meaning(heading, cell) {
            Some((Answer::SKIP, _)) => return Some(false),
            meaning => self.side_called(meaning.map_or(cell, |(meaning, _)| meaning)),
        };
        if side.is_none() {
            let sides = Side::BOTH.map(|side| {
                (self.sides[side].clone().unwrap_or_default(), side.letter().to_owned())
            });
            let text = format!(
                "Whose are the rows with {} under {}?",
                if cell.is_empty() { "nothing".to_owned() } else { quoted(cell) },
                quoted(heading)
            );
            self.reading.ask_of(row, Question::of_a_cell(text, format!("{heading}:{cell}"), sides));
        }
        side.map(|side| Some(side) == self.list.side)
    }
}
