//! The replay: each move in words, with the table as it then lies.

use sandtable_report::{CardRow, Event, Look, ShownCard};
use sandtable_scenario::Side;
use sandtable_words::{capitalised, listed, several};

use super::cards::{Card, Face, Play, order};
use super::rules::News;
use super::table::{Phase, Table};
use crate::sites::Site;

/// "cavalry 7".
fn name(card: Card) -> String {
    match card.face() {
        Face::Troops(suit, rank) => format!("{} {rank}", suit.name()),
        Face::Commander => "a commander".to_owned(),
        Face::Scout(rank) => format!("scout {rank}"),
    }
}

fn names(cards: &[Card]) -> String {
    listed(&Vec::from_iter(cards.iter().copied().map(name)))
}

fn played(Play { card, scout }: Play) -> String {
    scout.map_or_else(
        || name(card),
        |scout| format!("{} with {}, drawing one", name(card), name(scout)),
    )
}

fn site_name(site: Site) -> String {
    format!("a {} of size {}", site.kind.one(), site.size)
}

fn words(players: &[String; 2], table: &Table, news: News) -> (&'static str, Option<Side>, String) {
    let (mover, [a, b]) = (table.to_move, &table.players);
    let who = &players[mover];
    match news {
        News::LaidOut => {
            ("layout", None, "The sites are laid out, and the reserves are dealt.".to_owned())
        }
        News::Dealt => (
            "deal",
            Some(mover),
            format!(
                "Battle {}. Each is dealt two cards, and {who} is to pick a site.",
                table.fought.len() + 1
            ),
        ),
        News::Picked => {
            let suits = order(table.site.kind).map_or("at no trump".to_owned(), |order| {
                order.map(|suit| suit.name()).join(" over ")
            });
            ("pick", Some(mover), format!("{who} picks {}: {suits}.", site_name(table.site)))
        }
        News::Swapped { by, discard, take } => (
            "swap",
            Some(by),
            format!(
                "{} discards {} for {} from the reserve.",
                players[by],
                name(discard),
                name(take)
            ),
        ),
        News::Scouted(scout) => (
            "scout",
            Some(mover),
            format!("{who} discards {}, and draws {}.", name(scout), names(&table.mover().found)),
        ),
        News::Kept(card) => ("keep", Some(mover), format!("{who} keeps {}.", name(card))),
        News::Led(by, play) => {
            ("lead", Some(by), format!("{} leads {}.", players[by], played(play)))
        }
        News::Trick { plays: [_, reply], leader, winner } => {
            let result = if winner == leader { "loses" } else { "takes" };
            (
                "trick",
                Some(leader.other()),
                format!(
                    "{} plays {}, and {result} the trick.",
                    players[leader.other()],
                    played(reply)
                ),
            )
        }
        News::Scored { winner, is_rout } => {
            let (most, fewest) = (a.tricks.max(b.tricks), a.tricks.min(b.tricks));
            let battle = match winner {
                None => format!("The tricks are level at {most}, so nobody scores."),
                Some(winner) if is_rout => {
                    format!("{} takes all {most} tricks: a Rout.", players[winner])
                }
                Some(winner) => format!(
                    "{} wins the battle by {} to {fewest}.",
                    players[winner],
                    several(most.into(), "trick")
                ),
            };
            let end = match table.phase {
                Phase::Over { winner: Some(winner), by_rout: true } => {
                    format!(" That is enough Rout points, so the game goes to {}.", players[winner])
                }
                Phase::Over { winner: Some(winner), .. } => {
                    format!(" The game goes to {}.", players[winner])
                }
                Phase::Over { winner: None, .. } => " The game is drawn.".to_owned(),
                _ => String::new(),
            };
            ("score", winner, format!("{battle} The score is {} to {}.{end}", a.score, b.score))
        }
    }
}

fn shown(card: Card, look: Look) -> ShownCard {
    let (top, bottom, colour) = match card.face() {
        Face::Troops(suit, rank) => (rank.to_string(), capitalised(&suit.name()[..3]), suit as u8),
        Face::Commander => ("★".to_owned(), "Cmd".to_owned(), 4),
        Face::Scout(rank) => (format!("+{rank}"), "Scout".to_owned(), 3),
    };
    ShownCard { top, bottom, name: name(card), colour, look }
}

fn sites(table: &Table) -> CardRow {
    let is_fighting = matches!(table.phase, Phase::Swap | Phase::Play | Phase::Keep);
    let fought = table.fought.iter().map(|(site, _)| (*site, Look::Spent));
    let all = fought
        .chain(is_fighting.then_some((table.site, Look::Marked)))
        .chain(table.sites.iter().map(|site| (*site, Look::Plain)));
    let card = |(site, look): (Site, Look)| ShownCard {
        top: site.size.to_string(),
        bottom: capitalised(site.kind.key()),
        name: site_name(site),
        colour: 4,
        look,
    };
    let suits = order(table.site.kind).map_or("No trump".to_owned(), |order| {
        capitalised(&order.map(|suit| suit.name()).join(" over "))
    });
    CardRow {
        label: "Sites".to_owned(),
        note: if is_fighting { suits } else { String::new() },
        side: None,
        cards: all.map(card).collect(),
    }
}

/// The card that is new, or that has won, stands out.
fn rows(players: &[String; 2], table: &Table, news: News) -> Vec<CardRow> {
    let fresh = match news {
        News::Swapped { by, take, .. } => Some((by, take)),
        News::Kept(card) => Some((table.to_move, card)),
        _ => None,
    };
    let row = |label: String, note: String, side: Side, cards: &[Card], fresh: Option<Card>| {
        let mut cards = cards.to_vec();
        cards.sort();
        let marked = cards.iter().position(|card| Some(*card) == fresh);
        let look = |at| if Some(at) == marked { Look::Marked } else { Look::Plain };
        CardRow {
            label,
            note,
            side: Some(side),
            cards: cards.iter().enumerate().map(|(at, card)| shown(*card, look(at))).collect(),
        }
    };
    let [[hand_a, reserve_a], [hand_b, reserve_b]] = Side::BOTH.map(|side| {
        let player = &table.players[side];
        let standing = format!(
            "Score {}, {}, {}",
            player.score,
            several(player.rout_points, "Rout point"),
            several(player.tricks.into(), "trick")
        );
        let fresh = fresh.filter(|(by, _)| *by == side).map(|(_, card)| card);
        [
            row(players[side].clone(), standing, side, &player.hand, fresh),
            row("Reserve".to_owned(), String::new(), side, &player.reserve, None),
        ]
    });
    let on_table = |play: Play, look| {
        [play.card].into_iter().chain(play.scout).map(move |card| shown(card, look))
    };
    let (label, cards) = match news {
        News::Trick { plays: [led, reply], leader, winner } => {
            let [first, second] = if winner == leader {
                [Look::Marked, Look::Plain]
            } else {
                [Look::Plain, Look::Marked]
            };
            ("Trick", on_table(led, first).chain(on_table(reply, second)).collect())
        }
        News::Scouted(_) => {
            ("Drawn", table.mover().found.iter().map(|card| shown(*card, Look::Plain)).collect())
        }
        _ => ("Trick", table.led.into_iter().flat_map(|led| on_table(led, Look::Plain)).collect()),
    };
    let note = match news {
        News::Trick { plays: [led, reply], leader, .. } => {
            let card =
                |play: Play, side: Side| format!("{} from {}", name(play.card), players[side]);
            capitalised(&format!("{}, then {}", card(led, leader), card(reply, leader.other())))
        }
        News::Led(by, _) => format!("Led by {}", players[by]),
        _ => String::new(),
    };
    let middle = CardRow { label: label.to_owned(), note, side: None, cards };
    vec![sites(table), reserve_a, hand_a, middle, hand_b, reserve_b]
}

pub(super) fn event(players: &[String; 2], table: &Table, news: News) -> Event {
    let (kind, side, text) = words(players, table, news);
    let event = Event { cards: rows(players, table, news), ..Event::new(kind, text).by(side) };
    let event = if matches!(news, News::Dealt) {
        event.opens(&format!("Battle {}", table.fought.len() + 1))
    } else {
        event
    };
    Side::BOTH.into_iter().fold(event, |event, side| {
        let player = &table.players[side];
        event
            .fact(&side.key("tricks"), player.tricks)
            .fact(&side.key("score"), player.score)
            .fact(&side.key("rout_points"), player.rout_points)
    })
}
