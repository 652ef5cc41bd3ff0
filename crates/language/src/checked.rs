//! A script with its names resolved, its types known, and each function written out where it is called.

use std::collections::BTreeSet;
use std::ops::Range;

use indexmap::IndexMap;
use sandtable_scenario::{Aim, Kind, List, Listed, Outcome, Place, Scale, Side, Target, Value};

use crate::mistake::{Mistake, Span};
use crate::operations::{Builtin, Random};
use crate::syntax::{Comparison, Operator, Piece};
use crate::types::{Type, Types};
use crate::word::{Tag, Word, place};

#[derive(Default)]
pub struct Checked {
    pub title: Option<String>,
    pub about: Vec<String>,
    pub body: Vec<Action>,
    pub inputs: Vec<Input>,
    /// The named units and the armies, in the script's order.
    pub units: Vec<Unit>,
    pub rosters: Vec<Roster>,
    /// Every roster's rows. As units, their places begin at `first_row`.
    pub rows: Vec<Row>,
    pub first_row: usize,
    pub battle: Option<crate::battle::Battle>,
    pub outcomes: Vec<Outcome>,
    /// By outcome, for those whose label is not their key.
    pub labels: IndexMap<usize, Label>,
    pub headline: Option<Headline>,
    /// Only a script with choices has one.
    pub aim: Option<Aim>,
    /// Whether a loop that the sides choose never to leave is the outcome `unfinished`.
    pub may_stall: bool,
    /// For each `end`: what its values may be, and the outcome that each way gives.
    pub endings: Vec<Vec<(Vec<Word>, usize)>>,
    pub measures: Vec<Measured>,
    pub tracks: Vec<Measured>,
    pub variables: Vec<Variable>,
    pub fields: IndexMap<String, UnitField>,
    pub texts: Vec<String>,
    pub types: Types,
    /// The input that limits the turns, if there are any.
    pub turn_limit: Option<usize>,
    pub has_copies: bool,
    pub has_pools: bool,
    /// Whether any rule can tell a unit from another that has the same fields.
    pub compares_units: bool,
    pub warnings: Vec<Mistake>,
}

impl Checked {
    pub fn text(&self, text: &str) -> Word {
        Tag::Text.at(self.texts.partition_point(|other| other.as_str() < text))
    }

    /// The row that a unit's place stands for, if it is no named unit's.
    pub fn row(&self, place: usize) -> Option<&Row> {
        self.rows.get(place.checked_sub(self.first_row)?)
    }

    pub fn label_of(&self, place: usize) -> &str {
        self.row(place).map_or_else(|| &self.units[place].label, |row| &row.label)
    }

    /// What a message calls the unit at a place, and its fields.
    pub fn outline_of(&self, place: usize) -> (&str, Vec<usize>) {
        match self.row(place).map(|row| &self.rosters[row.roster]) {
            Some(roster) => (&roster.list.key, roster.fields.clone()),
            None => {
                (&self.units[place].name, self.units[place].variables.keys().copied().collect())
            }
        }
    }

    /// Each row's cell in a column, where it has one.
    pub fn column(&self, field: usize) -> impl Iterator<Item = Option<&Value>> {
        self.rows.iter().map(move |row| {
            let at = self.rosters[row.roster].fields.iter().position(|it| *it == field)?;
            Some(&row.cells[at])
        })
    }

    /// The side that a unit or a text names. A choice that names none has the number 0, and is A's.
    pub fn side_of(&self, word: Word) -> Option<Side> {
        match Tag::of(word) {
            None => Some(Side::A),
            Some(Tag::Unit) => {
                Side::BOTH.get(place(word)).copied().filter(|_| place(word) < self.first_row)
            }
            Some(Tag::Text) => {
                Side::BOTH.into_iter().find(|side| self.texts[place(word)] == side.letter())
            }
            Some(_) => None,
        }
    }

    pub fn aimed_measure(&self) -> Option<&Measured> {
        let Target::Mean(key) = &self.aim.as_ref()?.target else { return None };
        self.measures.iter().find(|measure| measure.key == *key)
    }

    /// The constants and inputs that a value may be. `None` if a trial can make it anything else.
    pub fn sources<'a>(&'a self, origin: &'a Origin) -> Option<Vec<&'a Origin>> {
        let (mut due, mut found, mut seen) = (vec![origin], vec![], BTreeSet::new());
        while let Some(origin) = due.pop() {
            match origin {
                Origin::Worked => return None,
                Origin::Constant(_) | Origin::Input(_) => found.push(origin),
                Origin::Column(field) if self.fields[*field].is_written => return None,
                Origin::Column(_) => found.push(origin),
                Origin::Variables(all) => {
                    for variable in
                        all.iter().filter(|at| seen.insert(**at)).map(|at| &self.variables[*at])
                    {
                        if variable.writes > 1
                            || variable.field.is_some_and(|field| self.fields[field].is_written)
                        {
                            return None;
                        }
                        due.push(&variable.origin);
                    }
                }
            }
        }
        Some(found)
    }

    /// The lowest and the highest that a number can be in any scenario, where that is plain.
    pub fn bounds(&self, origin: &Origin) -> Option<(f64, f64)> {
        let each = self.sources(origin)?.into_iter().map(|source| match *source {
            Origin::Constant(word) => Some((word as f64, word as f64)),
            Origin::Input(input) => self.inputs[input].kind.bounds(),
            _ => None,
        });
        each.reduce(|a, b| a.zip(b).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))))?
    }

    /// Whether it may be an input whose default, or a cell whose value, lies between 0 and 1.
    pub fn starts_as_a_share(&self, origin: &Origin) -> bool {
        let is_a_share = |value: &Value| value.number().is_some_and(|it| 0.0 < it && it < 1.0);
        self.sources(origin).into_iter().flatten().any(|source| match *source {
            Origin::Input(input) => is_a_share(&self.inputs[input].default),
            Origin::Column(field) => self.column(field).flatten().any(is_a_share),
            _ => false,
        })
    }

    pub fn origin(&self, term: &Term) -> Origin {
        match &term.form {
            Form::Constant(word) => Origin::Constant(*word),
            Form::Input(input) => Origin::Input(*input),
            Form::Variable(variable) => Origin::Variables(vec![*variable]),
            // So that a label can show the row's name.
            Form::Cell { pick, field, .. } if self.fields.get_index_of("name") == Some(*field) => {
                Origin::Input(*pick)
            }
            Form::Cell { field, .. } => Origin::Column(*field),
            Form::Field(unit, field)
                if !matches!(unit.form, Form::Constant(_))
                    && self.rosters.iter().any(|roster| roster.fields.contains(field)) =>
            {
                Origin::Column(*field)
            }
            Form::Field(unit, field) => {
                let may_be = |at: &usize| !matches!(unit.form, Form::Constant(only) if only != Tag::Unit.at(*at));
                let owners = (0..self.units.len()).filter(may_be);
                Origin::Variables(
                    owners.filter_map(|at| self.units[at].variables.get(field).copied()).collect(),
                )
            }
            _ => Origin::Worked,
        }
    }
}

/// Where a value comes from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Constant(Word),
    Input(usize),
    /// A roster's column, by its field.
    Column(usize),
    /// One of these.
    Variables(Vec<usize>),
    /// The trial works it out.
    Worked,
}

/// Words, and the inputs whose values stand among them.
pub type Label = Vec<Piece<usize>>;

/// What the answer leads with.
pub enum Headline {
    Outcomes(Vec<usize>, Option<Label>),
    Measure(String),
}

pub struct Variable {
    /// What the script calls it, if anything reads it by name.
    pub name: Option<String>,
    pub ty: Type,
    /// How many places set it.
    pub writes: usize,
    /// What the last of them sets it to.
    pub origin: Origin,
    pub is_read: bool,
    /// Some reading of it must test that it was set.
    pub may_be_unset: bool,
    /// It lasts no longer than the call or the expression that it is in.
    pub is_local: bool,
    /// The field that it is, of one unit.
    pub field: Option<usize>,
}

/// The fields of one name, in whichever units have it.
pub struct UnitField {
    pub ty: Type,
    pub is_written: bool,
    pub is_read: bool,
}

pub struct Unit {
    pub name: String,
    pub label: String,
    /// By field.
    pub variables: IndexMap<usize, usize>,
}

pub struct Roster {
    pub list: List,
    /// The script's own rows, as the list's default.
    pub default: String,
    /// Its rows among all the rosters'.
    pub rows: Range<usize>,
    /// The field that each of its columns is.
    pub fields: Vec<usize>,
    /// By force: what is to be said if it starts without a row that the script names.
    pub lacks: Vec<(String, Mistake)>,
}

pub struct Row {
    pub roster: usize,
    pub id: String,
    /// Its name, with a number if an earlier row has the same.
    pub label: String,
    pub cells: Vec<Value>,
}

/// One value of the form.
pub struct Input {
    pub key: String,
    pub label: String,
    pub unit: Option<usize>,
    pub kind: Kind,
    pub default: Value,
    /// `None` for a turn limit that the script does not declare.
    pub default_at: Option<Span>,
    pub place: Option<Place>,
    /// Its section's title, and whether that starts closed.
    pub section: Option<(String, bool)>,
    /// For a value that says which of a roster's rows fight.
    pub listed: Option<Listed>,
}

pub struct Measured {
    pub key: String,
    pub label: Label,
    pub scale: Scale,
    /// A whole number, which the scale gives the meaning of.
    pub value: Term,
}

pub enum Action {
    Set(usize, Term),
    SetField {
        unit: Term,
        field: usize,
        value: Term,
    },
    Do(Term),
    If(Vec<(Term, Vec<Action>)>, Vec<Action>),
    /// Repeats until a `Break`.
    Loop {
        line: u32,
        body: Vec<Action>,
    },
    /// The counter has its first value already, and the body starts by taking the item.
    For {
        line: u32,
        counter: usize,
        over: Over,
        body: Vec<Action>,
    },
    Turns {
        line: u32,
        body: Vec<Action>,
    },
    Break,
    /// Leaves the loop of an `any` or an `all`, only to save the work of the other items.
    Found,
    Continue,
    Return(Option<Term>),
    /// Which of the endings, and its values.
    End(usize, Vec<Term>),
    Say(Vec<Piece<Term>>),
    /// Hands a value to whoever plays a battle.
    Yield(Term),
}

/// What a `for` loop counts through. Each is in a variable of the loop's own.
#[derive(Clone, Copy)]
pub enum Over {
    Range { to: usize, step: i64 },
    List(usize),
}

pub struct Term {
    pub form: Form,
    pub ty: Type,
    pub at: Span,
    pub effects: SideEffects,
}

pub enum Form {
    Constant(Word),
    Input(usize),
    Variable(usize),
    MaybeUnset(usize),
    Turn,
    Field(Box<Term>, usize),
    /// A cell of the row that the input `pick` names, counting from `first_row`.
    Cell {
        pick: usize,
        first_row: usize,
        field: usize,
    },
    /// A new list of copies of rows, from `first_row` on. Each input says how many of one.
    Army {
        inputs: Range<usize>,
        first_row: usize,
    },
    /// A unit, and how many.
    Copies(Box<[Term; 2]>),
    /// Of whole numbers, and never `Over`.
    Arithmetic(Operator, Box<[Term; 2]>),
    Least(Box<[Term; 2]>),
    Greatest(Box<[Term; 2]>),
    /// Of words, so not of lists or fractions.
    Compare(Comparison, Box<[Term; 2]>),
    Not(Box<Term>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Choose(Box<[Term; 3]>),
    Apply(Builtin, Vec<Term>),
    Random(Random, Vec<Term>),
    /// `choose`: the side and the list of options, and a label that may be empty.
    Decide(Box<[Term; 2]>, String),
    /// How many times, and what to work out afresh each time.
    Total(Box<[Term; 2]>),
    /// The same, as a list. Unless it `sorts` them highest first, they are in the order rolled.
    Pool {
        parts: Box<[Term; 2]>,
        sorts: bool,
    },
    After(Vec<Action>, Box<Term>),
    /// The body starts by setting the parameters.
    Call {
        locals: Range<usize>,
        body: Vec<Action>,
    },
}

/// What a term does besides giving a value.
#[derive(Clone, Copy)]
pub struct SideEffects {
    pub rolls: bool,
    /// It changes something that outlasts it, or ends the trial.
    pub acts: bool,
    /// Roughly how many branches it gives whoever evaluates it. A loop that rolls has no bound.
    pub ways: f64,
    /// The solver works out its few results once, and branches on those.
    pub collapses: bool,
}
