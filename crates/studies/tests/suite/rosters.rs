//! A designer's own sheet, as a script's roster.

use std::io::Cursor;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_engine::Game;
use sandtable_import::reading::Answer;
use sandtable_scenario::{Imported, Link, Scenario, View, army_script, start_a_script};
use sandtable_words::Problem;

use crate::{SKIRMISH, of_rosters, script, solve};

const HEADINGS: &str = "name,points,attacks,hit on,wounds,save,traits\n";

fn import(rules: &str, bytes: impl Into<Vec<u8>>, answers: &[Answer]) -> Result<Imported, Problem> {
    let game = script(rules, &[]);
    game.setup().lists[0].import(&game.setup().sides, Box::new(Cursor::new(bytes.into())), answers)
}

fn read(sheet: &str, answers: &[Answer]) -> Imported {
    import(SKIRMISH, sheet, answers).unwrap()
}

fn questions(imported: &Imported) -> Vec<&str> {
    imported.reading.questions.iter().map(|question| &*question.text).collect()
}

/// The cells that the script has columns for.
fn cells(imported: &Imported) -> Vec<String> {
    assert_eq!(questions(imported), [""; 0]);
    let game = script(SKIRMISH, &[("units", &imported.text)]);
    assert_eq!(game.setup().problems, []);
    let (list, fields) = (&game.setup().lists[0], &game.setup().fields);
    list.rows(fields)
        .map(|(_, row)| Vec::from_iter(row.iter().map(|it| it.value.to_string())).join("|"))
        .collect()
}

fn means(cell: &str, meaning: &str) -> Answer {
    Answer::Means(cell.to_owned(), meaning.to_owned())
}

#[test]
fn a_sheet_as_it_is_kept_reads_as_the_clean_one() {
    let clean = import(SKIRMISH, of_rosters("units-clean.csv"), &[]).unwrap();
    let answer = |text: &str| {
        solve(&script(SKIRMISH, &[("units", text), ("red", "garde-du-château")]).setup().scenario())
    };
    for ending in ["csv", "xlsx", "ods"] {
        let kept = import(SKIRMISH, of_rosters(&format!("units-as-kept.{ending}")), &[]).unwrap();
        assert_eq!(
            (cells(&kept), answer(&kept.text)),
            (cells(&clean), answer(&clean.text)),
            "{ending}"
        );
        assert_eq!(
            kept.notes[..2],
            [
                "Passed over: “Border War, draft 4” (row 1), “FOOT” (row 4), “HORSE” (row 9) and “Total” (row 11).",
                "Kept, but not read by the rules: “Move”."
            ]
        );
        assert_eq!(read(&kept.text, &[]).text, kept.text);
    }
}

#[test]
fn each_odd_spelling_is_asked_about_once() {
    let rules = "roster units:\n    name, m (none 0), t, sv, inv (none 7), a, bs (none 7), s, ap, d, flies\n    X, 6, 4, 3, 4, d6, 3, 4, -1, d3, F\nmeasure m = len(units)";
    let mut sheet = of_rosters("cells-as-kept.csv");
    sheet.extend(b"Barge|20+\"|5*|4+|4*|1|3|user|0|1|t|\n");
    let asked = import(rules, sheet.clone(), &[]).unwrap();
    let spellings = Vec::from_iter(
        asked.reading.questions.iter().map(|it| (it.cell.as_deref().unwrap(), it.count)),
    );
    assert_eq!(
        spellings,
        [("S:User", 2), ("M:20+\"", 2), ("T:5*", 2), ("Inv:4*", 2), ("S:*2", 1), ("S:+1", 1)]
    );
    let answers = spellings
        .iter()
        .zip(["4", "20", "5", "4", "8", "5"])
        .map(|((cell, _), meaning)| means(cell, meaning));
    assert_eq!(
        Vec::from_iter(
            import(rules, sheet, &Vec::from_iter(answers)).unwrap().text.lines().skip(1).take(3)
        ),
        [
            "Pike block,6,4,3,7,d6+1,7,4,-1,d3,false",
            "Sky barge,20,5,4,4,2d3+3,3,8,0,d6,true",
            "Tower,0,9,2,7,1,4,5,0,2,false"
        ]
    );
}

#[test]
fn nothing_in_doubt_is_guessed() {
    for (rows, asked) in [
        ("A,5,-,4+,1,6+,", "“-” under “attacks” is no number"),
        ("A,5,1,,1,6+,", "A blank under “hit on”"),
        ("A,5,1/2,4+,1,6+,", "“1/2” under “attacks”"),
        ("A,7.5,1,4+,1,6+,", "“7.5” under “points” is no whole number"),
        ("A,5,D3,4+,1,6+,", "`attacks (dice)`"),
        ("A,5,1,4+,1,4++,", "“4++”"),
        ("A,5,1,4+,1,6+,\nB,5,1,50%,1,6+,", "“50%” under “hit on” is a percentage among rolls"),
        ("A,5,1,4+,1", "Row 2 ends before its “save”"),
        ("A,5,1,4+,1,6+,Fearless, Shield\nB,5,1,4+,1,6+,", "Row 2 has “Shield” under no heading"),
        (",5,1,4+,1,6+,", "no name"),
        ("Total War,5,1,4+,1,6+,", "may sum up"),
        (
            "A,5\",1,4+,1,6+,\nB,5\",1,4+,1,6+,\nC,30 cm,1,4+,1,6+,",
            "“30 cm” under “points” is in another unit",
        ),
    ] {
        let found = read(&format!("{HEADINGS}{rows}"), &[]);
        assert!(questions(&found).concat().contains(asked), "{rows}: {:?}", questions(&found));
        assert!(found.reading.questions[0].count > 0);
    }
    let long = format!("{HEADINGS}A,5,1,4+,1,6+,Fearless, Shield\nB,5,1,4+,1,6+");
    assert_eq!(
        cells(&read(&long, &[Answer::Keep(2, 2)])),
        ["A|5|1|4|1|6|Fearless, Shield", "B|5|1|4|1|6|"]
    );
}

#[test]
fn a_sheet_of_whole_units_starts_a_fight_between_all_their_models() {
    let started = |heading: &str, [big, small]: [&str; 2]| {
        let sheet = format!("Name,{heading},Points,Attacks\nMob,{big},50,1\nFew,{small},50,1");
        let found = start_a_script(Box::new(Cursor::new(sheet)), &[]).unwrap();
        sandtable_catalog::open(&found.script.unwrap()).unwrap()
    };
    let red_wins = |game: &Game| {
        (1..=40)
            .filter(|trial| game.setup().outcomes[game.ending(*trial).unwrap().0].key == "red")
            .count()
    };
    for heading in ["Models", "Figures", "Men", "Unit size", "No. of models"] {
        let game = started(heading, ["20", "5"]);
        let (armies, has_same_rules) = army_script(game.setup()).unwrap();
        assert!(has_same_rules);
        assert_eq!(
            (red_wins(&game), red_wins(&sandtable_catalog::open(&armies).unwrap())),
            (40, 40)
        );
    }
    assert!(red_wins(&started("Models", ["many", "few"])) < 30);
}

#[test]
fn a_footnote_is_no_unit() {
    let sheet = format!(
        "{HEADINGS}A,5,1,4+,1,6+,\nB,7,2,3+,1,5+,Shield\n\n* Points are for one model,,,,,,"
    );
    assert_eq!(cells(&read(&sheet, &[])), ["A|5|1|4|1|6|", "B|7|2|3|1|5|Shield"]);
}

#[test]
fn a_starting_fight_takes_a_skill_for_a_roll_only_if_it_is_written_as_one() {
    let rolls_it = |[low, high]: [&str; 2]| {
        let sheet = format!("Name,WS,Attacks\nOrc,{low},1\nElf,{high},2");
        let started = start_a_script(Box::new(Cursor::new(sheet)), &[]).unwrap();
        started.script.unwrap().rules.unwrap().contains("d6 >= model.ws")
    };
    assert!(rolls_it(["3+", "5+"]) && !rolls_it(["3", "5"]));
}

#[test]
fn a_column_that_the_rules_need_is_never_filled_in_silently() {
    let sheet = "No,Troops,Attacks,WS,Wounds\n1,Orcs,1,4+,2";
    assert_eq!(questions(&read(sheet, &[])).len(), 2);
    let answers = [Answer::Column("WS".into(), "hit_on".into()), means("save:all", "6+")];
    let found = read(sheet, &answers);
    assert_eq!(cells(&found), ["Orcs|1|4|2|6"]);
    assert!(found.notes.concat().contains("every row’s save is “6”"));
    let twice = "Name,Attacks,Attacks,Hit On,Wounds,Save\nOrcs,1,2,4,1,6";
    assert_eq!(questions(&read(twice, &[])), ["Which of the sheet’s columns is “attacks”?"]);
}

#[test]
fn up_to_500_rows_of_10_000_are_ticked_and_only_those_travel() {
    let sheet = |rows: u32| {
        HEADINGS.to_owned()
            + &String::from_iter((0..rows).map(|nth| format!("Unit {nth},5,1,4+,1,6+,\n")))
    };
    assert_eq!(read(&sheet(500), &[]).count, 500);
    let long = read(&sheet(10_000), &[]);
    assert_eq!(
        (long.rows.len(), questions(&long)),
        (10_000, vec!["It has 10,000 units, and a roster holds up to 500. Which are wanted?"])
    );
    assert_eq!(
        read(&sheet(10_000), &[Answer::Rows(vec![(3, 4), (9000, 9000)])]).ids,
        ["unit-1", "unit-2", "unit-8998"]
    );
    assert!(
        import(SKIRMISH, sheet(10_001), &[]).unwrap_err().message.contains("limit of 10,000 rows")
    );
}

#[test]
fn the_largest_roster_fits_in_a_link() {
    let sheet = |extras: usize| {
        let headings = String::from_iter((0..extras).map(|nth| format!(",X{nth}")));
        let rows = (0..500)
            .map(|nth| format!("Ü {nth},5,1,4,1,6{}\n", format!(",{}\"", nth % 10).repeat(extras)));
        format!("name,points,attacks,hit on,wounds,save{headings}\n{}", String::from_iter(rows))
    };
    let mut scenario = Scenario::script(SKIRMISH);
    scenario.set("units", read(&sheet(30), &[]).text.as_str().into());
    assert_eq!(questions(&read(&sheet(30), &[])), [""; 0]);
    assert_eq!(
        Link::read(&Link::new(scenario.clone(), View::Results).to_string()).unwrap().scenario,
        scenario
    );
    let wide = read(&sheet(194), &[]);
    assert_eq!(cells(&read(&sheet(194), &wide.reading.questions[0].offers[0].answers)).len(), 500);
    assert!(import(SKIRMISH, sheet(195), &[]).unwrap_err().message.contains("200 columns"));
}

/// A sheet with a random mixture of the habits of real ones, and its units.
fn kept_by_somebody(rng: &mut impl Rng) -> (String, Vec<String>) {
    let mut below = |count: usize| rng.next_u32() as usize % count;
    let names = [
        "Spearmen",
        "Orcs, big",
        "Spearmen",
        "1st Foot",
        "Żołnierze",
        "Limit",
        "Very long ".repeat(12).trim(),
    ]
    .map(str::to_owned);
    let headings = [
        ["Name", "Unit", "MODEL"],
        ["Pts", "Cost", "points"],
        ["Attacks", "Att", "Attack"],
        ["Hit On", "To hit", "hit_on"],
        ["Wounds", "HP", "WOUNDS"],
        ["Save", "Sv", "Save (d6)"],
        ["Traits", "Special", "Keywords"],
        ["Faction", "Notes", "Move"],
        ["id", "#", "No."],
    ];
    let mut order = Vec::from_iter(0..7 + below(3));
    order.sort_by_cached_key(|_| below(1000));
    let (separator, trails) = ([",", ";", "\t", "|"][below(4)], below(3) == 0);
    let line = |cells: &[String]| {
        let quote = |cell: &String| {
            if cell.contains([',', '"']) {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            }
        };
        Vec::from_iter(order.iter().map(|at| cells.get(*at).map(quote).unwrap_or_default()))
            .join(separator)
            + if trails { separator } else { "" }
            + "\n"
    };
    let header = line(&headings.map(|ways| ways[below(3)].to_owned()));
    let mut sheet = ["", "My game\n", "Draft 4\n\n"][below(3)].to_owned() + &header;
    let mut units = vec![];
    for nth in 0..2 + below(6) {
        sheet += &[
            String::new(),
            String::new(),
            "\n".to_owned(),
            line(&["CAVALRY".to_owned()]),
            header.clone(),
        ][below(5)];
        let (name, [points, attacks, hit, wounds, save]) =
            (&names[below(7)], [50, 3, 5, 3, 6].map(|most| 2 + below(most)));
        let traits = ["", "Shield", "Fearless, Shield"][below(3)];
        let cells = [
            name.clone(),
            format!("{points}{}", ["", " pts", "pts"][below(3)]),
            attacks.to_string(),
            format!("{hit}{}", ["", "+"][below(2)]),
            format!(" {wounds} "),
            if save == 7 {
                ["-", "", "n/a", "—"][below(4)].to_owned()
            } else {
                format!("{save}+")
            },
            if traits.is_empty() { ["", "-"][below(2)] } else { traits }.to_owned(),
            ["Empire", "6\"", ""][below(3)].to_owned(),
            (nth + 1).to_string(),
        ];
        sheet += &line(&cells);
        units.push(format!("{name}|{points}|{attacks}|{hit}|{wounds}|{save}|{traits}"));
    }
    (sheet + &[String::new(), line(&["Total".to_owned(), "500".to_owned()])][below(2)], units)
}

#[test]
fn sheets_as_people_keep_them_are_read_rightly() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..400 {
        let (sheet, units) = kept_by_somebody(&mut rng);
        let found = import(SKIRMISH, sheet.clone(), &[])
            .unwrap_or_else(|problem| panic!("{problem}\n{sheet}"));
        assert_eq!(questions(&found), [""; 0], "{sheet}");
        // A column of traits that is empty throughout is left out.
        let read = cells(&found)
            .into_iter()
            .map(|row| if row.matches('|').count() == 5 { row + "|" } else { row });
        assert_eq!(Vec::from_iter(read), units, "{sheet}");
    }
}

#[test]
fn any_such_sheet_starts_a_script_that_answers() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let large = HEADINGS.to_owned()
        + &String::from_iter(
            (0..300)
                .map(|nth| format!("U{nth},5,{},4+,1,6+,\n", if nth < 299 { "1" } else { "D3" })),
        );
    let sheets = (0..60)
        .map(|_| kept_by_somebody(&mut rng).0)
        .chain([large, "Name,Def,2H,D6\nOrc,1,x,2\nElf,2,,3".to_owned()]);
    for sheet in sheets {
        let mut answers = vec![];
        let started = loop {
            let found = start_a_script(Box::new(Cursor::new(sheet.clone())), &answers).unwrap();
            match found.reading.questions.first() {
                Some(question) => answers.extend(question.offers[0].answers.clone()),
                None => break found,
            }
        };
        let scenario = started.script.unwrap();
        let game =
            sandtable_catalog::open(&scenario).unwrap_or_else(|it| panic!("{it}\n{scenario:?}"));
        assert_eq!(
            (&game.setup().problems[..], game.setup().warnings()),
            (&[][..], &[][..]),
            "{sheet}"
        );
        assert_eq!(game.setup().lists[0].rows(&game.setup().fields).count() as u32, started.count);
        game.ending(1).unwrap();
    }
}
