//! What stands in for the answer to a link that may have been cut short.

use sandtable_scenario::{RUNS, SEED};
use yew::prelude::*;

use super::{Act, sends};
use crate::state::{Action, State};

pub(super) fn question(state: &State, act: &Act) -> Option<Html> {
    let scenario = &state.draft.as_ref().filter(|_| state.is_doubted)?.scenario;
    let name = |key: &str| {
        let setup = state.work.setup.as_ref();
        setup.and_then(|setup| Some(setup.name_of(setup.field(key)?))).unwrap_or(key.to_owned())
    };
    let given = scenario
        .values
        .keys()
        .map(String::as_str)
        .chain([RUNS, SEED])
        .filter_map(|key| Some((key, scenario.get(key)?)));
    let row = |(key, value): (&str, _)| {
        let without = key.to_owned();
        html! {
            <tr>
                <th scope="row">{ name(key) }</th>
                <td>{ format!("{value}") }</td>
                <td>
                    <button class="link" aria-label={format!("Leave out {}", name(key))} onclick={sends(act, move || Action::TrustLink(Some(without.clone())))}>
                        { "Leave out" }
                    </button>
                </td>
            </tr>
        }
    };
    Some(html! {
        <section id="results" class="cut-link" aria-label="This link" aria-busy={state.is_busy().to_string()}>
            <h2>{ "This link may have been cut short" }</h2>
            <p role="alert">{ "It lacks its usual ending, so the last thing in it may be cut and more may be missing. Is this what its sender meant?" }</p>
            <h3>{ state.title() }</h3>
            <table><tbody>{ for given.map(row) }</tbody></table>
            if let Some(rules) = &scenario.rules {
                <pre class="listing">{ &**rules }</pre>
            }
            <div class="pin">
                <button class="solid" onclick={sends(act, || Action::TrustLink(None))}>{ "Answer for these values" }</button>
                <p class="note">{ "If in doubt, ask for the link again. A whole one ends with “engine=” and a number." }</p>
            </div>
        </section>
    })
}
