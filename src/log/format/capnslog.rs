//! etcd up to 3.4: `2026-01-02 03:04:05.678901 I | embed: message`, and `raft2026/01/02 03:04:05 INFO: message`.

use crate::log::cursor::Cursor;
use crate::log::record::Record;
use crate::log::stamp::Stamp;

pub fn parse(line: &[u8]) -> Option<Record<'_>> {
    let mut text = Cursor(line);
    let raft = text.skip("raft").is_some();
    let stamp = Stamp::iso(&mut text)?;
    text.spaces()?;
    let level = if raft { &[] } else { text.0.get(..1)? };
    if !raft {
        text.one_of(b"CEWNIDT").and(text.skip(" | "))?;
    }
    let caller = text.until(b':')?;
    text.spaces();
    let (stamp, caller) = (Some(stamp), Some(caller));
    Some(Record { format: "capnslog", stamp, message: text.0.into(), rest: text.0, level, caller, ..Record::default() })
}
