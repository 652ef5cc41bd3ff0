//! Whole seeded games, watched by a referee who shares no code with the rules.

use sandtable_engine::Rules;
use sandtable_scenario::Side;

use super::game;
use crate::game::bots::{Bot, Whim};
use crate::game::cards::{Card, Face, Pile, Suit};
use crate::game::play::Game;
use crate::game::rules::{Dealer, News};
use crate::game::sight::Sight;
use crate::game::table::{Phase, Table};
use crate::sites::Kind;

struct Referee {
    cards: Whim,
    heard: Vec<News>,
}

impl Dealer for Referee {
    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        self.cards.draw(counts)
    }

    fn tell(&mut self, _: &Table, news: News) {
        self.heard.push(news);
    }
}

/// Shows `watch` the table before and after each action, and what was announced.
fn watch_game(game: &Game, seed: u64, mut watch: impl FnMut(&Table, &Table, &[News])) -> Table {
    let (mut seated, mut referee) =
        (game.start(), Referee { cards: Whim::new(seed), heard: vec![] });
    game.seed_bots(&mut seated, seed << 32);
    while !matches!(seated.table.phase, Phase::Over { .. }) {
        let before = seated.table;
        game.act(&mut seated, &mut referee).unwrap();
        watch(&before, &seated.table, &std::mem::take(&mut referee.heard));
    }
    seated.table
}

fn every_card(table: &Table) -> Pile {
    let mut all = table.draw_pile;
    all.add(&table.spent);
    all.add_each(&Vec::from_iter(table.led.map(|led| led.card)));
    for player in &table.players {
        all.add(&player.discards);
        [&player.hand[..], &player.reserve, &player.found]
            .into_iter()
            .for_each(|cards| all.add_each(cards));
    }
    all
}

fn suit(card: Card, site: Kind) -> Option<Suit> {
    match (card.face(), site) {
        (Face::Troops(suit, _), _) => Some(suit),
        (Face::Commander, Kind::Pursuit) => Some(Suit::Cavalry),
        (Face::Commander, Kind::Siege | Kind::Standard) => Some(Suit::Artillery),
        _ => None,
    }
}

fn assert_legal(before: &Table, news: News) {
    let (hand, site) = (&before.mover().hand, before.site.kind);
    let (play, led) = match news {
        News::Led(_, play) => (play, None),
        News::Trick { plays: [led, reply], .. } => {
            (reply, Some(suit(led.card, site).unwrap_or(Suit::Infantry)))
        }
        News::Swapped { discard, take, .. } => {
            return assert!(hand.contains(&discard) && before.mover().reserve.contains(&take));
        }
        News::Scouted(scout) => {
            return assert!(hand.contains(&scout) && matches!(scout.face(), Face::Scout(_)));
        }
        _ => return,
    };
    assert!(hand.contains(&play.card) && !matches!(play.card.face(), Face::Scout(_)));
    assert!(
        play.scout
            .is_none_or(|scout| hand.contains(&scout) && matches!(scout.face(), Face::Scout(_)))
    );
    let tricks: u8 = before.players.iter().map(|player| player.tricks).sum();
    assert_eq!(hand.len(), usize::from(before.site.size - tricks));
    let could_follow = led.is_some() && hand.iter().any(|card| suit(*card, site) == led);
    assert!(!could_follow || [led, None].contains(&suit(play.card, site)));
}

/// `./dev bench` sets `GAMES` to 100,000.
#[test]
fn all_62_cards_are_accounted_for_and_every_play_is_legal() {
    let games: u64 = std::env::var("GAMES").map_or(2000, |count| count.parse().unwrap());
    let usual = [
        game(&[]),
        game(&[("a.bot", "random"), ("refill_reserve", "true")]),
        game(&[("a.bot", "random"), ("b.bot", "random")]),
    ];
    let searching = game(&[("b.bot", "search"), ("playouts", "20")]);
    let mut uses_of_a_scout = [0; 2];
    for seed in 0..games {
        let game = if seed % 100 == 0 { &searching } else { &usual[seed as usize % 3] };
        assert_eq!(game.deck.len(), 62);
        watch_game(game, seed, |before, after, heard| {
            assert_eq!(every_card(after), game.deck, "game {seed}");
            heard.iter().for_each(|news| assert_legal(before, *news));
            uses_of_a_scout[0] +=
                heard.iter().filter(|news| matches!(news, News::Scouted(_))).count();
            uses_of_a_scout[1] += heard.iter().filter(|news| matches!(news, News::Trick { plays: [_, reply], .. } if reply.scout.is_some())).count();
        });
    }
    assert!(uses_of_a_scout.iter().all(|uses| *uses as u64 > games / 2));
}

#[test]
fn the_smallest_legal_deck_never_runs_out() {
    // 2 x (4 + 12) + 3 x 15 is 77, and this deck has as many.
    let game = game(&[
        ("deck.scouts.2", "6"),
        ("deck.scouts.3", "9"),
        ("deck.commanders", "8"),
        ("reserve", "4"),
        ("battles", "20"),
        ("a.bot", "random"),
        ("refill_reserve", "true"),
    ]);
    assert_eq!(game.deck.len(), 77);
    (0..300).for_each(|seed| {
        _ = watch_game(&game, seed, |_, after, _| assert_eq!(every_card(after), game.deck))
    });
}

/// Trades each card that the mover cannot see for one from the draw pile.
fn with_other_hidden_cards(table: &Table, whim: &mut Whim) -> Table {
    let mut other = *table;
    let enemy = &mut other.players[table.to_move.other()];
    let mut discards =
        Vec::from_iter(Card::all().flat_map(|card| vec![card; enemy.discards[card].into()]));
    for card in enemy.hand.iter_mut().chain(&mut enemy.reserve).chain(&mut discards) {
        other.draw_pile[*card] += 1;
        *card = Card(whim.draw(&other.draw_pile.0).unwrap() as u8);
        other.draw_pile[*card] -= 1;
    }
    enemy.discards = Pile::default();
    enemy.discards.add_each(&discards);
    other
}

#[test]
fn cards_that_a_bot_cannot_see_never_change_its_choice() {
    let (game, mut whim, mut changed) = (game(&[("a.bot", "random")]), Whim::new(1), 0);
    for seed in 0..12 {
        watch_game(&game, seed, |table, _, _| {
            let other = with_other_hidden_cards(table, &mut whim);
            changed += u32::from(other != *table);
            for bot in [Bot::Random, Bot::Greedy, Bot::Search(40)] {
                let [ours, theirs] = [table, &other].map(|table| {
                    bot.choose(Sight::new(table, &game.options), &game.worth, &mut Whim::new(seed))
                });
                assert_eq!(ours, theirs, "{bot:?} in game {seed}");
            }
        });
    }
    assert!(changed > 1000);
}

#[test]
fn an_imagined_deal_agrees_with_what_has_been_seen() {
    let (game, mut whim, mut voids) = (game(&[("a.bot", "random")]), Whim::new(1), 0);
    for seed in 0..100 {
        // Each player's suits that were not followed, since he last drew a card.
        let mut lacks: [Vec<Suit>; 2] = Default::default();
        watch_game(&game, seed, |before, table, heard| {
            let (side, site) = (before.to_move, table.site.kind);
            match heard.first() {
                Some(News::Trick { plays: [led, reply], .. }) if reply.scout.is_none() => {
                    let led = suit(led.card, site).unwrap_or(Suit::Infantry);
                    lacks[side]
                        .extend(suit(reply.card, site).filter(|suit| *suit != led).map(|_| led));
                }
                Some(News::Led(_, play)) if play.scout.is_none() => {}
                Some(News::Dealt) => lacks = Default::default(),
                _ => lacks[side].clear(),
            }
            let (imagined, enemy) =
                (Sight::new(table, &game.options).imagine(&mut whim), table.to_move.other());
            assert_eq!(
                (every_card(&imagined), imagined.mover(), imagined.spent),
                (game.deck, table.mover(), table.spent)
            );
            assert_eq!(imagined.players[enemy].hand.len(), table.players[enemy].hand.len());
            assert!(
                imagined.players[enemy]
                    .hand
                    .iter()
                    .all(|card| suit(*card, site).is_none_or(|suit| !lacks[enemy].contains(&suit)))
            );
            voids += lacks[enemy].len();
        });
    }
    assert!(voids > 1000);
}

/// The first bot's share of the decided games, with each in each seat as often.
fn share(bots: [&str; 2], pairs: u64) -> f64 {
    let mut wins = [0.0; 2];
    for seat in Side::BOTH {
        let game = game(&[(&seat.key("bot"), bots[0]), (&seat.other().key("bot"), bots[1])]);
        for seed in 0..pairs {
            if let Phase::Over { winner: Some(winner), .. } =
                watch_game(&game, seed, |_, _, _| ()).phase
            {
                wins[usize::from(winner != seat)] += 1.0;
            }
        }
    }
    wins[0] / (wins[0] + wins[1])
}

#[test]
fn skill_tells() {
    let (greedy, search) = (share(["greedy", "random"], 500), share(["search", "greedy"], 150));
    assert!(greedy >= 0.9 && search >= 0.55, "{greedy} and {search}");
}
