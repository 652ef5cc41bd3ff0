//! Compiles the page, the file reader and a worker for each ruleset, each to JavaScript and WebAssembly.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use sandtable_scenario::{Catalog, Scenario};

use crate::tools::{Done, run};

const TARGET: &str = "wasm32-unknown-unknown";
const ESBUILD: &str = "static/node_modules/.bin/esbuild";

struct Program {
    /// What the page calls it.
    name: String,
    package: String,
    profile: &'static str,
}

fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()).into()
}

fn cargo(verb: &str, profile: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--locked", "--target", TARGET, "--profile", profile]);
    cargo
}

/// Replaces a file with its `.xz`, which is a fifth smaller than a host's gzip would make it.
fn pack(file: &Path) -> Done<()> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // The page needs as much memory as the dictionary, and WebAssembly's bytes are not aligned.
    let lzma = &mut options.lzma_options;
    (lzma.dict_size, lzma.lc, lzma.pb) = (2 << 20, 4, 0);
    let mut packer = XzWriter::new(vec![], options)?;
    packer.write_all(&fs::read(file)?)?;
    fs::write(file.with_added_extension("xz"), packer.finish()?)?;
    Ok(fs::remove_file(file)?)
}

/// Gives the paths of all the files.
pub(crate) fn build(catalog: &Catalog) -> Done<Vec<PathBuf>> {
    let program = |name: &str, package: &str, profile| Program {
        name: name.to_owned(),
        package: format!("sandtable-{package}"),
        profile,
    };
    let worker = |id: &str, package: &str| program(&format!("worker-{id}"), package, "worker");
    let mut all = Vec::from_iter(
        catalog.rulesets.iter().map(|it| worker(&it.id, &format!("rules-{}", it.id))),
    );

    let packages = all.iter().flat_map(|it| ["--package", &it.package]);
    run(cargo("build", "worker").args(packages).args(["--features", "worker"]))?;
    // The splitter needs the relocations, to know what each function refers to.
    let keep_relocations = ["--", "-Clink-arg=--emit-relocs"];
    let scripts = ["--package", "sandtable-interpreter", "--bin", "sandtable-interpreter"];
    run(cargo("rustc", "worker")
        .args(scripts)
        .args(["--features", "worker"])
        .args(keep_relocations))?;
    run(cargo("rustc", "page").args(["--package", "sandtable-web"]).args(keep_relocations))?;
    run(cargo("build", "page").args(["--package", "sandtable-reader"]))?;
    all.push(worker(Scenario::SCRIPT, "interpreter"));
    all.extend([program("page", "web", "page"), program("reader", "reader", "page")]);
    thread::scope(|scope| {
        let running = Vec::from_iter(all.iter().map(|program| scope.spawn(|| program.files())));
        let files = running.into_iter().map(|it| it.join().map_err(|_| "a step panicked")?);
        Ok(files.collect::<Done<Vec<_>>>()?.concat())
    })
}

impl Program {
    /// They are made again only if the compiler's output, or this recipe, has changed.
    fn files(&self) -> Done<Vec<PathBuf>> {
        let compiled =
            target_folder().join(format!("{TARGET}/{}/{}.wasm", self.profile, self.package));
        let starter = fs::read("static/start-worker.js")?;
        let recipe = (fs::read(&compiled)?, include_str!("programs.rs"), starter);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&recipe);
        let home = target_folder().join("programs").join(&self.name);
        let (work, made) = (home.join("work"), home.join(format!("{hash:016x}")));
        if !made.exists() {
            _ = fs::remove_dir_all(&home);
            let out = work.join("out");
            fs::create_dir_all(&out)?;
            self.make(&compiled, &work, &out)?;
            fs::rename(out, &made)?;
        }
        fs::read_dir(made)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn make(&self, compiled: &Path, work: &Path, out: &Path) -> Done<()> {
        let is_the_page = self.name == "page";
        let mut bindgen = Command::new("wasm-bindgen");
        if is_the_page || self.package == "sandtable-interpreter" {
            bindgen.arg("--keep-lld-exports").arg(self.split(compiled, work, out)?);
        } else {
            bindgen.arg(compiled);
        }
        run(bindgen
            .args(["--target", "web", "--no-typescript", "--out-name", "main", "--out-dir"])
            .arg(work))?;
        self.optimise(&work.join("main_bg.wasm"), &out.join(format!("{}.wasm", self.name)))?;
        let start = match is_the_page {
            true => "window.sandtable.start = start;".to_owned(),
            false => fs::read_to_string("static/start-worker.js")?,
        };
        self.bundle(&format!("import start from './main.js';\n{start}"), work, out)
    }

    /// The code behind each `#[wasm_split]` function goes in a file of its own. Returns the rest.
    fn split(&self, compiled: &Path, work: &Path, out: &Path) -> Done<PathBuf> {
        let (bytes, main) = (fs::read(compiled)?, work.join("main.wasm"));
        let mut options = wasm_split_cli_support::Options::new(&bytes);
        (options.output_dir, options.main_out_path) = (work, &main);
        let owner = if self.name == "page" { String::new() } else { format!("{}-", self.name) };
        for part in wasm_split_cli_support::transform(options)?.split_modules {
            let file = part.file_name().unwrap_or_default().display();
            self.optimise(&part, &out.join(format!("{owner}{file}")))?;
        }
        Ok(main)
    }

    fn optimise(&self, from: &Path, to: &Path) -> Done<()> {
        let flags = [
            "-Oz",
            // Inlining a function with one caller saves bytes, but the result compresses worse.
            "--one-caller-inline-max-function-size=0",
            // In order of name, similar functions are neighbours, which compresses better.
            "--reorder-functions-by-name",
            // These passes make the file smaller, and its packed form larger.
            "--skip-pass=local-cse",
            "--skip-pass=memory-packing",
            "--strip-debug",
            "--strip-producers",
        ];
        let more = match self.name.as_str() {
            // These shrink it a little more, at a cost in speed that only the page can bear.
            "page" => &["--flatten", "--rereloop", "-Oz", "-Oz", "--reorder-functions-by-name"][..],
            // This pass makes scripts a third slower in V8.
            _ => &["--skip-pass=optimize-instructions"],
        };
        run(Command::new("wasm-opt").args(flags).args(more).arg(from).arg("--output").arg(to))?;
        pack(to)
    }

    /// Late parts are fetched through `boot.js`, which also finds them inside the single file.
    fn bundle(&self, script: &str, work: &Path, out: &Path) -> Done<()> {
        fs::write(work.join("entry.js"), script)?;
        run(Command::new(ESBUILD)
            .args(["--bundle", "--minify", "--target=es2020", "--log-level=error"])
            .args(["--define:fetch=sandtable.fetch", "--define:import.meta.url='file:///'"])
            .arg(format!("--outfile={}/{}.js", out.display(), self.name))
            .arg(work.join("entry.js")))
    }
}
