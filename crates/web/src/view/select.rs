//! A drop-down list that follows the state.

use std::collections::BTreeMap;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    /// Without one, its name is its id.
    #[prop_or_default]
    pub(super) id: Option<AttrValue>,
    pub(super) name: AttrValue,
    pub(super) label: AttrValue,
    /// Each value, with its words.
    pub(super) options: Vec<(String, String)>,
    /// By value, for those that stand under one.
    #[prop_or_default]
    pub(super) headings: BTreeMap<String, String>,
    pub(super) chosen: Option<String>,
    /// What it reads while nothing is chosen.
    #[prop_or("Choose one".into())]
    pub(super) blank: AttrValue,
    pub(super) onchange: Callback<String>,
}

#[component]
pub(super) fn Select(
    Props { id, name, label, options, headings, chosen, blank, onchange }: &Props,
) -> Html {
    // Once a visitor has used a select, it no longer follows its options' `selected` attributes.
    let node = use_node_ref();
    use_effect_with((chosen.clone(), options.clone(), node.clone()), |(chosen, _, node)| {
        let value = chosen.as_deref().unwrap_or_default();
        node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(value));
    });
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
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
