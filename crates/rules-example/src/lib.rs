//! Escalade, the worked example of docs/adding-a-ruleset.md. It is tested, but not in the catalog.

use sandtable_engine::{D6, Dice, Experiment, Fault, Library, Measures, Plan, Rules, Step};
use sandtable_report::Event;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Quantity::Chance;
use sandtable_scenario::{About, Form, Measure, Outcome, Preset, Rule, Ruleset, Tone};
use sandtable_words::Noun;

struct Storm {
    stormers: u32,
    ladder_on: u32,
}

const TAKEN: Step = Step::End(0);
const HELD: Step = Step::End(1);

impl Rules for Storm {
    /// The stormers who are left.
    type State = u32;

    fn start(&self) -> u32 {
        self.stormers
    }

    /// Each stormer rolls to climb. If none gets up, the defenders shoot one down.
    fn step(&self, left: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        let up = dice.successes(*left, D6, self.ladder_on);
        dice.tell(|| Event::new("climb", format!("{up} of {left} get up the ladders.")));
        if up > 0 {
            return Ok(TAKEN);
        }
        *left -= 1;
        Ok(if *left == 0 { HELD } else { Step::NextTurn })
    }

    fn measure(&self, left: &u32, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        into.record(self.stormers - left);
        Ok(())
    }
}

fn plan(form: &mut Form) -> Plan {
    let stormers = form
        .whole("stormers", 3, 1..=12)
        .label("Stormers")
        .help("Each rolls one die a turn.")
        .mark(Stated)
        .read();
    let ladder_on = form
        .whole("ladder_on", 6, 2..=6)
        .label("A stormer gets up on")
        .help("One die that shows this or more takes the wall.")
        .mark(Assumed)
        .read();
    Plan::solvable(Storm { stormers, ladder_on }, Noun::new("assault", "assaults"))
        .outcomes([
            Outcome::new("taken", "The wall is taken", Tone::Success),
            Outcome::new("held", "The wall holds", Tone::Nothing),
        ])
        .measures([
            Measure::turns("Turns of climbing"),
            Measure::new("losses", "Stormers lost", Noun::new("stormer", "stormers")),
        ])
        .turn_limit(form.turn_limit())
}

fn about(id: String) -> About {
    let lone = Preset::new("lone", "A lone stormer", "He has one roll.").set("stormers", 1);
    About {
        id,
        question: "Is the wall taken?".to_owned(),
        rules: Rule::list(&[&[
            (Stated, "Each stormer rolls a die. If none gets up, one is shot and the rest go on."),
            (Assumed, "A stormer gets up on a 6."),
        ]]),
        notes: vec![],
        presets: vec![lone.prints("Wall taken", Chance("taken".into()), 0.17, 0.005)],
    }
}

pub const EXPERIMENTS: &[Experiment] = &[Experiment::new("escalade/storm", about, plan)];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "escalade".to_owned(),
        title: "Escalade".to_owned(),
        designer: "Sandtable’s developers".to_owned(),
        source: "the guide to adding a ruleset".to_owned(),
        summary: "A few men rush a wall with ladders.".to_owned(),
        experiments: EXPERIMENTS.abouts(),
    }
}
