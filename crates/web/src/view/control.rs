//! One row of the form: a value, or the same value of both sides.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_model::words::capitalised;
use sandtable_model::{Choice, Field, Kind, Mark, Setup};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, badge, sends};
use crate::state::{Action, Draft, Edit};

/// A range longer than this gets no slider, which could not reach each value.
const LONGEST_SLIDER: f64 = 5000.0;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) fields: Vec<Field>,
    pub(super) setup: Rc<Setup>,
    pub(super) draft: Rc<Draft>,
    pub(super) act: Act,
}

#[component]
pub(super) fn Row(Props { fields, setup, draft, act }: &Props) -> Html {
    let shows_help = use_state(|| false);
    let Some(first) = fields.first() else { return html! {} };
    let help_id = format!("{}-help", first.key);
    let controls: Vec<_> = fields
        .iter()
        .map(|field| Control { field, setup, draft, act, help_id: &help_id })
        .collect();
    let toggle = {
        let shows_help = shows_help.clone();
        move |_| shows_help.set(!*shows_help)
    };
    let is_name = first.kind == Kind::Name;
    let range = first.kind.bounds().map(|_| format!(" {}.", capitalised(&first.kind.legal())));
    html! {
        <div class="row">
            if !is_name {
                <div class="label">
                    <label for={first.kind.bounds().map(|_| first.key.clone())}>{ &first.label }</label>
                    <button class="about" onclick={toggle} aria-expanded={shows_help.to_string()} aria-label={format!("About {}", first.label)}>
                        <span aria-hidden="true">{ "?" }</span>
                    </button>
                    { first.mark.filter(|mark| *mark != Mark::Stated).map(badge) }
                    <span class="resets">{ for controls.iter().filter_map(Control::reset) }</span>
                </div>
            }
            <p class="help" id={help_id.clone()} hidden={!*shows_help}>
                { &first.help }
                { range.filter(|_| fields.iter().all(|field| field.kind == first.kind)) }
                { first.mark.map(|mark| format!(" {}", mark.meaning())) }
            </p>
            <div class="controls">{ for controls.iter().map(Control::view) }</div>
            { for controls.iter().filter_map(Control::complaint) }
        </div>
    }
}

struct Control<'a> {
    field: &'a Field,
    setup: &'a Setup,
    draft: &'a Draft,
    act: &'a Act,
    help_id: &'a str,
}

impl Control<'_> {
    fn view(&self) -> Html {
        let body = match &self.field.kind {
            Kind::Name => self.text_box(),
            Kind::Choice(choices) => self.choices(choices),
            Kind::Whole { .. } | Kind::Decimal { .. } => self.number(),
        };
        html! { <div class={classes!("control", Ink::of_side(self.field.side).name())}>{ body }</div> }
    }

    fn name(&self) -> String {
        self.setup.name_of(self.field)
    }

    fn edits<E: 'static>(&self, edit: impl Fn(E) -> Edit + 'static) -> Callback<E> {
        let key = self.field.key.clone();
        self.act.reform(move |event| Action::Edit(key.clone(), edit(event)))
    }

    fn problem(&self) -> Option<String> {
        let problem =
            self.setup.problems.iter().find(|p| p.key.as_ref() == Some(&self.field.key))?;
        Some(
            self.setup
                .owner_of(self.field)
                .map_or_else(|| problem.to_string(), |side| format!("{side}: {problem}")),
        )
    }

    fn complaint(&self) -> Option<Html> {
        let id = format!("{}-problem", self.field.key);
        self.problem().map(|text| html! { <p class="problem" {id} role="alert">{ text }</p> })
    }

    fn reset(&self) -> Option<Html> {
        let Field { default, kind, side, .. } = self.field;
        let text =
            if kind.bounds().is_some() { format!("↺ {default}") } else { "↺".to_owned() };
        let label = format!("Reset {} to {default}", self.name());
        let class = classes!("link", Ink::of_side(*side).name());
        self.draft.is_changed(self.field).then(|| {
            html! { <button {class} onclick={self.edits(|_| Edit::Reset)} title={label.clone()} aria-label={label}>{ text }</button> }
        })
    }

    fn text_box(&self) -> Html {
        let Field { key, kind, .. } = self.field;
        let is_number = kind.bounds().is_some();
        let step = self.edits(Edit::Step);
        let onkeydown = move |event: KeyboardEvent| {
            let direction = match event.key().as_str() {
                "ArrowUp" if is_number => 1,
                "ArrowDown" if is_number => -1,
                _ => return,
            };
            event.prevent_default();
            step.emit(direction);
        };
        let is_bad = self.problem().is_some();
        html! {
            <input
                id={key.clone()}
                name={key.clone()}
                class={classes!((!is_number).then_some("name"))}
                value={self.draft.text(self.field)}
                inputmode={is_number.then_some("decimal")}
                autocomplete="off"
                spellcheck="false"
                aria-label={self.name()}
                aria-invalid={is_bad.to_string()}
                aria-describedby={if is_bad { format!("{key}-problem") } else { self.help_id.to_owned() }}
                oninput={self.edits(|event: InputEvent| Edit::Type(input(&event).value()))}
                onblur={sends(self.act, || Action::EndGesture)}
                {onkeydown}
            />
        }
    }

    /// The steppers and the slider are for pointers. The keyboard has the box and its arrow keys.
    fn number(&self) -> Html {
        let (min, max) = self.field.kind.bounds().unwrap_or_default();
        let value = self.draft.value(self.field).and_then(|value| value.number());
        let stepper = |direction: i8, sign: &str, word: &str, end: f64| {
            let (step, act) = (self.edits(move |()| Edit::Step(direction)), self.act.clone());
            let onclick = move |_| {
                step.emit(());
                act.emit(Action::EndGesture);
            };
            let label = format!("{word} {}", self.name());
            html! { <button tabindex="-1" aria-label={label} disabled={value == Some(end)} {onclick}>{ sign }</button> }
        };
        let at = value.or(self.field.value.number()).unwrap_or(min);
        let filled = if max > min { (at - min) / (max - min) } else { 0.0 };
        html! {
            <>
                <div class="stepper">
                    { stepper(-1, "−", "Lower", min) }
                    { self.text_box() }
                    { stepper(1, "+", "Raise", max) }
                </div>
                if max - min <= LONGEST_SLIDER {
                    <input
                        type="range"
                        tabindex="-1"
                        aria-hidden="true"
                        min={min.to_string()}
                        max={max.to_string()}
                        value={at.to_string()}
                        style={format!("--filled: {filled:.4}")}
                        oninput={self.edits(|event: InputEvent| Edit::Slide(input(&event).value_as_number()))}
                        onchange={self.edits(|event: Event| Edit::Choose(input(&event).value_as_number().into()))}
                    />
                }
            </>
        }
    }

    fn choices(&self, choices: &[Choice]) -> Html {
        let chosen = self.draft.value(self.field);
        let option = |choice: &Choice| {
            let value = choice.value.clone();
            html! {
                <label>
                    <input
                        type="radio"
                        name={self.field.key.clone()}
                        value={choice.value.to_string()}
                        checked={chosen.as_ref() == Some(&choice.value)}
                        onchange={self.edits(move |_| Edit::Choose(value.clone()))}
                    />
                    <span>{ &choice.label }</span>
                    { choice.mark.map(badge) }
                </label>
            }
        };
        let is_short =
            choices.len() <= 3 && choices.iter().all(|c| c.mark.is_none() && c.label.len() <= 12);
        html! {
            <div
                class={if is_short { "segments" } else { "options" }}
                role="radiogroup"
                aria-label={self.name()}
                aria-describedby={self.help_id.to_owned()}
            >
                { for choices.iter().map(option) }
            </div>
        }
    }
}

fn input(event: &Event) -> HtmlInputElement {
    event.target_unchecked_into()
}
