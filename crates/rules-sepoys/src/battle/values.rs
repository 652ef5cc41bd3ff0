//! The battle's values.

use sandtable_battlefield::{
    Arm, Conduct, Conventions, Deployment, Firing, Gait, Point, Profile, Recruit, Rough,
    TerrainEffects, Turning, chosen,
};
use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{Choice, Field, Form, Measure, ValueTable};
use sandtable_words::Problem;

use super::combat::Battle;
use super::ready;
use crate::firefight;
use crate::unit::{Grade, Strength, Unit};

const TYPES: [(&str, &str); 6] = [
    ("infantry", "Infantry"),
    ("cavalry", "Cavalry"),
    ("matchlocks", "Matchlocks"),
    ("artillery", "Artillery"),
    ("rockets", "Rockets"),
    ("general", "General"),
];
const ARMS: [Arm; 6] =
    [Arm::Foot, Arm::Horse, Arm::Skirmishers, Arm::Guns, Arm::Rockets, Arm::General];

static CONVENTIONS: Conventions = Conventions {
    length: "in",
    table: (72, 48, Stated),
    damage: ["hit", "hits"],
    contest: 8,
    hold_for: 2,
    charge_at: 40,
    ready: ready::HOST,
};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let grades = [("aggressive", "Aggressive"), ("active", "Active"), ("passive", "Passive")];
    let columns = [
        Field::one_of("type", 0, &TYPES).described(
            "Type",
            "A general has a card of his own, and uses it to join a unit.",
        ),
        Field::one_of("grade", 1, &grades).described(
            "Grade",
            "Aggressive troops roll 3 dice for nerve, active 2 and passive 1. Matchlocks, artillery and rockets are always active.",
        ),
        Field::whole("bases", 4, 1..=12).described(
            "Bases",
            "The game’s units have 3 to 6. A general’s grade and bases mean nothing.",
        ),
    ];
    let deployment = Deployment::declare(form, &CONVENTIONS, &columns);
    for row in deployment.rows() {
        let is_active =
            matches!(chosen(row, "type", &ARMS), Arm::Skirmishers | Arm::Guns | Arm::Rockets);
        if is_active && chosen(row, "grade", &Grade::BEST_FIRST) != Grade::Active {
            let message =
                format!("{}: matchlocks, artillery and rockets are always active.", row.name());
            form.refuse(&format!("{}.grade", row.key), Problem::new(message));
        }
    }
    let pivots = [
        (Turning::Costs(0.0), Choice::new("start", "At the start of its action").mark(Stated)),
        (Turning::AtEnd, Choice::new("end", "At the end of it").mark(HouseRule)),
    ];
    let turning = form
        .choice("pivot", Turning::Costs(0.0), pivots)
        .label("A unit pivots")
        .help("The designer wonders whether pivoting last would make players think ahead.")
        .read();
    let effects = terrain(form);
    let profiles = profiles(form, turning);

    form.fold("Fire and rockets");
    let swerve = form
        .whole("rocket_swerve", 30, 0..=90)
        .label("A rocket swerves by (degrees)")
        .help("It rolls a d6 for each quarter of its range: this far left on 1 and right on 6, and half as far on 2 and 5.")
        .mark(Assumed)
        .read();
    let swerves = [360 - swerve, 360 - swerve / 2, 0, 0, swerve / 2, swerve].map(Point::of_degrees);
    let rockets_alarm = form
        .flag("rockets_alarm", true)
        .label("Rockets always force a test")
        .help("A unit that they come down on tests its nerve, even if it loses nothing.")
        .mark(Assumed)
        .read();
    let fire = firefight::values::fire(form, |_, _| true);
    let hits_per_base = Strength::hits_per_base(form);
    form.fold("Losses");
    let routs_at = routs_at(form);
    let fall_back = form
        .whole("retreat", 6, 0..=24)
        .label("A unit falls back (in)")
        .help("Through its friends, if need be.")
        .mark(Assumed)
        .read() as f32;
    let panic_range = form
        .whole("panic_range", 6, 0..=24)
        .label("A rout is near within (in)")
        .help("From the middle of the routers to any part of the friend.")
        .mark(Assumed)
        .read() as f32;

    let conduct = Conduct {
        terrain: effects,
        berth: 1.0,
        near: None,
        shots_heed: Default::default(),
        share_that_fire: 1.0,
        commits_reserves: false,
    };
    let (start, units) = deployment.deploy(form, conduct, |Recruit { side, row, name }| {
        let (profile, grade) =
            (chosen(row, "type", &profiles), chosen(row, "grade", &Grade::BEST_FIRST));
        let strength = Strength { bases: row.number("bases") as u32, hits_per_base };
        let wide = if profile.arm == Arm::General {
            0.0
        } else {
            profile.frontage * strength.bases as f32
        };
        let profile = Profile {
            frontage: wide.max(profile.depth),
            strength: strength.hits_to_destroy(),
            ..profile
        };
        (profile, (Unit { side: Some(side), name, grade, starts_with_general: false }, strength))
    });
    let battle = Battle { units, fire, routs_at, fall_back, panic_range, swerves, rockets_alarm };
    start.plan(form, battle, vec![Measure::turns("Turns until it is decided")])
}

fn terrain(form: &mut Form) -> TerrainEffects {
    let table = ValueTable::new("Terrain", "", "");
    let mut heeds = |key: &str, row: &str| {
        form.flag(&format!("terrain_{key}"), false)
            .label(&format!("Terrain {}", row.to_lowercase()))
            .help("The game ignores terrain, and the notes suggest these three effects. We let rough ground take off a length from a move, and cover halve the dice fired.")
            .mark(HouseRule)
            .cell(&table, [row, ""], true)
            .read()
    };
    TerrainEffects {
        blocks: heeds("blocks", "Blocks sight"),
        slows: heeds("slows", "Slows movement"),
        covers: heeds("covers", "Gives cover"),
    }
}

/// For each type, as it is with one base.
fn profiles(form: &mut Form, turning: Turning) -> [Profile; 6] {
    form.fold("Movement and range");
    let mut inches = |key, label, default, mark| {
        form.whole(key, default, 0..=4 * default)
            .label(label)
            .help("An inch is 25 yards.")
            .mark(mark)
            .read() as f32
    };
    let foot = inches("move.infantry", "Infantry move (in)", 8, Stated);
    let horse = inches("move.cavalry", "Cavalry and generals move (in)", 12, Stated);
    let guns = inches("move.artillery", "Artillery moves (in)", 4, Assumed);
    let muskets = inches("range.infantry", "Musketry reaches (in)", 8, Stated);
    let cannon = inches("range.artillery", "Artillery reaches (in)", 24, Assumed);
    let rockets = inches("range.rockets", "Rockets reach (in)", 24, Assumed);
    let rough = Rough::Costs(inches("rough_cost", "Rough ground costs (in)", 4, HouseRule));
    ARMS.map(|arm| {
        let (distance, range) = match arm {
            Arm::Foot | Arm::Skirmishers => (foot, muskets),
            Arm::Horse | Arm::General => (horse, 0.0),
            Arm::Guns => (guns, cannon),
            Arm::Rockets => (foot, rockets),
        };
        let gait = Gait { distance, turning, rough, passes_friends: false };
        Profile {
            arm,
            frontage: 1.0,
            depth: 1.8,
            gait,
            range,
            firing: Firing::Standing,
            strength: 0,
        }
    })
}

/// From the worst grade to the best.
fn routs_at(form: &mut Form) -> [u32; 3] {
    let (table, mut routs_at) =
        (ValueTable::new("A unit that gives way routs", "Once it has lost (%)", ""), [0; 3]);
    for (grade, default) in Grade::BEST_FIRST.into_iter().zip([50, 25, 0]) {
        routs_at[grade as usize] = form
            .whole(&format!("rout_at.{}", grade.key()), default, 0..=100)
            .label(&format!("Losses from which it routs: {}", grade.key()))
            .help("A unit that gives way falls back, unless it has taken this percentage of the hits that would destroy it.")
            .mark(Assumed)
            .cell(&table, [grade.label(), ""], true)
            .read();
    }
    routs_at
}
