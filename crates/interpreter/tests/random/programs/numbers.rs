//! The constructs that give a number, a fraction or a text.

use super::grammar::*;
use super::oracle::*;

pub(super) fn all() -> Vec<Construct> {
    [leaves(), luck(), operators(), of_lists(), fractions(), texts()]
        .into_iter()
        .flatten()
        .collect()
}

fn n(text: &'static str, needs: Needs, meaning: Meaning) -> Construct {
    construct(Kind::Number, text, needs, meaning)
}

fn leaves() -> Vec<Construct> {
    vec![
        n("0", ZERO, |_, _| number(0)),
        n("1", PLAIN, |_, _| number(1)),
        n("2", PLAIN, |_, _| number(2)),
        n("True", PLAIN, |_, _| number(1)),
        n("x", PLAIN, |t, _| number(t.x)),
        n("y", PLAIN, |t, _| number(t.y)),
        n("n", PLAIN, |t, _| number(t.n)),
        n("v", PLAIN, |t, _| number(t.v)),
        // A measure cannot read what may be unset.
        n("late", ACTS, |t, _| number(t.late)),
        n("turn", TURNS, |t, _| number(t.turn)),
        n("k", PLAIN, |_, _| number(2)),
        n("flag", PLAIN, |_, _| number(1)),
        n("bag.count(1)", PLAIN, |t, _| {
            number(items(&t.bag).iter().filter(|it| it.number() == 1).count() as i64)
        }),
        n("$u.hits", PLAIN, |t, p| t.u(&p[0]).and_then(|unit| number(t.units[unit].hits))),
        n("prices[$t]", PLAIN, |t, p| t.t(&p[0]).and_then(|key| number(*t.price(key)))),
        n("sum(c for key, c in prices.items() if key != prices.keys()[0])", PLAIN, |t, _| {
            number(t.prices[1])
        }),
        n("{0: $n, 1: 2, 2: 0}[$n]", PLAIN, |t, p| match (t.n(&p[0])?, t.n(&p[1])?) {
            (first, key @ 0..=2) => number([first, 2, 0][key as usize]),
            _ => Err(Exit::Fault),
        }),
        n("def f#(n):\n    $r\n    return $n@f#($n)", PLAIN, |t, p| {
            let argument = t.n(&p[2])?;
            t.call(argument, |t| t.value(&p[0]).and_then(|_| t.value(&p[1])))
        }),
        n("def f#(u, items):\n    return u.hits + len(items)@f#($u, $l)", PLAIN, |t, p| {
            let (unit, list) = (t.u(&p[0])?, t.l(&p[1])?);
            number(t.units[unit].hits + items(&list).len() as i64)
        }),
    ]
}

fn luck() -> Vec<Construct> {
    const REROLL: &str =
        "def f#():\n    r = d3\n    while r == 3:\n        r = d3\n    return r@f#()";
    vec![
        n("d2", ROLLS | DIE, |t, _| number(t.die(2)?)),
        n("d($p)", ROLLS | DIE, |t, p| t.n(&p[0]).and_then(|sides| number(t.die(sides)?))),
        n("2d($p)", ROLLS | DIE, |t, p| {
            t.n(&p[0]).and_then(|sides| number(t.die(sides)? + t.die(sides)?))
        }),
        n("host[1].blow", ROLLS, |t, _| number(t.die(2)?)),
        n("sum(row.hits for row in troops if word in row.traits)", PLAIN, |t, _| {
            number(if t.word == "p" { 3 } else { 1 })
        }),
        n("swing", ROLLS, |t, _| number(t.die(2)? - 1)),
        n(REROLL, ROLLS, |t, _| number(t.die(2)?)),
        n("chance(25 * $n)", ROLLS, |t, p| t.n(&p[0]).and_then(|over| t.percent(25 * over, 1))),
        n("chance($f)", ROLLS, |t, p| t.f(&p[0]).and_then(|(over, under)| t.percent(over, under))),
        n("pick($l)", ROLLS, |t, p| t.l(&p[0]).and_then(|list| t.pick(&list, false))),
        n("draw($l)", ROLLS | ACTS, |t, p| t.l(&p[0]).and_then(|list| t.pick(&list, true))),
        n("draw(bag)", ROLLS | ACTS, |t, _| t.pick(&t.bag.clone(), true)),
        n("count($n, $c)", PLAIN, |t, p| {
            number((0..t.times(&p[0])?).map(|_| t.c(&p[1]).map(i64::from)).sum::<Worked<i64>>()?)
        }),
        n("total($n, $n)", PLAIN, |t, p| {
            number((0..t.times(&p[0])?).map(|_| t.n(&p[1])).sum::<Worked<i64>>()?)
        }),
    ]
}

fn operators() -> Vec<Construct> {
    vec![
        n("$n + $n", PLAIN, |t, p| number(t.n(&p[0])? + t.n(&p[1])?)),
        n("$n - $n", PLAIN, |t, p| number(t.n(&p[0])? - t.n(&p[1])?)),
        // A count times a roll is ambiguous, so a roll is multiplied only by a roll or a written number.
        n("$n * $q", PLAIN, |t, p| number(t.n(&p[0])? * t.n(&p[1])?)),
        n("d2 * $n", ROLLS, |t, p| number(t.die(2)? * t.n(&p[0])?)),
        n("$n // $p", PLAIN, |t, p| number(floor(t.n(&p[0])?, t.n(&p[1])?)?)),
        n("$n % $p", PLAIN, |t, p| {
            let (a, b) = (t.n(&p[0])?, t.n(&p[1])?);
            number(a - b * floor(a, b)?)
        }),
        n("2 ** (0 + $n)", PLAIN, |t, p| match t.n(&p[0])? {
            ..0 => Err(Exit::Fault),
            14.. => Err(Exit::TooLarge),
            power => number(1 << power),
        }),
        n("floor(sqrt($n))", PLAIN, |t, p| number(t.n(&p[0])?.checked_isqrt().ok_or(Exit::Fault)?)),
        n("-$n", PLAIN, |t, p| number(-t.n(&p[0])?)),
        n("abs($n)", PLAIN, |t, p| number(t.n(&p[0])?.abs())),
        n("min($n, $n)", PLAIN, |t, p| number(t.n(&p[0])?.min(t.n(&p[1])?))),
        n("max($n, 1, $n)", PLAIN, |t, p| number(t.n(&p[0])?.max(1).max(t.n(&p[1])?))),
        n("$n == $n", PLAIN, |t, p| number(t.n(&p[0])? == t.n(&p[1])?)),
        n("$n != $n", PLAIN, |t, p| number(t.n(&p[0])? != t.n(&p[1])?)),
        n("$n > $n", PLAIN, |t, p| number(t.n(&p[0])? > t.n(&p[1])?)),
        n("$n >= $n", PLAIN, |t, p| number(t.n(&p[0])? >= t.n(&p[1])?)),
        n("$n <= $n < $n", PLAIN, |t, p| {
            let (a, b) = (t.n(&p[0])?, t.n(&p[1])?);
            number(a <= b && b < t.n(&p[2])?)
        }),
        n("not $c", PLAIN, |t, p| number(!t.c(&p[0])?)),
        n("not $t", PLAIN, |t, p| t.t(&p[0]).and(number(0))),
        n("$n and $n", PLAIN, |t, p| if t.c(&p[0])? { t.value(&p[1]) } else { number(0) }),
        n("$n or $n", PLAIN, |t, p| match t.n(&p[0])? {
            0 => t.value(&p[1]),
            first => number(first),
        }),
        n("$n if $c else $n", PLAIN, either),
        n("floor($f)", PLAIN, |t, p| t.f(&p[0]).and_then(|(a, b)| number(floor(a, b)?))),
        n("ceil($f)", PLAIN, |t, p| t.f(&p[0]).and_then(|(a, b)| number(-floor(-a, b)?))),
        n("round($f)", PLAIN, |t, p| {
            t.f(&p[0]).and_then(|(a, b)| number(floor(2 * a + b, 2 * b)?))
        }),
        n("$f < $n", PLAIN, |t, p| t.f(&p[0]).and_then(|(a, b)| number(a < b * t.n(&p[1])?))),
        n("$t == $t", PLAIN, |t, p| number(t.t(&p[0])? == t.t(&p[1])?)),
        n("$t in prices", PLAIN, |t, p| t.t(&p[0]).and(number(1))),
        n("$u == $u", PLAIN, |t, p| number(t.u(&p[0])? == t.u(&p[1])?)),
    ]
}

/// `x if c else y`, of any kind.
pub(super) fn either(t: &mut Trial, p: &[Node]) -> Worked {
    if t.c(&p[1])? { t.value(&p[0]) } else { t.value(&p[2]) }
}

/// `list[place]`, of any kind.
pub(super) fn item(t: &mut Trial, p: &[Node]) -> Worked {
    let (list, place) = (t.l(&p[0])?, t.n(&p[1])?);
    Ok(items(&list).swap_remove(place_in(&list, place, &p[1])?))
}

fn is_in(t: &mut Trial, p: &[Node]) -> Worked<bool> {
    let item = t.value(&p[0])?;
    Ok(items(&t.l(&p[1])?).contains(&item))
}

/// How many of a comprehension's items are as `wanted`. A lazy one stops at the first.
fn met(t: &mut Trial, p: &[Node], wanted: bool, is_lazy: bool) -> Worked<i64> {
    let mut met = 0;
    t.each_v(&p[1], |t| {
        met += i64::from(t.c(&p[0])? == wanted);
        Ok(!is_lazy || met == 0)
    })?;
    Ok(met)
}

fn of_lists() -> Vec<Construct> {
    vec![
        n("$l[$n]", PLAIN, item),
        n("$l[-1]", PLAIN, |t, p| items(&t.l(&p[0])?).pop().ok_or(Exit::Fault)),
        n("len($l)", PLAIN, |t, p| number(items(&t.l(&p[0])?).len() as i64)),
        n("len($w)", PLAIN, |t, p| number(items(&t.l(&p[0])?).len() as i64)),
        n("sum($l)", PLAIN, |t, p| number(sum(&t.l(&p[0])?))),
        n("min($l)", PLAIN, |t, p| items(&t.l(&p[0])?).into_iter().min().ok_or(Exit::Fault)),
        n("max($l)", PLAIN, |t, p| items(&t.l(&p[0])?).into_iter().max().ok_or(Exit::Fault)),
        n("any($l)", PLAIN, |t, p| number(items(&t.l(&p[0])?).iter().any(|it| it.number() != 0))),
        n("all($l)", PLAIN, |t, p| number(items(&t.l(&p[0])?).iter().all(|it| it.number() != 0))),
        n("not $l", PLAIN, |t, p| number(items(&t.l(&p[0])?).is_empty())),
        n("$n in $l", PLAIN, |t, p| number(is_in(t, p)?)),
        n("$u not in $w", PLAIN, |t, p| number(!is_in(t, p)?)),
        n("$l < $l", PLAIN, |t, p| number(t.l(&p[0])? < t.l(&p[1])?)),
        n("$l in $g", PLAIN, |t, p| number(is_in(t, p)?)),
        n("$l.count($n)", PLAIN, |t, p| {
            let (list, item) = (t.l(&p[0])?, t.value(&p[1])?);
            number(items(&list).iter().filter(|it| **it == item).count() as i64)
        }),
        n("$l.index($n)", PLAIN, |t, p| {
            let (list, item) = (t.l(&p[0])?, t.value(&p[1])?);
            number(items(&list).iter().position(|it| *it == item).ok_or(Exit::Fault)? as i64)
        }),
        n("$l.pop()", ACTS, |t, p| t.l(&p[0])?.borrow_mut().pop().ok_or(Exit::Fault)),
        n("$l.pop($n)", ACTS, |t, p| {
            let (list, place) = (t.l(&p[0])?, t.n(&p[1])?);
            place_in(&list, place, &p[1]).map(|at| list.borrow_mut().remove(at))
        }),
        n("sum($n for v in $l)", PLAIN, |t, p| {
            let mut total = 0;
            t.each_v(&p[1], |t| t.n(&p[0]).map(|item| total += item).map(|()| true))?;
            number(total)
        }),
        n("len([v for v in $l if $c])", PLAIN, |t, p| {
            let mut count = 0;
            t.each_v(&p[0], |t| t.c(&p[1]).map(|holds| count += i64::from(holds)).map(|()| true))?;
            number(count)
        }),
        n("any($n for v in $l)", PLAIN, |t, p| number(met(t, p, true, true)? > 0)),
        n("all([$n for v in $l])", PLAIN, |t, p| number(met(t, p, false, false)? == 0)),
    ]
}

fn fractions() -> Vec<Construct> {
    let f = |text, meaning| construct(Kind::Fraction, text, PLAIN, meaning);
    vec![
        f("2.5", |_, _| fraction(5, 2)),
        f("rate", |_, _| fraction(3, 2)),
        f("100 * $n / $p", |t, p| fraction(100 * t.n(&p[0])?, t.n(&p[1])?)),
        f("$f - $f", |t, p| {
            let ((a, b), (c, d)) = (t.f(&p[0])?, t.f(&p[1])?);
            fraction(a * d - c * b, b * d)
        }),
        f("$f * $n", |t, p| t.f(&p[0]).and_then(|(a, b)| fraction(a * t.n(&p[1])?, b))),
        f("$f ** -1", |t, p| t.f(&p[0]).and_then(|(a, b)| fraction(b, a))),
        f("abs($f)", |t, p| t.f(&p[0]).and_then(|(a, b)| fraction(a.abs(), b))),
        f("sum([$f, 1])", |t, p| t.f(&p[0]).and_then(|(a, b)| fraction(a + b, b))),
        f("$f if $c else $f", either),
    ]
}

fn texts() -> Vec<Construct> {
    let text = |text, needs, meaning| construct(Kind::Text, text, needs, meaning);
    vec![
        text("\"p\"", PLAIN, |_, _| Ok(Value::Text("p"))),
        text("word", PLAIN, |t, _| Ok(Value::Text(t.word))),
        text("grade", PLAIN, |_, _| Ok(Value::Text("q"))),
        text("$u.kind", PLAIN, |t, p| t.u(&p[0]).map(|unit| Value::Text(t.units[unit].kind))),
        text("$t if $c else $t", PLAIN, either),
        text("pick([$t, \"q\"])", ROLLS, |t, p| {
            let faces = list([t.value(&p[0])?, Value::Text("q")])?.list();
            t.pick(&faces, false)
        }),
        text("[$n, $t][1]", PLAIN, |t, p| t.n(&p[0]).and_then(|_| t.value(&p[1]))),
    ]
}
