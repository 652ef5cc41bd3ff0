//! Some readings as a machine that is fed dice from the highest face down.
//!
//! Each form is a gate that passes runs of equal items on to the next. The machine's state is a few
//! numbers: the dice left in each handful, and what each gate must remember.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::forms::{Form, Handful};
use super::reading::Fold;
use super::{Answer, Pool, Reading};

/// Each value with how many there are of it.
type Runs = Vec<(i64, u32)>;

/// Where items go: into a gate by one of its sides, or into a reading's answer.
#[derive(Clone, Copy)]
enum Port {
    Gate(usize, usize),
    Answer(usize),
}

struct Gate<'a> {
    pool: &'a Pool,
    inputs: [usize; 2],
    output: Port,
    /// The first of its numbers in a state.
    slot: usize,
    /// The number that says whether its reading is closed.
    closed: usize,
    /// For each side of a zip: by value, the first that the pairs still to come cannot tell from it.
    stand_ins: [Vec<i64>; 2],
}

/// The numbers of a reading are whether it is closed, its answer so far, and then those that it forgets.
struct Outlet<'a> {
    reading: &'a Reading,
    root: usize,
    slots: Range<usize>,
}

/// Lists within a state are numbered, so that every state has the same width.
#[derive(Default)]
pub(super) struct Lists {
    all: IndexSet<Runs, FxBuildHasher>,
    scratch: Runs,
    pub(super) runs: usize,
}

impl Lists {
    /// The empty list is 0.
    fn get(&self, number: i64) -> &[(i64, u32)] {
        self.all.get_index((number as usize).wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    fn change(&mut self, number: &mut i64, change: impl FnOnce(&mut Runs)) {
        let mut runs = std::mem::take(&mut self.scratch);
        runs.clear();
        runs.extend_from_slice(self.get(*number));
        change(&mut runs);
        *number = self.number(&mut runs);
        self.scratch = runs;
    }

    fn number(&mut self, runs: &mut Runs) -> i64 {
        runs.retain(|(_, count)| *count > 0);
        runs.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        if runs.is_empty() {
            return 0;
        }
        let known = self.all.get_index_of(runs).unwrap_or_else(|| {
            self.runs += runs.len() + 4;
            self.all.insert_full(runs.clone()).0
        });
        known as i64 + 1
    }
}

#[derive(Default)]
pub(super) struct Automaton<'a> {
    /// A state starts with the number of dice that each has left.
    pub(super) handfuls: Vec<&'a Handful>,
    /// Each after its inputs.
    gates: Vec<Gate<'a>>,
    outlets: Vec<Outlet<'a>>,
    /// For each handful, the gates that it feeds. The fixed lists come last.
    sources: Vec<Vec<usize>>,
    /// The gates that act when a face is done.
    waiting: Vec<usize>,
    pub(super) width: usize,
}

impl<'a> Automaton<'a> {
    pub(super) fn new(readings: &'a [Reading]) -> Self {
        let all = readings.iter().fold(0, |all, reading| all | reading.pool.handfuls());
        let width = all.count_ones() as usize;
        let mut it = Self { width, sources: vec![vec![]; width + 1], ..Self::default() };
        for (nth, reading) in readings.iter().enumerate() {
            let start = it.width;
            it.width += if reading.fold == Fold::Straight { 4 } else { 2 };
            let root = it.add(&reading.pool, start);
            it.gates[root].output = Port::Answer(nth);
            it.outlets.push(Outlet { reading, root, slots: start..it.width });
        }
        it
    }

    fn add(&mut self, pool: &'a Pool, closed: usize) -> usize {
        let mut inputs = [0; 2];
        for (gate, input) in inputs.iter_mut().zip(&pool.0.inputs) {
            *gate = self.add(input, closed);
        }
        let (at, mut slot) = (self.gates.len(), self.width);
        for (side, input) in inputs.into_iter().enumerate().take(pool.0.inputs.len()) {
            self.gates[input].output = Port::Gate(at, side);
        }
        match &pool.0.form {
            Form::Dice(handful) => {
                let known = self.handfuls.iter().position(|known| known.id == handful.id);
                slot = known.unwrap_or(self.handfuls.len());
                self.handfuls.extend(known.is_none().then_some(handful));
                self.sources[slot].push(at);
            }
            Form::Fixed(_) => self.sources.iter_mut().last().into_iter().for_each(|it| it.push(at)),
            Form::Keep(_) => self.width += 1,
            Form::Groups | Form::Without | Form::Zip(_) => {
                self.width += 2;
                self.waiting.push(at);
            }
            Form::Sorted | Form::Reversed | Form::Map(_) | Form::Join => {}
        }
        let (output, stand_ins) = (Port::Answer(0), Default::default());
        self.gates.push(Gate { pool, inputs, output, slot, closed, stand_ins });
        at
    }

    pub(super) fn faces(&self) -> Vec<i64> {
        let sources = self.sources.iter().flatten().map(|gate| self.gates[*gate].pool.values());
        let mut faces = super::forms::descending(sources.flatten().copied().collect());
        faces.dedup();
        faces
    }

    pub(super) fn start(&self) -> Vec<i64> {
        let mut state = Vec::from_iter(self.handfuls.iter().map(|it| i64::from(it.count)));
        state.resize(self.width, 0);
        state
    }

    /// Some dice of a handful show this face.
    #[inline]
    pub(super) fn show(
        &self,
        state: &mut [i64],
        lists: &mut Lists,
        handful: usize,
        run: (i64, u32),
    ) {
        state[handful] -= i64::from(run.1);
        for gate in self.sources[handful].iter().map(|gate| &self.gates[*gate]) {
            if state[gate.closed] == 0 {
                self.push(state, lists, gate.output, run);
            }
        }
    }

    /// How many of a handful's dice on this face fill all that they go to.
    pub(super) fn enough(&self, state: &[i64], handful: usize, face: i64) -> u32 {
        let sources = self.sources[handful].iter().map(|gate| &self.gates[*gate]);
        let open = sources.filter(|gate| state[gate.closed] == 0);
        open.map(|gate| self.room(state, gate.output, face)).max().unwrap_or(0)
    }

    /// How many items of one value can make a difference at a port.
    fn room(&self, state: &[i64], port: Port, value: i64) -> u32 {
        let gate = match port {
            Port::Gate(gate, _) => &self.gates[gate],
            Port::Answer(outlet) => match self.outlets[outlet].reading.fold {
                Fold::Top(wanted) => return wanted,
                Fold::Sum | Fold::Straight => return u32::MAX,
            },
        };
        match &gate.pool.0.form {
            Form::Keep(places) => places.end - state[gate.slot] as u32,
            Form::Map(table) => table[gate.pool.0.inputs[0].place_of(value)]
                .map_or(0, |new| self.room(state, gate.output, new)),
            Form::Sorted | Form::Reversed | Form::Join => self.room(state, gate.output, value),
            _ => u32::MAX,
        }
    }

    pub(super) fn show_fixed(&self, state: &mut [i64], lists: &mut Lists, face: i64) {
        for gate in self.sources[self.handfuls.len()].iter().map(|gate| &self.gates[*gate]) {
            if let (Form::Fixed(items), 0) = (&gate.pool.0.form, state[gate.closed]) {
                let count = items.iter().filter(|item| **item == face).count();
                self.push(state, lists, gate.output, (face, count as u32));
            }
        }
    }

    fn push(&self, state: &mut [i64], lists: &mut Lists, mut port: Port, run: (i64, u32)) {
        let (mut value, mut count) = run;
        while count > 0 {
            let (gate, side) = match port {
                Port::Gate(gate, side) => (&self.gates[gate], side),
                Port::Answer(outlet) => {
                    return self.outlets[outlet].take(state, lists, (value, count));
                }
            };
            match &gate.pool.0.form {
                Form::Keep(places) => {
                    let (first, past) = (state[gate.slot] as u32, state[gate.slot] as u32 + count);
                    count = past.min(places.end).saturating_sub(first.max(places.start));
                    state[gate.slot] = past.min(places.end).into();
                }
                Form::Map(table) => match table[gate.pool.0.inputs[0].place_of(value)] {
                    Some(new) => value = new,
                    None => return,
                },
                Form::Groups | Form::Without => return state[gate.slot + side] += i64::from(count),
                Form::Zip(table) => {
                    return self.pair_off(state, lists, (gate, table), side, (value, count));
                }
                Form::Dice(_) | Form::Fixed(_) | Form::Sorted | Form::Reversed | Form::Join => {}
            }
            port = gate.output;
        }
    }

    /// A zip remembers the items that wait for a partner, and then which side they are of.
    fn pair_off(
        &self,
        state: &mut [i64],
        lists: &mut Lists,
        (gate, table): (&Gate, &[Option<i64>]),
        side: usize,
        (value, mut left): (i64, u32),
    ) {
        let [first, second] = [0, 1].map(|side| &gate.pool.0.inputs[side]);
        while let Some(&(partner, waiting)) = lists.get(state[gate.slot]).first()
            && left > 0
            && state[gate.slot + 1] != side as i64
        {
            let (pairs, (a, b)) =
                (left.min(waiting), if side == 0 { (value, partner) } else { (partner, value) });
            lists.change(&mut state[gate.slot], |queue| queue[0].1 -= pairs);
            left -= pairs;
            if let Some(result) =
                table[first.place_of(a) * second.values().len() + second.place_of(b)]
            {
                self.push(state, lists, gate.output, (result, pairs));
            }
        }
        if left > 0 {
            lists.change(&mut state[gate.slot], |queue| queue.push((value, left)));
            state[gate.slot + 1] = side as i64;
        } else if state[gate.slot] == 0 {
            state[gate.slot + 1] = 0;
        }
    }

    /// Call it before a face's dice are shown. Returns how many cells of tables it looked at.
    pub(super) fn turn_to(&mut self, face: i64) -> usize {
        let mut cells = 0;
        for gate in &mut self.gates {
            let (Form::Zip(table), pools) = (&gate.pool.0.form, &gate.pool.0.inputs) else {
                continue;
            };
            let strides = [pools[1].values().len(), 1];
            for (side, stand_ins) in gate.stand_ins.iter_mut().enumerate() {
                let (values, partners) = (pools[side].values(), &pools[1 - side]);
                let later = values_below(partners, face);
                let mut rows = IndexSet::<Runs, FxBuildHasher>::default();
                let mut firsts = vec![];
                let stand_in = |(at, value): (usize, &i64)| {
                    let cell = |it: &i64| {
                        table[at * strides[side] + partners.place_of(*it) * strides[1 - side]]
                    };
                    let row =
                        later.iter().map(cell).map(|it| (it.unwrap_or(0), u32::from(it.is_some())));
                    let (class, is_new) = rows.insert_full(row.collect());
                    firsts.extend(is_new.then_some(*value));
                    firsts[class]
                };
                *stand_ins = values.iter().enumerate().map(stand_in).collect();
                cells += values.len() * later.len();
            }
        }
        cells
    }

    /// Whether a face that no die shows leaves every state as it was.
    pub(super) fn skips_faces(&self) -> bool {
        self.waiting.is_empty()
            && self.sources[self.handfuls.len()].is_empty()
            && self.outlets.iter().all(|it| it.reading.fold != Fold::Straight)
    }

    /// Every die that shows this face has been seen.
    #[inline]
    pub(super) fn end_face(&self, state: &mut [i64], lists: &mut Lists, face: i64) {
        for gate in self.waiting.iter().map(|gate| &self.gates[*gate]) {
            let ([first, second], input) =
                ([state[gate.slot], state[gate.slot + 1]], &gate.pool.0.inputs);
            let run = match gate.pool.0.form {
                Form::Zip(_) if first != 0 => {
                    let (pool, stand_ins) =
                        (&input[second as usize], &gate.stand_ins[second as usize]);
                    lists.change(&mut state[gate.slot], |queue| {
                        queue
                            .iter_mut()
                            .for_each(|(value, _)| *value = stand_ins[pool.place_of(*value)])
                    });
                    continue;
                }
                Form::Groups if first > 0 => (input[0].group_of(first as u32, face), 1),
                _ => (face, (first - second).max(0) as u32),
            };
            state[gate.slot..][..2].fill(0);
            self.push(state, lists, gate.output, run);
        }
        for outlet in self.outlets.iter().filter(|it| it.reading.fold == Fold::Straight) {
            let run = &mut state[outlet.slots.start + 2..][..2];
            if run[1] != face {
                run.fill(0);
            }
        }
    }

    /// Forgets all but the answer of each reading that no later die can change, and the dice that only those read.
    /// Returns whether that is all of them, as it is after the last face.
    #[inline]
    pub(super) fn close(&self, state: &mut [i64], lists: &Lists, face: i64) -> bool {
        let (mut needed, mut has_closed, mut is_done) = (0, false, true);
        for outlet in &self.outlets {
            let start = outlet.slots.start;
            if state[start] != 0 {
                continue;
            }
            if outlet.is_full(state, lists) || self.is_spent(state, outlet.root, face) {
                state[start + 2..outlet.slots.end].fill(0);
                (state[start], has_closed) = (1, true);
            } else {
                (needed, is_done) = (needed | outlet.reading.pool.handfuls(), false);
            }
        }
        if has_closed {
            let left = state.iter_mut().zip(&self.handfuls);
            left.filter(|(_, it)| needed >> it.id & 1 == 0).for_each(|(left, _)| *left = 0);
        }
        is_done
    }

    /// Whether a gate will pass nothing more on.
    fn is_spent(&self, state: &[i64], gate: usize, face: i64) -> bool {
        let Gate { pool, inputs, slot, .. } = self.gates[gate];
        let input = |side: usize| self.is_spent(state, inputs[side], face);
        match &pool.0.form {
            Form::Dice(_) => state[slot] == 0,
            Form::Fixed(_) => pool.values().last().is_none_or(|lowest| *lowest >= face),
            Form::Keep(places) => state[slot] >= places.end.into() || input(0),
            Form::Sorted | Form::Reversed | Form::Map(_) => input(0),
            Form::Join => input(0) && input(1),
            Form::Groups | Form::Without => state[slot] == 0 && input(0),
            Form::Zip(_) => (0..2)
                .any(|side| (state[slot] == 0 || state[slot + 1] != side as i64) && input(side)),
        }
    }

    pub(super) fn answers(&self, state: &[i64], lists: &Lists) -> Vec<Answer> {
        let answer = |outlet: &Outlet| match (outlet.reading.fold, state[outlet.slots.start + 1]) {
            (Fold::Top(1), rank) => {
                let values = outlet.reading.pool.values();
                values[values.len() - rank as usize..].iter().copied().take(1).collect()
            }
            (Fold::Top(_), list) => {
                let items =
                    |(value, count): &(i64, u32)| std::iter::repeat_n(*value, *count as usize);
                Vec::from_iter(lists.get(list).iter().flat_map(items)).into()
            }
            (_, number) => Answer::from([number]),
        };
        self.outlets.iter().map(answer).collect()
    }
}

/// All that a pool may still pass on once this face is done.
fn values_below(pool: &Pool, face: i64) -> Vec<i64> {
    let input = |side: usize| &pool.0.inputs[side];
    match &pool.0.form {
        _ if pool.is_aligned() => pool.values().iter().copied().filter(|it| *it < face).collect(),
        Form::Sorted | Form::Keep(_) => values_below(input(0), face),
        Form::Map(table) => {
            let later = values_below(input(0), face).into_iter();
            later.filter_map(|value| table[input(0).place_of(value)]).collect()
        }
        _ => pool.values().to_vec(),
    }
}

impl Outlet<'_> {
    #[inline]
    fn take(&self, state: &mut [i64], lists: &mut Lists, (value, count): (i64, u32)) {
        let own = &mut state[self.slots.start + 1..];
        match self.reading.fold {
            Fold::Sum => own[0] += value * i64::from(count),
            // One item needs no list: it is kept as its place among the values, from the lowest.
            Fold::Top(1) => {
                let pool = &self.reading.pool;
                own[0] = own[0].max((pool.values().len() - pool.place_of(value)) as i64);
            }
            Fold::Top(mut room) => lists.change(&mut own[0], |runs| {
                runs.insert(runs.partition_point(|(other, _)| *other > value), (value, count));
                for (_, count) in runs {
                    *count = room.min(*count);
                    room -= *count;
                }
            }),
            // The longest run, the run so far, and the face at its end.
            Fold::Straight if own[1] > 0 && own[2] == value => {}
            Fold::Straight => {
                own[1] = if own[2] == value + 1 { own[1] + 1 } else { 1 };
                (own[0], own[2]) = (own[0].max(own[1]), value);
            }
        }
    }

    #[inline]
    fn is_full(&self, state: &[i64], lists: &Lists) -> bool {
        let (Fold::Top(wanted), pool) = (self.reading.fold, &self.reading.pool) else {
            return false;
        };
        let own = state[self.slots.start + 1];
        if wanted == 1 {
            return own > 0 && (pool.is_descending() || own == pool.values().len() as i64);
        }
        let runs = lists.get(own);
        runs.iter().map(|(_, count)| count).sum::<u32>() == wanted
            && (pool.is_descending() || runs.last().map(|(it, _)| it) == pool.values().first())
    }
}
