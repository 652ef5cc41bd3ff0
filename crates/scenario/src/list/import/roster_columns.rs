//! Matches the columns of a designer's sheet to a script's, or makes a script's from them.

use sandtable_import::Row;
use sandtable_import::reading::{Answer, Answers, Offer, Question, Reading, is_same};
use sandtable_words::{Problem, plain, quoted};

use super::found::Matched;
use crate::list::declared::{MAX_COLUMNS, key_from};
use crate::list::roster::bare;
use crate::list::stats::STEPS;
use crate::list::{ID, Roster, stats};
use crate::{Field, Kind, Value};

/// Headings that can mean only one thing, in plain form. A single letter may mean several.
const SYNONYMS: [&str; 11] = [
    "name unit unitname model modelname troop trooptype unittype regiment",
    "point pt cost pointscost pointvalue pv price",
    "attack att atk",
    "hiton tohit hit",
    "save sv armoursave armorsave",
    "wound wnd hp hitpoint",
    "damage dmg dam",
    "move movement mv mov",
    "range rng",
    "strength str",
    "trait keyword special specialrule abilitie",
];

/// How well a heading names a column: 0 is best.
fn likeness(column: &Field, heading: &str) -> Option<u8> {
    let singular = |text: String| {
        text.strip_suffix('s').filter(|it| it.len() > 1).map_or(text.clone(), str::to_owned)
    };
    let (names, short) = ([&column.key, &column.label], singular(bare(heading)));
    let is_synonym = |name: &&String| {
        let words = [&short, &singular(bare(name))];
        SYNONYMS.iter().any(|same| words.iter().all(|word| same.split(' ').any(|it| it == *word)))
    };
    let tests = [
        plain(heading) == plain(&column.key),
        names.iter().any(|name| bare(name) == bare(heading)),
        names.iter().any(|name| singular(bare(name)) == short),
        names.iter().any(is_synonym),
    ];
    (0..).zip(tests).find(|(_, holds)| *holds && !short.is_empty()).map(|(rank, _)| rank)
}

/// How many of these columns a row heads, or of those that most games have. `None` if it holds data.
pub(super) fn judge(columns: Option<&[Field]>, row: &Row) -> Option<usize> {
    let is_known = |(_, cell): &(usize, &str)| match columns {
        _ if cell.len() > 40 || cell.contains([';', '|', '\t']) => false,
        Some(columns) => columns.iter().any(|column| likeness(column, cell).is_some()),
        None => {
            let mut known = SYNONYMS.iter().chain(&STEPS).flat_map(|words| words.split(' '));
            let heading = bare(cell);
            known.any(|word| word == heading || Some(word) == heading.strip_suffix('s'))
        }
    };
    let known = row.filled().filter(is_known).count();
    let has_numbers =
        row.filled().any(|(_, cell)| stats::of_kind(&stats::KINDS[0].1, cell).is_some());
    (known > 1 || !has_numbers).then_some(known)
}

/// A sheet's columns, each with its heading and its cells in the rows that seem to be units.
pub(super) struct Columns<'a> {
    pub(super) header: &'a Row,
    pub(super) headings: Vec<String>,
    pub(super) cells: Vec<Vec<&'a str>>,
    pub(super) answers: Answers<'a>,
}

impl Columns<'_> {
    fn role(&self, at: usize) -> Option<&str> {
        self.answers.role_of(&self.headings[at])
    }

    fn filled(&self, at: usize) -> impl Iterator<Item = &str> {
        self.cells[at].iter().copied().filter(|cell| !stats::is_blank(cell))
    }

    fn is_empty(&self, at: usize) -> bool {
        self.filled(at).next().is_none()
    }

    fn offer(&self, at: usize, column: &Field) -> Offer {
        Offer::new(
            &self.headings[at],
            [Answer::Column(self.headings[at].clone(), column.key.clone())],
        )
    }

    /// The column that a roster is saved with when its names do not give its ids.
    pub(super) fn ids(&self) -> Option<usize> {
        let last = self.headings.len().checked_sub(1)?;
        let are_words = self.filled(last).all(|cell| cell.starts_with(char::is_alphabetic));
        (self.headings[last] == ID && self.role(last).is_none() && are_words).then_some(last)
    }

    /// For a sheet that starts a script: a column for each of its own.
    pub(super) fn as_a_scripts(&self) -> Vec<Field> {
        let name = stats::column("name", "name", Kind::Text);
        let points = stats::column(Roster::POINTS, Roster::POINTS, Kind::Text);
        let named = self.find(&name, &[], &mut Reading::default());
        let mut columns = vec![name];
        for at in (0..self.headings.len()).filter(|at| Some(*at) != named && !self.is_empty(*at)) {
            let heading = self.header.cell(at);
            let label = match likeness(&points, heading) {
                Some(_) => Roster::POINTS,
                None => heading.split(['(', '[']).next().unwrap_or_default().trim(),
            };
            let (label, key) =
                (Vec::from_iter(label.split_whitespace()).join(" "), key_from(label));
            let is_new = columns.iter().all(|other| plain(&other.key) != plain(&key));
            let kind = stats::kind_of(&self.cells[at]);
            let is_fit =
                !["", ID].contains(&&*key) && (key != Roster::POINTS || kind.bounds().is_some());
            if is_new && is_fit && columns.len() < MAX_COLUMNS {
                let mut column = stats::column(&key, &label.replace([',', ';', '|'], ""), kind);
                column.default = self.none_in(at, &column).unwrap_or(column.default);
                columns.push(column);
            }
        }
        columns
    }

    /// What all of a column's blanks were said to mean, which its script then says of later sheets.
    fn none_in(&self, at: usize, column: &Field) -> Option<Value> {
        let blanks = self.cells[at].iter().filter(|cell| stats::is_blank(cell));
        let mut meanings =
            blanks.map(|cell| Some(self.answers.meaning(&self.headings[at], cell)?.0));
        let first = meanings.next()?.filter(|first| meanings.all(|other| other == Some(first)))?;
        stats::of_kind(&column.kind, first).filter(|_| stats::holds_numbers(&column.kind))
    }

    /// The place of the sheet's column for one of the script's. It asks if there may be several.
    fn find(&self, column: &Field, taken: &[usize], reading: &mut Reading) -> Option<usize> {
        let all = 0..self.headings.len();
        let said = self.answers.last(|answer| match answer {
            Answer::Column(heading, _) => all.clone().find(|at| {
                is_same(heading, &self.headings[*at]) && self.role(*at) == Some(&column.key)
            }),
            _ => None,
        });
        let free = Vec::from_iter(all.filter(|at| self.role(*at).is_none() && !taken.contains(at)));
        let rank = |at: &usize| likeness(column, self.header.cell(*at));
        let best = free.iter().filter_map(rank).min();
        let is_of_names = |at: &usize| {
            column.key == "name"
                && 2 * self.filled(*at).count() > self.cells[*at].len()
                && stats::kind_of(&self.cells[*at]) == Kind::Text
        };
        let mut likely = Vec::from_iter(free.iter().copied().filter(|at| match best {
            Some(_) => rank(at) == best,
            None => is_of_names(at),
        }));
        // Texts that follow the numbers are traits and notes.
        let first_number = free.iter().find(|at| {
            stats::kind_of(&self.cells[**at]) != Kind::Text && Some(*at) > likely.first()
        });
        likely.retain(|at| best.is_some() || first_number.is_none_or(|first| at < first));
        if said.is_none() && likely.len() > 1 {
            let text = format!("Which of the sheet’s columns is {}?", quoted(&column.label));
            reading.ask(Question::new(text, likely.iter().map(|at| self.offer(*at, column))));
        }
        said.or(likely.first().copied())
    }

    /// Each of the script's columns that is to be read, with its place in the sheet. One with no
    /// place has a value that was given for every row.
    pub(super) fn matched(
        &self,
        roster: &Roster,
        reading: &mut Reading,
    ) -> Result<Vec<(Field, Option<usize>)>, Problem> {
        let keys = roster.declared.iter().map(|column| column.key.as_str());
        let keys = Vec::from_iter(keys.chain([Answer::IGNORE, Answer::DROP]));
        for answer in self.answers.0 {
            match answer {
                Answer::Column(_, role) if !keys.contains(&role.as_str()) => {
                    return Err(Problem::unknown("column", role, &keys));
                }
                _ => {}
            }
        }
        // The best matches have the first pick, so that a synonym takes no other column's own heading.
        let best = |nth: &usize| {
            let ranks =
                self.header.filled().filter_map(|(_, it)| likeness(&roster.declared[*nth], it));
            ranks.min().unwrap_or(u8::MAX)
        };
        let mut order = Vec::from_iter(0..roster.declared.len());
        order.sort_by_cached_key(best);
        let (mut places, mut taken) = (vec![None; order.len()], Vec::from_iter(self.ids()));
        for nth in order {
            places[nth] = self.find(&roster.declared[nth], &taken, reading);
            taken.extend(places[nth]);
        }
        let mut matched = vec![];
        for (nth, (column, at)) in roster.declared.iter().zip(places).enumerate() {
            let is_needed = nth == 0 || roster.needs(column);
            if is_needed && at.is_none() && (nth == 0 || self.for_all(column).is_none()) {
                reading.ask(self.about_a_missing(column, &taken));
            }
            if is_needed || at.is_some_and(|at| !self.is_empty(at)) {
                matched.push((column.clone(), at));
            }
        }
        Ok(matched)
    }

    /// What was said that every row has in a column that the sheet lacks.
    pub(super) fn for_all(&self, column: &Field) -> Option<Value> {
        let (said, _) =
            self.answers.meaning(&column.key, "all").filter(|(_, is_its_own)| *is_its_own)?;
        stats::read(column, if said == Answer::BLANK { "" } else { said }).ok()
    }

    fn about_a_missing(&self, column: &Field, taken: &[usize]) -> Question {
        let fits = |at: &usize| {
            let fitting = self.filled(*at).filter(|cell| stats::read(column, cell).is_ok());
            !taken.contains(at) && 2 * fitting.count() >= self.filled(*at).count().max(1)
        };
        let mut places = Vec::from_iter((0..self.headings.len()).filter(fits));
        places.sort_by_key(|at| !column.key.starts_with(&plain(&self.headings[*at])));
        let mut offers = Vec::from_iter(places.into_iter().map(|at| self.offer(at, column)));
        let cell = (column.key != "name").then(|| format!("{}:all", column.key));
        if let (Some(cell), Ok(none)) = (&cell, stats::read(column, "")) {
            let label = Some(column.in_words(&none)).filter(|it| !it.is_empty());
            let label = format!("Every row has {}", label.as_deref().unwrap_or("nothing"));
            offers.push(Offer::new(label, [Answer::Means(cell.clone(), Answer::BLANK.to_owned())]));
        }
        if self
            .cells
            .first()
            .is_some_and(|first| first.iter().any(|it| likeness(column, it).is_some()))
        {
            offers.push(Offer::new(
                "The units run across, one to a column",
                [Answer::Transposed(true)],
            ));
        }
        let text = format!(
            "The rules need {}, and no column has that heading. Which is it{}?",
            quoted(&column.label),
            if cell.is_some() { ", or what has every row" } else { "" }
        );
        Question { cell, ..Question::new(text, offers) }
    }

    /// What becomes of each of the sheet's columns that has a heading or a cell.
    pub(super) fn roles(&self, matched: &[(Field, Option<usize>)]) -> Vec<(usize, Matched)> {
        let role = |at: usize| {
            let column = matched.iter().find(|(_, place)| *place == Some(at));
            let role = match column {
                Some((column, _)) => &column.key,
                None if self.role(at) == Some(Answer::DROP) || self.is_empty(at) => Answer::DROP,
                None => Answer::IGNORE,
            };
            (at, Matched { heading: self.headings[at].clone(), role: role.to_owned() })
        };
        let is_there = |at: &usize| !self.header.cell(*at).is_empty() || !self.is_empty(*at);
        (0..self.headings.len())
            .filter(|at| is_there(at) && self.ids() != Some(*at))
            .map(role)
            .collect()
    }
}
