//! The game's values and outcomes.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{Choice, Focus, Form, Outcome, Side, Tone, ValueTable};
use sandtable_words::{Noun, Problem, capitalised, several};

use super::bots::{Bot, Worth};
use super::cards::{Card, Pile, RANKS, Suit};
use super::play::Game;
use super::reports;
use super::table::{Options, Picker};
use crate::sites::Sites;

/// A game takes far longer than a firefight, and one with a search far longer again.
const RUNS: u32 = 20_000;
const RUNS_WITH_SEARCH: u32 = 400;

pub(crate) fn plan(form: &mut Form) -> Plan {
    let game = game(form);
    let searches = game.bots.iter().any(|bot| matches!(bot, Bot::Search(_)));
    form.runs(if searches { RUNS_WITH_SEARCH } else { RUNS });
    // A player is one person, even if called James.
    let [a, b] = Side::BOTH.map(|side| {
        let label = format!("{} wins", game.names[side]);
        Outcome::new(side.letter(), &label, Tone::Won(side)).lead(&label)
    });
    let measures = reports::measures(&game.names);
    Plan::sampled_only(game, Noun::new("game", "games"))
        .outcomes([a, b, Outcome::new("draw", "A draw", Tone::Level).lead("It is a draw in")])
        .measures(measures)
        .rates(reports::rates())
        .focus(Focus::mean("by_rout", "A Rout ends"))
}

pub(super) fn game(form: &mut Form) -> Game {
    let names = [form.name(Side::A, "First player"), form.name(Side::B, "Second player")];
    let bots = Side::BOTH.map(|side| {
        let bots = [(Bot::Random, "random"), (Bot::Greedy, "greedy"), (Bot::Search(0), "search")];
        form.choice(&side.key("bot"), Bot::Greedy, bots.map(|(bot, key)| (bot, Choice::new(key, capitalised(key)))))
            .label("Played by")
            .help("Random makes any legal move. Greedy plays sensibly, one choice at a time. Search imagines the hidden cards and plays each choice out, which is stronger and much slower.")
            .read()
    });
    let rout_points = form
        .whole("rout_points", 9, 1..=99)
        .label("Rout points that win")
        .help("A player with this many wins at once.")
        .mark(Stated)
        .read();
    let battles = Sites::battles(form);
    let reserve = form
        .whole("reserve", 6, 0..=12)
        .label("Cards in a reserve")
        .help("Each player keeps these from battle to battle, to swap into a hand.")
        .mark(Stated)
        .read();

    form.fold("Main deck");
    let deck = deck(form);
    form.fold("Site deck");
    let sites = Sites::declare(form, battles);
    form.fold("Assumed rules");
    let options = assumed(form, rout_points, reserve);
    form.fold("The search bot");
    let playouts = form
        .whole("playouts", 100, 10..=1000)
        .label("Playouts for each choice")
        .help("How many times the search bot plays the battle out before it chooses. More is stronger and slower.")
        .read();
    check_deck(form, &deck, &sites, reserve);
    let bots = bots.map(|bot| if bot == Bot::Search(0) { Bot::Search(playouts) } else { bot });
    Game { names, bots, options, deck, worth: Worth::new(&deck), sites }
}

fn deck(form: &mut Form) -> Pile {
    let mut deck = Pile::default();
    let mut count = |card: Card,
                     (key, label): (String, String),
                     printed,
                     table: &ValueTable,
                     cell: [&str; 2]| {
        deck[card] = form
            .whole(&format!("deck.{key}"), printed, 0..=9)
            .label(&label)
            .help("How many such cards the main deck has.")
            .mark(Stated)
            .count_in(table, cell)
            .read() as u16;
    };
    let table = ValueTable::new("Troop cards", "Rank", "");
    for (suit, printed) in Suit::ALL.into_iter().zip([3, 2, 1]) {
        for rank in RANKS {
            let (name, column) = (suit.name(), capitalised(suit.name()));
            let words = (format!("{name}.{rank}"), format!("{column} cards of rank {rank}"));
            count(Card::troops(suit, rank), words, printed, &table, [&rank.to_string(), &column]);
        }
    }
    let table = ValueTable::new("Other cards", "", "");
    count(
        Card::COMMANDER,
        ("commanders".to_owned(), "Commanders".to_owned()),
        4,
        &table,
        ["Commanders", ""],
    );
    for rank in [2, 3] {
        let label = format!("Scouts of rank {rank}");
        count(
            Card::scout(rank),
            (format!("scouts.{rank}"), label.clone()),
            2,
            &table,
            [&label, ""],
        );
    }
    deck
}

/// Both reserves and both hands must be dealt, with three cards over for each scout to draw.
fn check_deck(form: &mut Form, deck: &Pile, sites: &Sites, reserve: u32) {
    let scouts: u32 =
        Card::all().filter(|card| card.is_scout()).map(|card| u32::from(deck[card])).sum();
    let largest = sites.held().map(|(site, _)| u32::from(site.size)).max().unwrap_or(0);
    let (held, needed) = (deck.len(), 2 * (reserve + largest) + 3 * scouts);
    if held == scouts && scouts > 0 {
        let problem = Problem::new(
            "The main deck has nothing but scouts, and a scout is never played alone.",
        );
        form.refuse("deck.scouts.2", problem.hint("Add troops or commanders."));
    } else if held < needed {
        let message = format!(
            "The main deck has {}, but needs {needed}: two reserves of {reserve}, two hands of {largest} for the largest site, and 3 for each of its {scouts} scouts to draw.",
            several(held, "card")
        );
        form.refuse(
            "reserve",
            Problem::new(message)
                .hint("Add cards, or make the reserve or the largest site smaller."),
        );
    }
}

fn assumed(form: &mut Form, rout_points: u32, reserve: u32) -> Options {
    let refills_reserve = form
        .flag("refill_reserve", false)
        .label("Refill the reserve")
        .help("We take it that a reserve is never refilled. This tops it up before each battle.")
        .mark(Assumed)
        .read();
    let pickers = [
        (Picker::Behind, Choice::new("behind", "The player behind").mark(Assumed)),
        (Picker::Ahead, Choice::new("ahead", "The player ahead").mark(HouseRule)),
        (Picker::InTurn, Choice::new("in-turn", "Each in turn").mark(HouseRule)),
    ];
    let picker = form
        .choice("picker", Picker::Behind, pickers)
        .label("Who picks the site")
        .help("On a level score it is the player who did not pick last.")
        .read();
    let mut either = |key, label, help, [ours, rival]: [(&str, &str); 2]| {
        let ways = [
            (true, Choice::new(ours.0, ours.1).mark(Assumed)),
            (false, Choice::new(rival.0, rival.1).mark(HouseRule)),
        ];
        form.choice(key, true, ways).label(label).help(help).read()
    };
    Options {
        rout_points,
        reserve,
        refills_reserve,
        picker,
        picker_leads: either(
            "leader",
            "Who leads first",
            "After that, the winner of a trick leads the next.",
            [("picker", "The picker"), ("other", "The other player")],
        ),
        first_of_equals_wins: either(
            "equal_cards",
            "Of equal cards",
            "The deck has several of most cards, and the diary does not say which wins.",
            [("first", "The first wins"), ("second", "The second wins")],
        ),
        commander_follows_suit: either(
            "commander",
            "A commander",
            "At no trump he is always free.",
            [("follows", "Follows his suit"), ("free", "Goes with any trick")],
        ),
        routs_break_a_draw: !either(
            "level_score",
            "A level score at the end",
            "The diary says only that the higher score wins.",
            [("draw", "Is a draw"), ("routs", "Goes to Rout points")],
        ),
    }
}
