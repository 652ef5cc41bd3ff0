//! What people write that the language does not have, and what to write instead.

use sandtable_words::quoted;

use crate::mistake::{Mistake, Span};

fn lacks(what: &str, at: Span, hint: &str) -> Mistake {
    at.mistake(format!("`{what}` is not part of the rules language.")).hint(hint)
}

pub(super) fn character(c: char, at: Span) -> Mistake {
    match c {
        '^' => lacks("^", at, "For a power, write `x ** 2`."),
        '?' => lacks("?", at, "To choose between two values, write `x if condition else y`."),
        '…' => lacks("…", at, "A range has two dots, as in `1..20`."),
        '—' => lacks("—", at, "To subtract, use `-`."),
        '`' => lacks("`", at, "If a forum put these marks around the script, remove them."),
        _ => at
            .mistake(format!("{} means nothing in a script.", quoted(&c.to_string())))
            .hint("Remove it, or put it in a text or after a #."),
    }
}

pub(super) fn sign(sign: &str, at: Span) -> Option<Mistake> {
    let hint = match sign {
        "++" => "To add one, write `x += 1`.",
        "&&" | "&" => "Write `and`.",
        "||" | "|" => "Write `or`.",
        "!" => "Write `not`. An exploding die is `d6!` or `explode(d(sides))`.",
        "=>" => "Write `>=`.",
        "=<" => "Write `<=`.",
        "<>" => "Write `!=`.",
        ":=" => "Set the variable with `=`, on a line of its own.",
        "->" => "Types are worked out for you, so leave this out.",
        ";" => "Put each statement on a line of its own, with nothing at its end.",
        _ => return None,
    };
    Some(lacks(sign, at, hint))
}

/// Whether a line opens a block, and has no colon so far.
pub(super) fn needs_a_colon(line: &str) -> bool {
    let first = line
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .unwrap_or_default();
    ["if", "elif", "else", "while", "for", "def", "each", "unit"].contains(&first)
        && !line.contains(':')
}

/// `4d6k3` as the language writes it.
fn kept_dice(written: &str) -> Option<String> {
    let mended = written.replacen('k', "kh", 1);
    sandtable_scenario::DiceTerm::read(&mended).map(|_| mended)
}

pub(super) fn number(written: &str, at: Span) -> Mistake {
    let (digits, rest) = written.split_at(written.find(char::is_alphabetic).unwrap_or(0));
    let hint = match kept_dice(&written.to_lowercase()) {
        Some(kept) => format!("To keep the highest dice, write `{kept}`."),
        None if rest.starts_with(['d', 'D']) => {
            "Dice are written as in `3d6`, `d(sides)`, `4d6kh3`, `2d20kl1`, `3d6!` or `4dF`."
                .to_owned()
        }
        None => {
            format!("To multiply, write `{digits} * {rest}`. A name cannot start with a digit.")
        }
    };
    at.mistake(format!("{} is not a number, a roll or a name.", quoted(written))).hint(hint)
}

/// Python's words that are not ours.
pub(super) fn keyword(word: &str, at: Span) -> Option<Mistake> {
    let hint = match word {
        "import" | "from" => {
            "Dice are built in: `d6`, `roll(3, 6)`, `chance(30)` and `pick(list)`."
        }

        "lambda" => "Write a function with `def`.",
        "try" | "except" | "finally" => "Test for the case with `if` before it can go wrong.",
        "raise" | "assert" => {
            "Give the case an outcome of its own, as in `if x < 0: end \"Impossible\"`."
        }
        "with" | "as" | "async" | "await" => "A script reaches nothing outside its trial.",
        "yield" => "Build a list, and return it.",
        "del" => "Take an item from a list with `.pop(i)` or `.remove(x)`.",
        "nonlocal" => "Share a variable with `global`.",
        "is" => "Write `==` or `!=`.",
        "None" => "Use 0, \"\" or an empty list for nothing.",
        _ => return None,
    };
    Some(lacks(word, at, hint))
}

/// Words of other languages that start a line.
pub(super) fn opening(word: &str) -> Option<&'static str> {
    Some(match word {
        "elseif" | "elsif" => "Write `elif`.",
        "class" => "Describe a unit with `unit name:` and its fields.",
        "function" | "fn" | "func" => "Start a function with `def`.",
        "let" | "var" | "const" | "int" | "set" => {
            "Set a variable with its name alone, as in `hits = 0`."
        }
        "print" => "Write `say \"text {value}\"` for a line in the replay.",
        "output" => "Write `measure name = value` to chart a number.",
        "repeat" | "loop" | "until" | "do" => "Write `for i in range(3):` or `while condition:`.",
        "match" | "switch" | "case" => "Write `if` and `elif`.",
        _ => return None,
    })
}

/// Python's functions that are not ours.
pub(crate) fn function_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "print" => "Write `say \"text {value}\"` for a line in the replay.",
        "randint" | "randrange" | "random" | "rand" => {
            "Roll `d6`, `d(sides)` or `chance(percent)`."
        }
        "choice" | "choices" => "Write `pick(list)`.",
        "shuffle" | "sample" => "Nothing needs shuffling: `draw(list)` takes an item at random.",
        "int" => "Round with `floor`, `ceil` or `round`.",
        "float" => "Decimals and `/` are exact already.",
        "bool" => "Compare instead, as in `x != 0`.",
        "str" | "format" => "Put the value in braces, as in `say \"{hits} hits\"`.",
        "input" => "Write `input name = 4 in 1..20` on a line of its own.",

        "list" | "tuple" => {
            "Write `items[:]` for a copy of a list. A `range` or a `zip` is a list already."
        }
        "map" | "filter" => "Write `[x + 1 for x in items if x > 3]`.",
        "set" | "dict" => "Use a list, or a table such as `{\"raw\": 5, \"veteran\": 3}`.",
        "pow" => "Write `x ** 2`.",
        "log" | "exp" => "Look the value up in a table.",
        "divmod" => "Write `a // b` and `a % b`.",
        "exit" | "quit" => "Write `end \"Outcome\"`.",
        "open" | "eval" | "exec" => "A script reaches nothing outside its trial.",
        _ => return None,
    })
}

pub(crate) fn method_hint(name: &str) -> Option<&'static str> {
    Some(match name {
        "sort" => "Write `items = sorted(items)`.",
        "reverse" => "Write `items = items[::-1]`.",
        "extend" => "Write `items += more`.",
        "insert" => "Write `items = [x] + items`.",
        "copy" => "Write `items[:]` for a list, or `copies(unit, 1)[0]` for a unit.",
        "clear" => "Write `items = []`.",
        "push" | "add" => "Write `.append(x)`.",

        "get" => "Write `table[key] if key in table else other`.",
        _ => return function_hint(name),
    })
}
