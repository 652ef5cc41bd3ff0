//! `sensitivity`: the effect of one step in each value.

use sandtable_charts::Picture;
use sandtable_scenario::Setup;
use sandtable_studies::{Effect, Gap, Sensitivities, Sensitivity};
use serde_json::{Value, json};

use super::{answer, figure_to_watch, key_in_words, opening};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::Folder;
use crate::table::table;
use crate::target::Target;

pub(crate) fn sensitivity(
    Target { game, study, .. }: Target,
    of: Option<String>,
    how: &How,
    options: &Options,
) -> Result<String, Error> {
    let steps = Sensitivity::new(game.setup(), figure_to_watch(&game, of.or(study.of)).as_deref())?;
    let folder = Folder::make(how.svg.as_deref(), game.setup())?;
    let found = steps.finding(&answer(&steps, how.sample, options));
    folder.write("sensitivity", || Some(Picture::of_effects(&found)))?;
    if options.json { crate::json(&as_json(&found)) } else { Ok(as_text(&found, game.setup())) }
}

fn as_text(found: &Sensitivities, setup: &Setup) -> String {
    let row = |effect: &Effect| {
        let size = match (effect.is_real, effect.change.margin() > 0.0) {
            (true, _) => found.metric.signed(effect.change).to_string(),
            (false, true) => "within luck".to_owned(),
            (false, false) => "none".to_owned(),
        };
        [key_in_words(&effect.field.key, &effect.field.label), effect.step_in_words(), size]
    };
    let gaps = found
        .gaps
        .iter()
        .map(|Gap { name, why, .. }| format!("No step can be taken in {name}. {why}"));
    let unit = found.metric.unit.as_ref().map_or("points", |unit| &unit.many);
    opening(Vec::from_iter(found.sentence()), found.method)
        + &table(["Value", "Step", &format!("Effect in {unit}")], found.effects.iter().map(row))
        + &found.exchange_rates(setup).into_iter().chain(gaps).collect::<Vec<_>>().join("\n")
}

fn as_json(found: &Sensitivities) -> Value {
    let effect = |Effect { field, to, change, is_real, worth, .. }: &Effect| {
        let worth = worth
            .as_ref()
            .map(|(amount, yardstick)| json!({ "amount": amount, "of": yardstick.key }));
        json!({ "key": field.key, "from": field.value, "to": to, "effect": change.size, "margin": change.margin(), "real": is_real, "worth": worth })
    };
    json!({
        "method": found.method.method(),
        "of": found.metric.key,
        "now": found.now.map(|now| now.value),
        "effects": Value::from_iter(found.effects.iter().map(effect)),
        "gaps": Value::from_iter(found.gaps.iter().map(|Gap { key, why, .. }| json!({ "key": key, "gap": why }))),
    })
}
