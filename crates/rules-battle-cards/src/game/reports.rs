//! What is measured of a game, and the rates that are charted from that.

use sandtable_engine::Measures;
use sandtable_scenario::{Measure, Rate, Rates, Side};
use sandtable_words::Noun;

use super::table::{Phase, Table};
use crate::sites::{Kind, SIZES, Site};

/// The share of games that the designer wants to end by Rout.
pub(super) const WANTED: (f64, f64) = (0.15, 0.20);

/// The sites that are counted together.
#[derive(Clone, Copy)]
enum Group {
    Kind(Kind),
    Size(u8),
}

impl Group {
    fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.into_iter().map(Self::Kind).chain(SIZES.map(Self::Size))
    }

    fn has(self, site: Site) -> bool {
        match self {
            Self::Kind(kind) => site.kind == kind,
            Self::Size(size) => site.size == size,
        }
    }

    /// The keys of the battles fought there and of the Routs.
    fn keys(self) -> [String; 2] {
        ["fought", "routs"].map(|what| match self {
            Self::Kind(kind) => format!("{what}.{}", kind.key()),
            Self::Size(size) => format!("{what}.size.{size}"),
        })
    }

    fn label(self) -> String {
        match self {
            Self::Kind(kind) => kind.label(),
            Self::Size(size) => format!("Size {size}"),
        }
    }
}

pub(super) fn measures([a, b]: &[String; 2]) -> Vec<Measure> {
    let (battles, routs) = (Noun::new("battle", "battles"), Noun::new("Rout", "Routs"));
    let mut measures = vec![
        Measure::yes_or_no("by_rout", "Games ended by Rout"),
        Measure::new("battles", "Battles fought", battles.clone()).uncharted(),
        Measure::new("routs", "Battles won by Rout", routs.clone())
            .note("A Rout wins one battle. Only enough of them end the game."),
        Measure::new(
            "margin",
            &format!("Points by which {a} leads at the end"),
            Noun::new("point", "points"),
        )
        .note(&format!("Below 0, {b} has the higher score.")),
        Measure::new("lead_changes", "Lead changes", Noun::new("lead change", "lead changes")),
        Measure::new("reserve_used", "Reserve cards used, by both", Noun::new("card", "cards"))
            .uncharted(),
    ];
    for group in Group::all() {
        let ([fought, routed], label) = (group.keys(), group.label());
        let pair = [
            Measure::new(&fought, &format!("{label}: battles"), battles.clone()),
            Measure::new(&routed, &format!("{label}: Routs"), routs.clone()),
        ];
        measures.extend(pair.map(Measure::minor));
    }
    measures
}

pub(super) fn record(table: &Table, into: &mut impl Measures) {
    let count = |is_counted: &dyn Fn(Site, bool) -> bool| {
        table.fought.iter().filter(|(site, is_rout)| is_counted(*site, *is_rout)).count() as u32
    };
    into.record(matches!(table.phase, Phase::Over { by_rout: true, .. }));
    into.record(count(&|_, _| true));
    into.record(count(&|_, is_rout| is_rout));
    into.record(i64::from(table.players[Side::A].score) - i64::from(table.players[Side::B].score));
    into.record(table.lead_changes);
    into.record(table.reserve_used);
    for group in Group::all() {
        into.record(count(&|site, _| group.has(site)));
        into.record(count(&|site, is_rout| is_rout && group.has(site)));
    }
}

pub(super) fn rates() -> [Rates; 3] {
    let by = |what: &str, groups: Vec<Group>| {
        let rate = |group: Group| {
            let [fought, routs] = group.keys();
            Rate { label: group.label(), of: routs, out_of: Some(fought) }
        };
        Rates {
            key: format!("routs-by-{what}"),
            title: format!("Routs by {what} of site"),
            note: "The share of the battles there in which one player takes every trick."
                .to_owned(),
            band: None,
            rows: groups.into_iter().map(rate).collect(),
        }
    };
    let ended = Rates {
        key: "ended-by-rout".to_owned(),
        title: "Games ended by Rout".to_owned(),
        note: "The shaded band is the 15 to 20% that the designer wants. Our figure rests on assumed rules and on the bots.".to_owned(),
        band: Some(WANTED),
        rows: vec![Rate { label: "With these values".to_owned(), of: "by_rout".to_owned(), out_of: None }],
    };
    [
        ended,
        by("kind", Kind::ALL.map(Group::Kind).into()),
        by("size", SIZES.map(Group::Size).collect()),
    ]
}
