//! The Dice page: a few expressions, and one chart of them all.

use sandtable_charts::{Detail, Ink, Picture, Reading};
use sandtable_report::{Failure, Figure};
use sandtable_scenario::{
    Field, Link, Measure, Scale, Scenario, Setup, Study, View, join_rolls, split_rolls,
};
use sandtable_words::{Fix, Problem, number};
use yew::prelude::*;

use super::chart::charts;
use super::download::WithCsv;
use super::plot::Cursor;
use super::remarks::with_code;
use super::subject::Subject;
use super::widgets::typed;
use super::{Act, alerts, batch, figure, sends};
use crate::state::{Action, Answer, Edit, State};

const EXAMPLES: [(&str, &str); 9] = [
    ("2d6 + 1", "Add dice and numbers"),
    ("4d6kh3", "Keep the highest three. Also kl, dh and dl"),
    ("3d6!", "Each 6 is rolled again and added"),
    ("4dF", "Dice of −1, 0 and 1"),
    ("2d6 >= 7", "The chance of a test"),
    ("count(10, d6 >= 4)", "Count the hits"),
    ("reroll(d6, [1, 2])", "Roll a 1 or a 2 once more"),
    ("groups(roll(5, 6))[0][0]", "The size of the largest set"),
    ("d8 + 2 \"Longsword\"", "Give a roll a name"),
];

#[derive(PartialEq)]
struct Rolls(Answer);

impl Subject for Rolls {
    fn key(&self) -> &str {
        "rolls"
    }

    fn measure(&self) -> Option<&Measure> {
        self.0.setup.measures.iter().find(|it| it.scale != Scale::YesNo)
    }

    fn picture(&self, reading: Reading, detail: Detail) -> Option<Picture> {
        Picture::of_rolls(&self.0.setup, &self.0.best, reading, detail)
    }

    fn caption(&self) -> Option<Html> {
        None
    }

    fn action(&self) -> Option<&'static str> {
        None
    }

    fn open(&self, _: &Picture, _: Cursor) -> Option<Action> {
        None
    }
}

pub(super) fn dice_page(state: &State, act: &Act) -> Html {
    let (work, is_embedded) = (&state.work, state.embed.is_some());
    let setup = work.setup.as_deref().filter(|setup| setup.is_of_the_dice_page());
    let answer = work
        .answer
        .as_ref()
        .filter(|it| it.setup.is_of_the_dice_page() && !it.setup.measures.is_empty());
    let may_edit =
        state.embed.as_ref().is_none_or(|embed| embed.keys.iter().any(|key| key == Scenario::ROLL));
    let chart = answer.cloned().map(Rolls).filter(|rolls| rolls.measure().is_some());
    html! {
        <div class="quick">
            <section class="typed" id="values" tabindex="-1" aria-label="Values">
                { setup.and_then(|setup| Some(entry(state, setup, setup.field(Scenario::ROLL)?, act))).filter(|_| may_edit) }
                { setup.map(|setup| remarks(setup, work.is_described() && may_edit, act)) }
            </section>
            <section id={(!is_embedded).then_some("results")} class="drawn" aria-label="Results" aria-busy={state.is_busy().to_string()}>
                <div id="answer" tabindex="-1">
                    if let Some(fault @ Failure::Fault { .. }) = &work.failure {
                        { super::widgets::alert(&fault.to_string(), None) }
                    } else {
                        { alerts::answer_alerts(state, act) }
                    }
                    if answer.is_none() && work.is_busy() {
                        <p class="loading">{ "Setting out the table…" }</p>
                    }
                </div>
                if let Some(answer) = answer {
                    <div class={classes!(work.is_dimmed.then_some("stale"))}>
                        { charts(state, chart, act) }
                        { figures(answer) }
                        { method(state, answer, act) }
                        { (!is_embedded).then(|| beats(answer)).flatten() }
                    </div>
                }
            </section>
            { setup.filter(|_| !is_embedded).map(|setup| help(state, setup, act)) }
        </div>
    }
}

fn set_rolls(text: &str) -> Action {
    Action::Edit(Scenario::ROLL.to_owned(), Edit::Choose(text.into()))
}

fn entry(state: &State, setup: &Setup, field: &Field, act: &Act) -> Html {
    let value = state.draft.as_ref().map(|draft| draft.text(field)).unwrap_or_default();
    let rows = value.split('\n').count().clamp(3, 12).to_string();
    let is_bad =
        !setup.problems.is_empty() || setup.written.iter().any(|it| !it.left_out.is_empty());
    html! {
        <>
            <label for="value-roll"><b>{ "Rolls" }</b>{ " " }<span class="note">{ &field.help }</span></label>
            <textarea
                id="value-roll"
                name={Scenario::ROLL}
                placeholder="3d6"
                autocapitalize="off"
                autocomplete="off"
                spellcheck="false"
                aria-invalid={is_bad.to_string()}
                aria-describedby="roll-problems"
                oninput={act.reform(|text| Action::Edit(Scenario::ROLL.to_owned(), Edit::Type(text))).reform(typed)}
                onblur={sends(act, || Action::EndGesture)}
                {rows}
                {value}
            />
        </>
    }
}

/// Each expression that has a mistake or a warning, with the place marked.
fn remarks(setup: &Setup, may_mend: bool, act: &Act) -> Html {
    let remark = |(problem, is_error): (&Problem, bool)| {
        let (excerpt, fixes) = problem.excerpt.as_ref().map(|it| {
            let part = |from: u32, count: u32| String::from_iter(it.text.chars().skip(from as usize).take(count as usize));
            let (start, marked) = (it.column - 1, Some(part(it.column - 1, it.width)).filter(|it| !it.is_empty()));
            let line = html! { <code class="line">{ part(0, start) }<mark>{ marked.unwrap_or("\u{2002}".to_owned()) }</mark>{ part(start + it.width, u32::MAX) }</code> };
            (line, &it.fixes[..])
        }).unwrap_or_default();
        let button = |Fix { reading, written, rules }: &Fix| {
            let rules = rules.clone();
            html! { <button data-once="" disabled={!may_mend} onclick={sends(act, move || set_rolls(&rules))}>{ with_code(reading) }{ ": " }<code>{ written }</code></button> }
        };
        html! {
            <li class={classes!(is_error.then_some("error"))}>
                { excerpt }<b>{ with_code(&problem.message) }</b>
                if fixes.is_empty() {
                    <span class="hint">{ problem.hint.as_deref().map(with_code) }</span>
                } else {
                    <div class="offers">{ for fixes.iter().map(button) }</div>
                }
            </li>
        }
    };
    let of_the_box = setup
        .problems
        .iter()
        .filter(|it| it.key.as_ref().is_some_and(|key| setup.field(key).is_some()));
    let errors =
        of_the_box.chain(setup.written.iter().flat_map(|it| &it.left_out)).map(|it| (it, true));
    let all = errors.chain(setup.warnings().iter().map(|it| (it, false)));
    html! { <div class="remarks" id="roll-problems" role="status"><ul>{ for all.map(remark) }</ul></div> }
}

fn figures(Answer { setup, best, .. }: &Answer) -> Html {
    let row = |(nth, measure): (usize, &Measure)| {
        let (spread, is_a_test) = (&best.measures[&measure.key], measure.scale == Scale::YesNo);
        let at = spread.percentiles;
        html! {
            <tr data-roll={measure.label.clone()} data-mean={spread.mean.to_string()}>
                <th scope="row" class={Ink::Nth(nth).name()}><span class={classes!((!is_a_test).then_some("who"))}>{ &measure.label }</span></th>
                <td>{ figure(&Figure::of_measure(measure, best)) }</td>
                <td>{ (!is_a_test).then(|| number(spread.sd)) }</td>
                <td>{ (!is_a_test).then(|| measure.between(at.p25, at.p75 + spread.bin_width - 1)) }</td>
            </tr>
        }
    };
    let tests = setup.measures.iter().filter(|it| it.scale == Scale::YesNo).count();
    let [first, second, third] = match tests {
        0 => ["Average", "Spread (SD)", "Usually"],
        _ if tests < setup.measures.len() => ["Average or chance", "Spread (SD)", "Usually"],
        _ => ["Chance", "", ""],
    };
    html! {
        <table class="rolled-figures" aria-label="The figures">
            <thead><tr><td />
                for heading in [first, second, third] {
                    if heading.is_empty() { <td /> } else { <th scope="col">{ heading }</th> }
                }
            </tr></thead>
            <tbody>{ for setup.measures.iter().enumerate().map(row) }</tbody>
        </table>
    }
}

fn method(state: &State, Answer { setup, best, .. }: &Answer, act: &Act) -> Html {
    let work = &state.work;
    html! {
        <div class="how">
            <p class="note">
                <span class="tag">{ if best.runs.is_none() { "Exact odds" } else { "Sampled" } }</span>
                { best.runs.map(|runs| format!("From {} rolled. ", setup.trial.count(runs))) }
                if work.is_solving() && best.runs.is_some() {
                    { "The exact answer is still being worked out." }
                } else if let Some(why @ Failure::TooBig(_)) = work.why_not_exact() {
                    { why.to_string() }
                }
            </p>
            { work.progress().filter(|_| best.runs.is_some()).map(|progress| batch::meter(progress, &setup.trial, act)) }
        </div>
    }
}

fn beats(Answer { setup, best, .. }: &Answer) -> Option<Html> {
    const TITLE: &str = "Which is higher";
    let numbers = Vec::from_iter(setup.measures.iter().filter(|it| it.scale != Scale::YesNo));
    (numbers.len() > 1).then(|| html! {
        <div class="figures beats">
            <h3>{ TITLE }</h3>
            <p class="note">{ "The chance that the row’s roll beats the column’s. A tie counts for neither." }</p>
            <WithCsv title={TITLE}>
                <div class="scroll" tabindex="0" role="group" aria-label={TITLE}>
                    <table>
                        <thead><tr><td />
                            for theirs in &numbers { <th scope="col">{ &theirs.label }</th> }
                        </tr></thead>
                        <tbody>
                            for ours in &numbers {
                                <tr>
                                    <th scope="row">{ &ours.label }</th>
                                    for theirs in &numbers {
                                        <td>{ Figure::beats(best, ours, theirs).map_or(html! { "–" }, |it| figure(&it)) }</td>
                                    }
                                </tr>
                            }
                        </tbody>
                    </table>
                </div>
            </WithCsv>
        </div>
    })
}

fn help(state: &State, setup: &Setup, act: &Act) -> Html {
    let rolls =
        setup.field(Scenario::ROLL).map(|field| field.value.to_string()).unwrap_or_default();
    let example = |(roll, meaning): (&'static str, &str)| {
        let more = join_rolls(&[&split_rolls(&rolls)[..], &[roll]].concat());
        html! { <li><button class="link" data-once="" onclick={sends(act, move || set_rolls(&more))}><code>{ roll }</code></button><span class="note">{ meaning }</span></li> }
    };
    let script =
        setup.script.clone().filter(|_| !setup.measures.is_empty() && state.work.is_described());
    let open = script.map(|script| {
        sends(act, move || {
            Action::EditScript(
                Link::new(Scenario::script(&script), View::Results).with(Study::default()).into(),
            )
        })
    });
    html! {
        <section class="notation" aria-label="What you can write">
            <h3>{ "What you can write" }</h3>
            <p class="note">{ "Choose one to add it. Any expression of the rules language will do." }</p>
            <ul>{ for EXAMPLES.map(example) }</ul>
            <button disabled={open.is_none()} onclick={open}>{ "Turn these into a script" }</button>
        </section>
    }
}
