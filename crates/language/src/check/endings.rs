//! `end`, and the outcomes that it can give, which must all be known before the run.

use sandtable_scenario::{Outcome, Side, Tone};
use sandtable_words::quoted;

use super::Checker;
use crate::checked::{Action, Form, Label, Origin, Term};
use crate::limits::{MAX_LABEL_CHARS, MAX_OUTCOMES};
use crate::mistake::{Done, Mistake, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Phrase, Piece};
use crate::types::{Kind, Type};
use crate::word::{Tag, Word, place};

/// The outcome of running off the end of the script.
pub(crate) const DONE: &str = "done";

pub(super) struct Wording {
    pieces: Vec<Piece<(Type, Origin)>>,
    at: Span,
}

pub(super) struct End {
    key: Wording,
    label: Option<Wording>,
}

impl End {
    pub(super) fn at(&self) -> Span {
        self.key.at
    }
}

pub(super) fn label(text: &str, at: Span) -> Done<String> {
    match text.trim().chars().count() {
        0 => Err(at
            .mistake("This text is empty, but it is needed as a label.")
            .hint("Give it a word or two.")),
        1..=MAX_LABEL_CHARS => Ok(text.trim().to_owned()),
        _ => Err(at
            .mistake(format!("A label may have at most {MAX_LABEL_CHARS} characters."))
            .hint("Put a longer note in `about \"...\"`.")),
    }
}

fn too_many(at: Span) -> Mistake {
    at.mistake(format!("A script may have at most {MAX_OUTCOMES} outcomes."))
        .hint("Chart the finer differences with a `measure`.")
}

const TEXT_OR_MEASURE: &str =
    "Write `end \"Attacker wins\"`. To chart a number, write `measure name = value`.";

impl<'a> Checker<'a> {
    pub(super) fn end(&mut self, key: &'a Phrase, label: Option<&'a Phrase>) -> Done<Action> {
        let (key, values) = self.wording(key, true)?;
        let label =
            label.map(|label| self.wording(label, false)).transpose()?.map(|(label, _)| label);
        Ok(self.ended(End { key, label }, values))
    }

    fn ended(&mut self, end: End, values: Vec<Term>) -> Action {
        self.at_endings.join(self.flow.leave());
        self.ends.push(end);
        Action::End(self.ends.len() - 1, values)
    }

    pub(super) fn run_off_the_end(&mut self, into: &mut Vec<Action>) -> Done<()> {
        if self.script.is_empty() && self.mistakes.is_empty() {
            return Err(Span::default()
                .mistake("The script is empty.")
                .hint("Start with `score = 2d6`, and under it `measure score`."));
        }
        if self.flow.is_reached() {
            let [key, label] = [DONE, "Done"].map(|text| Wording {
                pieces: vec![Piece::Words(text.to_owned())],
                at: Span::default(),
            });
            into.push(self.ended(End { key, label: Some(label) }, vec![]));
        }
        Ok(())
    }

    /// A key's values are worked out when the trial ends, but a label's never are.
    pub(super) fn wording(
        &mut self,
        phrase: &'a Phrase,
        is_key: bool,
    ) -> Done<(Wording, Vec<Term>)> {
        let (mut pieces, mut values) = (vec![], vec![]);
        for piece in &phrase.pieces {
            pieces.push(match piece {
                Piece::Words(words) => Piece::Words(words.clone()),
                Piece::Value(expr) => {
                    let value = if is_key {
                        self.value(expr)?
                    } else {
                        self.only_looking(expr, "A label")?
                    };
                    let value = self.as_a_side(value)?;
                    let (ty, at, origin) = (value.ty, value.at, self.out.origin(&value));
                    let is_a_number = matches!(self.kind(&value), Kind::Whole | Kind::Fraction);
                    let is_text = self.is(&value, Kind::Text) || (is_a_number && !is_key);
                    if !is_text && self.kind(&value) != Kind::Unit {
                        let need = "only a text or a unit can name an outcome or a measure";
                        return Err(self.wrong_kind(&value, need).hint(TEXT_OR_MEASURE));
                    }
                    values.push(if is_text {
                        value
                    } else {
                        self.term(Form::Apply(Builtin::Original, vec![value]), ty, at)
                    });
                    Piece::Value((ty, origin))
                }
            });
        }
        Ok((Wording { pieces, at: phrase.at }, values))
    }

    /// Each text that a wording can come to, with the values that give it.
    fn spellings(&self, wording: &Wording) -> Done<Vec<(Vec<Word>, String)>> {
        let mut spellings = vec![(vec![], String::new())];
        for piece in &wording.pieces {
            spellings = match piece {
                Piece::Words(words) => {
                    spellings.into_iter().map(|(values, text)| (values, text + words)).collect()
                }
                Piece::Value((ty, _)) => {
                    let members = self.members_as_written(*ty);
                    if members.len() * spellings.len() > MAX_OUTCOMES {
                        return Err(too_many(wording.at));
                    }
                    let longer = |(values, text): &(Vec<Word>, String), member: Word| {
                        (
                            [values, &[member][..]].concat(),
                            format!("{text}{}", self.name_of(member)),
                        )
                    };
                    spellings
                        .iter()
                        .flat_map(|so_far| {
                            members.iter().map(move |member| longer(so_far, *member))
                        })
                        .collect()
                }
            };
        }
        Ok(spellings)
    }

    /// The texts or units that a type may be, in the order in which the script has them.
    pub(super) fn members_as_written(&self, ty: Type) -> Vec<Word> {
        let mut members = Vec::from_iter(self.out.types.facts(ty).members.iter().copied());
        members.sort_unstable_by_key(|member| {
            (Tag::of(*member) == Some(Tag::Text)).then(|| self.first_written[place(*member)])
        });
        members
    }

    pub(super) fn name_of(&self, member: Word) -> &str {
        match Tag::of(member) {
            Some(Tag::Unit) => self.out.label_of(place(member)),
            _ => &self.out.texts[place(member)],
        }
    }

    /// A label may show an input, since that is the same in every trial.
    pub(super) fn fixed_label(&self, wording: &Wording) -> Done<Label> {
        let fixed = |(ty, origin): &(Type, Origin)| {
            let members = Vec::from_iter(self.out.types.facts(*ty).members.iter().copied());
            match (&members[..], self.out.sources(origin).as_deref()) {
                (_, Some([Origin::Input(input)])) => Some(Piece::Value(*input)),
                (_, Some([Origin::Constant(number)])) if Tag::of(*number).is_none() => {
                    Some(Piece::Words(number.to_string()))
                }
                ([only], _) | (_, Some([Origin::Constant(only)])) => {
                    Some(Piece::Words(self.name_of(*only).to_owned()))
                }
                _ => None,
            }
        };
        let pieces = wording.pieces.iter().map(|piece| match piece {
            Piece::Words(words) => Some(Piece::Words(words.clone())),
            Piece::Value(value) => fixed(value),
        });
        let pieces: Label = pieces.collect::<Option<_>>().ok_or_else(|| {
        wording
            .at
            .mistake("A label cannot change from trial to trial.")
            .hint("In braces, name a unit or an input that the rules never set, or write the words out.")
    })?;
        let longest = |piece: &Piece<usize>| match piece {
            Piece::Words(words) => words.clone(),
            // A roster's names are as long as they are.
            Piece::Value(input) if self.out.inputs[*input].listed.is_some() => "A".to_owned(),
            Piece::Value(input) => match &self.out.inputs[*input].kind {
                sandtable_scenario::Kind::Choice(all) => all
                    .iter()
                    .map(|it| it.label.clone())
                    .max_by_key(String::len)
                    .unwrap_or_default(),
                _ => self.out.inputs[*input].default.to_string(),
            },
        };
        label(&String::from_iter(pieces.iter().map(longest)), wording.at).map(|_| pieces)
    }

    pub(super) fn settle_outcomes(&mut self) -> Done<()> {
        for End { key, label: given } in std::mem::take(&mut self.ends) {
            let given = given.map(|given| self.fixed_label(&given)).transpose()?;
            let mut spellings = self.spellings(&key)?;
            // A variable that starts as "" is expected to be set by the time that it is used.
            if spellings.len() > 1 {
                spellings.retain(|(_, text)| !text.trim().is_empty());
            }
            let mut ways = vec![];
            for (values, text) in spellings {
                let outcome = self.outcome(label(&text, key.at)?, key.at)?;
                self.out.labels.extend(given.clone().map(|given| (outcome, given)));
                ways.push((values, outcome));
            }
            self.out.endings.push(ways);
        }
        Ok(())
    }

    fn outcome(&mut self, key: String, at: Span) -> Done<usize> {
        let is_kept =
            self.out.turn_limit.is_some() && [Outcome::UNFINISHED, "turns"].contains(&key.as_str());
        if is_kept || self.out.measures.iter().any(|measure| measure.key == key) {
            bail!(at, "{} names a measure or the turn limit’s outcome already.", quoted(&key);
                hint: "Choose another name.");
        }
        let outcomes = &mut self.out.outcomes;
        let known =
            outcomes.iter().position(|outcome| outcome.key == key).unwrap_or(outcomes.len());
        if known == MAX_OUTCOMES {
            return Err(too_many(at));
        }
        if known == outcomes.len() {
            let names = |side: &Side| {
                key == side.letter()
                    || self.out.units.get(*side as usize).is_some_and(|unit| unit.name == key)
            };
            let tone =
                Side::BOTH.into_iter().find(names).map_or(Tone::Plain(known as u8), Tone::Won);
            outcomes.push(Outcome::new(&key, &key, tone));
        }

        Ok(known)
    }
}
