//! Takes a script's roster from a designer's sheet. Every row is used, listed or asked about.

use sandtable_import::reading::{Answer, Answers, Offer, Question, Reading};
use sandtable_import::{File, Row, is_a_total};
use sandtable_words::{Problem, bail, grouped, listed, number, plain, quoted, several};

use super::found::{Candidate, Imported};
use super::roster_columns::{Columns, judge};
use super::values::as_said;
use crate::list::roster::bare;
use crate::list::{ID, List, Roster, Sheet, stats};
use crate::{Field, Kind, Value};

const MAX_BYTES: u64 = 32 << 20;
const MAX_ROWS: usize = 10_000;
/// What a link has room for, beside the largest script.
const MAX_KEPT_BYTES: usize = 100 << 10;
/// How many rows the columns are judged by.
const SAMPLE: usize = 500;
const ROWS_LISTED: usize = 30;
const SUMS: [&str; 4] = ["average", "avg", "mean", "median"];

/// What was found, and the roster with its rows once no question is left.
type Read = (Imported, Option<(List, Sheet)>);

fn sums_up(cell: &str) -> bool {
    is_a_total(cell) || SUMS.contains(&&*plain(cell))
}

fn one_line(cell: &str) -> String {
    Vec::from_iter(cell.split_whitespace()).join(" ")
}

/// A section's name may stand in for the first heading.
fn heads_a_section(row: &Row, header: &Row) -> bool {
    let rest = |row: &Row| Vec::from_iter(row.filled().skip(1).map(|(at, cell)| (at, plain(cell))));
    row.repeats(header) || (header.filled().count() > 2 && rest(row) == rest(header))
}

/// With no list, the sheet's own columns make one.
pub(crate) fn import_as_a_roster(
    list: Option<&List>,
    file: Box<dyn File>,
    answers: &[Answer],
) -> Result<Read, Problem> {
    let answers = Answers(answers);
    let (mut found, document) = (Imported::default(), sandtable_import::open(file, MAX_BYTES)?);
    let declared = list.and_then(|list| list.roster.as_ref()).map(|roster| &roster.declared[..]);
    let judge = |rows: &[Row], at: usize| judge(declared, &rows[at]);
    let Some(mut table) = found.reading.find_table(document, answers, &judge)? else {
        return Ok((found, None));
    };
    let Some(header) = table.header.clone() else {
        bail!("It has no row of headings."; hint: "Put one above the units, such as name, points, attacks.");
    };
    let mut rows = vec![];
    while let Some(row) = table.take()? {
        if rows.len() == MAX_ROWS {
            bail!("It is over the limit of {} rows.", grouped(MAX_ROWS as i64));
        }
        rows.push(row);
    }
    let is_plain = |row: &&Row| {
        (row.lone_cell().is_none() || header.lone_cell().is_some())
            && !heads_a_section(row, &header)
            && !row.filled().next().is_some_and(|(_, cell)| sums_up(cell))
    };
    let is_wanted =
        |row: &&Row| is_ticked(answers, row) && answers.keeps(row.number) != Some(false);
    let sample = Vec::from_iter(rows.iter().filter(is_plain).filter(is_wanted).take(SAMPLE));
    // In a text, a cell past the headings has strayed, unless most rows have one there.
    let least = if table.delimiter.is_some() { sample.len() / 2 } else { 0 };
    let is_there = |at: &usize| {
        !header.cell(*at).is_empty()
            || sample.iter().filter(|row| !row.cell(*at).is_empty()).count() > least
    };
    let width = (0..sandtable_import::MAX_COLUMNS).rfind(is_there).map_or(1, |at| at + 1);
    let columns = Columns {
        header: &header,
        headings: Reading::headings(Some(&header), width),
        cells: (0..width).map(|at| sample.iter().map(|row| row.cell(at)).collect()).collect(),
        answers,
    };
    let mut list =
        list.cloned().unwrap_or_else(|| List::roster("units", "Units", columns.as_a_scripts()));
    let mut roster = list.roster.take().unwrap_or_default();
    let matched = columns.matched(&roster, &mut found.reading)?;
    let roles = columns.roles(&matched);
    found.roles = roster.declared.iter().map(|it| (it.key.clone(), it.heading())).collect();
    found.columns = roles.iter().map(|(_, role)| role.clone()).collect();
    if !found.reading.questions.is_empty() {
        return Ok((found, None));
    }
    let extras =
        Vec::from_iter(roles.iter().filter(|(_, it)| it.role == Answer::IGNORE).map(|it| it.0));
    let extra_heading = |at: &usize| {
        let heading = &columns.headings[*at];
        let mut names =
            roster.declared.iter().flat_map(|column| [&*column.key, &column.label]).chain([ID]);
        let is_taken = names.any(|name| plain(name) == bare(heading));
        if is_taken { format!("Other {heading}") } else { heading.clone() }
    };
    roster.extras = extras.iter().map(extra_heading).collect();
    let is_of_rolls = |at: &usize| columns.cells[*at].iter().any(|cell| cell.ends_with('+'));
    found.rolls = matched
        .iter()
        .filter(|(_, at)| at.iter().any(is_of_rolls))
        .map(|(it, _)| it.key.clone())
        .collect();
    list.columns = matched.iter().map(|(column, _)| column.clone()).collect();
    let (is_text, passed_over) = (table.delimiter.is_some(), vec![]);
    let mut importer =
        Importer { roster: &roster, columns, matched, extras, is_text, found, passed_over };
    importer.question_the_titles(&table.titles);
    let units = importer.units(&rows);
    list.roster = Some(roster.clone());
    importer.finish(list, &units)
}

fn is_ticked(answers: Answers, row: &Row) -> bool {
    answers
        .rows()
        .is_none_or(|all| all.iter().any(|(first, last)| (*first..=*last).contains(&row.number)))
}

struct Importer<'a> {
    roster: &'a Roster,
    columns: Columns<'a>,
    /// The first is the name.
    matched: Vec<(Field, Option<usize>)>,
    extras: Vec<usize>,
    is_text: bool,
    found: Imported,
    passed_over: Vec<String>,
}

impl Importer<'_> {
    fn name_of<'r>(&self, row: &'r Row) -> &'r str {
        self.matched[0].1.map_or("", |at| row.cell(at))
    }

    /// A row's cells under the columns of numbers, each with whether it reads as one.
    fn numbers(&self, row: &Row) -> Vec<bool> {
        let columns = self.matched.iter().filter(|(column, _)| stats::holds_numbers(&column.kind));
        columns
            .filter_map(|(column, at)| Some(stats::read(column, row.cell((*at)?)).is_ok()))
            .collect()
    }

    fn ask(&mut self, row: &Row, text: String, keep: Option<&str>) {
        let keep = keep.map(|label| Offer::new(label, [Answer::Keep(row.number, row.number)]));
        let offers = keep.into_iter().chain([Offer::skip(row.number, row.number)]);
        let text = format!("Row {} {text}", row.number);
        self.found.reading.ask_of(row, Question::new(text, offers));
    }

    fn pass_over(&mut self, row: &Row) {
        let label = row.filled().map(|(_, cell)| cell).next().unwrap_or_default();
        self.passed_over.push(format!("{} (row {})", quoted(label), row.number));
    }

    fn question_the_titles(&mut self, titles: &[Row]) {
        for row in titles {
            let reads = self.numbers(row);
            if row.filled().count() > 2
                && reads.len() > 1
                && !reads.contains(&false)
                && self.columns.answers.keeps(row.number).is_none()
            {
                self.ask(
                    row,
                    "seems to be a unit above the headings. If it is, move it under them."
                        .to_owned(),
                    None,
                );
            }
            self.pass_over(row);
        }
    }

    /// Whether a row is a title, a note or a total.
    fn is_no_unit(&self, row: &Row) -> bool {
        let mut read = self.matched.iter().skip(1).filter_map(|(_, at)| *at).peekable();
        let is_only_a_name = read.peek().is_some() && read.all(|at| row.cell(at).is_empty());
        let first = row.filled().next().map_or("", |(_, cell)| cell);
        let is_a_total = (sums_up(first) || sums_up(self.name_of(row)))
            && (self.numbers(row).contains(&false)
                || plain(first).starts_with("total") && !first.contains(' '));
        let is_a_note =
            row.lone_cell().is_some() && self.name_of(row).is_empty() && first.contains(' ');
        !row.is_broken
            && (is_only_a_name
                || is_a_note
                || is_a_total
                || heads_a_section(row, self.columns.header))
    }

    /// The rows that seem to be units, and are ticked.
    fn units<'r>(&mut self, rows: &'r [Row]) -> Vec<&'r Row> {
        let (answers, mut units) = (self.columns.answers, vec![]);
        for row in rows {
            let is_kept = answers.keeps(row.number);
            if is_kept != Some(true) && self.is_no_unit(row) {
                self.pass_over(row);
                continue;
            }
            let is_used = is_kept != Some(false) && is_ticked(answers, row);
            self.found.rows.push(Candidate {
                number: row.number,
                name: one_line(self.name_of(row)),
                is_used,
            });
            units.extend(is_used.then_some(row));
        }
        let most = Roster::MAX_ROWS as usize;
        if units.len() > most {
            let text = format!(
                "It has {} units, and a roster holds up to {most}. Which are wanted?",
                grouped(units.len() as i64)
            );
            let first = Answer::Rows(vec![(units[0].number, units[most - 1].number)]);
            self.found
                .reading
                .ask(Question::new(text, [Offer::new(format!("The first {most}"), [first])]));
            units.clear();
        }
        units
    }

    /// Whether a row's cells stand under their headings, or were said to. If not, that is asked.
    fn is_in_shape(&mut self, row: &Row) -> bool {
        let stray = row.filled().find(|(at, _)| *at >= self.columns.headings.len());
        let lacking = self.matched.iter().find(|(column, at)| {
            self.is_text && column.kind != Kind::Text && at.is_some_and(|at| at >= row.cells.len())
        });
        let (text, keep) = match (stray, lacking) {
            _ if row.is_broken => ("opens a quote that is never closed.".to_owned(), None),
            _ if self.columns.answers.keeps(row.number) == Some(true) => return true,
            (Some((_, cell)), _) => (
                format!(
                    "has {} under no heading. A cell with a separator in it needs quotes.",
                    quoted(cell)
                ),
                Some(if self.joins_at().is_some() {
                    "Join it to the last cell"
                } else {
                    "Read the row without it"
                }),
            ),
            (_, Some((column, _))) => (
                format!(
                    "ends before its {}, so a cell may be missing anywhere.",
                    quoted(&column.label)
                ),
                Some("Only its last cells are blank"),
            ),
            _ if sums_up(self.name_of(row)) => {
                ("may sum up other rows.".to_owned(), Some("It is a unit"))
            }
            _ => return true,
        };
        self.ask(row, text, keep);
        false
    }

    /// The last column, if it holds texts, which stray cells may be a part of.
    fn joins_at(&self) -> Option<usize> {
        let last = self.columns.headings.len() - 1;
        let is_a_text = |(column, at): &(Field, _)| *at != Some(last) || column.kind == Kind::Text;
        self.matched.iter().all(is_a_text).then_some(last)
    }

    fn text_at(&self, row: &Row, at: usize) -> String {
        let end = if self.joins_at() == Some(at) { usize::MAX } else { at };
        let cells = row.filled().filter(|(place, _)| (at..=end).contains(place));
        one_line(&Vec::from_iter(cells.map(|(_, cell)| cell)).join(", "))
    }

    /// Why a cell that reads as a number may mean another, and what it may mean.
    fn doubt(
        cell: &str,
        value: &Value,
        usual_unit: Option<f64>,
    ) -> Option<(&'static str, Vec<(String, String)>)> {
        let as_it_is = (format!("The number {value}"), value.to_string());
        if cell.starts_with('+') {
            return Some(("may be a number, or a modifier to another", vec![as_it_is]));
        }
        let ratio = stats::unit_of_length(cell).zip(usual_unit).map(|(own, usual)| own / usual)?;
        let converted = value
            .number()
            .map(|it| (it * ratio).round())
            .map(|it| (format!("{}, converted", number(it)), it.to_string()));
        (ratio != 1.0).then(|| {
            ("is in another unit than the rest", converted.into_iter().chain([as_it_is]).collect())
        })
    }

    /// `None` if the row is left out or asked about.
    fn value(&mut self, row: &Row, nth: usize, usual_unit: Option<f64>) -> Option<Value> {
        let (column, at) = &self.matched[nth];
        let Some(at) = *at else { return self.columns.for_all(column) };
        let (heading, cell) = (&self.columns.headings[at], self.text_at(row, at));
        let column = &Field { label: heading.clone(), ..column.clone() };
        let (is_a_number, mut meanings) = (stats::holds_numbers(&column.kind), vec![]);
        let read = stats::read(column, &cell).and_then(|value| {
            let is_among_rolls = cell.ends_with('%')
                && self.columns.cells[at].iter().any(|other| other.ends_with('+'));
            let among_rolls =
                is_among_rolls.then(|| ("is a percentage among rolls to reach", vec![]));
            match among_rolls
                .or_else(|| Self::doubt(&cell, &value, usual_unit))
                .filter(|_| is_a_number)
            {
                _ if nth == 0 && value == "".into() => {
                    bail!("A row has no name under {}.", quoted(heading))
                }
                None => Ok(value),
                Some((why, offers)) => {
                    meanings = offers;
                    bail!("{} under {} {why}.", quoted(&cell), quoted(heading))
                }
            }
        });
        let problem = match as_said(read, self.columns.answers, column, [heading, &cell]) {
            Ok(value) => return value,
            Err(problem) => problem,
        };
        if is_a_number && stats::is_blank(&cell) {
            let is_a_roll = self.columns.cells[at].iter().any(|other| other.ends_with('+'));
            let (label, meaning) =
                if is_a_roll { ("7, which no d6 reaches", "7") } else { ("0", "0") };
            meanings.push((label.to_owned(), meaning.to_owned()));
        } else if column.kind == Kind::Flag {
            meanings.extend(["yes", "no"].map(|word| (word.to_owned(), word.to_owned())));
        }
        let hint = problem.hint.filter(|_| !stats::is_blank(&cell) && self.roster.needs(column));
        let text = format!("{} What does it mean? {}", problem.message, hint.unwrap_or_default());
        let mut question =
            Question::of_a_number(text.trim().to_owned(), format!("{heading}:{cell}"), meanings);
        if nth > 0 && !self.roster.needs(column) {
            let ignore = Answer::Column(heading.clone(), Answer::IGNORE.to_owned());
            question.offers.push(Offer::new("Only keep this column, and do not read it", [ignore]));
        }
        self.found.reading.ask_of(row, question);
        None
    }

    /// The unit of length that most of a column's cells have.
    fn usual_unit(units: &[&Row], at: usize) -> Option<f64> {
        let all =
            Vec::from_iter(units.iter().filter_map(|row| stats::unit_of_length(row.cell(at))));
        let mut kinds = all.clone();
        kinds.dedup();
        kinds.into_iter().rev().max_by_key(|kind| all.iter().filter(|it| *it == kind).count())
    }

    fn finish(mut self, list: List, units: &[&Row]) -> Result<Read, Problem> {
        let usual =
            Vec::from_iter(self.matched.iter().map(|(_, at)| Self::usual_unit(units, (*at)?)));
        let (mut written, ids) = (list.no_rows(), self.columns.ids());
        for row in units {
            if !self.is_in_shape(row) {
                continue;
            }
            // Every cell is read, so that all the row's questions are asked at once.
            let values =
                Vec::from_iter((0..usual.len()).map(|nth| self.value(row, nth, usual[nth])));
            let Some(values) = values.into_iter().collect::<Option<Vec<_>>>() else {
                self.pass_over(row);
                continue;
            };
            let extras = self.extras.iter().map(|at| self.text_at(row, *at));
            let cells = values.iter().map(Value::to_string).chain(extras).collect();
            list.add_written(
                &mut written,
                row.number,
                ids.map_or("", |at| row.cell(at)).to_owned(),
                cells,
            )?;
        }
        let (sheet, notes) = (written.sheet, self.notes());
        let mut found =
            Imported { text: list.write(&sheet), count: sheet.0.len() as u32, ..self.found };
        if found.text.len() > MAX_KEPT_BYTES {
            let drop = |at: &usize| {
                Answer::Column(self.columns.headings[*at].clone(), Answer::DROP.to_owned())
            };
            let half = units[..units.len().div_ceil(2)].iter().map(|row| (row.number, row.number));
            let half = half.reduce(|(first, _), (_, last)| (first, last));
            let offers = [
                Offer::new(
                    "Leave out the extra columns",
                    Vec::from_iter(self.extras.iter().map(drop)),
                ),
                Offer::new("Use the first half of the rows", [Answer::Rows(Vec::from_iter(half))]),
            ];
            let text = format!(
                "These rows come to {} KB, and a link has room for {}. What is to go?",
                found.text.len().div_ceil(1 << 10),
                MAX_KEPT_BYTES >> 10
            );
            found
                .reading
                .ask(Question::new(text, offers.into_iter().filter(|it| !it.answers.is_empty())));
        }
        if !found.reading.questions.is_empty() {
            return Ok((found, None));
        }
        list.check_count(found.count)?;
        (found.notes, found.ids) = (notes, sheet.0.iter().map(|(id, _)| id.clone()).collect());
        Ok((found, Some((list, sheet))))
    }

    fn notes(&self) -> Vec<String> {
        let mut rows = self.passed_over.clone();
        if rows.len() > ROWS_LISTED {
            let more = rows.split_off(ROWS_LISTED).len();
            rows.push(several(more as u32, "more row"));
        }
        let extras = Vec::from_iter(self.roster.extras.iter().map(|it| quoted(it)));
        let renamed = self.matched.iter().filter_map(|(column, at)| match at {
            None => Some(format!(
                "every row’s {} is {}",
                column.key,
                quoted(&self.columns.for_all(column)?.to_string())
            )),
            Some(at) => Some(&self.columns.headings[*at])
                .filter(|heading| bare(heading) != plain(&column.key))
                .map(|heading| format!("{} is {}", quoted(heading), column.key)),
        });
        [
            ("Passed over", rows),
            ("Kept, but not read by the rules", extras),
            ("Columns", renamed.collect()),
        ]
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(lead, items)| format!("{lead}: {}.", listed(&items)))
        .collect()
    }
}
