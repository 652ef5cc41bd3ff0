//! A syntax tree to a checked script: every name resolved and every type known before anything runs.

mod ambiguous_rolls;
mod ambiguous_statements;
mod ambiguous_tests;
mod arithmetic;
mod armies;
mod assignments;
mod battle_block;
mod battle_calls;
mod builtins;
mod calls;
mod choices;
mod comprehensions;
mod conditions;
mod dice;
mod endings;
mod expressions;
mod flow;
mod headline;
mod inputs;
mod lists;
mod loops;
mod measures;
mod names;
mod order;
mod pools;
mod recovery;
mod rosters;
mod signatures;
mod statements;
mod tables;
mod units;
mod warnings;

use std::collections::BTreeSet;

use flow::Flow;
use indexmap::IndexMap;
use sandtable_words::grouped;

use crate::checked::{Checked, Form, SideEffects, Term};
use crate::limits::{MAX_DEPTH, MAX_PARTS};
use crate::mistake::{Done, Mistake, Reach, Source, Span};
use crate::operations::Builtin;
use crate::syntax::{FromRoster, Function, Says, Statement, Tree};
use crate::types::{Kind, Type};
use crate::word::Word;

pub(crate) use endings::DONE;
pub use rosters::{RosterReader, Rosters};
pub use {lists::METHODS, signatures::NAMES as FUNCTION_NAMES};

pub(crate) const TURN_LIMIT: &str = "turn_limit";

/// The script is whole only if there are no mistakes.
pub(crate) fn check(source: &Source, mut tree: Tree, rosters: Rosters) -> (Checked, Vec<Mistake>) {
    let sheets = rosters::read(source, &mut tree, rosters);
    let is_a_force = |it: &&Statement| matches!(it.says, Says::Unit(_) | Says::Army(_));
    let first_row =
        tree.statements.iter().filter(is_a_force).count() + battle_calls::records(&tree.statements);
    let mut checker = Checker {
        source,
        script: &tree.statements,
        first_written: tree.texts.values().copied().collect(),
        out: Checked {
            texts: tree.texts.keys().cloned().collect(),
            first_row,
            ..Checked::default()
        },
        has_own_rows: matches!(rosters, Rosters::Own(_)),
        armies: vec![],
        functions: IndexMap::new(),
        globals: IndexMap::new(),
        frame: names::Frame::default(),
        calls: vec![],
        unit_lines: IndexMap::new(),
        flow: Flow::start(),
        at_endings: Flow::UNREACHED,
        is_measuring: false,
        ends: vec![],
        choosers: vec![],
        doubts: vec![],
        ambiguities: vec![],
        unread: BTreeSet::new(),
        compared: vec![],
        passed_on: vec![],
        orders: vec![],
        mistakes: tree.mistakes.clone(),
        spoilt: BTreeSet::new(),
        is_unsure: false,
        lapses: 0,
        depth: 0,
        parts: 0,
    };
    if tree.mistakes.iter().all(|mistake| mistake.reach != Reach::Script)
        && let Err(mistake) = checker.whole_script(sheets)
    {
        checker.mistakes.push(mistake);
    }
    let mistakes = checker.all_mistakes();
    (checker.out, mistakes)
}

fn too_large(at: Span, what: &str) -> Mistake {
    at.mistake(format!("The script is too large: it has over {what} once for each call."))
        .hint("Call a function from a loop, rather than many times over.")
        .reaching(Reach::Script)
}

/// Says, once the whole script is known, whether a line is ambiguous.
type Applies = Box<dyn Fn(&Checked) -> bool>;

struct Checker<'a> {
    source: &'a Source,
    script: &'a [Statement],
    /// By text.
    first_written: Vec<usize>,
    out: Checked,
    /// Whether the rosters have the script's own rows, and not a scenario's.
    has_own_rows: bool,
    /// Each army's place among the units, and its variable.
    armies: Vec<(usize, usize)>,
    /// Each with whether anything calls it.
    functions: IndexMap<&'a str, (&'a Function, bool)>,
    globals: IndexMap<&'a str, names::Binding>,
    frame: names::Frame<'a>,
    /// The functions being written out, outermost first.
    calls: Vec<&'a str>,
    /// Each unit's roster and fields as they were written, for `like`.
    unit_lines: IndexMap<&'a str, (Option<&'a FromRoster>, units::Lines<'a>)>,
    flow: Flow,
    /// What is set however the trial ends.
    at_endings: Flow,
    is_measuring: bool,
    ends: Vec<endings::End>,
    /// Each `choose`, with the type of its side if it names one.
    choosers: Vec<(Span, Option<Type>)>,
    doubts: Vec<warnings::Doubt>,
    /// Lines whose author may mean something other than they say.
    ambiguities: Vec<(Mistake, Applies)>,
    /// The names that each function sets and never reads, so that each is looked into once.
    unread: BTreeSet<(Span, &'a str)>,
    /// Types whose lists are compared item by item.
    compared: Vec<Type>,
    /// The lists that the comprehensions in hand go through.
    passed_on: Vec<Type>,
    /// The first list has its items in the order of the second.
    orders: Vec<(Type, Type)>,
    mistakes: Vec<Mistake>,
    /// The names that a faulty line should have set.
    spoilt: BTreeSet<&'a str>,
    /// The line in hand has read one of those.
    is_unsure: bool,
    /// How many lines have been faulty or unsure.
    lapses: usize,
    depth: usize,
    parts: usize,
}

impl<'a> Checker<'a> {
    fn whole_script(&mut self, sheets: Vec<Option<rosters::Sheet>>) -> Done<()> {
        self.spoil_broken_declarations();
        self.declare_functions()?;
        let mut body = self.declare_inputs()?;
        self.declare_rosters(sheets, &mut body)?;
        self.declare_battle()?;
        self.top_level(&mut body)?;
        self.serve_battle(&mut body)?;
        self.run_off_the_end(&mut body)?;
        self.out.body = body;
        self.measures()?;
        self.settle_orders();
        self.settle_rosters();
        self.recovering(Self::settle_outcomes)?;
        self.is_unsure = self.lapses > 0;
        self.recovering(Self::headline)?;
        self.is_unsure = self.lapses > 0;
        self.recovering(Self::aim)?;
        if self.mistakes.is_empty() {
            self.settle_doubts();
            self.doubt_a_silent_script();
        }
        Ok(())
    }

    fn declared<T>(&self, pick: impl Fn(&'a Says) -> Option<T>) -> Vec<T> {
        self.script.iter().filter_map(|statement| pick(&statement.says)).collect()
    }

    fn ambiguous(&mut self, mistake: Mistake) {
        self.ambiguous_if(mistake, |_| true);
    }

    fn ambiguous_if(&mut self, mistake: Mistake, applies: impl Fn(&Checked) -> bool + 'static) {
        self.ambiguities.push((mistake, Box::new(applies)));
    }

    /// "`n * d6`", or "This" for what is too long to quote.
    fn subject(&self, at: Span) -> String {
        let written = self.source.at(at);
        let is_short = written.chars().count() <= 30 && !written.contains(['\n', '`']);
        if is_short { format!("`{written}`") } else { "This".to_owned() }
    }

    /// Checks one part of the script within the limits on its size.
    fn part<T>(&mut self, at: Span, check: impl FnOnce(&mut Self) -> Done<T>) -> Done<T> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(too_large(
                at,
                &format!("{} parts, counting a function", grouped(MAX_PARTS as i64)),
            ));
        }
        if self.depth == MAX_DEPTH {
            let mistake =
                at.mistake("Too many calls, blocks and operators are inside each other here.");
            return Err(mistake.hint("Split this into smaller steps.").reaching(Reach::Script));
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    fn kind(&self, term: &Term) -> Kind {
        self.out.types.kind(term.ty).clone()
    }

    fn fresh(&mut self, kind: Kind) -> Type {
        self.out.types.fresh(kind)
    }

    fn term(&self, form: Form, ty: Type, at: Span) -> Term {
        let results = match self.out.types.kind(ty) {
            _ if self.out.types.is_truth(ty) => Some(2.0),
            kind if kind.is_plain() => Some(f64::INFINITY),
            _ => None,
        };
        Term { effects: SideEffects::of(&form, results, &self.out.variables), form, ty, at }
    }

    fn number(&mut self, form: Form, at: Span) -> Term {
        let ty = self.out.types.number();
        self.term(form, ty, at)
    }

    fn truth(&mut self, form: Form, at: Span) -> Term {
        let ty = self.fresh(Kind::Whole);
        self.term(form, ty, at)
    }

    fn constant(&mut self, number: Word, at: Span) -> Term {
        self.number(Form::Constant(number), at)
    }

    fn apply(
        &mut self,
        builtin: Builtin,
        terms: impl Into<Vec<Term>>,
        kind: Kind,
        at: Span,
    ) -> Term {
        let ty = if kind == Kind::Whole { self.out.types.number() } else { self.fresh(kind) };
        self.term(Form::Apply(builtin, terms.into()), ty, at)
    }

    /// "`hits` is a whole number, but `needs`."
    fn wrong_kind(&self, term: &Term, needs: &str) -> Mistake {
        let subject = self.subject(term.at);
        term.at.mistake(format!("{subject} is {}, but {needs}.", self.out.types.describe(term.ty)))
    }
}
