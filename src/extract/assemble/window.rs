//! Finds the time in which the deploy ran. On a cluster that is older than that, only what changed in it is timed.

use crate::health::Window;
use crate::time::{Elapsed, Instant};
use crate::timeline::WindowSource;
use crate::tuning::QUIET;

/// GitHub lets a job run for this long, so a cluster that is younger may have been made for the run.
const LONGEST_JOB: Elapsed = Elapsed::seconds(6 * 3600);

/// What the flags, the recording and the console say of the deploy's start and end.
pub struct Given {
    pub since: Option<Instant>,
    pub until: Option<Instant>,
    pub started_at: Option<Instant>,
    pub recorded: Option<Instant>,
    pub console: Option<Instant>,
    /// The run has the log of a component, such as etcd, and so may be of the cluster's boot.
    pub has_a_component: bool,
}

/// A rollout, or a revision of a release.
#[derive(Clone, Copy)]
pub struct Change {
    pub start: Instant,
    pub end: Option<Instant>,
    pub is_upgrade: bool,
}

/// `oldest` is the creation of the run's oldest object.
pub fn find(given: &Given, mut changes: Vec<Change>, oldest: Option<Instant>) -> Window {
    let until = given.until.unwrap_or(Instant::MAX);
    let from = |since, source| Window { since, until, source: Some(source) };
    let whole = Window { since: Instant::MIN, until, source: given.until.map(|_| WindowSource::Flags) };
    if let Some(since) = given.since {
        return from(since, WindowSource::Flags);
    }
    if let Some(start) = given.recorded.filter(|_| given.started_at.is_none()) {
        return if oldest.is_some_and(|oldest| oldest < start) { from(start, WindowSource::Recording) } else { whole };
    }
    let is_older_than = |start: Instant| oldest.is_some_and(|oldest| oldest + QUIET < start);
    changes.retain(|it| it.start <= until);
    let stated = given.started_at.map(|at| (at, WindowSource::Flags));
    if let Some((start, source)) = stated.or(given.console.map(|at| (at, WindowSource::Console))) {
        // A cluster that was made just before, for this deploy, is a part of it.
        let window = from(start, source);
        let upgrades = changes.iter().any(|it| it.is_upgrade && window.has(it.start, it.end));
        let follows_another = changes.iter().any(|it| !window.has(it.start, it.end));
        return if is_older_than(start) || (upgrades && follows_another) { window } else { whole };
    }
    let Some(start) = last_burst(&mut changes).filter(|start| is_older_than(*start)) else { return whole };
    // To add more to a young cluster is to go on with its install.
    let is_young = oldest.is_some_and(|oldest| start < oldest + LONGEST_JOB);
    let only_adds = changes.iter().all(|it| it.start < start || !it.is_upgrade);
    if is_young && (only_adds || given.has_a_component) { whole } else { from(start, WindowSource::LastBurst) }
}

/// The start of the changes that follow the last quiet time.
fn last_burst(changes: &mut [Change]) -> Option<Instant> {
    changes.sort_by_key(|it| it.start);
    let (mut start, mut reached) = (changes.first()?.start, changes.first()?.start);
    for change in changes {
        if change.start > reached + QUIET {
            start = change.start;
        }
        reached = reached.max(change.end.unwrap_or(change.start));
    }
    Some(start)
}
