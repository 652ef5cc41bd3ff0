//! What a rule is, and how one trial of it is played.

use sandtable_scenario::{Effort, Side};

use crate::{Dice, Fault};

/// A turn that takes more steps than this is taken never to end.
const MAX_STEPS_A_TURN: u32 = 10_000_000;

/// A small state machine that gets all its luck from [`Dice`].
pub trait Rules {
    /// Everything that changes in a trial, except the turn number, which is the engine's.
    /// Equal states merge in a solve, so the less it remembers the better.
    type State;

    /// Whether `seed_bots` matters, so that a trial's dice must carry that seed.
    const HAS_BOTS: bool = false;

    fn start(&self) -> Self::State;

    /// Override this where a state is large enough to be worth reusing.
    fn restart(&self, state: &mut Self::State) {
        *state = self.start();
    }

    /// Gives the players' bots their own randomness for a trial, apart from the dice.
    /// The solver never calls it, so rules that use it are for [`Plan::sampled_only`](crate::Plan).
    #[inline]
    fn seed_bots(&self, _state: &mut Self::State, _seed: u64) {}

    /// Plays on a little, with a bounded number of dice. To re-roll, return [`Step::Continue`].
    fn step(&self, state: &mut Self::State, dice: &mut impl Dice) -> Result<Step, Fault>;

    /// After a [`Step::Choose`], takes the option at this place and plays on, as `step` does.
    fn take(
        &self,
        _state: &mut Self::State,
        _option: usize,
        _dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        Err(Fault::aimless())
    }

    /// What there is to say of a state in which a side must choose.
    fn situation(&self, _state: &Self::State) -> Situation<'_> {
        Situation::default()
    }

    /// The same state in words, for a reader who makes the choice.
    fn position(&self, _state: &Self::State) -> String {
        String::new()
    }

    /// Records every declared measure, in order, for a trial that ended in `turn`.
    fn measure(
        &self,
        state: &Self::State,
        turn: u32,
        into: &mut impl Measures,
    ) -> Result<(), Fault>;

    fn has_tracks(&self) -> bool {
        false
    }

    /// Gives the solver each track's value at the end of a turn that the trial outlasts.
    /// A batch does not call it, so there `measure` gives all the turns.
    fn track(&self, _state: &Self::State, _turn: u32, _into: &mut impl Measures) {}

    /// The memory that a state owns beyond its own size, for the solver's limit.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// How many plain steps more a batch's trial has cost, where a step may be long.
    #[inline]
    fn extra_steps(&self, _ended: &Self::State) -> u32 {
        0
    }

    /// For rules with a source text: the line of the roll that comes next.
    fn line(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// A clause on what would let this line be solved, to follow the reason why it was not.
    fn advice(&self, _line: u32) -> &'static str {
        ""
    }

    /// A better fault than "a turn never ends", for states that lead only to each other.
    fn endless(&self, _states: &[&Self::State]) -> Option<Fault> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The turn goes on.
    Continue,
    NextTurn,
    /// The trial ends with the declared outcome at this index.
    End(usize),
    /// A side must choose, knowing the whole state. Such rules need [`Plan::with_choices`](crate::Plan).
    Choose(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub side: Side,
    /// At least 1, and at most 10,000.
    pub options: u16,
    /// Where in the rules it is. Advice is given for each line.
    pub line: u32,
}

#[derive(Default)]
pub struct Situation<'a> {
    pub label: &'a str,
    /// A name for each option.
    pub options: Vec<String>,
    /// What the choice may hang on, by name.
    pub numbers: Vec<(&'a str, i64)>,
    /// The names of those that are 1 or 0 for `True` or `False`.
    pub switches: Vec<&'a str>,
}

impl Step {
    /// The end of a trial whose first two outcomes are A's win and B's.
    #[inline]
    pub fn win(side: Side) -> Self {
        Self::End(side as usize)
    }
}

pub trait Measures {
    fn record(&mut self, value: impl Into<i64>);

    /// A track's value at the end of a turn. The last is the one that the trial ended with.
    fn track(&mut self, _track: usize, _turn: u32, _value: i64, _is_last: bool) {}

    /// A unit of this side broke in this square of the map. Say it once in a trial.
    fn mark(&mut self, _square: usize, _side: Side) {}
}

impl Measures for Vec<i64> {
    fn record(&mut self, value: impl Into<i64>) {
        self.push(value.into());
    }
}

/// What the engine needs to know of an experiment's declarations.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// With `unfinished` last, if there are turns.
    pub(crate) outcomes: usize,
    pub(crate) measures: usize,
    pub(crate) turn_limit: Option<u32>,
    pub(crate) effort: Effort,
    /// Whether a turn that the sides choose never to end is `unfinished`. If not, it is a fault.
    pub(crate) may_stall: bool,
}

impl Shape {
    #[inline]
    pub(crate) fn last_turn(self) -> u32 {
        self.turn_limit.unwrap_or(1)
    }

    pub(crate) fn unfinished(self) -> Result<usize, Fault> {
        match self.turn_limit {
            Some(_) => Ok(self.outcomes - 1),
            None => Err(Fault::new("a new turn began, but no turn limit is declared")),
        }
    }

    /// The outcome of a trial in which the choice on this line is made for ever.
    pub(crate) fn stalled(self, line: u32) -> Result<usize, Fault> {
        const WHY: &str = "this way of playing never leaves the loop, so nothing can be measured. Write the loop as `each turn:`, which the turn limit ends";
        if self.may_stall { self.unfinished() } else { Err(Fault::on_line(line, WHY)) }
    }

    #[inline]
    pub(crate) fn check_outcome(self, outcome: usize) -> Result<usize, Fault> {
        if outcome < self.outcomes {
            Ok(outcome)
        } else {
            Err(Fault::new("a trial ended with an outcome that is not declared"))
        }
    }

    #[inline]
    pub(crate) fn check_measures(self, recorded: usize) -> Result<(), Fault> {
        if recorded == self.measures {
            Ok(())
        } else {
            Err(Fault::new("the measures recorded are not the ones declared"))
        }
    }
}

pub(crate) struct Ended {
    pub(crate) outcome: usize,
    pub(crate) turn: u32,
    pub(crate) steps: u32,
}

/// Plays a trial to its end. The batch and the replay both use this, so they cannot differ.
#[inline(always)]
pub(crate) fn play<R: Rules, D: Dice>(
    rules: &R,
    shape: Shape,
    state: &mut R::State,
    dice: &mut D,
    mut after_step: impl FnMut(&mut D, Step) -> Result<(), Fault>,
) -> Result<Ended, Fault> {
    let last_turn = shape.last_turn();
    let mut turn = 1;
    let mut continued = Continued::default();
    let outcome = loop {
        let step = rules.step(state, dice)?;
        after_step(dice, step)?;
        match step {
            Step::NextTurn if turn < last_turn => turn += 1,
            Step::NextTurn => break shape.unfinished()?,
            // Hiding the count keeps it in memory, where it takes no register from the dice.
            Step::Continue => std::hint::black_box(&mut continued).count(turn)?,
            Step::End(outcome) => break shape.check_outcome(outcome)?,
            Step::Choose(_) => return Err(Fault::aimless()),
        }
    };
    Ok(Ended { outcome, turn, steps: turn.saturating_add(continued.in_all) })
}

/// Kept apart from the turn, so that a rule with one step a turn pays nothing for it.
#[derive(Default)]
struct Continued {
    turn: u32,
    in_turn: u32,
    in_all: u32,
}

impl Continued {
    #[inline(always)]
    fn count(&mut self, turn: u32) -> Result<(), Fault> {
        let in_turn = if turn == self.turn { self.in_turn + 1 } else { 1 };
        *self = Self { turn, in_turn, in_all: self.in_all.saturating_add(1) };
        if in_turn > MAX_STEPS_A_TURN { Err(Fault::endless()) } else { Ok(()) }
    }
}
