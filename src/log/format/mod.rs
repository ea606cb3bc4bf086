//! Line formats. Each is one function from a line to a record; to add one, write a file and list it here.

mod ansible;
mod capnslog;
mod console;
mod json;
pub mod klog;
mod logrus;
mod plain;
#[cfg(test)]
mod tests;

use super::record::Record;

type Parse = fn(&[u8]) -> Option<Record>;

const FORMATS: [Parse; 7] = [
    klog::parse,
    json::parse,
    ansible::parse_log,
    ansible::parse_timer,
    capnslog::parse,
    console::parse,
    logrus::parse,
];

/// Text that a fatal record holds, in each format that has a level.
pub const FATAL_MARKS: [&str; 7] = ["F0", "F1", "fatal", "FATAL", "panic", "PANIC", " C | "];

/// Whether it begins as the lines of etcd and Kubernetes do, and no wrapper does. Those are nearly all that are parsed.
pub fn is_bare(line: &[u8]) -> bool {
    matches!(line, [b'I' | b'W' | b'E' | b'F', b'0' | b'1', _, _, _, b' ', _, _, b':', ..])
        || line.starts_with(br#"{"level":"#)
        || line.starts_with(br#"{"ts":"#)
}

pub fn parse(text: &[u8]) -> Record<'_> {
    let text = text.trim_ascii_end();
    FORMATS.iter().find_map(|parse| parse(text)).unwrap_or_else(|| plain::parse(text, 1))
}

/// A wrapper's stamp is believed over a date that is not the first thing in a line.
pub fn parse_within(text: &[u8], wrapper_has_a_stamp: bool) -> Record<'_> {
    match parse(text) {
        record if record.is_plain() && wrapper_has_a_stamp => plain::parse(text.trim_ascii_end(), 0),
        record => record,
    }
}
