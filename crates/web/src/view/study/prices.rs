//! The Prices tab: what each unit should cost, or the strongest army.

use sandtable_scenario::{Link, View, army_script};
use sandtable_studies::{MAX_PRICED, Price, Priced, Prices, Strongest, StrongestArmy};
use sandtable_words::number;
use yew::prelude::*;

use super::StudyContext;
use super::chart::StudyChart;
use crate::state::{Action, Finding, Shared};
use crate::view::chart::charts;
use crate::view::download::WithCsv;
use crate::view::sends;
use crate::view::ticks::Ticks;

pub(super) fn controls(context: StudyContext) -> Html {
    let StudyContext { setup, study, .. } = context;
    let wants_an_army = Strongest::is_asked_for(setup, study);
    let mut aims = Vec::from_iter(
        Strongest::armies(setup)
            .map(|it| (it.key.clone(), format!("The strongest list for {}", it.label))),
    );
    let aim = aims.first().map(|(first, _)| study.side.as_ref().unwrap_or(first).clone());
    aims.push((String::new(), "A fair price for each unit".to_owned()));
    let numbers =
        Prices::candidates(setup).into_iter().map(|it| (it.stem().to_owned(), it.label.clone()));
    let numbers = Vec::from_iter(numbers.filter(|_| !wants_an_army));
    html! {
        <div>
            <div class="settings">
                { aim.map(|aim| context.select("study.side", "Find", aims, aim, context.edits(false, |study, side| study.side = Some(side)))) }
                if numbers.len() > 1 {
                    { context.select("study.number", "How many fight is", numbers, study.number.clone().unwrap_or_default(), context.edits(false, |study, name| study.number = Some(name))) }
                }
            </div>
            { (!wants_an_army).then(|| units(context)).flatten() }
        </div>
    }
}

fn units(context: StudyContext) -> Option<Html> {
    let StudyContext { setup, study, .. } = context;
    let rows = || setup.rivals().into_iter().flat_map(|(list, _)| list.rows(&setup.fields));
    let is_used =
        |id: &str| study.units.as_ref().is_none_or(|ids| ids.split(',').any(|it| it.trim() == id));
    let names = Vec::from_iter(rows().map(|(id, cells)| (cells[0].value.to_string(), is_used(id))));
    let ids = Vec::from_iter(rows().map(|(id, _)| id.to_owned()));
    let submit = context.edits(false, move |study, ticks: Vec<bool>| {
        let ticked = Vec::from_iter(
            ids.iter().zip(ticks).filter(|(_, tick)| *tick).map(|(id, _)| id.as_str()),
        );
        study.units = (ticked.len() < ids.len()).then(|| ticked.join(","));
    });
    (names.len() > 2).then(|| html! { <Ticks title={"Units to price".to_owned()} {names} most={MAX_PRICED} {submit} /> })
}

pub(super) fn found(context: StudyContext) -> Html {
    match &context.state.open_study.finding {
        Some(Finding::Prices(found)) => prices(context, found),
        Some(Finding::Strongest(found)) => strongest(context, found),
        _ => context.says(vec![], ""),
    }
}

fn strongest(context: StudyContext, found: &StrongestArmy) -> Html {
    let (values, act) = (found.applied.clone(), context.act);
    let is_held =
        context.state.draft.as_ref().is_some_and(|draft| draft.holds(context.setup, &values));
    html! {
        <div data-tried={found.tried.to_string()}>
            { context.says(found.sentences(), found.method.label()) }
            if found.share.is_some() {
                <div class="pin">
                    <button class="solid" aria-disabled={is_held.to_string()} onclick={(!is_held).then(|| sends(act, move || Action::Load(values.clone())))}>
                        { if is_held { "This list is in the form" } else { "Use this list" } }
                    </button>
                </div>
            }
        </div>
    }
}

fn prices(context: StudyContext, found: &Shared<Priced>) -> Html {
    let StudyContext { state, setup, act, .. } = context;
    let values = found.applied.clone();
    let is_held = values == setup.scenario().values;
    let has_points = setup.rivals().is_some_and(|(list, _)| list.points(&setup.fields).is_some());
    let rows = setup.rivals().map_or(0, |(list, _)| list.rows(&setup.fields).count());
    let priced = found.prices.iter().filter(|price| price.fair.is_some()).count();
    let or_a_dash = |cell: Option<String>| cell.unwrap_or("–".to_owned());
    html! {
        <div data-priced={priced.to_string()}>
            { context.says(found.sentences(), found.method.label()) }
            <div class="pin">
                if found.is_done && priced > 0 {
                    <button class="solid" aria-disabled={is_held.to_string()} onclick={(!is_held).then(|| sends(act, move || Action::Load(values.clone())))}>
                        { if is_held { "These prices are in the roster" } else { "Put these prices in the roster" } }
                    </button>
                    if is_held {
                        <button class="link" onclick={sends(act, || Action::Show(View::Roster))}>{ "See it, or save it as CSV" }</button>
                    } else if !has_points && priced < rows {
                        <span class="note">{ "The other units will have 0 points, until they are priced too." }</span>
                    }
                }
            </div>
            { to_armies(context).filter(|_| found.is_done) }
            { charts(state, found.prices.iter().any(|it| it.fair.is_some()).then(|| StudyChart::Prices(found.clone())), act) }
            <div class="prices">
                <WithCsv title="Fair prices">
                    <table>
                        <thead>
                            <tr>{ for ["Unit", "Now", "Fair", "Low", "High"].map(|it| html! { <th scope="col">{ it }</th> }) }</tr>
                        </thead>
                        <tbody>
                            for price in &found.prices {
                                <tr data-unit={price.id.clone()}>
                                    <th scope="row">{ &price.name }</th>
                                    <td>{ or_a_dash(price.now.map(number)) }</td>
                                    for figure in [price.fair, price.low, price.high] {
                                        <td>{ or_a_dash(figure.map(Price::in_words)) }</td>
                                    }
                                </tr>
                            }
                        </tbody>
                    </table>
                </WithCsv>
            </div>
        </div>
    }
}

/// For two units: the way to a script of two armies.
fn to_armies(StudyContext { setup, act, .. }: StudyContext) -> Option<Html> {
    let (scenario, has_same_rules) =
        Strongest::armies(setup).next().is_none().then(|| army_script(setup))??;
    let link = Link::new(scenario, View::Prices);
    let note = match has_same_rules {
        true => "This makes each side of your script an army, with a cap on its points.",
        false => {
            "Your rules are for one unit a side, so this opens your roster in a plain fight between armies."
        }
    };
    Some(html! {
        <div class="pin">
            <button onclick={sends(act, move || Action::Open(link.clone().into()))}>{ "Find the strongest army" }</button>
            <span class="note">{ note }{ " Back returns here." }</span>
        </div>
    })
}
