//! A scenario's values, as the words that a program holds.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_language::as_fraction;
use sandtable_language::checked::Checked;
use sandtable_language::declared::field;
use sandtable_language::word::Word;
use sandtable_language::{types, word::UNSET};
use sandtable_machine::{Heap, fraction};
use sandtable_scenario::{DiceSum, Form, Kind, Listed, Scenario, Value};
use sandtable_words::Problem;

/// A scenario's values, by input.
#[derive(Clone, Default)]
pub struct Values {
    pub words: Vec<Word>,
    /// The fractions among them.
    pub heap: Heap,
    pub dice: Vec<DiceSum>,
    /// By field: each roster row's cell, or `UNSET` for a row that has none.
    pub cells: Vec<Arc<[Word]>>,
}

/// A script's values where a scenario gives none.
pub struct Defaults {
    pub values: Values,
    pub given: Vec<Value>,
    /// Each input's place, by its key.
    pub places: FxHashMap<String, usize>,
}

impl Values {
    /// `None` for a number with too many decimals.
    fn word(&mut self, checked: &Checked, value: &Value, is_dice: bool) -> Option<Word> {
        Some(match value {
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) if is_dice => {
                let dice = text.parse().unwrap_or_default();
                let known = self.dice.iter().position(|other| *other == dice);
                self.dice.extend(known.is_none().then_some(dice));
                known.unwrap_or(self.dice.len() - 1) as Word
            }
            Value::Text(text) => checked.text(text),
            Value::Number(number) => as_fraction(*number)
                .and_then(|(over, under)| fraction(&mut self.heap, over, under).ok())?,
        })
    }
}

impl Defaults {
    #[inline(never)] // As for `compile`.
    pub fn new(checked: &Checked) -> Self {
        let (scenario, inputs) = (Scenario::new(Scenario::SCRIPT), checked.inputs.len());
        let mut values = Values { words: vec![0; inputs], ..Values::default() };
        for (field, about) in checked.fields.values().enumerate() {
            let is_dice = *checked.types.kind(about.ty) == types::Kind::Dice;
            let word = |cell: Option<&Value>| cell.and_then(|it| values.word(checked, it, is_dice));
            let cells = checked.column(field).map(word).map(|it| it.unwrap_or(UNSET)).collect();
            values.cells.push(cells);
        }
        let mut form = Form::new(&scenario);
        let given = (0..inputs).map(|at| declare(checked, at, &mut form, &mut values)).collect();
        let places = checked.inputs.iter().map(|input| input.key.clone()).zip(0..).collect();
        Self { values, given, places }
    }
}

/// Declares an input, and puts its value among the others. It gives what a label shows of it.
#[inline(never)] // As for `compile`.
pub fn declare(checked: &Checked, at: usize, form: &mut Form, values: &mut Values) -> Value {
    let input = &checked.inputs[at];
    let value = if input.default_at.is_some() {
        form.value(field(checked, input))
    } else {
        form.fold("More settings");
        form.turn_limit().into()
    };
    if let (Some(Listed::Pick), Kind::Choice(rows)) = (input.listed, &input.kind) {
        let row = rows.iter().position(|row| row.value == value).unwrap_or_default();
        values.words[at] = row as Word;
        return rows[row].label.as_str().into();
    }
    values.words[at] =
        values.word(checked, &value, input.kind == Kind::Dice).unwrap_or_else(|| {
            let message = format!("{} has too many decimals to be kept exactly.", input.label);
            form.refuse(&input.key, Problem::new(message));
            0
        });
    value
}
