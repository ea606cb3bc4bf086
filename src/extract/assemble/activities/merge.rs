//! Makes one sighting of all those of one activity.

use std::collections::BTreeMap;

use super::{Origin, Sighting};
use crate::scenario::Again;
use crate::text::Text;
use crate::time::Elapsed;

/// Two files that tell of the same task agree on its start to within this.
const SAME_START: Elapsed = Elapsed::millis(1500);

/// The sightings of one id, in the order of their starts.
pub fn merge(sightings: Vec<Sighting>) -> Vec<Sighting> {
    if sightings.iter().all(|it| it.again == Again::Numbered) {
        return numbered(sightings);
    }
    let mut by_node = BTreeMap::new();
    for it in sightings.iter().filter(|it| it.rest.kind().is_a_download) {
        if let Some((node, end)) = it.rest.source.as_ref().and_then(|source| source.node.clone()).zip(it.end) {
            by_node.entry(node).or_insert(end - it.start);
        }
    }
    let mut firsts: Vec<Sighting> = Vec::new();
    for sighting in sightings {
        match firsts.iter_mut().find(|first| first.rest.seen_in == sighting.rest.seen_in) {
            None => firsts.push(sighting),
            Some(first)
                if first.again == Again::Joined
                    && first.end.is_some_and(|end| end + follows_within(first) >= sighting.start) =>
            {
                if sighting.end > first.end || sighting.end.is_none() {
                    *first = Sighting { start: first.start, ..sighting };
                }
            }
            // A copy of its log may be cut short.
            Some(first) if first.end.is_none() && is_a_copy(first, &sighting) => *first = sighting,
            // It keeps the time in which it first rolled out.
            Some(first) if sighting.rest.failed && first.end.is_some() => {
                (first.rest.failed, first.rest.unfinished) = (true, sighting.rest.unfinished);
            }
            Some(first) if sighting.rest.is_failing() => *first = sighting,
            Some(_) => {}
        }
    }
    Vec::from_iter(most_trusted(firsts).map(|mut it| {
        it.rest.by_node = by_node;
        it
    }))
}

/// In a console with no stamps, two actions on one resource may be given the same start.
fn is_a_copy(first: &Sighting, other: &Sighting) -> bool {
    let sources = first.rest.source.as_ref().zip(other.rest.source.as_ref());
    let is_further_down = sources.is_some_and(|(first, other)| first.path == other.path && first.line != other.line);
    first.start == other.start && !(first.start.is_undated() && is_further_down)
}

/// Terraform replaces a resource by two actions, one upon the other. A pod that follows another is of a later rollout.
fn follows_within(first: &Sighting) -> Elapsed {
    if first.rest.kind().is_in_cluster { Elapsed::ZERO } else { SAME_START }
}

/// The others add the facts and the parent that it lacks, and any of them can say that it failed.
fn most_trusted(mut sightings: Vec<Sighting>) -> Option<Sighting> {
    sightings.sort_by_key(trust);
    let mut best = sightings.pop()?;
    for mut other in sightings.into_iter().rev() {
        // A console does not say whether it installs or upgrades.
        if other.origin != Origin::Inferred
            && best.start <= other.end.unwrap_or(other.start) + SAME_START
            && other.start <= best.end.unwrap_or(other.start) + SAME_START
        {
            best.rest.is_upgrade |= other.rest.is_upgrade;
            other.rest.is_upgrade = best.rest.is_upgrade;
        }
        if other.rest.is_failing() && !other.rest.failed && best.origin != Origin::Pods {
            best.end = None;
        }
        if let Some(said) = other.rest.unfinished.take().filter(|_| best.end.is_none() || best.rest.failed) {
            let all = best.rest.unfinished.get_or_insert_default();
            all.is_failing |= said.is_failing;
            all.evidence.extend(said.evidence);
        }
        best.rest.reasons.append(&mut other.rest.reasons);
        best.rest.parent = best.rest.parent.or(other.rest.parent.clone());
        best.rest.is_rollback |= other.rest.is_rollback;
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
        let next = next.entry(sighting.rest.source.as_ref().map(|source| source.path.clone())).or_default();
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

fn trust(it: &Sighting) -> impl Ord + use<> {
    (
        !it.start.is_undated(),
        it.origin == Origin::Pods,
        it.origin != Origin::Inferred,
        it.end.is_some(),
        !it.rest.whole_seconds,
        it.origin,
    )
}
