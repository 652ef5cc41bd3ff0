//! A battle in words and on the map. Nothing here runs unless someone is watching.

use sandtable_engine::Dice;
use sandtable_report::{Event, Piece, Scene, Stroke};
use sandtable_scenario::Side;
use sandtable_words::grammar::{agreed, does, its};
use sandtable_words::several;

use crate::Battlefield;
use crate::geometry::{Block, Point};
use crate::moves::{Charge, Purpose};
use crate::score::Cause;
use crate::unit::{Id, Order};

impl Battlefield {
    /// The next event that is told through the field begins a step of the replay.
    #[inline]
    pub fn new_step(&mut self) {
        self.is_new_step = true;
    }

    #[inline]
    pub fn tell(&mut self, dice: &mut impl Dice, event: impl FnOnce(&Self) -> Event) {
        let begins = std::mem::take(&mut self.is_new_step);
        dice.tell(|| {
            let mut event = event(self);
            event.scene.get_or_insert_default().begins = begins;
            event
        });
    }

    /// "`what`" of a unit, which the map then shows as it is now.
    pub fn event(&self, kind: &str, id: Id, what: &str) -> Event {
        let pieces = [id].into_iter().chain(self[id].joined).map(|id| self.piece(id)).collect();
        let event = Event::new(kind, does(self.name(id), what) + ".");
        let scene = Some(Scene { pieces, ..Scene::default() });
        Event { scene, ..event.by(self[id].side).fact("unit", id as u32) }
    }

    /// The same, with a line of fire through these points.
    pub fn shot(&self, kind: &str, id: Id, what: &str, path: &[Point]) -> Event {
        self.event(kind, id, what).with(Stroke::Fire(self.on_map(path)))
    }

    /// The same, with a line from one unit to the other.
    pub fn clash(&self, kind: &str, id: Id, what: &str, other: Id) -> Event {
        let line = Stroke::Clash(self.on_map(&[self.centre(id), self.centre(other)]));
        self.event(kind, id, what).fact("target", other as u32).with(line)
    }

    fn on_map(&self, path: &[Point]) -> Vec<(f32, f32)> {
        path.iter().map(|point| self.table.on_map(*point)).collect()
    }

    fn piece(&self, id: Id) -> Piece {
        let unit = &self[id];
        Piece {
            unit: id,
            pose: self.table.pose(&unit.block),
            damage: unit.damage,
            status: unit.status,
        }
    }

    /// "8 cm", or "2.5 in".
    fn length(&self, length: f32) -> String {
        let tenths = (length * 10.0).round() as u32;
        let decimal =
            if tenths.is_multiple_of(10) { String::new() } else { format!(".{}", tenths % 10) };
        format!("{}{decimal} {}", tenths / 10, self.table.map.unit)
    }
}

trait Drawn {
    fn with(self, stroke: Stroke) -> Self;
}

impl Drawn for Event {
    fn with(mut self, stroke: Stroke) -> Self {
        self.scene.get_or_insert_default().stroke = Some(stroke);
        self
    }
}

/// Where this battle's units stand, and its commander's temper.
pub(crate) fn sets_up(field: &Battlefield, side: Side) -> Event {
    let (temper, table) = (field.tempers[side], &field.table);
    let manner = match temper {
        _ if table.temper > 0.0 && temper > 0.033 => "a bold",
        _ if table.temper > 0.0 && temper < -0.033 => "a wary",
        _ => "a steady",
    };
    let odds = (100.0 * (table.charges_at[side] - temper)).clamp(0.0, 100.0).round() as u32;
    let takes = does(field.name_of(side), "takes");
    let text =
        format!("{takes} the field under {manner} commander, who charges at odds of {odds}%.");
    let pieces = field.army(side).map(|id| field.piece(id)).collect();
    Event {
        scene: Some(Scene { pieces, ..Scene::default() }),
        ..Event::new("deploys", text).by(side).fact("odds", odds)
    }
}

pub(crate) fn begins(field: &Battlefield, side: Side) -> Event {
    Event::new("first", does(field.name_of(side), "begins.")).by(side)
}

pub(crate) fn arrives(field: &Battlefield, id: Id) -> Event {
    field.event("arrives", id, "comes onto the table")
}

pub(crate) fn marches(field: &Battlefield, id: Id, from: &Block, purpose: Purpose) -> Event {
    let to = &field[id].block;
    let distance = (to.centre - from.centre).length();
    let far = field.length(distance);
    let place = |at: usize| {
        let way = if field[id].ground >> at & 1 == 1 { "into" } else { "towards" };
        format!("{way} {}", field.table.map.features[at].name)
    };
    let what = match purpose {
        Purpose::Face => "turns to face the enemy".to_owned(),
        _ if distance < 0.05 => "turns".to_owned(),
        Purpose::Advance if distance < to.half_depth && to.facing.dot(from.facing) < 0.97 => {
            "wheels".to_owned()
        }
        Purpose::FollowUp => format!("gains {far}"),
        Purpose::Advance => format!("advances {far}"),
        Purpose::Room => format!("shifts {far}, to have room to turn"),
        Purpose::Flank => format!("goes {far} round the flank"),
        Purpose::Withdraw => format!("gives ground, {far}"),
        Purpose::Cover(at) => format!("moves {far} {}, for cover", place(at)),
        Purpose::Objective(at) => format!("moves {far} {}", place(at)),
    };
    field.event("move", id, &what)
}

pub(crate) fn charges(field: &Battlefield, id: Id, from: &Block, charge: &Charge) -> Event {
    let far = field.length((charge.to.centre - from.centre).length());
    let flank = if charge.is_in_the_flank { "the flank of " } else { "" };
    let odds = (100.0 * charge.odds).round() as u32;
    let what =
        format!("charges {far} into {flank}{}, at odds of {odds}%", field.name(charge.target));
    field
        .event("charge", id, &what)
        .fact("target", charge.target as u32)
        .fact("flank", charge.is_in_the_flank)
}

pub(crate) fn melee(field: &Battlefield, id: Id, foe: Id) -> Event {
    field.clash("fight", id, &format!("fights {}", field.name(foe)), foe)
}

pub(crate) fn falls_back(field: &Battlefield, id: Id, far: f32) -> Event {
    let what = if far < 0.05 {
        "has no room to fall back".to_owned()
    } else {
        format!("falls back {}", field.length(far))
    };
    field.event("retreat", id, &what)
}

pub(crate) fn aims(field: &Battlefield, id: Id, target: Id) -> Event {
    let cover = if field.is_in_cover(target) { ", in cover" } else { "" };
    let what = format!(
        "aims at {}, {} away{cover}",
        field.name(target),
        field.length(field.range(id, target))
    );
    field
        .shot("aim", id, &what, &[field[id].block.front(), field.mark(id, target)])
        .fact("target", target as u32)
}

pub(crate) fn harmed(field: &Battlefield, id: Id, fate: &str) -> Event {
    let (unit, noun) = (&field[id], &field.table.map.damage);
    let has = format!("now has {}", noun.count(unit.damage));
    match unit.is_fighting() {
        true => field.event("damage", id, &format!("{has} out of {}", unit.profile.strength)),
        false => field.event("breaks", id, &format!("{has}, and {}", agreed(field.name(id), fate))),
    }
}

pub(crate) fn rides(field: &Battlefield, general: Id, id: Id, arrives: bool) -> Event {
    let (kind, verb) = if arrives { ("joins", "joins") } else { ("move", "rides towards") };
    field.event(kind, general, &format!("{verb} {}", field.name(id))).fact("target", id as u32)
}

pub(crate) fn ordered(field: &Battlefield, id: Id) -> Event {
    let order = match field[id].order {
        Order::Attack => "attack",
        Order::Hold => "hold",
        Order::Flank => "go round the flank",
    };
    field.event("order", id, &format!("is now ordered to {order}"))
}

pub(crate) fn changes_hands(field: &Battlefield, at: usize) -> Event {
    let holder = Side::BOTH.into_iter().find(|side| field.score.held[*side] >> at & 1 == 1);
    let (who, place) = (
        holder.map_or("Neither side", |side| field.name_of(side)),
        &field.table.map.features[at].name,
    );
    let scene = Some(Scene { holders: vec![(at, holder)], ..Scene::default() });
    Event {
        scene,
        ..Event::new("objective", format!("{} {place}.", does(who, "now holds"))).by(holder)
    }
}

/// It shows every unit, so the end is right even where the middle of a replay is left out.
pub(crate) fn ends(field: &Battlefield, cause: Cause, winner: Option<Side>) -> Event {
    let victory = &field.table.victory;
    let quiet = format!("Nothing has happened for {}", several(victory.lull, "turn"));
    let text = match (cause, winner) {
        (Cause::Break, Some(side)) => {
            let (loser, lost) = (field.name_of(side.other()), field.score.broken[side.other()]);
            let (has, gives) = (does(loser, "has"), agreed(loser, "gives"));
            format!("{has} lost {}, and {gives} up the field.", several(lost, "unit"))
        }
        (Cause::Break, None) => "Both armies break.".to_owned(),
        (Cause::Objectives, _) => {
            let who = winner.map_or("Each side", |side| field.name_of(side));
            format!(
                "{} held most of {} objectives for {}.",
                does(who, "has"),
                its(who),
                several(victory.hold_for, "turn")
            )
        }
        (Cause::Stalemate, Some(side)) => {
            format!("{quiet}, and {} more objectives.", does(field.name_of(side), "holds"))
        }
        (Cause::Stalemate, None) => format!("{quiet}, so it is a draw."),
    };
    let pieces = (0..field.units.len()).map(|id| field.piece(id)).collect();
    Event {
        scene: Some(Scene { pieces, ..Scene::default() }),
        ..Event::new("end", text).by(winner)
    }
}
