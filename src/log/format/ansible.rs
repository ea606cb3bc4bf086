//! Ansible's log file, `2026-01-02 03:04:05,678 p=17 u=ci n=ansible INFO| message`, and the stamps of its
//! profile_tasks, `Friday 02 January 2026  03:04:05 +0000 (0:00:01.234)       0:01:02.345 ***`.

use memchr::memmem;

use crate::log::cursor::{Cursor, number};
use crate::log::record::Record;
use crate::log::stamp::Stamp;

pub fn parse_log(line: &[u8]) -> Option<Record<'_>> {
    let mut text = Cursor(line);
    let stamp = Stamp::iso(&mut text)?;
    let pid = text.skip(" p=").and_then(|()| text.until(b' ')).and_then(number)?;
    text.until(b'|')?;
    text.spaces();
    let (stamp, pid) = (Some(stamp), Some(pid));
    Some(Record { format: "Ansible log", stamp, pid, message: text.0.into(), rest: text.0, ..Record::default() })
}

pub fn parse_timer(line: &[u8]) -> Option<Record<'_>> {
    if !line.ends_with(b"*") {
        return None;
    }
    let (date, rest) = line.split_at(memmem::find(line, b"  ")?);
    let mut text = Cursor(&rest[2..]);
    let (clock, time) = (text.0.get(.."03:04:05 +0000".len())?, Stamp::time_of_day(&mut text)?);
    text.until(b'(')?;
    // The names of days and months are in the user's language. In any other than English, the time of day must do.
    let day = str::from_utf8(date).ok().and_then(|date| jiff::civil::Date::strptime("%A %d %B %Y", date).ok());
    let dated = day.and_then(|day| Stamp::iso(&mut Cursor(&[format!("{day} ").as_bytes(), clock].concat())));
    Some(Record { format: "profile_tasks", stamp: dated.or(Some(time)), message: line.into(), ..Record::default() })
}
