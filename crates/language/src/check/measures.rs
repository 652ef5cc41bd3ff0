//! `measure` and `track` lines, which are checked as they run: last, however the trial ended.

use sandtable_scenario::Scale;

use super::Checker;
use super::endings::Wording;
use super::units::in_words;
use crate::checked::{Form, Measured, Term};
use crate::limits::{MAX_MEASURES, MAX_OUTCOMES, MAX_TRACKS};
use crate::mistake::{Done, bail};
use crate::operations::Builtin;
use crate::syntax::{MeasureLine, Piece, Says};
use crate::types::Kind;

impl<'a> Checker<'a> {
    pub(super) fn measures(&mut self) -> Done<()> {
        self.flow = self.at_endings.clone();
        self.is_measuring = true;
        let (mut checked, mut keys) = (vec![], [vec![], vec![]]);
        for (nth, statement) in self.script.iter().enumerate() {
            let (Says::Measure(line) | Says::Track(line)) = &statement.says else { continue };
            let is_a_track = matches!(statement.says, Says::Track(_));
            let earlier = &mut keys[usize::from(is_a_track)];
            let found = self.recovering(|checker| {
                checker.check_key(line, is_a_track, earlier)?;
                if !is_a_track {
                    checker.doubt_an_early_measure(nth, &line.value);
                }
                let value = checker.measured(line, is_a_track)?;
                Ok((
                    value,
                    line.label.as_ref().map(|label| checker.wording(label, false)).transpose()?,
                ))
            })?;
            earlier.push(line.key.text.as_str());
            checked.extend(
                found.map(|(value, label)| (line, is_a_track, value, label.map(|it| it.0))),
            );
        }
        // Only now is it known what each may be.
        self.out.types.settle();
        self.is_unsure = self.lapses > 0;
        for (line, is_a_track, value, label) in checked {
            let measured =
                self.recovering(|checker| checker.scaled(&line.key.text, value, label))?;
            if is_a_track { &mut self.out.tracks } else { &mut self.out.measures }.extend(measured);
        }
        Ok(())
    }

    fn check_key(
        &mut self,
        MeasureLine { key, .. }: &MeasureLine,
        is_a_track: bool,
        earlier: &[&str],
    ) -> Done<()> {
        let (word, limit) =
            if is_a_track { ("track", MAX_TRACKS) } else { ("measure", MAX_MEASURES) };
        if earlier.contains(&key.text.as_str()) {
            bail!(key.at, "There is a {word} called `{}` already.", key.text;
                hint: "Choose another name.");
        }
        // These head a column of every list of trials, or name a chart's file.
        if ["trial", "outcome", "outcomes", "compare"].contains(&key.text.as_str()) {
            bail!(key.at, "`{}` is a name that every report keeps for itself.", key.text;
                hint: "Choose another name.");
        }
        if earlier.len() >= limit {
            self.is_unsure |= earlier.len() > limit;
            bail!(key.at, "A script may have at most {limit} {word}s.");
        }
        if is_a_track && self.out.turn_limit.is_none() {
            self.is_spoilt("turn");
            bail!(key.at, "A track follows a number turn by turn, and this script has no `each turn:`.";
                hint: "To chart its last value, write `measure` in place of `track`.");
        }
        Ok(())
    }

    fn measured(&mut self, line: &'a MeasureLine, is_a_track: bool) -> Done<Term> {
        if is_a_track {
            let mut value = self.only_looking(&line.value, "A track")?;
            return self.check_number(&mut value).map(|_| value);
        }
        let mut value = self.value(&line.value).and_then(|value| self.as_a_side(value))?;
        if value.effects.acts {
            bail!(value.at, "A measure cannot change anything.";
                hint: "Put the value in a variable on a line of its own, and use the variable here.");
        }
        if !matches!(self.kind(&value), Kind::Text | Kind::Unit) {
            self.check_number(&mut value)?;
        }
        Ok(value)
    }

    /// Turns a value into the whole number that is counted.
    fn scaled(&mut self, key: &str, mut value: Term, label: Option<Wording>) -> Done<Measured> {
        let (at, ty) = (value.at, value.ty);
        let scale = match self.kind(&value) {
            _ if self.out.types.is_truth(ty) => Scale::YesNo,
            Kind::Whole => Scale::Count,
            Kind::Fraction => {
                value = self.apply(Builtin::Billionths, [value], Kind::Whole, at);
                Scale::Fraction
            }
            _ => {
                let members = self.members_as_written(ty);
                if members.len() > MAX_OUTCOMES {
                    bail!(at, "A measure may be one of at most {MAX_OUTCOMES} texts.");
                }
                let names = members
                    .iter()
                    .map(|member| Some(self.name_of(*member)).filter(|it| !it.trim().is_empty()));
                let names = names.map(|name| name.unwrap_or("(blank)").to_owned()).collect();
                let members = Vec::from_iter(
                    members.into_iter().map(|it| self.term(Form::Constant(it), ty, at)),
                );
                let members = self.apply(Builtin::List, members, Kind::List(ty), at);
                let original = self.term(Form::Apply(Builtin::Original, vec![value]), ty, at);
                value = self.apply(Builtin::Find, [members, original], Kind::Whole, at);
                Scale::Names(names)
            }
        };
        let label = label
            .map_or_else(|| Ok(vec![Piece::Words(in_words(key))]), |it| self.fixed_label(&it))?;
        Ok(Measured { key: key.to_owned(), label, scale, value })
    }
}
