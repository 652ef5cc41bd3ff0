//! The script that a designer's sheet starts: its roster, two sides, and a plain fight to change.

use sandtable_import::{File, reading::Answer};
use sandtable_words::{Problem, as_a_text, plain};

use crate::list::{import_as_a_roster, stats::STEPS};
use crate::{Field, Force, Imported, Kind, List, Roster, Scenario, Setup, Sheet};

const MODELS: u32 = 10;
/// How many a side starts with, where each row is a whole unit.
const UNITS: u32 = 4;
/// The columns that say how many models are in such a unit.
const SIZES: [&str; 7] =
    ["models", "figures", "men", "unit_size", "model_count", "no_of_models", "number_of_models"];
/// An army can afford about this many of the dearest unit.
const DEAREST_IN_A_CAP: f64 = 4.0;
/// A longer roster would bury the rules, so the script has its first rows and the scenario has all.
const ROWS_IN_A_SCRIPT: usize = 60;
const BYTES_IN_A_SCRIPT: usize = 24_000;

/// Under these headings a plain number may be a rating, of which more is better, and not a roll to reach.
const RATINGS: [&str; 6] = ["ws", "bs", "skill", "quality", "armour", "armor"];

/// `rolls` are the columns that the sheet writes as rolls.
fn fight(list: &List, Sheet(rows): &Sheet, rolls: &[String]) -> String {
    let [attacks, hit, save, wounds, damage] = std::array::from_fn(|step| {
        let fits = |at: &usize| {
            let column = &list.columns[*at];
            let is_on_a_d6 = |(_, cells): &(_, Vec<String>)| {
                cells[*at].parse().is_ok_and(|need: u8| (1..=7).contains(&need))
            };
            STEPS[step].split(' ').any(|known| known == plain(&column.key))
                && (rolls.contains(&column.key) || !RATINGS.contains(&&*plain(&column.key)))
                && match column.kind {
                    Kind::Whole { .. } => ![1, 2].contains(&step) || rows.iter().all(is_on_a_d6),
                    Kind::Dice => [0, 4].contains(&step),
                    _ => false,
                }
        };
        (1..list.columns.len()).find(fits).map(|at| &list.columns[at].key)
    });
    let of_model = |column: Option<&String>, usual: &str| {
        column.map_or(usual.to_owned(), |key| format!("model.{key}"))
    };
    let save = save.map(|key| format!(" and d6 < enemy[0].{key}")).unwrap_or_default();
    let falls = wounds.map_or("enemy.pop(0)".to_owned(), |key| {
        format!(
            "enemy[0].{key} -= {}
                if enemy[0].{key} <= 0:
                    enemy.pop(0)",
            of_model(damage, "1")
        )
    });
    format!(
        "# Each model attacks the enemy's first. Change this to your own rules.
def strike(models, enemy):
    for model in models:
        for attack in range({}):
            if enemy and d6 >= {}{save}:
                {falls}

each turn:
    # Both sides strike at once.
    red_line, blue_line = reds[:], blues[:]
    strike(red_line, blues)
    strike(blue_line, reds)
    if not reds and not blues:
        end \"draw\" \"Both fall\"
    if not blues:
        end \"red\" \"{{red}} wins\"
    if not reds:
        end \"blue\" \"{{blue}} wins\"
",
        of_model(attacks, "1"),
        of_model(hit, "4"),
    )
}

/// The column that says how many models a row stands for.
fn size_of_rows<'a>(list: &'a List, Sheet(rows): &Sheet) -> Option<&'a str> {
    let is_it = |(at, column): &(usize, &Field)| {
        let is_a_size =
            |(_, cells): &(_, Vec<String>)| cells[*at].parse().is_ok_and(|size: u8| size > 0);
        SIZES.contains(&&*column.key) && rows.iter().all(is_a_size)
    };
    list.columns.iter().enumerate().find(is_it).map(|(_, column)| &*column.key)
}

/// The lines that make `reds` and `blues` of two lists of rows.
fn models_of(size: Option<&str>, [red, blue]: [&str; 2]) -> String {
    let Some(size) = size else { return format!("reds = {red}\nblues = {blue}\n") };
    format!(
        "
# We take a row to be a unit of this many models, and its points to be for them all.
def models_of(force):
    return [model for each in force for model in copies(each, each.{size})]
reds = models_of({red})
blues = models_of({blue})
"
    )
}

/// `sides` makes `reds` and `blues`.
fn script_with(list: &List, sheet: &Sheet, rolls: &[String], sides: &str) -> Scenario {
    let (mut own, mut shown) = (list.clone(), sheet.clone());
    own.roster = Some(Roster::default());
    shown.0.truncate(ROWS_IN_A_SCRIPT);
    shown.0.iter_mut().for_each(|(_, cells)| cells.truncate(own.columns.len()));
    while own.as_declared(&shown).concat().len() > BYTES_IN_A_SCRIPT && shown.0.len() > 2 {
        shown.0.truncate(shown.0.len() / 2 + 1);
    }
    let fields = Vec::from_iter(own.columns.iter().map(|it| it.key.as_str()));
    let mut scenario = Scenario::script(&format!(
        "rules \"My game\"
about \"The fight is a plain one to start from, and not yet your game’s own.\"

roster {} {}:
    {}

{sides}
# A model's fields: {}.
{}",
        list.key,
        as_a_text(&list.title),
        own.as_declared(&shown).join("\n    "),
        fields.join(", "),
        fight(&own, sheet, rolls),
    ));
    if shown != *sheet {
        scenario.set(&list.key, list.write(sheet).as_str().into());
    }
    scenario
}

/// With no script yet: one that has the sheet as its roster.
pub fn start_a_script(file: Box<dyn File>, answers: &[Answer]) -> Result<Imported, Problem> {
    let (imported, roster) = import_as_a_roster(None, file, answers)?;
    Ok(Imported {
        script: roster.map(|(list, sheet)| script(&list, &sheet, &imported.rolls)),
        ..imported
    })
}

fn script(list: &List, sheet: &Sheet, rolls: &[String]) -> Scenario {
    let size = size_of_rows(list, sheet);
    let is_free = |name: &&str| list.columns.iter().all(|column| column.key != *name);
    let names = if size.is_some() { &["number", "how_many"][..] } else { &["models", "how_many"] };
    let (number, default) = (
        names.iter().copied().find(is_free).unwrap_or("in_the_fight"),
        size.map_or(MODELS, |_| UNITS),
    );
    let unit = |name: &str, nth: usize| {
        let (roster, row) = (&list.key, as_a_text(&sheet.name_of(nth.min(sheet.0.len() - 1))));
        format!("unit {name} from {roster} = {row}:\n    input {number} = {default} in 1..200\n")
    };
    let lists = models_of(
        size,
        [&format!("copies(red, red.{number})"), &format!("copies(blue, blue.{number})")],
    );
    script_with(list, sheet, rolls, &[unit("red", 0), unit("blue", 1), lists].concat())
}

/// The script with a unit's block made an army's, if the rules only ever take copies of the unit.
fn with_an_army(script: &str, setup: &Setup, force: &Force, army: &str) -> Option<String> {
    let key = &force.key;
    let number = setup.fields.iter().find(|it| it.listed.is_none() && force.owns(&it.key))?;
    let copies = format!("copies({key}, {})", number.key);
    let start = script.find(&format!("\nunit {key} "))? + 1;
    let rest = script[start..].splitn(3, '\n').nth(2)?;
    let is_whole = !rest.starts_with([' ', '\t']) && rest.contains(&copies);
    let rest = rest.replace(&copies, key);
    (is_whole && !rest.contains(&format!("{key}.")))
        .then(|| [&script[..start], army, &rest].concat())
}

/// For two units of a roster with points: a scenario of two armies, and whether it has the same
/// rules. If those are not written for lists of models, it has the plain fight.
pub fn army_script(setup: &Setup) -> Option<(Scenario, bool)> {
    let (list, forces) = setup.rivals()?;
    let points = list.points(&setup.fields).filter(|all| all.iter().all(|it| *it > 0.0))?;
    let sheet = list.sheet(&setup.fields, |cell| cell.value.to_string());
    let dearest = points.iter().fold(0.0, |most, it| it.max(most));
    let cap = (DEAREST_IN_A_CAP * dearest / 10.0).ceil() * 10.0;
    let copies = |row: usize| (cap / points[row]).floor().min(Roster::MAX_COPIES.into());
    // A script's army may name only the script's own rows.
    let army = |key: &str, label: &str, row: Option<usize>| {
        let line = |row| format!(":\n    {} = {}", as_a_text(&sheet.name_of(row)), copies(row));
        let (label, line) = (as_a_text(label), row.map(line).unwrap_or_default());
        format!("army {key} {label} from {} up to {cap}{line}\n", list.key)
    };
    let converted = || {
        let mut scenario = setup.scenario();
        let is_own = scenario.get(&list.key).is_none();
        for force in forces {
            let pick = setup.field(&force.key)?.value.to_string();
            let row = sheet.0.iter().position(|(id, _)| *id == pick)?;
            let army = army(&force.key, &force.label, is_own.then_some(row));
            scenario.rules = Some(with_an_army(&scenario.rules?, setup, force, &army)?.into());
            scenario.values.retain(|key, _| !force.owns(key));
            scenario.values.extend((!is_own).then(|| (force.key_of(&pick), copies(row).into())));
        }
        Some((scenario, true))
    };
    converted().or_else(|| {
        let [red, blue] = [("red", "Red", 0), ("blue", "Blue", 1.min(points.len() - 1))]
            .map(|(key, label, row)| army(key, label, Some(row)));
        let lists = models_of(size_of_rows(list, &sheet), ["red", "blue"]);
        Some((script_with(list, &sheet, &[], &[red, blue, lists].concat()), false))
    })
}
