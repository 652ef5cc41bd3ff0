//! `check`: playtests beside the rules' prediction.

use std::path::Path;

use sandtable_engine::Game;
use sandtable_import::reading::{Answer, is_same};
use sandtable_studies::{
    Check, Checks, PlaytestSource, SourceCheck, Verdict, games_to_notice, read_chance,
};
use sandtable_words::{Problem, grouped, number, quoted};
use serde_json::{Value, json};

use super::{answer, values};
use crate::answers::ask;
use crate::args::Options;
use crate::error::Error;
use crate::input;
use crate::table::table;

/// Past this many, skipped rows are only counted.
const MOST_LISTED: usize = 100_000;

pub(crate) fn check(
    game: &Game,
    files: &[String],
    notice: &str,
    sample: bool,
    options: &Options,
) -> Result<String, Error> {
    let setup = game.setup();
    let truth =
        read_chance(notice).map_err(|problem| Problem::new(format!("--notice: {problem}")))?;
    let games = games_to_notice(truth, 0.5)
        .ok_or_else(|| Problem::new("--notice must differ from 0%, 50% and 100%."))?;
    let (answers, sheets) = (options.changes.sheet.answers()?, &options.changes.sheet.sheet);
    let mut sources = vec![];
    for file in files {
        let first = source(game, file, &answers)?;
        if first.results.reading.sheet.is_none() || sheets.len() < 2 {
            sources.push(first);
            continue;
        }
        for sheet in sheets {
            let one =
                source(game, file, &[&answers[..], &[Answer::Sheet(sheet.clone())]].concat())?;
            sources.push(PlaytestSource { name: format!("{} ({sheet})", one.name), ..one });
        }
    }
    if options.changes.roster.is_empty() {
        check_headings(&answers, &sources)?;
    }
    ask(sources.iter().map(|source| (source.name.as_str(), &source.results.reading)))?;
    let check = Check::new(setup, sources.clone());
    let found = check.finding(&answer(&check, sample, options));
    let found = found.ok_or_else(|| Problem::new("The prediction was not finished."))?;
    for (checked, source) in found.sources.iter().zip(&sources) {
        refuse_if_empty(checked, source)?;
    }
    if options.json {
        return crate::json(&as_json(&found, &sources, json!({ "chance": truth, "games": games })));
    }
    let needed = format!(
        "Telling a true {}% from even takes about {} games, to see it 4 times in 5.",
        number(truth * 100.0),
        grouped(games)
    );
    Ok(as_text(&found, &sources) + &needed)
}

/// A `--column` that names no column of any file would otherwise pass in silence.
fn check_headings(answers: &[Answer], sources: &[PlaytestSource]) -> Result<(), Problem> {
    let columns = sources.iter().flat_map(|source| &source.results.columns);
    let headings = Vec::from_iter(columns.map(|column| column.heading.as_str()));
    answers.iter().try_for_each(|answer| match answer {
        Answer::Column(heading, _)
            if !headings.is_empty() && !headings.iter().any(|known| is_same(known, heading)) =>
        {
            Err(Problem::unknown("column", heading, &headings))
        }
        _ => Ok(()),
    })
}

fn source(game: &Game, text: &str, answers: &[Answer]) -> Result<PlaytestSource, Error> {
    let has_values = |(_, list): &(&str, &str)| list.contains('=') && !Path::new(text).exists();
    let (path, list) = text.rsplit_once('@').filter(has_values).unwrap_or((text, ""));
    let (setup, log) = (game.setup(), sandtable_catalog::log(&game.setup().experiment));
    let read = input::open(path)
        .and_then(|file| sandtable_studies::read_results(setup, log, file, answers, MOST_LISTED));
    let results = read.map_err(|problem| problem.found_in(path))?;
    Ok(PlaytestSource { name: path.to_owned(), values: values(list)?, results: results.into() })
}

/// A file that gave nothing must not pass for one that fits.
fn refuse_if_empty(checked: &SourceCheck, source: &PlaytestSource) -> Result<(), Problem> {
    if checked.verdict.trials > 0 {
        return Ok(());
    }
    let why = checked.problem.as_deref().unwrap_or("Every row was skipped.");
    let problem = Problem::new(format!("{}: {why}", checked.name));
    let headings =
        Vec::from_iter(source.results.columns.iter().take(8).map(|column| quoted(&column.heading)));
    Err(match checked.skipped.first() {
        Some(first) => problem.hint(format!("Line {}: {}", first.line, first.why)),
        None if !source.results.groups.is_empty() || headings.is_empty() => problem,
        None => problem.hint(format!(
            "Its columns are {}; --column HEADING=ROLE says what one holds.",
            headings.join(", ")
        )),
    })
}

fn as_text(found: &Checks, sources: &[PlaytestSource]) -> String {
    let outcomes = found.all.outcomes.iter().filter(|counted| counted.is_worth_a_row());
    let outcomes =
        outcomes.map(|c| [c.outcome.label.clone(), grouped(c.observed), number(c.expected)]);
    let measures = found.all.measures.iter();
    let measures =
        measures.map(|m| [found.all.label_of(m), number(m.observed), number(m.expected)]);
    let source = |source: &SourceCheck| {
        let skipped = source.skipped.len() as u32 + source.unlisted;
        let gap = found.source_in_words(source).to_owned();
        [source.name.clone(), grouped(source.verdict.trials), grouped(skipped), gap]
    };
    let mut text =
        format!("{}\n{} prediction.\n\n", found.sentences().join("\n"), found.method.label())
            + &table(["", "Observed", "Predicted"], outcomes.chain(measures))
            + &table(["Source", "Read", "Skipped", "Gap"], found.sources.iter().map(source));
    for (SourceCheck { name, skipped, unlisted, .. }, PlaytestSource { results, .. }) in
        found.sources.iter().zip(sources)
    {
        text += &format!("{name}: read as {}", results.reading.format);
        for (at, column) in results.columns.iter().enumerate() {
            let with = if at == 0 { "with " } else { "" };
            text += &format!(", {with}{} as {}", quoted(&column.heading), column.role);
        }
        text += ".\n";
        text.extend(skipped.iter().map(|row| format!("{name}, line {}: {}\n", row.line, row.why)));
        if *unlisted > 0 {
            text += &format!("{name}: {} more were skipped.\n", grouped(*unlisted));
        }
    }
    text
}

fn as_json(found: &Checks, sources: &[PlaytestSource], to_notice: Value) -> Value {
    let skipped = |source: &SourceCheck| {
        let (rows, name) = (source.skipped.iter(), &source.name);
        Vec::from_iter(rows.map(|row| json!({ "line": row.line, "why": row.why, "source": name })))
    };
    let source = |(checked, source): (&SourceCheck, &PlaytestSource)| {
        let mut one = verdict(&checked.verdict, skipped(checked), checked.unlisted);
        one["name"] = checked.name.as_str().into();
        one["format"] = source.results.reading.format.as_str().into();
        let columns = source.results.columns.iter();
        one["columns"] = columns.map(|it| (it.heading.clone(), it.role.to_string())).collect();
        one
    };
    let unlisted = found.sources.iter().map(|source| source.unlisted).sum();
    let mut all = verdict(&found.all, found.sources.iter().flat_map(skipped).collect(), unlisted);
    all["method"] = json!(found.method.method());
    all["sources"] = found.sources.iter().zip(sources).map(source).collect();
    all["to_notice"] = to_notice;
    all
}

fn verdict(
    Verdict { trials, outcomes, measures, p_value, .. }: &Verdict,
    skipped: Vec<Value>,
    unlisted: u32,
) -> Value {
    let outcomes = outcomes.iter().map(|c| {
        (c.outcome.key.clone(), json!({ "observed": c.observed, "expected": c.expected }))
    });
    let measures = measures.iter().map(|m| {
        let figures = json!({ "observed": m.observed, "expected": m.expected, "trials": m.trials });
        (m.measure.key.clone(), figures)
    });
    json!({
        "trials": trials,
        "skipped": skipped,
        "unlisted": unlisted,
        "outcomes": Value::from_iter(outcomes),
        "measures": Value::from_iter(measures),
        "p_value": p_value,
    })
}
