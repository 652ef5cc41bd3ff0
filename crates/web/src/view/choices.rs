//! The Choices tab: how much skill matters, which choices are false, and how to play.

use std::rc::Rc;

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::{Advice, Decision, Failure};
use sandtable_scenario::{Measure, Setup};
use sandtable_words::percent;
use yew::prelude::*;

use super::chart::charts;
use super::plot::Cursor;
use super::subject::Subject;
use super::{Act, alerts};
use crate::state::{Action, State};

#[derive(PartialEq)]
struct BestOption {
    key: String,
    setup: Rc<Setup>,
    choice: Decision,
}

impl Subject for BestOption {
    fn key(&self) -> &str {
        &self.key
    }

    fn measure(&self) -> Option<&Measure> {
        None
    }

    fn picture(&self, _: Reading, _: Detail) -> Option<Picture> {
        Picture::of_choice(&self.setup, &self.choice)
    }

    fn caption(&self) -> Option<Html> {
        let text = match self.choice.map.as_ref()?.agreement {
            0.999_999.. => "In the play that comes up, nothing else matters. A blank has no choice, or none that matters.".to_owned(),
            share => format!("Other things matter too, so this is the option that is best most often. It is right in {} of the choices that come up.", percent(share)),
        };
        Some(html! { <p>{ text }</p> })
    }

    fn action(&self) -> Option<&'static str> {
        None
    }

    fn open(&self, _: &Picture, _: Cursor) -> Option<Action> {
        None
    }
}

pub(super) fn choices(state: &State, act: &Act) -> Html {
    let work = &state.work;
    let note = |text: &str| html! { <p class="note">{ text }</p> };
    match (work.sound_setup(), &work.advice) {
        (Some(setup), _) if setup.aim.is_none() => {
            note("These rules have no choices. A script gives a side one with “choose”.")
        }
        (Some(setup), Some(Ok(found))) => advice(state, setup, found, act),
        (_, Some(Err(why @ Failure::TooBig(_)))) => {
            note(&format!("{why} So nothing can be said of best play. Try smaller values."))
        }
        (_, Some(Err(failure))) => alerts::failed(failure, act),
        _ if !work.is_busy() => note("There is no advice until there is an answer."),
        _ => {
            html! { <p class="loading">{ "Weighing the choices… " }{ work.doing.as_ref().filter(|_| !work.is_finding_best_play()).cloned() }</p> }
        }
    }
}

fn advice(state: &State, setup: &Rc<Setup>, advice: &Advice, act: &Act) -> Html {
    let paragraphs =
        |all: Vec<String>| Html::from_iter(all.into_iter().map(|text| html! { <p>{ text }</p> }));
    let how = |choice: &Decision| {
        let key = format!("choice-{}-{}", choice.line, choice.side.letter());
        let chart = choice.map.is_some().then(|| BestOption {
            key,
            setup: setup.clone(),
            choice: choice.clone(),
        });
        html! { <section><h4>{ choice.title(setup) }</h4>{ paragraphs(choice.on_play(setup)) }{ charts(state, chart, act) }</section> }
    };
    let real = Vec::from_iter(advice.choices.iter().filter(|it| it.matters()));
    html! {
        <div class="advice">
            if !advice.skill.is_empty() {
                <h3>{ "How much skill matters" }</h3>
                <div>{ paragraphs(advice.on_skill(setup)) }</div>
            }
            <h3>{ "False choices" }</h3>
            <div>{ paragraphs(advice.on_false_choices(setup)) }</div>
            if !real.is_empty() {
                <h3>{ "How to play" }</h3>
                <div>{ for real.into_iter().map(how) }</div>
            }
            <p class="note">{ Advice::footnote(setup) }{ " Each cost is against an opponent, if there is one, who knows the habit." }</p>
        </div>
    }
}
