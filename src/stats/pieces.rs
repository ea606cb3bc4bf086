//! Describes a series as pieces that are each level or a straight slope. Its values are logarithms, and may have spikes.

use std::ops::Range;

use super::splits::splits;
use super::summary::median;
use crate::tuning::RUNS_OF_A_CHANGE;

/// A split is moved by at most this many places to where it fits best.
const REACH: usize = 20;
/// Half a percent. A series with no noise at all would make any misfit infinite.
const LEAST_NOISE: f64 = 0.005;

#[derive(Clone, Debug)]
pub struct Piece {
    pub places: Range<usize>,
    /// Its value at its first place and at its last. They are the same if it is level.
    pub from: f64,
    pub to: f64,
}

impl Piece {
    fn level(values: &[f64], places: Range<usize>) -> Self {
        let level = median(values[places.clone()].iter().copied()).unwrap_or_default();
        Self { places, from: level, to: level }
    }

    /// The slope is the median of those between values that are half its length apart.
    fn sloped(values: &[f64], places: Range<usize>) -> Self {
        let values = &values[places.clone()];
        let apart = values.len().div_ceil(2);
        let slope = median(values.iter().zip(&values[apart..]).map(|(a, b)| b - a)).unwrap_or_default() / apart as f64;
        let from =
            median(values.iter().enumerate().map(|(place, value)| value - slope * place as f64)).unwrap_or_default();
        Self { from, to: from + slope * (values.len() - 1) as f64, places }
    }

    pub fn slope(&self) -> f64 {
        (self.to - self.from) / (self.places.len() - 1).max(1) as f64
    }

    pub fn at(&self, place: usize) -> f64 {
        self.from + self.slope() * (place as f64 - self.places.start as f64)
    }

    /// Twice the negative log-likelihood under Cauchy's distribution, to which a spike adds little.
    fn misfit(&self, values: &[f64], noise: f64) -> f64 {
        self.places.clone().map(|place| 2.0 * ((values[place] - self.at(place)) / noise).powi(2).ln_1p()).sum()
    }
}

/// They cover all the values, in order. `series` is how many are searched side by side.
pub fn pieces(values: &[f64], series: usize) -> Vec<Piece> {
    if values.is_empty() {
        return Vec::new();
    }
    let mut edges = [vec![0], splits(values, series), vec![values.len()]].concat();
    if edges.len() == 2 {
        return vec![Piece::level(values, 0..values.len())];
    }
    let noise = median(values.windows(2).map(|pair| (pair[1] - pair[0]).abs())).unwrap_or_default().max(LEAST_NOISE);
    for edge in 1..edges.len() - 1 {
        edges[edge] = best_place(values, [edges[edge - 1], edges[edge], edges[edge + 1]], noise);
    }
    let levels: Vec<Piece> = edges.windows(2).map(|pair| Piece::level(values, pair[0]..pair[1])).collect();
    let mut pieces = Vec::new();
    join_slopes(values, &levels, noise, &mut pieces);
    pieces
}

/// Ranks place a split only roughly. Here each value near it is asked which side's values it is more like, which
/// also holds where they come in two modes.
fn best_place(values: &[f64], [start, split, end]: [usize; 3], noise: f64) -> usize {
    let sides = [start.max(split.saturating_sub(3 * REACH))..split, split..end.min(split + 3 * REACH)];
    let likeness = |place: usize, side: &Range<usize>| {
        let others = side.clone().filter(|other| *other != place);
        let sum: f64 = others.map(|other| 1.0 / (1.0 + (2.0 * (values[place] - values[other]) / noise).powi(2))).sum();
        (sum / (side.len() - usize::from(side.contains(&place))) as f64).ln()
    };
    let first = (start + RUNS_OF_A_CHANGE).max(split.saturating_sub(REACH));
    let (mut best, mut most, mut sum) = (first, 0.0, 0.0);
    for place in first..(end - RUNS_OF_A_CHANGE).min(split + REACH) {
        sum += likeness(place, &sides[0]) - likeness(place, &sides[1]);
        if sum > most {
            (best, most) = (place + 1, sum);
        }
    }
    best
}

/// A creep is first found as a flight of stairs. Puts one slope for those `levels` that it fits as well.
fn join_slopes(values: &[f64], levels: &[Piece], noise: f64, pieces: &mut Vec<Piece>) {
    let [first, .., last] = levels else { return pieces.extend_from_slice(levels) };
    let slope = Piece::sloped(values, first.places.start..last.places.end);
    // Each stair after the first has a place and a height more than the slope has.
    let penalty = 2.0 * (slope.places.len() as f64).ln() * (levels.len() - 2) as f64;
    let of_stairs: f64 = levels.iter().map(|level| level.misfit(values, noise)).sum();
    if slope.misfit(values, noise) < of_stairs + penalty {
        return pieces.push(slope);
    }
    let misfit = |stair: usize| {
        let (start, end, edge) = (first.places.start, last.places.end, levels[stair].places.start);
        [start..edge, edge..end].map(|places| Piece::sloped(values, places).misfit(values, noise)).iter().sum::<f64>()
    };
    let bend = (1..levels.len()).map(|stair| (stair, misfit(stair))).min_by(|a, b| a.1.total_cmp(&b.1));
    let (before, after) = levels.split_at(bend.map_or(1, |(stair, _)| stair));
    join_slopes(values, before, noise, pieces);
    join_slopes(values, after, noise, pieces);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece's first place, and whether it is a slope. The noise is 5%, and one value in twenty is a spike.
    fn found(count: usize, shape: impl Fn(usize) -> f64) -> Vec<(usize, bool)> {
        let mut random = fastrand::Rng::with_seed(3);
        let mut noise = || 0.1 * (random.f64() - 0.5) + if random.u8(..20) == 0 { 1.0 } else { 0.0 };
        let values: Vec<f64> = (0..count).map(|place| shape(place) + noise()).collect();
        pieces(&values, 5).iter().map(|piece| (piece.places.start, piece.slope() != 0.0)).collect()
    }

    #[test]
    fn tells_a_shift_from_a_creep_and_ignores_spikes() {
        assert_eq!(found(300, |_| 0.0), [(0, false)]);
        assert_eq!(found(100, |place| if place < 40 { 0.0 } else { 0.2 }), [(0, false), (40, false)]);
        assert_eq!(found(100, |place| 0.004 * place as f64), [(0, true)]);
    }

    #[test]
    fn finds_stairs_and_a_change_that_is_undone() {
        assert_eq!(found(120, |place| 0.3 * (place / 40) as f64), [(0, false), (40, false), (80, false)]);
        let undone = |place| if (200..215).contains(&place) { 0.4 } else { 0.0 };
        assert_eq!(found(400, undone), [(0, false), (200, false), (215, false)]);
    }

    #[test]
    fn a_few_values_show_only_a_plain_change() {
        assert_eq!(pieces(&[1.0, 1.02, 0.99, 1.7, 1.71, 1.68], 50).len(), 2);
        assert_eq!(pieces(&[1.0, 1.2, 0.9, 1.3, 1.4, 1.5], 1).len(), 1);
        assert_eq!([pieces(&[], 1).len(), pieces(&[1.0], 1).len(), pieces(&[1.0; 50], 1).len()], [0, 1, 1]);
    }
}
