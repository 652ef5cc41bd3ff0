//! The `headline` line, which says what the answer leads with.

use sandtable_scenario::Measure;
use sandtable_words::{nearest, quoted};

use super::Checker;
use crate::checked::Headline;
use crate::mistake::{Done, Reach, bail};
use crate::syntax::{HeadlineLine, Name, Says};

pub(super) fn place_of(script: &str, name: &Name, kind: &str, known: &[&str]) -> Done<usize> {
    known.iter().position(|key| *key == name.text).ok_or_else(|| {
        let mistake = name.at.mistake(format!("There is no {kind} called {}.", quoted(&name.text)));
        let is_nowhere_else = script.matches(&name.text).count() == 1;
        let mistake = mistake.reaching(if is_nowhere_else { Reach::Itself } else { Reach::Line });
        match nearest(&name.text, known).first() {
            Some(near) => mistake.hint(format!("Did you mean {}?", quoted(near))),
            None => mistake.hint("An outcome’s key goes in quotes, and a measure’s name has none."),
        }
    })
}

impl Checker<'_> {
    /// Call it once the outcomes and the measures are known.
    pub(super) fn headline(&mut self) -> Done<()> {
        for statement in self.script {
            let Says::Headline(line) = &statement.says else { continue };
            if self.out.headline.is_some() {
                bail!(statement.at, "The script has a headline already."; hint: "Remove one.");
            }
            self.out.headline = Some(match &**line {
                HeadlineLine::Measure(name) => {
                    let own = self.out.measures.iter().map(|measure| measure.key.as_str());
                    place_of(
                        &self.source.text,
                        name,
                        "measure",
                        &Vec::from_iter(own.chain(self.out.turn_limit.map(|_| Measure::TURNS))),
                    )?;
                    Headline::Measure(name.text.clone())
                }
                HeadlineLine::Outcomes(keys, label) => {
                    let label =
                        label.as_ref().map(|label| self.wording(label, false)).transpose()?;
                    self.out.types.settle();
                    Headline::Outcomes(
                        self.outcomes_called(keys)?,
                        label.map(|(label, _)| self.fixed_label(&label)).transpose()?,
                    )
                }
            });
        }
        Ok(())
    }

    fn outcomes_called(&self, keys: &[Name]) -> Done<Vec<usize>> {
        let known = Vec::from_iter(self.out.outcomes.iter().map(|outcome| outcome.key.as_str()));
        let mut places = vec![];
        for key in keys {
            let place = place_of(&self.source.text, key, "outcome", &known)?;
            if places.contains(&place) {
                bail!(key.at, "The headline has this outcome twice.");
            }
            // A link and a flag join outcomes with `+`.
            if keys.len() > 1 && key.text.contains('+') {
                bail!(key.at, "An outcome with `+` in its key cannot be counted with others.";
                    hint: "Give it a key and a label, as in `end \"hit\" \"{}\"`.", key.text);
            }
            places.push(place);
        }
        Ok(places)
    }
}
