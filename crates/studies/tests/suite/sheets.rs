//! Sheets of results in the layouts that people keep. Each is read rightly or asked about, and never misread.

use sandtable_engine::Game;
use sandtable_import::reading::{Answer, Question};
use sandtable_scenario::Scenario;

use crate::visitor::{Dice, can_be_answered, row};
use crate::{fault, firefight, read_sheet};

/// The first two outcomes' counts, the trials, and the sum of the first measure.
type Truth = ([u32; 2], u32, i64);

fn read(game: &Game, sheet: &[u8], answers: &[Answer]) -> Result<Option<Truth>, Question> {
    let Ok(results) = read_sheet(game, sheet, answers) else { return Ok(None) };
    if let Some(question) = results.reading.questions.first() {
        return Err(question.clone());
    }
    Ok(results.groups.first().map(|group| {
        let turns = group
            .measures
            .iter()
            .take(1)
            .flatten()
            .map(|(value, count)| value * i64::from(*count))
            .sum();
        ([group.outcomes[0], group.outcomes[1]], group.trials, turns)
    }))
}

#[test]
fn a_count_that_is_badly_written_is_asked_about_and_one_that_stands_first_is_read() {
    let game = firefight("").0;
    for sheet in [
        "Result,Total\nFrench,about 20\nRussian,80\n",
        "Result,Seen\nFrench,20 games\nRussian,80 games\n",
        "Result,Total\nFrench,#DIV/0!\nRussian,80\n",
        "French wins,Russian wins,Total\n20,70,about 100\n",
    ] {
        assert!(read(&game, sheet.as_bytes(), &[]).is_err(), "{sheet}");
    }
    let sheet = b"Total,Result\n20,French\n80,Russian\n100,Grand Total\n";
    assert_eq!(read(&game, sheet, &[]), Ok(Some(([20, 80], 100, 0))));
}

#[test]
fn rows_that_may_not_each_be_a_fight_are_asked_about() {
    let game = firefight("").0;
    let cases = [
        ("Winner,Week 1,Week 2,Week 3\nFrench,3,4,2\nRussian,2,1,3\n", [9, 6]),
        (
            "Game,Player,Winner\n1,Al,French\n1,Bo,French\n2,Al,Russian\n2,Bo,Russian\n3,Al,French\n3,Bo,French\n",
            [2, 1],
        ),
        ("Army A,Army B,Winner\nRussian,French,A\nRussian,French,A\nFrench,Russian,A\n", [1, 2]),
        ("Game,French wins,Russian wins\n1,1,0\n2,2,0\n3,2,1\n4,3,1\n5,3,2\n", [3, 2]),
        ("Game,Winner,Valid\n1,French,yes\n2,French,no\n3,Russian,yes\n4,French,yes\n", [2, 1]),
        ("Game,Winner\nExample,French\n1,French\n2,Russian\n3,French\n", [2, 1]),
        ("Month,French wins,Russian wins\nJan,3,2\nFeb,4,1\nQ1,7,3\nApr,1,1\n", [8, 4]),
        (
            "Month,French wins,Russian wins\nJan,3,2\nFeb,4,1\nWinter,7,3\nApr,1,1\nMay,2,0\nSpring,3,1\nYear,10,4\n",
            [10, 4],
        ),
        (
            "Month,Winner,Count\nJan,French,3\nJan,Russian,2\nFeb,French,4\nFeb,Russian,1\nQ1,French,7\nQ1,Russian,3\nApr,French,1\n",
            [8, 3],
        ),
        ("Game,1,2,3\nWinner,French,Russian,French\n", [2, 1]),
        ("Club night\nWinner,French,Russian,French\nNotes,close,,long\n", [2, 1]),
        ("Game,French VP,Russian VP\n1,12,8\n2,3,9\n3,7,6\n", [2, 1]),
        ("Game,French,Russian\n1,12,8\n2,3,9\n3,7,6\n4,5,5\n", [2, 1]),
        ("Our score,Their score\n12,8\n3,9\n7,6\n22,23\n", [2, 1]),
        ("Host,Guest,Winner\nAl,Bo,Al\nBo,Al,Al\nAl,Cy,Al\n", [2, 1]),
        ("French: 12\nRussian: 8\n", [12, 8]),
        ("Spiel;Verlierer\n1;Russian\n2;French\n3;Russian\n", [2, 1]),
    ];
    for (sheet, [a, b]) in cases {
        let read = |answers: &[Answer]| read(&game, sheet.as_bytes(), answers);
        assert!(read(&[]).is_err(), "{sheet}");
        assert!(
            can_be_answered(&|answers| read(answers).map(|read| read == Some(([a, b], a + b, 0)))),
            "{sheet}"
        );
    }
    assert!(read(&game, b"Outcome,Share\nFrench,60%\nRussian,40%\n", &[]).is_err());
    let by_side = [Answer::Column("Side".to_owned(), "outcome".to_owned())];
    assert!(read(&game, b"Side,Games,Win %\nFrench,20,60%\nRussian,20,40%\n", &by_side).is_err());
}

#[test]
fn a_winner_who_is_named_as_a_player_or_a_column_headed_w_needs_no_question() {
    let game = firefight("").0;
    for sheet in [
        "French player,Russian player,Winner\nAl,Bo,Al\nBo,Al,Al\nBo,Cy,Bo\n",
        "French,Russian,Loser\nAl,Bo,Bo\nBo,Al,Bo\nBo,Cy,Cy\n",
        "Player 1,Army 1,Player 2,Army 2,Winner\nAl,French,Bo,Russian,Al\nAl,Russian,Bo,French,Al\nCy,Russian,Bo,French,Bo\n",
        "Side,W,L\nFrench,2,1\nRussian,1,2\n",
    ] {
        let read = read(&game, sheet.as_bytes(), &[]);
        assert_eq!(read, Ok(Some(([2, 1], 3, 0))), "{sheet}");
    }
}

#[test]
fn each_sheet_that_was_once_misread_gives_its_right_value() {
    let cases: [(&str, &str, Truth, bool); 16] = [
        ("red-blue", "first-player", ([1, 11], 12, 0), false),
        ("", "tally-total", ([20, 80], 100, 0), false),
        ("", "pivot", ([4, 2], 6, 0), false),
        ("", "grand-total", ([4, 2], 6, 0), false),
        ("", "summary-below", ([4, 2], 6, 39), false),
        ("", "not-recorded", ([4, 2], 6, 39), false),
        ("", "comma-in-notes", ([4, 2], 6, 39), false),
        ("", "one-tally", ([27, 18], 45, 0), true),
        ("", "numbered-with-gap", ([5, 5], 10, 67), false),
        ("", "other-name", ([33, 27], 60, 442), true),
        ("", "decimal-comma", ([4, 2], 6, 39), false),
        ("", "rounds", ([2, 2], 4, 23), false),
        ("duel", "side-numbers", ([2, 2], 4, 0), true),
        ("duel", "row-per-player", ([2, 1], 3, 0), false),
        ("duel", "first-side-won", ([1, 2], 3, 0), true),
        ("mission", "mission", ([2, 1], 3, 0), false),
    ];
    for (rules, name, truth, is_asked) in cases {
        let script =
            |name| Scenario::script(&String::from_utf8(fault(&format!("{name}.rules"))).unwrap());
        let game = if rules.is_empty() {
            firefight("").0
        } else {
            sandtable_catalog::open(&script(rules)).unwrap()
        };
        let sheet = fault(&format!("{name}.csv"));
        assert_eq!(read(&game, &sheet, &[]).is_err(), is_asked, "{name}");
        assert!(
            can_be_answered(&|answers| read(&game, &sheet, answers).map(|read| read == Some(truth))),
            "{name}"
        );
    }
}

struct Maker {
    dice: Dice,
    /// Each fight's winner and turns.
    fights: Vec<(usize, i64)>,
    names: [&'static str; 2],
    has_turns: bool,
    /// Whether anything in it leaves room for doubt.
    is_doubtful: bool,
}

const TESTERS: [&str; 6] = ["North", "South", "East", "West", "Window", "Corner"];

impl Maker {
    fn wins(&self, fights: &[(usize, i64)]) -> [usize; 2] {
        [0, 1].map(|side| fights.iter().filter(|(winner, _)| *winner == side).count())
    }

    /// One of the plain ways, or now and then one of those that leave room for doubt.
    fn word(&mut self, plain: &[&'static str], doubtful: &[&'static str]) -> &'static str {
        let is_doubtful = self.dice.one_in(6);
        self.is_doubtful |= is_doubtful;
        self.dice.pick(if is_doubtful { doubtful } else { plain })
    }

    fn a_row_a_fight(&mut self) -> Vec<Vec<String>> {
        let (fights, names) = (self.fights.clone(), self.names);
        let mut columns = vec![];
        let is_numbered = self.dice.one_in(2);
        if is_numbered {
            let (heading, gaps, mut number) = (
                self.dice.pick(&["Game", "No.", "#", "Fight", "Fights", "Games"]),
                self.dice.one_in(3),
                0,
            );
            self.is_doubtful |= gaps && heading.ends_with('s');
            let numbers = fights.iter().map(|_| {
                number += 1 + usize::from(gaps && self.dice.one_in(6));
                number
            });
            columns.push((heading, row(numbers)));
        }
        if self.dice.one_in(4) {
            columns.push((
                self.dice.pick(&["First player", "Attacker"]),
                row(fights.iter().map(|_| names[self.dice.below(2)])),
            ));
        }
        if self.dice.one_in(4) {
            columns.push((
                "Date",
                row(fights.iter().map(|_| format!("2026-03-0{}", 1 + self.dice.below(9)))),
            ));
        }
        let (heading, at) = (
            self.word(
                &["Winner", "Outcome", "Result", "Won by", "Loser"],
                &["Sieger", "Who", "Side"],
            ),
            columns.len(),
        );
        columns.push((
            heading,
            row(fights
                .iter()
                .map(|(winner, _)| names[if heading == "Loser" { 1 - winner } else { *winner }])),
        ));
        if self.has_turns {
            columns.push((
                self.dice.pick(&["Turns", "Rounds", "No. of turns"]),
                row(fights.iter().map(|(_, turns)| turns)),
            ));
        }
        if self.dice.one_in(4) && (is_numbered || fights.len() > 2) {
            columns.push((
                self.dice.pick(&["Points", "Table", "Casualties"]),
                row(fights.iter().map(|_| 1 + self.dice.below(30))),
            ));
        }
        if self.dice.one_in(3) {
            columns.push((
                "Notes",
                row(fights.iter().map(|_| {
                    self.dice.pick(&[
                        "",
                        "",
                        "close, very",
                        "total rout",
                        "French ran early",
                        "3 ones",
                    ])
                })),
            ));
        }
        let mut rows = vec![row(columns.iter().map(|(heading, _)| heading))];
        rows.extend(
            (0..fights.len()).map(|fight| row(columns.iter().map(|(_, cells)| &cells[fight]))),
        );
        if self.dice.one_in(8) {
            rows.insert(1 + self.dice.below(fights.len()), rows[0].clone());
        }
        let indent = self.dice.pick(&[0, at]);
        let summary = [0, 1].map(|side| {
            [
                vec![String::new(); indent],
                row([names[side].to_owned(), self.wins(&fights)[side].to_string()]),
            ]
            .concat()
        });
        match self.dice.below(10) {
            0 if heading != "Loser" => rows.extend(
                [vec![], row([self.dice.pick(&["Summary", "Totals:"])])].into_iter().chain(summary),
            ),
            1 if heading != "Loser" => {
                self.is_doubtful = true;
                rows.extend(self.dice.one_in(2).then(Vec::new).into_iter().chain(summary));
            }
            2 => rows.push(row([
                self.dice.pick(&["Total", "Total games", "Average"]),
                &fights.len().to_string(),
            ])),
            3 => rows.extend([vec![], row(["We stopped when the hall closed"])]),
            _ => {}
        }
        // Its last two rows may be the very same as a summary of those above.
        let (earlier, last) = fights.split_at(fights.len().saturating_sub(2));
        self.is_doubtful |= !is_numbered
            && last.len() == 2
            && last[0].0 != last[1].0
            && rows
                .iter()
                .rev()
                .take(5)
                .any(|row| row.contains(&self.wins(earlier)[last[1].0].to_string()));
        rows
    }

    fn tallies(&mut self) -> Vec<Vec<String>> {
        let tables = Vec::from_iter(
            self.fights
                .chunks(self.fights.len().div_ceil(1 + self.dice.below(5)))
                .map(|fights| self.wins(fights)),
        );
        let (has_games, has_one) = (self.dice.one_in(2), self.dice.one_in(6));
        let (is_named, verb) =
            (self.dice.one_in(2), self.word(&[" wins", " won", " victories"], &[""]));
        self.is_doubtful |= has_one;
        let line = |label: String, [a, b]: [usize; 2]| {
            row([label]
                .into_iter()
                .chain((has_games || has_one).then(|| (a + b).to_string()))
                .chain(row([a, b]).into_iter().take(2 - usize::from(has_one))))
        };
        let header = ["Table".to_owned()]
            .into_iter()
            .chain((has_games || has_one).then(|| "Games".to_owned()));
        let mut rows = vec![row(header.chain(
            self.names
                .iter()
                .take(2 - usize::from(has_one))
                .map(|name| format!("{}{verb}", name.trim_end_matches(" wins"))),
        ))];
        rows.extend(tables.iter().enumerate().map(|(nth, wins)| {
            line(if is_named { TESTERS[nth].to_owned() } else { format!("T{}", nth + 1) }, *wins)
        }));
        if tables.len() > 2 && self.dice.one_in(4) {
            let label = self.word(&["Subtotal", "Tuesday total"], &["Tuesday", ""]);
            let sum = [0, 1].map(|side| tables[0][side] + tables[1][side]);
            if sum[0] > 1 {
                rows.insert(3, line(label.to_owned(), sum));
            }
        }
        if tables.len() > 1 && self.dice.one_in(2) {
            let label =
                self.word(&["Total", "Grand Total", "TOTAL:", "Sum", "All"], &["", "Yhteensä"]);
            rows.push(line(label.to_owned(), self.wins(&self.fights)));
            self.is_doubtful |= self.wins(&self.fights).iter().all(|wins| *wins < 2);
        }
        // A table's own tallies may happen to be the sum of some rows above it.
        let is_a_sum = |from: usize, at: usize| {
            (0..2).all(|side| {
                tables[from..at].iter().map(|wins| wins[side]).sum::<usize>() == tables[at][side]
            })
        };
        self.is_doubtful |= (2..tables.len()).any(|at| is_named && is_a_sum(0, at));
        self.is_doubtful |= rows.len() > tables.len() + 1
            && (3..tables.len()).any(|at| is_named && is_a_sum(2, at));
        rows
    }

    fn pivot(&mut self) -> Vec<Vec<String>> {
        let wins = self.wins(&self.fights);
        let (outcome, count) = match self.dice.below(4) {
            0 => ("Row Labels", "Count of Winner"),
            1 => ("Side", "Wins"),
            _ => (
                self.word(&["Winner", "Result"], &["Ergebnis"]),
                self.word(
                    &["Count", "COUNTA of Winner", "Total", "Frequency", "Games", "Number"],
                    &["Liczba", "Tuesday"],
                ),
            ),
        };
        let has_shares = self.dice.one_in(3);
        let line = |label: &str, count: usize| {
            row([label.to_owned(), count.to_string()]
                .into_iter()
                .chain(has_shares.then(|| format!("{}%", 100 * count / self.fights.len()))))
        };
        let mut rows = vec![
            row([outcome, count].into_iter().chain(has_shares.then_some("Share"))),
            line(self.names[0], wins[0]),
            line(self.names[1], wins[1]),
        ];
        rows.extend(Some(line("Grand Total", self.fights.len())).filter(|_| self.dice.one_in(2)));
        rows
    }

    fn frequencies(&mut self) -> Vec<Vec<String>> {
        let mut fights = self.fights.clone();
        fights.sort_unstable();
        let header = row([
            "Winner",
            "Turns",
            self.word(&["Count", "Frequency", "How many"], &["Liczba", "Number", "Times"]),
        ]);
        let rows = fights.chunk_by(|a, b| a == b).map(|same| {
            row([self.names[same[0].0], &same[0].1.to_string(), &same.len().to_string()])
        });
        [header].into_iter().chain(rows).collect()
    }

    fn a_row_a_player(&mut self) -> Vec<Vec<String>> {
        let (words, has_both) = (
            self.dice.pick(&[["yes", "no"], ["TRUE", "FALSE"], ["W", "L"], ["1", "0"]]),
            self.dice.one_in(2),
        );
        self.is_doubtful |= !has_both;
        let mut rows = vec![row(["Game", "Army", self.dice.pick(&["Won", "Result"])])];
        for (nth, (winner, _)) in self.fights.iter().enumerate() {
            let first = self.dice.below(2);
            let line = |side: usize| {
                row([&(nth + 1).to_string(), self.names[side], words[usize::from(side != *winner)]])
            };
            rows.extend([line(first)].into_iter().chain(has_both.then(|| line(1 - first))));
        }
        rows
    }
}

#[test]
fn a_generated_sheet_is_read_rightly_or_asked_about_and_a_clean_one_is_not_asked_about() {
    let (game, count) =
        (firefight("").0, std::env::var("SHEETS").map_or(4000, |it| it.parse().unwrap()));
    let (mut clean, mut asked, mut faults) = (0, 0, vec![]);
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let size = dice.pick(&[8, 20, 60]);
        let mut fights = Vec::from_iter(
            (0..2 + dice.below(size)).map(|_| (dice.below(2), 2 + dice.below(12) as i64)),
        );
        fights.extend([(0, 5), (1, 8)]);
        fights.rotate_left(dice.below(4));
        let is_renamed = dice.one_in(8);
        let plain = [
            ["French", "Russian"],
            ["a", "b"],
            ["French line", "Russians"],
            ["Unit A", "Unit B"],
            ["FRENCH", "russian"],
        ];
        let names = if is_renamed {
            dice.pick(&[["France", "Russian"], ["Blues", "Greens"], ["French", "Allies"]])
        } else {
            dice.pick(&plain)
        };
        let layout = dice.below(8);
        let has_turns = layout == 4 || (layout < 4 && !dice.one_in(3));
        let mut maker = Maker { dice, fights, names, has_turns, is_doubtful: is_renamed };
        let rows = match layout {
            0..4 => maker.a_row_a_fight(),
            4 => maker.frequencies(),
            5 => maker.tallies(),
            6 => maker.pivot(),
            _ => maker.a_row_a_player(),
        };
        let sheet = maker.dice.save(rows);
        let turns = maker.fights.iter().map(|(_, turns)| turns * i64::from(has_turns)).sum();
        let truth = Some((
            maker.wins(&maker.fights).map(|wins| wins as u32),
            maker.fights.len() as u32,
            turns,
        ));
        clean += u64::from(!maker.is_doubtful);
        match read(&game, sheet.as_bytes(), &[]) {
            Ok(read) if read == truth => {}
            Ok(read) => faults.push(format!("{seed} is read as {read:?} for {truth:?}:\n{sheet}")),
            Err(question) if !maker.is_doubtful => {
                faults.push(format!("{seed} is clean, but: {}\n{sheet}", question.text))
            }
            Err(question)
                if !can_be_answered(&|answers| {
                    read(&game, sheet.as_bytes(), answers).map(|read| read == truth)
                }) =>
            {
                faults.push(format!("{seed} has no right answer to: {}\n{sheet}", question.text))
            }
            Err(_) => asked += 1,
        }
    }
    println!("{count} sheets: {clean} clean, {asked} asked about");
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n")
    );
    assert!(clean > count / 2 && asked > count / 10);
}
