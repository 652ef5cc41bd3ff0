//! How a sheet was read, and the questions about it. Results and armies share it.

use sandtable_import::reading::{Answer, Offer, Question, Reading};
use sandtable_words::capitalised;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::on_enter;
use super::select::Select;

/// With more ways to answer than this, they go in a list.
const MOST_BUTTONS: usize = 7;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    /// Keeps its controls' names apart from another sheet's.
    pub(super) name: String,
    pub(super) reading: Reading,
    pub(super) answer: Callback<Vec<Answer>>,
    /// Takes back all that was said, if anything was.
    pub(super) forget: Option<Callback<()>>,
}

#[component]
pub(super) fn SheetReading(Props { name, reading, answer, forget }: &Props) -> Html {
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
        at.parse()
            .ok()
            .and_then(|at: usize| offers.get(at))
            .map(|offer| offer.answers.clone())
            .unwrap_or_default()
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

#[derive(Properties, PartialEq)]
struct MeaningProps {
    submit: Callback<String>,
}

#[component]
fn Meaning(MeaningProps { submit }: &MeaningProps) -> Html {
    let node = use_node_ref();
    let submit = {
        let (node, submit) = (node.clone(), submit.clone());
        Callback::from(move |()| {
            let typed = node.cast::<HtmlInputElement>().map(|input| input.value());
            typed
                .into_iter()
                .filter(|text| !text.trim().is_empty())
                .for_each(|text| submit.emit(text));
        })
    };
    html! {
        <span>
            <input ref={node} aria-label="What it means" placeholder="Or type it" autocomplete="off" onkeydown={on_enter(&submit)} />
            <button onclick={submit.reform(|_| ())}>{ "Use it" }</button>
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
    Some(setting(
        format!("{name}.sheet"),
        "Sheet",
        options,
        reading.sheet.clone(),
        answer.reform(|sheet| vec![Answer::Sheet(sheet)]),
    ))
}

fn header(name: &str, reading: &Reading, answer: &Callback<Vec<Answer>>) -> Option<Html> {
    let last = reading.rows.last()?.0.min(30).max(reading.header.unwrap_or(0));
    let option = |row: u32| {
        (row.to_string(), if row == 0 { "There is none".to_owned() } else { format!("Row {row}") })
    };
    let onchange = answer.reform(|row: String| vec![Answer::Header(row.parse().unwrap_or(0))]);
    Some(setting(
        format!("{name}.header"),
        "Header",
        (0..=last).map(option).collect(),
        Some(reading.header.unwrap_or(0).to_string()),
        onchange,
    ))
}
