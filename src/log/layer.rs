//! What is left when one wrapper is peeled off a line, and what that wrapper said.

use std::borrow::Cow;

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
