//! The form of a script's battle, and the table that it sets out.

use std::sync::Arc;

use sandtable_battlefield::{
    Arm, Conduct, Conventions, Deployment, Firing, Gait, Muster, Profile, Ready, Recruit, Rough,
    ShotsHeed, TerrainEffects, Turning, battle_line,
};
use sandtable_compiler::{Mode, Values};
use sandtable_engine::{Fault, Plan, bots_dice};
use sandtable_language::Script;
use sandtable_language::battle::{self, Army, Call, Sequence, TroopType};
use sandtable_language::checked::Row;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Choice, Field, Force, Form, Kind, List, Measure, Side};
use sandtable_words::{Problem, csv, number, quoted};

use super::combat::Battle;
use super::troops::{Cast, Troops};
use crate::play::Lazy;

/// A battle reports the damage done by each row, so it must stay a number that can be charted.
const MOST_STRENGTH: i64 = 10_000;

pub(crate) fn plan(script: &Arc<Script>, values: &Arc<Values>, form: &mut Form) -> Plan {
    let checked = &script.checked;
    let Some(battle) = &checked.battle else { unreachable!("only a battle is planned here") };
    let (roster, [width, depth]) = (&checked.rosters[battle.roster], battle.table);
    let rows = &checked.rows[roster.rows.clone()];
    form.unfold();
    let (sequence, fires_on_the_move) = sequence(form, battle.sequence);
    let frontage = (depth as f32 / 12.0).round().max(1.0);
    let profiles =
        Vec::from_iter(battle.types.iter().map(|it| profile(it, frontage, fires_on_the_move)));
    let lists = Side::BOTH
        .map(|side| first_list(&battle.armies[side as usize], side, rows, &profiles, battle.table));
    let names = [0, 1].map(|at| battle.armies[at].label.as_str());
    let conventions = Conventions {
        length: &scale(form, battle),
        table: (width, depth, Stated),
        damage: ["loss", "losses"],
        contest: frontage as u32,
        hold_for: 3,
        charge_at: 55,
        ready: Ready {
            names,
            armies: lists.each_ref().map(String::as_str),
            terrain: "name,type\n",
        },
    };
    let types = Kind::Choice(rows.iter().map(|row| Choice::new(&*row.id, &row.label)).collect());
    let columns = [Field::new("type", types, rows[0].id.as_str().into())
        .described("Type", "Its row of the roster.")];
    let deployment = Deployment::declare(form, &conventions, &columns);
    form.fold("Commanders");
    let first = deployment.first(form, "First to act");
    Side::BOTH.into_iter().for_each(|side| check_cost(form, battle, side, &deployment));

    let of_side = |side| {
        deployment
            .army(side)
            .iter()
            .flat_map(|row| vec![row.choice("type"); row.number(List::COPIES) as usize])
    };
    let (types, in_army_a) =
        (Vec::from_iter(Side::BOTH.into_iter().flat_map(of_side)), of_side(Side::A).count());
    let cast = |mode, names: &Arc<[String]>| Cast {
        program: Lazy::new(script, values, mode),
        is_told: mode == Mode::Replay,
        rows: types.iter().map(|row| roster.rows.start + row).collect(),
        names: names.clone(),
        in_army_a,
    };
    let mut rolled = cast(Mode::Batch, &types.iter().map(|row| rows[*row].label.clone()).collect());
    // A fault here is met again in the first trial, which tells of it.
    let strengths = strengths(&rolled).unwrap_or_else(|_| vec![1; types.len()]);
    if let Some((row, strength)) =
        types.iter().zip(&strengths).find(|(_, it)| !(1..=MOST_STRENGTH).contains(it))
    {
        let message =
            format!("{} starts with a strength of {strength}.", quoted(&rows[*row].label));
        form.refuse(
            &roster.list.key,
            Problem::new(message).hint("`strength` must give a fresh unit from 1 to 10,000."),
        );
    }
    let reads = |field: &str| checked.fields.get(field).is_some_and(|it| it.is_read);
    let conduct = Conduct {
        terrain: TerrainEffects { covers: reads("cover"), ..TerrainEffects::ALL },
        berth: frontage / 4.0,
        near: reads("supports").then_some(1.5 * frontage),
        shots_heed: ShotsHeed { range: true, flank: reads("flank"), moves: reads("moved") },
        share_that_fire: 1.0,
        commits_reserves: true,
    };
    let mut strengths = strengths.into_iter().map(|it| it.clamp(1, MOST_STRENGTH) as u32);
    let (start, names) = deployment.deploy(form, conduct, |Recruit { row, name, .. }| {
        (Profile { strength: strengths.next().unwrap_or(1), ..profiles[row.choice("type")] }, name)
    });
    rolled.names = names.into();
    let told = Some(cast(Mode::Replay, &rolled.names));
    let rules = Battle { script: script.clone(), cast: rolled, told, sequence, first };
    start.plan(form, rules, vec![Measure::turns("Turns until it is decided")])
}

fn sequence(form: &mut Form, default: Sequence) -> (Sequence, bool) {
    let sequences = [
        (Sequence::Turns, Choice::new("turns", "A side at a time")),
        (Sequence::Units, Choice::new("units", "A unit each in turn")),
        (Sequence::Cards, Choice::new("cards", "At random, by cards")),
    ];
    let sequence = form
        .choice("sequence", default, sequences)
        .label("Sequence of play")
        .help("Every unit has one go in each turn. This is the order in which they have it.")
        .read();
    let fires_on_the_move = form
        .flag("move_and_fire", true)
        .label("Foot and horse may move and fire")
        .help("Such a shot has shot.moved. Guns do one or the other.")
        .mark(Assumed)
        .read();
    (sequence, fires_on_the_move)
}

fn scale(form: &mut Form, battle: &battle::Battle) -> String {
    let others = ["in", "cm"].into_iter().filter(|it| *it != battle.scale);
    let all = [battle.scale.as_str()].into_iter().chain(others).map(|it| Choice::new(it, it));
    let field = Field::new("scale", Kind::Choice(all.collect()), battle.scale.as_str().into());
    let field =
        field.described("Lengths are in", "It names the lengths, and changes none of them.");
    form.value(Field { fold: Some("Table".to_owned()), ..field }).to_string()
}

fn profile(troops: &TroopType, frontage: f32, fires_on_the_move: bool) -> Profile {
    let TroopType { arm, stride, range, width, depth, .. } = *troops;
    let frontage = width.unwrap_or(frontage);
    let rough = if arm == Arm::Horse { Rough::Barred } else { Rough::Costs(stride / 2.0) };
    let gait =
        Gait { distance: stride, turning: Turning::Costs(0.0), rough, passes_friends: false };
    let firing = if fires_on_the_move && arm != Arm::Guns && range > 0.0 {
        Firing::AfterMoving
    } else {
        Firing::Standing
    };
    Profile {
        arm,
        frontage,
        depth: depth.unwrap_or(0.4 * frontage),
        gait,
        range,
        firing,
        strength: 1,
    }
}

/// As CSV.
fn first_list(
    army: &Army,
    side: Side,
    rows: &[Row],
    profiles: &[Profile],
    table: [u32; 2],
) -> String {
    let lines = &army.lines;
    let musters = Vec::from_iter(
        lines.iter().map(|&(row, copies)| Muster { profile: profiles[row], copies }),
    );
    let places = battle_line(&musters, side, table.map(|it| it as f32));
    let line = |(&(row, copies), [x, y]): (&(usize, u32), [f32; 2])| {
        format!("{},{},{copies},{x},{y}\n", csv::cell(&rows[row].label), rows[row].id)
    };
    "name,type,copies,x,y\n".to_owned() + &String::from_iter(lines.iter().zip(places).map(line))
}

fn check_cost(form: &mut Form, battle: &battle::Battle, side: Side, deployment: &Deployment) {
    let Some(limit) = battle.armies[side as usize].limit else { return };
    form.unfold();
    let limit = form
        .whole(&side.key(Force::LIMIT), limit, 1..=1_000_000_000)
        .label("Limit on points")
        .help("The most that the army may cost.")
        .read();
    let each = deployment.army(side).iter().map(|row| {
        row.number(List::COPIES) * battle.types[row.choice("type")].points.unwrap_or(0.0)
    });
    let cost = each.sum::<f64>();
    if !Force::affords(limit.into(), cost) {
        let message = format!(
            "{} costs {} points, over its limit of {limit}.",
            deployment.names[side],
            number(cost)
        );
        form.refuse(&side.key("army"), Problem::new(message));
    }
}

/// Each unit's, as a battle begins.
fn strengths(cast: &Cast) -> Result<Vec<i64>, Fault> {
    let (mut troops, dice) = (Troops::new(cast), &mut bots_dice(0));
    troops.set_up(cast, dice)?;
    (0..cast.rows.len()).map(|id| troops.call(cast, Call::Strength, [id; 2], &[], dice)).collect()
}
