//! Rolls a span of trials and counts how they end.

use std::sync::Arc;
use std::task::Poll;

use sandtable_report::{Count, Failure, Tally, Track};
use sandtable_scenario::{Pick, Span};

use crate::counters::Counters;
use crate::dice::{RolledDice, Seeded};
use crate::rules::{Shape, play};
use crate::{Rules, Task};

pub(crate) fn sample<R: Rules + 'static>(
    rules: Arc<R>,
    shape: Shape,
    seed: u32,
    span: Span,
) -> Task<Tally> {
    let mut counters = Counters::new(shape);
    let mut tally = Tally::default();
    let mut left = span;
    Task::in_slices(move |steps| {
        roll(&*rules, shape, seed, &mut left, steps, &mut counters)?;
        if left.count == 0 || counters.is_crowded() {
            let outcomes = counters.outcomes.iter_mut().map(std::mem::take).collect();
            let mut part = Tally::new(outcomes, counters.drain());
            Track::add_all(&mut part.tracks, counters.drain_tracks());
            part.breaks = std::mem::take(&mut counters.breaks);
            tally.merge(part);
        }
        Ok(if left.count == 0 { Poll::Ready(std::mem::take(&mut tally)) } else { Poll::Pending })
    })
}

/// The hot loop: static dispatch, no allocation and no text.
#[inline(never)]
fn roll<R: Rules>(
    rules: &R,
    shape: Shape,
    seed: u32,
    left: &mut Span,
    mut steps: u32,
    counters: &mut Counters<Count>,
) -> Result<(), Failure> {
    let mut state = rules.start();
    while left.count > 0 && steps > 0 {
        let trial = left.first;
        let mut dice = RolledDice(Seeded::new(seed, trial));
        rules.restart(&mut state);
        rules.seed_bots(&mut state, Seeded::for_bots(seed, trial));
        let counted = play(rules, shape, &mut state, &mut dice, |_, _| Ok(())).and_then(|ended| {
            steps = steps.saturating_sub(ended.steps.saturating_add(rules.extra_steps(&state)));
            let one = Count { trials: 1, first: trial };
            counters.count(rules, &state, (ended.outcome, ended.turn), one)
        });
        counted.map_err(|fault| fault.failure(Some(Pick::Trial(trial))))?;
        *left = Span { first: trial + 1, count: left.count - 1 };
    }
    Ok(())
}
