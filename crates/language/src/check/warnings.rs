//! Warnings, for what is legal but seldom meant.

use sandtable_words::{listed, quoted};

use super::names::{Binding, did_you_mean, names_set};
use super::{Checker, TURN_LIMIT};
use crate::checked::Term;
use crate::limits::MAX_OUTCOMES;
use crate::mistake::{Mistake, Span};
use crate::syntax::{Expr, InputLine, Says};
use crate::types::{Kind, Type};
use crate::word::place;

const MAX_WARNINGS: usize = 20;
/// What can be judged only when the whole script has been read.
pub(super) enum Doubt {
    /// Two texts are compared.
    Texts(Span, [Type; 2]),
    Input {
        name: String,
        is_field: bool,
        at: Span,
    },
    /// A field of a `like` unit whose name is nearly one that it inherits.
    NewField(String, Mistake),
    /// A statement is reached in this call, or it is not.
    Reached(Span, bool),
}

impl Checker<'_> {
    pub(super) fn warn(&mut self, warning: Mistake) {
        self.out.warnings.push(warning);
    }

    pub(super) fn doubt_a_chained_roll(&mut self, left: &Term, right: &Term) {
        for roll in [left, right].into_iter().filter(|term| term.effects.rolls).take(1) {
            self.warn(
                roll.at.mistake("This is rolled once for the whole chain of comparisons.").hint(
                    format!(
                        "To make that plain, keep it first: `score = {}`.",
                        self.source.at(roll.at)
                    ),
                ),
            );
        }
    }

    /// Any other warning says more.
    pub(super) fn doubt_a_silent_script(&mut self) {
        let is_silent = matches!(&self.out.outcomes[..], [only] if only.key == super::DONE)
            && self.out.measures.is_empty();
        if let Some(last) = self.script.last().filter(|_| is_silent && self.out.warnings.is_empty())
        {
            self.warn(
                last.at
                    .mistake("The script reports nothing.")
                    .hint("Add `measure` and a number to chart, or `end \"Hit\"` for an outcome."),
            );
        }
    }

    pub(super) fn doubt_no_dice(&mut self, each: &Term) {
        if !each.effects.rolls && !each.effects.acts {
            self.warn(
                each.at.mistake("This rolls no dice, so it is the same every time.").hint(
                    "Write the roll itself here, and not a variable that holds an earlier one.",
                ),
            );
        }
    }

    /// A measure reads like a note of the value so far, but it takes the last.
    pub(super) fn doubt_an_early_measure(&mut self, nth: usize, value: &Expr) {
        let (above, below) = self.script.split_at(nth);
        let read = Vec::from_iter(
            self.source.at(value.at).split(|c: char| !c.is_alphanumeric() && c != '_'),
        );
        let (mut known, mut changed) = (vec![], None);
        names_set(above, &mut |name, _, _| known.push(name));
        for statement in below.iter().filter(|statement| {
            matches!(statement.says, Says::Assign(..) | Says::Update(..) | Says::If(..))
        }) {
            names_set(std::slice::from_ref(statement), &mut |name, at, _| {
                changed = changed
                    .or((read.contains(&name) && known.contains(&name)).then_some((name, at)));
            });
        }
        if let Some((name, at)) = changed {
            self.warn(value
                .at
                .mistake(format!("A measure is taken when the trial ends, after line {} has changed `{name}`.", self.source.line_of(at)))
                .hint("To measure it as it is here, copy it to a variable of its own. Otherwise move the measure to the bottom."));
        }
    }

    pub(super) fn doubt_braces(&mut self, text: &str, at: Span) {
        if text.contains('{') && text.contains('}') {
            self.warn(
                at.mistake(
                    "Braces are filled in only in a text that stands alone after `say` or `end`.",
                )
                .hint("Use `if` and a `say` or `end` for each case."),
            );
        }
    }

    pub(super) fn doubt_a_new_field(&mut self, name: &str, inherited: &[&str], at: Span) {
        if let Some(hint) = did_you_mean(name, inherited) {
            let warning =
                at.mistake(format!("This adds a field `{name}`, which nothing reads.")).hint(hint);
            self.doubts.push(Doubt::NewField(name.to_owned(), warning));
        }
    }

    pub(super) fn doubt_texts(&mut self, term: &Term, other: Type) {
        self.doubts.push(Doubt::Texts(term.at, [term.ty, other]));
    }

    pub(super) fn doubt_an_input(&mut self, line: &InputLine, is_field: bool) {
        self.doubts.push(Doubt::Input { name: line.name.text.clone(), is_field, at: line.name.at });
    }

    pub(super) fn doubt_reaching(&mut self, at: Span) {
        self.doubts.push(Doubt::Reached(at, self.flow.is_reached()));
    }

    pub(super) fn settle_doubts(&mut self) {
        // A function is checked at each call, and one call may clear what another doubts.
        let mut verdicts = std::collections::BTreeMap::<(Span, bool), Option<Mistake>>::new();
        for doubt in std::mem::take(&mut self.doubts) {
            let (subject, verdict) = match doubt {
                Doubt::Texts(at, types) => ((at, false), self.never_equal(at, types)),
                Doubt::Reached(at, is_reached) => ((at, true), (!is_reached).then(|| {
                    at.mistake("This line is never reached.").hint("Something above always leaves first, so check the indentation. To go on after `each turn`, leave it with `if turn == 6: break`.")
                })),
                Doubt::Input { name, is_field, at } => ((at, false), self.unread(&name, is_field, at)),
                Doubt::NewField(name, warning) => ((warning.at, false), (!self.out.fields[&name].is_read).then_some(warning)),
            };
            verdicts
                .entry(subject)
                .and_modify(|known| *known = known.take().and(verdict.clone()))
                .or_insert(verdict);
        }
        let mut was_unreached = false;
        for ((_, is_of_reach), verdict) in verdicts {
            let is_repeat = is_of_reach && std::mem::replace(&mut was_unreached, verdict.is_some());
            self.out.warnings.extend(verdict.filter(|_| !is_repeat));
        }
        let uncalled = self.functions.iter().filter(|(_, (_, is_called))| !is_called);
        let uncalled = Vec::from_iter(uncalled.map(|(name, (function, _))| {
            let hint =
                self.meant_for_a_battle(name).unwrap_or(format!("Call it with `{name}(...)`."));
            function
                .name
                .at
                .mistake(format!("Nothing calls `{name}`, so it is neither run nor checked."))
                .hint(hint)
        }));
        self.out.warnings.extend(uncalled);
        self.out.warnings.sort_unstable();
        self.out.warnings.dedup();
        self.out.warnings.truncate(MAX_WARNINGS);
    }

    fn never_equal(&self, at: Span, types: [Type; 2]) -> Option<Mistake> {
        let [ours, theirs] = types.map(|ty| &self.out.types.facts(ty).members);
        let is_known =
            |members: &std::collections::BTreeSet<_>| (1..=MAX_OUTCOMES).contains(&members.len());
        let are_texts = types.iter().all(|ty| *self.out.types.kind(*ty) == Kind::Text);
        if !(are_texts && is_known(ours) && is_known(theirs) && ours.is_disjoint(theirs)) {
            return None;
        }
        let wider = if ours.len() > theirs.len() { ours } else { theirs };
        let texts =
            Vec::from_iter(wider.iter().take(8).map(|text| quoted(&self.out.texts[place(*text)])));
        Some(
            at.mistake("These texts can never be the same.")
                .hint(format!("Check the spelling and the capitals against {}.", listed(&texts))),
        )
    }

    fn unread(&self, name: &str, is_field: bool, at: Span) -> Option<Mistake> {
        let is_read = match self.globals.get(name) {
            _ if is_field => self.out.fields[name].is_read,
            _ if name == TURN_LIMIT && self.out.turn_limit.is_some() => true,
            Some(Binding::Variable(variable)) => self.out.variables[*variable].is_read,
            _ => true,
        };
        (!is_read).then(|| {
            at.mistake(format!("Nothing reads `{name}`, so changing it changes nothing."))
                .hint("Use it in the rules, or remove it.")
        })
    }
}
