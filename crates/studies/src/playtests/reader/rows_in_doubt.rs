//! Notices rows that can be read, and yet may not each be results of their own.

use sandtable_import::reading::{Answer, Offer, Question};
use sandtable_import::{Row, Table};
use sandtable_words::{plain, quoted};

use super::cells::{whole, yes_or_no};
use super::columns::Candidate;
use super::{Context, headings};
use crate::Role;

/// An offer names its rows one by one, so it is made only for a sheet that is no longer than this.
const MOST_ROWS: usize = 1000;
/// Headings of a column that says whether a row counts.
const VALIDITY: &str = "aborted abandoned complete completed counted counts exclude excluded finished ignore include included invalid valid void";

fn leaving_out<'a>(
    label: &str,
    rows: &[Row],
    unwanted: impl Iterator<Item = &'a Row>,
) -> Option<Offer> {
    (rows.len() <= MOST_ROWS).then(|| {
        Offer::new(label, Vec::from_iter(unwanted.map(|row| Answer::Skip(row.number, row.number))))
    })
}

impl Context<'_> {
    /// `rows` are those that the columns' cells are of.
    pub(super) fn question_the_rows(
        &self,
        columns: &[Candidate],
        rows: &[Row],
    ) -> Option<Question> {
        let mut open = columns.iter().filter(|column| column.is_open() && column.is_headed);
        let of_all = self.example(rows).or_else(|| self.running_score(columns, rows));
        of_all
            .or_else(|| self.summed_scores(columns, rows))
            .or_else(|| self.other_shares(columns))
            .or_else(|| {
                open.find_map(|column| {
                    self.repeated_games(column, columns, rows).or_else(|| validity(column, rows))
                })
            })
    }

    fn example(&self, rows: &[Row]) -> Option<Question> {
        let is_one = |row: &&Row| {
            row.filled().any(|(_, cell)| ["example", "eg", "sample"].contains(&&*plain(cell)))
        };
        let number = rows
            .iter()
            .take(2)
            .filter(is_one)
            .find(|row| self.answers.keeps(row.number).is_none())?
            .number;
        let offers = [
            Offer::skip(number, number),
            Offer::new("Read it as results", [Answer::Keep(number, number)]),
        ];
        Some(Question::new(format!("Row {number} seems to be an example."), offers))
    }

    /// Tallies that only ever rise may each hold the rows above them.
    fn running_score(&self, columns: &[Candidate], rows: &[Row]) -> Option<Question> {
        let tallies =
            Vec::from_iter(columns.iter().filter(|column| matches!(column.role, Role::Tally(_))));
        let rising = |column: &&Candidate| {
            column.counts().filter(|counts| {
                counts.len() == rows.len() && counts.is_sorted() && !column.is_chosen
            })
        };
        let counts = tallies
            .iter()
            .map(rising)
            .collect::<Option<Vec<_>>>()
            .filter(|counts| !counts.is_empty())?;
        let sums = Vec::from_iter(
            (0..rows.len()).map(|row| counts.iter().map(|counts| counts[row]).sum::<i64>()),
        );
        let is_one_by_one = sums.iter().zip(1..).all(|(sum, nth)| *sum == nth);
        if !sums.is_sorted_by(|a, b| a < b) || rows.len() < if is_one_by_one { 3 } else { 4 } {
            return None;
        }
        let own = Offer::new(
            "Each row has its own",
            Vec::from_iter(tallies.iter().map(|column| column.answer(&column.role))),
        );
        let last = leaving_out(
            "It is a running score: read only the last row",
            rows,
            rows[..rows.len() - 1].iter(),
        );
        Some(Question::new(
            "The tallies never fall. Are they a running score?",
            last.into_iter().chain([own]),
        ))
    }

    /// The last row of scores may be their total, with no word to say so.
    fn summed_scores(&self, columns: &[Candidate], rows: &[Row]) -> Option<Question> {
        let number = rows.get(2..)?.last()?.number;
        let scores = Vec::from_iter(columns.iter().filter(|it| matches!(it.role, Role::Score(_))));
        let ends_in_its_sum = |column: &&Candidate| matches!(column.counts().as_deref(), Some([above @ .., last]) if above.iter().sum::<i64>() == *last);
        let offers = [
            Offer::skip(number, number),
            Offer::new("Read it as results", [Answer::Keep(number, number)]),
        ];
        (!scores.is_empty()
            && scores.iter().all(ends_in_its_sum)
            && self.answers.keeps(number).is_none())
        .then(|| {
            Question::new(
                format!("Row {number} is the sum of the rows above it. Is it their total?"),
                offers,
            )
        })
    }

    /// "Side, Games, Win %" has a count that is not of the wins.
    fn other_shares(&self, columns: &[Candidate]) -> Option<Question> {
        columns.iter().find(|it| it.role == Role::Outcome && self.lists_each_once(it))?;
        let counted = columns.iter().find(|it| {
            it.role == Role::Count && !it.is_chosen && !headings::counts_wins(&it.heading)
        })?;
        let shares = columns
            .iter()
            .find(|it| it.is_open() && headings::is_a_win_rate(&it.heading) && it.has_digits())?;
        let (counts, number) = (counted.counts()?, |cell: &str| {
            cell.trim_end_matches('%').trim().replace(',', ".").parse::<f64>().ok()
        });
        let all = counts.iter().sum::<i64>() as f64;
        let agrees = |(cell, count): (&&str, &i64)| {
            let share = *count as f64 / all;
            number(cell)
                .is_some_and(|it| (it - 100.0 * share).abs() <= 1.0 || (it - share).abs() <= 0.01)
        };
        if shares.cells.iter().zip(&counts).all(agrees) {
            return None;
        }
        let text = format!(
            "{} does not give the shares under {}. If it is not the number of wins, add a column headed “Wins”.",
            quoted(&counted.heading),
            quoted(&shares.heading)
        );
        Some(Question::new(text, [counted.offer("It is the number of wins", &Role::Count)]))
    }

    /// A table whose headings run down its first column has a header that is full of results.
    pub(super) fn question_the_direction(&self, table: &Table) -> Option<Question> {
        let header = table.header.as_ref().filter(|_| self.answers.transposed().is_none())?;
        let is_data = |cell: &str| whole(cell).is_some() || self.outcomes.read(cell).is_some();
        let results = Vec::from_iter(header.filled().skip(1).map(|(_, cell)| cell));
        let (first, heading) = header.filled().next()?;
        let is_transposed =
            matches!(self.headings.role(heading), Role::Outcome | Role::Loser | Role::Measure(_))
                && results.len() > 1
                && 2 * results.iter().filter(|cell| is_data(cell)).count() > results.len()
                && !table.first_rows.iter().any(|row| is_data(row.cell(first)));
        let one = self.setup.trial.with_article();
        let offers = [("column", true), ("row", false)].map(|(each, is_so)| {
            Offer::new(format!("Each {each} is {one}"), [Answer::Transposed(is_so)])
        });
        is_transposed
            .then(|| Question::new("The headings seem to run down the first column.", offers))
    }

    /// Each player may have written the same game down.
    fn repeated_games(
        &self,
        column: &Candidate,
        columns: &[Candidate],
        rows: &[Row],
    ) -> Option<Question> {
        let outcome = columns.iter().find(|it| matches!(it.role, Role::Outcome | Role::Loser))?;
        let repeats =
            |at: &usize| column.cells[*at] == column.cells[at - 1] && !column.cells[*at].is_empty();
        let again = Vec::from_iter((1..rows.len()).filter(repeats));
        let agree = again.iter().all(|at| outcome.cells[*at] == outcome.cells[at - 1]);
        if !self.names_a_trial(&column.heading)
            || !agree
            || column.different().len() < 2
            || 3 * again.len() < rows.len()
        {
            return None;
        }
        let one = &self.setup.trial.one;
        let once = leaving_out(
            &format!("They tell of one {one}: read the first of them"),
            rows,
            again.iter().map(|at| &rows[*at]),
        );
        let each = column.offer(
            format!("Each row is {} of its own", self.setup.trial.with_article()),
            &Role::Ignored,
        );
        Some(Question::new(
            format!("Several rows have the same {} and the same outcome.", quoted(&column.heading)),
            once.into_iter().chain([each]),
        ))
    }
}

fn validity(column: &Candidate, rows: &[Row]) -> Option<Question> {
    let words = column.different();
    let is_mixed =
        words.iter().any(|word| column.cells.iter().any(|cell| !cell.eq_ignore_ascii_case(word)));
    if !VALIDITY.split(' ').any(|known| known == plain(&column.heading))
        || !is_mixed
        || words.iter().any(|word| yes_or_no(word).is_none())
    {
        return None;
    }
    let offer = |word: &&str| {
        let marked =
            rows.iter().zip(&column.cells).filter(|(_, cell)| cell.eq_ignore_ascii_case(word));
        leaving_out(
            &format!("Leave out those with {}", quoted(word)),
            rows,
            marked.map(|(row, _)| row),
        )
    };
    let offers =
        words.iter().filter_map(offer).chain([column.offer("Every row counts", &Role::Ignored)]);
    Some(Question::new(
        format!("{} may say that some rows do not count.", quoted(&column.heading)),
        offers,
    ))
}
