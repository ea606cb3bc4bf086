//! A quoted cell of a CSV whose columns we do not know. Its doubled quotes would hide a record's fields.

use memchr::memmem;

use crate::log::layer::Layer;
use crate::log::prefix::holds_a_log;

/// Keeps the work linear in a line of many quotes.
const MOST_CELLS: usize = 64;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    memmem::find(line, b"\"\"")?;
    let opens = |at: &usize| line[*at] == b'"' && (*at == 0 || matches!(line[*at - 1], b',' | b';' | b'\t'));
    let mut cells = (0..line.len()).filter(opens).take(MOST_CELLS).filter_map(|at| unquoted(&line[at + 1..]));
    let text = cells.find(|cell| holds_a_log(&String::from_utf8_lossy(cell)))?;
    Some(Layer { text: text.into(), rewritten: true, ..Layer::default() })
}

/// Up to the quote that closes it. None unless it has a doubled one, which a string of JSON never has.
fn unquoted(text: &[u8]) -> Option<Vec<u8>> {
    let (mut cell, mut bytes) = (Vec::new(), text.iter().copied().peekable());
    while let Some(byte) = bytes.next() {
        if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
            break;
        }
        cell.push(byte);
    }
    (cell.contains(&b'"') && !cell.ends_with(b"\\")).then_some(cell)
}
