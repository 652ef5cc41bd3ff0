//! libFuzzer's way in. `FUZZ` names the check.

#![no_main]

mod checks;

use std::sync::LazyLock;

static CHECK: LazyLock<fn(&[u8]) -> bool> =
    LazyLock::new(|| match std::env::var("FUZZ").as_deref() {
        Ok("checker") => checks::checker,
        Ok("link") => checks::link,
        _ => checks::parser,
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CHECK(bytes);
});
