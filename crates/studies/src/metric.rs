//! The one figure that a study watches: a chance, or a measure's mean.

use sandtable_report::{Figure, Headline, Report, Z};
use sandtable_scenario::{Measure, Outcome, Quantity, Scale, Setup, Side, Tone};
use sandtable_words::grammar::possessive;
use sandtable_words::{Noun, Problem, decimal};

/// Exact answers that are closer than this are the same.
pub(crate) const SAME: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub key: String,
    pub label: String,
    /// `None` for a chance.
    pub unit: Option<Noun>,
    pub tone: Tone,
    of: Of,
}

#[derive(Clone, Debug, PartialEq)]
enum Of {
    Chance(String),
    /// The first outcomes' share of themselves and the second.
    Share(String, String),
    Mean(String),
    /// A measure's mean among the trials that end in these outcomes.
    MeanGiven(String, String),
}

/// A metric's reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// Its standard error; zero when it is exact.
    pub(crate) error: f64,
    /// How many trials it rests on, when it is sampled.
    pub runs: Option<u32>,
    is_chance: bool,
    settled: Option<bool>,
}

/// How far one reading is from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub size: f64,
    error: f64,
}

impl Metric {
    /// The key of side A's share of what is decided, which is a half when the odds are even.
    pub(crate) const SHARE: &str = "a.share";

    /// An outcome, several joined by `+`, a measure, `measure@outcome`, or `a.share`.
    pub fn read(setup: &Setup, key: &str) -> Result<Self, Problem> {
        let key = key.trim();
        let all = Self::all(setup);
        let known = all.iter().find(|metric| metric.key == key).cloned();
        let keys = || Vec::from_iter(all.iter().map(|metric| metric.key.as_str()));
        let known = known.or_else(|| Self::of_outcomes(setup, key));
        let (None, Some((measure, outcomes))) = (&known, key.split_once('@')) else {
            return known.ok_or_else(|| Problem::unknown("outcome or measure", key, &keys()));
        };
        let measures = Vec::from_iter(
            setup.measures.iter().filter(|it| it.has_mean()).map(|it| it.key.as_str()),
        );
        let measure = setup
            .measure(measure)
            .filter(|it| it.has_mean())
            .ok_or_else(|| Problem::unknown("measure", measure, &measures))?;
        Self::given(setup, measure, outcomes).ok_or_else(|| {
            Problem::unknown(
                "outcome",
                outcomes,
                &Vec::from_iter(setup.outcomes.iter().map(|it| it.key.as_str())),
            )
        })
    }

    /// The one that was asked for, or else the headline's.
    pub fn or_default(setup: &Setup, key: Option<&str>) -> Result<Self, Problem> {
        let nothing = || Problem::new("These rules report nothing.");
        match key {
            Some(key) => Self::read(setup, key),
            None => Self::all(setup).into_iter().next().ok_or_else(nothing),
        }
    }

    /// Whether the headline's figure is known only from an answer, as a script's likeliest outcome is.
    pub fn needs_an_answer(setup: &Setup) -> bool {
        setup.rules.is_some() && setup.focus.is_none() && setup.outcomes.len() > 1
    }

    /// The key of the figure that this answer's headline gives.
    pub fn of_the_headline(setup: &Setup, report: &Report) -> Option<String> {
        let (Quantity::Chance(key) | Quantity::Mean(key) | Quantity::Derived(key)) =
            Headline::new(setup, report)?.of;
        Some(key)
    }

    /// Those worth offering, with the headline's first.
    pub fn all(setup: &Setup) -> Vec<Self> {
        let focus = setup.focus.as_ref().map(|focus| match &focus.of {
            Quantity::Chance(key) | Quantity::Mean(key) | Quantity::Derived(key) => key.as_str(),
        });
        let keys = setup.outcomes.iter().map(|outcome| outcome.key.as_str());
        let keys = focus.filter(|key| key.contains('+')).into_iter().chain(keys);
        let mut all = Vec::from_iter(keys.filter_map(|key| Self::of_outcomes(setup, key)));
        all.extend(Self::share(setup));
        all.extend(
            setup.measures.iter().filter(|it| it.has_mean()).map(|it| Self::of_measure(setup, it)),
        );
        all.sort_by_key(|metric| Some(metric.key.as_str()) != focus);
        all
    }

    /// Each charted measure for each outcome, where those are few.
    pub fn by_outcome(setup: &Setup) -> Vec<Self> {
        let outcomes =
            Vec::from_iter(setup.outcomes.iter().filter(|it| it.key != Outcome::UNFINISHED));
        let measures = setup
            .measures
            .iter()
            .filter(|it| it.charted && it.has_mean() && (2..=4).contains(&outcomes.len()));
        measures
            .flat_map(|measure| {
                outcomes.iter().filter_map(|it| Self::given(setup, measure, &it.key))
            })
            .collect()
    }

    fn of_measure(setup: &Setup, measure: &Measure) -> Self {
        Self {
            key: measure.key.clone(),
            label: measure.mean_label(),
            unit: (measure.scale != Scale::YesNo).then(|| measure.unit.clone()),
            tone: setup.colour_of(measure.side).map_or(Tone::Success, Tone::Won),
            of: Of::Mean(measure.key.clone()),
        }
    }

    fn given(setup: &Setup, measure: &Measure, keys: &str) -> Option<Self> {
        let (outcomes, mean) = (Self::of_outcomes(setup, keys)?, Self::of_measure(setup, measure));
        let (key, label) =
            (format!("{}@{keys}", mean.key), format!("{}, when “{}”", mean.label, outcomes.label));
        Some(Self { key, label, of: Of::MeanGiven(mean.key.clone(), outcomes.key), ..mean })
    }

    fn of_outcomes(setup: &Setup, keys: &str) -> Option<Self> {
        let several = || keys.split('+').map(|key| setup.outcome(key)).collect::<Option<_>>();
        let outcomes: Vec<_> = setup.outcome(keys).map(|only| vec![only]).or_else(several)?;
        if (1..outcomes.len()).any(|at| outcomes[..at].contains(&outcomes[at])) {
            return None;
        }
        let labels: Vec<_> = outcomes.iter().map(|outcome| outcome.label.as_str()).collect();
        let (key, tone) = (keys.to_owned(), outcomes.first()?.tone);
        let of = Of::Chance(key.clone());
        Some(Self { key, label: labels.join(", or "), unit: None, tone, of })
    }

    /// `None` for rules with no sides.
    pub fn share(setup: &Setup) -> Option<Self> {
        let [ours, theirs] = Side::BOTH.map(|side| {
            let is_for =
                |outcome: &&Outcome| [Tone::Won(side), Tone::Favours(side)].contains(&outcome.tone);
            Vec::from_iter(setup.outcomes.iter().filter(is_for).map(|outcome| outcome.key.as_str()))
                .join("+")
        });
        if ours.is_empty() || theirs.is_empty() {
            return None;
        }
        let name = setup.sides[Side::A].as_deref().unwrap_or("Side A");
        let label = format!("{} share of decided {}", possessive(name), setup.trial.many);
        let (tone, of) = (Tone::Won(Side::A), Of::Share(ours, theirs));
        Some(Self { key: Self::SHARE.to_owned(), label, unit: None, tone, of })
    }

    /// For a share: this side's, which is the rest of A's for side B.
    pub(crate) fn for_side(mut self, side: Side) -> Self {
        if let (Of::Share(ours, theirs), Side::B) = (&mut self.of, side) {
            std::mem::swap(ours, theirs);
        }
        self
    }

    /// For a share: whether most trials are won by neither side.
    pub(crate) fn is_stalemate(&self, report: &Report) -> bool {
        let Of::Share(ours, theirs) = &self.of else { return false };
        [ours, theirs].iter().filter_map(|keys| report.chance(keys)).sum::<f64>() < 0.5
    }

    /// `Err` says why this report has no such figure.
    pub fn estimate(&self, report: &Report) -> Result<Estimate, String> {
        let missing = || format!("These rules do not report {}.", self.key);
        let chance = |keys: &str| report.chance(keys).ok_or_else(missing);
        Ok(match &self.of {
            Of::Chance(keys) => Estimate::chance(chance(keys)?, report.runs, report.settled(keys)),
            Of::Share(ours, theirs) => {
                let (won, decided) = (chance(ours)?, chance(ours)? + chance(theirs)?);
                if decided < SAME {
                    return Err("Neither side ever wins.".to_owned());
                }
                let runs = report.runs.map(|runs| (f64::from(runs) * decided).round() as u32);
                let settled = [(theirs, true), (ours, false)]
                    .into_iter()
                    .find(|(keys, _)| report.settled(keys) == Some(false));
                Estimate::chance(won / decided, runs, settled.map(|(_, always)| always))
            }
            Of::MeanGiven(key, outcomes) => {
                let (p, spread) =
                    (chance(outcomes)?, report.measures.get(key).ok_or_else(missing)?);
                // What the solver left unfollowed could be all of so rare an outcome.
                let is_known = p * SAME >= report.unresolved.unwrap_or(0.0)
                    && (report.runs.is_some() || spread.bin_width == 1);
                let found = report.mean_given(key, outcomes).filter(|_| is_known);
                let (value, sd) = found.ok_or("That outcome is too rare, or the measure has too many values, to give its average.")?;
                let runs = report.runs.map(|runs| (f64::from(runs) * p).round() as u32);
                if self.unit.is_none() {
                    return Ok(Estimate::chance(value, runs, None));
                }
                let error = runs.map_or(0.0, |runs| {
                    if runs > 1 { sd / f64::from(runs - 1).sqrt() } else { f64::INFINITY }
                });
                Estimate { value, error, runs, is_chance: false, settled: None }
            }
            Of::Mean(key) => {
                let spread = report.measures.get(key).ok_or_else(missing)?;
                if self.unit.is_none() {
                    let is_settled = report.unresolved == Some(0.0)
                        && spread.percentiles.p5 == spread.percentiles.p95
                        && spread.sd < SAME;
                    let settled = is_settled.then_some(spread.mean > 0.5);
                    return Ok(Estimate::chance(spread.mean, report.runs, settled));
                }
                // One trial says nothing of the spread.
                let error = report.runs.map_or(0.0, |_| {
                    spread.high.map_or(f64::INFINITY, |high| (high - spread.mean) / Z)
                });
                let (value, runs) = (spread.mean, report.runs);
                Estimate { value, error, runs, is_chance: false, settled: None }
            }
        })
    }

    pub(crate) fn with_unit(&self, figure: Figure) -> String {
        match &self.unit {
            Some(unit) => {
                format!("{figure}{}", unit.after(&figure.text).split_off(figure.text.len()))
            }
            None => figure.to_string(),
        }
    }

    /// "7.9 points" or "0.83 turns", whichever way the change goes.
    pub(crate) fn size_in_words(&self, change: Change) -> String {
        match self.unit {
            Some(_) => self.with_unit(change.unsigned(1.0)),
            None => format!("{} points", change.unsigned(100.0)),
        }
    }

    /// "+7.9", in points for a chance.
    pub fn signed(&self, change: Change) -> Figure {
        let Figure { text, margin } =
            change.unsigned(if self.unit.is_some() { 1.0 } else { 100.0 });
        Figure { text: format!("{}{text}", if change.size < 0.0 { "−" } else { "+" }), margin }
    }
}

impl Estimate {
    fn chance(p: f64, runs: Option<u32>, settled: Option<bool>) -> Self {
        // Two more successes and two more failures keep the error honest near 0 and 1.
        let error = runs.map_or(0.0, |runs| {
            let (runs, padded) = (f64::from(runs), f64::from(runs) + 4.0);
            let p = (p * runs + 2.0) / padded;
            (p * (1.0 - p) / padded).sqrt()
        });
        Self { value: p, error, runs, is_chance: true, settled }
    }

    pub fn figure(self) -> Figure {
        if self.is_chance {
            return Figure::share(self.runs, self.value, self.settled);
        }
        Figure::about(self.value, self.margin())
    }

    /// Its 95% margin.
    pub fn margin(self) -> f64 {
        Z * self.error
    }

    /// The two must have been rolled with different dice.
    pub(crate) fn less(self, other: Self) -> Change {
        Change { size: self.value - other.value, error: self.error.hypot(other.error) }
    }
}

impl Change {
    /// Its 95% margin.
    pub fn margin(self) -> f64 {
        Z * self.error
    }

    /// Whether it is more than luck, as one of `among` changes that are looked at together.
    pub(crate) fn is_real(self, among: usize) -> bool {
        self.size.abs() > SAME
            && libm::erfc(self.size.abs() / self.error / 2f64.sqrt()) < 0.05 / among.max(1) as f64
    }

    fn unsigned(self, scale: f64) -> Figure {
        match self.size.abs() * scale {
            size if self.error == 0.0 && size < 0.001 && self.size.abs() > SAME => {
                Figure::plain("<0.001".to_owned())
            }
            // Points get the one decimal of the chances that they lie between.
            size if self.error == 0.0 && scale > 1.0 && size >= 1.0 => {
                Figure::plain(decimal(size, 1))
            }
            size => Figure::about(size, self.margin() * scale),
        }
    }
}
