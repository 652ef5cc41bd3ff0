//! The editor beside the results, and what is wrong with the script in it.

use std::rc::Rc;
use std::sync::Arc;

use sandtable_report::Failure;
use sandtable_scenario::Link;
use sandtable_words::Problem;
use web_sys::Element;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::remarks::{fixes, with_code};
use super::widgets::{alert, typed};
use super::{Act, sends};
use crate::browser::{self, Underline};
use crate::state::{Action, State};

/// An error or a warning, with its place if it has one.
#[derive(Clone, PartialEq)]
struct Remark {
    problem: Problem,
    is_error: bool,
    place: Option<Underline>,
}

impl Remark {
    fn new(problem: &Problem, is_error: bool) -> Self {
        let text = Problem { excerpt: None, ..problem.clone() }.to_string();
        let at = problem.excerpt.as_ref().map(|at| (at.line, at.column, at.width));
        let place =
            at.map(|(line, column, width)| Underline { line, column, width, is_error, text });
        Self { problem: problem.clone(), is_error, place }
    }
}

/// Each remark, and the underlining of a line that failed in a trial, which the answer tells of.
fn remarks(state: &State) -> (Vec<Remark>, Option<Underline>) {
    let work = &state.work;
    let warnings =
        work.setup.iter().flat_map(|setup| &setup.written).flat_map(|written| &written.warnings);
    let warnings = warnings.map(|warning| Remark::new(warning, false)).collect();
    match &work.failure {
        Some(Failure::Input(problems)) => {
            (problems.iter().map(|problem| Remark::new(problem, true)).collect(), None)
        }
        Some(fault @ Failure::Fault { line: Some(line), .. }) => {
            let (line, text) = (*line, fault.to_string());
            (warnings, Some(Underline { line, column: 1, width: 0, is_error: true, text }))
        }
        _ => (warnings, None),
    }
}

pub(super) fn editor(state: &State, act: &Act) -> Option<Html> {
    let rules = state.script().filter(|_| state.is_editing)?.clone();
    let found = state.work.is_described().then(|| remarks(state));
    Some(
        html! { <ScriptEditor {rules} {found} set_aside={state.set_aside.clone()} jumps={state.editor_jumps} act={act.clone()} /> },
    )
}

#[autoprops]
#[component]
fn ScriptEditor(
    rules: &Arc<str>,
    /// `None` while the latest text is being checked.
    found: &Option<(Vec<Remark>, Option<Underline>)>,
    /// The visitor's own script, while an example has the editor.
    set_aside: &Option<Link>,
    jumps: &u32,
    act: &Act,
) -> Html {
    let (section, host, try_example) =
        (use_node_ref(), use_node_ref(), act.reform(Action::TryExample));
    // `Some(None)` is an editor that could not be loaded.
    let (loaded, tries) = (use_state(|| None::<Option<Rc<browser::Editor>>>), use_state(|| 0));
    let (latest, known) = (use_mut_ref(|| rules.clone()), use_mut_ref(|| (vec![], None)));
    *latest.borrow_mut() = rules.clone();
    found.iter().for_each(|found| *known.borrow_mut() = found.clone());
    let (remarks, failed_line) = known.borrow().clone();

    let (parent, setter, write) = (host.clone(), loaded.setter(), act.reform(Action::Write));
    use_effect_with(*tries, move |_| {
        let Some(parent) = parent.cast::<Element>() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let text = || latest.borrow().to_string();
            setter.set(Some(
                browser::Editor::open(parent, text, write, try_example).await.map(Rc::new),
            ));
        });
    });
    let editor = (*loaded).clone().flatten();
    let (text, to) = (rules.clone(), editor.clone());
    let underlines =
        Vec::from_iter(remarks.iter().filter_map(|remark| remark.place.clone()).chain(failed_line));
    use_effect_with(
        (text, editor.is_some(), found.is_some().then_some(underlines)),
        move |(text, _, underlines)| {
            let Some(editor) = to else { return };
            editor.set_text(text);
            underlines.iter().for_each(|all| editor.underline(all));
        },
    );
    // Again once it has loaded, as that is what gives it its height.
    use_effect_with((*jumps, section.clone(), loaded.is_some()), |(jumps, section, _)| {
        let reveal = if browser::is_wide() { browser::reveal_whole } else { browser::reveal };
        section.cast::<Element>().filter(|_| *jumps > 0).iter().for_each(reveal);
    });

    let with_editor = |act: Rc<dyn Fn(&browser::Editor)>| {
        let editor = editor.clone();
        move |_| editor.iter().for_each(|editor| act(editor))
    };
    let remark = |Remark { problem, is_error, place }: Remark| {
        let go = place.map(|place| {
            let label = format!("Line {}", place.line);
            html! { <button class="link" onclick={with_editor(Rc::new(move |editor| editor.go_to(&place)))}>{ label }</button> }
        });
        html! {
            <li class={classes!(is_error.then_some("error"))}>
                { go }<span class="hidden">{ if is_error { "Error: " } else { "Warning: " } }</span>
                <b>{ with_code(&problem.message) }</b>
                { fixes(&problem, found.is_some(), act).unwrap_or_else(|| html! { <span class="hint">{ problem.hint.as_deref().map(with_code) }</span> }) }
            </li>
        }
    };

    html! {
        <section class="editor" aria-label="Editor" ref={section}>
            <div class="tools">
                <h2>{ "The script" }</h2>
                <button class="link" disabled={editor.is_none()} onclick={with_editor(Rc::new(browser::Editor::show_manual))}>{ "Manual" }</button>
                <button class="link" onclick={sends(act, || Action::SaveScript)}>{ "Save as a file" }</button>
                <button class="link" onclick={sends(act, || Action::CloseEditor)}>{ "Hide" }</button>
            </div>
            <div>
                if let Some(link) = set_aside.clone() {
                    <p class="note aside">
                        { "This is an example, and your own script is safe. " }
                        <button class="link" onclick={sends(act, move || Action::EditScript(link.clone().into()))}>{ "Back to your script" }</button>
                    </p>
                }
            </div>
            <div ref={host} onfocusout={sends(act, || Action::EndGesture)} />
            { match &*loaded {
                None => html! { <p class="loading">{ "Opening the editor…" }</p> },
                Some(None) => html! {
                    <>
                        { alert("The editor could not be loaded, so here is a plain box.", Some(("Try again", Callback::from(move |_| tries.set(*tries + 1))))) }
                        <textarea aria-label="The script" spellcheck="false" autocapitalize="off" value={rules.to_string()} oninput={act.reform(Action::Write).reform(typed)} />
                    </>
                },
                Some(Some(_)) => html! {},
            } }
            <div class="remarks" role="status"><ul>{ for remarks.into_iter().map(remark) }</ul></div>

            <p class="note" id="editor-keys">{ "Tab completes a name, or indents. To move on, press Escape and then Tab." }</p>
        </section>
    }
}
