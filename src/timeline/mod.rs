//! A run's timeline: the data alone. `extract` makes one.
//!
//! Its fields are saved as JSON and in baselines under these names, so they are only ever added to.

mod activity;
mod assessment;
mod evidence;
mod problem;
pub mod saved;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

pub use activity::Activity;
pub use assessment::{Assessment, Changed, Outlook, Pending, Remark, Standing, Trouble};
pub use evidence::{Bystander, FailedProgram, Quote, QuoteKind, Reason, Stuck, Unfinished};
pub use problem::{Chain, Failed, Failure, Problem, ProcessFailure};
pub use saved::{FORMAT, SCHEMA};
pub use tree::{Stretch, Tree};

use crate::digest::Digest;
use crate::id::{ActivityId, Glob, Id, Scope};
pub use crate::object::Cause;
use crate::scenario::Version;
use crate::text::{Text, without_numbers};
use crate::time::{Elapsed, Instant, extent};

/// The label that says which changes are intended.
pub const ACCEPT: &str = "accept";

/// What happened in one run, and when. Every time is an offset from its first milestone, or else its first activity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub name: Text,
    /// When the offset was zero, if the logs tell the year.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Instant>,
    #[serde(default)]
    pub labels: BTreeMap<Text, Text>,
    /// In time order.
    #[serde(default)]
    pub milestones: Vec<Milestone>,
    /// In the order of their starts.
    #[serde(default)]
    pub activities: Vec<Activity>,
    /// What says when the deploy began. None if it is all that the run has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<WindowSource>,
    #[serde(default, skip_serializing_if = "Scope::is_everything")]
    pub scope: Scope,
    /// The activities and milestones that are there and have no time, mostly since the deploy left them alone.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub untimed: BTreeSet<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bystanders: Vec<Bystander>,
    /// The kinds of object, and of log with activities, that the run has.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub seen_in: BTreeSet<Text>,
    #[serde(default)]
    pub components: BTreeMap<Text, Component>,
    #[serde(default)]
    pub symptoms: Vec<Symptom>,
    /// The revision of each milestone's rule.
    #[serde(default)]
    pub rules: BTreeMap<Text, Text>,
    /// Files that could not be read in full.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    /// Files with an object that could not be parsed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_objects: Vec<Unread>,
    /// The kinds of object that its recording had no right to watch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbidden: Vec<Text>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_programs: Vec<FailedProgram>,
    /// The API groups and the kinds that the cluster could not serve, before the deploy and after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unserved: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub assessment: Assessment,
    #[serde(skip)]
    pub outlook: Outlook,
    /// What `health` makes of the rest. Empty for a healthy run.
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WindowSource {
    Flags,
    Recording,
    Console,
    LastBurst,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    pub id: Id,
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_seconds: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub path: Text,
    pub line: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<Text>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Component {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Text>,
    #[serde(rename = "first_s")]
    pub first: Elapsed,
    #[serde(rename = "last_s")]
    pub last: Elapsed,
    pub nodes: usize,
    /// Its log begins after it started.
    #[serde(skip_serializing_if = "is_default")]
    pub cut_off: bool,
    /// Whether it began with no data, if the log says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fresh: Option<bool>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<Text, Text>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restarts: Vec<Restart>,
    /// The error that a node's last process ended on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Fatal>,
    /// The start of each node that never got ready, though another did.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never_ready: Vec<Start>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_step: Option<ClockStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Stuck>,
    /// How long its last process that died had run.
    #[serde(rename = "life_s", skip_serializing_if = "Option::is_none")]
    pub life: Option<Elapsed>,
    /// What it logged before it died, or while it was stuck.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// The clock was set while the deploy ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockStep {
    /// Negative if it jumped ahead.
    #[serde(rename = "back_s")]
    pub back: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The milestones and activities whose times cannot be trusted.
    pub spoils: BTreeSet<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restart {
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// What the process before it ended on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fatal: Option<Fatal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fatal {
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub quote: Text,
    /// A baseline quotes no line, and keeps this in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// The symptoms of one kind between two milestones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symptom {
    pub name: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub component: Option<Text>,
    /// Of the first.
    #[serde(rename = "offset_s")]
    pub offset: Elapsed,
    pub count: u32,
    #[serde(rename = "worst_s", default, skip_serializing_if = "Option::is_none")]
    pub worst: Option<Elapsed>,
    /// Of the worst, or else of the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unread {
    pub path: Text,
    pub cause: Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortfall {
    Failed,
    NotReadInFull,
    ClockStepped,
}

impl Timeline {
    /// Whether it shows any part of a deploy. An installer may fail before its first step.
    pub fn shows_a_deploy(&self) -> bool {
        !self.milestones.is_empty()
            || !self.activities.is_empty()
            || self.is_upgrade()
            || self.assessment != Assessment::default()
    }

    /// Whether it has nothing to judge.
    pub fn is_empty(&self) -> bool {
        !self.shows_a_deploy() && self.failed_programs.is_empty()
    }

    /// Whether the cluster, or the infrastructure, is older than the deploy.
    pub fn is_upgrade(&self) -> bool {
        self.untimed.iter().any(|id| self.window.is_some() || id.starts_with("infra:"))
    }

    /// Whether it tells when each of its activities ran, and not just how long.
    pub fn has_every_start(&self) -> bool {
        self.activities.iter().all(|it| !it.has_no_stamps)
    }

    /// Whether the deploy did not touch one of these.
    pub fn leaves_alone(&self, ids: &[&ActivityId]) -> bool {
        ids.iter().any(|id| self.untimed.contains(&***id))
    }

    /// The files that were not read in full, for whatever cause.
    pub fn unread_files(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter().chain(&self.broken_objects)
    }

    pub fn is_read_in_full(&self) -> bool {
        self.unread_files().next().is_none()
    }

    /// Why its length is not that of a whole deploy, if it is not.
    pub fn shortfall(&self) -> Option<Shortfall> {
        if self.has_failed() {
            Some(Shortfall::Failed)
        } else if !self.is_read_in_full() {
            Some(Shortfall::NotReadInFull)
        } else {
            self.clock_step().map(|_| Shortfall::ClockStepped)
        }
    }

    /// The globs of its label `accept`: its changes to those ids are intended.
    pub fn accepts(&self) -> Vec<Glob> {
        let globs = self.labels.get(ACCEPT).into_iter().flat_map(|globs| globs.split(','));
        globs.map(str::trim).filter(|glob| !glob.is_empty()).map(Glob::new).collect()
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.problems.first(), Some(Problem::Failed(_)))
    }

    /// With the component whose log shows it.
    pub fn clock_step(&self) -> Option<(&Text, &ClockStep)> {
        self.components.iter().find_map(|(name, it)| Some((name, it.clock_step.as_ref()?)))
    }

    /// Whether it has that kind of log or object, even if no activity came of it.
    pub fn has_source(&self, name: &str) -> bool {
        self.seen_in.contains(name) || self.components.contains_key(name)
    }

    /// The symptoms of each kind as one, with the offset of the first and the place of the worst.
    pub fn symptom_totals(&self) -> Vec<Symptom> {
        let mut totals: Vec<Symptom> = Vec::new();
        for symptom in &self.symptoms {
            let Some(total) =
                totals.iter_mut().find(|it| (&it.name, &it.component) == (&symptom.name, &symptom.component))
            else {
                totals.push(symptom.clone());
                continue;
            };
            total.count = total.count.saturating_add(symptom.count);
            if symptom.worst > total.worst {
                (total.worst, total.source) = (symptom.worst, symptom.source.clone());
            }
        }
        totals
    }

    /// The first start and the last end of its milestones and activities.
    pub fn extent(&self) -> (Elapsed, Elapsed) {
        let activities = self.activities.iter().map(|it| (it.start, it.end.unwrap_or(it.start)));
        extent(self.milestones.iter().map(|it| (it.offset, it.offset)).chain(activities)).unwrap_or_default()
    }

    /// Of its milestones, and then of its activities.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.milestones.iter().map(|it| &it.id).chain(self.activities.iter().map(|it| &*it.id))
    }

    pub fn milestone(&self, id: &str) -> Option<&Milestone> {
        self.milestones.iter().find(|milestone| &*milestone.id == id)
    }

    pub fn offset(&self, id: &str) -> Option<Elapsed> {
        self.milestone(id).map(|milestone| milestone.offset)
    }
}

impl Unread {
    /// It is the file that `collect` or `record` leaves to say what it could not save.
    pub fn is_a_mark(&self) -> bool {
        ["collect", "record", "recording"].iter().any(|name| self.path.ends_with(&format!("{name}.incomplete")))
    }
}

impl Component {
    pub fn parsed_version(&self) -> Option<Version> {
        self.version.as_ref()?.parse().ok()
    }

    pub fn last_fatal(&self) -> Option<&Fatal> {
        self.exit.as_ref().or(self.restarts.iter().rev().find_map(|restart| restart.fatal.as_ref()))
    }
}

impl Fatal {
    /// The same for lines that differ only in numbers and addresses. None in a baseline of format 1.
    pub fn fingerprint(&self) -> Option<Text> {
        let mut digest = Digest::default();
        digest.add(&without_numbers(&self.quote));
        if self.quote.is_empty() { self.fingerprint.clone() } else { Some(digest.to_string().into()) }
    }

    /// With no word of the log.
    pub fn bare(&self) -> Self {
        Self { offset: self.offset, quote: Text::default(), fingerprint: self.fingerprint(), source: None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.path),
            line => write!(f, "{}:{line}", self.path),
        }
    }
}

/// Such a field is not saved.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
