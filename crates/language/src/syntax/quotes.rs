//! Texts: where they close, whichever quotes they have, and what they hold.

use super::Piece;
use crate::mistake::{Done, Span, bail};

const DOUBLE: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE: [char; 4] = ['\'', '‘', '’', '‚'];

pub(super) fn is_quote(c: char) -> bool {
    DOUBLE.contains(&c) || SINGLE.contains(&c)
}

/// The inside of the text that opens at `start`, and where its closing quote ends.
pub(super) fn find(source: &str, start: usize) -> Done<(Span, usize)> {
    let line = source[start..].split('\n').next().unwrap_or_default();
    let whole_line = Span { start, end: start + line.len() };
    if line.starts_with("\"\"\"") || line.starts_with("'''") {
        bail!(whole_line, "Triple quotes are not part of the rules language.";
            hint: "Start each line of a comment with #. A note for readers is `about \"...\"`.");
    }
    let opening = line.chars().next().unwrap_or('"');
    let inside = &line[opening.len_utf8()..];
    let alike: &[char] = if DOUBLE.contains(&opening) { &DOUBLE } else { &SINGLE };
    // Straight quotes may hold curly ones.
    let straight = opening.is_ascii().then(|| closing(inside, &[opening])).flatten();
    let (at, quote) = straight.or_else(|| closing(inside, alike)).ok_or_else(|| {
        whole_line
            .mistake("This text is never closed.")
            .hint("Put a quote at its end, on the same line.")
    })?;
    let start = start + opening.len_utf8();
    Ok((Span { start, end: start + at }, start + at + quote.len_utf8()))
}

/// Where to go on from a text that cannot be read.
pub(super) fn past_a_mistake(source: &str, start: usize) -> usize {
    let rest = &source[start..];
    let closed = |triple: &str| Some(rest.strip_prefix(triple)?.find(triple)? + 6);
    start + closed("\"\"\"").or(closed("'''")).or(rest.find('\n')).unwrap_or(rest.len())
}

fn closing(inside: &str, quotes: &[char]) -> Option<(usize, char)> {
    let mut skip_to = 0;
    for (at, c) in inside.char_indices() {
        let after = &inside[at + c.len_utf8()..];
        let is_apostrophe = c == '’' && after.starts_with(char::is_alphabetic);
        match c {
            _ if at < skip_to => {}
            '\\' => skip_to = at + 2,
            '{' => {
                // A value in braces may hold a text of its own.
                let value = after.find(['{', '}']).filter(|end| after[*end..].starts_with('}'));
                let is_paired =
                    |end: &usize| after[..*end].matches(quotes).count().is_multiple_of(2);
                skip_to = value.filter(is_paired).map_or(0, |end| at + 1 + end);
            }
            _ if quotes.contains(&c) && !is_apostrophe => return Some((at, c)),
            _ => {}
        }
    }
    None
}

pub(super) fn unescaped(written: &str) -> String {
    let mut text = String::new();
    let mut chars = written.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(match c {
            '\\' => chars.next_if(|c| is_quote(*c) || *c == '\\').unwrap_or(c),
            // These would not show, or would reverse the sentence that the text is put in.
            '\u{a0}'
            | '\u{2028}'..='\u{202f}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fffe}'
            | '\u{ffff}' => ' ',
            _ if c.is_control() => ' ',
            _ => c,
        });
    }
    text
}

/// Splits a text at its braces. Doubled braces stand for themselves.
pub(super) fn pieces(source: &str, inside: Span) -> Done<Vec<Piece<Span>>> {
    let mut pieces = vec![];
    let mut at = inside.start;
    while at < inside.end {
        let rest = &source[at..inside.end];
        let (piece, length) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
            0 if rest.starts_with("{{") || rest.starts_with("}}") => {
                (Piece::Words(rest[..1].to_owned()), 2)
            }
            0 => match rest.find('}') {
                Some(end) if end > 0 => {
                    (Piece::Value(Span { start: at + 1, end: at + end }), end + 1)
                }
                _ => {
                    return Err(Span { start: at, end: at + 1 }
                        .mistake("This brace has no partner.")
                        .hint(
                            "Put a value between two, as in {hits}. Double a brace to show it.",
                        ));
                }
            },
            end => (Piece::Words(unescaped(&rest[..end])), end),
        };
        pieces.push(piece);
        at += length;
    }
    Ok(pieces)
}
