//! A run's activities as they are judged: named by policy, and cut into parts that share no time.
//!
//! A release's own time is what its workloads do not cover, and a workload's is cut up by cause. So a slow pull
//! makes one part slow, however much lies around it or waits behind it in the queue.

use std::collections::BTreeMap;

use foldhash::{HashSet, HashSetExt};

use crate::id::{ActivityKind, Id};
use crate::scenario::Policy;
use crate::text::Text;
use crate::time::{Elapsed, covered};
use crate::timeline::{Activity, Cause, Timeline, Tree};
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
    pub parts: Vec<Parts<'a>>,
}

/// An activity's time as one kind of log or object gives it.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub seen_in: &'a Text,
    pub start: Elapsed,
    pub end: Elapsed,
    pub whole_seconds: bool,
    pub is_upgrade: bool,
    causes: &'a BTreeMap<Cause, Elapsed>,
    lengths: Lengths,
}

#[derive(Clone, Copy)]
enum Lengths {
    Own(Elapsed),
    /// In the order of `Cause::ALL`.
    ByCause([Elapsed; Cause::ALL.len()]),
}

/// In the order of their starts.
pub fn named_activities<'a>(timeline: &'a Timeline, tree: &Tree, policy: &Policy) -> Vec<NamedActivity<'a>> {
    let all = &timeline.activities;
    let names: Vec<Option<Id>> = all.iter().map(|activity| policy.name(&activity.id)).collect();
    let pulls = joined(all.iter().filter(|it| it.kind().is_a_download).filter_map(Activity::interval));
    let (mut named, mut taken) = (Vec::with_capacity(all.len()), HashSet::with_capacity(all.len()));
    for (place, activity) in all.iter().enumerate() {
        // What policy ignores has no name, and takes what it owns with it.
        let Some(name) = names[place].clone() else { continue };
        if tree.owners(all, place).any(|owner| names[owner].is_none()) || !taken.insert(name.clone()) {
            continue;
        }
        let children = || tree.children(place).iter().map(|child| &all[*child]);
        let mut parts = Vec::with_capacity(1 + activity.other_times.len());
        parts.extend(Parts::uncut(activity).map(|parts| parts.cut(children(), &pulls)));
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

impl<'a> NamedActivity<'a> {
    pub fn has_ended_well(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Its time that can be compared with the `other`.
    pub fn parts_like(&self, other: &Parts) -> Option<&Parts<'a>> {
        self.parts.iter().find(|own| own.is_upgrade == other.is_upgrade && own.seen_in == other.seen_in)
    }

    /// None unless it ended well.
    pub fn whole(&self) -> Option<Elapsed> {
        self.parts.first().map(Parts::whole)
    }
}

impl<'a> Parts<'a> {
    /// Each of the activity's times, all in one part.
    fn uncut(activity: &'a Activity) -> impl Iterator<Item = Self> {
        let Activity { seen_in, whole_seconds, is_upgrade, causes, .. } = activity;
        let own = activity.interval().map(|interval| (seen_in, interval, *whole_seconds, *is_upgrade, causes));
        let others = activity.other_times.iter().filter(move |_| own.is_some());
        let others = others.map(|it| (&it.seen_in, (it.start, it.end), it.whole_seconds, it.is_upgrade, &it.causes));
        own.into_iter().chain(others).map(|(seen_in, (start, end), whole_seconds, is_upgrade, causes)| Self {
            seen_in,
            start,
            end,
            whole_seconds,
            is_upgrade,
            causes,
            lengths: Lengths::Own(end - start),
        })
    }

    /// `pulls` are the times in which the run's images were being pulled.
    fn cut(self, children: impl Iterator<Item = &'a Activity>, pulls: &[(Elapsed, Elapsed)]) -> Self {
        let (start, end) = (self.start, self.end);
        if self.causes.is_empty() {
            let inside = covered((start, end), children.map(|child| (child.start, child.end.unwrap_or(end))));
            return Self { lengths: Lengths::Own(end - start - inside), ..self };
        }
        // A pod's wait for images hangs on its place in the queue, and the pulls are judged themselves.
        // So only the wait that no known pull accounts for is the workload's.
        let later = &pulls[pulls.partition_point(|(_, pulled)| *pulled <= start)..];
        let in_pulls = covered((start, end), later.iter().copied().take_while(|(began, _)| *began < end));
        // The same goes for the claims and the Secrets that it waited for, which are resources of their own.
        let resources = children.filter(|it| it.kind() == ActivityKind::Resource).filter_map(Activity::interval);
        let mut in_resources = covered((start, end), resources);
        let lengths = Cause::ALL.map(|cause| {
            let time = self.causes.get(&cause).copied().unwrap_or_default();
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
            time - explained
        });
        Self { lengths: Lengths::ByCause(lengths), ..self }
    }

    pub fn whole(&self) -> Elapsed {
        self.end - self.start
    }

    /// None if it has no such part.
    pub fn length(&self, part: Part) -> Option<Elapsed> {
        match (part, &self.lengths) {
            (Part::Whole, _) => Some(self.whole()),
            (Part::Own, Lengths::Own(time)) => Some(*time),
            (Part::Cause(cause), Lengths::ByCause(times)) => times.get(cause as usize).copied(),
            _ => None,
        }
    }

    /// In order, and the whole is last.
    pub fn lengths(&self) -> impl Iterator<Item = (Part, Elapsed)> {
        let all = [Part::Own].into_iter().chain(Cause::ALL.map(Part::Cause)).chain([Part::Whole]);
        all.filter_map(|part| Some((part, self.length(part)?)))
    }

    /// When a part began and ended. A workload's causes are taken to come one after another.
    pub fn interval(&self, part: Part) -> (Elapsed, Elapsed) {
        let Part::Cause(cause) = part else { return (self.start, self.end) };
        let begin = self.start + self.causes.range(..cause).map(|(_, time)| *time).sum();
        (begin, begin + self.causes.get(&cause).copied().unwrap_or_default())
    }
}
