//! k0s's supervisor, which quotes each child's line: `time="…" level=info msg="text" component=etcd stream=stderr`.

use crate::log::layer::Layer;
use crate::log::record::key_value;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    line.starts_with(b"time=").then_some(())?;
    key_value(line, "stream").filter(|stream| stream.starts_with(b"std"))?;
    let (text, label) = (key_value(line, "msg")?, key_value(line, "component")?);
    Some(Layer { text, rewritten: true, label, ..Layer::default() })
}
