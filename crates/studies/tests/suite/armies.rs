//! Army lists as people keep them. Each is read rightly or asked about, and never misread.

use sandtable_engine::Game;
use sandtable_import::reading::{Answer, Question};

use crate::visitor::{Dice, can_be_answered, row};
use crate::{fault, open};

/// The first `columns` of each row of side A's army, or what stopped the reading.
fn read(
    game: &Game,
    sheet: &[u8],
    answers: &[Answer],
    columns: usize,
) -> Result<Vec<String>, Question> {
    let (setup, file) = (game.setup(), Box::new(std::io::Cursor::new(sheet.to_vec())));
    match setup.list("a.army").unwrap().import(&setup.sides, file, answers) {
        Ok(imported) => match imported.reading.questions.first() {
            Some(question) => Err(question.clone()),
            None => Ok(imported
                .text
                .lines()
                .skip(1)
                .map(|line| Vec::from_iter(line.split(',').take(columns)).join(","))
                .collect()),
        },
        Err(problem) => Ok(vec![problem.to_string()]),
    }
}

#[test]
fn copies_in_a_name_are_read_and_a_row_or_a_column_in_doubt_is_asked_about() {
    let game = open("initiative/battle").0;
    let read = |sheet: &str| read(&game, sheet.as_bytes(), &[], 3);
    assert_eq!(
        read("Unit,Type\n4 x Ligne,Infantry\nHussars x2,Cavalry\nEssex 2,Infantry\n").unwrap(),
        ["Ligne,battalion,4", "Hussars,cavalry,2", "Essex 2,battalion,1"]
    );
    for sheet in [
        "Unit,Type,Stands\nLigne,Infantry,5\nTotal infantry,Infantry,5\n",
        "Unit,Type,Stands\n1st Brigade,Infantry,9\nLigne,Infantry,5\nLegere,Infantry,4\n",
        "Unit,Type,Qty\n1st Brigade,Infantry,3\nLigne,Infantry,2\nLegere,Infantry,\n",
        "Unit,Type,Qty,Total stands\nLigne,Infantry,2,8\nHussars,Cavalry,2,6\n",
        "Unit,Type,Reinforcement\nLigne,Infantry,\nGuard,Infantry,Turn 4\n",
    ] {
        assert!(read(sheet).is_err(), "{sheet}");
    }
    assert_eq!(
        read("Unit,Type,Stands\nIrish Brigade,Infantry,4\nLigne,Infantry,4\n").unwrap().len(),
        2
    );
    for (name, copies) in [("Ligne (3)", 3), ("3 Ligne", 3), ("3 Ligne", 1)] {
        let sheet = format!("Unit,Type\n{name},Infantry\n");
        let read = |answers: &[Answer]| self::read(&game, sheet.as_bytes(), answers, 3);
        assert!(read(&[]).is_err(), "{sheet}");
        let truth = [format!("{name},battalion,{copies}")];
        assert!(can_be_answered(&|answers| read(answers).map(|read| read == truth)), "{sheet}");
    }
}

#[test]
fn each_army_that_was_once_refused_or_misread_is_read_with_no_question() {
    let (game, two) =
        (open("initiative/battle").0, ["Old Guard,battalion,2,6", "Chasseurs,cavalry,1,4"]);
    let cases: [(&str, &[&str]); 5] = [
        (
            "own-words",
            &[
                "Ligne,battalion,5,6",
                "Voltigeurs,battalion,1,2",
                "Cuirassiers,cavalry,2,4",
                "Reserve battery,battery,1,2",
            ],
        ),
        ("status", &["Guard,battalion,2,4"]),
        ("brigade", &two),
        ("grand", &two),
        ("long-name", &["1st Battalion 95th Regiment of Foot (Rifles),battalion,1,4"]),
    ];
    for (name, rows) in cases {
        assert_eq!(read(&game, &fault(&format!("army-{name}.csv")), &[], 4).unwrap(), rows);
    }
    let sheet = b"name,type\nA,Close order infantry\nB,Line Infantry\nC,Light Foot\nD,Horse artillery\nE,Heavy horse";
    assert_eq!(
        read(&open("simplicity/battle").0, sheet, &[], 2).unwrap(),
        ["A,close-order", "B,close-order", "C,light-infantry", "D,artillery", "E,heavy-cavalry"]
    );
}

#[test]
fn a_workbook_gives_what_its_csv_does() {
    let (battle, firefight) = (open("initiative/battle").0, crate::firefight("").0);
    for ending in ["xlsx", "ods"] {
        let workbook = fault(&format!("club.{ending}"));
        assert_eq!(
            read(&battle, &workbook, &[], 9),
            read(&battle, &fault("army-own-words.csv"), &[], 9)
        );
        let results = crate::read_sheet(&firefight, workbook.clone(), &[]).unwrap();
        assert_eq!(
            (&results.reading.questions, &results.groups[0].outcomes[..2]),
            (&vec![], &[4, 2][..])
        );
        assert_eq!(results.reading.format, format!("the sheet “Results” of an .{ending} workbook"));
        let mut dice = Dice::new(1);
        for _ in 0..300 {
            let mut damaged = workbook.clone();
            let at = 4 + dice.below(damaged.len() - 4);
            if dice.one_in(2) {
                damaged.truncate(at)
            } else {
                damaged[at] ^= 1 << dice.below(8)
            }
            match crate::read_sheet(&firefight, damaged, &[]) {
                Ok(read) => assert_eq!(read.groups, results.groups),
                Err(problem) => assert!(problem.message.contains("workbook"), "{problem}"),
            }
        }
    }
}

const TYPES: [(&str, &[&str], &[&str]); 3] = [
    (
        "battalion",
        &["battalion", "Infantry", "Line infantry", "Light Infantry", "Foot"],
        &["Grenadiers", "Landwehr"],
    ),
    ("cavalry", &["cavalry", "Heavy Cavalry", "Horse", "Light Cav"], &["Hussars"]),
    ("battery", &["battery", "Guns", "Foot Artillery", "Horse artillery"], &["12-pdrs"]),
];

/// Its rows, what they should give, and whether anything in them leaves room for doubt.
fn army(dice: &mut Dice) -> (Vec<Vec<String>>, Vec<String>, bool) {
    let mut is_doubtful = false;
    let mut word = |dice: &mut Dice, plain: &[&'static str], doubtful: &[&'static str], odds| {
        let is_rare = dice.one_in(odds);
        is_doubtful |= is_rare;
        dice.pick(if is_rare { doubtful } else { plain })
    };
    let sides = if dice.one_in(3) {
        [
            word(dice, &["French", "French army", "a"], &["Imperial"], 5),
            word(dice, &["British", "b"], &["Allied"], 5),
        ]
        .to_vec()
    } else {
        vec![""]
    };
    let (has_sections, has_brigades, has_copies) = (
        sides.len() > 1 && dice.one_in(2) && sides[0] != "Imperial",
        dice.one_in(3),
        !dice.one_in(4),
    );
    let mut header = row([
        dice.pick(&["name", "Unit", "Regiment"]),
        word(dice, &["type", "Troop type", "Arm"], &["Class"], 10),
    ]);
    header.extend(has_copies.then(|| {
        word(dice, &["copies", "Qty", "Battalions", "Number"], &["Btns", "coppies"], 8).to_owned()
    }));
    header.push(word(dice, &["stands", "Bases", "Elements"], &["Strength"], 8).to_owned());
    let own = dice.pick(&["", "", "Points", "Status", "Notes"]);
    header.extend(
        row([own, if sides.len() > 1 && !has_sections { "Side" } else { "" }])
            .into_iter()
            .filter(|heading| !heading.is_empty()),
    );
    let (mut rows, mut truth, mut totals) = (vec![header], vec![], [0, 0]);
    for (nth, side) in sides.iter().enumerate() {
        rows.extend(has_sections.then(|| row([side])));
        for unit in 0..1 + dice.below(6) {
            rows.extend((has_brigades && unit % 2 == 0).then(|| {
                row([word(
                    dice,
                    &["1st Brigade", "Left wing", "Reserve:"],
                    &["The Prince’s men"],
                    8,
                )])
            }));
            let (kind, plain, doubtful) = dice.pick(&TYPES);
            let (name, copies, stands) = (
                format!(
                    "{} {nth}{unit}",
                    dice.pick(&["Guards", "Total War Volunteers", "Reserve battery"])
                ),
                if has_copies { 1 + dice.below(4) } else { 1 },
                2 + dice.below(6),
            );
            let mut cells = row([&name, word(dice, plain, doubtful, 25)]);
            cells.extend(has_copies.then(|| {
                if copies == 1 {
                    word(dice, &["1", ""], &["-"], 10).to_owned()
                } else {
                    copies.to_string()
                }
            }));
            cells.push(stands.to_string());
            cells.extend((!own.is_empty()).then(|| {
                if own == "Points" {
                    (1 + dice.below(9)).to_string()
                } else {
                    dice.pick(&["painted", "", "new, unbased"]).to_owned()
                }
            }));
            cells.extend((sides.len() > 1 && !has_sections).then(|| (*side).to_owned()));
            rows.push(cells);
            truth.extend((nth == 0).then(|| format!("{name},{kind},{copies},{stands}")));
            totals = [totals[0] + copies, totals[1] + stands];
        }
    }
    rows.extend(dice.one_in(3).then(|| {
        row([dice.pick(&["Total", "Grand Total", "Army total"]), "", &totals[0].to_string()])
    }));
    (rows, truth, is_doubtful)
}

#[test]
fn a_generated_army_is_read_rightly_or_asked_about_and_a_clean_one_is_not_asked_about() {
    let (game, count) = (
        open("initiative/battle").0,
        std::env::var("SHEETS").map_or(1500, |it| it.parse().unwrap()),
    );
    let (mut clean, mut asked, mut faults) = (0, 0, vec![]);
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let (rows, truth, is_doubtful) = army(&mut dice);
        let sheet = dice.save(rows);
        clean += u64::from(!is_doubtful);
        match read(&game, sheet.as_bytes(), &[], 4) {
            Ok(read) if read == truth => {}
            Ok(read) => faults.push(format!("{seed} is read as {read:?}:\n{sheet}")),
            Err(question) if !is_doubtful => {
                faults.push(format!("{seed} is clean, but: {}\n{sheet}", question.text))
            }
            Err(question)
                if !can_be_answered(&|answers| {
                    read(&game, sheet.as_bytes(), answers, 4).map(|read| read == truth)
                }) =>
            {
                faults.push(format!("{seed} has no right answer to: {}\n{sheet}", question.text))
            }
            Err(_) => asked += 1,
        }
    }
    println!("{count} armies: {clean} clean, {asked} asked about");
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
    assert!(clean > count / 3 && asked > count / 10);
}
