//! `docker compose logs`: `etcd-1  | text`.

use crate::log::cursor::Cursor;
use crate::log::layer::Layer;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let label = text.name().filter(|name| name[0].is_ascii_alphabetic())?;
    text.spaces().and(text.skip("| "))?;
    Some(Layer { text: text.0.into(), label: label.into(), ..Layer::default() })
}
