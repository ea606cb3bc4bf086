//! JSON lines, as etcd's zap and Kubernetes' `--logging-format=json` write them.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::memrchr;

use crate::log::cursor::Cursor;
use crate::log::record::{Record, values_of};
use crate::log::stamp::Stamp;

static TIME: LazyLock<[Finder; 4]> =
    LazyLock::new(|| [r#""ts""#, r#""time""#, r#""timestamp""#, r#""@timestamp""#].map(Finder::new));
static MESSAGE: LazyLock<[Finder; 4]> =
    LazyLock::new(|| [r#""msg""#, r#""@message""#, r#""message""#, r#""event""#].map(Finder::new));

pub fn parse(line: &[u8]) -> Option<Record<'_>> {
    line.starts_with(b"{").then_some(())?;
    let mut time = outermost(line, &*TIME)?;
    time.skip("\"");
    let stamp = Stamp::iso(&mut time.clone()).or_else(|| Stamp::epoch(time.all(|byte| !b",} \"".contains(&byte))?))?;
    let mut rest = outermost(line, &*MESSAGE)?;
    let message = match rest.quoted()? {
        message if message.ends_with(b"\n") => message.trim_ascii_end().to_vec().into(),
        message => message,
    };
    let (stamp, after_message) = (Some(stamp), rest.0);
    Some(Record { format: "JSON", stamp, message, rest: line, after_message, is_json: true, ..Record::default() })
}

/// The value of the first of `keys` that the line has itself, or else that an object inside it has.
fn outermost<'a>(line: &'a [u8], keys: &[Finder]) -> Option<Cursor<'a>> {
    // Keeps the work linear in a line that has a key very often.
    const MOST_NAMESAKES: usize = 8;
    let is_own = |value: &Cursor| depth(&line[..line.len() - value.0.len()]) == 1;
    let own = |key| values_of(line, key).take(MOST_NAMESAKES).find(is_own);
    keys.iter().find_map(own).or_else(|| keys.iter().find_map(|key| values_of(line, key).next()))
}

/// How many objects are open at the end of `json`.
fn depth(json: &[u8]) -> isize {
    if memrchr(b'{', json) == Some(0) {
        return 1;
    }
    let (mut text, mut depth) = (Cursor(json), 0);
    while let Some(&byte) = text.0.first() {
        if text.quoted().is_none() {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            text.0 = &text.0[1..];
        }
    }
    depth
}
