//! Makes the snippet that puts the page in a blog.

use std::rc::Rc;

use sandtable_scenario::{Embed, Field, Link, Listed, Setup, View};
use sandtable_studies::Sweep;
use sandtable_words::escape_html;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Copyable, switch};
use crate::browser;
use crate::view::play;
use crate::view::widgets::toggles;

const THEMES: [(Option<bool>, &str); 3] =
    [(None, "Reader’s own"), (Some(false), "Light"), (Some(true), "Dark")];

/// Fits each of our frames to the height that it reports.
const FIT: &str = r#"<script>addEventListener("message",function(e){document.querySelectorAll("iframe.sandtable").forEach(function(f){if(f.contentWindow===e.source)f.height=Math.min(4000,e.data.sandtableHeight)||f.height})})</script>"#;

/// What an embed may show.
fn views(link: &Link, setup: Option<&Setup>) -> Vec<(View, &'static str)> {
    let game = setup
        .and_then(|setup| setup.aim.as_ref())
        .map(|aim| (play::opening(aim, &link.view), "A game to play"));
    [(View::Results, "Results"), (View::Compare, "Comparison"), (View::Sweep, "Sweep")]
        .into_iter()
        .chain(game)
        .collect()
}

#[autoprops]
#[component]
pub(super) fn EmbedMaker(
    base: &String,
    link: &Link,
    title: &String,
    setup: &Option<Rc<Setup>>,
) -> Html {
    let views = views(link, setup.as_deref());
    let view =
        use_state(|| views.iter().position(|(view, _)| view.is_like(&link.view)).unwrap_or(0));
    let (theme, keys, fits) = (use_state(|| 0), use_state(Vec::<String>::new), use_state(|| false));
    let Some(setup) = setup else {
        return html! { <p class="note">{ "There is no answer to these values yet." }</p> };
    };

    let mut link = link.clone();
    (link.view, link.step) =
        (views.get(*view).map(|(view, _)| view.clone()).unwrap_or_default(), 0);
    let whole = format!("{base}{link}");
    link.embed = Some(Embed { keys: (*keys).clone(), is_dark: THEMES[*theme].0 });
    let (source, height) = (format!("{base}{link}"), height(&link, setup, keys.len()));
    let [src, href, words] = [&source, &whole, title].map(|text| escape_html(text));
    let mut snippet = format!(
        "<iframe class=\"sandtable\" src=\"{src}\" title=\"{words}\" width=\"100%\" height=\"{height}\" loading=\"lazy\" style=\"border:0;max-width:760px\"></iframe>\n\
         <p><a href=\"{href}\">Open “{words}” in Sandtable</a></p>"
    );
    snippet.extend(fits.then(|| format!("\n{FIT}")));

    let picks = setup.fields.iter().filter(|field| field.listed == Some(Listed::Pick));
    let choice = |field: &Field| {
        let (is_chosen, key, keys) = (keys.contains(&field.key), field.key.clone(), keys.clone());
        let onchange = move |_| {
            let others = keys.iter().filter(|other| **other != key);
            keys.set(others.chain((!is_chosen).then_some(&key)).cloned().collect())
        };
        html! { <label><input type="checkbox" checked={is_chosen} {onchange} />{ setup.name_of(field) }</label> }
    };

    html! {
        <div class="maker">
            <div>
                if !setup.is_of_the_dice_page() {
                    <p>{ "It shows" }</p>
                    { switch("It shows", views.iter().map(|(_, name)| *name), &view) }
                }
                if link.view == View::Compare && link.study.variants.is_empty() {
                    <p class="problem">{ "Pin a variant under Compare first." }</p>
                }
                <p>{ "Its colours" }</p>
                { switch("Its colours", THEMES.map(|(_, name)| name), &theme) }
                <fieldset class="options">
                    <legend>{ "Readers may change" }</legend>
                    <div>{ for picks.chain(setup.in_play()).filter(|field| field.listed != Some(Listed::Position)).map(choice) }</div>
                </fieldset>
                <div class="options">
                    <label><input type="checkbox" checked={*fits} onchange={toggles(&fits)} />{ "Add a line of script that fits its height" }</label>
                </div>
                <Copyable label="The snippet" action="Copy snippet" text={snippet} note="Paste it into your post’s HTML. The link under the frame is for sites that strip frames." />
            </div>
            // The single file loads nothing. A new frame each time keeps the preview out of the history.
            if !browser::is_single_file() {
                { Html::from_iter([html! { <iframe key={source.clone()} src={source.clone()} title="Preview" height={height.to_string()} /> }]) }
            }
        </div>
    }
}

/// Enough for a phone, where it is tallest. A frame that needs more scrolls.
fn height(link: &Link, setup: &Setup, values: usize) -> usize {
    let body = match link.view {
        _ if setup.is_of_the_dice_page() => 560 + 34 * setup.measures.len() + 60 * values,
        View::Compare => 370 + 150 * link.study.variants.len(),
        View::Sweep if Sweep::new(setup, &link.study).is_ok_and(|sweep| !sweep.is_map()) => 560,
        // A map is the exception: it grows with the frame.
        View::Results if setup.map.is_some() => 790,
        _ => 680,
    };
    body + 76 * values + 28 * setup.fields.iter().filter(|field| field.is_a_house_rule()).count()
}
