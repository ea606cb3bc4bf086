//! Any other line, such as a deploy script's. Its stamp, if it has one, is among its first words.

use crate::log::cursor::Cursor;
use crate::log::record::Record;
use crate::log::stamp::Stamp;

/// Room for a level, a weekday or a program's name.
const STAMP_WITHIN: usize = 40;

/// What may stand before a stamp, in any letter case.
const LEADING_WORDS: [&str; 22] = [
    "trace",
    "debug",
    "info",
    "notice",
    "warn",
    "warning",
    "error",
    "fatal",
    "level",
    "ts",
    "t",
    "time",
    "timestamp",
    "mon",
    "tue",
    "wed",
    "thu",
    "fri",
    "sat",
    "sun",
    "stdout",
    "stderr",
];

/// `names` is how many other words may stand before its stamp. After more, a date is part of the message.
pub fn parse(line: &[u8], names: usize) -> Record<'_> {
    let is_word_start = |&at: &usize| at == 0 || b" \t[(=".contains(&line[at - 1]);
    let mut starts = (0..line.len().min(STAMP_WITHIN)).filter(is_word_start);
    match starts.find_map(|at| Some((at, stamp(&line[at..], at <= 1)?))) {
        Some((at, (stamp, message))) if other_words(&line[..at]) <= names => {
            Record { stamp: Some(stamp), ..Record::plain(message) }
        }
        _ => Record::plain(line),
    }
}

/// Words in brackets are tags, and do not count.
fn other_words(text: &[u8]) -> usize {
    let is_leading = |word: &[u8]| LEADING_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let is_other = |word: &&[u8]| {
        let mut parts = word.split(|byte| !byte.is_ascii_alphabetic()).filter(|part| !part.is_empty());
        !word.starts_with(b"[") && !parts.all(is_leading)
    };
    text.split(u8::is_ascii_whitespace).filter(is_other).count()
}

fn stamp(word: &[u8], is_first: bool) -> Option<(Stamp, &[u8])> {
    let epoch = |text: &mut Cursor| Stamp::epoch(text.all(|byte| byte.is_ascii_digit() || byte == b'.')?);
    // A bare number or time of day is a stamp only at the start of the line.
    let forms: &[fn(&mut Cursor) -> Option<Stamp>] =
        &[Stamp::iso, Stamp::date, Stamp::syslog, Stamp::time_of_day, epoch];
    forms[..if is_first { 5 } else { 3 }].iter().find_map(|form| {
        let mut text = Cursor(word);
        let stamp = form(&mut text)?;
        text.all(|byte| b"]):".contains(&byte));
        text.all(|byte| b" \t|".contains(&byte))?;
        text.skip("- ");
        // A date that ends its line is what the line says, as in Helm's `LAST DEPLOYED: Fri Jan  2 03:04:05 2026`.
        let is_its_year = text.0.len() == 4 && text.0.iter().all(u8::is_ascii_digit);
        (!is_its_year).then_some((stamp, text.0))
    })
}
