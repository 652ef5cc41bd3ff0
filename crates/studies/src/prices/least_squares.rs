//! Linear least squares, and one price for each unit from the ratios between pairs.

use super::ladder::Even;

/// Gauss-Jordan elimination of a positive definite matrix. `None` if it is singular.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    let size = matrix.len();
    let scales = Vec::from_iter((0..size).map(|at| matrix[at][at]));
    for (at, row) in matrix.iter_mut().enumerate() {
        row.extend((0..size).map(|column| f64::from(column == at)));
    }
    for at in 0..size {
        let pivot = Some(matrix[at][at]).filter(|pivot| *pivot > 1e-9 * scales[at])?;
        let unit = Vec::from_iter(matrix[at].iter().map(|cell| cell / pivot));
        for row in &mut matrix {
            let times = row[at];
            row.iter_mut().zip(&unit).for_each(|(cell, unit)| *cell -= times * unit);
        }
        matrix[at] = unit;
    }
    Some(matrix.into_iter().map(|row| row[size..].to_vec()).collect())
}

/// For each unknown, the weights that give it from the observations. Each row is one observation's.
pub(super) fn weights(rows: &[Vec<f64>]) -> Option<Vec<Vec<f64>>> {
    let mut normal = vec![vec![0.0; rows.first()?.len()]; rows[0].len()];
    for row in rows {
        for (times, sums) in row.iter().zip(&mut normal).filter(|(times, _)| **times != 0.0) {
            sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += times * cell);
        }
    }
    let of_one = |inverse: Vec<f64>| rows.iter().map(|row| dot(&inverse, row)).collect();
    Some(inverse(normal)?.into_iter().map(of_one).collect())
}

pub(super) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// The largest set of units that ratios link together.
fn linked(units: usize, ratios: &[([usize; 2], Even)]) -> Vec<usize> {
    let mut groups = Vec::from_iter(0..units);
    for ([a, b], _) in ratios {
        let (kept, gone) = (groups[*a].min(groups[*b]), groups[*a].max(groups[*b]));
        groups.iter_mut().filter(|group| **group == gone).for_each(|group| *group = kept);
    }
    let members = |group: usize| Vec::from_iter((0..units).filter(|unit| groups[*unit] == group));
    (0..units).rev().map(members).max_by_key(Vec::len).unwrap_or_default()
}

/// The logarithm of each unit's price, about a mean of 0. Each ratio is how many of its second unit
/// equal one of its first. A unit that no ratio links to the others has none.
pub(super) fn log_prices(units: usize, ratios: &[([usize; 2], Even)]) -> Vec<Option<Even>> {
    let linked = linked(units, ratios);
    let ratios = Vec::from_iter(ratios.iter().filter(|([a, _], _)| linked.contains(a)));
    let row = |[a, b]: [usize; 2]| {
        linked.iter().map(|it| f64::from(*it == a) - f64::from(*it == b)).collect()
    };
    let mut rows: Vec<Vec<f64>> = ratios.iter().map(|(pair, _)| row(*pair)).collect();
    // Ratios leave the scale free, so one more observation says that the logarithms add up to 0.
    rows.push(vec![1.0; linked.len()]);
    let mut prices = vec![None; units];
    for (unit, weights) in
        linked.iter().zip(weights(&rows).filter(|_| !ratios.is_empty()).unwrap_or_default())
    {
        let each = || weights.iter().zip(ratios.iter().map(|(_, even)| even));
        prices[*unit] = Some(Even {
            height: each().map(|(weight, even)| weight * even.height).sum(),
            variance: each().map(|(weight, even)| weight * weight * even.variance).sum(),
        });
    }
    prices
}
