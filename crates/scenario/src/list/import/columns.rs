//! Matches the columns of a visitor's sheet to a list's, and asks about any that may be one.

use sandtable_import::Table;
use sandtable_import::reading::{Answer, Answers, Offer, Question, Reading};
use sandtable_words::{Problem, nearest, plain, quoted};

use crate::list::cells::{TYPE, read_cell};
use crate::list::read::is_filler;
use crate::list::stats::DASHES;
use crate::list::{ID, List};
use crate::{Field, Kind, Listed};

/// The role of the column that says whose a row is.
const SIDE: &str = "side";
const SIDES: [&str; 8] =
    [SIDE, "army", "nation", "nationality", "faction", "player", "force", "team"];
/// Words in the heading of a column that these rules have no use for.
const OWN: &str = "brigade comment comments commander corps cost division note notes page painted points pts remarks row status total year";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// The list's column at this place. The id comes after the last.
    Column(usize),
    Side,
    Nothing,
}

impl List {
    /// Each column's heading, and what it holds.
    pub(super) fn match_columns(
        &self,
        table: &Table,
        answers: Answers,
        reading: &mut Reading,
    ) -> Result<Vec<(String, Holds)>, Problem> {
        let header = table.header.as_ref();
        let rows = Vec::from_iter(
            table
                .first_rows
                .iter()
                .filter(|row| !is_filler(row) && header.is_none_or(|it| !row.repeats(it))),
        );
        let width = header.map_or_else(
            || rows.iter().map(|row| row.cells.len()).max().unwrap_or(0),
            |row| row.cells.len(),
        );
        let headings = Reading::headings(header, width);
        let chosen = headings
            .iter()
            .map(|heading| answers.role_of(heading).map(|role| self.role(role)).transpose());
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
        let guess = |at: usize| match header.map_or("", |row| row.cell(at)) {
            heading if self.side.is_some() && SIDES.contains(&plain(heading).as_str()) => {
                Holds::Side
            }
            heading => self.place(heading).map_or(Holds::Nothing, Holds::Column),
        };
        let unless_taken =
            |guess| if chosen.contains(&Some(guess)) { Holds::Nothing } else { guess };
        let holds = Vec::from_iter(
            (0..width).map(|at| chosen[at].unwrap_or_else(|| unless_taken(guess(at)))),
        );
        let offer = |at: usize, label: &str, role: &str| {
            Offer::new(label, [Answer::Column(headings[at].clone(), role.to_owned())])
        };
        for at in 0..width {
            let first = holds.iter().position(|other| *other == holds[at]).unwrap_or(at);
            if first < at && matches!(holds[at], Holds::Column(_)) {
                let text = format!(
                    "The headings {} and {} mean the same. Which is to be left out?",
                    quoted(&headings[first]),
                    quoted(&headings[at])
                );
                reading.ask(Question::new(
                    text,
                    [first, at].map(|at| offer(at, &headings[at], Answer::IGNORE)),
                ));
            }
            let cells = Vec::from_iter(
                rows.iter()
                    .filter(|row| row.lone_cell().is_none() || width == 1)
                    .map(|row| row.cell(at)),
            );
            let is_open = |(place, _): &(usize, &Field)| {
                holds[at] == Holds::Nothing
                    && chosen[at].is_none()
                    && !holds.contains(&Holds::Column(*place))
            };
            let fitting = self
                .columns
                .iter()
                .enumerate()
                .filter(is_open)
                .filter(|(_, column)| self.may_hold(column, &headings[at], (at, &cells)));
            let mut offers =
                Vec::from_iter(fitting.map(|(_, column)| offer(at, &column.label, &column.key)));
            if !offers.is_empty() {
                offers.push(offer(
                    at,
                    "Something that these rules have no use for",
                    Answer::IGNORE,
                ));
                reading.ask(Question::new(
                    format!("What does the column {} hold?", quoted(&headings[at])),
                    offers,
                ));
            }
        }
        if !holds.contains(&Holds::Column(1)) && reading.questions.is_empty() {
            return Err(self.no_header());
        }
        Ok(headings.into_iter().zip(holds).collect())
    }

    fn role(&self, role: &str) -> Result<Holds, Problem> {
        let keys = Vec::from_iter(self.columns.iter().map(|column| column.key.as_str()).chain([
            ID,
            SIDE,
            Answer::IGNORE,
        ]));
        match keys
            .iter()
            .position(|key| *key == role)
            .ok_or_else(|| Problem::unknown("column", role, &keys))?
        {
            at if at <= self.columns.len() => Ok(Holds::Column(at)),
            _ => Ok(if role == SIDE { Holds::Side } else { Holds::Nothing }),
        }
    }

    /// Whether a column that we do not know by its heading could be this one of ours.
    fn may_hold(&self, column: &Field, heading: &str, (at, cells): (usize, &[&str])) -> bool {
        let filled =
            Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty() && !DASHES.contains(cell)));
        let fitting = filled.iter().filter(|cell| read_cell(column, cell).is_ok()).count();
        let is_own = heading
            .to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| OWN.split(' ').any(|own| own == word));
        let is_own = is_own && !plain(heading).contains(&column.key);
        if column.key == "arrives"
            && ["arriv", "reinforce", "enter", "entry"]
                .iter()
                .any(|stem| plain(heading).contains(stem))
        {
            return !filled.is_empty();
        }
        let numbers_the_rows = filled.iter().zip(1..).all(|(cell, nth)| cell.parse() == Ok(nth))
            && (at == 0 || filled.len() > 3);
        let is_a_slip = heading.len() > 2 && !nearest(heading, &[&column.key]).is_empty();
        let matters = match column.kind {
            Kind::Name => {
                is_a_slip
                    || (at < 2
                        && filled.iter().all(|cell| {
                            cell.parse::<f64>().is_err()
                                && read_cell(&self.columns[1], cell).is_err()
                        }))
            }
            // Any small number would do for a place, a facing or a turn.
            Kind::Whole { .. } | Kind::Decimal { .. } => {
                is_a_slip
                    || (column.listed != Some(Listed::Position)
                        && column.key != "arrives"
                        && !numbers_the_rows)
            }
            _ => true,
        };
        fitting > 0 && (2 * fitting > filled.len() || column.key == TYPE) && matters && !is_own
    }
}
