//! The secrets that the job is known to have. A CI service hides them in its own log, but not in what we save or post.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{LazyLock, PoisonError, RwLock};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

/// A shorter value, such as `true` or `admin`, is a word of many lines.
const SHORTEST: usize = 6;

/// Each spelling of each secret, the longest first. They are the whole process's, as its environment is.
static SPELLINGS: LazyLock<RwLock<Vec<String>>> = LazyLock::new(|| {
    let mut spellings = Vec::new();
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        // `PWD` and `TOKEN_FILE` hold paths.
        if value.len() >= SHORTEST && super::rules::names_a_secret(&name) && !Path::new(&*value).exists() {
            add_spellings(&mut spellings, &value);
        }
    }
    RwLock::new(spellings)
});

pub fn learn(secret: &str) {
    add_spellings(&mut SPELLINGS.write().unwrap_or_else(PoisonError::into_inner), secret);
}

pub fn hide(mut text: Cow<'_, str>) -> Cow<'_, str> {
    for spelling in SPELLINGS.read().unwrap_or_else(PoisonError::into_inner).iter() {
        if text.contains(spelling) {
            text = text.replace(spelling, "…").into();
        }
    }
    text
}

fn add_spellings(spellings: &mut Vec<String>, secret: &str) {
    for part in secret.lines().chain([secret]).map(str::trim).filter(|part| part.len() >= SHORTEST) {
        spellings.push(part.to_owned());
        spellings.push(form_urlencoded::byte_serialize(part.as_bytes()).collect());
        spellings.push(part.replace('\\', r"\\").replace('"', "\\\""));
        spellings.extend(in_base64(part.as_bytes()));
    }
    spellings.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    spellings.dedup();
}

/// Inside a longer text, such as `user:password`, it may begin at any place in a group of three bytes.
/// The letters that it shares with its neighbours are left out.
fn in_base64(secret: &[u8]) -> Vec<String> {
    let mut spellings = vec![STANDARD_NO_PAD.encode(secret)];
    for bytes_before in 0..3 {
        let bytes = [&[0, 0][..bytes_before], secret].concat();
        let own_letters = (bytes_before * 4).div_ceil(3)..bytes.len() * 4 / 3;
        spellings.push(STANDARD_NO_PAD.encode(&bytes)[own_letters].to_owned());
    }
    spellings
}
