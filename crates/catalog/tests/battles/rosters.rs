//! Army lists as people save them, and as values.

use sandtable_scenario::{Imported, Link, List, View};
use sandtable_words::Problem;

use crate::Battle;

const CLEAN: &str = "name,type,copies,size,rout_at,order,arrives,x,y,facing
\"Guards, 1st\",close-order,2,full,5,hold,1,90.5,20,0
Jägers,light-infantry,1,small,4,attack,1,40,30,15
Hussars,light-cavalry,3,full,4,flank,3,170,10,270
";

fn list() -> List {
    Battle::ready("simplicity").game().setup().list("a.army").unwrap().clone()
}

fn import(text: &str) -> Result<Imported, Problem> {
    list().import(
        &Battle::ready("simplicity").game().setup().sides,
        Box::new(std::io::Cursor::new(text.to_owned())),
        &[],
    )
}

/// The refusal, or each question with its rows.
fn complaints(text: &str) -> String {
    match import(text) {
        Ok(imported) => {
            let each = imported.reading.questions.iter().map(|it| {
                format!("{}{}", it.place().map(|place| place + ": ").unwrap_or_default(), it.text)
            });
            Vec::from_iter(each).join(" | ")
        }
        Err(problem) => problem.to_string(),
    }
}

#[test]
fn a_roster_as_people_save_it_reads_as_the_clean_one() {
    let with = |separator: &str| {
        CLEAN.replace(',', separator).replace(&format!("Guards{separator}"), "Guards,")
    };
    let saved = [
        CLEAN.to_owned(),
        with("\t"),
        with(";").replace("90.5", "90,5"),
        format!("sep=;\r\n{}", with(";").replace('\n', "\r\n")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r")),
        format!(
            "My Prussians,,,\n\n,,,\n{}\n,,,,\nTotal,,6\n",
            CLEAN.replace("\nJ", "\n\n,,,,,,,,,\nJ")
        ),
        CLEAN
            .replace("copies", "Number")
            .replace("close-order", "Infantry")
            .replace("light-cavalry", "Light Cav."),
        CLEAN.replace(",light", " ,  light").replace('\n', ",,\n"),
        "Unit,TROOPS,Qty,Size,Routs at,Orders,Arrival,Across (cm),Y (cm),Facing
\"Guards, 1st\",Close-order foot,2,FULL,5,Hold,,90.5,20,
Jägers,LIGHT INFANTRY,,Small,,,-,40,30,15
Hussars,light_cavalry,3.0,full,4,Flank,3,170,10,270"
            .to_owned(),
        "| facing | y | x | arrives | order | rout_at | size | copies | type | name |
|---|---|---|---|---|---|---|---|---|---|
| 0 | 20 | 90.5 | 1 | hold | 5 | full | 2 | close-order | Guards, 1st |
| 15 | 30 | 40 | 1 | attack | 4 | small | 1 | light-infantry | Jägers |
| 270 | 10 | 170 | 3 | flank | 4 | full | 3 | light-cavalry | Hussars |"
            .to_owned(),
    ];
    let expected = Battle::ready("simplicity").set("a.army", CLEAN).report(3);
    for text in saved {
        let imported = import(&text).unwrap();
        assert_eq!(
            (imported.text.as_str(), imported.count, imported.notes, imported.reading.questions),
            (CLEAN, 6, vec![], vec![]),
            "{text}"
        );
        assert_eq!(Battle::ready("simplicity").set("a.army", &text).report(3), expected);
    }
}

#[test]
fn each_fault_is_named_with_the_row_that_a_spreadsheet_shows() {
    assert_eq!(
        complaints(&format!(
            "My army\n\n{}",
            CLEAN
                .replace("light-infantry", "elephants")
                .replace("\nHussars", "\n\nHussars")
                .replace("170", "181")
        )),
        "Row 5: Type must be one of close-order, light-infantry, dragoons, light-cavalry, heavy-cavalry, artillery, not “elephants”. What does it mean? | \
 Row 7: It is off the table. Across (cm) must be a number from 0 to 180, not “181”. What does it mean?"
    );
    let faults = [
        ("type\nLight", "Row 2: Type must be one of"),
        ("type\nCavalry", "Row 2: Type must be one of"),
        ("name,type\nGuards,", "Row 2: “Guards” has no type."),
        ("name,type\nGuards, 1st,dragoons", "Row 2: “dragoons” is under no heading."),
        (
            "name,type\n\"Guards,dragoons\nLine,dragoons",
            "Row 2: A quote is opened and never closed.",
        ),
        ("name,type,coppies\nGuards,dragoons,2", "What does the column “coppies” hold?"),
        ("name,type,copies\nGuards,dragoons,-", "Row 2: “-” under “copies” is no number."),
        ("type,copies,qty\ndragoons,1,2", "The headings “copies” and “qty” mean the same."),
        ("type,id\ndragoons,x\ndragoons,x", "Row 3, “Dragoons”: An earlier row has the id “x”."),
        ("Guards,dragoons,2", "What does the column “Column 1” hold?"),
        ("name,points\nGuards,2", "It has no row of headings with “type” in it."),
        ("", "It is empty."),
        ("name,type\n", "Prussian army has no units."),
        ("PK\u{3}\u{4}", "It is a damaged workbook"),
    ];
    for (text, complaint) in faults {
        assert!(complaints(text).starts_with(complaint), "{}", complaints(text));
    }
    let rows = |count: usize| format!("type\n{}", "dragoons\n".repeat(count));
    assert_eq!(import(&rows(200)).unwrap().count, 200);
    assert!(complaints(&rows(201)).starts_with("Row 202: This is over the limit of 200 rows."));
}

#[test]
fn a_column_of_ones_own_is_left_out_with_a_word_but_never_from_a_scenario() {
    let text = "name,type,points\nGuards,dragoons,40";
    assert_eq!(
        import(text).unwrap().notes.concat(),
        "These rules have no use for “points”, which was left out."
    );
    let failure = Battle::ready("simplicity").set("a.army", text).game().check().unwrap_err();
    assert!(failure.to_string().starts_with("Prussian army: There is no column called “points”."));
}

#[test]
fn a_cell_is_a_value_that_keeps_its_key_when_its_row_is_renamed_and_saved() {
    let edited = Battle::ready("simplicity")
        .set("a.army", CLEAN)
        .set("a.army.hussars.name", "=Black, \"Death's\" heads")
        .set("a.army.hussars.copies", 1);
    let (game, list) = (edited.game(), list());
    let setup = game.setup();
    let saved = list
        .write(&setup.list("a.army").unwrap().sheet(&setup.fields, |cell| cell.value.to_string()));
    assert!(saved.ends_with("\n\"'=Black, \"\"Death's\"\" heads\",light-cavalry,1,full,4,flank,3,170,10,270,hussars\n"), "{saved}");
    let loaded = Battle::ready("simplicity").set("a.army", import(&saved).unwrap().text);
    assert_eq!(loaded.told(1).story, edited.told(1).story);
    let link = Link::read(&Link::new(setup.scenario(), View::Armies).to_string()).unwrap();
    assert_eq!(Battle(link.scenario).game().setup(), setup);
}

#[test]
fn a_cell_that_a_smaller_table_leaves_off_it_is_marked_and_can_be_mended() {
    let small = Battle::ready("simplicity")
        .set("a.army", CLEAN)
        .set("b.army", "type\ndragoons")
        .on("")
        .set("table.width", 150);
    let game = small.game();
    let keys =
        Vec::from_iter(game.setup().problems.iter().map(|problem| problem.key.as_deref().unwrap()));
    assert_eq!(keys, ["a.army.hussars.x"]);
    assert!(small.but("a.army.hussars.x", 140).game().check().is_ok());
}
