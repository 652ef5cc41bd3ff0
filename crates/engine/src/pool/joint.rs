//! The joint distribution of some readings, by dynamic programming over the faces.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Lists};
use super::{Answer, Reading};
use crate::binomial::Binomial;

/// A way to fall that is less likely than this is not followed.
const FLOOR: f64 = 1e-22;
/// This cannot pause, so it is held to about a second.
const MAX_MOVES: usize = 12_000_000;
/// With 8 bytes to a number and 16 to a run, these keep it within about 100 MB.
const MAX_NUMBERS: usize = 2_000_000;
const MAX_RUNS: usize = 2_000_000;

/// The states that the dice so far can have led to.
#[derive(Default)]
struct Layer {
    numbers: Vec<i64>,
    chances: Vec<f64>,
    /// Each state's place, with its hash, which is quicker to compare and to move than the state.
    places: HashTable<(u32, u32)>,
    /// For each: a state of the layer before, and how many dice led from it to here.
    ways: Vec<(u32, u32)>,
}

impl Layer {
    fn clear(&mut self) {
        self.numbers.clear();
        self.chances.clear();
        self.places.clear();
        self.ways.clear();
    }
    #[inline]
    fn add(&mut self, state: &[i64], chance: f64, way: (u32, u32)) {
        let mix = |hash: u64, number: &i64| {
            (hash.rotate_left(23) ^ *number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = (state.iter().fold(0, mix) >> 32) as u32;
        let wide = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |&(other, place): &(u32, u32)| {
            other == hash
                && self.numbers[place as usize * state.len()..]
                    .iter()
                    .zip(state)
                    .all(|(a, b)| a == b)
        };
        match self.places.entry(wide(hash), is_it, |(hash, _)| wide(*hash)) {
            Entry::Occupied(old) => self.chances[old.get().1 as usize] += chance,
            Entry::Vacant(new) => {
                new.insert((hash, self.chances.len() as u32));
                self.numbers.extend_from_slice(state);
                self.chances.push(chance);
                self.ways.push(way);
            }
        }
    }
}

/// One handful's dice were shared between a face and those below it.
struct Step {
    handful: Option<usize>,
    face: i64,
    ways: Vec<(u32, u32)>,
}

struct Walk<'a> {
    automaton: Automaton<'a>,
    lists: Lists,
    layer: Layer,
    /// The layer before, kept for its room.
    next: Layer,
    /// The states that no later die can change, and the step that first led to each.
    done: Layer,
    done_in: Vec<usize>,
    skipped: f64,
    moves: usize,
    trail: Vec<Step>,
}

impl<'a> Walk<'a> {
    /// `None` if it is too much work.
    fn through(readings: &'a [Reading], keeps_trail: bool) -> Option<Self> {
        let (automaton, (lists, layer, next, done, done_in, skipped, moves, trail)) =
            (Automaton::new(readings), Default::default());
        let mut walk = Self { automaton, lists, layer, next, done, done_in, skipped, moves, trail };
        walk.layer.add(&walk.automaton.start(), 1.0, (0, 0));
        let mut shares = Vec::from_iter(walk.automaton.handfuls.iter().map(|it| shares(&it.faces)));
        for face in walk.automaton.faces() {
            walk.moves += walk.automaton.turn_to(face) / 4;
            let showing = shares.iter_mut().enumerate().filter_map(|(handful, shares)| {
                shares.pop_if(|(next, _)| *next == face).map(|(_, share)| Some((handful, share)))
            });
            let mut showing = Vec::from_iter(showing);
            showing.resize(showing.len().max(1), None);
            for (nth, dice) in showing.iter().enumerate() {
                walk.step(face, *dice, [nth == 0, nth + 1 == showing.len()])?;
                walk.done_in.resize(walk.done.chances.len(), walk.trail.len());
                let step =
                    || Step { handful: dice.map(|it| it.0), face, ways: walk.layer.ways.clone() };
                walk.trail.extend(keeps_trail.then(step));
            }
        }
        Some(walk)
    }

    fn step(
        &mut self,
        face: i64,
        dice: Option<(usize, f64)>,
        [is_first, is_last]: [bool; 2],
    ) -> Option<()> {
        let Self { automaton, lists, layer, next, done, skipped, moves, .. } = self;
        if layer.chances.is_empty() {
            return Some(());
        }
        let (mut state, skips_faces) =
            (vec![0; automaton.width], automaton.skips_faces() && *moves > 0);
        next.clear();
        let most = dice.map_or(0, |(handful, _)| automaton.handfuls[handful].count as usize);
        let mut binomials = vec![vec![]; most + 1];
        let before = layer.numbers.chunks_exact_mut(automaton.width).zip(&layer.chances);
        for (from, (before, chance)) in (0..).zip(before) {
            if is_first {
                automaton.show_fixed(before, lists, face);
            }
            let (left, share) =
                dice.map_or((0, 0.0), |(handful, share)| (before[handful] as u32, share));
            let counts = &mut binomials[left as usize];
            if counts.is_empty() && left > 0 && share < 1.0 {
                counts.reserve(left as usize + 1);
                Binomial::new(left, share).list(counts);
            } else if counts.is_empty() {
                counts.push((left.into(), 1.0));
            }
            let enough = dice.map_or(0, |(handful, _)| automaton.enough(before, handful, face));
            for (nth, &(count, p)) in counts.iter().enumerate() {
                if chance * p < FLOOR {
                    *skipped += chance * p;
                    continue;
                }
                *moves += 1;
                if count == 0 && skips_faces {
                    next.add(before, chance * p, (from, 0));
                    continue;
                }
                state.iter_mut().zip(&*before).for_each(|(ours, theirs)| *ours = *theirs);
                if let Some((handful, _)) = dice.filter(|_| count > 0) {
                    automaton.show(&mut state, lists, handful, (face, count as u32));
                }
                if is_last {
                    automaton.end_face(&mut state, lists, face);
                }
                let way = (from, count as u32);
                if !automaton.close(&mut state, lists, face) {
                    next.add(&state, chance * p, way);
                } else if count < enough.into() {
                    done.add(&state, chance * p, way);
                } else {
                    // Any more dice would end in the same way.
                    let tail: f64 = counts[nth..].iter().map(|(_, p)| p).sum();
                    done.add(&state, chance * tail, way);
                    break;
                }
            }
            if *moves > MAX_MOVES
                || next.numbers.len() + done.numbers.len() > MAX_NUMBERS
                || lists.runs > MAX_RUNS
            {
                return None;
            }
        }
        std::mem::swap(layer, next);
        Some(())
    }

    fn endings(&self) -> impl Iterator<Item = (Vec<Answer>, f64)> {
        let states = self.done.numbers.chunks_exact(self.automaton.width);
        let answers = states.map(|state| self.automaton.answers(state, &self.lists));
        answers.zip(self.done.chances.iter().copied())
    }
}

/// Each face, lowest first, with its share of the chance of itself and those below.
fn shares(faces: &[(i64, u64)]) -> Vec<(i64, f64)> {
    let mut below = 0.0;
    let share = |&(face, chance): &(i64, u64)| {
        let (p, most) = (f64::from_bits(chance), if below == 0.0 { 1.0 } else { 1f64.next_down() });
        below += p;
        (face, (p / below).min(most))
    };
    faces.iter().rev().map(share).collect()
}

pub(crate) struct Joint {
    /// By the answers to all but the last reading: the answers to the last, with their joint chances.
    pub(crate) given: FxHashMap<Vec<Answer>, Vec<(Answer, f64)>>,
    /// The chance of the ways that were too unlikely to follow.
    pub(crate) skipped: f64,
    pub(crate) moves: usize,
    pub(crate) bytes: usize,
}

impl Joint {
    /// `None` if it is too much work.
    pub(crate) fn of(readings: &[Reading]) -> Option<Self> {
        let walk = Walk::through(readings, false)?;
        let (mut given, mut bytes) = (FxHashMap::<_, Vec<_>>::default(), 128);
        for (mut answers, chance) in walk.endings() {
            bytes += answers.iter().map(|answer| 40 + size_of_val(&**answer)).sum::<usize>();
            let last = answers.pop()?;
            given.entry(answers).or_default().push((last, chance));
        }
        Some(Self { given, skipped: walk.skipped, moves: walk.moves, bytes })
    }
}

/// The dice of each handful, by its id, in one throw that has these answers.
pub(crate) fn throw_that_gives(
    readings: &[Reading],
    answers: &[Answer],
) -> Option<Vec<(u32, Vec<i64>)>> {
    let walk = Walk::through(readings, true)?;
    let ending = walk.endings().position(|(found, _)| found == answers)?;
    let (mut state, last) = (ending, walk.done_in[ending]);
    let mut hands = vec![vec![]; walk.automaton.handfuls.len()];
    for (nth, Step { handful, face, ways }) in walk.trail[..=last].iter().enumerate().rev() {
        let (from, count) = if nth == last { walk.done.ways[ending] } else { ways[state] };
        handful.iter().for_each(|at| hands[*at].extend(std::iter::repeat_n(*face, count as usize)));
        state = from as usize;
    }
    // The dice that no reading waited for can be on any face that had not been reached.
    let filled = walk.automaton.handfuls.iter().zip(hands).map(|(handful, mut hand)| {
        hand.resize(handful.count as usize, handful.faces.last().map_or(0, |(face, _)| *face));
        (handful.id, hand)
    });
    Some(filled.collect())
}
