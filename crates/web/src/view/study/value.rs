//! A small control for a value outside the form.

use sandtable_scenario::{Field, Kind, Value};
use yew::prelude::*;

use crate::view::select::Select;
use crate::view::widgets::typed;

/// Text stays as it is typed. A value whose range depends on others is checked when it is run.
pub(super) fn control(
    name: String,
    label: String,
    field: &Field,
    given: &Value,
    onchange: Callback<Value>,
) -> Html {
    let options: Vec<Value> = match &field.kind {
        Kind::Choice(choices) => choices.iter().map(|choice| choice.value.clone()).collect(),
        Kind::Flag => vec![false.into(), true.into()],
        _ => vec![],
    };
    let onchange = onchange.reform(Value::Text);
    if options.is_empty() {
        let problem = field
            .read(given)
            .err()
            .filter(|_| !field.is_dependent)
            .map(|problem| problem.to_string());
        let oninput = onchange.reform(typed);
        return html! {
            <input {name} value={given.to_string()} inputmode={field.kind.bounds().filter(|(min, _)| *min >= 0.0).map(|_| "decimal")} autocomplete="off" aria-label={label} aria-invalid={problem.is_some().to_string()} title={problem} {oninput} />
        };
    }
    let options =
        Vec::from_iter(options.iter().map(|value| (value.to_string(), field.in_words(value))));
    html! { <Select {name} {label} {options} chosen={field.read(given).ok().map(|value| value.to_string())} {onchange} /> }
}
