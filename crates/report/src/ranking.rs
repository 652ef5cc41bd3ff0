//! Puts things in order of a number.

/// The items from the lowest key to the highest, with ties as they came.
pub fn ranked<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    order(&Vec::from_iter(items.iter().map(key))).into_iter().map(|at| items[at].clone()).collect()
}

/// Not generic, since each copy of a sort adds over a kilobyte to a visit.
fn order(keys: &[f64]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..keys.len());
    places.sort_unstable_by(|a, b| keys[*a].total_cmp(&keys[*b]).then(a.cmp(b)));
    places
}
