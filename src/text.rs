//! Words that come from outside (names, paths, log lines), made safe to show once, on the way in.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::secret;

/// One line with no secret, and no control character that could drive a terminal or break a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(Arc<str>);

/// What is shown of the start and of the end of a long line. Go puts the cause last.
const QUOTE_CHARS: (usize, usize) = (160, 240);

impl Text {
    pub fn new(raw: &str) -> Self {
        Self::spelled_out(&secret::redact(raw))
    }

    /// An id's kind, before its first colon, is a scenario's own word. So `secret:shop/db` marks no secret.
    pub fn id(raw: &str) -> Self {
        match raw.split_once(':') {
            Some((kind, name)) => Self::spelled_out(&format!("{}:{}", secret::redact(kind), secret::redact(name))),
            None => Self::new(raw),
        }
    }

    fn spelled_out(raw: &str) -> Self {
        if raw.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !raw.contains(is_hidden) {
            return Self(raw.into());
        }
        let spell = |c: char| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() };
        Self(raw.chars().map(spell).collect::<String>().into())
    }

    pub fn from_bytes(raw: &[u8]) -> Self {
        Self::new(&String::from_utf8_lossy(raw))
    }

    /// A log entry to show: on one short line, and without arguments or anything that looks like a secret.
    pub fn quote(raw: &str) -> Self {
        static PADDING: LazyLock<Regex> = LazyLock::new(|| {
            // Terraform frames its errors, a health check lists each that passed, and Go's stack traces follow a fatal line.
            Regex::new(r"│ |\[\+\]\S+ ok(\\+n|\s)*|(?s)\sgoroutine [0-9]+ \[.*").expect("the pattern is valid")
        });
        let line = PADDING.replace_all(raw, "").split_whitespace().collect::<Vec<_>>().join(" ");
        let line: Vec<char> = secret::redact_line(&line).chars().collect();
        let (start, end) = QUOTE_CHARS;
        if line.len() <= start + end {
            return String::from_iter(line).into();
        }
        format!("{} … {}", String::from_iter(&line[..start]), String::from_iter(&line[line.len() - end..])).into()
    }
}

/// With `#` for each word that has a digit in it, so that lines which differ only in numbers and addresses are the same.
pub fn without_numbers(line: &str) -> String {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<&str> =
        words.map(|word| if word.contains(|c: char| c.is_ascii_digit()) { "#" } else { word }).collect();
    words.dedup();
    words.join(" ")
}

/// The last part of a Go error, which is the same however many callers have wrapped it.
pub fn root_cause(text: &str) -> String {
    without_numbers(text.rsplit(": ").next().unwrap_or(text))
}

/// Controls, and the marks that end a line or turn its direction.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1 run`, `2 runs`.
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 && noun == "time" => "once".to_owned(),
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with("sh") => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// `a`, `a, b`, `a, b and 3 more`.
pub fn some_of(items: &[impl fmt::Display], most: usize) -> String {
    let shown = items.iter().take(most).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The one of `words` that is fewest edits away from `typed`.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    words.into_iter().min_by_key(|word| (strsim::osa_distance(typed, word), *word))
}

/// The same, if it is near enough to be what was meant.
pub fn near<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most_edits = (typed.len() / 3).clamp(1, 3);
    let as_long = words.into_iter().filter(|word| word.len().abs_diff(typed.len()) <= most_edits);
    nearest(typed, as_long).filter(|word| strsim::osa_distance(typed, word) <= most_edits)
}

/// `; did you mean …?` if one of `words` is near `typed`.
pub fn did_you_mean<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> String {
    near(typed, words).map(|word| format!("; did you mean `{word}`?")).unwrap_or_default()
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        Self::new(&raw)
    }
}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_keeps_the_cause() {
        let checks = r"[+]ping ok\n".repeat(100);
        assert_eq!(&*Text::quote(&format!("unhealthy: {checks}[-]rbac failed {checks}")), "unhealthy: [-]rbac failed");
        assert_eq!(&*Text::quote("it broke:\n\tno disk\ngoroutine 1 [running]:\nmain.f()"), "it broke: no disk");
        let quote = Text::quote(&format!("first {} last", "é ".repeat(1000)));
        assert!(quote.starts_with("first é") && quote.ends_with("é last") && quote.chars().count() == 403);
    }

    #[test]
    fn controls_are_spelled_out() {
        assert_eq!(&*Text::new("a\x1b[31m\nb\u{202e}é"), r"a\u{1b}[31m\nb\u{202e}é");
    }
}
