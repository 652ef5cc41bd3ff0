//! A link's characters: escaped, packed, and mended after a forum or a blog has handled them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sandtable_words::{Problem, quoted};

use crate::MAX_SCENARIO_BYTES;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b',').remove(b':');

pub(super) fn encode(text: &str) -> String {
    // Our own backslash before an underscore must not look like Reddit's.
    utf8_percent_encode(text, ESCAPED).to_string().replace("%20", "+").replace("%5C_", "%5C%5F")
}

pub(super) fn decode(text: &str) -> Result<String, Problem> {
    percent_decode_str(&text.replace('+', " ")).decode_utf8().map(String::from).map_err(|_| {
        Problem::new(format!("This link is damaged at {}.", quoted(text)))
            .hint("It may have been cut short.")
    })
}

/// Only a pair's first `=` divides it, so an axis can read `study.over=a.ce=30..60`.
pub(super) fn query(pairs: &[(String, String)]) -> String {
    pairs
        .iter()
        .map(|(key, text)| format!("{}={}&", encode(key), encode(text).replace("%3D", "=")))
        .collect()
}

/// The part after `#`, without what others are known to add. None of that is ever written by us.
pub(super) fn fragment(address: &str) -> String {
    let mut text = address.trim().split_once('#').map_or("", |(_, fragment)| fragment).to_owned();
    for (added, meant) in
        [("&#038;", "&"), ("&#38;", "&"), ("\\_", "_"), ("%5C_", "_"), ("%5c_", "_")]
    {
        text = text.replace(added, meant);
    }
    // WordPress appends `#?secret=...`. A page's HTML may have been escaped more than once.
    let parts = text
        .split('#')
        .next()
        .unwrap_or_default()
        .split("%23?secret=")
        .next()
        .unwrap_or_default()
        .split('&');
    Vec::from_iter(parts.map(|part| part.trim_start_matches("amp;"))).join("&")
}

pub(super) fn pack(query: &str) -> String {
    BASE64.encode(compress_to_vec_zlib(query.as_bytes(), 9))
}

pub(super) fn unpack(packed: &str) -> Result<String, Problem> {
    let damaged =
        || Problem::new("This link’s packed part is damaged.").hint("It may have been cut short.");
    let bytes = BASE64.decode(packed).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&bytes, MAX_SCENARIO_BYTES) {
        Ok(query) => String::from_utf8(query).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_long()),
        Err(_) => Err(damaged()),
    }
}

pub(super) fn too_long() -> Problem {
    Problem::new(format!("This link is over the limit of {} KB.", MAX_SCENARIO_BYTES / 1024))
}
