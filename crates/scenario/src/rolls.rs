//! The Dice page's one value: some expressions, one to a line or with commas between them.

pub const MAX_ROLLS: usize = 12;
pub(crate) const MAX_ROLLS_CHARS: usize = 4000;

/// A comma within brackets or quotes belongs to its expression.
pub fn split_rolls(text: &str) -> Vec<&str> {
    let mut rolls = vec![];
    for line in text.split(['\n', '\r']) {
        let (mut depth, mut is_quoted) = (0, false);
        rolls.extend(line.split(|c: char| {
            match c {
                '"' | '“' | '”' => is_quoted = !is_quoted,
                '(' | '[' | '{' if !is_quoted => depth += 1,
                ')' | ']' | '}' if !is_quoted => depth -= 1,
                _ => {}
            }
            c == ',' && depth <= 0 && !is_quoted
        }));
    }
    rolls.into_iter().map(str::trim).filter(|roll| !roll.is_empty()).collect()
}

/// With commas, as a link has them, unless an open bracket would then swallow the next.
pub fn join_rolls(rolls: &[&str]) -> String {
    Some(rolls.join(","))
        .filter(|text| split_rolls(text) == rolls)
        .unwrap_or_else(|| rolls.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_are_split_outside_brackets_and_stay_apart_when_joined() {
        let rolls = split_rolls(" 3d6, max(d6, d8),\r\n\nd20 \"Axe, great\"\nmin(d4, \n2d10");
        assert_eq!(rolls, ["3d6", "max(d6, d8)", "d20 \"Axe, great\"", "min(d4,", "2d10"]);
        assert_eq!(split_rolls(&join_rolls(&rolls)), rolls);
        assert_eq!(join_rolls(&rolls[..2]), "3d6,max(d6, d8)");
    }
}
