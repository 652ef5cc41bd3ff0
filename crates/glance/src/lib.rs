//! A link's answer and its first chart, as a still picture to read while the page loads.
//!
//! It is the page's own rules and charts, without the form or the studies. One program is for the
//! built-in games and one for scripts, so that the linker leaves the other's code out of each.

use std::task::Poll;

use sandtable_charts::{Detail, Ink, Picture, Reading, Theme};
use sandtable_engine::Game;
use sandtable_report::{Figure, Headline, Report, Tally};
use sandtable_scenario::{Link, Outcome, Scenario, Setup, Span};
use sandtable_words::escape_html;

/// The most work that may hold up the page, for a solve and then for a batch.
const STEPS: u32 = 400_000;
/// A batch is rolled in spans that double, up to this many trials or until one is too slow.
const MOST_TRIALS: u32 = 10_000;

/// `None` for a link that the page has something to say about.
pub fn scenario(fragment: &str) -> Option<Scenario> {
    Link::read(fragment).ok().filter(|link| link.warning().is_none()).map(|link| link.scenario)
}

/// HTML, or nothing where only the page can answer: a faulty value, a warning, or too slow a game.
pub fn draw(game: &Game, width: u32, is_dark: bool) -> Option<String> {
    if !game.setup().warnings().is_empty() {
        return None;
    }
    let report = solve(game).or_else(|| roll(game))?;
    html(game.setup(), &report, width, if is_dark { Theme::Dark } else { Theme::Light })
}

fn solve(game: &Game) -> Option<Report> {
    let mut task = game.solve().ok()?;
    // One more go makes the report out of the solution.
    [STEPS, 1].into_iter().find_map(|steps| match task.advance(steps) {
        Ok(Poll::Pending) => None,
        Ok(Poll::Ready(report)) => Some(Some(report)),
        Err(_) => Some(None),
    })?
}

/// The first trials of the page's own batch.
fn roll(game: &Game) -> Option<Report> {
    let (mut tally, runs) = (Tally::default(), game.setup().runs().min(MOST_TRIALS));
    while tally.trials() < runs {
        let count = tally.trials().clamp(1, runs - tally.trials());
        let mut task = game.roll(Span { first: tally.trials() + 1, count }).ok()?;
        let Poll::Ready(span) = task.advance(4 * STEPS).ok()? else { break };
        tally.merge(span);
    }
    Report::sampled(game.setup(), &tally).filter(|_| tally.trials() >= runs.min(50))
}

fn html(setup: &Setup, report: &Report, width: u32, theme: Theme) -> Option<String> {
    let Headline { before, figure, after, tone, .. } = Headline::new(setup, report)?;
    let (before, after, ink) =
        (escape_html(&before), escape_html(&after), Ink::of_tone(tone).name());
    let part = |outcome: &&Outcome| {
        let (ink, percent) =
            (Ink::of_tone(outcome.tone).name(), report.outcomes[&outcome.key].p * 100.0);
        format!(r#"<span class="{ink}" style="width: {percent:.3}%"></span>"#)
    };
    let split = Some(report.shown_outcomes(setup)).filter(|shown| shown.len() > 1);
    let split = split.map(|shown| {
        format!(r#"<div class="split">{}</div>"#, String::from_iter(shown.iter().map(part)))
    });
    let measure = setup.measures.iter().find(|measure| measure.charted);
    let picture = measure
        .and_then(|it| {
            Picture::of_measure(
                setup,
                it,
                (report, None),
                Reading::Exactly,
                Detail::for_width(width),
            )
        })
        .unwrap_or_else(|| Picture::of_outcomes(setup, (report, None)));
    let key = |key: &sandtable_charts::Key| {
        Some(format!(r#"<li class="{}">{}</li>"#, key.ink?.name(), escape_html(&key.label)))
    };
    Some(format!(
        r#"<h2 class="headline">{before}<strong class="{ink}">{}</strong>{after}</h2>{}
<p class="note">{}. {}</p>
<h3>{}</h3><div aria-hidden="true">{}</div><ul class="legend">{}</ul>"#,
        with_margin(&figure),
        split.unwrap_or_default(),
        escape_html(&report.method_in_words(&setup.trial)),
        escape_html(&setup.values_in_words()),
        escape_html(&picture.title),
        picture.draw(width, theme).ok()?.svg,
        String::from_iter(picture.legend().iter().filter_map(key)),
    ))
}

fn with_margin(Figure { text, margin }: &Figure) -> String {
    let margin = margin
        .iter()
        .map(|margin| format!(r#"<span class="margin"> {}</span>"#, escape_html(margin)));
    escape_html(text) + &String::from_iter(margin)
}
