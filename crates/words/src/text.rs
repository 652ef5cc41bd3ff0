//! A visitor's text, made safe to show or easy to match.

/// Somebody's text, made short and printable for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let printable = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let shown: String = text.chars().take(SHOWN).map(printable).collect();
    format!("“{shown}{}”", if text.chars().count() > SHOWN { "…" } else { "" })
}

/// Only its letters and digits, in lower case, for matching what people write.
pub fn plain(text: &str) -> String {
    let mut plain = text.to_lowercase();
    plain.retain(char::is_alphanumeric);
    plain
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As a script writes it, in quotes.
pub fn as_a_text(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// For an HTML attribute or element.
pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
