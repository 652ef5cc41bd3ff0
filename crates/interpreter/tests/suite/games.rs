//! Seeded random games, for one and for two, with loops and stalls, against trying every strategy.

use rand::{Rng, SeedableRng};
use sandtable_report::{Chooser, Stakes, contradiction};
use sandtable_scenario::{Pick, Scenario};

use crate::{replay, sample, solve};

const INNER: usize = 6;
const OUTCOMES: [&str; 3] = ["a", "b", "draw"];
/// The inner places, the outcomes, and each inner place at the start of the next turn.
const PLACES: usize = 2 * INNER + OUTCOMES.len();

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Roll,
    Choice(usize),
    NextTurn,
}

struct Game {
    places: Vec<(Kind, Vec<usize>)>,
    turn_limit: usize,
    aim: (&'static str, [f64; 3], f64),
    plays: [&'static str; 2],
}

fn random_game(rng: &mut impl Rng) -> Game {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let (sides, has_loops) = (1 + below(2), below(4) > 0);
    let place = |at: usize| {
        let kind = match below(7) {
            _ if at == 0 => Kind::Choice(0),
            0 | 1 => Kind::Roll,
            2 => Kind::NextTurn,
            _ => Kind::Choice(below(sides)),
        };
        let first = if has_loops { 0 } else { at + 1 };
        let next = match kind {
            Kind::NextTurn => vec![below(INNER)],
            _ => Vec::from_iter((0..2 + below(2)).map(|_| first + below(INNER + 3 - first))),
        };
        (kind, next)
    };
    let places = Vec::from_iter((0..INNER).map(place));
    // Each has what the outcomes pay side A, and the sign of the aim's value.
    let aims = [
        ("", [1.0, -1.0, 0.0], 1.0),
        ("aim most \"a\"", [1.0, 0.0, 0.0], 1.0),
        ("aim least \"b\", \"draw\"", [0.0, -1.0, -1.0], -1.0),
    ];
    let plays = [(); 2].map(|()| ["best", "best", "best", "best", "random", "first"][below(6)]);
    Game { places, turn_limit: [1, 2, 5, 300][below(4)], aim: aims[below(3)], plays }
}

impl Game {
    fn script(&self) -> String {
        let mut text = format!(
            "{}\ninput turn_limit = {} in 1..300\nat = 0\neach turn:\n  while True:\n",
            self.aim.0, self.turn_limit
        );
        for (at, (kind, next)) in self.places.iter().enumerate() {
            let deed = match kind {
                Kind::Roll => format!("at = pick({next:?})"),
                Kind::Choice(side) => format!("at = choose(\"{}\", {next:?})", OUTCOMES[*side]),
                Kind::NextTurn => format!("at = {}\n      break", next[0]),
            };
            text += &format!("    if at == {at}:\n      {deed}\n");
        }
        (INNER..)
            .zip(OUTCOMES)
            .fold(text, |text, (at, key)| text + &format!("    if at == {at}: end \"{key}\"\n"))
    }

    /// Every way in which a side may pick an option at each place. `None` is at random.
    fn strategies(&self, side: usize) -> Vec<Vec<Option<usize>>> {
        self.places.iter().fold(vec![vec![]], |all, (kind, next)| {
            let picks = match (*kind == Kind::Choice(side), self.plays[side]) {
                (true, "best") => Vec::from_iter((0..next.len()).map(Some)),
                (true, "first") => vec![Some(0)],
                _ => vec![None],
            };
            all.iter()
                .flat_map(|so_far| picks.iter().map(move |pick| [so_far, &[*pick][..]].concat()))
                .collect()
        })
    }

    /// Where a turn leads from each place, after a million million steps.
    fn turn(&self, a: &[Option<usize>], b: &[Option<usize>]) -> [[f64; PLACES]; INNER] {
        let mut steps = [[0.0; PLACES]; INNER];
        for (at, (kind, next)) in self.places.iter().enumerate() {
            match (kind, a[at].or(b[at])) {
                (Kind::NextTurn, _) => steps[at][INNER + 3 + next[0]] = 1.0,
                (_, Some(pick)) => steps[at][next[pick]] = 1.0,
                _ => next.iter().for_each(|to| steps[at][*to] += 1.0 / next.len() as f64),
            }
        }
        (0..40).fold(steps, |steps, _| {
            steps.map(|row| {
                std::array::from_fn(|to| {
                    (0..INNER).map(|by| row[by] * steps[by][to]).sum::<f64>()
                        + if to < INNER { 0.0 } else { row[to] }
                })
            })
        })
    }

    fn value(&self) -> f64 {
        let [ours, theirs] = [0, 1].map(|side| self.strategies(side));
        let turns = Vec::from_iter(
            ours.iter().map(|a| Vec::from_iter(theirs.iter().map(|b| self.turn(a, b)))),
        );
        let values = (0..self.turn_limit).fold([0.0; INNER], |later, _| {
            let pays = [&[0.0; INNER][..], &self.aim.1, &later].concat();
            std::array::from_fn(|at| {
                let worth = |turn: &[[f64; PLACES]; INNER]| {
                    turn[at].iter().zip(&pays).map(|(p, paid)| p * paid).sum()
                };
                turns
                    .iter()
                    .map(|answers| answers.iter().map(worth).fold(f64::MAX, f64::min))
                    .fold(f64::MIN, f64::max)
            })
        });
        self.aim.2 * values[0]
    }
}

/// `GAMES` says how many.
#[test]
fn random_games_agree_with_trying_every_strategy() {
    let (mut rng, wanted) = (
        rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1),
        std::env::var("GAMES").map_or(500, |it| it.parse().unwrap()),
    );
    let (mut solved, mut uncertain, mut stalled) = (0, 0, 0);
    for _ in 0..wanted {
        let game = random_game(&mut rng);
        let (text, truth) = (game.script(), game.value());
        let mut scenario = Scenario::script(&text);
        ["play.a", "play.b"]
            .into_iter()
            .zip(game.plays)
            .for_each(|(key, play)| scenario.set(key, play.into()));
        let (played, about) =
            (sandtable_interpreter::open(&scenario).unwrap(), format!("{text}{:?}", game.plays));
        let exact = match solve(&played) {
            // The dice alone can go round for ever, which is a mistake in the rules.
            Err(why) if why.to_string().contains("never ends") => continue,
            exact => exact.unwrap_or_else(|why| panic!("{why}\n{about}")),
        };
        let aim = exact.aim.unwrap();
        let (low, high) = (aim.low.unwrap(), aim.high.unwrap());
        assert!(low <= truth && truth <= high && high - low < 1e-9, "{aim:?} for {truth}\n{about}");
        assert_eq!(
            contradiction(played.setup(), &exact, &sample(&played, 300).unwrap()),
            None,
            "{about}"
        );
        for event in replay(&played, Pick::Trial(1)).events {
            let Some(choice) = event.choice.filter(|it| it.by == Chooser::Best) else { continue };
            assert_eq!(
                choice.mistake(Stakes::new(played.setup(), event.side.unwrap()).unwrap()),
                None,
                "{about}"
            );
        }
        solved += 1;
        uncertain += u32::from((truth - truth.round()).abs() > 1e-3);
        stalled += u32::from(exact.outcomes["unfinished"].p > 0.01);
    }
    assert!(
        solved > wanted * 9 / 10 && uncertain > wanted / 5 && stalled > wanted / 10,
        "{solved} {uncertain} {stalled}"
    );
}
