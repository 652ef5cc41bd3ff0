//! Finds the column, or the columns, that say how each trial ended.

use sandtable_import::reading::{Answer, Offer, Question, Reading};
use sandtable_words::{plain, quoted};

use super::cells::{whole, yes_or_no};
use super::columns::Candidate;
use super::count_columns::{Numbering, numbering};
use super::{Context, headings};
use crate::Role;

/// A column with more different cells than this holds no outcomes under other names.
const FEW: usize = 6;

fn places(columns: &[Candidate], fits: impl Fn(&Candidate) -> bool) -> Vec<usize> {
    (0..columns.len()).filter(|at| fits(&columns[*at])).collect()
}

fn is_a_tally(column: &Candidate) -> bool {
    matches!(column.role, Role::Tally(_))
}

impl Context<'_> {
    fn outcome_in(&self, column: &Candidate, cell: &str) -> Option<usize> {
        if column.role == Role::Loser {
            self.outcomes.read_loser(cell)
        } else {
            self.outcomes.read(cell)
        }
    }

    fn names_outcomes(&self, column: &Candidate) -> bool {
        column.is_mostly(|cell| self.outcome_in(column, cell).is_some())
    }

    pub(super) fn settle_the_outcome(&self, columns: &mut [Candidate], reading: &mut Reading) {
        for column in columns.iter_mut().filter(|column| is_a_tally(column) && !column.is_chosen) {
            if column.filled().next().is_some()
                && !column.is_mostly(|cell| whole(cell).is_some() || yes_or_no(cell).is_some())
            {
                column.role = Role::Ignored;
            }
        }
        let mut headed = places(columns, |column| column.role.gives_the_outcome());
        // An empty column headed "Result" beside the tallies says nothing.
        if columns.iter().any(is_a_tally) {
            for at in
                Vec::from_iter(headed.extract_if(.., |at| columns[*at].filled().next().is_none()))
            {
                columns[at].role = Role::Ignored;
            }
        }
        let players = places(columns, |column| {
            column.is_open()
                && !headings::is_of_notes(&column.heading)
                && self.names_outcomes(column)
        });
        match headed
            .iter()
            .copied()
            .find(|at| self.names_outcomes(&columns[*at]))
            .or(headed.first().copied())
        {
            Some(best) => {
                for other in headed.into_iter().filter(|at| *at != best) {
                    self.question_a_rival(&columns[best], &columns[other], reading);
                    columns[other].role = Role::Ignored;
                }
                let names_people =
                    |it: &Candidate| matches!(it.role, Role::PlayedBy(_) | Role::Person);
                if columns.iter().any(names_people)
                    || (!columns[best].is_chosen
                        && matches!(columns[best].role, Role::Outcome | Role::Loser)
                        && !self.names_outcomes(&columns[best])
                        && self.settle_the_people(columns, best, &players, reading))
                {
                    return;
                }
                let may_name_sides = |it: &Candidate| {
                    it.is_open()
                        && !headings::is_a_label(&it.heading)
                        && it.counts().is_none()
                        && (1..=FEW).contains(&it.different().len())
                };
                let says_yes_or_no = columns[best].filled().all(|cell| yes_or_no(cell).is_some());
                let players = if players.is_empty() && says_yes_or_no {
                    places(columns, may_name_sides)
                } else {
                    players
                };
                // Beside "Army A" and "Army B", an "A" is whichever army stands in that column.
                let is_lettered = players.len() > 1
                    && columns[best]
                        .filled()
                        .all(|cell| plain(cell).trim_start_matches("player").len() == 1);
                if !columns[best].is_chosen
                    && (!self.names_outcomes(&columns[best]) || is_lettered)
                    && !players.is_empty()
                {
                    self.settle_who_won(columns, best, &players, reading);
                }
                self.question_a_lone_verdict(columns, best, &players, reading);
            }
            None if columns.iter().any(|it| matches!(it.role, Role::Score(_))) => {
                self.question_a_lone_score(columns, reading)
            }
            None if columns.iter().any(is_a_tally) || self.setup.outcomes.len() == 1 => {}
            None => self.settle_by_the_cells(columns, &players, reading),
        }
    }

    /// A second column of outcomes must agree with the first.
    fn question_a_rival(&self, best: &Candidate, other: &Candidate, reading: &mut Reading) {
        let agrees = |(ours, theirs): (&&str, &&str)| {
            self.outcome_in(other, theirs).is_none_or(|theirs| {
                self.outcome_in(best, ours).is_none_or(|it| it == theirs) && !ours.is_empty()
            })
        };
        if !self.names_outcomes(other)
            || (other.is_headed && best.cells.iter().zip(&other.cells).all(agrees))
        {
            return;
        }
        let text = format!(
            "{} and {} both hold outcomes, and only one can be read. Which? If they are two blocks of {}, put one under the other.",
            quoted(&best.heading),
            quoted(&other.heading),
            self.setup.trial.many
        );
        reading.ask(Question::new(text, [best, other].map(|it| it.offer(&it.heading, &it.role))));
    }

    /// A yes-or-no says nothing without the side that it is about.
    fn question_a_lone_verdict(
        &self,
        columns: &[Candidate],
        won: usize,
        players: &[usize],
        reading: &mut Reading,
    ) {
        if matches!(columns[won].role, Role::Won | Role::WonOrLost)
            && columns.iter().all(|it| it.role != Role::Player)
        {
            let all = Vec::from_iter((0..columns.len()).filter(|at| *at != won));
            let offers = if players.is_empty() { &all } else { players }
                .iter()
                .map(|at| columns[*at].offer(&columns[*at].heading, &Role::Player));
            reading.ask(Question::new(
                format!(
                    "Which column names the side that {} is about?",
                    quoted(&columns[won].heading)
                ),
                offers,
            ));
        }
    }

    /// The column headed "Winner" or "Won" names no side, and others do.
    fn settle_who_won(
        &self,
        columns: &mut [Candidate],
        won: usize,
        players: &[usize],
        reading: &mut Reading,
    ) {
        let (player, verdicts) = (&columns[players[0]], &columns[won]);
        let lists_each_side_once = self.lists_each_once(player);
        let roles = if players.len() > 1 {
            None
        } else if lists_each_side_once
            && verdicts.counts().is_some_and(|counts| counts.iter().any(|count| *count > 2))
        {
            Some((Role::Outcome, Role::Count))
        } else {
            has_a_row_for_each_side(columns, player, verdicts).then_some((Role::Player, Role::Won))
        };
        if let Some(roles) = roles {
            (columns[players[0]].role, columns[won].role) = roles;
            return;
        }
        let mut offers = self.offers_of_who_won(player, verdicts);
        if verdicts.counts().is_some() {
            let answers = [player.answer(&Role::Outcome), verdicts.answer(&Role::Count)];
            offers.push(Offer::new(
                format!("It counts the wins of the side under {}", quoted(&player.heading)),
                answers,
            ));
        }
        if !offers.is_empty() {
            offers.push(verdicts.offer("It names the sides in other words", &verdicts.role));
            reading.ask(Question::new(
                format!("What does {} say?", quoted(&verdicts.heading)),
                offers,
            ));
        }
    }

    /// For a column with two kinds of cell, each of which may mean that `player` won.
    fn offers_of_who_won(&self, player: &Candidate, verdicts: &Candidate) -> Vec<Offer> {
        let mut words = verdicts.different();
        words.sort_by_key(|word| yes_or_no(word) != Some(true));
        let is_plain = words.iter().all(|word| yes_or_no(word).is_some() && whole(word).is_none());
        let wins = if is_plain {
            &words[..words.len().min(1)]
        } else if words.len() <= 2
            && words.iter().all(|word| whole(word).is_none_or(|number| number <= 2))
        {
            &words[..]
        } else {
            &[]
        };
        let mut offers = vec![];
        for win in wins {
            let means = |word: &&str| {
                let meaning = if word == win { "yes" } else { "no" };
                Answer::Means(format!("{}:{word}", verdicts.heading), meaning.to_owned())
            };
            let offer = |role: Role, rows: &str| {
                let answers = [player.answer(&Role::Player), verdicts.answer(&role)]
                    .into_iter()
                    .chain(words.iter().filter(|_| !is_plain).map(means));
                let said = if is_plain {
                    "It says whether".to_owned()
                } else {
                    format!("{} under {} means that", quoted(win), quoted(&verdicts.heading))
                };
                Offer::new(
                    format!(
                        "{said} the side under {} won, with a row for each {rows}",
                        quoted(&player.heading)
                    ),
                    Vec::from_iter(answers),
                )
            };
            offers.push(offer(Role::WonOrLost, &self.setup.trial.one));
            if 2 * verdicts.filled().filter(|cell| cell.eq_ignore_ascii_case(win)).count()
                == verdicts.cells.len()
            {
                offers.push(offer(Role::Won, "side"));
            }
        }
        offers
    }

    /// No heading says which column holds the outcome.
    fn settle_by_the_cells(
        &self,
        columns: &mut [Candidate],
        players: &[usize],
        reading: &mut Reading,
    ) {
        let counts_the_outcome = |it: &Candidate| {
            (it.role == Role::Count && headings::names_the_outcome(&it.heading))
                || (it.is_open() && headings::is_of_wins(&it.heading) && it.counts().is_some())
        };
        if let [only] = *players
            && (columns.iter().all(|it| !it.is_headed) || columns.iter().any(counts_the_outcome))
        {
            columns[only].role = Role::Outcome;
            return;
        }
        let has_results = columns.iter().any(|column| column.role.is_result());
        let may_be_it = |it: &Candidate| {
            let is_other = headings::is_a_label(&it.heading)
                || headings::is_a_score(&it.heading)
                || numbering(it) == Numbering::Surely;
            it.is_open()
                && it.filled().next().is_some()
                && (!has_results || (!is_other && it.different().len() <= FEW))
        };
        let candidates =
            if players.is_empty() { places(columns, may_be_it) } else { players.to_vec() };
        let tallies = Vec::from_iter(
            columns.iter().filter(|it| it.is_open() && it.counts().is_some()).filter_map(|it| {
                Some(it.answer(&Role::Tally(
                    self.setup.outcomes[self.outcomes.read(&it.heading)?].key.clone(),
                )))
            }),
        );
        let scores = self.offers_of_scores(columns);
        if candidates.is_empty() && tallies.is_empty() && scores.is_empty() {
            return;
        }
        let mut offers = Vec::from_iter((!tallies.is_empty()).then(|| {
            Offer::new("The numbers under the sides’ names are their wins", tallies.clone())
        }));
        offers.extend(scores);
        let may_be_a_tally = |it: &&Candidate| {
            it.is_open()
                && it.is_headed
                && it.counts().is_some()
                && !headings::is_a_label(&it.heading)
        };
        if let Some(column) = columns.iter().find(may_be_a_tally).filter(|_| players.is_empty()) {
            offers.extend(self.setup.outcomes.iter().take(FEW).map(|outcome| {
                column.offer(
                    format!("{} is a tally of {}", quoted(&column.heading), quoted(&outcome.label)),
                    &Role::Tally(outcome.key.clone()),
                )
            }));
        }
        offers.extend(candidates.iter().take(FEW).map(|at| {
            columns[*at]
                .offer(format!("The column {}", quoted(&columns[*at].heading)), &Role::Outcome)
        }));
        if let Some(player) = players.first() {
            let heading = quoted(&columns[*player].heading);
            let has_sides = self.setup.outcomes.iter().any(|outcome| outcome.winner().is_some());
            offers.extend(has_sides.then(|| {
                columns[*player].offer(format!("{heading} names the side that lost"), &Role::Loser)
            }));
            let verdicts = columns
                .iter()
                .filter(|it| it.is_open() && !self.names_outcomes(it) && it.different().len() <= 2);
            offers.extend(
                verdicts
                    .take(2)
                    .flat_map(|verdicts| self.offers_of_who_won(&columns[*player], verdicts)),
            );
        }
        if has_results {
            let asked = columns.iter().enumerate().filter(|(at, it)| {
                candidates.contains(at)
                    || (it.is_open()
                        && (self.outcomes.read(&it.heading).is_some()
                            || headings::counts_points(&it.heading)))
            });
            offers.push(Offer::new(
                "Nothing does: check only the measures",
                Vec::from_iter(asked.map(|(_, it)| it.answer(&Role::Ignored))),
            ));
        }
        reading.ask(Question::new(
            format!("What says how each {} ended?", self.setup.trial.one),
            offers,
        ));
    }
}

/// Whether the rows come in pairs, with one game's name, both sides, and one win between them.
fn has_a_row_for_each_side(
    columns: &[Candidate],
    player: &Candidate,
    verdicts: &Candidate,
) -> bool {
    let pairs = |column: &Candidate, fits: &dyn Fn(&str, &str) -> bool| {
        column.cells.chunks(2).all(|pair| matches!(pair, [first, second] if fits(first, second)))
    };
    let names_the_game =
        |it: &Candidate| pairs(it, &|a, b| a == b) && 2 * it.different().len() == it.cells.len();
    pairs(player, &|a, b| a != b)
        && pairs(verdicts, &|a, b| yes_or_no(a).zip(yes_or_no(b)).is_some_and(|(a, b)| a != b))
        && columns.iter().any(names_the_game)
}
