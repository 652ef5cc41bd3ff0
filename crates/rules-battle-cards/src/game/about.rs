//! The game's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Reported, Stated};
use sandtable_scenario::{About, Mark, Preset, Quantity, Rule};
use sandtable_words::capitalised;

use super::reports::WANTED;
use crate::sites;

const DECK: &[(Mark, &str)] = &[(
    Stated,
    "The main deck has 62 cards: ranks 2 to 10 three times in infantry, twice in cavalry and once in artillery, four commanders, and scouts of 2, 2, 3 and 3.",
)];

const PLAY: &[(Mark, &str)] = &[
    (Stated, "Each player has a private reserve of 6 cards."),
    (Assumed, "It is never refilled. Every other card is shuffled before each battle."),
    (
        Reported,
        "Each player is dealt two cards, a site is picked, and both hands are dealt up to its size, which is the number of tricks.",
    ),
    (
        Assumed,
        "The player behind on score picks. On a level score it is the one who did not pick last, and the first player at the start.",
    ),
    (Reported, "Each may swap cards in the hand for cards in the reserve, discarding face down."),
    (
        Assumed,
        "That is one for one and once a battle, with the picker first. The picker leads, and the winner of a trick leads the next.",
    ),
    (Reported, "Follow suit if you can."),
    (
        Stated,
        "The higher suit wins, and then the higher rank. From high to low, a standard battle has artillery, cavalry, infantry; a siege has artillery, infantry, cavalry; and a pursuit has cavalry, artillery, infantry. A massive battle is at no trump.",
    ),
    (Assumed, "Of equal cards, the first played wins."),
    (Stated, "A commander is the lowest card of the site’s highest suit."),
    (
        Assumed,
        "He has rank 1, and follows that suit. At no trump he may be played to any trick and never must be; he is the lowest card of the suit led, and infantry if he is led.",
    ),
    (
        Stated,
        "A scout is played with a card to add its rank, and its player then draws one. Or it is discarded to draw as many cards as its rank, of which one is kept.",
    ),
    (
        Assumed,
        "A scout has no suit and is never played alone. It is discarded on your turn, before you play, and must be if you hold nothing else. Used scouts stay out until the battle ends.",
    ),
    (
        Reported,
        "The battle’s winner scores the difference in tricks. Taking every trick is a Rout.",
    ),
    (Assumed, "A Rout also gives as many Rout points as the site’s size."),
    (Stated, "A player with 9 Rout points wins at once."),
    (Reported, "Otherwise the higher score after the last battle wins."),
    (Assumed, "A level score is a draw."),
];

const NOTES: [&str; 3] = [
    "Bots play both sides, and every figure depends on them. Each sees only what its player may see. Random makes any legal move. Greedy picks the site that suits its cards, spends its reserve more freely as the end nears, leads its best card, wins a trick as cheaply as it can and else throws its worst. Search deals the hidden cards in ways that agree with what it has seen, and plays each choice out to the end of the battle.",
    "To see whether going first matters, give both sides the same bot. To see whether skill matters, give them different ones.",
    "The diary announces a four-player partnership game. We do not have its rules, so it is not here.",
];

const CAVEAT: &str = "The band is the designer’s aim, not a figure that he measured. Ours rests on assumed rules and on the bots, and is not tuned towards it.";

fn against_the_band(preset: Preset) -> Preset {
    preset.says(
        "Games ended by Rout",
        Quantity::Mean("by_rout".to_owned()),
        "15 to 20%",
        WANTED.0..=WANTED.1,
    )
}

fn later(id: &str, title: &str, more: &str) -> Preset {
    let note = format!(
        "After playtests he lowered the threshold to 7, and turned two standard sites of size 10 into massive ones of size 11.{more} {CAVEAT}"
    );
    Preset::new(id, title, &note)
        .set("rout_points", 7)
        .set("sites.massive.11", 2)
        .set("sites.standard.10", 2)
}

fn pairing(bots: [&str; 2]) -> Preset {
    let [a, b] = bots;
    let preset = Preset::new(
        &format!("{a}-v-{b}"),
        &format!("{} against {b}", capitalised(a)),
        "The article’s version.",
    );
    let changed = ["a.bot", "b.bot"].into_iter().zip(bots).filter(|(_, bot)| *bot != "greedy");
    changed.fold(preset, |preset, (key, bot)| preset.set(key, bot))
}

pub(crate) fn about(id: String) -> About {
    let versions = [
        Preset::new("article", "The article’s version", CAVEAT),
        later("later", "The later version", ""),
        later(
            "later-refilled",
            "The later version, refilling the reserve",
            " Refilling is a rival to our assumption.",
        )
        .set("refill_reserve", true),
    ];
    let question = Preset::new(
        "threshold",
        "Which Rout threshold ends 17% of games?",
        "The article’s version, with every threshold tried.",
    )
    .balance("rout_points", "by_rout=17%");
    let pairings = [
        ["greedy", "random"],
        ["search", "greedy"],
        ["search", "random"],
        ["search", "search"],
        ["random", "random"],
    ];
    About {
        id,
        question: "How often a Rout?".to_owned(),
        rules: Rule::list(&[DECK, sites::RULE, PLAY]),
        notes: NOTES.map(str::to_owned).into(),
        presets: versions
            .map(against_the_band)
            .into_iter()
            .chain([question])
            .chain(pairings.map(pairing))
            .collect(),
    }
}
