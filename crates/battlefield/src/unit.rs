//! What a unit is, and what has become of it.

use sandtable_report::Status;
use sandtable_scenario::Side;

use crate::Arm;
use crate::geometry::{Block, Point};

/// A unit's place among all of them, A's first.
pub type Id = usize;

/// What a ruleset says of a unit.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub arm: Arm,
    pub frontage: f32,
    pub depth: f32,
    pub gait: Gait,
    /// 0 for a unit that does not fire.
    pub range: f32,
    pub firing: Firing,
    /// The damage that destroys it.
    pub strength: u32,
}

/// When in its turn a unit may fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Firing {
    Standing,
    AfterMoving,
    BeforeOrAfterMoving,
}

/// How a unit moves. It pivots on its centre, and goes straight ahead.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub distance: f32,
    pub turning: Turning,
    pub rough: Rough,
    pub passes_friends: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turning {
    /// Before it moves, and again after.
    Free,
    /// Before it moves, for this much of its move.
    Costs(f32),
    /// Only after it has moved.
    AtEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rough {
    /// This much of a move that is partly in it.
    Costs(f32),
    Barred,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Attack,
    Hold,
    Flank,
}

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub side: Side,
    pub profile: Profile,
    pub order: Order,
    pub damage: u32,
    /// The enemy that it is in melee with.
    pub foe: Option<Id>,
    /// A unit's general, or a general's unit.
    pub joined: Option<Id>,
    /// Units of one kind fight alike.
    pub(crate) kind: u32,
    /// For rules that keep more of a unit than its damage: a number that units in the same state share.
    pub(crate) state: Option<u64>,
    pub(crate) has_moved: bool,
    /// Whether the last thing that it chose to do was to go forward.
    pub(crate) is_under_way: bool,
    /// Its last move, as a share of a whole one. It fades while the unit stands.
    pub(crate) course: Point,
    /// Whether it began the melee that it is in.
    pub is_the_attacker: bool,
    pub(crate) is_driven_back: bool,
    /// What it last chose to fire at, and the harm that it expected to do.
    pub(crate) aim: Option<(Id, f32)>,
    pub(crate) status: Status,
    pub(crate) block: Block,
    /// From its centre to a corner.
    pub(crate) radius: f32,
    /// How far off it can hurt an enemy in its next turn.
    pub(crate) reach: f32,
    /// A bit for each piece of terrain that its centre is in.
    pub(crate) ground: u64,
    pub(crate) dealt: u32,
    pub(crate) has_seen_action: bool,
    /// Its nearest enemy and how far that was, when it last looked.
    pub(crate) enemy: Option<Id>,
    pub(crate) gap: f32,
    /// Where it was deployed, and the furthest that it has been from there.
    pub(crate) home: Point,
    pub(crate) furthest: f32,
    /// Where a march round the flank leads, until it is over.
    pub(crate) flank: Option<Point>,
    /// The turns that it has waited since it last did much harm.
    pub(crate) idle: u32,
    /// The objective that it is sent to.
    pub(crate) post: Option<usize>,
}

impl Unit {
    pub(crate) fn new(side: Side, kind: u32, profile: Profile, order: Order, block: Block) -> Self {
        let is_artillery = matches!(profile.arm, Arm::Guns | Arm::Rockets);
        Self {
            side,
            profile,
            order,
            damage: 0,
            foe: None,
            joined: None,
            kind,
            state: None,
            has_moved: false,
            is_under_way: order != Order::Hold && !is_artillery,
            course: Point::default(),
            is_the_attacker: false,
            is_driven_back: false,
            aim: None,
            status: Status::Waiting,
            block,
            radius: Point::new(block.half_width, block.half_depth).length(),
            reach: match profile.firing {
                _ if is_artillery => profile.range,
                Firing::Standing => profile.range.max(profile.gait.distance),
                _ => profile.range + profile.gait.distance,
            },
            ground: 0,
            dealt: 0,
            has_seen_action: false,
            enemy: None,
            gap: 0.0,
            home: block.centre,
            furthest: 0.0,
            flank: None,
            idle: 0,
            post: None,
        }
    }

    /// Whether it is on the table.
    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.status == Status::Fighting
    }

    /// From 0 when it is fresh to 1.
    #[inline]
    pub(crate) fn wear(&self) -> f32 {
        self.damage as f32 / self.profile.strength as f32
    }

    pub fn may_fire(&self) -> bool {
        !self.has_moved || self.profile.firing != Firing::Standing
    }

    /// A general takes up no room, and is no target.
    #[inline]
    pub fn is_general(&self) -> bool {
        self.profile.arm == Arm::General
    }

    #[inline]
    pub(crate) fn is_infantry(&self) -> bool {
        matches!(self.profile.arm, Arm::Foot | Arm::Skirmishers)
    }

    #[inline]
    pub fn is_artillery(&self) -> bool {
        matches!(self.profile.arm, Arm::Guns | Arm::Rockets)
    }

    /// How far its nearest enemy was when it last acted.
    pub fn gap(&self) -> f32 {
        self.gap
    }
}
