//! A chart, with its title, its switches and its table.

use sandtable_charts::{Detail, Headings, Picture, Reading, Readout};
use sandtable_scenario::Setup;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::download::{Saver, WithCsv, use_saver};
use super::plot::{Cursor, Plot, legend};
use super::select::Select;
use super::subject::{AnySubject, Subject};
use super::{Act, credit, figure, sends};
use crate::browser::{Download, use_width};
use crate::state::{Action, ChartMode, Shared, State};

const READINGS: [(Reading, &str); 3] =
    [(Reading::Exactly, "Exactly"), (Reading::AtLeast, "At least"), (Reading::AtMost, "At most")];

pub(super) fn charts<S: Subject + PartialEq>(
    state: &State,
    subjects: impl IntoIterator<Item = S>,
    act: &Act,
) -> Html {
    any_charts(state, subjects.into_iter().map(AnySubject::new).collect(), act)
}

fn any_charts(state: &State, subjects: Vec<AnySubject>, act: &Act) -> Html {
    let experiment = state.draft.as_ref().map_or("", |draft| &draft.scenario.experiment);
    let credit = AttrValue::from(credit(state));
    let chart = |subject: AnySubject| {
        let mode = state.chart_modes.get(subject.0.key()).copied().unwrap_or_default();
        let key = format!("{experiment} {}", subject.0.key());
        html! { <Chart {key} {subject} {mode} setup={state.work.setup.clone().map(Shared)} credit={credit.clone()} is_embedded={state.embed.is_some()} act={act.clone()} /> }
    };
    html! { <div class="charts">{ for subjects.into_iter().map(chart) }</div> }
}

#[autoprops]
#[component]
fn Chart(
    subject: &AnySubject,
    mode: &ChartMode,
    /// These two are for a saved picture.
    setup: &Option<Shared<Setup>>,
    credit: &AttrValue,
    /// A reader of an embed may change only the values that its author chose, so nothing opens.
    is_embedded: &bool,
    act: &Act,
) -> Html {
    let (saver, subject) = (use_saver(), &subject.0);
    let action = subject.action().filter(|_| !is_embedded);
    let frame = use_node_ref();
    let width = use_width(&frame);
    let ChartMode { reading, is_table, outcome } = *mode;
    let picture =
        subject.picture(reading, if is_table { Detail::TABLE } else { Detail::for_width(width) });
    let title = picture.as_ref().map(|picture| picture.title.clone()).unwrap_or_default();
    let body = picture.map(|picture| {
        let open = {
            let (subject, picture, act) = (subject.clone(), picture.clone(), act.clone());
            Callback::from(move |cursor| action.and_then(|_| subject.open(&picture, cursor)).into_iter().for_each(|action| act.emit(action)))
        };
        html! {
            if is_table {
                <WithCsv title={title.clone()}>
                    <div class="scroll" tabindex="0" role="group" aria-label={format!("{title}, as a table")}>
                        { table(&**subject, &picture, action.map(|_| &open)) }
                    </div>
                </WithCsv>
            } else if width > 0 {
                <Plot {picture} {width} {action} {open} />
            }
        }
    });

    let set = |mode: ChartMode| {
        let key = subject.key().to_owned();
        sends(act, move || Action::SetChartMode(key.clone(), mode))
    };
    let switch = |(option, label): (Reading, &str)| {
        let onclick = set(ChartMode { reading: option, ..*mode });
        html! { <button aria-pressed={(reading == option).to_string()} {onclick}>{ label }</button> }
    };
    let save = |kind: &'static str| {
        let (subject, setup, credit, saver) =
            (subject.clone(), setup.clone(), credit.clone(), saver.clone());
        let onclick = move |_| {
            let values =
                setup.as_ref().map(|setup| subject.values_in_words(setup)).unwrap_or_default();
            let notes = format!("{values} {credit} Made with Sandtable.");
            save(&*subject, reading, &notes, kind == "PNG", saver.clone());
        };
        html! { <button class="link save" {onclick} aria-label={format!("Save as {kind}: {title}")}>{ kind }</button> }
    };
    let toggle = set(ChartMode { is_table: !is_table, ..*mode });
    let among = Some(subject.outcomes()).filter(|all| all.len() > 1 && !is_embedded).map(|mut options| {
    let (key, chosen) = (subject.key().to_owned(), outcome.map(|at| at.to_string()));
        let chosen = chosen.filter(|chosen| options.iter().any(|(at, _)| at == chosen)).or(Some(String::new()));
        options.insert(0, (String::new(), "Every outcome".to_owned()));
        let name = format!("outcome-of-{key}");
        let onchange = act.reform(move |at: String| Action::SetChartMode(key.clone(), ChartMode { reading, is_table, outcome: at.parse().ok() }));
        html! { <Select {name} label={format!("Outcome shown in {title}")} {options} {chosen} {onchange} /> }
    });
    html! {
        <figure class={classes!("chart", subject.is_wide().then_some("wide"))} data-measure={subject.key().to_owned()}>
            <figcaption>
                <h3>{ &title }</h3>
                { subject.caption() }
                </figcaption>
            <div class="switch" role="group" aria-label={format!("How to show {title}")}>
                if subject.has_readings() {
                    { for READINGS.into_iter().map(switch) }
                }
                <button class="apart" aria-pressed={is_table.to_string()} onclick={toggle}>{ "Table" }</button>
            { among }
            </div>
            <div class={classes!("frame", subject.has_readings().then_some("tall"))} ref={frame}>{ body }</div>
            if !is_table && !is_embedded {
                <p class="saves">{ "Save as" }{ save("PNG") }{ save("SVG") }</p>
            }
        </figure>
    }
}

fn save(subject: &dyn Subject, reading: Reading, notes: &str, as_png: bool, saver: Saver) {
    let Some(picture) = subject.picture(reading, Detail::FILE) else { return };
    let Ok(svg) = picture.to_file(notes, crate::browser::colours_are_swapped()) else { return };
    wasm_bindgen_futures::spawn_local(async move {
        let png = if as_png { Download::png(&picture.title, &svg).await.ok() } else { None };
        // A browser that will not draw the PNG still gives the picture.
        saver.save(png.unwrap_or_else(|| Download::new(&picture.title, "svg", svg)));
    });
}

fn table(subject: &dyn Subject, picture: &Picture, open: Option<&Callback<Cursor>>) -> Html {
    let link = |spot: usize, content: Html| match open {
        Some(open) => {
            html! { <button class="link" onclick={open.reform(move |_| (spot, None))}>{ content }</button> }
        }
        None => content,
    };
    if let Some(headings) = picture.headings() {
        return grid(picture, &headings, link);
    }
    let row = |spot: usize| {
        let Readout { label, figure: best, rolled, parts } = picture.read(spot)?;
        Some(html! {
            <tr>
                <th scope="row">{ link(spot, html! { label }) }{ legend(parts) }</th>
                for number in best.iter().chain(&rolled) {
                    <td>{ figure(number) }</td>
                }
            </tr>
        })
    };
    html! {
        <table>
            if let Some(answer) = subject.answer() {
                <thead>
                    <tr>
                        <td />
                        if answer.exact().is_some() {
                            <th scope="col">{ "Exact" }</th>
                        }
                        if answer.batch().is_some() {
                            <th scope="col">{ "Rolled" }</th>
                        }
                    </tr>
                </thead>
            }
            <tbody>{ for (0..picture.spots()).filter_map(row) }</tbody>
        </table>
    }
}

fn grid(
    picture: &Picture,
    Headings { title, first, second }: &Headings,
    link: impl Fn(usize, Html) -> Html,
) -> Html {
    let cell = |spot: usize| match picture.read(spot) {
        Some(Readout { figure: Some(number), .. }) => {
            html! { <td>{ link(spot, figure(&number)) }</td> }
        }
        gap => html! { <td title={gap.map(|readout| readout.label)}>{ "–" }</td> },
    };
    html! {
        <table>
            <thead>
                <tr>
                    for heading in [title].into_iter().chain(second) {
                        <th scope="col">{ heading }</th>
                    }
                </tr>
            </thead>
            <tbody>
                for (row, heading) in first.iter().enumerate() {
                    <tr>
                        <th scope="row">{ heading }</th>
                        { for (0..second.len()).map(|column| cell(column * first.len() + row)) }
                    </tr>
                }
            </tbody>
        </table>
    }
}
