//! A report as JSON has it: a fraction as a decimal and a text by its name, not as they are counted.

use sandtable_report::{Advice, Decision, Report, RuleOfThumb, Spread};
use sandtable_scenario::{Scale, Value as Shown};
use serde_json::{Value, json};

fn shown(spread: &Spread, value: i64) -> Shown {
    match &spread.scale {
        Some(Scale::Names(names)) => names[value as usize].as_str().into(),
        _ => Shown::Number(value as f64 / spread.denominator()),
    }
}

pub(crate) fn distribution(spread: &Spread, chances: &[(i64, f64)]) -> Value {
    let value = |value: i64| {
        if spread.scale.is_some() { json!(shown(spread, value)) } else { json!(value) }
    };
    chances.iter().map(|(at, p)| json!([value(*at), p])).collect()
}

pub(crate) fn choices(advice: &Advice) -> Value {
    let each = |Decision { line, label, side, worth, times, options, rule, .. }: &Decision| {
        let rule = rule.as_ref().map(|RuleOfThumb { option, unless, cost }| {
            let unless = unless.as_ref().map(|it| json!({ "number": it.number, "at_least": it.at_least, "option": options[it.option].option }));
            json!({ "option": options[*option].option, "unless": unless, "cost": cost })
        });
        json!({ "line": line, "label": label, "side": side, "worth": worth, "times": times, "options": options, "rule": rule })
    };
    advice.choices.iter().map(each).collect()
}

pub(crate) fn report(report: &Report) -> Value {
    let mut all = json!(report);
    for (key, spread) in &report.measures {
        let Some(fields) = all["measures"][key].as_object_mut() else { continue };
        fields.shift_remove("moments");
        if fields.shift_remove("scale").is_none() {
            continue;
        }
        fields["distribution"] = distribution(spread, &spread.distribution);
        fields["by_outcome"] = spread
            .by_outcome
            .iter()
            .map(|(key, part)| (key.clone(), distribution(spread, part)))
            .collect();
        if spread.scale != Some(Scale::Fraction) {
            fields.retain(|name, _| ["distribution", "by_outcome"].contains(&name.as_str()));
            continue;
        }
        fields["bin_width"] = json!(shown(spread, spread.bin_width));
        for value in
            fields["percentiles"].as_object_mut().into_iter().flat_map(|it| it.values_mut())
        {
            *value = json!(shown(spread, value.as_i64().unwrap_or_default()));
        }
    }
    all
}
