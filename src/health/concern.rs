//! A trouble while it is being worked out.

use super::prospect::Prospect;
use crate::graph::Node;
use crate::object::{Key, is_custom};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Quote, QuoteKind, Standing, Trouble};

pub struct Concern {
    pub trouble: Trouble,
    /// When its change, or else its trouble, began.
    pub since: Instant,
    pub prospect: Prospect,
    /// The container whose log may say why.
    pub pod: Option<StuckPod>,
}

#[derive(Clone)]
pub struct StuckPod {
    pub namespace: Text,
    pub name: Text,
    pub container: Option<Text>,
    /// It ended by itself, so its own last words are the cause.
    pub has_last_words: bool,
}

impl Concern {
    /// It is broken, unless the caller finds otherwise.
    pub fn new(node: &Node, what: &str, since: Instant, prospect: Prospect) -> Self {
        let trouble = Trouble {
            id: node.id.clone(),
            standing: Standing::Broken,
            what: Text::new(what),
            is_failing: prospect != Prospect::Slow,
            look: describe(&node.key),
            source: node.located().map(|it| it.source()),
            ..Trouble::default()
        };
        Self { trouble, since, prospect, pod: None }
    }

    /// Adds what we found ourselves.
    pub fn saying(mut self, words: &str) -> Self {
        let source = self.trouble.source.clone();
        self.trouble.evidence.push(Quote { kind: QuoteKind::Status, text: Text::quote(words), count: 1, source });
        self
    }
}

pub fn describe(key: &Key) -> Option<Text> {
    let group = if is_custom(&key.group) { format!(".{}", key.group) } else { String::new() };
    command("kubectl", &key.namespace, &["describe", &format!("{}{group}/{}", key.kind, key.name)])
}

/// None if a name is none that Kubernetes allows, so that whatever a run holds, the command is safe to paste.
pub fn command(program: &str, namespace: &str, words: &[&str]) -> Option<Text> {
    let is_plain = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || "-./:".contains(c));
    let place = if namespace.is_empty() { String::new() } else { format!(" -n {namespace}") };
    words.iter().chain([&namespace]).all(is_plain).then(|| format!("{program}{place} {}", words.join(" ")).into())
}
