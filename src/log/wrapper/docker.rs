//! Docker's json-file driver: `{"log":"text\n","stream":"stderr","time":"…"}`. A piece has no `\n`.

use memchr::memmem;

use crate::log::cursor::Cursor;
use crate::log::layer::{Layer, Piece};
use crate::log::record::json_field;
use crate::log::stamp::Stamp;

pub const OPENS: &[u8] = br#"{"log":"#;
/// Nothing marks a piece, so every line is unwrapped.
pub const MARKS: [&str; 2] = [r#""stream":"std"#, r#""stream": "std"#];

const SHIPPERS_KEYS: [&[u8]; 4] = [br#""kubernetes""#, br#""_p""#, br#""logtag""#, br#""date""#];

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut json = Cursor(line.strip_prefix(OPENS)?);
    json.spaces();
    let mut text = json.quoted()?.into_owned();
    // A shipper keeps these keys, adds its own, and has dropped the `\n`.
    if SHIPPERS_KEYS.iter().any(|key| memmem::find(json.0, key).is_some()) {
        return None;
    }
    let last = text.pop_if(|byte| *byte == b'\n').is_some();
    let stderr = &*json_field(json.0, "stream")? == b"stderr";
    let stamp = json_field(json.0, "time").and_then(|time| Stamp::iso(&mut Cursor(&time)));
    Some(Layer { text: text.into(), rewritten: true, stamp, piece: Some(Piece { stderr, last }), ..Layer::default() })
}
