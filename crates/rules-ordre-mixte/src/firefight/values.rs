//! The firefight's values, outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{Choice, Form, Measure, Outcome, Side, Tone};
use sandtable_words::Noun;

use super::battalion::Battalion;
use super::rules::{FULL_STRENGTH, Firefight, First, MoraleCheck, firing_value, volley_table};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let french = unit(form, Side::A, "French line", 45, 50);
    let russian = unit(form, Side::B, "Russian line", 42, 47);
    let range_bonus = form
        .choice("range", 0, [(0, yards(150)), (10, yards(100)), (20, yards(50))])
        .label("Range")
        .help("Both sides add 10 to their firing value at 100 yards, and 20 at 50.")
        .mark(Stated)
        .read();

    form.fold("House rules");
    let first = form
        .choice(
            "first",
            First::A,
            [
                (First::A, Choice::new("a", &french.name).mark(Stated)),
                (First::B, Choice::new("b", &russian.name).mark(HouseRule)),
                (First::Random, Choice::new("random", "Toss a coin once").mark(HouseRule)),
                (First::Together, Choice::new("together", "Both at once").mark(HouseRule)),
            ],
        )
        .label("Who fires first")
        .help("A unit that breaks does not fire back, so the order matters.")
        .read();
    let morale_check = form
        .choice(
            "morale_check",
            MoraleCheck::Always,
            [
                (MoraleCheck::Always, Choice::new("always", "After every volley").mark(Stated)),
                (MoraleCheck::OnHit, Choice::new("on-hit", "Only when hit").mark(HouseRule)),
            ],
        )
        .label("Morale tests")
        .help("As written, a unit past its cohesion tests even after a volley that missed.")
        .read();
    let margin = form
        .whole("margin_per_hit", 10, 1..=100)
        .label("Margin per hit")
        .help("A volley scores a hit for each full margin by which the roll is under the firing value.")
        .mark(Stated)
        .read();
    let turn_limit = form.turn_limit();

    let [a, b] = [french, russian].map(|unit| unit.deploy(form, range_bonus, margin));
    let outcomes = [
        Outcome::win(a.side, &a.name),
        Outcome::win(b.side, &b.name),
        Outcome::new("both", "Both break", Tone::Level),
    ];
    let measures = [
        Measure::turns("Turns until a unit breaks"),
        Measure::new("minutes", "Time in the game", Noun::new("minute", "minutes")).uncharted(),
        hits_on(&a),
        hits_on(&b),
    ];
    Plan::solvable(Firefight { a, b, first, morale_check }, Noun::new("fight", "fights"))
        .outcomes(outcomes)
        .measures(measures)
        .turn_limit(turn_limit)
        .log("what the forum thread’s script prints")
        .script(include_str!("script.rules"))
}

fn yards(range: u32) -> Choice {
    Choice::new(range, format!("{range} yards"))
}

fn hits_on(unit: &Battalion) -> Measure {
    let label = format!("Hits on {}", unit.name);
    Measure::new(&unit.side.key("hits"), &label, Noun::new("hit", "hits")).side(unit.side)
}

/// A battalion as its roster gives it.
struct Unit {
    side: Side,
    name: String,
    ce: u32,
    mr: u32,
    cl: u32,
    men: u32,
    hits: u32,
}

fn unit(form: &mut Form, side: Side, name: &str, ce: u32, mr: u32) -> Unit {
    let name = form.name(side, name);
    let ce = form
        .whole(&side.key("ce"), ce, 1..=100)
        .label("Firing (CE)")
        .help("How well the unit shoots at full strength. The further a d100 comes under it, the more hits.")
        .mark(Stated)
        .read();
    let mr = form
        .whole(&side.key("mr"), mr, 1..=100)
        .label("Morale (MR)")
        .help("A unit that tests morale holds on a d100 of this or less.")
        .mark(Stated)
        .read();
    let cl = form
        .whole(&side.key("cl"), 5, 1..=10)
        .label("Cohesion (CL)")
        .help("With more hits than this a unit tests morale. With double it breaks outright.")
        .mark(Stated)
        .read();

    form.fold("Strength and losses");
    let men = form
        .whole(&side.key("men"), FULL_STRENGTH, 1..=FULL_STRENGTH)
        .label("Men")
        .help("CE applies in full at 1,000 men, and falls in step with the men missing.")
        .mark(Stated)
        .read();
    let hits = form
        .whole(&side.key("hits"), 0, 0..=2 * cl - 1)
        .dependent()
        .label("Hits already taken")
        .help("For a unit that comes to the fight worn. It must be under double its cohesion.")
        .mark(Assumed)
        .read();
    form.unfold();
    Unit { side, name, ce, mr, cl, men, hits }
}

impl Unit {
    fn deploy(self, form: &mut Form, range_bonus: u32, margin_per_hit: u32) -> Battalion {
        let Self { side, name, ce, mr, cl, men, hits } = self;
        let firing_value = firing_value(ce, men, range_bonus);
        form.derive(&side.key("firing_value"), "Firing value", Some(side), firing_value.into());
        let volley = volley_table(firing_value, margin_per_hit);
        Battalion {
            side,
            name,
            firing_value,
            volley,
            morale: mr,
            cohesion: cl,
            starting_hits: hits,
        }
    }
}
