//! The constructs that make pools and read them. Every die is rolled in turn, and nothing is clever.

use super::collections::highest_first;
use super::grammar::*;
use super::oracle::*;

pub(super) fn all() -> Vec<Construct> {
    [lists(), numbers(), grids()].into_iter().flatten().collect()
}

pub(super) fn throw(t: &mut Trial, count: i64, sides: i64) -> Worked {
    highest_first((0..count).map(|_| number(t.die(sides)?)).collect::<Worked<_>>()?)
}

fn faces(list: &List) -> Vec<i64> {
    items(list).iter().map(Value::number).collect()
}

fn kept(t: &mut Trial, p: &[Node], is_highest: bool) -> Worked {
    let (count, given) = (t.n(&p[0])?, t.l(&p[1])?);
    let (count, mut all) = (usize::try_from(count).map_err(|_| Exit::Fault)?, items(&given));
    all.sort();
    if is_highest {
        all.reverse();
    }
    all.truncate(count);
    highest_first(all)
}

fn pairs(t: &mut Trial, first: &Node, second: &Node) -> Worked<Vec<(i64, i64)>> {
    let (first, second) = (t.l(first)?, t.l(second)?);
    Ok(faces(&first).into_iter().zip(faces(&second)).collect())
}

fn grid(rows: impl IntoIterator<Item = (i64, i64)>) -> Worked {
    list(rows.into_iter().map(|(a, b)| super::oracle::numbers(&[a, b])))
}

fn groups(list: &List) -> Vec<(i64, i64)> {
    let all = faces(list);
    let size = |face: &i64| all.iter().filter(|other| *other == face).count() as i64;
    std::collections::BTreeSet::from_iter(all.iter().map(|face| (size(face), *face)))
        .into_iter()
        .rev()
        .collect()
}

fn lists() -> Vec<Construct> {
    let l = |text, needs, meaning| construct(Kind::List, text, needs, meaning);
    vec![
        l("spare", PLAIN, |t, _| Ok(Value::List(t.spare.clone()))),
        l("pool($n, $n)", PLAIN, |t, p| {
            highest_first((0..t.times(&p[0])?).map(|_| t.value(&p[1])).collect::<Worked<_>>()?)
        }),
        l("[$n for _ in range($n)]", PLAIN, |t, p| match t.n(&p[1])? {
            9.. => Err(Exit::TooLarge),
            times => list((0..times).map(|_| t.value(&p[0])).collect::<Worked<Vec<_>>>()?),
        }),
        l("highest($n, $l)", PLAIN, |t, p| kept(t, p, true)),
        l("lowest($n, $l)", PLAIN, |t, p| kept(t, p, false)),
        l("reversed($l)", PLAIN, |t, p| list(items(&t.l(&p[0])?).into_iter().rev())),
        l("without($l, $l)", PLAIN, |t, p| {
            let (first, second) = (t.l(&p[0])?, t.l(&p[1])?);
            let mut left = items(&first);
            for taken in items(&second) {
                left.iter().position(|it| *it == taken).map(|at| left.remove(at));
            }
            list(left)
        }),
        l("[i - j for i, j in zip($l, $l) if i >= j]", PLAIN, |t, p| {
            list(
                pairs(t, &p[0], &p[1])?
                    .into_iter()
                    .filter(|(i, j)| i >= j)
                    .map(|(i, j)| Value::Number(i - j)),
            )
        }),
        l("[face for size, face in groups($l) if size >= 2]", PLAIN, |t, p| {
            list(
                groups(&t.l(&p[0])?)
                    .into_iter()
                    .filter(|(size, _)| *size >= 2)
                    .map(|(_, face)| Value::Number(face)),
            )
        }),
        l("prices.values()", PLAIN, |t, _| Ok(super::oracle::numbers(&t.prices))),
    ]
}

fn grids() -> Vec<Construct> {
    let g = |text, meaning| construct(Kind::Grid, text, PLAIN, meaning);
    vec![
        g("groups($l)", |t, p| grid(groups(&t.l(&p[0])?))),
        g("[g for g in groups($l) if g[1] > 1]", |t, p| {
            grid(groups(&t.l(&p[0])?).into_iter().filter(|(_, face)| *face > 1))
        }),
        g("zip($l, $l)", |t, p| grid(pairs(t, &p[0], &p[1])?)),
        g("enumerate($l, 1)", |t, p| grid((1..).zip(faces(&t.l(&p[0])?)))),
    ]
}

/// An exploding d2, as far as 4.
fn exploded(t: &mut Trial, _: &[Node]) -> Worked {
    number(if t.die(2)? == 1 { 1 } else { 2 + t.die(2)? })
}

fn numbers() -> Vec<Construct> {
    const BY_PLACE: &str = "sum(hand[i] > spare[i] for i in range(min(len(hand), len(spare))))";
    let n = |text, needs, meaning| construct(Kind::Number, text, needs, meaning);
    vec![
        n("3d2kh2", ROLLS | DIE, |t, _| {
            number(faces(&throw(t, 3, 2)?.list())[..2].iter().sum::<i64>())
        }),
        n("2dFdh", ROLLS | DIE, |t, _| number(t.die(3)?.min(t.die(3)?) - 2)),
        n("best", ROLLS, |t, _| number(t.die(2)?.max(t.die(2)?))),
        n("min(d2!, 4)", ROLLS, exploded),
        n("min(explode(pick([1, 2])), 4)", ROLLS, exploded),
        n("reroll($n, $l)", PLAIN, |t, p| {
            let first = t.value(&p[0])?;
            if items(&t.l(&p[1])?).contains(&first) { t.value(&p[0]) } else { Ok(first) }
        }),
        n("straight($l)", PLAIN, |t, p| {
            let all = faces(&t.l(&p[0])?);
            let run = |from: &i64| (*from..).take_while(|face| all.contains(face)).count() as i64;
            number(all.iter().map(run).max().unwrap_or(0))
        }),
        n("len($g)", PLAIN, |t, p| number(items(&t.l(&p[0])?).len() as i64)),
        n(BY_PLACE, PLAIN, |t, _| {
            number(faces(&t.hand).iter().zip(faces(&t.spare)).filter(|(a, b)| *a > b).count() as i64)
        }),
        n("roll(2, [1, \"eye\"]).count(\"eye\")", ROLLS, |t, _| number(t.die(2)? + t.die(2)? - 2)),
        n("([$n] + [\"eye\"])[$n] + 1", PLAIN, |t, p| match (t.n(&p[0])?, t.n(&p[1])?) {
            (item, 0) => number(item + 1),
            (item, -2) if p[1].written().is_some() => number(item + 1),
            _ => Err(Exit::Fault),
        }),
    ]
}
