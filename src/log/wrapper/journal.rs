//! journalctl's short, ISO and JSON output: `Jan 02 03:04:05 host unit[17]: text`.

use std::borrow::Cow;

use super::Layer;
use crate::log::cursor::Cursor;
use crate::log::record::json_field;
use crate::log::stamp::Stamp;

/// A message that is not printable text is a list of bytes.
pub const MARKS: [&str; 3] = [r#""MESSAGE":["#, r#""MESSAGE": ["#, r#""MESSAGE" : ["#];

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let stamp = if line.first()?.is_ascii_digit() { Stamp::iso(&mut text) } else { Stamp::syslog(&mut text) }?;
    let mut label = text.skip(" ").and_then(|()| text.name())?;
    let mut node = &[][..];
    if text.skip(" ").is_some() {
        (node, label) = (label, text.name()?);
    }
    // Without the pid this could be the first words of a script's line.
    text.skip("[").and_then(|()| text.all(|byte| byte.is_ascii_digit())).and_then(|_| text.skip("]: "))?;
    let (label, node) = (label.into(), node.into());
    Some(Layer { text: text.0.into(), stamp: Some(stamp), label, node, from_journal: true, ..Layer::default() })
}

pub fn peel_json(line: &[u8]) -> Option<Layer<'_>> {
    let first_key = line.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
    first_key.first().filter(|byte| byte.is_ascii_uppercase() || **byte == b'_')?;
    let stamp = Stamp::epoch(&json_field(line, "__REALTIME_TIMESTAMP")?);
    let message = json_field(line, "MESSAGE")?;
    let text = serde_json::from_slice(&message).map_or(message, Cow::Owned);
    let [label, node] = ["SYSLOG_IDENTIFIER", "_HOSTNAME"].map(|name| json_field(line, name).unwrap_or_default());
    Some(Layer { text, rewritten: true, stamp, label, node, from_journal: true, piece: None })
}

#[test]
fn reads_each_output_mode() {
    for stamp in ["Jan 02 03:04:05", "Jan  2 03:04:05.123456", "2026-01-02T03:04:05+0000"] {
        assert_eq!(super::shown(&[&format!("{stamp} a k3s[17]: up")]), ["journal|a|k3s|5|up"]);
    }
    for message in [r#""up""#, "[117,112]"] {
        let line = format!(r#"{{"_HOSTNAME":"a","MESSAGE":{message},"__REALTIME_TIMESTAMP":"1767323045000000"}}"#);
        assert_eq!(super::shown(&[&line]), ["journal JSON|a||5|up"]);
    }
}
