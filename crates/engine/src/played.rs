//! Rules together with their players, which then need only dice.

use std::sync::Arc;

use sandtable_report::{Chooser, Choosing};
use sandtable_scenario::{Moves, Play, Side};

use crate::dice::Seeded;
use crate::look_ahead::LookAhead;
use crate::rules::Shape;
use crate::solve::{BestPlay, Outlook, Payoff, Solvable};
use crate::{Choice, Dice, Die, Fault, Measures, Rules, Step};

/// With those of any look-ahead. A trial cannot pause, so this keeps it to about a second.
const MAX_STEPS: u32 = 3_000_000;

pub(crate) struct Played<R: Rules> {
    pub(crate) rules: R,
    pub(crate) shape: Shape,
    pub(crate) payoff: Payoff,
    pub(crate) plays: [Play; 2],
    /// Without it, the sides that should play their best look ahead.
    pub(crate) best: Option<Arc<BestPlay<R::State>>>,
    pub(crate) reader: Option<Moves>,
    /// How many of a trial's choices are explained. With `None` they are not even listed.
    pub(crate) explained: Option<usize>,
}

pub(crate) struct Trial<S> {
    state: S,
    turn: u32,
    steps: u32,
    due: Option<Choice>,
    bots: Seeded,
    tracked: Tracked,
    /// How many of the reader's moves have been used.
    moves: usize,
    outlook: Outlook,
    pub(crate) choices: Vec<Choosing>,
}

/// Each track's value at the end of each turn so far.
#[derive(Default)]
struct Tracked(Vec<(usize, u32, i64)>);

impl Measures for Tracked {
    fn record(&mut self, _: impl Into<i64>) {}

    fn track(&mut self, track: usize, turn: u32, value: i64, _: bool) {
        self.0.push((track, turn, value));
    }
}

impl<R: Solvable> Played<R> {
    fn chooser(&self, Choice { side, options, .. }: Choice) -> Chooser {
        match self.plays[side] {
            _ if options == 1 && self.best.is_none() => Chooser::First,
            _ if options > 1 && self.reader.as_ref().is_some_and(|it| it.side == side) => {
                Chooser::Reader
            }
            Play::Random if options > 1 => Chooser::Random,
            Play::Best if self.best.is_some() => Chooser::Best,
            Play::Best => Chooser::LookAhead,
            Play::First | Play::Random => Chooser::First,
        }
    }

    fn choose(
        &self,
        trial: &mut Trial<R::State>,
        choice: Choice,
        dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        let (by, state, turn, outlook) =
            (self.chooser(choice), &mut trial.state, trial.turn, &mut trial.outlook);
        let is_explained = self.explained.is_some_and(|most| trial.choices.len() < most);
        let known = self.best.as_ref().and_then(|best| Some((best, best.node(state)?)));
        let solved = known.map(|(best, node)| best.option(node, turn, outlook));
        // A reader may break out of a loop that the solved play would stay in.
        if solved == Some(None) && self.reader.is_none() {
            return self.shape.stalled(choice.line).map(Step::End);
        }
        let mut worths = match known {
            Some((best, node)) if is_explained => best.worths(node, turn, outlook),
            // A position that the solve left out is played as if there had been no solve.
            None if matches!(by, Chooser::Best | Chooser::LookAhead | Chooser::Reader) => {
                let Self { rules, shape, payoff, plays, .. } = self;
                let mut ahead = LookAhead { rules, shape: *shape, payoff, plays: *plays, steps: 0 };
                let worths = ahead.worths(state, choice, turn, &mut trial.bots)?;
                trial.steps += ahead.steps;
                worths
            }
            _ => vec![],
        };
        let taken = match (by, solved) {
            (Chooser::First, _) => Some(0),
            (Chooser::Random, _) => Some(dice.roll(Die::among(choice.options)) as usize - 1),
            (Chooser::Reader, _) => self.readers_option(&mut trial.moves, choice),
            (_, Some(option)) => Some(option.unwrap_or(0)),
            (_, None) => Some(best_of(&worths, choice.side)),
        };
        if self.explained.is_some() {
            worths.retain(|_| taken.is_some() && is_explained);
            trial.choices.push(Choosing {
                label: String::new(),
                position: if is_explained { self.rules.position(state) } else { String::new() },
                options: vec![],
                worths: worths.into_iter().map(|worth| self.payoff.sign * worth + 0.0).collect(),
                are_estimates: known.is_none(),
                taken,
                by,
            });
        }
        self.rules.take(state, taken.ok_or_else(Fault::aimless)?, dice)
    }

    fn readers_option(&self, used: &mut usize, choice: Choice) -> Option<usize> {
        *used += 1;
        let option = self.reader.as_ref()?.options.get(*used - 1)?;
        (*option < choice.options).then_some(usize::from(*option))
    }
}

/// The first of the best.
fn best_of(worths: &[f64], side: Side) -> usize {
    let gain = |at: usize| [worths[at], -worths[at]][side];
    (0..worths.len()).fold(0, |best, at| if gain(at) > gain(best) { at } else { best })
}

impl<R: Solvable> Rules for Played<R> {
    type State = Trial<R::State>;

    fn start(&self) -> Self::State {
        let (due, bots, tracked, outlook, choices) = Default::default();
        Trial {
            state: self.rules.start(),
            turn: 1,
            steps: 0,
            due,
            bots,
            tracked,
            moves: 0,
            outlook,
            choices,
        }
    }

    fn seed_bots(&self, trial: &mut Self::State, seed: u64) {
        trial.bots = Seeded::new((seed >> 32) as u32, seed as u32);
    }

    fn step(&self, trial: &mut Self::State, dice: &mut impl Dice) -> Result<Step, Fault> {
        trial.steps += 1;
        if trial.steps > MAX_STEPS {
            return Err(Fault::new("a trial passes its limit of 3 million rolls and choices"));
        }
        let step = match trial.due.take() {
            Some(choice) => self.choose(trial, choice, dice)?,
            None => self.rules.step(&mut trial.state, dice)?,
        };
        match step {
            Step::Choose(choice) => {
                trial.due = Some(choice);
                return Ok(Step::Continue);
            }
            Step::NextTurn if trial.turn < self.shape.last_turn() => {
                if self.rules.has_tracks() {
                    self.rules.track(&trial.state, trial.turn, &mut trial.tracked);
                }
                trial.turn += 1;
            }
            _ => {}
        }
        Ok(step)
    }

    fn measure(
        &self,
        trial: &Self::State,
        turn: u32,
        into: &mut impl Measures,
    ) -> Result<(), Fault> {
        trial
            .tracked
            .0
            .iter()
            .for_each(|&(track, turn, value)| into.track(track, turn, value, false));
        self.rules.measure(&trial.state, turn, into)
    }

    /// Each step unpacks a state and looks it up.
    fn extra_steps(&self, trial: &Self::State) -> u32 {
        8 * trial.steps
    }
}
