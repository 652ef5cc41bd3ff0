//! Whole battles, checked from outside: by their replays and their reports.

#![allow(clippy::unwrap_used)]

mod absurdities;
mod audit;
mod commanders;
mod fairness;
mod initiative;
mod rosters;
mod scripts;
mod sepoys;
mod simplicity;
mod steadiness;

use sandtable_engine::Game;
use sandtable_report::{Event, Piece, Report, Status, Story};
use sandtable_scenario::{Map, Pick, Pose, Scenario, Span};

const RULESETS: [&str; 3] = ["simplicity", "initiative", "sepoys"];

#[derive(Clone, Debug)]
struct Battle(Scenario);

impl Battle {
    fn ready(ruleset: &str) -> Self {
        Self(Scenario::new(&format!("{ruleset}/battle")))
    }

    fn script(id: &str) -> Self {
        let gallery = sandtable_catalog::gallery();
        Self(Scenario::script(&gallery.iter().find(|it| it.id == id).unwrap().rules))
    }

    /// Both armies' rows are under `headings`, with `;` between rows. The table is bare, and every battle starts alike.
    fn of(ruleset: &str, headings: &str, a: &str, b: &str) -> Self {
        let army = |rows: &str| format!("{headings}\n{}", rows.replace(';', "\n"));
        Self::ready(ruleset)
            .set("a.army", army(a))
            .set("b.army", army(b))
            .on("")
            .set("scatter", 0)
            .set("temper", 0)
    }

    /// Each row is a type, its middle, its size and whose objective it is.
    fn on(self, terrain: &str) -> Self {
        self.set(
            "terrain",
            format!("type,x,y,width,depth,objective\n{}", terrain.replace(';', "\n")),
        )
    }

    fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.0.set(key, value.to_string().as_str().into());
        self
    }

    /// The same, but for one value.
    fn but(&self, key: &str, value: impl ToString) -> Self {
        self.clone().set(key, value)
    }

    fn game(&self) -> Game {
        sandtable_catalog::open(&self.0).unwrap()
    }

    fn report(&self, runs: u32) -> Report {
        let game = self.game();
        let tally = game.roll(Span { first: 1, count: runs }).finish().unwrap();
        Report::sampled(game.setup(), &tally).unwrap()
    }

    fn told(&self, trial: u32) -> Told {
        let game = self.game();
        let story = game.replay(&Pick::Trial(trial), usize::MAX).finish().unwrap();
        Told { map: (**game.setup().map.as_ref().unwrap()).clone(), story }
    }

    fn trials(&self, count: u32) -> impl Iterator<Item = Told> {
        (1..=count).map(|trial| self.told(trial))
    }
}

struct Told {
    map: Map,
    story: Story,
}

/// An event that is about one unit, with where the unit was before and after.
struct Deed<'a> {
    event: &'a Event,
    from: Pose,
    to: Pose,
}

impl Deed<'_> {
    fn distance(&self) -> f32 {
        (self.to.x - self.from.x).hypot(self.to.y - self.from.y)
    }
}

impl Told {
    fn id(&self, name: &str) -> usize {
        self.map.stands.iter().position(|stand| stand.name == name).unwrap()
    }

    /// As the lists have them.
    fn first_pieces(&self) -> Vec<Piece> {
        let each = self.map.stands.iter().enumerate().map(|(unit, stand)| Piece {
            unit,
            pose: stand.pose,
            damage: 0,
            status: if stand.arrives > 1 { Status::Waiting } else { Status::Fighting },
        });
        each.collect()
    }

    fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Event> {
        self.story.events.iter().filter(move |event| event.kind == kind)
    }

    fn deeds(&self, name: &str) -> Vec<Deed<'_>> {
        let (id, mut deeds) = (self.id(name), vec![]);
        let mut pose = self.map.stands[id].pose;
        for event in &self.story.events {
            let from = pose;
            let mut pieces = event.scene.iter().flat_map(|scene| &scene.pieces);
            pose = pieces.find(|piece| piece.unit == id).map_or(pose, |piece| piece.pose);
            if event.facts.get("unit") == Some(&(id as i64)) {
                deeds.push(Deed { event, from, to: pose });
            }
        }
        deeds
    }

    fn first(&self, name: &str, kind: &str) -> Option<Deed<'_>> {
        self.deeds(name).into_iter().find(|deed| deed.event.kind == kind)
    }

    /// The kinds of what a unit does in a turn.
    fn in_turn(&self, name: &str, turn: u32) -> Vec<&str> {
        let deeds = self.deeds(name).into_iter().filter(|deed| deed.event.turn == turn);
        deeds.map(|deed| deed.event.kind.as_str()).collect()
    }

    fn turns(&self) -> impl Iterator<Item = &[Event]> {
        self.story.events.chunk_by(|a, b| a.turn == b.turn)
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.1, "{found} is not {expected}");
}
