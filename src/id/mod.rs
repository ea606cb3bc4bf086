//! The ids of milestones and activities, and globs over them.

mod activity;
mod generated;
mod scope;

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

pub use activity::{ActivityId, ActivityKind};
pub use scope::Scope;

use crate::text::{Text, shorten};

/// A milestone's id. Policy, findings and accepted changes name activities by it too.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Id(Text);

/// Above any Kubernetes name, and below the 1024 bytes that YAML allows a key.
const LONGEST_BYTES: usize = 480;

impl Id {
    pub fn new(id: &str) -> Self {
        Self::of(Text::id(id))
    }

    /// For what `Text::id` has redacted already, which is slow.
    pub fn of(id: Text) -> Self {
        match id.len() {
            ..=LONGEST_BYTES => Self(id),
            _ => Self(Text::id(&shorten(&id, LONGEST_BYTES / 4 - 1))),
        }
    }

    pub fn is_pattern(&self) -> bool {
        self.contains('*')
    }

    /// The second thing in a run with one name or pattern is `NAME#2`.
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

    /// Whether the two may be names, or patterns, of one thing.
    pub fn is_alike(&self, other: &Self) -> bool {
        self == other || (self.shape().is_some() && self.shape() == other.shape())
    }

    /// All but its last part: `crd:cilium.io` of `crd:cilium.io/v2`.
    pub fn stem(&self) -> Option<&str> {
        Some(self.rsplit_once('/')?.0)
    }
}

impl From<String> for Id {
    fn from(id: String) -> Self {
        Self::new(&id)
    }
}

impl Deref for Id {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Id {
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

#[test]
fn a_kind_is_not_taken_for_the_name_of_a_secret() {
    assert_eq!(&*Id::new("secret:shop/db"), "secret:shop/db");
}
