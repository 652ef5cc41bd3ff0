//! The Share panel: a link, a post, an embed, and files.

mod embed;
mod files;

use std::rc::Rc;

use sandtable_report::{Markup, Post};
use sandtable_scenario::{Link, Setup, View};
use sandtable_words::grouped;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::download::text_box;
use super::{Act, credit};
use crate::browser::{self, Address};
use crate::state::{Answer, State};

/// The length of a message on Discord.
const LONGEST_MESSAGE: usize = 2000;

const WAYS: [&str; 4] = ["Link", "Post", "Embed", "Files"];
const MARKUPS: [(Markup, &str); 3] =
    [(Markup::BbCode, "BBCode"), (Markup::Markdown, "Markdown"), (Markup::Plain, "Plain text")];

/// What to call the scenario, if nobody has named it.
pub(super) fn title(state: &State) -> String {
    state.preset().map(|preset| preset.title.clone()).or(state.title()).unwrap_or_default()
}

pub(super) fn share(state: &State, act: &Act) -> Option<Html> {
    let (work, open_study) = (&state.work, &state.open_study);
    let finding = open_study.finding.as_ref().filter(|_| !open_study.is_stale);
    let findings = finding.map(|found| (found.sentences(), found.rows())).unwrap_or_default();
    let answer = work.sound_answer().cloned();
    let (link, setup, is_listing) =
        (state.link()?, work.sound_setup().cloned(), state.is_listing_trials());
    Some(
        html! { <Share {link} title={title(state)} credit={credit(state)} {setup} {answer} {findings} {is_listing} act={act.clone()} /> },
    )
}

#[autoprops]
#[component]
fn Share(
    link: &Link,
    title: &String,
    credit: &String,
    /// These are `None` unless they are of the values in the link.
    setup: &Option<Rc<Setup>>,
    answer: &Option<Answer>,
    /// The open study's sentences and rows.
    findings: &(Vec<String>, Vec<String>),
    is_listing: &bool,
    act: &Act,
) -> Html {
    let (way, markup) = (use_state(|| 0), use_state(|| 0));
    let base = Address::base();
    let address = format!("{}{link}", base.as_deref().unwrap_or_default());
    let file = html! { <files::ScenarioFile link={link.clone()} title={title.clone()} /> };
    let too_long = |what: &str, text: &str| {
        let length =
            Some(text.encode_utf16().count()).filter(|length| *length > LONGEST_MESSAGE)?;
        let text = format!(
            "This {what} has {} characters, and some chats take only 2,000. A file is safer: it opens under Shelf.",
            grouped(length as i64)
        );
        Some(html! { <div class="pin"><p class="note">{ text }</p>{ file.clone() }</div> })
    };
    let long_link = too_long("link", &address);
    let has_results = link.view == View::Playtests && WAYS[*way] != "Files";
    let body = match (WAYS[*way], answer) {
        ("Link", _) if base.is_some() => html! {
            <><Copyable label="Link to this page" action="Copy link" text={address} note="It opens this page with these values, this study and the same dice." />{ long_link }</>
        },
        ("Link", _) => html! {
            <><Copyable label="The scenario as text" action="Copy text" text={address} note="This copy of Sandtable has no public address. Send this text instead: it opens when pasted under Shelf." />{ long_link }</>
        },
        ("Post", Some(Answer { setup, best, .. })) => {
            let text = Post::new(credit, setup, best)
                .of_study(&findings.0, &findings.1)
                .write(MARKUPS[*markup].0, &address);
            let too_long = too_long("post", &text);
            html! {
                <>
                    { switch("Written as", MARKUPS.map(|(_, name)| name), &markup) }
                    <Copyable label="The result as text" action="Copy text" {text} note="BBCode is for forums, and Markdown for Discord and Reddit." />
                    { too_long }
                </>
            }
        }
        ("Post", None) => {
            html! { <p class="note">{ "There is no answer to these values yet." }</p> }
        }
        ("Embed", _) => match base {
            Some(base) => {
                html! { <embed::EmbedMaker key={link.scenario.experiment.clone()} {base} link={link.clone()} title={title.clone()} setup={setup.clone()} /> }
            }
            None => {
                html! { <p class="note">{ "An embed needs a public address, which this copy of Sandtable does not have." }</p> }
            }
        },
        _ => {
            html! { <files::Files link={link.clone()} title={title.clone()} setup={setup.clone()} is_listing={*is_listing} act={act.clone()} /> }
        }
    };
    html! { <>{ switch("What to share", WAYS, &way) }{ body }if has_results { <p class="note">{ "A link does not carry your testers’ results. A post gives their totals." }</p> }</> }
}

fn switch<'a>(
    label: &'static str,
    names: impl IntoIterator<Item = &'a str>,
    chosen: &UseStateHandle<usize>,
) -> Html {
    let button = |(at, name): (usize, &str)| {
        let set = chosen.setter();
        html! { <button aria-pressed={(**chosen == at).to_string()} onclick={move |_| set.set(at)}>{ name }</button> }
    };
    html! { <div class="switch" role="group" aria-label={label}>{ for names.into_iter().enumerate().map(button) }</div> }
}

/// The text is always on show, for where the clipboard is blocked.
#[autoprops]
#[component]
fn Copyable(label: &'static str, action: &'static str, text: &String, note: &'static str) -> Html {
    // The text that was last tried, and whether the clipboard took it.
    let copied = use_state(|| None::<(String, bool)>);
    let status = match copied.as_ref().filter(|(tried, _)| tried == text) {
        Some((_, true)) => "Copied.",
        Some((_, false)) => "The browser would not copy it. Select it and copy it yourself.",
        None => note,
    };
    let onclick = {
        let (text, copied) = (text.clone(), copied.setter());
        move |_| {
            let (text, copied) = (text.clone(), copied.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let worked = browser::copy(&text).await;
                copied.set(Some((text, worked)));
            });
        }
    };
    html! {
        <>
            { text_box(label, text.clone()) }
            <div class="pin"><button class="solid" {onclick}>{ action }</button><p class="note" role="status">{ status }</p></div>
        </>
    }
}
