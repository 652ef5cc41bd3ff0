//! The doubts that show only once every row of a sheet has been read.

use std::collections::BTreeSet;

use sandtable_import::Row;
use sandtable_import::reading::{Answer, Offer, Question};

use super::Sheet;
use crate::Role;
use crate::playtests::reader::cells::{whole, yes_or_no};

/// Slips are only listed while there is at most one in this many rows.
const ROWS_A_SLIP: u32 = 10;

impl Sheet<'_> {
    pub(super) fn question_the_whole(&mut self, titles: &[Row]) {
        let (context, many) = (self.context, &self.context.setup.trial.many);
        let slips = std::mem::take(&mut self.slips);
        let is_repeated = |text: &str| {
            slips.iter().filter(|(_, question)| question.text == text).nth(1).is_some()
        };
        let are_many = slips.len() as u32 * ROWS_A_SLIP > self.rows + slips.len() as u32;
        for (row, question) in
            slips.iter().filter(|(_, question)| are_many || is_repeated(&question.text))
        {
            self.reading.ask_of(row, (**question).clone());
        }
        if !self.reading.questions.is_empty() {
            return;
        }
        for (row, _) in std::mem::take(&mut self.early_totals)
            .iter()
            .filter(|(_, claims)| !self.counts.are(claims))
            .collect::<Vec<_>>()
        {
            self.ask_of_rows(
                std::slice::from_ref(row),
                "looks like a total, but the other rows do not add up to it.",
            );
        }
        self.question_the_titles(titles);
        let chosen = |heading: &str| context.answers.role_of(heading).is_some();
        let role = |fits: fn(&Role) -> bool| {
            Vec::from_iter(self.layout.columns.iter().filter(|column| fits(&column.role)))
        };
        if let ([won], true) = (&role(|role| *role == Role::Won)[..], 2 * self.losses != self.rows)
            && !chosen(&won.heading)
        {
            let text = format!(
                "The {many} have {} winners and {} losers between them.",
                self.rows - self.losses,
                self.losses
            );
            self.reading.ask(Question::new(
                text,
                [Offer::new(
                    "Count the winners",
                    [Answer::Column(won.heading.clone(), Role::Won.to_string())],
                )],
            ));
        }
        let is_a_lone_tally = role(|role| role.gives_the_outcome() || *role == Role::Count)
            .is_empty()
            && context.setup.outcomes.len() > 1;
        if let ([only], true) = (&role(|role| matches!(role, Role::Tally(_)))[..], is_a_lone_tally)
            && !chosen(&only.heading)
            && (self.counts.total() > self.rows.into()
                || (self.counts.kinds() == 1 && yes_or_no(&only.example).is_some()))
        {
            let text = format!(
                "Only “{}” is tallied, and nothing says how many {many} there were. Add a column for that.",
                only.heading
            );
            let offer = Offer::new(
                format!("There were no other {many}"),
                [Answer::Column(only.heading.clone(), only.role.to_string())],
            );
            self.reading.ask(Question::new(text, [offer]));
        }
    }

    /// Rows above the header may be a title or a summary, but not more results.
    fn question_the_titles(&mut self, titles: &[Row]) {
        let context = self.context;
        let is_open = |row: &&Row| {
            context.answers.keeps(row.number).is_none()
                && self.counts.repeated_by(row, &context.outcomes).is_none()
        };
        let outcome_of = |row: &Row| match Vec::from_iter(
            row.filled().filter_map(|(_, cell)| context.outcomes.read(cell)),
        )[..]
        {
            [only] => Some(only),
            _ => None,
        };
        let open =
            Vec::from_iter(titles.iter().filter(is_open).filter(|row| outcome_of(row).is_some()));
        let repeats_one =
            BTreeSet::from_iter(open.iter().map(|row| outcome_of(row))).len() < open.len();
        let is_like_the_rest = |row: &&Row| {
            row.filled().any(|(_, cell)| whole(cell).is_some())
                && context.read_row(&self.layout, row).is_ok()
        };
        if let (Some(first), Some(last), true) =
            (open.first(), open.last(), repeats_one || open.iter().any(is_like_the_rest))
        {
            let earlier =
                titles.iter().rfind(|row| row.number < first.number).map_or(0, |row| row.number);
            let offers = [
                Offer::skip(first.number, last.number),
                Offer::new("Read the sheet from there", [Answer::Header(earlier)]),
            ];
            let question = Question::new("There seem to be results above the header.", offers);
            open.iter().for_each(|row| self.reading.ask_of(row, question.clone()));
        }
    }
}
