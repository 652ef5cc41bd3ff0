//! The code that most scripts do without, which the site fetches only when one needs it.
//!
//! The build puts all the code that only one part leads to in a file of its own. So nothing but
//! `SCRIPTS` may name what is in it, or the reader of every script downloads it.

use std::sync::Arc;

use sandtable_engine::{Explainer, Game, Plan};
use sandtable_language::{RosterReader, Rosters};
use sandtable_scenario::{Aim, Form, Scenario, Values};
use sandtable_words::{Noun, Problem};

use crate::play::Lazy;
use crate::read::Loaded;

type WithChoices = fn((Arc<Lazy>, Lazy), Explainer, Aim, Noun) -> Plan;
type WithRosters = fn(&Parts, &Arc<str>, &Loaded, &mut Form) -> Plan;

#[derive(Clone, Copy)]
pub struct Parts {
    pub choices: WithChoices,
    pub rosters: (RosterReader, WithRosters),
    pub battle:
        fn(&Arc<sandtable_language::Script>, &Arc<sandtable_compiler::Values>, &mut Form) -> Plan,
    /// For a script with no choices.
    pub replays: Explainer,
    /// For one with choices: its replays too.
    pub advice: Explainer,
    pub dice_page: fn(&Parts, &Scenario) -> Result<Game, Problem>,
    pub transcribe: fn(&str, &Values) -> Result<String, Problem>,
}

fn absent() -> ! {
    unreachable!("a part is fetched before the job that needs it")
}

impl Parts {
    /// Enough to answer a script that has neither the word `choose` nor `roster`.
    pub const NONE: Self = Self {
        choices: |_, _, _, _| absent(),
        rosters: (Rosters::REFUSED, |_, _, _, _| absent()),
        battle: |_, _, _| absent(),
        replays: Explainer::NONE,
        advice: Explainer::NONE,
        dice_page: |_, _| absent(),
        transcribe: |_, _| absent(),
    };
}
