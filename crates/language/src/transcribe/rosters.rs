//! Writes a scenario's rosters into its script, with the rows that its units and armies take.

use sandtable_scenario::{Force, Form, List, Listed, Scenario, Value, Values};
use sandtable_words::{Noun, Problem, as_a_text};

use crate::check::Rosters;
use crate::declared::field;
use crate::mistake::Span;
use crate::script::{read, read_with};
use crate::syntax::{Says, parse};

pub(super) fn written(text: &str, values: &Values) -> Result<String, Problem> {
    let (own, mut scenario) = (read(text)?, Scenario::script(text));
    if own.checked.rosters.is_empty() {
        return Ok(text.to_owned());
    }
    scenario.values = values.clone();
    let mut form = Form::new(&scenario);
    let rows = own.checked.rosters.iter().map(|it| form.list(it.list.clone(), &it.default));
    let checked = read_with(text, Rosters::Given(&own.checked, &Vec::from_iter(rows)))?.checked;
    for input in checked.inputs.iter().filter(|input| input.listed.is_some()) {
        form.value(field(&checked, input));
    }
    let setup = form.finish(Noun::new("", ""), vec![], vec![]);
    let is_changed = |key: &str| {
        setup
            .fields
            .iter()
            .any(|it| it.key.split('.').next() == Some(key) && it.value != it.default)
    };
    let sheet_of = |list: &List| list.sheet(&setup.fields, |cell| cell.value.to_string());
    let force_called = |name: &str| {
        let (list, force) = setup.forces().find(|(_, force)| force.key == name)?;
        // A unit that is `like` another would follow that one's new row.
        let has_changes =
            is_changed(&list.key) || setup.forces().any(|(_, it)| is_changed(&it.key));
        has_changes.then(|| (list, force, sheet_of(list)))
    };
    let mut edits = vec![];
    for statement in parse(&own.source).statements {
        let deeper = format!("\n{}    ", own.source.margin(statement.at));
        match statement.says {
            Says::Roster(block)
                if let Some(list) =
                    setup.list(&block.name.text).filter(|it| is_changed(&it.key)) =>
            {
                let lines = deeper.clone() + &list.as_declared(&sheet_of(list)).join(&deeper);
                edits.push((block.rows, lines[1..].to_owned()));
            }
            Says::Unit(unit) if let Some((list, force, sheet)) = force_called(&unit.name.text) => {
                let pick = setup.field(&force.key).map(|it| it.value.to_string());
                let row = sheet.0.iter().position(|(id, _)| Some(id) == pick.as_ref()).unwrap_or(0);
                let row = format!("{} = {}", list.key, as_a_text(&sheet.name_of(row)));
                edits.push(match (unit.from, unit.like) {
                    (Some(from), _) => {
                        (from.roster.at.to(from.row.map_or(from.roster.at, |it| it.at)), row)
                    }
                    (None, like) => {
                        let end = like.map_or(0, |like| like.at.end);
                        (Span { start: end, end }, format!(" from {row}"))
                    }
                });
            }
            Says::Army(army) if let Some((list, force, sheet)) = force_called(&army.name.text) => {
                let limit = setup
                    .field(&force.key_of(Force::LIMIT))
                    .filter(|it| it.listed == Some(Listed::Limit));
                let mut lines = list.key.clone()
                    + &limit.map(|it| format!(" up to {}", it.value)).unwrap_or_default();
                let taken = force
                    .copies(&setup.fields)
                    .enumerate()
                    .filter(|(_, it)| it.value != Value::from(0));
                for (nth, (row, copies)) in taken.enumerate() {
                    let colon = if nth == 0 { ":" } else { "" };
                    lines += &format!(
                        "{colon}{deeper}{} = {}",
                        as_a_text(&sheet.name_of(row)),
                        copies.value
                    );
                }
                edits.push((army.list_at, lines));
            }
            _ => {}
        }
    }
    Ok(own.source.edited(&edits))
}
