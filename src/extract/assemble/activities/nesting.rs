//! Gives each activity that no object claims the shortest one that it lies inside as its parent.

use std::collections::{HashMap, HashSet};

use super::{Origin, Sighting};
use crate::id::ActivityKind;
use crate::time::{Elapsed, Instant};

/// What whole seconds can cut off.
const ROUNDING: Elapsed = Elapsed::seconds(1);
/// Where more than this many could hold an activity, times say nothing of which does. It keeps the search linear.
const MOST_SIDE_BY_SIDE: usize = 1024;

/// Where to look for a parent: among those of one kind, and for a workload's release in its own namespace.
type Shelf = (ActivityKind, Option<String>);

fn namespace(it: &Sighting) -> Option<String> {
    Some(it.rest.id.namespace().unwrap_or_default().to_owned())
}

fn shelves_of(outer: &Sighting) -> Vec<Shelf> {
    match outer.rest.kind() {
        kind @ ActivityKind::Release => vec![(kind, None), (kind, namespace(outer))],
        // One with pods holds only its own images, and has claimed them.
        kind if kind.is_a_download || outer.origin == Origin::Pods => Vec::new(),
        ActivityKind::Resource => Vec::new(),
        kind => vec![(kind, None)],
    }
}

fn shelves_for(inner: &Sighting) -> Vec<Shelf> {
    let own = inner.rest.kind();
    // A resource belongs only to what it names or what names it.
    let may_hold = |kind: &ActivityKind| own != ActivityKind::Resource || !kind.is_in_cluster;
    let kinds = ActivityKind::all().filter(may_hold).filter(|kind| *kind < own || (*kind == own && own.nests));
    let is_by_namespace = |kind| kind == ActivityKind::Release && !own.is_a_download;
    kinds.map(|kind| (kind, if is_by_namespace(kind) { namespace(inner) } else { None })).collect()
}

/// `activities` are in the order of their starts.
pub fn find_parents(activities: &mut [Sighting]) {
    let ids: HashSet<_> = activities.iter().map(|it| it.rest.id.clone()).collect();
    // Those that have begun and may not have ended.
    let (mut running, mut begun): (HashMap<Shelf, Vec<usize>>, usize) = (HashMap::new(), 0);
    for place in 0..activities.len() {
        let child = &activities[place];
        while let Some(next) = activities.get(begun).filter(|next| next.start <= child.start + ROUNDING) {
            for shelf in shelves_of(next) {
                running.entry(shelf).or_default().push(begun);
            }
            begun += 1;
        }
        if child.rest.is_idle || child.rest.parent.as_ref().is_some_and(|parent| ids.contains(parent)) {
            continue;
        }
        let mut around: Vec<&Sighting> = Vec::new();
        for shelf in shelves_for(child) {
            let Some(shelf) = running.get_mut(&shelf) else { continue };
            shelf.drain(..shelf.len().saturating_sub(MOST_SIDE_BY_SIDE));
            shelf.retain(|other| activities[*other].end.is_none_or(|end| end + ROUNDING >= child.start));
            around.extend(shelf.iter().map(|other| &activities[*other]).filter(|other| holds(other, child)));
        }
        // Rounding lets a short neighbour seem to hold it too, so the one that holds its middle comes first.
        let middle = child.start + child.end.map_or(Elapsed::ZERO, |end| (end - child.start).times(0.5));
        let parent = around.into_iter().min_by_key(|it| {
            let end = it.end.unwrap_or(Instant::MAX);
            (!(it.start..=end).contains(&middle), std::cmp::Reverse(it.rest.kind()), end - it.start)
        });
        activities[place].rest.parent = parent.map(|parent| parent.rest.id.clone());
    }
}

fn holds(outer: &Sighting, inner: &Sighting) -> bool {
    if outer.start.is_undated() || inner.start.is_undated() {
        return false;
    }
    let (outer_end, inner_end) = (outer.end.unwrap_or(Instant::MAX), inner.end.unwrap_or(inner.start));
    let (outer_kind, inner_kind) = (outer.rest.kind(), inner.rest.kind());
    if outer_kind == inner_kind {
        // A script's sections and a playbook that a task runs.
        let is_in_turn = outer.lane.is_some() && outer.lane == inner.lane;
        let is_inside = outer.start <= inner.start && inner.end.unwrap_or(Instant::MAX) <= outer_end;
        let is_shorter = (outer.start, outer.end) != (inner.start, inner.end);
        let is_beside = inner.start == outer_end || inner.end == Some(outer.start);
        return !is_in_turn && is_inside && is_shorter && !is_beside;
    }
    let slack = if outer.rest.whole_seconds || inner.rest.whole_seconds { ROUNDING } else { Elapsed::ZERO };
    let is_inside = outer.start - slack <= inner.start && inner_end <= outer_end + slack;
    // A task or a command outlasts the install that it ran and gave up on. Nothing else that ended holds what did not.
    let ran_it = inner_kind == ActivityKind::Release && (outer_kind.nests || outer_kind == ActivityKind::Command);
    let may_hold = inner.end.is_some() || outer.end.is_none() || ran_it;
    is_inside && inner_end - inner.start <= outer_end - outer.start + slack && may_hold
}
