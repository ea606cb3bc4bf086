//! The container runtime's log file: `2026-01-02T03:04:05.678Z stderr F text`, with `P` for a piece.

use crate::log::cursor::Cursor;
use crate::log::layer::{Layer, Piece};
use crate::log::stamp::Stamp;

/// More of `stderr P ` would be a false lead on every line.
pub const MARKS: [&str; 1] = [" P "];

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let stamp = Stamp::iso(&mut text)?;
    let stderr = text.skip(" stderr ").map(|()| true).or_else(|| text.skip(" stdout ").map(|()| false))?;
    let last = text.one_of(b"FP")? == b'F';
    text.all(|byte| byte != b' ');
    text.skip(" ");
    Some(Layer { text: text.0.into(), stamp: Some(stamp), piece: Some(Piece { stderr, last }), ..Layer::default() })
}
