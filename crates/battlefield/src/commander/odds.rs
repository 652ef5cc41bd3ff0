//! What the dice are likely to do. The commander finds out by rehearsing each matchup once, on an empty table.

use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use sandtable_engine::{Dice, Fault, bots_dice};

use crate::Battlefield;
use crate::combat::{Combat, Contact, Round, Shot};
use crate::geometry::{Block, Point};
use crate::moves::Charge;
use crate::unit::{Id, Unit};

const REHEARSALS: u32 = 80;
/// Of a tie that is rolled again and again.
const MOST_ROUNDS: u32 = 20;
/// Past this the notes are begun afresh. The same matchup always gives the same odds, so nothing changes.
const MOST_NOTES: usize = 200_000;
/// A unit of more strength is rehearsed at only this many degrees of wear.
const DEGREES_OF_WEAR: u32 = 6;
const RANGE_BANDS: f32 = 4.0;
/// Being driven back costs a unit this much of its worth.
const GROUND_LOST: f32 = 0.015;
/// Wear costs a unit this much of its worth, and this much again by its square. The rest goes when it breaks.
const WEAR: f32 = 0.25;
const LATE_WEAR: f32 = 0.25;

/// The harm that is expected, where 1 is the loss of a fresh unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospect {
    pub(crate) dealt: f32,
    pub(crate) taken: f32,
}

/// Each unit's condition, and the circumstances.
type Matchup = ([u64; 2], u8);

#[derive(Clone, Copy)]
enum Bout {
    Fire(Shot),
    Melee(Contact),
}

type Known = FxHashMap<Matchup, Prospect>;

struct Notes<M> {
    known: RefCell<Known>,
    table: Battlefield,
    memory: M,
}

/// Where notes wait between the slices of a batch. Each thread takes its own.
pub(crate) struct Shelf<M>(Mutex<Vec<Notes<M>>>);

impl<M> Default for Shelf<M> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

pub(crate) struct Notebook<M> {
    notes: Option<Notes<M>>,
    shelf: Arc<Shelf<M>>,
}

impl<M> Notebook<M> {
    pub(crate) fn from(
        shelf: &Arc<Shelf<M>>,
        start: &Battlefield,
        memory: impl FnOnce() -> M,
    ) -> Self {
        let kept = shelf.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let new = || {
            let mut table = start.clone();
            (0..table.units.len()).for_each(|id| table.lift(id));
            Notes { known: RefCell::default(), table, memory: memory() }
        };
        Self { notes: Some(kept.unwrap_or_else(new)), shelf: shelf.clone() }
    }
}

impl<M> Drop for Notebook<M> {
    fn drop(&mut self) {
        self.shelf.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.notes.take());
    }
}

pub(crate) struct Odds<'a> {
    known: &'a RefCell<Known>,
    learn: &'a dyn Fn(&Battlefield, &Bout) -> Option<Prospect>,
}

impl Odds<'_> {
    /// Lends the odds to `think`. A fault in a rehearsal is the battle's fault.
    #[inline]
    pub(crate) fn consult<R: Combat, T>(
        rules: &R,
        now: &R::Memory,
        notebook: &mut Notebook<R::Memory>,
        think: impl FnOnce(&Odds) -> T,
    ) -> Result<T, Fault> {
        let Notes { known, table, memory } =
            notebook.notes.as_mut().expect("only its drop takes a notebook's notes");
        let (stage, fault) = (RefCell::new((table, memory)), OnceCell::new());
        let learn = |field: &Battlefield, bout: &Bout| {
            let (table, memory) = &mut *stage.borrow_mut();
            let learnt = fault
                .get()
                .is_none()
                .then(|| rehearse(rules, (field, now), (table, memory), *bout))?;
            learnt.map_err(|found| fault.set(found)).ok()
        };
        let thought = think(&Odds { known, learn: &learn });
        fault.into_inner().map_or(Ok(thought), Err)
    }

    /// The harm that a shot does.
    #[inline]
    pub(crate) fn fire(&self, field: &Battlefield, mut shot: Shot) -> f32 {
        let (full, heeds) = (field[shot.firer].profile.range, field.table.conduct.shots_heed);
        let band = if heeds.range { ((shot.range / full * RANGE_BANDS) as u8).min(3) } else { 2 };
        shot.range = (f32::from(band) + 0.5) * full / RANGE_BANDS;
        shot.is_at_the_flank &= heeds.flank;
        shot.is_after_a_move &= heeds.moves;
        let case = band | bits([shot.is_at_cover, shot.is_at_the_flank, shot.is_after_a_move]) << 2;
        let Prospect { dealt, taken } =
            self.of(field, [shot.firer, shot.target], case, Bout::Fire(shot));
        (dealt - taken) * field.table.conduct.share_that_fire
    }

    #[inline]
    pub(crate) fn melee(&self, field: &Battlefield, mut contact: Contact) -> Prospect {
        let [ours, theirs] = contact.is_in_cover;
        contact.is_in_the_open = [!ours, !theirs];
        contact.supports = contact.supports.clamp(-2, 2);
        let case = 128
            | (contact.supports + 2) as u8
            | bits([ours, theirs, contact.is_on_the_flank[0]]) << 3;
        self.of(field, contact.pair, case, Bout::Melee(contact))
    }

    #[inline]
    fn of(&self, field: &Battlefield, pair: [Id; 2], case: u8, bout: Bout) -> Prospect {
        let matchup = (pair.map(|id| field[id].condition()), case);
        let known = self.known.borrow().get(&matchup).copied();
        known.or_else(|| self.note(field, matchup, &bout)).unwrap_or_default()
    }

    #[cold]
    fn note(&self, field: &Battlefield, matchup: Matchup, bout: &Bout) -> Option<Prospect> {
        let (prospect, mut known) = ((self.learn)(field, bout)?, self.known.borrow_mut());
        if known.len() == MOST_NOTES {
            known.clear();
        }
        known.insert(matchup, prospect);
        Some(prospect)
    }
}

#[inline]
fn bits([first, second, third]: [bool; 3]) -> u8 {
    u8::from(first) | u8::from(second) << 1 | u8::from(third) << 2
}

impl Unit {
    /// Its damage, to the nearest degree that is rehearsed.
    #[inline]
    fn rehearsed_damage(&self) -> u32 {
        let strength = self.profile.strength;
        if strength <= DEGREES_OF_WEAR || self.state.is_some() {
            return self.damage;
        }
        self.damage - self.damage % strength.div_ceil(DEGREES_OF_WEAR)
    }

    /// Units that have the same one fight alike.
    #[inline]
    fn condition(&self) -> u64 {
        let plain = || {
            u64::from(self.kind) << 33
                | u64::from(self.rehearsed_damage()) << 1
                | u64::from(self.joined.is_some())
        };
        self.state.unwrap_or_else(plain)
    }

    /// It falls faster as the unit wears, and only a broken unit counts towards victory. So fire is concentrated.
    fn worth(&self) -> f32 {
        let wear = self.wear();
        if self.is_fighting() { 1.0 - (WEAR + LATE_WEAR * wear) * wear } else { 0.0 }
    }
}

/// Every matchup is rolled with the same dice, so that luck does not rank them.
#[cold]
fn rehearse<R: Combat>(
    rules: &R,
    (field, now): (&Battlefield, &R::Memory),
    (table, memory): (&mut Battlefield, &mut R::Memory),
    bout: Bout,
) -> Result<Prospect, Fault> {
    let (pair, gap) = match bout {
        Bout::Fire(shot) => ([shot.firer, shot.target], shot.range),
        Bout::Melee(contact) => (contact.pair, 0.0),
    };
    let facing = |at: usize, way: f32| {
        let block = field[pair[at]].block;
        Block {
            centre: Point::UP * -(way * (gap / 2.0 + block.half_depth)),
            facing: Point::UP * way,
            ..block
        }
    };
    let (blocks, mut harm) = ([facing(0, 1.0), facing(1, -1.0)], [0.0; 2]);
    let (mut rehearsal, mut rolled) = (0, Ok(()));
    while rehearsal < REHEARSALS && rolled.is_ok() {
        for (id, block) in pair.into_iter().zip(blocks) {
            let unit = &mut table.units[id];
            (unit.damage, unit.joined) = (field[id].rehearsed_damage(), field[id].joined);
            (unit.foe, unit.is_driven_back, unit.dealt) = (None, false, 0);
            if !unit.is_fighting() || unit.block != block {
                table.put(id, block);
            }
        }
        table.score = Default::default();
        rules.recall(now, pair, memory);
        let before = pair.map(|id| table[id].worth());
        rolled = roll(rules, table, memory, bout, &mut bots_dice(rehearsal.into()));
        for ((id, harm), before) in pair.into_iter().zip(&mut harm).zip(before) {
            *harm += before - table[id].worth()
                + if table[id].is_driven_back { GROUND_LOST } else { 0.0 };
        }
        rehearsal += 1;
        if rules.is_too_slow(memory, rehearsal) {
            break;
        }
    }
    pair.into_iter().for_each(|id| table.lift(id));
    rolled.map_err(|fault| {
        let deed = if matches!(bout, Bout::Fire(_)) { "a shot" } else { "a charge" };
        let [by, at] = pair.map(|id| field.name(id));
        fault.noting(&format!("It came up as a commander weighed {deed} by {by} at {at}"))
    })?;
    let [taken, dealt] = harm.map(|harm| harm / rehearsal as f32);
    Ok(Prospect { dealt, taken })
}

fn roll<R: Combat>(
    rules: &R,
    table: &mut Battlefield,
    memory: &mut R::Memory,
    bout: Bout,
    dice: &mut impl Dice,
) -> Result<(), Fault> {
    let contact = match bout {
        Bout::Fire(shot) => return rules.shoot(table, memory, &shot, dice),
        Bout::Melee(contact) => contact,
    };
    let ([attacker, target], [is_in_the_flank, _]) = (contact.pair, contact.is_on_the_flank);
    let charge = Charge { attacker, target, is_in_the_flank, to: table[attacker].block, odds: 0.0 };
    rules.charge(table, memory, &charge, dice)?;
    for _ in 0..MOST_ROUNDS {
        if table[attacker].foe.is_none()
            || rules.melee(table, memory, &contact, dice)? == Round::Fought
        {
            break;
        }
    }
    Ok(())
}
