//! logrus, which containerd and k3s use: `time="2026-01-02T03:04:05Z" level=info msg="message" key=value`.

use std::borrow::Cow;

use crate::log::cursor::Cursor;
use crate::log::record::{Record, key_value};
use crate::log::stamp::Stamp;

pub fn parse(line: &[u8]) -> Option<Record<'_>> {
    line.starts_with(b"time=").then_some(())?;
    let stamp = Stamp::iso(&mut Cursor(&key_value(line, "time")?))?;
    let level = if let Some(Cow::Borrowed(level)) = key_value(line, "level") { level } else { &[] };
    let message = key_value(line, "msg")?;
    Some(Record { format: "logrus", stamp: Some(stamp), message, rest: line, level, ..Record::default() })
}
