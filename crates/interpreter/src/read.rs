//! Remembers the latest few scripts that were read.

use std::sync::{Arc, Mutex, PoisonError};

use sandtable_compiler::Defaults;
use sandtable_language::{Script, read};
use sandtable_scenario::MAX_VARIANTS;
use sandtable_words::Problem;

type Loaded = (Arc<Script>, Arc<Defaults>);

/// A study opens the same script for each of its thousands of points.
static RECENT: Mutex<Vec<(Arc<str>, Loaded)>> = Mutex::new(vec![]);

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
