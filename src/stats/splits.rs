//! Finds the places where a series changes, by its ranks. It assumes only that the values between them are independent.

use std::ops::Range;

use statrs::distribution::{ContinuousCDF, Normal};

use crate::tuning::{CHANGE_SURE, RUNS_OF_A_CHANGE};

/// Windows are halved down to this length, to find a change that is soon undone.
const SHORTEST_WINDOW: usize = 24;
/// The numbers of quantiles that are tried.
const BINS: [usize; 3] = [2, 5, 12];
/// This far out in its tail, chi-squared grows by about this much with each degree of freedom.
const PER_BIN: f64 = 2.6;

/// The first index of each stretch but the first, in order. `series` is how many are searched, any of which may show a change by chance.
pub fn splits(values: &[f64], series: usize) -> Vec<usize> {
    let least = CHANGE_SURE + 2.0 * (series.max(1) as f64).ln();
    let (mut found, mut ahead) = (Vec::new(), vec![(0, values.len())]);
    while let Some((start, end)) = ahead.pop() {
        let stretch = &values[start..end];
        let surest = surest_split(stretch).filter(|(_, sureness)| *sureness > least).map(|(place, _)| place);
        if let Some(place) = surest.or_else(|| plain_split(stretch)) {
            found.push(start + place);
            ahead.extend([(start, start + place), (start + place, end)]);
        }
    }
    found.sort_unstable();
    found
}

/// Each value's rank, as the quantile of a normal distribution. A spike then counts as little as any other largest value.
fn normal_scores(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|a, b| values[*a].total_cmp(&values[*b]));
    let (mut scores, mut below) = (vec![0.0; values.len()], 0);
    for ties in order.chunk_by(|a, b| values[*a] == values[*b]) {
        let rank = below as f64 + (ties.len() + 1) as f64 / 2.0;
        let score = Normal::standard().inverse_cdf(rank / (values.len() + 1) as f64);
        for place in ties.iter() {
            scores[*place] = score;
        }
        below += ties.len();
    }
    scores
}

/// The place that parts the scores best, in the whole or in any window, and how sure that is.
fn surest_split(values: &[f64]) -> Option<(usize, f64)> {
    let scores = normal_scores(values);
    let variance = scores.iter().map(|score| score * score).sum::<f64>() / scores.len() as f64;
    let mut best = best_in(&scores, 0..scores.len(), None);
    let mut length = scores.len() / 2;
    while length >= SHORTEST_WINDOW {
        // Each window is another chance to be wrong.
        let penalty = 2.0 * (4.0 * scores.len() as f64 / length as f64).ln();
        for start in (0..scores.len() - length / 2).step_by(length / 2) {
            let Some((place, sureness)) = best_in(&scores, start..scores.len().min(start + length), Some(variance))
            else {
                continue;
            };
            if best.is_none_or(|(_, best)| sureness - penalty > best) {
                best = Some((place, sureness - penalty));
            }
        }
        length /= 2;
    }
    let by_bins = BINS.into_iter().filter_map(|bins| best_by_bins(&scores, bins));
    best.into_iter().chain(by_bins).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The G-test of whether the values fall into the same quantiles before and after. It sees a shift of a duration with
/// two modes, whose mean rank hardly moves.
fn best_by_bins(scores: &[f64], bins: usize) -> Option<(usize, f64)> {
    let bin_of = |score: &f64| ((Normal::standard().cdf(*score) * bins as f64) as usize).min(bins - 1);
    let places: Vec<usize> = scores.iter().map(bin_of).collect();
    let (mut before, mut after) = (vec![0; bins], vec![0; bins]);
    for bin in places.iter() {
        after[*bin] += 1;
    }
    let n_ln_n = |count: usize| count as f64 * (count.max(1) as f64).ln();
    let likelihood =
        |counts: &[usize]| counts.iter().map(|count| n_ln_n(*count)).sum::<f64>() - n_ln_n(counts.iter().sum());
    let (of_none, filled) = (likelihood(&after), after.iter().filter(|count| **count > 0).count());
    let mut best: Option<(usize, f64)> = None;
    for (place, bin) in (1..=places.len().checked_sub(RUNS_OF_A_CHANGE)?).zip(places) {
        (before[bin], after[bin]) = (before[bin] + 1, after[bin] - 1);
        let sureness = 2.0 * (likelihood(&before) + likelihood(&after) - of_none) - PER_BIN * (filled as f64 - 1.5);
        if place >= RUNS_OF_A_CHANGE && best.is_none_or(|(_, most)| sureness > most) {
            best = Some((place, sureness));
        }
    }
    best
}

/// A window is held against the `variance` of the whole, since its own may be small by chance.
fn best_in(scores: &[f64], window: Range<usize>, variance: Option<f64>) -> Option<(usize, f64)> {
    let (start, scores) = (window.start, &scores[window]);
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let (mut sum, mut best) = (0.0, None);
    for (before, score) in (1..=scores.len().checked_sub(RUNS_OF_A_CHANGE)?).zip(scores) {
        sum += score - mean;
        let explained = sum * sum * count / (before as f64 * (count - before as f64));
        if before >= RUNS_OF_A_CHANGE && best.is_none_or(|(_, most)| explained > most) {
            best = Some((start + before, explained));
        }
    }
    let (place, explained) = best.filter(|(_, explained)| *explained > 1e-9)?;
    let total: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
    // Two values tell nothing however they are parted, and ties could part any few perfectly.
    let own = -(count - 3.0) * (1.0 - (explained / total).min(0.8)).ln();
    Some((place, variance.map_or(own, |variance| explained / variance)))
}

/// Ranks cannot be sure of a few values. But it is plain if the gap is twice as wide as the range on either side.
fn plain_split(values: &[f64]) -> Option<usize> {
    let ranges = |values: &mut dyn Iterator<Item = &f64>| -> Vec<(f64, f64)> {
        let widen = |range: &mut (f64, f64), value: &f64| {
            *range = (range.0.min(*value), range.1.max(*value));
            Some(*range)
        };
        values.scan((f64::MAX, f64::MIN), widen).collect()
    };
    let (up_to, from_end) = (ranges(&mut values.iter()), ranges(&mut values.iter().rev()));
    (RUNS_OF_A_CHANGE..=values.len().checked_sub(RUNS_OF_A_CHANGE)?).find(|place| {
        let (before, after) = (up_to[place - 1], from_end[values.len() - place - 1]);
        let gap = (after.0 - before.1).max(before.0 - after.1);
        gap > 2.0 * (before.1 - before.0).max(after.1 - after.0).max(0.1)
    })
}
