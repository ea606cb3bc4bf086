//! Spreads, prediction bounds and change points. Numbers only: nothing here knows of a milestone or a run.

mod bound;
mod pieces;
mod splits;
mod spread;
mod summary;

pub use bound::{Bound, Quantiles};
pub use pieces::{Piece, pieces};
pub use spread::Spread;
pub use summary::{combined, median};
