//! Makes verbs agree with a name that somebody chose: "French line fires", "Guards fire".

/// Goes by the spelling of the name's main word. One of several numbered copies is singular.
fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    let head = name.split(['(', ',']).next().and_then(|it| it.split(" of ").next());
    let word = head.and_then(|it| it.split_whitespace().next_back()).unwrap_or_default();
    word.len() > 2
        && word.ends_with('s')
        && !["ss", "us", "corps", "'s", "’s"].iter().any(|singular| word.ends_with(singular))
}

/// The name, and then what it does, which is given in the singular.
pub fn does(name: &str, what: &str) -> String {
    format!("{name} {}", agreed(name, what))
}

/// Only the verb that `what` begins with changes, so another name may follow it.
pub fn agreed(name: &str, what: &str) -> String {
    if !is_plural(name) {
        return what.to_owned();
    }
    if let Some(rest) = what.strip_prefix("now ") {
        return format!("now {}", agreed(name, rest));
    }
    let (verb, rest) = what.split_at(what.find(|c: char| !c.is_alphabetic()).unwrap_or(what.len()));
    let plural = match verb {
        "is" => "are",
        "has" => "have",
        "tries" => "try",
        "carries" => "carry",
        "goes" | "misses" | "passes" | "presses" => &verb[..verb.len() - 2],
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{plural}{rest}")
}

pub fn its(name: &str) -> &'static str {
    if is_plural(name) { "their" } else { "its" }
}

/// "French line’s", "Guards’".
pub fn possessive(name: &str) -> String {
    format!("{name}’{}", if name.ends_with('s') && is_plural(name) { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_plural_by_its_main_word() {
        for name in ["Russians", "95th RIFLES", "Sons of Liberty", "Hussars (elite)", "Jägers"] {
            assert_eq!(does(name, "wins"), format!("{name} win"));
        }
        for name in
            ["Line", "Guards 2", "Army of the Alps", "III Corps", "Swiss", "King’s", "", "é"]
        {
            assert_eq!(does(name, "wins"), format!("{name} wins"));
        }
    }

    #[test]
    fn only_the_first_verb_changes() {
        let said = ["is lost", "now has 3", "misses.", "fights Hussars", "will not go", "tries"];
        assert_eq!(
            said.map(|what| agreed("Guards", what)),
            ["are lost", "now have 3", "miss.", "fight Hussars", "will not go", "try"]
        );
        assert_eq!(["Guards", "Line"].map(possessive), ["Guards’", "Line’s"]);
    }
}
