//! Tells a column that counts trials from one that numbers the rows or holds something else.

use std::collections::BTreeSet;

use sandtable_import::reading::{Offer, Question, Reading};
use sandtable_words::{plain, quoted};

use super::cells::{whole, yes_or_no};
use super::columns::Candidate;
use super::{Context, headings};
use crate::Role;

/// Whether a column only numbers its rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    Surely,
    Perhaps,
    No,
}

/// A numbering may have gaps, start again each day, run backwards, or have been sorted by another column.
pub(super) fn numbering(column: &Candidate) -> Numbering {
    let Some(numbers) = column.counts().filter(|numbers| numbers.len() > 1) else {
        return Numbering::No;
    };
    let steps = Vec::from_iter(numbers.windows(2).map(|pair| pair[1] - pair[0]));
    let by_one = [1, -1]
        .map(|one| steps.iter().filter(|step| **step == one).count())
        .into_iter()
        .max()
        .unwrap_or(0);
    let different = BTreeSet::from_iter(&numbers);
    let span = different.last().zip(different.first()).map_or(0, |(last, first)| *last - *first + 1)
        as usize;
    let is_dense = different.len() == numbers.len() && span <= 2 * numbers.len();
    let rises = steps.iter().all(|step| *step > 0);
    match numbers.len() {
        3.. if rises && by_one == steps.len() => Numbering::Surely,
        5.. if is_dense && (2 * by_one >= steps.len() || numbers.len() > 9) => Numbering::Surely,
        8.. if 3 * by_one >= 2 * steps.len() => Numbering::Surely,
        4.. if is_dense || rises || 2 * by_one >= steps.len() => Numbering::Perhaps,
        _ if rises && (is_dense || numbers[0] == 1) => Numbering::Perhaps,
        _ => Numbering::No,
    }
}

impl Context<'_> {
    pub(super) fn settle_the_counts(&self, columns: &mut [Candidate], reading: &mut Reading) {
        let has_an_outcome = columns.iter().any(|column| column.role.gives_the_outcome());
        if !has_an_outcome && columns.iter().any(|column| matches!(column.role, Role::Tally(_))) {
            return self.settle_beside_tallies(columns, reading);
        }
        let each_outcome_once =
            columns.iter().any(|it| it.role.gives_the_outcome() && self.lists_each_once(it));
        let mut has_a_count = columns.iter().any(|it| it.is_chosen && it.role == Role::Count);
        let is_count_chosen = has_a_count;
        let mut order = Vec::from_iter((0..columns.len()).filter(|at| !columns[*at].is_chosen));
        // Beside "Games", it is "Wins" that says how often the row's side won.
        order.sort_by_key(|at| {
            (
                !headings::is_of_wins(&columns[*at].heading),
                !headings::is_surely_a_count(&columns[*at].heading),
                columns[*at].role != Role::Count,
            )
        });
        for at in order {
            let is_a_count = match &columns[at].role {
                // "Week 2" may add to the "Week 1" that was said to be a count.
                Role::Ignored
                    if is_count_chosen
                        && each_outcome_once
                        && columns[at].counts().is_some()
                        && !headings::is_a_score(&columns[at].heading) =>
                {
                    self.counts_its_row(columns, at, true).map(|_| false)
                }
                Role::Count | Role::Ignored if has_a_count => Some(false),
                Role::Count | Role::Ignored => self.counts_its_row(columns, at, each_outcome_once),
                Role::Tally(_) => {
                    self.question_a_second_tally(&columns[at], each_outcome_once, reading);
                    Some(false)
                }
                _ => continue,
            };
            let column = &mut columns[at];
            column.role = if is_a_count == Some(true) { Role::Count } else { Role::Ignored };
            has_a_count |= is_a_count == Some(true);
            if is_a_count.is_none() {
                let many = &self.setup.trial.many;
                let measures =
                    self.setup.measures.iter().filter(|measure| measure.can_be_recorded()).take(4);
                let offers = [
                    column.offer(format!("How many {many} the row stands for"), &Role::Count),
                    column.offer("Something that does not matter here", &Role::Ignored),
                ];
                let offers = offers.into_iter().chain(
                    measures.map(|it| column.offer(&it.label, &Role::Measure(it.key.clone()))),
                );
                reading.ask(Question::new(
                    format!("What are the numbers under {}?", quoted(&column.heading)),
                    offers,
                ));
            }
        }
    }

    pub(super) fn lists_each_once(&self, column: &Candidate) -> bool {
        let mut seen = BTreeSet::new();
        column
            .cells
            .iter()
            .all(|cell| seen.insert(self.outcomes.read(cell).ok_or_else(|| cell.to_lowercase())))
    }

    /// `None` if only the visitor can say.
    fn counts_its_row(
        &self,
        columns: &[Candidate],
        at: usize,
        each_outcome_once: bool,
    ) -> Option<bool> {
        let (column, heading) = (&columns[at], &columns[at].heading);
        let is_headed_as_a_count =
            headings::may_be_a_count(heading) || headings::counts_wins(heading);
        let Some(counts) = column.counts() else {
            // Its cells are then asked about one by one. Passing it over would count each row once.
            let has_a_number = column.filled().any(|cell| whole(cell).is_some());
            return match () {
                () if column.filled().next().is_none() => Some(false),
                () if column.role == Role::Count => Some(true),
                () if !column.has_digits() || headings::is_a_label(heading) => Some(false),
                () if each_outcome_once && is_headed_as_a_count && has_a_number => Some(true),
                () if each_outcome_once && (is_headed_as_a_count || has_a_number || at > 0) => None,
                () => (!(is_headed_as_a_count && has_a_number)).then_some(false),
            };
        };
        let (numbering, is_first) = (numbering(column), at == 0);
        if column.role == Role::Count {
            return match (numbering, headings::is_surely_a_count(heading)) {
                (Numbering::No, _) | (Numbering::Perhaps, true) => Some(true),
                _ if each_outcome_once && !is_first => Some(true),
                (Numbering::Surely, false)
                    if !each_outcome_once && (is_first || counts.len() > 4) =>
                {
                    Some(false)
                }
                (Numbering::Surely, true) if counts[0] == 1 && (is_first || counts.len() > 6) => {
                    Some(false)
                }
                _ => None,
            };
        }
        let has_measures = columns.iter().any(|it| matches!(it.role, Role::Measure(_)));
        let numbers_the_games = |it: &Candidate| {
            self::numbering(it) == Numbering::Surely && self.names_a_trial(&it.heading)
        };
        let has_a_row_a_trial =
            columns.iter().any(|it| numbers_the_games(it) || it.role == Role::Won);
        // Beside a list of the outcomes, "Week 1" heads that week's counts.
        let may_be_a_period = each_outcome_once
            && !is_first
            && heading.contains(' ')
            && heading.contains(char::is_numeric);
        match () {
            () if counts.iter().all(|count| *count == 1)
                || (column.is_headed && headings::is_a_label(heading) && !may_be_a_period) =>
            {
                Some(false)
            }
            () if each_outcome_once
                && !has_measures
                && is_headed_as_a_count
                && (!is_first || (numbering == Numbering::No && !self.names_a_trial(heading))) =>
            {
                Some(true)
            }
            () if numbering == Numbering::Surely && (is_first || counts.len() > 4) => Some(false),
            () if numbering == Numbering::Perhaps && is_first && self.names_a_trial(heading) => {
                Some(false)
            }
            () if has_a_row_a_trial || 2 * counts.len() <= column.cells.len() => Some(false),
            () if is_headed_as_a_count => None,
            () if each_outcome_once && !has_measures && counts.len() > 1 => None,
            () if headings::is_a_score(heading) => Some(false),
            // A table of frequencies lists each result once, in order.
            () => (has_measures && !is_grouped(columns)).then_some(false),
        }
    }

    /// "Game", "No." or "#", over the number of one trial.
    pub(super) fn names_a_trial(&self, heading: &str) -> bool {
        let heading = plain(heading);
        let stem = heading.trim_end_matches("number").trim_end_matches("no").trim_end_matches("id");
        [
            "",
            "game",
            "games",
            "fight",
            "fights",
            "battle",
            "match",
            "play",
            "trial",
            "test",
            "nr",
            "row",
            "column1",
            &self.setup.trial.one,
        ]
        .contains(&stem)
    }

    /// "Side, Wins, Draws" has draws that no row's outcome gives.
    fn question_a_second_tally(
        &self,
        column: &Candidate,
        each_outcome_once: bool,
        reading: &mut Reading,
    ) {
        if each_outcome_once
            && column.counts().is_some_and(|counts| counts.iter().any(|count| *count > 0))
        {
            let text = format!(
                "{} cannot be read beside a column of outcomes. If it counts {}, give them a row of their own.",
                quoted(&column.heading),
                self.setup.trial.many
            );
            reading
                .ask(Question::new(text, [column.offer("Leave the column out", &Role::Ignored)]));
        }
    }

    fn settle_beside_tallies(&self, columns: &mut [Candidate], reading: &mut Reading) {
        let tally = |cell: &str| whole(cell).or(yes_or_no(cell).map(i64::from)).unwrap_or(0);
        let tallies = Vec::from_iter(columns.iter().filter(|it| matches!(it.role, Role::Tally(_))));
        let sums = Vec::from_iter(
            (0..tallies[0].cells.len())
                .map(|row| tallies.iter().map(|it| tally(it.cells[row])).sum::<i64>()),
        );
        let has_several = tallies.len() > 1;
        let are_ticks = sums.iter().all(|sum| *sum <= 1);
        let has_a_row_a_trial = columns.iter().any(|it| {
            numbering(it) != Numbering::No && it.is_open() && self.names_a_trial(&it.heading)
        });
        if has_a_row_a_trial
            && !are_ticks
            && tallies.iter().all(|it| !it.is_chosen && !headings::counts_wins(&it.heading))
        {
            let answers = |role: fn(&Candidate) -> Role| {
                Vec::from_iter(tallies.iter().map(|it| it.answer(&role(it))))
            };
            let offers = [Offer::new("Wins", answers(|it| it.role.clone()))]
                .into_iter()
                .chain(self.offers_of_scores(columns))
                .chain([Offer::new("Something else", answers(|_| Role::Ignored))]);
            reading.ask(Question::new(
                format!("What are the numbers under {}?", quoted(&tallies[0].heading)),
                offers,
            ));
        }
        let mut has_a_count = columns.iter().any(|it| it.is_chosen && it.role == Role::Count);
        for column in columns
            .iter_mut()
            .filter(|it| !it.is_chosen && matches!(it.role, Role::Count | Role::Ignored))
        {
            let is_headed_as_a_count = std::mem::replace(&mut column.role, Role::Ignored)
                == Role::Count
                || headings::may_be_a_count(&column.heading);
            let Some(counts) = column
                .counts()
                .or(column.is_mostly(|cell| yes_or_no(cell) == Some(true)).then(|| vec![1]))
            else {
                let may_tally = is_headed_as_a_count
                    || self.outcomes.is_named_in(&column.heading)
                    || headings::counts_wins(&column.heading);
                let is_other = headings::is_a_label(&column.heading)
                    || self.names_a_trial(&column.heading)
                    || column.filled().all(|cell| cell.contains(['%', '.']));
                if may_tally && column.has_digits() && !is_other {
                    reading.ask(self.question_of_a_tally(column));
                }
                continue;
            };
            let covers_the_tallies = counts.len() == sums.len()
                && counts.iter().zip(&sums).all(|(count, sum)| count >= sum);
            let numbers_the_rows = numbering(column) != Numbering::No
                && (are_ticks || !covers_the_tallies || !is_headed_as_a_count);
            let is_of_a_side = self.outcomes.is_named_in(&column.heading)
                && !headings::is_a_score(&column.heading)
                || headings::counts_wins(&column.heading);
            if is_headed_as_a_count && !has_a_count && (counts == sums || !numbers_the_rows) {
                (column.role, has_a_count) = (Role::Count, true);
                continue;
            }
            let adds_nothing =
                (counts == sums && has_several) || counts.iter().all(|count| *count == 0);
            if !adds_nothing
                && (is_of_a_side
                    || !(headings::is_a_label(&column.heading)
                        || (numbers_the_rows && self.names_a_trial(&column.heading))
                        || self.is_no_tally(column)))
            {
                reading.ask(self.question_of_a_tally(column));
            }
        }
    }

    /// "Losses" beside "French wins" may well be the other side's wins.
    fn is_no_tally(&self, column: &Candidate) -> bool {
        (headings::is_a_score(&column.heading) && plain(&column.heading) != "losses")
            || (numbering(column) == Numbering::Surely && column.cells.len() > 4)
    }

    fn question_of_a_tally(&self, column: &Candidate) -> Question {
        let tallies = self.setup.outcomes.iter().take(8).map(|it| {
            column.offer(format!("A tally of {}", quoted(&it.label)), &Role::Tally(it.key.clone()))
        });
        let others = [
            column.offer(
                format!("How many {} the row has in all", self.setup.trial.many),
                &Role::Count,
            ),
            column.offer("Something that does not matter here", &Role::Ignored),
        ];
        Question::new(
            format!("What are the numbers under {}?", quoted(&column.heading)),
            tallies.chain(others),
        )
    }
}

/// Whether no two rows have the same result, and they are sorted by some part of it.
fn is_grouped(columns: &[Candidate]) -> bool {
    let results = Vec::from_iter(columns.iter().filter(|it| it.role.is_result()));
    let rows = results[0].cells.len();
    let different = BTreeSet::from_iter(
        (0..rows).map(|row| Vec::from_iter(results.iter().map(|it| it.cells[row]))),
    );
    let is_sorted = |it: &&Candidate| match it.counts() {
        Some(numbers) => numbers.is_sorted(),
        None => it.cells.chunk_by(|a, b| a == b).count() == it.different().len(),
    };
    different.len() == rows && results.iter().any(is_sorted)
}
