//! The wrappers that only put something before a line. `wrapper` peels them, with those that encode it.

pub mod compose;
pub mod cri;
pub mod gh;
pub mod journal;
pub mod kubectl;
pub mod timestamp;

use std::borrow::Cow;

use super::format;
use super::stamp::Stamp;

pub type Peel = fn(&[u8]) -> Option<Layer>;

/// Real logs have up to three or four.
pub const DEPTH: usize = 8;

/// One wrapper, peeled.
#[derive(Default)]
pub struct Layer<'a> {
    pub text: Cow<'a, [u8]>,
    /// Whether `text` is anything but the end of the line, unchanged.
    pub rewritten: bool,
    pub stamp: Option<Stamp>,
    /// Tells apart the programs that share a file.
    pub label: Cow<'a, [u8]>,
    pub node: Cow<'a, [u8]>,
    pub from_journal: bool,
    pub is_from_a_store: bool,
    pub pid: Option<i64>,
    pub piece: Option<Piece>,
    /// The stamps around it are not those of its text.
    pub is_printed_later: bool,
    /// The line says something itself, besides what it holds.
    pub is_a_record_too: bool,
}

/// A container runtime splits long lines, and the pieces of stdout and stderr may interleave.
#[derive(Clone, Copy)]
pub struct Piece {
    pub stderr: bool,
    pub last: bool,
}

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
