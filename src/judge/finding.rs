//! A cause of a verdict other than a pass, with its figures. `report::words` says it.

use super::activities::Link;
use super::fault::{AddedActivity, Fate, Fault, Figures, MissedDeadline, MissingData, ProcessFault, SlowStep, Suspect};
use super::timing::Excuse;
use crate::blame::Delay;
use crate::id::Glob;
use crate::id::Id;
use crate::learn::Subject;
use crate::object::Difference;
use crate::scenario::{Downgrade, Policy, Waiver};
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Chain, Failed, Failure, Source, Standing, Timeline};

/// What the gate says of a run. A worse verdict is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing is broken, gone or slower.
    Pass,
    /// Nothing failed, but the logs cannot speak for every milestone.
    Inconclusive,
    /// Something is broken, gone or slower.
    Fail,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub after: Option<Id>,
    /// Of milestones or activities. Never empty, and the first is the one to blame.
    pub ids: Vec<Id>,
    pub source: Option<Source>,
    /// What it accounts for, of the things that the baseline knows. For a slowdown, the first is the one to blame.
    pub subjects: Vec<Subject>,
    /// For a slowdown.
    pub delay: Option<Delay>,
    /// What explains it, and then what followed from that.
    pub failures: Vec<Failure>,
    /// The run ends early, and lacks more than one chart.
    pub(super) stops_short: bool,
    pub allowance: Option<Allowance>,
    pub confirmation: Option<Confirmation>,
    /// When a group is judged: the runs that have it, and the size of the group.
    pub in_runs: Option<(Vec<Text>, usize)>,
}

/// What policy says of a finding.
#[derive(Clone, Debug)]
pub enum Allowance {
    /// Its kind is a note.
    Kind,
    /// The run's label says that it is intended.
    Accepted,
    Waived(Waiver),
    /// The waiver does not hold for this run, so the finding stands.
    Expired(Waiver),
}

/// What the second run, which is named, says of a finding about time.
#[derive(Clone, Debug, PartialEq)]
pub enum Confirmation {
    Confirmed(Text),
    Refuted(Text),
    /// It has no time for that place, so the finding stands.
    Unmeasured(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Failed,
    Restarted,
    Missing,
    Slower,
    Added,
    Inconclusive,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Step,
    Activity,
    Span,
    Drift,
    Process,
    /// A deadline or a demand of the scenario.
    Policy,
    /// A log that is absent, partial or of another kind of start.
    Log,
    /// A rule that changed, or that does not fit the version.
    Rule,
}

impl Allowance {
    pub(super) fn of_waiver(waiver: &Waiver, run: &Timeline) -> Self {
        if waiver.holds_at(run.started_at) { Self::Waived(waiver.clone()) } else { Self::Expired(waiver.clone()) }
    }
}

impl Finding {
    pub(super) fn new(fault: Fault, after: Option<Id>, ids: Vec<Id>) -> Self {
        let (source, subjects, delay, failures, stops_short, allowance, confirmation, in_runs) = Default::default();
        Self { fault, after, ids, source, subjects, delay, failures, stops_short, allowance, confirmation, in_runs }
    }

    /// `accepted` are the globs of the run's label.
    pub(super) fn allow_by(&mut self, policy: &Policy, accepted: &[Glob]) {
        if self.can_be_intended() && self.is_named_by(accepted) {
            self.allowance = Some(Allowance::Accepted);
        } else if policy.notes.iter().any(|kind| Kind::from(*kind) == self.kind()) {
            self.allowance = Some(Allowance::Kind);
        }
    }

    pub fn is_allowed(&self) -> bool {
        matches!(self.allowance, Some(Allowance::Kind | Allowance::Accepted | Allowance::Waived(_)))
    }

    /// Whether a glob matches one of its ids, or the release or the workload that it is in.
    pub fn is_named_by(&self, globs: &[Glob]) -> bool {
        let owners = self.path().iter().filter(|link| link.id.kind().is_in_cluster).map(|link| &*link.id);
        self.ids.iter().chain(owners).any(|id| globs.iter().any(|glob| glob.matches(id)))
    }

    /// Something is slower, new or gone, and nothing is broken.
    pub fn can_be_intended(&self) -> bool {
        let is_broken = self.scope() == Scope::Process || !self.failures.is_empty() || self.stops_short;
        matches!(self.kind(), Kind::Slower | Kind::Added | Kind::Missing) && self.scope() != Scope::Policy && !is_broken
    }

    /// What it is about, if that is a failure itself.
    pub fn failed(&self) -> Option<&Failed> {
        self.failures.first().filter(|_| matches!(self.fault, Fault::Failed(_))).map(|failure| &failure.what)
    }

    pub fn chain(&self) -> Option<&Chain> {
        if let Failed::Chain(chain) = self.failed()? { Some(chain) } else { None }
    }

    /// The component or the installer that it is about.
    pub fn program(&self) -> Option<&Text> {
        if let Fault::Process(fault) = &self.fault {
            return Some(&fault.component);
        }
        match self.failed()? {
            Failed::Process(process) => Some(&process.component),
            Failed::Installer { name, .. } | Failed::NoStart { name } => Some(name),
            Failed::Chain(_) => None,
        }
    }

    /// What is new, and may be what is missing under another name.
    pub fn replaced_by(&self) -> &[Id] {
        match &self.fault {
            Fault::Missing { replaced_by } | Fault::MissingActivities { replaced_by, .. } => replaced_by,
            _ => &[],
        }
    }

    pub fn kind(&self) -> Kind {
        self.class().0
    }

    pub fn scope(&self) -> Scope {
        self.class().1
    }

    fn class(&self) -> (Kind, Scope) {
        match &self.fault {
            Fault::Process(fault) => (fault.kind(), Scope::Process),
            Fault::Failed(_) => match self.failed() {
                Some(Failed::Chain(it)) if it.root.standing == Standing::Broken => (Kind::Failed, Scope::Activity),
                // It may yet end well, or only its words suggest that it will not.
                Some(Failed::Chain(_)) => (Kind::Inconclusive, Scope::Activity),
                Some(Failed::Installer { .. }) => (Kind::Failed, Scope::Process),
                _ => (Kind::Missing, Scope::Process),
            },
            Fault::Missing { .. } | Fault::LogStops { .. } => (Kind::Missing, Scope::Step),
            Fault::UnmetDemand { .. } => (Kind::Missing, Scope::Policy),
            Fault::Slower(_) => (Kind::Slower, Scope::Step),
            Fault::Added(_) => (Kind::Added, Scope::Step),
            Fault::SlowSpan(_) => (Kind::Slower, Scope::Span),
            Fault::SlowActivity(_) => (Kind::Slower, Scope::Activity),
            Fault::AddedActivity(_) => (Kind::Added, Scope::Activity),
            Fault::MissingActivities { .. } => (Kind::Missing, Scope::Activity),
            Fault::Deadline(_) => (Kind::Slower, Scope::Policy),
            Fault::Drift(_) => (Kind::Slower, Scope::Drift),
            Fault::MissingData(cause) => (Kind::Inconclusive, cause.scope()),
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        if self.kind() == Kind::Inconclusive { Verdict::Inconclusive } else { Verdict::Fail }
    }

    pub fn figures(&self) -> Option<Figures> {
        match &self.fault {
            Fault::Slower(step) | Fault::Added(step) => Some(step.figures),
            Fault::SlowSpan(span) => Some(span.figures),
            Fault::SlowActivity(slow) if let Some(together) = slow.together => Some(together.figures),
            Fault::SlowActivity(slow) => Some(slow.late_step.as_ref().map_or(slow.figures, |step| step.figures)),
            Fault::AddedActivity(new) => Some(new.figures),
            Fault::Drift(figures) => Some(*figures),
            &Fault::Deadline(MissedDeadline { took, usual, deadline, .. }) => {
                Some(Figures { own: took, usual: usual.unwrap_or(took), limit: deadline, lost: took - deadline })
            }
            _ => None,
        }
    }

    pub fn lost(&self) -> Elapsed {
        self.figures().map_or(Elapsed::ZERO, |figures| figures.lost)
    }

    pub fn slow_step(&self) -> Option<&SlowStep> {
        match &self.fault {
            Fault::Slower(step) | Fault::Added(step) => Some(step),
            _ => None,
        }
    }

    /// The activity that it blames and those around it, the outermost first.
    pub fn path(&self) -> &[Link] {
        match &self.fault {
            Fault::SlowActivity(slow) => &slow.path,
            Fault::AddedActivity(AddedActivity { path, .. }) | Fault::Failed(path) => path,
            _ => &[],
        }
    }

    /// What the deploy changed in the thing that it blames.
    pub fn differences(&self) -> &[Difference] {
        match &self.fault {
            Fault::SlowActivity(slow) => &slow.differences,
            _ => self.chain().map_or(&[], |chain| &chain.root.changed),
        }
    }

    pub fn symptoms(&self) -> &[Suspect] {
        match &self.fault {
            Fault::Slower(step) | Fault::Added(step) => &step.symptoms,
            Fault::SlowSpan(span) => &span.symptoms,
            _ => &[],
        }
    }

    /// A rare long wait could have caused it. A drift is the baseline's, so no run can.
    pub fn is_about_time(&self) -> bool {
        matches!(self.kind(), Kind::Slower | Kind::Added) && self.scope() != Scope::Drift
    }

    /// Why it is only a note, if it is.
    pub fn excuse(&self) -> Option<Excuse> {
        match self.confirmation {
            _ if self.is_allowed() => Some(Excuse::Policy),
            Some(Confirmation::Refuted(_)) => Some(Excuse::Unconfirmed),
            _ => None,
        }
    }

    /// Whether `update --accept` takes it without being told to with `--only`.
    pub fn can_be_accepted(&self) -> bool {
        !matches!(self.scope(), Scope::Policy | Scope::Log) && !self.is_a_broken_deploy()
    }

    /// The deploy hung or died. To accept that would let every such deploy pass.
    fn is_a_broken_deploy(&self) -> bool {
        match &self.fault {
            Fault::Failed(_) => true,
            Fault::Process(fault) => {
                !matches!(fault.fate, Fate::Restarted { .. }) || fault.has_exited || self.stops_short
            }
            _ => self.stops_short || !self.failures.is_empty(),
        }
    }
}

impl From<Downgrade> for Kind {
    fn from(kind: Downgrade) -> Self {
        match kind {
            Downgrade::Slower => Self::Slower,
            Downgrade::Added => Self::Added,
            Downgrade::Missing => Self::Missing,
            Downgrade::Restarted => Self::Restarted,
            Downgrade::Failed => Self::Failed,
        }
    }
}

impl ProcessFault {
    pub(super) fn kind(&self) -> Kind {
        if matches!(self.fate, Fate::NeverReady { .. }) { Kind::Missing } else { Kind::Restarted }
    }
}

impl MissingData {
    pub(super) fn scope(&self) -> Scope {
        match self {
            Self::OtherRule { .. } | Self::SavedWithoutRule { .. } => Scope::Rule,
            Self::NotLogged { .. } | Self::NewerVersion { .. } => Scope::Rule,
            Self::DeadlineOnFirst => Scope::Policy,
            _ => Scope::Log,
        }
    }

    pub(super) fn finding(self, milestones: Vec<Id>) -> Finding {
        Finding::new(Fault::MissingData(self), None, milestones)
    }
}
