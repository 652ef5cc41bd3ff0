//! Declares an experiment's values and reads a scenario's, in one pass.
//!
//! Because a declaration returns its value, a later range can depend on an earlier value.

mod lists;

use std::ops::RangeInclusive;

use sandtable_words::{Noun, Problem, capitalised};

use crate::scenario::{RUNS, SEED};
use crate::{
    Choice, Derived, Field, Kind, List, MAX_RUNS, MAX_TURNS, Mark, Measure, Outcome, Place, Play,
    Scenario, Setup, Side, Value, ValueTable, Written,
};

pub use lists::{Row, read_roster};

pub struct Form<'a> {
    scenario: &'a Scenario,
    fields: Vec<Field>,
    lists: Vec<List>,
    derived: Vec<Derived>,
    problems: Vec<Problem>,
    fold: Option<String>,
    sides: [Option<String>; 2],
    written: Option<Written>,
    runs: u32,
}

impl<'a> Form<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (fields, lists, derived, problems, fold, sides, written) = Default::default();
        Self { scenario, fields, lists, derived, problems, fold, sides, written, runs: 100_000 }
    }

    /// The keys that the scenario gives values for.
    pub fn given_keys(&self) -> impl Iterator<Item = &'a str> {
        self.scenario.values.keys().map(String::as_str)
    }

    /// Each row's points, in a list that has been declared and has that column.
    pub fn points_in(&self, key: &str) -> Option<Vec<f64>> {
        self.lists.iter().find(|list| list.key == key)?.points(&self.fields)
    }

    /// The batch's default size, for trials that take long.
    pub fn runs(&mut self, default: u32) {
        self.runs = default;
    }

    /// What a script says of itself.
    pub fn written(&mut self, written: Written) {
        self.written = Some(written);
    }

    /// Names the sides, where their names are no values.
    pub fn sides(&mut self, names: [String; 2]) {
        self.sides = names.map(Some);
    }

    /// Declares a field that is made elsewhere, and returns its value.
    pub fn value(&mut self, field: Field) -> Value {
        let field = self.fill(field);
        let value = field.value.clone();
        self.fields.push(field);
        value
    }

    /// Notes a problem with a value that its field allows.
    pub fn refuse(&mut self, key: &str, problem: Problem) {
        self.problems.push(problem.at(key));
    }

    /// Puts the values declared from here on in a folded part of the form.
    pub fn fold(&mut self, title: &str) {
        self.fold = Some(title.to_owned());
    }

    /// Puts the values declared from here on in plain sight.
    pub fn unfold(&mut self) {
        self.fold = None;
    }

    pub fn whole(
        &mut self,
        key: &str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Declaration<'_, 'a, u32> {
        let field = Field::whole(key, default, range);
        self.declare(field, move |value| value.number().map_or(default, |number| number as u32))
    }

    pub fn decimal(
        &mut self,
        key: &str,
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Declaration<'_, 'a, f64> {
        let kind = Kind::Decimal { min: *range.start(), max: *range.end() };
        self.declare(Field::new(key, kind, default.into()), move |v| v.number().unwrap_or(default))
    }

    pub fn flag(&mut self, key: &str, default: bool) -> Declaration<'_, 'a, bool> {
        self.declare(Field::new(key, Kind::Flag, default.into()), |v| *v == Value::Flag(true))
    }

    /// One of several meanings.
    pub fn choice<T: Copy + PartialEq + 'static, const N: usize>(
        &mut self,
        key: &str,
        default: T,
        options: [(T, Choice); N],
    ) -> Declaration<'_, 'a, T> {
        const { assert!(N > 0, "a choice needs an option") };
        let kind = Kind::Choice(options.iter().map(|(_, choice)| choice.clone()).collect());
        let at = options.iter().position(|(meaning, _)| *meaning == default).unwrap_or(0);
        self.declare(Field::new(key, kind, options[at].1.value.clone()), move |value| {
            options.iter().find(|(_, choice)| choice.value == *value).unwrap_or(&options[at]).0
        })
    }

    /// The name of a side, `a.name` or `b.name`.
    pub fn name(&mut self, side: Side, default: &str) -> String {
        let name = self
            .declare(Field::new(&side.key("name"), Kind::Name, default.into()), Value::to_string)
            .label(&format!("Name of side {}", side.capital()))
            .help("What the results call this side.")
            .read();
        self.sides[side].insert(name).clone()
    }

    /// The `turn_limit` that every experiment with turns has.
    pub fn turn_limit(&mut self) -> u32 {
        self.whole("turn_limit", 1000, 1..=MAX_TURNS)
            .label("Turn limit")
            .help("Play that is still going after this many turns is counted as unfinished.")
            .read()
    }

    /// How each side makes its choices. The value of a side that has none is folded away.
    pub fn plays(&mut self, choosers: [bool; 2]) -> [Play; 2] {
        Side::BOTH.map(|side| {
            let fold = (!choosers[side]).then(|| "More settings".to_owned());
            let field = Field { fold, ..Play::field(side, self.sides[side].as_deref()) };
            Play::of(&self.value(field))
        })
    }

    /// Shows a number that the rules work out from the values.
    pub fn derive(&mut self, key: &str, label: &str, side: Option<Side>, value: f64) {
        self.derived.push(Derived { key: key.to_owned(), label: label.to_owned(), side, value });
    }

    fn declare<T>(
        &mut self,
        field: Field,
        meaning: impl Fn(&Value) -> T + 'static,
    ) -> Declaration<'_, 'a, T> {
        let field = Field { fold: self.fold.clone(), ..field };
        Declaration { form: self, field, meaning: Box::new(meaning) }
    }

    /// An illegal value is noted and the default stands in, so that the rest is still checked.
    fn fill(&mut self, mut field: Field) -> Field {
        match self.scenario.get(&field.key).map(|given| field.read(given)) {
            Some(Ok(value)) => field.value = value,
            Some(Err(problem)) => self.problems.push(problem),
            None => {}
        }
        field
    }

    /// Reads the batch's settings, and reports every key that nothing declared.
    pub fn finish(mut self, trial: Noun, outcomes: Vec<Outcome>, measures: Vec<Measure>) -> Setup {
        let runs = self.fill(Field::whole(RUNS, self.runs, 1..=MAX_RUNS).described(
            &format!("{} to roll", capitalised(&trial.many)),
            "The size of the batch. More runs narrow its ±, and never change an exact answer.",
        ));
        let seed = Field::whole(SEED, Scenario::FIRST_SEED, 0..=u32::MAX);
        let seed = self.fill(seed.described("Seed", "The same seed always rolls the same dice."));
        let Self { scenario, fields, lists, derived, mut problems, sides, written, .. } = self;
        let known: Vec<&str> = fields.iter().map(|field| field.key.as_str()).collect();
        for key in scenario.values.keys().filter(|key| !known.contains(&key.as_str())) {
            problems.push(Problem::unknown("value", key, &known).at(key));
        }
        let (experiment, focus) = (scenario.experiment.clone(), None);
        Setup {
            experiment,
            rules: scenario.rules.clone(),
            written,
            sides,
            trial,
            fields,
            runs,
            seed,
            derived,
            outcomes,
            measures,
            lists,
            map: None,
            tracks: vec![],
            rates: vec![],
            focus,
            aim: None,
            log: None,
            script: None,
            problems,
        }
    }
}

/// A value being declared.
#[must_use = "a value is declared by reading it"]
pub struct Declaration<'f, 'a, T> {
    form: &'f mut Form<'a>,
    field: Field,
    meaning: Box<dyn Fn(&Value) -> T>,
}

impl<T> Declaration<'_, '_, T> {
    pub fn label(mut self, label: &str) -> Self {
        self.field.label = label.to_owned();
        self
    }

    pub fn help(mut self, help: &str) -> Self {
        self.field.help = help.to_owned();
        self
    }

    pub fn mark(mut self, mark: Mark) -> Self {
        self.field.mark = Some(mark);
        self
    }

    /// Says that an earlier value set its range, so that a study may try what is outside it now.
    pub fn dependent(mut self) -> Self {
        self.field.is_dependent = true;
        self
    }

    /// Makes it a cell of a table. `is_used` says whether the other values lead the rules to it.
    pub fn cell(mut self, table: &ValueTable, [row, column]: [&str; 2], is_used: bool) -> Self {
        let (table, row, column) = (table.clone(), row.to_owned(), column.to_owned());
        self.field.place = Some(Place { table, row, column, is_used });
        self
    }

    /// Makes it a cell of a table of counts, where those that are not 0 stand out.
    pub fn count_in(self, table: &ValueTable, cell: [&str; 2]) -> Self {
        let given = self.form.scenario.get(&self.field.key).unwrap_or(&self.field.default);
        let is_used = self.field.read(given) != Ok(0.into());
        self.cell(table, cell, is_used)
    }

    pub fn read(self) -> T {
        let field = self.form.fill(self.field);
        let meaning = (self.meaning)(&field.value);
        self.form.fields.push(field);
        meaning
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(values: &[(&str, Value)]) -> ((u32, u32, u32, String), Setup) {
        let mut scenario = Scenario::new("toy/toy");
        for (key, value) in values {
            scenario.set(key, value.clone());
        }
        let mut form = Form::new(&scenario);
        let cl = form.whole("a.cl", 5, 1..=10).label("Cohesion").read();
        let hits = form.whole("a.hits", 0, 0..=2 * cl - 1).label("Hits").read();
        let ranges = [(0, Choice::new(150, "far")), (20, Choice::new(50, "near"))];
        let bonus = form.choice("range", 0, ranges).label("Range").read();
        let name = form.name(Side::A, "French");
        form.flag("cover", false).label("Cover").read();
        ((cl, hits, bonus, name), form.finish(Noun::new("go", "goes"), vec![], vec![]))
    }

    fn complaint(key: &str, value: impl Into<Value>) -> String {
        let (_, setup) = read(&[(key, value.into())]);
        assert_eq!(setup.problems.len(), 1);
        assert_eq!(setup.problems[0].key.as_deref(), Some(key));
        setup.problems[0].to_string()
    }

    #[test]
    fn a_range_can_depend_on_another_value() {
        let (got, setup) = read(&[("a.cl", 10.into()), ("a.hits", "19".into())]);
        assert_eq!((got.0, got.1, setup.problems), (10, 19, vec![]));
        assert_eq!(complaint("a.hits", 19), "Hits must be a whole number from 0 to 9, not 19.");
    }

    #[test]
    fn one_bad_value_leaves_the_others() {
        let (got, setup) = read(&[("a.cl", "abc".into()), ("range", " 50.0".into())]);
        assert_eq!((got.2, setup.problems.len()), (20, 1));
    }

    #[test]
    fn each_fault_is_named() {
        assert!(complaint("a.cl", "abc").ends_with("from 1 to 10, not “abc”."));
        assert!(complaint("a.cl", 4.5).ends_with("not 4.5."));
        assert!(complaint("a.cl", true).ends_with("not “true”."));
        assert!(complaint("a.cl", " ").ends_with("not blank."));
        assert_eq!(complaint("range", 75), "Range must be one of 150, 50, not 75.");
        assert!(complaint("runs", 0).starts_with("Goes to roll must be a whole number from 1 to"));
        assert!(complaint("seed", 4294967296.0).contains("0 to 4,294,967,295"));
        assert!(complaint("a.name", "two\nlines").ends_with("not “two\\nlines”."));
        assert_eq!(complaint("a.lc", 1), "There is no value called “a.lc”. Did you mean “a.cl”?");
    }

    #[test]
    fn a_flag_is_read_as_people_write_it() {
        let cover =
            |given: Value| read(&[("cover", given)]).1.field("cover").unwrap().value.clone();
        for yes in [true.into(), " Yes".into(), "ON".into(), 1.into()] {
            assert_eq!(cover(yes), true.into());
        }
        assert_eq!(cover("no".into()), false.into());
        assert_eq!(complaint("cover", 2), "Cover must be true or false, not 2.");
    }

    #[test]
    fn the_canonical_scenario_holds_only_what_differs() {
        let (_, setup) =
            read(&[("a.cl", "5".into()), ("a.hits", " 3+".into()), ("seed", 1.into())]);
        let mut expected = Scenario::new("toy/toy");
        expected.set("a.hits", 3.into());
        assert_eq!(setup.scenario(), expected);
    }
}
