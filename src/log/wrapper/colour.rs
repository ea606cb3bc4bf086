//! A terminal's colour codes.

use crate::log::layer::Layer;

pub const ESCAPE: u8 = 0x1b;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    memchr::memchr(ESCAPE, line)?;
    let mut text = anstream::adapter::strip_bytes(line).into_vec();
    text.retain(|&byte| byte != ESCAPE);
    Some(Layer { text: text.into(), rewritten: true, ..Layer::default() })
}
