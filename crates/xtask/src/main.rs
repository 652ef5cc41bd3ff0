//! Finishes the site that Trunk has staged: the programs, the service worker and the single file.
//!
//! Every script and wasm file goes in a folder named for their contents. So no cache, ours or a
//! host's, can bring an old worker to a new page.

mod home;
mod programs;
mod single_file;
mod tools;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::json;

use crate::home::with_home;
use crate::single_file::{FONTS, SCRIPTS, single_file};
use crate::tools::{Done, replace};

/// `boot.js` unpacks the WebAssembly with it.
const XZ_DECODER: &str = "static/node_modules/xz-decompress/dist/package/xz-decompress.min.js";

fn main() -> Done<()> {
    let stage = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let text = |name: &str| fs::read_to_string(stage.join(name));
    let page = with_home(&text("index.html")?, &env::var("SANDTABLE_URL").unwrap_or_default())?;
    let code = code(&stage)?;
    let whole = single_file(&page, &code)?;
    fs::write(stage.join("sandtable.html"), &whole)?;

    let folder =
        format!("build-{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(whole));
    let scripts =
        format!(r#"<script src="guard.js"></script><script src="{folder}/boot.js"></script>"#);
    let page = replace(&page, SCRIPTS, &scripts)?;
    fs::write(stage.join("index.html"), &page)?;
    fs::create_dir_all(stage.join(&folder))?;
    // The page that is shown offline is a copy in the folder, so it is sure to be this build's.
    let mut kept = vec![];
    for (name, bytes) in [("page.html".to_owned(), page.into_bytes())].into_iter().chain(code) {
        fs::write(stage.join(&folder).join(&name), bytes)?;
        kept.push(format!("{folder}/{name}"));
    }
    kept.extend(FONTS.into_iter().chain(["icon.svg", "guard.js"]).map(str::to_owned));
    let keeper = replace(&text("service-worker.js")?, r#"["files"]"#, &json!(kept).to_string())?;
    Ok(fs::write(stage.join("service-worker.js"), keeper)?)
}

/// The files of the build's folder, by name.
fn code(stage: &Path) -> Done<BTreeMap<String, Vec<u8>>> {
    let (catalog, editor) = (sandtable_catalog::list(), stage.join("editor.js"));
    let mut code = BTreeMap::new();
    for path in programs::build(&catalog)?.iter().chain([&editor]) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        code.insert(name.into_owned(), fs::read(path)?);
    }
    fs::remove_file(editor)?;
    let sizes = BTreeMap::from_iter(code.iter().map(|(name, bytes)| (name, bytes.len())));
    let build = json!({ "sizes": sizes, "catalog": catalog }).to_string();
    let boot = replace(&fs::read_to_string("static/boot.js")?, r#"JSON.parse("build")"#, &build)?;
    code.insert(
        "boot.js".to_owned(),
        format!("{}\n{boot}", fs::read_to_string(XZ_DECODER)?).into_bytes(),
    );
    Ok(code)
}
