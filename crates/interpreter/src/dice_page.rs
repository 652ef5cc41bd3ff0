//! The Dice page's experiment: its expressions are played as a script.

use std::sync::{Arc, Mutex, PoisonError};

use sandtable_engine::Game;
use sandtable_language::declared::focus;
use sandtable_language::{Rolls, Rosters};
use sandtable_report::Failure;
use sandtable_scenario::{Field, Form, Kind, Scenario, Span};
use sandtable_words::{Noun, Problem};

use crate::parts::Parts;
use crate::plan::plan;
use crate::read::{Loaded, read_once};

/// An expression is rolled this often by itself, so that one which fails leaves the others drawn.
const TRIALS: Span = Span { first: 1, count: 2000 };
const STEPS: u32 = 100_000;

/// Each span of a batch opens the same expressions.
static LAST: Mutex<Option<(String, Arc<Rolls>)>> = Mutex::new(None);

fn load(lines: &str) -> Result<Loaded, Problem> {
    read_once(&lines.into(), Rosters::Own(Rosters::REFUSED))
}

fn fault(script: &str) -> Option<String> {
    let loaded = load(script).ok()?;
    match Game::new(&Scenario::script(script), |form| plan(&Parts::NONE, &loaded, form, false).0)
        .roll(TRIALS)
        .advance(STEPS)
    {
        Err(Failure::Fault { message, .. }) => Some(message),
        _ => None,
    }
}

fn read(text: String) -> Arc<Rolls> {
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(known, _)| *known != text);
    last.get_or_insert_with(|| (text.clone(), Rolls::new(&text, fault).into())).1.clone()
}

pub(crate) fn open(parts: &Parts, scenario: &Scenario) -> Result<Game, Problem> {
    let field = Field::new(Scenario::ROLL, Kind::Rolls, "".into())
        .described("Rolls", "One to a line, or with commas between them.");
    let rolls = read(Form::new(scenario).value(field.clone()).to_string());
    let loaded = load(&rolls.lines)?;
    Ok(Game::new(scenario, |form| {
        form.value(field);
        form.written(rolls.written.clone());
        let (mut plan, _) =
            plan(parts, &loaded, &mut Form::new(&Scenario::new(Scenario::SCRIPT)), false);
        if let Some(focus) = focus(&loaded.0.checked, &[], &rolls.measures, |_| String::new()) {
            plan = plan.focus(focus);
        }
        plan.trial(Noun::new("throw", "throws"))
            .measures(rolls.measures.clone())
            .script(&rolls.script)
    }))
}
