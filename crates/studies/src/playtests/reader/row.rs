//! Reads one row of a sheet whose columns are known.

use sandtable_import::Row;
use sandtable_import::reading::{Answer, Offer, Question, is_same};
use sandtable_scenario::{Kind, Measure, Scale, Value};
use sandtable_words::{plain, quoted};

use super::Context;
use super::cells::{is_not_recorded, three_places, whole, yes_or_no};
use super::columns::Layout;
use super::tallies::Trial;
use crate::{Column, Role};

/// Why a row gives no trial.
pub(super) enum Unread {
    /// It is listed with this reason, and that accounts for it.
    Skipped(String),
    /// A few such rows are only listed, and many are asked about.
    Slip(String, Box<Question>),
    Doubt(Box<Question>),
}

impl From<Question> for Unread {
    fn from(question: Question) -> Self {
        Self::Doubt(question.into())
    }
}

/// A row is one kind of trial, or one for each outcome that it tallies.
pub(super) struct Read {
    pub(super) trials: Vec<Trial>,
    /// It is the loser's row of a trial that has a row for each side.
    pub(super) is_a_loss: bool,
}

struct Cell<'a> {
    column: &'a Column,
    text: &'a str,
    decimal_mark: Option<char>,
}

impl Cell<'_> {
    fn name(&self) -> String {
        format!("{}:{}", self.column.heading, self.text)
    }

    /// "“7+” under “Turns”".
    fn in_words(&self) -> String {
        let text =
            if self.text.is_empty() { "An empty cell".to_owned() } else { quoted(self.text) };
        format!("{text} under {}", quoted(&self.column.heading))
    }

    fn whole(&self, text: &str) -> Option<i64> {
        match three_places(text) {
            Some((before, mark, after)) if mark == self.decimal_mark? => {
                (after == 0).then_some(before)
            }
            Some((before, _, after)) => Some(before * 1000 + after),
            None => whole(text),
        }
    }

    fn unread(&self, is_not: &str, meanings: &[(&str, &str)]) -> Unread {
        if let (Some((before, mark, 0)), None) = (three_places(self.text), self.decimal_mark) {
            let text = format!(
                "Under {}, does “{mark}000” mark decimals or thousands?",
                quoted(&self.column.heading)
            );
            let offers = [
                Offer::new(format!("Decimals: {} is {before}", self.text), [Answer::Decimal(mark)]),
                Offer::new(
                    format!("Thousands: {} is {before}000", self.text),
                    [Answer::Decimal(if mark == ',' { '.' } else { ',' })],
                ),
            ];
            return Question::new(text, offers).into();
        }
        let why = format!("{} is not {is_not}.", self.in_words());
        let meanings =
            meanings.iter().map(|(label, meaning)| ((*label).to_owned(), (*meaning).to_owned()));
        let question =
            Question::of_a_number(format!("{why} What does it mean?"), self.name(), meanings);
        if self.text.ends_with('?') { Unread::Slip(why, question.into()) } else { question.into() }
    }
}

impl Context<'_> {
    /// Reads a cell, or what the visitor said that it means.
    fn meant<T>(
        &self,
        cell: &Cell,
        read: impl Fn(&str) -> Option<T>,
        unread: impl FnOnce() -> Unread,
    ) -> Result<T, Unread> {
        let Some((meaning, is_of_the_column)) =
            self.answers.meaning(&cell.column.heading, cell.text)
        else {
            return read(cell.text).ok_or_else(unread);
        };
        // `1=a` is about the winners, and leaves a 1 under Turns as it is.
        let is_about_it = is_of_the_column
            || cell.column.role.gives_the_outcome()
            || cell.column.role == Role::Player;
        match (read(cell.text).filter(|_| !is_about_it), meaning) {
            (Some(read), _) => Ok(read),
            (_, Answer::SKIP) => {
                Err(Unread::Skipped(format!("{} is left out, as asked.", cell.in_words())))
            }
            (_, meaning) => read(if meaning == Answer::BLANK { "" } else { meaning })
                .or_else(|| read(cell.text))
                .ok_or_else(unread),
        }
    }

    fn outcome(&self, cell: &Cell) -> Result<usize, Unread> {
        let is_loser = cell.column.role == Role::Loser;
        let read = |text: &str| {
            if is_loser { self.outcomes.read_loser(text) } else { self.outcomes.read(text) }
        };
        self.meant(cell, read, || {
            let mut outcomes = Vec::from_iter(self.setup.outcomes.iter().enumerate());
            let nearest = self.outcomes.nearest(cell.text);
            outcomes.sort_by_key(|(at, _)| Some(*at) != nearest);
            let meanings = outcomes.into_iter().map(|(_, outcome)| {
                let side =
                    outcome.winner().filter(|_| is_loser || cell.column.role == Role::Player);
                match side {
                    Some(side) => (
                        self.setup.sides[side].clone().unwrap_or_else(|| side.capital().to_owned()),
                        side.letter().to_owned(),
                    ),
                    None => (outcome.label.clone(), outcome.key.clone()),
                }
            });
            let why = format!("{} is not an outcome of these rules.", cell.in_words());
            let name = if cell.text.is_empty() { cell.name() } else { cell.text.to_owned() };
            let question = Question::of_a_cell(format!("{why} What does it mean?"), name, meanings);
            let is_a_stray_letter = cell.text.len() == 1
                && cell.text.starts_with(char::is_alphabetic)
                && nearest.is_none();
            if is_a_stray_letter || cell.text.contains('?') {
                Unread::Slip(why, question.into())
            } else {
                question.into()
            }
        })
    }

    /// A blank or a dash is a measure that was not recorded.
    fn measure(&self, cell: &Cell, measure: &Measure) -> Result<Option<i64>, Unread> {
        let read = |text: &str| match text {
            _ if is_not_recorded(text)
                || matches!(measure.scale, Scale::Fraction | Scale::Names(_)) =>
            {
                Some(None)
            }
            _ if measure.scale == Scale::YesNo => yes_or_no(text).map(|yes| Some(yes.into())),
            _ => cell.whole(text).map(Some).or_else(|| {
                let (lower, units) = (text.to_lowercase(), [&measure.unit.many, &measure.unit.one]);
                units
                    .iter()
                    .find_map(|unit| cell.whole(lower.strip_suffix(&unit.to_lowercase())?.trim()))
                    .map(Some)
            }),
        };
        let is_not = if measure.scale == Scale::YesNo { "yes or no" } else { "a whole number" };
        self.meant(cell, read, || cell.unread(is_not, &[("It was not recorded", Answer::BLANK)]))
    }

    /// In a tally, a blank is none and a tick is one.
    fn count(&self, cell: &Cell) -> Result<u32, Unread> {
        let read = |text: &str| match text {
            "" if cell.column.role == Role::Count => None,
            "" | "-" | "–" | "—" => Some(0),
            // A stroke that is typed as `l` or `x` may be one of several.
            "l" | "L" | "w" | "W" => None,
            _ => cell.whole(text).or(yes_or_no(text).map(i64::from))?.try_into().ok(),
        };
        self.meant(cell, read, || cell.unread("a count", &[("One", "1"), ("None", "0")]))
    }

    fn value(&self, cell: &Cell, key: &str) -> Result<Value, Unread> {
        let Some(field) = self.setup.field(key) else {
            return Err(Unread::Skipped(format!("There is no value {key}.")));
        };
        let choices = if let Kind::Choice(choices) = &field.kind { &choices[..] } else { &[] };
        let read = |text: &str| {
            // A choice may be written as its label.
            let words = plain(text).replace("yds", "yards");
            let labelled = choices
                .iter()
                .find(|choice| plain(&choice.label) == words)
                .map(|choice| choice.value.clone());
            let is_a_number = three_places(text)
                .and_then(|_| cell.whole(text))
                .map(|number| Value::Number(number as f64));
            // Its range is known only with the row's other values.
            let unchecked = (field.is_dependent && whole(text).is_some()).then(|| text.into());
            labelled
                .or_else(|| field.read(&is_a_number.unwrap_or_else(|| text.into())).ok())
                .or(unchecked)
        };
        self.meant(cell, read, || {
            let in_the_form = format!("{}, as in the form", field.in_words(&field.value));
            cell.unread(&field.kind.legal(), &[(&in_the_form, &field.value.to_string())])
        })
    }

    /// The win of the side that did not win this outcome.
    pub(super) fn opposite(&self, outcome: usize) -> Option<usize> {
        let outcomes = &self.setup.outcomes;
        match outcomes[outcome].winner() {
            Some(side) => outcomes.iter().position(|it| it.winner() == Some(side.other())),
            None => (outcomes.len() == 2).then(|| 1 - outcome),
        }
    }

    /// What was said of the trials that the sheet gives no outcome. `Some(None)` leaves them out.
    fn rest_as_said(&self) -> Option<Option<usize>> {
        let said = self.answers.last(|answer| {
            if let Answer::Rest(meaning) = answer { Some(meaning.as_str()) } else { None }
        })?;
        let outcome = self.outcomes.read(said);
        (outcome.is_some() || said == Answer::SKIP).then_some(outcome)
    }

    /// Asks which of these outcomes is that of the trials that have none.
    fn question_the_rest(&self, which: &str, among: impl Iterator<Item = usize>) -> Unread {
        let offer = |label: &str, key: &str| Offer::new(label, [Answer::Rest(key.to_owned())]);
        let offers = among.map(|at| &self.setup.outcomes[at]).map(|it| offer(&it.label, &it.key));
        Question::new(
            format!("Some {} {which}. How did they end?", self.setup.trial.many),
            offers.chain([offer("Leave them out", Answer::SKIP)]),
        )
        .into()
    }

    /// The outcome that has the highest score.
    fn highest(&self, scores: &[(usize, i64)]) -> Result<usize, Unread> {
        let most = scores.iter().map(|(_, score)| *score).max();
        match (
            &Vec::from_iter(scores.iter().filter(|(_, it)| Some(*it) == most))[..],
            self.rest_as_said(),
        ) {
            ([(only, _)], _) => Ok(*only),
            (_, Some(said)) => {
                said.ok_or_else(|| Unread::Skipped("Its scores are equal.".to_owned()))
            }
            _ => Err(self.question_the_rest("have equal scores", 0..self.setup.outcomes.len())),
        }
    }

    /// The outcome where a cell names one of the row's players, and not a side.
    fn outcome_by_person(
        &self,
        layout: &Layout,
        row: &Row,
        cell: &Cell,
    ) -> Result<Option<usize>, Unread> {
        let having = |fits: fn(&Role) -> bool| {
            layout.columns.iter().enumerate().filter(move |(_, column)| fits(&column.role))
        };
        let people = having(|role| matches!(role, Role::PlayedBy(_) | Role::Person)).enumerate();
        let named = people
            .filter(|(_, (at, _))| !cell.text.is_empty() && is_same(row.cell(*at), cell.text));
        let [(nth, (_, person))] = Vec::from_iter(named)[..] else { return Ok(None) };
        let side = match (&person.role, having(|role| *role == Role::Player).nth(nth)) {
            (Role::PlayedBy(key), _) => self.outcomes.read(key),
            (_, Some((at, column))) => {
                Some(self.outcome(&Cell { column, text: row.cell(at), decimal_mark: None })?)
            }
            _ => None,
        };
        Ok(if cell.column.role == Role::Loser {
            side.and_then(|side| self.opposite(side))
        } else {
            side
        })
    }

    /// The outcome of trials that a row counts and no tally does.
    fn the_rest(&self, tallied: &[(usize, u32)], row: &Row) -> Result<Option<usize>, Unread> {
        let outcomes = &self.setup.outcomes;
        let untallied = Vec::from_iter(
            (0..outcomes.len()).filter(|at| tallied.iter().all(|(tallied, _)| tallied != at)),
        );
        match (self.rest_as_said(), &untallied[..]) {
            (Some(said), _) => Ok(said),
            (_, [only]) if outcomes.len() == 2 => Ok(Some(*only)),
            (_, []) => Err(Question::new(
                format!(
                    "Row {} counts more {} than its tallies add up to.",
                    row.number, self.setup.trial.many
                ),
                [
                    Offer::new("Read only the tallies", [Answer::Rest(Answer::SKIP.to_owned())]),
                    Offer::skip(row.number, row.number),
                ],
            )
            .into()),
            _ => Err(self.question_the_rest("are in no tally", untallied.into_iter())),
        }
    }

    pub(super) fn read_row(&self, layout: &Layout, row: &Row) -> Result<Read, Unread> {
        let this_row = |text: String| Question::new(text, [Offer::skip(row.number, row.number)]);
        let is_empty = |(at, column): (usize, &Column)| {
            !(column.role.is_result() || column.role == Role::Count) || row.cell(at).is_empty()
        };
        if layout.columns.iter().enumerate().all(is_empty) {
            return Err(Unread::Skipped("It holds no result.".to_owned()));
        }
        let mut trial = Trial {
            line: row.number,
            times: 1,
            outcome: None,
            measures: vec![None; self.setup.measures.len()],
            values: vec![],
        };
        let mut scores = vec![];
        let (mut tallied, mut count, mut player, mut has_won) = (vec![], None, None, None);
        for (at, column) in layout.columns.iter().enumerate() {
            let cell = Cell { column, text: row.cell(at), decimal_mark: layout.decimal_marks[at] };
            match &column.role {
                Role::Ignored | Role::PlayedBy(_) | Role::Person => {}
                Role::Outcome | Role::Loser => {
                    let by_person = self.outcome_by_person(layout, row, &cell)?;
                    trial.outcome = Some(by_person.map_or_else(|| self.outcome(&cell), Ok)?)
                }
                Role::Score(key) => {
                    let score = self.meant(
                        &cell,
                        |text| cell.whole(text),
                        || cell.unread("a whole number", &[("None", "0")]),
                    )?;
                    scores.push((self.outcomes.read(key).unwrap_or_default(), score))
                }
                Role::Player => player = Some(self.outcome(&cell)?),
                Role::Won | Role::WonOrLost => {
                    let won = self.meant(&cell, yes_or_no, || {
                        cell.unread("yes or no", &[("It won", "yes"), ("It lost", "no")])
                    })?;
                    has_won = Some((won, column.role == Role::Won));
                }
                Role::Count => count = Some(u64::from(self.count(&cell)?) + count.unwrap_or(0)),
                Role::Tally(key) => {
                    tallied.push((self.outcomes.read(key).unwrap_or_default(), self.count(&cell)?))
                }
                Role::Measure(key) => {
                    for (at, measure) in
                        self.setup.measures.iter().enumerate().filter(|(_, it)| it.key == *key)
                    {
                        trial.measures[at] = self.measure(&cell, measure)?;
                    }
                }
                Role::Value(key) => trial.values.push((key.clone(), self.value(&cell, key)?)),
            }
        }
        if !scores.is_empty() {
            trial.outcome = Some(self.highest(&scores)?);
        }
        match (player, has_won) {
            (Some(player), Some((true, _))) => trial.outcome = Some(player),
            (Some(_), Some((false, true))) => return Ok(Read { trials: vec![], is_a_loss: true }),
            (Some(player), Some((false, false))) => {
                let no_winner = || {
                    this_row(format!(
                        "Row {} says who lost, and these rules do not say who wins then.",
                        row.number
                    ))
                };
                trial.outcome = Some(self.opposite(player).ok_or_else(no_winner)?);
            }
            _ => {}
        }
        let as_u32 = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
        if tallied.is_empty() || trial.outcome.is_some() {
            if trial.outcome.is_none() && trial.measures.iter().all(Option::is_none) {
                return Err(Unread::Skipped("It holds no result.".to_owned()));
            }
            return Ok(Read {
                trials: vec![Trial { times: count.map_or(1, as_u32), ..trial }],
                is_a_loss: false,
            });
        }
        let sum: u64 = tallied.iter().map(|(_, times)| u64::from(*times)).sum();
        // A "no" in the only column of ticks is a trial too, and so is one with a measure.
        let has_measures = trial.measures.iter().any(Option::is_some);
        let count =
            count.unwrap_or(if tallied.len() == 1 || has_measures { sum.max(1) } else { sum });
        if count < sum {
            return Err(this_row(format!(
                "Row {} has tallies that add up to more than its {count} {}.",
                row.number, self.setup.trial.many
            ))
            .into());
        }
        if count > sum {
            tallied.extend(
                self.the_rest(&tallied, row)?.map(|outcome| (outcome, as_u32(count - sum))),
            );
        }
        if count > 1 && has_measures {
            let measures = layout.columns.iter().filter(|it| matches!(it.role, Role::Measure(_)));
            let ignored = Vec::from_iter(
                measures.map(|it| Answer::Column(it.heading.clone(), Answer::IGNORE.to_owned())),
            );
            let text = format!(
                "A row tallies several {}, so its measures belong to none of them.",
                self.setup.trial.many
            );
            return Err(Question::new(text, [Offer::new("Read only the tallies", ignored)]).into());
        }
        let trials = tallied.into_iter().map(|(outcome, times)| Trial {
            outcome: Some(outcome),
            times,
            ..trial.clone()
        });
        Ok(Read { trials: trials.collect(), is_a_loss: false })
    }
}
