//! Python that is legal but can only be a slip. Each is refused, with what may have been meant.

use super::Checker;
use super::names::{Binding, names_in};
use crate::mistake::{Mistake, Span};
use crate::syntax::{Comparison, Expr, Function, Relation, Says, Shape, Statement};

/// The names that a block sets with `=` or the like, and not as a loop's own.
fn assigned<'a>(block: &'a [Statement], found: &mut Vec<(&'a str, Span)>) {
    for statement in block {
        match &statement.says {
            Says::Assign(targets, _) => targets
                .iter()
                .for_each(|target| names_in(target, &mut |name, at, _| found.push((name, at)))),
            Says::Input(line) => found.push((&line.name.text, line.name.at)),
            Says::For(_, _, body) | Says::While(_, body) | Says::EachTurn(body) => {
                assigned(body, found)
            }
            Says::If(branches, otherwise) => {
                branches.iter().for_each(|(_, body)| assigned(body, found));
                assigned(otherwise, found);
            }
            _ => {}
        }
    }
}

/// The parts of `a or b or c`, or of the same with `and`. A part in brackets stays whole.
pub(super) fn joined_parts(pair: &[Expr; 2], is_both: bool) -> Vec<&Expr> {
    let mut parts = match (&pair[0].shape, is_both) {
        (Shape::And(inner), true) | (Shape::Or(inner), false)
            if inner[0].at.start == pair[0].at.start =>
        {
            joined_parts(inner, is_both)
        }
        _ => vec![&pair[0]],
    };
    parts.push(&pair[1]);
    parts
}

impl Checker<'_> {
    /// `stem`, with a number after it if the script has that word already.
    pub(super) fn unused_name(&self, stem: &str) -> String {
        let words =
            Vec::from_iter(self.source.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let mut names =
            (1..).map(|nth| if nth == 1 { stem.to_owned() } else { format!("{stem}_{nth}") });
        names.find(|name| !words.contains(&name.as_str())).unwrap_or_default()
    }

    /// A number, a text or a unit, written out.
    fn is_plain_value(&self, expr: &Expr) -> bool {
        match &expr.shape {
            Shape::Name(name) => {
                matches!(self.globals.get(name.as_str()), Some(Binding::Unit(_)))
                    && !self.frame.locals.contains_key(name.as_str())
            }
            shape => matches!(shape, Shape::Text(_)) || expr.whole().is_some(),
        }
    }

    fn offer_a_list(&mut self, at: Span, subject: &Expr, comparison: Comparison, values: &[&Expr]) {
        let (reading, among) = match comparison {
            Comparison::Equal => ("For any of them", "in"),
            _ => ("For none of them", "not in"),
        };
        let last = self.source.at(values[values.len() - 1].at);
        let values = Vec::from_iter(values.iter().map(|value| self.source.at(value.at))).join(", ");
        let mistake = at
            .mistake(format!(
                "`{last}` stands alone here, so it is always taken as a test of its own."
            ))
            .fix(reading, format!("{} {among} [{values}]", self.source.at(subject.at)));
        self.ambiguous(mistake);
    }

    /// `x == 1 or 2` compares only with 1.
    pub(super) fn question_a_lone_value(&mut self, parts: &[&Expr], is_both: bool) {
        for (nth, part) in parts.iter().enumerate() {
            let Shape::Compare(subject, rest) = &part.shape else { continue };
            let [(Relation::Is(comparison), first)] = &rest[..] else { continue };
            let lone =
                parts[nth + 1..].iter().copied().take_while(|part| self.is_plain_value(part));
            let values = Vec::from_iter([first].into_iter().chain(lone));
            let [_, .., last] = values[..] else { continue };
            match (comparison, is_both) {
                (Comparison::Unequal, _) | (Comparison::Equal, false) => {
                    self.offer_a_list(part.at.to(last.at), subject, *comparison, &values)
                }
                (_, false) if last.whole() != Some(0) => self.warn(
                    last.at
                        .mistake("This stands alone after `or`, so it is always true.")
                        .hint("Compare it with something."),
                ),
                _ => {}
            }
        }
    }

    /// So does `x == (1 or 2)`.
    pub(super) fn question_bracketed_values(
        &mut self,
        subject: &Expr,
        comparison: Comparison,
        values: &Expr,
    ) {
        let (Shape::Or(pair), Comparison::Equal | Comparison::Unequal) =
            (&values.shape, comparison)
        else {
            return;
        };
        let parts = joined_parts(pair, false);
        if parts.iter().all(|part| self.is_plain_value(part)) {
            self.offer_a_list(subject.at.to(values.at), subject, comparison, &parts);
        }
    }

    /// `hits =+ 1` has its signs the wrong way round.
    pub(super) fn question_a_turned_sign(&mut self, target: &Expr) {
        let after = &self.source.text[target.at.end..];
        let signs = after.trim_start();
        let (reading, sign) = match signs.get(..2) {
            Some("=+") => ("To add", '+'),
            Some("=-") => ("To subtract", '-'),
            _ => return,
        };
        let is_a_negative_number =
            sign == '-' && signs.len() == after.len() && !signs[2..].starts_with(' ');
        let has_a_value = match &target.shape {
            Shape::Name(name) => {
                self.globals.contains_key(name.as_str())
                    || matches!(self.frame.locals.get(name.as_str()), Some(Some(_)))
            }
            shape => !matches!(shape, Shape::List(_)),
        };
        if has_a_value && !is_a_negative_number {
            let start = self.source.text.len() - signs.len();
            let mistake = self
                .two_ways(Span { start, end: start + 2 })
                .fix(reading, format!("{sign}="))
                .fix("To replace the value", if sign == '+' { "=" } else { "= -" });
            self.ambiguous(mistake);
        }
    }

    /// Adds the fix that makes a function share a variable.
    pub(super) fn offer_global(
        &self,
        mistake: Mistake,
        function: &Function,
        name: &str,
    ) -> Mistake {
        let first = function.body[0].at;
        let (line, margin) = (format!("global {name}"), self.source.margin(first));
        let inserted = if margin.trim().is_empty() {
            format!("{line}\n{margin}")
        } else {
            let margin =
                String::from_iter(margin.chars().take_while(|c| c.is_whitespace())) + "    ";
            format!("\n{margin}{line}\n{margin}")
        };
        mistake.fix_by("To use the shared one", line, vec![(first.before(), inserted)])
    }

    /// A function that sets a name of its own, and never reads it, was meant to set the shared one.
    pub(super) fn question_an_unread_copy(&mut self, function: &Function, name: &str) {
        let (mut shared, mut own) = (vec![], vec![]);
        assigned(self.script, &mut shared);
        assigned(&function.body, &mut own);
        own.retain(|(other, _)| *other == name);
        let Some((_, at)) =
            own.first().filter(|_| name != "_" && shared.iter().any(|(other, _)| *other == name))
        else {
            return;
        };
        let message = format!(
            "This sets the function’s own `{name}`, which it never reads, and leaves the shared one as it was."
        );
        let renamed = self.unused_name(&format!("own_{name}"));
        let edits = own.iter().map(|(_, at)| (*at, renamed.clone())).collect();
        let mistake = self.offer_global(at.mistake(message), function, name).fix_by(
            "For a variable of its own",
            renamed,
            edits,
        );
        self.ambiguous(mistake);
    }
}
