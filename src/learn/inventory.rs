//! What a run shows to be in a cluster that lives on from one deploy to the next, and what it could not have shown.

use foldhash::HashSet;

use super::index::RunIndex;
use crate::baseline::Baseline;
use crate::id::{ActivityKind, Id};
use crate::timeline::{Timeline, WindowSource};

/// The sources of activities that are kinds of object, and no log.
const OBJECTS: [&str; 7] = ["pods", "workloads", "events", "resources", "helm-secrets", "flux", "argo-cd"];

/// All that one run has, whether the deploy touched it or not.
pub struct Inventory<'a> {
    run: &'a Timeline,
    ids: HashSet<&'a Id>,
    kinds: HashSet<&'a str>,
    kinds_left_alone: HashSet<&'a str>,
}

fn kind(id: &Id) -> &str {
    id.split(':').next().unwrap_or_default()
}

impl<'a> Inventory<'a> {
    pub fn of(run: &'a Timeline) -> Self {
        let ids: HashSet<&Id> = run.ids().chain(&run.untimed).collect();
        let kinds = ids.iter().map(|id| kind(id)).collect();
        Self { run, ids, kinds, kinds_left_alone: run.untimed.iter().map(kind).collect() }
    }

    /// None if the run cannot tell. With no other of its kind, it may only lack those objects.
    pub fn has(&self, id: &Id) -> Option<bool> {
        if self.ids.contains(id) {
            return Some(true);
        }
        let has_its_kind = self.kinds.contains(kind(id)) || lists_every_object(self.run);
        (self.should_list(id) && has_its_kind && self.run.is_read_in_full()).then_some(false)
    }

    /// It is in the scope, and not left to a log, which tells only of the Services and CRDs that were made meanwhile.
    pub fn should_list(&self, id: &Id) -> bool {
        let is_a_milestone = ActivityKind::all().all(|it| it.name != kind(id));
        let is_left_to_a_log =
            is_a_milestone && !self.run.components.is_empty() && !self.kinds_left_alone.contains(kind(id));
        !is_left_to_a_log && self.run.scope.has(&id.clone().into(), None) && self.run.scope.has_milestone(id)
    }
}

/// A recording asks for every kind, so one of which it has no object has none. An old run that a baseline has cut down
/// to a few rollouts has no milestone left, and says nothing against anything.
fn lists_every_object(run: &Timeline) -> bool {
    run.window == Some(WindowSource::Recording) && run.forbidden.is_empty() && !run.milestones.is_empty()
}

pub fn lists_objects_of(run: &Timeline, source: &str) -> bool {
    lists_every_object(run) && OBJECTS.contains(&source)
}

/// Whether the run would show an activity from that kind of log or object.
pub fn has_source(run: &Timeline, source: &str) -> bool {
    run.has_source(source) || lists_objects_of(run, source)
}

/// A scope may leave an upgrade with nothing that it left alone.
pub fn is_an_upgrade(run: &Timeline) -> bool {
    let has_sources = run.window.is_some() && !run.seen_in.is_empty();
    run.is_upgrade() || (has_sources && run.activities.iter().any(|it| it.is_upgrade))
}

/// It is an upgrade, or left nothing to upgrade.
pub fn is_on_a_running_cluster(run: &Timeline) -> bool {
    is_an_upgrade(run) || lists_every_object(run)
}

/// Whether some run of the baseline found it there before it began.
pub fn outlives_its_deploy(id: &Id, baseline: &Baseline) -> bool {
    let glob = id.as_glob();
    baseline.runs.iter().map(|run| &*run.timeline).any(|run| {
        let upgraded = run.activities.iter().filter(|it| it.is_upgrade).map(|it| &*it.id);
        run.untimed.iter().chain(upgraded).any(|other| glob.matches(other))
    })
}

/// Whether the newest run that can tell is on a running cluster, and lacks it.
pub fn was_removed(baseline: &Baseline, has_it: impl Fn(RunIndex) -> Option<bool>) -> bool {
    let mut newest_first = baseline.runs.iter().enumerate().rev();
    newest_first
        .find_map(|(place, run)| Some(!has_it(place.into())? && is_on_a_running_cluster(&run.timeline)))
        .unwrap_or(false)
}
