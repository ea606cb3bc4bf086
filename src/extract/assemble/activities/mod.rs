//! A run's activities. Logs and objects each give sightings, and those of one activity are then made one.

mod nesting;
mod pairs;
mod pulls;
mod releases;
mod workloads;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

pub use pairs::in_logs;

use super::{Located, Zero};
use crate::id::{ActivityId, ActivityKind};
use crate::limits::ACTIVITIES;
use crate::object::Body;
use crate::scenario::Again;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::Activity;

/// Two files that tell of the same task agree on its start to within this.
const SAME_START: Elapsed = Elapsed::millis(1500);

/// An activity as one log or one kind of object shows it.
#[derive(Clone)]
pub struct Sighting {
    pub start: Instant,
    end: Option<Instant>,
    /// All but its start and its end.
    rest: Activity,
    again: Again,
    origin: Origin,
    /// Activities that come in turn in one log share a lane, and none of them lies inside another.
    lane: Option<usize>,
    /// Those of the same activity that are trusted less.
    others: Vec<Sighting>,
}

/// Of two sightings with stamps that are as fine, the greater is believed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// No record of its own is in the run.
    Inferred,
    Object,
    Log,
    /// Only a pod says when it was ready, so this is believed even over finer stamps.
    Pods,
}

impl Sighting {
    fn of_object(id: String, seen_in: &str, located: &Located, end: Option<Instant>) -> Self {
        let (start, source) = (located.object.created, Some(located.source()));
        let rest =
            Activity { id: id.into(), whole_seconds: true, seen_in: Text::new(seen_in), source, ..Activity::default() };
        Self { start, end, rest, again: Again::Ignored, origin: Origin::Object, lane: None, others: Vec::new() }
    }

    pub(super) fn into_activity(self, zero: Zero) -> Activity {
        let other_times = self.others.into_iter().filter_map(|other| other.into_activity(zero).times()).collect();
        Activity { other_times, start: zero.offset(self.start), end: self.end.map(|end| zero.offset(end)), ..self.rest }
    }

    fn path(&self) -> Option<&Text> {
        self.rest.source.as_ref().map(|source| &source.path)
    }

    fn trust(&self) -> impl Ord + use<> {
        let is_inferred = self.origin == Origin::Inferred;
        (self.origin == Origin::Pods, !is_inferred, self.end.is_some(), !self.rest.whole_seconds, self.origin)
    }
}

/// One sighting for each activity, in the order of their starts, and the kinds of log and object that the run has.
pub fn settle(
    mut sightings: Vec<Sighting>,
    objects: &[Located],
    window: &RangeInclusive<Instant>,
) -> Result<(Vec<Sighting>, BTreeSet<Text>)> {
    let pulls = pulls::Pulls::of(objects, &sightings);
    let releases = releases::Releases::of(objects);
    let workloads = workloads::find(objects, &pulls, &releases);
    sightings.extend(releases.sightings(&workloads));
    sightings.extend(workloads.into_iter().flat_map(|workload| workload.sighting));
    sightings.extend(pulls.sightings);
    sightings.extend(objects.iter().flat_map(tasks));

    let mut seen_in: BTreeSet<Text> = sightings.iter().map(|it| it.rest.seen_in.clone()).collect();
    if objects.iter().any(|it| matches!(it.object.body, Body::Event(_))) {
        seen_in.insert(Text::new(pulls::EVENTS));
    }
    sightings.retain(|it| window.contains(&it.start));
    sightings.sort_by_key(|it| it.start);
    let mut by_id: BTreeMap<ActivityId, Vec<Sighting>> = BTreeMap::new();
    for mut sighting in sightings {
        sighting.end = sighting.end.filter(|end| end <= window.end()).map(|end| end.max(sighting.start));
        sighting.rest.id = releases.usual_id(&sighting.rest.id);
        by_id.entry(sighting.rest.id.clone()).or_default().push(sighting);
    }
    let mut activities: Vec<Sighting> = by_id.into_values().flat_map(merge).collect();
    ensure!(
        activities.len() <= ACTIVITIES,
        "more activities than the limit of {ACTIVITIES}; pass one deploy's logs, or pick it with --since and --until"
    );
    activities.sort_by_key(|it| (it.start, it.rest.kind(), it.rest.source.as_ref().map(|source| source.line)));
    workloads::claim_images(objects, &mut activities);
    nesting::find_parents(&mut activities);
    Ok((activities, seen_in))
}

fn tasks(located: &Located) -> Vec<Sighting> {
    let Body::Playbook(tasks) = &located.object.body else { return Vec::new() };
    let task = |(name, start, end): &(Text, Instant, Option<Instant>)| {
        let mut sighting = Sighting::of_object(format!("task:{name}"), "ansible", located, *end);
        sighting.rest.whole_seconds = false;
        Sighting { start: *start, again: Again::Numbered, ..sighting }
    };
    tasks.iter().map(task).collect()
}

/// The sightings of one id, in the order of their starts.
fn merge(sightings: Vec<Sighting>) -> Vec<Sighting> {
    if sightings.iter().all(|it| it.again == Again::Numbered) {
        return numbered(sightings);
    }
    let mut firsts: Vec<Sighting> = Vec::new();
    for sighting in sightings {
        match firsts.iter_mut().find(|first| first.rest.seen_in == sighting.rest.seen_in) {
            None => firsts.push(sighting),
            Some(first) if first.again == Again::Joined && first.end >= Some(sighting.start) => {
                if sighting.end > first.end {
                    *first = Sighting { start: first.start, ..sighting };
                }
            }
            // A copy of its log may be cut short.
            Some(first) if first.end.is_none() && first.start == sighting.start => *first = sighting,
            Some(_) => {}
        }
    }
    Vec::from_iter(most_trusted(firsts))
}

/// The others add the facts and the parent that it lacks, and any of them can say that it failed.
fn most_trusted(mut sightings: Vec<Sighting>) -> Option<Sighting> {
    sightings.sort_by_key(Sighting::trust);
    let mut best = sightings.pop()?;
    for other in sightings.into_iter().rev() {
        best.rest.parent = best.rest.parent.or(other.rest.parent.clone());
        best.rest.failed |= other.rest.failed;
        for (name, value) in &other.rest.facts {
            best.rest.facts.entry(name.clone()).or_insert(value.clone());
        }
        if other.rest.seen_in != best.rest.seen_in {
            best.others.push(other);
        }
    }
    Some(best)
}

/// A name that comes again is another activity, unless another file tells of the same one.
fn numbered(sightings: Vec<Sighting>) -> Vec<Sighting> {
    let mut groups: Vec<Vec<Sighting>> = Vec::new();
    // For each file, the first group that it has not yet been matched with or passed.
    let mut next: BTreeMap<Option<Text>, usize> = BTreeMap::new();
    for sighting in sightings {
        let recent = groups.partition_point(|group| sighting.start - group[0].start > SAME_START);
        let next = next.entry(sighting.path().cloned()).or_default();
        let place = recent.max(*next);
        *next = place + 1;
        match groups.get_mut(place) {
            Some(group) => group.push(sighting),
            None => groups.push(vec![sighting]),
        }
    }
    let mut activities: Vec<Sighting> = groups.into_iter().filter_map(most_trusted).collect();
    for (place, activity) in activities.iter_mut().enumerate() {
        activity.rest.id = activity.rest.id.numbered(place + 1).into();
    }
    activities
}

fn is_image(sighting: &Sighting) -> bool {
    sighting.rest.kind() == ActivityKind::Image
}
