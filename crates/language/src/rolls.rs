//! The Dice page's expressions as a script, with a `measure` line for each.

use sandtable_scenario::{MAX_ROLLS, Measure, Scale, Written, join_rolls, split_rolls};
use sandtable_words::{Noun, Problem, quoted};

use crate::check::Rosters;
use crate::script::{Script, read_with};

#[derive(Clone, Default)]
pub struct Rolls {
    /// Its nth line is the nth expression's, so a message that names a line names that.
    pub lines: String,
    /// The same, to be edited.
    pub script: String,
    pub measures: Vec<Measure>,
    pub written: Written,
}

type Trial = fn(&str) -> Option<String>;

fn read(line: &str) -> Result<Script, Problem> {
    read_with(line, Rosters::Own(Rosters::REFUSED))
}

impl Rolls {
    /// `trial` says why a script of one line cannot be played, if it cannot.
    #[inline(never)] // As for `read`.
    pub fn new(text: &str, trial: Trial) -> Self {
        let (all, mut rolls) = (split_rolls(text), Self::default());
        for nth in 0..all.len().min(MAX_ROLLS) {
            let (start, placed) =
                (format!("measure roll_{} = ", nth + 1), |it| placed(it, &all, nth));
            match rolls.add(&start, all[nth], trial) {
                Ok(warnings) => rolls.written.warnings.extend(warnings.into_iter().map(placed)),
                Err(problem) => rolls.written.left_out.push(placed(problem)),
            }
            rolls.lines += "\n";
        }
        if all.len() > MAX_ROLLS {
            let message = format!(
                "There are {} rolls, and only the first {MAX_ROLLS} can be drawn together.",
                all.len()
            );
            rolls.written.left_out.push(Problem::new(message));
        }
        let lines = rolls.lines.lines().filter(|line| !line.is_empty());
        rolls.script =
            lines.fold("rules \"Dice\"\n\n".to_owned(), |script, line| script + line + "\n");
        rolls.lines += "pass";
        rolls
    }

    /// Gives its warnings.
    fn add(&mut self, start: &str, roll: &str, trial: Trial) -> Result<Vec<Problem>, Problem> {
        let plain = format!("{start}{roll}");
        let Script { source, checked, .. } = read(&plain)?;
        let whole = |message: String| {
            let at = crate::mistake::Span { start: start.len(), end: plain.len() };
            source.problem(at.mistake(message))
        };
        let Some(measured) = checked
            .measures
            .first()
            .filter(|it| !matches!(it.scale, Scale::Names(_)) && checked.aim.is_none())
        else {
            return Err(whole(format!(
                "{} is no number, so it cannot be drawn with others.",
                quoted(roll)
            )));
        };
        if let Some(why) = trial(&plain) {
            return Err(whole(format!(
                "This cannot be worked out: {}.",
                why.trim_start_matches("on line 1, ")
            )));
        }
        let escaped =
            roll.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
        let labelled = Some(format!("{plain} \"{escaped}\"")).filter(|line| read(line).is_ok());
        let own = crate::declared::spelt(&measured.label, |_| unreachable!("a roll has no inputs"));
        let label = if labelled.is_none() && roll.ends_with(['"', '”']) { &own } else { roll };
        self.measures.push(Measure {
            scale: measured.scale.clone(),
            ..Measure::new(&measured.key, label, Noun::new("", ""))
        });
        self.lines += labelled.as_ref().unwrap_or(&plain);
        Ok(checked.warnings.into_iter().map(|warning| source.problem(warning)).collect())
    }
}

/// Moves a problem from a script of one line to its place among the expressions. A fix then holds all of those.
fn placed(mut problem: Problem, all: &[&str], nth: usize) -> Problem {
    let Some(excerpt) = &mut problem.excerpt else { return problem };
    let start = excerpt.text.find("= ").map_or(0, |at| at + 2);
    (excerpt.line, excerpt.column) =
        (nth as u32 + 1, excerpt.column.saturating_sub(start as u32).max(1));
    (excerpt.text, excerpt.later) = (all[nth].to_owned(), vec![]);
    for fix in &mut excerpt.fixes {
        let mended = fix.rules.get(start..).unwrap_or_default();
        fix.rules = join_rolls(&[&all[..nth], &[mended], &all[nth + 1..]].concat());
    }
    if problem.hint.as_ref().is_some_and(|hint| hint.starts_with("Set it first")) {
        problem.hint = Some("Write dice as in `3d6`, `4d6kh3` or `count(10, d6 >= 4)`.".to_owned());
    }
    problem
}
