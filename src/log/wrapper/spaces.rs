//! The no-break spaces that a line gets when it is copied from a browser or a chat.

use memchr::memmem;

use crate::log::layer::Layer;

pub const NO_BREAK: &str = "\u{a0}";

pub fn has_any(line: &[u8]) -> bool {
    memchr::memchr(0xa0, line).is_some() && memmem::find(line, NO_BREAK.as_bytes()).is_some()
}

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let text = has_any(line).then(|| String::from_utf8_lossy(line).replace(NO_BREAK, " "))?;
    Some(Layer { text: text.into_bytes().into(), rewritten: true, ..Layer::default() })
}
