//! The fields of a timeline as JSON and baselines have them. They are promised, so they are only ever added to.
//!
//! Each type here stands for one that is computed with. The compiler refuses a change to that one until it is
//! settled here too.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Activity, Bystander, Cause, ClockStep, Component, FailedProgram, Fatal, Milestone, Problem, Quote, QuoteKind,
    Reason, Restart, Source, Start, Stuck, Symptom, Timeline, Times, Unfinished, Unread, WindowSource,
};
use crate::id::{ActivityId, Id, Scope};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

macro_rules! saved_as {
    ($($own:ident: $saved:ident,)*) => {$(
        impl Serialize for $own {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $saved::serialize(self, serializer)
            }
        }
        impl<'de> Deserialize<'de> for $own {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $saved::deserialize(deserializer)
            }
        }
    )*};
}

saved_as! {
    Timeline: SavedTimeline,
    Milestone: SavedMilestone,
    Source: SavedSource,
    Component: SavedComponent,
    Start: SavedStart,
    ClockStep: SavedClockStep,
    Restart: SavedRestart,
    Fatal: SavedFatal,
    Symptom: SavedSymptom,
    Unread: SavedUnread,
    Activity: SavedActivity,
    Times: SavedTimes,
    Cause: SavedCause,
    Quote: SavedQuote,
    QuoteKind: SavedQuoteKind,
    Stuck: SavedStuck,
    Unfinished: SavedUnfinished,
    FailedProgram: SavedFailedProgram,
    Reason: SavedReason,
    Bystander: SavedBystander,
    WindowSource: SavedWindowSource,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Timeline")]
struct SavedTimeline {
    name: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    started_at: Option<Instant>,
    #[serde(default)]
    labels: BTreeMap<Text, Text>,
    #[serde(default)]
    milestones: Vec<Milestone>,
    #[serde(default)]
    activities: Vec<Activity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    window: Option<WindowSource>,
    #[serde(default, skip_serializing_if = "Scope::is_everything")]
    scope: Scope,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    untimed: BTreeSet<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bystanders: Vec<Bystander>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    seen_in: BTreeSet<Text>,
    #[serde(default)]
    components: BTreeMap<Text, Component>,
    #[serde(default)]
    symptoms: Vec<Symptom>,
    #[serde(default)]
    rules: BTreeMap<Text, Text>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unread: Vec<Unread>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    broken_objects: Vec<Unread>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forbidden: Vec<Text>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    failed_programs: Vec<FailedProgram>,
    #[serde(skip)]
    problems: Vec<Problem>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Milestone")]
struct SavedMilestone {
    id: Id,
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    #[serde(default, skip_serializing_if = "is_false")]
    whole_seconds: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Source")]
struct SavedSource {
    path: Text,
    line: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    node: Option<Text>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(remote = "Component", default)]
struct SavedComponent {
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<Text>,
    #[serde(rename = "first_s")]
    first: Elapsed,
    #[serde(rename = "last_s")]
    last: Elapsed,
    nodes: usize,
    #[serde(skip_serializing_if = "is_false")]
    cut_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh: Option<bool>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    settings: BTreeMap<Text, Text>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    restarts: Vec<Restart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<Fatal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    never_ready: Vec<Start>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_step: Option<ClockStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck: Option<Stuck>,
    #[serde(rename = "life_s", skip_serializing_if = "Option::is_none")]
    life: Option<Elapsed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Quote>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Start")]
struct SavedStart {
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ClockStep")]
struct SavedClockStep {
    #[serde(rename = "back_s")]
    back: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    spoils: BTreeSet<Id>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Restart")]
struct SavedRestart {
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fatal: Option<Fatal>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Fatal")]
struct SavedFatal {
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    quote: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Symptom")]
struct SavedSymptom {
    name: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    component: Option<Text>,
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    count: u32,
    #[serde(rename = "worst_s", default, skip_serializing_if = "Option::is_none")]
    worst: Option<Elapsed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Unread")]
struct SavedUnread {
    path: Text,
    cause: Text,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Activity")]
struct SavedActivity {
    id: ActivityId,
    #[serde(rename = "start_s")]
    start: Elapsed,
    #[serde(rename = "end_s")]
    end: Option<Elapsed>,
    #[serde(default, skip_serializing_if = "is_false")]
    just_started: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unfinished: Option<Box<Unfinished>>,
    #[serde(default, skip_serializing_if = "is_false")]
    failed: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    is_idle: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    is_upgrade: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    is_rollback: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    is_hook: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    whole_seconds: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    has_no_stamps: bool,
    #[serde(default)]
    parent: Option<ActivityId>,
    #[serde(default)]
    facts: BTreeMap<Text, Text>,
    #[serde(rename = "causes_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    causes: BTreeMap<Cause, Elapsed>,
    #[serde(rename = "probe_period_s", default, skip_serializing_if = "Option::is_none")]
    probe_period: Option<Elapsed>,
    #[serde(default, skip_serializing_if = "is_zero")]
    restarts: u32,
    #[serde(default)]
    seen_in: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_times: Vec<Times>,
    #[serde(rename = "by_node_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    by_node: BTreeMap<Text, Elapsed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Times")]
struct SavedTimes {
    seen_in: Text,
    #[serde(rename = "start_s")]
    start: Elapsed,
    #[serde(rename = "end_s")]
    end: Elapsed,
    #[serde(default, skip_serializing_if = "is_false")]
    is_upgrade: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    whole_seconds: bool,
    #[serde(rename = "causes_s", default, skip_serializing_if = "BTreeMap::is_empty")]
    causes: BTreeMap<Cause, Elapsed>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cause", rename_all = "lowercase")]
enum SavedCause {
    Stop,
    Scheduling,
    Volume,
    Pull,
    Init,
    Restart,
    Start,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Quote")]
struct SavedQuote {
    kind: QuoteKind,
    text: Text,
    count: u64,
    source: Option<Source>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "QuoteKind", rename_all = "snake_case")]
enum SavedQuoteKind {
    Fatal,
    Error,
    LastLine,
    Status,
    Event,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stuck")]
struct SavedStuck {
    milestone: Id,
    #[serde(rename = "offset_s")]
    offset: Elapsed,
    #[serde(rename = "waited_s")]
    waited: Elapsed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(remote = "Unfinished", default)]
struct SavedUnfinished {
    #[serde(rename = "waited_s")]
    waited: Elapsed,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "is_false")]
    is_failing: bool,
    #[serde(skip_serializing_if = "is_false")]
    is_overdue: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Quote>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FailedProgram")]
struct SavedFailedProgram {
    name: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    during: Option<ActivityId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Quote>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reason")]
struct SavedReason {
    cause: Option<Cause>,
    quote: Quote,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Bystander")]
struct SavedBystander {
    id: ActivityId,
    is_in_scope: bool,
    quote: Option<Quote>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "WindowSource", rename_all = "snake_case")]
enum SavedWindowSource {
    Flags,
    Recording,
    Console,
    LastBurst,
}

fn is_false(value: &bool) -> bool {
    !value
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}
