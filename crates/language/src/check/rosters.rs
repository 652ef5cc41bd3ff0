//! Rosters, whose rows are fixed units.
//!
//! A scenario may give a roster other rows. The script is then checked again with those, so that
//! their names and texts are known before the run, as any others are.

use sandtable_scenario::{Kind as ValueKind, List, Roster as Columns, Row as Cells, Value};
use sandtable_words::{Problem, quoted};

use super::Checker;
use super::endings::label;
use super::names::Binding;
use super::units::in_words;
use crate::as_fraction;
use crate::checked::{Action, Checked, Form, Roster, Row, Term, UnitField};
use crate::mistake::{Done, Reach, Source, Span, bail};
use crate::operations::{Builtin, is_among};
use crate::syntax::{Name, RosterBlock, Says, Tree};
use crate::types::{Kind, Type};
use crate::word::{Tag, place};

/// It is `read_roster`, whose code the site fetches only for a script that has one.
pub type RosterReader = fn(&str, &str, &str) -> Result<Sheet, (u32, Problem)>;

/// A roster's columns, the script's own rows as text, and the rows to use.
pub(super) type Sheet = (List, String, Vec<Cells>);

/// Where the rosters' rows come from.
#[derive(Clone, Copy)]
pub enum Rosters<'a> {
    Own(RosterReader),
    /// These, for each roster of a script that has been checked with its own.
    Given(&'a Checked, &'a [Vec<Cells>]),
}

impl Rosters<'_> {
    /// For where there can be none.
    pub const REFUSED: RosterReader =
        |_, _, _| Err((1, Problem::new("A roster cannot stand here.")));
}

/// Without comments, and with the quotes that a forum may have curled.
fn as_csv(lines: &str) -> String {
    let line = |line: &str| {
        let comment =
            line.find(" # ").or(line.find("\t# ")).filter(|at| !line[*at..].contains('"'));
        let code = line[..comment.unwrap_or(line.len())].trim_start();
        if code.starts_with('#') { "" } else { code }.replace(['“', '”'], "\"") + "\n"
    };
    lines.lines().map(line).collect()
}

fn own(source: &Source, block: &RosterBlock, reader: RosterReader) -> Done<Sheet> {
    let title = match &block.label {
        Some(given) => label(&given.text, given.at)?,
        None => in_words(&block.name.text),
    };
    let lines = source.at(block.rows);
    reader(&block.name.text, &title, &as_csv(lines)).map_err(|(number, problem)| {
        let mut all = lines.split_inclusive('\n');
        let above: usize = all.by_ref().take(number as usize - 1).map(str::len).sum();
        let line = all.next().unwrap_or_default();
        let start = block.rows.start + above + line.len() - line.trim_start().len();
        let mistake = Span { start, end: start + line.trim().len() }.mistake(problem.message);
        problem.hint.into_iter().fold(mistake, |mistake, hint| mistake.hint(hint))
    })
}

/// Each roster's sheet, unless it has a mistake. Its texts are added to the script's.
pub(super) fn read(source: &Source, tree: &mut Tree, rosters: Rosters) -> Vec<Option<Sheet>> {
    let mut sheets = vec![];
    for statement in &tree.statements {
        let Says::Roster(block) = &statement.says else { continue };
        let sheet = match rosters {
            Rosters::Own(reader) => own(source, block, reader),
            Rosters::Given(own, rows) => {
                let Roster { list, default, .. } = &own.rosters[sheets.len()];
                // Its forces are enlisted anew.
                let mut list = list.clone();
                list.roster.iter_mut().for_each(|roster| roster.forces.clear());
                Ok((list, default.clone(), rows[sheets.len()].clone()))
            }
        };
        for (list, _, rows) in sheet.iter() {
            let texts = Vec::from_iter(list.columns.iter().filter(|it| it.kind == ValueKind::Text));
            for (nth, row) in rows.iter().enumerate() {
                for text in texts.iter().filter_map(|column| row.value(&column.key)) {
                    tree.texts.entry(text.to_string()).or_insert(block.rows.start + nth);
                }
            }
        }
        sheets.push(
            sheet.map_err(|mistake| tree.mistakes.push(mistake.reaching(Reach::Itself))).ok(),
        );
    }
    sheets
}

impl<'a> Checker<'a> {
    /// Rosters have their rows before the first line runs.
    pub(super) fn declare_rosters(
        &mut self,
        sheets: Vec<Option<Sheet>>,
        into: &mut Vec<Action>,
    ) -> Done<()> {
        let blocks =
            self.declared(|says| if let Says::Roster(it) = says { Some(&**it) } else { None });
        for (block, sheet) in blocks.into_iter().zip(sheets) {
            let declared =
                sheet.map(|it| self.recovering(|checker| checker.roster(block, it, into)));
            if declared.transpose()?.flatten().is_none() {
                self.lapses += 1;
                self.spoilt.insert(&block.name.text);
            }
        }
        Ok(())
    }

    fn roster(&mut self, block: &'a RosterBlock, sheet: Sheet, into: &mut Vec<Action>) -> Done<()> {
        let (Name { text: name, at }, (list, default, rows)) = (&block.name, sheet);
        let columns =
            Vec::from_iter(list.columns.iter().filter(|it| rows[0].value(&it.key).is_some()));
        let mut fields = vec![];
        for column in &columns {
            let cells = Vec::from_iter(rows.iter().filter_map(|row| row.value(&column.key)));
            let ty = self.type_of_cells(&column.kind, &cells, *at)?;
            let own = self.fresh(Kind::Unknown);
            let entry = self.out.fields.entry(column.key.clone());
            fields.push(entry.index());
            let field = entry.or_insert(UnitField { ty: own, is_written: false, is_read: false });
            if !self.out.types.store(field.ty, ty) {
                bail!(at, "Another roster’s `{}` is of another kind.", column.key; hint: "Rename one.");
            }
        }
        let (roster, first) = (self.out.rosters.len(), self.out.rows.len());
        let mut repeats = std::collections::BTreeMap::new();
        for row in &rows {
            let label = match repeats.entry(row.name()).and_modify(|it| *it += 1).or_insert(1) {
                1 => row.name(),
                nth => format!("{} ({nth})", row.name()),
            };
            let cells =
                columns.iter().filter_map(|column| row.value(&column.key).cloned()).collect();
            self.out.rows.push(Row { roster, id: row.id().to_owned(), label, cells });
        }
        let rows = first..self.out.rows.len();
        self.out.rosters.push(Roster { list, default, rows: rows.clone(), fields, lacks: vec![] });
        let row = self.type_of_rows(roster);
        let word = |row: usize| Tag::Unit.at(self.out.first_row + row);
        let all = Vec::from_iter(rows.map(|it| self.term(Form::Constant(word(it)), row, *at)));
        let all = self.apply(Builtin::List, all, Kind::List(row), *at);
        self.bind_input(name, *at, all, into)
    }

    fn type_of_cells(&mut self, kind: &ValueKind, cells: &[&Value], at: Span) -> Done<Type> {
        if let Some(cell) =
            cells.iter().find(|it| it.number().is_some_and(|it| as_fraction(it).is_none()))
        {
            bail!(at, "The cell {cell} has too many decimals to be kept exactly.");
        }
        Ok(match kind {
            ValueKind::Flag => self.fresh(Kind::Whole),
            ValueKind::Whole { .. } => self.out.types.number(),
            ValueKind::Decimal { .. } => self.fresh(Kind::Fraction),
            ValueKind::Dice => self.fresh(Kind::Dice),
            _ => {
                let texts = cells.iter().map(|cell| self.out.text(&cell.to_string()));
                let texts = std::collections::BTreeSet::from_iter(texts);
                self.out.types.one_of(Kind::Text, texts)
            }
        })
    }

    pub(super) fn type_of_rows(&mut self, roster: usize) -> Type {
        let (rows, first) = (self.out.rosters[roster].rows.clone(), self.out.first_row);
        self.out.types.one_of(Kind::Unit, rows.map(|row| Tag::Unit.at(first + row)))
    }

    pub(super) fn roster_called(&mut self, name: &Name) -> Done<usize> {
        self.is_spoilt(&name.text);
        let known = Vec::from_iter(self.out.rosters.iter().map(|it| it.list.key.as_str()));
        known.iter().position(|known| *known == name.text).ok_or_else(|| {
            let hint = super::names::did_you_mean(&name.text, &known);
            name.at.mistake(format!("There is no roster called `{}`.", name.text)).hint(
                hint.unwrap_or_else(|| {
                    format!("Write `roster {}:`, and its rows under it.", name.text)
                }),
            )
        })
    }

    /// `"Shield" in unit.traits`.
    pub(super) fn among(&mut self, item: Term, items: Term, at: Span) -> Done<Term> {
        if self.kind(&item) != Kind::Text {
            return Err(self.wrong_kind(&item, "only a text can be among a text’s items"));
        }
        if let (Form::Constant(word), Form::Field(_, field)) = (&item.form, &items.form) {
            let text = &self.out.texts[place(*word)];
            let cells = Vec::from_iter(self.out.column(*field).flatten().map(Value::to_string));
            let is_absent = !cells.is_empty() && !cells.iter().any(|cell| is_among(text, cell));
            if is_absent && self.has_own_rows {
                let warning =
                    item.at.mistake(format!("No row of the roster has {} here.", quoted(text)));
                self.warn(
                    warning
                        .hint("Check the spelling. The items of a cell have commas between them."),
                );
            }
        }
        Ok(self.truth(Form::Apply(Builtin::IsAmong, vec![item, items]), at))
    }

    /// Notes what the rules read of each roster, once they have all been checked.
    pub(super) fn settle_rosters(&mut self) {
        let Checked { rosters, fields, variables, inputs, .. } = &mut self.out;
        for Roster { list, .. } in rosters {
            let Some(roster) = &mut list.roster else { continue };
            let has_a_cap = roster.forces.iter().any(|force| {
                inputs
                    .iter()
                    .any(|input| input.key == force.key_of(sandtable_scenario::Force::LIMIT))
            });
            let is_needed = |key: &&String| {
                fields.get(*key).is_some_and(|it| it.is_read)
                    || (has_a_cap && *key == Columns::POINTS)
            };
            roster.needed =
                list.columns.iter().map(|it| &it.key).filter(is_needed).cloned().collect();
            roster.is_read_whole = matches!(
                self.globals.get(list.key.as_str()),
                Some(Binding::Variable(all)) if variables[*all].is_read
            );
        }
    }
}
