//! The control of one value.

use sandtable_charts::Ink;
use sandtable_scenario::{Choice, Field, Kind, Listed, Setup, Value};
use sandtable_studies::unit_step;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::select::Select;
use super::widgets::typed;
use super::{Act, badge, sends};
use crate::state::{Action, Draft, Edit};

/// A range longer than this gets no slider, which could not reach each value.
const LONGEST_SLIDER: f64 = 5000.0;

pub(super) struct Control<'a> {
    pub(super) field: &'a Field,
    pub(super) setup: &'a Setup,
    pub(super) draft: &'a Draft,
    pub(super) act: &'a Act,
    pub(super) help_id: &'a str,
}

impl Control<'_> {
    pub(super) fn view(&self) -> Html {
        let body = match &self.field.kind {
            Kind::Name | Kind::Text | Kind::Dice | Kind::Rolls | Kind::List => self.text_box(),
            Kind::Choice(rows) if self.field.listed == Some(Listed::Pick) => self.drop_down(rows),
            Kind::Flag => self.switch(),
            Kind::Choice(choices) => self.choices(choices),
            Kind::Whole { .. } | Kind::Decimal { .. } => {
                html! { <>{ self.stepper() }{ self.slider() }</> }
            }
        };
        html! { <div class={classes!("control", Ink::of_side(self.setup.colour_of(self.field.side)).name())}>{ body }</div> }
    }

    /// As a cell of a table, where there is little room.
    pub(super) fn cell(&self, is_in_a_grid: bool) -> Html {
        match &self.field.kind {
            Kind::Choice(choices) => self.drop_down(choices),
            Kind::Flag => self.switch(),
            _ if is_in_a_grid => self.text_box(),
            _ => self.stepper(),
        }
    }

    /// A script's keys may be anything, so they are kept apart from the page's own ids.
    pub(super) fn id(&self) -> String {
        format!("value-{}", self.field.key)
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

    pub(super) fn complaint(&self) -> Option<Html> {
        let id = format!("{}-problem", self.field.key);
        self.problem().map(|text| html! { <p class="problem" {id} role="alert">{ text }</p> })
    }

    pub(super) fn reset(&self, back_to: Option<&Value>) -> Option<Html> {
        let Field { default, kind, side, .. } = self.field;
        let value = back_to.unwrap_or(default).clone();
        let default = self.field.in_words(&value);
        let text =
            if kind.bounds().is_some() { format!("↺ {default}") } else { "↺".to_owned() };
        let label = format!("Reset {} to {default}", self.name());
        let class = classes!("link", Ink::of_side(self.setup.colour_of(*side)).name());
        (self.draft.value(self.field).as_ref() != Some(&value)).then(|| {
            html! { <button {class} onclick={self.edits(move |_| Edit::Choose(value.clone()))} title={label.clone()} aria-label={label}>{ text }</button> }
        })
    }

    pub(super) fn text_box(&self) -> Html {
        let Field { key, kind, .. } = self.field;
        let is_number = kind.bounds().is_some();
        let (step, act) = (self.edits(Edit::Step), self.act.clone());
        let onkeydown = move |event: KeyboardEvent| {
            let direction = match event.key().as_str() {
                "ArrowUp" if is_number => 1,
                "ArrowDown" if is_number => -1,
                "Enter" => return act.emit(Action::EndGesture),
                _ => return,
            };
            event.prevent_default();
            step.emit(direction);
        };
        let is_bad = self.problem().is_some();
        html! {
            <input
                id={self.id()}
                name={key.clone()}
                class={classes!((*kind == Kind::Name).then_some("name"), (*kind == Kind::Dice).then_some("dice"))}
                value={self.draft.text(self.field)}
                // A phone's number pad has no minus sign.
                inputmode={kind.bounds().filter(|(min, _)| *min >= 0.0).map(|_| "decimal")}
                autocomplete="off"
                spellcheck="false"
                aria-label={self.name()}
                aria-invalid={is_bad.to_string()}
                aria-describedby={if is_bad { format!("{key}-problem") } else { self.help_id.to_owned() }}
                oninput={self.edits(|event: InputEvent| Edit::Type(typed(event)))}
                onblur={sends(self.act, || Action::EndGesture)}
                {onkeydown}
            />
        }
    }

    fn number(&self) -> Option<f64> {
        self.draft.value(self.field).and_then(|value| value.number())
    }

    /// The steppers and the slider are for pointers. The keyboard has the box and its arrow keys.
    pub(super) fn stepper(&self) -> Html {
        let (min, max) = self.field.kind.bounds().unwrap_or_default();
        let button = |direction: i8, sign: &str, word: &str, end: f64| {
            let (step, act) = (self.edits(move |()| Edit::Step(direction)), self.act.clone());
            let onclick = move |_| {
                step.emit(());
                act.emit(Action::EndGesture);
            };
            let label = format!("{word} {}", self.name());
            html! { <button tabindex="-1" aria-label={label} disabled={self.number() == Some(end)} {onclick}>{ sign }</button> }
        };
        html! {
            <div class="stepper">
                { button(-1, "−", "Lower", min) }
                { self.text_box() }
                { button(1, "+", "Raise", max) }
            </div>
        }
    }

    fn slider(&self) -> Option<Html> {
        let (min, max) =
            self.field.kind.bounds().filter(|(min, max)| max - min <= LONGEST_SLIDER)?;
        // Nor is there one where the useful values would all be in its first few pixels.
        self.field
            .default
            .number()
            .filter(|usual| max - min <= 100.0 || usual - min >= (max - min) / 50.0)?;
        let at = self.number().or(self.field.value.number()).unwrap_or(min);
        let filled = if max > min { (at - min) / (max - min) } else { 0.0 };
        Some(html! {
            <input
                type="range"
                tabindex="-1"
                aria-hidden="true"
                min={min.to_string()}
                max={max.to_string()}
                step={unit_step(self.field, max - min).to_string()}
                value={at.to_string()}
                style={format!("--filled: {filled:.4}")}
                oninput={self.edits(|event: InputEvent| Edit::Slide(input(&event).value_as_number()))}
                onchange={self.edits(|event: Event| Edit::Choose(input(&event).value_as_number().into()))}
            />
        })
    }

    fn switch(&self) -> Html {
        let checked = self.draft.value(self.field) == Some(Value::Flag(true));
        html! {
            <label class="flag">
                <input
                    type="checkbox"
                    role="switch"
                    id={self.id()}
                    name={self.field.key.clone()}
                    {checked}
                    aria-label={self.name()}
                    aria-describedby={self.help_id.to_owned()}
                    onchange={self.edits(|event: Event| Edit::Choose(input(&event).checked().into()))}
                />
                <span aria-hidden="true">{ if checked { "Yes" } else { "No" } }</span>
            </label>
        }
    }

    fn drop_down(&self, choices: &[Choice]) -> Html {
        html! {
            <Select
                id={self.id()}
                name={self.field.key.clone()}
                label={self.name()}
                options={Vec::from_iter(choices.iter().map(|c| (c.value.to_string(), c.label.clone())))}
                chosen={self.draft.value(self.field).map(|value| value.to_string())}
                onchange={self.edits(|value: String| Edit::Choose(value.as_str().into()))}
            />
        }
    }

    /// Side by side if they fit, and else in a list. A long list, or one side's, drops down.
    fn choices(&self, choices: &[Choice]) -> Html {
        let chosen = self.draft.value(self.field);
        let letters: usize = choices.iter().map(|choice| choice.label.chars().count()).sum();
        let is_one_side = self.field.side.is_some();
        let is_unmarked = choices.iter().all(|choice| choice.mark.is_none());
        let is_short =
            is_unmarked && choices.len() <= 3 && letters <= if is_one_side { 14 } else { 28 };
        if is_unmarked && !is_short && (is_one_side || choices.len() > 4) {
            return self.drop_down(choices);
        }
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
