//! An export's record after a tag, as the files of fluentd (`TIME TAG {…}`) and fluent-bit (`TAG: [TIME, {…}]`) have it.

use memchr::memmem;

use crate::log::export::{Fields, Object};
use crate::log::format;
use crate::log::layer::Layer;
use crate::log::prefix::holds_a_log;
use crate::log::stamp::Stamp;

pub fn peel(line: &[u8]) -> Option<Layer<'_>> {
    let line = line.trim_ascii_end();
    let record = line.strip_suffix(b"]").unwrap_or(line);
    if !record.ends_with(b"}") || !format::parse(line).is_plain() {
        return None;
    }
    let (tag, record) = record.split_at(memmem::find(record, b"{\"")?);
    let own: Object = serde_json::from_str(&String::from_utf8_lossy(record)).ok()?;
    let mut entry = Fields { own: &own, around: None }.entry().filter(|entry| holds_a_log(&entry.text))?;
    let time = tag.rsplit(|byte| *byte == b'[').next()?.strip_suffix(b", ");
    entry.stamp = entry.stamp.or(time.and_then(Stamp::epoch));
    Some(entry.into())
}
