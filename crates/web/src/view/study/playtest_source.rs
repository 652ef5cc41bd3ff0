//! One file or pasted block: what it gave, its own values, its columns, and what was skipped.

use sandtable_import::reading::Answer;
use sandtable_studies::{Checks, Column, Role, SourceCheck};
use sandtable_words::{grouped, number};
use yew::prelude::*;

use super::{StudyContext, value};
use crate::state::{Action, PlaytestFile, SourceEdit, Standing};
use crate::view::reading::SheetReading;
use crate::view::select::Select;

pub(super) fn row(context: StudyContext, sent: &PlaytestFile, checks: Option<&Checks>) -> Html {
    let id = sent.id;
    let edit = context.act.reform(move |edit| Action::EditSource(id, edit));
    let name = &sent.notes.name;
    let checked = checks.and_then(|checks| {
        Some((checks, checks.sources.iter().find(|source| source.name == *name)?))
    });
    let forget =
        (!sent.notes.answers.is_empty()).then(|| edit.reform(|()| SourceEdit::ForgetAnswers));
    let button = |label: &str, standing: Standing| {
        html! { <button class="link" data-once="" onclick={edit.reform(move |_| SourceEdit::Become(standing))} aria-label={format!("{label} {name}")}>{ label }</button> }
    };
    let buttons = match sent.notes.standing {
        Standing::InUse => button("Remove", Standing::SetAside),
        Standing::SetAside => {
            html! { <>{ button("Use", Standing::InUse) }{ button("Erase", Standing::Deleted) }</> }
        }
        Standing::Deleted => button("Restore", Standing::InUse),
    };
    let body = match (sent.notes.standing, &sent.read) {
        (Standing::SetAside, _) => html! { <p class="note">{ "Set aside, and not counted." }</p> },
        (Standing::Deleted, _) => {
            html! { <p class="note">{ "Erased. It can be restored until you leave the page." }</p> }
        }
        (_, None) => html! { <p class="note">{ "Reading…" }</p> },
        (_, Some(Err(why))) => html! {
            <>
                <p class="problem" role="alert">{ why }</p>
                if why.starts_with(crate::browser::NO_READER) {
                    <button onclick={edit.reform(|_| SourceEdit::ReadAgain)}>{ "Try again" }</button>
                }
                { forget.map(|forget| html! { <button class="link" onclick={forget.reform(|_| ())}>{ "Take back my answers" }</button> }) }
            </>
        },
        (_, Some(Ok(results))) => html! {
            <>
                <div>{ checked.map(|(checks, source)| summary(checks, source)) }</div>
                <SheetReading name={format!("source.{id}")} reading={results.reading.clone()} answer={edit.reform(SourceEdit::Answer)} {forget} />
                { columns(context, sent, &results.columns, &edit) }
                { values(context, sent, &edit) }
                { checked.and_then(|(_, source)| skipped(source)) }
            </>
        },
    };
    html! {
        <li key={id} class={classes!((sent.notes.standing != Standing::InUse).then_some("aside"))}>
            <div class="head"><b>{ name }</b>{ buttons }</div>
            { body }
        </li>
    }
}

fn summary(checks: &Checks, source: &SourceCheck) -> Html {
    if let Some(problem) = &source.problem {
        return html! { <p class="problem" role="alert">{ problem }</p> };
    }
    let verdict = &source.verdict;
    let outcome = verdict.outcomes.first().map(|c| {
        format!("{}: {} (predicted {}). ", c.outcome.label, grouped(c.observed), number(c.expected))
    });
    let measure = verdict.measures.first().map(|m| {
        format!(
            "{}: {} (predicted {}).",
            m.measure.mean_label(),
            number(m.observed),
            number(m.expected)
        )
    });
    html! {
        <p>
            <b>{ format!("{}, {}. ", checks.trial.count(verdict.trials), checks.source_in_words(source)) }</b>
            { outcome }{ measure }
        </p>
    }
}

fn columns(
    context: StudyContext,
    sent: &PlaytestFile,
    columns: &[Column],
    edit: &Callback<SourceEdit>,
) -> Option<Html> {
    columns.first()?;
    let roles = Role::all(context.setup);
    let options =
        Vec::from_iter(roles.iter().map(|(role, words)| (role.to_string(), words.clone())));
    let column = |(at, Column { heading, example, role, .. }): (usize, &Column)| {
        let owned = heading.clone();
        let onchange =
            edit.reform(move |role| SourceEdit::Answer(vec![Answer::Column(owned.clone(), role)]));
        let name = format!("source.{}.column.{}", sent.id, at + 1);
        html! {
            <div class="setting">
                <label for={name.clone()} title={format!("Its first cell is “{example}”")}>{ heading }</label>
                <Select {name} label={format!("{heading} in {}", sent.notes.name)} options={options.clone()} chosen={role.to_string()} {onchange} />
            </div>
        }
    };
    Some(
        html! { <div class="settings columns">{ for columns.iter().enumerate().map(column) }</div> },
    )
}

fn values(context: StudyContext, sent: &PlaytestFile, edit: &Callback<SourceEdit>) -> Html {
    let setup = context.setup;
    let own = sent.notes.values.iter().filter_map(|(key, given)| {
        let (field, set, unset) = (setup.field(key)?, key.clone(), key.clone());
        let (name, label) = (format!("source.{}.{key}", sent.id), setup.name_of(field));
        let onchange = edit.reform(move |value| SourceEdit::Set(set.clone(), Some(value)));
        let onclick = edit.reform(move |_| SourceEdit::Set(unset.clone(), None));
        Some(html! {
            <li>
                <span>{ &label }</span>
                { value::control(name, format!("{label} in {}", sent.notes.name), field, given, onchange) }
                <button class="link" {onclick} aria-label={format!("As in the form: {label}")}>{ "As in the form" }</button>
            </li>
        })
    });
    let mut options = context.values();
    options.retain(|(key, _)| !sent.notes.values.contains_key(key));
    let now = Vec::from_iter(setup.tunable().map(|field| (field.key.clone(), field.value.clone())));
    let onchange = edit.reform(move |key: String| {
        let value = now.iter().find(|(known, _)| *known == key).map(|(_, value)| value.clone());
        SourceEdit::Set(key, value)
    });
    let blank = if sent.notes.values.is_empty() {
        "Played with other values than the form’s?"
    } else {
        "Another value…"
    };
    html! {
        <div class="own">
            <ul>{ for own }</ul>
            <Select name={format!("source.{}.add", sent.id)} label={format!("Give {} a value of its own", sent.notes.name)} {blank} {options} chosen={None::<String>} {onchange} />
        </div>
    }
}

fn skipped(SourceCheck { skipped, unlisted, .. }: &SourceCheck) -> Option<Html> {
    skipped.first()?;
    Some(html! {
        <details class="skipped" open={skipped.len() <= 5}>
            <summary>{ format!("{} skipped", grouped(skipped.len() as u32 + unlisted)) }</summary>
            <ul>
                for row in skipped {
                    <li>{ format!("Line {}: {}", grouped(row.line), row.why) }</li>
                }
                if *unlisted > 0 {
                    <li>{ format!("And {} more, which the command line lists.", grouped(*unlisted)) }</li>
                }
            </ul>
        </details>
    })
}
