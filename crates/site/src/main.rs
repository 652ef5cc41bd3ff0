//! Finishes what Trunk has staged: one folder for this build, the service worker, and the single file.
//!
//! Every script and wasm file goes in a folder named for their contents. So no cache, ours or a
//! host's, can bring an old worker to a new page.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{env, fs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sandtable_words::escape_html;

type Done<T> = Result<T, Box<dyn Error>>;

const CODE: [&str; 7] = [
    "editor.js",
    "boot.js",
    "start-worker.js",
    "sandtable-web.js",
    "sandtable-web_bg.wasm",
    "sandtable-worker.js",
    "sandtable-worker_bg.wasm",
];
/// A visit does not fetch these to keep: the glance is for a first visit, and the reader for a file.
const ON_DEMAND: [&str; 6] = [
    "sandtable-reader.js",
    "sandtable-reader_bg.wasm",
    "sandtable-glance.js",
    "sandtable-glance_bg.wasm",
    "sandtable-glance-script.js",
    "sandtable-glance-script_bg.wasm",
];
const FONTS: [&str; 2] = ["fonts/source-sans.woff2", "fonts/source-serif-600.woff2"];
const SCRIPTS: &str = "<!-- scripts -->";

struct Stage(PathBuf);

fn main() -> Done<()> {
    let stage = Stage(env::var("TRUNK_STAGING_DIR")?.into());
    let page =
        with_home(&stage.text("index.html")?, &env::var("SANDTABLE_URL").unwrap_or_default())?;
    stage.write("sandtable.html", &single_file(&stage, &page)?)?;

    let mut hasher = DefaultHasher::new();
    page.hash(&mut hasher);
    for name in CODE.into_iter().chain(ON_DEMAND).chain(FONTS).chain(["guard.js"]) {
        stage.bytes(name)?.hash(&mut hasher);
    }
    let folder = format!("build-{:016x}", hasher.finish());
    fs::create_dir_all(stage.0.join(&folder))?;
    CODE.iter()
        .chain(&ON_DEMAND)
        .try_for_each(|name| fs::rename(stage.0.join(name), stage.0.join(&folder).join(name)))?;

    let scripts =
        format!(r#"<script src="guard.js"></script><script src="{folder}/boot.js"></script>"#);
    let page = replace(&page, SCRIPTS, &scripts)?;
    stage.write("index.html", &page)?;
    // The copy that is shown offline is sure to be this build's.
    stage.write(&format!("{folder}/page.html"), &page)?;
    let own = ["page.html"].into_iter().chain(CODE).map(|name| format!("{folder}/{name}"));
    let files = Vec::from_iter(
        own.chain(FONTS.into_iter().chain(["icon.svg", "guard.js"]).map(str::to_owned)),
    );
    stage.write(
        "service-worker.js",
        &replace(&stage.text("service-worker.js")?, r#"["files"]"#, &format!("{files:?}"))?,
    )
}

/// `home` is where the site will be published, if that is known.
fn with_home(page: &str, home: &str) -> Done<String> {
    if home.is_empty() {
        return replace(page, "<!-- home -->", "");
    }
    if !(home.starts_with("https://") || home.starts_with("http://"))
        || home.contains(['#', '?', ' '])
    {
        return Err(format!("SANDTABLE_URL must be a folder’s address, such as https://example.org/sandtable/, not {home}").into());
    }
    let home =
        escape_html(&format!("{}/", home.trim_end_matches("index.html").trim_end_matches('/')));
    let tags = format!(
        r#"<meta name="sandtable-home" content="{home}" /><meta property="og:image" content="{home}preview.png" />"#
    );
    replace(page, "<!-- home -->", &tags)
}

fn single_file(stage: &Stage, page: &str) -> Done<String> {
    let base64 = |name: &str| stage.bytes(name).map(|bytes| BASE64.encode(bytes));
    let mut page = page
        .replace("\"icon.svg\"", &format!("\"data:image/svg+xml;base64,{}\"", base64("icon.svg")?));
    for font in FONTS {
        page = replace(&page, font, &format!("data:font/woff2;base64,{}", base64(font)?))?;
    }
    let start = replace(
        &stage.text("sandtable-web.js")?,
        "export { initSync, __wbg_init as default };",
        "window.sandtableStart = __wbg_init;",
    )?;
    let worker = |name: &str| -> Done<String> {
        Ok(format!(
            "{}\nwasm_bindgen({{ module_or_path: Uint8Array.from(atob(\"{}\"), (c) => c.charCodeAt(0)) }}).catch((error) => setTimeout(() => {{ throw error; }}));",
            stage.text(&format!("{name}.js"))?,
            base64(&format!("{name}_bg.wasm"))?
        ))
    };
    let scripts = [
        ("", stage.text("guard.js")?),
        ("", stage.text("boot.js")?),
        (r#" type="module""#, start),
        (r#" type="text/plain" id="sandtable-wasm""#, base64("sandtable-web_bg.wasm")?),
        (r#" type="text/plain" id="sandtable-worker""#, worker("sandtable-worker")?),
        (r#" type="text/plain" id="sandtable-reader""#, worker("sandtable-reader")?),
        (r#" type="text/plain" id="sandtable-editor""#, stage.text("editor.js")?),
        (r#" type="text/plain" id="font-licence""#, stage.text("fonts/OFL.txt")?),
    ];
    if scripts.iter().any(|(_, text)| text.contains("</script") || text.contains("<!--")) {
        return Err("a script holds text that would end its element".into());
    }
    replace(
        &page,
        SCRIPTS,
        &scripts
            .map(|(attributes, text)| format!("<script{attributes}>{text}</script>\n"))
            .concat(),
    )
}

/// Fails if the tools no longer write what is looked for.
fn replace(text: &str, old: &str, new: &str) -> Done<String> {
    if text.contains(old) {
        Ok(text.replacen(old, new, 1))
    } else {
        Err(format!("{old} was not found").into())
    }
}

impl Stage {
    fn bytes(&self, name: &str) -> Done<Vec<u8>> {
        Ok(fs::read(self.0.join(name)).map_err(|error| format!("{name}: {error}"))?)
    }

    fn text(&self, name: &str) -> Done<String> {
        Ok(String::from_utf8(self.bytes(name)?)?)
    }

    fn write(&self, name: &str, text: &str) -> Done<()> {
        Ok(fs::write(self.0.join(name), text)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_address_is_checked_and_written() {
        let tags = with_home("<!-- home -->", "https://example.org/a&b/index.html").unwrap();
        assert!(
            tags.contains(r#""sandtable-home" content="https://example.org/a&amp;b/""#)
                && tags.contains("b/preview.png")
        );
        assert!(with_home("<!-- home -->", "example.org").is_err());
    }
}
