//! Musketry in words.

use sandtable_report::Event;
use sandtable_words::Noun;

pub(super) fn fire(shots: u32, hits: u32) -> Event {
    let text = format!(
        "The battalion fires {} and scores {}.",
        Noun::new("ball", "balls").count(shots),
        Noun::new("hit", "hits").count(hits)
    );
    Event::new("fire", text).fact("shots", shots).fact("hits", hits)
}

pub(super) fn wounds(hits: u32, kills: u32) -> Event {
    let text = format!(
        "That leaves {} and {}.",
        Noun::new("man killed", "men killed").count(kills),
        Noun::new("hit that does not kill", "hits that do not kill").count(hits - kills)
    );
    Event::new("wounds", text).fact("kills", kills)
}
