//! The container runtime's log file: `2026-01-02T03:04:05.678Z stderr F text`, with `P` for a piece.

use super::{Layer, Piece};
use crate::log::cursor::Cursor;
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

#[test]
fn joins_the_pieces_of_each_stream() {
    let lines = [
        "2026-01-02T03:04:05Z stderr P a ",
        "2026-01-02T03:04:06Z stdout F other",
        "2026-01-02T03:04:07Z stderr F b",
        "2026-01-02T03:04:08Z stderr P cut",
    ];
    assert_eq!(crate::log::wrapper::shown(&lines), ["CRI|||6|other", "CRI|||5|a b", "CRI|||8|cut"]);
}
