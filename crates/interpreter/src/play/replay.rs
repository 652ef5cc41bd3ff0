//! A trial with someone watching: each statement's dice beside its line, and each `say`.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_language::operations::Random;
use sandtable_language::syntax::Piece;
use sandtable_language::word::{Tag, Word, place};
use sandtable_machine::{Machine, Program, Register, Stop, ratio};
use sandtable_report::Event;
use sandtable_words::grouped;

use super::{Lazy, record};

/// The most of a line or a value that one event shows.
const MAX_CHARS: usize = 200;
/// What one value in a `say` may cost.
const STEPS_TO_SHOW: i64 = 100_000;

pub(crate) struct Replay(pub(crate) Lazy);

pub(crate) struct Narrator {
    machine: Machine,
    /// The line whose dice are not yet told, and what was drawn there or what it came to.
    rolling: Option<(u32, String)>,
    /// What `highest` and `lowest` have kept on that line, and whether it has any dice.
    kept: String,
    has_dice: bool,
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(MAX_CHARS)
        .map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

fn show(program: &Program, machine: &Machine, word: Word, into: &mut String) {
    match Tag::of(word) {
        _ if into.len() > 4 * MAX_CHARS => {}
        None => *into += &grouped(word),
        Some(Tag::Text) => *into += &program.script.checked.texts[place(word)],
        Some(Tag::Unit | Tag::Copy) => *into += &machine.unit_label(program, word),
        Some(Tag::Fraction) => {
            let (over, under) = ratio(&machine.heap, word);
            *into += &if 10_000 % under == 0 {
                (over as f64 / under as f64).to_string()
            } else {
                format!("{over}/{under}")
            };
        }
        Some(Tag::List) => {
            into.push('[');
            for (nth, item) in machine.heap.get(word).iter().take(MAX_CHARS).enumerate() {
                *into += if nth > 0 { ", " } else { "" };
                show(program, machine, *item, into);
            }
            into.push(']');
        }
    }
}

fn show_as(
    program: &Program,
    machine: &Machine,
    (value, is_truth): (Register, bool),
    into: &mut String,
) {
    match machine.get(value) {
        word if is_truth => *into += if word == 0 { "False" } else { "True" },
        word => show(program, machine, word, into),
    }
}

impl Narrator {
    fn tell_rolls(&mut self, program: &Program, dice: &mut impl Dice) {
        let Some((line, drawn)) = self.rolling.take() else { return };
        let (kept, has_dice) = (std::mem::take(&mut self.kept), std::mem::take(&mut self.has_dice));
        dice.tell(|| {
            let written = shortened(program.script.source.line(line).trim());
            let came_to = if drawn.is_empty() {
                String::new()
            } else {
                format!(" It comes to {}.", shortened(&drawn))
            };
            let (written, kept) = (written.trim_end_matches(':'), shortened(&kept));
            let text = match has_dice {
                true if kept.is_empty() => format!("Line {line} rolls for “{written}”.{came_to}"),
                true => format!("Line {line} rolls for “{written}”. It keeps {kept}.{came_to}"),
                false => format!("Line {line} keeps {kept} for “{written}”."),
            };
            Event::new("roll", text).fact("line", line)
        });
    }

    /// A value that cannot be worked out is shown as "?", because a batch would not have failed on it.
    fn said(&mut self, program: &Program, pieces: &[Piece<(u32, bool)>]) -> String {
        let machine = &mut self.machine;
        let (mark, steps_left) = (machine.heap.mark(), machine.steps_left);
        let each = |piece: &Piece<(u32, bool)>| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Value((start, is_truth)) => {
                (machine.at, machine.steps_left) = (*start as usize, STEPS_TO_SHOW);
                let mut text = String::new();
                match machine.run_without_dice(program) {
                    Ok(Stop::Yield(value)) => {
                        show_as(program, machine, (*value, *is_truth), &mut text)
                    }
                    _ => text += "?",
                }
                shortened(&text)
            }
        };
        let text = pieces.iter().map(each).collect();
        machine.heap.release(mark);
        machine.steps_left = steps_left;
        text
    }

    fn serve(&mut self, program: &Program, dice: &mut impl Dice) -> Result<Step, Fault> {
        let stop = self.machine.run_without_dice(program)?;
        let line = program.lines[self.machine.at - 1];
        let goes_on = matches!(stop, Stop::Random { .. } | Stop::Kept(_))
            && self.rolling.as_ref().is_some_and(|(last, _)| *last == line);
        if let (Stop::CameTo(value, is_truth), Some((rolled_on, shown))) = (stop, &mut self.rolling)
            && *rolled_on == line
            && shown.is_empty()
        {
            show_as(program, &self.machine, (*value, *is_truth), shown);
        }
        if !goes_on {
            self.tell_rolls(program, dice);
        }
        let Stop::Random { to, random, operands } = stop else {
            // The batch has no such op to count.
            self.machine.steps_left += 1;
            return Ok(match stop {
                Stop::Turn => Step::NextTurn,
                Stop::Measured => Step::End(self.machine.get(program.outcome) as usize),
                Stop::Kept(list) if self.kept.len() <= 4 * MAX_CHARS => {
                    self.rolling.get_or_insert((line, String::new()));
                    self.kept += if self.kept.is_empty() { "" } else { ", " };
                    show(program, &self.machine, self.machine.get(*list), &mut self.kept);
                    Step::Continue
                }
                Stop::Say { pieces, end } => {
                    dice.tell(|| Event::new("say", self.said(program, pieces)));
                    self.machine.at = *end as usize;
                    Step::Continue
                }
                _ => Step::Continue,
            });
        };
        self.machine.serve_roll(program, *to, (*random, *operands), dice)?;
        self.has_dice = true;
        let (_, drawn) = self.rolling.get_or_insert((line, String::new()));
        if matches!(random, Random::Pick | Random::Draw | Random::PoolOfFaces)
            && drawn.len() <= 4 * MAX_CHARS
        {
            *drawn += if drawn.is_empty() { "" } else { ", " };
            show(program, &self.machine, self.machine.get(*to), drawn);
        }
        Ok(Step::Continue)
    }
}

impl Rules for Replay {
    type State = Narrator;

    fn start(&self) -> Narrator {
        Narrator {
            machine: Machine::new(self.0.get()),
            rolling: None,
            kept: String::new(),
            has_dice: false,
        }
    }

    fn step(&self, narrator: &mut Narrator, dice: &mut impl Dice) -> Result<Step, Fault> {
        let program = self.0.get();
        narrator.serve(program, dice).inspect_err(|_| narrator.tell_rolls(program, dice))
    }

    fn measure(&self, narrator: &Narrator, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        record(self.0.get(), &narrator.machine, into);
        Ok(())
    }
}
