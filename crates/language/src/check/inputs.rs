//! `input` lines, as values of the form.

use sandtable_scenario::{Choice, DiceSum, Kind, MAX_TURNS, Place, Value, ValueTable};

use super::endings::label;
use super::names::{Binding, switch};
use super::units::in_words;
use super::{Checker, TURN_LIMIT};
use crate::checked::{Action, Form, Input, Term};
use crate::limits::{MAX_INPUT, MAX_INPUTS};
use crate::mistake::{Done, Span, bail};
use crate::syntax::{Expr, InputLine, Operator, Range, Says, Shape, Statement};
use crate::types;

/// What all the cells of one `input` line share.
struct Heading<'a> {
    key: String,
    label: String,
    unit: Option<usize>,
    line: &'a InputLine,
    section: Option<(String, bool)>,
    /// The cells of a table, or the one default.
    cells: Vec<&'a Expr>,
}

/// A row or a column of a table.
#[derive(Clone)]
struct Step {
    key: String,
    label: String,
}

impl Step {
    /// A label that a link or a flag could misread gives way to its place.
    fn new(label: String, nth: usize) -> Self {
        let is_plain =
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        Self { key: if is_plain { label.clone() } else { format!("_{nth}") }, label }
    }
}

/// A value that is written out, and whether it is written as a fraction.
fn literal(expr: &Expr) -> Done<(Value, bool)> {
    let number = |expr: &Expr| {
        literal(expr).ok().and_then(|(value, is_fraction)| Some((value.number()?, is_fraction)))
    };
    let read = match &expr.shape {
        Shape::Whole(number) => Some((Value::Number(*number as f64), false)),
        Shape::Decimal(digits, scale) => {
            Some((Value::Number(*digits as f64 / *scale as f64), true))
        }
        Shape::Truth(truth) => Some((Value::Flag(*truth), false)),
        Shape::Text(text) | Shape::DiceText(text) => Some((Value::Text(text.clone()), false)),
        Shape::Negative(size) => {
            number(size).map(|(size, is_fraction)| (Value::Number(0.0 - size), is_fraction))
        }
        Shape::Arithmetic(Operator::Over, pair) => pair[0]
            .whole()
            .zip(pair[1].whole().filter(|under| *under != 0))
            .map(|(over, under)| (Value::Number(over as f64 / under as f64), true)),
        _ => None,
    };
    read.ok_or_else(|| {
    let mistake = |message| expr.at.mistake(message);
    match &expr.shape {
        Shape::Name(word) if let Some(truth) = switch(word) => {
            mistake("A switch is `True` or `False`.").fix(&format!("For {word}"), truth)
        }
        Shape::Name(word) => mistake("An input’s values must be written out, and cannot be another name.")
            .fix("For a text", format!("\"{word}\"")),
        Shape::Dice(count, sides) if let Some(sides) = sides.whole() => {
            let count = if *count == 1 { String::new() } else { count.to_string() };
            mistake("An input’s values must be written out, with nothing to roll.")
                .fix("For a field that takes dice", format!("dice \"{count}d{sides}\""))
        }
        Shape::Notation(dice) => mistake("An input’s values must be written out, with nothing to roll.")
            .fix("For a field that takes dice", format!("dice \"{}\"", &dice.to_string()[1..])),
        _ => mistake("An input’s values must be written out, with nothing to work out.")
            .hint("Give it one number, and work out other values on later lines. Dice go in quotes, as in `dice \"d3+1\"`."),
    }
})
}

fn cells<'a>(default: &'a Expr, into: &mut Vec<&'a Expr>) {
    match &default.shape {
        Shape::List(items) | Shape::Table(_, items) => {
            items.iter().for_each(|item| cells(item, into))
        }
        _ => into.push(default),
    }
}

/// The last `section` line of a block that stands above a place.
fn section_above(block: &[Statement], at: Span) -> Option<(String, bool)> {
    block.iter().rev().filter(|line| line.at < at).find_map(|line| match &line.says {
        Says::Section(title, is_folded) => Some((title.text.trim().to_owned(), *is_folded)),
        _ => None,
    })
}

fn choices(options: &[&Expr]) -> Done<Kind> {
    let mut choices: Vec<Choice> = vec![];
    for option in options {
        let (value, _) = literal(option)?;
        let label = Some(value.to_string()).filter(|label| !label.trim().is_empty());
        if choices.iter().all(|choice| choice.value != value) {
            choices.push(Choice::new(value, label.unwrap_or_else(|| "(blank)".to_owned())));
        }
    }
    Ok(Kind::Choice(choices))
}

fn between(least: f64, most: f64, is_fraction: bool) -> Kind {
    if is_fraction {
        Kind::Decimal { min: least, max: most }
    } else {
        Kind::Whole { min: least as i64, max: most as i64 }
    }
}

impl Heading<'_> {
    fn kind(&self, cell: &Expr, is_alone: bool) -> Done<Kind> {
        // An override such as `rate = 1` keeps the kind of the line that it overrides.
        let mut alike = self.cells.clone();
        cells(&self.line.default, &mut alike);
        let has_fractions =
            alike.iter().any(|cell| literal(cell).is_ok_and(|(_, is_fraction)| is_fraction));
        Ok(match (&self.line.range, &cell.shape, literal(cell)?.0) {
            (Some(Range::Among(Expr { shape: Shape::List(options), .. })), ..) => {
                choices(&Vec::from_iter(options))?
            }
            (
                Some(Range::Among(Expr { shape: Shape::Arithmetic(Operator::Subtract, ends), at })),
                ..,
            ) if let [Some(low), Some(high)] = ends.each_ref().map(Expr::whole) => {
                return Err(at
                    .mistake("A range has two dots, and no dash.")
                    .fix("For a range", format!("{low}..{high}")));
            }
            (Some(Range::Among(other)), ..) => {
                bail!(other.at, "This is neither a range nor a list of choices.";
                    hint: "Write `in 1..20`, or `in [\"raw\", \"veteran\"]`.");
            }
            (Some(Range::Between(least, most)), ..) => match (literal(least)?, literal(most)?) {
                ((Value::Number(low), _), (Value::Number(high), _))
                    if low.abs().max(high.abs()) > MAX_INPUT =>
                {
                    return Err(least
                        .at
                        .to(most.at)
                        .mistake("An input’s range must stay within a thousand million of zero."));
                }
                ((Value::Number(low), first), (Value::Number(high), second)) if low <= high => {
                    between(low, high, has_fractions || first || second)
                }
                ((low, _), (high, _)) => {
                    let mistake = least
                        .at
                        .to(most.at)
                        .mistake("A range runs from a lower number to a higher one.");
                    return Err(match low.number().and(high.number()) {
                        Some(_) => mistake.fix("To turn it round", format!("{high}..{low}")),
                        None => mistake.hint("For texts, list the choices in square brackets."),
                    });
                }
            },
            (None, _, Value::Flag(_)) => Kind::Flag,
            (None, _, Value::Number(_)) => {
                let numbers =
                    Vec::from_iter(alike.iter().filter_map(|cell| literal(cell).ok()?.0.number()));
                let most =
                    numbers.iter().fold(100.0, |most, number| (10.0 * number.abs()).max(most));
                let most = most.min(MAX_INPUT);
                between(
                    if numbers.iter().all(|number| *number > 0.0) { 0.0 } else { -most },
                    most,
                    has_fractions,
                )
            }
            (None, Shape::DiceText(_), _) => Kind::Dice,
            (None, ..) if matches!(self.line.default.shape, Shape::DiceText(_)) => Kind::Dice,
            (None, _, text) if is_alone => {
                bail!(cell.at, "An input that is a text needs its choices.";
                    hint: "Add `in [\"{text}\", ...]` after it. For dice, write `dice \"{text}\"`.");
            }
            (None, ..) => {
                alike.retain(|cell| matches!(cell.shape, Shape::Text(_)));
                choices(&alike)?
            }
        })
    }
}

impl<'a> Checker<'a> {
    /// Inputs have their values before the first line runs.
    pub(super) fn declare_inputs(&mut self) -> Done<Vec<Action>> {
        let mut actions = vec![];
        for line in
            self.declared(|says| if let Says::Input(line) = says { Some(&**line) } else { None })
        {
            let bound = self.recovering(|checker| {
                let value = checker.input(line, &line.default, None)?;
                checker.bind_input(&line.name.text, line.name.at, value, &mut actions)
            })?;
            self.spoilt.extend(bound.is_none().then_some(line.name.text.as_str()));
        }
        let Some(at) = self
            .script
            .iter()
            .find(|line| matches!(line.says, Says::EachTurn(_)))
            .map(|line| line.at)
        else {
            return Ok(actions);
        };
        if !self.globals.contains_key(TURN_LIMIT) {
            let (key, kind) = (TURN_LIMIT.into(), Kind::Whole { min: 1, max: MAX_TURNS.into() });
            let (default, (label, unit, default_at, place, section)) =
                (1.into(), Default::default());
            self.out.inputs.push(Input {
                key,
                label,
                unit,
                kind,
                default,
                default_at,
                place,
                section,
                listed: None,
            });
            let limit = self.number(Form::Input(self.out.inputs.len() - 1), at);
            self.bind_input(TURN_LIMIT, at, limit, &mut actions)?;
        }
        let fits = |input: &Input| matches!(input.kind, Kind::Whole { min: 1.., max } if max <= MAX_TURNS.into());
        self.out.turn_limit =
            self.out.inputs.iter().position(|input| input.key == TURN_LIMIT && fits(input));
        if self.out.turn_limit.is_none() {
            self.spoilt.insert("turn");
            self.recovering::<()>(|_| {
        bail!(at, "`{TURN_LIMIT}` must be a whole number, with a range within 1..{MAX_TURNS}.";
            hint: "Write `input turn_limit = 6 in 1..20`.");
    })?;
        }
        Ok(actions)
    }

    pub(super) fn refuse_a_kept_name(name: &str, at: Span) -> Done<()> {
        if ["runs", "seed", "rules", "variants"].contains(&name) {
            bail!(at, "`{name}` is a name that every scenario keeps for itself.";
                hint: "Choose another name.");
        }
        Ok(())
    }

    pub(super) fn bind_input(
        &mut self,
        name: &'a str,
        at: Span,
        value: Term,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        Self::refuse_a_kept_name(name, at)?;
        let variable = self.variable(false, at)?;
        self.set(variable, value, into)?;
        self.bind(name, at, Binding::Variable(variable))
    }

    pub(super) fn section_at(&self, at: Span) -> Option<(String, bool)> {
        section_above(self.script, at)
    }

    /// A section within a unit's block comes before the one that the unit is in.
    fn section_of(&self, line: &InputLine, unit: Option<Span>) -> Option<(String, bool)> {
        let own = match self.script.iter().rfind(|it| it.at < line.name.at).map(|it| &it.says) {
            Some(Says::Unit(unit)) => section_above(&unit.body, line.name.at),
            _ => None,
        };
        own.or_else(|| section_above(self.script, unit.unwrap_or(line.name.at)))
    }

    /// `default` is the line's own, or the one that a `like` unit gives. A unit comes with its place in the script.
    pub(super) fn input(
        &mut self,
        line: &'a InputLine,
        default: &'a Expr,
        unit: Option<(usize, Span)>,
    ) -> Done<Term> {
        let (name, (unit, unit_at)) = (&line.name.text, unit.unzip());
        if unit.is_some() && name == "profiles" {
            bail!(line.name.at, "`profiles` is a name that every sweep keeps for itself.";
                hint: "Choose another name.");
        }
        let mut heading = Heading {
            key: unit.map_or_else(
                || name.clone(),
                |unit| format!("{}.{name}", self.out.units[unit].name),
            ),
            label: line
                .label
                .as_ref()
                .map_or_else(|| Ok(in_words(name)), |given| label(&given.text, given.at))?,
            unit,
            line,
            section: self.section_of(line, unit_at),
            cells: vec![],
        };
        cells(default, &mut heading.cells);
        if heading.cells.is_empty() {
            bail!(default.at, "An input cannot be an empty list.";
                hint: "Give it the items to be edited.");
        }
        let own = self.out.inputs.iter().filter(|input| input.listed.is_none());
        if own.count() + heading.cells.len() > MAX_INPUTS {
            bail!(default.at, "A script may have at most {MAX_INPUTS} inputs, counting each cell of a table.";
                hint: "Make a large table a plain variable.");
        }
        self.doubt_an_input(line, unit.is_some());
        self.cells(&heading, default, &[])
    }

    fn cells(&mut self, heading: &Heading<'a>, default: &'a Expr, path: &[Step]) -> Done<Term> {
        let (keys, items) = match &default.shape {
            Shape::List(items) => (None, items),
            Shape::Table(keys, values) => (Some(keys), values),
            _ => return self.cell(heading, default, path),
        };
        if path.len() == 2 {
            bail!(default.at, "An input can be a list or a table, but no deeper.";
                hint: "Split it into several inputs.");
        }
        let mut terms = vec![];
        for (nth, item) in items.iter().enumerate() {
            let step = keys.map_or(Ok(nth.to_string()), |keys| {
                literal(&keys[nth]).map(|(key, _)| key.to_string())
            })?;
            terms.push(self.cells(heading, item, &[path, &[Step::new(step, nth)]].concat())?);
        }
        match keys {
            Some(keys) => {
                let keys = self.values(keys)?;
                self.table([keys, terms], default.at)
            }
            None => self.list(terms, default.at),
        }
    }

    fn cell(&mut self, heading: &Heading, cell: &Expr, path: &[Step]) -> Done<Term> {
        let (kind, (mut default, _)) = (heading.kind(cell, path.is_empty())?, literal(cell)?);
        if let (Kind::Dice, Some(plain)) = (&kind, DiceSum::with_plain_sides(&default.to_string()))
        {
            return Err(cell
        .at
        .mistake(format!("`{default}` can be read in two ways."))
        .fix("For one die with that many sides", format!("dice \"{plain}\""))
        .hint("A field cannot hold tens and units, so for those write `10 * d6 + d6` in the rules."));
        }
        let ty = self.type_of(&kind, &mut default, cell.at)?;
        let key = path.iter().fold(heading.key.clone(), |key, step| format!("{key}.{}", step.key));
        if *self.out.types.kind(ty) == types::Kind::Dice && !path.is_empty() {
            bail!(cell.at, "A list cannot hold a dice input.";
                hint: "Give each its own `input` line.");
        }
        if self.out.inputs.iter().any(|input| input.key == key) && !path.is_empty() {
            bail!(cell.at, "The table has this key twice.");
        }
        let place = path.first().map(|row| Place {
            table: ValueTable::new(&heading.label, "", ""),
            row: row.label.clone(),
            column: path.get(1).map(|column| column.label.clone()).unwrap_or_default(),
            is_used: true,
        });
        let steps = Vec::from_iter(path.iter().map(|step| step.label.as_str())).join(", ");
        let label = if path.is_empty() {
            heading.label.clone()
        } else {
            format!("{} ({steps})", heading.label)
        };
        let (unit, default_at, section) = (heading.unit, Some(cell.at), heading.section.clone());
        self.out.inputs.push(Input {
            key,
            label,
            unit,
            kind,
            default,
            default_at,
            place,
            section,
            listed: None,
        });
        Ok(self.term(Form::Input(self.out.inputs.len() - 1), ty, cell.at))
    }

    /// Also checks that the default is legal, and puts it in its usual form.
    fn type_of(&mut self, kind: &Kind, default: &mut Value, at: Span) -> Done<types::Type> {
        let is_legal = match (kind, &*default) {
            (Kind::Choice(choices), _) => choices.iter().any(|choice| choice.value == *default),
            (Kind::Flag, _) => true,
            (Kind::Dice, Value::Text(text)) => {
                text.parse::<DiceSum>().map(|dice| *default = Value::Text(dice.to_string())).is_ok()
            }
            (_, Value::Number(number)) => {
                kind.bounds().is_some_and(|(least, most)| (least..=most).contains(number))
            }
            _ => false,
        };
        if !is_legal {
            bail!(at, "This default must be {}.", kind.legal();
                hint: "Change it, or what the input allows.");
        }
        let Kind::Choice(choices) = kind else {
            return Ok(match kind {
                Kind::Flag => self.fresh(types::Kind::Whole),
                Kind::Decimal { .. } => self.fresh(types::Kind::Fraction),
                Kind::Dice => self.fresh(types::Kind::Dice),
                _ => self.out.types.number(),
            });
        };
        let each = Vec::from_iter(choices.iter().map(|choice| match &choice.value {
            Value::Text(text) => self.out.types.one_of(types::Kind::Text, [self.out.text(text)]),
            Value::Number(number) if number.fract() != 0.0 => self.fresh(types::Kind::Fraction),
            Value::Number(_) => self.out.types.number(),
            Value::Flag(_) => self.fresh(types::Kind::Whole),
        }));
        self.out.types.common(&each).ok_or_else(|| {
            at.mistake("The choices mix texts and numbers.").hint("Put the numbers in quotes too.")
        })
    }
}
