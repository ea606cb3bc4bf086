//! klog's text: `I0102 03:04:05.678901    17 file.go:9] "message" key="value"`.

use crate::log::cursor::{Cursor, number};
use crate::log::record::Record;
use crate::log::stamp::Stamp;

pub fn parse(line: &[u8]) -> Option<Record<'_>> {
    let (header, mut text) = header(line)?;
    let whole = text.0;
    let (message, rest) = text.quoted().map_or((whole.into(), whole), |message| (message, text.0));
    Some(Record { message, rest, after_message: rest, ..header })
}

pub fn header(line: &[u8]) -> Option<(Record<'_>, Cursor<'_>)> {
    let mut text = Cursor(line);
    let level = text.one_of(b"IWEF").map(|_| &line[..1])?;
    let stamp = Stamp::klog(&mut text)?;
    let pid = text.spaces().and(text.all(|byte| byte.is_ascii_digit()))?;
    let caller = text.spaces().and(text.all(|byte| byte != b']' && byte != b' '))?;
    text.skip("]")?;
    text.skip(" ");
    let (stamp, caller, pid) = (Some(stamp), Some(caller), number(pid));
    Some((Record { format: "klog", stamp, level, caller, pid, ..Record::default() }, text))
}
