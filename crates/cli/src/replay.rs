//! `replay`: one trial, die by die.

use sandtable_engine::Game;
use sandtable_report::{Event, Story};
use sandtable_scenario::{Measure, Pick, Scale, Setup, View};
use sandtable_words::Problem;

use crate::args::Options;
use crate::error::Error;
use crate::table::table;

/// Past this, the middle of a trial is left out.
const MAX_EVENTS: usize = 100_000;

/// A flag, or else the trial that the link or the preset shows.
pub(crate) fn pick(trial: Option<u32>, dice: Option<String>, view: View) -> Result<Pick, Problem> {
    match (trial, dice, view) {
        (Some(trial), ..) => Ok(Pick::Trial(trial)),
        (_, Some(dice), _) => Ok(Pick::Dice(dice)),
        (.., View::Trial(pick)) => Ok(pick),
        _ => Err(Problem::new("Nothing says which trial to replay.")
            .hint("Give --trial K or --dice LIST.")),
    }
}

pub(crate) fn replay(game: &Game, pick: Pick, options: &Options) -> Result<String, Error> {
    let story = game.replay(&pick, MAX_EVENTS).finish()?;
    if !options.json {
        return Ok(as_text(game.setup(), &story));
    }
    let mut all = serde_json::json!(story);
    for (measure, value) in game.setup().measures.iter().zip(story.measures.values()) {
        if matches!(measure.scale, Scale::Fraction | Scale::Names(_)) {
            all["measures"][&measure.key] = serde_json::json!(measure.value(*value));
        }
    }
    crate::json(&all)
}

fn as_text(setup: &Setup, story: &Story) -> String {
    let event =
        |event: &Event| [event.turn.to_string(), event.rolls_in_words(), event.text.clone()];
    let events = if story.events.iter().all(|event| event.cards.is_empty()) {
        table(["Turn", "Dice", ""], story.events.iter().map(event))
    } else {
        story.events.iter().map(with_cards).collect::<String>() + "\n"
    };
    if story.events.last().is_some_and(|last| last.awaited().is_some()) {
        return events;
    }
    let Some(outcome) = setup.outcomes.iter().find(|o| Some(&o.key) == story.outcome.as_ref())
    else {
        return format!(
            "{events}The rules failed: {}.",
            story.fault.as_deref().unwrap_or_default()
        );
    };
    let measure =
        |measure: &Measure| [measure.key.clone(), measure.describe(story.measures[&measure.key])];
    format!("{events}{}.\n\n", outcome.label)
        + &table(
            ["Measure", ""],
            setup.measures.iter().filter(|measure| measure.scale != Scale::Minor).map(measure),
        )
}

/// The rows are printed after an event that drew several cards, which its words do not list.
fn with_cards(event: &Event) -> String {
    let rows = event.cards.iter().filter(|row| event.rolls.len() > 3 && !row.cards.is_empty()).map(
        |row| {
            let cards = Vec::from_iter(
                row.cards.iter().map(|card| format!("{} {}", card.bottom, card.top)),
            );
            format!("    {}: {}\n", row.label, cards.join(", "))
        },
    );
    format!(
        "{}{}\n{}",
        if event.opens.is_some() { "\n" } else { "" },
        event.text,
        String::from_iter(rows)
    )
}
