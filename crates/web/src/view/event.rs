//! One line of a replay, with its dice.

use sandtable_charts::Ink;
use sandtable_report::{Event, Roll};
use yew::prelude::*;

pub(super) fn event(event: &Event) -> Html {
    let handful = |rolls: &[Roll]| match rolls {
        [Roll::Die { sides, face }] => html! {
            <span class="die"><small>{ format!("d{sides} ") }</small>{ face.to_string() }</span>
        },
        [Roll::Die { sides, .. }, ..] => html! {
            <>
                <small>{ format!("{}d{sides} ", rolls.len()) }</small>
                for face in rolls.iter().filter_map(|roll| roll.face()) {
                    <span class="die small">{ face }{ " " }</span>
                }
            </>
        },
        // In a battle a card's only meaning is whose it is, which its colour and its sentence show.
        [Roll::Draw { .. }] if event.scene.is_some() => {
            html! { <span class="die">{ "card" }</span> }
        }
        _ => html! { <span class="die">{ for rolls.iter().map(ToString::to_string) }</span> },
    };
    html! {
        <li class={classes!(Ink::of_side(event.side).name(), (event.kind == Event::GAP).then_some("gap"))}>
            <span class="rolls">{ for event.handfuls().map(handful) }</span>
            <span>{ &event.text }</span>
        </li>
    }
}
