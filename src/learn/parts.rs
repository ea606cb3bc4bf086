//! A run's activities as they are judged: named by policy, and cut into parts that share no time.
//!
//! A release's own time is what its workloads do not cover, and a workload's is cut up by cause. So a slow pull
//! makes one part slow, however much lies around it or waits behind it in the queue.

use std::collections::{BTreeMap, HashSet};

use crate::id::{ActivityKind, Id};
use crate::scenario::Policy;
use crate::time::{Elapsed, covered};
use crate::timeline::{Activity, Cause, Timeline, Times, Tree};
use crate::tuning::KNOWN_PULLS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Its time without its children's.
    Own,
    Cause(Cause),
    /// All of it. It is judged only against a tolerance.
    Whole,
}

/// An activity that policy does not ignore.
#[derive(Clone)]
pub struct NamedActivity<'a> {
    /// What policy calls it.
    pub name: Id,
    pub activity: &'a Activity,
    /// Its place among the timeline's activities.
    pub place: usize,
    /// One for each kind of log or object that times it, the most trusted first. Empty unless it ended well.
    pub parts: Vec<Parts>,
}

/// An activity's time as one kind of log or object gives it.
#[derive(Clone)]
pub struct Parts {
    pub times: Times,
    pub lengths: BTreeMap<Part, Elapsed>,
}

/// In the order of their starts.
pub fn named_activities<'a>(timeline: &'a Timeline, tree: &Tree, policy: &Policy) -> Vec<NamedActivity<'a>> {
    let all = &timeline.activities;
    let names: Vec<Option<Id>> = all.iter().map(|activity| policy.name(&activity.id)).collect();
    let pulls = joined(all.iter().filter(|it| it.kind().is_a_download).filter_map(Activity::interval));
    let (mut named, mut taken) = (Vec::new(), HashSet::new());
    for (place, activity) in all.iter().enumerate() {
        // What policy ignores has no name, and takes what it owns with it.
        let Some(name) = names[place].clone() else { continue };
        if tree.owners(all, place).any(|owner| names[owner].is_none()) || !taken.insert(name.clone()) {
            continue;
        }
        let children = || tree.children(place).iter().map(|child| &all[*child]);
        let times = activity.times().map(|own| [vec![own], activity.other_times.clone()].concat()).unwrap_or_default();
        let parts = times.into_iter().map(|times| Parts::of(times, children(), &pulls)).collect();
        named.push(NamedActivity { name, activity, place, parts });
    }
    named
}

/// In order, and with no overlap.
fn joined(intervals: impl Iterator<Item = (Elapsed, Elapsed)>) -> Vec<(Elapsed, Elapsed)> {
    let mut intervals: Vec<_> = intervals.collect();
    intervals.sort_unstable();
    intervals.dedup_by(|next, (_, end)| {
        let overlaps = next.0 <= *end;
        *end = if overlaps { next.1.max(*end) } else { *end };
        overlaps
    });
    intervals
}

impl NamedActivity<'_> {
    pub fn has_ended_well(&self) -> bool {
        !self.parts.is_empty()
    }

    pub fn parts_like(&self, other: &Times) -> Option<&Parts> {
        self.parts.iter().find(|parts| parts.times.is_like(other))
    }

    /// None unless it ended well.
    pub fn whole(&self) -> Option<Elapsed> {
        self.parts.first().map(Parts::whole)
    }
}

impl Parts {
    /// `pulls` are the times in which the run's images were being pulled.
    fn of<'a>(times: Times, children: impl Iterator<Item = &'a Activity>, pulls: &[(Elapsed, Elapsed)]) -> Self {
        let (start, end) = (times.start, times.end);
        let mut lengths = BTreeMap::from([(Part::Whole, end - start)]);
        if times.causes.is_empty() {
            let inside = covered((start, end), children.map(|child| (child.start, child.end.unwrap_or(end))));
            lengths.insert(Part::Own, end - start - inside);
            return Self { times, lengths };
        }
        // A pod's wait for images hangs on its place in the queue, and the pulls are judged themselves.
        // So only the wait that no known pull accounts for is the workload's.
        let later = &pulls[pulls.partition_point(|(_, pulled)| *pulled <= start)..];
        let in_pulls = covered((start, end), later.iter().copied().take_while(|(began, _)| *began < end));
        // The same goes for the claims and the Secrets that it waited for, which are resources of their own.
        let resources = children.filter(|it| it.kind() == ActivityKind::Resource).filter_map(Activity::interval);
        let mut in_resources = covered((start, end), resources);
        for cause in Cause::ALL {
            let time = times.causes.get(&cause).copied().unwrap_or_default();
            let explained = match cause {
                Cause::Pull if in_pulls >= time.times(KNOWN_PULLS) => time,
                Cause::Pull => in_pulls,
                Cause::Scheduling | Cause::Volume => {
                    let waited = in_resources.min(time);
                    in_resources = in_resources - waited;
                    waited
                }
                _ => Elapsed::ZERO,
            };
            lengths.insert(Part::Cause(cause), time - explained);
        }
        Self { times, lengths }
    }

    pub fn whole(&self) -> Elapsed {
        self.times.end - self.times.start
    }

    /// When a part began and ended. A workload's causes are taken to come one after another.
    pub fn interval(&self, part: Part) -> (Elapsed, Elapsed) {
        let Times { start, end, causes, .. } = &self.times;
        let Part::Cause(cause) = part else { return (*start, *end) };
        let begin = *start + causes.range(..cause).map(|(_, time)| *time).sum();
        (begin, begin + causes.get(&cause).copied().unwrap_or_default())
    }
}
