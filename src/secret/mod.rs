//! Takes passwords, keys, tokens and signatures out of text. `Text` calls this for all that comes from outside.
//!
//! `rules` says what marks a secret, and `value` finds where that secret ends. `known` has the job's own secrets, which
//! need no mark, and `lines` follows a mark from one line to the next.

mod known;
mod lines;
mod rules;
#[cfg(test)]
mod tests;
mod value;

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

pub use lines::Redactor;
use rules::{ARGUMENTS, Rule, SECRETS, WEBHOOK_WORDS};

/// For any text, even an id, so it leaves names, hashes and digests alone.
pub fn redact(text: &str) -> Cow<'_, str> {
    static WEBHOOK: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(WEBHOOK_WORDS).expect("the words are few"));
    // Most texts are names, versions and paths, in which only a well-known token or a webhook's path can hide.
    let is_a_name = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-./+".contains(&byte));
    if is_a_name && !rules::may_hold_a_token(text) && !WEBHOOK.is_match(text) {
        return text.into();
    }
    apply(&SECRETS, text.into())
}

/// For a line of a log or a command, in which any argument or long word may be a secret too.
pub fn redact_line(text: &str) -> Cow<'_, str> {
    let text = known::hide(text.into());
    // A resource's address is its id, however much it looks like a secret or the name of one.
    let (address, rest) = text.split_at(rules::terraform_address(&text));
    let redacted = apply(&ARGUMENTS, redact(rest));
    if redacted == rest { text } else { format!("{address}{redacted}").into() }
}

fn apply<'a>(rules: &[Rule], mut text: Cow<'a, str>) -> Cow<'a, str> {
    let lower_case = text.to_ascii_lowercase();
    for rule in rules {
        if rule.may_match(&text, &lower_case)
            && let Some(redacted) = rule.apply(&text)
        {
            text = redacted.into();
        }
    }
    text
}
