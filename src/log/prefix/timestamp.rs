//! A stamp before each line: `kubectl logs --timestamps`, must-gather, and the consoles of CI services.

use crate::log::cursor::Cursor;
use crate::log::format;
use crate::log::layer::Layer;
use crate::log::stamp::Stamp;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let bracketed = text.skip("[").is_some();
    let stamp = Stamp::iso(&mut text)?;
    if bracketed {
        text.skip("]")?;
    }
    // Zuul's has a bar, and Grafana's a tab. With neither, and no zone, the stamp is the line's own.
    let is_a_prefix = text.skip(" | ").is_some()
        || (stamp.zone().is_some() && text.skip(" ").is_some())
        || (text.skip("\t").is_some() && format::parse(line).is_plain());
    if !is_a_prefix {
        return None;
    }
    // GitLab adds the stream, as in `01O`.
    if let [b'0'..=b'9', b'0'..=b'9', b'O' | b'E', b' ', rest @ ..] = text.0 {
        text.0 = rest;
    }
    let (label, text) = after_a_stream(text).unwrap_or((&[], text.0));
    Some(Layer { text: text.into(), label: label.into(), stamp: Some(stamp), ..Layer::default() })
}

/// `aws logs tail` names the stream before each record, and Loki's logcli gives its labels in braces.
fn after_a_stream(mut text: Cursor<'_>) -> Option<(&[u8], &[u8])> {
    let label = match text.0 {
        [b'{', b'}' | b'a'..=b'z', ..] => &text.until(b'}')?[1..],
        _ => text.name().filter(|name| name.contains(&b'-') && name[0].is_ascii_lowercase())?,
    };
    text.spaces()?;
    (!format::parse(text.0).is_plain()).then_some((label, text.0))
}
