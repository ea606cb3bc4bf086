//! A trouble while it is being worked out, and how long it is worth waiting for.

use crate::graph::Node;
use crate::object::{Key, is_custom};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Quote, QuoteKind, Standing, Trouble};

/// What reports an error may recover, as when its Secret arrives, so it gets about this long after the last progress.
const PATIENCE: Elapsed = Elapsed::seconds(30);
/// The kubelet and the controllers pause between their tries. An error counts as lasting if a try fails this late,
const LATE_TRY: Elapsed = Elapsed::seconds(25);
/// or else after this long. A crash gets as long, since its database may be on its way.
const LONG_PATIENCE: Elapsed = Elapsed::seconds(45);
/// What only another change can mend gets just the time for the rest of the deploy to arrive.
const SHORT_PATIENCE: Elapsed = Elapsed::seconds(8);

pub struct Concern {
    pub trouble: Trouble,
    /// When its change, or else its trouble, began.
    pub since: Instant,
    pub prospect: Prospect,
    /// The container whose log may say why.
    pub pod: Option<StuckPod>,
}

/// Whether time may mend it. Each error has the moment at which it began.
#[derive(Clone, Copy, PartialEq)]
pub enum Prospect {
    /// It reports no error, and may only be slow.
    Slow,
    /// Nothing is waited for: it has given up, or what went wrong is over.
    Settled,
    Certain(Instant),
    Error(Instant),
    Retried {
        since: Instant,
        last_try: Instant,
    },
    /// `last_start` is that of its last life, and is None while it runs again.
    Crash {
        since: Instant,
        last_start: Option<Instant>,
    },
}

#[derive(Clone)]
pub struct StuckPod {
    pub namespace: Text,
    pub name: Text,
    pub container: Option<Text>,
    /// It ended by itself, so its own last words are the cause.
    pub has_last_words: bool,
}

impl Prospect {
    pub fn hopeless_at(self, last_progress: Instant) -> Option<Instant> {
        let from = |since: Instant| since.max(last_progress);
        match self {
            Self::Slow | Self::Settled => None,
            Self::Certain(since) => Some(from(since) + SHORT_PATIENCE),
            Self::Error(since) => Some(from(since) + PATIENCE),
            Self::Retried { since, last_try } if last_try >= from(since) + LATE_TRY => Some(last_try),
            Self::Retried { since, .. } => Some(from(since) + LONG_PATIENCE),
            // A container that is backing off gets one more start after the last progress.
            Self::Crash { since, last_start } => {
                (last_start >= Some(last_progress)).then(|| from(since) + LONG_PATIENCE)
            }
        }
    }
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
