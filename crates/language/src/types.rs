//! What kind of value each term has, found by making equal the types that meet.

use std::collections::BTreeSet;

use crate::limits::MAX_OUTCOMES;
use crate::word::Word;

/// The most lists within lists that one type may have, all told.
const MAX_PARTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type(usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The items of a list that has had none yet.
    Unknown,
    /// What a function with no `return` gives.
    Nothing,
    Whole,
    /// A whole number will do for one.
    Fraction,
    Text,
    /// A whole number or a text: an item of a list such as `[3, 2, "eye"]`.
    Mixed,
    Unit,
    /// A dice input, before it is rolled.
    Dice,
    List(Type),
    /// A list of different kinds, such as `["Guard", 5]`.
    Row(Vec<Type>),
    Table(Type, Type),
}

impl Kind {
    /// Whether a value is one word, which equals another only if it is the same word.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Whole | Self::Text | Self::Mixed)
    }
    fn parts(&self) -> Vec<Type> {
        match self {
            Self::List(item) => vec![*item],
            Self::Row(items) => items.clone(),
            Self::Table(key, value) => vec![*key, *value],
            _ => vec![],
        }
    }
}

/// What is known of all the values of one type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    /// The texts or units that it may be, up to one more than a script may have outcomes.
    pub members: BTreeSet<Word>,
    /// It may be a number other than `True` or `False`.
    pub is_number: bool,
    pub is_changed: bool,
    pub is_drawn_from: bool,
    /// Something goes through its items in order.
    pub is_ordered: bool,
    /// The trial could go another way if its items were in another order.
    pub shows_order: bool,
    /// Something relies on the kind of its items.
    pub is_opened: bool,
}

impl Facts {
    fn add(&mut self, other: &Self) {
        let room = |members: &BTreeSet<Word>| members.len() <= MAX_OUTCOMES;
        for member in &other.members {
            if room(&self.members) {
                self.members.insert(*member);
            }
        }
        self.is_number |= other.is_number;
        self.is_changed |= other.is_changed;
        self.is_drawn_from |= other.is_drawn_from;
        self.is_ordered |= other.is_ordered;
        self.shows_order |= other.shows_order;
        self.is_opened |= other.is_opened;
    }
}

struct Node {
    parent: usize,
    size: usize,
    kind: Kind,
    facts: Facts,
}

#[derive(Default)]
pub struct Types {
    nodes: Vec<Node>,
    /// Values of the first type are stored in the second.
    flows: Vec<(Type, Type)>,
}

impl Types {
    pub fn fresh(&mut self, kind: Kind) -> Type {
        let parent = self.nodes.len();
        self.nodes.push(Node { parent, size: 1, kind, facts: Facts::default() });
        Type(parent)
    }

    pub fn number(&mut self) -> Type {
        let number = self.fresh(Kind::Whole);
        self.learn(number).is_number = true;
        number
    }

    pub fn one_of(&mut self, kind: Kind, members: impl IntoIterator<Item = Word>) -> Type {
        let ty = self.fresh(kind);
        let known = &mut self.learn(ty).members;
        known.clear();
        known.extend(members.into_iter().take(MAX_OUTCOMES + 1));
        ty
    }

    fn root(&self, Type(mut at): Type) -> usize {
        while self.nodes[at].parent != at {
            at = self.nodes[at].parent;
        }
        at
    }

    pub fn kind(&self, ty: Type) -> &Kind {
        &self.nodes[self.root(ty)].kind
    }

    /// Complete only after `settle`.
    pub fn facts(&self, ty: Type) -> &Facts {
        &self.nodes[self.root(ty)].facts
    }

    pub fn learn(&mut self, ty: Type) -> &mut Facts {
        let root = self.root(ty);
        &mut self.nodes[root].facts
    }

    pub fn is_truth(&self, ty: Type) -> bool {
        *self.kind(ty) == Kind::Whole && !self.facts(ty).is_number
    }

    /// The type and all that it holds. `None` if that is too much, as for a list within itself.
    pub fn parts(&self, ty: Type) -> Option<Vec<Type>> {
        let (mut parts, mut next) = (vec![ty], 0);
        while let Some(part) = parts.get(next) {
            parts.extend(self.kind(*part).parts());
            next += 1;
            if parts.len() > MAX_PARTS {
                return None;
            }
        }
        Some(parts)
    }

    /// Whether `unite` would work.
    pub fn are_alike(&self, first: Type, second: Type) -> bool {
        let (mut pairs, mut looks) = (vec![(first, second)], 0..MAX_PARTS);
        while let Some((first, second)) = pairs.pop() {
            let kinds = [first, second].map(|ty| self.kind(ty));
            let [ours, theirs] = kinds.map(Kind::parts);
            if kinds.contains(&&Kind::Unknown) {
                continue;
            }
            let is_same_kind = std::mem::discriminant(kinds[0]) == std::mem::discriminant(kinds[1]);
            if !is_same_kind || ours.len() != theirs.len() || looks.next().is_none() {
                return false;
            }
            pairs.extend(ours.into_iter().zip(theirs));
        }
        true
    }

    #[must_use]
    pub fn unite(&mut self, first: Type, second: Type) -> bool {
        let mut pairs = vec![(first, second)];
        while let Some((first, second)) = pairs.pop() {
            if !self.are_alike(first, second) {
                return false;
            }
            let [a, b] = [first, second].map(|ty| self.root(ty));
            let [lesser, greater] =
                if self.nodes[b].size < self.nodes[a].size { [b, a] } else { [a, b] };
            if lesser != greater {
                let Node { size, kind, facts, .. } = &self.nodes[lesser];
                let (size, kind, facts) = (*size, kind.clone(), facts.clone());
                self.nodes[lesser].parent = greater;
                let node = &mut self.nodes[greater];
                pairs.extend(kind.parts().into_iter().zip(node.kind.parts()));
                node.size += size;
                node.facts.add(&facts);
                if node.kind == Kind::Unknown {
                    node.kind = kind;
                }
            }
        }
        self.parts(first).is_some()
    }

    /// Lets a `place` hold a `value`. A list is shared, but of anything else the value learns nothing.
    #[must_use]
    pub fn store(&mut self, place: Type, value: Type) -> bool {
        let kind = self.kind(value).clone();
        if !kind.is_plain() && kind != Kind::Unit {
            return self.unite(place, value);
        }
        if (self.kind(place), &kind) == (&Kind::Fraction, &Kind::Whole) {
            return true;
        }
        let is_mixed = *self.kind(place) == Kind::Mixed && kind.is_plain();
        let copy = self.fresh(if is_mixed { Kind::Mixed } else { kind });
        *self.learn(copy) = self.facts(value).clone();
        self.flows.push((value, place));
        self.unite(place, copy)
    }

    /// A type for numbers and texts alike, if that is what these are.
    pub fn mixture(&mut self, types: &[Type]) -> Option<Type> {
        let mixed = self.fresh(Kind::Mixed);
        types.iter().all(|ty| self.kind(*ty).is_plain() && self.store(mixed, *ty)).then_some(mixed)
    }

    /// Makes a list one of numbers and texts alike, or a list of such lists. It is too late once
    /// something has relied on its items.
    pub fn mix(&mut self, list: Type) -> bool {
        let parts = match self.kind(list) {
            Kind::List(item) if *self.kind(*item) == Kind::Mixed => return true,
            kind @ (Kind::List(_) | Kind::Row(_)) if !self.facts(list).is_opened => kind.parts(),
            _ => return false,
        };
        let item = self.mixture(&parts).or_else(|| {
            parts
                .iter()
                .all(|part| self.mix(*part) && self.unite(parts[0], *part))
                .then(|| parts[0])
        });
        let root = self.root(list);
        item.map(|item| self.nodes[root].kind = Kind::List(item)).is_some()
    }

    /// A type that can hold each of these.
    pub fn common(&mut self, types: &[Type]) -> Option<Type> {
        if types.iter().any(|ty| *self.kind(*ty) == Kind::Mixed) {
            return self.mixture(types);
        }
        let first = types.iter().find(|ty| *self.kind(**ty) != Kind::Unknown);
        let is_number = |ty: &Type| matches!(self.kind(*ty), Kind::Whole | Kind::Fraction);
        let are_fractions =
            types.iter().all(is_number) && types.iter().any(|ty| *self.kind(*ty) == Kind::Fraction);
        if !are_fractions
            && first.is_some_and(|first| types.iter().any(|ty| !self.are_alike(*first, *ty)))
        {
            return None;
        }
        let common = self.fresh(if are_fractions { Kind::Fraction } else { Kind::Unknown });
        types.iter().all(|ty| self.store(common, *ty)).then_some(common)
    }

    /// Carries facts along every flow, since a loop may feed a place after it was read.
    pub fn settle(&mut self) {
        let mut flows =
            Vec::from_iter(self.flows.iter().map(|&(from, to)| (self.root(from), self.root(to))));
        flows.sort_unstable();
        flows.dedup();
        let mut due = BTreeSet::new();
        due.extend(flows.iter().map(|(from, _)| *from));
        while let Some(from) = due.pop_first() {
            let facts = self.nodes[from].facts.clone();
            let first = flows.partition_point(|flow| flow.0 < from);
            for &(_, to) in flows[first..].iter().take_while(|flow| flow.0 == from) {
                let known = &mut self.nodes[to].facts;
                let before = (known.members.len(), known.is_number);
                known.add(&facts);
                if before != (known.members.len(), known.is_number) {
                    due.insert(to);
                }
            }
        }
    }

    /// "a list of texts".
    pub fn describe(&self, ty: Type) -> String {
        let words = |kind: &Kind| match kind {
            Kind::Unknown => ["a value", "values"],
            Kind::Nothing => ["nothing", "nothing"],
            Kind::Whole => ["a whole number", "whole numbers"],
            Kind::Fraction => ["a fraction", "fractions"],
            Kind::Text => ["a text", "texts"],
            Kind::Mixed => ["a number or a text", "numbers and texts"],
            Kind::Unit => ["a unit", "units"],
            Kind::Dice => ["a dice input", "dice inputs"],
            Kind::List(_) => ["a list", "lists"],
            Kind::Row(_) => ["a list of mixed kinds", "lists of mixed kinds"],
            Kind::Table(..) => ["a table", "tables"],
        };
        match self.kind(ty) {
            Kind::List(item) if *self.kind(*item) != Kind::Unknown => {
                format!("a list of {}", words(self.kind(*item))[1])
            }
            kind => words(kind)[0].to_owned(),
        }
    }
}
