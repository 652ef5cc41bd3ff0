//! Makes verbs agree with a name that somebody chose: "French line fires", "Guards fire".

/// Words that make the rest of a name one person's.
const TITLES: &str = "admiral archduke baron brigadier captain col colonel count duke earl emperor gen general king lady lieutenant lord major marshal maréchal pope prince queen saint sergeant sir st sultan tsar";
/// People and places that are spelt like plurals.
const ONE: &str = "achilles ares athens charles cortes cortés davis diomedes eumenes giles hastings hercules hermes jacques james jones jules lannes miles moses naples pericles ramesses rameses rhodes socrates thebes themistocles ulysses wales xerxes yves chaos corps series species";
/// Plurals that are not made with an s, each before its singular.
const IRREGULAR: [(&str, &str); 5] =
    [("men", "man"), ("dice", "die"), ("feet", "foot"), ("lives", "life"), ("people", "person")];

/// The singular of a word in lower case, if its spelling shows it to be a plural.
pub fn singular(word: &str) -> Option<String> {
    let irregular = |(many, one): (&str, &str)| match word.strip_suffix(many)? {
        stem if stem.is_empty() || (many == "men" && stem.len() > 2) => {
            Some(format!("{stem}{one}"))
        }
        _ => None,
    };
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    // Sipahis and ninjas are many, but Louis and Thomas are not.
    let is_one = ends(&[
        "ss", "us", "'s", "’s", "uis", "cis", "ris", "nis", "wis", "sis", "mas", "das", "las",
        "ias", "cas", "los",
    ]);
    if let Some(one) = IRREGULAR.into_iter().find_map(irregular) {
        return Some(one);
    }
    let stem = word
        .strip_suffix('s')
        .filter(|stem| stem.len() > 1 && !is_one && !ONE.split(' ').any(|one| one == word))?;
    Some(match stem.strip_suffix("ie") {
        Some(root) if root.len() > 2 => format!("{root}y"),
        _ if ends(&["sses", "xes", "ches", "shes"]) => stem[..stem.len() - 1].to_owned(),
        _ => stem.to_owned(),
    })
}

/// Goes by the spelling of the name's main word. One of several numbered copies is singular.
fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    let head = name.split(['(', ',']).next().and_then(|it| it.split(" of ").next());
    let words = Vec::from_iter(head.unwrap_or_default().split_whitespace());
    let is_titled =
        |word: &&str| TITLES.split(' ').any(|title| title == word.trim_end_matches('.'));
    // "Prince Charles’s Hussars" are many again.
    let is_a_person = words.first().is_some_and(is_titled) && !name.contains(['\'', '’']);
    !is_a_person && words.last().and_then(|word| singular(word)).is_some()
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
        for name in [
            "Russians",
            "95th RIFLES",
            "Sons of Liberty",
            "Hussars (elite)",
            "Jägers",
            "Riflemen",
            "Prince Charles’s Own Hussars",
        ] {
            assert_eq!(does(name, "wins"), format!("{name} win"));
        }
        for name in [
            "Line",
            "Guards 2",
            "Army of the Alps",
            "III Corps",
            "Swiss",
            "King’s",
            "Charles",
            "Lannes",
            "Louis",
            "General Simmons",
            "",
            "é",
        ] {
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
