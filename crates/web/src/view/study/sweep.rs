//! The Sweep tab.

use sandtable_scenario::{Side, Study};
use sandtable_studies::{Axis, Sweep, profile_fields};
use yew::prelude::*;

use super::chart::StudyChart;
use super::{StudyContext, number_box, profiles};
use crate::state::Finding;
use crate::view::chart::charts;

const NOTHING: &str = "nothing";

/// Which of a study's two axes.
type Slot = fn(&mut Study) -> &mut Option<String>;

pub(super) fn controls(context: StudyContext) -> Html {
    let StudyContext { setup, study, .. } = context;
    let over = study.over.clone().or_else(|| Sweep::default_axis(setup)).unwrap_or_default();
    let by = study.by.as_deref().unwrap_or(NOTHING);
    let sweep = Sweep::new(setup, study).ok();
    let (first, second) = sweep.as_ref().map(|sweep| (&sweep.over, sweep.by.as_ref())).unzip();
    html! {
        <>
            <div class="settings">{ context.metric("Show") }</div>
            { axis(context, ("study.over", "Against"), |study| &mut study.over, &over, first) }
            { axis(context, ("study.by", "And against"), |study| &mut study.by, by, second.flatten()) }
            if [over.as_str(), by].iter().any(|text| text.ends_with(Axis::PROFILES)) {
                { profiles::editor(context) }
            }
        </>
    }
}

fn axis(
    context: StudyContext,
    (name, label): (&'static str, &'static str),
    slot: Slot,
    text: &str,
    read: Option<&Axis>,
) -> Html {
    let is_second = name == "study.by";
    let mut options =
        Vec::from_iter(is_second.then(|| (NOTHING.to_owned(), "Nothing else".to_owned())));
    options.extend(context.values());
    options.push((Axis::VARIANTS.to_owned(), "Each pinned variant".to_owned()));
    for side in
        Side::BOTH.into_iter().filter(|side| profile_fields(context.setup, *side).next().is_some())
    {
        options.push((
            side.key(Axis::PROFILES),
            format!("A list of units, as side {}", side.capital()),
        ));
    }
    let rivals = context.setup.rivals().into_iter().flat_map(|(_, sides)| sides);
    let picks = Vec::from_iter(rivals.filter(|it| !it.is_an_army).map(|it| it.key.clone()));
    let first_list = profiles::of_the_sides(context.setup);
    let onchange = context.edits(false, move |study, key: String| {
        if key.ends_with(Axis::PROFILES) && study.profiles.is_empty() {
            study.profiles.clone_from(&first_list);
        }
        // A list of units is nearly always wanted against itself.
        if !is_second && key == Side::A.key(Axis::PROFILES) {
            study.by.get_or_insert_with(|| Side::B.key(Axis::PROFILES));
        }
        if let Some(at) =
            picks.iter().position(|pick| *pick == key).filter(|_| !is_second && picks.len() == 2)
        {
            study.by.get_or_insert_with(|| picks[1 - at].clone());
        }
        *slot(study) = (key != NOTHING).then_some(key);
    });
    let key = text.split('=').next().unwrap_or_default();
    html! {
        <div class="settings">
            { context.select(name, label, options, key.to_owned(), onchange) }
            { range(context, name, slot, text, read) }
        </div>
    }
}

/// The boxes of a number's range: as they were typed, or else as the axis was laid out.
fn range(
    context: StudyContext,
    name: &str,
    slot: Slot,
    text: &str,
    read: Option<&Axis>,
) -> Option<Html> {
    let (key, given) = text.split_once('=').unwrap_or((text, ""));
    let (min, max) = context.setup.field(key)?.kind.bounds()?;
    let stops = Vec::from_iter(
        read.iter().flat_map(|axis| &axis.stops).filter_map(|stop| stop.value.number()),
    );
    let laid_out =
        stops.get(1).map_or(1.0, |second| ((second - stops[0]) * 1e9).round() / 1e9).to_string();
    let (ends, step) = given.split_once(':').unwrap_or((given, &laid_out));
    let parts = match ends.split_once("..") {
        Some((from, to)) => [from, to, step].map(str::to_owned),
        None => [
            stops.first().unwrap_or(&min).to_string(),
            stops.last().unwrap_or(&max).to_string(),
            step.to_owned(),
        ],
    };
    let boxes = ["From", "To", "Step"].into_iter().enumerate().map(|(at, label)| {
        let (key, others) = (key.to_owned(), parts.clone());
        let oninput = context.edits(true, move |study, typed: String| {
            let mut parts = others.clone();
            // These would be read as the marks between the boxes.
            parts[at] = typed.replace(':', ";").replace("..", "…");
            let [from, to, step] = parts;
            *slot(study) = Some(format!("{key}={from}..{to}:{step}"));
        });
        number_box(format!("{name}.{}", label.to_lowercase()), label, parts[at].clone(), oninput)
    });
    Some(boxes.collect())
}

pub(super) fn found(context: StudyContext) -> Html {
    let Some(Finding::Sweep(swept)) = &context.state.open_study.finding else {
        return context.says(vec![], "");
    };
    let done = swept.points.iter().flatten().count();
    html! {
        <div data-points={done.to_string()}>
            { context.says(swept.sentences(), swept.method.label()) }
            { charts(context.state, [StudyChart::Sweep(swept.clone())], context.act) }
        </div>
    }
}
