//! A trial with someone watching: each statement's dice beside its line, and each `say`.

use sandtable_engine::{Dice, Fault, Measures, Rules, Situation, Step};
use sandtable_language::operations::Random;
use sandtable_language::syntax::Piece;
use sandtable_machine::{Machine, Program, Stop};
use sandtable_report::Event;

use super::showing::{MAX_CHARS, shortened, show, shown, situation};
use super::{Lazy, offer_at, record};

/// What one value in a `say` may cost.
const STEPS_TO_SHOW: i64 = 100_000;

pub(crate) struct Replay(pub(crate) Lazy);

pub(crate) struct Narrator {
    pub(crate) machine: Machine,
    /// The line whose dice are not yet told, and what was drawn there or what it came to.
    rolling: Option<(u32, String)>,
    /// What `highest` and `lowest` have kept on that line, and whether it has any dice.
    kept: String,
    has_dice: bool,
}

impl Narrator {
    pub(crate) fn new(program: &Program) -> Self {
        Self { machine: Machine::new(program), rolling: None, kept: String::new(), has_dice: false }
    }

    /// Plays to the next stop. In a battle, `NextTurn` says that the script has yielded a value.
    pub(crate) fn step(&mut self, program: &Program, dice: &mut impl Dice) -> Result<Step, Fault> {
        self.serve(program, dice).inspect_err(|_| self.tell_rolls(program, dice))
    }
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
                match machine.run_without_dice(program) {
                    Ok(Stop::Yield(value)) => {
                        shown(program, machine, machine.get(*value), *is_truth)
                    }
                    _ => "?".to_owned(),
                }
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
        if let (Stop::CameTo(value, is_truth), Some((rolled_on, drawn))) = (stop, &mut self.rolling)
            && *rolled_on == line
            && drawn.is_empty()
        {
            *drawn = shown(program, &self.machine, self.machine.get(*value), *is_truth);
        }
        if !goes_on {
            self.tell_rolls(program, dice);
        }
        let Stop::Random { to, random, operands } = stop else {
            // The batch has no such op to count.
            self.machine.steps_left += 1;
            return Ok(match stop {
                Stop::Turn | Stop::Yield(_) => Step::NextTurn,
                Stop::Choice(offer) => Step::Choose(self.machine.choice(program, offer)?),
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
        Narrator::new(self.0.get())
    }

    fn step(&self, narrator: &mut Narrator, dice: &mut impl Dice) -> Result<Step, Fault> {
        narrator.step(self.0.get(), dice)
    }

    fn take(
        &self,
        Narrator { machine, .. }: &mut Narrator,
        option: usize,
        _: &mut impl Dice,
    ) -> Result<Step, Fault> {
        offer_at(self.0.get(), machine.at - 1)
            .into_iter()
            .for_each(|offer| machine.take(offer, option));
        Ok(Step::Continue)
    }

    fn situation(&self, Narrator { machine, .. }: &Narrator) -> Situation<'_> {
        let program = self.0.get();
        offer_at(program, machine.at - 1)
            .map(|offer| situation(program, machine, offer))
            .unwrap_or_default()
    }

    fn measure(&self, narrator: &Narrator, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        record(self.0.get(), &narrator.machine, into);
        Ok(())
    }
}
