//! Puts the whole site in one HTML file.

use std::collections::BTreeMap;
use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use crate::tools::{Done, replace};

pub(crate) const FONTS: [&str; 4] = [
    "fonts/source-sans.woff2",
    "fonts/source-sans-accents.woff2",
    "fonts/source-serif-600.woff2",
    "fonts/source-serif-600-accents.woff2",
];
/// Marks the place in `index.html` where the scripts go.
pub(crate) const SCRIPTS: &str = "<!-- scripts -->";

/// `code` is the build's folder. `boot.js` finds each of its files in an element with that name as its id.
pub(crate) fn single_file(page: &str, code: &BTreeMap<String, Vec<u8>>) -> Done<String> {
    let address = |kind: &str, name: &str| -> Done<String> {
        Ok(format!("data:{kind};base64,{}", BASE64.encode(fs::read(format!("static/{name}"))?)))
    };
    let mut page =
        page.replace("\"icon.svg\"", &format!("\"{}\"", address("image/svg+xml", "icon.svg")?));
    for font in FONTS {
        page = replace(&page, font, &address("font/woff2", font)?)?;
    }
    let mut scripts = element("", &fs::read("static/guard.js")?)?;
    scripts +=
        &element(r#" type="text/plain" id="font-licence""#, &fs::read("static/fonts/OFL.txt")?)?;
    for (name, bytes) in code {
        let inert = format!(r#" type="text/plain" id="{name}""#);
        scripts += &if name.ends_with(".xz") {
            element(&inert, BASE64.encode(bytes).as_bytes())
        } else {
            element(if name == "boot.js" { "" } else { &inert }, bytes)
        }?;
    }
    replace(&page, SCRIPTS, &scripts)
}

fn element(attributes: &str, text: &[u8]) -> Done<String> {
    let text = str::from_utf8(text)?;
    if text.contains("</script") || text.contains("<!--") {
        return Err("a script holds text that would end its element".into());
    }
    Ok(format!("<script{attributes}>{text}</script>\n"))
}
