//! zap's console format: time, level, an optional logger, caller, message and JSON fields, parted by tabs.

use crate::log::cursor::Cursor;
use crate::log::record::Record;
use crate::log::stamp::Stamp;

pub fn parse(line: &[u8]) -> Option<Record<'_>> {
    let mut text = Cursor(line);
    let stamp = Stamp::iso(&mut text)?;
    let level = text.skip("\t").and_then(|()| text.until(b'\t'))?;
    let is_caller = |column: &&[u8]| column.windows(4).any(|part| part == b".go:");
    let caller = std::iter::from_fn(|| text.until(b'\t')).take(2).find(is_caller)?;
    let (message, rest) = text.until(b'\t').map_or((text.0, &[][..]), |message| (message, text.0));
    let (stamp, caller) = (Some(stamp), Some(caller));
    Some(Record {
        format: "zap console",
        stamp,
        message: message.into(),
        rest,
        is_json: true,
        level,
        after_message: rest,
        caller,
        pid: None,
    })
}
