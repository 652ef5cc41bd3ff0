//! The battle's values.

use sandtable_battlefield::{
    Arm, Conduct, Conventions, Deployment, Firing, Gait, Profile, Recruit, Rough, TerrainEffects,
    Turning, chosen,
};
use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Reported, Stated};
use sandtable_scenario::{Field, Form, Measure, ValueTable};

use super::ready;
use super::rules::{Advantage, Battle};
use crate::unit::{Size, Troops, Unit};
use crate::volley::rules::Fire;
use crate::{melee, volley};

static CONVENTIONS: Conventions = Conventions {
    length: "cm",
    table: (180, 120, Assumed),
    damage: ["DP", "DP"],
    contest: 12,
    hold_for: 3,
    charge_at: 60,
    ready: ready::MEETING,
};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let columns = [
        Field::one_of("type", 0, &Troops::ALL.map(Troops::words))
            .described("Type", "It sets the unit’s move, its range and its roll to hit."),
        Field::one_of("size", 0, &Size::ALL.map(Size::words)).described("Size", Size::HELP),
        Field::whole("rout_at", 4, 1..=8).described(
            "Routs at",
            "The DP that rout it. The rules say 4, and other numbers stand in for grades.",
        ),
    ];
    let deployment = Deployment::declare(form, &CONVENTIONS, &columns);
    let present = Vec::from_iter(deployment.rows().map(|row| chosen(row, "type", &Troops::ALL)));
    let melee = melee::values::melee(form, "Melee");
    let fire = volley::values::fire(form, &present);

    form.fold("Melee");
    let advantages = advantages(form);
    let near = form
        .whole("near", 10, 0..=50)
        .label("Friends are near within (cm)")
        .help("From the point of contact to any part of the friend.")
        .mark(Reported)
        .read() as f32;
    let retreat = form.whole("retreat", 10, 0..=40).label("The loser retreats (cm)").help("Straight away from the winner. We let it stop at the table’s edge, or at ground that it cannot enter.").mark(Stated).read() as f32;
    form.fold("Movement and range");
    let first = deployment.first(form, "First to move");
    let profiles = profiles(form, &present, &fire);
    let all_move_and_fire = form
        .flag("move_and_fire", false)
        .label("Any unit may move and fire")
        .help("The review gives this only to light infantry, so we take it that others do one or the other.")
        .mark(Assumed)
        .read();

    let conduct = Conduct {
        terrain: TerrainEffects::ALL,
        berth: retreat,
        near: Some(near),
        shots_heed: Default::default(),
        share_that_fire: 1.0,
        commits_reserves: true,
    };
    let (start, units) = deployment.deploy(form, conduct, |Recruit { side, row, name }| {
        let troops = chosen(row, "type", &Troops::ALL);
        let unit = Unit { side: Some(side), name, size: chosen(row, "size", &Size::ALL) };
        let firing = match troops {
            Troops::LightInfantry => Firing::BeforeOrAfterMoving,
            _ if all_move_and_fire => Firing::AfterMoving,
            _ => Firing::Standing,
        };
        (
            Profile { firing, strength: row.number("rout_at") as u32, ..profiles[troops as usize] },
            (unit, troops),
        )
    });
    let battle = Battle { units, first, fire, melee, advantages, retreat };
    start.plan(form, battle, vec![Measure::turns("Turns until it is decided")])
}

fn advantages(form: &mut Form) -> Vec<Advantage> {
    use Advantage::{Cover, Flank, MoreFriends, MountedOnLights, OnGunners, Weight};
    let table = ValueTable::new("Advantages in melee", "", "");
    let marks = [
        (MoreFriends, Stated),
        (MountedOnLights, Stated),
        (Flank, Assumed),
        (Cover, Assumed),
        (Weight, Assumed),
        (OnGunners, Assumed),
    ];
    let is_in_play = |&(advantage, mark): &(Advantage, _)| {
        let (key, label) = advantage.words();
        form.flag(&format!("advantage.{key}"), true)
            .label(&format!("Advantage: {}", label.to_lowercase()))
            .help("The review names two advantages, and says that there are others.")
            .mark(mark)
            .cell(&table, [label, ""], true)
            .read()
    };
    marks.into_iter().filter(is_in_play).map(|(advantage, _)| advantage).collect()
}

/// For each type of troops.
fn profiles(form: &mut Form, present: &[Troops], fire: &Fire) -> [Profile; 6] {
    let mut by_type = |key: &str, title: &str, help: &str, most: u32, defaults: [u32; 6]| {
        let table = ValueTable::new(title, "Troops", "");
        Troops::ALL.map(|troops| {
            let is_reported =
                key == "move" && matches!(troops, Troops::CloseOrder | Troops::LightInfantry);
            form.whole(&format!("{key}.{}", troops.key()), defaults[troops as usize], 0..=most)
                .label(&format!("{title}: {}", troops.label().to_lowercase()))
                .help(help)
                .mark(if is_reported { Reported } else { Assumed })
                .cell(&table, [troops.label(), ""], present.contains(&troops))
                .read() as f32
        })
    };
    let moves = by_type(
        "move",
        "Move (cm)",
        "The review says that each type has its rate, but gives none.",
        60,
        [10, 10, 20, 25, 20, 10],
    );
    let ranges = by_type(
        "range",
        "Range (cm)",
        "The review gives no ranges. A type fires only if it also has a roll to hit.",
        150,
        [12, 16, 10, 10, 10, 50],
    );
    let turn = form
        .whole("turn_cost", 5, 0..=30)
        .label("A turn costs (cm)")
        .help("Light infantry and light cavalry turn for free.")
        .mark(Reported)
        .read() as f32;
    let rough = form.whole("rough_cost", 5, 0..=30).label("Rough ground costs (cm)").help("Close-order infantry lose this, and we take it that artillery does too. Cavalry cannot enter.").mark(Reported).read() as f32;
    let frontage = form
        .whole("frontage", 10, 4..=16)
        .label("Frontage of every unit (cm)")
        .help("The rules suggest 6 to 12.")
        .mark(Stated)
        .read() as f32;
    Troops::ALL.map(|troops| {
        let (arm, rough) = match troops {
            Troops::CloseOrder => (Arm::Foot, Rough::Costs(rough)),
            Troops::LightInfantry => (Arm::Skirmishers, Rough::Costs(0.0)),
            Troops::Artillery => (Arm::Guns, Rough::Costs(rough)),
            _ => (Arm::Horse, Rough::Barred),
        };
        let is_light = matches!(troops, Troops::LightInfantry | Troops::LightCavalry);
        let turning = if is_light { Turning::Free } else { Turning::Costs(turn) };
        let passes_friends = troops == Troops::LightInfantry;
        let gait = Gait { distance: moves[troops as usize], turning, rough, passes_friends };
        let range = if fire.can_fire(troops) { ranges[troops as usize] } else { 0.0 };
        Profile {
            arm,
            frontage,
            depth: frontage * 0.4,
            gait,
            range,
            firing: Firing::Standing,
            strength: 0,
        }
    })
}
