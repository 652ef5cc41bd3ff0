//! Text in the encodings that editors save.
//!
//! It decodes by hand because `encoding_rs` would bring every Asian code page into the worker.

use crate::Problem;

/// Where Windows-1252 differs from Unicode: bytes 0x80 to 0x9F.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Makes a unit of UTF-16 out of two bytes.
pub type ByteOrder = fn([u8; 2]) -> u16;

fn from_windows(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into()));
    special.unwrap_or(byte.into())
}

/// With no byte-order mark, the zeros of its first letters give UTF-16 away.
pub fn byte_order(head: &[u8]) -> Option<ByteOrder> {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// UTF-8, or else Windows-1252.
pub fn from_bytes(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(from_windows).collect(), str::to_owned)
}

/// A whole file, without its byte-order mark.
pub fn from_file(bytes: &[u8]) -> Result<String, Problem> {
    let damaged = |encoding| Problem::new(format!("It is not valid {encoding} text."));
    let text = match (byte_order(bytes), bytes.as_chunks()) {
        (Some(unit), (pairs, [])) => {
            String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit)))
                .map_err(|_| damaged("UTF-16"))?
        }
        (Some(_), _) => return Err(damaged("UTF-16")),
        _ if bytes.starts_with("\u{feff}".as_bytes()) => {
            str::from_utf8(bytes).map_err(|_| damaged("UTF-8"))?.to_owned()
        }
        _ => from_bytes(bytes),
    };
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
