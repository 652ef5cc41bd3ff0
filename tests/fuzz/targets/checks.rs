//! What must hold of any bytes. Each check says whether they were accepted.

use sandtable_report::Failure;
use sandtable_scenario::{Link, Pick, Scenario, Span};

/// A mistake points to a real place.
pub(crate) fn parser(bytes: &[u8]) -> bool {
    let opened = sandtable_interpreter::open(&Scenario::script(&String::from_utf8_lossy(bytes)));
    if let Some(excerpt) = opened.as_ref().err().and_then(|problem| problem.excerpt.as_ref()) {
        assert!(excerpt.line >= 1 && excerpt.column as usize <= excerpt.text.chars().count() + 1);
    }
    opened.is_ok()
}

/// `@` is a value, and `$` a block.
const VALUES: [&str; 64] = [
    "0",
    "1",
    "3",
    "-1",
    "0.5",
    "True",
    "\"x\"",
    "\"\"",
    "d3",
    "x",
    "y",
    "l",
    "m",
    "a",
    "u",
    "t",
    "turn",
    "dmg",
    "p",
    "[]",
    "(@ + @)",
    "(@ - @)",
    "(@ * @)",
    "(@ / @)",
    "(@ // @)",
    "(@ % @)",
    "(@ < @ <= @)",
    "(@ == @)",
    "(@ in @)",
    "(@ and @)",
    "(@ or @)",
    "(not @)",
    "(@ if @ else @)",
    "[@]",
    "[@, @]",
    "{@: @}",
    "@[@]",
    "@[-1]",
    "@[@:@]",
    "(@).h",
    "(@).kit",
    "f(@)",
    "g()",
    "roll(@, @)",
    "count(@, @)",
    "total(@, @)",
    "chance(@)",
    "pick(@)",
    "draw(@)",
    "copies(@, @)",
    "min(@)",
    "max(@, @)",
    "round(@)",
    "sum(@)",
    "len(@)",
    "sorted(@)",
    "range(@)",
    "any(@ for p in @)",
    "sum(@ for y in @)",
    "[@ for p in @ if @]",
    "(@).pop()",
    "(@).count(@)",
    "(@).index(@)",
    "d(@)",
];
const STATEMENTS: [&str; 24] = [
    "x = @",
    "y = @",
    "m = @",
    "u = @",
    "p = @",
    "x += @",
    "l += @",
    "m *= @",
    "x, p = @",
    "m[@] = @",
    "(@).h += @",
    "(@).kit = @",
    "(@).append(@)",
    "(@).remove(@)",
    "if @:$",
    "if @:$else:$",
    "while d3 > 1 and @:$",
    "for p in @:$",
    "break",
    "continue",
    "return @",
    "end @",
    "say @",
    "f(@)",
];

/// Follows the bytes through the grammar, so that nearly every script gets past the parser.
fn grow(
    pattern: &str,
    bytes: &mut std::slice::Iter<u8>,
    (margin, depth): (usize, usize),
    into: &mut String,
) {
    for c in pattern.chars() {
        let choice =
            if "@$".contains(c) { bytes.next().map_or(0, |byte| usize::from(*byte)) } else { 0 };
        match c {
            '@' => grow(
                VALUES[choice % if depth < 5 { VALUES.len() } else { 20 }],
                bytes,
                (margin, depth + 1),
                into,
            ),
            '$' => {
                for _ in 0..=choice / 100 {
                    let statement = bytes
                        .next()
                        .filter(|_| margin < 5)
                        .map_or("pass", |byte| STATEMENTS[usize::from(*byte) % STATEMENTS.len()]);
                    *into += &format!("\n{}", " ".repeat(margin + 1));
                    grow(statement, bytes, (margin + 1, 0), into);
                }
                *into += &format!("\n{}", " ".repeat(margin));
            }
            _ => into.push(c),
        }
    }
}

/// Whatever the checker passes can be rolled, replayed and solved, to an answer or a message.
pub(crate) fn checker(bytes: &[u8]) -> bool {
    const FRAME: &str = "input dmg = dice \"d2+1\"\ninput turn_limit = 2 in 1..2\nunit a:\n h = 1\n kit = []\nunit b:\n h = 2\n\
        x = 1\nl = [1, 2]\nm = []\nu = b\nt = {\"x\": 1}\neach turn:$def f(p):$def g():\n global x, y, m, u$measure m = @";
    let mut rules = String::new();
    grow(FRAME, &mut bytes.iter(), (0, 0), &mut rules);
    let Ok(game) = sandtable_interpreter::open(&Scenario::script(&rules)) else { return false };
    let rolled = game.roll(Span { first: 1, count: 1 }).finish();
    let told = game.replay(&Pick::Trial(1), 20).finish();
    assert!(told.is_ok_and(|story| story.fault.is_some() == rolled.is_err()), "{rules}");
    if rolled.is_ok() {
        assert!(!matches!(game.solve().advance(20_000), Err(Failure::Input(_))), "{rules}");
    }
    true
}

/// What is read can be written, and reads the same again.
pub(crate) fn link(bytes: &[u8]) -> bool {
    let Ok(link) = Link::read(&String::from_utf8_lossy(bytes)) else { return false };
    let again = Link::read(&link.to_string());
    assert!(again.is_ok_and(|again| (again.scenario, again.study) == (link.scenario, link.study)));
    true
}
