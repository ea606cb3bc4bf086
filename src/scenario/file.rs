//! A scenario as it is written. The doc comments here are what an editor shows, through the JSON Schema.

use std::collections::BTreeMap;

use super::kinds::KindRow;
use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{Pattern, Percent, Typed, Version, VersionRange};
use super::{Downgrade, Tolerance};
use crate::time::{Day, Elapsed};

/// A bootgate scenario: what to look for in the logs, and how strict to be.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "bootgate scenario")]
pub struct ScenarioFile {
    /// The version of this file format: 1.
    #[allow(dead_code, reason = "checked before the file is parsed")]
    pub format: Option<u32>,
    /// `kubernetes` (the built-in scenario, and the default), `nothing`, or a path relative to this file.
    pub extends: Option<String>,
    /// Programs, and the records by which their logs are told.
    pub components: BTreeMap<String, ComponentFile>,
    /// Each marks the first time that something happened. Rules with one id are wordings of one milestone.
    pub milestones: Vec<RuleFile>,
    /// Things with a start and an end of their own, such as an image pull or an Ansible task.
    pub activities: Vec<ActivityFile>,
    /// Milestones that stand for the last of those that a glob matches. They are never blamed.
    pub totals: BTreeMap<String, String>,
    /// Records that explain slowness. They fail nothing.
    pub symptoms: Vec<RuleFile>,
    /// Programs that carry out the deploy, such as kubeadm, and how they say that they failed.
    pub installers: BTreeMap<String, InstallerFile>,
    /// Records in which systemd or the kernel says that a process died. The `value` is the component's name.
    pub exits: Vec<RuleFile>,
    /// Records in which a time daemon says that it set the clock. The `value`, if there is one, is by how many seconds.
    pub clock_steps: Vec<RuleFile>,
    /// Records in which a tool says that it applied an object, changed or not. The `value` is its `KIND/NAME`.
    pub applied: Vec<RuleFile>,
    /// Errors that healthy starts log too. Others are quoted before them.
    pub routine_errors: Vec<RuleFile>,
    /// What the status of a kind of resource means, where the usual conditions do not say.
    pub resources: Vec<KindRow>,
    /// The rows that every verdict shows. They replace those of the scenario that is extended.
    pub headlines: Option<Vec<HeadlineFile>>,
    pub policy: PolicyFile,
}

/// In each text here, `{name}` stands for a capture or a field of the record that a rule matched.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ActivityFile {
    /// Its id, as in `migration:{name}`.
    pub id: String,
    /// What logs it. In a run with nothing from there it is inconclusive, and not missing. The id's start unless given.
    pub source: Option<String>,
    /// Records at its start.
    pub begin: Vec<RuleFile>,
    /// Records at its end. With `lasted` or `began`, one is enough. One that names no activity ends all that have begun.
    pub end: Vec<RuleFile>,
    /// Records that end it if none under `end` does. The last of them counts.
    pub or_end: Vec<RuleFile>,
    /// Records which show that it is there already, so that a run which leaves it alone does not lack it.
    pub present: Vec<RuleFile>,
    /// Records that take back what has ended since the last record under `remember`, as the word of a dry run does.
    pub cancel: Vec<RuleFile>,
    /// Records after which the next end is not to be believed.
    pub cancel_next: Vec<RuleFile>,
    /// Records whose captures the later records of their log may use.
    pub remember: Vec<RuleFile>,
    /// Records that say how long the one before `lasted`, as Ansible's profile_tasks does.
    pub timer: Vec<RuleFile>,
    /// What a begin and its end have in common. The id unless given.
    pub pair_by: Option<String>,
    /// Each begin ends the one before it.
    pub in_turn: bool,
    /// The last one ends with its log.
    pub ends_with_log: bool,
    /// It counts only in a job's console, and not in the log of a container or a service.
    pub only_in_console: bool,
    /// Its records are printed afterwards, so they say how long it `lasted` and not when it ran.
    pub is_summary: bool,
    /// What it is when an id comes again. `ignored` unless given.
    pub again: Again,
    /// The duration that an end states: `1m26.785s`, `0:01:26.785`, or seconds.
    pub lasted: Option<String>,
    /// How much of that was no wait for an image.
    pub without_pulls: Option<String>,
    /// How long init containers ran, where `without_pulls` leaves that out too.
    pub init: Option<String>,
    /// The time of its start, if an end states that.
    pub began: Option<String>,
    /// The record's time, if its message states that.
    pub at: Option<String>,
    /// What may change between runs, such as a version.
    pub facts: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Again {
    /// Only the first counts.
    #[default]
    Ignored,
    /// It is another activity: `ID#2`, `ID#3`.
    Numbered,
    /// Those that overlap the first, or follow it at once, are one with it.
    Joined,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HeadlineFile {
    /// A milestone or a total.
    pub id: String,
    /// What the row is called. The id unless given.
    pub label: Option<String>,
    /// A shorter name, for a table of many runs. The label unless given.
    pub column: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ComponentFile {
    /// The id of the milestone for its first start.
    pub started: Option<String>,
    /// The revision of that milestone.
    pub revision: Option<u32>,
    /// A milestone that each of its nodes must reach, if it `must_stay_up`.
    pub ready: Option<String>,
    /// The newest version that the rules are known to fit.
    pub newest: Option<Typed<Version>>,
    /// Whether a restart, or an exit on a fatal error, fails the run.
    pub must_stay_up: Option<bool>,
    /// With `must_stay_up`: healthy deploys restart it, so only how its last process ends can fail the run.
    pub may_restart: Option<bool>,
    /// The milestones that each of its processes gets to, in order. One that never comes is a problem.
    pub reaches: Vec<GoalFile>,
    /// The components without which it cannot get there.
    pub needs: Vec<String>,
    /// A milestone that its start follows within seconds.
    pub starts_after: Option<String>,
    /// Its pod, if it has one, is named `COMPONENT-NODE`. Another pod that logs the same words is a workload.
    pub static_pod: Option<bool>,
    /// Records that only this component logs. Any of its rules that is not `shared` is evidence too.
    pub evidence: Vec<RuleFile>,
    /// Records that may come before `start`, and then give the start's time.
    pub opening: Vec<RuleFile>,
    /// A record that each process logs once. Its `value` is the version.
    pub start: Vec<RuleFile>,
    /// Marks a process whose records are all passed over.
    pub temporary: Vec<RuleFile>,
    /// Marks a process that is passed over if the run has one that is not so marked, such as an application's own etcd.
    pub secondary: Vec<RuleFile>,
    /// Shows that it began with no data.
    pub fresh: Vec<RuleFile>,
    /// Shows that it began on old data, unless a `fresh` record says otherwise.
    pub old_data: Vec<RuleFile>,
    /// Happens once in a deploy, so two of them are two deploys. Its `value` says what happened.
    pub once: Vec<RuleFile>,
    /// Settings worth a note when they change, each with a `value`.
    pub settings: BTreeMap<String, Vec<RuleFile>>,
    /// Says why a process exited. Its `value`, or else its message, is quoted.
    pub fatal: Vec<RuleFile>,
    /// Says that it was told to stop. That is an exit if the other components go on.
    pub stop: Vec<RuleFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalFile {
    /// The milestone. With `waiting` it may be just a name, for a state that logs no milestone.
    pub id: String,
    /// What is said of the component if it never comes, as in `has no leader`.
    pub otherwise: Option<String>,
    /// How long its log must go on without it.
    pub within: Option<Typed<Elapsed>>,
    /// For what is not always logged, or can be lost again: it is lacking only if these records repeat to the end of the log.
    #[serde(default)]
    pub waiting: Vec<RuleFile>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InstallerFile {
    /// Says that it failed. Its `value`, or else its message, is quoted. Its `node` is the host or service that failed.
    pub failed: Vec<RuleFile>,
    /// Takes back the failure of the same `node`, or else the last.
    pub recovered: Vec<RuleFile>,
    /// Records that add to the failure before them: their `node` names the activity that failed, and their `value` says why.
    pub details: Vec<RuleFile>,
    /// Records in which it says what it waits for. The last are quoted with its failure.
    pub waits: Vec<RuleFile>,
}

/// Matches a record when all of `literal`, `any_of`, `regex`, `fields` and `level` do, and no `except` does.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleFile {
    /// A milestone's id. `{name}` stands for a named capture of `regex`, or else for a field.
    pub id: Option<String>,
    /// A symptom's name, as a singular noun: `slow fsync`.
    pub name: Option<String>,
    /// The component that logs it. When that log is absent, the milestone is inconclusive and not missing.
    pub component: Option<String>,
    /// Text in the record's message.
    pub literal: Option<String>,
    /// Texts, one of which is in the record's message.
    pub any_of: Vec<String>,
    /// A regular expression over the record's message.
    pub regex: Option<Typed<Pattern>>,
    /// Fields that the record must have, each with a regular expression over its value, which may capture too.
    pub fields: BTreeMap<String, Typed<Pattern>>,
    /// Only records of this level.
    pub level: Option<Level>,
    /// Fields (or `message`), each with a regular expression that rules the record out.
    pub except: BTreeMap<String, Typed<Pattern>>,
    /// Other programs log this too. So it counts only in a log that shows the component by other evidence, or for an
    /// installer, inside an activity whose `source` has the installer's name.
    pub shared: bool,
    /// What a component's rule takes from the record, with `{name}` as in an id.
    pub value: Option<String>,
    /// What the process calls its node, with `{name}` as in an id.
    pub node: Option<String>,
    /// The component's versions that log a milestone: `>=1.27`, `<3.5` or `>=1.27, <1.35`.
    pub versions: Option<Typed<VersionRange>>,
    /// The milestone's line is logged again later, so a log that is cut off may not show the first.
    pub repeats: bool,
    /// Set this to keep a baseline's history through an edit of the rule, and raise it when the meaning changes.
    pub revision: Option<u32>,
    /// The first duration after a symptom's `literal` says how bad it was.
    pub timed: bool,
    /// Healthy runs do not log this symptom, so `extract` shows it.
    pub stands_out: bool,
    /// A `fatal` rule holds only until the process's first milestone.
    pub while_starting: bool,
    /// Two records of a `once` rule this close together are one event. 30s unless given.
    pub within: Option<Typed<Elapsed>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Fatal,
}

/// How strict to be. Globs take `*` and `?`, and match activities too. A change here needs no old logs.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PolicyFile {
    /// Globs of milestones to leave out altogether.
    pub ignore: Vec<String>,
    /// Globs of milestones that may be absent. They are timed when present.
    pub optional: Vec<String>,
    /// Globs of milestones that must be present, whatever the baseline's runs have.
    pub required: Vec<String>,
    /// An id, and the globs of other names for the same milestone.
    pub merge: BTreeMap<String, Vec<String>>,
    /// A glob of milestones, and the globs of those that they wait for.
    pub waits: BTreeMap<String, Vec<String>>,
    /// A glob of milestones and their latest offset, or of activities, `span` or `deploy` and their longest time.
    pub deadlines: BTreeMap<String, Typed<Elapsed>>,
    /// A glob of milestones, and how far above the usual time their step's limit is: `50%` or `30s`.
    pub tolerances: BTreeMap<String, Typed<Tolerance>>,
    /// The slowdown that is too small to matter. 1% of the span, between 0.4s and 10s, unless given.
    pub floor: Option<Typed<Elapsed>>,
    /// The share of healthy runs that may fail. 1% unless given.
    pub false_alarms: Option<Typed<Percent>>,
    /// Known failures that fail nothing for a while.
    pub waivers: Vec<WaiverFile>,
    /// Kinds of finding that become notes.
    pub notes: Vec<Downgrade>,
    /// What it is when a step's usual time has drifted from its original one. Unless given, it is a note at first, and fails once the time has doubled.
    pub drift: Option<Drift>,
    /// How many runs a baseline keeps: 20 or more.
    pub keep: Option<usize>,
    /// Globs of the milestones that start the control plane. The span begins after them.
    pub control_plane: Vec<String>,
    /// Milestones that come after a random wait.
    pub random_waits: BTreeMap<String, RandomWaitFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Drift {
    Note,
    Fail,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RandomWaitFile {
    /// The longest wait.
    pub up_to: Typed<Elapsed>,
    /// A setting of the component that gives the longest wait, when the baseline's runs log it.
    pub setting: Option<String>,
    /// How many times longer it can be when the component runs on several nodes.
    pub with_several_nodes: Option<u8>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaiverFile {
    /// A glob of activities, or the name of a component or an installer. A release or a workload covers what is inside it.
    pub id: String,
    /// Why it may fail. Reports show this.
    pub reason: String,
    /// The last day, in UTC, on which a run may start and have this failure: `2027-01-31`.
    pub until: Typed<Day>,
}
