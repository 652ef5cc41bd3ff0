//! A scenario's values, as the words that a program holds.

use rustc_hash::FxHashMap;
use sandtable_language::as_fraction;
use sandtable_language::checked::Checked;
use sandtable_language::declared::field;
use sandtable_language::word::Word;
use sandtable_machine::{Heap, fraction};
use sandtable_scenario::{DiceSum, Form, Kind, Scenario, Value};
use sandtable_words::Problem;

/// A scenario's values, by input.
#[derive(Clone, Default)]
pub struct Values {
    pub words: Vec<Word>,
    /// The fractions among them.
    pub heap: Heap,
    pub dice: Vec<DiceSum>,
}

/// A script's values where a scenario gives none.
pub struct Defaults {
    pub values: Values,
    pub given: Vec<Value>,
    /// Each input's place, by its key.
    pub places: FxHashMap<String, usize>,
}

impl Defaults {
    #[inline(never)] // As for `compile`.
    pub fn new(checked: &Checked) -> Self {
        let (scenario, inputs) = (Scenario::new(Scenario::SCRIPT), checked.inputs.len());
        let mut values = Values { words: vec![0; inputs], ..Values::default() };
        let mut form = Form::new(&scenario);
        let given = (0..inputs).map(|at| declare(checked, at, &mut form, &mut values)).collect();
        let places = checked.inputs.iter().map(|input| input.key.clone()).zip(0..).collect();
        Self { values, given, places }
    }
}

/// Declares an input, and puts its value among the others.
#[inline(never)] // As for `compile`.
pub fn declare(checked: &Checked, at: usize, form: &mut Form, values: &mut Values) -> Value {
    let input = &checked.inputs[at];
    let value = if input.default_at.is_some() {
        form.value(field(checked, input))
    } else {
        form.fold("More settings");
        form.turn_limit().into()
    };
    values.words[at] = match (&value, &input.kind) {
        (Value::Flag(flag), _) => (*flag).into(),
        (Value::Text(text), Kind::Dice) => {
            values.dice.push(text.parse().unwrap_or_default());
            values.dice.len() as Word - 1
        }
        (Value::Text(text), _) => checked.text(text),
        (Value::Number(number), _) => {
            let exact = as_fraction(*number)
                .and_then(|(over, under)| fraction(&mut values.heap, over, under).ok());
            exact.unwrap_or_else(|| {
                let message = format!("{} has too many decimals to be kept exactly.", input.label);
                form.refuse(&input.key, Problem::new(message));
                0
            })
        }
    };
    value
}
