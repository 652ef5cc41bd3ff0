//! Rosters, and the units and armies that are made from them.

use sandtable_engine::{Game, Library};
use sandtable_interpreter::SCRIPTS;
use sandtable_scenario::{Kind, Pick, Scenario};

use crate::{open, replay, solve};

const SKIRMISH: &str = include_str!("../../../../tests/rosters/skirmish.rules");
const ARMIES: &str = include_str!("../../../../tests/rosters/armies.rules");
const KINDS: &str = r#"roster units:
    Unit,  Hit On, Weight, Flies, Damage, Def (none 7), Traits
    Levy,  6+,     0.5,    -,     1,      -,                      # The cheapest.
    # They come in threes.
    Harpy, 4+,     1,      Y,     D3+1,   5+,           “Fearless, shield”
    Limit, 3,      2,      n,     2D6,    n/a,          -
    Levy,  5+,     1,      no,    1,      6,            Shieldwall
"#;

fn with(rules: &str, values: &[(&str, &str)]) -> Game {
    let mut scenario = Scenario::script(rules);
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    sandtable_interpreter::open(&scenario).unwrap()
}

fn mean(rules: &str, values: &[(&str, &str)]) -> f64 {
    solve(&with(&format!("{KINDS}{rules}"), values)).unwrap().measures["m"].mean
}

fn chance(game: &Game, outcome: &str) -> f64 {
    solve(game).unwrap().outcomes[outcome].p
}

fn problems(game: &Game) -> String {
    Vec::from_iter(game.setup().problems.iter().map(ToString::to_string)).join("\n")
}

#[test]
fn the_rows_fix_each_columns_kind_and_each_rows_id() {
    let game = open(&format!("{KINDS}measure m = len(units)"));
    let (list, fields) = (&game.setup().lists[0], &game.setup().fields);
    let keys = Vec::from_iter(list.columns.iter().map(|column| column.key.as_str()));
    assert_eq!(keys, ["name", "hit_on", "weight", "flies", "damage", "def", "traits"]);
    let kinds = Vec::from_iter(list.columns.iter().map(|column| &column.kind));
    use Kind::*;
    assert!(matches!(
        kinds[..],
        [Text, Whole { .. }, Decimal { .. }, Flag, Dice, Whole { .. }, Text]
    ));
    assert_eq!(
        Vec::from_iter(list.rows(fields).map(|(id, _)| id)),
        ["levy", "harpy", "limit-2", "levy-2"]
    );
}

#[test]
fn cells_mean_what_they_say() {
    let harpy = "unit red from units = \"Harpy\":\n    twice = 2 * hit_on\nmeasure m = ";
    for (value, wanted) in [
        ("red.twice + red.flies", 9.0),
        ("sum(row.def for row in units)", 25.0),
        ("sum(row.weight for row in units)", 4.5),
        ("red.damage == red.damage", 1.0 / 3.0),
        ("len([row for row in units if \"Shield\" in row.traits])", 1.0),
        ("red.name == \"Harpy\"", 1.0),
    ] {
        assert!((mean(&format!("{harpy}{value}"), &[]) - wanted).abs() < 1e-9, "{value}");
    }
    let values =
        [("red", "levy-2"), ("units.levy-2.hit_on", "3+"), ("units.levy-2.traits", "Pike")];
    assert_eq!(mean(&format!("{harpy}red.twice + (\"Pike\" in red.traits)"), &values), 7.0);
    assert_eq!(
        mean(
            "unit red from units\nunit blue like red\nmeasure m = red.def + blue.def",
            &[("blue", "harpy")]
        ),
        12.0
    );
}

#[test]
fn a_unit_from_a_row_fights_as_one_that_is_written_out() {
    let unit = |name: &str, fields: &str| {
        format!("unit {name}:\n    {}\n    hurt = 0\n", fields.replace(", ", "\n    "))
    };
    let written = unit("red", "models = 3, attacks = 2, hit_on = 4, wounds = 2, save = 4")
        + &unit("blue", "models = 12, attacks = 2, hit_on = 5, wounds = 1, save = 7")
        + &SKIRMISH[SKIRMISH.find("def standing").unwrap()..];
    let made = with(SKIRMISH, &[("red", "Knights"), ("red.models", "3")]);
    assert!((chance(&made, "red") - chance(&open(&written), "red")).abs() < 1e-12);
}

#[test]
fn an_army_is_a_list_of_separate_copies_in_the_rosters_order() {
    let army = "army red from units:\n    \"Harpy\" = 2\n    \"Levy\" = 1\nred[1].hit_on = 0\nmeasure m = ";
    let digits = format!(
        "{army}sum(red[i].hit_on * 10 ** i for i in range(len(red))) + 0 * units[1].hit_on"
    );
    assert_eq!(mean(&digits, &[]), 406.0);
    assert_eq!(mean(&digits, &[("red.limit-2", "1"), ("red.levy", "0")]), 304.0);
}

#[test]
fn an_army_is_a_side() {
    let rules = format!(
        "{KINDS}army red \"Raiders\" from units:\n    \"Levy\" = 1\narmy blue from units:\n    \"Harpy\" = 1
def win(band):\n    say \"{{band}}: {{band[0]}}\"\n    if band[0].flies:\n        end \"blue\" \"{{blue}} flies\"
win(choose(blue, [red, blue]))\nend \"red\" \"{{red}} hold\""
    );
    let game = open(&rules);
    assert_eq!(game.setup().sides, [Some("Raiders".to_owned()), Some("Blue".to_owned())]);
    assert_eq!(game.setup().outcome("red").unwrap().label, "Raiders hold");
    assert_eq!(chance(&game, "blue"), 1.0);
    assert!(replay(&game, Pick::Trial(1)).events.iter().any(|event| event.text == "Blue: Harpy 1"));
}

#[test]
fn a_scenarios_own_names_can_be_outcomes_and_labels() {
    let rules = "roster units:\n    name, size\n    Levy, 1\nunit red from units\nif d2 == 1:\n    end \"red\" \"{red.name} win\"\nend pick(units).name";
    let game = with(rules, &[("units", "name,size\nOrcs,1\nElves,2"), ("red", "elves")]);
    assert_eq!(game.setup().outcome("red").unwrap().label, "Elves win");
    assert_eq!(chance(&game, "Orcs"), 0.25);
}

#[test]
fn bad_values_are_named() {
    let over = with(ARMIES, &[("red.ogre", "3")]);
    assert_eq!(problems(&over), "The army Raiders costs 130 points, over its limit of 100.");
    assert_eq!(problems(&with(ARMIES, &[("red.ogre", "3"), ("red.limit", "130")])), "");
    assert!(
        problems(&with(ARMIES, &[("red.ogre", "0"), ("red.spearmen", "0")]))
            .contains("has no units")
    );
    let sheet = |rows: &str| problems(&with(SKIRMISH, &[("units", rows)]));
    assert!(sheet("name,attacks,hit on,wounds\nA,1,4,1").contains("no column “save”"));
    assert!(
        sheet("name,attacks,hit on,wounds,save\nA,,4,1,-")
            .starts_with("Row 2, “A”: A blank under “attacks”")
    );
    let many = "name,attacks,hit on,wounds,save\n".to_owned() + &"A,1,4,1,6\n".repeat(501);
    assert!(sheet(&many).contains("over the limit of 500 rows"));
}

#[test]
fn a_default_row_that_a_sheet_lacks_is_told_of_until_another_is_chosen() {
    let sheet = ("units", "name,attacks,hit on,wounds,save\nOrcs,1,4,1,6\nArchers,1,4,1,6");
    let warnings = |values: &[(&str, &str)]| {
        Vec::from_iter(with(SKIRMISH, values).setup().warnings().iter().map(ToString::to_string))
    };
    assert_eq!(
        warnings(&[sheet]),
        ["Line 11: The roster has no row called “Spearmen”. So it starts as “Orcs”."]
    );
    assert_eq!(warnings(&[sheet, ("red", "orcs")]), [""; 0]);
}

#[test]
fn a_scenario_written_into_its_script_has_the_same_answer() {
    let sheet = "name,points,attacks,hit on,damage,wounds,save,Notes\n\"Orcs, \"\"big\"\"\",5,1,4,1,1,6,No # 1\nOgre,9,2,4,2,2,7,\nOgre,7,1,3,1,2,7,=1";
    let cases: [(&str, &[(&str, &str)]); 3] = [
        (SKIRMISH, &[("units.guard.attacks", "3"), ("red", "guard"), ("red.models", "4")]),
        (SKIRMISH, &[("units", sheet), ("red", "ogre-2"), ("blue", "ogre"), ("blue.models", "5")]),
        (ARMIES, &[("units", sheet), ("red.ogre", "1"), ("red.limit", "30"), ("blue.ogre-2", "1")]),
    ];
    for (rules, values) in cases {
        let game = with(rules, values);
        let written = SCRIPTS.transcribe(&game.setup().scenario()).unwrap();
        let again = sandtable_interpreter::open(&written).unwrap();
        assert_eq!(chance(&again, "red"), chance(&game, "red"), "{}", written.rules.unwrap());
        for field in game.setup().fields.iter().filter(|field| field.kind != Kind::List) {
            assert_eq!(again.setup().field(&field.key).unwrap().value, field.value);
        }
    }
}

#[test]
fn the_new_words_are_still_names() {
    let rules = "roster = [1, 2]\narmy = 3\nif roster:\n    army += 1\nfor up in roster:\n    army += up\nroster.append(army)\nmeasure m = sum(roster)";
    assert_eq!(solve(&open(rules)).unwrap().measures["m"].mean, 10.0);
}
