//! What a step of each column is worth: a regression of the prices' logarithms on the cells.

use libm::{exp, log};
use sandtable_scenario::{DiceSum, Field, Kind, Roster, Value};

use super::least_squares::{dot, weights};
use super::plan::Prices;

/// How many more rows than unknowns it takes to judge a fit.
const SPARE_ROWS: usize = 3;
/// Student's 95% margin at three degrees of freedom, which is wide enough for any more.
const SURE: f64 = 3.2;

pub struct Worth {
    pub column: String,
    pub label: String,
    pub is_a_flag: bool,
    /// What one step up multiplies a price by.
    pub factor: f64,
}

/// A roll counts as its mean, if that is plain.
fn as_a_number(cell: &Field) -> Option<f64> {
    match (&cell.kind, &cell.value) {
        (_, Value::Flag(flag)) => Some(f64::from(*flag)),
        (Kind::Dice, roll) => {
            let DiceSum { dice, modifier } = roll.to_string().parse().ok()?;
            let means = dice.iter().map(|it| {
                (!it.explodes && !it.is_fate && it.kept().is_none())
                    .then(|| it.count as f64 * f64::from(it.sides + 1) / 2.0)
            });
            Some(means.sum::<Option<f64>>()? + modifier as f64)
        }
        (_, value) => value.number(),
    }
}

/// Only for the columns whose effect the roster can tell from the others' and from chance.
pub(super) fn of_columns(plan: &Prices, prices: &[Option<f64>]) -> Option<Vec<Worth>> {
    let (list, all) = (&plan.list, Vec::from_iter(plan.list.rows(&plan.setup.fields)));
    let priced = plan
        .rows
        .iter()
        .zip(prices)
        .filter_map(|(row, price)| Some((all[row.0].1, log((*price)?))));
    let (rows, logs): (Vec<&[Field]>, Vec<f64>) = priced.unzip();
    let read = |(at, column): (usize, &'_ Field)| {
        let cells: Vec<f64> =
            rows.iter().map(|row| as_a_number(&row[at])).collect::<Option<_>>()?;
        let counts = column.key != Roster::POINTS && list.roster.as_ref()?.needs(column);
        (counts && cells.iter().any(|cell| *cell != cells[0])).then_some((at, cells))
    };
    let columns = Vec::from_iter(list.columns.iter().enumerate().filter_map(read));
    let spare = rows.len().checked_sub(columns.len() + 1).filter(|spare| *spare >= SPARE_ROWS)?;
    let design = Vec::from_iter(
        (0..rows.len())
            .map(|row| Vec::from_iter(columns.iter().map(|(_, cells)| cells[row]).chain([1.0]))),
    );
    let weights = weights(&design)?;
    let slopes = Vec::from_iter(weights.iter().map(|weights| dot(weights, &logs)));
    let misses = design.iter().zip(&logs).map(|(row, log)| (dot(row, &slopes) - log).powi(2));
    let variance = misses.sum::<f64>() / spare as f64;
    let worth = |(((at, _), slope), weights): ((&(usize, _), &f64), &Vec<f64>)| {
        let (column, error) = (&list.columns[*at], (variance * dot(weights, weights)).sqrt());
        (slope.abs() > (SURE * error).max(0.005)).then(|| Worth {
            column: column.key.clone(),
            label: column.label.clone(),
            is_a_flag: column.kind == Kind::Flag,
            factor: exp(*slope),
        })
    };
    Some(columns.iter().zip(&slopes).zip(&weights).filter_map(worth).collect())
}
