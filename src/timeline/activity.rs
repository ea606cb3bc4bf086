//! Something in a run with a start and an end of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cause, Reason, Source, Unfinished, is_default};
use crate::id::{ActivityId, ActivityKind};
use crate::text::Text;
use crate::time::Elapsed;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub id: ActivityId,
    #[serde(rename = "start_s")]
    pub start: Elapsed,
    /// None if it never ended.
    #[serde(rename = "end_s")]
    pub end: Option<Elapsed>,
    /// It has not ended, but its containers had only just started when the objects were saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub just_started: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Box<Unfinished>>,
    /// It ended, but not well.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed: bool,
    /// It is not ready, and nothing waits for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_idle: bool,
    /// It changed something that was there before. It is not compared with an install.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_upgrade: bool,
    /// It is a release that went back to an earlier revision.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_rollback: bool,
    /// It is a Job that Helm runs for some of its commands, and not for others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hook: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_seconds: bool,
    /// Only its length is known. Its start is the earliest that it can be, and no report shows that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_no_stamps: bool,
    #[serde(default)]
    pub parent: Option<ActivityId>,
    #[serde(default)]
    pub facts: BTreeMap<Text, Text>,
    /// What a workload's time went to. They add up to its duration.
    #[serde(rename = "causes_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub causes: BTreeMap<Cause, Elapsed>,
    /// A workload is found to be ready only when its probe next runs.
    #[serde(rename = "probe_period_s", default, skip_serializing_if = "Option::is_none")]
    pub probe_period: Option<Elapsed>,
    /// Of a workload's containers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restarts: u32,
    /// The kind of log or object that gave its times.
    #[serde(default)]
    pub seen_in: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// What other kinds of log or object say, for a baseline that has only those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_times: Vec<Times>,
    /// How long an image's pull took on each node.
    #[serde(rename = "by_node_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub by_node: BTreeMap<Text, Elapsed>,
    /// What its Events say that it waited for. Empty unless it ended well.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
}

/// When an activity ran, according to one kind of log or object. It ended well.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    pub seen_in: Text,
    #[serde(rename = "start_s")]
    pub start: Elapsed,
    #[serde(rename = "end_s")]
    pub end: Elapsed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_seconds: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_upgrade: bool,
    #[serde(rename = "causes_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub causes: BTreeMap<Cause, Elapsed>,
}

impl Activity {
    pub fn kind(&self) -> ActivityKind {
        self.id.kind()
    }

    /// None unless it ended well.
    pub fn interval(&self) -> Option<(Elapsed, Elapsed)> {
        if self.failed { None } else { Some((self.start, self.end?)) }
    }

    /// None unless it ended well.
    pub fn times(&self) -> Option<Times> {
        let (start, end) = self.interval()?;
        let (seen_in, causes) = (self.seen_in.clone(), self.causes.clone());
        Some(Times { seen_in, start, end, whole_seconds: self.whole_seconds, is_upgrade: self.is_upgrade, causes })
    }

    /// Its status shows an error, and not just a wait.
    pub fn is_failing(&self) -> bool {
        self.unfinished.as_ref().is_some_and(|it| it.is_failing)
    }

    /// Whether a log, and not an object, tells of this release.
    pub fn is_from_a_log(&self) -> bool {
        !["helm-secrets", "flux", "argo-cd", "workloads"].contains(&&*self.seen_in)
    }

    pub fn duration(&self) -> Option<Elapsed> {
        Some(self.end? - self.start)
    }
}
