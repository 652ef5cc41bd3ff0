//! What each name stands for, by Python's rules of scope.

use indexmap::IndexMap;
use sandtable_scenario::DiceTerm;
use sandtable_words::{grouped, nearest};

use super::flow::Flow;
use super::{Checker, TURN_LIMIT, signatures, too_large};
use crate::checked::{Action, Form, Origin, Term, Variable};
use crate::limits::MAX_VARIABLES;
use crate::mistake::{Done, Mistake, Reach, Span, bail};
use crate::syntax::{Expr, Says, Shape, Statement};
use crate::types::{Kind, Type};
use crate::word::Tag;

const TURN: &str = "turn";

#[derive(Clone, Copy)]
pub(super) enum Binding {
    Variable(usize),
    Unit(usize),
}

/// One call of a function, or the top level.
#[derive(Default)]
pub(super) struct Frame<'a> {
    /// Every name that the function sets, with its variable once it has been set.
    pub(super) locals: IndexMap<&'a str, Option<usize>>,
    /// The names of a comprehension or of a unit's block, which hide all others. Innermost last.
    pub(super) inner: Vec<(&'a str, usize)>,
    /// In a unit's block, the variables of its row's cells, by field.
    pub(super) row: IndexMap<usize, usize>,
    /// For each loop: the flow at its `break`s, and at its `continue`s.
    pub(super) loops: Vec<[Flow; 2]>,
    pub(super) returns: Vec<(Type, Span)>,
    pub(super) returned: Flow,
}

/// Calls `found` with each name that a block sets, and with `true` for each that it calls `global`.
pub(super) fn names_set<'a>(block: &'a [Statement], found: &mut impl FnMut(&'a str, Span, bool)) {
    for statement in block {
        match &statement.says {
            Says::Assign(targets, _) => targets.iter().for_each(|target| names_in(target, found)),
            Says::Update(target, ..) => names_in(target, found),
            Says::For(target, _, body) => {
                names_in(target, found);
                names_set(body, found);
            }
            Says::While(_, body) | Says::EachTurn(body) | Says::Broken(_, body) => {
                names_set(body, found)
            }
            Says::If(branches, otherwise) => {
                branches.iter().for_each(|(_, body)| names_set(body, found));
                names_set(otherwise, found);
            }
            Says::Global(names) => names.iter().for_each(|name| found(&name.text, name.at, true)),
            Says::Unit(unit) => found(&unit.name.text, unit.name.at, false),
            Says::Army(army) => found(&army.name.text, army.name.at, false),
            _ => {}
        }
    }
}

pub(super) fn names_in<'a>(target: &'a Expr, found: &mut impl FnMut(&'a str, Span, bool)) {
    match &target.shape {
        Shape::Name(name) => found(name, target.at, false),
        Shape::List(targets) => targets.iter().for_each(|target| names_in(target, found)),
        _ => {}
    }
}

/// What the language writes for another word for true or false.
pub(super) fn switch(word: &str) -> Option<&'static str> {
    match word.to_lowercase().as_str() {
        "yes" | "on" => Some("True"),
        "no" | "off" => Some("False"),
        _ => None,
    }
}

pub(super) fn did_you_mean(given: &str, known: &[&str]) -> Option<String> {
    // Any short name is one slip from any other.
    let near = nearest(given, known)
        .into_iter()
        .find(|near| near.len() > 1 || near.eq_ignore_ascii_case(given));
    near.map(|near| format!("Did you mean `{near}`?"))
}

impl<'a> Checker<'a> {
    pub(super) fn variable(&mut self, is_local: bool, at: Span) -> Done<usize> {
        if self.out.variables.len() == MAX_VARIABLES {
            return Err(too_large(
                at,
                &format!("{} variables, counting a function’s", grouped(MAX_VARIABLES as i64)),
            ));
        }
        let ty = self.fresh(Kind::Unknown);
        let variable = Variable {
            name: None,
            ty,
            writes: 0,
            origin: Origin::Worked,
            is_read: false,
            may_be_unset: false,
            is_local,
            field: None,
        };
        self.out.variables.push(variable);
        Ok(self.out.variables.len() - 1)
    }

    /// Keeps a value in a variable with no name, so that it is worked out only once.
    pub(super) fn keep(&mut self, value: Term, into: &mut Vec<Action>) -> Done<usize> {
        let variable = self.variable(true, value.at)?;
        self.set(variable, value, into)?;
        Ok(variable)
    }

    pub(super) fn set(
        &mut self,
        variable: usize,
        mut value: Term,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        self.store(self.out.variables[variable].ty, &mut value, "what it replaces")?;
        self.out.variables[variable].writes += 1;
        self.out.variables[variable].origin = self.out.origin(&value);
        self.flow.set(variable);
        into.push(Action::Set(variable, value));
        Ok(())
    }

    /// `other` names what the place holds already.
    pub(super) fn store(&mut self, place: Type, value: &mut Term, other: &str) -> Done<()> {
        match (self.out.types.kind(place).clone(), self.kind(value)) {
            (Kind::Whole, Kind::Mixed) => self.check_whole(value)?,
            (Kind::List(item), _) if *self.out.types.kind(item) == Kind::Mixed => {
                _ = self.out.types.mix(value.ty)
            }
            _ => {}
        }
        let (held, were_alike) =
            (self.out.types.describe(place), self.out.types.are_alike(place, value.ty));
        if self.out.types.store(place, value.ty) {
            return Ok(());
        }
        Err(if were_alike {
            value
                .at
                .mistake("This puts lists inside each other too deeply, or a list inside itself.")
        } else if self.kind(value) == Kind::Fraction {
            self.fraction(value)
        } else {
            self.wrong_kind(value, &format!("{other} is {held}"))
                .hint("A variable, a field or a list keeps to one kind of value.")
        })
    }

    pub(super) fn kept(&mut self, variable: usize, at: Span) -> Term {
        self.term(Form::Variable(variable), self.out.variables[variable].ty, at)
    }

    pub(super) fn read(&mut self, variable: usize, name: &str, at: Span) -> Done<Term> {
        self.out.variables[variable].name.get_or_insert_with(|| name.to_owned());
        let Variable { ty, is_read, may_be_unset, field, .. } = &mut self.out.variables[variable];
        *is_read = true;
        if let Some(field) = field {
            self.out.fields[*field].is_read = true;
        }
        let ty = *ty;
        let form = if self.flow.has(variable) || self.lapses > 0 {
            Form::Variable(variable)
        } else if self.is_measuring {
            bail!(at, "`{name}` may have no value yet when the trial ends.";
                hint: "Give it a starting value above the first `end`, and outside any `if` or loop.");
        } else {
            *may_be_unset = true;
            Form::MaybeUnset(variable)
        };
        let term = self.term(form, ty, at);
        Ok(self.rolled_if_dice(term))
    }

    fn inner(&self, name: &str) -> Option<usize> {
        let own = self.frame.inner.iter().rfind(|(inner, _)| *inner == name).map(|it| it.1);
        own.or_else(|| self.frame.row.get(&self.out.fields.get_index_of(name)?).copied())
    }

    pub(super) fn named(&mut self, name: &str, at: Span) -> Done<Term> {
        if self.inner(name).is_none() && self.is_spoilt(name) {
            return Ok(self.stand_in(at));
        }
        let local = self.inner(name).map(Some).or(self.frame.locals.get(name).copied());
        match (local, self.globals.get(name).copied()) {
            (Some(Some(variable)), _) | (None, Some(Binding::Variable(variable))) => {
                self.read(variable, name, at)
            }
            (None, Some(Binding::Unit(unit))) => self.unit_named(unit, at),
            (Some(None), Some(_)) => {
                let message = format!(
                    "This function sets `{name}`, so that is its own variable, which has no value yet."
                );
                let function = self.calls.last().map(|function| self.functions[function].0);
                Err(function.into_iter().fold(at.mistake(message), |mistake, function| {
                    self.offer_global(mistake, function, name)
                }))
            }
            (None, None) if name == TURN && self.out.turn_limit.is_some() => {
                Ok(self.number(Form::Turn, at))
            }
            (local, None) if local.is_some() || self.is_ever_set(name) => {
                bail!(at, "`{name}` has no value yet."; hint: "Give it a starting value above this line.");
            }
            _ => match DiceTerm::read(&name.to_lowercase()) {
                Some(dice) => self.notation(dice, at),
                None => Err(self.unknown(name, at).reaching(Reach::Itself)),
            },
        }
    }

    fn unit_named(&mut self, unit: usize, at: Span) -> Done<Term> {
        let is_made =
            self.out.units[unit].variables.values().all(|variable| self.flow.has(*variable));
        if !is_made && self.lapses == 0 {
            bail!(at, "The trial may end before this unit is made.";
                hint: "Move the unit above the first `end`.");
        }
        let ty = self.out.types.one_of(Kind::Unit, [Tag::Unit.at(unit)]);
        Ok(self.term(Form::Constant(Tag::Unit.at(unit)), ty, at))
    }

    fn is_ever_set(&self, name: &str) -> bool {
        let mut is_set = false;
        names_set(self.script, &mut |other, _, _| is_set |= other == name);
        is_set
    }

    fn unknown(&self, name: &str, at: Span) -> Mistake {
        let (locals, inner) =
            (self.frame.locals.keys().copied(), self.frame.inner.iter().map(|inner| inner.0));
        let names = self.globals.keys().chain(&self.spoilt).copied();
        let known = Vec::from_iter(names.chain(locals).chain(inner));
        let owner = self.out.fields.get_index_of(name).and_then(|field| {
            self.out.units.iter().find(|unit| unit.variables.contains_key(&field))
        });
        let times = name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(['d', 'D']);
        if let Some(truth) = switch(name) {
            return at.mistake(format!("Nothing is called `{name}`.")).fix("For a switch", truth);
        }
        let hint = if name == TURN && self.is_a_battle() {
            "To count turns in a battle, give the roster a column and add to it in `rally`."
                .to_owned()
        } else if name == TURN {
            "Turns are counted only in a script with `each turn:`.".to_owned()
        } else if name == "d" {
            "Write `d6`, or `d(sides)` for a die whose sides vary.".to_owned()
        } else if self.functions.contains_key(name) || signatures::NAMES.contains(&name) {
            format!("To call the function, write `{name}(...)` with brackets.")
        } else if let Some(unit) = owner {
            format!("Say whose it is, as in `{}.{name}`.", unit.name)
        } else if let Some(times) = times.filter(|times| known.contains(times)) {
            format!(
                "For a number of dice that varies, write `total({times}, {})`.",
                &name[times.len()..]
            )
        } else if let Some(function) = self.function_that_sets(name) {
            format!("It belongs to `{function}`. Return it, or share it with `global {name}`.")
        } else {
            did_you_mean(name, &known).unwrap_or_else(|| {
                format!("Set it first, as in `{name} = 0`. A text needs quotes.")
            })
        };
        at.mistake(format!("Nothing is called `{name}`.")).hint(hint)
    }

    fn function_that_sets(&self, name: &str) -> Option<&str> {
        self.functions.iter().find_map(|(owner, (function, _))| {
            let mut sets_it = false;
            names_set(&function.body, &mut |set, _, is_global| {
                sets_it |= set == name && !is_global
            });
            sets_it.then_some(*owner)
        })
    }

    /// The variable that setting `name` sets.
    pub(super) fn target(&mut self, name: &'a str, at: Span) -> Done<usize> {
        if let Some(variable) = self.inner(name) {
            return Ok(variable);
        }
        if self.out.turn_limit.is_some() && [TURN, TURN_LIMIT].contains(&name) {
            bail!(at, "`{name}` is kept by `each turn`, so it cannot be set.";
                hint: "The turn goes up by itself. For a shorter game, write `input turn_limit = 6 in 1..20`.");
        }
        let variable = match (self.frame.locals.get(name).copied(), self.globals.get(name).copied())
        {
            (Some(Some(variable)), _) | (None, Some(Binding::Variable(variable))) => variable,
            (Some(None), _) => {
                let variable = self.variable(true, at)?;
                self.frame.locals.insert(name, Some(variable));
                variable
            }
            (None, Some(Binding::Unit(_))) => {
                bail!(at, "`{name}` is a unit, so it cannot be set.";
                    hint: "Set one of its fields, or use another name.");
            }
            (None, None) => {
                let variable = self.variable(false, at)?;
                self.globals.insert(name, Binding::Variable(variable));
                variable
            }
        };
        Ok(variable)
    }

    /// For an input or a unit, whose name must be new.
    pub(super) fn bind(&mut self, name: &'a str, at: Span, binding: Binding) -> Done<()> {
        let is_the_turn =
            name == TURN && self.script.iter().any(|line| matches!(line.says, Says::EachTurn(_)));
        if self.globals.insert(name, binding).is_some() || is_the_turn {
            bail!(at, "Something else is called `{name}` already."; hint: "Choose another name.");
        }
        Ok(())
    }
}
