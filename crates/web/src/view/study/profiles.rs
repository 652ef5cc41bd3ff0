//! The list of named units that a sweep can run over.

use sandtable_scenario::{MAX_PROFILES, Named, Setup, Side};
use sandtable_studies::profile_fields;
use yew::prelude::*;

use super::{StudyContext, value};

/// The two units in the form, to start a list with.
pub(super) fn of_the_sides(setup: &Setup) -> Vec<Named> {
    let unit = |side: Side| Named {
        name: setup.sides[side].clone().unwrap_or_default(),
        values: profile_fields(setup, side)
            .map(|(key, field)| (key.to_owned(), field.value.clone()))
            .collect(),
    };
    Side::BOTH.map(unit).into()
}

pub(super) fn editor(context: StudyContext) -> Html {
    let StudyContext { setup, study, .. } = context;
    let first = of_the_sides(setup).swap_remove(0);
    let add = context.edits(false, move |study, _| {
        let values = study.profiles.last().unwrap_or(&first).values.clone();
        study.profiles.push(Named { name: format!("Unit {}", study.profiles.len() + 1), values });
    });
    html! {
        <>
            <div class="across" tabindex="0" role="group" aria-label="The list of units">
                <table class="profiles">
                    <thead>
                        <tr>
                            <th scope="col">{ "Unit" }</th>
                            for (_, field) in profile_fields(setup, Side::A) {
                                <th scope="col">{ &field.label }</th>
                            }
                            <td />
                        </tr>
                    </thead>
                    <tbody>{ for study.profiles.iter().enumerate().map(|(at, profile)| row(context, at, profile)) }</tbody>
                </table>
            </div>
            <div class="pin">
                <button onclick={add} disabled={study.profiles.len() >= MAX_PROFILES}>{ "Add a unit" }</button>
            </div>
        </>
    }
}

fn row(context: StudyContext, at: usize, Named { name, values }: &Named) -> Html {
    let id = format!("profile.{}", at + 1);
    let (rename, remove) = context.named(|study| &mut study.profiles, at);
    let cells = profile_fields(context.setup, Side::A).map(|(key, field)| {
        let owned = key.to_owned();
        let onchange = context.edits(true, move |study, value| drop(study.profiles.get_mut(at).map(|profile| profile.values.insert(owned.clone(), value))));
        let given = values.get(key).unwrap_or(&field.value);
        html! { <td>{ value::control(format!("{id}.{key}"), format!("{}, {name}", field.label), field, given, onchange) }</td> }
    });
    html! {
        <tr>
            <td><input class="name" name={id.clone()} value={name.clone()} maxlength="40" autocomplete="off" aria-label={format!("Name of unit {}", at + 1)} oninput={rename} /></td>
            { for cells }
            <td><button class="link" data-once="" onclick={remove} aria-label={format!("Remove {name}")}>{ "Remove" }</button></td>
        </tr>
    }
}
