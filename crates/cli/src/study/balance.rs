//! `balance`: the legal value that comes nearest to a goal.

use std::rc::Rc;

use sandtable_charts::Picture;
use sandtable_studies::{Balance, Balanced, Tried};
use sandtable_words::Problem;
use serde_json::{Value, json};

use super::{answer, key_in_words, opening};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::Folder;
use crate::table::table;
use crate::target::Target;

pub(crate) fn balance(
    Target { game, mut study, .. }: Target,
    vary: Option<String>,
    goal: Option<String>,
    how: &How,
    options: &Options,
) -> Result<String, Error> {
    (study.vary, study.goal) = (vary.or(study.vary), goal.or(study.goal));
    let (balance, folder) =
        (Balance::new(game.setup(), &study)?, Folder::make(how.svg.as_deref(), game.setup())?);
    let found = Rc::new(balance.finding(&answer(&balance, how.sample, options)));
    let best = found.best.ok_or_else(|| Problem::new(found.sentences().join(" ")))?;
    folder.write("balance", || Some(Picture::of_balance(found.clone())))?;
    if options.json { crate::json(&as_json(&found, best)) } else { Ok(as_text(&found, best)) }
}

fn as_text(found: &Balanced, best: usize) -> String {
    let row = |at: usize| {
        let figure = found.tried[at]
            .estimate
            .clone()
            .map_or_else(|why| why, |estimate| found.figure(estimate).to_string());
        [
            found.tried[at].value.to_string(),
            figure,
            if at == best { "nearest" } else { "" }.to_owned(),
        ]
    };
    opening(found.sentences(), found.method)
        + &table(
            [&key_in_words(&found.field.key, &found.field.label), &found.goal.metric.label, ""],
            found.neighbours().map(row),
        )
}

fn as_json(found: &Balanced, best: usize) -> Value {
    let tried = |at: usize| match &found.tried[at] {
        Tried { value, estimate: Ok(estimate) } => {
            json!({ "value": value, "achieved": estimate.value, "margin": estimate.margin(), "runs": estimate.runs })
        }
        Tried { value, estimate: Err(why) } => json!({ "value": value, "gap": why }),
    };
    let value = |at: usize| &found.tried[at].value;
    let mut all = tried(best);
    all["reachable"] = found.is_reachable.into();
    all["method"] = json!(found.method.method());
    all["neighbours"] = found.neighbours().filter(|at| *at != best).map(tried).collect();
    all["also"] = found.also.iter().map(|at| json!(value(*at))).collect();
    all["in_doubt"] = json!(found.doubt.map(|(low, high)| [value(low), value(high)]));
    all["tried"] = found.tried.len().into();
    all
}
