//! One duration through the runs, as levels and slopes.

use crate::stats::{Piece, pieces};
use crate::time::Elapsed;

/// One duration in each run that has it.
#[derive(Clone, Default)]
pub struct Series {
    pub points: Vec<Point>,
    pub(super) pieces: Vec<Piece>,
    /// Added to each time before its logarithm is taken, so that a short one's jitter counts for nothing.
    slack: Elapsed,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub run: usize,
    pub begin: Elapsed,
    pub own: Elapsed,
}

impl Series {
    pub fn unfitted(points: Vec<Point>) -> Self {
        Self { points, ..Self::default() }
    }

    /// `growth` gives the logarithm of what each run's time is divided by first.
    pub(super) fn fitted(points: Vec<Point>, slack: Elapsed, tests: usize, growth: impl Fn(usize) -> f64) -> Self {
        let values: Vec<f64> = points.iter().map(|it| (it.own + slack).as_secs_f64().ln() - growth(it.run)).collect();
        Self { pieces: pieces(&values, tests), points, slack }
    }

    pub(super) fn time(&self, value: f64) -> Elapsed {
        (Elapsed::from_secs_f64(value.exp()) - self.slack).max(Elapsed::ZERO)
    }

    /// Each piece's first and last run, with its time there.
    pub fn lines(&self) -> impl Iterator<Item = [(usize, Elapsed); 2]> {
        let end = |place: usize, value| (self.points[place].run, self.time(value));
        self.pieces.iter().map(move |it| [end(it.places.start, it.from), end(it.places.end - 1, it.to)])
    }

    /// The time at a piece's first or last place. Where it is level, that is the median of the `most` runs there.
    pub(super) fn at_end(&self, piece: &Piece, is_last: bool, most: usize) -> Elapsed {
        if piece.from != piece.to {
            return self.time(if is_last { piece.to } else { piece.from });
        }
        let points = &self.points[piece.places.clone()];
        let near =
            if is_last { &points[points.len().saturating_sub(most)..] } else { &points[..points.len().min(most)] };
        Elapsed::median(near.iter().map(|point| point.own)).unwrap_or_default()
    }

    /// Its time at the start of the history, and at the end, each over at most so many runs.
    pub fn ends(&self, [first, last]: [usize; 2]) -> [Elapsed; 2] {
        let ends = [(self.pieces.first(), false, first), (self.pieces.last(), true, last)];
        ends.map(|(piece, is_last, most)| piece.map(|piece| self.at_end(piece, is_last, most)).unwrap_or_default())
    }

    /// Its time just before a run, and from that one on. A change may lie between the two.
    pub fn beside(&self, run: usize) -> [Elapsed; 2] {
        let place = self.points.partition_point(|point| point.run < run);
        [place.saturating_sub(1), place].map(|place| {
            let piece = self.pieces.iter().find(|piece| piece.places.end > place).or(self.pieces.last());
            piece.map(|piece| self.time(piece.at(place.min(piece.places.end - 1)))).unwrap_or_default()
        })
    }

    /// When it began and ended in the first run from this one on.
    pub fn interval(&self, run: usize) -> (Elapsed, Elapsed) {
        let point = self.points.iter().find(|point| point.run >= run).or(self.points.last());
        point.map(|it| (it.begin, it.begin + it.own)).unwrap_or_default()
    }
}
