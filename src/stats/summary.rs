//! One number for several.

/// None if there are no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

/// The spread of a sum of independent parts, from the spread of each.
pub fn combined(spreads: impl IntoIterator<Item = f64>) -> f64 {
    spreads.into_iter().map(|spread| spread * spread).sum::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!([median([]), median([3.0, 1.0, 9.0]), median([1.0, 9.0, 2.0, 4.0])], [None, Some(3.0), Some(3.0)]);
    }

    #[test]
    fn spreads_add_in_squares() {
        assert_eq!(combined([3.0, 4.0]), 5.0);
    }
}
