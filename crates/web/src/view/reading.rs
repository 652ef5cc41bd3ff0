//! How a sheet was read, and the questions about it. Results and armies share it.

use sandtable_import::reading::{Answer, Offer, Question, Reading};
use sandtable_words::capitalised;

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::select::Select;
use super::widgets::submits;

/// With more ways to answer than this, they go in a list.
const MOST_BUTTONS: usize = 7;

#[autoprops]
#[component]
pub(super) fn SheetReading(
    /// Keeps its controls' names apart from another sheet's.
    name: &String,
    reading: &Reading,
    answer: &Callback<Vec<Answer>>,
    /// Takes back all that was said, if anything was.
    forget: &Option<Callback<()>>,
) -> Html {
    let ask = |(at, question): (usize, &Question)| {
        asked(format!("{name}.question.{}", at + 1), question, answer)
    };
    html! {
        <div class="reading">
            <div>{ for reading.questions.iter().enumerate().map(ask) }</div>
            <details open={!reading.questions.is_empty()}>
                <summary>{ format!("Read as {}", reading.format) }</summary>
                { rows(reading) }
                <div class="settings">{ sheet(name, reading, answer) }{ header(name, reading, answer) }</div>
            </details>
            if let Some(forget) = forget {
                <button class="link" onclick={forget.reform(|_| ())}>{ "Take back my answers" }</button>
            }
        </div>
    }
}

fn asked(name: String, question: &Question, answer: &Callback<Vec<Answer>>) -> Html {
    let button = |Offer { label, answers }: &Offer| {
        let answers = answers.clone();
        html! { <button data-once="" onclick={answer.reform(move |_| answers.clone())}>{ capitalised(label) }</button> }
    };
    let offers = question.offers.clone();
    let options = Vec::from_iter(
        offers.iter().enumerate().map(|(at, offer)| (at.to_string(), offer.label.clone())),
    );
    let onchange = answer.reform(move |at: String| {
        let offer = at.parse().ok().and_then(|at: usize| offers.get(at));
        offer.map(|offer| offer.answers.clone()).unwrap_or_default()
    });
    html! {
        <div class="question" key={question.text.clone()} role="group" aria-label={question.text.clone()}>
            <p><b>{ &question.text }</b>{ " " }<span class="note">{ question.place() }</span></p>
            <div class="offers">
                if question.offers.len() <= MOST_BUTTONS {
                    { for question.offers.iter().map(button) }
                } else {
                    <Select {name} label="Answer" blank="Choose…" {options} chosen={None::<String>} {onchange} />
                }
                if let Some(cell) = question.cell.clone() {
                    <Meaning submit={answer.reform(move |meaning| vec![Answer::Means(cell.clone(), meaning)])} />
                }
            </div>
        </div>
    }
}

#[autoprops]
#[component]
fn Meaning(submit: &Callback<String>) -> Html {
    let node = use_node_ref();
    let submit = submit.clone();
    let unless_blank = move |text: String| _ = (!text.trim().is_empty()).then(|| submit.emit(text));
    let (onkeydown, onclick) = submits(&node, &unless_blank.into());
    html! {
        <span>
            <input ref={node} aria-label="What it means" placeholder="Or type it" autocomplete="off" {onkeydown} />
            <button {onclick}>{ "Use it" }</button>
        </span>
    }
}

fn rows(reading: &Reading) -> Option<Html> {
    reading.rows.first()?;
    let row = |(number, cells): &(u32, Vec<String>)| {
        let is_asked_about =
            reading.questions.iter().any(|question| question.rows.contains(number));
        html! {
            <tr class={classes!(is_asked_about.then_some("asked"), (reading.header == Some(*number)).then_some("header"))}>
                <th scope="row">{ number }</th>
                for cell in cells {
                    <td>{ cell }</td>
                }
            </tr>
        }
    };
    Some(html! {
        <div class="across" tabindex="0" role="group" aria-label="Some of its rows">
            <table><tbody>{ for reading.rows.iter().map(row) }</tbody></table>
        </div>
    })
}

fn setting(
    name: String,
    label: &'static str,
    options: Vec<(String, String)>,
    chosen: Option<String>,
    onchange: Callback<String>,
) -> Html {
    html! {
        <div class="setting">
            <label for={name.clone()}>{ label }</label>
            <Select {name} {label} {options} {chosen} {onchange} />
        </div>
    }
}

fn sheet(name: &str, reading: &Reading, answer: &Callback<Vec<Answer>>) -> Option<Html> {
    reading.sheets.get(1)?;
    let options = reading.sheets.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect();
    let onchange = answer.reform(|sheet| vec![Answer::Sheet(sheet)]);
    Some(setting(format!("{name}.sheet"), "Sheet", options, reading.sheet.clone(), onchange))
}

fn header(name: &str, reading: &Reading, answer: &Callback<Vec<Answer>>) -> Option<Html> {
    let last = reading.rows.last()?.0.min(30).max(reading.header.unwrap_or(0));
    let option = |row: u32| {
        (row.to_string(), if row == 0 { "There is none".to_owned() } else { format!("Row {row}") })
    };
    let onchange = answer.reform(|row: String| vec![Answer::Header(row.parse().unwrap_or(0))]);
    let (options, chosen) = ((0..=last).map(option).collect(), reading.header.unwrap_or(0));
    Some(setting(format!("{name}.header"), "Header", options, Some(chosen.to_string()), onchange))
}
