//! The constructs that give a unit, a list of numbers, a list of units or a list of lists.

use std::rc::Rc;

use super::grammar::*;
use super::numbers::{either, item};
use super::oracle::*;

pub(super) fn all() -> Vec<Construct> {
    [lists(), units(), grids()].into_iter().flatten().collect()
}

fn pair(t: &mut Trial, p: &[Node]) -> Worked {
    list([t.value(&p[0])?, t.value(&p[1])?])
}

fn joined(t: &mut Trial, p: &[Node]) -> Worked {
    let (first, second) = (t.l(&p[0])?, t.l(&p[1])?);
    list([items(&first), items(&second)].concat())
}

pub(super) fn repeated(list: &List, times: i64) -> Vec<Value> {
    (0..times.min(50)).flat_map(|_| items(list)).collect()
}

pub(super) fn highest_first(mut hand: Vec<Value>) -> Worked {
    hand.sort_by(|a, b| b.cmp(a));
    list(hand)
}

fn range(from: i64, to: i64, step: i64) -> Worked {
    if step == 0 {
        return Err(Exit::Fault);
    }
    let all = (0..).map(|nth| from + nth * step);
    list(all.take_while(|at| (to - at) * step > 0).map(Value::Number))
}

/// `[item for v in source if test]`.
fn collected(t: &mut Trial, item: Option<&Node>, source: &Node, test: Option<&Node>) -> Worked {
    let mut made = vec![];
    t.each_v(source, |t| {
        if test.map_or(Ok(true), |test| t.c(test))? {
            made.push(item.map_or(number(t.v), |item| t.value(item))?);
        }
        Ok(true)
    })?;
    list(made)
}

fn returned(t: &mut Trial, p: &[Node]) -> Worked {
    let argument = t.n(&p[1])?;
    t.call(argument, |t| t.value(&p[0]))
}

fn lists() -> Vec<Construct> {
    let l = |text, needs, meaning| construct(Kind::List, text, needs, meaning);
    vec![
        l("hand", PLAIN, |t, _| Ok(Value::List(t.hand.clone()))),
        l("[1, 0, 2]", PLAIN, |_, _| Ok(numbers(&[1, 0, 2]))),
        l("sorted(bag)", PLAIN, |t, _| {
            list(items(&highest_first(items(&t.bag))?.list()).into_iter().rev())
        }),
        l("cells[1][:]", PLAIN, |_, _| Ok(numbers(&[2, 0]))),
        l("roll(2, 2)", ROLLS, |t, _| highest_first(vec![number(t.die(2)?)?, number(t.die(2)?)?])),
        l("[$n, $n]", PLAIN, pair),
        l("$u.kit", PLAIN, |t, p| t.u(&p[0]).map(|unit| Value::List(t.units[unit].kit.clone()))),
        l("roll($n, $s)", ROLLS, |t, p| {
            let (count, sides) = (t.n(&p[0])?, t.n(&p[1])?);
            if count < 0 || sides < 1 {
                return Err(Exit::Fault);
            }
            highest_first((0..count).map(|_| number(t.die(sides)?)).collect::<Worked<_>>()?)
        }),
        l("roll(2, $l)", ROLLS, |t, p| {
            let faces = t.l(&p[0])?;
            highest_first(vec![t.pick(&faces, false)?, t.pick(&faces, false)?])
        }),
        l("range($n)", PLAIN, |t, p| range(0, t.n(&p[0])?, 1)),
        l("range($n, 3, $n)", PLAIN, |t, p| range(t.n(&p[0])?, 3, t.n(&p[1])?)),
        l("$l + $l", PLAIN, joined),
        l("$l * $n", PLAIN, |t, p| {
            t.l(&p[0]).and_then(|first| t.n(&p[1]).and_then(|times| list(repeated(&first, times))))
        }),
        l("$l[::-1]", PLAIN, |t, p| list(items(&t.l(&p[0])?).into_iter().rev())),
        l("$l[::2]", PLAIN, |t, p| list(items(&t.l(&p[0])?).into_iter().step_by(2))),
        l("$l[$n:$n]", PLAIN, |t, p| {
            let (whole, ends) = (t.l(&p[0])?, [t.n(&p[1])?, t.n(&p[2])?]);
            let end = |side: usize| match (ends[side], p[side + 1].written()) {
                (..0, None) => Err(Exit::Fault),
                (end @ ..0, _) => Ok((end + items(&whole).len() as i64).max(0) as usize),
                (end, _) => Ok(end as usize),
            };
            list(items(&whole).into_iter().take(end(1)?).skip(end(0)?))
        }),
        l("sorted($l, reverse=$c)", PLAIN, |t, p| {
            let (given, is_reversed) = (t.l(&p[0])?, t.c(&p[1])?);
            let mut sorted = items(&given);
            sorted.sort();
            if is_reversed { highest_first(sorted) } else { list(sorted) }
        }),
        l("[$n for v in $l]", PLAIN, |t, p| collected(t, Some(&p[0]), &p[1], None)),
        l("[v for v in $l if $c]", PLAIN, |t, p| collected(t, None, &p[0], Some(&p[1]))),
        l("[v for row in $g for v in row]", PLAIN, |t, p| {
            list(items(&t.l(&p[0])?).iter().flat_map(|row| items(&row.list())))
        }),
        l("[m.hits for m in $w]", PLAIN, |t, p| {
            list(items(&t.l(&p[0])?).iter().map(|unit| Value::Number(t.units[unit.unit()].hits)))
        }),
        l("$l if $c else $l", PLAIN, either),
        l("$g[$n]", PLAIN, item),
        l("pick($g)", ROLLS, |t, p| t.l(&p[0]).and_then(|rows| t.pick(&rows, false))),
        l("def f#(n):\n    return $l@f#($n)", PLAIN, returned),
    ]
}

fn units() -> Vec<Construct> {
    let u = |text, needs, meaning| construct(Kind::Unit, text, needs, meaning);
    let w = |text, meaning| construct(Kind::Units, text, PLAIN, meaning);
    vec![
        u("a", PLAIN, |_, _| Ok(Value::Unit(0))),
        u("b", PLAIN, |_, _| Ok(Value::Unit(1))),
        u("who", PLAIN, |t, _| Ok(Value::Unit(t.who))),
        u("$w[$n]", PLAIN, item),
        u("pick($w)", ROLLS, |t, p| t.l(&p[0]).and_then(|list| t.pick(&list, false))),
        u("draw($w)", ROLLS | ACTS, |t, p| t.l(&p[0]).and_then(|list| t.pick(&list, true))),
        u("$u if $c else $u", PLAIN, either),
        u("def f#(n):\n    return $u@f#($n)", PLAIN, returned),
        w("band", |t, _| Ok(Value::List(t.band.clone()))),
        w("[$u, $u]", pair),
        w("$w + $w", joined),
        w("copies($u, $n)", |t, p| {
            let (unit, count) = (t.u(&p[0])?, t.times(&p[1])?);
            list((0..count).map(|_| {
                let kit = Rc::new(items(&t.units[unit].kit).into());
                t.units.push(Unit { kit, ..t.units[unit].clone() });
                Value::Unit(t.units.len() - 1)
            }))
        }),
        w("[m for m in $w if m.hits > x]", |t, p| {
            let given = items(&t.l(&p[0])?);
            list(given.into_iter().filter(|unit| t.units[unit.unit()].hits > t.x))
        }),
        w("[m for m in $w if m.hits >= $n]", |t, p| {
            let (given, mut kept) = (t.l(&p[0])?, vec![]);
            t.each(&given, |t, unit| {
                let hits = t.units[unit.unit()].hits;
                kept.extend((hits >= t.n(&p[1])?).then_some(unit));
                Ok(true)
            })?;
            list(kept)
        }),
    ]
}

fn grids() -> Vec<Construct> {
    let g = |text, meaning| construct(Kind::Grid, text, PLAIN, meaning);
    vec![
        g("grid", |t, _| Ok(Value::List(t.grid.clone()))),
        g("[$l, $l]", pair),
        g("[$l] * 2", |t, p| list(vec![t.value(&p[0])?; 2])),
        g("[$l for v in $l]", |t, p| collected(t, Some(&p[0]), &p[1], None)),
        g("sorted($g)", |t, p| {
            let mut rows = items(&t.l(&p[0])?);
            rows.sort();
            list(rows)
        }),
    ]
}
