//! Statements, and the whole programs that hold them.

use super::collections::repeated;
use super::grammar::*;
use super::oracle::*;
use super::pools::throw;

/// What every program starts with. `Trial::new` has the same values.
pub(super) const PRELUDE: &str = r#"rules "Random"
about "Made by a test."
unit a "Red":
    input hits = 1 in 0..9
    kind = "p"
    kit = [1, 2]
unit b "Blue" like a:
    hits = 2
    kind = "q"
roster troops:
    name, hits, blow, traits
    Levy, 1,    1,    q
    Ogre, 3,    d2,   "r, p"
unit chief from troops = "Ogre"
army host from troops:
    "Levy" = 1
    "Ogre" = 1
input k = 2 in 0..5
input flag = True
section "More" folded
input best = dice "2d2kh1"
input rate = 1.5
input grade = "q" in ["p", "q"]
input swing = dice "d2-1"
input cells = [[1, 2], [2, 0]]
input prices = {"p": 1, "q": 2}
x, y = 1, 2
n = v = 1
word = "p"
who = a
hand = [2, 1, 3]
spare = [3, 1]
bag = [2, 1, 1]
band = copies(b, 2)
grid = [[1, 2], [3, 0]]
if flag:
    late = 1
"#;

type Watch = (&'static str, &'static str, fn(&Trial) -> i64);

fn in_order(list: &List) -> i64 {
    items(list).iter().zip(1..).map(|(item, place)| item.number() * place).sum()
}

/// Measures of the variables. A program has only some, so that the solver may forget the rest.
pub(super) const WATCHES: [Watch; 11] = [
    ("m_host", "chief.hits + 3 * host[0].hits + 9 * host[1].hits", |t| {
        3 + 3 * t.host[0] + 9 * t.host[1]
    }),
    ("m_x", "x", |t| t.x),
    ("m_y", "y + 3 * n", |t| t.y + 3 * t.n),
    ("m_who", "who.hits + 5 * (word == \"p\")", |t| {
        t.units[t.who].hits + 5 * i64::from(t.word == "p")
    }),
    ("m_hits", "a.hits + 3 * b.hits + 9 * sum(m.hits for m in band)", |t| {
        let band: i64 = items(&t.band).iter().map(|unit| t.units[unit.unit()].hits).sum();
        t.units[0].hits + 3 * t.units[1].hits + 9 * band
    }),
    ("m_kit", "sum(a.kit) + 3 * sum(b.kit)", |t| sum(&t.units[0].kit) + 3 * sum(&t.units[1].kit)),
    ("m_hand", "sum(hand[i] * (i + 1) for i in range(len(hand)))", |t| in_order(&t.hand)),
    ("m_bag", "sum(bag)", |t| sum(&t.bag)),
    ("m_share", "(prices[\"p\"] + 3 * prices[\"q\"]) / 4", |t| {
        (t.prices[0] + 3 * t.prices[1]) * 250_000_000
    }),
    ("m_word", "word", |t| i64::from(t.word == "q")),
    ("m_grid", "sum(sum(row) for row in grid)", |t| {
        items(&t.grid).iter().map(|row| sum(&row.list())).sum()
    }),
];

/// The track's value at the end of each turn, which the oracle keeps among the measures.
pub(crate) const TRACKED: [&str; 3] = ["x in turn 1", "x in turn 2", "x in turn 3"];

/// Its programs start with two pools, which they read in many ways.
pub(super) const WITH_POOLS: &str =
    "hand = roll(3, 3)\nspare = roll(2, 3)\n$b\nx += $n\nmeasure m = $q";

pub(super) fn all() -> Vec<Construct> {
    [programs(), assignments(), control()].into_iter().flatten().collect()
}

fn s(text: &'static str, needs: Needs, meaning: Meaning) -> Construct {
    construct(Kind::Statement, text, needs, meaning)
}

fn done<T>(_: T) -> Worked {
    Ok(Value::Nothing)
}

fn small(value: i64) -> Worked<i64> {
    number(value).map(|value| value.number())
}

fn in_turn(t: &mut Trial, p: &[Node]) -> Worked {
    p.iter().try_for_each(|part| t.value(part).map(drop)).and_then(done)
}

/// Takes the measures, however the trial ended, and gives its outcome.
fn measured(t: &mut Trial, played: Worked, measure: &Node) -> Worked {
    let outcome = match played {
        Ok(_) => "done",
        Err(Exit::End(outcome)) => outcome,
        Err(exit) => return Err(exit),
    };
    let tracked = |turn: usize| (TRACKED[turn], t.tracked.get(turn).copied().unwrap_or(t.x));
    let own = [("turns", t.turn), tracked(0), tracked(1), tracked(2), ("m", t.n(measure)?)];
    t.measures = WATCHES.iter().map(|(key, _, read)| (*key, read(t))).chain(own).collect();
    Ok(Value::Text(outcome))
}

fn programs() -> Vec<Construct> {
    const PLAIN_PROGRAM: &str = "y = d2\n$b\n$b\nmeasure m = $m\nheadline m";
    const WITH_A_FUNCTION: &str =
        "def f#(n):\n    $r\n    $r\n    return n@y = f#(d2)\nmeasure m = $q";
    const WITH_A_UNIT: &str = "unit c:\n    z = $n\nx += c.z\n$b\nmeasure m = $q \"Of {a}\"";
    const WITH_TURNS: &str = "input turn_limit = 3 in 1..9\ny = d2\neach turn:\n    $o\n    if x == y:\n        break\n$b\nmeasure m = $m\ntrack x";
    vec![
        construct(Kind::Program, PLAIN_PROGRAM, PLAIN, |t, p| {
            t.y = t.die(2)?;
            let played = in_turn(t, &p[..2]);
            measured(t, played, &p[2])
        }),
        construct(Kind::Program, WITH_POOLS, PLAIN, |t, p| {
            (t.hand, t.spare) = (throw(t, 3, 3)?.list(), throw(t, 2, 3)?.list());
            let played = t
                .value(&p[0])
                .and_then(|_| small(t.x + t.n(&p[1])?))
                .map(|x| t.x = x)
                .and_then(done);
            measured(t, played, &p[2])
        }),
        construct(Kind::Program, WITH_A_FUNCTION, PLAIN, |t, p| {
            let argument = t.die(2)?;
            let played = t.call(argument, |t| in_turn(t, &p[..2]).and_then(|_| number(t.n)));
            played.iter().for_each(|result| t.y = result.number());
            measured(t, played, &p[2])
        }),
        construct(Kind::Program, WITH_A_UNIT, PLAIN, |t, p| {
            let played = t.n(&p[0]).and_then(|z| {
                t.x += z;
                t.value(&p[1])
            });
            measured(t, played, &p[2])
        }),
        construct(Kind::Program, WITH_TURNS, TURNS, |t, p| {
            t.y = t.die(2)?;
            let mut play = || {
                loop {
                    match t.value(&p[0]) {
                        Ok(_) if t.x == t.y => break,
                        Err(Exit::Break) => break,
                        Ok(_) | Err(Exit::Continue) => {}
                        Err(exit) => return Err(exit),
                    }
                    if t.turn == 3 {
                        return Err(Exit::End("unfinished"));
                    }
                    t.tracked.push(t.x);
                    t.turn += 1;
                }
                t.value(&p[1])
            };
            let played = play();
            measured(t, played, &p[2])
        }),
    ]
}

fn assignments() -> Vec<Construct> {
    const EXCHANGE: &str = "p# = $n\nq# = $n\nif p# < q#:\n    x += 1\nelse:\n    y -= q#";
    const THROW: &str = "p# = $l\nq# = $l\nx += sum(p#) - len(q#)";
    vec![
        s("x = $n", ACTS, |t, p| t.n(&p[0]).map(|value| t.x = value).and_then(done)),
        s("n = $n", PLAIN, |t, p| t.n(&p[0]).map(|value| t.n = value).and_then(done)),
        s("late = y = $n", ACTS, |t, p| {
            t.n(&p[0]).map(|value| (t.late, t.y) = (value, value)).and_then(done)
        }),
        s("x += $n", ACTS, |t, p| small(t.x + t.n(&p[0])?).map(|value| t.x = value).and_then(done)),
        s("y -= $n", ACTS, |t, p| small(t.y - t.n(&p[0])?).map(|value| t.y = value).and_then(done)),
        s("n *= $n", PLAIN, |t, p| {
            small(t.n * t.n(&p[0])?).map(|value| t.n = value).and_then(done)
        }),
        s("y //= $p", ACTS, |t, p| floor(t.y, t.n(&p[0])?).map(|value| t.y = value).and_then(done)),
        s("x, y = $n, $n", ACTS, |t, p| {
            (t.x, t.y) = (t.n(&p[0])?, t.n(&p[1])?);
            done(())
        }),
        s("x, y = $l", ACTS, |t, p| {
            let [x, y] = &items(&t.l(&p[0])?)[..] else { return Err(Exit::Fault) };
            (t.x, t.y) = (x.number(), y.number());
            done(())
        }),
        s("def f#(n):\n    return $u, $n@who, x = f#(2)", ACTS, |t, p| {
            let both = items(&t.call(2, |t| list([t.value(&p[0])?, t.value(&p[1])?]))?.list());
            (t.who, t.x) = (both[0].unit(), both[1].number());
            done(())
        }),
        s("word = $t", ACTS, |t, p| t.t(&p[0]).map(|value| t.word = value).and_then(done)),
        s("who = $u", ACTS, |t, p| t.u(&p[0]).map(|value| t.who = value).and_then(done)),
        s("hand = $l", ACTS, |t, p| t.l(&p[0]).map(|value| t.hand = value).and_then(done)),
        s("hand += $l", ACTS, |t, p| extend(&t.hand.clone(), items(&t.l(&p[0])?))),
        s("hand *= $n", ACTS, |t, p| {
            let (hand, times) = (t.hand.clone(), t.n(&p[0])?);
            hand.replace(repeated(&hand, times));
            extend(&hand, vec![])
        }),
        s("bag.append($n)", ACTS, |t, p| extend(&t.bag.clone(), vec![t.value(&p[0])?])),
        s("bag += $l", ACTS, |t, p| extend(&t.bag.clone(), items(&t.l(&p[0])?))),
        s("$l.append($n)", ACTS, |t, p| extend(&t.l(&p[0])?, vec![t.value(&p[1])?])),
        s("$g.append($l)", ACTS, |t, p| extend(&t.l(&p[0])?, vec![t.value(&p[1])?])),
        s("$w.append($u)", ACTS, |t, p| extend(&t.l(&p[0])?, vec![t.value(&p[1])?])),
        s("$l.remove($n)", ACTS, |t, p| {
            let (list, item) = (t.l(&p[0])?, t.value(&p[1])?);
            let at = items(&list).iter().position(|it| *it == item).ok_or(Exit::Fault)?;
            done(list.borrow_mut().remove(at))
        }),
        s("$l[$n] = $n", ACTS, |t, p| {
            let (value, list, place) = (t.value(&p[2])?, t.l(&p[0])?, t.n(&p[1])?);
            place_in(&list, place, &p[1]).map(|at| list.borrow_mut()[at] = value).and_then(done)
        }),
        s("$l[$n] += $n", ACTS, |t, p| {
            let (list, place) = (t.l(&p[0])?, t.n(&p[1])?);
            let value =
                number(items(&list)[place_in(&list, place, &p[1])?].number() + t.n(&p[2])?)?;
            place_in(&list, place, &p[1]).map(|at| list.borrow_mut()[at] = value).and_then(done)
        }),
        s("prices[$t] -= $n", ACTS, |t, p| {
            let key = t.t(&p[0])?;
            let old = *t.price(key);
            small(old - t.n(&p[1])?).map(|new| *t.price(key) = new).and_then(done)
        }),
        s("$u.hits = $n", ACTS, |t, p| {
            let (value, unit) = (t.n(&p[1])?, t.u(&p[0])?);
            t.units[unit].hits = value;
            done(())
        }),
        s("$u.hits += $n", ACTS, |t, p| {
            let unit = t.u(&p[0])?;
            t.units[unit].hits = small(t.units[unit].hits + t.n(&p[1])?)?;
            done(())
        }),
        s("host[1].hits -= $n", ACTS, |t, p| {
            t.host[1] = small(t.host[1] - t.n(&p[0])?)?;
            done(())
        }),
        s("$u.kit = $l", ACTS, |t, p| {
            let (kit, unit) = (t.l(&p[1])?, t.u(&p[0])?);
            t.units[unit].kit = kit;
            done(())
        }),
        // Rolls that are used and then forgotten, which the solver may work out as one.
        s(EXCHANGE, ACTS, |t, p| {
            let (first, second) = (t.n(&p[0])?, t.n(&p[1])?);
            if first < second {
                t.x += 1
            } else {
                t.y -= second
            }
            done(())
        }),
        s(THROW, ACTS, |t, p| {
            let (first, second) = (t.l(&p[0])?, t.l(&p[1])?);
            t.x += sum(&first) - items(&second).len() as i64;
            done(())
        }),
    ]
}

fn for_n(t: &mut Trial, items: &List, body: &Node) -> Worked {
    t.each(items, |t, item| {
        t.n = item.number();
        t.round(body)
    })
}

fn control() -> Vec<Construct> {
    const WHILE: &str = "w# = 0\nwhile $c:\n    w# += 1\n    if w# > 2:\n        break\n    $o";
    vec![
        s("pass", PLAIN, |_, _| done(())),
        s("$b\n$b", PLAIN, in_turn),
        s("if $c:\n    $b", PLAIN, |t, p| if t.c(&p[0])? { t.value(&p[1]) } else { done(()) }),
        s("if $l:\n    $b", PLAIN, |t, p| {
            if items(&t.l(&p[0])?).is_empty() { done(()) } else { t.value(&p[1]) }
        }),
        s("if y > 1:\n    pass\nelif $c:\n    $b", PLAIN, |t, p| {
            if t.y <= 1 && t.c(&p[0])? { t.value(&p[1]) } else { done(()) }
        }),
        s("if not $c:\n    $b\nelse:\n    $b", PLAIN, |t, p| {
            let holds = t.c(&p[0])?;
            t.value(&p[1 + usize::from(holds)])
        }),
        s("for n in $l:\n    $o", PLAIN, |t, p| {
            t.l(&p[0]).and_then(|items| for_n(t, &items, &p[1]))
        }),
        s("for n in range($n):\n    $o", PLAIN, |t, p| {
            let items = list((0..t.n(&p[0])?).map(Value::Number))?.list();
            for_n(t, &items, &p[1])
        }),
        // A loop whose rounds the solver may play all at once.
        s("for j# in $l:\n    if j# >= $n:\n        y += j#", ACTS, |t, p| {
            let items = t.l(&p[0])?;
            t.each(&items, |t, item| {
                if item.number() >= t.n(&p[1])? {
                    t.y = small(t.y + item.number())?;
                }
                Ok(true)
            })
        }),
        s("for word in prices:\n    $o", ACTS, |t, p| {
            t.each(&list(["p", "q"].map(Value::Text))?.list(), |t, key| {
                t.word = if key == Value::Text("p") { "p" } else { "q" };
                t.round(&p[0])
            })
        }),
        s("for who in $w:\n    $o", ACTS, |t, p| {
            let units = t.l(&p[0])?;
            t.each(&units, |t, unit| {
                t.who = unit.unit();
                t.round(&p[1])
            })
        }),
        s(WHILE, PLAIN, |t, p| {
            let mut rounds = 1..;
            while t.c(&p[0])? && rounds.next() <= Some(2) && t.round(&p[1])? {}
            done(())
        }),
        s("break", IN_LOOP, |_, _| Err(Exit::Break)),
        s("continue", IN_LOOP, |_, _| Err(Exit::Continue)),
        s("return $n", IN_FUNCTION, |t, p| Err(Exit::Return(t.n(&p[0])?))),
        s("def f#(n):\n    $b@f#($n)", PLAIN, |t, p| {
            t.n(&p[1]).and_then(|n| t.call(n, |t| t.value(&p[0])))
        }),
        s("end $t", ACTS, |t, p| Err(Exit::End(t.t(&p[0])?))),
        s("end \"a\" \"{a} wins\"", ACTS, |_, _| Err(Exit::End("a"))),
        s("end \"{who}\"", ACTS, |t, _| Err(Exit::End(t.units[t.who].label))),
        s("say \"{x} {hand} {who}\"", PLAIN, |_, _| done(())),
        // What cannot be worked out is shown as a question mark, and is no fault.
        s("say $q", PLAIN, |t, p| {
            t.quietly(&p[0]);
            done(())
        }),
    ]
}
