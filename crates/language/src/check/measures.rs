//! `measure` lines, which are checked as they run: last, however the trial ended.

use super::Checker;
use super::units::in_words;
use crate::checked::Measured;
use crate::limits::MAX_MEASURES;
use crate::mistake::{Done, bail};
use crate::syntax::{Piece, Says};

impl Checker<'_> {
    pub(super) fn measures(&mut self) -> Done<()> {
        self.flow = self.at_endings.clone();
        self.is_measuring = true;
        let mut labels = vec![];
        for (nth, statement) in self.script.iter().enumerate() {
            let Says::Measure { key, value, label } = &statement.says else { continue };
            if self.out.measures.iter().any(|measure| measure.key == key.text) {
                bail!(key.at, "There is a measure called `{}` already.", key.text;
                    hint: "Choose another name.");
            }
            // These head a column of every list of trials, or name a chart's file.
            if ["trial", "outcome", "outcomes", "compare"].contains(&key.text.as_str()) {
                bail!(key.at, "`{}` is a name that every report keeps for itself.", key.text;
                    hint: "Choose another name.");
            }
            if self.out.measures.len() == MAX_MEASURES {
                bail!(key.at, "A script may have at most {MAX_MEASURES} measures.");
            }
            self.doubt_an_early_measure(nth, value);
            let value = self.only_looking(value, "A measure")?;
            self.check_whole(&value)?;
            labels.push(label.as_ref().map(|label| self.wording(label, false)).transpose()?);
            self.out.measures.push(Measured {
                key: key.text.clone(),
                label: vec![Piece::Words(in_words(&key.text))],
                value,
            });
        }
        self.out.types.settle();
        for (at, (label, _)) in
            labels.into_iter().enumerate().filter_map(|(at, label)| Some((at, label?)))
        {
            self.out.measures[at].label = self.fixed_label(&label)?;
        }
        Ok(())
    }
}
