//! Reads the text that the thread's script prints, among any prose, code and e-mail quoting.

use sandtable_import::{Log, Logged, Skipped};
use sandtable_scenario::Side;

use super::rules::MINUTES_A_TURN;

#[derive(Default)]
pub struct ScriptLog {
    fight: Option<Fight>,
}

struct Fight {
    first_line: u32,
    turn: u32,
    hits_on: [Option<u32>; 2],
    /// Why it cannot be counted.
    flaw: Option<String>,
}

enum Line {
    Start,
    Turn(u32),
    Volley { target: Side, total: Option<u32> },
    Removed(Side),
}

/// Only a line's beginning counts, so the script's own `print` calls are passed over.
fn parse(line: &str) -> Option<Line> {
    let line = line.to_lowercase();
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let side = |letter: &str| Side::BOTH.into_iter().find(|side| side.letter() == letter);
    Some(match words[..] {
        ["combat", "started"] => Line::Start,
        ["turn", turn, "elapsed", ..] => Line::Turn(turn.parse().ok()?),
        ["unit", _, "hits", "unit", target, "for", _, "damage", ref rest @ ..] => {
            let total =
                if let ["total", "hits", total, ..] = rest { total.parse().ok() } else { None };
            Line::Volley { target: side(target)?, total }
        }
        ["unit", loser, "is", "removed", "from", "play", ..] => Line::Removed(side(loser)?),
        _ => return None,
    })
}

impl Fight {
    fn new(first_line: u32) -> Self {
        Self { first_line, turn: 0, hits_on: [None; 2], flaw: None }
    }

    fn begin_turn(&mut self, turn: u32, line: u32) {
        if turn != self.turn + 1 {
            self.flaw.get_or_insert(format!(
                "Part of this fight is missing before turn {turn}, on line {line}."
            ));
        }
        self.turn = turn.min(u32::MAX - 1);
    }

    fn cut_off(self) -> Result<Logged, Skipped> {
        Err(Skipped {
            line: self.first_line,
            why: "This fight is cut off: no unit is removed.".to_owned(),
        })
    }

    /// The log names the unit that was removed, and the other one won.
    fn end(self, loser: Side) -> Result<Logged, Skipped> {
        let Self { first_line: line, turn, mut hits_on, flaw } = self;
        if let Some(why) =
            flaw.or_else(|| (turn == 0).then(|| "This fight’s turns are missing.".to_owned()))
        {
            return Err(Skipped { line, why });
        }
        if (turn, loser) == (1, Side::B) {
            // B never fired, and the script's units start fresh.
            hits_on[Side::A] = Some(0);
        }
        let (turn, [on_a, on_b]) = (i64::from(turn), hits_on.map(|hits| hits.map(i64::from)));
        let measures = vec![Some(turn), Some(turn * i64::from(MINUTES_A_TURN)), on_a, on_b];
        Ok(Logged { outcome: loser.other() as usize, measures })
    }
}

impl Log for ScriptLog {
    fn knows(&self, line: &str) -> bool {
        matches!(parse(line), Some(Line::Start | Line::Turn(_) | Line::Volley { .. }))
    }

    fn read(&mut self, line: Option<(u32, &str)>) -> Option<Result<Logged, Skipped>> {
        let Some((number, text)) = line else { return self.fight.take().map(Fight::cut_off) };
        let begun = || Fight::new(number);
        match parse(text)? {
            Line::Start => self.fight.replace(begun()).map(Fight::cut_off),
            Line::Turn(turn) => {
                // A turn that does not follow on belongs to the next fight.
                let last = self.fight.take_if(|fight| turn <= fight.turn);
                self.fight.get_or_insert_with(begun).begin_turn(turn, number);
                last.map(Fight::cut_off)
            }
            Line::Volley { target, total } => {
                self.fight.get_or_insert_with(begun).hits_on[target] = total;
                None
            }
            Line::Removed(loser) => Some(self.fight.take().unwrap_or_else(begun).end(loser)),
        }
    }
}
