//! Tests that read well in English and mean something else. Sure slips are refused, and the rest get a warning.

use super::Checker;
use crate::checked::Term;
use crate::mistake::Span;
use crate::syntax::{Block, Comparison, Expr, Function, Operator, Relation, Says, Shape};
use crate::types::Kind;

/// The longest range that a fix writes out.
const MOST_VALUES: i64 = 100;

/// What is tested, how, and against what.
fn parts(test: &Expr) -> Option<(&Expr, Relation, &Expr)> {
    let Shape::Compare(subject, rest) = &test.shape else { return None };
    let [(relation, target)] = &rest[..] else { return None };
    Some((subject, *relation, target))
}

/// The ends of `1-3`, which a rulebook writes for 1 to 3.
fn dashed_range(expr: &Expr) -> Option<(i64, i64)> {
    let Shape::Arithmetic(Operator::Subtract, pair) = &expr.shape else { return None };
    let [Shape::Whole(low), Shape::Whole(high)] = pair.each_ref().map(|end| &end.shape) else {
        return None;
    };
    (low < high && high - low < MOST_VALUES).then_some((*low, *high))
}

/// The name that a block changes last of all.
fn last_changed(block: &Block) -> Option<&Expr> {
    match &block.last()?.says {
        Says::Update(target, ..) => Some(target),
        Says::Assign(targets, _) => targets.first(),
        Says::If(branches, _) => last_changed(&branches.first()?.1),
        _ => None,
    }
}

impl Checker<'_> {
    /// `d6 in [1-3]` and `d6 == 1-3` subtract.
    pub(super) fn question_a_dash(&mut self, subject: &Expr, relation: Relation, target: &Expr) {
        let (among, items) = match (relation, &target.shape) {
            (Relation::In, Shape::List(items)) => ("in", &items[..]),
            (Relation::NotIn, Shape::List(items)) => ("not in", &items[..]),
            (Relation::Is(Comparison::Equal), _) => ("in", std::slice::from_ref(target)),
            (Relation::Is(Comparison::Unequal), _) => ("not in", std::slice::from_ref(target)),
            _ => return,
        };
        if items.iter().all(|item| dashed_range(item).is_none()) {
            return;
        }
        let written = |range: fn(i64, i64) -> Vec<i64>| {
            let each = items.iter().flat_map(|item| match dashed_range(item) {
                Some((low, high)) => range(low, high).iter().map(i64::to_string).collect(),
                None => vec![self.source.at(item.at).to_owned()],
            });
            format!("{} {among} [{}]", self.source.at(subject.at), Vec::from_iter(each).join(", "))
        };
        let mistake = self
            .two_ways(subject.at.to(target.at))
            .fix("For a range", written(|low, high| (low..=high).collect()))
            .fix("To subtract", written(|low, high| vec![low - high]));
        self.ambiguous(mistake);
    }

    /// The face of a d10 that is marked 0 counts 10 here.
    pub(super) fn question_a_zero_face(
        &mut self,
        subject: &Expr,
        relation: Relation,
        target: &Expr,
    ) {
        let (Shape::Dice(1, sides), Relation::Is(Comparison::Equal), Some(0)) =
            (&subject.shape, relation, target.whole())
        else {
            return;
        };
        let Some(sides @ (10 | 100)) = sides.whole() else { return };
        let mistake = subject
            .at
            .to(target.at)
            .mistake(format!("A d{sides} reads 1 to {sides}, so it is never 0."));
        self.ambiguous(
            mistake.fix("For the face that is marked 0", format!("d{sides} == {sides}")),
        );
    }

    /// `[d6] * 5` copies one roll.
    pub(super) fn question_a_copied_roll(&mut self, [list, times]: &[Expr; 2], at: Span) {
        let Shape::List(items) = &list.shape else { return };
        let [roll @ Expr { shape: Shape::Dice(..) | Shape::Notation(_), .. }] = &items[..] else {
            return;
        };
        let (name, [roll, times]) =
            (self.unused_name("score"), [roll, times].map(|expr| self.source.at(expr.at)));
        let mistake = self
            .two_ways(at)
            .fix("To roll that many times", format!("[{roll} for _ in range({times})]"))
            .fix(
                "To copy one roll",
                format!("[{name} for {name} in [{roll}] for _ in range({times})]"),
            );
        self.ambiguous(mistake);
    }

    /// Two tests that are joined by `and` or `or`. `first` is the first as it was checked.
    pub(super) fn question_two_tests(&mut self, pair: &[Expr; 2], first: &Term, is_both: bool) {
        use Comparison::{AtLeast, AtMost, Unequal};
        let Some((subject, relation, target)) = parts(&pair[1]) else { return };
        let (text, is_dice) =
            (self.source.at(subject.at), matches!(subject.shape, Shape::Dice(..)));
        if let (Shape::Name(lone), Shape::Name(_), Some(_)) =
            (&pair[0].shape, &subject.shape, target.whole())
            && lone != text
            && self.kind(first) == Kind::Whole
            && !self.out.types.is_truth(first.ty)
        {
            let test = self.source.at(Span { start: subject.at.end, end: target.at.end });
            let mistake = pair[0]
                .at
                .mistake(format!("`{lone}` stands alone here, so it passes unless it is 0."));
            return self.warn(
                mistake.hint(format!("Write its test out, as in `{lone}{test}` or `{lone} != 0`.")),
            );
        }
        let Some((_, earlier, other)) =
            parts(&pair[0]).filter(|(same, ..)| self.source.at(same.at) == text)
        else {
            return;
        };
        let (targets, has_a_list) =
            (other.whole().zip(target.whole()), [earlier, relation].contains(&Relation::In));
        match (earlier, relation, targets) {
            (Relation::Is(Unequal), Relation::Is(Unequal), Some((a, b)))
                if a != b
                    && !is_both
                    && matches!(subject.shape, Shape::Name(_) | Shape::Field(..)) =>
            {
                let mistake = pair[0].at.to(pair[1].at).mistake(format!(
                    "This is always true, because `{text}` cannot be both {a} and {b}."
                ));
                self.ambiguous(
                    mistake.fix("For neither of them", format!("{text} not in [{a}, {b}]")),
                );
            }
            (Relation::Is(AtLeast), Relation::Is(AtMost), Some((low, high)))
                if is_dice && is_both && low < high =>
            {
                self.doubt_a_new_roll(subject)
            }
            _ if is_dice && !is_both && has_a_list => self.doubt_a_new_roll(subject),
            _ => {}
        }
    }

    /// `elif r >= 6:` under `if r >= 3:` never happens.
    pub(super) fn doubt_a_hidden_branch(&mut self, branches: &[(Expr, Block)]) {
        for pair in branches.windows(2) {
            let (Some((subject, earlier, first)), Some((same, relation, second))) =
                (parts(&pair[0].0), parts(&pair[1].0))
            else {
                continue;
            };
            let is_hidden = match (earlier, first.whole().zip(second.whole())) {
                (Relation::Is(Comparison::AtLeast | Comparison::More), Some((first, second))) => {
                    first <= second
                }
                (Relation::Is(Comparison::AtMost | Comparison::Less), Some((first, second))) => {
                    first >= second
                }
                _ => false,
            };
            if is_hidden
                && earlier == relation
                && matches!(subject.shape, Shape::Name(_))
                && self.source.at(subject.at) == self.source.at(same.at)
            {
                self.warn(
                    pair[1]
                        .0
                        .at
                        .mistake("This never happens, because the test above it passes first.")
                        .hint("Put the harder test first."),
                );
            }
        }
    }

    /// A function that ends by changing a parameter changes only its own copy.
    pub(super) fn doubt_a_changed_parameter(&mut self, function: &Function) {
        if let Some(Expr { shape: Shape::Name(name), at }) = last_changed(&function.body)
            && function.parameters.iter().any(|parameter| parameter.text == *name)
        {
            let mistake = at.mistake(format!(
                "This changes only the function’s own `{name}`, and not what it was given."
            ));
            self.warn(mistake.hint("Return the new value, or pass a unit and change its field."));
        }
    }
}
