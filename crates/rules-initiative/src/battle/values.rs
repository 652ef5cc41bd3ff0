//! The battle's values and its own measures.

use sandtable_battlefield::{
    Arm, Conduct, Conventions, Deployment, Firing, Gait, Profile, Recruit, Rough, TerrainEffects,
    Turning, chosen,
};
use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{Choice, Field, Form, Measure};
use sandtable_words::Noun;

use super::combat::{Battle, Bounds};
use super::ready;
use crate::poh::Poh;
use crate::{bound, melee};

const TYPES: [(&str, &str); 3] =
    [("battalion", "Battalion"), ("cavalry", "Cavalry"), ("battery", "Battery")];

static CONVENTIONS: Conventions = Conventions {
    length: "in",
    table: (72, 48, Assumed),
    damage: ["marker", "markers"],
    contest: 3,
    hold_for: 6,
    charge_at: 60,
    ready: ready::TOWNS,
};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let columns = [
        Field::one_of("type", 0, &TYPES).described(
            "Type",
            "Cavalry do not fire, and may move in the enemy’s bound.",
        ),
        Field::whole("stands", 4, 1..=10).described(
            "Stands",
            "The article’s battalions have 3 to 6. Each adds to the chance to hit (POH), the melee score and the markers that the unit can bear.",
        ),
    ];
    let deployment = Deployment::declare(form, &CONVENTIONS, &columns);
    let sequences = [
        (Bounds::Initiative, Choice::new("initiative", "A side that hits goes on").mark(Stated)),
        (Bounds::Alternate, Choice::new("alternate", "Plain alternate turns").mark(HouseRule)),
    ];
    let bounds = form
        .choice("sequence", Bounds::Initiative, sequences)
        .label("Sequence of play")
        .help("In plain turns each side moves, fires with every unit and fights. There is no reaction and no defensive fire.")
        .read();

    form.fold("The bound");
    let first = deployment.first(form, "First to be active");
    let defensive_shots = form
        .whole("defensive_fire", 2, 0..=20)
        .label("Units that fire in defence")
        .help("The other side fires this many, before the active side does.")
        .mark(Stated)
        .read();
    let test = bound::values::test(form);
    let poh = Poh::declare(form);
    let battery_poh = bound::values::battery_poh(form);

    form.fold("Melee and losses");
    let melee = melee::values::melee(form, "Melee and losses");
    let mut assumed = |key, default, range, label, help| {
        form.whole(key, default, range).label(label).help(help).mark(Assumed).read()
    };
    let cavalry_bonus = assumed(
        "cavalry_bonus",
        2,
        0..=10,
        "Extra stands for cavalry",
        "Cavalry multiply their d10 as if they had this many more.",
    );
    let battery_stands = assumed(
        "battery_stands",
        1,
        1..=10,
        "A battery fights as (stands)",
        "A battery that loses a melee is overrun.",
    );
    let loser_markers = assumed(
        "loser_markers",
        1,
        0..=10,
        "Markers for losing a melee",
        "The article does not say what becomes of the loser.",
    );
    let markers_a_stand = assumed(
        "markers_per_stand",
        1,
        1..=5,
        "Markers a stand that break a unit",
        "A unit keeps its stands until it has this many markers for each, and then breaks.",
    );
    let retreat = form
        .whole("retreat", 6, 0..=24)
        .label("The loser falls back (in)")
        .help("Through its friends, if need be.")
        .mark(Assumed)
        .read() as f32;

    let profiles = profiles(form);
    // Only a few fire in defence, and the active side stops at its first miss.
    let share_that_fire = if bounds == Bounds::Initiative { 0.5 } else { 1.0 };
    let conduct = Conduct {
        terrain: TerrainEffects::ALL,
        berth: 1.0,
        near: None,
        shots_heed: Default::default(),
        share_that_fire,
        commits_reserves: true,
    };
    let (start, stands) = deployment.deploy(form, conduct, |Recruit { row, .. }| {
        let (profile, stands) = (chosen(row, "type", &profiles), row.number("stands") as u32);
        let frontage = (profile.frontage * stands as f32).max(profile.depth);
        (Profile { frontage, strength: stands * markers_a_stand, ..profile }, stands)
    });
    let mut battle = Battle {
        stands,
        firers: Default::default(),
        first,
        bounds,
        test,
        defensive_shots,
        poh,
        battery_poh,
        melee,
        cavalry_bonus,
        battery_stands,
        loser_markers,
        retreat,
    };
    battle.rank_firers(&start);
    let bounds = Noun::new("bound", "bounds");
    let measures = vec![
        Measure::new(Measure::TURNS, "Bounds until it is decided", bounds.clone()),
        Measure::new("longest_run", "Longest run of bounds by one side", bounds),
    ];
    start.plan(form, battle, measures)
}

/// For each type, as it is with one stand.
fn profiles(form: &mut Form) -> [Profile; 3] {
    form.fold("Movement and range");
    let mut inches = |key, label, default| {
        form.whole(key, default, 0..=5 * default)
            .label(label)
            .help("The article gives no distances.")
            .mark(Assumed)
            .read() as f32
    };
    let moves = [
        inches("move.battalion", "A battalion moves (in)", 6),
        inches("move.cavalry", "Cavalry move (in)", 10),
        inches("move.battery", "A battery moves (in)", 4),
    ];
    let ranges = [
        inches("range.battalion", "A battalion’s range (in)", 6),
        0.0,
        inches("range.battery", "A battery’s range (in)", 20),
    ];
    let slowed = Rough::Costs(inches("rough_cost", "Rough ground costs (in)", 2));
    let arms = [(Arm::Foot, slowed), (Arm::Horse, Rough::Barred), (Arm::Guns, slowed)];
    std::array::from_fn(|at| {
        let (arm, rough) = arms[at];
        let gait = Gait {
            distance: moves[at],
            turning: Turning::Costs(0.0),
            rough,
            passes_friends: false,
        };
        Profile {
            arm,
            frontage: 0.8,
            depth: 1.6,
            gait,
            range: ranges[at],
            firing: Firing::AfterMoving,
            strength: 0,
        }
    })
}
