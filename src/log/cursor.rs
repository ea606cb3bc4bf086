//! The few moves that the parsers of this module are made of.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

/// The bytes that are still to be read. Moves by a constant are inlined, so that they compare without a call.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn skip(&mut self, expected: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(expected.as_bytes())?;
        Some(())
    }

    #[inline(always)]
    pub fn one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| bytes.contains(first))?;
        self.0 = rest;
        Some(first)
    }

    /// One or more bytes.
    pub fn all(&mut self, wanted: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let end = self.0.iter().position(|&byte| !wanted(byte)).unwrap_or(self.0.len());
        let taken;
        (taken, self.0) = self.0.split_at(end);
        (end > 0).then_some(taken)
    }

    pub fn spaces(&mut self) -> Option<()> {
        self.all(|byte| byte == b' ').map(drop)
    }

    /// A host, pod or unit name.
    pub fn name(&mut self) -> Option<&'a [u8]> {
        self.all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_'))
    }

    /// The bytes before `end`, which is skipped too.
    pub fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at(memchr(end, self.0)?);
        self.0 = &rest[1..];
        Some(taken)
    }

    /// Exactly `count` digits.
    #[inline(always)]
    pub fn digits(&mut self, count: usize) -> Option<i64> {
        let (digits, rest) = self.0.split_at_checked(count)?;
        let value = number(digits)?;
        self.0 = rest;
        Some(value)
    }

    /// A string in double quotes, as JSON and Go write it.
    pub fn quoted(&mut self) -> Option<Cow<'a, [u8]>> {
        let text = self.0.strip_prefix(b"\"")?;
        let (mut end, mut escaped) = (0, false);
        loop {
            end += memchr2(b'"', b'\\', text.get(end..)?)?;
            if text[end] == b'"' {
                self.0 = &text[end + 1..];
                return Some(if escaped { unescape(&text[..end]).into() } else { text[..end].into() });
            }
            (end, escaped) = (end + 2, true);
        }
    }
}

pub fn number(digits: &[u8]) -> Option<i64> {
    let add = |value: i64, digit: &u8| digit.is_ascii_digit().then(|| value * 10 + i64::from(digit - b'0'));
    if digits.len() <= 18 { digits.iter().try_fold(0, add) } else { None }
}

/// Neither a JSON parser nor a Go one would do: the text may be either, and need not be UTF-8.
fn unescape(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = Cursor(text);
    while let Some(before) = rest.until(b'\\') {
        plain.extend(before);
        let Some((&letter, after)) = rest.0.split_first() else { break };
        rest.0 = after;
        let mut hex = |count| {
            let value = u32::from_str_radix(str::from_utf8(rest.0.get(..count)?).ok()?, 16).ok()?;
            rest.0 = &rest.0[count..];
            Some(value)
        };
        match letter {
            b'n' => plain.push(b'\n'),
            b'r' => plain.push(b'\r'),
            b't' => plain.push(b'\t'),
            b'x' => plain.extend(hex(2).map(|byte| byte as u8)),
            b'u' => {
                let c = hex(4).and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
                plain.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
            }
            other => plain.push(other),
        }
    }
    plain.extend(rest.0);
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_reads_json_and_go_escapes() {
        let mut cursor = Cursor(br#""a \"b\" \u003c\x41\\\n" rest"#);
        assert_eq!(&*cursor.quoted().unwrap(), b"a \"b\" <A\\\n");
        assert_eq!(cursor.0, b" rest");
        assert!(Cursor(br#""cut \"#).quoted().is_none());
    }

    #[test]
    fn a_long_number_is_none() {
        assert_eq!(number(&[b'9'; 40]), None);
    }
}
