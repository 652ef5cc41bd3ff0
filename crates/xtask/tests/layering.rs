//! No modules of a crate depend on each other in a cycle.
//!
//! A folder counts as one module among its siblings. Its files may use what its `mod.rs` defines.

#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

type Module = Vec<String>;
/// By module: each path that it names, and whether it only re-exports it.
type Paths = BTreeMap<Module, Vec<(Module, bool)>>;

fn read(folder: &Path, module: &[String], all: &mut Paths) {
    let braces = Regex::new(r"((?:\w+::)+)\{([^{}]*)\}").unwrap();
    let (comments, paths) = (Regex::new("//.*").unwrap(), Regex::new(r"\w+(::\w+)+").unwrap());
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if ["mod", "lib", "main"].contains(&&*name) {
            module.to_vec()
        } else {
            [module, &[name]].concat()
        };
        if path.is_dir() {
            read(&path, &own, all);
        } else if path.extension().unwrap() == "rs" && !own.contains(&"tests".to_owned()) {
            let text = fs::read_to_string(&path).unwrap();
            let code =
                comments.replace_all(text.split("#[cfg(test)]\nmod tests {").next().unwrap(), "");
            let code = braces.replace_all(&code, |it: &regex::Captures| {
                String::from_iter(
                    it[2].split(',').map(|name| format!("{}{} ", &it[1], name.trim())),
                )
            });
            all.entry(own).or_default().extend(code.split(';').flat_map(|statement| {
                let is_export =
                    statement.trim_start().starts_with("pub") && statement.contains(" use ");
                paths.find_iter(statement).map(move |it| {
                    (it.as_str().split("::").map(str::to_owned).collect(), is_export)
                })
            }));
        }
    }
}

/// The module that defines what a path names.
fn home(all: &Paths, from: &[String], path: &[String]) -> Module {
    let Some((first, rest)) = path.split_first() else { return from.to_vec() };
    let child = [from, std::slice::from_ref(first)].concat();
    let is_its_import = |(path, _): &&(Module, bool)| {
        path.last() == Some(first) && is_own(all, from, path) && path[0] != *first
    };
    match first.as_str() {
        "crate" => home(all, &[], rest),
        "super" => home(all, &from[..from.len() - 1], rest),
        "self" => home(all, from, rest),
        _ if all.contains_key(&child) => home(all, &child, rest),
        _ => all[from]
            .iter()
            .filter(|(_, is_export)| *is_export)
            .find(is_its_import)
            .map_or(from.to_vec(), |(path, _)| home(all, from, path)),
    }
}

fn is_own(all: &Paths, from: &[String], path: &[String]) -> bool {
    ["crate", "super", "self"].contains(&&*path[0])
        || all.contains_key(&[from, &path[..1]].concat())
}

fn in_cycles(all: &Paths) -> BTreeSet<Module> {
    let mut edges = BTreeSet::new();
    for (from, paths) in all {
        for (path, _) in
            paths.iter().filter(|(path, is_export)| !is_export && is_own(all, from, path))
        {
            let to = home(all, from, path);
            if let Some(at) = from.iter().zip(&to).position(|(a, b)| a != b) {
                edges.insert((from[..=at].to_vec(), to[..=at].to_vec()));
            }
        }
    }
    // An edge that leads to a dead end is in no cycle.
    while let Some(dead) =
        edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned()
    {
        edges.remove(&dead);
    }
    edges.into_iter().map(|(from, _)| from).collect()
}

#[test]
fn the_modules_of_each_crate_depend_one_way() {
    for entry in fs::read_dir("..").unwrap() {
        let (source, mut all) = (entry.unwrap().path().join("src"), Paths::new());
        read(&source, &[], &mut all);
        assert_eq!(in_cycles(&all), BTreeSet::new(), "{}", source.display());
    }
}

#[test]
fn a_cycle_through_a_re_export_is_found() {
    let path = |text: &str| Vec::from_iter(text.split_terminator("::").map(str::to_owned));
    let all = [("", "a::Thing", true), ("a", "crate::b::f", false), ("b", "crate::Thing", false)];
    let all = Paths::from(
        all.map(|(module, used, is_export)| (path(module), vec![(path(used), is_export)])),
    );
    assert_eq!(in_cycles(&all), [path("a"), path("b")].into());
}
