//! Checks the rows that may be totals or summaries against the counts so far.

use std::collections::BTreeSet;

use sandtable_import::Row;

use super::{Claims, MOST_SLIPS, SUMS_UP, Sheet};
use crate::Role;
use crate::playtests::reader::cells::whole;
use crate::playtests::reader::summaries::{Sum, sums_up};

impl Sheet<'_> {
    pub(super) fn has_counts(&self) -> bool {
        self.layout.columns.iter().any(|column| column.role == Role::Count)
    }

    /// A tester may be called Max, and a scenario "Total war".
    pub(super) fn has_its_own_outcome(&self, row: &Row) -> bool {
        let is_its_outcome = |(at, cell): (usize, &str)| {
            self.layout.columns.get(at).is_some_and(|column| column.role.gives_the_outcome())
                && self.context.outcomes.read(cell).is_some()
        };
        let is_named = sums_up(row, &self.context.outcomes) == Some(Sum::Other);
        let has_tallies = !self.claims(row).is_empty()
            && row.filled().all(|(_, cell)| !cell.contains(['.', ',', '%']));
        let is_a_persons_name = is_named
            && row
                .filled()
                .next()
                .is_some_and(|(_, label)| label.len() == 3 && !label.eq_ignore_ascii_case("avg"));
        (row.filled().any(is_its_outcome)
            && (is_named || !self.has_counts())
            && self.counts.repeated_by(row, &self.context.outcomes).is_none())
            || (is_a_persons_name && has_tallies && self.in_summary.is_none())
    }

    fn claims(&self, row: &Row) -> Claims {
        let own = self
            .layout
            .columns
            .iter()
            .position(|column| column.role == Role::Outcome)
            .and_then(|at| self.context.outcomes.read(row.cell(at)));
        let has_tallies =
            self.layout.columns.iter().any(|column| matches!(column.role, Role::Tally(_)));
        let counted =
            self.layout.columns.iter().filter(|column| column.role == Role::Count).count();
        let claim = |(at, cell): (usize, &str)| match &self.layout.columns.get(at)?.role {
            Role::Tally(key) => Some((self.context.outcomes.read(key), whole(cell)?)),
            Role::Count if !has_tallies && counted == 1 => Some((own, whole(cell)?)),
            _ => None,
        };
        row.filled().filter_map(claim).collect()
    }

    pub(super) fn check_a_total(&mut self, row: &Row, sum: Sum) {
        self.skip(row, SUMS_UP);
        let claims = self.claims(row);
        if sum == Sum::Total && !self.counts.are(&claims) && self.early_totals.len() < MOST_SLIPS {
            self.early_totals.push((row.clone(), claims.clone()));
        }
        if sum == Sum::Total
            && (claims.len() > 1 || claims.iter().all(|(outcome, _)| outcome.is_none()))
        {
            self.counts.start_again();
        }
    }

    /// A row of tallies that is the sum of those above it, and is not labelled as they are.
    pub(super) fn is_an_unnamed_total(&self, rows: &[Row]) -> bool {
        let claims = self.claims(&rows[0]);
        let has_tallies =
            self.layout.columns.iter().any(|column| matches!(column.role, Role::Tally(_)));
        if !has_tallies || self.rows < 2 || claims.is_empty() || !self.counts.are(&claims) {
            return false;
        }
        let stem = |label: &str| label.replace(char::is_numeric, "");
        let has_labels = self.layout.columns[0].role == Role::Ignored;
        let is_labelled_alike = has_labels
            && !rows[0].cell(0).is_empty()
            && stem(rows[0].cell(0)) == stem(&self.last_label);
        let is_last = rows[1..].iter().all(|row| {
            self.claims(row).is_empty() || sums_up(row, &self.context.outcomes) == Some(Sum::Other)
        });
        let lacks_its_label =
            rows[0].cell(0).is_empty() && has_labels && !self.last_label.is_empty();
        // With no labels at all, a subtotal could be told from the other rows only by a gap.
        let may_be_a_subtotal = has_labels || rows.get(1).is_some_and(|next| next.follows_a_gap);
        (is_last || may_be_a_subtotal)
            && !is_labelled_alike
            && (claims.iter().any(|(_, count)| *count > 1) || lacks_its_label)
    }

    /// Deals with a block that gives each outcome's count so far, and says how long it was.
    pub(super) fn summary(
        &mut self,
        rows: &[Row],
        is_near_the_end: bool,
        is_readable: bool,
    ) -> usize {
        let outcomes = &self.context.outcomes;
        let distinct = |outcome_of: &dyn Fn(&Row) -> Option<usize>| {
            let mut seen = BTreeSet::new();
            rows.iter()
                .take_while(|row| outcome_of(row).is_some_and(|outcome| seen.insert(outcome)))
                .count()
        };
        let is_last = |length: usize| {
            is_near_the_end
                && rows[length..]
                    .iter()
                    .all(|row| self.context.read_row(&self.layout, row).is_err())
        };
        let (repeating, is_set_apart) =
            (distinct(&|row| self.counts.repeated_by(row, outcomes)), rows[0].follows_a_gap);
        if self.counts.total() == 0 {
            return 0;
        }
        if repeating > 0 && (self.in_summary.is_some() || !is_readable) {
            rows[..repeating].iter().for_each(|row| self.skip(row, SUMS_UP));
            return repeating;
        }
        let is_whole = repeating >= self.counts.kinds().max(2) && self.rows > 2;
        let listing = distinct(&|row| {
            row.filled()
                .find_map(|(_, cell)| outcomes.read(cell))
                .filter(|_| row.filled().any(|(_, cell)| whole(cell).is_some()))
        });
        let looks_like_one = is_set_apart
            && self.gaps == 0
            && self.rows > 3
            && listing > 1
            && rows[0].filled().count() <= 3;
        let is_a_subtotal = is_whole
            && self.has_counts()
            && !self.layout.columns.iter().any(|column| matches!(column.role, Role::Measure(_)))
            && self.rows as usize > repeating;
        let length = match () {
            () if is_a_subtotal => repeating,
            () if (is_whole && (is_set_apart || is_last(repeating)))
                || (repeating > 0 && is_set_apart && is_last(repeating)) =>
            {
                repeating
            }
            () if is_readable
                && looks_like_one
                && is_last(listing)
                && !self.is_numbered(&rows[0]) =>
            {
                listing
            }
            () => return 0,
        };
        if self.is_numbered(&rows[0]) {
            return 0;
        }
        self.ask_of_rows(&rows[..length], "may be a summary of the rows above.");
        length
    }

    /// Whether a row has a number of its own before its outcome, as no summary has.
    fn is_numbered(&self, row: &Row) -> bool {
        self.layout.columns[0].role == Role::Ignored && whole(row.cell(0)).is_some()
    }
}
