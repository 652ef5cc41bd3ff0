//! A test for each numbered rule. Cards are written `i7`, `c10`, `a2`, `K` and `s3`.

use std::collections::VecDeque;

use sandtable_engine::Rules;
use sandtable_scenario::Side::{self, A, B};

use super::game;
use crate::game::cards::{Card, Pile, Play, Suit};
use crate::game::moves::Move;
use crate::game::play::Game;
use crate::game::rules::{Dealer, Umpire};
use crate::game::table::{Hand, Phase, Table};
use crate::sites::Kind::{self, Massive, Pursuit, Siege, Standard};
use crate::sites::Site;

fn card(text: &str) -> Card {
    let rank = || text[1..].parse().unwrap();
    match &text[..1] {
        "K" => Card::COMMANDER,
        "s" => Card::scout(rank()),
        suit => Card::troops(Suit::ALL["ica".find(suit).unwrap()], rank()),
    }
}

fn cards(text: &str) -> Hand {
    text.split_whitespace().map(card).collect()
}

/// `i7`, or `i7+s2`.
fn play(text: &str) -> Move {
    let mut parts = text.split('+').map(card);
    Move::Play(Play { card: parts.next().unwrap(), scout: parts.next() })
}

/// Deals these in order, and then the first that there is.
#[derive(Default)]
struct Stacked(VecDeque<usize>);

impl Dealer for Stacked {
    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        let first = counts.iter().position(|count| *count > 0)?;
        Some(self.0.pop_front().inspect(|next| assert!(counts[*next] > 0)).unwrap_or(first))
    }
}

struct Deal {
    game: Game,
    table: Table,
    stack: Stacked,
}

impl Deal {
    fn new(values: &[(&str, &str)]) -> Self {
        let game = game(values);
        Self { table: game.start().table, game, stack: Stacked::default() }
    }

    /// A has picked, both have swapped, and A is to lead. One more site is left.
    fn at(kind: Kind, hands: [&str; 2], values: &[(&str, &str)]) -> Self {
        let mut deal = Self::new(values);
        let table = &mut deal.table;
        for (player, hand) in table.players.iter_mut().zip(hands) {
            (player.hand, player.at_most) = (cards(hand), [u8::MAX; 3]);
            player.hand.iter().for_each(|card| table.draw_pile[*card] -= 1);
        }
        (table.phase, table.picker, table.site) =
            (Phase::Play, A, Site { kind, size: cards(hands[0]).len() as u8 });
        table.sites.push(Site { kind: Siege, size: 2 });
        deal
    }

    fn umpire(&mut self) -> Umpire<'_, Stacked> {
        Umpire { options: &self.game.options, table: &mut self.table, dealer: &mut self.stack }
    }

    fn stack(&mut self, text: &str) -> &mut Self {
        self.stack.0.extend(cards(text).iter().map(|card| usize::from(card.0)));
        self
    }

    fn allows(&self, chosen: Move) -> bool {
        let allows = self.game.options.allows(&self.table, chosen);
        assert_eq!(allows, self.game.options.moves(&self.table).contains(&chosen));
        allows
    }

    fn make(&mut self, chosen: Move) -> &mut Self {
        assert!(self.allows(chosen), "{chosen:?}");
        self.umpire().make(chosen).unwrap();
        self
    }

    fn plays(&mut self, text: &str) -> &mut Self {
        text.split_whitespace().fold(self, |deal, text| deal.make(play(text)))
    }

    fn hand(&self, side: Side) -> Hand {
        self.table.players[side].hand
    }
}

/// Who takes the trick when A leads the first.
fn taker(kind: Kind, [led, reply]: [&str; 2], values: &[(&str, &str)]) -> Side {
    Deal::at(kind, [led, reply], values).plays(led).plays(reply).table.to_move
}

#[test]
fn rule_1_lays_out_the_sites_and_deals_reserves_that_are_not_refilled() {
    for (refill, held) in [("false", 2), ("true", 3)] {
        let mut deal = Deal::new(&[("battles", "3"), ("reserve", "3"), ("refill_reserve", refill)]);
        let sites = game(&[("battles", "3")]).sites;
        deal.umpire().lay_out(&sites).unwrap();
        let laid =
            [(Massive, 12), (Massive, 12), (Siege, 2)].map(|(kind, size)| Site { kind, size });
        assert_eq!((&deal.table.sites[..], deal.table.draw_pile.len()), (&laid[..], 56));
        assert_eq!(
            deal.table.players.map(|player| player.reserve),
            [cards("i2 i2 i2"), cards("i3 i3 i3")]
        );
        deal.table.players[A].reserve.pop();
        deal.umpire().deal().unwrap();
        assert_eq!(deal.table.players[A].reserve.len(), held);
    }
}

#[test]
fn rule_2_shuffles_deals_two_each_and_lets_the_player_behind_pick() {
    let mut deal = Deal::at(Standard, ["a10", "i2"], &[]);
    deal.plays("a10 i2").stack("a10 c3 i2 K").umpire().deal().unwrap();
    assert_eq!([deal.hand(A), deal.hand(B)], [cards("a10 c3"), cards("i2 K")]);
    assert_eq!(
        (deal.table.draw_pile.len(), deal.table.phase, deal.table.to_move),
        (58, Phase::Pick, B)
    );

    let picker = |rule, scores: [u32; 2], last| {
        let mut deal = Deal::new(&[("picker", rule)]);
        (deal.table.players[A].score, deal.table.players[B].score) = scores.into();
        deal.table.picker = Option::unwrap_or(last, deal.table.picker);
        deal.umpire().deal().unwrap();
        deal.table.to_move
    };
    assert_eq!(
        [
            picker("behind", [0, 0], None),
            picker("behind", [3, 3], Some(A)),
            picker("behind", [1, 3], Some(A))
        ],
        [A, B, A]
    );
    assert_eq!([picker("ahead", [1, 3], Some(B)), picker("in-turn", [1, 3], Some(A))], [B, B]);
}

#[test]
fn rule_3_deals_up_to_the_size_and_swaps_once_with_the_picker_first() {
    let (mut deal, site) = (Deal::new(&[]), Site { kind: Pursuit, size: 3 });
    let swap = |discard, take| Move::Swap { discard: card(discard), take: card(take) };
    deal.table.sites.push(site);
    deal.table.players[A].reserve = cards("c10 c9");
    deal.stack("i2 i3 i4 i5 i6 i7").umpire().deal().unwrap();
    assert!(!deal.allows(Move::Pick(Site { kind: Pursuit, size: 4 })));
    deal.make(Move::Pick(site)).make(swap("i2", "c10"));
    assert_eq!(
        [deal.hand(A), deal.hand(B), deal.table.players[A].reserve],
        [cards("i3 i6 c10"), cards("i4 i5 i7"), cards("c9")]
    );
    assert!(
        deal.allows(swap("i3", "c9"))
            && !deal.allows(swap("c10", "c9"))
            && !deal.allows(play("i3"))
    );
    assert_eq!((deal.table.players[A].discards[card("i2")], deal.table.reserve_used), (1, 1));
    assert_eq!(deal.make(Move::StopSwapping).table.to_move, B);
    assert!(!deal.make(Move::StopSwapping).allows(swap("i3", "c9")));
}

#[test]
fn rule_4_follows_suit_and_gives_the_trick_to_the_higher_suit_and_then_rank() {
    for (leader, first) in [("picker", A), ("other", B)] {
        let mut deal = Deal::at(Standard, ["i2", "i3"], &[("leader", leader)]);
        deal.table.phase = Phase::Swap;
        assert_eq!(deal.make(Move::StopSwapping).make(Move::StopSwapping).table.to_move, first);
    }
    let mut deal = Deal::at(Standard, ["i5 c2", "i6 a10"], &[]);
    assert!(!deal.plays("i5").allows(play("a10")));
    assert_eq!(deal.plays("i6").table.to_move, B);

    let by_site = |trick| [Standard, Siege, Pursuit, Massive].map(|kind| taker(kind, trick, &[]));
    assert_eq!(by_site(["i10", "c2"]), [B, A, B, A]);
    assert_eq!(by_site(["c10", "a2"]), [B, B, A, A]);
    assert_eq!(by_site(["a2", "i10"]), [A; 4]);
    assert_eq!(by_site(["c5", "c6"]), [B; 4]);
    assert_eq!(
        [by_site(["i5", "i5"])[0], taker(Standard, ["i5", "i5"], &[("equal_cards", "second")])],
        [A, B]
    );
}

#[test]
fn rule_5_makes_a_commander_the_lowest_of_the_highest_suit() {
    let tricks = [["c10", "K"], ["K", "a2"], ["K", "K"]];
    assert_eq!(tricks.map(|trick| taker(Standard, trick, &[])), [B, B, A]);
    assert_eq!(tricks.map(|trick| taker(Pursuit, trick, &[])), [A, A, A]);
    assert_eq!(
        [["a2", "K"], ["K", "i2"], ["K", "c10"]].map(|trick| taker(Massive, trick, &[])),
        [A, B, A]
    );

    let may = |kind, rule, led: &str, hand: &str| {
        let mut deal = Deal::at(kind, [&format!("{led} i9"), hand], &[("commander", rule)]);
        deal.plays(led);
        Vec::from_iter(hand.split(' ').filter(|text| deal.allows(play(text)))).join(" ")
    };
    assert_eq!(
        [may(Standard, "follows", "a5", "K c3"), may(Standard, "follows", "c5", "K c3")],
        ["K", "c3"]
    );
    assert_eq!(
        [may(Standard, "free", "a5", "K c3"), may(Standard, "free", "c5", "K c3")],
        ["K c3"; 2]
    );
    assert_eq!(
        [may(Massive, "follows", "c5", "K c3"), may(Massive, "follows", "i5", "K c3")],
        ["K c3"; 2]
    );
    assert_eq!(may(Massive, "follows", "K", "i4 c3"), "i4");
}

#[test]
fn rule_6_lets_a_scout_add_its_rank_or_draw_as_many() {
    let mut deal = Deal::at(Standard, ["i7 c2", "i5 s3"], &[]);
    assert!(!deal.plays("i7").allows(play("s3")));
    deal.stack("a4").plays("i5+s3");
    assert_eq!(
        (deal.table.to_move, deal.hand(B), deal.table.spent[card("s3")]),
        (B, cards("a4"), 1)
    );

    let mut deal = Deal::at(Standard, ["s3", "i5"], &[]);
    assert_eq!(deal.game.options.moves(&deal.table), [Move::Scout(card("s3"))]);
    deal.stack("i2 a9 c4").make(Move::Scout(card("s3"))).make(Move::Keep(card("a9")));
    assert_eq!(
        (deal.table.to_move, deal.hand(A), deal.table.players[A].discards.len()),
        (A, cards("a9"), 2)
    );

    // The pile is refilled from the discards, but not from the scout that was just used.
    let mut deal = Deal::at(Standard, ["s2", "i5"], &[]);
    deal.table.draw_pile = Pile::default();
    deal.table.players[B].discards.add_each(&cards("c7 c8"));
    assert_eq!(deal.make(Move::Scout(card("s2"))).table.players[A].found[..], cards("c7 c8")[..]);
}

#[test]
fn rule_7_scores_the_difference_and_a_rout_its_size() {
    let after = |hands, plays| {
        let table = Deal::at(Standard, hands, &[]).plays(plays).table;
        (table.players.map(|player| (player.score, player.rout_points)), table.fought[0].1)
    };
    assert_eq!(after(["i9 i8 i2", "i3 i4 i5"], "i9 i3 i8 i4 i2 i5"), ([(1, 0), (0, 0)], false));
    assert_eq!(after(["i9 i2", "i3 i4"], "i9 i3 i2 i4"), ([(0, 0); 2], false));
    assert_eq!(after(["i2 i3 i4", "c2 c3 c4"], "i2 c2 c3 i3 c4 i4"), ([(0, 0), (3, 3)], true));
}

#[test]
fn rule_8_ends_on_rout_points_at_once_or_on_score_after_the_last_battle() {
    // A routs B for 2.
    let after = |values: &[(&str, &str)], b_score, is_last| {
        let mut deal = Deal::at(Standard, ["a9 a8", "i2 i3"], values);
        (deal.table.players[B].score, deal.table.last_ahead) = (b_score, Some(B));
        deal.table.sites.truncate(if is_last { 0 } else { 1 });
        deal.plays("a9 i2 a8 i3");
        (deal.table.phase, deal.table.lead_changes)
    };
    let over = |winner, by_rout| Phase::Over { winner, by_rout };
    assert_eq!(after(&[("rout_points", "2")], 30, false), (over(Some(A), true), 0));
    assert_eq!(after(&[("rout_points", "3")], 1, false), (Phase::Deal, 1));
    assert_eq!(
        [1, 2, 3].map(|score| after(&[], score, true).0),
        [over(Some(A), false), over(None, false), over(Some(B), false)]
    );
    assert_eq!(after(&[("level_score", "routs")], 2, true), (over(Some(A), false), 0));
}
