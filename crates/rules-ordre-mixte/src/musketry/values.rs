//! Musketry's values, outcome and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Choice, Focus, Form, Measure, Outcome, Tone};
use sandtable_words::Noun;

use super::rules::{Conditions, Musketry};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let musketry = Musketry {
        men: form
            .whole("men", 840, 1..=5000)
            .label("Men firing")
            .help("The thread’s French battalion has 840.")
            .mark(Stated)
            .read(),
        rounds_a_minute: form
            .whole("rounds", 2, 1..=5)
            .label("Rounds a minute")
            .help("How often each man fires.")
            .mark(Stated)
            .read(),
        minutes: form
            .whole("minutes", 1, 1..=10)
            .label("Minutes of fire")
            .help("How long the battalion keeps it up.")
            .mark(Stated)
            .read(),
        hit_percent: form
            .decimal("hit_percent", 34.0, 0.0..=100.0)
            .label("Balls that hit (%)")
            .help("In ideal conditions. The thread’s 34% is for 150 yards.")
            .mark(Stated)
            .read(),
        kill_percent: form
            .decimal("kill_percent", 11.0, 0.0..=100.0)
            .label("Hits that kill (%)")
            .help("The thread says 10 to 12, and we take the middle.")
            .mark(Assumed)
            .read(),
        conditions: form
            .choice(
                "conditions",
                Conditions::Ideal,
                [
                    (Conditions::Ideal, Choice::new("ideal", "Ideal")),
                    (Conditions::Battle, Choice::new("battle", "In battle")),
                ],
            )
            .label("Conditions")
            .help("Smoke and haste halve the chance to hit.")
            .mark(Stated)
            .read(),
    };
    Plan::solvable(musketry, Noun::new("fusillade", "fusillades"))
        .focus(Focus::mean("hits", "The average fusillade has"))
        .outcomes([Outcome::new("done", "The firing ends", Tone::Success)])
        .measures([
            Measure::new("hits", "Hits", Noun::new("hit", "hits")),
            Measure::new("kills", "Kills", Noun::new("kill", "kills")),
            Measure::new("shots", "Balls fired", Noun::new("ball", "balls")).uncharted(),
        ])
}
