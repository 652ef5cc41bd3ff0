//! Reads and checks a script, and remembers the latest few.

use std::sync::{Arc, Mutex, PoisonError};

use sandtable_scenario::{MAX_SCRIPT_BYTES, MAX_VARIANTS, Measure};
use sandtable_words::Problem;

use crate::mistake::Source;
use crate::plan::Defaults;
use crate::script::Script;
use crate::{check, syntax};

type Loaded = (Arc<Script>, Arc<Defaults>);

/// A study opens the same script for each of its thousands of points.
static RECENT: Mutex<Vec<(Arc<str>, Loaded)>> = Mutex::new(vec![]);

pub(crate) fn read(text: &str) -> Result<Script, Problem> {
    if text.len() > MAX_SCRIPT_BYTES {
        return Err(Problem::new(format!(
            "The script is over the limit of {} KB.",
            MAX_SCRIPT_BYTES / 1024
        )));
    }
    let source = Source::new(text);
    let checked = syntax::parse(&source).and_then(|tree| check::check(&source, &tree));
    let checked = checked.map_err(|mistake| source.problem(mistake))?;
    let counts_turns = checked.turn_limit.is_some()
        && checked.measures.iter().all(|measure| measure.key != Measure::TURNS);
    Ok(Script { source, checked, counts_turns })
}

pub(crate) fn read_once(text: Arc<str>) -> Result<Loaded, Problem> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, loaded)) =
        recent().iter().rfind(|(known, _)| Arc::ptr_eq(known, &text) || *known == text)
    {
        return Ok(loaded.clone());
    }
    let script = Arc::new(read(&text)?);
    let (loaded, mut recent) =
        ((script.clone(), Arc::new(Defaults::new(&script.checked))), recent());
    recent.push((text, loaded.clone()));
    if recent.len() > MAX_VARIANTS + 1 {
        recent.remove(0);
    }
    Ok(loaded)
}
