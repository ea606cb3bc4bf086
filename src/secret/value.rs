//! Finds where a value ends, as JSON, Go, YAML or a shell would print it.

/// The length of the value that `text` begins with: a quoted string, something in brackets, or a word.
/// One that is never closed goes on to the end.
pub fn length(text: &str) -> usize {
    if let Some(quote) = opening_quote(text) {
        return quoted(text, quote);
    }
    if text.starts_with(['{', '[']) {
        return bracketed(text);
    }
    // A word inside a string ends with that string.
    let end = text.find(|c: char| c.is_whitespace() || c == '"').unwrap_or(text.len());
    text[..end].trim_end_matches('\\').len()
}

/// `"` or `'`, with the backslashes before it. JSON inside JSON has one more level of those.
pub fn opening_quote(text: &str) -> Option<&str> {
    let backslashes = text.len() - text.trim_start_matches('\\').len();
    text[backslashes..].starts_with(['"', '\'']).then(|| &text[..=backslashes])
}

fn quoted(text: &str, quote: &str) -> usize {
    let (bytes, mark) = (text.as_bytes(), quote.as_bytes()[quote.len() - 1]);
    let mut backslashes = 0;
    for (at, byte) in bytes.iter().enumerate().skip(quote.len()) {
        // At this level, a backslash of the value itself is written as twice the quote's length.
        if *byte == mark && backslashes % (2 * quote.len()) == quote.len() - 1 {
            return at + 1;
        }
        backslashes = if *byte == b'\\' { backslashes + 1 } else { 0 };
    }
    text.len()
}

fn bracketed(text: &str) -> usize {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0_usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return at + 1,
            b'}' | b']' => depth -= 1,
            b'"' => {
                let start = text[..at].trim_end_matches('\\').len();
                at = start + quoted(&text[start..], &text[start..=at]) - 1;
            }
            _ => {}
        }
        at += 1;
    }
    text.len()
}
