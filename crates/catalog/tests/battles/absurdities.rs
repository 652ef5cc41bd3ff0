//! What a wargamer would laugh at, counted from replays alone. `--nocapture` shows the counts.

use sandtable_report::{Event, Piece, Status};
use sandtable_scenario::{Pose, Side, Symbol};

use crate::{Battle, Told, fairness};

const BATTLES: u32 = 200;

/// An event, with the table as it stood before it.
struct Moment<'a> {
    event: &'a Event,
    unit: usize,
    before: Vec<Piece>,
    after: Vec<Piece>,
    to: Pose,
}

fn apart(a: Pose, b: Pose) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

struct Watched<'a> {
    told: &'a Told,
    moments: Vec<Moment<'a>>,
    end: Vec<Piece>,
    /// The rows that a stated rule keeps on hold until a general comes.
    bound: &'a [String],
}

impl<'a> Watched<'a> {
    fn new(told: &'a Told, bound: &'a [String]) -> Self {
        let (mut pieces, mut moments) = (told.first_pieces(), vec![]);
        for event in &told.story.events {
            let before = pieces.clone();
            event.scene.iter().flat_map(|it| &it.pieces).for_each(|it| pieces[it.unit] = *it);
            let unit = event.facts.get("unit").map(|it| *it as usize);
            moments.extend(unit.map(|unit| Moment {
                event,
                unit,
                before,
                after: pieces.clone(),
                to: pieces[unit].pose,
            }));
        }
        Self { told, moments, end: pieces, bound }
    }

    fn is(&self, unit: usize, arm: Symbol) -> bool {
        self.told.map.stands[unit].symbol == arm
    }

    fn side(&self, unit: usize) -> Side {
        self.told.map.stands[unit].side
    }

    fn by(&self, arm: Symbol) -> impl Iterator<Item = &Moment<'a>> {
        self.moments.iter().filter(move |it| self.is(it.unit, arm))
    }

    /// Those that are left of an army that has given up.
    fn beaten(&self) -> impl Iterator<Item = usize> {
        let story = &self.told.story;
        let winner =
            Side::BOTH.into_iter().find(|it| story.outcome.as_deref() == Some(it.letter()));
        let loser = winner.map(Side::other).filter(|_| story.measures["ends.break"] == 1);
        (0..self.end.len()).filter(move |it| {
            Some(self.side(*it)) == loser && self.end[*it].status == Status::Fighting
        })
    }

    fn horse_circle_among_the_enemy(&self) -> bool {
        let middle = self.told.map.depth / 2.0;
        let deep = self.by(Symbol::Horse).filter(|it| {
            it.event.text.contains(" ground, ")
                && (it.to.y > middle) == (self.side(it.unit) == Side::A)
        });
        let mut units = Vec::from_iter(deep.map(|it| it.unit));
        units.sort_unstable();
        units.windows(4).any(|four| four[0] == four[3])
    }

    fn three_units_are_unused(&self) -> bool {
        let has_fought = |unit: usize| {
            let is_in = |it: &&Moment| {
                it.unit == unit || it.event.facts.get("target") == Some(&(unit as i64))
            };
            self.moments
                .iter()
                .filter(is_in)
                .any(|it| ["aim", "rocket", "charge", "declares"].contains(&&*it.event.kind))
        };
        let is_bound = |unit: usize| {
            self.bound.contains(&self.told.map.stands[unit].row)
                && !self.moments.iter().any(|it| it.unit == unit && it.event.kind == "order")
        };
        self.beaten()
            .filter(|it| !self.is(*it, Symbol::General) && !has_fought(*it) && !is_bound(*it))
            .count()
            >= 3
    }

    /// Each charge by foot at the front of horse that have most of their strength, and the share of its own that each loses.
    fn charges_on_formed_horse(&self) -> Vec<[f32; 2]> {
        let begins = if self.moments.iter().any(|it| it.event.kind == "declares") {
            "declares"
        } else {
            "charge"
        };
        let each = self.moments.iter().enumerate().filter_map(|(at, it)| {
            let horse = *it.event.facts.get("target")? as usize;
            let is_formed = self.is(horse, Symbol::Horse)
                && 2 * it.before[horse].damage < self.told.map.stands[horse].strength;
            let is_it = it.event.kind == begins
                && self.is(it.unit, Symbol::Foot)
                && is_formed
                && !it.event.text.contains("the flank");
            let is_theirs =
                |next: &&Moment| [it.unit, horse].contains(&next.unit) && next.event.kind != "aim";
            let later =
                self.moments[at..].iter().take_while(|next| next.event.turn == it.event.turn);
            let fight = later.skip_while(|next| {
                begins == "charge" && !(next.event.kind == "fight" && is_theirs(next))
            });
            let last = is_it.then(|| fight.take_while(is_theirs).last())??;
            Some([it.unit, horse].map(|unit| {
                let strength = self.told.map.stands[unit].strength;
                let damage = if last.after[unit].status == Status::Broken {
                    strength
                } else {
                    last.after[unit].damage
                };
                (damage - it.before[unit].damage) as f32 / strength as f32
            }))
        });
        each.collect()
    }

    fn horse_trade_shots_for_five_turns(&self) -> bool {
        let mut shots = Vec::from_iter(
            self.by(Symbol::Horse)
                .filter(|it| {
                    it.event.kind == "aim"
                        && self.is(it.event.facts["target"] as usize, Symbol::Horse)
                })
                .map(|it| (it.unit, it.event.facts["target"], it.event.turn)),
        );
        shots.sort_unstable();
        shots.windows(5).any(|five| five[4] == (five[0].0, five[0].1, five[0].2 + 4))
    }

    /// Some foot stood for three turns before an enemy with one point left, and no foot ever charged.
    /// An enemy in cover does not count, as the rules give him the advantage in a melee.
    fn foot_never_close(&self) -> bool {
        let is_about_to_break = |it: &&Moment| {
            let target = it.event.facts["target"] as usize;
            it.before[target].damage + 1 == self.told.map.stands[target].strength
        };
        let shots = self
            .by(Symbol::Foot)
            .filter(|it| it.event.kind == "aim" && !it.event.text.contains("in cover"))
            .filter(is_about_to_break);
        let mut pairs = Vec::from_iter(shots.map(|it| (it.unit, it.event.facts["target"])));
        pairs.sort_unstable();
        pairs.windows(3).any(|three| three[0] == three[2])
            && self.by(Symbol::Foot).all(|it| !["charge", "declares"].contains(&&*it.event.kind))
    }

    /// Away from every enemy on the table, by over half the length of a move that is longer than the unit is deep.
    fn foot_advance_away(&self) -> bool {
        self.by(Symbol::Foot).filter(|it| it.event.text.contains(" advance")).any(|it| {
            let (from, stand) = (it.before[it.unit].pose, &self.told.map.stands[it.unit]);
            let enemies = it.before.iter().filter(|enemy| {
                enemy.status == Status::Fighting
                    && self.side(enemy.unit) != stand.side
                    && !self.is(enemy.unit, Symbol::General)
            });
            let nearest = |to: Pose| {
                enemies.clone().map(|enemy| apart(enemy.pose, to)).fold(f32::MAX, f32::min)
            };
            apart(from, it.to) > stand.depth
                && nearest(it.to) - nearest(from) > apart(from, it.to) / 2.0
        })
    }

    fn a_general_never_acts(&self) -> bool {
        let acts = |general: usize| {
            self.moments.iter().any(|it| it.unit == general && it.event.kind != "stands")
        };
        self.beaten().any(|it| self.is(it, Symbol::General) && !acts(it))
    }

    fn objectives_win_before_the_lines_meet(&self) -> bool {
        self.told.story.measures["ends.objectives"] == 1
            && self.end.iter().filter(|it| it.status == Status::Broken).count() < 2
    }
}

type Check = fn(&Watched) -> bool;

const ABSURDITIES: [(&str, Check); 7] = [
    ("horse circle among the enemy", |it| it.horse_circle_among_the_enemy()),
    ("three units are unused", |it| it.three_units_are_unused()),
    ("horse trade shots", |it| it.horse_trade_shots_for_five_turns()),
    ("foot never close", |it| it.foot_never_close()),
    ("foot advance away", |it| it.foot_advance_away()),
    ("a general never acts", |it| it.a_general_never_acts()),
    ("objectives before the lines meet", |it| it.objectives_win_before_the_lines_meet()),
];

/// The absurdities that are in one battle in twenty, or more.
fn common_in(name: &str, battle: &Battle) -> Vec<&'static str> {
    let (mut counts, mut charged, mut results) = ([0; ABSURDITIES.len()], 0, vec![]);
    let game = battle.game();
    let holding = game
        .setup()
        .fields
        .iter()
        .filter(|it| name.starts_with("sepoys") && it.value == "hold".into());
    let bound = Vec::from_iter(holding.map(|it| it.key.trim_end_matches(".order").to_owned()));
    for told in battle.trials(BATTLES) {
        let watched = Watched::new(&told, &bound);
        counts
            .iter_mut()
            .zip(ABSURDITIES)
            .for_each(|(count, (_, is_seen))| *count += u32::from(is_seen(&watched)));
        let charges = watched.charges_on_formed_horse();
        charged += u32::from(!charges.is_empty());
        results.extend(charges);
    }
    let [foot, horse] = [0, 1].map(|at| results.iter().map(|lost| lost[at]).sum::<f32>());
    println!(
        "{name}: {counts:?}; foot charge formed horse in {charged}, and lose {foot:.1} units to their {horse:.1}"
    );
    let common = ABSURDITIES
        .iter()
        .zip(counts)
        .filter(|(_, count)| 20 * count >= BATTLES)
        .map(|((name, _), _)| *name);
    // Rules under which the horse lose more do reward it.
    common
        .chain((20 * charged >= BATTLES && foot >= horse).then_some("foot charge formed horse"))
        .collect()
}

#[test]
fn no_absurdity_is_common_in_a_ready_scenario() {
    let all = fairness::ready().into_iter().chain([Battle::script("brigade")]).enumerate();
    let found = Vec::from_iter(all.map(|(at, battle)| {
        common_in(&format!("{} {}", battle.0.experiment, at % 2 + 1), &battle)
    }));
    assert!(found.iter().all(Vec::is_empty), "{found:?}");
}
