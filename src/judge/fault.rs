//! What a finding can say is wrong, with its figures.

use super::activities::Link;
use crate::blame::{ChangedFact, SlowNode};
use crate::id::Id;
use crate::object::Difference;
use crate::scenario::Version;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Cause, ClockStep, Quote, Symptom, Unread};

#[derive(Clone, Debug)]
pub enum Fault {
    /// The first of the finding's failures says what. For a chain, this is the path to its root, the outermost first.
    Failed(Vec<Link>),
    /// A process fared worse than those of the baseline.
    Process(ProcessFault),
    /// `replaced_by` are new, and differ from the missing ones only in the last part of their ids.
    Missing {
        replaced_by: Vec<Id>,
    },
    /// The missing milestones are their log's last. `silence` is how long it goes on, unless its process exited.
    LogStops {
        usual_wait: Elapsed,
        silence: Option<Elapsed>,
    },
    /// Nothing meets a `required` or a deadline. `nearest` is given if no rule could make that id.
    UnmetDemand {
        key: &'static str,
        nearest: Option<Text>,
    },
    Slower(SlowStep),
    /// The finding's milestones are new, and lie inside this step.
    Added(SlowStep),
    SlowSpan(SlowSpan),
    SlowActivity(Box<SlowActivity>),
    AddedActivity(AddedActivity),

    /// The first of the finding's ids are the `outermost`, and the rest went with them.
    MissingActivities {
        outermost: usize,
        replaced_by: Vec<Id>,
    },
    Deadline(MissedDeadline),
    Drift(Figures),
    MissingData(MissingData),
}

#[derive(Clone, Debug)]
pub struct SlowStep {
    pub after: Id,
    pub milestones: Vec<Id>,
    pub figures: Figures,
    /// How many later milestones it made late.
    pub later: usize,
    pub symptoms: Vec<Suspect>,
}

#[derive(Clone, Debug)]
pub struct SlowActivity {
    /// The outermost first. The last is blamed.
    pub path: Vec<Link>,
    pub cause: Option<Cause>,
    /// Of the part that lost the time.
    pub figures: Figures,
    /// Where the figures are those of an activity around the blamed one, whose tolerance it broke.
    pub is_by_tolerance: bool,
    /// The step that it made late, where it is not over a limit of its own.
    pub late_step: Option<SlowStep>,
    /// Against the runs before.
    pub changed: Vec<ChangedFact>,
    /// What this deploy changed in it.
    pub differences: Vec<Difference>,
    pub restarts: u32,
    /// What its Events say of that time.
    pub reasons: Vec<Quote>,
    pub slow_node: Option<SlowNode>,
    /// Where it is one of many small losses with one cause.
    pub together: Option<Together>,
    /// The other releases that the finding takes in, or the workloads that have none.
    pub other_owners: Vec<Id>,
}

#[derive(Clone, Debug)]
pub struct AddedActivity {
    /// The outermost first. The last is new.
    pub path: Vec<Link>,
    pub figures: Figures,
}

#[derive(Clone, Copy, Debug)]
pub struct MissedDeadline {
    pub of: Due,
    /// For a milestone, its offset.
    pub took: Elapsed,
    pub usual: Option<Elapsed>,
    pub deadline: Elapsed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    Milestone,
    Activity,
    Span,
    Deploy,
}

#[derive(Clone, Debug)]
pub struct SlowSpan {
    pub last: Id,
    pub figures: Figures,
    /// How many times as long its steps took, if they were all slow.
    pub pace: Option<f64>,
    /// The step that came nearest to its limit: its start, its end and what it lost. An activity has no start.
    pub worst: Option<(Option<Id>, Id, Elapsed)>,
    pub symptoms: Vec<Suspect>,
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub own: Elapsed,
    pub usual: Elapsed,
    pub limit: Elapsed,
    pub lost: Elapsed,
}

impl Figures {
    pub(super) fn new(own: Elapsed, usual: Elapsed, limit: Elapsed) -> Self {
        Self { own, usual, limit, lost: own - usual }
    }
}

/// All the times of one sort in a run, added up.
#[derive(Clone, Copy, Debug)]
pub struct Together {
    pub count: usize,
    pub figures: Figures,
}

/// Symptoms of one kind that are more than is usual.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub symptom: Symptom,
    pub usual_count: u32,
}

#[derive(Clone, Debug)]
pub struct ProcessFault {
    pub component: Text,
    pub fate: Fate,
    pub offset: Elapsed,
    /// Its last process ended on a fatal error.
    pub has_exited: bool,
    /// The steps that it made slow.
    pub slowed: Vec<SlowStep>,
}

#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Restarted { times: usize, usual_most: usize },
    Exited,
    NeverReady { nodes: usize, of: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub enum MissingData {
    AbsentLog {
        component: Text,
    },
    /// The run has nothing from a kind of log or object that activities come from.
    AbsentSource {
        source: Text,
    },
    /// The kubelet logs nothing for some pods that did start.
    MayBeUnlogged,
    /// These globs of the scope name nothing in the run.
    UnmatchedScope(Vec<Text>),
    /// For `diff`: only the runs after have it.
    AbsentBefore {
        component: Text,
    },
    CutOff {
        component: Text,
    },
    FewerNodes {
        component: Text,
        nodes: usize,
        usual: usize,
    },
    /// It began fresh where the baseline's began on old data, or the other way round.
    OtherData {
        component: Text,
        is_fresh: bool,
    },
    ClockStepped {
        component: Text,
        step: ClockStep,
    },
    /// `hides` is false if every milestone is there even so.
    Unread {
        files: Vec<Unread>,
        hides: bool,
    },
    /// These files of the history could not be read, and too few others are left.
    UnreadableHistory(Vec<Text>),
    NoStartTime,
    NothingJudged,
    /// It shows nothing but a failure that is excused.
    NoDeploy,
    OtherRule {
        rule: Text,
    },
    SavedWithoutRule {
        rule: Text,
    },
    NotLogged {
        component: Text,
        version: Text,
        rule: Text,
    },
    NewerVersion {
        component: Text,
        version: Text,
        newest: Version,
    },
    DeadlineOnFirst,
}
