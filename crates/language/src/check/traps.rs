//! Warnings, for what is legal but seldom meant.

use sandtable_model::words::{listed, quoted};

use super::names::{Binding, did_you_mean, names_set};
use super::{Checker, TURN_LIMIT};
use crate::checked::Term;
use crate::limits::MAX_OUTCOMES;
use crate::mistake::{Mistake, Span};
use crate::syntax::{Block, Comparison, Expr, InputLine, Operator, Relation, Says, Shape};
use crate::types::{Kind, Type};
use crate::word::place;

const MAX_WARNINGS: usize = 20;
const KEEP_IT: &str = "Write `d6 in [1, 6]`, or keep the roll in a variable and test that twice.";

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

/// The roll that is tested first, as the `d6` in `d6 == 1`.
fn tested_roll(expr: &Expr) -> Option<(&Expr, Relation)> {
    match &expr.shape {
        Shape::Compare(first, rest) if matches!(first.shape, Shape::Dice(..)) => {
            Some((first, rest[0].0))
        }
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn warn(&mut self, warning: Mistake) {
        self.out.warnings.push(warning);
    }

    /// Whether the second test reads like another look at the first one's roll.
    fn doubt_a_second_roll(&mut self, first: &Expr, second: &Expr, needs_equals: bool) {
        let Some([(ours, asked), (theirs, _)]) =
            tested_roll(first).zip(tested_roll(second)).map(<[_; 2]>::from)
        else {
            return;
        };
        let written = self.source.at(theirs.at);
        if self.source.at(ours.at) == written
            && (!needs_equals || asked == Relation::Is(Comparison::Equal))
        {
            self.warn(
                theirs
                    .at
                    .mistake(format!("This `{written}` is a new roll, not the one before it."))
                    .hint(KEEP_IT),
            );
        }
    }

    pub(super) fn doubt_pair(&mut self, [first, second]: &[Expr; 2], is_both: bool) {
        if is_both {
            return;
        }
        self.doubt_a_second_roll(first, second, true);
        if matches!(first.shape, Shape::Compare(..))
            && matches!(second.shape, Shape::Whole(1..) | Shape::Text(_))
        {
            self.warn(
                second
                    .at
                    .mistake("This stands alone after `or`, so it is always true.")
                    .hint("Write `x == 1 or x == 2`, or `x in [1, 2]`."),
            );
        }
    }

    pub(super) fn doubt_rolling_again(&mut self, branches: &[(Expr, Block)]) {
        for pair in branches.windows(2) {
            self.doubt_a_second_roll(&pair[0].0, &pair[1].0, false);
        }
    }

    pub(super) fn doubt_a_chained_roll(&mut self, left: &Term, right: &Term) {
        for roll in [left, right].into_iter().filter(|term| term.effects.rolls) {
            self.warn(
                roll.at
                    .mistake("This is rolled once for the whole chain of comparisons.")
                    .hint("To make that plain, keep it first: `score = d6`."),
            );
        }
    }

    /// `10d6 >= 4` reads like a count of hits, but it tests the total.
    pub(super) fn doubt_a_tested_total(&mut self, roll: &Expr, rest: &[(Relation, Expr)]) {
        use Comparison::{AtLeast, More};
        let (Shape::Dice(count @ 2.., sides), [(Relation::Is(test @ (AtLeast | More)), target)]) =
            (&roll.shape, rest)
        else {
            return;
        };
        let (Some(sides), Some(target)) = (sides.whole(), target.whole()) else { return };
        if target + i64::from(*test == More) <= *count {
            let sign = if *test == More { ">" } else { ">=" };
            self.warn(roll.at.mistake("This is the total of the dice, so the test is always true.").hint(format!("To count the dice that pass, write `count({count}, d{sides} {sign} {target})`.")));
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

    pub(super) fn doubt_a_bare_roll(&mut self, condition: &Expr) {
        if matches!(condition.shape, Shape::Dice(1.., _)) {
            self.warn(
                condition
                    .at
                    .mistake("A roll is never 0, so this is always true.")
                    .hint("Compare it, as in `d6 >= 4`."),
            );
        }
    }

    pub(super) fn doubt_no_dice(&mut self, each: &Term) {
        if !each.effects.rolls && !each.effects.acts {
            self.warn(
                each.at
                    .mistake("This rolls no dice, so it is the same every time.")
                    .hint("Write the roll here, as in `count(10, d6 >= 4)`."),
            );
        }
    }

    pub(super) fn doubt_a_share(&mut self, percent: &Expr) {
        let is_a_share = match &percent.shape {
            Shape::Decimal(digits, scale) => (scale / 10..*scale).contains(digits),
            Shape::Arithmetic(Operator::Over, pair) => {
                pair[0].whole().zip(pair[1].whole()).is_some_and(|(over, under)| over < under)
            }
            _ => false,
        };
        if is_a_share {
            self.warn(
                percent
                    .at
                    .mistake("`chance` takes a percentage, so this is under 1 in 100.")
                    .hint("For even odds write `chance(50)`, and for 1 in 6, `chance(100 / 6)`."),
            );
        }
    }

    /// Ways of writing dice that mean something else in many rulebooks.
    pub(super) fn doubt_an_idiom(&mut self, shape: &Shape, at: Span) {
        match shape {
            Shape::Dice(_, sides) if sides.whole() == Some(66) && sides.at == at => {
                self.warn(at.mistake("This is one die with 66 sides.").hint("For tens and units, from 11 to 66, write `10 * d6 + d6`. If you mean 66 sides, write `d(66)`."));
            }
            Shape::Arithmetic(Operator::Multiply, pair)
                if let [Shape::Name(times), Shape::Dice(..)] =
                    pair.each_ref().map(|part| &part.shape) =>
            {
                let roll = self.source.at(pair[1].at);
                self.warn(at.mistake("This rolls once, and multiplies.").hint(format!("To roll that many times, write `total({times}, {roll})`. If you mean to multiply, write `{roll} * {times}`.")));
            }
            _ => {}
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

    pub(super) fn doubt_a_hidden_global(&mut self, name: &str, local: Option<usize>, at: Span) {
        if self.globals.contains_key(name)
            && local.is_some_and(|local| !self.out.variables[local].is_read)
        {
            self.warn(
                at.mistake(format!(
                    "This sets the function’s own `{name}`, and leaves the shared one as it was."
                ))
                .hint(format!("Put `global {name}` at the top of the function.")),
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
        self.out.warnings.extend(uncalled.map(|(name, (function, _))| {
            function
                .name
                .at
                .mistake(format!("Nothing calls `{name}`, so it is neither run nor checked."))
                .hint(format!("Call it with `{name}(...)`."))
        }));
        self.out.warnings.sort();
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
