//! `docker compose logs`: `etcd-1  | text`.

use super::Layer;
use crate::log::cursor::Cursor;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line);
    let label = text.name().filter(|name| name[0].is_ascii_alphabetic())?;
    text.spaces().and(text.skip("| "))?;
    Some(Layer { text: text.0.into(), label: label.into(), ..Layer::default() })
}

#[test]
fn the_service_is_the_label() {
    assert_eq!(crate::log::wrapper::shown(&["etcd-1    | up"]), ["compose||etcd-1||up"]);
}
