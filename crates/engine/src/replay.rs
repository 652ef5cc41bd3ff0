//! Plays one trial with someone watching.

use std::ops::Range;

use sandtable_report::{DiceList, Event, Roll};
use sandtable_words::{Problem, bail, grouped};

use crate::dice::{Die, FaceSource, Given, RolledDice, Seeded};
use crate::rules::{Shape, play};
use crate::{Fault, Rules, Step};

/// How many of a very long trial's last events are kept.
const ENDING_EVENTS: usize = 20;
/// A trial that fails, as an endless loop does, has shown its fault within this many.
const EVENTS_OF_A_FAULT: usize = 200;
/// No more events are built once their texts come to this.
const MAX_TEXT_BYTES: usize = 8 << 20;

pub(crate) enum TrialDice {
    Seeded { seed: u32, trial: u32 },
    Given(DiceList),
}

pub(crate) struct Replayed {
    /// The outcome and the measures.
    pub(crate) ending: Result<(usize, Vec<i64>), Fault>,
    pub(crate) events: Vec<Event>,
    pub(crate) dice: DiceList,
}

/// Past `max_events`, the middle of the trial is replaced by one event that says so.
/// With none, it only plays the trial.
pub(crate) fn replay<R: Rules>(
    rules: &R,
    shape: Shape,
    dice: &TrialDice,
    max_events: usize,
) -> Result<Replayed, Problem> {
    let bots = match *dice {
        TrialDice::Seeded { seed, trial } => Seeded::for_bots(seed, trial),
        TrialDice::Given(DiceList { bots: Some(_), .. }) if !R::HAS_BOTS => {
            bail!("These rules have no bots."; hint: "Leave “bots:” out of the dice.");
        }
        TrialDice::Given(ref list) => list.bots.unwrap_or_else(|| Seeded::for_bots(0, 0)),
    };
    let tell = |skip| match dice {
        TrialDice::Seeded { seed, trial } => {
            let (told, watcher) =
                watch(rules, shape, Seeded::new(*seed, *trial), bots, skip, |_| false);
            Ok((told, watcher.seen))
        }
        TrialDice::Given(list) => {
            let given = Given::new(list.clone());
            let (told, watcher) =
                watch(rules, shape, given, bots, skip, |given| given.problem.is_some());
            watcher.source.finish().map(|()| (told, watcher.seen))
        }
    };
    let (told, seen) = tell(max_events..usize::MAX)?;
    let max_events =
        told.events.len().min(if told.ending.is_err() { EVENTS_OF_A_FAULT } else { max_events });
    if seen <= max_events || max_events == 0 {
        return Ok(told);
    }
    drop(told);
    let kept = ENDING_EVENTS.min(max_events);
    let skip = max_events - kept..seen - kept;
    let (mut told, _) = tell(skip.clone())?;
    let text = format!("{} more events are left out here.", grouped(skip.len() as i64));
    let turn = told.events[..skip.start].last().map_or(1, |event| event.turn);
    told.events.insert(skip.start, Event { turn, ..Event::new(Event::GAP, text) });
    Ok(told)
}

fn watch<R: Rules, S: FaceSource>(
    rules: &R,
    shape: Shape,
    source: S,
    bots: u64,
    skip: Range<usize>,
    is_spoilt: impl Fn(&S) -> bool,
) -> (Replayed, Watcher<S>) {
    let (events, rolls, dice) = Default::default();
    let mut hand =
        RolledDice(Watcher { source, skip, seen: 0, text_bytes: 0, turn: 1, events, rolls, dice });
    let mut state = rules.start();
    rules.seed_bots(&mut state, bots);
    let ended = play(rules, shape, &mut state, &mut hand, |RolledDice(watcher), step| {
        if step != Step::Continue {
            watcher.tell_loose_rolls();
            watcher.turn += 1;
        }
        if is_spoilt(&watcher.source) { Err(Fault::new("the dice do not fit")) } else { Ok(()) }
    });
    let ending = ended.and_then(|ended| {
        let mut measures = vec![];
        rules.measure(&state, ended.turn, &mut measures)?;
        shape.check_measures(measures.len())?;
        Ok((ended.outcome, measures))
    });
    let RolledDice(mut watcher) = hand;
    watcher.tell_loose_rolls();
    watcher.dice.bots = R::HAS_BOTS.then_some(bots);
    let (events, dice) = (std::mem::take(&mut watcher.events), std::mem::take(&mut watcher.dice));
    (Replayed { ending, events, dice }, watcher)
}

struct Watcher<S> {
    source: S,
    /// The events that are counted but not built.
    skip: Range<usize>,
    seen: usize,
    text_bytes: usize,
    turn: u32,
    events: Vec<Event>,
    /// Since the last event.
    rolls: Vec<Roll>,
    dice: DiceList,
}

impl<S: FaceSource> Watcher<S> {
    fn note(&mut self, roll: Roll) {
        roll.write(&mut self.dice);
        self.rolls.push(roll);
    }

    /// Every die is shown, even where the rules say nothing of it.
    fn tell_loose_rolls(&mut self) {
        if !self.rolls.is_empty() {
            self.tell(|| Event::new("roll", "Rolled.".to_owned()));
        }
    }
}

impl<S: FaceSource> FaceSource for Watcher<S> {
    fn face(&mut self, die: Die) -> u32 {
        let face = self.source.face(die);
        self.note(Roll::Die { sides: die.sides(), face });
        face
    }

    fn coin(&mut self) -> bool {
        let heads = self.source.coin();
        self.note(Roll::Coin { heads });
        heads
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        let successes = self.source.chances(tries, percent);
        self.note(Roll::Chances { tries, percent, successes });
        successes
    }

    fn draw(&mut self, counts: &[u16]) -> usize {
        let kind = self.source.draw(counts);
        self.note(Roll::Draw { kind: kind as u32 + 1 });
        kind
    }

    fn tell(&mut self, event: impl FnOnce() -> Event) {
        if !self.skip.contains(&self.seen) {
            let event = Event { turn: self.turn, rolls: self.rolls.clone(), ..event() };
            self.text_bytes += event.text.len();
            self.events.push(event);
            if self.text_bytes > MAX_TEXT_BYTES && self.skip.end == usize::MAX {
                self.skip.start = self.seen;
            }
        }
        self.rolls.clear();
        self.seen += 1;
    }
}
