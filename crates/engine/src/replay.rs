//! Plays one trial with someone watching.

use std::ops::Range;

use sandtable_report::{DiceList, Event, Roll};
use sandtable_scenario::Moves;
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
    Seeded {
        seed: u32,
        trial: u32,
    },
    Given(DiceList),
    /// A trial of the batch with this seed, with some choices made by the reader.
    Played(u32, Moves),
}

impl TrialDice {
    pub(crate) fn source(&self) -> Source {
        match *self {
            Self::Seeded { seed, trial } | Self::Played(seed, Moves { trial, .. }) => {
                Source::Seeded(Seeded::new(seed, trial))
            }
            Self::Given(ref list) => Source::Given(Given::new(list.clone()).into()),
        }
    }

    pub(crate) fn bots(&self) -> u64 {
        match *self {
            Self::Seeded { seed, trial } | Self::Played(seed, Moves { trial, .. }) => {
                Seeded::for_bots(seed, trial)
            }
            Self::Given(ref list) => list.bots.unwrap_or_else(|| Seeded::for_bots(0, 0)),
        }
    }
}

/// Where one trial's faces come from.
pub(crate) enum Source {
    Seeded(Seeded),
    Given(Box<Given>),
}

impl Source {
    fn faces(&mut self) -> &mut dyn FaceSource {
        match self {
            Self::Seeded(seeded) => seeded,
            Self::Given(given) => &mut **given,
        }
    }

    /// Fails once the dice that were given do not fit.
    pub(crate) fn check(&self) -> Result<(), Fault> {
        match self {
            Self::Given(given) if given.problem.is_some() => Err(Fault::new("the dice do not fit")),
            _ => Ok(()),
        }
    }
}

impl FaceSource for Source {
    fn face(&mut self, die: Die) -> u32 {
        self.faces().face(die)
    }

    fn coin(&mut self) -> bool {
        self.faces().coin()
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        self.faces().chances(tries, percent)
    }

    fn draw(&mut self, counts: &[u16]) -> usize {
        self.faces().draw(counts)
    }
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
    if matches!(dice, TrialDice::Given(DiceList { bots: Some(_), .. })) && !R::HAS_BOTS {
        bail!("These rules have no bots."; hint: "Leave “bots:” out of the dice.");
    }
    let tell = |skip| {
        let (told, Watcher { source, seen, .. }) = watch(rules, shape, dice, skip);
        if let Source::Given(given) = source {
            given.finish()?;
        }
        Ok::<_, Problem>((told, seen))
    };
    let (told, seen) = tell(max_events..usize::MAX)?;
    let has_failed = told.ending.is_err() && !matches!(dice, TrialDice::Played(..));
    let max_events = told.events.len().min(if has_failed { EVENTS_OF_A_FAULT } else { max_events });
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

fn watch<R: Rules>(
    rules: &R,
    shape: Shape,
    dice: &TrialDice,
    skip: Range<usize>,
) -> (Replayed, Watcher) {
    let (source, bots) = (dice.source(), dice.bots());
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
        watcher.source.check()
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

struct Watcher {
    source: Source,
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

impl Watcher {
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

impl FaceSource for Watcher {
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
