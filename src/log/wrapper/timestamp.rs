//! A stamp before each line: `kubectl logs --timestamps`, must-gather, and the consoles of CI services.

use super::Layer;
use crate::log::cursor::Cursor;
use crate::log::stamp::Stamp;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let bracketed = text.skip("[").is_some();
    let stamp = Stamp::iso(&mut text)?;
    if bracketed {
        text.skip("]")?;
    }
    // Zuul's has no zone, but a bar. With neither, the stamp is the line's own.
    text.skip(" | ").or_else(|| stamp.zone().and_then(|_| text.skip(" ")))?;
    // GitLab adds the stream, as in `01O`.
    if let [b'0'..=b'9', b'0'..=b'9', b'O' | b'E', b' ', rest @ ..] = text.0 {
        text.0 = rest;
    }
    Some(Layer { text: text.0.into(), stamp: Some(stamp), ..Layer::default() })
}

#[test]
fn reads_kubectl_and_consoles() {
    for prefix in
        ["2026-01-02T03:04:05.6Z", "[2026-01-02T03:04:05.6Z]", "2026-01-02 03:04:05.6 |", "2026-01-02T03:04:05Z 01E"]
    {
        assert_eq!(super::shown(&[&format!("{prefix} up")]), ["timestamps|||5|up"]);
    }
    assert_eq!(super::shown(&["2026-01-02 03:04:05.6 I | a: b"]), ["||||2026-01-02 03:04:05.6 I | a: b"]);
}
