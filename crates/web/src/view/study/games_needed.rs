//! How many games a table would need to notice an imbalance.

use sandtable_studies::{games_to_notice, read_chance};
use sandtable_words::{Noun, capitalised, grouped, number};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::number_box;

const EXAMPLES: [f64; 5] = [0.55, 0.6, 0.65, 0.7, 0.8];

#[autoprops]
#[component]
pub(super) fn GamesNeeded(trial: &Noun) -> Html {
    let (truth, meant) = (use_state(|| "60".to_owned()), use_state(|| "50".to_owned()));
    let read = |text: &str| read_chance(&format!("{text}%"));
    let answer = match (read(&truth), read(&meant)) {
        (Err(problem), _) | (_, Err(problem)) => problem.to_string(),
        (Ok(truth), Ok(meant)) => games_to_notice(truth, meant).map_or_else(
            || "Give two different chances, above 0 and under 100.".to_owned(),
            |games| {
                format!(
                    "A table needs about {} to tell the two apart, 4 times in 5.",
                    trial.count(games)
                )
            },
        ),
    };
    let field = |name: &str, label, text: &UseStateHandle<String>| {
        let set = text.setter();
        number_box(
            name.to_owned(),
            label,
            (**text).clone(),
            Callback::from(move |typed| set.set(typed)),
        )
    };
    html! {
        <div class="games">
            <h3>{ format!("How many {} does it take?", trial.many) }</h3>
            <div class="settings">
                { field("games.truth", "The real chance (%)", &truth) }
                { field("games.meant", "The intended one (%)", &meant) }
            </div>
            <p role="status">{ answer }</p>
            <table>
                <tbody>
                    <tr>
                        <th scope="row">{ "To tell 50% from" }</th>
                        for truth in EXAMPLES {
                            <td>{ format!("{}%", number(truth * 100.0)) }</td>
                        }
                    </tr>
                    <tr>
                        <th scope="row">{ capitalised(&format!("{} needed", trial.many)) }</th>
                        for truth in EXAMPLES {
                            <td>{ games_to_notice(truth, 0.5).map(grouped) }</td>
                        }
                    </tr>
                </tbody>
            </table>
        </div>
    }
}
