//! Remembers the latest few scripts that were read.

use std::sync::{Arc, Mutex, PoisonError};

use sandtable_compiler::Defaults;
use sandtable_language::{Rosters, Script, read_with};
use sandtable_scenario::{MAX_VARIANTS, Row};
use sandtable_words::Problem;

pub(crate) type Loaded = (Arc<Script>, Arc<Defaults>);
/// A script, with the rows that were given for its rosters.
type Asked = (Arc<str>, Vec<Vec<Row>>);

/// A study opens the same script for each of its thousands of points.
static RECENT: Mutex<Vec<(Asked, Loaded)>> = Mutex::new(vec![]);

pub(crate) fn read_once(text: &Arc<str>, rosters: Rosters) -> Result<Loaded, Problem> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let rows = if let Rosters::Given(_, rows) = rosters { rows } else { &[] };
    let is_it = |((known, given), _): &(Asked, _)| {
        (Arc::ptr_eq(known, text) || known == text) && given == rows
    };
    let known = {
        let mut recent = recent();
        recent.iter().rposition(is_it).map(|at| {
            // The one that was used last is the last to go.
            recent[at..].rotate_left(1);
            recent[recent.len() - 1].1.clone()
        })
    };
    if let Some(loaded) = known {
        return Ok(loaded);
    }
    let script = Arc::new(read_with(text, rosters)?);
    let (loaded, mut recent) =
        ((script.clone(), Arc::new(Defaults::new(&script.checked))), recent());
    recent.push(((text.clone(), rows.to_vec()), loaded.clone()));
    if recent.len() > 2 * (MAX_VARIANTS + 1) {
        recent.remove(0);
    }
    Ok(loaded)
}
