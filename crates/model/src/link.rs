//! A scenario in an address: `#v1/ordre-mixte/firefight?a.ce=44&seed=7&engine=1`.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::scenario::{RUNS, SEED, check_format};
use crate::words::quoted;
use crate::{ENGINE, Ending, FORMAT, MAX_SCENARIO_BYTES, Pick, Problem, Scenario, Study, Value};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// What the page shows under the answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Results,
    Trial(Pick),
    Rules,
    Compare,
    Sweep,
    Balance,
    Sensitivity,
    Playtests,
}

const VIEWS: [(View, &str); 6] = [
    (View::Rules, "rules"),
    (View::Compare, "compare"),
    (View::Sweep, "sweep"),
    (View::Balance, "balance"),
    (View::Sensitivity, "sensitivity"),
    (View::Playtests, "playtests"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub view: View,
    pub study: Study,
    /// The engine that made it. It is written last, so `None` means cut short or hand-written.
    engine: Option<u32>,
}

impl Link {
    /// Keys that mean something of their own in a link, so that no value may have them.
    pub const RESERVED: [&str; 7] = [RUNS, SEED, "engine", "view", "trial", "dice", "ending"];

    pub fn new(scenario: Scenario, view: View) -> Self {
        Self { scenario, view, study: Study::default(), engine: Some(ENGINE) }
    }

    pub fn with(self, study: Study) -> Self {
        Self { study, ..self }
    }

    /// Reads a whole address, or the part from its `#`.
    pub fn read(address: &str) -> Result<Self, Problem> {
        if address.len() > MAX_SCENARIO_BYTES {
            let limit = MAX_SCENARIO_BYTES / 1024;
            return Err(Problem::new(format!("This link is over the limit of {limit} KB.")));
        }
        let fragment = address.trim().split_once('#').map_or("", |(_, fragment)| fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let Some((format, experiment)) = path.strip_prefix('v').and_then(|p| p.split_once('/'))
        else {
            return Err(Problem::new("This link holds no scenario.")
                .hint(format!("The part after # should start with v{FORMAT}/ and a ruleset.")));
        };
        check_format(format)?;
        let scenario = Scenario::new(&decode(experiment)?);
        let mut link = Self { engine: None, ..Self::new(scenario, View::Results) };
        let mut seen = BTreeSet::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, text) = pair.split_once('=').unwrap_or((pair, ""));
            let key = decode(key)?;
            link.take(&key, decode(text)?)?;
            if let Some(key) = seen.replace(key) {
                return Err(Problem::new(format!("This link gives {} twice.", quoted(&key))));
            }
        }
        Ok(link)
    }

    fn take(&mut self, key: &str, text: String) -> Result<(), Problem> {
        let unread = || Problem::new(format!("This link’s {key} cannot be {}.", quoted(&text)));
        match key {
            "view" | "trial" | "dice" | "ending" if self.view != View::Results => {
                return Err(Problem::new("This link names more than one view to open."));
            }
            "engine" if text.is_empty() => {}
            "engine" => self.engine = Some(text.parse().map_err(|_| unread())?),
            "view" => {
                self.view = VIEWS.into_iter().find(|(_, name)| *name == text).ok_or_else(unread)?.0
            }
            "trial" => self.view = View::Trial(Pick::Trial(text.parse().map_err(|_| unread())?)),
            "dice" => self.view = View::Trial(Pick::Dice(text)),
            "ending" => self.view = View::Trial(Pick::Ending(ending(&text).ok_or_else(unread)?)),
            _ if Study::owns(key) => self.study.take(key, text)?,
            _ => self.scenario.set(key, Value::Text(text)),
        }
        Ok(())
    }

    /// Why the link may not show what its sender saw.
    pub fn warning(&self) -> Option<&'static str> {
        let scenario = &self.scenario;
        match self.engine {
            Some(ENGINE) => None,
            Some(_) => Some(
                "This link was made with other dice, so its batch was rolled afresh. \
                 Exact answers are unchanged.",
            ),
            None if *scenario == Scenario::new(&scenario.experiment)
                && self.study == Study::default() =>
            {
                None
            }
            None => Some("This link may have been cut short, so check its values."),
        }
    }
}

fn decode(text: &str) -> Result<String, Problem> {
    percent_decode_str(&text.replace('+', " ")).decode_utf8().map(String::from).map_err(|_| {
        Problem::new(format!("This link is damaged at {}.", quoted(text)))
            .hint("It may have been cut short.")
    })
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED)
        .to_string()
        .replace("%20", "+")
        .replace("%2C", ",")
        .replace("%3A", ":")
}

/// `unfinished`, `turns..20..24`, with an open end `turns..20..`, or with an outcome `turns..6..6..b`.
fn ending(text: &str) -> Option<Ending> {
    let end = |text: &str, open: i64| match text {
        "" => Some(open),
        _ => text.parse().ok().filter(|end| (-Ending::OPEN..=Ending::OPEN).contains(end)),
    };
    Some(match text.split("..").collect::<Vec<_>>()[..] {
        [key] => Ending::Outcome(key.to_owned()),
        [key, low, high, ref outcome @ ..] if outcome.len() <= 1 => Ending::Measure {
            key: key.to_owned(),
            low: end(low, -Ending::OPEN)?,
            high: end(high, Ending::OPEN)?,
            outcome: outcome.first().map(|key| (*key).to_owned()),
        },
        _ => return None,
    })
}

/// The part of the address from its `#`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scenario = &self.scenario;
        let mut query = String::new();
        let mut pair = |key: &str, text: &dyn fmt::Display| {
            // Only a pair's first `=` divides it, so an axis can read `study.over=a.ce=30..60`.
            write!(query, "{}={}&", encode(key), encode(&text.to_string()).replace("%3D", "="))
        };
        for key in scenario.values.keys().map(String::as_str).chain([RUNS, SEED]) {
            scenario.get(key).map_or(Ok(()), |value| pair(key, value))?;
        }
        self.study.pairs().iter().try_for_each(|(key, text)| pair(key, text))?;
        match &self.view {
            View::Trial(Pick::Trial(trial)) => pair("trial", trial)?,
            View::Trial(Pick::Dice(dice)) => pair("dice", dice)?,
            View::Trial(Pick::Ending(Ending::Outcome(key))) => pair("ending", key)?,
            View::Trial(Pick::Ending(Ending::Measure { key, low, high, outcome })) => {
                let end =
                    |end: i64, open: i64| if end == open { String::new() } else { end.to_string() };
                let (low, high) = (end(*low, -Ending::OPEN), end(*high, Ending::OPEN));
                let outcome = outcome.as_ref().map(|key| format!("..{key}")).unwrap_or_default();
                pair("ending", &format!("{key}..{low}..{high}{outcome}"))?;
            }
            view => VIEWS
                .iter()
                .filter(|(known, _)| known == view)
                .try_for_each(|(_, name)| pair("view", name))?,
        }
        let experiment = encode(&scenario.experiment).replace("%2F", "/");
        write!(f, "#v{FORMAT}/{experiment}?{query}engine={ENGINE}")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_link_is_readable() {
        let mut scenario = Scenario::new("ordre-mixte/firefight");
        scenario.set("seed", 7.into());
        scenario.set("a.name", "Old Guard & co".into());
        assert_eq!(
            Link::new(scenario, View::Rules).to_string(),
            "#v1/ordre-mixte/firefight?a.name=Old+Guard+%26+co&seed=7&view=rules&engine=1"
        );
    }

    #[test]
    fn a_study_travels_in_the_link() {
        let text = "#v1/x/y?variant.1=Old+%26+new&variant.1.a.ce=44&variant.2=&profile.1=Elite&profile.1.ce=60\
                    &study.of=a%2Bb&study.over=a.ce=30..60:5&study.goal=a=50%25&view=sweep&engine=1";
        let link = Link::read(text).unwrap();
        assert_eq!((link.study.variants.len(), link.study.of.as_deref()), (2, Some("a+b")));
        assert_eq!(link.to_string(), text);
        let complaint = |link| Link::read(link).unwrap_err().to_string();
        assert!(complaint("#v1/x/y?variant.2.a.ce=4").contains("out of order"));
        assert!(complaint("#v1/x/y?variant.7=x").contains("limit of 6"));
        assert!(complaint("#v1/x/y?study.ovre=x").contains("Did you mean “study.over”?"));
    }

    #[test]
    fn faults_and_doubts_are_named() {
        let complaint = |link| Link::read(link).unwrap_err().message;
        assert!(complaint("#top").contains("holds no scenario"));
        assert!(complaint("#v2/x/y").contains("newer Sandtable"));
        assert!(complaint("#v1/x/y?p=1&p=2").contains("“p” twice"));
        assert!(complaint("#v1/x/y?trial=1&dice=2").contains("more than one view"));
        assert!(complaint("#v1/x/y?ending=turns..1..9999999999999999").contains("ending cannot"));
        assert!(complaint("#v1/x/y?a.name=%C3").contains("damaged"));
        assert!(complaint(&"x".repeat(MAX_SCENARIO_BYTES + 1)).contains("256 KB"));
        let warning = |link| Link::read(link).unwrap().warning();
        assert_eq!(warning("#v1/x/y"), None);
        assert!(warning("#v1/x/y?a.ce=4").unwrap().contains("cut short"));
        assert!(warning("#v1/x/y?engine=9").unwrap().contains("rolled afresh"));
    }

    fn views() -> impl Strategy<Value = View> {
        let measure =
            |(low, high, outcome)| Ending::Measure { key: "a.hits".to_owned(), low, high, outcome };
        prop_oneof![
            Just(View::Results),
            any::<u32>().prop_map(|trial| View::Trial(Pick::Trial(trial))),
            ".*".prop_map(|dice| View::Trial(Pick::Dice(dice))),
            (
                -Ending::OPEN..99,
                prop_oneof![0..99i64, Just(Ending::OPEN)],
                prop::option::of("[ab]")
            )
                .prop_map(move |ends| View::Trial(Pick::Ending(measure(ends)))),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_survives(
            values in prop::collection::vec(("[ab]\\..*", ".*"), 0..5),
            view in views(),
        ) {
            let mut scenario = Scenario::new("x/y");
            for (key, text) in values {
                scenario.set(&key, Value::Text(text));
            }
            let link = Link::new(scenario, view);
            prop_assert_eq!(Link::read(&format!("https://example.org/p/{link}")), Ok(link));
        }
    }
}
