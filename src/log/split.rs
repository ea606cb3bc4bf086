//! Finds the records in a line that has lost its line breaks.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memrchr_iter, memrchr2};

use super::format::klog;

/// No klog header is longer.
const HEADER_BYTES: usize = 160;
/// How far back the start of a quoted value is looked for, which keeps the search linear.
const VALUE_BYTES: usize = 4096;

/// The record that holds the byte at `at`. In a whole line, that is the line.
pub fn record_around(text: &[u8], at: usize) -> Range<usize> {
    let end = memchr2_iter(b']', b'{', &text[at..]).find_map(|mark| start(text, at + mark).filter(|&start| start > at));
    last_start(text, at).unwrap_or(0)..end.unwrap_or(text.len())
}

/// Where the last record that begins at or before `at` begins.
pub fn last_start(text: &[u8], at: usize) -> Option<usize> {
    let mut end = text.len().min(at + HEADER_BYTES);
    loop {
        end = memrchr2(b']', b'{', &text[..end])?;
        if let Some(start) = start(text, end).filter(|&start| start <= at) {
            return Some(start);
        }
    }
}

/// The start of a record, if `mark` is the brace that opens a JSON one or the bracket that ends a klog header.
fn start(text: &[u8], mark: usize) -> Option<usize> {
    if text[mark] == b'{' {
        let opens = text[mark..].starts_with(br#"{"level":"#) || text[mark..].starts_with(br#"{"ts":"#);
        let is_value = matches!(text[..mark].last(), Some(b':' | b'=' | b'[' | b','));
        return ((opens && !is_value) || follows_an_object(text, mark)).then_some(mark);
    }
    let near = &text[mark.saturating_sub(HEADER_BYTES)..mark];
    let ends_a_caller = near.iter().rfind(|byte| !byte.is_ascii_digit()) == Some(&b':');
    let may_quote = text.starts_with(b"{\"") || text.starts_with(b"time=");
    if !ends_a_caller || (may_quote && is_in_a_value(&text[..mark])) {
        return None;
    }
    // Nearly always this is the line's own header.
    if matches!(text, [b'I' | b'W' | b'E' | b'F', b'0' | b'1', ..])
        && near.len() == mark
        && memchr(b']', near).is_none()
    {
        return Some(0);
    }
    // Back over the caller, the pid and the time, to the space after the date.
    let mut words = near;
    for _ in 0..3 {
        words = words[..words.iter().rposition(|&byte| byte == b' ')?].trim_ascii_end();
    }
    let start = (mark - near.len() + words.len()).checked_sub("I0102".len())?;
    let quoted = matches!(text[..start], [.., b'\\', b'n' | b't'] | [.., b'=' | b' ', b'"'] | [.., b'=']);
    (!quoted && klog::header(&text[start..]).is_some()).then_some(start)
}

/// Whether one JSON object ends and the next begins at this brace. Inside a string the quote would be escaped.
pub fn follows_an_object(text: &[u8], brace: usize) -> bool {
    matches!(text[..brace], [.., b'"', b'}'] | [.., b'"', b'}', b' '] | [.., b']', b'}'] | [.., b']', b'}', b' '])
        && matches!(text[brace..], [b'{', b'"', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..])
}

/// Whether the last quote in `before` opens a value, in JSON or after `key=`.
fn is_in_a_value(before: &[u8]) -> bool {
    let near = &before[before.len().saturating_sub(VALUE_BYTES)..];
    let quote = memrchr_iter(b'"', near).find(|&at| !near[..at].ends_with(b"\\"));
    quote.is_some_and(|at| matches!(near[..at].trim_ascii_end(), [.., b'"', b':'] | [.., b'=' | b'[' | b',']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around<'a>(text: &'a str, word: &str) -> &'a str {
        &text[record_around(text.as_bytes(), text.find(word).unwrap())]
    }

    #[test]
    fn splits_klog_and_json() {
        let klog = "I0102 03:04:05.000001 1 a.go:1] one [2] F0102 03:04:05.000002    1 a.go:2] twoE0102 03:04:05.000003 1 a.go:3] x";
        assert_eq!(around(klog, "one"), "I0102 03:04:05.000001 1 a.go:1] one [2] ");
        assert_eq!(around(klog, "F0"), "F0102 03:04:05.000002    1 a.go:2] two");
        let json = r#"{"ts":1,"a":{"ts":2}} {"level":"info","msg":"two"}{"ts":3}"#;
        assert_eq!(around(json, "2"), r#"{"ts":1,"a":{"ts":2}} "#);
        assert_eq!(around(json, "two"), r#"{"level":"info","msg":"two"}"#);
        assert_eq!(around(&format!("{json} {klog}"), "F0"), around(klog, "F0"));
    }

    #[test]
    fn a_quoted_header_starts_nothing() {
        for line in [
            r#"{"ts":1,"msg":"saw I0102 03:04:05.000001 1 a.go:1] word"}"#,
            r#"  "message": "x\nI0102 03:04:05.000001 1 a.go:1] word""#,
            r#"  "message": "I0102 03:04:05.000001 1 a.go:1] word""#,
        ] {
            assert_eq!(around(line, "word"), line);
        }
    }
}
