//! `kubectl logs --prefix`: `[pod/POD/CONTAINER] text`.

use crate::log::cursor::Cursor;
use crate::log::layer::Layer;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line.strip_prefix(b"[").filter(|rest| rest.starts_with(b"pod/"))?);
    let label = text.until(b']')?;
    text.skip(" ");
    Some(Layer { text: text.0.into(), label: label.into(), ..Layer::default() })
}
