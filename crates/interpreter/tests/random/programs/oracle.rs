//! Brute force: walks a program's tree once for every way that the dice can fall, and merges nothing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::grammar::{Node, Position};

const MOST_PATHS: usize = 2000;
const MOST_ITEMS: usize = 40;
const LARGEST: i64 = 10_000;

/// The chance of each outcome with each set of measures.
pub(crate) type Endings = BTreeMap<(&'static str, Vec<(&'static str, i64)>), f64>;

pub(crate) enum Verdict {
    Ends(Endings),
    Fails,
    TooLarge,
}

pub(crate) enum Exit {
    Break,
    Continue,
    Return(i64),
    End(&'static str),
    Fault,
    TooLarge,
}

pub(crate) type List = Rc<RefCell<Vec<Value>>>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    Nothing,
    Number(i64),
    /// The second is positive.
    Fraction(i64, i64),
    Text(&'static str),
    Unit(usize),
    List(List),
}

pub(crate) type Worked<T = Value> = Result<T, Exit>;

impl Value {
    pub(crate) fn number(&self) -> i64 {
        if let Self::Number(number) = self { *number } else { panic!("not a number") }
    }

    pub(crate) fn list(&self) -> List {
        if let Self::List(list) = self { list.clone() } else { panic!("not a list") }
    }

    pub(crate) fn unit(&self) -> usize {
        if let Self::Unit(unit) = self { *unit } else { panic!("not a unit") }
    }
}

pub(crate) fn number(number: impl Into<i64>) -> Worked {
    let number = number.into();
    if number.abs() > LARGEST { Err(Exit::TooLarge) } else { Ok(Value::Number(number)) }
}

pub(crate) fn fraction(over: i64, under: i64) -> Worked {
    number(over).and(number(under))?;
    if under == 0 {
        Err(Exit::Fault)
    } else {
        Ok(Value::Fraction(over * under.signum(), under.abs()))
    }
}

pub(crate) fn floor(over: i64, under: i64) -> Worked<i64> {
    (over * under.signum()).checked_div_euclid(under.abs()).ok_or(Exit::Fault)
}

pub(crate) fn list(items: impl IntoIterator<Item = Value>) -> Worked {
    let items = Vec::from_iter(items.into_iter().take(MOST_ITEMS + 1));
    if items.len() > MOST_ITEMS {
        Err(Exit::TooLarge)
    } else {
        Ok(Value::List(Rc::new(items.into())))
    }
}

pub(crate) fn numbers(items: &[i64]) -> Value {
    Value::List(Rc::new(Vec::from_iter(items.iter().copied().map(Value::Number)).into()))
}

pub(crate) fn items(list: &List) -> Vec<Value> {
    list.borrow().clone()
}

pub(crate) fn sum(list: &List) -> i64 {
    list.borrow().iter().map(Value::number).sum()
}

pub(crate) fn extend(target: &List, more: Vec<Value>) -> Worked {
    target.borrow_mut().extend(more);
    list(items(target))
}

/// Only a place that is written as a negative number counts from the end.
pub(crate) fn place_in(list: &List, place: i64, node: &Node) -> Worked<usize> {
    let length = list.borrow().len() as i64;
    let place = if place < 0 && node.written().is_some() { place + length } else { place };
    if (0..length).contains(&place) { Ok(place as usize) } else { Err(Exit::Fault) }
}

#[derive(Clone)]
pub(crate) struct Unit {
    pub(crate) label: &'static str,
    pub(crate) hits: i64,
    pub(crate) kind: &'static str,
    pub(crate) kit: List,
}

/// One way for the dice to fall, and the variables of `statements::PRELUDE`.
pub(crate) struct Trial {
    /// Each choice so far: the option taken, and how many there were.
    choices: Vec<(usize, usize)>,
    made: usize,
    chance: f64,
    visited: Vec<Position>,
    /// The construct that failed, and its operands.
    blamed: Vec<Position>,
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) n: i64,
    pub(crate) v: i64,
    pub(crate) late: i64,
    pub(crate) turn: i64,
    pub(crate) word: &'static str,
    pub(crate) who: usize,
    pub(crate) hand: List,
    pub(crate) spare: List,
    pub(crate) prices: [i64; 2],
    /// `x` at the end of each turn that the trial outlasts.
    pub(crate) tracked: Vec<i64>,
    pub(crate) bag: List,
    pub(crate) band: List,
    pub(crate) grid: List,
    pub(crate) units: Vec<Unit>,
    /// The hits of the army's two models.
    pub(crate) host: [i64; 2],
    pub(crate) measures: Vec<(&'static str, i64)>,
}

impl Trial {
    fn new(choices: Vec<(usize, usize)>) -> Self {
        let unit = |label, hits, kind| Unit { label, hits, kind, kit: numbers(&[1, 2]).list() };
        let blue = || unit("Blue", 2, "q");
        Self {
            choices,
            made: 0,
            chance: 1.0,
            visited: vec![],
            blamed: vec![],
            x: 1,
            y: 2,
            n: 1,
            v: 1,
            late: 1,
            turn: 1,
            word: "p",
            who: 0,
            hand: numbers(&[2, 1, 3]).list(),
            spare: numbers(&[3, 1]).list(),
            prices: [1, 2],
            tracked: vec![],
            bag: numbers(&[2, 1, 1]).list(),
            band: Rc::new(vec![Value::Unit(2), Value::Unit(3)].into()),
            grid: Rc::new(vec![numbers(&[1, 2]), numbers(&[3, 0])].into()),
            units: vec![unit("Red", 1, "p"), blue(), blue(), blue()],
            host: [1, 3],
            measures: vec![],
        }
    }

    pub(crate) fn price(&mut self, key: &str) -> &mut i64 {
        &mut self.prices[usize::from(key == "q")]
    }

    fn choose(&mut self, options: usize) -> usize {
        if self.made == self.choices.len() {
            self.choices.push((0, options));
        }
        self.made += 1;
        self.choices[self.made - 1].0
    }

    pub(crate) fn die(&mut self, sides: i64) -> Worked<i64> {
        if sides < 1 {
            return Err(Exit::Fault);
        }
        self.chance /= sides as f64;
        Ok(self.choose(sides as usize) as i64 + 1)
    }

    pub(crate) fn percent(&mut self, over: i64, under: i64) -> Worked {
        if !(0..=100 * under).contains(&over) {
            return Err(Exit::Fault);
        }
        let p = over as f64 / under as f64 / 100.0;
        let happens = if p == 0.0 || p == 1.0 { p == 1.0 } else { self.choose(2) == 0 };
        self.chance *= if happens { p } else { 1.0 - p };
        number(happens)
    }

    pub(crate) fn pick(&mut self, list: &List, takes_it: bool) -> Worked {
        let at = self.die(list.borrow().len() as i64)? as usize - 1;
        Ok(if takes_it { list.borrow_mut().remove(at) } else { list.borrow()[at].clone() })
    }

    pub(crate) fn value(&mut self, node: &Node) -> Worked {
        self.visited.push(node.position);
        let value = (node.construct().meaning)(self, &node.parts);
        if matches!(value, Err(Exit::Fault)) && self.blamed.is_empty() {
            self.blamed.extend(node.parts.iter().chain([node]).map(|node| node.position));
        }
        value
    }

    /// Works a value out, and forgets any fault in it.
    pub(crate) fn quietly(&mut self, node: &Node) {
        _ = self.value(node);
        self.blamed.clear();
    }

    pub(crate) fn n(&mut self, node: &Node) -> Worked<i64> {
        Ok(self.value(node)?.number())
    }

    pub(crate) fn c(&mut self, node: &Node) -> Worked<bool> {
        Ok(self.n(node)? != 0)
    }

    pub(crate) fn f(&mut self, node: &Node) -> Worked<(i64, i64)> {
        match self.value(node)? {
            Value::Fraction(over, under) => Ok((over, under)),
            whole => Ok((whole.number(), 1)),
        }
    }

    pub(crate) fn t(&mut self, node: &Node) -> Worked<&'static str> {
        if let Value::Text(text) = self.value(node)? { Ok(text) } else { panic!("not a text") }
    }

    pub(crate) fn u(&mut self, node: &Node) -> Worked<usize> {
        Ok(self.value(node)?.unit())
    }

    pub(crate) fn l(&mut self, node: &Node) -> Worked<List> {
        Ok(self.value(node)?.list())
    }

    /// A number of dice, tries or copies.
    pub(crate) fn times(&mut self, node: &Node) -> Worked<i64> {
        match self.n(node)? {
            ..0 => Err(Exit::Fault),
            9.. => Err(Exit::TooLarge),
            times => Ok(times),
        }
    }

    /// Goes through a list that may change meanwhile, until `each` returns false.
    pub(crate) fn each(
        &mut self,
        list: &List,
        mut each: impl FnMut(&mut Self, Value) -> Worked<bool>,
    ) -> Worked {
        for at in 0..MOST_ITEMS {
            let item = list.borrow().get(at).cloned();
            if !item.map_or(Ok(false), |item| each(self, item))? {
                return Ok(Value::Nothing);
            }
        }
        Err(Exit::TooLarge)
    }

    /// The same, with each item as a comprehension's `v`.
    pub(crate) fn each_v(
        &mut self,
        list: &Node,
        mut each: impl FnMut(&mut Self) -> Worked<bool>,
    ) -> Worked {
        let (list, outer) = (self.l(list)?, self.v);
        let done = self.each(&list, |t, item| {
            t.v = item.number();
            each(t)
        });
        self.v = outer;
        done
    }

    /// Runs a function's body, with its own `n`.
    pub(crate) fn call(&mut self, n: i64, body: impl FnOnce(&mut Self) -> Worked) -> Worked {
        let outer = (self.n, self.v);
        (self.n, self.v) = (n, 1);
        let value = body(self);
        (self.n, self.v) = outer;
        if let Err(Exit::Return(value)) = value { number(value) } else { value }
    }

    /// Runs a loop's body, and says whether the loop goes on.
    pub(crate) fn round(&mut self, body: &Node) -> Worked<bool> {
        match self.value(body) {
            Err(Exit::Break) => Ok(false),
            Ok(_) | Err(Exit::Continue) => Ok(true),
            Err(exit) => Err(exit),
        }
    }
}

/// Also gives the positions that the verdict rests on. Only `watched` measures are kept.
pub(crate) fn enumerate(program: &Node, watched: &[&str]) -> (Verdict, BTreeSet<Position>) {
    let (mut choices, mut endings, mut visited) = (vec![], Endings::new(), BTreeSet::new());
    for _ in 0..MOST_PATHS {
        let mut trial = Trial::new(choices);
        let outcome = match trial.value(program) {
            Ok(Value::Text(outcome)) => outcome,
            Err(Exit::Fault) => return (Verdict::Fails, trial.blamed.into_iter().collect()),
            _ => break,
        };
        trial.measures.retain(|(key, _)| watched.contains(key));
        *endings.entry((outcome, trial.measures)).or_default() += trial.chance;
        visited.extend(trial.visited);
        choices = trial.choices;
        while choices.pop_if(|(taken, options)| *taken + 1 == *options).is_some() {}
        match choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => return (Verdict::Ends(endings), visited),
        }
    }
    (Verdict::TooLarge, BTreeSet::new())
}
