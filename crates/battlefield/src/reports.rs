//! What every battle reports.

use sandtable_engine::{Measures, Plan};
use sandtable_report::Status;
use sandtable_scenario::{Form, Map, Measure, Outcome, Rate, Rates, Side, Tone};
use sandtable_words::Noun;

use crate::Battlefield;
use crate::driver::{Driver, Sequence};
use crate::score::Cause;
use crate::unit::Unit;

const CAUSES: [(Cause, &str, &str); 3] = [
    (Cause::Break, "ends.break", "An army breaks"),
    (Cause::Objectives, "ends.objectives", "The objectives are held"),
    (Cause::Stalemate, "ends.stalemate", "A stalemate"),
];

impl Battlefield {
    /// `more` are the turns, and then the ruleset's own measures.
    pub fn plan<R: Sequence<Memory: Send>>(
        &self,
        form: &mut Form,
        mut rules: R,
        more: Vec<Measure>,
    ) -> Plan {
        let driver = |rules| Driver { rules, start: self.clone(), shelf: Default::default() };
        let (told, rules) = (rules.told().map(driver), driver(rules));
        form.fold("Victory");
        let turn_limit = form.turn_limit();
        let [a, b] = Side::BOTH.map(|side| Outcome::win(side, self.name_of(side)));
        let rate = |(_, key, label): (_, &str, &str)| Rate {
            label: label.into(),
            of: key.into(),
            out_of: None,
        };
        let endings = Rates {
            key: "ends".to_owned(),
            title: "What ends the battle".to_owned(),
            note: "A stalemate goes to the side that holds more objectives.".to_owned(),
            band: None,
            rows: CAUSES.map(rate).into(),
        };
        Plan::sampled_and_told(rules, told, Noun::new("battle", "battles"))
            .outcomes([a, b, Outcome::new("draw", "A draw", Tone::Level).lead("It is a draw in")])
            .measures([more, self.measures()].concat())
            .rates([endings])
            .map(self.map())
            .turn_limit(turn_limit)
    }

    fn map(&self) -> Map {
        let mut map = self.table.map.clone();
        for (stand, unit) in map.stands.iter_mut().zip(&self.units) {
            stand.pose = self.table.pose(&unit.block);
        }
        for (at, feature) in map.features.iter_mut().enumerate() {
            feature.holder =
                Side::BOTH.into_iter().find(|side| self.score.held[*side] >> at & 1 == 1);
        }
        map
    }

    fn measures(&self) -> Vec<Measure> {
        let (percent, units) = (Noun::new("percent", "percent"), Noun::new("unit", "units"));
        let damage = &self.table.map.damage;
        let of_sides = |key: &str, label: &str, unit: &Noun| {
            Side::BOTH.map(|side| {
                let label = format!("{label} {}", self.name_of(side));
                Measure::new(&side.key(key), &label, unit.clone()).side(side)
            })
        };
        let note =
            format!("The {} taken, as a share of what would destroy every unit.", damage.many);
        let mut all =
            Vec::from(of_sides("losses", "Percent lost by", &percent).map(|it| it.note(&note)));
        all.extend(of_sides("broken", "Units broken in", &units));
        all.push(
            Measure::new("in_action", "Percent of units that saw action", percent).uncharted(),
        );
        all.extend(CAUSES.map(|(_, key, label)| Measure::yes_or_no(key, label).minor()));
        for (key, name, side, _) in &self.table.rows {
            let survivors =
                Measure::new(&Map::survivors_of(key), &format!("{name}: survivors"), units.clone());
            let dealt =
                Measure::new(&Map::damage_by(key), &format!("{name}: damage done"), damage.clone());
            all.extend([survivors, dealt].map(|measure| measure.side(*side).minor()));
        }
        all
    }

    /// Records what every battle does, after the ruleset's own measures.
    pub(crate) fn measure(&self, into: &mut impl Measures) {
        let troops =
            |side: Side| self.units[self.army(side)].iter().filter(|unit| !unit.is_general());
        let percent = |part: u32, whole: u32| (200 * part + whole) / (2 * whole).max(1);
        for side in Side::BOTH {
            let lost = troops(side).map(|unit| unit.damage).sum();
            into.record(percent(lost, troops(side).map(|unit| unit.profile.strength).sum()));
        }
        self.score.broken.into_iter().for_each(|broken| into.record(broken));
        let all = || troops(Side::A).chain(troops(Side::B));
        let in_action = all().filter(|unit| unit.has_seen_action).count();
        into.record(percent(in_action as u32, all().count() as u32));
        CAUSES.into_iter().for_each(|(cause, ..)| into.record(self.score.cause == Some(cause)));
        for (.., ids) in &self.table.rows {
            let units = &self.units[ids.clone()];
            into.record(units.iter().filter(|unit| unit.status != Status::Broken).count() as u32);
            into.record(units.iter().map(|unit| unit.dealt).sum::<u32>());
        }
        for side in Side::BOTH {
            let mut is_marked = [false; 20 * 20];
            for unit in troops(side).filter(|unit| unit.status == Status::Broken) {
                let square = self.square(unit);
                if !std::mem::replace(&mut is_marked[square], true) {
                    into.mark(square, side);
                }
            }
        }
    }

    fn square(&self, unit: &Unit) -> usize {
        let (map, (x, y)) = (&self.table.map, self.table.on_map(unit.block.centre));
        let (columns, rows) = map.squares();
        ((y / map.square) as usize).min(rows - 1) * columns
            + ((x / map.square) as usize).min(columns - 1)
    }

    /// About what a battle has cost, in plain steps.
    pub(crate) fn work(&self) -> u32 {
        self.score.turn.saturating_mul(128 * self.units.len() as u32)
    }
}
