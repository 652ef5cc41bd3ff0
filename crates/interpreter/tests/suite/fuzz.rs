//! The fuzzer's targets, on a few thousand seeded mutations of real scripts and links.

#[path = "../../../../tests/fuzz/targets/checks.rs"]
mod checks;

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_scenario::{Link, Scenario, View};

fn scripts() -> Vec<String> {
    let files = ["/../../static/gallery", "/tests/mistakes"]
        .map(|folder| fs::read_dir(format!("{}{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    let mut scripts = Vec::from_iter(
        files.into_iter().flatten().map(|file| fs::read_to_string(file.unwrap().path()).unwrap()),
    );
    scripts.sort();
    scripts
}

/// Each is a sample with a few bytes changed, or with pieces of another put in.
fn mutations(samples: Vec<String>, count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = move |bound: usize| rng.next_u32() as usize % bound.max(1);
    (0..count).map(move |_| {
        let mut bytes = samples[below(samples.len())].clone().into_bytes();
        for _ in 0..=below(3) {
            let (at, other) = (below(bytes.len()), samples[below(samples.len())].as_bytes());
            let piece = if below(3) == 0 {
                vec![below(256) as u8]
            } else {
                other.iter().skip(below(other.len())).take(below(24)).copied().collect()
            };
            bytes.splice(at..(at + below(6)).min(bytes.len()), piece);
        }
        bytes
    })
}

#[test]
fn the_parser_survives_damaged_scripts() {
    let opened = mutations(scripts(), 40_000).filter(|bytes| checks::parser(bytes)).count();
    assert!(opened > 500, "{opened}");
}

#[test]
fn the_checker_survives_any_words_and_what_it_passes_runs() {
    let opened = mutations(scripts(), 10_000)
        .filter(|bytes| checks::checker(&bytes[..bytes.len().min(60)]))
        .count();
    assert!(opened > 100, "{opened}");
}

#[test]
fn the_link_decoder_survives_damaged_links() {
    let links = scripts()
        .into_iter()
        .map(|rules| Link::new(Scenario::script(&rules), View::Rules).to_string());
    let study = "#v1/x/y?a=1&value.dice=2&variant.1=V&variant.1.a=2&study.over=a=1..3&ending=m..1..2..b&embed=a&engine=2";
    let opened = mutations(links.chain(vec![study.to_owned(); 40]).collect(), 20_000)
        .filter(|bytes| checks::link(bytes))
        .count();
    assert!(opened > 500, "{opened}");
}
