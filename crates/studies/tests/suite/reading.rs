//! Logs and sheets as people send them.

use std::fmt::Write;

use sandtable_import::reading::Answer;
use sandtable_scenario::{Pick, Span, Values};
use sandtable_studies::{Check, Group, PlaytestSource, Results, Role, blank_sheet};

use crate::{experiments, firefight, open, read_sheet, study_run};

const CLEAN: &str = "outcome,turns\na,7\nb,12\na,7\n";

fn read_as(bytes: impl Into<Vec<u8>>, answers: &[Answer]) -> Result<Results, String> {
    read_sheet(&firefight("").0, bytes, answers).map_err(|problem| problem.to_string())
}

fn column(heading: &str, role: &str) -> Answer {
    Answer::Column(heading.to_owned(), role.to_owned())
}

fn read(bytes: impl Into<Vec<u8>>) -> Results {
    let results = read_as(bytes, &[]).unwrap();
    assert_eq!(results.reading.questions, []);
    results
}

/// What was counted, whichever lines it was on.
fn counts(results: &Results) -> Vec<Group> {
    results.groups.iter().map(|group| Group { unlisted: 0, ..group.clone() }).collect()
}

fn skipped(results: &Results) -> Vec<u32> {
    results.skipped.iter().map(|row| row.line).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn sheets_as_people_save_them_give_the_clean_result() {
    let clean = read(CLEAN);
    assert_eq!(
        (&clean.groups[0].outcomes[..], &clean.groups[0].measures[0][..]),
        (&[2, 1, 0, 0][..], &[(7, 2), (12, 1)][..])
    );
    let texts = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "  "),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\r\n,,\r\n\r\n"),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("Turns\nClub night, Tuesday; table 2\n\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        ";Game;Winner ;No. of turns;Notes\n;1;Unit A;7,0;\"close;\nvery \"\"close\"\"\"\n;2;Russians;12 turns;6\" range\n;3;French line wins;7.0;\n".to_owned(),
        "Unit removed|Turns (approx)\nB|7\nFrench|12\nside b|7\n".to_owned(),
        "winner,turns,Games\na,7,2\nb,12,1\nb,3,0\n".to_owned(),
"Games,Result,Turn\n1,Russian routed,7\n2,French broke,12\n3,A won,7\n".to_owned(),
"Game,French won,Russian won,Turns\n1,x,,7\n2,,X,12\n3,✓,,7\n".to_owned(),
    ];
    let encoded = [
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        [b"R\xe9sultats \x96 \xe9t\xe9\n", CLEAN.as_bytes()].concat(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let results = read(bytes.clone());
        assert_eq!(
            (counts(&results), skipped(&results)),
            (counts(&clean), vec![]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_row_that_cannot_be_read_is_asked_about_with_its_line() {
    for row in [
        "c,7",
        "a,seven",
        "a?,7",
        "a,7.5",
        "a,7+",
        "a,7,5",
        ",7",
        "a,1e30",
        "a,\"7",
        "Draw,7",
        "French won two more after tea",
    ] {
        let sheet = format!("Title\n\noutcome,turns\na,7\n{row}\nb,12\n\"a\",7\n");
        let questions = read_as(sheet.clone(), &[]).unwrap().reading.questions;
        assert_eq!(
            Vec::from_iter(questions.iter().map(|question| &question.rows)),
            [&[5]],
            "{row}"
        );
        let results = read_as(sheet, &[Answer::Skip(5, 5)]).unwrap();
        assert_eq!((counts(&results), skipped(&results)), (counts(&read(CLEAN)), vec![5]), "{row}");
    }
}

#[test]
fn totals_notes_and_a_rare_slip_are_listed_with_their_lines() {
    let rows = "a,7\nb,12\n".repeat(10);
    let results = read(format!(
        "outcome,turns\nc,7\na,seven?\n{rows}outcome,turns\nTotal,26\nWe stopped for tea here\n"
    ));
    assert_eq!(
        (results.groups[0].trials, skipped(&results), results.unlisted),
        (20, vec![2, 3, 25], 1)
    );
}

#[test]
fn a_sheet_of_tallies_counts_every_fight() {
    let results = read(
        "Tester,French wins,Russian wins,Range\nBob,6,4,50 yds\nAnn,7,3,50 yards\nTotal,13,7\n",
    );
    assert_eq!((&results.groups[0].outcomes[..], skipped(&results)), (&[13, 7, 0, 0][..], vec![4]));
    assert_eq!(
        read_as("A wins,B wins,Turns\n6,4,7\n", &[]).unwrap().reading.questions[0].rows,
        [2]
    );
}

#[test]
fn results_that_would_be_left_unread_are_asked_about() {
    let question = |sheet: &str| read_as(sheet, &[]).unwrap().reading.questions[0].text.clone();
    assert!(question("Winner,Turns,,Winner,Turns\na,7,,b,5\n").contains("two blocks"));
    assert!(question("Sieger,Turns\na,7\n").contains("What says how each fight ended?"));
    assert!(question("a,7\nb,4\na,5\nWinner,Turns\na,7\n").contains("above the header"));
    assert!(question("Table,A wins,B wins\nT1,3,1\nT2,1,1\nTotal,9,2\n").contains("do not add up"));
    let unchecked = read_as("Sieger,Turns\na,7\n", &[column("Sieger", "ignore")]).unwrap();
    assert!(sentences("", Values::new(), unchecked).contains("that was not checked"));
}

fn sentences(query: &str, values: Values, results: Results) -> String {
    let check = Check::new(
        firefight(query).0.setup(),
        vec![PlaytestSource { name: "it".to_owned(), values, results: results.into() }],
    );
    let found = check.finding(&study_run(&check, false)).unwrap();
    let expected = found.all.outcomes.first().map(|it| format!("{:.4}", it.expected));
    Vec::from_iter(
        found.sentences().into_iter().chain(found.sources[0].problem.clone()).chain(expected),
    )
    .join(" ")
}

#[test]
fn the_verdict_says_first_what_was_read() {
    let said = sentences("", Values::new(), read(crate::fault("tally-total.csv")));
    assert!(
        said.starts_with(
            "100 fights: 20 French line wins, 80 Russian line wins. Luck does not explain"
        ),
        "{said}"
    );
}

#[test]
fn a_files_own_value_is_never_ignored_for_a_column() {
    let own = |value: &str| {
        sentences(
            "",
            Values::from([("a.ce".to_owned(), value.into())]),
            read("winner,a.ce\na,44\n"),
        )
    };
    assert!(own("50").contains("Firing (CE), French line = 50, but its column “a.ce” says 44"));
    assert!(own("44").starts_with("1 fight: 1 French line win,"));
}

#[test]
fn the_values_printed_on_a_blank_sheet_are_read_back() {
    let printed = blank_sheet(firefight("a.ce=60&range=50&a.name=Guards").0.setup());
    let released = "\"Playtests of ordre-mixte/firefight, with Firing (CE), French line = 60; Range = 50 yards.\"\noutcome\n";
    for sheet in [&printed, released] {
        let said = sentences("b.ce=1", Values::new(), read(format!("{sheet}a\n")));
        assert!(
            said.contains("printed at its top")
                && said.ends_with(&format!("{:.4}", crate::chance_of_a("a.ce=60&range=50"))),
            "{said}"
        );
    }
}

#[test]
fn an_encoding_is_named_and_read() {
    let cyrillic = b"\xcf\xee\xe1\xe5\xe4\xe8\xf2\xe5\xeb\xfc,\xc7\xe0\xec\xe5\xf2\xea\xe8\n\xd4\xf0\xe0\xed\xf6\xf3\xe7\xfb,\xee\xf7\xe5\xed\xfc \xe1\xfb\xf1\xf2\xf0\xee\n";
    let polish = b"Zwyci\xeazca,Uwagi\n\xa3\xf3d\x9f,\xbfo\xb3nierze uciekli z pola i ci\xea\xbfkie straty\n";
    for (bytes, encoding, cell) in
        [(&cyrillic[..], "windows-1251 text", "Французы"), (polish, "windows-1250 text", "Łódź")]
    {
        let reading = read_as(bytes, &[]).unwrap().reading;
        assert_eq!((reading.format.as_str(), reading.rows[1].1[0].as_str()), (encoding, cell));
    }
}

#[test]
fn a_blank_measure_leaves_the_outcome_counted() {
    let results = read("outcome,turns\na,\nb,4\n");
    assert_eq!((results.groups[0].trials, &results.groups[0].measures[0][..]), (2, &[(4, 1)][..]));
}

#[test]
fn columns_can_be_matched_by_hand() {
    let roles = |results: &Results| {
        Vec::from_iter(results.columns.iter().map(|column| column.role.to_string()))
    };
    let unknown = "Sieger;Runden;Turns\na;7;1\nb;12;1\na;7;1\n";
    assert_eq!(roles(&read_as(unknown, &[]).unwrap()), ["ignore", "ignore", "turns"]);
    let matched =
        read_as(unknown, &[column("sieger", "outcome"), column("Runden", "turns")]).unwrap();
    assert_eq!(
        (roles(&matched), counts(&matched)),
        (["outcome", "turns", "ignore"].map(str::to_owned).into(), counts(&read(CLEAN)))
    );
    let headless = read_as("a\t7\nb\t12\na\t7\n", &[column("Column 2", "turns")]).unwrap();
    assert_eq!(counts(&headless), counts(&read(CLEAN)));
}

#[test]
fn a_sheets_values_each_get_their_own_prediction() {
    let sheet = "winner,French CE,CL (B),value of b.hits\na,44,5,0\nb,60,5,0\na,44.0,5,0\na,101,5,0\nb,44,2,4\n";
    let results = read_as(
        sheet,
        &[
            column("value of b.hits", "value:b.hits"),
            Answer::Means("101".to_owned(), "skip".to_owned()),
        ],
    )
    .unwrap();
    let (game, _) = firefight("b.ce=1");
    let values = Values::from([("b.ce".to_owned(), "38".into())]);
    let check = Check::new(
        game.setup(),
        vec![PlaytestSource { name: String::new(), values, results: results.into() }],
    );
    let found = check.finding(&study_run(&check, false)).unwrap();
    let expected =
        2.0 * crate::chance_of_a("a.ce=44&b.ce=38") + crate::chance_of_a("a.ce=60&b.ce=38");
    assert!(found.all.trials == 3 && (found.all.outcomes[0].expected - expected).abs() < 1e-12);
    assert_eq!(Vec::from_iter(found.sources[0].skipped.iter().map(|row| row.line)), [5, 6]);
}

#[test]
fn what_is_not_results_is_named() {
    let complaint = |bytes: &[u8]| read_as(bytes, &[]).unwrap_err();
    assert!(complaint(b"PK\x03\x04...").starts_with("It is a damaged workbook"));
    assert!(complaint(b"\xd0\xcf\x11\xe0").contains("old .xls workbook"));
    assert!(complaint(&utf16(CLEAN, u16::to_le_bytes)).ends_with("save it as UTF-8."));
    assert!(complaint(&crate::fault("header-only.csv")).contains("no rows"));
    assert!(complaint(b"%PDF-1.7").contains("not plain text"));
    assert!(complaint(b" \r\n").contains("empty"));
    assert!(complaint(&vec![b'x'; 2 << 20]).contains("over 1 MB long"));
}

#[test]
fn every_blank_sheet_reads_back() {
    for id in experiments() {
        let (game, _) = open(&id);
        let story = game.replay(&Pick::Trial(1), 0).finish().unwrap();
        let measures = game.setup().measures.iter().filter(|measure| measure.has_mean());
        let row = measures.fold(story.outcome.unwrap(), |row, measure| {
            format!("{row},{}", story.measures[&measure.key])
        });
        let results = read_sheet(&game, blank_sheet(game.setup()) + &row, &[]).unwrap();
        assert_eq!(
            (&results.reading.questions, &results.printed),
            (&vec![], &Some(Values::new())),
            "{id}"
        );
        let unmatched =
            results.columns.iter().filter(|column| column.role == Role::Ignored).count();
        assert_eq!(
            (results.groups[0].trials, skipped(&results), unmatched),
            (1, vec![], 1),
            "{id}"
        );
    }
    let hostile = blank_sheet(open("sepoys/activation?a.name=%3Dcmd%22").0.setup());
    assert!(!hostile.contains("\"=") && hostile.contains("=cmd\"\""));
}

/// Our own trial of this number, in the words that the thread's script prints.
fn logged(trial: u32) -> String {
    let story = firefight("").0.replay(&Pick::Trial(trial), usize::MAX).finish().unwrap();
    let mut text = "Combat started!\n".to_owned();
    for event in story.events.iter().filter(|event| event.kind == "volley") {
        let side = event.side.unwrap();
        let [firer, target] = [side, side.other()].map(|side| side.capital());
        if firer == "A" {
            writeln!(
                text,
                "\n--- Turn {} (Elapsed Time: {} minutes) ---",
                event.turn,
                event.turn * 12
            )
            .unwrap();
        }
        writeln!(
            text,
            "Unit {firer} hits Unit {target} for {} damage (Total hits: {})",
            event.facts["hits"], event.facts["total"]
        )
        .unwrap();
    }
    text + if story.outcome.unwrap() == "a" {
        "Unit B is removed from play!\n"
    } else {
        "Unit A is removed from play!\n"
    }
}

#[test]
fn a_log_gives_the_batch_that_it_tells_of() {
    let log: String = (1..=50).map(logged).collect();
    let (game, _) = firefight("");
    let tally = game.roll(Span { first: 1, count: 50 }).finish().unwrap();
    let report = sandtable_report::Report::sampled(game.setup(), &tally).unwrap();
    let clean = read(log.clone());
    assert_eq!(
        clean.groups[0].outcomes,
        Vec::from_iter(report.outcomes.values().map(|chance| chance.count.unwrap()))
    );
    for (seen, spread) in clean.groups[0].measures.iter().zip(report.measures.values()) {
        assert_eq!(
            Vec::from_iter(seen.iter().map(|(value, count)| (*value, f64::from(*count) / 50.0))),
            spread.distribution
        );
    }

    let prose = "Combat started well for us.\n    print(\"Combat started!\")\n    print(\"Unit B is removed from play!\")\n";
    let dressed = [
        format!("{prose}{}{prose}", log.replace("Combat started!", "=====\nCombat Started"))
            .into_bytes(),
        log.replace('\n', "\r\n> > ").replace("---", "—").into_bytes(),
        log.replace("Combat started!\n", "").to_lowercase().into_bytes(),
        utf16(&format!("\u{feff}{log}"), u16::to_le_bytes),
    ];
    for bytes in dressed {
        assert_eq!(Results { reading: clean.reading.clone(), ..read(bytes) }, clean);
    }
}

#[test]
fn a_fight_with_a_part_missing_is_listed() {
    let (whole, lines) = (logged(1), logged(1).lines().count() as u32);
    let (start, end) = whole.split_at(whole.find("\n--- Turn 3").unwrap());
    for damaged in
        [start, end, "Unit A is removed from play!\n", &whole.replace("Turn 2", "Turn 9")]
    {
        let results = read(format!("{whole}{damaged}{whole}"));
        assert_eq!(results.groups[0].trials, 2, "{damaged}");
        assert!((lines + 1..=lines + 2).contains(&skipped(&results)[0]), "{damaged}");
    }
    assert_eq!(skipped(&read(format!("{whole}{start}"))), [lines + 1]);
}
