//! A baseline: the timelines of known-good runs, and the changes that were accepted since.

mod age;
mod file;
mod store;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use age::{is_far_ahead, sort_by_start, sort_dated};
pub use store::Store;

use crate::digest::Digest;
use crate::id::Id;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Fatal, Timeline};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    /// Relative to the baseline's file.
    pub scenario: Option<PathBuf>,
    /// The oldest first.
    pub runs: Vec<Member>,
    pub originals: BTreeMap<Id, Original>,
    /// The last runs that were dropped, and the scenarios that it had before, so that a merge brings none back.
    pub dropped: Vec<RunId>,
    pub former_scenarios: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub id: RunId,
    /// Shared, since a baseline is copied for each run that is held out of it.
    pub timeline: Arc<Timeline>,
    /// Milestones that were new when a plain update added it.
    pub brought: Vec<Id>,
    /// An accepted run speaks only for what was accepted, so every other step keeps its history.
    pub accepted: Option<Accepted>,
    /// It came from the other side of a merge, and lacks the change that this side accepted for these.
    pub predates: Vec<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Accepted {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text>,
    /// Milestones whose steps take their usual time from this run on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retimed: Vec<Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Id>,
    /// Components that may restart as often as in this run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restarts: Vec<Text>,
}

/// A step's usual time when it was first recorded or last accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Original {
    /// Where the step begins, which a change of policy can move.
    pub after: Id,
    pub usual: Elapsed,
    /// How many runs that rests on.
    pub runs: usize,
}

/// A hash of a run's milestones. Every CI folder is called `logs`, so a name would not do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunId(Text);

impl RunId {
    pub fn of(timeline: &Timeline) -> Self {
        let mut milestones: Vec<_> = timeline.milestones.iter().map(|it| (&it.id, it.offset.as_micros())).collect();
        milestones.sort();
        let mut digest = Digest::default();
        for (id, offset) in milestones {
            digest.add(id);
            digest.add(&offset.to_string());
        }
        // Two runs may have the same whole seconds. Finer stamps tell them apart alone, as in format 1.
        // A recording's first milestone is at zero in every run.
        if timeline.milestones.iter().all(|milestone| milestone.whole_seconds) || timeline.milestones.len() == 1 {
            for activity in &timeline.activities {
                digest.add(&format!(
                    "{} {:?}",
                    activity.id,
                    activity.interval().map(|(start, end)| [start, end].map(Elapsed::as_micros))
                ));
            }
        }
        // Two upgrades may well do the same in the same times.
        if let Some(start) = timeline.started_at.filter(|_| timeline.is_upgrade()) {
            digest.add(&(start - Instant::default()).as_micros().to_string());
        }
        Self(digest.to_string().into())
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Accepted {
    pub fn changes_times(&self) -> bool {
        !(self.retimed.is_empty() && self.added.is_empty() && self.removed.is_empty())
    }

    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.retimed.iter().chain(&self.added).chain(&self.removed)
    }

    pub fn join(&mut self, earlier: Self) {
        fn join<T: PartialEq>(list: &mut Vec<T>, mut earlier: Vec<T>) {
            list.retain(|item| !earlier.contains(item));
            earlier.append(list);
            *list = earlier;
        }
        join(&mut self.retimed, earlier.retimed);
        join(&mut self.added, earlier.added);
        join(&mut self.removed, earlier.removed);
        join(&mut self.restarts, earlier.restarts);
        self.reason = match (earlier.reason, self.reason.take()) {
            (Some(earlier), Some(later)) if earlier != later => Some(format!("{earlier}; {later}").into()),
            (earlier, later) => later.or(earlier),
        };
    }
}

impl Member {
    pub fn new(timeline: &Timeline) -> Self {
        Self::of(timeline.clone())
    }

    /// Keeps the timings, and no path or line of the logs.
    pub fn of(timeline: Timeline) -> Self {
        let id = RunId::of(&timeline);
        let mut bare = Timeline { unread: Vec::new(), broken_objects: Vec::new(), ..timeline };
        for milestone in &mut bare.milestones {
            milestone.source = None;
        }
        bare.milestones.sort_by(|a, b| (a.offset, &a.id).cmp(&(b.offset, &b.id)));
        for activity in &mut bare.activities {
            (activity.source, activity.unfinished, activity.reasons) = Default::default();
            activity.other_times.shrink_to_fit();
        }
        bare.activities.shrink_to_fit();
        (bare.bystanders, bare.assessment, bare.outlook) = Default::default();
        for program in &mut bare.failed_programs {
            program.evidence.clear();
        }
        bare.problems.clear();
        for symptom in &mut bare.symptoms {
            symptom.source = None;
        }
        for component in bare.components.values_mut() {
            component.exit = component.exit.as_ref().map(Fatal::bare);
            for restart in &mut component.restarts {
                (restart.source, restart.fatal) = (None, restart.fatal.as_ref().map(Fatal::bare));
            }
            component.evidence.clear();
            if let Some(stuck) = &mut component.stuck {
                stuck.source = None;
            }
            for start in &mut component.never_ready {
                start.source = None;
            }
            if let Some(step) = &mut component.clock_step {
                step.source = None;
            }
        }
        Self { id, timeline: bare.into(), brought: Vec::new(), accepted: None, predates: Vec::new() }
    }
}

impl Baseline {
    /// A baseline that lives only in memory, as for `diff`.
    pub fn of<'a>(timelines: impl IntoIterator<Item = &'a Timeline>) -> Self {
        let mut timelines: Vec<&Timeline> = timelines.into_iter().collect();
        sort_by_start(&mut timelines, |run| run);
        Self { runs: timelines.into_iter().map(Member::new).collect(), ..Self::default() }
    }

    /// The runs that speak for every step.
    pub fn plain_runs(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.runs.iter().filter(|run| run.accepted.is_none())
    }

    pub fn set_scenario(&mut self, scenario: PathBuf) {
        self.former_scenarios.extend(self.scenario.take());
        self.former_scenarios.retain(|former| *former != scenario);
        self.scenario = Some(scenario);
    }

    /// The scenario that the baseline at `path` remembers.
    pub fn scenario_path(&self, path: &Path) -> Option<PathBuf> {
        Some(store::followed(path).parent()?.join(self.scenario.as_ref()?))
    }
}
