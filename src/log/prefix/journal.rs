//! journalctl's short, ISO and JSON output: `Jan 02 03:04:05 host unit[17]: text`.

use std::borrow::Cow;

use crate::log::cursor::{Cursor, number};
use crate::log::format;
use crate::log::layer::Layer;
use crate::log::record::json_field;
use crate::log::stamp::Stamp;

/// A message that is not printable text is a list of bytes.
pub const MARKS: [&str; 3] = [r#""MESSAGE":["#, r#""MESSAGE": ["#, r#""MESSAGE" : ["#];

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let (stamp, mut text) = [Stamp::iso, Stamp::syslog, in_any_language].into_iter().find_map(|form| {
        let mut text = Cursor(line);
        Some((form(&mut text)?, text))
    })?;
    let mut label = text.skip(" ").and_then(|()| text.name())?;
    let mut node = &[][..];
    if text.skip(" ").is_some() {
        (node, label) = (label, text.name()?);
    }
    let mut pid = None;
    if text.skip("[").is_some() {
        pid = number(text.all(|byte| byte.is_ascii_digit())?);
        text.skip("]")?;
    }
    text.skip(": ")?;
    // With neither a pid nor a record, these could be the first words of a script's line.
    if pid.is_none() && (node.is_empty() || (label != b"kernel" && format::parse(text.0).is_plain())) {
        return None;
    }
    let (label, node, stamp) = (label.into(), node.into(), Some(stamp));
    Some(Layer { text: text.0.into(), stamp, label, node, pid, from_journal: true, ..Layer::default() })
}

/// The month is in the language of whoever printed it.
fn in_any_language(text: &mut Cursor) -> Option<Stamp> {
    const LONGEST_MONTH: usize = 24;
    text.0 = &text.0[text.0.iter().take(LONGEST_MONTH).position(|&byte| byte == b' ')?..];
    text.spaces().and(text.digits(2)).and(text.skip(" "))?;
    Stamp::time_of_day(text)
}

pub fn is_json(line: &[u8]) -> bool {
    line.strip_prefix(b"{").is_some_and(|keys| matches!(keys.trim_ascii_start(), [b'"', b'A'..=b'Z' | b'_', ..]))
}

pub fn peel_json(line: &[u8]) -> Option<Layer<'_>> {
    is_json(line).then_some(())?;
    let stamp = Stamp::epoch(&json_field(line, "__REALTIME_TIMESTAMP")?);
    let message = json_field(line, "MESSAGE")?;
    let text = serde_json::from_slice(&message).map_or(message, Cow::Owned);
    let [label, node] = ["SYSLOG_IDENTIFIER", "_HOSTNAME"].map(|name| json_field(line, name).unwrap_or_default());
    let pid = json_field(line, "_PID").and_then(|pid| number(&pid));
    Some(Layer { text, rewritten: true, stamp, label, node, pid, from_journal: true, ..Layer::default() })
}
