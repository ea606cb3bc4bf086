//! `talosctl logs`: `NODE: text`.

use std::net::IpAddr;

use crate::log::cursor::Cursor;
use crate::log::format;
use crate::log::layer::Layer;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    // Helm's debug lines begin in the same way, with their place in its source.
    if line.split(|byte| *byte == b':').next()?.ends_with(b".go") {
        return None;
    }
    let mut text = Cursor(line);
    let word = text.all(|byte| byte.is_ascii_alphanumeric() || b".:-".contains(&byte))?;
    let node = word.strip_suffix(b":")?;
    text.skip(" ")?;
    // Any line may begin with a word and a colon, so a host name needs a record after it.
    let is_address = str::from_utf8(node).is_ok_and(|node| node.parse::<IpAddr>().is_ok());
    let is_node = is_address || (node.first()?.is_ascii_alphabetic() && format::parse(text.0).stamp.is_some());
    is_node.then(|| Layer { text: text.0.into(), node: node.into(), ..Layer::default() })
}
