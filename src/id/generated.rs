//! The words of a name that a program makes anew for each deploy: hashes, numbers of builds, versions and refs.

use super::Id;

/// A number after one of these counts builds or pull requests. Any other number, such as a shard's, was chosen.
const COUNTERS: [&str; 11] =
    ["pr", "mr", "pull", "build", "run", "ci", "review", "preview", "pipeline", "rev", "revision"];
/// The letters of `metadata.generateName` (apimachinery, pkg/util/rand).
const KUBERNETES_RANDOM: &str = "bcdfghjklmnpqrstvwxz2456789";

/// Letters and digits, with the marks that come before them.
#[derive(Clone, Copy)]
struct Word<'a> {
    marks: &'a str,
    text: &'a str,
}

impl Id {
    /// The id with `*` for each word that looks generated, if it has one: `gateway-1f3a9c2e` is `gateway-*`.
    pub fn pattern(&self) -> Option<Self> {
        let words = words(self);
        let mut is_generated: Vec<bool> = Vec::with_capacity(words.len());
        while is_generated.len() < words.len() {
            let at = is_generated.len();
            let (count, generated) =
                next_part(&words[at..], at.checked_sub(1).map(|before| (words[before], is_generated[before])));
            is_generated.resize(at + count, generated);
        }
        let pattern = with_stars(&words, |place| is_generated[place]);
        pattern.contains('*').then(|| Self::new(&pattern))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(self).into_iter().map(|word| word.text)
    }

    /// The id with `*` for each number, and for each word that `varies`.
    pub fn with_stars(&self, varies: impl Fn(&str) -> bool) -> Self {
        let words = words(self);
        Self::new(&with_stars(&words, |place| is_number(words[place].text) || varies(words[place].text)))
    }
}

fn words(mut name: &str) -> Vec<Word<'_>> {
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '*';
    let mut words = Vec::new();
    while !name.is_empty() {
        let (marks, rest) = name.split_at(name.find(is_in_a_word).unwrap_or(name.len()));
        let (text, rest) = rest.split_at(rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()));
        words.push(Word { marks, text });
        name = rest;
    }
    words
}

/// Words in a row that a dash or a dot joins get one star, since a version or a hash may have any number of them.
fn with_stars(words: &[Word], is_generated: impl Fn(usize) -> bool) -> String {
    let mut pattern = String::new();
    for (place, word) in words.iter().enumerate() {
        if word.text != "*" && (word.text.is_empty() || !is_generated(place)) {
            pattern.extend([word.marks, word.text]);
        } else if !((pattern.ends_with('*') && is_a_joint(word.marks)) || pattern.ends_with("@*")) {
            pattern.extend([word.marks, "*"]);
        }
    }
    pattern
}

fn is_a_joint(marks: &str) -> bool {
    matches!(marks, "-" | "." | "_" | "+")
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_hex(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// How many of the `words` belong together, and whether they are generated. `before` is the word before, with the same answer.
fn next_part(words: &[Word], before: Option<(Word, bool)>) -> (usize, bool) {
    let first = words[0];
    // An action's ref, or an image's digest.
    if first.marks == "@" {
        return (
            1 + words[1..].iter().take_while(|it| is_a_joint(it.marks) || matches!(it.marks, "/" | ":")).count(),
            true,
        );
    }
    if let Some(count) = version(words) {
        // After a slash it is the version of an API, and another of those is another API.
        return (count, first.marks != "/");
    }
    let is_a_counter = |word: &str| COUNTERS.iter().any(|counter| counter.eq_ignore_ascii_case(word));
    let letters = first.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_counted = match before {
        Some((word, _)) if is_number(first.text) => {
            is_a_counter(word.text) && matches!(first.marks, "-" | "_" | " " | " #")
        }
        _ => letters != first.text && is_a_counter(letters),
    };
    // The short groups of a UUID are known by what they follow.
    let goes_on = first.marks == "-"
        && before.is_some_and(|(_, generated)| generated)
        && first.text.len() == 4
        && is_hex(first.text);
    (1, is_counted || goes_on || is_a_hash(first))
}

/// The number of words in `v2`, `1.4`, `1-4-0` or `v1.4.0-rc1`.
fn version(words: &[Word]) -> Option<usize> {
    let has_a_v = words[0].text.strip_prefix('v').is_some_and(is_number);
    let numbers = 1 + words[1..].iter().take_while(|it| is_a_joint(it.marks) && is_number(it.text)).count();
    let is_a_version =
        has_a_v || (is_number(words[0].text) && (numbers > 2 || (numbers == 2 && words[1].marks == ".")));
    let is_a_stage = |it: &&Word| {
        let letters = it.text.trim_end_matches(|c: char| c.is_ascii_digit());
        is_a_joint(it.marks) && matches!(letters, "" | "rc" | "alpha" | "beta" | "dev") && !it.text.is_empty()
    };
    is_a_version.then(|| numbers + words[numbers..].iter().take_while(is_a_stage).count())
}

fn is_a_hash(Word { marks, text }: Word) -> bool {
    let changes = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    let is_an_api_version = text.starts_with('v') && (text.contains("alpha") || text.contains("beta"));
    let is_in_hex = match changes {
        1 => is_hex(text) && text.len() >= if is_number(text) { 6 } else { 8 },
        _ => is_hex(text),
    };
    let is_random = marks == "-" && text.chars().all(|c| KUBERNETES_RANDOM.contains(c));
    text.len() >= 5 && (is_in_hex || is_random || (changes >= 3 && !is_an_api_version))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(id: &str) -> Option<String> {
        Id::new(id).pattern().map(|pattern| pattern.to_string())
    }

    #[test]
    fn generated_words_become_stars() {
        let uuid = "123e4567-e89b-12d3-a456-426614174000";
        for suffix in
            ["1f3a9c2e", "12345678", "abcdefab", "x7k2p", "zxcvb", "a8zq1", uuid, "1-4-0", "v2", "1.4.0-rc1", "pr12"]
        {
            assert_eq!(pattern(&format!("service:a/gateway-{suffix}")).unwrap(), "service:a/gateway-*");
        }
        assert_eq!(pattern("release:pr-1250/web").unwrap(), "release:pr-*/web");
        assert_eq!(pattern("stage:Run actions/checkout@releases/v5#2").unwrap(), "stage:Run actions/checkout@*#2");
        assert_eq!(pattern("task:Join ip-10-0-3-17 to the cluster").unwrap(), "task:Join ip-* to the cluster");
    }

    #[test]
    fn chosen_names_stay() {
        for id in [
            "crd:k14s.io/v1alpha1",
            "crd:cilium.io/v2",
            "crd:pxc.percona.com/v1-10-0",
            "service:a/oauth2-proxy",
            "service:a/db-1",
            "workload:a/shard-10001",
            "task:step 12 of run#2",
        ] {
            assert_eq!(pattern(id), None, "{id}");
        }
    }
}
