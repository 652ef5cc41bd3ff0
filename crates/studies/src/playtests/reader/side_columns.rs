//! Finds a pair of columns with one for each side: their scores, or who played them.

use sandtable_import::reading::{Offer, Question, Reading, is_same};
use sandtable_words::quoted;

use super::columns::Candidate;
use super::{Context, headings};
use crate::Role;

impl Context<'_> {
    /// The key of the outcome that the one side named in a heading wins.
    fn side_named_in(&self, heading: &str) -> Option<String> {
        let words = heading.split(|c: char| !c.is_alphanumeric()).chain([heading]);
        let mut named = words.filter_map(|word| self.outcomes.read(word));
        let first = named.next().filter(|first| named.all(|other| other == *first))?;
        let key = &self.setup.outcomes[first].key;
        Role::contenders(self.setup).iter().any(|(it, _)| it.key == *key).then(|| key.clone())
    }

    /// The ways to give two columns a side each: the one that their headings name, or else both.
    fn pairings(&self, pair: [&Candidate; 2]) -> Vec<[String; 2]> {
        match (pair.map(|it| self.side_named_in(&it.heading)), &Role::contenders(self.setup)[..]) {
            ([Some(first), Some(second)], _) if first != second => vec![[first, second]],
            (_, [(a, _), (b, _)]) => [[a, b], [b, a]].map(|it| it.map(|it| it.key.clone())).into(),
            _ => vec![],
        }
    }

    fn offers_of_a_pair(
        &self,
        pair: [&Candidate; 2],
        role: fn(String) -> Role,
        label: impl Fn(&str) -> String,
    ) -> Vec<Offer> {
        let contenders = Role::contenders(self.setup);
        let offer = |keys: [String; 2]| {
            let (_, side) = contenders.iter().find(|(outcome, _)| outcome.key == keys[0])?;
            let answers = pair.iter().zip(keys).map(|(column, key)| column.answer(&role(key)));
            Some(Offer::new(label(side), Vec::from_iter(answers)))
        };
        self.pairings(pair).into_iter().filter_map(offer).collect()
    }

    /// Offers to take the higher of two numbers for the winner.
    pub(super) fn offers_of_scores(&self, columns: &[Candidate]) -> Vec<Offer> {
        let may_be_a_score = |it: &&Candidate| {
            let is_a_side = self.outcomes.read(&it.heading).is_some();
            (is_a_side || headings::counts_points(&it.heading))
                && (it.is_open() || (!it.is_chosen && matches!(it.role, Role::Tally(_))))
                && !headings::counts_wins(&it.heading)
                && it.counts().is_some()
        };
        let [first, second] = Vec::from_iter(columns.iter().filter(may_be_a_score))[..] else {
            return vec![];
        };
        self.offers_of_a_pair([first, second], Role::Score, |side| {
            format!("The higher score wins, and {} is that of {side}", quoted(&first.heading))
        })
    }

    /// A score says nothing without the other side's.
    pub(super) fn question_a_lone_score(&self, columns: &[Candidate], reading: &mut Reading) {
        let scores = columns.iter().filter(|it| matches!(it.role, Role::Score(_)));
        let [only] = Vec::from_iter(scores)[..] else { return };
        let roles =
            Role::contenders(self.setup).into_iter().map(|(it, _)| Role::Score(it.key.clone()));
        let Some(other) = Vec::from_iter(roles).into_iter().find(|role| *role != only.role) else {
            return;
        };
        let numbers = columns.iter().filter(|it| it.role != only.role && it.counts().is_some());
        reading.ask(Question::new(
            "Which column has the other side’s score?",
            numbers.map(|it| it.offer(&it.heading, &other)),
        ));
    }

    /// Deals with a winner who is named as one of the row's two players, and says whether it is so.
    /// `armies` are the columns that name sides.
    pub(super) fn settle_the_people(
        &self,
        columns: &mut [Candidate],
        winner: usize,
        armies: &[usize],
        reading: &mut Reading,
    ) -> bool {
        let winners = &columns[winner];
        let has_a_winner = |at: &usize| {
            let mut rows = columns[*at].cells.iter().zip(&winners.cells);
            columns[*at].is_open() && rows.any(|(name, won)| !won.is_empty() && is_same(name, won))
        };
        let [first, second] = Vec::from_iter((0..columns.len()).filter(has_a_winner))[..] else {
            return false;
        };
        let pair = [&columns[first], &columns[second]];
        let is_one_of_them = |row: &usize| {
            pair.iter().filter(|it| is_same(it.cells[*row], winners.cells[*row])).count() == 1
        };
        if 2 * (0..winners.cells.len()).filter(is_one_of_them).count() <= winners.cells.len()
            || winners.counts().is_some()
        {
            return false;
        }
        match (armies, &self.pairings(pair)[..]) {
            ([_, _], _) => {
                armies.iter().for_each(|at| columns[*at].role = Role::Player);
                [first, second].iter().for_each(|at| columns[*at].role = Role::Person);
            }
            ([], [[ours, theirs]]) => {
                columns[first].role = Role::PlayedBy(ours.clone());
                columns[second].role = Role::PlayedBy(theirs.clone());
            }
            _ => {
                let mut offers = self.offers_of_a_pair(pair, Role::PlayedBy, |side| {
                    format!(
                        "A player, and the one under {} played {side}",
                        quoted(&pair[0].heading)
                    )
                });
                offers.push(winners.offer("A side, in other words", &winners.role));
                let text = format!("Whom does {} name?", quoted(&winners.heading));
                reading.ask(Question::new(text, offers));
            }
        }
        true
    }
}
