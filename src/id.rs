//! The ids of milestones and activities, globs over them, and the pattern behind a generated name.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::text::{Text, shorten};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct MilestoneId(Text);

/// Policy, findings and accepted changes name activities and milestones alike, so the two share their ids.
pub type ActivityId = MilestoneId;

/// Above any Kubernetes name, and below the 1024 bytes that YAML allows a key.
const LONGEST_BYTES: usize = 480;

impl MilestoneId {
    pub fn new(id: &str) -> Self {
        let id = Text::id(id);
        match id.len() {
            ..=LONGEST_BYTES => Self(id),
            _ => Self(Text::id(&shorten(&id, LONGEST_BYTES / 4 - 1))),
        }
    }

    /// The id with `*` for each word that looks generated, if it has one: `gateway-1f3a9c2e` is `gateway-*`.
    pub fn pattern(&self) -> Option<Self> {
        let mut pattern = String::new();
        for piece in self.split_inclusive(is_break) {
            let word = piece.trim_end_matches(is_break);
            // The short groups of a UUID are known by what they follow.
            let continues = pattern.ends_with("*-") && word.len() == 4 && is_hex(word);
            let suffix = pattern.ends_with('-');
            pattern += if continues || is_generated(word, suffix) { "*" } else { word };
            pattern += &piece[word.len()..];
        }
        pattern.contains('*').then(|| Self::new(&pattern))
    }

    /// What these names share at their start and end, in whole words, with `*` between: `service:pr-*/web`.
    pub fn pattern_of<'a>(names: impl Iterator<Item = &'a Self>) -> Self {
        let names: Vec<Vec<&str>> = names.map(|name| words_and_breaks(name)).collect();
        let shortest = names.iter().map(Vec::len).min().unwrap_or(0);
        let Some(first) = names.first() else { return Self::new("*") };
        let start = (0..shortest).take_while(|at| names.iter().all(|name| name[*at] == first[*at])).count();
        let is_shared = |back: &usize| names.iter().all(|name| name[name.len() - back] == first[first.len() - back]);
        let end = (1..=shortest - start).take_while(is_shared).count();
        Self::new(&format!("{}*{}", first[..start].concat(), first[first.len() - end..].concat()))
    }

    pub fn is_pattern(&self) -> bool {
        self.contains('*')
    }

    /// The second milestone of a run with one pattern is `PATTERN#2`.
    pub fn numbered(&self, number: usize) -> Self {
        if number == 1 { self.clone() } else { Self::new(&format!("{self}#{number}")) }
    }

    fn unnumbered(&self) -> &str {
        match self.rsplit_once('#') {
            Some((pattern, _)) if pattern.contains('*') => pattern,
            _ => self,
        }
    }

    /// Matches the names that a pattern stands for.
    pub fn as_glob(&self) -> Glob {
        Glob::new(self.unnumbered())
    }

    /// What the generated names of one kind share, whether this is one of them or their pattern.
    pub fn shape(&self) -> Option<Self> {
        Self::new(self.unnumbered()).pattern()
    }

    /// Whether this name, or pattern, is of the milestone that `other` stands for.
    pub fn is_alike(&self, other: &Self) -> bool {
        self == other || (other.is_pattern() && self.shape() == other.shape())
    }

    /// All but its last part: `crd:cilium.io` of `crd:cilium.io/v2`.
    pub fn stem(&self) -> Option<&str> {
        Some(self.rsplit_once('/')?.0)
    }
}

fn is_break(c: char) -> bool {
    matches!(c, ':' | '/' | '-' | '.')
}

fn words_and_breaks(name: &str) -> Vec<&str> {
    let pieces = name.split_inclusive(is_break).flat_map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(is_break).len());
        [word, mark]
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

fn is_hex(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_generated(word: &str, suffix: bool) -> bool {
    /// The letters of `metadata.generateName` (apimachinery, pkg/util/rand).
    const KUBERNETES_RANDOM: &str = "bcdfghjklmnpqrstvwxz2456789";
    let kinds = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    let api_version = word.starts_with('v') && (word.contains("alpha") || word.contains("beta"));
    let hash = is_hex(word) && (word.len() >= 8 || word.contains(|c: char| c.is_ascii_digit()));
    let random = suffix && word.chars().all(|c| KUBERNETES_RANDOM.contains(c));
    word.len() >= 5 && (hash || random || (kinds >= 3 && !api_version))
}

impl From<String> for MilestoneId {
    fn from(id: String) -> Self {
        Self::new(&id)
    }
}

impl Deref for MilestoneId {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for MilestoneId {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for MilestoneId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `*` stands for any text and `?` for one character.
#[derive(Clone, Debug)]
pub struct Glob {
    text: Text,
    matcher: WildMatch,
}

impl Glob {
    pub fn new(text: &str) -> Self {
        Self { text: Text::id(text), matcher: WildMatch::new(text) }
    }

    pub fn matches(&self, id: &str) -> bool {
        self.matcher.matches(id)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_exact(&self) -> bool {
        !self.text.contains(['*', '?'])
    }

    /// The text before its first wildcard.
    pub fn prefix(&self) -> &str {
        self.text.split(['*', '?']).next().unwrap_or_default()
    }

    /// Of two globs that match an id, the one that spells more of it wins.
    pub fn spelled(&self) -> usize {
        self.text.chars().filter(|c| !matches!(c, '*' | '?')).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(id: &str) -> Option<String> {
        MilestoneId::new(id).pattern().map(|pattern| pattern.to_string())
    }

    #[test]
    fn generated_words_become_stars() {
        for suffix in ["1f3a9c2e", "12345678", "abcdefab", "x7k2p", "zxcvb", "a8zq1"] {
            assert_eq!(pattern(&format!("service:a/gateway-{suffix}")).unwrap(), "service:a/gateway-*");
        }
        assert_eq!(pattern("service:ci-482913/web").unwrap(), "service:ci-*/web");
        assert_eq!(pattern("service:a/b-123e4567-e89b-12d3-a456-426614174000").unwrap(), "service:a/b-*-*-*-*-*");
    }

    #[test]
    fn a_pattern_keeps_the_whole_words_that_names_share() {
        let of = |names: [&str; 2]| MilestoneId::pattern_of(names.map(MilestoneId::new).iter()).to_string();
        assert_eq!(of(["service:pr-1201/web", "service:pr-1202/web"]), "service:pr-*/web");
        assert_eq!(of(["service:otter/db", "service:red-panda/db"]), "service:*/db");
        assert_eq!(of(["a-b", "a-b-b"]), "a-b*");
    }

    #[test]
    fn chosen_names_stay() {
        for id in ["crd:k14s.io/v1alpha1", "crd:pxc.percona.com/v1-10-0", "service:a/oauth2-proxy", "service:a/db-1"] {
            assert_eq!(pattern(id), None, "{id}");
        }
    }
}
