//! A list of hidden dice, as the steps that made it.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

/// A group is one number: its size above these bits, and its face's place from the lowest within them.
const GROUP_BITS: u32 = 24;

/// Dice of one kind that were rolled together.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Handful {
    /// Below 64, and unlike that of any other handful that can still be read.
    pub(crate) id: u32,
    pub(crate) count: u32,
    /// Highest first, each with the bits of its chance.
    pub(crate) faces: Vec<(i64, u64)>,
}

type Seen<'a, E> = dyn FnMut(&Pool) -> Result<Option<Vec<i64>>, E> + 'a;

/// What each of a pool's `values` becomes. `None` drops the item.
pub(super) type Table = Vec<Option<i64>>;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Form {
    Dice(Handful),
    Fixed(Vec<i64>),
    Sorted,
    Reversed,
    Keep(Range<u32>),
    Map(Table),
    Groups,
    Join,
    Without,
    /// A row for each value of the first pool.
    Zip(Table),
}

#[derive(PartialEq, Eq)]
pub(super) struct Node {
    hash: u64,
    pub(super) form: Form,
    pub(super) inputs: Vec<Pool>,
    handfuls: u64,
    size: usize,
    values: Arc<[i64]>,
    lengths: RangeInclusive<u32>,
    order: Order,
}

/// The solver meets a pool's items face by face, which need not be their order in the list.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Order {
    /// The list is highest first.
    is_sorted: bool,
    /// The items are met in the list's order.
    is_streamed: bool,
    /// They are met highest first.
    is_descending: bool,
    /// Each is met at the face that equals it.
    is_aligned: bool,
}

impl Order {
    const NONE: Self =
        Self { is_sorted: false, is_streamed: false, is_descending: false, is_aligned: false };

    fn by_face(is_sorted: bool) -> Self {
        Self { is_sorted, is_streamed: is_sorted, is_descending: true, is_aligned: true }
    }
}

/// A list of dice. A form that gives an `Option` gives `None` where it cannot be followed face by face.
#[derive(Clone, PartialEq, Eq)]
pub struct Pool(pub(super) Arc<Node>);

impl Hash for Pool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

/// Sorts a list highest first.
pub(super) fn descending(mut items: Vec<i64>) -> Vec<i64> {
    items.sort_unstable();
    items.reverse();
    items
}

fn distinct(items: Vec<i64>) -> Arc<[i64]> {
    let mut values = descending(items);
    values.dedup();
    values.into()
}

impl Pool {
    #[inline(never)]
    fn new(
        form: Form,
        inputs: &[&Self],
        values: Arc<[i64]>,
        lengths: RangeInclusive<u32>,
        mut order: Order,
    ) -> Self {
        if values.len() <= 1 {
            order = Order { is_aligned: order.is_aligned, ..Order::by_face(true) };
        }
        let own = if let Form::Dice(handful) = &form { 1 << handful.id } else { 0 };
        Self(Arc::new(Node {
            hash: FxBuildHasher.hash_one((&form, inputs)),
            handfuls: inputs.iter().fold(own, |all, input| all | input.handfuls()),
            size: 1 + inputs.iter().map(|input| input.size()).sum::<usize>(),
            inputs: inputs.iter().copied().cloned().collect(),
            form,
            values,
            lengths,
            order,
        }))
    }

    /// `chances` are those of one die, lowest first.
    pub(crate) fn hidden(id: u32, count: u32, chances: &[(i64, f64)]) -> Self {
        let faces = chances.iter().rev().filter(|(_, p)| *p > 0.0);
        let faces = Vec::from_iter(faces.map(|(face, p)| (*face, p.to_bits())));
        let values = faces.iter().map(|(face, _)| *face).collect();
        let dice = Form::Dice(Handful { id, count, faces });
        Self::new(dice, &[], values, count..=count, Order::by_face(true))
    }

    /// Items that are in plain sight.
    pub fn fixed(items: Vec<i64>) -> Self {
        let (length, is_sorted) = (items.len() as u32, items.is_sorted_by(|a, b| a >= b));
        let form = Form::Fixed(items.clone());
        Self::new(form, &[], distinct(items), length..=length, Order::by_face(is_sorted))
    }

    /// Its items, if it was made by `fixed`, as a pool of dice that were really rolled is.
    pub fn in_plain_sight(&self) -> Option<&[i64]> {
        if let Form::Fixed(items) = &self.0.form { Some(items) } else { None }
    }

    /// A bit for the id of each handful in it.
    pub fn handfuls(&self) -> u64 {
        self.0.handfuls
    }

    /// How many forms it is made of.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// All that an item may be, highest first.
    pub fn values(&self) -> &[i64] {
        &self.0.values
    }

    pub fn lengths(&self) -> &RangeInclusive<u32> {
        &self.0.lengths
    }

    pub fn is_sorted(&self) -> bool {
        self.0.order.is_sorted
    }

    pub(super) fn is_descending(&self) -> bool {
        self.0.order.is_descending
    }

    pub(super) fn is_aligned(&self) -> bool {
        self.0.order.is_aligned
    }

    /// The place in `values` of one of them.
    #[inline]
    pub(super) fn place_of(&self, value: i64) -> usize {
        // Most dice have no gaps between their faces.
        let values = self.values();
        let guess = values[0].wrapping_sub(value) as usize;
        if values.get(guess) == Some(&value) {
            guess
        } else {
            values.partition_point(|other| *other > value)
        }
    }

    pub(crate) fn as_handful(&self) -> Option<&Handful> {
        if let Form::Dice(handful) = &self.0.form { Some(handful) } else { None }
    }

    /// The pool that this is the reverse of.
    pub fn backwards(&self) -> Option<&Self> {
        self.0.inputs.first().filter(|_| self.0.form == Form::Reversed)
    }

    fn reordered(&self, form: Form, is_sorted: bool) -> Self {
        let order =
            Order { is_sorted, is_streamed: is_sorted && self.is_descending(), ..self.0.order };
        Self::new(form, &[self], self.0.values.clone(), self.lengths().clone(), order)
    }

    /// Highest first.
    pub fn sorted(&self) -> Self {
        match self.backwards().unwrap_or(self) {
            pool if pool.is_sorted() => pool.clone(),
            pool => pool.reordered(Form::Sorted, true),
        }
    }

    pub fn reversed(&self) -> Self {
        self.backwards().cloned().unwrap_or_else(|| self.reordered(Form::Reversed, false))
    }

    /// The items at these places, counting from 0.
    pub fn keep(&self, places: Range<u32>) -> Option<Self> {
        let kept = |length: &u32| places.end.min(*length).saturating_sub(places.start);
        let lengths = kept(self.lengths().start())..=kept(self.lengths().end());
        let (values, order) = (self.0.values.clone(), self.0.order);
        order.is_streamed.then(|| Self::new(Form::Keep(places), &[self], values, lengths, order))
    }

    /// Changes each item, or drops it where `change` gives `None`.
    pub fn map(&self, mut change: impl FnMut(i64) -> Option<i64>) -> Self {
        self.map_by(self.values().iter().map(|value| change(*value)).collect())
    }

    /// The same, with what each of its `values` becomes.
    pub fn map_by(&self, table: Vec<Option<i64>>) -> Self {
        if let Some(pool) = self.backwards() {
            return pool.map_by(table).reversed();
        }
        let values = Vec::from_iter(table.iter().flatten().copied());
        let keeps_order = values.is_sorted_by(|a, b| a >= b);
        let is_a_filter =
            table.iter().zip(self.values()).all(|(new, old)| new.is_none_or(|new| new == *old));
        let order = Order {
            is_sorted: self.is_sorted() && keeps_order,
            is_descending: self.is_descending() && keeps_order,
            is_aligned: self.is_aligned() && is_a_filter,
            ..self.0.order
        };
        let least = if values.len() == table.len() { *self.lengths().start() } else { 0 };
        Self::new(Form::Map(table), &[self], distinct(values), least..=*self.lengths().end(), order)
    }

    pub fn join(&self, other: &Self) -> Self {
        let (ours, theirs) = (self.lengths(), other.lengths());
        let lengths = ours.start() + theirs.start()..=ours.end() + theirs.end();
        let is_aligned = self.is_aligned() && other.is_aligned();
        let order = if is_aligned { Order::by_face(false) } else { Order::NONE };
        let values = distinct([self.values(), other.values()].concat());
        Self::new(Form::Join, &[self, other], values, lengths, order)
    }

    /// Each item of `other` takes away the first that equals it.
    pub fn without(&self, other: &Self) -> Option<Self> {
        let least = self.lengths().start().saturating_sub(*other.lengths().end());
        let (lengths, order) = (least..=*self.lengths().end(), Order::by_face(self.is_sorted()));
        (self.is_aligned() && other.is_aligned()).then(|| {
            Self::new(Form::Without, &[self, other], self.0.values.clone(), lengths, order)
        })
    }

    /// What each pair comes to. `table` has a row for each of our `values`, and a column for each of theirs.
    pub fn zip(&self, other: &Self, table: Vec<Option<i64>>) -> Option<Self> {
        let values = Vec::from_iter(table.iter().flatten().copied());
        let least = *self.lengths().start().min(other.lengths().start());
        let least = if values.len() == table.len() { least } else { 0 };
        let lengths = least..=*self.lengths().end().min(other.lengths().end());
        let order = Order { is_streamed: true, ..Order::NONE };
        self.can_pair_with(other)
            .then(|| Self::new(Form::Zip(table), &[self, other], distinct(values), lengths, order))
    }

    pub fn can_pair_with(&self, other: &Self) -> bool {
        self.0.order.is_streamed && other.0.order.is_streamed
    }

    /// An item for each face that is there, the largest group first. `group` says what one stands for.
    pub fn groups(&self) -> Option<Self> {
        let (most, faces) = (*self.lengths().end(), self.values());
        let values =
            (1..=most).flat_map(|size| faces.iter().map(move |it| self.group_of(size, *it)));
        let lengths = 1.min(*self.lengths().start())..=most.min(faces.len() as u32);
        let order = Order { is_sorted: true, ..Order::NONE };
        self.is_aligned()
            .then(|| Self::new(Form::Groups, &[self], distinct(values.collect()), lengths, order))
    }

    pub(super) fn group_of(&self, size: u32, face: i64) -> i64 {
        i64::from(size) << GROUP_BITS | (self.values().len() - 1 - self.place_of(face)) as i64
    }

    /// The size and the face of an item of this pool's `groups`.
    pub fn group(&self, item: i64) -> [i64; 2] {
        let place = (item & ((1 << GROUP_BITS) - 1)) as usize;
        [item >> GROUP_BITS, self.values()[self.values().len() - 1 - place]]
    }

    /// The list itself. `seen` may give any part of it that is known, and must give the dice.
    pub fn items<E>(&self, seen: &mut Seen<E>) -> Result<Vec<i64>, E> {
        if let Some(items) = seen(self)? {
            return Ok(items);
        }
        let mut lists = [vec![], vec![]];
        for (list, input) in lists.iter_mut().zip(&self.0.inputs) {
            *list = input.items(seen)?;
        }
        Ok(self.made_of(lists))
    }

    fn made_of(&self, [mut first, second]: [Vec<i64>; 2]) -> Vec<i64> {
        let inputs = &self.0.inputs;
        match &self.0.form {
            Form::Dice(_) => first,
            Form::Fixed(items) => items.clone(),
            Form::Sorted => descending(first),
            Form::Reversed => first.into_iter().rev().collect(),
            Form::Keep(places) => {
                first.into_iter().take(places.end as usize).skip(places.start as usize).collect()
            }
            Form::Map(table) => {
                first.into_iter().filter_map(|item| table[inputs[0].place_of(item)]).collect()
            }
            Form::Groups => {
                let group = |same: &[i64]| inputs[0].group_of(same.len() as u32, same[0]);
                descending(descending(first).chunk_by(PartialEq::eq).map(group).collect())
            }
            Form::Join => [first, second].concat(),
            Form::Without => {
                for item in second {
                    first.iter().position(|ours| *ours == item).map(|at| first.remove(at));
                }
                first
            }
            Form::Zip(table) => {
                let cell = |(a, b)| {
                    inputs[0].place_of(a) * inputs[1].values().len() + inputs[1].place_of(b)
                };
                first.into_iter().zip(second).filter_map(|pair| table[cell(pair)]).collect()
            }
        }
    }
}
