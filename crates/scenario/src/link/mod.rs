//! A scenario in an address: `#v1/ordre-mixte/firefight?a.ce=44&seed=7&engine=2`.

mod text;

use std::collections::BTreeSet;
use std::fmt;

use sandtable_words::{Problem, bail, quoted};
use serde::{Deserialize, Serialize};
use text::{decode, encode};

use crate::scenario::{RUNS, SEED, check_format};
use crate::{ENGINE, Ending, FORMAT, MAX_SCENARIO_BYTES, Moves, Pick, Scenario, Study, Value};

const PACKED: &str = "packed";
/// A script may have an input called `step`, but none with a hyphen.
fn step_key(scenario: &Scenario) -> &'static str {
    if scenario.experiment == Scenario::SCRIPT { "replay-step" } else { "step" }
}
pub(crate) const RULES: &str = "rules";
/// Goes before a value's key that a link would take for one of its own.
const VALUE: &str = "value.";
/// A part of a link that is longer than this is packed.
const READABLE_UP_TO: usize = 300;

/// Makes the page a compact frame for a blog.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Embed {
    /// The values that readers may change.
    pub keys: Vec<String>,
    /// `None` follows the reader's device.
    pub is_dark: Option<bool>,
}

/// What the page shows under the answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Results,
    Armies,
    Choices,
    Trial(Pick),
    Rules,
    Compare,
    Sweep,
    Balance,
    Sensitivity,
    Playtests,
    /// A script's roster. With none, the place to start one from a sheet.
    Roster,
    Prices,
}

const VIEWS: [(View, &str); 10] = [
    (View::Roster, "roster"),
    (View::Prices, "prices"),
    (View::Choices, "choices"),
    (View::Armies, "armies"),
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
    pub embed: Option<Embed>,
    /// The step at which a battle's or a card game's replay stands.
    pub step: usize,
    /// The engine that made it. It is written last, so `None` means cut short or hand-written.
    engine: Option<u32>,
}

impl Link {
    /// Keys that mean something of their own in a link.
    pub const RESERVED: [&str; 11] =
        [RUNS, SEED, "engine", "view", "trial", "dice", "ending", "embed", "theme", PACKED, RULES];

    pub fn new(scenario: Scenario, view: View) -> Self {
        Self { scenario, view, study: Study::default(), embed: None, step: 0, engine: Some(ENGINE) }
    }

    pub fn with(self, study: Study) -> Self {
        Self { study, ..self }
    }

    /// Reads a whole address, or the part from its `#`.
    pub fn read(address: &str) -> Result<Self, Problem> {
        if address.len() > MAX_SCENARIO_BYTES {
            return Err(text::too_long());
        }
        let fragment = &*text::fragment(address);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let Some((format, experiment)) = path.strip_prefix('v').and_then(|p| p.split_once('/'))
        else {
            bail!("This link holds no scenario.";
                hint: "The part after # should start with v{FORMAT}/ and a ruleset.");
        };
        check_format(format)?;
        let scenario = Scenario::new(without_punctuation(&decode(experiment)?));
        let mut link = Self { engine: None, ..Self::new(scenario, View::Results) };
        link.take_all(query, &mut BTreeSet::new())?;
        if link.scenario.experiment == Scenario::SCRIPT && link.scenario.rules.is_none() {
            bail!("This link’s script is missing."; hint: "It may have been cut short.");
        }
        Ok(link)
    }

    fn take_all(&mut self, query: &str, seen: &mut BTreeSet<String>) -> Result<(), Problem> {
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, text) = pair.split_once('=').unwrap_or((pair, ""));
            let (key, text) = (decode(key)?, decode(text)?);
            let bare = key.strip_prefix(VALUE).filter(|bare| !is_taken(bare)).unwrap_or(&key);
            if !seen.insert(bare.to_owned()) {
                bail!("This link gives {} twice.", quoted(&key));
            }
            if key == PACKED {
                self.take_all(&text::unpack(&text)?, seen)
            } else {
                self.take(&key, text)
            }?;
        }
        Ok(())
    }

    pub(crate) fn take(&mut self, key: &str, text: String) -> Result<(), Problem> {
        let unread = || Problem::new(format!("This link’s {key} cannot be {}.", quoted(&text)));
        match key {
            "view" | "trial" | "dice" | "ending" if self.view != View::Results => {
                bail!("This link names more than one view to open.");
            }
            "engine" if text.is_empty() => {}
            "engine" => self.engine = Some(first_word(&text).parse().map_err(|_| unread())?),
            "embed" => {
                self.embed.get_or_insert_default().keys =
                    text.split_terminator(',').map(str::to_owned).collect()
            }
            "theme" if text == "dark" || text == "light" => {
                self.embed.get_or_insert_default().is_dark = Some(text == "dark")
            }
            "theme" => return Err(unread()),
            "view" if let Some(moves) = Moves::read(&text) => {
                self.view = View::Trial(Pick::Played(moves))
            }
            "view" => {
                self.view = VIEWS.into_iter().find(|(_, name)| *name == text).ok_or_else(unread)?.0
            }
            "trial" => self.view = View::Trial(Pick::Trial(text.parse().map_err(|_| unread())?)),
            "dice" => self.view = View::Trial(Pick::Dice(text)),
            "ending" => self.view = View::Trial(Pick::Ending(ending(&text).ok_or_else(unread)?)),
            RULES if self.scenario.experiment == Scenario::SCRIPT => {
                self.scenario.rules = Some(text.into())
            }
            key if key == step_key(&self.scenario) => {
                self.step = text.parse().map_err(|_| unread())?
            }
            _ if Study::owns(key) => self.study.take(key, text)?,
            _ => self.scenario.set(key.strip_prefix(VALUE).unwrap_or(key), Value::Text(text)),
        }
        Ok(())
    }

    /// Whether it has values and lacks the `engine` that is written after them, so that the last may be cut.
    pub fn may_be_cut(&self) -> bool {
        let Scenario { values, runs, seed, rules, .. } = &self.scenario;
        self.engine.is_none()
            && (!values.is_empty()
                || runs.is_some()
                || seed.is_some()
                || rules.is_some()
                || self.study != Study::default())
    }

    /// Why the link may not show what its sender saw.
    pub fn warning(&self) -> Option<&'static str> {
        match self.engine {
            Some(ENGINE) => None,
            Some(_) => Some(
                "This scenario was made with other dice, so its batch was rolled afresh. \
                 Exact answers are unchanged.",
            ),
            None => Some("This link may have been cut short, so check its values."),
        }
    }
}

/// Whether a value with this key needs [`VALUE`] before it.
fn is_taken(key: &str) -> bool {
    Link::RESERVED.contains(&key) || Study::owns(key) || key.starts_with(VALUE)
}

/// The engine is last, so anything after it is the sentence or the markup that the link stood in.
fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

fn without_punctuation(text: &str) -> &str {
    text.trim_end_matches(|c: char| !c.is_alphanumeric())
}

/// `unfinished`, `turns..20..24`, with an open end `turns..20..`, or with an outcome `turns..6..6..b`.
fn ending(text: &str) -> Option<Ending> {
    let end = |text: &str, open: i64| match text {
        "" => Some(open),
        _ => text.parse().ok().filter(|end| (-Ending::OPEN..=Ending::OPEN).contains(end)),
    };
    let is_end = |text: &str| text.trim_start_matches('-').bytes().all(|c| c.is_ascii_digit());
    Some(match text.split("..").collect::<Vec<_>>()[..] {
        [key, low, high, ref outcome @ ..]
            if !key.contains(' ') && [low, high].into_iter().all(is_end) =>
        {
            Ending::Measure {
                key: key.to_owned(),
                low: end(low, -Ending::OPEN)?,
                high: end(high, Ending::OPEN)?,
                outcome: (!outcome.is_empty()).then(|| outcome.join("..")),
            }
        }
        _ => Ending::Outcome(text.to_owned()),
    })
}

impl View {
    /// Whether both are shown under the same tab.
    pub fn is_like(&self, other: &Self) -> bool {
        let tab = |view: &Self| {
            (std::mem::discriminant(view), matches!(view, Self::Trial(Pick::Played(_))))
        };
        tab(self) == tab(other)
    }
    /// Its key and its text, in a link or a file.
    pub(crate) fn pair(&self) -> Option<(String, String)> {
        let (key, text) = match self {
            Self::Trial(Pick::Trial(trial)) => ("trial", trial.to_string()),
            Self::Trial(Pick::Dice(dice)) => ("dice", dice.clone()),
            Self::Trial(Pick::Played(moves)) => ("view", moves.written()),
            Self::Trial(Pick::Ending(Ending::Outcome(key))) => ("ending", key.clone()),
            Self::Trial(Pick::Ending(Ending::Measure { key, low, high, outcome })) => {
                let end =
                    |end: i64, open: i64| if end == open { String::new() } else { end.to_string() };
                let (low, high) = (end(*low, -Ending::OPEN), end(*high, Ending::OPEN));
                let outcome = outcome.as_ref().map(|key| format!("..{key}")).unwrap_or_default();
                ("ending", format!("{key}..{low}..{high}{outcome}"))
            }
            view => ("view", VIEWS.iter().find(|(known, _)| known == view)?.1.to_owned()),
        };
        Some((key.to_owned(), text))
    }
}

/// The part of the address from its `#`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scenario = &self.scenario;
        let values = scenario.values.iter().map(|(key, value)| {
            (format!("{}{key}", if is_taken(key) { VALUE } else { "" }), value.to_string())
        });
        let batch = [RUNS, SEED]
            .into_iter()
            .filter_map(|key| Some((key.to_owned(), scenario.get(key)?.to_string())));
        let rules = Vec::from_iter(
            scenario.rules.iter().map(|rules| (RULES.to_owned(), rules.to_string())),
        );
        let parts = [
            values.chain(batch).collect(),
            rules,
            self.study.pairs(),
            Vec::from_iter(self.view.pair()),
        ]
        .map(|pairs| text::query(&pairs));
        let (bulky, short): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| part.len() > READABLE_UP_TO);
        let (mut query, bulky) = (short.concat(), bulky.concat());
        if !bulky.is_empty() {
            query += &std::cmp::min_by_key(
                format!("{PACKED}={}&", text::pack(&bulky)),
                bulky,
                String::len,
            );
        }
        if self.step > 0 {
            query += &format!("{}={}&", step_key(&self.scenario), self.step);
        }
        // The page reads these before it loads, so they are never packed.
        if let Some(Embed { keys, is_dark }) = &self.embed {
            let theme = is_dark.map(|is_dark| {
                ("theme".to_owned(), if is_dark { "dark" } else { "light" }.to_owned())
            });
            query += &text::query(&Vec::from_iter(
                [("embed".to_owned(), keys.join(","))].into_iter().chain(theme),
            ));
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
    use crate::{Named, Saved, Values};

    #[test]
    fn a_link_is_readable() {
        let mut scenario = Scenario::new("ordre-mixte/firefight");
        scenario.set("seed", 7.into());
        scenario.set("a.name", "Old Guard & co".into());
        assert_eq!(
            Link::new(scenario, View::Rules).to_string(),
            "#v1/ordre-mixte/firefight?a.name=Old+Guard+%26+co&seed=7&view=rules&engine=2"
        );
    }

    #[test]
    fn a_study_travels_in_the_link() {
        let text = "#v1/x/y?variant.1=Old+%26+new&variant.1.a.ce=44&variant.2=&profile.1=Elite&profile.1.ce=60\
                    &study.of=a%2Bb&study.over=a.ce=30..60:5&study.goal=a=50%25&view=sweep&engine=2";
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
        assert_eq!(warning("#v1/x/y?engine=2"), None);
        assert!(warning("#v1/x/y?a.ce=4").unwrap().contains("cut short"));
        assert!(warning("#v1/x/y?engine=9").unwrap().contains("rolled afresh"));
    }

    fn views() -> impl Strategy<Value = View> {
        let measure =
            |(low, high, outcome)| Ending::Measure { key: "a.hits".to_owned(), low, high, outcome };
        prop_oneof![
            Just(View::Results),
            (any::<u32>(), prop::collection::vec(0..10_000u16, 0..5)).prop_map(
                |(trial, options)| {
                    View::Trial(Pick::Played(Moves { side: crate::Side::B, trial, options }))
                }
            ),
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

    fn links() -> impl Strategy<Value = Link> {
        let values = |keys: &'static str| {
            let text =
                prop_oneof![".*", "[\\\\_&#=a-z;%]{0,8}", Just("\\_&amp;#?secret=".to_owned())];
            prop::collection::vec((keys, text), 0..5).prop_map(|all| {
                Values::from_iter(all.into_iter().map(|(key, text)| (key, Value::Text(text))))
            })
        };
        let named =
            (".*", values("[a-z_.]{1,8}")).prop_map(|(name, values)| Named { name, values });
        let embed = (prop::collection::vec("[a-z_.]{1,8}", 0..3), any::<Option<bool>>())
            .prop_map(|(keys, is_dark)| Embed { keys, is_dark });
        let parts = (
            values("[ab]\\..*"),
            views(),
            prop::collection::vec(named, 0..4),
            prop::option::of(".*"),
            prop::option::of(embed),
        );
        parts.prop_map(|(values, view, variants, over, embed)| {
            let mut scenario = Scenario::new("x/y");
            scenario.values = values;
            Link {
                embed,
                ..Link::new(scenario, view).with(Study { variants, over, ..Study::default() })
            }
        })
    }

    #[test]
    fn a_bulky_part_is_packed_within_the_limit() {
        let link = |dice: usize| {
            let mut scenario = Scenario::new("x/y");
            scenario.set("a.ce", "44".into());
            Link::new(scenario, View::Trial(Pick::Dice("7".repeat(dice))))
        };
        let (fits, over) = (link(MAX_SCENARIO_BYTES - 7), link(MAX_SCENARIO_BYTES).to_string());
        assert!(over.starts_with("#v1/x/y?a.ce=44&packed=") && over.len() < 1000);
        assert_eq!(Link::read(&fits.to_string()), Ok(fits));
        assert!(Link::read(&over).unwrap_err().message.contains("256 KB"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_link_survives_a_forum(link in links()) {
            let text = format!("https://example.org/p/{link}");
            let handled = [
                text.clone(),
                text.replace('&', "&amp;"),
                text.replace('&', "&amp;amp;"),
                text.replace('&', "&#038;"),
                text.replace('_', "\\_"),
                text.replace('_', "%5C_"),
            ];
            for text in handled {
                for end in ["", ".", ").", "?!", "%22%3E", "”", "#?secret=aB3dE", "]Try it[/url]"] {
                    prop_assert_eq!(Link::read(&format!("{text}{end}")), Ok(link.clone()));
                }
            }
        }

        #[test]
        fn every_proper_prefix_is_refused_or_flagged(link in links()) {
            let text = link.to_string();
            for end in 0..text.len() {
                let is_flagged = |cut: Link| cut.warning().is_some_and(|warning| warning.contains("cut short"));
                prop_assert!(Link::read(&text[..end]).map_or(true, is_flagged), "{}", &text[..end]);
            }
        }

        #[test]
        fn any_link_survives_a_file(link in links(), name in ".*") {
            let saved = Saved { name, date: Some(1_700_000_000_000), link: Link { embed: None, ..link } };
            prop_assert_eq!(Saved::read(&saved.to_json()), Ok(vec![saved.clone()]));
            prop_assert_eq!(Saved::read(&Saved::shelf_to_json(&[saved.clone(), saved.clone()])), Ok(vec![saved; 2]));
        }
    }
}
