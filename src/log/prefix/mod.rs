//! The wrappers that only put something before a line. `wrapper` peels them, with those that encode it.

pub mod compose;
pub mod cri;
pub mod gh;
pub mod journal;
pub mod kubectl;
pub mod timestamp;

use super::format;
use super::layer::{DEPTH, Peel};

/// Whether the line is a record in a known format, perhaps behind prefixes.
pub fn holds_a_log(line: &str) -> bool {
    const PREFIXES: [Peel; 5] = [cri::peel, journal::peel, timestamp::peel, kubectl::peel, compose::peel];
    let mut text = line.as_bytes();
    for _ in 0..DEPTH {
        let Some(layer) = PREFIXES.iter().find_map(|peel| peel(text)) else { break };
        text = &text[text.len() - layer.text.len()..];
    }
    !format::parse(text).is_plain()
}
