//! What `health` makes of a run's objects.

use serde::{Deserialize, Serialize};

use super::{Cause, Quote, Source, is_default};
use crate::id::ActivityId;
use crate::object::Difference;
use crate::text::Text;
use crate::time::{Elapsed, Instant};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assessment {
    /// In the order of their ids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub troubles: Vec<Trouble>,
    /// What the deploy changed, and has no status that we can read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unjudged: Vec<ActivityId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Changed>,
    /// The globs of the scope that name nothing in the run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmatched_scope: Vec<Text>,
}

/// Something of this deploy that is not well.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trouble {
    pub id: ActivityId,
    pub standing: Standing,
    /// What follows its name in a sentence, as in `never got ready`.
    pub what: Text,
    /// It reports an error, and does not just wait.
    #[serde(skip_serializing_if = "is_default")]
    pub is_failing: bool,
    /// What a workload's pod had got as far as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    #[serde(rename = "start_s")]
    pub start: Elapsed,
    /// What it lies in, the outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<ActivityId>,
    /// The other things that it needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waits_for: Vec<ActivityId>,
    /// The cause first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
    /// What the deploy changed in it. What bears on the cause comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<Difference>,
    /// What came of it, each as a sentence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Text>,
    /// A command that shows more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Text>,
    /// If its standing is a guess: the row of a scenario that would settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// The graver is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// Its containers run, and have had no time to get ready.
    Starting,
    /// The run does not show its end, and has no need to: a console is saved while its last step runs.
    #[default]
    Open,
    /// It has not ended, and nothing says that it will not.
    Working,
    /// Only its words suggest that it is not well.
    Guessed,
    Broken,
}

/// Something that happened and fails nothing, such as a setback that healed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub id: ActivityId,
    /// What follows its name in a sentence.
    pub what: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    pub id: ActivityId,
    pub differences: Vec<Difference>,
}

/// What a recording that is still going on has to wait for. It is not saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub pending: Vec<Pending>,
    /// When the deploy's newest pod got ready.
    pub newest_ready: Option<Instant>,
    /// Until then a liveness probe that is failing may yet kill its container.
    pub unsteady_until: Option<Instant>,
    /// Until then an operator may yet give a new resource its first status.
    pub unspoken_until: Option<Instant>,
}

/// Something that may yet get well.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending {
    pub id: ActivityId,
    pub since: Instant,
    /// From when on it is no use waiting, if nothing else happens. None if it may only be slow.
    pub hopeless_at: Option<Instant>,
}

impl Assessment {
    pub fn trouble(&self, id: &ActivityId) -> Option<&Trouble> {
        self.troubles.binary_search_by(|it| it.id.cmp(id)).ok().map(|place| &self.troubles[place])
    }
}
