//! An export with one JSON record to a line.

use crate::log::export::{Fields, Object};
use crate::log::format;
use crate::log::layer::Layer;
use crate::log::prefix::holds_a_log;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    if !line.starts_with(b"{") {
        return None;
    }
    let own: Object = serde_json::from_str(&String::from_utf8_lossy(line)).ok()?;
    let entry = Fields { own: &own, around: None }.entry()?;
    // A program's own JSON has a time and a message too, and rules may ask for its other fields.
    let has_no_origin = entry.label.is_empty() && (own.contains_key("msg") || !holds_a_log(&entry.text));
    if has_no_origin && !format::parse(line).is_plain() {
        return None;
    }
    Some(entry.into())
}
