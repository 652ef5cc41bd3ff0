//! A list of names to tick some of.

use sandtable_words::grouped;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::widgets::typed;

/// The others are found by name.
const MOST_SHOWN: usize = 300;

/// Nothing is sent until the button is pressed, because each choice starts long work.
#[autoprops]
#[component]
pub(super) fn Ticks(
    title: &String,
    /// Each name, and whether it is in use.
    names: &Vec<(String, bool)>,
    most: &usize,
    submit: &Callback<Vec<bool>>,
) -> Html {
    let is_over = names.iter().filter(|(_, is_used)| *is_used).count() > *most;
    let in_use = Vec::from_iter(names.iter().map(|(_, is_used)| *is_used && !is_over));
    let (edited, filter) = (use_state(|| None::<[Vec<bool>; 2]>), use_state(String::new));
    let ticks =
        edited.iter().find(|[of, _]| *of == in_use).map_or(&in_use, |[_, ticks]| ticks).clone();
    let lower = filter.to_lowercase();
    let found =
        Vec::from_iter((0..names.len()).filter(|at| names[*at].0.to_lowercase().contains(&lower)));
    let set = |places: Vec<usize>, to: bool| {
        let (edited, in_use, ticks) = (edited.setter(), in_use.clone(), ticks.clone());
        Callback::from(move |()| {
            let mut ticks = ticks.clone();
            places.iter().for_each(|at| ticks[*at] = to);
            edited.set(Some([in_use.clone(), ticks]));
        })
    };
    let count = ticks.iter().filter(|tick| **tick).count();
    let room = found.iter().copied().filter(|at| !ticks[*at]).take(most.saturating_sub(count));
    let fill =
        if found.len() > *most { format!("Tick up to {most}") } else { "Tick all".to_owned() };
    let oninput = {
        let filter = filter.setter();
        move |event: InputEvent| filter.set(typed(event))
    };
    let chosen = ticks.clone();
    html! {
        <details class="ticks" open={is_over}>
            <summary>{ format!("{title}: {} of {}", grouped(count as i64), grouped(names.len() as i64)) }</summary>
            if names.len() > 40 {
                <input class="find" aria-label="Find by name" placeholder="Find by name" value={(*filter).clone()} {oninput} />
            }
            <ul>
                for at in found.iter().copied().take(MOST_SHOWN) {
                    <li key={at}><label><input type="checkbox" checked={ticks[at]} onchange={set(vec![at], !ticks[at]).reform(drop)} />{ &names[at].0 }</label></li>
                }
            </ul>
            if found.len() > MOST_SHOWN {
                <p class="note">{ format!("These are the first {MOST_SHOWN}. Find the others by name.") }</p>
            }
            <div class="pin">
                <button class="solid" disabled={ticks == in_use || !(1..=*most).contains(&count)} onclick={submit.reform(move |_| chosen.clone())}>{ "Use those ticked" }</button>
                <button class="link" onclick={set(room.collect(), true).reform(drop)}>{ fill }</button>
                <button class="link" onclick={set(found.clone(), false).reform(drop)}>{ "Tick none" }</button>
                if count > *most {
                    <span class="problem">{ format!("There is room for {most}.") }</span>
                }
            </div>
        </details>
    }
}
