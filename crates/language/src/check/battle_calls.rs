//! The functions that a battle calls, and `retreat`.

use indexmap::IndexMap;

use super::Checker;
use super::names::did_you_mean;
use super::signatures::check_count;
use crate::battle::{Call, Port};
use crate::checked::{Action, Form, Term, Unit, UnitField};
use crate::mistake::{Done, Span, bail};
use crate::operations::Builtin;
use crate::syntax::{Comparison, Expr, Name, Says, Statement};
use crate::types::{Kind, Type};
use crate::word::Tag;

/// `shot` and `clash` are units, so that they have fields and can be passed on.
pub(super) fn records(script: &[Statement]) -> usize {
    2 * usize::from(script.iter().any(|it| matches!(it.says, Says::Battle(..))))
}

impl<'a> Checker<'a> {
    pub(super) fn serve_battle(&mut self, into: &mut Vec<Action>) -> Done<()> {
        let Some(at) =
            self.script.iter().find(|it| matches!(it.says, Says::Battle(..))).map(|it| it.at)
        else {
            return Ok(());
        };
        let Some(line) = self.out.battle.as_ref().map(|it| it.line) else {
            self.flow.leave();
            return Ok(());
        };
        let mut branches = vec![];
        for call in Call::ALL {
            let before = self.flow.clone();
            branches.extend(self.recovering(|checker| checker.branch(call, at))?.flatten());
            self.flow = before;
        }
        into.push(Action::Yield(self.constant(0, at)));
        into.push(Action::Loop { line, body: vec![Action::If(branches, vec![])] });
        self.flow.leave();
        self.is_unsure = self.lapses > 0;
        self.recovering(|checker| checker.settle_battle(at)).map(drop)
    }

    fn settle_battle(&mut self, at: Span) -> Done<()> {
        if let Some((at, _)) = std::mem::take(&mut self.choosers).first() {
            bail!(at, "In a battle the commanders make the choices."; hint: "Decide this with `if`.");
        }
        if let Some(end) = std::mem::take(&mut self.ends).first() {
            bail!(end.at(), "A battle ends when an army breaks or its objectives are held."; hint: "To break a unit, bring its strength to 0.");
        }
        let is_set = |key: &&str| self.out.fields.get(*key).is_some_and(|it| it.is_written);
        if let Some(key) = ["arm", "move", "range", "width", "depth"].into_iter().find(is_set) {
            bail!(at, "The rules set a unit’s `{key}`, but the table takes that from the roster.";
                hint: "Keep what changes in a column of its own. To halt a unit, use `obeys`.");
        }
        let Some(battle) = &mut self.out.battle else { return Ok(()) };
        if battle.armies.len() < 2 {
            bail!(at, "A battle needs two armies."; hint: "Write `army red from units:` and `army blue from units:`, each with its lines.");
        }
        battle.reads_armies = self.armies.iter().any(|(_, list)| self.out.variables[*list].is_read);
        let has_a_cap = battle.armies.iter().any(|it| it.limit.is_some());
        self.out
            .fields
            .get_mut("points")
            .into_iter()
            .for_each(|points| points.is_read |= has_a_cap);
        Ok(())
    }

    fn port(&mut self, port: Port, ty: Type, at: Span) -> Term {
        let variable = self.out.battle.as_ref().map_or(0, |it| it.ports[port as usize]);
        self.term(Form::Variable(variable), ty, at)
    }

    fn branch(&mut self, call: Call, battle_at: Span) -> Done<Option<(Term, Vec<Action>)>> {
        let (name, parameters) = call.signature();
        let usage = format!("Write `def {name}({}):`.", parameters.join(", "));
        self.is_spoilt(name);
        let Some((function, is_called)) = self.functions.get_mut(name) else {
            if matches!(call, Call::Obeys | Call::Rally) {
                return Ok(None);
            }
            bail!(battle_at, "A battle needs a function called `{name}`."; hint: "{usage}");
        };
        let (function, at) = (*function, function.name.at);
        let has_another_caller = std::mem::replace(is_called, true);
        if function.parameters.len() != parameters.len() {
            bail!(at, "A battle calls `{name}` with {}.", sandtable_words::several(parameters.len() as u32, "value"); hint: "{usage}");
        }
        let line = self.source.line_of(at);
        let roster = self.out.battle.as_mut().map_or(0, |it| {
            it.lines[call as usize] = Some(line);
            it.roster
        });
        let (mut body, row) = (vec![], self.type_of_rows(roster));
        let mut arguments = vec![self.port(Port::First, row, at)];
        if let [_, _, record] = parameters {
            let row = self.type_of_rows(roster);
            arguments
                .extend([self.port(Port::Second, row, at), self.record(record, at, &mut body)?]);
        }
        let mut value = self.with_values(function, arguments, at)?;
        let value = match (call, self.kind(&value)) {
            (_, Kind::Unknown) => value,
            (Call::Strength, _) if value.effects.rolls || value.effects.acts => {
                bail!(at, "`strength` cannot roll dice or change anything."; hint: "It only says how much of a unit is left.");
            }
            (Call::Strength | Call::Obeys, Kind::Whole) => value,
            (Call::Strength, Kind::Fraction) => {
                self.check_number(&mut value)?;
                self.apply(Builtin::Ceiling, [value], Kind::Whole, at)
            }
            (Call::Strength, _) => {
                bail!(at, "`strength` must return a number."; hint: "Write `return unit.bases`. At 0 or less the unit is broken.")
            }
            (Call::Obeys, _) => {
                bail!(at, "`obeys` must return True or False."; hint: "Write `return 2d6 <= 9`.")
            }
            (_, kind) => {
                if kind != Kind::Nothing && !has_another_caller {
                    let unused =
                        at.mistake(format!("A battle makes no use of what `{name}` returns."));
                    let unused =
                        unused.hint("Change the units themselves, as in `target.bases -= hits`.");
                    if !value.effects.acts {
                        return Err(unused);
                    }
                    self.warn(unused);
                }
                body.push(Action::Do(value));
                self.constant(0, at)
            }
        };
        body.push(Action::Yield(value));
        let number = self.out.types.number();
        let pair = [self.port(Port::Call, number, at), self.constant(call as i64, at)];
        Ok(Some((self.truth(Form::Compare(Comparison::Equal, pair.into()), at), body)))
    }

    fn record(&mut self, name: &str, at: Span, into: &mut Vec<Action>) -> Done<Term> {
        let fields: &[_] = match name {
            "shot" => &[
                ("range", Port::Range),
                ("cover", Port::Cover),
                ("flank", Port::Flank),
                ("moved", Port::Moved),
            ],
            _ => &[("cover", Port::Cover), ("flank", Port::Flank), ("supports", Port::Supports)],
        };
        let unit = self.out.units.len();
        self.out.units.push(Unit {
            name: name.to_owned(),
            label: name.to_owned(),
            variables: IndexMap::new(),
        });
        for (key, port) in fields {
            let is_a_number = matches!(port, Port::Range | Port::Supports);
            let (own, ty) = (
                self.fresh(Kind::Unknown),
                if is_a_number { self.out.types.number() } else { self.fresh(Kind::Whole) },
            );
            let entry = self.out.fields.entry((*key).to_owned());
            let field = entry.index();
            entry.or_insert(UnitField { ty: own, is_written: false, is_read: false });
            let value = self.port(*port, ty, at);
            self.add_field(unit, field, value, into).map_err(|_| {
                at.mistake(format!("A roster’s column `{key}` clashes with `{name}.{key}`."))
                    .hint("Rename the column.")
            })?;
        }
        let ty = self.out.types.one_of(Kind::Unit, [Tag::Unit.at(unit)]);
        Ok(self.term(Form::Constant(Tag::Unit.at(unit)), ty, at))
    }

    /// For a function that nothing calls, if it seems to be meant for a battle.
    pub(super) fn meant_for_a_battle(&self, name: &str) -> Option<String> {
        let calls = Call::ALL.map(|call| call.signature().0);
        if self.is_a_battle() {
            return did_you_mean(
                name,
                &Vec::from_iter(calls.into_iter().filter(|it| !self.functions.contains_key(*it))),
            );
        }
        let is_one = calls.contains(&name) && !self.out.rosters.is_empty();
        is_one.then(|| {
            format!(
                "Call it with `{name}(...)`, or add `battle from units:` for a battle that does."
            )
        })
    }

    pub(super) fn retreat(&mut self, name: &Name, arguments: &'a [Expr], at: Span) -> Done<Term> {
        check_count(name, arguments, 2..=2, "retreat(defender, 6)")?;
        let (unit, mut distance) = (self.value(&arguments[0])?, self.value(&arguments[1])?);
        if !self.is(&unit, Kind::Unit) {
            return Err(self
                .wrong_kind(&unit, "only a unit can retreat")
                .hint("Write `retreat(defender, 6)`."));
        }
        self.check_number(&mut distance)?;
        let mut body = vec![];
        let both = [self.keep(unit, &mut body)?, self.keep(distance, &mut body)?];
        body.extend(both.map(|it| Action::Yield(self.kept(it, at))));
        let (nothing, ty) = (self.constant(0, at), self.fresh(Kind::Nothing));
        Ok(self.term(Form::After(body, nothing.into()), ty, at))
    }
}
