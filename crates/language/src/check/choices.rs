//! `choose`, and the `aim` that the sides choose for.

use std::collections::BTreeSet;

use sandtable_scenario::{Aim, Measure, Outcome, Play, Scale, Side, Target};

use super::Checker;
use super::endings::label;
use super::headline::place_of;
use crate::checked::{Action, Form, Term};
use crate::mistake::{Done, Span, bail};
use crate::operations::Random;
use crate::syntax::{Expr, HeadlineLine, Says, Shape};
use crate::types::Kind;
use crate::walk::{self, Node};

const SIDES: &str = "Name one of the first two units, or write \"a\" or \"b\".";

/// Whether any part of a block is of this sort.
fn has<'a>(block: &'a [Action], is_it: &dyn Fn(Node<'a>) -> bool) -> bool {
    let mut is_found = false;
    walk::actions(block, &mut |node| is_found |= is_it(node));
    is_found
}

fn chooses(term: &Term) -> bool {
    let mut is_found = false;
    walk::term(term, &mut |node| {
        is_found |= matches!(node, Node::Term(Term { form: Form::Decide(..), .. }))
    });
    is_found
}

/// Whether a roll stands to the left of a choice in one sum, test or list, and so is seen by the chooser.
fn rolls_first(term: &Term) -> bool {
    let parts = match &term.form {
        Form::Arithmetic(_, pair)
        | Form::Compare(_, pair)
        | Form::Least(pair)
        | Form::Greatest(pair) => &pair[..],
        Form::Apply(_, parts) | Form::Random(_, parts) => parts,
        _ => return false,
    };
    let roll = parts.iter().position(|part| part.effects.rolls && !chooses(part));
    roll.is_some_and(|at| parts[at..].iter().any(chooses))
}

impl<'a> Checker<'a> {
    pub(super) fn decision(&mut self, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let (text, rest) = match arguments {
            [rest @ .., Expr { shape: Shape::Text(text), at }] if !rest.is_empty() => {
                (label(text, *at)?, rest)
            }
            _ => (String::new(), arguments),
        };
        let (side, options) = match rest {
            [options] => (None, options),
            [side, options] => {
                (Some(self.value(side).and_then(|side| self.as_a_side(side))?), options)
            }
            _ => {
                bail!(rest[2].at, "The label of a choice must be a plain text in quotes.";
                    hint: "Write `choose(red, options, \"Give fire?\")`.");
            }
        };
        if let Some(side) =
            side.as_ref().filter(|it| !matches!(self.kind(it), Kind::Unit | Kind::Text))
        {
            return Err(self
                .wrong_kind(side, "here goes the side that chooses")
                .hint(format!("{SIDES} The options go in one list.")));
        }
        if matches!(&options.shape, Shape::List(items) if items.is_empty()) {
            bail!(options.at, "This choice has no options."; hint: "List at least one, as in `[\"fire\", \"wait\"]`.");
        }
        let options = self.list_or_keys(options)?;
        let option = self.items_in_order(&options)?;
        self.choosers.push((at, side.as_ref().map(|side| side.ty)));
        let side = side.unwrap_or_else(|| self.constant(0, at));
        Ok(self.term(Form::Decide([side, options].into(), text), option, at))
    }

    /// Call it once the outcomes and the measures are known.
    pub(super) fn aim(&mut self) -> Done<()> {
        let lines = self.script.iter().filter_map(|it| {
            if let Says::Aim(is_most, line) = &it.says {
                Some((it.at, *is_most, line))
            } else {
                None
            }
        });
        let lines = Vec::from_iter(lines);
        if let Some((at, ..)) = lines.get(1) {
            bail!(at, "The script has an aim already."; hint: "Remove one. Side B always plays for the opposite.");
        }
        let target = lines.first().map(|(.., line)| self.aimed_at(line)).transpose()?;
        let Some(&(first, _)) = self.choosers.first() else { return Ok(()) };
        let can_win = |side| self.out.outcomes.iter().any(|outcome| outcome.winner() == Some(side));
        if target.is_none() && !Side::BOTH.into_iter().all(can_win) {
            let example = match (self.out.measures.first(), &self.out.outcomes[..]) {
                (Some(measure), [_]) => measure.key.clone(),
                (_, [first, _, ..]) => format!("\"{}\"", first.key),
                _ => Measure::TURNS.to_owned(),
            };
            bail!(first, "This is a choice, but the script does not say what it is made for.";
                hint: "Add a line such as `aim most {example}`, or end with each side’s win, as in `end \"a\"` and `end \"b\"`.");
        }
        if self.out.inputs.iter().any(|input| ["play.a", "play.b"].contains(&input.key.as_str())) {
            bail!(first, "A script with choices keeps the keys `play.a` and `play.b` for itself."; hint: "Rename the unit `play`.");
        }
        self.doubt_rolls_before_choices();
        let (choosers, body) = (self.sides_that_choose()?, &self.out.body);
        let draws =
            |node| matches!(node, Node::Term(Term { form: Form::Random(Random::Draw, _), .. }));
        let chooses = |node| matches!(node, Node::Term(Term { form: Form::Decide(..), .. }));
        let loops =
            |node| matches!(node, Node::Action(Action::Loop { body, .. }) if has(body, &chooses));
        // A trial that never ends has nothing to measure.
        let is_taken = self.out.outcomes.iter().any(|outcome| outcome.key == Outcome::UNFINISHED);
        let may_stall = self.out.measures.is_empty()
            && self.out.tracks.is_empty()
            && !is_taken
            && has(body, &loops);
        let (has_draws, is_most) =
            (has(body, &draws), lines.first().is_none_or(|(_, is_most, _)| *is_most));
        self.out.may_stall = may_stall;
        self.out.aim = Some(Aim {
            target: target.unwrap_or(Target::Lead),
            is_most,
            plays: [Play::Best; 2],
            choosers,
            has_draws,
        });
        Ok(())
    }

    fn doubt_rolls_before_choices(&mut self) {
        let mut places = BTreeSet::new();
        walk::actions(&self.out.body, &mut |node| match node {
            Node::Term(term) if rolls_first(term) => _ = places.insert(term.at),
            _ => {}
        });
        self.out.warnings.extend(places.into_iter().map(|at| {
            at.mistake("This rolls before it chooses, so the side sees the dice first.").hint(
                "Put the choice and the roll on lines of their own, in the order of the rules.",
            )
        }));
    }

    fn aimed_at(&self, line: &HeadlineLine) -> Done<Target> {
        let (script, out) = (&self.source.text, &self.out);
        match line {
            HeadlineLine::Outcomes(_, Some(label)) => {
                bail!(label.at, "An aim has no label."; hint: "For several outcomes, put commas between them.");
            }
            HeadlineLine::Outcomes(keys, None) => {
                let own = out.outcomes.iter().map(|outcome| outcome.key.as_str());
                let known = Vec::from_iter(own.chain(out.turn_limit.map(|_| Outcome::UNFINISHED)));
                let each = keys
                    .iter()
                    .map(|key| place_of(script, key, "outcome", &known).map(|_| key.text.clone()));
                each.collect::<Done<_>>().map(Target::Chance)
            }
            HeadlineLine::Measure(name) => {
                let own = out.measures.iter().map(|measure| measure.key.as_str());
                let known = Vec::from_iter(own.chain(out.turn_limit.map(|_| Measure::TURNS)));
                match out.measures.get(place_of(script, name, "measure", &known)?) {
                    None => Ok(Target::Turns),
                    Some(measure) if matches!(measure.scale, Scale::Names(_)) => {
                        bail!(name.at, "`{}` is a text, so there is no most or least of it.", name.text;
                            hint: "Aim at a measure that is a number, or a yes-or-no.");
                    }
                    Some(measure) => Ok(Target::Mean(measure.key.clone())),
                }
            }
        }
    }

    fn sides_that_choose(&self) -> Done<[bool; 2]> {
        let mut choosers = [false; 2];
        for (at, ty) in &self.choosers {
            let members = ty.map_or(vec![0], |ty| self.members_as_written(ty));
            let sides =
                Vec::from_iter(members.iter().filter_map(|member| self.out.side_of(*member)));
            if sides.is_empty() && !members.is_empty() {
                bail!(at, "Only the two sides can choose."; hint: "{SIDES}");
            }
            sides.into_iter().for_each(|side| choosers[side] = true);
        }
        Ok(choosers)
    }
}
