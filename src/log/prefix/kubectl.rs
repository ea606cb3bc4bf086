//! `kubectl logs --prefix`: `[pod/POD/CONTAINER] text`.

use super::Layer;
use crate::log::cursor::Cursor;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let mut text = Cursor(line.strip_prefix(b"[").filter(|rest| rest.starts_with(b"pod/"))?);
    let label = text.until(b']')?;
    text.skip(" ");
    Some(Layer { text: text.0.into(), label: label.into(), ..Layer::default() })
}

#[test]
fn the_pod_is_the_label() {
    assert_eq!(crate::log::wrapper::shown(&["[pod/etcd-a/etcd] up"]), ["kubectl prefix||pod/etcd-a/etcd||up"]);
}
