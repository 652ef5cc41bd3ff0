//! A replay whose events show cards: the table at one step, and a way through the steps.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_report::{CardRow, Event, Look, ShownCard, Story};

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::widgets::{step_button, step_slider};

#[autoprops]
#[component]
pub(super) fn CardTable(story: &Rc<Story>, step: &usize, go: &Callback<usize>) -> Html {
    let events = &story.events;
    let at = events.len().saturating_sub(1).min(*step);
    let Some(event) = events.get(at) else { return html! {} };

    let chapters = Vec::from_iter(
        events.iter().enumerate().filter_map(|(at, event)| Some((at, event.opens.as_ref()?))),
    );
    let open = chapters.iter().rposition(|(start, _)| *start <= at);
    let chapter = |(nth, &(start, title)): (usize, &(usize, &String))| {
        html! { <button aria-pressed={(open == Some(nth)).to_string()} onclick={go.reform(move |_| start)}>{ title }</button> }
    };
    let line = |(nth, event): (usize, &Event)| {
        html! { <li class={Ink::of_side(event.side).name()}><button class="link" onclick={go.reform(move |_| nth)}>{ &event.text }</button></li> }
    };
    html! {
        <div class="card-table">
            <div class="switch" role="group" aria-label="Go to">{ for chapters.iter().enumerate().map(chapter) }</div>
            <div class="steps">
                { step_button("Back", at.checked_sub(1), go) }
                { step_slider(at, events.len() - 1, format!("{} of {}", at + 1, events.len()), go) }
                { step_button("Step on", Some(at + 1).filter(|next| *next < events.len()), go) }
            </div>
            <p class={classes!("told", Ink::of_side(event.side).name())} role="status">{ &event.text }</p>
            <div class="baize">{ for event.cards.iter().map(row) }</div>
            <details>
                <summary>{ "Every step, in words" }</summary>
                <ol>{ for events.iter().enumerate().map(line) }</ol>
            </details>
        </div>
    }
}

fn row(CardRow { label, note, side, cards }: &CardRow) -> Html {
    let card = |ShownCard { top, bottom, name, colour, look }: &ShownCard| {
        let (class, state) = match look {
            Look::Plain => (None, ""),
            Look::Marked => (Some("marked"), ", marked"),
            Look::Spent => (Some("spent"), ", done with"),
        };
        html! {
            <li class={classes!(Ink::Nth((*colour).into()).name(), class)} title={name.clone()}>
                <b aria-hidden="true">{ top }</b><small aria-hidden="true">{ bottom }</small>
                <span class="hidden">{ name }{ state }</span>
            </li>
        }
    };
    html! {
        <div class="cards">
            <p class={side.map(|side| Ink::of_side(Some(side)).name())}><b>{ label }</b>{ " " }<span class="note">{ note }</span></p>
            <ul>{ for cards.iter().map(card) }</ul>
        </div>
    }
}
