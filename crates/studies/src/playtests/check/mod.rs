//! Checks playtests against the rules.

mod power;
mod sums;
mod verdict;

use std::sync::Arc;

use sandtable_import::Skipped;
use sandtable_scenario::{Field, MAX_RUNS, RUNS, Scenario, Setup, Value, Values};
use sandtable_words::grammar::does;
use sandtable_words::{Noun, csv, grouped, listed, number, quoted};

use crate::{Group, Keep, Results, Role};

pub use power::games_to_notice;
use verdict::Played;
pub use verdict::{Averaged, Counted, Verdict};

use crate::{Basis, StudyPlan, StudyRun};

/// Luck is doubted below this.
const LEVEL: f64 = 0.05;
/// With several sources, this much of the 5% goes to finding one that is off by itself.
const FOR_SOURCES: f64 = 0.25;
/// A prediction that must be sampled has at least this many trials for each one played.
const RUNS_A_TRIAL: u32 = 20;

/// A file or a pasted block.
#[derive(Clone)]
pub struct PlaytestSource {
    pub name: String,
    /// Where its testers' values differ from the scenario's.
    pub values: Values,
    pub results: Arc<Results>,
}

impl PlaytestSource {
    /// A value that it was given, and that a column of its sheet gives otherwise.
    fn clash(&self, setup: &Setup) -> Option<String> {
        self.values.iter().find_map(|(key, own)| {
            let (field, role) = (setup.field(key)?, Role::Value(key.clone()));
            let column = self.results.columns.iter().find(|column| column.role == role)?;
            let differs = |value: &&Value| field.read(own).ok() != field.read(value).ok();
            let other = self.results.groups.iter().filter_map(|group| group.values.get(key)).find(differs)?;
            Some(format!(
                "It is given {} = {own}, but its column {} says {other}. Take the value away, or ignore the column.",
                setup.name_of(field),
                quoted(&column.heading)
            ))
        })
    }

    /// The values that it was played with, where no column gives them.
    fn scenario(&self, setup: &Setup) -> Scenario {
        let mut scenario = setup.scenario();
        if let Some(printed) = &self.results.printed {
            setup.tunable().for_each(|field| scenario.unset(&field.key));
            scenario.values.extend(printed.clone());
        }
        scenario.values.extend(self.values.clone());
        scenario
    }
}

pub struct Check {
    setup: Setup,
    sources: Vec<PlaytestSource>,
}

pub struct Checks {
    pub trial: Noun,
    sides: [Option<String>; 2],
    pub all: Verdict,
    pub sources: Vec<SourceCheck>,
    pub method: Basis,
}

pub struct SourceCheck {
    pub name: String,
    pub verdict: Verdict,
    pub skipped: Vec<Skipped>,
    pub unlisted: u32,
    /// What a reader should know before trusting it.
    pub warnings: Vec<String>,
    /// Why none of it could be checked.
    pub problem: Option<String>,
}

impl Check {
    pub fn new(setup: &Setup, sources: Vec<PlaytestSource>) -> Self {
        Self { setup: setup.clone(), sources }
    }

    /// `None` until every prediction is in.
    pub fn finding(&self, study_run: &StudyRun) -> Option<Checks> {
        let (mut all, mut sources, mut at) = (Vec::<Played>::new(), vec![], 0..);
        for source @ PlaytestSource { name, results, .. } in &self.sources {
            let (mut skipped, mut unlisted) = (results.skipped.clone(), results.unlisted);
            let mut played: Vec<Played> = vec![];
            let mut problem = results.groups.is_empty().then(|| self.nothing_read(results));
            for (group, at) in results.groups.iter().zip(&mut at) {
                match study_run.found(at)? {
                    Ok(point) => played.push((group, &point.report)),
                    Err(why) if group.values.is_empty() => problem = Some(why.clone()),
                    Err(why) => {
                        skipped.extend(
                            group.lines.iter().map(|&line| Skipped { line, why: why.clone() }),
                        );
                        unlisted += group.unlisted;
                    }
                }
            }
            let trials = all.iter().chain(&played).map(|(group, _)| u64::from(group.trials));
            if trials.sum::<u64>() > MAX_RUNS.into() {
                problem = Some(format!(
                    "With those before it, it is over the limit of {} results.",
                    grouped(MAX_RUNS)
                ));
                played.clear();
            }
            if let Some(clash) = source.clash(&self.setup) {
                problem = Some(clash);
                played.clear();
            }
            skipped.sort_by_key(|skipped| skipped.line);
            let verdict = Verdict::new(&self.setup, &played);
            let warnings = self.warnings(name, results, &verdict, &sources);
            sources.push(SourceCheck {
                name: name.clone(),
                verdict,
                skipped,
                unlisted,
                warnings,
                problem,
            });
            all.append(&mut played);
        }
        let mut all = Verdict::new(&self.setup, &all);
        let tested: Vec<_> = sources.iter().filter(|source| source.verdict.trials > 0).collect();
        if let (2.., Some(worst)) = (
            tested.len(),
            tested.iter().min_by(|a, b| a.verdict.p_value.total_cmp(&b.verdict.p_value)),
        ) {
            let (together, alone) = (
                all.p_value / (1.0 - FOR_SOURCES),
                worst.verdict.p_value * tested.len() as f64 / FOR_SOURCES,
            );
            all.p_value = together.min(alone).min(1.0);
            if alone <= together {
                all.oddest = format!("In {}: {}", worst.name, worst.verdict.oddest);
            }
        }
        Some(Checks {
            trial: self.setup.trial.clone(),
            sides: self.setup.sides.clone(),
            all,
            sources,
            method: study_run.method(),
        })
    }

    fn warnings(
        &self,
        name: &str,
        results: &Results,
        verdict: &Verdict,
        earlier: &[SourceCheck],
    ) -> Vec<String> {
        let twin = earlier.iter().find(|other| other.verdict.is_twin_of(verdict));
        let has_no_outcome =
            verdict.trials > 0 && verdict.outcomes.is_empty() && self.setup.outcomes.len() > 2;
        let printed = results.printed.as_ref().filter(|printed| {
            let is_as_in_the_form = |field: &Field| {
                field.reads_as(printed.get(&field.key).unwrap_or(&field.default), &field.value)
            };
            !self.setup.tunable().all(is_as_in_the_form)
        });
        let warnings = [
            twin.map(|twin| format!("{name} has the very same results as {}. If they are the same games, leave one out.", twin.name)),
            has_no_outcome.then(|| format!("No column of {name} is matched to the outcome, so that was not checked.")),
            printed.map(|_| format!("{name} is predicted from the values printed at its top, which differ from those given here.")),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn nothing_read(&self, results: &Results) -> String {
        let many = &self.setup.trial.many;
        match results.columns.iter().any(|column| column.role.is_result())
            || results.columns.is_empty()
        {
            true => format!("No {many} could be read from it."),
            false => "No column is matched to the outcome or to a measure.".to_owned(),
        }
    }
}

impl StudyPlan for Check {
    fn keep(&self) -> Keep {
        Keep::Distributions
    }

    fn scenarios(&self) -> Vec<Scenario> {
        let scenario = |source: &PlaytestSource, group: &Group| {
            let mut scenario = source.scenario(&self.setup);
            scenario.values.extend(group.values.clone());
            let runs = group.trials.saturating_mul(RUNS_A_TRIAL).clamp(self.setup.runs(), MAX_RUNS);
            scenario.set(RUNS, runs.into());
            scenario
        };
        self.sources
            .iter()
            .flat_map(|source| source.results.groups.iter().map(|group| scenario(source, group)))
            .collect()
    }
}

impl Checks {
    pub fn is_flagged(&self) -> bool {
        self.all.p_value < LEVEL
    }

    /// The answer, and then its grounds.
    pub fn sentences(&self) -> Vec<String> {
        let warnings = self.sources.iter().flat_map(|source| source.warnings.clone());
        self.what_was_read().into_iter().chain(self.verdict_in_words()).chain(warnings).collect()
    }

    /// "100 fights: 20 French line wins, 80 Russian line wins."
    fn what_was_read(&self) -> Option<String> {
        let counted =
            self.all.outcomes.iter().filter(|it| it.observed > 0 || it.outcome.winner().is_some());
        let each = Vec::from_iter(counted.map(|Counted { outcome, observed, .. }| {
            match outcome
                .winner()
                .and_then(|side| self.sides[side].as_ref())
                .filter(|name| outcome.label == does(name, "wins"))
            {
                Some(name) if outcome.label.ends_with("win") => {
                    format!("{} for {name}", Noun::new("win", "wins").count(*observed))
                }
                Some(name) => {
                    Noun::new(&format!("{name} win"), &format!("{name} wins")).count(*observed)
                }
                None => format!("{} {}", grouped(*observed), quoted(&outcome.label)),
            }
        }));
        let outcomes = if self.all.outcomes.len() > 1 {
            format!(": {}", each.join(", "))
        } else {
            " read".to_owned()
        };
        let skipped = match self
            .sources
            .iter()
            .map(|source| source.skipped.len() as u32 + source.unlisted)
            .sum()
        {
            0 => String::new(),
            1 => " One row was passed over.".to_owned(),
            rows => format!(" {} rows were passed over.", grouped(rows)),
        };
        (self.all.trials > 0)
            .then(|| format!("{}{outcomes}.{skipped}", self.trial.count(self.all.trials)))
    }

    /// What was played beside what the rules predict.
    pub fn rows(&self) -> Vec<String> {
        let all = &self.all;
        let row = |label: &str, played: String, predicted| {
            format!("{label}: {played} played, {} predicted", number(predicted))
        };
        let outcomes = all.outcomes.iter().filter(|counted| counted.is_worth_a_row());
        let outcomes = outcomes.map(|it| row(&it.outcome.label, grouped(it.observed), it.expected));
        outcomes
            .chain(
                all.measures
                    .iter()
                    .map(|it| row(&all.label_of(it), number(it.observed), it.expected)),
            )
            .collect()
    }

    fn verdict_in_words(&self) -> Vec<String> {
        let Verdict { trials, p_value, oddest, .. } = &self.all;
        let played = self.trial.count(*trials);
        if *trials == 0 {
            return vec![];
        }
        if !self.is_flagged() {
            let caveat = (*trials < 200).then(|| "So few can show only a large fault.".to_owned());
            return [format!("Luck explains the gap between the {played} played and the rules.")]
                .into_iter()
                .chain(caveat)
                .collect();
        }
        let once_in = if *p_value < 1e-6 {
            "a million".to_owned()
        } else {
            grouped(first_digit(1.0 / p_value))
        };
        vec![
            format!("Luck does not explain the gap between the {played} played and the rules."),
            format!("{oddest} At most 1 playtest in {once_in} would stray so far."),
            "Check that the testers used these values and these rules.".to_owned(),
        ]
    }

    /// A source's own verdict. Among many, one or two will look odd by luck.
    pub fn source_in_words(&self, source: &SourceCheck) -> &'static str {
        match source.verdict.p_value {
            _ if source.verdict.trials == 0 => "not checked",
            p if p * (self.sources.len() as f64) < LEVEL => "more than luck",
            p if p < LEVEL => "odd, but one of many",
            _ => "within luck",
        }
    }
}

/// Rounded down, so that "at most" stays true.
fn first_digit(number: f64) -> i64 {
    let unit = 10i64.pow((number as i64).max(1).ilog10());
    number as i64 / unit * unit
}

/// A CSV file to hand to testers.
pub fn blank_sheet(setup: &Setup) -> String {
    let codes = Vec::from_iter(
        setup.outcomes.iter().map(|outcome| format!("{} ({})", outcome.key, outcome.label)),
    );
    let changed = setup.tunable().filter(|field| field.value != field.default);
    let changed = Vec::from_iter(changed.map(|field| {
        format!("{} [{}] = {}", setup.name_of(field), field.key, field.in_words(&field.value))
    }));
    let values =
        if changed.is_empty() { "the default values".to_owned() } else { changed.join("; ") };
    let measures = setup
        .measures
        .iter()
        .filter(|measure| measure.can_be_recorded())
        .map(|m| format!("{} ({})", m.key, m.label));
    [
        vec![format!(
            "Playtests of {}, with {values}.",
            setup
                .written
                .as_ref()
                .and_then(|written| written.title.as_ref())
                .unwrap_or(&setup.experiment)
        )],
        vec![format!(
            "One row for each {}. The outcomes are {}. Any other cell may be left blank.",
            setup.trial.one,
            listed(&codes)
        )],
        ["outcome".to_owned()].into_iter().chain(measures).chain(["notes".to_owned()]).collect(),
    ]
    .into_iter()
    .fold(csv::MARK.to_owned(), |text, cells| text + &csv::row(cells))
}
