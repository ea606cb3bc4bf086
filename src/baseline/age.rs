//! Which of a baseline's runs are the newest. That goes by when they started, and for a run with no date by when it was added.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Baseline, Member};
use crate::id::{ActivityId, Id};
use crate::time::{Elapsed, Instant};
use crate::timeline::{Timeline, Tree};

/// A workload that seldom changes keeps this many of its rollouts, however old they are.
const ROLLOUTS_KEPT: usize = 5;

/// Deploys overlap, and a stamp may be in the wrong zone, but by less than this.
const A_DAY: Elapsed = Elapsed::seconds(86_400);

/// Whether only a wrong clock explains that date.
pub fn is_far_ahead(start: Instant, today: Instant) -> bool {
    start - today > A_DAY
}

pub fn sort_by_start<T>(runs: &mut Vec<T>, timeline: impl Fn(&T) -> &Timeline) {
    sort_dated(runs, |run| timeline(run).started_at);
}

/// The runs that have a date change places among themselves, and the others stay where they are.
pub fn sort_dated<T, Date: Ord>(runs: &mut Vec<T>, date: impl Fn(&T) -> Option<Date>) {
    let is_dated: Vec<bool> = runs.iter().map(|run| date(run).is_some()).collect();
    let (mut dated, undated): (Vec<T>, Vec<T>) = runs.drain(..).partition(|run| date(run).is_some());
    dated.sort_by_key(&date);
    let (mut dated, mut undated) = (dated.into_iter(), undated.into_iter());
    runs.extend(is_dated.into_iter().filter_map(|is_dated| if is_dated { dated.next() } else { undated.next() }));
}

fn is_older(run: &Timeline, other: &Timeline) -> bool {
    run.started_at.zip(other.started_at).is_some_and(|(own, other)| own < other)
}

impl Baseline {
    /// A run from before an accepted change goes before it, since it knows nothing of that change.
    pub fn insert(&mut self, run: Member) {
        let is_later = |other: &Member| other.accepted.is_some() && is_older(&run.timeline, &other.timeline);
        self.runs.insert(self.runs.iter().position(is_later).unwrap_or(self.runs.len()), run);
    }

    /// Whether it would leave again at once.
    pub fn is_too_old(&self, run: &Timeline, keep: usize) -> bool {
        self.plain_runs().filter(|other| is_older(run, &other.timeline)).count() >= keep
    }

    /// Puts the runs between two accepted changes in order, and gives back those that are too old to keep.
    pub fn keep_newest(&mut self, keep: usize) -> Vec<Member> {
        let mut period = Vec::new();
        for run in std::mem::take(&mut self.runs) {
            if run.accepted.is_some() {
                sort_by_start(&mut period, |run: &Member| &run.timeline);
                self.runs.extend(period.drain(..).chain([run]));
            } else {
                period.push(run);
            }
        }
        sort_by_start(&mut period, |run| &run.timeline);
        self.runs.append(&mut period);
        let mut plain: Vec<(usize, &Member)> =
            self.runs.iter().enumerate().filter(|(_, run)| run.accepted.is_none()).collect();
        sort_by_start(&mut plain, |(_, run)| &run.timeline);
        let mut kept: Vec<usize> = plain[plain.len().saturating_sub(keep)..].iter().map(|(place, _)| *place).collect();
        kept.sort_unstable();
        let rare = self.with_rare_rollouts(keep);
        let mut left = Vec::new();
        for (place, mut run) in std::mem::take(&mut self.runs).into_iter().enumerate() {
            // An accepted run goes with the last of the runs from before it.
            let stays = if run.accepted.is_some() { !self.runs.is_empty() } else { kept.binary_search(&place).is_ok() };
            if stays {
                self.runs.push(run)
            } else if let Some(wanted) = rare.get(&place) {
                keep_only(Arc::make_mut(&mut run.timeline), wanted);
                self.runs.push(run);
            } else {
                left.push(run)
            }
        }
        left
    }

    /// For each upgrade, the workloads that are still there and whose last few rollouts it has one of.
    fn with_rare_rollouts(&self, keep: usize) -> BTreeMap<usize, BTreeSet<ActivityId>> {
        let Some(newest) = self.plain_runs().next_back().map(|run| &run.timeline) else { return BTreeMap::new() };
        let is_there: BTreeSet<&Id> = newest.ids().chain(&newest.untimed).collect();
        let (mut seen, mut rare) = (BTreeMap::<&ActivityId, usize>::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for (place, run) in
            self.runs.iter().enumerate().rev().filter(|(_, run)| run.timeline.window.is_some() && newest.is_upgrade())
        {
            for it in run.timeline.activities.iter().filter(|it| it.kind().is_in_cluster && is_there.contains(&*it.id))
            {
                let count = seen.entry(&it.id).or_default();
                *count += 1;
                if *count <= ROLLOUTS_KEPT.min(keep) {
                    rare.entry(place).or_default().insert(it.id.clone());
                }
            }
        }
        rare
    }
}

/// Leaves an old run with those activities and what lies inside them. With no source, it says nothing against any other.
fn keep_only(run: &mut Timeline, wanted: &BTreeSet<ActivityId>) {
    let tree = Tree::of(&run.activities);
    let places: Vec<usize> =
        (0..run.activities.len()).filter(|place| wanted.contains(&run.activities[*place].id)).collect();
    let places: BTreeSet<usize> = tree.walk(&places).into_iter().collect();
    let activities = places.into_iter().map(|place| run.activities[place].clone()).collect();
    let Timeline { name, started_at, labels, window, .. } = std::mem::take(run);
    *run = Timeline { name, started_at, labels, window, activities, ..Timeline::default() };
}
