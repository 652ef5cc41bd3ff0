//! A drop-down list that follows the state.

use std::collections::BTreeMap;

use web_sys::HtmlSelectElement;
use yew::prelude::*;
use yew_autoprops::autoprops;

#[autoprops]
#[component]
pub(super) fn Select(
    /// Without one, its name is its id.
    #[prop_or_default]
    id: &Option<AttrValue>,
    name: &AttrValue,
    label: &AttrValue,
    /// Each value, with its words.
    options: &Vec<(String, String)>,
    /// By value, for those that stand under one.
    #[prop_or_default]
    headings: &BTreeMap<String, String>,
    chosen: &Option<String>,
    /// What it reads while nothing is chosen.
    #[prop_or("Choose one".into())]
    blank: &AttrValue,
    onchange: &Callback<String>,
) -> Html {
    // Once a visitor has used a select, it no longer follows its options' `selected` attributes.
    let node = use_node_ref();
    use_effect_with((chosen.clone(), options.clone(), node.clone()), |(chosen, _, node)| {
        let value = chosen.as_deref().unwrap_or_default();
        node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(value));
    });
    let onchange = onchange.reform(super::widgets::typed);
    let option = |(value, words): &(String, String)| html! { <option value={value.clone()}>{ words }</option> };
    html! {
        <select id={id.as_ref().unwrap_or(name)} {name} aria-label={label} ref={node} {onchange}>
            if chosen.is_none() {
                <option value="" disabled=true>{ blank }</option>
            }
            for group in options.chunk_by(|(a, _), (b, _)| headings.get(a) == headings.get(b)) {
                if let Some(heading) = headings.get(&group[0].0) {
                    <optgroup label={heading.clone()}>{ for group.iter().map(option) }</optgroup>
                } else {
                    { for group.iter().map(option) }
                }
            }
        </select>
    }
}
