//! Prices, against Lanchester's laws.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_engine::Game;
use sandtable_scenario::Study;
use sandtable_studies::{Basis, Priced, Prices};

use crate::{ARMIES, SKIRMISH, script, study_run};

fn priced(game: &Game) -> Priced {
    let plan = Prices::new(game.setup(), &Study::default()).unwrap();
    plan.finding(&study_run(&plan, false))
}

fn fair(found: &Priced) -> Vec<f64> {
    found.prices.iter().map(|price| price.fair.unwrap()).collect()
}

/// The rules of `SKIRMISH`, with only the front model of each side fighting.
fn one_pair_at_a_time() -> String {
    SKIRMISH.replace("count(standing(firer) * firer.attacks,", "count(firer.attacks,")
}

/// A roster, and each row's hitting power times the hits that it takes to kill.
fn random_roster(seed: u64, rows: usize) -> (String, Vec<f64>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut between = |low: u32, high: u32| low + rng.next_u32() % (high - low + 1);
    let (mut sheet, mut strengths) =
        ("name,points,attacks,hit on,wounds,save\n".to_owned(), vec![]);
    for row in 0..rows {
        let [attacks, hit_on, wounds, save] =
            [(1, 3), (3, 6), (1, 3), (4, 7)].map(|(low, high)| between(low, high));
        sheet += &format!("U{row},{},{attacks},{hit_on},{wounds},{save}\n", between(5, 40));
        strengths.push(f64::from(attacks * (7 - hit_on) * wounds) / f64::from(save - 1));
    }
    (sheet, strengths)
}

/// `ROSTERS=200` tries more.
fn holds_to_the_law(rules: &str, power: f64) {
    let rosters = std::env::var("ROSTERS").map_or(3, |count| count.parse().unwrap());
    let mut worst = 0f64;
    for seed in 0..rosters {
        let (sheet, strengths) = random_roster(seed, 3 + seed as usize % 7);
        let found = priced(&script(rules, &[("units", &sheet)]));
        let mean = |all: &mut dyn Iterator<Item = f64>| {
            (all.map(f64::ln).sum::<f64>() / strengths.len() as f64).exp()
        };
        let scale = mean(&mut found.prices.iter().map(|it| it.now.unwrap()))
            / mean(&mut strengths.iter().map(|it| it.powf(power)));
        for (price, strength) in found.prices.iter().zip(&strengths) {
            let (fair, law) = (price.fair.unwrap(), scale * strength.powf(power));
            assert!(
                (fair / law - 1.0).abs() < 0.08,
                "{} is {fair}, not {law}, in\n{sheet}",
                price.name
            );
            assert!(price.low.unwrap() <= fair && fair <= price.high.unwrap());
            worst = worst.max((fair / law - 1.0).abs());
        }
        assert!(found.counters.is_empty(), "{:?} in\n{sheet}", found.sentences());
    }
    println!("The worst price is out by {worst:.3}.");
}

#[test]
fn where_everyone_shoots_a_price_goes_as_the_root_of_strength() {
    holds_to_the_law(SKIRMISH, 0.5);
}

#[test]
fn rules_that_make_all_units_alike_name_no_bargain() {
    let sheet = "name,points,attacks,hit on,wounds,save\nCheap,5,1,4,1,6\nDear,40,1,4,1,6";
    let said = priced(&script(SKIRMISH, &[("units", sheet)])).sentences();
    assert!(said[0].starts_with("These rules make every unit worth the same"), "{said:?}");
}

#[test]
fn where_one_pair_fights_a_price_goes_as_strength() {
    holds_to_the_law(&one_pair_at_a_time(), 1.0);
}

#[test]
fn a_ring_has_all_three_counters() {
    let rules = SKIRMISH.replace(
        "d6 >= firer.hit_on and",
        "d6 + (target.name in firer.traits) >= firer.hit_on and",
    );
    let sheet = "name,attacks,hit on,wounds,save,traits\nPikes,1,4,1,7,Knights\nKnights,2,4,2,7,Archers\nArchers,1,4,1,5,Pikes";
    let found = priced(&script(&rules, &[("units", sheet)]));
    let mut counters = Vec::from_iter(found.counters.iter().map(|it| (&*it.winner, &*it.loser)));
    counters.sort_unstable();
    assert_eq!(counters, [("archers", "pikes"), ("knights", "archers"), ("pikes", "knights")]);
    assert!((fair(&found).iter().product::<f64>() - 1000.0).abs() < 1e-6);
    // Its chance is that of a fight at equal cost, which is about 2 to 1 here.
    let fight = script(
        &rules,
        &[
            ("units", sheet),
            ("red", "pikes"),
            ("red.models", "16"),
            ("blue", "knights"),
            ("blue.models", "8"),
        ],
    );
    let chance = |key: &str| fight.solve().finish().unwrap().outcomes[key].p;
    let counter = found.counters.iter().find(|it| it.winner == "pikes").unwrap();
    assert!(
        (counter.p - chance("red") / (chance("red") + chance("blue"))).abs() < 0.06,
        "{}",
        counter.p
    );
}

#[test]
fn a_pair_with_no_even_ratio_is_named_and_left_out() {
    let rules = SKIRMISH.replace(
        "d6 >= firer.hit_on and",
        "firer.name not in target.traits and d6 >= firer.hit_on and",
    );
    let sheet = "name,attacks,hit on,wounds,save,traits\nLevy,1,4,1,7,\nGuard,4,4,1,7,\nGhost,1,4,1,7,Levy\nGod,1,4,1,7,\"Levy,Guard,Ghost\"";
    let found = priced(&script(
        &rules,
        &[("units", sheet), ("red.models", "6"), ("blue.models", "6"), ("runs", "300")],
    ));
    let gaps = found
        .pairs
        .iter()
        .filter(|pair| pair.ratio.is_none())
        .map(|pair| format!("{} {}", pair.a, pair.b));
    assert_eq!(Vec::from_iter(gaps), ["levy ghost", "levy god", "guard god", "ghost god"]);
    let [levy, guard, ghost, god] = [0, 1, 2, 3].map(|at| found.prices[at].fair);
    assert!(
        god.is_none()
            && (levy.unwrap() / ghost.unwrap() - 1.0).abs() < 0.05
            && guard.unwrap() > 1.8 * levy.unwrap()
    );
    let told = found.sentences().concat();
    assert!(told.contains("Levy against Ghost") && told.contains("no price for God"), "{told}");
}

#[test]
fn the_first_strike_is_averaged_away_and_small_fights_are_exact() {
    let rules = SKIRMISH.replace("+= by_blue", "+= volley(blue, red) if standing(blue) > 0 else 0");
    let sheet = "name,points,attacks,hit on,wounds,save\nOne,4,1,3,1,7\nOther,9,1,3,1,7";
    let found =
        priced(&script(&rules, &[("units", sheet), ("red.models", "5"), ("blue.models", "5")]));
    assert_eq!(found.method, Basis::Exact);
    assert!(fair(&found).iter().all(|price| (price - 6.0).abs() < 1e-6), "{:?}", fair(&found));
    assert_eq!(
        Vec::from_iter(
            ["units.one.points", "units.other.points"].map(|key| found.applied[key].to_string())
        ),
        ["6", "6"]
    );
}

#[test]
fn a_step_of_a_column_is_valued_where_the_roster_can_tell() {
    let rows = (0..9).map(|nth| format!("U{nth},{},4,{},7\n", 1 + nth % 2, 1 + nth / 2 % 2));
    let sheet = "name,attacks,hit on,wounds,save\n".to_owned() + &String::from_iter(rows);
    let found = priced(&script(SKIRMISH, &[("units", &sheet), ("runs", "400")]));
    assert_eq!(Vec::from_iter(found.worths.iter().map(|it| &*it.column)), ["attacks", "wounds"]);
    assert!(found.worths.iter().all(|it| (it.factor - 2f64.sqrt()).abs() < 0.06));
    assert!(found.applied["units"].to_string().starts_with("name,points,attacks"));
    assert!(
        priced(&script(SKIRMISH, &[("red.models", "3"), ("blue.models", "3")])).worths.is_empty()
    );
}

#[test]
fn armies_are_priced_by_their_copies_whatever_their_caps() {
    let [levy, spearmen, ogre] =
        fair(&priced(&script(ARMIES, &[("runs", "300"), ("red.limit", "1")])))[..]
    else {
        panic!()
    };
    assert!((spearmen / levy / 6f64.sqrt() - 1.0).abs() < 0.08 && ogre > spearmen);
}

#[test]
fn what_it_needs_is_named() {
    let refusal = |rules: &str, values: &[(&str, &str)]| {
        Prices::new(script(rules, values).setup(), &Study::default()).err().unwrap().message
    };
    assert!(refusal("measure m = d6", &[]).contains("two sides come from one roster"));
    assert!(refusal(&SKIRMISH.replace("hurt = 0", "input hurt = 0"), &[]).contains("Which input"));
    assert!(
        refusal(&SKIRMISH.replace("input models = 12 in 1..200", "models = 12"), &[])
            .contains("how many fight")
    );
    assert!(
        refusal(&SKIRMISH.replace("end \"red\"", "end \"won\""), &[])
            .contains("when each side wins")
    );
    assert!(refusal(SKIRMISH, &[("units", &random_roster(1, 25).0)]).contains("up to 24"));
}
