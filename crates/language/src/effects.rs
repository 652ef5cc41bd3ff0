//! What a term does besides giving a value, which decides whether its dice can be collapsed.

use crate::checked::{Action, Form, SideEffects, Term, Variable};
use crate::operations::{Change, Random};

/// The most ways to roll that are worth walking in one go, with no states merged on the way.
const MOST_WAYS: f64 = 100_000.0;
/// Guesses, for where the numbers are known only later.
const SOME_RESULTS: f64 = 10.0;
const SOME_POOLS: f64 = 200.0;

impl SideEffects {
    const NONE: Self = Self { rolls: false, acts: false, ways: 1.0, collapses: false };
    const ACTS: Self = Self { acts: true, ..Self::NONE };

    pub fn can_collapse(self) -> bool {
        self.rolls && !self.acts && self.ways <= MOST_WAYS
    }

    fn and(self, other: Self) -> Self {
        let (rolls, acts) = (self.rolls || other.rolls, self.acts || other.acts);
        Self { rolls, acts, ways: self.ways * other.ways, collapses: false }
    }

    fn rolling(ways: f64) -> Self {
        Self { rolls: true, ways, ..Self::NONE }
    }

    fn repeated(self) -> Self {
        Self { ways: if self.rolls { f64::INFINITY } else { 1.0 }, ..self }
    }

    fn of_all(terms: &[Term]) -> Self {
        terms.iter().fold(Self::NONE, |all, term| all.and(term.effects))
    }

    /// `results` is at most how many values it can have, or `None` if they live on the heap.
    pub fn of(form: &Form, results: Option<f64>, variables: &[Variable]) -> Self {
        let rolling = |terms: &[Term]| terms.iter().filter(|term| term.effects.rolls).count();
        // The second says whether collapsing could merge anything that its parts do not.
        let (effects, would_gain) = match form {
            Form::Constant(_)
            | Form::Input(_)
            | Form::Variable(_)
            | Form::MaybeUnset(_)
            | Form::Cell { .. }
            | Form::Army { .. }
            | Form::Turn => (Self::NONE, false),
            Form::Field(term, _) => (term.effects, true),
            Form::Not(term) => (term.effects, false),
            Form::Arithmetic(operator, pair) => {
                use crate::syntax::Operator::{Divide, Remainder};
                (
                    Self::of_all(&**pair),
                    rolling(&**pair) > 1 || [Divide, Remainder].contains(operator),
                )
            }
            Form::Copies(pair)
            | Form::Least(pair)
            | Form::Greatest(pair)
            | Form::Compare(_, pair) => (Self::of_all(&**pair), true),
            Form::And(pair) | Form::Or(pair) => (Self::of_all(&**pair), rolling(&**pair) > 1),
            Form::Choose(parts) => (Self::of_all(&**parts), parts[0].effects.rolls),
            Form::Apply(builtin, terms) => (
                Self { acts: builtin.change() == Change::Shared, ..Self::NONE }
                    .and(Self::of_all(terms)),
                true,
            ),
            Form::Random(random, terms) => {
                (Self::of_random(*random, terms).and(Self::of_all(terms)), rolling(terms) > 0)
            }
            // It can be neither put off nor worked out apart, and it has a branch for each option.
            Form::Decide(pair, _) => {
                (Self::ACTS.and(Self::rolling(SOME_RESULTS)).and(Self::of_all(&**pair)), false)
            }
            Form::Total(pair) => {
                let [times, each] = [0, 1].map(|at| pair[at].effects);
                let all =
                    if each.can_collapse() { Self::rolling(SOME_RESULTS) } else { each.repeated() };
                (times.and(all), times.rolls)
            }
            Form::Pool { parts, sorts } => {
                let [times, each] = [0, 1].map(|at| parts[at].effects);
                let is_one_roll = *sorts && each.can_collapse();
                (
                    times.and(if is_one_roll {
                        Self::rolling(SOME_POOLS)
                    } else {
                        each.repeated()
                    }),
                    false,
                )
            }
            Form::After(actions, term) => {
                (Self::of_actions(actions, variables).and(term.effects), true)
            }
            Form::Call { body, .. } => (Self::of_actions(body, variables), true),
        };
        match results.filter(|_| would_gain && effects.can_collapse()) {
            Some(results) => {
                let ways = effects.ways.min(results).min(2.0 * SOME_RESULTS);
                Self { ways, collapses: true, ..effects.and(Self::NONE) }
            }
            None => effects.and(Self::NONE),
        }
    }

    fn of_random(random: Random, terms: &[Term]) -> Self {
        let written = |term: &Term| match term.form {
            Form::Constant(number) => number.max(1) as f64,
            _ => SOME_RESULTS,
        };
        let ways = match random {
            Random::Sum => terms.iter().map(written).product(),
            Random::Pool | Random::PoolOfFaces => SOME_POOLS,
            Random::Chance => 2.0,
            Random::Explode => SOME_POOLS,
            Random::Pick | Random::Input | Random::Draw => SOME_RESULTS,
        };
        Self { acts: random.changes_a_list(), ..Self::rolling(ways) }
    }

    /// Whether a block has few enough ways to roll for the solver to walk them in one go.
    pub fn are_few(block: &[Action], variables: &[Variable]) -> bool {
        Self::of_actions(block, variables).ways <= MOST_WAYS
    }

    fn of_actions(actions: &[Action], variables: &[Variable]) -> Self {
        let block = |actions: &[Action]| Self::of_actions(actions, variables);
        let one = |action: &Action| match action {
            Action::Set(variable, value) => {
                Self { acts: !variables[*variable].is_local, ..Self::NONE }.and(value.effects)
            }
            Action::SetField { unit, value, .. } => Self::ACTS.and(unit.effects).and(value.effects),
            Action::Do(term) | Action::Return(Some(term)) => term.effects,
            Action::If(branches, otherwise) => {
                branches.iter().fold(block(otherwise), |all, (condition, body)| {
                    all.and(condition.effects).and(block(body))
                })
            }
            Action::Loop { body, .. } | Action::For { body, .. } => block(body).repeated(),
            Action::Turns { body, .. } => Self::ACTS.and(block(body)).repeated(),
            Action::Yield(value) => Self::ACTS.and(value.effects),
            Action::End(_, values) => Self::ACTS.and(Self::of_all(values)),
            Action::Break
            | Action::Found
            | Action::Continue
            | Action::Return(None)
            | Action::Say(_) => Self::NONE,
        };
        actions.iter().fold(Self::NONE, |all, action| all.and(one(action)))
    }
}
